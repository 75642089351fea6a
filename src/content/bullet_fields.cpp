#include "content/field_table.hpp"

#include <array>

namespace riposte {
namespace {

using namespace field_table;
using namespace std::string_view_literals;
using Def = BulletDef;

constexpr std::array emit_places{"muzzle"sv, "ground_nearby"sv, "above_muzzle"sv, "target"sv,
                                 "ground_near_target"sv};
constexpr std::array follow_types{"none"sv, "shooter"sv, "shooter_feet"sv, "target"sv, "ground"sv};
constexpr std::array repel_types{"nothing"sv, "physical"sv, "everything"sv, "dark"sv};
constexpr std::array child_conditions{"always"sv,    "water"sv,   "water_or_swamp"sv, "no_character"sv,
                                      "character"sv, "expired"sv, "impact"sv};
constexpr std::array special_classes{"unset"sv, "none"sv,      "fire"sv,    "magic"sv,   "poison"sv,
                                     "egg"sv,   "lightning"sv, "petrify"sv, "crystal"sv, "dark"sv};

constexpr FieldInfo speed = number("m/s", 0, huge);
constexpr FieldInfo acceleration = number("m/s^2", -huge, huge);
constexpr FieldInfo spread = number("deg", 0, huge);
constexpr FieldInfo decay_rate = number("%/s", -1000, 1000);
constexpr FieldInfo byte = number("", 0, 255);

constexpr std::array table{
    RIPOSTE_FIELD(life, number("s", -1, endless),
                  "How long it lives, in whole ticks and at least one. Negative is endless."),
    RIPOSTE_FIELD(life_random, seconds, "Up to this much more life, drawn for each bullet."),
    RIPOSTE_FIELD(radius, metres, "Of its sphere or capsule. Zero sweeps a ray."),
    RIPOSTE_FIELD(length, metres, "Makes it a capsule that reaches this far back along its heading."),

    RIPOSTE_FIELD(flight.speed, number("m/s", -huge, huge), "At launch. Negative flies backwards."),
    RIPOSTE_FIELD(flight.min_speed, speed, "A slower bullet is raised to this, even above the maximum."),
    RIPOSTE_FIELD(flight.max_speed, number("m/s", 0, endless),
                  "A faster bullet is slowed to this, gravity's share included."),
    RIPOSTE_FIELD(flight.range, number("m", 0, endless),
                  "The path length at which decay and the past-range values begin. Zero: from the start."),
    RIPOSTE_FIELD(flight.gravity, acceleration, "Downward, within range. Negative lifts."),
    RIPOSTE_FIELD(flight.gravity_past_range, acceleration, "Takes the place of gravity past the range."),
    RIPOSTE_FIELD(flight.acceleration, acceleration, "Along the heading, within range."),
    RIPOSTE_FIELD(flight.acceleration_past_range, acceleration,
                  "Takes the place of acceleration past the range."),
    RIPOSTE_FIELD(flight.acceleration_delay, seconds, "The age at which acceleration begins."),
    RIPOSTE_FIELD(flight.external_force, acceleration,
                  "Along the launch direction, with its vertical part removed."),

    RIPOSTE_FIELD(aim.lock_limit, number("deg", 0, 360),
                  "How far the launch direction may turn toward the target."),
    RIPOSTE_FIELD(aim.error, metres,
                  "Shifts each bullet's aim point by up to this on each axis, for aiming and homing."),
    RIPOSTE_FIELD(aim.height, signed_metres, "Raises the aim point."),
    RIPOSTE_FIELD(aim.lead, flag(), "Aims where a moving target will be when the bullet arrives."),

    RIPOSTE_FIELD(homing.turn_rate, number("deg/s", 0, huge), "How fast it turns toward its target."),
    RIPOSTE_FIELD(homing.start_distance, metres, "The path length at which homing begins."),
    RIPOSTE_FIELD(homing.stop_distance, metres,
                  "It does not turn this close to the target, so it can be dodged."),
    RIPOSTE_FIELD(homing.lead_distance, signed_metres, "Homes on a point this far ahead of a moving target."),
    RIPOSTE_FIELD(homing.finds_target, flag(),
                  "Without a lock-on, takes the nearest enemy as its target at launch."),

    RIPOSTE_FIELD(emit.count, number("", 0, 65535), "Bullets in a volley."),
    RIPOSTE_FIELD(emit.count_by_stat, number("", 0, huge),
                  "If the shot has a stat, the count is one, plus one for each of these that it reaches."),
    RIPOSTE_FIELD(emit.interval, seconds, "Between volleys while the trigger is held. Zero fires once."),
    RIPOSTE_FIELD(emit.yaw, degrees, "Turns the first bullet to the right. A fan is not centred by itself."),
    RIPOSTE_FIELD(emit.yaw_step, degrees, "More yaw for each further bullet."),
    RIPOSTE_FIELD(emit.yaw_random, spread, "Up to this much yaw either way, drawn for each bullet."),
    RIPOSTE_FIELD(emit.pitch, degrees, "Turns the first bullet up."),
    RIPOSTE_FIELD(emit.pitch_step, degrees, "More pitch for each further bullet."),
    RIPOSTE_FIELD(emit.pitch_random, spread, "Up to this much pitch either way, drawn for each bullet."),
    RIPOSTE_FIELD(emit.from, one_of(emit_places),
                  "Where bullets appear. A child's muzzle is where its parent ended."),
    RIPOSTE_FIELD(emit.scatter_radius, metres,
                  "Of the random places on the ground. Zero takes the rules' value."),
    RIPOSTE_FIELD(emit.every_muzzle, flag(),
                  "Fires a volley from each of the shot's muzzles, not only the first."),

    RIPOSTE_FIELD(follow, one_of(follow_types),
                  "What carries it along. With `ground` it crawls over the level and slides along walls."),
    RIPOSTE_FIELD(wall_persistence, number("%", 0, 255),
                  "How much of its old direction a crawler keeps when it meets a wall."),

    RIPOSTE_FIELD(seek.range, metres,
                  "Makes it an orb that hovers until it sees an enemy this near, then becomes its child."),
    RIPOSTE_FIELD(seek.yaw, number("deg", 0, 180), "How far an orb sees to either side."),
    RIPOSTE_FIELD(seek.pitch, number("deg", 0, 90), "How far an orb sees up and down."),

    RIPOSTE_FIELD(growth.radius, metres, "The radius when it has grown."),
    RIPOSTE_FIELD(growth.time, seconds, "How long it grows. Zero keeps the radius constant."),

    RIPOSTE_FIELD(pierce.characters, flag(), "Flies on after hitting a character."),
    RIPOSTE_FIELD(pierce.objects, flag(), "Flies on after hitting an object."),
    RIPOSTE_FIELD(pierce.level, flag(), "Ignores the level, its water included."),
    RIPOSTE_FIELD(pierce.water, flag(), "Ignores water and swamp."),

    RIPOSTE_FIELD(hit.attack, reference("attack"), "The damage that it deals."),
    RIPOSTE_FIELD(hit.effects, reference("effect", max_hit_effects),
                  "Up to five status effects for the victim."),
    RIPOSTE_FIELD(hit.repeat_after, seconds, "How long a victim stays on the hit list. Zero is for good."),
    RIPOSTE_FIELD(hit.endless, flag(), "Hits whatever it touches on every tick."),
    RIPOSTE_FIELD(hit.shared_list, flag(), "Shares one hit list with all such bullets of its cast."),
    RIPOSTE_FIELD(hit.friendly_fire, flag(), "Hits the shooter's team too, but never the shooter."),
    RIPOSTE_FIELD(hit.sticks, flag(), "Reports where it ends stuck, so that its model can stay there."),
    RIPOSTE_FIELD(hit.physical_class, one_of(physical_classes),
                  "The kind of physical damage, handed on in the hit event."),
    RIPOSTE_FIELD(hit.special_class, one_of(special_classes),
                  "The kind of special damage, handed on in the hit event."),
    RIPOSTE_FIELD(hit.material_type, byte, "The manner of the blow, for the host's choice of sound."),
    RIPOSTE_FIELD(hit.material, byte, "What the bullet is made of, for the host's choice of sound."),
    RIPOSTE_FIELD(hit.material_size, byte, "The size of the blow, for the host's choice of sound."),

    RIPOSTE_FIELD(decay.physical, decay_rate, "Physical damage lost past the range."),
    RIPOSTE_FIELD(decay.magic, decay_rate, "Magic damage lost past the range."),
    RIPOSTE_FIELD(decay.fire, decay_rate, "Fire damage lost past the range."),
    RIPOSTE_FIELD(decay.lightning, decay_rate, "Lightning damage lost past the range."),
    RIPOSTE_FIELD(decay.dark, decay_rate, "Dark damage lost past the range."),
    RIPOSTE_FIELD(decay.stamina, decay_rate, "Stamina damage lost past the range."),
    RIPOSTE_FIELD(decay.knockback, decay_rate, "Knockback lost past the range."),
    RIPOSTE_FIELD(shooter_effect, reference("effect"), "A status effect for the shooter, with each volley."),

    RIPOSTE_FIELD(repel.repels, one_of(repel_types), "Which enemy bullets it turns away."),
    RIPOSTE_FIELD(repel.is_physical, flag(), "It is turned away by bullets that repel `physical`."),
    RIPOSTE_FIELD(repel.is_dark, flag(), "It is turned away by bullets that repel `dark`."),

    RIPOSTE_FIELD(child.bullet, reference("bullet"),
                  "A volley launched where it ends, with its heading made level."),
    RIPOSTE_FIELD(child.when, one_of(child_conditions), "How it must end for the child to be launched."),
    RIPOSTE_FIELD(child.delay, seconds, "Between its end and the child's launch."),
    RIPOSTE_FIELD(child.inherits_speed, flag(), "Its child and its drops start at its speed, not their own."),

    RIPOSTE_FIELD(drop.bullet, reference("bullet"), "A volley launched again and again while it flies."),
    RIPOSTE_FIELD(drop.first_after, seconds, "Its age at the first drop."),
    RIPOSTE_FIELD(drop.interval, seconds, "Between drops, and at least one tick."),
    RIPOSTE_FIELD(drop.interval_max, seconds, "If above the interval, each wait is drawn between the two."),

    RIPOSTE_FIELD(cue.flight, reference("cue"), "Shown while it flies."),
    RIPOSTE_FIELD(cue.hit, reference("cue"), "Shown where it hits or expires."),
    RIPOSTE_FIELD(cue.repelled, reference("cue"), "Shown where it is turned away."),
    RIPOSTE_FIELD(cue.skip_on_water, flag(), "Shows no hit cue on water or swamp."),
};

} // namespace

template <> std::span<const Field<BulletDef>> fields() {
    return table;
}

} // namespace riposte
