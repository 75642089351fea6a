#pragma once

// The level stands still, so one long sweep shows for how many ticks a bullet cannot touch it, and until
// then the bullet sleeps. For a curved flight that sweep is a tube around the chord of the expected curve,
// and flight wakes any bullet that leaves its tube. Sleep saves work and changes no result.
//
// A bullet looks further each time that it finds nothing. One that skims the level looks only a short way,
// and only now and then.

#include "bullets/contact/workbench.hpp"

namespace riposte {

/// Puts to sleep those awake bullets that are safe for this step at least. Returns the others, in the
/// list's own memory.
std::span<const Place> look_ahead(Workbench& bench, std::span<Place> awake);

inline void wake_newborn(const Lane& lane, std::uint32_t now) {
    lane.page.alarm[lane.index] = Alarm{now, 1}.packed();
}

/// For a bullet that was disturbed from outside and may be so again. It waits before it looks ahead, so a
/// host that steers or builds on every tick does not pay for looks that it cannot use. Waits of different
/// lengths spread the looks over several ticks.
inline void wake_unsteady(const Lane& lane, std::uint32_t now) {
    lane.page.alarm[lane.index] = Alarm{now, 1, 1 + (lane.index % Alarm::most_waits)}.packed();
}

void wake_all(Pool& pool, std::uint32_t now);

} // namespace riposte
