#pragma once

#include "collision/level_sweeper.hpp"
#include "fighters/roster.hpp"

#include <glm/ext/vector_float2.hpp>

namespace riposte {

/// Keeps fighters out of each other, as upright cylinders.
class Crowd {
public:
    /// Shortens and turns their steps.
    void part(std::span<Fighter> fighters);

private:
    struct Spot {
        glm::vec2 place;
        glm::vec2 step;
        float radius;
        float reach;        ///< Its radius and its step.
        std::uint32_t next; ///< In its cell.
        std::uint32_t neighbours;
    };

    void find_pairs(std::span<const Fighter> fighters);
    static bool keep_apart(Spot& one, Spot& other, Fighter& first, Fighter& second);

    std::vector<Spot> spots_;
    std::vector<std::uint32_t> cells_; ///< The first spot in each. The plane wraps round on them.
    std::vector<std::pair<std::uint32_t, std::uint32_t>> pairs_;
};

/// Moves fighters over the level. A capsule that hovers a step above the feet slides along walls, and a
/// ray under it finds the ground.
class Walker {
public:
    Walker(Roster& roster, LevelSweeper& sweeper) : roster_(roster), sweeper_(sweeper) {}

    /// Takes every fighter's step, as far as the level allows.
    void walk();

private:
    struct Walk {
        Fighter* fighter;
        Vec3 start;
        Vec3 left;      ///< Of the step.
        Vec3 last_wall; ///< Its level normal.
        bool is_in_the_open = false;
    };

    void walk_batch();
    void add_capsule(const Walk& walk, float margin);
    void slide();
    void stand();
    void set_down(const Walk& walk, const Contact& ground, bool is_steep);

    Roster& roster_;
    LevelSweeper& sweeper_;
    Sweeps sweeps_;
    std::vector<Walk> walks_;
    std::vector<Walk*> sliding_;
};

} // namespace riposte
