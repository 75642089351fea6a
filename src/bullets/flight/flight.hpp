#pragma once

#include "bullets/pool/lane.hpp"

namespace riposte {

/// The bodies' aim points by body index, for homing bullets to look up.
struct Targets {
    struct alignas(32) Target {
        Vec3 point{0.0F};
        std::uint32_t generation = 0;
        Vec3 ahead{0.0F}; ///< The way it is moving, or zero.
    };
    std::vector<Target> by_index; ///< Never empty once gathered.

    void gather(const Stage& stage);
};

/// Moves a page's bullets through the current step.
void fly(Page& page, const Stage& stage, const Targets& targets);

/// Turns the unit vector `from` toward the unit vector `to`, by at most `limit` (up to 180 degrees).
[[nodiscard]] Vec3 turn_toward(Vec3 from, Vec3 to, Angle limit);

} // namespace riposte
