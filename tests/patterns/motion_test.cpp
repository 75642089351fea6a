// Phases, curves, equations, paths, bounces, homing and lasers.

#include "patterns/arena.hpp"

#include <gmock/gmock.h>

#include <functional>
#include <numeric>
#include <set>

namespace riposte::test {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;
using testing::SizeIs;

Vec3 position_after(const BulletDef& bullet, int ticks) {
    return Arena(bullet).fire().run(ticks).state().position;
}

TEST(Phase, ABulletGoesThroughAllSixWithAShapeAndACueForEach) {
    Arena arena({.life = 1,
                 .radius = 0.4F,
                 .cue = {.flight = 4},
                 .spawning = {.time = 0.1F, .radius = 0.1F, .cue = 1},
                 .spawned = {.radius = 0.2F, .cue = 2},
                 .shooting = {.time = 0.2F, .radius = 0.3F, .cue = 3},
                 .removal = {.time = 0.05F, .radius = 0.5F, .cue = 5}},
                {.count = 2, .cooldown = {.next_spawn = 0.25F, .next_shoot = 0.5F}});
    std::array<int, 6> ticks{};
    for (arena.fire(); arena.world.bullet(arena.volley[1]); arena.run(1)) {
        const auto phase = static_cast<std::size_t>(arena.state(1).phase);
        ++ticks.at(phase);
        EXPECT_FLOAT_EQ(arena.state(1).radius, phase == 0 ? 0.4F : 0.1F * static_cast<float>(phase));
    }
    EXPECT_THAT(ticks, ElementsAre(15, 6, 24, 12, 18, 3)); // Its life counts from its appearance.
    std::vector<DefId> cues;
    for (const CueEvent& cue : arena.log.cues) {
        cues.insert(cues.end(), cue.bullet == arena.volley[1] ? 1 : 0, cue.cue);
    }
    EXPECT_THAT(cues, ElementsAre(1, 2, 3, 4, 5));
    ASSERT_THAT(arena.log.ends, SizeIs(2));
    EXPECT_NEAR(arena.log.ends[1].path, 20 * 0.3, 1e-3);
}

TEST(Phase, EachHitsWithItsOwnShapeOrNotAtAll) {
    const PatternDef wait{.cooldown = {.shoot = 0.5F}};
    for (const auto member :
         {&BulletDef::spawning, &BulletDef::spawned, &BulletDef::shooting, &BulletDef::removal}) {
        const auto hits = [&](PhaseDef phase) {
            BulletDef bullet{.life = 1, .flight = {.speed = 0}};
            phase.time = 0.2F;
            bullet.*member = phase;
            Arena arena(bullet, wait);
            arena.add_body({-2, 0, 0});
            return arena.fire().finish().log.hits.size();
        };
        EXPECT_EQ(hits({}), 0);
        EXPECT_EQ(hits({.radius = 1.6F}), 1);
        EXPECT_EQ(hits({.length = 1.5F}), 1);
        EXPECT_EQ(hits({.radius = 1.6F, .collides = false}), 0);
    }
}

TEST(Phase, AnInactiveBulletIsNeitherShownNorHit) {
    Arena arena({}, {.count = 2, .cooldown = {.next_spawn = 0.5F}});
    arena.add_body(Vec3(0));
    EXPECT_THAT(arena.fire().run(29).log.hits, SizeIs(1));
    EXPECT_THAT(arena.world.bullets(), IsEmpty());
    EXPECT_THAT(arena.run(2).log.hits, SizeIs(2));
}

TEST(Phase, RemovingTwiceEndsOnce) {
    Arena arena({.removal = {.time = 1}});
    EXPECT_TRUE(arena.fire().world.remove_bullet(arena.volley[0]));
    EXPECT_FALSE(arena.world.remove_bullet(arena.volley[0]));
    EXPECT_EQ(arena.run(59).state().phase, BulletPhase::queued_for_removal);
    EXPECT_FALSE(arena.run(1).alive());
    EXPECT_THAT(arena.log.ends, SizeIs(1));
}

TEST(Curve, ReplacesTheSpeedRepeatsAndKeepsItsLastValue) {
    EXPECT_NEAR(position_after({.speed_curve = {{2, 6, 4}, 1}}, 120).x, 2 + 2.5 + 4, 1e-3);
    EXPECT_NEAR(position_after({.speed_curve = {{0, 4}, 0.5F, 2}}, 120).x, 1 + 1 + 4, 1e-3);
    EXPECT_NEAR(position_after({.speed_curve = {{0, 4}, 0.5F, -1}}, 120).x, 4, 1e-3);
    EXPECT_NEAR(position_after({.speed_curve = {{0, 4}, 0.5F, 0}}, 120).x, 40, 1e-3);
    EXPECT_NEAR(position_after({.speed_curve = {{4, -4}, 1}}, 120).x, -4, 1e-3); // Through a standstill.
    std::vector<float> ramp(61);
    std::iota(ramp.begin(), ramp.end(), 0.0F);
    EXPECT_NEAR(position_after({.speed_curve = {ramp, 1}}, 60).x, 30, 1e-3);
}

TEST(Curve, ASteadyTurnDrawsACircleAndKeepsItsSpeed) {
    Arena arena({.life = -1, .flight = {.speed = pi}, .turn_curve = {{90}}});
    EXPECT_TRUE(near(arena.fire().run(120).state().position, {0, 4, 0}, 0.06F));
    EXPECT_NEAR(arena.run(9960).speed(), pi, 1e-5);
    EXPECT_TRUE(near(arena.state().position, Vec3(0), 0.01F));
    EXPECT_NEAR(Arena({.turn_curve = {{60, 0}, 0.5F, 3}}).fire().run(120).state().rotation, 45, 0.01);
}

TEST(Curve, ScalesTheShapeFromItsAppearance) {
    Arena arena({.radius = 0.5F, .flight = {.speed = 0}, .scale_curve = {{1, 5}, 2}},
                {.cooldown = {.shoot = 0.5F}});
    arena.add_body({0, 2, 0});
    EXPECT_FLOAT_EQ(arena.fire().run(15).state().scale, 1.5F);
    EXPECT_NEAR(arena.finish().log.hits.at(0).time, 1, dt + 1e-4);
    EXPECT_FLOAT_EQ(Arena({.scale_curve = {{1, 3}, 1, -1}}).fire().run(90).state().radius, 0.2F);
}

TEST(Spin, TurnsTheCapsuleButNotTheHeading) {
    Arena arena({.length = 3, .flight = {.speed = 0}, .spin = 90});
    arena.add_body({0, -2, 0});
    EXPECT_NEAR(arena.fire().finish().log.hits.at(0).time, (90 - (std::asin(0.3) * 180 / pi)) / 90, 0.01);
    Arena flying({.spin = 90});
    EXPECT_NEAR(flying.fire().run(30).state().rotation, 45, 1e-3);
    EXPECT_TRUE(near(flying.state().position, {10, 0, 0}));
}

TEST(Equation, AgreesWithTheStandardLibrary) {
    const std::vector<std::pair<const char*, std::function<double(double)>>> cases{
        {"sin(x)", [](double t) { return std::sin(0.05 * 60 * t); }},
        {" 2*cos(TAU*t) - tan(t / 2)", [](double t) { return (2 * std::cos(2 * pi * t)) - std::tan(t / 2); }},
        {"-t^2 + (1 - t)**3 + 2^-1", [](double t) { return -(t * t) + std::pow(1 - t, 3) + 0.5; }},
        {"exp(-t) * log(t + .5) / sqrt(t)",
         [](double t) { return std::exp(-t) * std::log(t + 0.5) / std::sqrt(t); }},
        {"mod(-t, 0.7) + floor(1 - t) + sign(t - 1)",
         [](double t) { return 0.7 - std::fmod(t, 0.7) + std::floor(1 - t) + (t > 1 ? 1 : -1); }},
        {"max(min(t, 1), abs(pow(t, 0.5) - 1)) - 8/4/2",
         [](double t) { return std::max(std::min(t, 1.0), std::abs(std::sqrt(t) - 1)) - 1; }},
        {"1 / 0 + sqrt(-1) + pi", [](double /*t*/) { return pi; }}};
    for (const auto& [text, truth] : cases) {
        Arena arena({.equation = {text}});
        arena.fire();
        for (int tick = 0; tick < 120; ++tick) {
            ASSERT_TRUE(near(arena.run(1).state().velocity, {20, truth((tick + 0.5) / 60), 0}, 2e-5F))
                << text << " at " << tick;
        }
    }
}

TEST(Equation, In3DMovesLeftAndUp) {
    Range range({.equation = {"1", "2"}});
    EXPECT_TRUE(near(range.fire().run(60).state().position, muzzle + Vec3(1, 2, 20)));
}

TEST(Path, IsFollowedAtItsSpeedTurnedToTheHeadingAndEndsInEachWay) {
    const auto flown = [](PathEnd end, int ticks) {
        Arena arena(
            {.flight = {.speed = 4}, .path = {.points = {{1, 1, 0}, {4, 1, 0}, {4, 2, 0}}, .end = end}});
        arena.shot.muzzle.direction = {0, 1, 0};
        arena.fire().run(ticks);
        return arena.alive() ? arena.state().position : arena.log.ends.at(0).position + Vec3(0, 0, 1);
    };
    EXPECT_TRUE(near(flown(PathEnd::die, 54), {-0.6F, 3, 0}));
    EXPECT_TRUE(near(flown(PathEnd::die, 90), {-1, 3, 1}));
    EXPECT_TRUE(near(flown(PathEnd::stay, 90), {-1, 3, 0}));
    EXPECT_TRUE(near(flown(PathEnd::restart, 90), {0, 2, 0}));
    EXPECT_TRUE(near(flown(PathEnd::repeat, 90), {-1, 5, 0}));
    const std::vector<Vec3> arch{{0, 0, 0}, {1, 1, 0}, {2, 0, 0}};
    EXPECT_GT(distance(position_after({.flight = {1}, .path = {arch, true}}, 60),
                       position_after({.flight = {1}, .path = {arch}}, 60)),
              0.03);
}

TEST(Path, TheJumpBackHitsNothing) {
    Arena arena({.life = 3,
                 .flight = {.speed = 10},
                 .path = {.points = {{0, 0, 0}, {0, 3, 0}, {4, 3, 0}, {4, 0, 0}}, .end = PathEnd::restart}});
    arena.add_body({2, 0, 0});
    EXPECT_THAT(arena.fire().finish().log.hits, IsEmpty());
}

TEST(Bounce, MirrorsItsFlightUntilItsBouncesAreUsedUp) {
    Arena arena({.flight = {.speed = 5}, .bounce = {.count = 2}});
    arena.add_wall_at_x(2.12F);
    arena.add_wall_at_x(-2.12F);
    arena.shot.muzzle.direction = {4, 3, 0};
    EXPECT_TRUE(near(arena.fire().run(60).state().position, {0.04F, 3, 0}, 2e-3F));
    EXPECT_THAT(arena.finish().log.bounces, SizeIs(2));
    EXPECT_EQ(arena.log.ends.at(0).reason, EndReason::level);
}

TEST(Bounce, OffBodiesIsAHitAndAGroupCostsNoBounce) {
    Arena arena({.flight = {.speed = 10},
                 .bounce = {.count = 1, .off_bodies = true, .group = "slime", .speed_kept = 0.5F}});
    arena.add_body({2, 0, 0});
    arena.set_members("slime", {{arena.add_body({-2, 0, 0})}});
    EXPECT_NEAR(arena.fire().run(20).speed(), 5, 1e-4);
    EXPECT_THAT(arena.finish().log.bounces, SizeIs(2));
    ASSERT_THAT(arena.log.hits, SizeIs(3));
    EXPECT_TRUE(arena.log.hits[2].ends_bullet);
}

TEST(Bounce, ABulletThatRollsStillObeysItsRulesOnTime) {
    Range range({.flight = {.speed = 1, .gravity = 30},
                 .bounce = {.count = -1, .speed_kept = 0.1F},
                 .triggers = {{.when = {{.time = 2}}, .then = TriggerThen::end}}});
    range.add_ground();
    EXPECT_NEAR(range.fire().finish().log.ends.at(0).time, 2, 1e-4);
    EXPECT_NEAR(range.log.ends[0].position.y, 0.1, 0.01);
}

TEST(Bounce, NoBulletEverLeavesAClosedBox) {
    Arena arena(content_of({{.life = -1, .flight = {.speed = 90}, .bounce = {.count = -1}},
                            {.life = -1,
                             .flight = {.gravity = 20},
                             .turn_curve = {{50}},
                             .scale_curve = {{1, 3, 1}, 1, -1},
                             .equation = {"30 * sin(9 * t)"},
                             .bounce = {.count = -1}}},
                           {{.bullets = {1, 2}, .figure = PatternFigure::circle, .count = 101}}));
    for (int side = 0; side < 5; ++side) {
        arena.add_quad((along(72 * side) * 6.0F) - Vec3(0, 0, 5),
                       (along(72 * (side + 1)) - along(72 * side)) * 6.0F, {0, 0, 10});
    }
    arena.fire().run(600);
    EXPECT_THAT(arena.world.find_bullets({.radius = 6}), SizeIs(101));
    EXPECT_GT(arena.log.bounces.size(), 5000);
}

TEST(Homing, SteeringPushesTowardTheWantedVelocityAndKeepsTheSpeed) {
    Arena arena({.flight = {.speed = 5}, .homing = {.steer = 8, .delay = 0.2F, .duration = 0.5F}});
    arena.shot.point = Vec3(0, 9, 0);
    arena.fire();
    Vec3 position(0);
    Vec3 velocity(5, 0, 0);
    for (int tick = 0; tick < 60; ++tick) {
        if (tick >= 12 && tick < 42) {
            const Vec3 wanted = normalize(*arena.shot.point - position) * 5.0F;
            velocity = normalize(velocity + (normalize(wanted - velocity) * 8.0F * dt)) * 5.0F;
        }
        position += velocity * dt;
        ASSERT_TRUE(near(arena.run(1).state().position, position)) << tick;
    }
}

TEST(Homing, PicksFromAGroupAtTheMomentAsked) {
    // The nearest changes after the bullet has appeared, after its launch and after homing has begun.
    const auto picked = [](HomingPick pick) {
        Arena arena({.flight = {.speed = 0.1F},
                     .homing = {.turn_rate = 90, .delay = 0.5F, .group = "prey", .pick = pick}},
                    {.cooldown = {.shoot = 0.5F}});
        std::vector<GroupMember> members(4);
        for (int i = 0; i < 4; ++i) {
            members[i] = {arena.add_body({0, 20 + i, 0})};
        }
        arena.world.set_members(id_from_name("prey"), members);
        arena.fire().run(15);
        for (int i = 1; i < 4; ++i) {
            arena.world.teleport_body(members[i].body, {{0, 10 - i, 0}});
            arena.run(30);
        }
        return std::ranges::find(members, arena.state().target, &GroupMember::body) - members.begin();
    };
    EXPECT_EQ(picked(HomingPick::nearest_at_spawn), 0);
    EXPECT_EQ(picked(HomingPick::nearest_at_launch), 1);
    EXPECT_EQ(picked(HomingPick::nearest), 2);
    EXPECT_EQ(picked(HomingPick::always_nearest), 3);
    EXPECT_LT(picked(HomingPick::random), 4);
}

TEST(Homing, FollowsANamedPointAndFliesOnWhenItsBodyIsGone) {
    Arena arena({.flight = {.speed = 1}, .homing = {.turn_rate = 1e5F, .group = "mouse"}});
    arena.set_members("mouse", {{.point = {0, 9, 0}}});
    EXPECT_NEAR(arena.fire().run(5).state().rotation, 90, 0.2);
    arena.set_members("mouse", {{.point = {0, -9, 0}}});
    EXPECT_NEAR(arena.run(5).state().rotation, -90, 0.2);

    const BodyId body = arena.add_body({0, 9, 0});
    arena.set_members("mouse", {{body}});
    arena.fire().run(5).world.remove_body(body);
    EXPECT_NEAR(arena.run(5).state().rotation, 90, 0.2);
}

/// The first points that each of a volley's bullets comes to.
std::set<std::string> tours(HomingPick pick, ListEnd end) {
    const std::vector<Vec3> stops{{3, 0, 0}, {3, 3, 0}, {0, 3, 0}};
    Arena arena(
        {.flight = {.speed = 6},
         .homing = {.turn_rate = 1e5F, .points = stops, .pick = pick, .reach = 0.4F, .list_end = end}},
        {.count = 60});
    std::vector<std::string> visits(arena.fire().volley.size());
    for (int tick = 0; tick < 240; ++tick) {
        arena.run(1);
        for (std::size_t i = 0; i < visits.size() * stops.size(); ++i) {
            std::string& seen = visits[i / 3];
            const auto name = static_cast<char>('a' + (i % 3));
            const bool is_new = seen.size() < 5 && !seen.ends_with(name) &&
                                distance(arena.state(i / 3).position, stops[i % 3]) < 0.41F;
            seen.append(is_new ? 1 : 0, name);
        }
    }
    return {visits.begin(), visits.end()};
}

TEST(Homing, VisitsAListAndEachBulletKeepsItsOwnPlaceInIt) {
    EXPECT_THAT(tours(HomingPick::in_turn, ListEnd::stop), ElementsAre("abc"));
    EXPECT_THAT(tours(HomingPick::in_turn, ListEnd::loop), ElementsAre("abcab"));
    EXPECT_THAT(tours(HomingPick::in_turn, ListEnd::reverse), ElementsAre("abcba"));
    EXPECT_THAT(tours(HomingPick::shuffled, ListEnd::stop),
                ElementsAre("abc", "acb", "bac", "bca", "cab", "cba"));
}

TEST(Laser, GrowsWarnsAndThenHitsAtItsInterval) {
    Arena arena({.life = 1,
                 .hit = {.attack = 1, .repeat_after = 0.2F},
                 .laser = {.length = 10, .extend_speed = 12, .delay = 0.5F}});
    const BodyId first = arena.add_body({4, 0, 0});
    arena.add_body({6, 0, 0});
    EXPECT_TRUE(near(arena.fire().run(10).world.beams()[0].to, {2, 0, 0}));
    EXPECT_THAT(arena.run(20).log.hits, IsEmpty());
    EXPECT_GT(arena.world.beams()[0].warning, 0);
    EXPECT_TRUE(near(arena.run(1).world.beams()[0].to, {3.4F, 0, 0}));
    EXPECT_EQ(arena.world.beams()[0].warning, 0);
    EXPECT_THAT(arena.finish().log.hits,
                testing::AllOf(SizeIs(3), testing::Each(testing::Field(&HitEvent::victim, first))));
    EXPECT_THAT(arena.world.beams(), IsEmpty());
}

TEST(Laser, BouncesOffWallsAndFiresFromWhereItDoes) {
    Arena arena(content_of({{.radius = 0,
                             .bounce = {.count = 1},
                             .laser = {.length = 100},
                             .triggers = {{.when = {{.on = TriggerOn::bounce}}, .fire = {1}}}},
                            {}},
                           {{.bullets = {2}}}));
    arena.add_wall_at_x(2);
    arena.add_wall_at_x(-2);
    arena.shot = {.bullet = 1, .muzzle = {Vec3(0), {1, 1, 0}}};
    const std::span<const Beam> beams = arena.fire().run(5).world.beams();
    ASSERT_THAT(beams, SizeIs(2));
    EXPECT_TRUE(near(beams[1].to, {-2, 6, 0}, 2e-3F));
    EXPECT_THAT(arena.log.bounces, SizeIs(1));
    EXPECT_TRUE(near(arena.log.spawns.at(0).position, {2, 2, 0}, 2e-3F));
}

TEST(Laser, MissesNoBodyThatCrossesItOrThatItSweepsOver) {
    Arena still({.laser = {.length = 10}});
    const BodyId runner = still.add_body({5, -3, 0});
    EXPECT_THAT(still.fire().run(2, runner, {0, 360, 0}).log.hits, SizeIs(1));
    Arena turning({.life = 0.1F, .spin = 1200, .laser = {.length = 20}});
    turning.add_body(along(30) * 15.0F);
    EXPECT_THAT(turning.fire().finish().log.hits, SizeIs(1));
}

} // namespace
} // namespace riposte::test
