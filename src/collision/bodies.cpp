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
        tree_.note_replaced(id.index);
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
    tree_.note_replaced(id.index);
    return true;
}

void Bodies::replace(BodyId id, const BodyDef& def) {
    slots_[id.index].destroy();
    slots_[id.index].create(def);
    tree_.note_replaced(id.index);
}

bool Bodies::teleport(BodyId id, const Pose& pose, std::span<const ShapeEnds> puppets_ends) {
    if (!slots_.contains(id) || !Body::check(pose)) {
        return false;
    }
    slots_[id.index].teleport(pose, puppets_ends);
    tree_.note_moved(id.index);
    return true;
}

void Bodies::step() {
    const auto step_one = [&](std::uint32_t index) {
        slots_[index].step();
        return slots_[index].bounds();
    };
    if (tree_.fit(slots_.size(), step_one)) {
        sum_up_tree();
    }
}

void Bodies::refresh(std::size_t sweeps) {
    if (tree_.refresh(slots_.size(), sweeps, [&](std::uint32_t index) { return slots_[index].bounds(); })) {
        sum_up_tree();
    }
}

void Bodies::sum_up_tree() {
    companies_.clear();
    sum_up(tree().root);
}

Bodies::Company Bodies::sum_up(std::uint32_t branch) {
    const bool is_leaf = (branch & link::to_leaf) != 0;
    const BoxNode& node = tree().at(branch);
    const auto alone = [&](const Body::State& body) { // A dead fighter is on no layer until it is revived.
        return body.is_object ? Company{} : Company{body.layers != 0 ? body.layers : all_layers, body.team};
    };
    Company all;
    for (std::size_t lane = 0; lane < node_width && node.uses(lane); ++lane) {
        const std::uint32_t next = node.links[lane];
        if (const Company some = is_leaf ? alone(slots_[link::item(next)].state) : sum_up(next);
            some.layers != 0) {
            all = {all.layers | some.layers, all.layers == 0 || all.team == some.team ? some.team : Team{0}};
        }
    }
    companies_.resize(std::max(companies_.size(), link::place(branch) + 1), {all_layers, 0});
    return companies_[link::place(branch)] = all;
}

void Bodies::transfer(Transfer& transfer) {
    slots_.transfer(transfer, "bodies");
    transfer.expect(slots_.size() <= limits::bodies, "bodies");
    if (transfer.is_restoring()) {
        tree_.note_all_replaced();
    }
}

} // namespace riposte
