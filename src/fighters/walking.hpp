#pragma once

#include "fighters/roster.hpp"

namespace riposte {

/// Moves fighters over the level. A capsule that hovers a step above the feet slides along walls, and a
/// ray under it finds the ground; where the ray finds none to stand on, the capsule itself is let down.
class Walker {
public:
    explicit Walker(Roster& roster) : roster_(roster) {}

    /// Takes every fighter's step, as far as the level allows. Returns whether it was in anyone's way.
    bool walk();

private:
    struct Walk {
        Fighter* fighter;
        Vec3 start;
        Vec3 left;      ///< Of the step.
        Vec3 last_wall; ///< Its level normal.
        bool is_in_the_open = false;
    };

    void walk_batch();
    void add_capsule(const Walk& walk, Vec3 offset, Vec3 way, float margin);
    void slide();
    void stand();
    void stand_on_capsules();
    [[nodiscard]] float fall_of(const Fighter& fighter) const;
    [[nodiscard]] float drop_of(const Fighter& fighter) const;
    void set_down(const Walk& walk, float height);

    Roster& roster_;
    Sweeps sweeps_;
    std::vector<Walk> walks_;
    std::vector<Walk*> sliding_;
    bool has_met_a_wall_ = false;
};

} // namespace riposte
