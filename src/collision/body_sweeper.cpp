#include "collision/body_sweeper.hpp"

#include <utility>

namespace riposte {

/// The pairs of a sweep and a body come in a row, so it is enough to keep the better of two neighbours.
inline void BodySweeper::offer(const Pair& pair, const Touch& touch) {
    const bool wants_all = batch_.queries[pair.sweep].wants_all;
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

inline auto BodySweeper::reporter() {
    return [this](const Pair& pair, const Touch& touch) { offer(pair, touch); };
}

inline void BodySweeper::pair_with_shapes() {
    to_shapes_.for_each_item([this](const Probe& probe, std::uint32_t shape) {
        const Body& body = bodies_.at(probe.owner);
        const bool is_box = body.is_box(shape);
        batch_.has_boxes = batch_.has_boxes || is_box;
        PairQueue& pairs = is_box ? boxes_ : capsules_;
        body.set_obstacle(pairs.next(), shape, batch_.moving);
        if (const SweepSlice* slice = slice_of(probe.sweep)) {
            slice->cut(pairs.next(), is_box);
        }
        pairs.add(movers_, {probe.sweep, probe.owner, shape}, reporter());
    });
}

inline void BodySweeper::open(std::uint32_t sweep, std::uint32_t body) {
    for (std::uint32_t block = 0; block < bodies_.at(body).block_count(); ++block) {
        if (std::exchange(batch_.last_enclosed, {body, block}) != std::pair(body, block)) {
            if (batch_.enclosed == swept_.size()) {
                pair_with_shapes();
                batch_.enclosed = 0;
            }
            bodies_.at(body).enclose(block, swept_[batch_.enclosed++]);
        }
        to_shapes_.add(sweep, {.leaves = &swept_[batch_.enclosed - 1]}, body);
        if (to_shapes_.full()) {
            pair_with_shapes();
        }
    }
}

void BodySweeper::walk(std::uint32_t first, std::uint32_t end) {
    const auto look = [this](const Probe& probe, std::uint32_t body) {
        const bool is_of_use = is_wanted(probe.sweep, body);
        const bool may_be_spared = !is_of_use || !batch_.queries[probe.sweep].wants_all;
        if (may_be_spared && heap_.takes_over(probe.sweep)) {
            return;
        }
        if (is_of_use) {
            open(probe.sweep, body);
        }
    };
    const auto fetch = [this](const Probe& probe, std::uint32_t body) {
        if (bodies_.outgrow_caches() && is_wanted(probe.sweep, body)) {
            bodies_.at(body).fetch_shapes();
        }
    };
    to_bodies_.add_each(first, end, bodies_.tree());
    to_bodies_.for_each_item(look, fetch);
}

std::span<const BodyTouch> BodySweeper::sweep(const Sweeps& sweeps, std::span<const BodyQuery> queries,
                                              bool moving, std::span<const SweepSlice> slices,
                                              std::span<const std::uint32_t> only_bodies) {
    batch_ = {queries, slices, moving};
    touches_.clear();
    rays_.aim(sweeps);
    movers_.take(sweeps);
    if (only_bodies.empty()) {
        heap_.share(sweeps.count, [this](std::uint32_t first, std::uint32_t end) { walk(first, end); });
    }
    for (std::uint32_t i = 0; i < only_bodies.size(); ++i) {
        if (is_wanted(i, only_bodies[i])) {
            open(i, only_bodies[i]);
        }
    }
    pair_with_shapes();
    capsules_.flush(reporter());
    boxes_.flush(reporter());
    const bool has_heap = only_bodies.empty() && heap_.has_taken_any();
    if (has_heap) {
        heap_.finish(sweeps.count);
    }
    if (batch_.has_boxes || has_heap) {
        keep_first_touch_of_each_body();
    }
    return touches_;
}

/// The touches of boxes, which have a queue of their own, and those found in a heap break the rows.
void BodySweeper::keep_first_touch_of_each_body() {
    const auto meeting = [](const BodyTouch& found) { return std::pair(found.sweep, found.body); };
    std::ranges::sort(touches_, {},
                      [&](const BodyTouch& found) { return std::pair(meeting(found), found.rank()); });
    touches_.erase(std::ranges::unique(touches_, {}, meeting).begin(), touches_.end());
}

void BodySweeper::list_shapes(std::vector<HeapTree::Node>& shapes) const {
    Pairs pairs;
    for (std::uint32_t index = 0; index < bodies_.index_count(); ++index) {
        const Body& body = bodies_.at(index);
        for (std::uint32_t shape = 0, end = body.shape_count(); shape < end; ++shape) {
            body.set_obstacle(pairs, shape, batch_.moving);
            shapes.push_back({.rows = pairs.next_obstacle(),
                              .company = bodies_.company_of(index),
                              .body = index,
                              .shape = shape,
                              .is_box = body.is_box(shape)});
        }
    }
}

bool BodySweeper::is_wanted(std::uint32_t sweep, const HeapTree::Node& node) const {
    const BodyQuery& query = batch_.queries[sweep];
    return node.is_group()
               ? node.company.may_pass(query.filter) && (node.company.grazes || !query.only_grazers)
               : is_wanted(sweep, node.body);
}

bool BodySweeper::take(const BodyTouch& found) {
    touches_.push_back(found);
    return batch_.queries[found.sweep].wants_all || bodies_.at(found.body).state.is_invulnerable;
}

} // namespace riposte
