#pragma once

#include "collision/body_query.hpp"
#include "collision/heap_tree.hpp"

#include <optional>

namespace riposte {

/// Takes over the sweeps that cross too many boxes on their walk down a tree, so that a heap does not cost
/// its bodies times its bullets.
class HeapSweeper {
public:
    /// What the sweeps are against.
    class Obstacles {
    public:
        /// Changes when they do.
        [[nodiscard]] virtual std::uint64_t version() const = 0;
        [[nodiscard]] virtual std::size_t count() const = 0;
        /// It may look at each.
        [[nodiscard]] virtual std::size_t shape_count() const = 0;
        virtual void list_shapes(std::vector<HeapTree::Node>& shapes) const = 0;

        /// For a group: whether any in it may be.
        [[nodiscard]] virtual bool is_wanted(std::uint32_t sweep, const HeapTree::Node& node) const = 0;
        [[nodiscard]] virtual const SweepSlice* slice_of(std::uint32_t sweep) const = 0;
        /// Whether, of those that a sweep starts in, the deepest comes first.
        [[nodiscard]] virtual bool ranks_by_depth() const = 0;
        /// Is given a sweep's touches in the order of their ranks, for as long as it returns true.
        virtual bool take(const BodyTouch& found) = 0;

        virtual ~Obstacles() = default;
    };

    /// It shares the walk's working memory.
    HeapSweeper(Obstacles& obstacles, Rays& rays, const Movers& movers, PairQueue& capsules, PairQueue& boxes)
        : obstacles_(obstacles), rays_(rays), movers_(movers), capsules_(capsules), boxes_(boxes) {}

    /// Calls `walk(first, end)` for the sweeps of a batch, but for those that it takes over at once.
    template <class Walk> void share(std::uint32_t count, Walk walk) {
        std::fill_n(looks_.begin(), count, 0);
        has_taken_any_ = false;
        // To find out that a sweep is in a heap takes long, so a few find out for their whole batch.
        constexpr std::uint32_t scouts = 8;
        if (!has_tree_ || count <= scouts || version_ != obstacles_.version()) {
            walk(0, count);
            return;
        }
        walk(0, scouts);
        if (std::count(rays_.end.begin(), rays_.end.begin() + scouts, taken) > scouts / 4) {
            std::fill(rays_.end.begin() + scouts, rays_.end.begin() + count, taken);
        } else {
            walk(scouts, count);
        }
    }
    /// The walk calls this for each obstacle that the sweep may have no use for, and skips it if true.
    [[nodiscard]] bool takes_over(std::uint32_t sweep) {
        return ++looks_[sweep] >= usual_looks && take_over(sweep);
    }
    [[nodiscard]] bool has_taken_any() const { return has_taken_any_; }
    /// Sweeps those that it has taken over. The queues must be empty.
    void finish(std::uint32_t count);

private:
    /// So many looks at obstacles take about as long as it does for a sweep.
    static constexpr std::uint32_t usual_looks = 256;
    /// As the end of a ray, it cuts the walk short.
    static constexpr float taken = -1.0F;

    /// Nothing in the node has a lower rank.
    struct Lead {
        BodyTouch found;
        std::uint32_t node;
    };

    bool take_over(std::uint32_t sweep);
    bool has_paid_for_tree(std::size_t looks);
    void follow(std::uint32_t sweep, HeapTree::Range nodes);
    void sweep_one(std::uint32_t sweep);

    Obstacles& obstacles_;
    Rays& rays_;
    const Movers& movers_;
    PairQueue& capsules_;
    PairQueue& boxes_;
    BatchColumn<std::uint32_t> looks_{};
    bool has_taken_any_ = false;

    // For one version of the obstacles.
    std::uint64_t version_ = 0;
    std::size_t all_looks_ = 0;
    std::optional<std::size_t> shapes_; ///< Counted once the looks have paid for that.
    bool has_tree_ = false;
    HeapTree tree_;
    std::vector<Lead> leads_; ///< A priority queue.
};

} // namespace riposte
