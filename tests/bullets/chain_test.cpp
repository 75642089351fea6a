// Children, launched where a bullet ends, and drops, launched while it flies.

#include "bullets/extent.hpp"

#include <set>

namespace riposte::test {
namespace {

const BulletDef slow{.flight = {.speed = 3}};

TEST(BulletField, child_bullet) {
    Range range{{.life = 0.5F, .emit = {.yaw = 90, .pitch = 30}, .child = {.bullet = 2}}, slow};

    EXPECT_TRUE(range.fire().run(29).log.spawns.empty());
    ASSERT_EQ(range.run(1).log.spawns.size(), 1);
    const SpawnEvent spawn = range.log.spawns[0];
    EXPECT_EQ(spawn.parent, range.volley[0]);
    EXPECT_NEAR(spawn.time, 0.5F, 1e-4F);

    const BulletState child = range.last_spawned();
    EXPECT_EQ(child.kind, 2);
    EXPECT_EQ(std::tie(child.cast, child.owner, child.team), std::tie(range.cast, range.shooter, our_team));
    EXPECT_TRUE(near(child.position, muzzle + Vec3(-8.660254F, 5, 0)));
    EXPECT_TRUE(near(child.velocity, {-3, 0, 0})); // The parent's heading, made level.
}

TEST(Child, KeepsTheLockOnDownAChainThatDoesNotUseIt) {
    Range range{{.life = 0.1F, .child = {.bullet = 2}},
                {.life = 0.1F, .child = {.bullet = 3}},
                {.homing = {.turn_rate = 360}}};
    const BodyId target = range.lock_on({30, 0, 0});
    EXPECT_EQ(range.fire().finish().log.hits.at(0).victim, target);
}

TEST(Child, OfAFallingBulletKeepsAHeading) {
    Range range{{.life = 0.1F, .emit = {.pitch = -90}, .child = {.bullet = 2}}, slow};
    const Vec3 velocity = range.fire().run(6).last_spawned().velocity;
    EXPECT_NEAR(glm::length(velocity), 3, 1e-3F);
    EXPECT_NEAR(velocity.y, 0, 1e-3F);
}

TEST(Child, BornOnASurfaceTouchesIt) {
    const BulletDef probe{.life = 0.03F, .radius = 0.01F, .flight = {.speed = 0}};
    Range range{{.radius = 0.3F, .emit = {.pitch = -40}, .child = {.bullet = 2}}, probe};
    range.add_ground();
    EXPECT_EQ(range.fire().finish().log.ends.at(1).reason, EndReason::level);
}

bool has_child(ChildWhen when, EndReason ending) {
    Range range{{.life = 1, .child = {.bullet = 2, .when = when}}, slow};
    if (ending == EndReason::character || ending == EndReason::object) {
        range.add_dummy({0, 0, 10}, their_team, ending == EndReason::object);
    } else if (ending == EndReason::water || ending == EndReason::swamp) {
        range.add_wall(10, {.liquid = ending == EndReason::water ? Liquid::water : Liquid::swamp});
    } else if (ending == EndReason::level) {
        range.add_wall(10);
    }
    range.fire();
    if (ending == EndReason::removed) {
        range.world.remove_bullet(range.volley.at(0));
    }
    EXPECT_EQ(range.run(60).log.ends.at(0).reason, ending);
    return !range.log.spawns.empty();
}

TEST(BulletField, child_when) {
    using enum EndReason;
    const std::vector<std::pair<ChildWhen, std::set<EndReason>>> conditions{
        {ChildWhen::always, {expired, level, water, swamp, character, object}},
        {ChildWhen::water, {water}},
        {ChildWhen::water_or_swamp, {water, swamp}},
        {ChildWhen::no_character, {expired, level, water, swamp, object}},
        {ChildWhen::character, {character}},
        {ChildWhen::expired, {expired}},
        {ChildWhen::impact, {level, water, swamp, character, object}},
    };
    for (const auto& [when, endings] : conditions) {
        for (const EndReason ending : {expired, level, water, swamp, character, object, removed}) {
            EXPECT_EQ(has_child(when, ending), endings.contains(ending))
                << "condition " << static_cast<int>(when) << ", ending " << static_cast<int>(ending);
        }
    }
}

TEST(BulletField, child_delay) {
    Range range{{.life = 0.5F, .child = {.bullet = 2, .delay = 0.25F}}, slow};
    EXPECT_EQ(range.fire().run(44).world.bullet_count(), 0);
    EXPECT_FALSE(range.world.idle());
    EXPECT_TRUE(near(range.run(1).last_spawned().position, muzzle + Vec3(0, 0, 10)));
}

TEST(Rule, delay_holds_child) {
    const BulletDef bomb{
        .life = 1.5F, .radius = 1, .growth = {.radius = 3, .time = 1}, .child = {.bullet = 2, .delay = 0.5F}};
    Range range({bomb, slow}, {.delay_holds_child = false});
    EXPECT_NEAR(range.fire().run(29).state().radius, 1, 1e-3F);
    EXPECT_NEAR(range.run(31).state().radius, 2, 0.04F);
    EXPECT_EQ(range.run(30).log.spawns.size(), 1);
}

TEST(BulletField, child_inherits_speed) {
    Range range{{.life = 0.5F,
                 .flight = {.acceleration = 8},
                 .child = {.bullet = 2, .inherits_speed = true},
                 .drop = {.bullet = 2, .first_after = 0.25F, .interval = 9}},
                slow};
    EXPECT_NEAR(range.fire().run(20).last_spawned().velocity.z, 22, 0.14F);
    EXPECT_NEAR(range.run(10).last_spawned().velocity.z, 24, 1e-3F);
}

TEST(Rule, child_hold) {
    for (const float hold : {0.0F, 0.35F}) {
        Range range({{.life = 0.1F, .child = {.bullet = 2}}, {.emit = {.interval = 0.1F}}},
                    {.child_hold = hold});
        EXPECT_EQ(range.fire().run(60).log.spawns.size(), hold == 0 ? 1 : 4);
    }
}

TEST(Rule, piercing_spawns_child) {
    for (const bool spawns : {false, true}) {
        Range range({{.pierce = {.characters = true}, .child = {.bullet = 2}}, slow},
                    {.piercing_spawns_child = spawns});
        range.add_dummy({0, 0, 5});
        EXPECT_TRUE(range.fire().run(30).alive());
        EXPECT_EQ(range.log.spawns.size(), spawns ? 1 : 0);
    }
}

std::vector<SpawnEvent> drops(const BulletDef::Drop& drop, float life = 1) {
    return Range{{.life = life, .drop = drop}, slow}.fire().finish().log.spawns;
}

TEST(BulletField, drop_bullet) {
    EXPECT_TRUE(drops({.interval = 0.1F}).empty());
    const SpawnEvent drop = drops({.bullet = 2, .first_after = 0.5F, .interval = 9}).at(0);
    EXPECT_EQ(drop.kind, 2);
    EXPECT_TRUE(drop.parent);
    EXPECT_TRUE(near(drop.position, muzzle + Vec3(0, 0, 10)));
}

TEST(BulletField, drop_first_after) {
    EXPECT_NEAR(drops({.bullet = 2, .first_after = 0.3F, .interval = 9}).at(0).time, 0.3F, 1e-3F);
    EXPECT_NEAR(drops({.bullet = 2, .interval = 9}).at(0).time, 0, dt * 1.01F);
}

TEST(BulletField, drop_interval) {
    const std::vector<SpawnEvent> spawns = drops({.bullet = 2, .first_after = 0.1F, .interval = 0.25F});
    ASSERT_EQ(spawns.size(), 4);
    EXPECT_NEAR(spawns.back().time, 0.85F, 1e-3F);
    EXPECT_NEAR(static_cast<double>(drops({.bullet = 2}).size()), 60, 1);
}

TEST(BulletField, drop_interval_max) {
    Range range{{.life = -1, .drop = {.bullet = 2, .interval = 0.2F, .interval_max = 0.6F}}, slow};
    const std::vector<SpawnEvent>& spawns = range.fire().run(1500).log.spawns;
    Extent waits;
    for (std::size_t i = 1; i < spawns.size(); ++i) {
        waits.add(spawns[i].time - spawns[i - 1].time);
    }
    EXPECT_TRUE(waits.fills(0.2F, 0.6F));
}

} // namespace
} // namespace riposte::test
