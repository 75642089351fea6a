#pragma once

#include "bullets/contact/workbench.hpp"

namespace riposte {

/// Bends the current steps of a page of crawlers along the ground and along walls. Only water ends them.
void crawl(Workbench& bench, Page& page);

} // namespace riposte
