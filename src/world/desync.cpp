#include "base/float_mode.hpp"
#include "world/state.hpp"

#include <riposte/rollback.hpp>

#include <map>

namespace riposte {
namespace {

struct Saved {
    Terms terms;
    std::span<const std::byte> bytes;
};

Result<std::map<std::uint64_t, Saved>> by_tick(std::span<const Snapshot> snapshots) {
    std::map<std::uint64_t, Saved> all;
    for (const Snapshot& snapshot : snapshots) {
        const Result<SnapshotHeader> header = SnapshotHeader::read(snapshot.bytes);
        if (!header) {
            return tl::unexpected(header.error());
        }
        all[header->tick] = {header->terms, snapshot.bytes};
    }
    return all;
}

Result<World> world_for(const Catalog& catalog, const Terms& terms) {
    if (terms.catalog != catalog.hash()) {
        return fail("snapshot", "it was saved with another catalog", "give the content that the game loaded");
    }
    const PlaySettings& settings = terms.settings;
    return World::create(catalog, {.tick_rate = settings.tick_rate,
                                   .seed = settings.seed,
                                   .capacity = settings.capacity,
                                   .spawn_budget = settings.spawn_budget,
                                   .planar = settings.planar != 0});
}

} // namespace

struct DesyncFinder {
    static Result<std::optional<Mismatch>> compare(const Catalog& catalog, const Saved& ours,
                                                   const Saved& theirs) {
        if (differ(ours.terms, theirs.terms)) {
            Mismatch found;
            locate_mismatch(ours.terms, theirs.terms, found);
            found.path.erase(0, 1);
            return found;
        }
        const Result<World> world = world_for(catalog, ours.terms);
        if (!world) {
            return tl::unexpected(world.error());
        }
        World::State& state = *world->state_;
        std::vector<std::byte> recording;
        return state.admit(theirs.bytes)
            .and_then([&] {
                Transfer recorder = Transfer::recording(recording);
                state.transfer(recorder);
                return state.admit(ours.bytes);
            })
            .map([&] {
                Transfer comparer = Transfer::comparing(recording);
                state.transfer(comparer);
                return comparer.fault();
            });
    }
};

std::string Desync::text() const {
    return "tick " + std::to_string(tick) + ": " + field + " is " + ours + " here and " + theirs + " there";
}

Result<std::optional<Desync>> find_desync(const Catalog& catalog, std::span<const Snapshot> ours,
                                          std::span<const Snapshot> theirs) {
    const StandardFloatMode mode;
    const auto mine = by_tick(ours);
    const auto others = by_tick(theirs);
    if (!mine || !others) {
        return tl::unexpected(mine ? others.error() : mine.error());
    }
    bool has_compared = false;
    for (const auto& [tick, saved] : *mine) {
        const auto other = others->find(tick);
        has_compared = has_compared || other != others->end();
        if (other == others->end() || std::ranges::equal(saved.bytes, other->second.bytes)) {
            continue;
        }
        const auto found = DesyncFinder::compare(catalog, saved, other->second);
        if (!found) {
            return tl::unexpected(found.error());
        }
        if (const std::optional<Mismatch>& mismatch = *found) {
            return Desync{tick, mismatch->path, mismatch->ours, mismatch->theirs};
        }
    }
    if (!has_compared) {
        return fail("snapshots", "the two runs have no tick in common", "save both at the same ticks");
    }
    return std::nullopt;
}

Result<std::vector<Snapshot>> split_snapshots(std::span<const std::byte> bytes) {
    std::vector<Snapshot> snapshots;
    do {
        Result<SnapshotHeader> header = SnapshotHeader::read(bytes);
        if (!header) {
            header.error().place += " " + std::to_string(snapshots.size() + 1);
            return tl::unexpected(header.error());
        }
        const std::span<const std::byte> one = bytes.first(header->size);
        snapshots.push_back({.bytes = {one.begin(), one.end()}});
        bytes = bytes.subspan(one.size());
    } while (!bytes.empty());
    return snapshots;
}

} // namespace riposte
