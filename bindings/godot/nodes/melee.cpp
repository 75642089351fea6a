#include "effects/effects_node.hpp"
#include "melee/fighter.hpp"
#include "nodes/classes.hpp"

namespace riposte::godot {

void declare_melee(const Space& space) {
    EffectsNode::declare(space);
    declare_emitter(space);
    if (!space.planar) {
        FighterNode::declare(space);
    }
}

} // namespace riposte::godot
