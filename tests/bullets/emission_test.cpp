// Aim, fans, repeated volleys, places of emission and orbs.

#include "bullets/extent.hpp"

#include <cmath>

namespace riposte::test {
namespace {

constexpr Vec3 right_45{-10, 0, 10};

float yaw(const BulletState& bullet) {
    return yaw_of(bullet.velocity);
}

float pitch(const BulletState& bullet) {
    return pitch_of(bullet.velocity);
}

BulletState aimed(const BulletDef::Aim& aim, Vec3 target, const Rules& rules = {}) {
    Range range({.aim = aim}, rules);
    range.lock_on(target);
    return range.fire().state();
}

TEST(BulletField, aim_lock_limit) {
    EXPECT_NEAR(yaw(aimed({.lock_limit = 0}, right_45)), 0, 0.01F);
    EXPECT_NEAR(yaw(aimed({.lock_limit = 60}, right_45)), 45, 0.01F);
    EXPECT_NEAR(pitch(aimed({.lock_limit = 60}, {0, 10, 10})), 45, 0.01F);
}

TEST(Rule, aim_clamps_at_limit) {
    EXPECT_NEAR(yaw(aimed({.lock_limit = 30}, right_45)), 30, 0.01F);
    EXPECT_NEAR(yaw(aimed({.lock_limit = 30}, right_45, {.aim_clamps_at_limit = false})), 0, 0.01F);
    EXPECT_NEAR(yaw(aimed({.lock_limit = 60}, right_45, {.aim_clamps_at_limit = false})), 45, 0.01F);
}

/// How far to the side a bullet is headed, at the distance of a far target.
float miss_x(const BulletState& bullet) {
    return bullet.position.x + ((2000 - bullet.position.z) * bullet.velocity.x / bullet.velocity.z);
}

Range inaccurate_volley(float lock_limit, float turn_rate, const Rules& rules = {}) {
    Range range({.aim = {.lock_limit = lock_limit, .error = 2},
                 .homing = {.turn_rate = turn_rate},
                 .emit = {.count = 100}},
                rules);
    range.lock_on({0, 0, 2000});
    range.fire().run(3);
    return range;
}

TEST(BulletField, aim_error) {
    EXPECT_TRUE(extent_of(inaccurate_volley(90, 0), miss_x).fills(-2, 2));
    EXPECT_TRUE(extent_of(inaccurate_volley(0, 90), miss_x).fills(-2, 2));
    const auto miss_y = [](const BulletState& bullet) {
        return 2000 * bullet.velocity.y / bullet.velocity.z;
    };
    EXPECT_TRUE(extent_of(inaccurate_volley(90, 0), miss_y).fills(-2, 2));
}

TEST(Rule, aim_error_is_uniform) {
    const auto miss = [](const BulletState& bullet) { return std::abs(miss_x(bullet)); };
    EXPECT_TRUE(extent_of(inaccurate_volley(90, 0), miss).fills(0, 2));
    const Range full = inaccurate_volley(90, 0, {.aim_error_is_uniform = false});
    EXPECT_NEAR(extent_of(full, miss).low, 2, 0.01F);
    EXPECT_TRUE(extent_of(full, miss_x).fills(-2, 2));
}

TEST(BulletField, aim_height) {
    EXPECT_NEAR(pitch(aimed({.lock_limit = 90, .height = 10}, {0, 0, 10})), 45, 0.01F);
}

TEST(BulletField, aim_lead) {
    for (const bool lead : {false, true}) {
        Range range({.aim = {.lock_limit = 90, .lead = lead}});
        const BodyId target = range.lock_on({-10 * 2 * dt, 0, 20});
        const Vec3 crossing{10, 0, 0}; // Half the bullet's speed, so the lead is 30 degrees.
        EXPECT_NEAR(yaw(range.run(2, target, crossing).fire().state()), lead ? -30 : 0, 0.5F);
        EXPECT_EQ(range.run(90, target, crossing).log.hits.size(), lead ? 1 : 0);
    }
}

TEST(Aim, TakesTheBodysOwnAimPoint) {
    Range range({.aim = {.lock_limit = 90}});
    range.shot.target = range.world
                            .add_body({.shapes = {Shape::sphere({0, 0, 0}, 1)},
                                       .pose = {{0, 0, 10}},
                                       .aim_point = Vec3(0, 11.5F, 0)})
                            .value();
    EXPECT_NEAR(pitch(range.fire().state()), 45, 0.01F);
}

TEST(BulletField, emit_count) {
    for (const std::int32_t count : {0, 1, 36}) {
        EXPECT_EQ(Range({.emit = {.count = count}}).fire().world.bullet_count(), count);
    }
}

TEST(BulletField, emit_count_by_stat) {
    Range range({.emit = {.count = 7, .count_by_stat = {18, 19, 25, 31}}});
    EXPECT_EQ(range.fire().volley.size(), 7);
    for (const auto& [stat, count] : {std::pair{17, 1}, {18, 2}, {24, 3}, {25, 4}, {99, 5}}) {
        range.shot.stat = stat;
        EXPECT_EQ(range.fire().volley.size(), count) << stat;
    }
}

TEST(BulletField, emit_interval) {
    const auto repeats = [](float interval, float hold) {
        Range range({.life = 1, .emit = {.count = 2, .interval = interval}});
        range.shot.hold = hold;
        return range.fire().finish().log.spawns;
    };
    const std::vector<SpawnEvent> spawns = repeats(0.1F, 0.55F);
    ASSERT_EQ(spawns.size(), 2 * 5);
    EXPECT_NEAR(spawns.front().time, 0.1F, 1e-3F);
    EXPECT_NEAR(spawns.back().time, 0.5F, 1e-3F);
    EXPECT_FALSE(spawns.front().parent);
    EXPECT_EQ(repeats(0.04F, 1.01F).size(), 2 * 25); // No whole number of ticks, yet the rate is kept.
    EXPECT_TRUE(repeats(0, 0.55F).empty());
    EXPECT_TRUE(repeats(0.1F, 0).empty());
}

TEST(HeldTrigger, MovesWithItsOwnerUntilReleased) {
    Range range({.life = 0.05F, .emit = {.interval = 0.5F}});
    range.shot.hold = unlimited;
    range.fire().run(40, range.shooter, {6, 0, 0});
    EXPECT_TRUE(near(range.log.spawns.at(0).position, muzzle + Vec3(3, 0, 0)));
    EXPECT_EQ(range.log.spawns.at(0).cast, range.cast);
    EXPECT_FALSE(range.world.idle());
    EXPECT_TRUE(range.world.release(range.cast));
    EXPECT_FALSE(range.world.release(range.cast));
    EXPECT_EQ(range.run(60).log.spawns.size(), 1);
    EXPECT_TRUE(range.world.idle());
}

BulletState emitted(const BulletDef::Emit& emit, std::size_t index = 0, const Rules& rules = {}) {
    return Range({.emit = emit}, rules).fire().state(index);
}

TEST(BulletField, emit_yaw) {
    EXPECT_TRUE(near(emitted({.yaw = 90}).velocity, {-20, 0, 0}));
    Range range({.emit = {.yaw = 30}});
    range.shot.muzzle.direction = {-3, 3, 0};
    EXPECT_NEAR(yaw(range.fire().state()), 120, 0.01F);
    EXPECT_NEAR(pitch(range.state()), 45, 0.01F);
}

TEST(Rule, yaw_turns_right) {
    EXPECT_NEAR(yaw(emitted({.count = 2, .yaw = 10, .yaw_step = 20}, 1, {.yaw_turns_right = false})), -30,
                0.01F);
}

TEST(BulletField, emit_yaw_step) {
    for (int i = 0; i < 7; ++i) {
        EXPECT_NEAR(yaw(emitted({.count = 7, .yaw = -18, .yaw_step = 6}, i)),
                    static_cast<float>(-18 + (6 * i)), 0.01F);
    }
}

TEST(BulletField, emit_yaw_random) {
    Range range({.emit = {.count = 100, .yaw = 10, .yaw_random = 20}});
    EXPECT_TRUE(extent_of(range.fire(), yaw).fills(-10, 30));
    const float first = yaw(range.state());
    EXPECT_NE(yaw(range.fire().state()), first);
}

TEST(BulletField, emit_pitch) {
    EXPECT_TRUE(near(emitted({.pitch = 30}).velocity, {0, 10, 10 * std::sqrt(3.0F)}));
    EXPECT_NEAR(pitch(emitted({.pitch = 1012})), 1012 - 1080, 0.01F);
    EXPECT_TRUE(near(emitted({.pitch = 180}).velocity, {0, 0, -20}));
}

TEST(BulletField, emit_pitch_step) {
    const BulletState third = emitted({.count = 3, .yaw_step = 30, .pitch = -10, .pitch_step = 25}, 2);
    EXPECT_NEAR(pitch(third), 40, 0.01F);
    EXPECT_NEAR(yaw(third), 60, 0.01F);
}

TEST(BulletField, emit_pitch_random) {
    EXPECT_TRUE(extent_of(Range({.emit = {.count = 100, .pitch = 10, .pitch_random = 20}}).fire(), pitch)
                    .fills(-10, 30));
}

/// A volley over the ground, with a target 20 m ahead.
Range placed(EmitFrom from, float scatter_radius = 0, const Rules& rules = {}) {
    Range range({.emit = {.count = 300, .from = from, .scatter_radius = scatter_radius}}, rules);
    range.add_ground();
    range.lock_on({0, 0, 20});
    range.fire();
    return range;
}

testing::AssertionResult is_scattered(const Range& range, float centre_z, float radius) {
    const Extent heights = extent_of(range, [](const BulletState& bullet) { return bullet.position.y; });
    const Extent distances = extent_of(range, [&](const BulletState& bullet) {
        return std::hypot(bullet.position.x, bullet.position.z - centre_z);
    });
    if (heights.low < -1e-3F || heights.high > 0.11F || distances.high > radius + 1e-3F) {
        return testing::AssertionFailure()
               << "heights " << heights.low << " to " << heights.high << ", out to " << distances.high;
    }
    return extent_of(range, [](const BulletState& bullet) { return bullet.position.x; })
        .fills(-radius, radius);
}

TEST(BulletField, emit_from) {
    EXPECT_TRUE(near(placed(EmitFrom::muzzle).state().position, muzzle));
    EXPECT_TRUE(near(placed(EmitFrom::above_muzzle).state().position, muzzle + Vec3(0, 1, 0)));
    EXPECT_TRUE(near(placed(EmitFrom::target).state().position, {0, 0, 20}, 0.11F)); // At its feet.
    EXPECT_TRUE(is_scattered(placed(EmitFrom::ground_nearby), 0, 5));
    EXPECT_TRUE(is_scattered(placed(EmitFrom::ground_near_target), 20, 5));
}

TEST(BulletField, emit_scatter_radius) {
    EXPECT_TRUE(is_scattered(placed(EmitFrom::ground_nearby, 2), 0, 2));
}

TEST(Rule, scatter_radius) {
    EXPECT_TRUE(is_scattered(placed(EmitFrom::ground_nearby, 0, {.scatter_radius = 9}), 0, 9));
}

TEST(Rule, emit_height) {
    EXPECT_TRUE(
        near(placed(EmitFrom::above_muzzle, 0, {.emit_height = 3}).state().position, muzzle + Vec3(0, 3, 0)));
}

TEST(BulletField, emit_every_muzzle) {
    const std::array more{Muzzle{{5, 0, 0}, {1, 0, 0}}, Muzzle{{7, 0, 0}, {0, 1, 0}}};
    for (const bool every : {false, true}) {
        Range range({.emit = {.count = 2, .every_muzzle = every}});
        range.shot.more_muzzles = more;
        ASSERT_EQ(range.fire().volley.size(), every ? 6 : 2);
        const BulletState last = range.state(range.volley.size() - 1);
        const Muzzle& expected = every ? more.back() : range.shot.muzzle;
        EXPECT_TRUE(near(last.position, expected.position));
        EXPECT_TRUE(near(last.velocity, expected.direction * 20.0F));
    }
}

TEST(BulletField, shooter_effect) {
    Range range({.emit = {.count = 3, .interval = 0.1F}, .shooter_effect = 42});
    range.shot.hold = 0.15F;
    const auto& effects = range.fire().run(30).log.shooter_effects;
    ASSERT_EQ(effects.size(), 2);
    EXPECT_EQ(effects[1].effect, 42);
    EXPECT_EQ(effects[1].shooter, range.shooter);
    EXPECT_TRUE(Range(BulletDef{}).fire().run(1).log.shooter_effects.empty());
}

Range orbs(const BulletDef::Seek& seek, const Rules& rules = {}) {
    const BulletDef orb{.flight = {.speed = 0},
                        .emit = {.count = 5},
                        .follow = Follow::shooter,
                        .seek = seek,
                        .child = {.bullet = 2}};
    return {{orb, {.aim = {.lock_limit = 180}}}, rules};
}

bool sees(const BulletDef::Seek& seek, Vec3 offset, Team team = their_team) {
    Range range = orbs(seek);
    const BodyId body = range.add_dummy(offset, team);
    if (range.fire().run(120).alive()) {
        return false;
    }
    EXPECT_EQ(range.log.ends.at(0).reason, EndReason::launched);
    EXPECT_EQ(range.log.hits.size(), 5);
    EXPECT_EQ(range.log.hits.at(0).victim, body);
    EXPECT_EQ(range.log.hits.at(0).kind, 2);
    return true;
}

TEST(BulletField, seek_range) {
    EXPECT_TRUE(sees({.range = 10}, {0, 0, 9}));
    EXPECT_FALSE(sees({.range = 10}, {0, 0, 11.5F}));
    EXPECT_FALSE(sees({.range = 10}, {0, 0, 9}, our_team));
}

TEST(BulletField, seek_yaw) {
    EXPECT_TRUE(sees({.range = 30, .yaw = 50}, right_45));
    EXPECT_FALSE(sees({.range = 30, .yaw = 40}, right_45));
}

TEST(BulletField, seek_pitch) {
    EXPECT_TRUE(sees({.range = 30, .pitch = 50}, {0, 10, 10}));
    EXPECT_FALSE(sees({.range = 30, .pitch = 40}, {0, 10, 10}));
}

TEST(Rule, orb_radius) {
    for (const float radius : {0.7F, 1.5F}) {
        const auto from_centre = [&](const BulletState& orb) {
            return std::hypot(orb.position.x, orb.position.y - (1.9F - radius));
        };
        const Extent arch = extent_of(orbs({.range = 10}, {.orb_radius = radius}).fire().run(2), from_centre);
        EXPECT_NEAR(arch.low, radius, 1e-3F);
        EXPECT_NEAR(arch.high, radius, 1e-3F);
    }
}

TEST(Rule, orb_height) {
    const auto height = [](const BulletState& orb) { return orb.position.y; };
    EXPECT_NEAR(extent_of(orbs({.range = 10}, {.orb_height = 4}).fire().run(2), height).high, 4, 1e-3F);
}

} // namespace
} // namespace riposte::test
