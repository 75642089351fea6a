#pragma once

// The one path from a contact to its outcome, for blades and bullets.

#include "combat/combatant.hpp"

namespace riposte {

struct Strike {
    Blow blow;
    Vec3 source{0.0F}; ///< The level direction from the victim to where it came from.
    bool is_bullet = false;
    bool is_parryable = false;
    bool is_critical = false; ///< Nothing defends against it, and it forces no reaction.
};

/// What the victim's move does for it in this step.
struct Defence {
    Vec3 facing{0.0F};
    Hand hand = Hand::right;
    bool is_two_handed = false;
    bool is_invulnerable = false;
    bool is_unstoppable = false;
    bool parries = false;
    bool guards = false;
    float guard_strength = 1.0F;
    const WindowData* toughness = nullptr; ///< The open window.
};

/// Takes the damage from the victim's bars, and fills in the event's outcome, amounts and reaction.
DamageSteps resolve(const Strike& strike, const Defence& defence, const Combatant& victim,
                    StrikeEvent& event);

/// What an outcome does to the one who swung.
[[nodiscard]] Reaction recoil_from(Outcome outcome);

/// Where a level direction lies for a fighter.
[[nodiscard]] Bearing bearing_of(Vec3 direction, Vec3 facing);

} // namespace riposte
