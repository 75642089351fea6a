// The fighters, as a host changes and queries them.

#include "base/float_mode.hpp"
#include "world/state.hpp"

namespace riposte {

Result<BodyId> World::add_fighter(const FighterSpawn& spawn) {
    const StandardFloatMode mode;
    return state_->fighters.add(spawn);
}

bool World::set_input(BodyId fighter, const Input& input) {
    return state_->fighters.set_input(fighter, input);
}

bool World::set_opponent(BodyId fighter, DefId opponent) {
    const StandardFloatMode mode;
    return state_->fighters.set_opponent(fighter, opponent);
}

bool World::pose_fighter(BodyId fighter, std::span<const Pose> bones) {
    const StandardFloatMode mode;
    return state_->fighters.set_poses(fighter, bones);
}

bool World::set_vitals(BodyId fighter, const Vitals& vitals) {
    const StandardFloatMode mode;
    return state_->fighters.set_vitals(fighter, vitals);
}

bool World::add_status(BodyId fighter, DefId status) {
    const StandardFloatMode mode;
    const std::optional<Combatant> found = state_->fighters.combatant(fighter);
    const auto* def = catalog().row<StatusDef>(status);
    if (!found || def == nullptr) {
        return false;
    }
    found->take(*def);
    return true;
}

bool World::remove_status(BodyId fighter, DefId status) {
    const StandardFloatMode mode;
    const std::optional<Combatant> found = state_->fighters.combatant(fighter);
    return found && found->shed(status);
}

bool World::has_status(BodyId fighter, DefId status) const {
    const std::optional<Combatant> found = state_->fighters.combatant(fighter);
    return found && found->holds(status);
}

std::optional<FighterState> World::fighter(BodyId id) const {
    const StandardFloatMode mode;
    return state_->fighters.state_of(id);
}

bool World::figure(BodyId fighter, Figure& figure) const {
    const StandardFloatMode mode;
    return state_->fighters.draw(fighter, figure);
}

BodyId World::nearest_enemy(BodyId fighter, float range) {
    const StandardFloatMode mode;
    return state_->fighters.nearest_enemy(fighter, range);
}

} // namespace riposte
