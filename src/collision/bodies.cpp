#include "collision/bodies.hpp"

#include <string>
#include <utility>

namespace riposte {

Result<BodyId> Bodies::add(const BodyDef& def) {
    if (slots_.used() >= limits::bodies) {
        return fail("body", "the world already has " + std::to_string(limits::bodies) + " bodies");
    }
    return Body::check(def).map([&] {
        const BodyId id = slots_.add();
        slots_[id.index].create(def);
        rebuild_tree_later();
        return id;
    });
}

bool Bodies::remove(BodyId id) {
    if (!slots_.contains(id)) {
        return false;
    }
    slots_[id.index].destroy();
    slots_.retire(id.index);
    slots_.recycle({&id.index, 1});
    rebuild_tree_later();
    return true;
}

void Bodies::replace(BodyId id, const BodyDef& def) {
    slots_[id.index].destroy();
    slots_[id.index].create(def);
    rebuild_tree_later();
}

bool Bodies::teleport(BodyId id, const Pose& pose, std::span<const ShapeEnds> puppets_ends) {
    if (!slots_.contains(id) || !Body::check(pose)) {
        return false;
    }
    slots_[id.index].teleport(pose, puppets_ends);
    tree_is_stale_ = true;
    return true;
}

void Bodies::step() {
    bounds_.resize(slots_.size());
    for (std::uint32_t index = 0; index < slots_.size(); ++index) {
        slots_[index].step();
        bounds_[index] = slots_[index].bounds();
    }
    tree_is_stale_ = false;
    fit_tree();
}

void Bodies::refresh() {
    if (!std::exchange(tree_is_stale_, false)) {
        return;
    }
    bounds_.resize(slots_.size());
    for (std::uint32_t index = 0; index < slots_.size(); ++index) {
        bounds_[index] = slots_[index].bounds();
    }
    fit_tree();
}

void Bodies::fit_tree() {
    // Refitting is cheaper, but the tree loosens as bodies wander from their neighbours.
    constexpr std::uint32_t refits_per_build = 15;
    if (refits_left_ > 0) {
        tree_.refit(bounds_);
        --refits_left_;
    } else {
        tree_.build(bounds_);
        refits_left_ = refits_per_build;
    }
}

void Bodies::transfer(Transfer& transfer) {
    slots_.transfer(transfer, "bodies");
    transfer.expect(slots_.size() <= limits::bodies, "bodies");
    if (transfer.is_restoring()) {
        rebuild_tree_later();
    }
}

} // namespace riposte
