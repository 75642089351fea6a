#pragma once

#include "collision/narrow_phase.hpp"

#include <tuple>

namespace riposte {

struct BodyTouch {
    Touch touch;
    std::uint32_t sweep;
    std::uint32_t body;
    std::uint32_t shape;

    [[nodiscard]] auto rank() const { return std::tuple(touch.rank(), body, shape); }
};

struct BodyQuery {
    BodyFilter filter;
    bool wants_all = false; ///< Every body that it touches, not just those up to the first it can hurt.
    bool only_grazers = false;
};

/// For a sweep that is one piece of an arc: the shares of the step between which it happens.
struct SweepSlice {
    float start = 0.0F;
    float end = 1.0F;
    std::uint32_t spared_body = ~0U; ///< One more, by index.

    /// Cuts the way of the next pair's obstacle down to this.
    void cut(Pairs& pairs, bool is_box) const {
        const auto cut_rows = [&](std::size_t start_row, std::size_t end_row) {
            Row& from = pairs.obstacles[start_row][pairs.count];
            Row& to = pairs.obstacles[end_row][pairs.count];
            const Vec3 way = to.v - from.v;
            to.set(from.v + (way * end), to.w);
            from.set(from.v + (way * start), from.w);
        };
        if (is_box) {
            cut_rows(0, 1);
        } else {
            cut_rows(0, 2);
            cut_rows(1, 3);
        }
    }
};

} // namespace riposte
