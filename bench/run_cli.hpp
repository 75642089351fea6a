#pragma once

#include "results.hpp"

namespace riposte::bench {

/// The program on files of two sizes, from its start to its end, and the ticks of those that are scenes.
[[nodiscard]] std::vector<SceneResults> run_cli();

} // namespace riposte::bench
