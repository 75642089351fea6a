#pragma once

#include "bullets/contact/workbench.hpp"

namespace riposte {

/// Sweeps bullets against the level, unless looking ahead shows them to be safe. It overwrites the list.
void collide_with_level(Workbench& bench, std::span<Place> awake);

/// Sweeps bullets against the moving bodies.
void collide_with_bodies(Workbench& bench, std::span<const Place> near);

/// For the bench's sweeps and queries, which are those of the bullets at `places`. It changes them.
void find_grazes(Workbench& bench, std::span<const Place> places);

} // namespace riposte
