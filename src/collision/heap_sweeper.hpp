#pragma once

#include "collision/body_query.hpp"
#include "collision/heap_tree.hpp"

namespace riposte {

/// Takes over the sweeps that cross the boxes of too many bodies, so that a heap does not cost its bodies
/// times its bullets.
class HeapSweeper {
public:
    explicit HeapSweeper(const Bodies& bodies) : bodies_(bodies) {}

    /// Tell it of looks at bodies that it could have spared. True once they have cost as much as its tree.
    [[nodiscard]] bool takes_over(bool moving, std::size_t looks);
    [[nodiscard]] bool is_ready(bool moving) const {
        return has_tree_ && seen_ == std::pair(bodies_.version(), moving);
    }

    /// One sweep, and what it is solved with.
    struct Task {
        const Movers& movers;
        std::uint32_t sweep;
        const BodyQuery& query;
        const SweepSlice* slice;
        PairQueue& capsules;
        PairQueue& boxes;
    };
    /// Appends the touches that it wants, and maybe others with later shapes of the same bodies.
    void sweep(const Task& task, std::vector<BodyTouch>& touches);

private:
    /// Nothing in the node has a lower rank.
    struct Lead {
        BodyTouch found;
        std::uint32_t node;
    };

    void follow(const Task& task, HeapTree::Range nodes);

    const Bodies& bodies_;
    HeapTree tree_;
    std::pair<std::uint64_t, bool> seen_{}; ///< The bodies' version, and whether they were moving.
    std::size_t looks_ = 0;
    std::optional<std::size_t> shapes_; ///< Counted once the looks have paid for that.
    bool has_tree_ = false;
    std::vector<Lead> leads_; ///< A priority queue.
};

} // namespace riposte
