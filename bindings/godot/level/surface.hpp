#pragma once

#include "nodes/space.hpp"

namespace riposte::godot {

/// One that can be animated is not.
[[nodiscard]] bool is_static_body(const Variant& node, const Space& space);

/// What a node itself adds to a level, in metres, three corners a triangle: a static body, a tile layer or a
/// grid map that is on one of the layers in `mask`, or a loose shape or mesh.
[[nodiscard]] std::vector<Vec3> triangles_of(const Variant& node, const Space& space, std::uint32_t mask,
                                             bool takes_meshes);

} // namespace riposte::godot
