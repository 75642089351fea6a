#pragma once

#include <riposte/patterns.hpp>

namespace riposte {

/// From 0 at `progress` 0 to 1 at `progress` 1, fast at first.
[[nodiscard]] float eased(Easing easing, float progress);

} // namespace riposte
