#include "run_peer.hpp"

#include "run_riposte.hpp"

namespace riposte::bench {
namespace {

bool is_hit(float fraction) {
    return fraction <= 1.0F;
}

/// Warms the peer's caches as the tick before would have, with some casts moved one step back.
void warm_up(Peer& peer, const Frame& frame) {
    constexpr std::size_t most = 5'000;
    std::vector<Cast> earlier = frame.casts;
    earlier.resize(std::min(most, earlier.size()));
    for (Cast& cast : earlier) {
        cast.from -= cast.motion;
    }
    std::vector<float> fractions(earlier.size());
    peer.cast(earlier, fractions);
}

Measurement run_form(Peer& peer, std::span<const Frame> frames) {
    Measurement result{.setup = peer.setup()};
    for (const Frame& frame : frames) {
        std::vector<float> fractions(frame.casts.size());
        peer.place_bodies(frame.bodies);
        warm_up(peer, frame);
        const auto casts = static_cast<double>(frame.casts.size());
        result.ns_per_item.add(nanoseconds_of([&] { peer.cast(frame.casts, fractions); }) / casts);

        const double share = frame.live / static_cast<double>(frames.size());
        result.items += share;
        result.hits += share * static_cast<double>(std::ranges::count_if(fractions, is_hit)) / casts;
    }
    return result;
}

/// The count to which a cast belongs that only one side calls a hit.
std::size_t& cause(Agreement& counts, World& world, const Triangles& level, const Sweep& sweep) {
    const float graze_depth = 0.002F + (2.0e-6F * glm::length(sweep.to)); // The skin grows with the distance.
    const auto touches = [&](Vec3 to, float more_radius) {
        return static_cast<bool>(world.sweep({sweep.from, to, sweep.radius + more_radius}));
    };
    if (touches(sweep.from, 0)) {
        return counts.start_overlap;
    }
    if (touches(sweep.to, graze_depth) != touches(sweep.to, -graze_depth)) {
        return counts.graze;
    }
    if (const Contact ours = world.sweep(sweep); ours && !ours.body) {
        const auto [a, b, c] = level.corners(ours.part);
        if (glm::dot(glm::cross(b - a, c - a), sweep.to - sweep.from) >= 0) {
            return counts.back_face;
        }
    }
    return counts.unexplained;
}

} // namespace

Measurement run_peer(Peer& peer, std::span<const Frame> frames) {
    std::vector<Measurement> by_form;
    for (std::size_t form = 0; form < peer.forms(); ++form) {
        peer.use_form(form);
        by_form.push_back(run_form(peer, frames));
    }
    const auto best = fastest(by_form);
    peer.use_form(best - by_form.cbegin());
    return *best;
}

Agreement compare(Peer& peer, const Scene& scene, const Mesh& level, std::span<const Frame> frames) {
    Stage stage(scene, level);
    Agreement counts;
    for (const Frame& frame : frames) {
        for (std::size_t i = 0; i < frame.bodies.size(); ++i) {
            stage.world.teleport_body(stage.bodies[i], frame.bodies[i]);
        }
        stage.world.step();
        peer.place_bodies(frame.bodies);
        std::vector<float> fractions(frame.casts.size());
        peer.cast(frame.casts, fractions);

        for (std::size_t i = 0; i < fractions.size(); ++i) {
            const Cast& cast = frame.casts[i];
            const Sweep sweep{cast.from, cast.from + cast.motion, cast.radius};
            const bool we_hit = static_cast<bool>(stage.world.sweep(sweep));
            ++counts.casts;
            counts.our_hits += we_hit ? 1 : 0;
            counts.peer_hits += is_hit(fractions[i]) ? 1 : 0;
            if (we_hit != is_hit(fractions[i])) {
                ++cause(counts, stage.world, scene.level, sweep);
            }
        }
    }
    return counts;
}

} // namespace riposte::bench
