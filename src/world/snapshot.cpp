// Saving, restoring and hashing.

#include "base/float_mode.hpp"
#include "base/hash.hpp"
#include "world/state.hpp"

namespace riposte {
namespace {

std::uint64_t hash_of(Events& events) {
    static_assert(sizeof(HitEvent) == 156 && sizeof(Material) == 8 && sizeof(StrikeEvent) == 92,
                  "no padding");
    std::uint64_t hash = 0;
    const auto add = [&](const auto& list) { hash = hash_bytes(std::as_bytes(std::span(list)), hash + 1); };
    for_each_list(add, events);
    add(events.strikes);
    add(events.fighters);
    return hash;
}

std::uint64_t checksum_of(std::span<const std::byte> snapshot) {
    return hash_bytes(snapshot.subspan(offsetof(SnapshotHeader, size)));
}

Result<> check(const Terms& saved, const Terms& present) {
    if (saved.catalog != present.catalog) {
        return fail("snapshot", "it was saved with another catalog", "set that catalog first");
    }
    if (saved.settings != present.settings) {
        return fail("snapshot", "it was saved with another tick rate, seed, capacity, budget or plane");
    }
    return {};
}

} // namespace

Result<SnapshotHeader> SnapshotHeader::read(std::span<const std::byte> bytes) {
    const SnapshotHeader expected;
    SnapshotHeader header{.magic = {}};
    std::ranges::copy(bytes.first(std::min(bytes.size(), sizeof header)),
                      reinterpret_cast<std::byte*>(&header));
    if (header.magic != expected.magic) {
        return fail("snapshot", "these bytes are not a snapshot");
    }
    if (header.version != expected.version) {
        return fail("snapshot", "it was saved by another version of Riposte");
    }
    if (header.size < sizeof header || header.size > bytes.size() ||
        header.checksum != checksum_of(bytes.first(header.size))) {
        return fail("snapshot", "it is cut short or damaged");
    }
    return header;
}

void SnapshotHeader::seal(std::span<std::byte> bytes) {
    size = bytes.size();
    std::memcpy(bytes.data(), this, sizeof *this);
    checksum = checksum_of(bytes);
    std::memcpy(bytes.data(), this, sizeof *this);
}

/// Causes come before their effects, so that the first field that differs is the telling one.
void World::State::transfer(Transfer& transfer) {
    transfer.value(stage.clock.tick, "tick");
    stage.level.transfer(transfer);
    fighters.transfer(transfer);
    stage.bodies.transfer(transfer);
    bullets.transfer(transfer);
    std::uint64_t events_hash = 0;
    if (!transfer.is_restoring()) {
        events_hash = restored_events_hash ? *restored_events_hash : hash_of(bullets.events());
    }
    transfer.value(events_hash, "events");
    if (transfer.is_restoring()) {
        restored_events_hash = events_hash;
        clear_events(bullets.events());
    }
    if (transfer.is_admitting() && !transfer.fault()) {
        fighters.check(transfer);
    }
}

SnapshotHeader World::State::save(Snapshot& snapshot, Transfer saver) {
    SnapshotHeader header{.tick = stage.clock.tick, .terms = terms()};
    saver.value(header);
    transfer(saver);
    snapshot.bytes.resize(saver.position());
    snapshot.meshes.clear();
    for (const Level::Entry& entry : stage.level.meshes()) {
        snapshot.meshes.push_back(entry.mesh);
    }
    return header;
}

void World::State::restore_trusted(const Snapshot& snapshot) {
    Transfer restorer = Transfer::restoring(std::span(snapshot.bytes).subspan(sizeof(SnapshotHeader)));
    transfer(restorer);
    std::ignore = stage.level.relink(snapshot.meshes);
}

Result<> World::State::admit(std::span<const std::byte> bytes) {
    Transfer admitter = Transfer::admitting(bytes.subspan(sizeof(SnapshotHeader)));
    transfer(admitter);
    if (!admitter.expect(sizeof(SnapshotHeader) + admitter.position() == bytes.size(), "size")) {
        return fail("snapshot, " + admitter.fault()->path, "no world could have saved this");
    }
    return {};
}

std::uint64_t World::hash() const {
    Transfer hasher = Transfer::hashing();
    state_->transfer(hasher);
    return hasher.hash();
}

void World::save(Checkpoint& checkpoint) const {
    state_->save(checkpoint.saved_, Transfer::copying(checkpoint.saved_.bytes));
}

Result<> World::restore(const Checkpoint& checkpoint) {
    const StandardFloatMode mode;
    const Snapshot& saved = checkpoint.saved_;
    if (saved.bytes.empty()) {
        return fail("checkpoint", "nothing has been saved in it");
    }
    SnapshotHeader header;
    std::memcpy(&header, saved.bytes.data(), sizeof header);
    return check(header.terms, state_->terms()).map([&] { state_->restore_trusted(saved); });
}

void World::save(Snapshot& snapshot) const {
    state_->save(snapshot, Transfer::saving(snapshot.bytes)).seal(snapshot.bytes);
}

Result<> World::restore(const Snapshot& snapshot) {
    const StandardFloatMode mode;
    State& state = *state_;
    Result<> outcome = SnapshotHeader::read(snapshot.bytes).and_then([&](const SnapshotHeader& header) {
        return check(header.terms, state.terms());
    });
    if (!outcome) {
        return outcome;
    }
    // It is checked as it goes in, so the present has to be kept until it has passed.
    state.save(state.backup, Transfer::copying(state.backup.bytes));
    const auto events_hash = state.restored_events_hash;
    std::swap(state.bullets.events(), state.backup_events);
    outcome = state.admit(snapshot.bytes);
    if (outcome && !state.stage.level.relink(snapshot.meshes)) {
        outcome = fail("snapshot", "its level has a mesh that neither it nor the world holds",
                       "add that mesh first");
    }
    if (!outcome) {
        state.restore_trusted(state.backup);
        state.restored_events_hash = events_hash;
        std::swap(state.bullets.events(), state.backup_events);
    }
    state.backup.meshes.clear();
    return outcome;
}

} // namespace riposte
