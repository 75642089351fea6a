#pragma once

#include "bullets/bullet_system.hpp"
#include "fighters/fighter_system.hpp"

#include <riposte/world.hpp>

namespace riposte {

struct World::State {
    Stage stage;
    BulletSystem bullets;
    FighterSystem fighters{stage};
    std::vector<SpawnEvent> fighters_spawns;
    std::uint64_t settings_hash;
    /// A restore leaves no events, but must give the hash back that they were part of.
    std::optional<std::uint64_t> restored_events_hash;

    State(Catalog catalog, WorldSettings& settings);

    /// Fires what the fighters shoot in this step, and raises their blades against bullets.
    void arm_bullets();

    /// False if a mesh is missing, and then nothing has changed.
    [[nodiscard]] bool transfer(Transfer& transfer, std::span<const Mesh> spare_meshes = {});
};

/// A digest of the settings that affect play.
[[nodiscard]] std::uint64_t hash_of(const WorldSettings& settings);

} // namespace riposte
