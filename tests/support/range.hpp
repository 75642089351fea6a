#pragma once

#include "support/triangles.hpp"

#include <riposte/world.hpp>

#include <gtest/gtest.h>

#include <initializer_list>

namespace riposte::test {

inline constexpr float dt = 1.0F / 60.0F;
inline constexpr Vec3 muzzle{0.0F, 1.5F, 0.0F};
inline constexpr Team our_team = 1;
inline constexpr Team their_team = 2;
/// What attack 1 deals.
inline constexpr Damage full_damage{100, 200, 300, 400, 500, 600, 7};

/// Numbers the bullets from 1 and adds attack 1.
[[nodiscard]] Content content_of(std::vector<BulletDef> bullets, Rules rules = {});

/// Degrees to the right of +Z, and above the level.
[[nodiscard]] float yaw_of(Vec3 direction);
[[nodiscard]] float pitch_of(Vec3 direction);
[[nodiscard]] testing::AssertionResult near(Vec3 actual, Vec3 expected, float tolerance = 1e-3F);

/// A shooter at the origin facing +Z, with no ground until one is added, and a log of all events.
class Range {
public:
    explicit Range(const Content& content, WorldSettings settings = {});
    Range(std::initializer_list<BulletDef> bullets, Rules rules = {});
    explicit Range(const BulletDef& bullet, Rules rules = {}) : Range({bullet}, std::move(rules)) {}

    /// A ball of radius 0.5 m, as high above its feet as the muzzle, with its centre at `muzzle + offset`.
    BodyId add_dummy(Vec3 offset, Team team = their_team, bool is_object = false);
    /// Adds a dummy and makes it the target of `shot`.
    BodyId lock_on(Vec3 offset) { return shot.target = add_dummy(offset); }
    MeshId add_quad(Vec3 corner, Vec3 side, Vec3 other_side, Material material = {});
    MeshId add_ground(Material material = {});
    MeshId add_wall(float z, Material material = {});

    /// Fires `shot`.
    Range& fire();
    Range& run(int ticks);
    /// Runs while `body` moves at `velocity`.
    Range& run(int ticks, BodyId body, Vec3 velocity);
    /// Runs until nothing is left, for ten seconds at most.
    Range& finish();

    /// Of a bullet of the last volley fired, which must be alive.
    [[nodiscard]] BulletState state(std::size_t index = 0) const;
    [[nodiscard]] bool alive() const { return world.bullet(volley.at(0)).has_value(); }
    [[nodiscard]] float speed() const { return glm::length(state().velocity); }
    /// Of the last bullet that the world itself launched.
    [[nodiscard]] BulletState last_spawned() const;

    World world;
    BodyId shooter;
    Shot shot;
    CastId cast{};
    std::vector<BulletId> volley;
    Events log; ///< Its times count from the first step.
    std::uint32_t dropped = 0;
};

} // namespace riposte::test
