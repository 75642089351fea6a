#pragma once

// The level stands still, so one long sweep shows for how many ticks a bullet cannot touch it, and until
// then the bullet sleeps. For a curved flight the sweep is made thicker by some slack; flight counts how much
// of that the curve has used and wakes the bullet when it is gone. Sleep saves work and changes no result.

#include "bullets/workbench.hpp"

namespace riposte {

/// For at most a batch of awake bullets that touched nothing in this step.
void look_ahead(Workbench& bench, std::span<const Place> places);

/// It is swept in tick `now`, and looks ahead after that.
inline void wake(const Lane& lane, std::uint32_t now) {
    lane.page.clear_until[lane.index] = now;
}

/// For a bullet that was disturbed from outside and may be so again. It waits a few ticks before it looks
/// ahead, so a host that steers or builds on every tick does not pay for looks that it cannot use.
void wake_unsteady(const Lane& lane, std::uint32_t now);
void wake_all(Pool& pool, std::uint32_t now);

} // namespace riposte
