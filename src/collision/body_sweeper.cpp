#include "collision/body_sweeper.hpp"

namespace riposte {

std::span<const BodyTouch> BodySweeper::sweep(std::span<const Sweep> sweeps,
                                              std::span<const BodyQuery> queries, bool moving) {
    touches_.clear();
    bool has_boxes = false;
    // The pairs of a sweep and a body come in a row, so it is enough to keep the better of two neighbours.
    const auto report = [&](const Pair& pair, const Touch& touch) {
        const BodyTouch found{pair.sweep, pair.body, pair.shape, touch};
        const bool rivals = !touches_.empty() && touches_.back().sweep == pair.sweep &&
                            (touches_.back().body == pair.body || !queries[pair.sweep].wants_all);
        if (!rivals) {
            touches_.push_back(found);
        } else if (found.rank() < touches_.back().rank()) {
            touches_.back() = found;
        }
    };
    const auto queue = [&](const Probe& probe, std::uint32_t shape) {
        const Body& body = bodies_.at(probe.owner);
        const bool is_box = body.type_of(shape) == Shape::Type::box;
        has_boxes = has_boxes || is_box;
        (is_box ? boxes_ : capsules_)
            .add(Mover(sweeps[probe.sweep]), body.obstacle(shape, moving), {probe.sweep, probe.owner, shape},
                 report);
    };

    for (std::uint32_t i = 0; i < sweeps.size(); ++i) {
        rays_[i] = Ray(sweeps[i]);
        to_bodies_.add({&rays_[i], bodies_.tree(), i, 0});
    }
    to_bodies_.for_each_item([&](const Probe& probe, std::uint32_t body) {
        if (!bodies_.passes(body, queries[probe.sweep].filter)) {
            return;
        }
        for (const ShapeBlock& block : bodies_.at(body).blocks()) {
            to_shapes_.add({probe.ray, {.leaves = &block.swept}, probe.sweep, body});
            if (to_shapes_.full()) {
                to_shapes_.for_each_item(queue);
            }
        }
    });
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
