#pragma once

namespace riposte {

/// `base` in [0, 1] to an `exponent` above zero. Unlike libm's, it has the same bits on every platform.
[[nodiscard]] double power_of(double base, double exponent);

} // namespace riposte
