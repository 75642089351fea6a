#include "collision/body_sweeper.hpp"

#include <utility>

namespace riposte {
namespace {

/// Cuts the way of the next pair's obstacle down to a slice of the step.
void keep_slice(Pairs& pairs, bool is_box, const SweepSlice& slice) {
    const auto cut = [&](std::size_t start_row, std::size_t end_row) {
        Row& start = pairs.obstacles[start_row][pairs.count];
        Row& end = pairs.obstacles[end_row][pairs.count];
        const Vec3 way = end.v - start.v;
        end.set(start.v + (way * slice.end), end.w);
        start.set(start.v + (way * slice.start), start.w);
    };
    if (is_box) {
        cut(0, 1);
    } else {
        cut(0, 2);
        cut(1, 3);
    }
}

/// Calls `open(probe, body)` for each sweep's only body, or else for those that the tree finds.
template <class Open, class Fetch>
void for_each_candidate(TreeWalk& walk, const TreeView& tree, std::uint32_t sweeps,
                        std::span<const std::uint32_t> only_bodies, Open open, Fetch fetch) {
    if (only_bodies.empty()) {
        walk.add_each(0, sweeps, tree);
        walk.for_each_item(open, fetch);
    }
    for (std::uint32_t i = 0; i < only_bodies.size(); ++i) {
        open({.sweep = i}, only_bodies[i]);
    }
}

} // namespace

/// The pairs of a sweep and a body come in a row, so it is enough to keep the better of two neighbours.
inline void BodySweeper::offer(const Pair& pair, const Touch& touch, bool wants_all) {
    const auto can_be_hurt = [&](std::uint32_t body) { return !bodies_.at(body).state.is_invulnerable; };
    if (!wants_all && can_be_hurt(pair.owner)) { // In a heap of bodies, this spares most of them.
        rays_.end[pair.sweep] = std::min(rays_.end[pair.sweep], touch.fraction);
    }
    BodyTouch* last = touches_.empty() ? nullptr : &touches_.back();
    const bool are_rivals =
        last != nullptr && last->sweep == pair.sweep &&
        (last->body == pair.owner || (!wants_all && can_be_hurt(last->body) && can_be_hurt(pair.owner)));
    if (!are_rivals || std::tuple(touch.rank(), pair.owner, pair.part) < last->rank()) {
        BodyTouch& kept = are_rivals ? *last : touches_.emplace_back();
        kept.touch = touch;
        kept.sweep = pair.sweep;
        kept.body = pair.owner;
        kept.shape = pair.part;
    }
}

std::span<const BodyTouch> BodySweeper::sweep(const Sweeps& sweeps, std::span<const BodyQuery> queries,
                                              bool moving, std::span<const SweepSlice> slices,
                                              std::span<const std::uint32_t> only_bodies) {
    touches_.clear();
    rays_.aim(sweeps);
    movers_.take(sweeps);
    bool has_boxes = false;
    const auto report = [&](const Pair& pair, const Touch& touch) {
        offer(pair, touch, queries[pair.sweep].wants_all);
    };
    const auto queue = [&](const Probe& probe, std::uint32_t shape) {
        const Body& body = bodies_.at(probe.owner);
        const bool is_box = body.is_box(shape);
        has_boxes = has_boxes || is_box;
        PairQueue& pairs = is_box ? boxes_ : capsules_;
        body.set_obstacle(pairs.next(), shape, moving);
        if (!slices.empty()) {
            keep_slice(pairs.next(), is_box, slices[probe.sweep]);
        }
        pairs.add(movers_, {probe.sweep, probe.owner, shape}, report);
    };

    std::size_t enclosed = 0;
    std::pair last_enclosed(~0U, 0U);
    const auto is_wanted = [&](const Probe& probe, std::uint32_t body) {
        return bodies_.passes(body, queries[probe.sweep].filter) &&
               (slices.empty() || slices[probe.sweep].spared_body != body);
    };
    const auto fetch_shapes = [&](const Probe& probe, std::uint32_t body) {
        if (bodies_.outgrow_caches() && is_wanted(probe, body)) {
            bodies_.at(body).fetch_shapes();
        }
    };
    const auto open = [&](const Probe& probe, std::uint32_t body) {
        if (!is_wanted(probe, body)) {
            return;
        }
        for (std::uint32_t block = 0; block < bodies_.at(body).block_count(); ++block) {
            if (std::exchange(last_enclosed, {body, block}) != std::pair(body, block)) {
                if (enclosed == swept_.size()) {
                    to_shapes_.for_each_item(queue);
                    enclosed = 0;
                }
                bodies_.at(body).enclose(block, swept_[enclosed++]);
            }
            to_shapes_.add(probe.sweep, {.leaves = &swept_[enclosed - 1]}, body);
            if (to_shapes_.full()) {
                to_shapes_.for_each_item(queue);
            }
        }
    };
    for_each_candidate(to_bodies_, bodies_.tree(), sweeps.count, only_bodies, open, fetch_shapes);
    to_shapes_.for_each_item(queue);
    capsules_.flush(report);
    boxes_.flush(report);
    if (has_boxes) {
        keep_first_touch_of_each_body();
    }
    return touches_;
}

/// Boxes have a queue of their own, whose touches break the rows.
void BodySweeper::keep_first_touch_of_each_body() {
    const auto meeting = [](const BodyTouch& found) { return std::pair(found.sweep, found.body); };
    std::ranges::sort(touches_, {},
                      [&](const BodyTouch& found) { return std::pair(meeting(found), found.rank()); });
    touches_.erase(std::ranges::unique(touches_, {}, meeting).begin(), touches_.end());
}

} // namespace riposte
