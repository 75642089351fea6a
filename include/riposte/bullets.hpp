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

// Groups and signals are named by `id_from_name` of the name that definitions use.

/// When a pattern begins: once all of these hold.
struct StartWhen {
    float after = 0.0F; ///< Seconds.
    float distance =
        unlimited;         ///< From the muzzle to the shot's target or point, or else to the nearest enemy.
    bool in_view = false;  ///< The muzzle is in the box of `World::set_view`, if there is one.
    DefId signal = no_def; ///< `World::signal` has given it.
};

/// One pull of the trigger. With a pattern it sets up a spawn point, which the volley's cast names.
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
    DefId area = no_def;              ///< Its bullets hit only what both the area's mask and `mask` allow.
    std::optional<Vec3> point;        ///< What it aims and homes at, if it has no `target`.

    DefId pattern = no_def; ///< Fired in place of `bullet`. Its iterations take the place of `hold`.
    float spin = 0.0F;      ///< Degrees a second that the spawn point turns, on top of the pattern's.
    StartWhen start;
};

/// Changes to a spawn point. What is left out stays.
struct SpawnPointChange {
    std::optional<Muzzle> muzzle; ///< In the world. Its waiting bullets go along during the next step.
    std::optional<BodyId> target;
    std::optional<Vec3> point; ///< Takes the place of its target.
    std::optional<float> spin;
    std::optional<bool> paused; ///< Its clock stands still, so it neither fires nor turns.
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
    BulletPhase phase = BulletPhase::moving;
    float speed = 0.0F;   ///< Of one that waits: what it will be launched at.
    Vec3 direction{0.0F}; ///< The way it points, spin included. A unit vector.
    float rotation =
        0.0F; ///< The same in degrees: from +X toward +Y in a planar world, else from +Z toward +X.
    float scale = 1.0F;
    Vec3 spawn_position{0.0F};
    DefId area = no_def;
    bool collides = true; ///< False if the host has turned that off.
};

/// Changes to a live bullet. What is left out stays.
struct Steering {
    std::optional<Vec3> position; ///< A jump: nothing on the way is hit.
    std::optional<Vec3> velocity;
    std::optional<BodyId> target;
    std::optional<BodyId> owner;
    std::optional<Team> team;
    std::optional<Vec3> direction; ///< Keeps its speed. It also aims a laser or a waiting bullet.
    std::optional<float> speed;    ///< Keeps its direction.
    std::optional<Vec3> point;     ///< To home on, in place of a target.
    std::optional<DefId> kind;     ///< It goes on as this bullet, with its id, age and velocity.
    std::optional<DefId> area;     ///< It takes the area's mask. `no_def`: no area, and every layer.
    std::optional<bool> collides;
    std::optional<float> power;
};

/// Which bullets a call is about: those that pass every test. By default, all.
struct BulletFilter {
    DefId kind = no_def;
    DefId group = no_def;
    DefId area = no_def;
    std::uint32_t layers = all_layers; ///< Its area is on one of these. With no area it is on layer 1.
    CastId cast{};
    BodyId owner;
    std::optional<Team> team;
    Vec3 centre{0.0F};
    float radius = unlimited;  ///< Its position is at most this far from `centre`.
    bool outside_view = false; ///< It is wholly outside the box of `World::set_view`.
};

/// A body or, with no body, a point. Bullets home on a group's members, and its bodies bounce and trigger
/// them.
struct GroupMember {
    BodyId body;
    Vec3 point{0.0F};
};

/// What the player sees. A planar world ignores z.
struct ViewBox {
    Vec3 min{0.0F};
    Vec3 max{0.0F};
    float margin = 0.5F;
    bool culls = true; ///< Ends the bullets that are further outside than the margin and not heading back.
};

/// One straight piece of a laser's beam. A laser's pieces come together, from its source outward.
struct Beam {
    BulletId bullet;
    DefId kind = no_def;
    Vec3 from{0.0F};
    Vec3 to{0.0F};
    Vec3 normal{0.0F}; ///< Of what it meets at `to`, or zero.
    float radius = 0.0F;
    float warning = 0.0F; ///< Seconds until it begins to hit.
};

/// Three arrays of coordinates.
struct Vec3Columns {
    const float* x = nullptr;
    const float* y = nullptr;
    const float* z = nullptr;

    [[nodiscard]] Vec3 operator[](std::size_t i) const { return {x[i], y[i], z[i]}; }
};

/// Bullets of one kind and phase, in the pool's own arrays. `BulletLooks` gives their looks.
struct BulletBatch {
    static constexpr std::uint32_t most = 256;

    DefId kind = no_def;
    std::uint32_t count = 0;
    Vec3Columns position;
    Vec3Columns previous_position; ///< One step earlier, to interpolate from.
    Vec3Columns velocity;
    const float* radii = nullptr; ///< Null if all have `constant_radius`.
    float constant_radius = 0.0F;
    const std::uint32_t* indices = nullptr; ///< `BulletId::index` of each; see `World::bullet_at`.

    const BulletDef* def = nullptr;
    BulletPhase phase = BulletPhase::moving; ///< Never `inactive`.
    float length = 0.0F;                     ///< Of its capsule in this phase, at a scale of 1.
    const std::uint32_t* born = nullptr;     ///< The low 32 bits of the tick at which each appeared.
    const std::uint32_t* since = nullptr;    ///< And of the tick from which its animation plays.
    const float* scales = nullptr;           ///< Null if all are 1. `radius` includes them.
    Vec3Columns heading;                     ///< The way each faces, before spin. Of any length, even zero.

    [[nodiscard]] float radius(std::size_t i) const { return radii != nullptr ? radii[i] : constant_radius; }
};

} // namespace riposte
