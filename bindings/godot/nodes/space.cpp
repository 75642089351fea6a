#include "nodes/space.hpp"

#include "engine/direct.hpp"

#include <glm/gtc/quaternion.hpp>

namespace riposte::godot {
namespace {

Vec2 pixels_of(Vec3 point, float scale) {
    return Vec2(point.x, 0.0F - point.y) * scale;
}

} // namespace

Vec3 Space::point_in(const Variant& vector) const {
    return planar ? point_in(vector.as<Vec2>()) : vector.as<Vec3>();
}

Variant Space::point_out(Vec3 point) const {
    return planar ? Variant(pixels_of(point, scale)) : Variant(point);
}

Variant Space::points_out(std::span<const Vec3> points) const {
    if (!planar) {
        return std::vector(points.begin(), points.end());
    }
    std::vector<Vec2> pixels(points.size());
    std::ranges::transform(points, pixels.begin(), [&](Vec3 point) { return pixels_of(point, scale); });
    return pixels;
}

Transform3 Space::frame_in(const Transform2& flat) const {
    return {Vec3(flat[0].x, -flat[0].y, 0.0F), Vec3(-flat[1].x, flat[1].y, 0.0F), Vec3(0.0F, 0.0F, 1.0F),
            point_in(flat[2])};
}

Transform3 Space::frame_of(Object node) const {
    return planar ? frame_in(direct::transform_2d(node)) : direct::transform_3d(node).columns();
}

Transform3 Space::frame_of(const Variant& node) const {
    if (!node.is_a(planar ? "CanvasItem" : "Node3D")) {
        refuse("it needs a " + named("Node") + ", not " + node.kind());
    }
    return frame_of(node.object());
}

Variant Space::transform_out(Vec3 position, Vec3 direction) const {
    if (planar) {
        const Vec2 ahead = pixels_of(direction, 1.0F);
        return Transform2(ahead, Vec2(-ahead.y, ahead.x), pixels_of(position, scale));
    }
    const auto [right, above] = across(direction);
    return Transform3(right, above, -direction, position);
}

void place_keeping_scale(const Variant& node, const Variant& transform) {
    if (node.is_object() && node.call("is_inside_tree"_n).as<bool>()) {
        const Variant scale = node.call("get_scale"_n);
        node.call("set_global_transform"_n, transform);
        node.call("set_scale"_n, scale);
    }
}

Transform3 combined(const Transform3& outer, const Transform3& inner) {
    return outer * glm::mat4(inner);
}

Pose pose_of(const Transform3& frame) {
    const Vec3 x = unit_or(frame[0], {1.0F, 0.0F, 0.0F});
    const Vec3 z = unit_or(frame[2] - (x * glm::dot(frame[2], x)), across(x).first);
    return {frame[3], glm::quat_cast(glm::mat3(x, glm::cross(z, x), z))};
}

std::string path_of(const Variant& node) {
    const bool is_edited =
        node.call("is_part_of_edited_scene").as<bool>(); // Deep among the editor's own nodes.
    return (is_edited
                ? node.call("get_tree")["edited_scene_root"].call("get_parent").call("get_path_to", node)
                : node.call("get_path"))
        .as<std::string>();
}

} // namespace riposte::godot
