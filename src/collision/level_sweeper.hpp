#pragma once

#include "collision/level.hpp"
#include "collision/tree_walk.hpp"

namespace riposte {

/// Sweeps against a level, with the working memory of one thread.
class LevelSweeper {
public:
    explicit LevelSweeper(const Level& level) : level_(level) {}

    /// The first contact of each of at most `batch_size` sweeps. One that starts on a surface and moves
    /// away from it does not touch that surface.
    void sweep(std::span<const Sweep> sweeps, std::span<Contact> contacts);
    [[nodiscard]] Contact sweep(const Sweep& one);

    /// For each of at most `batch_size` sweeps, a fraction of it that surely touches no mesh. It is much
    /// cheaper than a sweep, and it knows nothing of the hook.
    void find_free_fractions(std::span<const Sweep> sweeps, std::span<float> fractions);

private:
    struct Pair {
        std::uint32_t sweep;
        std::uint32_t mesh;
        std::uint32_t triangle;
    };
    struct Best {
        Touch touch;
        Pair pair;

        void offer(const Pair& other_pair, const Touch& other);
    };
    struct Outcome {
        Best hit;
        Best left; ///< The deepest surface that the sweep is moving away from.
    };

    template <class Drain> void walk(std::span<const Sweep> sweeps, Drain drain);
    void touch_meshes(std::span<const Sweep> sweeps, std::span<Outcome> outcomes,
                      std::span<const Touch> shadows);
    [[nodiscard]] bool is_behind(const Pair& pair, const Touch& shadow) const;
    Contact contact_of(const Sweep& sweep, Outcome& outcome);
    void ask_host(std::span<const Sweep> sweeps, std::span<Contact> contacts);

    const Level& level_;
    std::array<Ray, batch_size> rays_;
    std::array<Mover, batch_size> movers_;
    std::array<Outcome, batch_size> outcomes_{};
    TreeWalk to_meshes_;
    TreeWalk to_triangles_;
    PairQueue<Pair> spheres_{PairType::sphere_triangle};
    PairQueue<Pair> capsules_{PairType::capsule_triangle};
    std::vector<Contact> hosts_contacts_;
};

} // namespace riposte
