#pragma once

#include "base/slots.hpp"
#include "collision/body.hpp"
#include "collision/live_tree.hpp"
#include "collision/nearest.hpp"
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
    void build_occupancy(float usual_reach) { occupancy_.build(tree_.boxes(), usual_reach); }
    /// Call between a change and the next so many sweeps.
    void refresh(std::size_t sweeps);
    /// Likewise before a search for the nearest, which patches in the tree slow down far more.
    void refresh_for_search() { refresh(32); }
    /// Its items are indices of bodies.
    [[nodiscard]] TreeView tree() const { return tree_.tree().view(); }
    /// As of the last step.
    [[nodiscard]] const Occupancy& occupancy() const { return occupancy_; }

    /// Tells a search which branches of the tree may hold a character on the filter's layers and not of its
    /// team.
    [[nodiscard]] auto branches_for(const BodyFilter& filter) const {
        return [this, filter](std::uint32_t branch) {
            const std::size_t place = link::place(branch);
            return place >= companies_.size() || ((companies_[place].layers & filter.mask) != 0 &&
                                                  !spares(filter.spared_team, companies_[place].team));
        };
    }
    /// By aim points, where the last step left them. `accept(aim)` is asked only about the nearest so far.
    template <class Accept>
    [[nodiscard]] BodyId nearest_character(Vec3 from, float range, const BodyFilter& filter,
                                           Accept accept) const {
        const auto distance_to = [&](std::uint32_t index) {
            const Body& body = at(index);
            return !body.state.is_object && passes(index, filter)
                       ? std::optional(distance(body.placed_aim(), from) - body.state.girth)
                       : std::nullopt;
        };
        const auto found = nearest_item(tree(), from, range, 0.0F, branches_for(filter), distance_to,
                                        [&](std::uint32_t index) { return accept(at(index).placed_aim()); });
        return found ? id_at(*found) : BodyId{};
    }
    [[nodiscard]] BodyId nearest_character(Vec3 from, float range, const BodyFilter& filter) const {
        return nearest_character(from, range, filter, [](Vec3 /*aim*/) { return true; });
    }

    void transfer(Transfer& transfer);

private:
    /// What the characters under one branch of the tree have in common. It lets a search pass over a crowd of
    /// friends.
    struct Company {
        std::uint32_t layers = 0; ///< That any is on, or may come back to.
        Team team = 0;            ///< Of them all, or zero.
    };

    Company sum_up(std::uint32_t branch);
    void sum_up_tree();

    Slots<BodyId, Body> slots_;
    LiveTree tree_;
    std::vector<Company> companies_; ///< By `link::place`. A patch has none, or one that anybody may be in.
    Occupancy occupancy_;
};

} // namespace riposte
