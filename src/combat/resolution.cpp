#include "combat/resolution.hpp"

namespace riposte {
namespace {

bool faces(const Strike& strike, const Defence& defence, float degrees) {
    return degrees >= 180.0F || dot(strike.source, defence.facing) >= Angle::degrees(degrees).cos;
}

bool is_parried(const Strike& strike, const Defence& defence, const Arm& arm, const Rules& rules) {
    return defence.parries && !strike.is_bullet && !strike.blow.attack->ignores_parry &&
           (strike.is_parryable || !rules.parry_needs_window) &&
           strike.blow.parry <= arm.weapon->parry.defence && faces(strike, defence, rules.parry_angle);
}

bool is_guarded(const Strike& strike, const Defence& defence, const Arm& arm, const Rules& rules) {
    return defence.guards && !strike.blow.attack->ignores_guard &&
           faces(strike, defence, arm.weapon->guard.angle * (rules.guard_angle_is_half ? 1.0F : 0.5F));
}

Reaction guard_reaction(float stamina_lost, const Rules& rules) {
    if (stamina_lost >= rules.guard_large_from) {
        return Reaction::guard_large;
    }
    return stamina_lost >= rules.guard_middle_from ? Reaction::guard_middle : Reaction::guard_small;
}

void guard(const Strike& strike, float strength, const Arm& arm, const Combatant& victim,
           StrikeEvent& event) {
    event.stamina_damage = stamina_damage_of(strike.blow, arm, strength);
    victim.lose({.hp = event.damage, .stamina = event.stamina_damage});
    if (event.stamina_damage > 0.0F && victim.condition.vitals.stamina <= 0.0F) {
        event.outcome = Outcome::guard_broken;
        event.reaction = Reaction::guard_break;
        return;
    }
    event.outcome =
        !strike.is_bullet && flicks(arm, strike.blow, victim.rules) ? Outcome::flicked : Outcome::guarded;
    // A cloud of poison, say, gives a guard nothing to brace against.
    const bool is_felt = event.stamina_damage > 0.0F || interrupts(level_of(*strike.blow.attack));
    event.reaction = is_felt ? guard_reaction(event.stamina_damage, victim.rules) : Reaction::none;
}

Reaction through_toughness(Reaction level, float damage, const WindowData* window, const WeaponDef& weapon,
                           const Combatant& victim) {
    const FighterDef& def = *victim.constitution.def;
    Condition& bars = victim.condition;
    const float size = window != nullptr ? toughness_in(*window->window, def, weapon) : def.toughness;
    if (size <= 0.0F) {
        return level;
    }
    bars.toughness = std::max(bars.toughness - (damage / size), 0.0F);
    bars.until_toughness = std::max(victim.stage.clock.ticks(victim.rules.toughness_recovery), 1U);
    return window != nullptr && bars.toughness > 0.0F ? held_back(level, window->status) : level;
}

Reaction through_super_armour(Reaction level, float damage, const Combatant& victim) {
    const FighterDef::SuperArmour& armour = victim.constitution.def->super_armour;
    Condition& bars = victim.condition;
    if (armour.amount == 0.0F) {
        return level;
    }
    bars.super_armour -= damage;
    bars.until_super_armour =
        std::max(victim.stage.clock.ticks(victim.rules.super_armour_recovery * (1.0F + armour.recovery)), 1U);
    if (bars.super_armour > 0.0F) {
        return held_back(level, victim.stage.catalog.row<StatusDef>(armour.status.id));
    }
    bars.super_armour = armour.amount;
    return Reaction::poise_break;
}

void hit(const Strike& strike, const Defence& defence, const Stats& stats, const Combatant& victim,
         StrikeEvent& event) {
    victim.lose({.hp = event.damage});
    if (strike.is_critical) {
        return;
    }
    event.poise_damage = strike.blow.poise * stats.takes.poise;
    const WeaponDef& weapon = *stats.arm(defence.hand, defence.is_two_handed).weapon;
    Reaction level = defence.is_unstoppable ? Reaction::none : level_of(*strike.blow.attack);
    level = through_toughness(level, event.poise_damage, defence.toughness, weapon, victim);
    event.reaction = victim.rewrite(through_super_armour(level, event.poise_damage, victim));
    if (interrupts(event.reaction)) {
        victim.condition.toughness = 1.0F;
    }
}

} // namespace

DamageSteps resolve(const Strike& strike, const Defence& defence, const Combatant& victim,
                    StrikeEvent& event) {
    const Stats stats = victim.stats();
    const Arm& arm = stats.arm(defence.hand, defence.is_two_handed);
    DamageSteps steps;
    event.from = bearing_of(strike.blow.knockback < 0.0F ? -strike.source : strike.source, defence.facing);
    if (!strike.is_critical && defence.is_invulnerable) {
        event.outcome = Outcome::dodged;
    } else if (!strike.is_critical && is_parried(strike, defence, arm, victim.rules)) {
        event.outcome = Outcome::parried;
    } else if (!strike.is_critical && is_guarded(strike, defence, arm, victim.rules)) {
        steps = steps_of(strike.blow, stats, &arm, defence.guard_strength);
        event.damage = rounded(damage_of(steps), victim.rules);
        guard(strike, defence.guard_strength, arm, victim, event);
    } else {
        steps = steps_of(strike.blow, stats);
        event.damage = rounded(damage_of(steps), victim.rules);
        hit(strike, defence, stats, victim, event);
        for (const Ref& status : strike.blow.attack->statuses) {
            victim.take(status.id);
        }
    }
    event.hit_stop = event.outcome != Outcome::dodged ? strike.blow.attack->hit_stop : 0.0F;
    return steps;
}

Reaction recoil_from(Outcome outcome) {
    switch (outcome) {
    case Outcome::parried:
        return Reaction::parried;
    case Outcome::flicked:
        return Reaction::flicked;
    case Outcome::wall:
        return Reaction::wall;
    default:
        return Reaction::none;
    }
}

Bearing bearing_of(Vec3 direction, Vec3 facing) {
    const float ahead = dot(direction, facing);
    const float leftward = dot(direction, cross(up, facing));
    if (std::abs(ahead) >= std::abs(leftward)) {
        return ahead >= 0.0F ? Bearing::front : Bearing::back;
    }
    return leftward > 0.0F ? Bearing::left : Bearing::right;
}

} // namespace riposte
