#pragma once

#include "bullets/launch.hpp"

#include <riposte/events.hpp>

namespace riposte {

/// What a step adds to while it resolves incidents. Each job has its own, and they are joined in order.
struct Outcomes {
    Events events;
    std::vector<Launch> launches;
    std::vector<std::uint32_t> retired_slots;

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
}

inline void Outcomes::clear() {
    for_each_list([](auto& list) { list.clear(); }, events);
    launches.clear();
    retired_slots.clear();
}

inline void Outcomes::append(const Outcomes& later) {
    const auto extend = [](auto& list, const auto& more) {
        list.insert(list.end(), more.begin(), more.end());
    };
    for_each_list(extend, events, later.events);
    extend(launches, later.launches);
    extend(retired_slots, later.retired_slots);
}

} // namespace riposte
