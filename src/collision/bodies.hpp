#pragma once

#include "base/slots.hpp"
#include "collision/body.hpp"
#include "collision/occupancy.hpp"

#include <riposte/sweep.hpp>

namespace riposte {

/// Whether a bullet of one team passes over a body or a bullet of another.
[[nodiscard]] inline bool spares(Team one, Team other) {
    return one != 0 && one == other;
}

/// A world's bodies, and the structures that find them.
class Bodies {
public:
    [[nodiscard]] Result<BodyId> add(const BodyDef& def);
    bool remove(BodyId id);
    /// Gives a body another definition, which must be sound, under the same id.
    void replace(BodyId id, const BodyDef& def);
    bool teleport(BodyId id, const Pose& pose, std::span<const ShapeEnds> puppets_ends = {});

    /// Null if the id is stale.
    [[nodiscard]] Body* find(BodyId id) { return slots_.contains(id) ? &slots_[id.index] : nullptr; }
    [[nodiscard]] const Body* find(BodyId id) const {
        return slots_.contains(id) ? &slots_[id.index] : nullptr;
    }
    /// Without reading the body, so it may be another's by now.
    [[nodiscard]] const Body* peek(BodyId id) const {
        return id.index < slots_.size() ? &slots_[id.index] : nullptr;
    }
    [[nodiscard]] Body& at(std::uint32_t index) { return slots_[index]; }
    [[nodiscard]] const Body& at(std::uint32_t index) const { return slots_[index]; }
    [[nodiscard]] BodyId id_at(std::uint32_t index) const { return slots_.id_at(index); }
    /// Every index in use is below this.
    [[nodiscard]] std::uint32_t index_count() const { return slots_.size(); }
    /// Then it pays to fetch them ahead.
    [[nodiscard]] bool outgrow_caches() const { return slots_.size() > 2000; }
    [[nodiscard]] bool passes(std::uint32_t index, const BodyFilter& filter) const {
        const Body& body = slots_[index];
        return (body.state.layers & filter.mask) != 0 && !spares(filter.spared_team, body.state.team) &&
               BodyId{index, body.generation} != filter.spared_body;
    }

    /// Moves every body through one step.
    void step();
    /// After a step. Only bullets need it.
    void build_occupancy(float usual_reach) { occupancy_.build(bounds_, usual_reach); }
    /// Call between a change and the next use of the tree.
    void refresh();
    /// Its items are indices of bodies.
    [[nodiscard]] TreeView tree() const { return tree_.view(); }
    /// As of the last step.
    [[nodiscard]] const Occupancy& occupancy() const { return occupancy_; }

    void transfer(Transfer& transfer);

private:
    void fit_tree();
    void rebuild_tree_later() {
        tree_is_stale_ = true;
        refits_left_ = 0;
    }

    Slots<BodyId, Body> slots_;
    std::vector<Box> bounds_;
    BoxTree tree_;
    Occupancy occupancy_;
    bool tree_is_stale_ = true;
    std::uint32_t refits_left_ = 0; ///< Before the tree is built anew.
};

} // namespace riposte
