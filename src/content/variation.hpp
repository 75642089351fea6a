#pragma once

#include "base/random.hpp"

#include <riposte/definitions.hpp>

#include <span>

namespace riposte {

/// `value` after each variation of the trait in turn.
[[nodiscard]] float varied(float value, Trait trait, std::span<const Variation> variations, Random& each,
                           Random& by_volley);

/// No draw of `varied` is greater.
[[nodiscard]] float most_varied(float value, Trait trait, std::span<const Variation> variations);

[[nodiscard]] bool varies(Trait trait, std::span<const Variation> variations);

/// In [0, count).
[[nodiscard]] inline std::uint32_t draw_index(Random& random, std::size_t count) {
    return static_cast<std::uint32_t>(static_cast<double>(random.fraction()) * static_cast<double>(count));
}

} // namespace riposte
