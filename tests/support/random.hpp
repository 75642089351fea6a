#pragma once

#include <riposte/math.hpp>

#include <cmath>
#include <cstdint>
#include <random>

namespace riposte::test {

/// Seeded draws with the same bits everywhere, which the standard distributions do not promise.
class Random {
public:
    explicit Random(std::uint32_t seed) : engine_(seed) {}

    float between(float low, float high) {
        return low + ((high - low) * static_cast<float>(engine_() >> 8U) * 0x1p-24F);
    }
    std::uint32_t below(std::size_t count) { return static_cast<std::uint32_t>(engine_() % count); }
    bool chance(float probability) { return between(0, 1) < probability; }

    Vec3 in_box(Vec3 low, Vec3 high) {
        return {between(low.x, high.x), between(low.y, high.y), between(low.z, high.z)};
    }
    Vec3 in_cube(float half_side) { return in_box(Vec3(-half_side), Vec3(half_side)); }

    /// A unit vector. A zero in `axes` keeps it off that axis.
    Vec3 direction(Vec3 axes = Vec3(1.0F)) {
        for (;;) {
            const Vec3 point = in_box(-axes, axes);
            if (const float length = glm::length(point); length > 0.1F && length <= 1.0F) {
                return point / length;
            }
        }
    }
    Vec3 level_direction() { return direction({1, 0, 1}); }

    Quat rotation() {
        const Vec3 axis = direction();
        return rotation_about(axis, between(0, 360));
    }

private:
    std::mt19937 engine_;
};

} // namespace riposte::test
