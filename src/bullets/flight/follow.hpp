#pragma once

#include "bullets/contact/workbench.hpp"

namespace riposte {

/// How far its carrier takes a bullet in this step.
[[nodiscard]] Vec3 carrier_step(const Stage& stage, const Lane& lane);

/// Adds their carriers' motion to the current steps of a page, and holds orbs still otherwise.
void carry(Workbench& bench, Page& page);

/// Lets a page of orbs look for enemies.
void seek(Workbench& bench, Page& page);

} // namespace riposte
