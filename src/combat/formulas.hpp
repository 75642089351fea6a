#pragma once

// What the runtime needs of the formulas besides <riposte/frame_data.hpp>.

#include <riposte/events.hpp>
#include <riposte/frame_data.hpp>

#include <cmath>

namespace riposte {

/// The statuses of the fighter, its weapons and its armour.
[[nodiscard]] std::vector<const StatusDef*> lasting_statuses(const Catalog& catalog,
                                                             const FighterDef& fighter);

[[nodiscard]] DamageSteps steps_of(const Blow& blow, const Stats& victim, const Arm* guard = nullptr,
                                   float strength = 1.0F);
[[nodiscard]] float damage_of(const DamageSteps& steps);
[[nodiscard]] float stamina_damage_of(const Blow& blow, const Arm& guard, float strength);
[[nodiscard]] bool flicks(const Arm& guard, const Blow& blow, const Rules& rules);

/// An attack's level as a reaction. One past the known levels is `small`.
[[nodiscard]] Reaction level_of(const AttackDef& attack);
[[nodiscard]] Reaction rewritten(Reaction level, const StatusDef& status);
/// The level that gets through a bar that holds: as the bar's status rewrites it, or with no status none.
[[nodiscard]] inline Reaction held_back(Reaction level, const StatusDef* status) {
    return status != nullptr ? rewritten(level, *status) : Reaction::none;
}
[[nodiscard]] inline bool interrupts(Reaction reaction) {
    return reaction != Reaction::none && reaction != Reaction::minimum;
}
[[nodiscard]] inline float rounded(float damage, const Rules& rules) {
    return rules.damage_truncates ? std::floor(damage) : damage;
}

} // namespace riposte
