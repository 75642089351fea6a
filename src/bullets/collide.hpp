#pragma once

#include "bullets/workbench.hpp"

namespace riposte {

/// Sweeps bullets against the level, and lets those that touch nothing look ahead.
void collide_with_level(Workbench& bench, std::span<const Place> awake);

/// Sweeps bullets against the moving bodies.
void collide_with_bodies(Workbench& bench, std::span<const Place> near);

} // namespace riposte
