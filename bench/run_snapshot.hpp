#pragma once

#include "results.hpp"

namespace riposte::bench {

/// Saves and restores a running world of 2 fighters and 2,000 bullets, beside a `memcpy` of as many bytes.
[[nodiscard]] SceneResults run_snapshot(std::uint32_t ticks);

} // namespace riposte::bench
