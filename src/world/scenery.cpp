// The level and the bodies, as a host changes and queries them.

#include "base/float_mode.hpp"
#include "world/state.hpp"

namespace riposte {
namespace {

bool is_usable(const Sweep& sweep) {
    return within(sweep.from) && within(sweep.to) && within(sweep.tail) && sweep.radius >= 0.0F &&
           sweep.radius <= limits::coordinate;
}

} // namespace

MeshId World::add_mesh(Mesh mesh) {
    state_->fighters.unsettle();
    return state_->stage.level.add(std::move(mesh));
}

bool World::remove_mesh(MeshId id) {
    state_->fighters.unsettle();
    return state_->stage.level.remove(id);
}

Result<BodyId> World::add_body(const BodyDef& def) {
    const StandardFloatMode mode;
    return state_->stage.bodies.add(def);
}

Result<> World::change_body(BodyId id, const BodyDef& def) {
    const StandardFloatMode mode;
    Bodies& bodies = state_->stage.bodies;
    if (bodies.find(id) == nullptr || state_->fighters.contains(id)) {
        return fail("body", "its id is stale, or a fighter's");
    }
    return Body::check(def).map([&] { bodies.replace(id, def); });
}

bool World::remove_body(BodyId id) {
    state_->bullets.field().set_graze(id, 0.0F);
    state_->fighters.remove(id);
    return state_->stage.bodies.remove(id);
}

bool World::move_body(BodyId id, const Pose& pose) {
    const StandardFloatMode mode;
    if (state_->fighters.contains(id)) {
        return state_->fighters.place(id, pose, false);
    }
    Body* body = state_->stage.bodies.find(id);
    if (body == nullptr || !Body::check(pose)) {
        return false;
    }
    body->move(pose);
    return true;
}

bool World::teleport_body(BodyId id, const Pose& pose) {
    const StandardFloatMode mode;
    return state_->fighters.contains(id) ? state_->fighters.place(id, pose, true)
                                         : state_->stage.bodies.teleport(id, pose);
}

bool World::pose_shapes(BodyId id, std::span<const Shape> shapes) {
    const StandardFloatMode mode;
    Body* body = state_->stage.bodies.find(id);
    return body != nullptr && Body::check(shapes) && body->pose_shapes(shapes);
}

std::optional<Pose> World::body_pose(BodyId id) const {
    const Body* body = state_->stage.bodies.find(id);
    return body != nullptr ? std::optional(body->state.pose) : std::nullopt;
}

std::optional<std::uint64_t> World::body_user_data(BodyId id) const {
    const Body* body = state_->stage.bodies.find(id);
    return body != nullptr ? std::optional(body->user_data) : std::nullopt;
}

void World::sweep(std::span<const Sweep> sweeps, std::span<Contact> contacts, const BodyFilter& filter) {
    const StandardFloatMode mode;
    state_->stage.level.refresh(sweeps.size());
    state_->stage.bodies.refresh(sweeps.size());
    Workbench& bench = state_->bullets.bench();
    in_batches(std::min(sweeps.size(), contacts.size()), [&](std::size_t first, std::size_t count) {
        bench.sweeps.clear();
        for (std::size_t i = 0; i < count; ++i) {
            const bool usable = is_usable(sweeps[first + i]);
            bench.sweeps.add(usable ? sweeps[first + i] : Sweep{.surfaces = 0});
            bench.queries[i] = {usable ? filter : BodyFilter{.mask = 0}};
        }
        const auto found = contacts.subspan(first, count);
        std::ranges::fill(found, Contact{});
        for (const std::uint32_t i : bench.level.sweep(bench.sweeps)) {
            found[i] = bench.level.contact(i);
        }
        for (const BodyTouch& touch : bench.bodies.sweep(bench.sweeps, bench.queries, false)) {
            const Contact contact = bench.bodies.contact_of(touch);
            const auto rank = [](const Contact& of) {
                return std::tuple(of.fraction, -of.depth, bool(of.body), of.body.index);
            };
            found[touch.sweep] = std::ranges::min(found[touch.sweep], contact, {}, rank);
        }
    });
}

Contact World::sweep(const Sweep& one, const BodyFilter& filter) {
    Contact contact;
    sweep({&one, 1}, {&contact, 1}, filter);
    return contact;
}

} // namespace riposte
