#pragma once

#include "bullets/flight/shortlists.hpp"

namespace riposte {

/// Before flight: gives a page's bullets their targets from their group or their list of points.
void pick_targets(const Workbench& bench, const Shortlists& shortlists, Page& page);

} // namespace riposte
