#pragma once

#include "collision/box_tree.hpp"
#include "collision/sweeps.hpp"

namespace riposte {

/// One ray in one tree.
struct Probe {
    const BoxNode* nodes;
    const BoxNode* leaves;
    const LeafPlanes* planes;
    std::uint32_t sweep;
    std::uint32_t owner; ///< The caller's, to tell what an item belongs to.
};

/// Takes many rays down their trees together, level by level. No branch depends on a ray, and the cache
/// misses of different rays overlap.
class TreeWalk {
public:
    explicit TreeWalk(Rays& rays) : rays_(rays) {}

    [[nodiscard]] bool full() const { return probe_count_ == batch_size; }

    void add(std::uint32_t sweep, const TreeView& tree, std::uint32_t owner) {
        add_each(sweep, sweep + 1, tree, owner);
    }

    void add_each(std::uint32_t first_sweep, std::uint32_t end_sweep, const TreeView& tree,
                  std::uint32_t owner = 0) {
        Links& start = (tree.root & link::to_leaf) != 0 ? leaves_ : nodes_;
        std::uint32_t* links = start.room_for(end_sweep - first_sweep);
        start.size += end_sweep - first_sweep;
        const auto [nodes, leaves, planes, root] = tree;
        std::uint32_t count = probe_count_;
        for (std::uint32_t sweep = first_sweep; sweep < end_sweep; ++sweep) {
            *links++ = root | count;
            probes_[count++] = {nodes, leaves, planes, sweep, owner};
        }
        probe_count_ = count;
    }

    /// Calls `visit(probe, item)` for each item that a ray may touch, and empties the walk.
    /// Each is first shown to `fetch`, some time ahead.
    template <class Visit, class Fetch> void for_each_item(Visit visit, Fetch fetch) {
        while (reach_leaves()) {
            const auto items = open_leaves();
            for (const std::uint32_t found : items) {
                fetch(probes_[link::follower(found)], link::item(found));
            }
            for (const std::uint32_t found : items) {
                visit(probes_[link::follower(found)], link::item(found));
            }
        }
        probe_count_ = 0;
    }
    template <class Visit> void for_each_item(Visit visit) {
        for_each_item(visit, [](const Probe& /*probe*/, std::uint32_t /*item*/) {});
    }

    /// In meshes: ends each ray where it may first touch a triangle, and empties the walk.
    void end_at_first_item();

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
        std::span<const std::uint32_t> take_last(std::size_t most) {
            const std::size_t count = std::min(most, size);
            size -= count;
            return {storage.data() + size, count};
        }
    };

    /// Goes down until a batch of leaves is found, which bounds the memory. False when none is left.
    bool reach_leaves();
    std::span<const std::uint32_t> take_leaves();
    std::span<const std::uint32_t> open_leaves();

    Rays& rays_;
    std::array<Probe, batch_size> probes_{};
    std::uint32_t probe_count_ = 0;
    Links nodes_;
    Links leaves_;
    Links found_;
};

} // namespace riposte
