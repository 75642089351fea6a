#pragma once

// Scalar geometry from +, -, *, / and sqrt alone: those have the same bits everywhere, and libm's do not.

#include <riposte/limits.hpp>
#include <riposte/math.hpp>

#include <glm/common.hpp>
#include <glm/ext/quaternion_common.hpp>

#include <algorithm>
#include <cmath>

namespace riposte {

inline constexpr Vec3 up{0.0F, 1.0F, 0.0F};

/// A squared length below this has no usable direction.
inline constexpr float tiny_squared = 1.0e-20F;

/// An angle, as its cosine and sine.
struct Angle {
    float cos = 1.0F;
    float sin = 0.0F;

    [[nodiscard]] static Angle degrees(double value);
};

/// The angle of a direction from the x axis toward the y axis, from -180 to 180.
[[nodiscard]] float degrees_of(double x, double y);

[[nodiscard]] inline float largest(Vec3 v) {
    return std::max({v.x, v.y, v.z});
}

/// GLM's `abs` branches on each sign.
[[nodiscard]] inline Vec3 magnitudes(Vec3 v) {
    return {std::abs(v.x), std::abs(v.y), std::abs(v.z)};
}

/// False for NaN too.
[[nodiscard]] inline bool within(Vec3 v, float limit = limits::coordinate) {
    return std::abs(v.x) <= limit && std::abs(v.y) <= limit && std::abs(v.z) <= limit;
}

[[nodiscard]] inline Vec3 unit_or(Vec3 v, Vec3 fallback) {
    const float squared = dot(v, v);
    return squared > tiny_squared ? v * (1.0F / std::sqrt(squared)) : fallback;
}

/// The part of `v` at right angles to the unit vector `normal`.
[[nodiscard]] inline Vec3 across(Vec3 v, Vec3 normal) {
    return v - (normal * dot(v, normal));
}

[[nodiscard]] inline Vec3 to_world(const Pose& pose, Vec3 local) {
    return pose.position + (pose.rotation * local);
}

[[nodiscard]] inline Vec3 to_local(const Pose& pose, Vec3 world) {
    return conjugate(pose.rotation) * (world - pose.position);
}

struct Box {
    Vec3 min{unlimited};
    Vec3 max{-unlimited};

    void add(Vec3 point) { add({point, point}); }
    void add(const Box& other) {
        min = glm::min(min, other.min);
        max = glm::max(max, other.max);
    }
    [[nodiscard]] bool is_empty() const { return min.x > max.x; }
    [[nodiscard]] Box grown(float margin) const { return {min - margin, max + margin}; }
    [[nodiscard]] Vec3 size() const { return max - min; }
    [[nodiscard]] Vec3 centre() const { return (min + max) * 0.5F; }
};

} // namespace riposte
