#pragma once

#include "collision/stage.hpp"
#include "content/compiled.hpp"

#include <riposte/events.hpp>

#include <memory>

namespace riposte {

/// A definition worked out for one phase in one world: in ticks, with the rules applied and its features
/// summed up.
struct Kind {
    /// A `TriggerRule`, with its names as ids and its times as ticks.
    struct Rule {
        struct Condition {
            const TriggerCondition* def;
            DefId name; ///< Of its group or its signal.
            std::uint32_t ticks;
        };
        const TriggerRule* def;
        std::vector<Condition> conditions;
        std::uint32_t counter; ///< Which of a bullet's counters holds its passes.
    };

    /// What flight and collision go by. Outside `moving`, and for a laser, it is made from `source`.
    const BulletDef* def;
    const BulletDef* source;
    const Rules* rules;
    const Course* course = nullptr;

    std::uint32_t life;
    std::uint32_t acceleration_delay;
    std::uint32_t homing_begins;
    std::uint32_t homing_ends;
    std::uint32_t list_ticks; ///< How long a victim stays on the hit list.
    std::uint32_t child_delay;
    float max_speed;
    float largest_size; ///< That a variation gives.
    float largest_radius;
    float largest_length;
    float growth_delay; ///< Seconds.
    float usual_reach;  ///< From the middle of a step to the farthest that it touches, roughly.
    Angle turn_per_tick;
    Angle lock_limit;
    double spin_per_tick; ///< Degrees.
    Vec3 spin_axis;
    DefId entry_cue;
    BulletPhase phase;
    std::uint8_t surfaces; ///< Of the level, that stop it.

    bool waits; ///< It has not begun to move.
    bool has_forces;
    bool homes;
    bool picks; ///< Its own targets, from a group or a list.
    bool grows;
    bool scales;
    bool bounces;
    bool is_orb;
    bool is_laser;
    bool is_carried; ///< By a body.
    bool crawls;
    bool is_steered;         ///< It flies by the heading and speed in its `Script`.
    bool flies_straight;     ///< Flight leaves its velocity alone, and it does not grow.
    bool has_own_life;       ///< Each bullet does.
    bool has_script;         ///< It needs a `Script`, and so `Extras` too.
    bool is_plain;           ///< It needs no `Extras`.
    bool is_fanned;          ///< It does not simply leave along the line of aim.
    bool is_elaborate;       ///< Even without a pattern it varies, or waits before it moves.
    bool needs_target;       ///< Without a lock-on it looks for one.
    bool searches_at_launch; ///< For a target or for the ground.
    bool collides;
    bool keeps_list;
    bool looks_ahead;
    bool has_cull_box;
    bool has_farewell; ///< When it ends, it is queued for removal.

    std::array<HitEvent, 2> hits; ///< For each side, what all its hits have in common.

    DefId homing_group;
    DefId bounce_group;
    std::vector<DefId> groups;
    std::vector<Rule> triggers;

    Kind(const BulletDef& definition, BulletPhase in_phase, const Stage& stage);

    [[nodiscard]] bool pierces(bool is_object) const {
        return is_object ? def->pierce.objects : def->pierce.characters;
    }
    [[nodiscard]] bool keeps_heading() const { return is_steered || phase != BulletPhase::moving; }

private:
    void sum_up_features(const Stage& stage);
    void measure(const Clock& clock);
    void resolve_names(const Clock& clock);

    std::unique_ptr<const BulletDef> derived_;
};

/// The level surfaces that stop a bullet.
[[nodiscard]] std::uint8_t surfaces_of(const BulletDef::Pierce& pierce);

} // namespace riposte
