#pragma once

#include "bullets/launch/launch.hpp"

#include <riposte/events.hpp>

namespace riposte {

/// What a step adds to while it resolves incidents. Each job has its own, and they are joined in order.
struct Outcomes {
    Events events;
    std::vector<Launch> launches;
    std::vector<Launch> patterns;
    std::vector<Beam> beams;
    std::vector<std::uint32_t> retired_slots;
    std::vector<BulletId> to_be_queued; ///< They have ended, but stay for a while.

    void clear();
    void append(const Outcomes& later);
};

/// Calls `visit(list...)` with the same list of each.
template <class Visit, class... AnyEvents> void for_each_list(Visit visit, AnyEvents&... events) {
    visit(events.hits...);
    visit(events.spawns...);
    visit(events.ends...);
    visit(events.cues...);
    visit(events.sticks...);
    visit(events.shooter_effects...);
    visit(events.grazes...);
    visit(events.bounces...);
    visit(events.triggers...);
}

template <class Visit, class... AnyOutcomes> void for_each_outcome(Visit visit, AnyOutcomes&... outcomes) {
    for_each_list(visit, outcomes.events...);
    visit(outcomes.launches...);
    visit(outcomes.patterns...);
    visit(outcomes.beams...);
    visit(outcomes.retired_slots...);
    visit(outcomes.to_be_queued...);
}

inline void Outcomes::clear() {
    for_each_outcome([](auto& list) { list.clear(); }, *this);
}

inline void Outcomes::append(const Outcomes& later) {
    const auto extend = [](auto& list, const auto& more) {
        if (!more.empty()) {
            list.insert(list.end(), more.begin(), more.end());
        }
    };
    for_each_outcome(extend, *this, later);
}

} // namespace riposte
