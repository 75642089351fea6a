#pragma once

#include "base/geometry.hpp"

#include <cstdint>
#include <span>
#include <vector>

namespace riposte {

/// A grid of bits that says where something may be. It dismisses most bullets with one look-up each.
/// A grid too large for its table wraps around, which only lets a few more through.
/// occupancy-inl.hpp has the look-up.
class Occupancy {
public:
    struct Grid {
        /// Added to a number below 2^22, it leaves the nearest whole one in the sum's low bits.
        static constexpr float rounder = 0x1.8p23F;

        Box bounds;
        float reach = 0.0F;
        float cells_per_metre = 1.0F;
        std::uint32_t y_stride = 0;
        std::uint32_t z_stride = 0;
        std::uint32_t last_bit = 0; ///< One less than a power of two. The bit after it is always set.
        std::vector<std::uint32_t> words;
    };

    /// Empty boxes are left out. A sphere that reaches further from the middle of its step than
    /// `usual_reach` is never dismissed by the grid, only by the bounds.
    void build(std::span<const Box> boxes, float usual_reach);

    [[nodiscard]] bool is_empty() const { return grid_.words.empty(); }
    [[nodiscard]] const Grid& grid() const { return grid_; }

private:
    void mark(const Box& box);

    Grid grid_;
};

} // namespace riposte
