// Where and when a pattern's bullets appear, against the formulas in docs/patterns.md.

#include "patterns/arena.hpp"

#include <gmock/gmock.h>

#include <map>

namespace riposte::test {
namespace {

using enum PatternFigure;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::SizeIs;

const BulletDef pellet{.life = 10, .flight = {.speed = 6}};
const std::vector<Vec3> square{{-1, -1, 0}, {1, -1, 0}, {1, 1, 0}, {-1, 1, 0}};

struct Fired : Arena {
    explicit Fired(const PatternDef& pattern, WorldSettings settings = {.planar = true})
        : Arena(content_of({pellet}, {pattern}), std::move(settings)) {
        fire();
    }
    void expect(std::size_t i, Vec3 position, Vec3 heading) const {
        EXPECT_TRUE(near(state(i).position, position)) << i;
        EXPECT_TRUE(near(state(i).direction, heading)) << i;
    }
};

TEST(Figure, ACircleStopsAStepShortAndItsAngleTurnsOnlyThePlaces) {
    const Fired fired(
        {.figure = circle, .count = 5, .angle = 20, .radius = 2, .circle = {.arc = 100, .start = 10}});
    ASSERT_THAT(fired.volley, SizeIs(5));
    for (int i = 0; i < 5; ++i) {
        fired.expect(i, along(10 + (i * 20) + 20) * 2.0F, along(10 + (i * 20)));
        EXPECT_NEAR(fired.state(i).rotation, 10 + (i * 20), 1e-3);
    }
}

TEST(Figure, ALineBendsIntoAV) {
    const Fired fired(
        {.figure = line, .count = 6, .angle = 90, .line = {.spacing = 2, .bend = 0.5F}, .centre = 2});
    for (int i = 0; i < 6; ++i) {
        const double x = -0.5 * (std::abs(2 - i) + 3);
        fired.expect(i, {-2 * (i - 3), x, 0}, {0, 1, 0});
    }
}

TEST(Figure, AShapeIsDividedByLengthAndFacesOutward) {
    std::vector<Vec3> clockwise(square.rbegin(), square.rend());
    const Fired closed({.figure = shape, .count = 8, .outline = {.points = square, .closed = true}});
    closed.expect(0, {-1, -1, 0}, along(225));
    closed.expect(3, {1, 0, 0}, {1, 0, 0});
    Fired({.figure = shape, .count = 8, .outline = {.points = clockwise, .closed = true}})
        .expect(3, {1, 0, 0}, {1, 0, 0});
    const Fired open(
        {.figure = shape, .count = 7, .outline = {.points = square, .centre = {1, 0, 0}, .reversed = true}});
    open.expect(1, {-1, -1, 0}, {0, 1, 0});
    open.expect(6, {-2, 1, 0}, {0, -1, 0});
}

TEST(Figure, ASmoothShapeBulgesBetweenItsPoints) {
    // Halfway between two points, a Catmull-Rom curve is at 9/16 of each less 1/16 of their neighbours.
    Fired({.figure = shape, .count = 8, .outline = {.points = square, .closed = true, .smooth = true}})
        .expect(3, {1.25F, 0, 0}, {1, 0, 0});
}

TEST(Figure, PointsHaveOneBulletEach) {
    const Fired outward({.figure = points, .outline = {.points = square, .facing = OutlineFacing::outward}});
    ASSERT_THAT(outward.volley, SizeIs(4));
    outward.expect(2, {1, 1, 0}, along(45));
    const Fired listed(
        {.figure = points,
         .outline = {.points = square, .facing = OutlineFacing::listed, .angles = {10, 20, 30}}});
    listed.expect(1, {1, -1, 0}, along(20));
    listed.expect(3, {-1, 1, 0}, along(10));
}

TEST(Figure, AnAreaIsFilledEvenlyAndNeverOutside) {
    const std::vector<Vec3> triangle{{0, 0, 0}, {3, 0, 0}, {0, 3, 0}};
    const Fired fired({.figure = area, .count = 3000, .outline = {.points = triangle}});
    Vec3 sum(0);
    for (std::size_t i = 0; i < 3000; ++i) {
        const Vec3 at = fired.state(i).position;
        ASSERT_TRUE(at.x >= 0 && at.y >= 0 && at.x + at.y <= 3.0001F);
        sum += at;
    }
    EXPECT_TRUE(near(sum / 3000.0F, {1, 1, 0}, 0.05F));
    EXPECT_THAT(Fired({.figure = area, .outline = {.points = square, .grid = 0.4F}}).volley, SizeIs(25));
    EXPECT_THAT(Fired({.figure = area, .radius = 5.01F, .outline = {.grid = 1}}).volley,
                SizeIs(81)); // Gauss's count.
}

TEST(Figure, ASphereAndAConeAreCoveredEvenly) {
    const Fired ball({.figure = sphere, .count = 500, .radius = 2}, {});
    const Fired spray({.figure = cone, .count = 500, .cone = {.half_angle = 60}}, {});
    const Fired hollow(
        {.figure = cone, .count = 500, .pitch = 90, .cone = {.half_angle = 60, .hollow = true}}, {});
    Vec3 sum(0);
    int near_axis = 0;
    for (std::size_t i = 0; i < 500; ++i) {
        ball.expect(i, ball.state(i).direction * 2.0F, ball.state(i).velocity / 6.0F);
        sum += ball.state(i).direction;
        EXPECT_GE(spray.state(i).direction.x, 0.5F);
        near_axis += spray.state(i).direction.x > 0.75F ? 1 : 0; // Half of the cap's area.
        EXPECT_NEAR(hollow.state(i).direction.y, 0.5F, 1e-5);
    }
    EXPECT_LT(length(sum), 1);
    EXPECT_EQ(near_axis, 250);

    Fired({.figure = cone, .count = 3, .cone = {.half_angle = 40}}).expect(0, Vec3(0), along(-40));
    Fired({.figure = sphere, .count = 4}).expect(1, Vec3(0), {0, 1, 0});
}

TEST(Figure, In3DACircleIsLevelUntilItIsRolled) {
    Fired({.figure = circle, .count = 4}, {}).expect(1, Vec3(0), {0, 0, -1}); // To the left of +X.
    Fired({.figure = circle, .count = 4, .roll = 90}, {}).expect(1, Vec3(0), {0, 1, 0});
}

TEST(Figure, TheSpawnPointTurnsThePlacesUnlessTheyAreFixed) {
    for (const bool fixed : {false, true}) {
        Arena arena(pellet, {.figure = circle, .radius = 1, .fixed_offsets = fixed});
        arena.shot.muzzle.direction = {0, 1, 0};
        EXPECT_TRUE(near(arena.fire().state().position, along(fixed ? 0 : 90)));
        EXPECT_TRUE(near(arena.state().direction, along(90)));
    }
}

TEST(Figure, LayersAndKeptShapesScaleTheSpeed) {
    const Fired layered({.layers = {.count = 3, .speed_step = 0.5F, .angle_step = 10}});
    EXPECT_TRUE(near(layered.state(2).velocity, along(20) * 12.0F));
    Fired kept({.figure = points, .keeps_shape = true, .outline = {.points = {{2, 0, 0}, {0, 1, 0}}}});
    EXPECT_TRUE(near(kept.run(60).state(0).position, {8, 0, 0}));
    EXPECT_TRUE(near(kept.state(1).position, {0, 4, 0}));
}

TEST(Figure, PicksItsBulletsInTurnOrByVolley) {
    const auto kinds = [](BulletPick pick) {
        Arena arena(
            content_of({pellet, pellet}, {{.bullets = {1, 2}, .pick = pick, .count = 3, .iterations = 2}}));
        arena.fire().run(6);
        return std::vector{arena.state(0).kind, arena.state(1).kind, arena.log.spawns.at(0).kind,
                           arena.log.spawns.at(1).kind};
    };
    EXPECT_THAT(kinds(BulletPick::in_turn), ElementsAre(1, 2, 1, 2));
    EXPECT_THAT(kinds(BulletPick::in_turn_by_volley), ElementsAre(1, 1, 2, 2));
}

TEST(Aim, ReplacesTheHeadingsOrTurnsTheFigure) {
    const auto second = [](PatternDef::Aim aim) {
        Arena arena(pellet, {.figure = circle, .count = 4, .radius = 3, .aim = aim});
        arena.shot.muzzle.direction = {0, 1, 0};
        arena.add_body({0, -4, 0}); // The nearest enemy.
        return arena.fire().state(1);
    };
    EXPECT_TRUE(near(second({PatternAim::parallel}).direction, {0, -1, 0}));
    EXPECT_TRUE(near(second({PatternAim::converge}).direction, {0.6F, -0.8F, 0}));
    EXPECT_TRUE(near(second({PatternAim::figure}).position, {3, 0, 0}));
    EXPECT_TRUE(
        near(second({PatternAim::angle, 0}).direction, {1, 0, 0})); // Zero is an angle like any other.
}

TEST(Aim, AWaitingBulletAimsAtItsLaunch) {
    Arena arena(pellet, {.aim = {PatternAim::converge}, .cooldown = {.shoot = 0.5F}});
    arena.shot.point = Vec3(5, 0, 0);
    arena.fire().run(10);
    EXPECT_TRUE(arena.world.change_spawn_point(arena.cast, {.point = Vec3(0, 5, 0)}));
    EXPECT_TRUE(near(arena.run(20).state().velocity, {0, 6, 0}));
}

/// For each bullet, the ticks at which it appears and at which it is launched.
std::vector<std::pair<int, int>> timetable(const PatternDef& pattern) {
    Fired fired(pattern);
    std::vector<std::pair<int, int>> ticks(fired.volley.size());
    for (int tick = 0; tick < 120; ++tick, fired.run(1)) {
        for (std::size_t i = 0; i < ticks.size(); ++i) {
            ticks[i].first += fired.state(i).phase == BulletPhase::inactive ? 1 : 0;
            ticks[i].second += fired.state(i).phase != BulletPhase::moving ? 1 : 0;
        }
    }
    return ticks;
}

TEST(Cooldown, FollowsTheTable) {
    using P = std::pair<int, int>;
    EXPECT_THAT(timetable({.count = 3, .cooldown = {0, 0.5F, 0.1F}}),
                ElementsAre(P(0, 30), P(0, 36), P(0, 42)));
    EXPECT_THAT(timetable({.count = 3, .cooldown = {0.2F, 0, 0.1F}}),
                ElementsAre(P(0, 0), P(12, 18), P(24, 36)));
    EXPECT_THAT(timetable({.count = 3, .cooldown = {0.2F, 0.5F, 0.1F}}),
                ElementsAre(P(0, 66), P(12, 72), P(24, 78)));
    EXPECT_THAT(timetable({.count = 2, .cooldown = {.next_spawn = 0.2F, .stasis = true}}),
                ElementsAre(P(0, 120), P(12, 120)));
}

TEST(Cooldown, SymmetrySpreadsBothWaysAndLaunchesNothingBeforeItAppears) {
    using P = std::pair<int, int>;
    EXPECT_THAT(timetable({.count = 4, .cooldown = {0.2F, 0, 0.1F}, .symmetry = Symmetry::line, .centre = 1}),
                ElementsAre(P(12, 18), P(0, 0), P(12, 18), P(24, 36)));
    EXPECT_THAT(
        timetable({.count = 5, .cooldown = {.next_spawn = 0.1F}, .symmetry = Symmetry::ring, .centre = 0}),
        ElementsAre(P(0, 0), P(6, 6), P(12, 12), P(12, 12), P(6, 6)));
}

TEST(WindUp, DrawsBackAlongEachEasing) {
    const double u = 0.3;
    const std::map<Easing, double> expected{
        {Easing::linear, u},
        {Easing::sine, std::sin(u * pi / 2)},
        {Easing::quad, 1 - std::pow(1 - u, 2)},
        {Easing::cubic, 1 - std::pow(1 - u, 3)},
        {Easing::quart, 1 - std::pow(1 - u, 4)},
        {Easing::quint, 1 - std::pow(1 - u, 5)},
        {Easing::expo, 1 - std::pow(2, -10 * u)},
        {Easing::circ, std::sqrt(1 - std::pow(u - 1, 2))},
        {Easing::back, 1 + (2.70158 * std::pow(u - 1, 3)) + (1.70158 * std::pow(u - 1, 2))},
        {Easing::elastic, (std::pow(2, -10 * u) * std::sin(((10 * u) - 0.75) * 2 * pi / 3)) + 1},
        {Easing::bounce, 7.5625 * u * u}};
    for (const auto& [easing, share] : expected) {
        Fired fired({.wind_up = {2, 0.5F, easing}});
        EXPECT_NEAR(fired.run(9).state().position.x, -2 * share, 1e-4) << static_cast<int>(easing);
        EXPECT_EQ(fired.state().phase, BulletPhase::shooting);
        EXPECT_NEAR(fired.run(21 + 10).state().position.x, -2 + 1, 1e-4);
    }
}

TEST(SpawnPoint, RepeatsAndTurnsBySecondsAtAnyTickRate) {
    for (const float rate : {20.0F, 60.0F, 144.0F}) {
        Arena arena(content_of({pellet}, {{.iterations = 5, .interval = 0.25F, .spin = 40}}),
                    {.tick_rate = rate, .planar = true});
        arena.shot.spin = 20;
        EXPECT_TRUE(arena.fire().world.is_firing(arena.cast));
        arena.run(static_cast<int>(2 * rate));
        ASSERT_THAT(arena.log.spawns, SizeIs(4));
        EXPECT_NEAR(arena.log.spawns.back().time, 1, 1e-4);
        EXPECT_NEAR(arena.last_spawned().rotation, 60, 1e-3);
        EXPECT_FALSE(arena.world.is_firing(arena.cast));
    }
}

TEST(SpawnPoint, IsPausedMovedAndReleased) {
    Fired fired({.iterations = -1, .spin = 100});
    fired.world.change_spawn_point(fired.cast, {.paused = true});
    EXPECT_THAT(fired.run(30).log.spawns, SizeIs(0));
    fired.world.change_spawn_point(fired.cast, {.muzzle = Muzzle{{3, 4, 0}, {0, 2, 0}}, .paused = false});
    EXPECT_TRUE(near(fired.run(6).last_spawned().spawn_position, {3, 4, 0}));
    EXPECT_NEAR(fired.last_spawned().rotation, 100, 1e-3);
    EXPECT_TRUE(fired.world.release(fired.cast));
    EXPECT_THAT(fired.run(30).log.spawns, SizeIs(1));
    EXPECT_FALSE(fired.world.change_spawn_point(fired.cast, {}));
}

TEST(SpawnPoint, TakesItsWaitingBulletsAlongAndStopsWithItsOwner) {
    Arena arena(pellet,
                {.figure = circle, .iterations = -1, .interval = 2, .radius = 1, .cooldown = {.shoot = 1}});
    arena.shot.owner = arena.add_body(Vec3(0));
    EXPECT_TRUE(near(arena.fire().run(30, arena.shot.owner, {0, 4, 0}).state().position, {1, 2, 0}));
    arena.world.remove_body(arena.shot.owner);
    EXPECT_TRUE(near(arena.run(60).state().position, {4, 2, 0}));
    EXPECT_FALSE(arena.world.is_firing(arena.cast));
}

TEST(SpawnPoint, CarriesTheBulletsThatFollowAShooterWhichTheyLack) {
    Arena arena({.flight = {.speed = 6}, .follow = Follow::shooter}, PatternDef{});
    arena.fire().run(5);
    EXPECT_TRUE(arena.world.change_spawn_point(arena.cast, {.muzzle = Muzzle{{0, 2, 0}}}));
    EXPECT_TRUE(near(arena.run(5).state().position, {1, 2, 0}));
}

TEST(SpawnPoint, WaitsForEachStartCondition) {
    Arena arena(pellet, PatternDef{});
    const auto has_fired = [&](int ticks) { return arena.run(ticks).world.clear_bullets() > 0; };
    const auto start = [&](StartWhen when) {
        arena.shot.start = when;
        arena.fire();
    };
    start({.after = 0.5F});
    EXPECT_FALSE(has_fired(29));
    EXPECT_TRUE(has_fired(1));

    const BodyId enemy = arena.add_body({0, 6, 0});
    start({.distance = 5});
    EXPECT_FALSE(has_fired(5));
    arena.world.move_body(enemy, {{0, 4.9F, 0}});
    EXPECT_TRUE(has_fired(1));

    arena.world.set_view(ViewBox{{1, -1, 0}, {3, 1, 0}});
    start({.in_view = true});
    EXPECT_FALSE(has_fired(5));
    arena.world.set_view(ViewBox{{-1, -1, 0}, {1, 1, 0}});
    EXPECT_TRUE(has_fired(1));

    start({.signal = id_from_name("go")});
    arena.world.signal(id_from_name("wait"));
    EXPECT_FALSE(has_fired(5));
    arena.world.signal(id_from_name("go"));
    EXPECT_TRUE(has_fired(1));
}

TEST(SpawnPoint, AFullPoolDropsTheRestAndCountsThem) {
    Arena arena(content_of({pellet}, {{.figure = circle, .count = 80}}), {.capacity = 100, .planar = true});
    EXPECT_EQ(arena.world.fire(arena.shot).value().dropped, 0);
    EXPECT_EQ(arena.world.fire(arena.shot).value().dropped, 60);
    EXPECT_EQ(arena.world.fire(arena.shot).value().dropped, 80);
}

TEST(Variation, HasItsMeanDeviationBoundsAndChanceAndFollowsTheSeed) {
    const auto speeds = [](const Variation& variation, std::uint64_t seed = 0) {
        Arena arena(content_of({{.variations = {variation}}}, {{.count = 4000}}),
                    {.seed = seed, .planar = true});
        std::vector<float> all;
        for (const BulletId id : arena.fire().volley) {
            all.push_back(arena.world.bullet(id).value().speed);
        }
        return all;
    };
    const std::vector<float> bell = speeds({.of = Trait::speed, .deviation = 2});
    const auto within = [&](float bound) {
        return std::ranges::count_if(bell, [&](float v) { return std::abs(v - 20) < bound; });
    };
    EXPECT_NEAR(static_cast<double>(within(2)), 4000 * 0.6827, 100);
    EXPECT_NEAR(static_cast<double>(within(4)), 4000 * 0.9545, 50);
    EXPECT_EQ(bell, speeds({.of = Trait::speed, .deviation = 2}));
    EXPECT_NE(bell, speeds({.of = Trait::speed, .deviation = 2}, 1));

    const auto [least, most] = std::ranges::minmax(speeds({.of = Trait::speed, .spread = 5, .least = 17}));
    EXPECT_FLOAT_EQ(least, 17);
    EXPECT_NEAR(most, 25, 0.02);
    const std::vector<float> chosen = speeds({.of = Trait::speed, .choices = {1, 2}, .chance = 0.5F});
    EXPECT_NEAR(static_cast<double>(std::ranges::count(chosen, 2.0F)), 1000, 100);
    const std::vector<float> alike = speeds({.of = Trait::speed, .spread = 5, .by_volley = true});
    EXPECT_EQ(std::ranges::count(alike, alike.front()), 4000);
}

TEST(Variation, ChangesEachTraitOfABulletAndOfAPattern) {
    const auto to = [](Trait trait, float value) { return Variation{.of = trait, .choices = {value}}; };
    Arena arena({.variations = {to(Trait::scale, 3), to(Trait::life, 0.5F), to(Trait::angle, 10)}},
                {.figure = circle,
                 .iterations = 2,
                 .variations = {to(Trait::count, 2), to(Trait::radius, 4), to(Trait::interval, 0.2F),
                                to(Trait::angle, 30)}});
    ASSERT_THAT(arena.fire().volley, SizeIs(2));
    EXPECT_TRUE(near(arena.state().position, along(30) * 4.0F));
    EXPECT_NEAR(arena.state().rotation, 40, 1e-3);
    EXPECT_FLOAT_EQ(arena.state().radius, 0.3F);
    EXPECT_NEAR(arena.finish().log.spawns.at(0).time, 0.2, 1e-5);
    EXPECT_NEAR(arena.log.ends.at(0).time, 0.5, 1e-5);
}

TEST(PatternBake, NamesThePlaceOfEachMistake) {
    const auto error = [](const BulletDef& bullet, const PatternDef& pattern = {}) {
        const Result<Catalog> baked = bake(content_of({bullet}, {pattern}));
        return baked ? "" : baked.error().text();
    };
    EXPECT_THAT(error({.equation = {"2t"}}),
                HasSubstr("bullet 1, equation.sideways: an operator is missing at character 2"));
    EXPECT_THAT(error({.equation = {.upward = "sine(t)"}}), HasSubstr("unknown name 'sine'"));
    EXPECT_THAT(error({.equation = {"min(t)"}}), HasSubstr("',' is missing"));
    EXPECT_THAT(error({.equation = {std::string(900, '(')}}), HasSubstr("is missing at the end"));
    EXPECT_THAT(error({.path = {.points = {Vec3(1)}}}), HasSubstr("path.points: the path has no length"));
    EXPECT_THAT(error({.variations = {{.of = Trait::count}}}), HasSubstr("variations[0].of"));
    EXPECT_THAT(error({.triggers = {{.then = TriggerThen::go_to, .to = 1}}}),
                HasSubstr("triggers[0].to: there is no rule 1"));
    EXPECT_THAT(error({.triggers = {{.fire = {"nothing"}}}}),
                HasSubstr("triggers[0].fire: there is no pattern 'nothing'"));
    EXPECT_THAT(error({}, {.figure = shape}), HasSubstr("pattern 1, outline.points"));
    EXPECT_THAT(error({}, {.figure = area, .radius = 1000, .outline = {.grid = 0.01F}}),
                HasSubstr("outline.grid"));
    const Catalog cycle = bake(content_of({{.triggers = {{.fire = {1}}}}}, {PatternDef{}})).value();
    EXPECT_THAT(cycle.warnings()[0].text(), HasSubstr("pattern 1, bullets: the chain is a cycle"));
}

TEST(PatternBake, HashesEquationsButNotLooks) {
    const auto hash = [](const BulletDef& bullet) {
        return bake(content_of({bullet}, Rules{})).value().hash();
    };
    EXPECT_NE(hash({.equation = {"t"}}), hash({.equation = {"-t"}}));
    EXPECT_EQ(hash({}), hash({.look = {.size = 2}}));
}

} // namespace
} // namespace riposte::test
