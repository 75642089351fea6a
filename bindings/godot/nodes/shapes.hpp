#pragma once

// Godot's collision shapes as a world's.

#include "nodes/space.hpp"

#include <riposte/body.hpp>

#include <functional>

namespace riposte::godot {

/// Calls `visit` with each enabled Shape2D or Shape3D of a CollisionObject, and its frame in the object.
void for_each_shape(Object object, const Space& space,
                    const std::function<void(const Variant& shape, const Transform3& frame)>& visit);

/// In the shape's own frame: pairs of points that are segments in 2D, and threes that are triangles in 3D.
[[nodiscard]] std::vector<Vec3> surface_of(const Variant& shape, const Space& space);
/// The segments round a PackedVector2Array.
[[nodiscard]] std::vector<Vec3> outline_of(const Variant& polygon, const Space& space);

/// Adds the capsules and boxes that stand for a shape in a body.
void add_solids(const Variant& shape, const Transform3& frame, const Space& space,
                std::vector<Shape>& solids);

} // namespace riposte::godot
