#pragma once

#include "bullets/contact/workbench.hpp"

namespace riposte {

/// A capsule that turns enemy bullets away.
struct Repeller {
    MovingCapsule capsule;
    Allegiance allegiance;
    Repels repels;
};

/// The repellers of one step. Bullets among them are taken to go on as they were moving at its start: that
/// is known before anything flies, so every thread can read them.
class Repellers {
public:
    /// One thread's working memory.
    struct Scratch {
        Rays rays;
        Movers movers;
        TreeWalk walk{rays};
        PairQueue pairs{PairType::capsule_capsule};
        std::array<Contact, batch_size> firsts;
    };

    /// For the coming step only.
    void add(const Repeller& repeller) { repellers_.push_back(repeller); }
    /// Adds the pool's own and makes all ready to be searched.
    void gather(const Stage& stage, Pool& pool, float usual_reach);

    void clear() { repellers_.clear(); }

    [[nodiscard]] bool may_repel(const Kind& kind) const;
    [[nodiscard]] const Occupancy& occupancy() const { return occupancy_; }
    void collide(Workbench& bench, Scratch& scratch, std::span<const Place> near) const;

private:
    std::vector<Repeller> repellers_;
    std::vector<Repels> present_;
    std::vector<Box> bounds_;
    BoxTree tree_;
    Occupancy occupancy_;
};

} // namespace riposte
