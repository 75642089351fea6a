#pragma once

#include "collision/level.hpp"
#include "collision/tree_walk.hpp"

namespace riposte {

/// Sweeps against a level, with the working memory of one thread.
class LevelSweeper {
public:
    explicit LevelSweeper(const Level& level) : level_(level) {}

    /// Finds the first contact of each sweep, and returns the indices of those that have one, in order.
    /// A sweep that starts on a surface and moves away from it does not touch that surface.
    std::span<const std::uint32_t> sweep(const Sweeps& sweeps);
    /// Of the last batch.
    [[nodiscard]] const Contact& contact(std::uint32_t sweep) const { return contacts_[sweep]; }
    /// A batch of one.
    [[nodiscard]] Contact sweep(const Sweep& one);

    /// For each sweep, a fraction of it that surely touches no mesh. It is much cheaper than a sweep, and
    /// it knows nothing of the hook.
    std::span<const float> free_fractions(const Sweeps& sweeps);

private:
    struct Best {
        Touch touch;
        std::uint64_t id; ///< The mesh's index, then the triangle's.

        [[nodiscard]] std::uint32_t mesh() const { return static_cast<std::uint32_t>(id >> 32U); }
        [[nodiscard]] std::uint32_t triangle() const { return static_cast<std::uint32_t>(id); }
    };
    struct Outcome {
        Best hit;
        Best left; ///< The deepest surface that the sweep is moving away from.
    };

    template <class Drain> void walk(std::uint32_t first, std::uint32_t end, Drain drain);
    template <class Wanted>
    void touch_meshes(const Sweeps& sweeps, std::uint32_t first, std::uint32_t end, Wanted wanted);
    void offer(const Pair& pair, const Touch& touch);
    void pass_over_ground_being_left(const Sweeps& sweeps, std::uint32_t sweep);
    [[nodiscard]] const MeshData& mesh(std::uint32_t index) const {
        return level_.meshes()[index].mesh.data();
    }
    void fill_contact(std::uint32_t sweep);
    void ask_host(const Sweeps& sweeps);

    const Level& level_;
    Rays rays_;
    Movers movers_;
    TreeWalk to_meshes_{rays_};
    TreeWalk to_triangles_{rays_};
    PairQueue spheres_{PairType::sphere_triangle};
    PairQueue capsules_{PairType::capsule_triangle};
    std::array<Outcome, batch_size> outcomes_{};
    std::array<Contact, batch_size> contacts_;
    std::array<std::uint32_t, batch_size> touching_{};
    Sweeps single_;
    std::vector<Sweep> hosts_sweeps_;
    std::vector<Contact> hosts_contacts_;
};

} // namespace riposte
