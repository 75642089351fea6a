#pragma once

#include "collision/body_sweeper.hpp"
#include "collision/level_sweeper.hpp"
#include "fighters/fighter.hpp"

namespace riposte {

/// A world's fighters, and what every part of their step needs.
class Roster {
public:
    Stage& stage;
    const Rules* rules;
    BodySweeper sweeper{stage.bodies};
    LevelSweeper level{stage.level};
    std::vector<Fighter> fighters;
    std::vector<FighterEvent> events; ///< Since the last step ended.

    explicit Roster(Stage& on) : stage(on), rules(&on.catalog.rules()) {}

    /// Null if the id is stale or a plain body's.
    [[nodiscard]] Fighter* find(BodyId id) {
        Fighter* found = at_body(id.index);
        return found != nullptr && found->id == id ? found : nullptr;
    }
    [[nodiscard]] Fighter* at_body(std::uint32_t index) {
        return index < by_body_.size() && by_body_[index] != no_index ? &fighters[by_body_[index]] : nullptr;
    }
    [[nodiscard]] Body& body_of(const Fighter& fighter) const { return stage.bodies.at(fighter.id.index); }
    [[nodiscard]] Combatant combatant(Fighter& fighter) {
        return {stage,  *rules,     fighter.kit->constitution, fighter.condition,
                events, fighter.id, fighter.position};
    }

    [[nodiscard]] bool has_level() const { return !stage.level.meshes().empty() || stage.level.hook(); }

    /// Call after a fighter has come to another place in `fighters`.
    void enter(const Fighter& fighter) {
        by_body_.resize(std::max<std::size_t>(by_body_.size(), fighter.id.index + 1), no_index);
        by_body_[fighter.id.index] = static_cast<std::uint32_t>(&fighter - fighters.data());
        feet_.changes().note_replaced(fighter.id.index);
        tallest_ = std::max(tallest_, fighter.definition().height);
    }
    void leave(const Fighter& fighter) {
        by_body_[fighter.id.index] = no_index;
        feet_.changes().note_replaced(fighter.id.index);
    }
    void forget_places() {
        by_body_.clear();
        feet_.changes().note_all_replaced();
    }
    /// Call one of these after positions have changed.
    void note_move(const Fighter& fighter) { feet_.changes().note_moved(fighter.id.index); }
    void note_moves() {
        feet_.changes().note_all_moved();
        looks_ = 0;
    }

    /// The nearest living enemy within `range` that `accept` wants, or null.
    template <class Accept> Fighter* nearest_enemy(const Fighter& seeker, float range, Accept accept) {
        const auto feet_of = [&](std::uint32_t index) {
            ++looks_;
            const Fighter* fighter = at_body(index);
            return fighter != nullptr && body_of(*fighter).block_count() > 0
                       ? std::optional(
                             PointTree::Point{fighter->position, {body_of(*fighter).state.team, all_layers}})
                       : std::nullopt;
        };
        const Team team = body_of(seeker).state.team;
        const auto is_wanted = [&](std::uint32_t index) {
            const Fighter& other = *at_body(index);
            return &other != &seeker && !other.is_dead && !spares(team, body_of(other).state.team) &&
                   accept(other);
        };
        std::optional<std::uint32_t> found;
        // Until searches have cost as much as fitting the tree of feet, the bodies' own will do.
        if (looks_ < fighters.size()) {
            stage.bodies.refresh(PointTree::sweeps_per_search);
            found = PointTree::nearest_in(stage.bodies.tree(), tallest_, seeker.position, range, feet_of,
                                          is_wanted);
        } else {
            feet_.refresh(by_body_.size(), feet_of);
            found = feet_.nearest(seeker.position, range, {.spared_team = team}, feet_of, is_wanted);
        }
        return found ? at_body(*found) : nullptr;
    }
    Fighter* nearest_enemy(const Fighter& seeker, float range) {
        return nearest_enemy(seeker, range, [](const Fighter& /*any*/) { return true; });
    }

private:
    std::vector<std::uint32_t> by_body_;
    PointTree feet_;
    std::size_t looks_ = 0; ///< At a fighter, by searches since all moved.
    float tallest_ = 0.0F;
};

} // namespace riposte
