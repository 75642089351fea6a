#pragma once

#include "peers/peer.hpp"
#include "results.hpp"

namespace riposte::bench {

/// Times the casts of each frame in each of the peer's forms, and leaves it in the fastest.
[[nodiscard]] Measurement run_peer(Peer& peer, std::span<const Frame> frames);

/// Gives the peer and `World::sweep` the same casts, and counts by cause those on which they differ.
[[nodiscard]] Agreement compare(Peer& peer, const Scene& scene, const Mesh& level,
                                std::span<const Frame> frames);

} // namespace riposte::bench
