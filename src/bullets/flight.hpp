#pragma once

#include "bullets/page.hpp"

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

/// Where flight lists the bullets that need more attention. Each list needs room for a vector more.
struct FlightLists {
    Place* awake;   ///< They may touch the level in this step.
    Place* expired; ///< This step is their last.
};

/// Moves a page's bullets through the current step, and starts to load the next page.
void fly(Page& page, const Page& next_page, const Stage& stage, const Targets& targets, FlightLists& lists);

/// Writes the places of the bullets that end this step outside the box and are not heading back.
Place* select_outside(const Page& page, std::uint32_t now, const Box& box, Place* out);

} // namespace riposte
