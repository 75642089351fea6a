#pragma once

// What the renderer draws besides the level and the sprites. Fill it by hand, or with a `Portrayer`.

#include <riposte/body.hpp>

#include <glm/ext/vector_float4.hpp>

#include <array>
#include <vector>

namespace riposte::render {

/// Red, green, blue and alpha, as they are stored: there is no gamma conversion.
using Rgba = glm::vec4;

/// A box grown by an ellipsoid, which makes spheres, capsules, boxes, blades and shields alike.
struct Solid {
    Pose pose;
    Vec3 half_extents{0.0F};
    Vec3 radii{0.0F};
    Rgba color{1.0F};
    float shine = 0.2F;

    [[nodiscard]] static Solid of(const Shape& shape, Rgba color, const Pose& frame = {});
};

/// A capsule of light: a bullet, a piece of a trail or a line. It is never thinner than a pixel.
struct Streak {
    Vec3 from{0.0F};
    float radius = 0.0F;
    Vec3 to{0.0F};
    float hollow = 0.0F; ///< At 1 only its rim shows, like a bubble's.
    Rgba from_color{1.0F};
    Rgba to_color{1.0F};
};

/// A corner of an unlit, translucent triangle.
struct Corner {
    Vec3 position{0.0F};
    Rgba color{1.0F};
};

struct Light {
    Vec3 position{0.0F};
    Vec3 color{1.0F}; ///< What it adds from close by. At one metre that is halved.
};

struct DrawList {
    static constexpr std::size_t max_lights = 6;

    std::vector<Solid> solids;
    std::vector<Solid> first_person; ///< The viewer's weapon, which some sprites keep off.
    std::vector<Solid> ghosts;       ///< Translucent and without shadows: debug shapes.
    std::vector<Streak> streaks;
    std::vector<Corner> veils; ///< Three a triangle.
    std::vector<Light> lights; ///< The first `max_lights` shine.
};

} // namespace riposte::render
