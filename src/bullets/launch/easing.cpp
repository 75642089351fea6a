#include "bullets/launch/easing.hpp"

#include "base/geometry.hpp"
#include "base/power.hpp"

namespace riposte {
namespace {

/// A fall and three rebounds, each half as long as the last.
float bouncing(float progress) {
    const float x = 2.75F * progress;
    const auto arc = [&](float middle, float half) {
        return 1.0F - (half * half) + ((x - middle) * (x - middle));
    };
    if (x < 2.0F) {
        return x < 1.0F ? x * x : arc(1.5F, 0.5F);
    }
    return x < 2.5F ? arc(2.25F, 0.25F) : arc(2.625F, 0.125F);
}

} // namespace

float eased(Easing easing, float progress) {
    if (progress <= 0.0F || progress >= 1.0F) {
        return progress <= 0.0F ? 0.0F : 1.0F;
    }
    const float left = 1.0F - progress;
    const auto fading = [&] { return static_cast<float>(power_of(0.5, 10.0 * progress)); };
    switch (easing) {
    case Easing::linear:
        break;
    case Easing::sine:
        return Angle::degrees(90.0 * progress).sin;
    case Easing::quad:
        return 1.0F - (left * left);
    case Easing::cubic:
        return 1.0F - (left * left * left);
    case Easing::quart:
        return 1.0F - (left * left * left * left);
    case Easing::quint:
        return 1.0F - (left * left * left * left * left);
    case Easing::expo:
        return 1.0F - fading();
    case Easing::circ:
        return std::sqrt(1.0F - (left * left));
    case Easing::back: // It overshoots by a tenth.
        return 1.0F + (left * left * (1.70158F - (2.70158F * left)));
    case Easing::elastic:
        return 1.0F - (fading() * Angle::degrees(1200.0 * progress).cos);
    case Easing::bounce:
        return bouncing(progress);
    }
    return progress;
}

} // namespace riposte
