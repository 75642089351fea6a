#pragma once

// Ways to fire on the range and to ask what happened.

#include "range/range.hpp"

#include <riposte/formats/sources.hpp>

#include <algorithm>
#include <iterator>
#include <stdexcept>

namespace riposte::test {

using cli::Flight;
using cli::Ground;
using cli::Hit;
using cli::RangeSettings;
using Shooting = cli::Run; // In a test, `Run` is GoogleTest's.

/// The value, or an exception that fails the test with the problem's text.
template <class T> T must(Result<T> result) {
    if (!result) {
        throw std::runtime_error(result.error().text());
    }
    return std::move(*result);
}

inline Shooting shoot(const Catalog& catalog, const Result<ActionDef>& action,
                      const RangeSettings& settings = {}, DefId incoming = no_def) {
    const ActionDef found = must(action);
    return must(
        must(cli::Range::create(catalog, settings)).fire({found.bullet.id, found.side, incoming, true}));
}

inline std::vector<Flight> flights_of(const Shooting& run, DefId kind) {
    std::vector<Flight> flights;
    std::ranges::copy_if(run.flights, std::back_inserter(flights),
                         [&](const Flight& flight) { return flight.kind == kind; });
    return flights;
}

inline std::vector<Hit> hits_of(const Shooting& run, DefId kind) {
    std::vector<Hit> hits;
    std::ranges::copy_if(run.hits, std::back_inserter(hits),
                         [&](const Hit& hit) { return hit.event.kind == kind; });
    return hits;
}

} // namespace riposte::test
