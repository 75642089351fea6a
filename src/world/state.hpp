#pragma once

#include "bullets/bullet_system.hpp"
#include "fighters/fighter_system.hpp"
#include "world/snapshot.hpp"

namespace riposte {

struct World::State {
    Stage stage;
    BulletSystem bullets;
    FighterSystem fighters{stage};
    std::vector<SpawnEvent> fighters_spawns;
    PlaySettings settings;
    std::uint64_t farthest_tick = 0; ///< That a step has reached, restores notwithstanding.
    /// A restore leaves no events, but must give the hash back that they were part of.
    std::optional<std::uint64_t> restored_events_hash;
    Snapshot backup; ///< While a snapshot is checked.
    Events backup_events;

    State(Catalog catalog, WorldSettings& given);

    /// Fires what the fighters shoot in this step, and raises their blades against bullets.
    void arm_bullets();

    // snapshot.cpp
    [[nodiscard]] Terms terms() const { return {stage.catalog.hash(), settings}; }
    void transfer(Transfer& transfer);
    /// `saver` writes to the snapshot's bytes. Returns their header, which is not sealed.
    SnapshotHeader save(Snapshot& snapshot, Transfer saver);
    void restore_trusted(const Snapshot& snapshot);
    /// Restores all but the meshes. After a failure the state is fit only to be restored again.
    Result<> admit(std::span<const std::byte> bytes);
};

inline void clear_fighters_events(Events& events) {
    events.strikes.clear();
    events.damage_steps.clear();
    events.fighters.clear();
}

inline void clear_events(Events& events) {
    for_each_list([](auto& list) { list.clear(); }, events);
    clear_fighters_events(events);
}

} // namespace riposte
