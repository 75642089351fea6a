#pragma once

#include <glm/ext/quaternion_float.hpp>
#include <glm/ext/vector_float3.hpp>
#include <glm/geometric.hpp>

#include <limits>

namespace riposte {

/// Metres, right-handed, Y up.
using Vec3 = glm::vec3;
using Quat = glm::quat;

inline constexpr float unlimited = std::numeric_limits<float>::infinity();

/// Where something stands and how it is turned. Unturned, it faces +Z (+X in a planar world).
struct Pose {
    Vec3 position{0.0F};
    Quat rotation{1.0F, 0.0F, 0.0F, 0.0F};
};

/// A rotation about `axis`. Unlike GLM's, it has the same bits on every platform.
[[nodiscard]] Quat rotation_about(Vec3 axis, float degrees);

} // namespace riposte
