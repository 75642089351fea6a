#pragma once

#include "engine/variant.hpp"

#include <riposte/ids.hpp>

namespace riposte::godot {

/// Converts between Godot's global coordinates and a world's. In 2D those are pixels with Y down, and a node
/// faces +X. In 3D they are the same metres, and a node faces -Z.
struct Space {
    bool planar = false;
    float scale = 1.0F; ///< Godot's units to a metre.

    /// "RiposteWorld2D" for "RiposteWorld".
    [[nodiscard]] std::string named(std::string_view stem) const {
        return std::string(stem) + (planar ? "2D" : "3D");
    }
    [[nodiscard]] Type vector_type() const { return planar ? type::vector2 : type::vector3; }

    [[nodiscard]] Vec3 point_in(Vec2 pixels) const {
        return {pixels.x / scale, (0.0F - pixels.y) / scale, 0.0F};
    }
    /// A Vector2 or a Vector3 that is a point or a velocity.
    [[nodiscard]] Vec3 point_in(const Variant& vector) const;
    [[nodiscard]] Variant point_out(Vec3 point) const;
    [[nodiscard]] Variant points_out(std::span<const Vec3> points) const;
    [[nodiscard]] Variant direction_out(Vec3 direction) const { return Space{planar}.point_out(direction); }

    /// For points that `point_in` gave.
    [[nodiscard]] Transform3 frame_in(const Transform2& flat) const;
    /// A node's global transform. Refuses a node that has none in this space.
    [[nodiscard]] Transform3 frame_of(const Variant& node) const;
    /// The same for a node that is known to be of this space.
    [[nodiscard]] Transform3 frame_of(Object node) const;
    [[nodiscard]] Vec3 facing_of(const Transform3& frame) const { return planar ? frame[0] : -frame[2]; }
    /// For a node that stands at `position` and faces the unit vector `direction`.
    [[nodiscard]] Variant transform_out(Vec3 position, Vec3 direction) const;
};

/// Gives a node that is in the tree a global transform.
void place_keeping_scale(const Variant& node, const Variant& transform);
/// `outer` after `inner`.
[[nodiscard]] Transform3 combined(const Transform3& outer, const Transform3& inner);
[[nodiscard]] inline Vec3 placed(const Transform3& frame, Vec3 point) {
    return frame * glm::vec4(point, 1.0F);
}
/// The frame without its scale, skew or mirror.
[[nodiscard]] Pose pose_of(const Transform3& frame);
[[nodiscard]] inline Vec3 unit_or(Vec3 vector, Vec3 otherwise) {
    const float size = glm::length(vector);
    return size > 1.0e-12F ? vector / size : otherwise;
}
/// Two unit vectors across a unit `direction`: to the right of it, and above.
[[nodiscard]] inline std::pair<Vec3, Vec3> across(Vec3 direction) {
    const Vec3 right = unit_or({-direction.z, 0.0F, direction.x}, {1.0F, 0.0F, 0.0F});
    return {right, glm::cross(right, direction)};
}

/// How messages name a node.
[[nodiscard]] std::string path_of(const Variant& node);

/// As scripts see it. Zero is none.
template <class Tag> [[nodiscard]] std::int64_t number_of(Handle<Tag> id) {
    return static_cast<std::int64_t>((std::uint64_t{id.generation} << 32U) | id.index);
}
template <class Id> [[nodiscard]] Id handle_of(std::int64_t number) {
    const auto bits = static_cast<std::uint64_t>(number);
    return {static_cast<std::uint32_t>(bits), static_cast<std::uint32_t>(bits >> 32U)};
}

} // namespace riposte::godot
