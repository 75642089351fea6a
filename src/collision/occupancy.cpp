#include "collision/occupancy.hpp"

#include "collision/skin.hpp"

#include <glm/ext/vector_uint3.hpp>

#include <bit>

namespace riposte {
namespace {

constexpr std::size_t most_words_per_box = 128;
constexpr std::size_t most_words = 1U << 18U; // The number of a bit then fits in three bytes.
constexpr float most_cells_per_box = 64.0F;   // On average: it bounds the time spent marking.
constexpr float most_cells_from_origin = 1.0e6F;

float cells_covered(std::span<const Box> boxes, float reach, float cell) {
    float cells = 0.0F;
    for (const Box& box : boxes) {
        const Vec3 span = ((box.size() + (2.0F * reach)) * (1.0F / cell)) + 1.0F;
        cells += box.is_empty() ? 0.0F : span.x * span.y * span.z;
    }
    return cells;
}

} // namespace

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
    const Vec3 farthest = glm::max(magnitudes(bounds.min), magnitudes(bounds.max));
    const float margin = 4.0F * skin_at(farthest);
    const float usual_size = sizes / static_cast<float>(count);
    grid_.bounds = bounds.grown(margin);
    grid_.reach = std::min(usual_reach, usual_size);

    const float grow = grid_.reach + margin;
    const Vec3 size = bounds.grown(grow).size();
    float cell = std::max((usual_size + (2.0F * grow)) / 3.0F, largest(farthest) / most_cells_from_origin);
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
    grid_.last_bit = static_cast<std::uint32_t>((grid_.words.size() * 32) - 1);
    grid_.words.push_back(1);
    for (const Box& box : boxes) {
        if (!box.is_empty()) {
            mark(box.grown(grow));
        }
    }
}

void Occupancy::mark(const Box& box) {
    const auto cell_of = [&](Vec3 point) {
        return std::bit_cast<glm::uvec3>((point * grid_.cells_per_metre) + Grid::rounder);
    };
    const glm::uvec3 low = cell_of(box.min);
    const glm::uvec3 high = cell_of(box.max);
    const std::uint32_t last_word = grid_.last_bit / 32;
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

} // namespace riposte
