#include "content/field_table.hpp"

#include <array>

namespace riposte {
namespace {

using namespace field_table;
using Def = Rules;

constexpr std::array table{
    RIPOSTE_FIELD(yaw_turns_right, flag(), "Positive yaw is to the right. Off: to the left."),
    RIPOSTE_FIELD(aim_clamps_at_limit, flag(),
                  "A target beyond the lock limit turns the shot as far as the limit. Off: not at all."),
    RIPOSTE_FIELD(aim_error_is_uniform, flag(),
                  "Aim error is drawn evenly within its bounds. Off: always the full amount, either way."),
    RIPOSTE_FIELD(scatter_radius, metres, "Of random places on the ground, for bullets that give none."),
    RIPOSTE_FIELD(emit_height, metres, "How far `above_muzzle` is above the muzzle."),
    RIPOSTE_FIELD(target_search_range, metres,
                  "How far a bullet that needs a target looks for one when there is no lock-on."),
    RIPOSTE_FIELD(child_hold, seconds, "How long a child with an interval repeats its volley."),

    RIPOSTE_FIELD(homing_stops_for_good, flag(), "Homing never resumes after the stop distance is reached."),
    RIPOSTE_FIELD(gravity_waits_for_delay, flag(),
                  "Gravity, like acceleration, waits for the acceleration delay."),
    RIPOSTE_FIELD(zero_max_speed_is_a_cap, flag(),
                  "A maximum speed of zero stops the bullet. Off: it means no limit."),
    RIPOSTE_FIELD(follow_target_speed, number("m/s", 0, huge),
                  "How fast a bullet that follows its target closes in. Zero pins it there at once."),
    RIPOSTE_FIELD(crawl_max_slope, number("deg", 0, 85),
                  "The steepest ground that a crawler follows. Anything steeper is a wall."),
    RIPOSTE_FIELD(orb_radius, metres, "Of the arch in which orbs hover over their shooter."),
    RIPOSTE_FIELD(orb_height, metres, "Of the top of that arch above the shooter's feet."),
    RIPOSTE_FIELD(orb_count_by_stat, number("", 0, huge),
                  "The `emit.count_by_stat` of orbs read from game tables."),

    RIPOSTE_FIELD(growth_step, seconds,
                  "A growing radius is renewed this often, and at the end. Zero: on every tick."),
    RIPOSTE_FIELD(growth_min_time, seconds, "A bullet with a shorter growth time does not grow."),
    RIPOSTE_FIELD(delay_holds_child, flag(),
                  "`child.delay` holds back the child. Off: it holds back the bullet's own growth."),
    RIPOSTE_FIELD(decay_is_linear, flag(),
                  "Decay takes a share of the full damage each second. Off: of what is left."),
    RIPOSTE_FIELD(shared_list_spans_cast, flag(),
                  "A shared hit list spans children and repeated volleys. Off: one volley."),
    RIPOSTE_FIELD(endless_hit_ignores_list, flag(),
                  "An endless hit touches on every tick. Off: it keeps a hit list like any other."),
    RIPOSTE_FIELD(piercing_spawns_child, flag(),
                  "Piercing a body launches the child too, without ending the bullet."),
    RIPOSTE_FIELD(repelled_bullets_end, flag(),
                  "A repelled bullet ends without a child. Off: it flies back, on the repeller's side."),
    RIPOSTE_FIELD(hit_cue_on_expiry, flag(), "The hit cue also plays when a bullet expires."),

    RIPOSTE_FIELD(defence_from_level, flag(),
                  "Growth by the `sum` of the attributes reads the level instead."),
    RIPOSTE_FIELD(stamina_base, points,
                  "Above zero: stamina grows as this plus the attribute, not by its curve."),
    RIPOSTE_FIELD(two_handed_strength, rate, "Multiplies Strength in a two-handed grip."),
    RIPOSTE_FIELD(two_handed_strength_floors, flag(), "That Strength is rounded down."),
    RIPOSTE_FIELD(damage_truncates, flag(), "A hit's damage is rounded down to a whole number."),
    RIPOSTE_FIELD(stamina_debt, points, "How far below zero stamina can go."),
    RIPOSTE_FIELD(stamina_regen_rate, rate, "Multiplies all stamina regeneration. Zero turns it off."),
    RIPOSTE_FIELD(weapon_scales_stamina_cost, flag(),
                  "A weapon's `stamina_rate` multiplies its windows' costs."),
    RIPOSTE_FIELD(heavy_load, percent,
                  "Above this share of its equip load, a fighter regains stamina more slowly."),
    RIPOSTE_FIELD(heavy_load_regen, rate, "Multiplies regeneration under such a load."),
    RIPOSTE_FIELD(build_up_decay, number("/s", 0, huge), "How fast the meters of ailments empty."),

    RIPOSTE_FIELD(swing_hits_many, flag(),
                  "A swing hits each victim once. Off: its first contact is its only one."),
    RIPOSTE_FIELD(dodge_spends_swing, flag(),
                  "A dodged swing cannot hit that victim later. Off: it can, once the victim is vulnerable."),
    RIPOSTE_FIELD(hit_stop_rounds_up, flag(), "Hit-stop is rounded up to whole ticks. Off: down."),
    RIPOSTE_FIELD(guard_angle_is_half, flag(),
                  "`guard.angle` reaches that far to each side. Off: half as far."),
    RIPOSTE_FIELD(equal_repel_flicks, flag(), "A guard flicks an attack whose repel equals its own."),
    RIPOSTE_FIELD(guard_middle_from, points,
                  "A guard that loses this much stamina reacts with `guard_middle`."),
    RIPOSTE_FIELD(guard_large_from, points, "And from this much, with `guard_large`."),
    RIPOSTE_FIELD(
        parry_needs_window, flag(),
        "Only a swing in a `parryable` window can be parried. Off: any that does not ignore parries."),
    RIPOSTE_FIELD(parry_angle, half_turn, "How far to each side a parry reaches."),
    RIPOSTE_FIELD(toughness_recovery, seconds, "Toughness refills after this long without a hit."),
    RIPOSTE_FIELD(super_armour_recovery, seconds,
                  "The same for super armour, before the fighter's own correction."),

    RIPOSTE_FIELD(transition_clears_press, flag(),
                  "Any transition forgets the buffered press. Off: only one that uses it."),
    RIPOSTE_FIELD(root_motion_replaces_knockback, flag(),
                  "A reaction whose clip has root motion gets no knockback."),
    RIPOSTE_FIELD(knockback_is_scaled, flag(), "`knockback_taken` and knockback windows scale the distance."),
    RIPOSTE_FIELD(knockback_steady, seconds, "Knockback's time at full speed, where the fighter gives none."),
    RIPOSTE_FIELD(knockback_slowing, seconds, "And the time in which it then slows evenly to a stop."),
    RIPOSTE_FIELD(fighter_gravity, number("m/s^2", 0, 1000), "How fast fighters fall."),
    RIPOSTE_FIELD(step_height, number("m", 0, 100), "The highest step that a fighter walks up or down."),
    RIPOSTE_FIELD(walk_max_slope, number("deg", 0, 85), "The steepest ground that a fighter walks up."),

    RIPOSTE_FIELD(behavior_falls_back_by_category, flag(),
                  "A weapon's missing behaviours come from the block of its motion category. Off: of its "
                  "variation, rounded down to 100."),
    RIPOSTE_FIELD(weapon_overrides_clips, flag(),
                  "The timelines of a weapon's special category take the place of its motion category's."),
    RIPOSTE_FIELD(cancels_open_early, flag(),
                  "A game's event that may open a cancel early opens it at its start. Off: it is ignored."),
    RIPOSTE_FIELD(child_zero_is_none, flag(), "In game tables a child id of zero means none. Off: row zero."),
    RIPOSTE_FIELD(homing_offset_is_aim_error, flag(),
                  "The games' homing offset is read as `aim.error`. Off: as `homing.lead_distance`."),

    RIPOSTE_FIELD(particles.first_update, number("s", 0, 1), "The update that a system gets as it starts."),
    RIPOSTE_FIELD(particles.hurry, number("x", 0, 1),
                  "Multiplies the time left in a type's phase for each 1/30 s below its minimum count."),
    RIPOSTE_FIELD(particles.gravity, number("m/s^2", 0, 1000), "How fast dense particles fall."),
    RIPOSTE_FIELD(particles.air_density, number("g/mL", 1.0e-6, 1000), "Particles of this density float."),
    RIPOSTE_FIELD(particles.jet_axis_is_flipped, flag(),
                  "A jet's level spin axis is up x velocity. Off: velocity x up."),
    RIPOSTE_FIELD(particles.cross_fades_alike_states, flag(),
                  "States cross-fade if their blend, sampling and sequence are equal. Off: if they differ."),
    RIPOSTE_FIELD(particles.sort_bias, number("m", 0, 1000), "How much nearer a biased sprite is sorted."),
    RIPOSTE_FIELD(particles.plain_sprite_texels, number("", 1, 1024),
                  "The width of the round sprite that stands in for a missing picture."),
};

} // namespace

template <> std::span<const Field<Rules>> fields() {
    return table;
}

} // namespace riposte
