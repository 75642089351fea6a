// Saving, restoring and hashing.

#include "base/float_mode.hpp"
#include "base/hash.hpp"
#include "world/state.hpp"

#include <cstring>

namespace riposte {
namespace {

/// Raise it with any change to what `transfer` passes.
constexpr std::uint32_t layout_version = 2;
constexpr std::array<char, 4> signature{'R', 'P', 'S', 'N'};

struct Header {
    std::array<char, 4> magic = signature;
    std::uint32_t version = layout_version;
    std::uint64_t catalog = 0;
    std::uint64_t settings = 0;
    std::uint64_t checksum =
        0; ///< Of all that follows. It lets a restore trust the bytes, and work in place.
};

std::uint64_t hash_of(Events& events) {
    static_assert(sizeof(HitEvent) == 156 && sizeof(Material) == 8 && sizeof(StrikeEvent) == 92,
                  "no padding");
    Transfer hasher = Transfer::hashing();
    for_each_list([&](auto& list) { hasher.list(list); }, events);
    hasher.list(events.strikes);
    hasher.list(events.fighters);
    return hasher.hash();
}

Result<> check(std::span<const std::byte> bytes, const Header& expected) {
    Header header{.magic = {}};
    if (bytes.size() >= sizeof header) {
        std::memcpy(&header, bytes.data(), sizeof header);
    }
    if (header.magic != signature) {
        return fail("snapshot", "these bytes are not a snapshot");
    }
    if (header.version != expected.version) {
        return fail("snapshot", "it was saved by another version of Riposte");
    }
    if (header.checksum != hash_bytes(bytes.subspan(sizeof header))) {
        return fail("snapshot", "it is cut short or damaged");
    }
    if (header.catalog != expected.catalog) {
        return fail("snapshot", "it was saved with another catalog", "set that catalog first");
    }
    if (header.settings != expected.settings) {
        return fail("snapshot", "it was saved with another tick rate, seed, capacity, budget or plane");
    }
    return {};
}

} // namespace

std::uint64_t hash_of(const WorldSettings& settings) {
    const std::array<std::uint64_t, 5> values{std::bit_cast<std::uint32_t>(settings.tick_rate), settings.seed,
                                              settings.capacity, settings.spawn_budget,
                                              settings.planar ? 1U : 0U};
    return hash_bytes(std::as_bytes(std::span(values)));
}

bool World::State::transfer(Transfer& transfer, std::span<const Mesh> spare_meshes) {
    if (!stage.level.transfer(transfer, spare_meshes)) {
        return false;
    }
    transfer.value(stage.clock.tick);
    stage.bodies.transfer(transfer);
    bullets.transfer(transfer);
    fighters.transfer(transfer);
    std::uint64_t events_hash = restored_events_hash ? *restored_events_hash : hash_of(bullets.events());
    transfer.value(events_hash);
    if (transfer.is_restoring()) {
        restored_events_hash = events_hash;
        bullets.events().strikes.clear();
        bullets.events().fighters.clear();
    }
    return true;
}

std::uint64_t World::hash() const {
    Transfer hasher = Transfer::hashing();
    std::ignore = state_->transfer(hasher);
    return hasher.hash();
}

void World::save(Snapshot& snapshot) const {
    Transfer saver = Transfer::saving(snapshot.bytes);
    Header header{.catalog = catalog().hash(), .settings = state_->settings_hash};
    saver.value(header);
    std::ignore = state_->transfer(saver);
    snapshot.bytes.resize(saver.position());
    header.checksum = hash_bytes(std::span(snapshot.bytes).subspan(sizeof header));
    std::memcpy(snapshot.bytes.data(), &header, sizeof header);

    snapshot.meshes.clear();
    for (const Level::Entry& entry : state_->stage.level.meshes()) {
        snapshot.meshes.push_back(entry.mesh);
    }
}

Result<> World::restore(const Snapshot& snapshot) {
    const StandardFloatMode mode;
    return check(snapshot.bytes, {.catalog = catalog().hash(), .settings = state_->settings_hash})
        .and_then([&]() -> Result<> {
            Transfer restorer = Transfer::restoring(std::span(snapshot.bytes).subspan(sizeof(Header)));
            if (!state_->transfer(restorer, snapshot.meshes)) {
                return fail("snapshot", "its level has a mesh that neither it nor the world holds",
                            "add that mesh first");
            }
            return {};
        });
}

} // namespace riposte
