#pragma once

#include "fighters/kit.hpp"
#include "fighters/posing.hpp"

namespace riposte {

/// Fighters stop this far from a wall, so that the next sweep does not begin on it.
inline constexpr float clearance = 0.002F;

/// What the open windows add up to. It holds from one window's edge to the next.
struct Stance {
    std::uint32_t until = 0; ///< The step of the move at which it is worked out anew.
    std::uint32_t open = 0;  ///< A bit for each `WindowType`.
    Acts buffers = 0;
    Acts cancels = 0;
    Angle turn;
    float regen = 1.0F;
    float guard = 0.0F;
    float knockback = 1.0F;
    std::uint32_t toughness = no_index; ///< The window.
    std::uint32_t opens_at = no_index;  ///< The step, if windows open in the one that it was worked out for.

    [[nodiscard]] bool is_in(WindowType type) const { return (open & bit(type)) != 0; }
};

/// The pose as the last step left it. A forced move shows only once hit-stop is over.
struct Playback {
    struct Layer {
        std::uint32_t move = 0;
        float time = 0.0F;
        float legs_time = -1.0F; ///< Negative while the legs play the move's own clip.
    };

    Layer now;
    Layer before; ///< Frozen where the blend began.
    float weight = 1.0F;
    float weight_before_step = 1.0F;
};

struct Knockback {
    Vec3 velocity{0.0F};
    float steady = 0.0F; ///< Seconds left of each phase.
    float slowing = 0.0F;
    float braking = 0.0F; ///< The share of `velocity` lost each second of the second phase.
};

/// Where the level was last looked at. Close to it, a fighter walks on the plane that was found.
struct Foothold {
    Vec3 position{0.0F};
    float rise_x = 0.0F; ///< Of the ground, for each metre along the axis.
    float rise_z = 0.0F;
    float leeway = -1.0F; ///< How far it holds. Negative: not even for standing still.
};

/// An opponent's progress.
struct Mind {
    enum class Phase : std::uint32_t { between_plans, pressing, holding, waiting };

    std::uint32_t opponent = no_index; ///< A row of the catalog's table.
    Phase phase = Phase::between_plans;
    std::uint32_t plan = 0;
    std::uint32_t step = 0;
    std::uint32_t ticks_left = 0; ///< Of the phase.
    std::uint32_t until_plan = 0;
    std::uint32_t until_search = 0;
};

/// A body that an attack window of the present move has met.
struct Struck {
    BodyId victim;
    std::uint16_t window = 0;
    std::uint16_t dodged = 0;
};

/// All of a fighter that is plain data.
struct FighterCore {
    BodyId id;
    DefId def = no_def;
    std::uint32_t layers = 0; ///< Its body's, while it lives.

    Input input;
    Buttons was_held = 0;
    Buttons taken = 0; ///< By transitions in the last step.

    Vec3 position{0.0F};
    Vec3 facing{0.0F, 0.0F, 1.0F};
    Vec3 step{0.0F}; ///< Where it wants to go in this step, and afterwards how far it went.
    Vec3 facing_before_step{0.0F, 0.0F, 1.0F};
    float fall_speed = 0.0F;
    Foothold foothold;

    std::uint32_t move = 0;
    std::uint32_t tick = 0; ///< Steps of the move that are over.
    std::uint32_t hit_stop = 0;
    std::uint32_t move_before_step = 0;
    std::uint32_t open_before_step = 0;
    BodyId seized; ///< The victim of its critical hit.
    Button press = Button::none;
    Critical critical = Critical::none;
    bool pressed_in_hit_stop = false;
    bool is_two_handed = false;
    bool is_dead = false;
    bool is_on_ground = true;
    bool is_led = false;         ///< The host has said where this step takes it.
    bool move_is_unseen = false; ///< The pose is still that of the move before.
    bool has_played = false;     ///< Its move went on in this step.
    bool needs_posing = false;   ///< Even if it does not play.
    std::array<std::uint8_t, 2> padding{};

    Stance stance;
    Playback playback;
    Knockback knockback;
    Mind mind;
    Condition condition;
};

/// The rest. It lies first, as every part of a step reads it.
struct FighterGear {
    const Kit* kit = nullptr;
    std::vector<Struck> struck;
    std::vector<PoseBlock> hosts_poses; ///< Two frames: at the start of the step and at its end.
};

struct alignas(64) Fighter : FighterGear, FighterCore {
    /// All but the statuses, which come last and are seldom read.
    [[nodiscard]] static constexpr std::size_t hot_bytes() {
        return sizeof(Fighter) - sizeof(Condition::statuses);
    }

    [[nodiscard]] const TimedMove& playing() const { return kit->moves[move]; }
    [[nodiscard]] const FighterDef& definition() const { return kit->def(); }
    [[nodiscard]] Vec3 chest() const { return up * (0.7F * definition().height); }

    /// Its pose at a share of the way through the last step, when its clip was at `time`.
    void mix(float share, float time, Mix& mix) const;
    void mix(Mix& at_end) const { mix(1.0F, playback.now.time, at_end); }
};

/// The level direction of `v`.
[[nodiscard]] inline Vec3 heading_or(Vec3 v, Vec3 fallback) {
    return unit_or({v.x, 0.0F, v.z}, fallback);
}

/// A vector of a fighter's frame, in the world's.
[[nodiscard]] inline Vec3 turned(Vec3 v, Vec3 facing) {
    return {(v.x * facing.z) + (v.z * facing.x), v.y, (v.z * facing.z) - (v.x * facing.x)};
}

/// The upright rotation that faces a level direction.
[[nodiscard]] inline Quat rotation_facing(Vec3 facing) {
    const float larger = 1.0F + std::abs(facing.z);
    const float scale = 1.0F / std::sqrt((larger * larger) + (facing.x * facing.x));
    return facing.z >= 0.0F ? Quat(larger * scale, 0.0F, facing.x * scale, 0.0F)
                            : Quat(facing.x * scale, 0.0F, larger * scale, 0.0F);
}

[[nodiscard]] inline Vec3 place_of(const Mount& mount, Poser& poser) {
    return to_world(poser.bone(mount.bone), mount.offset.position);
}

inline void Fighter::mix(float share, float time, Mix& mix) const {
    mix.rig = kit->rig;
    mix.weight = 1.0F;
    mix.now.legs.frame = mix.before.legs.frame = nullptr;
    if (!hosts_poses.empty()) {
        mix.now.body = {hosts_poses.data(), 2, share};
        return;
    }
    const auto set = [&](Mix::Layer& layer, const Playback::Layer& from, float at) {
        const TimedMove& shown = kit->moves[from.move];
        layer.body.set(*shown.body.motion, shown.body.motion_time(at));
        if (from.legs_time >= 0.0F) {
            layer.legs.set(*shown.legs.motion, shown.legs.motion_time(from.legs_time));
        }
    };
    set(mix.now, playback.now, time);
    mix.weight = playback.weight - ((playback.weight - playback.weight_before_step) * (1.0F - share));
    if (mix.weight < 1.0F) {
        set(mix.before, playback.before, playback.before.time);
    }
}

} // namespace riposte
