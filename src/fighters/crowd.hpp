#pragma once

#include "fighters/fighter.hpp"

#include <glm/ext/vector_float2.hpp>

namespace riposte {

/// Keeps fighters out of each other, as upright cylinders.
class Crowd {
public:
    /// Shortens and turns their steps.
    void part(std::span<Fighter> fighters);
    /// After walking: takes back the steps of those whom a wall has turned into another.
    void hold_back(std::span<Fighter> fighters);

private:
    struct Spot {
        glm::vec2 place;
        glm::vec2 step;
        glm::vec2 own_step; ///< Before any push.
        float radius;
        float reach;        ///< Its radius and its step.
        std::uint32_t next; ///< In its cell.
        std::uint32_t neighbours;
        bool is_squeezed; ///< It began the step inside another.

        /// A push does not count for one that is squeezed, or it could never make room.
        [[nodiscard]] float advance_along(glm::vec2 way) const {
            return std::max(dot(is_squeezed ? own_step : step, way), 0.0F) + 1.0e-6F;
        }
    };

    /// The plane wraps round on it.
    struct Grid {
        std::vector<std::uint32_t> cells; ///< The first spot in each.
        std::uint32_t side = 0;
        float per_metre = 0.0F;

        void clear(std::size_t spots, float cell_size);
        [[nodiscard]] std::uint32_t line(float coordinate, double shift = 0.0) const {
            return static_cast<std::uint32_t>(
                static_cast<std::int64_t>((static_cast<double>(coordinate) * per_metre) + shift + 0x1p32));
        }
        std::uint32_t& at(std::uint32_t x, std::uint32_t z) {
            return cells[((z & (side - 1)) * side) + (x & (side - 1))];
        }
    };

    void find_pairs(std::span<const Fighter> fighters);
    void pair_the_smaller(std::span<const Fighter> fighters);
    void meet(std::span<const Fighter> fighters, std::uint32_t i, std::uint32_t across, std::uint32_t most);
    static bool keep_apart(Spot& one, Spot& other, Fighter& first, Fighter& second);

    std::vector<Spot> spots_;
    std::vector<std::uint32_t> unpaired_;
    Grid grid_;
    std::vector<std::uint32_t> heads_;
    std::vector<std::pair<std::uint32_t, std::uint32_t>> pairs_;
};

} // namespace riposte
