#pragma once

#include "results.hpp"

namespace riposte::bench {

/// Times each of a host's chores for 1,000 things and for 10,000. A ratio near 1 is linear, and 10 quadratic.
[[nodiscard]] std::vector<SceneResults> run_growth();

} // namespace riposte::bench
