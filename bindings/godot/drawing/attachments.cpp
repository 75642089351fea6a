#include "drawing/attachments.hpp"

namespace riposte::godot {
namespace {

void release(const Variant& node) {
    if (node.is_object()) {
        node.call("queue_free"_n);
    }
}

} // namespace

void Attachments::attach(BulletId bullet, const Variant& node) {
    if (Variant old = std::exchange(nodes_[bullet].node, node); old.object() != node.object()) {
        release(old);
    }
    node.call("set_meta", "bullet", number_of(bullet));
    node.call("set_physics_interpolation_mode", interpolation_off); // The world interpolates it.
}

Variant Attachments::node_of(BulletId bullet) const {
    const auto found = nodes_.find(bullet);
    return found != nodes_.end() && found->second.node.is_object() ? found->second.node : Variant();
}

void Attachments::update(const Easel& easel, bool may_need_scenes) {
    const Space space = easel.space;
    const auto transform_of = [&](const BulletState& state) {
        return space.transform_out(easel.between(state.previous_position, state.position), state.direction);
    };
    std::vector<std::pair<Variant, Variant>> moves;
    std::erase_if(nodes_, [&](const auto& entry) {
        const std::optional<BulletState> state = easel.world.bullet(entry.first);
        const bool stays = state && (entry.second.kind == no_def || entry.second.kind == state->kind);
        if (stays) {
            moves.emplace_back(entry.second.node, transform_of(*state));
        } else {
            release(entry.second.node);
        }
        return !stays;
    });
    std::vector<std::tuple<BulletId, Variant, Variant>> arrivals;
    for (const BulletBatch& batch :
         may_need_scenes ? easel.world.bullets() : std::span<const BulletBatch>()) {
        const Sheet* sheet = sheet_of(*batch.def, easel.library);
        const bool has_scene = sheet != nullptr && sheet->scene.is_object();
        for (std::uint32_t i = 0; has_scene && i < batch.count; ++i) {
            const BulletId id = easel.world.bullet_at(batch.indices[i]);
            if (nodes_.try_emplace(id, Attached{{}, batch.kind}).second) {
                arrivals.emplace_back(id, sheet->scene, transform_of(*easel.world.bullet(id)));
            }
        }
    }

    for (const auto& [id, scene, transform] : arrivals) {
        const Variant node = scene.call("instantiate"_n);
        if (!easel.node.is_object() || !node.is_a(space.named("Node"))) {
            release(node);
            refuse("the root of a bullet's scene must be a " + space.named("Node") + ", not " + node.kind());
        }
        attach(id, node);
        // Its `_ready` should find it in place.
        node.set("position", easel.node.call("to_local"_n, transform["origin"]));
        easel.node.call("add_child"_n, node);
        moves.emplace_back(node, transform);
    }
    for (const auto& [node, transform] : moves) {
        place_keeping_scale(node, transform);
    }
}

void Attachments::clear() {
    for (const auto& [bullet, attached] : std::exchange(nodes_, {})) {
        release(attached.node);
    }
}

} // namespace riposte::godot
