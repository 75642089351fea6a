#pragma once

#include "collision/box_tree.hpp"
#include "collision/skin.hpp"

namespace riposte {

/// Sweeps are worked on this many at a time.
inline constexpr std::uint32_t batch_size = 256;

/// Calls `work(first, count)` for each batch of `total` items.
template <class Work> void in_batches(std::size_t total, Work work) {
    for (std::size_t first = 0; first < total; first += batch_size) {
        work(first, std::min<std::size_t>(batch_size, total - first));
    }
}

/// A sweep, made ready to be tested against boxes and planes. It errs on the side of touching.
struct Ray {
    Vec3 leading;  ///< The corner of the sweep's own box that goes in front.
    Vec3 trailing; ///< The opposite corner.
    Vec3 inverse_step;
    Vec3 centre;
    Vec3 step;
    float radius;                          ///< Of a sphere around all of it.
    std::array<std::uint8_t, 3> backwards; ///< For each axis: which of a box's corners is met first.

    Ray() = default;
    explicit Ray(const Sweep& sweep) : centre(sweep.from + (sweep.tail * 0.5F)), step(sweep.to - sweep.from) {
        const Vec3 half_tail = glm::abs(sweep.tail) * 0.5F;
        const float thickness = sweep.radius + (2.0F * skin_of(sweep));
        radius = thickness + half_tail.x + half_tail.y + half_tail.z;
        for (int axis = 0; axis < 3; ++axis) {
            const float reach = std::copysign(thickness + half_tail[axis], step[axis]);
            leading[axis] = centre[axis] + reach;
            trailing[axis] = centre[axis] - reach;
            inverse_step[axis] = 1.0F / (step[axis] + std::copysign(1.0e-30F, step[axis]));
            backwards[axis] = std::signbit(step[axis]) ? 1 : 0;
        }
    }
};

/// One ray in one tree.
struct Probe {
    const Ray* ray;
    TreeView tree;
    std::uint32_t sweep; ///< These two are the caller's, to tell what an item belongs to.
    std::uint32_t owner;
};

/// Takes many rays down their trees together, level by level. No branch depends on a ray, and the cache
/// misses of different rays overlap.
class TreeWalk {
public:
    [[nodiscard]] bool full() const { return probe_count_ == batch_size; }

    void add(const Probe& probe) {
        Links& start = (probe.tree.root & link::to_leaf) != 0 ? leaves_ : nodes_;
        *start.room_for(1) = probe.tree.root | probe_count_;
        ++start.size;
        probes_[probe_count_++] = probe;
    }

    /// Calls `visit(probe, item)` for each item that a ray may touch, and empties the walk.
    template <class Visit> void for_each_item(Visit visit) {
        while (reach_leaves()) {
            for (const std::uint32_t found : open_leaves()) {
                visit(probes_[link::follower(found)], link::item(found));
            }
        }
        probe_count_ = 0;
    }

    /// Lowers `fractions[probe.sweep]` to where each ray may first touch an item, and empties the walk.
    void lower_to_first_item(std::span<float> fractions);

private:
    struct Links {
        std::vector<std::uint32_t> storage;
        std::size_t size = 0;

        /// Kernels write whole vectors, so there is always a node's width more.
        std::uint32_t* room_for(std::size_t more) {
            if (storage.size() < size + more + node_width) {
                storage.resize(2 * (size + more + node_width));
            }
            return storage.data() + size;
        }
        [[nodiscard]] std::span<const std::uint32_t> all() const { return {storage.data(), size}; }
    };

    /// Goes down until a batch of leaves is found, which bounds the memory. False when none is left.
    bool reach_leaves();
    std::span<const std::uint32_t> take_leaves();
    std::span<const std::uint32_t> open_leaves();

    std::array<Probe, batch_size> probes_;
    std::uint32_t probe_count_ = 0;
    Links nodes_;
    Links leaves_;
    Links found_;
};

} // namespace riposte
