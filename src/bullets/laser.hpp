#pragma once

#include "bullets/workbench.hpp"

namespace riposte {

/// After flight: casts the beams of a page of lasers, and adds an incident for what each meets.
void cast_beams(Workbench& bench, Page& page, std::vector<Beam>& beams);

} // namespace riposte
