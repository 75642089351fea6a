// Triggers, and what a host asks of and does to live bullets.

#include "patterns/arena.hpp"

#include <riposte/looks.hpp>

#include <gmock/gmock.h>

namespace riposte::test {
namespace {

using enum TriggerOn;
using testing::ElementsAre;
using testing::IsEmpty;
using testing::SizeIs;

/// A shell at 6 m/s, with two patterns to fire: of bullet 2 and of bullet 3.
struct Shell : Arena {
    explicit Shell(std::vector<TriggerRule> rules)
        : Arena(content_of({{.life = 2,
                             .flight = {.speed = 6},
                             .pierce = {.characters = true},
                             .triggers = std::move(rules)},
                            {.life = 0.1F},
                            {.life = 0.1F}},
                           {{.bullets = {2}}, {.bullets = {3}}})) {
        shot.pattern = no_def;
        fire();
    }
    /// The tick and the rule of each that it has obeyed.
    [[nodiscard]] std::vector<std::pair<int, int>> obeyed() const {
        std::vector<std::pair<int, int>> all;
        all.reserve(log.triggers.size());
        for (const TriggerEvent& event : log.triggers) {
            all.emplace_back(static_cast<int>(std::ceil((event.time * 60) - 1e-3F)), event.rule);
        }
        return all;
    }
};
using At = std::pair<int, int>;

TEST(Trigger, AShellBurstsWhereItIsAndAlongItsHeading) {
    Shell shell({{.when = {{.time = 0.5F}}, .fire = {1, 2}, .then = TriggerThen::end}});
    ASSERT_THAT(shell.run(30).log.spawns, SizeIs(2));
    EXPECT_TRUE(near(shell.last_spawned().position, {3, 0, 0}));
    EXPECT_TRUE(near(shell.last_spawned().direction, {1, 0, 0}));
    EXPECT_EQ(shell.log.spawns[0].parent, shell.volley[0]);
    EXPECT_EQ(shell.log.ends.at(0).reason, EndReason::triggered);
}

TEST(Trigger, AndWaitsForAllAndOrForAny) {
    const std::vector<TriggerCondition> when{
        {.time = 1}, {.on = position, .position = {3.05F, 7, 0}, .distance = 0, .axis = TriggerAxis::x}};
    Shell both({{.when = when}});
    both.finish();
    EXPECT_THAT(both.obeyed(), ElementsAre(At(60, 0)));
    Shell either({{.when = when, .match = TriggerMatch::paired, .fire = {1, 2}}});
    either.finish();
    EXPECT_THAT(either.obeyed(), ElementsAre(At(31, 0)));
    EXPECT_THAT(either.log.spawns, ElementsAre(testing::Field(&SpawnEvent::kind, 3)));
}

TEST(Trigger, RulesRunInSequenceAndLoopsNest) {
    const std::vector<TriggerCondition> soon{{.time = 0.1F}};
    Shell shell({{.when = soon, .then = TriggerThen::go_to, .to = 0, .passes = 2},
                 {.when = soon, .then = TriggerThen::go_to, .to = 0, .passes = 2},
                 {.when = soon, .then = TriggerThen::stop},
                 {.when = soon}});
    shell.finish();
    EXPECT_THAT(shell.obeyed(),
                ElementsAre(At(6, 0), At(12, 0), At(18, 1), At(24, 0), At(30, 0), At(36, 1), At(42, 2)));
}

TEST(Trigger, OnASignalAGroupsBodyATargetAndExpiry) {
    Shell shell({{.when = {{.on = TriggerOn::signal, .signal = "go"}}},
                 {.when = {{.on = collision, .group = "boss"}}},
                 {.when = {{.on = target, .distance = 1, .group = "gate"}}},
                 {.when = {{.on = expiry}}}});
    shell.add_body({2, 0, 0});
    shell.set_members("boss", {{shell.add_body({4.55F, 0, 0})}});
    shell.set_members("gate", {{.point = {8.95F, 0, 0}}});
    EXPECT_EQ(shell.run(4).world.signal(id_from_name("stay")), 0);
    EXPECT_EQ(shell.world.signal(id_from_name("go")), 1);
    shell.finish();
    EXPECT_THAT(shell.obeyed(), ElementsAre(At(5, 0), At(40, 1), At(80, 2), At(120, 3)));
}

TEST(Trigger, ARuleThatFiresItsOwnBulletIsBoundedByThePool) {
    Arena arena(content_of({{.life = -1, .triggers = {{.fire = {1}, .then = TriggerThen::go_to}}}},
                           {{.count = 50, .iterations = -1, .interval = 0}}),
                {.capacity = 500, .planar = true});
    EXPECT_EQ(arena.fire().run(20).world.bullet_count(), 500);
    EXPECT_GT(arena.dropped, 0);
}

/// Four bullets 2 m from the origin: kind 1 on the x axis, and kind 2 on the y axis.
struct Cross : Arena {
    Cross() : Arena(content()) {
        shot.area = 1;
        fire();
    }
    static Content content() {
        Content made =
            content_of({{.groups = {"red"}}, {.flight = {.speed = 2}}, {.homing = {.turn_rate = 1e5F}}},
                       {{.bullets = {1, 2}, .figure = PatternFigure::circle, .count = 4, .radius = 2}});
        made.areas = {{.id = 1, .layers = {3}, .mask = {2}}, {.id = 2, .mask = {1, 32}}};
        return made;
    }
    std::size_t count(const BulletFilter& filter) { return world.find_bullets(filter).size(); }
};

TEST(Query, FindsAndClearsByRadiusGroupAreaAndKind) {
    Cross cross;
    const DefId red = id_from_name("red");
    EXPECT_EQ(cross.count({.centre = {1, 1, 0}, .radius = 1.5F}), 2);
    EXPECT_EQ(cross.count({.kind = 2}), 2);
    EXPECT_EQ(cross.count({.area = 1, .layers = 4, .cast = cross.cast, .team = our_team}), 4);
    EXPECT_EQ(cross.count({.area = 2}) + cross.count({.layers = 1}) + cross.count({.team = their_team}), 0);
    EXPECT_TRUE(cross.world.set_in_group(cross.volley[0], red, false));
    EXPECT_TRUE(cross.world.set_in_group(cross.volley[1], red, true));
    EXPECT_EQ(cross.world.clear_bullets({.group = red}), 2);
    EXPECT_THAT(cross.world.find_bullets(), testing::UnorderedElementsAre(cross.volley[0], cross.volley[3]));
    EXPECT_THAT(cross.run(1).log.ends, SizeIs(2));
}

TEST(Query, GroupsThatNoLiveBulletHasChangedMakeRoomForNewOnes) {
    Cross cross;
    for (DefId group = 0; group < 32; ++group) {
        EXPECT_TRUE(cross.world.set_in_group(cross.volley[group % 2], group, true));
    }
    EXPECT_FALSE(cross.world.set_in_group(cross.volley[2], 99, true));
    cross.world.remove_bullet(cross.volley[0]);
    EXPECT_TRUE(cross.world.set_in_group(cross.volley[2], 99, true));
    EXPECT_EQ(cross.count({.group = 99}) + cross.count({.group = 1}) + cross.count({.group = 0}), 2);
}

TEST(Area, ItsMaskDecidesWhatIsHit) {
    Cross cross;
    cross.add_body({5, 0, 0}, 1);
    const BodyId second_layer = cross.add_body({7, 0, 0}, 2);
    const BodyId first_layer = cross.add_body({-7, 0, 0}, 1);
    EXPECT_TRUE(cross.world.steer(cross.volley[2], {.area = 2}));
    EXPECT_THAT(cross.run(30).log.hits,
                testing::UnorderedElementsAre(testing::Field(&HitEvent::victim, second_layer),
                                              testing::Field(&HitEvent::victim, first_layer)));
    cross.shot.area = 9;
    EXPECT_THAT(cross.world.fire(cross.shot).error().text(), testing::HasSubstr("no area 9"));
}

TEST(Cull, TheViewAndABulletsOwnBoxEndWhatLeavesButNotWhatEnters) {
    const auto ends_at = [](const BulletDef& bullet) {
        Arena arena(bullet);
        arena.world.set_view(ViewBox{{2, -1, 0}, {6, 1, 0}, 1});
        arena.fire().finish();
        return std::pair(arena.log.ends.at(0).reason, std::round(arena.log.ends[0].position.x));
    };
    EXPECT_EQ(ends_at({}), std::pair(EndReason::culled, 7.0F));
    EXPECT_EQ(ends_at({.cull = {.centre = {3, 0, 0}, .size = {1.9F, 0, 0}}}),
              std::pair(EndReason::culled, 4.0F));
    EXPECT_EQ(ends_at({.cull = {.ignores_view = true}}), std::pair(EndReason::expired, 100.0F));

    Cross cross;
    cross.world.set_view(ViewBox{.min = {0, -1, 0}, .max = {6, 1, 0}, .culls = false});
    EXPECT_EQ(cross.run(1).world.clear_bullets({.outside_view = true}), 3);
}

TEST(Graze, IsReportedOnceForEachBulletThatComesNearEnough) {
    Arena arena({.flight = {.speed = 30}},
                {.figure = PatternFigure::line, .count = 9, .line = {.spacing = 0.5F}});
    const BodyId player = arena.add_body({5, 0, 0});
    arena.add_body({5, 3, 0});
    EXPECT_TRUE(arena.world.set_graze(player, 0.5F));
    EXPECT_THAT(arena.fire().finish().log.grazes,
                testing::AllOf(SizeIs(5), testing::Each(testing::Field(&GrazeEvent::body, player))));
    EXPECT_THAT(arena.log.hits, SizeIs(3));
}

TEST(Rotation, IsTheAngleOfTheHeadingAllTheWayRound) {
    Arena arena(BulletDef{});
    for (int degrees = -179; degrees < 180; ++degrees) {
        arena.shot.muzzle.direction = along(degrees);
        ASSERT_NEAR(arena.fire().state().rotation, degrees, 1e-4);
    }
    arena.shot.muzzle.direction = {-1, 0, 0};
    EXPECT_EQ(arena.fire().state().rotation, 180);
}

TEST(Change, ALiveBulletTakesANewSpeedDirectionAndKind) {
    Cross cross;
    const BulletId id = cross.volley[1];
    cross.world.steer(id, {.speed = 0});
    EXPECT_EQ(cross.run(10).state(1).speed, 0);
    cross.world.steer(id, {.speed = 3});
    EXPECT_TRUE(near(cross.run(20).state(1).position, {0, 3, 0}));
    cross.world.steer(id, {.direction = Vec3(-9, 0, 0)});
    EXPECT_TRUE(near(cross.state(1).velocity, {-3, 0, 0}));

    EXPECT_TRUE(cross.world.steer(id, {.point = Vec3(9, 3, 0), .kind = 3})); // Homing, turned on in flight.
    EXPECT_TRUE(near(cross.run(20).state(1).position, {1, 3, 0}));
    EXPECT_TRUE(near(cross.state(1).spawn_position, {0, 2, 0}));
    EXPECT_NEAR(cross.state(1).path, 2, 1e-3);
    EXPECT_FALSE(cross.world.steer(id, {.kind = 9}));
    EXPECT_FALSE(cross.world.steer(id, {.speed = NAN}));
}

TEST(Change, WithItsCollisionOffItPassesThrough) {
    Arena arena(BulletDef{});
    arena.add_body({2, 0, 0});
    arena.add_wall_at_x(4);
    const BodyId later = arena.add_body({15, 0, 0});
    arena.fire().world.steer(arena.volley[0], {.collides = false});
    EXPECT_FALSE(arena.run(30).state().collides);
    arena.world.steer(arena.volley[0], {.collides = true});
    EXPECT_THAT(arena.finish().log.hits, ElementsAre(testing::Field(&HitEvent::victim, later)));
}

TEST(Change, BulletsInStasisAreAimedAndLaunchedByTheHost) {
    Arena arena({}, {.count = 3, .cooldown = {.stasis = true}});
    arena.fire().run(100).world.steer(arena.volley[0], {.direction = Vec3(0, 1, 0)});
    EXPECT_EQ(arena.world.launch_bullets(), 3);
    EXPECT_EQ(arena.world.launch_bullets(), 0);
    EXPECT_TRUE(near(arena.run(3).state().position, {0, 1, 0}));
}

TEST(Change, ANewCatalogReachesBulletsInEveryPhase) {
    const PatternDef slowly{.count = 3, .cooldown = {.next_spawn = 0.2F, .next_shoot = 0.2F}};
    Arena arena({}, slowly);
    arena.fire().run(15).world.set_catalog(bake(content_of({{.speed_curve = {{1}}}}, {slowly})).value());
    for (const BulletId id : arena.run(60).volley) {
        EXPECT_TRUE(near(arena.world.bullet(id).value().velocity, {1, 0, 0}));
    }
    arena.fire().world.set_catalog(bake({}).value());
    EXPECT_TRUE(arena.run(1).world.idle());
}

TEST(Looks, GiveColourFrameDirectionAndScaleByAge) {
    Content content = content_of({{.shooting = {.time = 1},
                                   .scale_curve = {{1, 3}, 2},
                                   .spin = 60,
                                   .look = {.sheet = 1,
                                            .colour = {{1, 1, 0.5F}, 0.5F},
                                            .colours = {{1, 0, 1}, {0, 1, 1}},
                                            .alphas = {1, 0},
                                            .colour_time = 1,
                                            .shooting = {1, 10, false},
                                            .moving = {0, 10}}}},
                                 Rules{});
    content.sprite_sheets = {{.id = 1, .sequences = {{.columns = 4}, {.columns = 2, .rows = 3}}}};
    Arena arena(content);
    BulletLooks looks;
    looks.fill(arena.world, arena.fire().run(45).world.bullets()[0]);
    EXPECT_TRUE(near({looks.direction[0][0], looks.direction[1][0], looks.direction[2][0]}, along(45)));
    EXPECT_TRUE(near({looks.colour[0][0], looks.colour[1][0], looks.colour[2][0]}, {0.25F, 0.75F, 0.5F}));
    EXPECT_NEAR(looks.colour[3][0], 0.125, 1e-5);
    EXPECT_NEAR(looks.scale[0], 1.75, 1e-5);
    EXPECT_EQ(looks.frame[0], 5); // It stays on the last of its six.
    looks.fill(arena.world, arena.run(45).world.bullets()[0]);
    EXPECT_EQ(looks.frame[0], 1); // The sixth of a loop of four.
    EXPECT_NEAR(looks.colour[0][0], 0.5, 1e-5);

    const SheetFrame last = frames_of(content.sprite_sheets[0], 1).at(5);
    EXPECT_TRUE(near({last.left, last.top, last.bottom}, {0.5F, 2.0F / 3, 1}));
}

TEST(Looks, ATrailGoesBackAlongTheWayThatWasFlown) {
    Arena arena({.flight = {.speed = 10}, .look = {.trail = {.time = 0.3F}}});
    Trails trails;
    arena.fire();
    for (int tick = 0; tick < 63; ++tick) {
        trails.record(arena.run(1).world);
    }
    const Trails::Points points = trails.points(arena.world.bullets()[0], 0);
    for (std::size_t i = 0; i < points.size(); ++i) {
        EXPECT_NEAR(points.at(i).x, 10.5 - static_cast<double>(i), 1e-3);
    }
    arena.world.steer(arena.volley[0], {.position = Vec3(0, 5, 0)});
    trails.record(arena.run(1).world);
    EXPECT_TRUE(near(trails.points(arena.world.bullets()[0], 0)[3], {0, 5, 0}));
}

} // namespace
} // namespace riposte::test
