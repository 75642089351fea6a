#pragma once

#include "results.hpp"
#include "scenes/scene.hpp"

namespace riposte::bench {

/// The ticks of `run_riposte`, through riposte.h and the shared library. Its hash must come out the same.
[[nodiscard]] Measurement run_c(const Scene& scene);

} // namespace riposte::bench
