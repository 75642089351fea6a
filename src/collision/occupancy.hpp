#pragma once

#include "base/geometry.hpp"

#include <array>
#include <cstdint>
#include <span>
#include <vector>

namespace riposte {

/// Spheres that each move in a straight line, as aligned columns that are padded to whole vectors.
struct MovingSpheres {
    std::array<const float*, 3> from;
    std::array<const float*, 3> to;
    float radius; ///< At least that of the largest.
    std::uint32_t count;
};

/// A grid of bits that says where something may be. It dismisses most bullets with one look-up each.
/// A grid too large for its table wraps around, which only lets a few more through.
class Occupancy {
public:
    struct Grid {
        Box bounds;
        float reach = 0.0F;
        float cells_per_metre = 1.0F;
        std::uint32_t y_stride = 0;
        std::uint32_t z_stride = 0;
        std::vector<std::uint32_t> words; ///< A power of two of them.
    };

    /// Empty boxes are left out. A sphere that reaches further from the middle of its step than
    /// `usual_reach` is never dismissed by the grid, only by the bounds.
    void build(std::span<const Box> boxes, float usual_reach);

    /// Writes `first + i` for each sphere `i` that may touch a box, and returns the end of what it wrote.
    /// `out` needs room for a vector more.
    std::uint32_t* select(const MovingSpheres& spheres, std::uint32_t first, std::uint32_t* out) const;

private:
    void mark(const Box& box);

    Grid grid_;
};

} // namespace riposte
