#pragma once

#include "bullets/workbench.hpp"

namespace riposte {

/// The bullets that turn other bullets away, as spheres that go on as they were moving at the step's start.
/// Taking them before anything flies lets every thread read them.
class Repellers {
public:
    /// One thread's working memory.
    struct Scratch {
        struct Pair {
            std::uint32_t sweep;
            std::uint32_t repeller;
        };
        std::array<Ray, batch_size> rays;
        TreeWalk walk;
        PairQueue<Pair> pairs{PairType::capsule_capsule};
    };

    void gather(const Stage& stage, Pool& pool, float usual_reach);

    /// Writes the places of the page's bullets that may be repelled in this step, like `Occupancy::select`.
    Place* select(const Page& page, std::uint32_t now, Place* out) const;
    void collide(Workbench& bench, Scratch& scratch, std::span<const Place> near) const;

private:
    struct Repeller {
        Obstacle sphere;
        Allegiance allegiance;
        Repels repels;
    };

    std::vector<Repeller> repellers_;
    std::vector<Repels> present_;
    std::vector<Box> bounds_;
    BoxTree tree_;
    Occupancy occupancy_;
};

} // namespace riposte
