#pragma once

// Where the bullets of a pattern's volley stand, which way they face and when their turn comes.

#include "base/random.hpp"
#include "content/polyline.hpp"

namespace riposte {

/// One place of a figure, in the figure's own frame.
struct Spot {
    Vec3 offset{0.0F};
    Vec3 heading{1.0F, 0.0F, 0.0F};
    float pace = 1.0F; ///< Multiplies its bullet's speed.
};

/// What may differ from one volley to the next.
struct FigureSize {
    std::uint32_t count;
    float radius;
};

/// Overwrites `spots`.
void lay_out(const PatternDef& pattern, const Polyline& outline, FigureSize size, bool planar, Random& random,
             std::vector<Spot>& spots);

/// In seconds from its volley.
struct Cooldowns {
    double appears;
    double launches;
};

[[nodiscard]] Cooldowns cooldowns_of(const PatternDef& pattern, std::uint32_t index, std::uint32_t count);

} // namespace riposte
