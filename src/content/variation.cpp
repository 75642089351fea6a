#include "content/variation.hpp"

#include <algorithm>

namespace riposte {
namespace {

constexpr float most_deviations = 6.0F;

/// Twelve even draws add up to a bell curve with a deviation of one, without libm's logarithm.
float bell(Random& random) {
    float sum = -most_deviations;
    for (int i = 0; i < 12; ++i) {
        sum += random.fraction();
    }
    return sum;
}

float bounded(float value, const Variation& variation) {
    constexpr float huge = 1.0e6F;
    return std::clamp(std::min(std::max(value, variation.least), variation.most), -huge, huge);
}

} // namespace

float varied(float value, Trait trait, std::span<const Variation> variations, Random& each,
             Random& by_volley) {
    for (const Variation& variation : variations) {
        Random& random = variation.by_volley ? by_volley : each;
        if (variation.of != trait || random.fraction() >= variation.chance) {
            continue;
        }
        if (!variation.choices.empty()) {
            value = variation.choices[draw_index(random, variation.choices.size())];
        }
        value += random.either_way(variation.spread);
        value += variation.deviation > 0.0F ? variation.deviation * bell(random) : 0.0F;
        value = bounded(value, variation);
    }
    return value;
}

float most_varied(float value, Trait trait, std::span<const Variation> variations) {
    for (const Variation& variation : variations) {
        if (variation.of == trait) {
            const float chosen = variation.choices.empty() ? value : std::ranges::max(variation.choices);
            value =
                std::max(value, bounded(chosen + variation.spread + (variation.deviation * most_deviations),
                                        variation));
        }
    }
    return value;
}

bool varies(Trait trait, std::span<const Variation> variations) {
    return std::ranges::find(variations, trait, &Variation::of) != variations.end();
}

} // namespace riposte
