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

    RIPOSTE_FIELD(child_zero_is_none, flag(), "In game tables a child id of zero means none. Off: row zero."),
    RIPOSTE_FIELD(homing_offset_is_aim_error, flag(),
                  "The games' homing offset is read as `aim.error`. Off: as `homing.lead_distance`."),
};

} // namespace

template <> std::span<const Field<Rules>> fields() {
    return table;
}

} // namespace riposte
