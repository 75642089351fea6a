#pragma once

#include "model/take.hpp"

#include <glm/ext/vector_float2.hpp>

namespace riposte::studio {

/// A camera that turns about a point.
struct Orbit {
    enum class View : std::uint8_t { orbit, top, side };

    View view = View::orbit;
    Vec3 centre{0.0F};
    float yaw = 0.0F;   ///< Degrees from +Z toward +X.
    float pitch = 0.0F; ///< Degrees downward.
    float distance = 10.0F;
    float field_of_view = 30.0F;

    /// Sees all the action. The top and side views are from far off, so that lengths can be compared.
    [[nodiscard]] static Orbit framing(const Take& take, View view, float aspect);
    /// For `follow`. The orbit view is over the shoulder.
    [[nodiscard]] static Orbit on_player(View view);

    [[nodiscard]] Vec3 forward() const;
    [[nodiscard]] render::Camera camera() const;

    /// To the right and downward, in degrees.
    void turn(glm::vec2 degrees);
    /// By a share of the picture's height, to the right and downward.
    void pan(glm::vec2 share);
    void zoom(float steps);
    /// Keeps up with the first fighter and, if it `turns`, with its lock-on. `seconds` have passed.
    void follow(const Take& take, float seconds, bool turns);

    bool operator==(const Orbit&) const = default;
};

/// Where a camera's picture lies on the screen.
struct Projection {
    Viewpoint viewpoint;
    glm::vec2 middle;

    /// None behind the camera.
    [[nodiscard]] std::optional<glm::vec2> screen(Vec3 point) const;
    /// Where the ray through a pixel meets a plane, if it does so ahead.
    [[nodiscard]] std::optional<Vec3> meet(glm::vec2 pixel, Vec3 point, Vec3 normal) const;
};

} // namespace riposte::studio
