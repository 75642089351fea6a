#pragma once

#include <riposte/sweep.hpp>

namespace riposte {

/// Whether a bullet of one team passes over a body or a bullet of another.
[[nodiscard]] inline bool spares(Team one, Team other) {
    return one != 0 && one == other;
}

/// What some bodies have in common. It lets a search pass over a crowd of friends.
struct Company {
    std::uint32_t layers = 0; ///< That any is on, or may come back to. With none, it is empty.
    Team team = 0;            ///< Of them all, or zero.
    bool grazes = false;      ///< Any does.

    void add(const Company& other) {
        team = layers == 0 || team == other.team ? other.team : Team{0};
        layers |= other.layers;
        grazes = grazes || other.grazes;
    }
    [[nodiscard]] bool may_pass(const BodyFilter& filter) const {
        return (layers & filter.mask) != 0 && !spares(filter.spared_team, team);
    }
};

} // namespace riposte
