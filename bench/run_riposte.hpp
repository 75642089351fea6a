#pragma once

#include "peers/peer.hpp"
#include "results.hpp"

#include <riposte/world.hpp>

namespace riposte::bench {

/// A world with a scene's level and bodies, and no bullets yet.
struct Stage {
    Stage(const Scene& scene, const Mesh& level, WorldSettings settings = {});

    World world;
    std::vector<BodyId> bodies;
};

/// Times whole ticks in the steady state. If `frames` is given, it gets a sample of those ticks' casts.
[[nodiscard]] Measurement run_riposte(const Scene& scene, const Mesh& level, std::uint32_t threads,
                                      std::vector<Frame>* frames = nullptr);

} // namespace riposte::bench
