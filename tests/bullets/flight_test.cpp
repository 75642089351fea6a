// Life, flight, homing, following and growth. Each tick: homing, then acceleration and gravity, then the
// speed limits, then the move. A bullet flies at 20 m/s unless it says otherwise.

#include "bullets/extent.hpp"

#include <cmath>
#include <numbers>

namespace riposte::test {
namespace {

constexpr Vec3 far_right{-5000, 0, 0};

Vec3 velocity_after(int ticks, const BulletDef::Flight& flight, const Rules& rules = {}) {
    return Range({.flight = flight}, rules).fire().run(ticks).state().velocity;
}

TEST(BulletField, life) {
    for (const auto& [life, ticks] : {std::pair{0.0F, 1}, {0.1F, 6}, {0.11F, 7}, {0.3F, 18}, {2.0F, 120}}) {
        Range range({.life = life});
        EXPECT_TRUE(range.fire().run(ticks - 1).alive()) << life;
        ASSERT_FALSE(range.run(1).alive()) << life;
        EXPECT_EQ(range.log.ends.at(0).reason, EndReason::expired);
        EXPECT_NEAR(range.log.ends.at(0).path, 20 * dt * static_cast<float>(ticks), 1e-3F);
    }
    EXPECT_TRUE(Range({.life = -1}).fire().run(1000).alive());
}

TEST(BulletField, life_random) {
    Range range({.life = 1, .life_random = 2, .emit = {.count = 100}});
    Extent lives;
    for (const EndEvent& end : range.fire().finish().log.ends) {
        lives.add(end.time);
    }
    EXPECT_TRUE(lives.fills(1, 3));
}

TEST(BulletField, flight_speed) {
    for (const float speed : {12.0F, -12.0F, 0.0F}) {
        Range range({.flight = {.speed = speed}});
        EXPECT_TRUE(near(range.fire().state().position, muzzle));
        EXPECT_TRUE(near(range.run(30).state().position, muzzle + Vec3(0, 0, speed / 2)));
        EXPECT_NEAR(range.state().path, std::abs(speed) / 2, 1e-3F);
        EXPECT_NEAR(range.state().age, 0.5F, 1e-5F);
    }
}

TEST(BulletField, flight_min_speed) {
    EXPECT_TRUE(near(velocity_after(30, {.speed = 25, .min_speed = 15, .acceleration = -100}), {0, 0, 15}));
    EXPECT_TRUE(near(velocity_after(1, {.speed = 0, .min_speed = 5}), {0, 0, 5}));
    EXPECT_TRUE(near(velocity_after(1, {.speed = 1, .min_speed = 5, .max_speed = 3.1F}), {0, 0, 5}));
}

TEST(BulletField, flight_max_speed) {
    EXPECT_TRUE(near(velocity_after(1, {.speed = 50, .max_speed = 30}), {0, 0, 30}));
    // With the limits equal, gravity only bends the path: sin(pitch) = -tanh(g t / v).
    const Vec3 bent = velocity_after(60, {.min_speed = 20, .max_speed = 20, .gravity = 10});
    EXPECT_NEAR(glm::length(bent), 20, 1e-3F);
    EXPECT_NEAR(bent.y, -20 * std::tanh(0.5F), 0.05F);
}

TEST(Rule, zero_max_speed_is_a_cap) {
    EXPECT_TRUE(near(velocity_after(1, {.max_speed = 0}), {0, 0, 0}));
    EXPECT_TRUE(near(velocity_after(1, {.max_speed = 0}, {.zero_max_speed_is_a_cap = false}), {0, 0, 20}));
}

TEST(BulletField, flight_range) {
    // An arrow: its path passes 20 m in tick 38, at 0.633 s.
    const BulletDef::Flight arrow{.speed = 30, .range = 20, .acceleration = 5, .acceleration_past_range = -5};
    EXPECT_NEAR(velocity_after(38, arrow).z, 30 + (5 * 38 * dt), 1e-3F);
    EXPECT_NEAR(velocity_after(39, arrow).z, 30 + (5 * 37 * dt), 1e-3F);
    EXPECT_NEAR(velocity_after(1, {.range = 0, .gravity_past_range = 12}).y, -12 * dt, 1e-5F);
}

TEST(BulletField, flight_gravity) {
    Range range({.flight = {.gravity = 10}});
    EXPECT_TRUE(near(range.fire().run(30).state().velocity, {0, -5, 20}));
    EXPECT_TRUE(near(range.state().position, muzzle + Vec3(0, -10 * dt * dt * (30.0F * 31 / 2), 10)));
    EXPECT_NEAR(velocity_after(30, {.gravity = -4}).y, 2, 1e-3F);
}

TEST(BulletField, flight_gravity_past_range) {
    // 15 ticks begin within 4.9 m.
    EXPECT_NEAR(velocity_after(30, {.range = 4.9F, .gravity = 1, .gravity_past_range = 12}).y,
                -(1 + 12) * 15 * dt, 1e-3F);
}

TEST(BulletField, flight_acceleration) {
    EXPECT_TRUE(near(velocity_after(30, {.acceleration = 8}), {0, 0, 24}));
    Range resting({.flight = {.speed = 0, .acceleration = 8}, .emit = {.yaw = 90}});
    EXPECT_TRUE(near(resting.fire().run(30).state().velocity, {-4, 0, 0}));
}

TEST(BulletField, flight_acceleration_past_range) {
    EXPECT_TRUE(near(velocity_after(30, {.range = 4.9F, .acceleration_past_range = -8}), {0, 0, 18}));
}

TEST(BulletField, flight_acceleration_delay) {
    // Soul Arrow's numbers, whose path at 30 Hz is 16.31 m.
    const BulletDef def{
        .life = 1.1F,
        .flight = {.speed = 4, .max_speed = 30, .acceleration = 40, .acceleration_delay = 0.32F}};
    EXPECT_NEAR(Range(content_of({def}), {.tick_rate = 30}).fire().finish().log.ends.at(0).path, 16.31F,
                0.005F);
}

TEST(Rule, gravity_waits_for_delay) {
    const BulletDef::Flight flight{.gravity = 12, .acceleration_delay = 0.25F};
    EXPECT_NEAR(velocity_after(30, flight).y, -6, 1e-3F);
    EXPECT_NEAR(velocity_after(30, flight, {.gravity_waits_for_delay = true}).y, -3, 1e-3F);
}

TEST(BulletField, flight_external_force) {
    Range range({.flight = {.external_force = 6}});
    range.fire().world.steer(range.volley.at(0), {.velocity = Vec3(20, 0, 0)});
    EXPECT_TRUE(near(range.run(30).state().velocity, {20, 0, 3}));

    Range lobbed({.flight = {.external_force = 6}, .emit = {.pitch = 30}});
    EXPECT_NEAR(lobbed.fire().run(30).state().velocity.y, 10, 1e-3F);
}

/// Degrees turned in half a second toward a target on the right.
float turn_with(const BulletDef::Homing& homing, Vec3 target = far_right) {
    Range range({.homing = homing});
    range.lock_on(target);
    EXPECT_NEAR(range.fire().run(30).speed(), 20, 1e-3F);
    return yaw_of(range.state().velocity);
}

TEST(BulletField, homing_turn_rate) {
    EXPECT_NEAR(turn_with({}), 0, 1e-3F);
    EXPECT_NEAR(turn_with({.turn_rate = 60}), 29.5F, 0.51F); // The first tick begins with no path flown.
    EXPECT_NEAR(turn_with({.turn_rate = 1000}), 90, 0.1F);
}

TEST(Homing, TurnsRoundToATargetStraightBehind) {
    Range range({.homing = {.turn_rate = 360}});
    const BodyId target = range.lock_on({0, 0, -20});
    EXPECT_EQ(range.fire().finish().log.hits.at(0).victim, target);
}

TEST(Homing, FliesStraightOnceItsTargetIsGone) {
    Range range({.homing = {.turn_rate = 60}});
    const BodyId target = range.lock_on(far_right);
    const Vec3 velocity = range.fire().run(10).state().velocity;
    range.world.remove_body(target);
    range.add_dummy(-far_right); // It takes the same index.
    EXPECT_TRUE(near(range.run(10).state().velocity, velocity));
}

TEST(BulletField, homing_start_distance) {
    EXPECT_NEAR(turn_with({.turn_rate = 60, .start_distance = 5.1F}), 30 - 16, 0.01F);
}

TEST(BulletField, homing_stop_distance) {
    EXPECT_NEAR(turn_with({.turn_rate = 60, .stop_distance = 40}, {-30, 0, 0}), 0, 1e-3F);
    EXPECT_NEAR(turn_with({.turn_rate = 60, .stop_distance = 20}, {-30, 0, 0}), 29.5F, 0.51F);
}

TEST(Rule, homing_stops_for_good) {
    for (const bool for_good : {false, true}) {
        Range range({.homing = {.turn_rate = 60, .stop_distance = 5}}, {.homing_stops_for_good = for_good});
        range.lock_on({-3, 0, 0}); // 5 m away after 4 m of flight, in tick 12.
        EXPECT_NEAR(yaw_of(range.fire().run(30).state().velocity), for_good ? 0 : 17.5F, 0.51F);
    }
}

TEST(BulletField, homing_lead_distance) {
    Range range({.flight = {.speed = 1}, .homing = {.turn_rate = 10'000, .lead_distance = 10}});
    const BodyId target = range.lock_on({0, 0, 10});
    EXPECT_NEAR(yaw_of(range.fire().run(2).state().velocity), 0, 0.01F);
    EXPECT_NEAR(yaw_of(range.run(3, target, {-1, 0, 0}).state().velocity), 45, 0.5F);
}

TEST(BulletField, homing_finds_target) {
    for (const bool finds : {false, true}) {
        Range range({.homing = {.turn_rate = 60, .finds_target = finds}});
        range.add_dummy({3, 0, 3}, our_team);
        range.add_dummy({4, 0, 4}, their_team, true);
        range.add_dummy({12, 0, 12});
        const BodyId nearest_enemy = range.add_dummy({-10, 0, 10});
        EXPECT_EQ(range.fire().run(10).state().target, finds ? nearest_enemy : BodyId{});
        EXPECT_NEAR(yaw_of(range.state().velocity), finds ? 9.5F : 0, 0.51F);
    }
}

TEST(Rule, target_search_range) {
    for (const float reach : {29.0F, 31.0F}) {
        Range range({.homing = {.turn_rate = 60, .finds_target = true}}, {.target_search_range = reach});
        const BodyId enemy = range.add_dummy({0, 0, 30});
        EXPECT_EQ(range.fire().state().target, reach > 30 ? enemy : BodyId{});
    }
}

BulletDef follower(Follow follow) {
    return {.flight = {.speed = 0}, .follow = follow, .pierce = {.characters = true, .level = true}};
}

BulletDef crawler(float wall_persistence = 0) {
    return {.flight = {.speed = 10},
            .emit = {.pitch = -45},
            .follow = Follow::ground,
            .wall_persistence = wall_persistence};
}

TEST(BulletField, follow) {
    const Vec3 stride{3, 0, 1};
    for (const auto& [follow, expected] : {std::pair{Follow::none, muzzle},
                                           {Follow::shooter, muzzle + stride},
                                           {Follow::shooter_feet, stride},
                                           {Follow::target, muzzle + Vec3(0, 0, 10)}}) {
        Range range(follower(follow));
        range.lock_on({0, 0, 10});
        EXPECT_TRUE(near(range.fire().run(60, range.shooter, stride).state().position, expected));
    }

    Range range(crawler());
    range.add_ground();
    const Vec3 landed = range.fire().run(30).state().position;
    EXPECT_NEAR(landed.y, 0.1F, 0.02F);
    EXPECT_TRUE(near(range.run(30).state().position, landed + Vec3(0, 0, 5), 0.02F));
}

TEST(Follow, EndsWithTheBodyThatItFollows) {
    Range range(follower(Follow::shooter));
    range.fire().run(1).world.remove_body(range.shooter);
    EXPECT_EQ(range.run(1).log.ends.at(0).reason, EndReason::removed);
}

TEST(Rule, follow_target_speed) {
    Range range(follower(Follow::target), {.follow_target_speed = 8});
    range.lock_on({-10, 0, 0});
    EXPECT_TRUE(near(range.fire().run(30).state().position, muzzle + Vec3(-4, 0, 0)));
    EXPECT_TRUE(near(range.run(60).state().position, muzzle + Vec3(-10, 0, 0)));
}

/// A crawler's yaw just after it meets a wall at 30 degrees from head-on.
float yaw_off_a_wall(float persistence) {
    Range range(crawler(persistence));
    range.add_ground();
    range.add_wall(5);
    range.shot.muzzle.direction = {-1, 0, std::numbers::sqrt3_v<float>};
    range.fire();
    float yaw = 30;
    for (int tick = 0; tick < 90; ++tick) {
        EXPECT_LT(range.run(1).state().position.z, 5);
        yaw = std::abs(yaw - 30) < 0.1F ? yaw_of(range.state().velocity) : yaw;
    }
    EXPECT_LT(range.state().position.x, -5) << "it should have gone on along the wall";
    return yaw;
}

TEST(BulletField, wall_persistence) {
    const float new_yaw = yaw_off_a_wall(0);
    EXPECT_GE(new_yaw, 89.9F);
    EXPECT_NEAR(yaw_off_a_wall(100), (30 + new_yaw) / 2, 1); // Equal parts of the old and the new direction.
}

TEST(Rule, crawl_max_slope) {
    for (const float steepest : {25.0F, 35.0F}) {
        Range range(crawler(), {.crawl_max_slope = steepest});
        range.add_ground();
        range.add_quad({-50, 0, 4}, {0, 20, 20 * std::numbers::sqrt3_v<float>},
                       {100, 0, 0}); // A ramp of 30 degrees.
        EXPECT_EQ(range.fire().run(60).state().position.y > 2, steepest > 30) << steepest;
    }
}

float radius_after(int ticks, float growth_time, const Rules& rules = {}) {
    return Range({.radius = 1, .growth = {.radius = 3, .time = growth_time}}, rules)
        .fire()
        .run(ticks)
        .state()
        .radius;
}

TEST(BulletField, growth_radius) {
    Range range({.radius = 1, .flight = {.speed = 0}, .growth = {.radius = 3, .time = 1.5F}});
    range.add_dummy({0, 0, 3}); // Reached at a radius of 2.5 m.
    EXPECT_NEAR(range.fire().finish().log.hits.at(0).time, 1.125F, dt);
    EXPECT_FLOAT_EQ(radius_after(120, 1.5F), 3);
}

TEST(BulletField, growth_time) {
    EXPECT_NEAR(radius_after(45, 1.5F), 2, 0.025F);
    EXPECT_NEAR(radius_after(45, 3), 1.5F, 0.025F);
    EXPECT_FLOAT_EQ(radius_after(45, 0), 1);
}

TEST(Rule, growth_step) {
    EXPECT_NEAR(radius_after(55, 1.25F, {.growth_step = 0.5F}), 1.8F, 1e-3F);
    EXPECT_NEAR(radius_after(78, 1.25F, {.growth_step = 0.5F}), 3, 1e-3F);
}

TEST(Rule, growth_min_time) {
    EXPECT_FLOAT_EQ(radius_after(30, 0.15F, {.growth_min_time = 0.2F}), 1);
    EXPECT_FLOAT_EQ(radius_after(30, 0.25F, {.growth_min_time = 0.2F}), 3);
}

} // namespace
} // namespace riposte::test
