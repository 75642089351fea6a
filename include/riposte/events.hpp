#pragma once

// A `time` in an event is in seconds since the start of the step that reports it.

#include <riposte/character.hpp>
#include <riposte/ids.hpp>
#include <riposte/mesh.hpp>
#include <riposte/moves.hpp>

#include <array>
#include <cstdint>
#include <vector>

namespace riposte {

/// A bullet touched a body or the level.
struct HitEvent {
    float time = 0.0F;
    Vec3 point{0.0F};
    Vec3 normal{0.0F}; ///< From the surface toward the bullet.
    Vec3 velocity{0.0F};
    BulletId bullet;
    DefId kind = no_def;
    CastId cast{};
    BodyId owner;
    BodyId victim;           ///< None if it hit the level.
    std::uint32_t shape = 0; ///< The index of the victim's shape, or of the mesh's triangle.
    MeshId mesh{};
    Material surface; ///< Of the level.
    DefId attack = no_def;
    Damage damage;                   ///< After decay, before any defence.
    float seconds_past_range = 0.0F; ///< For a host that decays damage of its own, such as a bow's.
    std::array<DefId, max_hit_effects> effects{no_def, no_def, no_def, no_def, no_def};
    PhysicalClass physical_class = PhysicalClass::standard;
    SpecialClass special_class = SpecialClass::unset;
    std::uint16_t material_type = 0;
    std::uint16_t material = 0;
    std::uint16_t material_size = 0;
    std::uint8_t reaction_level = 0;
    Side side = Side::player;
    bool ends_bullet = false;
    bool dodged = false; ///< The victim was invulnerable: it takes nothing, and the bullet flies on.
};

/// The world launched a bullet: a child, a drop or a later volley. `World::fire` returns its own.
struct SpawnEvent {
    float time = 0.0F;
    Vec3 position{0.0F};
    BulletId bullet;
    DefId kind = no_def;
    CastId cast{};
    BulletId parent; ///< None in a repeated volley.
};

enum class EndReason : std::uint32_t {
    expired,
    level,
    water,
    swamp,
    character,
    object,
    repelled,
    launched, ///< An orb saw an enemy.
    removed,  ///< By the host, or with the body that it followed or with its definition.
    culled,
    triggered ///< One of its rules ended it.
};

struct EndEvent {
    float time = 0.0F;
    Vec3 position{0.0F};
    BulletId bullet;
    DefId kind = no_def;
    CastId cast{};
    EndReason reason = EndReason::expired;
    float path = 0.0F; ///< Metres flown.
};

enum class CueType : std::uint32_t {
    flight, ///< Lasts until the bullet ends.
    hit,
    repelled,
    phase ///< It began a phase that has a cue.
};

/// Something for the host to show or play.
struct CueEvent {
    float time = 0.0F;
    Vec3 position{0.0F};
    Vec3 direction{0.0F}; ///< The surface's normal on a hit, else the bullet's heading.
    CueType type = CueType::flight;
    DefId cue = no_def;
    BulletId bullet;
};

/// A bullet ended stuck in something, and its model should stay there.
struct StickEvent {
    BulletId bullet;
    DefId kind = no_def;
    BodyId body; ///< None if it stuck in the level.
    std::uint32_t shape = 0;
    Vec3 position{0.0F}; ///< In the body's frame, or in the world's.
    Vec3 direction{0.0F};
};

/// Firing a volley put a status effect on the shooter.
struct ShooterEffectEvent {
    BodyId shooter;
    DefId effect = no_def;
    DefId kind = no_def;
    CastId cast{};
};

/// A bullet came within a body's graze distance. It does so once for each body, and may still hit it.
struct GrazeEvent {
    float time = 0.0F;
    Vec3 position{0.0F}; ///< Of the bullet.
    BulletId bullet;
    DefId kind = no_def;
    BodyId body;
};

/// Off a body it is a hit as well.
struct BounceEvent {
    float time = 0.0F;
    Vec3 point{0.0F};
    Vec3 normal{0.0F};
    BulletId bullet;
    DefId kind = no_def;
    BodyId body; ///< None off the level.
};

/// One of a bullet's trigger rules was met.
struct TriggerEvent {
    float time = 0.0F;
    Vec3 position{0.0F};
    BulletId bullet;
    DefId kind = no_def;
    std::uint32_t rule = 0;
};

enum class Outcome : std::uint8_t { hit, dodged, guarded, guard_broken, parried, flicked, wall };

/// A blade met a body or a wall, or a bullet met a fighter. On a plain body it is a `hit` before any defence.
struct StrikeEvent {
    float time = 0.0F;
    Vec3 point{0.0F};
    Vec3 normal{0.0F}; ///< From the surface toward the blade or the bullet.
    BodyId attacker;
    BodyId victim;   ///< None at a wall.
    BulletId bullet; ///< None from a blade.
    DefId attack = no_def;
    std::uint32_t shape = 0; ///< The index of the victim's capsule or shape, or of the wall's triangle.
    Material surface;        ///< Of the wall.
    float damage = 0.0F;     ///< Not cut to the HP that was left.
    float stamina_damage = 0.0F;
    float poise_damage = 0.0F;
    float hp_left = 0.0F;
    float hit_stop = 0.0F; ///< Seconds, before rounding to ticks.
    Outcome outcome = Outcome::hit;
    Reaction reaction = Reaction::none; ///< The victim's.
    Bearing from = Bearing::any;
    Critical critical = Critical::none;
};

/// How a strike's damage came about. For each element it is power * share_through(power, defence) * takes *
/// guard.
struct DamageSteps {
    Elements power;
    Elements defence;
    Elements takes;
    Elements guard;
};

enum class FighterEventType : std::uint32_t {
    move, ///< It began one: `id` is `id_from_name` of the move's name.
    cue,  ///< `id` is the cue, and `value` the seconds that its window lasts.
    ragdoll,
    died,
    landed,         ///< `value` is its speed.
    status_began,   ///< `id` is the status, in this and the next two.
    status_drained, ///< `value` is the HP lost.
    status_ended,
    plan_began, ///< `id` is the plan's index, in this and the next.
    plan_dropped
};

/// Something that a fighter did or suffered.
struct FighterEvent {
    FighterEventType type = FighterEventType::move;
    BodyId fighter;
    DefId id = no_def;
    float value = 0.0F;
    Vec3 position{0.0F}; ///< Of a cue's point, or else of the fighter.
};

/// What happened in one step and in the calls before it. The order is the same on every machine.
struct Events {
    std::vector<HitEvent> hits;
    std::vector<SpawnEvent> spawns;
    std::vector<EndEvent> ends;
    std::vector<CueEvent> cues;
    std::vector<StickEvent> sticks;
    std::vector<ShooterEffectEvent> shooter_effects;
    std::vector<StrikeEvent> strikes;
    std::vector<DamageSteps> damage_steps; ///< One for each strike. Its power is zero where none was dealt.
    std::vector<FighterEvent> fighters;
    std::vector<GrazeEvent> grazes;
    std::vector<BounceEvent> bounces;
    std::vector<TriggerEvent> triggers;
};

} // namespace riposte
