#include "nodes/classes.hpp"

namespace riposte::godot {

void declare_melee(const Space& /*space*/) {}

} // namespace riposte::godot
