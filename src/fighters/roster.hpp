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
        tallest_ = std::max(tallest_, fighter.definition().height);
        note_moves();
    }
    /// Call after any fighter's position has changed.
    void note_moves() {
        looks_ = 0;
        feet_places_.clear();
    }
    void forget_places() { by_body_.clear(); }
    void leave(const Fighter& fighter) { by_body_[fighter.id.index] = no_index; }

    /// The nearest living enemy within `range` that `accept` wants, or null.
    template <class Accept> Fighter* nearest_enemy(const Fighter& seeker, float range, Accept accept) {
        stage.bodies.refresh_for_search();
        const Team team = body_of(seeker).state.team;
        const auto distance_to = [&](std::uint32_t index) {
            ++looks_;
            const Fighter* other = at_body(index);
            const bool is_enemy = other != nullptr && other != &seeker && !other->is_dead &&
                                  !spares(team, stage.bodies.at(index).state.team);
            return is_enemy ? std::optional(distance(other->position, seeker.position)) : std::nullopt;
        };
        const auto is_accepted = [&](std::uint32_t index) { return accept(*at_body(index)); };
        // The bodies' tree knows a fighter by its chest, and not by its feet.
        const auto found =
            has_tree_of_feet()
                ? nearest_item(feet_.view(), seeker.position, range, 0.0F, every_branch, distance_to,
                               is_accepted)
                : nearest_item(stage.bodies.tree(), seeker.position, range, tallest_,
                               stage.bodies.branches_for({.spared_team = team}), distance_to, is_accepted);
        return found ? at_body(*found) : nullptr;
    }
    Fighter* nearest_enemy(const Fighter& seeker, float range) {
        return nearest_enemy(seeker, range, [](const Fighter& /*any*/) { return true; });
    }

private:
    /// In a heap the bodies' boxes tell nothing. Once searches have cost as much, it builds a tree of points.
    bool has_tree_of_feet() {
        constexpr std::size_t looks_per_build = 16;
        if (feet_places_.empty() && looks_ > looks_per_build * fighters.size()) {
            feet_places_.resize(by_body_.size());
            for (const Fighter& fighter : fighters) {
                feet_places_[fighter.id.index] = {fighter.position, fighter.position};
            }
            feet_.build(feet_places_);
        }
        return !feet_places_.empty();
    }

    std::vector<std::uint32_t> by_body_;
    std::size_t looks_ = 0; ///< At a fighter, by searches since any moved.
    std::vector<Box> feet_places_;
    BoxTree feet_;
    float tallest_ = 0.0F;
};

} // namespace riposte
