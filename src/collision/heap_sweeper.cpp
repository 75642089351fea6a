#include "collision/heap_sweeper.hpp"

namespace riposte {
namespace {

constexpr auto is_later = [](const auto& lead, const auto& other) {
    return lead.found.rank() > other.found.rank();
};

/// So that what touches a shape within its skin surely touches the group around it, and no later.
void thicken(ObstacleRows& rows, bool is_box, float skin) {
    const float slack = 1.5F * skin;
    if (is_box) {
        rows[2].v += slack;
    } else {
        rows[0].w += slack;
    }
}

} // namespace

bool HeapSweeper::take_over(std::uint32_t sweep) {
    if (rays_.end[sweep] != taken && !has_paid_for_tree(looks_[sweep])) {
        looks_[sweep] = 0;
        return false;
    }
    rays_.end[sweep] = taken;
    has_taken_any_ = true;
    return true;
}

/// The tree is built once the looks that it could have spared have cost as much.
bool HeapSweeper::has_paid_for_tree(std::size_t looks) {
    if (std::exchange(version_, obstacles_.version()) != obstacles_.version()) {
        all_looks_ = 0;
        shapes_.reset();
        has_tree_ = false;
    }
    all_looks_ += looks;
    constexpr std::size_t looks_per_shape = 6;
    if (has_tree_ || all_looks_ < looks_per_shape * obstacles_.count()) {
        return has_tree_;
    }
    if (!shapes_) {
        shapes_ = obstacles_.shape_count();
    }
    if (all_looks_ > looks_per_shape * *shapes_) {
        obstacles_.list_shapes(tree_.begin_anew());
        tree_.add_roots();
        has_tree_ = true;
    }
    return has_tree_;
}

void HeapSweeper::follow(std::uint32_t sweep, HeapTree::Range nodes) {
    const bool is_sphere = movers_.sweeps->is_sphere(sweep);
    const bool ranks_by_depth = obstacles_.ranks_by_depth();
    const SweepSlice* slice = obstacles_.slice_of(sweep);
    const auto add_lead = [&](const Pair& pair, Touch touch) {
        const HeapTree::Node& node = tree_.at(pair.part);
        if (!ranks_by_depth) {
            touch.depth = 0.0F;
        } else if (node.is_loose && node.is_box && !is_sphere && touch.fraction == 0.0F) {
            touch.depth = unlimited; // A capsule in a box is not measured where it is deepest.
        }
        leads_.push_back({{touch, sweep, node.body, node.shape}, pair.part});
        std::ranges::push_heap(leads_, is_later);
    };
    for (std::uint32_t index = nodes.first; index < nodes.end; ++index) {
        const HeapTree::Node& node = tree_.at(index);
        if (!obstacles_.is_wanted(sweep, node)) {
            continue;
        }
        ObstacleRows rows = node.rows;
        if (node.is_loose) {
            thicken(rows, node.is_box, movers_.step[sweep].w);
        }
        PairQueue& pairs = node.is_box ? boxes_ : capsules_;
        pairs.next().set_obstacle(rows);
        if (slice != nullptr) {
            slice->cut(pairs.next(), node.is_box);
        }
        pairs.add(movers_, {sweep, node.body, index}, add_lead);
    }
    capsules_.flush(add_lead);
    boxes_.flush(add_lead);
}

void HeapSweeper::sweep_one(std::uint32_t sweep) {
    leads_.clear();
    follow(sweep, tree_.roots());
    while (!leads_.empty()) {
        std::ranges::pop_heap(leads_, is_later);
        const Lead lead = leads_.back();
        leads_.pop_back();
        if (tree_.at(lead.node).is_group()) {
            follow(sweep, tree_.open(lead.node));
        } else if (!obstacles_.take(lead.found)) {
            return;
        }
    }
}

void HeapSweeper::finish(std::uint32_t count) {
    for (std::uint32_t sweep = 0; sweep < count; ++sweep) {
        if (rays_.end[sweep] == taken) {
            sweep_one(sweep);
        }
    }
}

} // namespace riposte
