#pragma once

#include <riposte/body.hpp>
#include <riposte/definitions.hpp>
#include <riposte/ids.hpp>

#include <optional>
#include <span>

namespace riposte {

struct Muzzle {
    Vec3 position{0.0F};
    Vec3 direction{0.0F, 0.0F, 1.0F}; ///< Of any length but zero.
};

/// One pull of the trigger.
struct Shot {
    DefId bullet = no_def;
    Muzzle muzzle;
    std::span<const Muzzle> more_muzzles; ///< Used by bullets with `emit.every_muzzle`.
    BodyId owner;  ///< Never hit by its own bullets. While the trigger is held the muzzles move with it.
    BodyId target; ///< The lock-on.
    std::optional<Team> team; ///< By default the owner's.
    std::uint32_t mask = all_layers;
    Side side = Side::player;
    float hold = 0.0F;  ///< Seconds that the trigger stays down, or `unlimited` until `World::release`.
    float power = 1.0F; ///< Multiplies the damage of the five elements, all down the chain.
    std::optional<std::int32_t> stat; ///< The shooter's stat for `emit.count_by_stat`.
};

/// What a shot launched at once.
struct Volley {
    CastId cast{};
    std::span<const BulletId> bullets; ///< Valid until the next call that changes the world.
    std::uint32_t dropped = 0;         ///< Bullets that found the pool full.
};

struct BulletState {
    DefId kind = no_def;
    CastId cast{};
    BodyId owner;
    BodyId target; ///< A bullet that has no use for its lock-on may not keep it.
    Team team = 0;
    Vec3 position{0.0F};
    Vec3 previous_position{0.0F};
    Vec3 velocity{0.0F};
    float radius = 0.0F;
    float age = 0.0F;  ///< Seconds.
    float path = 0.0F; ///< Metres flown.
};

/// Changes to a live bullet. What is left out stays.
struct Steering {
    std::optional<Vec3> position; ///< A jump: nothing on the way is hit.
    std::optional<Vec3> velocity;
    std::optional<BodyId> target;
    std::optional<BodyId> owner;
    std::optional<Team> team;
};

/// Three arrays of coordinates.
struct Vec3Columns {
    const float* x = nullptr;
    const float* y = nullptr;
    const float* z = nullptr;

    [[nodiscard]] Vec3 operator[](std::size_t i) const { return {x[i], y[i], z[i]}; }
};

/// Bullets of one kind, in the pool's own arrays.
struct BulletBatch {
    DefId kind = no_def;
    std::uint32_t count = 0;
    Vec3Columns position;
    Vec3Columns previous_position; ///< One step earlier, to interpolate from.
    Vec3Columns velocity;
    const float* radii = nullptr; ///< Null if all have `constant_radius`.
    float constant_radius = 0.0F;
    const std::uint32_t* indices = nullptr; ///< `BulletId::index` of each; see `World::bullet_at`.

    [[nodiscard]] float radius(std::size_t i) const { return radii != nullptr ? radii[i] : constant_radius; }
};

} // namespace riposte
