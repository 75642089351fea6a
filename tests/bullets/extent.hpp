#pragma once

#include "support/range.hpp"

#include <algorithm>
#include <functional>

namespace riposte::test {

/// The least and the greatest of some random draws.
struct Extent {
    float low = unlimited;
    float high = -unlimited;

    void add(float value) {
        low = std::min(low, value);
        high = std::max(high, value);
    }

    /// Whether the draws stay within the bounds and come near both.
    [[nodiscard]] testing::AssertionResult fills(float from, float to) const {
        const float span = to - from;
        const auto is_just_inside = [&](float margin) {
            return margin > -0.002F * span && margin < 0.15F * span;
        };
        return testing::AssertionResult(is_just_inside(low - from) && is_just_inside(to - high))
               << "they run from " << low << " to " << high;
    }
};

/// Of `measure` over the last volley.
inline Extent extent_of(const Range& range, const std::function<float(const BulletState&)>& measure) {
    Extent extent;
    for (std::size_t i = 0; i < range.volley.size(); ++i) {
        extent.add(measure(range.state(i)));
    }
    return extent;
}

} // namespace riposte::test
