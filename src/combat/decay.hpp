#pragma once

#include "base/clock.hpp"

#include <riposte/definitions.hpp>

namespace riposte {

/// Each kind of damage loses its percentage for each second: of the full amount if `linear`, else of what is
/// left.
[[nodiscard]] Damage decayed(Damage damage, const Damage& percents, float seconds, bool linear,
                             const Clock& clock);

/// Multiplies the five elements.
[[nodiscard]] inline Damage empowered(Damage damage, float power) {
    for (float* element : {&damage.physical, &damage.magic, &damage.fire, &damage.lightning, &damage.dark}) {
        *element *= power;
    }
    return damage;
}

} // namespace riposte
