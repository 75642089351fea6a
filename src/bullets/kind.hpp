#pragma once

#include "collision/stage.hpp"

#include <riposte/events.hpp>

namespace riposte {

/// A definition worked out for one world: in ticks, with the rules applied and its features summed up.
struct Kind {
    const BulletDef* def;
    const Rules* rules;

    std::uint32_t life;
    std::uint32_t acceleration_delay;
    std::uint32_t list_ticks; ///< How long a victim stays on the hit list.
    std::uint32_t child_delay;
    float max_speed;
    float largest_radius;
    float growth_delay; ///< Seconds.
    float usual_reach;  ///< From the middle of a step to the farthest that it touches, roughly.
    Angle turn_per_tick;
    Angle lock_limit;
    std::uint8_t surfaces; ///< Of the level, that stop it.

    bool homes;
    bool grows;
    bool is_orb;
    bool is_carried; ///< By a body.
    bool crawls;
    bool flies_straight;     ///< Nothing but the host changes its velocity or radius.
    bool is_plain;           ///< It needs no `Extras`.
    bool is_fanned;          ///< It does not simply leave along the line of aim.
    bool needs_target;       ///< Without a lock-on it looks for one.
    bool searches_at_launch; ///< For a target or for the ground.
    bool keeps_list;
    bool looks_ahead;

    std::array<HitEvent, 2> hits; ///< For each side, what all its hits have in common.

    Kind(const BulletDef& definition, const Stage& stage);

    [[nodiscard]] bool pierces(bool is_object) const {
        return is_object ? def->pierce.objects : def->pierce.characters;
    }
};

} // namespace riposte
