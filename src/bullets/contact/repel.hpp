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
    /// For the coming step only.
    void add(const Repeller& repeller) { repellers_.push_back(repeller); }
    /// Adds the pool's own and makes all ready to be searched.
    void gather(const Stage& stage, Pool& pool, float usual_reach);

    void clear() { repellers_.clear(); }

    [[nodiscard]] bool may_repel(const Kind& kind) const;
    [[nodiscard]] const Occupancy& occupancy() const { return occupancy_; }

private:
    friend class RepelSweeper;

    std::vector<Repeller> repellers_;
    std::uint32_t layers_ = 0; ///< A bit for each of the `Repels` among them.
    std::vector<Box> bounds_;
    BoxTree tree_;
    Occupancy occupancy_;
    std::uint64_t round_ = 0; ///< In which they were gathered.
};

/// Sweeps bullets against the repellers, with the working memory of one thread.
class RepelSweeper final : HeapSweeper::Obstacles {
public:
    explicit RepelSweeper(Workbench& bench) : bench_(bench) {}

    void collide(const Repellers& repellers, std::span<const Place> near);

private:
    [[nodiscard]] std::uint64_t version() const override { return all_->round_; }
    [[nodiscard]] std::size_t count() const override { return all_->repellers_.size(); }
    [[nodiscard]] std::size_t shape_count() const override { return count(); }
    void list_shapes(std::vector<HeapTree::Node>& shapes) const override;
    [[nodiscard]] bool is_wanted(std::uint32_t sweep, const HeapTree::Node& node) const override;
    [[nodiscard]] const SweepSlice* slice_of(std::uint32_t /*sweep*/) const override { return nullptr; }
    [[nodiscard]] bool ranks_by_depth() const override { return false; }
    bool take(const BodyTouch& found) override;

    [[nodiscard]] bool repels(std::uint32_t index, std::uint32_t sweep) const;
    void find_firsts();

    Workbench& bench_;
    const Repellers* all_ = nullptr;
    std::span<const Place> places_; ///< Of the present batch.
    Rays rays_;
    Movers movers_;
    TreeWalk walk_{rays_};
    PairQueue pairs_{PairType::capsule_capsule};
    HeapSweeper heap_{*this, rays_, movers_, pairs_, pairs_};
    std::array<Contact, batch_size>
        firsts_; ///< The first repeller of each; of equals, the first in the list.
};

} // namespace riposte
