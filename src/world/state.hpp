#pragma once

#include "bullets/bullet_system.hpp"

#include <riposte/world.hpp>

namespace riposte {

struct World::State {
    Stage stage;
    BulletSystem bullets;
    std::uint64_t settings_hash;
    /// A restore leaves no events, but must give the hash back that they were part of.
    std::optional<std::uint64_t> restored_events_hash;

    State(Catalog catalog, WorldSettings& settings);

    /// False if a mesh is missing, and then nothing has changed.
    [[nodiscard]] bool transfer(Transfer& transfer, std::span<const Mesh> spare_meshes = {});
};

/// A digest of the settings that affect play.
[[nodiscard]] std::uint64_t hash_of(const WorldSettings& settings);

} // namespace riposte
