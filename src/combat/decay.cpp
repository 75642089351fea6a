#include "combat/decay.hpp"

namespace riposte {
namespace {

constexpr float most_gain = 1.0e6F; // A negative percentage gains, and must not reach infinity.

float power_of(float base, std::uint32_t exponent) {
    float result = 1.0F;
    for (; exponent != 0; exponent /= 2) {
        result = exponent % 2 == 1 ? std::min(result * base, most_gain) : result;
        base = std::min(base * base, most_gain);
    }
    return result;
}

} // namespace

Damage decayed(Damage damage, const Damage& percents, float seconds, bool linear, const Clock& clock) {
    for (const auto kind : {&Damage::physical, &Damage::magic, &Damage::fire, &Damage::lightning,
                            &Damage::dark, &Damage::stamina, &Damage::knockback}) {
        const auto left_after = [&](float time) {
            return std::clamp(1.0F - (percents.*kind / 100.0F * time), 0.0F, most_gain);
        };
        damage.*kind *= linear ? left_after(seconds) : power_of(left_after(clock.dt()), clock.ticks(seconds));
    }
    return damage;
}

} // namespace riposte
