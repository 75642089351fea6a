#pragma once

#include "timing.hpp"

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

namespace riposte::bench {

/// What only our own runs can tell.
struct WorldFigures {
    double host_share = 0.0; ///< Of the tick, spent in `move_body` and `fire`.
    double fired_per_tick = 0.0;
    double bytes_per_bullet = 0.0; ///< All that the world holds on the heap, but for the mesh.
    std::uint64_t hash = 0;
};

/// One subject on one scene. A peer's figures are scaled from its sample to the whole population.
struct Measurement {
    std::string subject;
    std::string setup;
    Series ns_per_item;
    double items = 0.0; ///< In a tick, on average.
    double hits = 0.0;  ///< Likewise.
    std::optional<WorldFigures> world;
};

[[nodiscard]] inline auto fastest(const std::vector<Measurement>& runs) {
    return std::ranges::min_element(runs, {},
                                    [](const Measurement& run) { return run.ns_per_item.median(); });
}

/// How a peer's answers compare with ours, on identical casts with the bodies held still.
struct Agreement {
    std::string peer;
    std::size_t casts = 0;
    std::size_t our_hits = 0;
    std::size_t peer_hits = 0;
    // Casts that only one of the two calls a hit, by cause.
    std::size_t start_overlap = 0;
    std::size_t back_face = 0;
    std::size_t graze = 0;
    std::size_t unexplained = 0;
};

struct SceneResults {
    std::string scene;
    std::string description;
    std::vector<Measurement> measurements; ///< Ratios are to the first.
    std::vector<Agreement> agreements;
};

void print_table(const SceneResults& results);
void print_json(std::span<const SceneResults> all);

} // namespace riposte::bench
