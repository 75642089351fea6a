#pragma once

#include "collision/company.hpp"
#include "collision/live_tree.hpp"
#include "collision/nearest.hpp"

#include <optional>

namespace riposte {

/// Finds the nearest enemy. It holds points and not the boxes of bodies, which tell nothing in a heap, and it
/// costs nothing while nobody searches.
class PointTree {
public:
    struct Point {
        Vec3 at;
        Company company;
        float girth = 0.0F; ///< How much nearer it counts.
    };

    /// A search loses as much time to a patch in a tree as this many sweeps do.
    static constexpr std::size_t sweeps_per_search = 32;

    /// Tell it of each change. An item whose team, layers or girth have changed was replaced.
    [[nodiscard]] LiveTree& changes() { return tree_; }

    /// Call before a search. `point_of(item)` is empty for one that is none. Without changes it writes
    /// nothing.
    template <class PointOf> void refresh(std::size_t items, PointOf point_of) {
        const auto box_of = [&](std::uint32_t item) {
            const std::optional<Point> point = point_of(item);
            widest_ = std::max(widest_, point ? point->girth : 0.0F);
            return point ? Box{point->at, point->at} : Box{};
        };
        if (tree_.has_changed() && tree_.refresh(items, sweeps_per_search, box_of)) {
            summaries_.clear();
            widest_ = sum_up(tree_.tree().view().root, point_of).girth;
        }
    }

    /// The nearest item within `range` that `accept(item)` wants; of equals, the lowest. It is asked only
    /// about the nearest so far, and must refuse those that are off the filter's layers or of its team.
    template <class PointOf, class Accept>
    [[nodiscard]] std::optional<std::uint32_t> nearest(Vec3 from, float range, const BodyFilter& filter,
                                                       PointOf point_of, Accept accept) const {
        const auto summary_of = [&](std::uint32_t branch) {
            return link::place(branch) < summaries_.size() ? summaries_[link::place(branch)] : anybody;
        };
        return search(tree_.tree().view(), widest_, from, range, filter, summary_of, point_of, accept);
    }

    /// The same in a tree of boxes, from which no point counts as more than `slack` away.
    template <class PointOf, class Accept>
    [[nodiscard]] static std::optional<std::uint32_t>
    nearest_in(const TreeView& tree, float slack, Vec3 from, float range, PointOf point_of, Accept accept) {
        return search(
            tree, slack, from, range, {}, [](std::uint32_t /*branch*/) { return anybody; }, point_of, accept);
    }

private:
    static constexpr std::uint32_t none = ~0U;

    /// Of the points under one branch.
    struct Summary {
        Company company;
        float girth; ///< The widest.
        std::uint32_t lowest;
    };
    static constexpr Summary anybody{{.layers = all_layers}, unlimited, 0};

    template <class SummaryOf, class PointOf, class Accept>
    static std::optional<std::uint32_t> search(const TreeView& tree, float slack, Vec3 from, float range,
                                               const BodyFilter& filter, SummaryOf summary_of,
                                               PointOf& point_of, Accept& accept) {
        std::pair best(range, none);
        slack *= 1.0001F;
        float reach = range + slack;
        const auto may_hold_better = [&](std::uint32_t branch, Vec3 closest) {
            const Summary some = summary_of(branch);
            return some.company.may_pass(filter) &&
                   std::pair(distance(closest, from) - some.girth, some.lowest) < best;
        };
        visit_nearest(tree, from, reach, may_hold_better, [&](std::uint32_t item) {
            const std::optional<Point> point = point_of(item);
            const float metres = point ? distance(point->at, from) - point->girth : unlimited;
            if (point && std::pair(metres, item) < best && accept(item)) {
                best = {metres, item};
                reach = metres + slack;
            }
        });
        return best.second != none ? std::optional(best.second) : std::nullopt;
    }

    template <class PointOf> Summary sum_up(std::uint32_t branch, PointOf& point_of) {
        const auto alone = [&](std::uint32_t item) {
            const Point point = point_of(item).value_or(Point{});
            return Summary{point.company, point.girth, item};
        };
        const BoxNode& node = tree_.tree().view().at(branch);
        Summary all{{}, 0.0F, none};
        for (std::size_t lane = 0; lane < node_width && node.uses(lane); ++lane) {
            const std::uint32_t next = node.links[lane];
            const Summary some =
                (branch & link::to_leaf) != 0 ? alone(link::item(next)) : sum_up(next, point_of);
            all.company.add(some.company);
            all.girth = std::max(all.girth, some.girth);
            all.lowest = std::min(all.lowest, some.lowest);
        }
        summaries_.resize(std::max(summaries_.size(), link::place(branch) + 1), anybody);
        return summaries_[link::place(branch)] = all;
    }

    LiveTree tree_;
    std::vector<Summary> summaries_; ///< By `link::place`. A patch has none, or `anybody`.
    float widest_ = 0.0F;
};

} // namespace riposte
