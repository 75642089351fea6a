#pragma once

#include <riposte/sweep.hpp>

namespace riposte {

/// Whether a bullet of one team passes over a body or a bullet of another.
[[nodiscard]] inline bool spares(Team one, Team other) {
    return one != 0 && one == other;
}

/// What some bodies have in common. It lets a search pass over a crowd of friends.
struct Company {
    std::uint64_t party = 0;  ///< Of them all, or zero. Its members spare each other, as those of a team do.
    std::uint32_t layers = 0; ///< That any is on, or may come back to. With none, it is empty.
    bool grazes = false;      ///< Any does.

    void add(const Company& other) {
        party = layers == 0 || party == other.party ? other.party : 0;
        layers |= other.layers;
        grazes = grazes || other.grazes;
    }
    [[nodiscard]] bool may_pass(std::uint32_t mask, std::uint64_t spared_party) const {
        return (layers & mask) != 0 && (party == 0 || party != spared_party);
    }
    [[nodiscard]] bool may_pass(const BodyFilter& filter) const {
        return may_pass(filter.mask, filter.spared_team);
    }
};

} // namespace riposte
