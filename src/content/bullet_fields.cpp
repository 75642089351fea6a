#include "content/pattern_fields.hpp"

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
constexpr std::array homing_picks{"nearest"sv,        "nearest_at_spawn"sv, "nearest_at_launch"sv,
                                  "always_nearest"sv, "random"sv,           "in_turn"sv,
                                  "shuffled"sv};
constexpr std::array list_ends{"stop"sv, "loop"sv, "reverse"sv};
constexpr std::array path_ends{"die"sv, "stay"sv, "restart"sv, "repeat"sv};

constexpr FieldInfo speed = number("m/s", 0, huge);
constexpr FieldInfo acceleration = number("m/s^2", -huge, huge);
constexpr FieldInfo spread = number("deg", 0, huge);
constexpr FieldInfo decay_rate = number("%/s", -1000, 1000);
constexpr FieldInfo byte = number("", 0, 255);
constexpr FieldInfo brightness = number("", 0, 100);

// NOLINTBEGIN(bugprone-macro-parentheses): a member's path is also its field's name.
#define RIPOSTE_PHASE(member)                                                                                \
    RIPOSTE_FIELD(member.radius, number("m", -1, huge),                                                      \
                  "Its radius in this phase. Negative: as in flight."),                                      \
        RIPOSTE_FIELD(member.length, number("m", -1, huge),                                                  \
                      "Its length in this phase. Negative: as in flight."),                                  \
        RIPOSTE_FIELD(member.collides, flag(), "It can hit in this phase."),                                 \
        RIPOSTE_FIELD(member.cue, reference("cue"), "Shown or played as this phase begins.")
#define RIPOSTE_CURVE(member, info, help)                                                                    \
    RIPOSTE_FIELD(member.values, info, help),                                                                \
        RIPOSTE_FIELD(member.time, number("s", 0.001, huge),                                                 \
                      "From its first value to its last, in even steps."),                                   \
        RIPOSTE_FIELD(member.repeats, number("", -1, huge),                                                  \
                      "How often it plays before it keeps its last value. -1 is endless.")
#define RIPOSTE_ANIMATION(member, help)                                                                      \
    RIPOSTE_FIELD(member.sequence, number("", -1, limits::list_items), help),                                \
        RIPOSTE_FIELD(member.frame_rate, number("1/s", 0, 1000), "Frames a second."),                        \
        RIPOSTE_FIELD(member.loops, flag(), "Otherwise it stays on its last frame.")
// NOLINTEND(bugprone-macro-parentheses)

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
    RIPOSTE_FIELD(homing.steer, number("m/s^2", 0, huge),
                  "Homes by a push this strong, in place of a turn rate. Its speed stays."),
    RIPOSTE_FIELD(homing.delay, seconds, "From its launch until homing begins."),
    RIPOSTE_FIELD(homing.duration, number("s", 0, endless), "How long it then homes."),
    RIPOSTE_FIELD(homing.group, text(), "Homes on the bodies and points that the host put in this group."),
    RIPOSTE_FIELD(homing.points, signed_metres, "Homes on these places in the world, if it names no group."),
    RIPOSTE_FIELD(homing.pick, one_of(homing_picks),
                  "Which of the group or the points. The last two visit them all."),
    RIPOSTE_FIELD(homing.reach, metres,
                  "This near, one of those is reached: it takes the next, or stops homing."),
    RIPOSTE_FIELD(homing.list_end, one_of(list_ends), "What it does when it has visited them all."),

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

    RIPOSTE_FIELD(groups, text(), "Tags by which the host finds, clears and signals it."),

    RIPOSTE_FIELD(spawning.time, seconds, "How long its entry lasts, unless it is launched sooner."),
    RIPOSTE_PHASE(spawning),
    RIPOSTE_PHASE(spawned),
    RIPOSTE_FIELD(shooting.time, seconds, "How long it stands still once it is launched."),
    RIPOSTE_PHASE(shooting),
    RIPOSTE_FIELD(removal.time, seconds, "How long it stays where it ended."),
    RIPOSTE_PHASE(removal),

    RIPOSTE_CURVE(speed_curve, number("m/s", -huge, huge), "Takes the place of its speed, from its launch."),
    RIPOSTE_CURVE(turn_curve, number("deg/s", -huge, huge),
                  "Turns its heading to the left, from its launch. One value is a steady turn."),
    RIPOSTE_CURVE(scale_curve, rate, "Multiplies its shape and its sprite, from its appearance."),
    RIPOSTE_FIELD(spin, number("deg/s", -huge, huge),
                  "Turns its sprite, capsule or beam to the left, but not its heading."),
    RIPOSTE_FIELD(equation.sideways, text(),
                  "Its speed to the left in m/s, `t` seconds after launch, as in `3 * cos(6 * t)`."),
    RIPOSTE_FIELD(equation.upward, text(), "The same, upward. A planar world ignores it."),
    RIPOSTE_FIELD(path.points, signed_metres,
                  "A line that it follows at its speed: x is ahead, y to the left and z up."),
    RIPOSTE_FIELD(path.smooth, flag(), "The line curves through its points."),
    RIPOSTE_FIELD(path.end, one_of(path_ends),
                  "`restart` jumps back to the start; `repeat` goes on from the end."),

    RIPOSTE_FIELD(bounce.count, number("", -1, huge), "How often it bounces off the level. -1 is endless."),
    RIPOSTE_FIELD(bounce.off_bodies, flag(), "It uses those bounces on bodies too, and still hits them."),
    RIPOSTE_FIELD(bounce.group, text(), "It always bounces off this group's bodies, without using a bounce."),
    RIPOSTE_FIELD(bounce.speed_kept, number("x", 0, 10), "Multiplies its speed at each bounce."),

    RIPOSTE_FIELD(laser.length, metres,
                  "Makes it a laser: it stays put and casts a beam this long, of its radius."),
    RIPOSTE_FIELD(laser.extend_speed, number("m/s", 0, endless), "How fast the beam grows to its length."),
    RIPOSTE_FIELD(laser.delay, seconds, "How long the beam is only a warning."),

    RIPOSTE_FIELD(cull.centre, signed_metres,
                  "Of a box in the world. It ends outside, unless it is heading back."),
    RIPOSTE_FIELD(cull.size, metres, "Of that box. Zero on an axis sets no bound there."),
    RIPOSTE_FIELD(cull.ignores_view, flag(), "The host's view does not cull it."),

    RIPOSTE_FIELD(variations, records(), "Seeded changes of its speed, scale, life or angle."),
    RIPOSTE_FIELD(triggers, records(), "Rules that fire patterns from it, one after another."),

    RIPOSTE_FIELD(look.sheet, reference("sprite_sheet"),
                  "Its pictures, facing right. None: a plain round sprite."),
    RIPOSTE_FIELD(look.size, metres, "The sprite's width. Zero: that of its shape."),
    RIPOSTE_FIELD(look.upright, flag(), "The sprite does not turn with its heading."),
    RIPOSTE_FIELD(look.additive, flag(), "The sprite adds light to what is behind it."),
    RIPOSTE_TINT(look.colour, brightness, "Multiplies the sprite."),
    RIPOSTE_FIELD(look.colours, brightness, "A gradient that multiplies it too, from its appearance."),
    RIPOSTE_FIELD(look.alphas, share, "The same for its alpha."),
    RIPOSTE_FIELD(look.colour_time, seconds,
                  "From the gradient's first value to its last. Zero keeps the first."),
    RIPOSTE_FIELD(look.colour_loops, flag(), "Otherwise the gradient keeps its last value."),
    RIPOSTE_ANIMATION(look.spawning, "The sheet's sequence as it enters, from 0. -1: as in flight."),
    RIPOSTE_ANIMATION(look.spawned, "The sequence while it waits."),
    RIPOSTE_ANIMATION(look.shooting, "The sequence as it is launched."),
    RIPOSTE_ANIMATION(look.moving, "The sequence in flight."),
    RIPOSTE_ANIMATION(look.removal, "The sequence once it has ended."),
    RIPOSTE_FIELD(look.trail.time, seconds, "Gives it a trail to where it was this long ago."),
    RIPOSTE_FIELD(look.trail.width, metres, "At its head. Zero: the bullet's own."),
    RIPOSTE_TINT(look.trail.colour, brightness, "Multiplies the bullet's colour."),
};

} // namespace

template <> std::span<const Field<BulletDef>> fields() {
    return table;
}

} // namespace riposte
