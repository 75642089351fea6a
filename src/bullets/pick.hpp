#pragma once

#include "bullets/workbench.hpp"

namespace riposte {

/// Before flight: gives a page's bullets their targets from their group or their list of points.
void pick_targets(const Workbench& bench, Page& page);

} // namespace riposte
