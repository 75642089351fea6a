#pragma once

// Move sets, and the opponents that press their buttons. Units, ranges and help stand in the field tables.

#include <riposte/animation.hpp>

namespace riposte {

/// A button means only what transitions make of it. Its name picks the `Act` that buffers it and that it
/// cancels by: `light` and `kick` light, `heavy` and `jump` heavy, `skill` left_hand, `sprint` move, `grip`
/// other, and the rest their namesakes.
enum class Button : std::uint8_t {
    none,
    light,
    heavy,
    guard,
    skill,
    dodge,
    sprint,
    jump,
    kick,
    grip,
    cast,
    item
};

enum class Hand : std::uint8_t { right, left };

/// Seen from the fighter.
enum class Bearing : std::uint8_t { any, front, back, left, right };
enum class Stick : std::uint8_t { any, forward, back, left, right, moving, still };

/// Up to `breath` these are also the numbers of `AttackDef::reaction_level`.
enum class Reaction : std::uint8_t {
    none,
    small,
    middle,
    large,
    blow_away,
    push,
    flatten,
    short_blow_away,
    minimum, ///< A flinch that interrupts nothing.
    launch,
    blast,
    breath,
    guard_small,
    guard_middle,
    guard_large,
    wall,
    flicked,
    poise_break,
    guard_break,
    parried,
    riposted,
    backstabbed,
    death
};

/// What a fighter turns toward during a move.
enum class Faces : std::uint8_t {
    target,        ///< The lock-on, or without one the stick.
    stick,         ///< As in a sprint.
    stick_at_once, ///< As in a roll: it snaps to the stick as the move begins, and then stays.
    nothing
};

struct Move {
    std::string name;
    std::string group; ///< A second name that moves can share, for `Transition::from`.
    Ref clip;
    std::string next; ///< When the clip ends. Empty: the move named "idle".
    bool loops = false;
    bool is_free = false; ///< Every buffer and cancel is open throughout, as in standing and walking.
    Hand hand =
        Hand::right; ///< Whose weapon strikes, guards or casts. In a two-handed grip, always the right.
    Faces faces = Faces::target;
    float speed = 0.0F; ///< At full stick, on top of the clip's root motion.
    Ref legs;           ///< Makes it an upper-body move: while the stick is pushed, the legs loop this clip.
    float stamina = 0.0F;
    float stamina_per_second = 0.0F;
    bool switches_grip = false;
};

/// Which cancel window a transition waits for: as its button says (`move` if it has none), none, or this one.
enum class Gate : std::uint8_t {
    usual,
    none,
    light,
    heavy,
    left_hand,
    guard,
    dodge,
    move,
    cast,
    item,
    other
};
enum class Grip : std::uint8_t { any, one_handed, two_handed };
enum class Footing : std::uint8_t { ground, air, any };
/// A critical hit needs an enemy in reach that is in an `exposed` window, or that shows its back.
enum class Critical : std::uint8_t { none, riposte, backstab };

/// Each tick, the first transition whose conditions all hold is taken; those with a `press` are tried first.
/// One without a `press` that leads to the present move keeps the fighter in it, so a list such as sprint,
/// walk, idle is an order of priority. A move that costs stamina needs some, except after a `release`.
struct Transition {
    std::vector<std::string> from; ///< Moves or groups. Empty: every move.
    std::string to;
    Button press = Button::none;   ///< The buffered press.
    Button hold = Button::none;    ///< It is down.
    Button release = Button::none; ///< It is up, since whenever.
    Gate gate = Gate::usual;
    Stick stick = Stick::any;
    Grip grip = Grip::any;
    Footing footing = Footing::ground;
    Ref status;
    float min_stamina = 0.0F;
    float min_load = 0.0F;
    bool after_hit_stop = true; ///< Off: a press made during hit-stop does not count.
    Critical critical = Critical::none;
    float reach = 1.5F;
    float angle = 45.0F;
};

/// The move that a fighter is forced into. Without an answer to a level it plays that of `large`, `middle` or
/// `small`, and so with the guard's; without any, "idle".
struct Answer {
    Reaction to = Reaction::small;
    Bearing from = Bearing::any;
    std::string move;
};

/// A fighter uses the sets of its right weapon, its left weapon and itself, each followed by its bases; a set
/// that comes twice counts at its last place. Of moves with one name and of answers, the first counts.
/// A set may name only its own moves and those of its bases. A fighter needs a move named "idle".
struct MoveSetDef {
    DefId id = no_def;
    std::string name;

    Ref base;
    std::vector<Move> moves;
    std::vector<Transition> transitions;
    std::vector<Answer> answers;
};

/// Presses the button until a transition takes it, keeps it down for `hold`, then waits.
struct PlanStep {
    Button button = Button::none;
    Stick stick = Stick::still; ///< Forward is toward the enemy.
    float hold = 0.0F;
    float wait = 0.0F;
};

struct Plan {
    std::string name;
    float weight = 1.0F;
    float min_range = 0.0F; ///< Between the two fighters' positions.
    float max_range = unlimited;
    std::vector<PlanStep> steps;
};

/// Plays a fighter through the same input as a person. It locks on to the nearest enemy and draws among the
/// plans in range. An interrupting hit drops the plan.
struct OpponentDef {
    DefId id = no_def;
    std::string name;

    float sight = 30.0F;
    float approach = unlimited; ///< Between plans it walks until it is this near.
    float first_after = 0.0F;
    float period = 0.0F; ///< The least time from the start of one plan to the start of the next.
    float rest = 0.0F;   ///< The least time from the end of one.
    float rest_random = 0.0F;
    float patience = 3.0F; ///< A step whose button is not taken for this long ends the plan.
    std::vector<Plan> plans;
};

} // namespace riposte
