#pragma once

#include "base/members.hpp"

#include <riposte/world.hpp>

namespace riposte {

/// The settings that affect play.
struct PlaySettings {
    std::uint64_t seed = 0;
    float tick_rate = 0.0F;
    std::uint32_t capacity = 0;
    std::uint32_t spawn_budget = 0;
    std::uint32_t planar = 0;

    [[nodiscard]] static PlaySettings of(const WorldSettings& all) {
        return {all.seed, all.tick_rate, all.capacity, all.spawn_budget, all.planar ? 1U : 0U};
    }
    bool operator==(const PlaySettings&) const = default;
};
RIPOSTE_MEMBERS(PlaySettings, seed, tick_rate, capacity, spawn_budget, planar)

/// What two worlds must share for one to take the other's state.
struct Terms {
    std::uint64_t catalog = 0;
    PlaySettings settings;
};
RIPOSTE_MEMBERS(Terms, catalog, settings)

/// What a snapshot's bytes begin with.
struct SnapshotHeader {
    std::array<char, 4> magic{'R', 'P', 'S', 'N'};
    std::uint32_t version = 4;  ///< Raise it with any change to what `transfer` passes.
    std::uint64_t checksum = 0; ///< Of all that follows it.
    std::uint64_t size = 0;     ///< With the header.
    std::uint64_t tick = 0;
    Terms terms;

    /// Of the whole, undamaged snapshot that `bytes` begin with.
    [[nodiscard]] static Result<SnapshotHeader> read(std::span<const std::byte> bytes);
    /// Fills in the size and the checksum, and writes itself over the first bytes.
    void seal(std::span<std::byte> bytes);
};

} // namespace riposte
