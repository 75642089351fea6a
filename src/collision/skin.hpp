#pragma once

#include "base/geometry.hpp"

#include <riposte/sweep.hpp>

namespace riposte {

/// A gap below the skin is a touch. It grows with the coordinates, to stay several roundings thick.
inline constexpr float skin_at_origin = 1.0e-4F;
inline constexpr float skin_per_metre = 1.0e-6F;

[[nodiscard]] inline float skin_at(Vec3 point) {
    return skin_at_origin + (skin_per_metre * largest(magnitudes(point)));
}

[[nodiscard]] inline float skin_of(const Sweep& sweep) {
    return skin_at(glm::max(magnitudes(sweep.from), magnitudes(sweep.to)) + magnitudes(sweep.tail) +
                   sweep.radius);
}

} // namespace riposte
