#pragma once

#include "results.hpp"

namespace riposte::bench {

/// Few and many fighters, and few and many particles: the tick in C++ beside the whole frame in Godot.
[[nodiscard]] std::vector<SceneResults> run_godot_melee(std::uint32_t frames);

} // namespace riposte::bench
