#include "base/geometry.hpp"

#include "base/float_mode.hpp"

#include <cstdint>
#include <numbers>

namespace riposte {

Angle Angle::degrees(double value) {
    if (!(std::abs(value) < 1.0e15)) {
        return {};
    }
    // Whole quarter turns come off exactly, so right angles are exact and the series stays short.
    const auto quarters = static_cast<std::int64_t>((value / 90.0) + (value < 0.0 ? -0.5 : 0.5));
    const double x = (value - (static_cast<double>(quarters) * 90.0)) * (std::numbers::pi / 180.0);
    const double xx = x * x;
    const auto sine = static_cast<float>(
        x *
        (1.0 + (xx * ((-1.0 / 6) + (xx * ((1.0 / 120) + (xx * ((-1.0 / 5040) + (xx * (1.0 / 362880))))))))));
    const auto cosine = static_cast<float>(
        1.0 + (xx * (-0.5 + (xx * ((1.0 / 24) + (xx * ((-1.0 / 720) +
                                                       (xx * ((1.0 / 40320) - (xx * (1.0 / 3628800)))))))))));
    switch (quarters & 3) {
    case 0:
        return {cosine, sine};
    case 1:
        return {0.0F - sine, cosine};
    case 2:
        return {-cosine, 0.0F - sine};
    default:
        return {sine, -cosine};
    }
}

float degrees_of(double x, double y) {
    // Each halving of the angle shortens the series.
    double tangent = std::abs(y) / (std::sqrt((x * x) + (y * y)) + std::abs(x) + 1.0e-300);
    for (int halvings = 0; halvings < 2; ++halvings) {
        tangent /= 1.0 + std::sqrt(1.0 + (tangent * tangent));
    }
    double sum = 0.0;
    for (const double divisor : {13.0, 11.0, 9.0, 7.0, 5.0, 3.0, 1.0}) {
        sum = (1.0 / divisor) - (tangent * tangent * sum);
    }
    const double acute = 8.0 * tangent * sum * (180.0 / std::numbers::pi);
    return static_cast<float>(std::copysign(x < 0.0 ? 180.0 - acute : acute, y));
}

Quat rotation_about(Vec3 axis, float degrees) {
    const StandardFloatMode mode;
    const Angle half = Angle::degrees(static_cast<double>(degrees) / 2.0);
    return {half.cos, unit_or(axis, up) * half.sin};
}

} // namespace riposte
