#include "collision/heap_sweeper.hpp"

namespace riposte {
namespace {

constexpr auto is_later = [](const auto& lead, const auto& other) {
    return lead.found.rank() > other.found.rank();
};

/// So that what touches a shape within its skin surely touches the group around it, and no later.
void thicken(ObstacleRows& rows, bool is_box, float skin) {
    if (is_box) {
        rows[2].v += 4.0F * skin;
    } else {
        rows[0].w += 4.0F * skin;
    }
}

} // namespace

bool HeapSweeper::takes_over(bool moving, std::size_t looks) {
    if (std::exchange(seen_, {bodies_.version(), moving}) != std::pair(bodies_.version(), moving)) {
        looks_ = 0;
        shapes_.reset();
        has_tree_ = false;
    }
    looks_ += looks;
    constexpr std::size_t looks_per_shape = 6;
    if (has_tree_ || looks_ < looks_per_shape * bodies_.index_count()) {
        return has_tree_;
    }
    if (!shapes_) {
        shapes_ = bodies_.shape_count();
    }
    if (looks_ > looks_per_shape * *shapes_) {
        tree_.gather(bodies_, moving);
        has_tree_ = true;
    }
    return has_tree_;
}

void HeapSweeper::follow(const Task& task, HeapTree::Range nodes) {
    const bool is_sphere = task.movers.sweeps->is_sphere(task.sweep);
    const auto add_lead = [&](const Pair& pair, Touch touch) {
        const HeapTree::Node& node = tree_.at(pair.part);
        if (node.is_loose && node.is_box && !is_sphere && touch.fraction == 0.0F) {
            touch.depth = unlimited; // A capsule in a box is not measured where it is deepest.
        }
        leads_.push_back({{touch, task.sweep, node.body, node.shape}, pair.part});
        std::ranges::push_heap(leads_, is_later);
    };
    for (std::uint32_t index = nodes.first; index < nodes.end; ++index) {
        const HeapTree::Node& node = tree_.at(index);
        const bool is_wanted = node.count == 0 ? bodies_.is_wanted(node.body, task.query, task.slice)
                                               : node.company.may_pass(task.query.filter) &&
                                                     (node.company.grazes || !task.query.only_grazers);
        if (!is_wanted) {
            continue;
        }
        ObstacleRows rows = node.rows;
        if (node.is_loose) {
            thicken(rows, node.is_box, task.movers.step[task.sweep].w);
        }
        PairQueue& pairs = node.is_box ? task.boxes : task.capsules;
        pairs.next().set_obstacle(rows);
        if (task.slice != nullptr) {
            task.slice->cut(pairs.next(), node.is_box);
        }
        pairs.add(task.movers, {task.sweep, node.body, index}, add_lead);
    }
    task.capsules.flush(add_lead);
    task.boxes.flush(add_lead);
}

void HeapSweeper::sweep(const Task& task, std::vector<BodyTouch>& touches) {
    leads_.clear();
    follow(task, tree_.roots());
    while (!leads_.empty()) {
        std::ranges::pop_heap(leads_, is_later);
        const Lead lead = leads_.back();
        leads_.pop_back();
        if (tree_.at(lead.node).count > 0) {
            follow(task, tree_.open(lead.node));
            continue;
        }
        touches.push_back(lead.found);
        if (!task.query.wants_all && !bodies_.at(lead.found.body).state.is_invulnerable) {
            return;
        }
    }
}

} // namespace riposte
