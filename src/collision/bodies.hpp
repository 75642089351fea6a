#pragma once

#include "base/slots.hpp"
#include "collision/body.hpp"
#include "collision/body_query.hpp"
#include "collision/occupancy.hpp"
#include "collision/point_tree.hpp"

#include <riposte/sweep.hpp>

namespace riposte {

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
    /// Of them all. It looks at each.
    [[nodiscard]] std::size_t shape_count() const;
    /// Then it pays to fetch them ahead.
    [[nodiscard]] bool outgrow_caches() const { return slots_.size() > 2000; }
    [[nodiscard]] bool passes(std::uint32_t index, const BodyFilter& filter) const {
        const Body& body = slots_[index];
        return (body.state.layers & filter.mask) != 0 && !spares(filter.spared_team, body.state.team) &&
               BodyId{index, body.generation} != filter.spared_body;
    }
    [[nodiscard]] bool is_wanted(std::uint32_t index, const BodyQuery& query, const SweepSlice* slice) const {
        return passes(index, query.filter) && (!query.only_grazers || grazes(index)) &&
               (slice == nullptr || slice->spared_body != index);
    }
    [[nodiscard]] Company company_of(std::uint32_t index) const {
        const Body::State& body = slots_[index].state; // A dead fighter is on no layer until it is revived.
        return {body.team, body.layers != 0 ? body.layers : all_layers, grazes(index)};
    }
    /// For `BodyQuery::only_grazers`. It is no part of the state.
    template <class Grazes> void mark_grazers(std::size_t indices, Grazes grazes_at) {
        grazers_.resize(indices);
        for (std::size_t index = 0; index < indices; ++index) {
            grazers_[index] = grazes_at(index);
        }
        ++version_;
    }
    /// Rises whenever a sweep may find something else.
    [[nodiscard]] std::uint64_t version() const { return version_; }

    /// Moves every body through one step.
    void step();
    /// After a step. Only bullets need it.
    void build_occupancy(float usual_reach) { occupancy_.build(tree_.boxes(), usual_reach); }
    /// Call between a change and the next so many sweeps.
    void refresh(std::size_t sweeps);
    /// Its items are indices of bodies.
    [[nodiscard]] TreeView tree() const { return tree_.tree().view(); }
    /// As of the last step.
    [[nodiscard]] const Occupancy& occupancy() const { return occupancy_; }

    /// Searches do this themselves, but call it first if several threads are to search at once.
    void prepare_search() const;
    /// By aim points, where the last step left them. `accept(aim)` is asked only about the nearest so far.
    template <class Accept>
    [[nodiscard]] BodyId nearest_character(Vec3 from, float range, const BodyFilter& filter,
                                           Accept accept) const {
        prepare_search();
        const auto found = aims_.nearest(
            from, range, filter, [&](std::uint32_t index) { return aim_of(index); },
            [&](std::uint32_t index) { return passes(index, filter) && accept(at(index).placed_aim()); });
        return found ? id_at(*found) : BodyId{};
    }
    [[nodiscard]] BodyId nearest_character(Vec3 from, float range, const BodyFilter& filter) const {
        return nearest_character(from, range, filter, [](Vec3 /*aim*/) { return true; });
    }

    void transfer(Transfer& transfer);

private:
    [[nodiscard]] std::optional<PointTree::Point> aim_of(std::uint32_t index) const {
        const Body& body = at(index);
        if (body.state.is_object || body.block_count() == 0) {
            return std::nullopt;
        }
        return PointTree::Point{body.placed_aim(), company_of(index), body.state.girth};
    }
    [[nodiscard]] bool grazes(std::uint32_t index) const {
        return index < grazers_.size() && grazers_[index];
    }
    void note_replaced(std::uint32_t index);

    Slots<BodyId, Body> slots_;
    LiveTree tree_;
    mutable PointTree aims_; ///< Of the characters.
    Occupancy occupancy_;
    std::vector<bool> grazers_;
    std::uint64_t version_ = 1;
};

} // namespace riposte
