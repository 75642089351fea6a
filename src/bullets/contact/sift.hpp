#pragma once

#include "bullets/contact/repel.hpp"

namespace riposte {

/// The ends of the lists of bullets that need more attention. Each list needs room for a vector more.
struct Siftings {
    Place* awake;          ///< They may touch the level in this step.
    Place* near_bodies;    ///< They may touch or graze one.
    Place* near_repellers; ///< Likewise.
    Place* expired;        ///< This step is their last.
    Place* outside;        ///< They end it outside their culling box, and are not heading back.
};

/// Adds the bullets of a page that has flown to the lists. Meanwhile it loads the next page.
void sift(const Workbench& bench, const Repellers& repellers, const Page& page, const Page& next_page,
          Siftings& lists);

} // namespace riposte
