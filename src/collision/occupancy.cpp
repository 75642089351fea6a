#include "collision/occupancy.hpp"

#include "collision/skin.hpp"

#include <glm/ext/vector_uint3.hpp>

#include <bit>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "collision/occupancy.cpp"
#include <hwy/foreach_target.h>

#include "base/simd-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace riposte::HWY_NAMESPACE {

std::uint32_t* select_spheres(const Occupancy::Grid& grid, const MovingSpheres& spheres, std::uint32_t first,
                              std::uint32_t* out) {
    const Vectors centre = all(grid.bounds.centre());
    const Vectors half_size = all(grid.bounds.size() * 0.5F);
    const Vectors corner = all(grid.bounds.min - grid.reach);
    const Floats usual_reach = all(grid.reach);
    const Floats scale = all(grid.cells_per_metre);
    const Floats radius = all(spheres.radius);
    const Floats with_skin = all(1.0F + (8.0F * skin_per_metre));
    const Words y_stride = hn::Set(words, grid.y_stride);
    const Words z_stride = hn::Set(words, grid.z_stride);
    const Words last_word = hn::Set(words, static_cast<std::uint32_t>(grid.words.size() - 1));
    const std::uint32_t* table = grid.words.data();
    const MovingSpheres columns = spheres; // A copy, which the stores below cannot alias.

    for (std::uint32_t lane = 0; lane < columns.count; lane += width) {
        const Vectors from = load(columns.from, lane);
        const Vectors half_step = (load(columns.to, lane) - from) * all(0.5F);
        const Vectors middle = from + half_step;
        const Vectors extent = abs(half_step);
        const Floats reach = (hn::Max(extent.x, hn::Max(extent.y, extent.z)) + radius) * with_skin;
        const Vectors outside = abs(middle - centre) - half_size;
        const Mask in_bounds = hn::And(hn::Max(outside.x, hn::Max(outside.y, outside.z)) <= reach,
                                       first_lanes(columns.count - lane));
        if (!any(in_bounds)) {
            continue;
        }
        const Vectors cell = (middle - corner) * scale;
        const auto whole = [](Floats v) HWY_ATTR { return hn::BitCast(words, hn::ConvertTo(ints, v)); };
        const Words index = whole(cell.x) + (whole(cell.y) * y_stride) + (whole(cell.z) * z_stride);
        const Words word =
            hn::GatherIndex(words, table, hn::BitCast(ints, hn::And(hn::ShiftRight<5>(index), last_word)));
        const auto marked = hn::TestBit(word >> hn::And(index, hn::Set(words, 31)), hn::Set(words, 1));
        const Mask near = hn::Or(hn::RebindMask(floats, marked), reach > usual_reach);
        out = append(out, counting_from(first + lane), hn::And(in_bounds, near));
    }
    return out;
}

} // namespace riposte::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace riposte {
namespace {

constexpr std::size_t most_words_per_box = 128;
constexpr std::size_t most_words = 1U << 18U;
constexpr float most_cells_per_box = 64.0F; // On average: it bounds the time spent marking.
constexpr float most_cells_per_axis = 1.0e6F;

float cells_covered(std::span<const Box> boxes, float reach, float cell) {
    float cells = 0.0F;
    for (const Box& box : boxes) {
        const Vec3 span = ((box.size() + (2.0F * reach)) * (1.0F / cell)) + 1.0F;
        cells += box.is_empty() ? 0.0F : span.x * span.y * span.z;
    }
    return cells;
}

} // namespace

HWY_EXPORT(select_spheres);

void Occupancy::build(std::span<const Box> boxes, float usual_reach) {
    Box bounds;
    float sizes = 0.0F;
    std::size_t count = 0;
    for (const Box& box : boxes) {
        if (!box.is_empty()) {
            bounds.add(box);
            sizes += largest(box.size());
            ++count;
        }
    }
    grid_.words.clear();
    if (count == 0) {
        return;
    }
    const float margin = 4.0F * skin_at(glm::max(magnitudes(bounds.min), magnitudes(bounds.max)));
    const float usual_size = sizes / static_cast<float>(count);
    grid_.bounds = bounds.grown(margin);
    grid_.reach = std::min(usual_reach, usual_size);

    const float grow = grid_.reach + margin;
    const Vec3 size = bounds.grown(grow).size();
    float cell = std::max((usual_size + (2.0F * grow)) / 3.0F, largest(size) / most_cells_per_axis);
    while (cells_covered(boxes, grow, cell) > most_cells_per_box * static_cast<float>(count)) {
        cell *= 1.25F;
    }
    grid_.cells_per_metre = 1.0F / cell;

    const glm::uvec3 cells = glm::uvec3(size * grid_.cells_per_metre) + 2U;
    grid_.y_stride = cells.x | 1U; // Odd strides spread a grid that wraps.
    grid_.z_stride = grid_.y_stride * (cells.y | 1U);
    const std::uint64_t words_needed = (std::uint64_t{grid_.y_stride} * (cells.y | 1U) * cells.z / 32) + 1;
    const std::uint64_t words_allowed = std::min(count * most_words_per_box, most_words);
    grid_.words.resize(std::bit_ceil(std::min(words_needed, words_allowed)));
    for (const Box& box : boxes) {
        if (!box.is_empty()) {
            mark(box.grown(grow));
        }
    }
}

void Occupancy::mark(const Box& box) {
    const Vec3 corner = grid_.bounds.min - grid_.reach;
    const glm::uvec3 low(glm::max((box.min - corner) * grid_.cells_per_metre, 0.0F));
    const glm::uvec3 high((box.max - corner) * grid_.cells_per_metre);
    const std::size_t last_word = grid_.words.size() - 1;
    for (std::uint32_t x = low.x; x <= high.x; x += 32) {
        const std::uint64_t run = (std::uint64_t{1} << std::min(high.x - x + 1, 32U)) - 1;
        for (std::uint32_t z = low.z; z <= high.z; ++z) {
            for (std::uint32_t y = low.y; y <= high.y; ++y) {
                const std::uint32_t index = x + (y * grid_.y_stride) + (z * grid_.z_stride);
                const std::uint64_t bits = run << (index % 32);
                grid_.words[(index / 32) & last_word] |= static_cast<std::uint32_t>(bits);
                grid_.words[((index / 32) + 1) & last_word] |= static_cast<std::uint32_t>(bits >> 32U);
            }
        }
    }
}

std::uint32_t* Occupancy::select(const MovingSpheres& spheres, std::uint32_t first,
                                 std::uint32_t* out) const {
    return grid_.words.empty() ? out : HWY_DYNAMIC_DISPATCH(select_spheres)(grid_, spheres, first, out);
}

} // namespace riposte
#endif
