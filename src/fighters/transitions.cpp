// How a fighter chooses its next move, and the victim of a critical hit.

#include "combat/resolution.hpp"
#include "fighters/timeline.hpp"

namespace riposte {
namespace {

bool points(const Fighter& fighter, Stick wanted) {
    static_assert(static_cast<int>(Stick::right) == static_cast<int>(Bearing::right));
    if (wanted == Stick::any || !is_pushed(fighter.input.stick)) {
        return wanted == Stick::any || wanted == Stick::still;
    }
    return wanted == Stick::moving ||
           wanted == static_cast<Stick>(bearing_of(fighter.input.stick, fighter.facing));
}

Reaction reaction_to(Critical critical) {
    return critical == Critical::riposte ? Reaction::riposted : Reaction::backstabbed;
}

} // namespace

void Timeline::choose(Fighter& fighter) {
    const TimedMove& move = fighter.playing();
    const Buttons held = fighter.input.held;
    const Acts cancels = fighter.stance.cancels;
    bool waits_for_stamina = false;
    for (const Exit& exit :
         std::span(move.exits).subspan(fighter.press == Button::none ? move.first_exit_without_press : 0)) {
        const bool has_press = exit.press != Button::none;
        if ((exit.gate != 0 && (exit.gate & cancels) == 0) || (has_press && exit.press != fighter.press) ||
            (held & exit.down) != exit.down || (held & exit.lifted) != 0 ||
            !allows(fighter, *exit.transition)) {
            continue;
        }
        const bool stays = !has_press && exit.to == fighter.move;
        if (!stays && fighter.condition.vitals.stamina < exit.least_stamina) {
            waits_for_stamina = waits_for_stamina || has_press;
            continue;
        }
        const Fighter* victim = victim_for(fighter, *exit.transition);
        if (victim == nullptr && exit.transition->critical != Critical::none) {
            continue;
        }
        fighter.taken = bit(exit.press) | exit.down;
        if (!stays) {
            leave_by(fighter, exit, victim);
            return;
        }
        break;
    }
    if (move.def->is_free && !waits_for_stamina) {
        fighter.press = Button::none; // Nothing here will ever want it.
    }
}

bool Timeline::allows(Fighter& fighter, const Transition& transition) {
    return points(fighter, transition.stick) &&
           transition.grip != (fighter.is_two_handed ? Grip::one_handed : Grip::two_handed) &&
           transition.footing != (fighter.is_on_ground ? Footing::air : Footing::ground) &&
           (transition.after_hit_stop || transition.press == Button::none || !fighter.pressed_in_hit_stop) &&
           (transition.status.id == no_def || roster_.combatant(fighter).holds(transition.status.id));
}

Fighter* Timeline::victim_for(Fighter& fighter, const Transition& transition) {
    if (transition.critical == Critical::none) {
        return nullptr;
    }
    return roster_.nearest_enemy(fighter, transition.reach, [&](const Fighter& victim) {
        return can_seize(fighter, victim, transition);
    });
}

/// It goes by the victim as the last step left it, so that the order in which fighters play does not matter.
bool Timeline::can_seize(const Fighter& fighter, const Fighter& victim, const Transition& transition) {
    const bool has_had_its_turn = &victim < &fighter;
    const std::uint32_t move = has_had_its_turn ? victim.move_before_step : victim.move;
    const std::uint32_t open = has_had_its_turn ? victim.open_before_step : victim.stance.open;
    const Vec3 facing = has_had_its_turn ? victim.facing_before_step : victim.facing;

    const bool is_riposte = transition.critical == Critical::riposte;
    const std::uint32_t answer = victim.kit->answer(reaction_to(transition.critical), Bearing::any);
    if (answer == no_index || answer == move || (open & bit(WindowType::invulnerable)) != 0 ||
        (is_riposte && (open & bit(WindowType::exposed)) == 0)) {
        return false;
    }
    const Vec3 toward = heading_or(victim.position - fighter.position, fighter.facing);
    const float turned_away = dot(facing, toward);
    return std::min(dot(fighter.facing, toward), is_riposte ? -turned_away : turned_away) >=
               Angle::degrees(transition.angle).cos &&
           !(roster_.has_level() && roster_.level.sweep({.from = fighter.position + fighter.chest(),
                                                         .to = victim.position + victim.chest(),
                                                         .surfaces = surface::blocks_bodies}));
}

void Timeline::leave_by(Fighter& fighter, const Exit& exit, const Fighter* victim) {
    if (exit.press != Button::none || roster_.rules->transition_clears_press) {
        fighter.press = Button::none;
    }
    begin(fighter, exit.to);
    if (fighter.playing().def->faces == Faces::stick_at_once) {
        fighter.facing = heading_or(fighter.input.stick, fighter.facing);
    }
    if (victim != nullptr) {
        fighter.seized = victim->id;
        fighter.critical = exit.transition->critical;
        fighter.facing = heading_or(victim->position - fighter.position, fighter.facing);
        seizing_.push_back(&fighter);
    }
}

void Timeline::seize_victims() {
    // Of several who reach for one victim, the nearest gets it.
    std::ranges::sort(seizing_, {}, [&](const Fighter* fighter) {
        return std::tuple(fighter->seized,
                          distance(fighter->position, roster_.find(fighter->seized)->position), fighter->id);
    });
    BodyId last;
    for (Fighter* fighter : seizing_) {
        Fighter* victim = roster_.find(fighter->seized);
        if (victim == nullptr || std::exchange(last, victim->id) == victim->id) {
            fighter->seized = {};
            continue;
        }
        force(*victim, reaction_to(fighter->critical), Bearing::any);
        victim->facing =
            fighter->critical == Critical::riposte ? Vec3(0.0F) - fighter->facing : fighter->facing;
        victim->step = Vec3(0.0F);
    }
    seizing_.clear();
}

} // namespace riposte
