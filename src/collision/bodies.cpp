#include "collision/bodies.hpp"

#include <string>

namespace riposte {

Result<BodyId> Bodies::add(const BodyDef& def) {
    if (slots_.used() >= limits::bodies) {
        return fail("body", "the world already has " + std::to_string(limits::bodies) + " bodies");
    }
    return Body::check(def).map([&] {
        const BodyId id = slots_.add();
        slots_[id.index].create(def);
        note_replaced(id.index);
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
    note_replaced(id.index);
    return true;
}

void Bodies::replace(BodyId id, const BodyDef& def) {
    slots_[id.index].destroy();
    slots_[id.index].create(def);
    note_replaced(id.index);
}

bool Bodies::teleport(BodyId id, const Pose& pose, std::span<const ShapeEnds> puppets_ends) {
    if (!slots_.contains(id) || !Body::check(pose)) {
        return false;
    }
    slots_[id.index].teleport(pose, puppets_ends);
    tree_.note_moved(id.index);
    aims_.changes().note_moved(id.index);
    ++version_;
    return true;
}

std::size_t Bodies::shape_count() const {
    std::size_t count = 0;
    for (std::uint32_t index = 0; index < slots_.size(); ++index) {
        count += slots_[index].shape_count();
    }
    return count;
}

void Bodies::step() {
    const auto step_one = [&](std::uint32_t index) {
        if (index + 4 < slots_.size() && !slots_[index].is_puppet()) { // Bullets have taken the cache since.
            fetch(&slots_[index + 4]);
            slots_[index + 2].fetch_step();
        }
        slots_[index].step();
        return slots_[index].bounds();
    };
    tree_.fit(slots_.size(), step_one);
    aims_.changes().note_all_moved();
    ++version_;
}

void Bodies::refresh(std::size_t sweeps) {
    tree_.refresh(slots_.size(), sweeps, [&](std::uint32_t index) { return slots_[index].bounds(); });
}

void Bodies::prepare_search() const {
    aims_.refresh(slots_.size(), [&](std::uint32_t index) { return aim_of(index); });
}

void Bodies::note_replaced(std::uint32_t index) {
    tree_.note_replaced(index);
    aims_.changes().note_replaced(index);
    ++version_;
}

void Bodies::transfer(Transfer& transfer) {
    slots_.transfer(transfer, "bodies");
    transfer.expect(slots_.size() <= limits::bodies, "bodies");
    if (transfer.is_restoring()) {
        tree_.note_all_replaced();
        aims_.changes().note_all_replaced();
        ++version_;
    }
}

} // namespace riposte
