#include "content/field_table.hpp"

namespace riposte {
namespace {

using namespace field_table;

constexpr auto acts = std::to_array<std::string_view>(
    {"any", "attack", "light", "heavy", "left_hand", "guard", "dodge", "move", "cast", "item", "other"});
constexpr auto window_types = std::to_array<std::string_view>(
    {"attack",         "critical", "bullet",        "cast",      "no_turning", "turn_speed",   "buffer",
     "cancel",         "guard",    "parry",         "parryable", "exposed",    "invulnerable", "unstoppable",
     "no_wall_bounce", "status",   "stamina_regen", "knockback", "toughness",  "ragdoll",      "cue"});
constexpr auto buttons = std::to_array<std::string_view>(
    {"none", "light", "heavy", "guard", "skill", "dodge", "sprint", "jump", "kick", "grip", "cast", "item"});
constexpr auto hands = std::to_array<std::string_view>({"right", "left"});
constexpr auto bearings = std::to_array<std::string_view>({"any", "front", "back", "left", "right"});
constexpr auto sticks =
    std::to_array<std::string_view>({"any", "forward", "back", "left", "right", "moving", "still"});
constexpr auto facings = std::to_array<std::string_view>({"target", "stick", "stick_at_once", "nothing"});
constexpr auto gates = std::to_array<std::string_view>(
    {"usual", "none", "light", "heavy", "left_hand", "guard", "dodge", "move", "cast", "item", "other"});
constexpr auto grips = std::to_array<std::string_view>({"any", "one_handed", "two_handed"});
constexpr auto footings = std::to_array<std::string_view>({"ground", "air", "any"});
constexpr auto criticals = std::to_array<std::string_view>({"none", "riposte", "backstab"});

constexpr FieldInfo offset = number("m", -1000, 1000);
constexpr FieldInfo clip_time = number("s", 0, limits::clip_seconds);
constexpr FieldInfo range = number("m", 0, endless);

constexpr FieldInfo keys(FieldInfo info) {
    info.most_items = 100'000;
    return info;
}

} // namespace

template <> std::span<const Field<Bone>> fields() {
    using Def = Bone;
    static constexpr std::array table{
        RIPOSTE_FIELD(name, text(), "What tracks, sockets and capsules call it."),
        RIPOSTE_FIELD(parent, text(), "An earlier bone. Empty: none."),
        RIPOSTE_FIELD(position, offset, "At rest, in the parent's frame."),
        RIPOSTE_FIELD(rotation, rotation(), "At rest, in the parent's frame."),
    };
    return table;
}

template <> std::span<const Field<Socket>> fields() {
    using Def = Socket;
    static constexpr std::array table{
        RIPOSTE_FIELD(name, text(), "What fighters, hit shapes and windows call it."),
        RIPOSTE_FIELD(bone, text(), "The bone that carries it."),
        RIPOSTE_FIELD(position, offset, "In the bone's frame."),
        RIPOSTE_FIELD(rotation, rotation(), "In the bone's frame."),
    };
    return table;
}

template <> std::span<const Field<HurtCapsule>> fields() {
    using Def = HurtCapsule;
    static constexpr std::array table{
        RIPOSTE_FIELD(bone, text(), "The bone that carries it."),
        RIPOSTE_FIELD(from, offset, "Its first end, in the bone's frame."),
        RIPOSTE_FIELD(to, offset, "Its second end."),
        RIPOSTE_FIELD(radius, number("m", 0, 1000), "Of the capsule."),
    };
    return table;
}

template <> std::span<const Field<SkeletonDef>> fields() {
    using Def = SkeletonDef;
    static constexpr std::array table{
        RIPOSTE_FIELD(bones, at_most(limits::bones),
                      "Parents first. At rest the skeleton stands on the origin and faces +Z."),
        RIPOSTE_FIELD(sockets, records(),
                      "Frames for weapons and hit shapes. A bone's name serves as a socket too."),
        RIPOSTE_FIELD(capsules, at_most(limits::bones), "What gets hit."),
        RIPOSTE_FIELD(upper_body, text(), "The bone that, with its descendants, plays an upper-body move."),
    };
    return table;
}

template <> std::span<const Field<Track>> fields() {
    using Def = Track;
    static constexpr std::array table{
        RIPOSTE_FIELD(bone, text(), "The bone that it moves."),
        RIPOSTE_FIELD(times, keys(clip_time), "Of the keys, in rising order."),
        RIPOSTE_FIELD(rotations, keys(rotation()),
                      "One for each time, in the parent's frame. Empty: as at rest."),
        RIPOSTE_FIELD(positions, keys(offset),
                      "One for each time, in the parent's frame. Empty: as at rest."),
    };
    return table;
}

template <> std::span<const Field<Window>> fields() {
    using Def = Window;
    static constexpr std::array table{
        RIPOSTE_FIELD(type, one_of(window_types), "What it does."),
        RIPOSTE_FIELD(start, clip_time, "When it opens."),
        RIPOSTE_FIELD(end, number("s", 0, endless),
                      "When it closes, after at least one tick. `inf`: with the clip."),
        RIPOSTE_FIELD(state, number("", 0, huge),
                      "Above zero: it opens only under a status with this `state`."),
        RIPOSTE_FIELD(allows, one_of(acts),
                      "What a buffer or a cancel lets through. `attack` is light and heavy."),
        RIPOSTE_FIELD(value, number("", 0, huge),
                      "Degrees a second of `turn_speed`; percent of `guard`, `stamina_regen`, `knockback` "
                      "and `toughness`."),
        RIPOSTE_FIELD(judge, number("", -1, huge),
                      "Picks a behaviour, which then gives the attack, bullet, status and costs. -1: none."),
        RIPOSTE_FIELD(attack, reference("attack"), "What it strikes with."),
        RIPOSTE_FIELD(bullet, reference("bullet"), "What it fires as it opens."),
        RIPOSTE_FIELD(status, reference("status"),
                      "Held while a `status` window is open. In `toughness`, its rewrites apply while the "
                      "bar holds. Else taken as it opens."),
        RIPOSTE_FIELD(cue, reference("cue"), "What the host should show or play."),
        RIPOSTE_FIELD(stamina, signed_points, "Paid as it opens."),
        RIPOSTE_FIELD(point, text(),
                      "Where a bullet or a cue starts: a weapon's point or a socket. Empty: the chest."),
        RIPOSTE_FIELD(deflects, flag(), "The attack's shapes repel enemy bullets."),
        RIPOSTE_FIELD(by_weapon, flag(), "The weapon's `toughness_rate` multiplies the bar."),
        RIPOSTE_FIELD(floor, number("%", 0, 100),
                      "A lower toughness bar is raised to this as the window opens."),
    };
    return table;
}

template <> std::span<const Field<ClipDef>> fields() {
    using Def = ClipDef;
    static constexpr std::array table{
        RIPOSTE_FIELD(
            duration, clip_time,
            "Zero: until the last finite window or key, or as long as `poses_from` if that is longer."),
        RIPOSTE_FIELD(blend_in, clip_time, "How long it takes to blend from the pose before."),
        RIPOSTE_FIELD(windows, records(), "Its timeline."),
        RIPOSTE_FIELD(tracks, records(), "Its poses. Keys are joined linearly."),
        RIPOSTE_FIELD(root.bone, text(), "This bone's level motion moves the fighter instead of the poses."),
        RIPOSTE_FIELD(root.times, keys(clip_time), "Of the keys of root motion, in rising order."),
        RIPOSTE_FIELD(root.positions, keys(offset),
                      "One for each time, in the fighter's frame. Height lifts only the poses."),
        RIPOSTE_FIELD(
            poses_from, reference("clip"),
            "Plays that clip's poses and root motion, stretched so that it strikes in this clip's windows."),
    };
    return table;
}

template <> std::span<const Field<Move>> fields() {
    using Def = Move;
    static constexpr std::array table{
        RIPOSTE_FIELD(name, text(), "What transitions call it."),
        RIPOSTE_FIELD(group, text(), "A second name that moves can share, for `transitions.from`."),
        RIPOSTE_FIELD(clip, reference("clip"), "What it plays."),
        RIPOSTE_FIELD(next, text(), "The move after the clip's end. Empty: `idle`."),
        RIPOSTE_FIELD(loops, flag(), "The clip starts over instead."),
        RIPOSTE_FIELD(is_free, flag(), "Every buffer and cancel is open throughout."),
        RIPOSTE_FIELD(hand, one_of(hands),
                      "Whose weapon strikes, guards or casts. The right's if the left is empty or the grip "
                      "is two-handed."),
        RIPOSTE_FIELD(faces, one_of(facings),
                      "What the fighter turns toward. `target` is the stick when there is no lock-on."),
        RIPOSTE_FIELD(speed, number("m/s", 0, 1000), "At full stick, on top of root motion."),
        RIPOSTE_FIELD(legs, reference("clip"),
                      "Makes it an upper-body move: while the stick is pushed, the legs loop this clip."),
        RIPOSTE_FIELD(stamina, signed_points, "Paid as it begins."),
        RIPOSTE_FIELD(stamina_per_second, points,
                      "Paid while it lasts, in place of regeneration. It needs a second's worth to begin, "
                      "and ends when stamina runs out."),
        RIPOSTE_FIELD(switches_grip, flag(), "It changes between one hand and two as it begins."),
    };
    return table;
}

template <> std::span<const Field<Transition>> fields() {
    using Def = Transition;
    static constexpr std::array table{
        RIPOSTE_FIELD(from, text(), "Moves or groups. Empty: every move."),
        RIPOSTE_FIELD(to, text(), "The move that it begins."),
        RIPOSTE_FIELD(press, one_of(buttons), "This is the buffered press."),
        RIPOSTE_FIELD(hold, one_of(buttons), "This button is down."),
        RIPOSTE_FIELD(release, one_of(buttons), "This button is up."),
        RIPOSTE_FIELD(gate, one_of(gates),
                      "The cancel window that it waits for. `usual`: its button's, none for a release, or "
                      "else `move`."),
        RIPOSTE_FIELD(stick, one_of(sticks), "Where the stick points, seen from the fighter."),
        RIPOSTE_FIELD(grip, one_of(grips), "How the right weapon is held."),
        RIPOSTE_FIELD(footing, one_of(footings), "Whether the fighter stands or falls."),
        RIPOSTE_FIELD(status, reference("status"), "The fighter holds this."),
        RIPOSTE_FIELD(min_stamina, points, "The fighter has at least this much."),
        RIPOSTE_FIELD(min_load, percent, "The fighter carries at least this share of its equip load."),
        RIPOSTE_FIELD(after_hit_stop, flag(), "A press made during hit-stop counts."),
        RIPOSTE_FIELD(critical, one_of(criticals),
                      "An enemy in reach is exposed, or shows its back. The move seizes it."),
        RIPOSTE_FIELD(reach, number("m", 0, 100), "Of a critical hit, between the fighters' positions."),
        RIPOSTE_FIELD(angle, half_turn, "How far each of the two may be turned from the line between them."),
    };
    return table;
}

template <> std::span<const Field<Answer>> fields() {
    using Def = Answer;
    static constexpr std::array table{
        RIPOSTE_FIELD(to, one_of(reactions), "What befell the fighter."),
        RIPOSTE_FIELD(from, one_of(bearings), "Where it came from."),
        RIPOSTE_FIELD(move, text(), "The move that it is forced into."),
    };
    return table;
}

template <> std::span<const Field<MoveSetDef>> fields() {
    using Def = MoveSetDef;
    static constexpr std::array table{
        RIPOSTE_FIELD(base, reference("move_set"),
                      "A set whose moves, transitions and answers follow this one's."),
        RIPOSTE_FIELD(moves, records(), "Of moves with one name, the first counts."),
        RIPOSTE_FIELD(transitions, records(),
                      "The first that holds is taken, and those with a `press` are tried first."),
        RIPOSTE_FIELD(answers, records(), "Forced moves. The first that fits counts."),
    };
    return table;
}

template <> std::span<const Field<PlanStep>> fields() {
    using Def = PlanStep;
    static constexpr std::array table{
        RIPOSTE_FIELD(button, one_of(buttons), "Pressed until a transition takes it."),
        RIPOSTE_FIELD(stick, one_of(sticks), "Forward is toward the enemy."),
        RIPOSTE_FIELD(hold, seconds, "How long the button and the stick are then kept."),
        RIPOSTE_FIELD(wait, seconds, "Before the next step."),
    };
    return table;
}

template <> std::span<const Field<Plan>> fields() {
    using Def = Plan;
    static constexpr std::array table{
        RIPOSTE_FIELD(name, text(), "For logs."),
        RIPOSTE_FIELD(weight, points, "Its share of the draws."),
        RIPOSTE_FIELD(min_range, range, "It is drawn only when the enemy is at least this far."),
        RIPOSTE_FIELD(max_range, range, "And at most this far."),
        RIPOSTE_FIELD(steps, records(), "Carried out in order."),
    };
    return table;
}

template <> std::span<const Field<OpponentDef>> fields() {
    using Def = OpponentDef;
    static constexpr std::array table{
        RIPOSTE_FIELD(sight, number("m", 0, 1000), "It locks on to the nearest enemy within this."),
        RIPOSTE_FIELD(approach, range, "Between plans it walks until it is this near."),
        RIPOSTE_FIELD(first_after, seconds, "Before its first plan."),
        RIPOSTE_FIELD(period, seconds, "The least time from the start of one plan to the start of the next."),
        RIPOSTE_FIELD(rest, seconds, "The least time from the end of one."),
        RIPOSTE_FIELD(rest_random, seconds, "Up to this much more rest, drawn each time."),
        RIPOSTE_FIELD(patience, seconds, "A step whose button is not taken for this long ends the plan."),
        RIPOSTE_FIELD(plans, records(), "It draws among those in range."),
    };
    return table;
}

} // namespace riposte
