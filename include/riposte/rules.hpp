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

    // Stats
    bool defence_from_level = false;
    float stamina_base = 0.0F;
    float two_handed_strength = 1.5F;
    bool two_handed_strength_floors = true;
    bool damage_truncates = false;
    float stamina_debt = 60.0F;
    float stamina_regen_rate = 1.0F;
    bool weapon_scales_stamina_cost = true;
    float heavy_load = 70.0F;
    float heavy_load_regen = 37.0F / 45.0F;
    float build_up_decay = 1.0F;

    // Contacts
    bool swing_hits_many = true;
    bool dodge_spends_swing = false;
    bool hit_stop_rounds_up = true;
    bool guard_angle_is_half = true;
    bool equal_repel_flicks = false;
    float guard_middle_from = 30.0F;
    float guard_large_from = 60.0F;
    bool parry_needs_window = true;
    float parry_angle = 90.0F;
    float toughness_recovery = 30.0F;
    float super_armour_recovery = 5.0F;

    // Moving
    bool transition_clears_press = true;
    bool root_motion_replaces_knockback = true;
    bool knockback_is_scaled = true;
    float knockback_steady = 0.09F;
    float knockback_slowing = 0.3F;
    float fighter_gravity = 20.0F;
    float step_height = 0.4F;
    float walk_max_slope = 50.0F;

    // Reading game tables
    bool behavior_falls_back_by_category = false;
    bool weapon_overrides_clips = true;
    bool cancels_open_early = false;
    bool child_zero_is_none = true;
    bool homing_offset_is_aim_error = true;

    /// These are cosmetic, and stay out of `Catalog::hash`.
    struct Particles {
        float first_update = 0.001F;
        float hurry = 0.3F;
        float gravity = 9.78F;
        float air_density = 0.0011F;
        bool jet_axis_is_flipped = false;
        bool cross_fades_alike_states = false;
        float sort_bias = 0.762F;
        std::int32_t plain_sprite_texels = 32;
    } particles;
};

} // namespace riposte
