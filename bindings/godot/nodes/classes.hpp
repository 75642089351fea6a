#pragma once

#include "nodes/space.hpp"

namespace riposte::godot {

// Each is called once for 2D and once for 3D.
void declare_body(const Space& space);
void declare_spawner(const Space& space);

} // namespace riposte::godot
