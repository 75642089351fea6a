#pragma once

#include <riposte/math.hpp>

#include <cstdint>
#include <optional>
#include <vector>

namespace riposte {

/// A part of a body, in the body's own frame.
struct Shape {
    enum class Type : std::uint32_t { capsule, box };

    Type type = Type::capsule;
    Vec3 a{0.0F}; ///< A capsule's first end, or a box's centre.
    Vec3 b{0.0F}; ///< A capsule's second end, or a box's half extents.
    float radius = 0.0F;
    Quat rotation{1.0F, 0.0F, 0.0F, 0.0F}; ///< Of a box.

    [[nodiscard]] static Shape capsule(Vec3 a, Vec3 b, float radius) { return {Type::capsule, a, b, radius}; }
    [[nodiscard]] static Shape sphere(Vec3 centre, float radius) { return capsule(centre, centre, radius); }
    [[nodiscard]] static Shape box(Vec3 centre, Vec3 half_extents, Quat rotation = {1.0F, 0.0F, 0.0F, 0.0F}) {
        return {Type::box, centre, half_extents, 0.0F, rotation};
    }
};

/// Bullets spare bodies of their own team. Team zero is no team: it spares nobody and nobody spares it.
using Team = std::uint16_t;

inline constexpr std::uint32_t all_layers = 0xFFFF'FFFFU;

struct BodyDef {
    std::vector<Shape> shapes;
    Pose pose; ///< A character's position is between its feet.
    Team team = 0;
    std::uint32_t layers = 1; ///< A bullet meets the body if its mask shares a bit with these.
    /// An object, such as a crate, is no character: nothing seeks it, and piercing it is a flag of its own.
    bool is_object = false;
    /// What shooters aim at, in the body's frame. By default the middle of its shapes.
    std::optional<Vec3> aim_point;
    std::uint64_t user_data = 0;
};

} // namespace riposte
