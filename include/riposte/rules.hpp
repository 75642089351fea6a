#pragma once

#include <cstdint>
#include <vector>

namespace riposte {

/// Choices made where the evidence about the games runs out. docs/rules.md gives the evidence for each.
struct Rules {
    // Aim and emission
    bool yaw_turns_right = true;
    bool aim_clamps_at_limit = true;
    bool aim_error_is_uniform = true;
    float scatter_radius = 5.0F;
    float emit_height = 1.0F;
    float target_search_range = 20.0F;
    float child_hold = 0.0F;

    // Flight
    bool homing_stops_for_good = false;
    bool gravity_waits_for_delay = false;
    bool zero_max_speed_is_a_cap = true;
    float follow_target_speed = 0.0F;
    float crawl_max_slope = 50.0F;
    float orb_radius = 0.7F;
    float orb_height = 1.9F;
    std::vector<std::int32_t> orb_count_by_stat{18, 19, 25, 31};

    // Hits and chains
    float growth_step = 0.0F;
    float growth_min_time = 0.0F;
    bool delay_holds_child = true;
    bool decay_is_linear = true;
    bool shared_list_spans_cast = true;
    bool endless_hit_ignores_list = true;
    bool piercing_spawns_child = false;
    bool repelled_bullets_end = true;
    bool hit_cue_on_expiry = true;

    // Reading game tables
    bool child_zero_is_none = true;
    bool homing_offset_is_aim_error = true;
};

} // namespace riposte
