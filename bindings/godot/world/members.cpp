// Which nodes take part, and which bodies they stand for.

#include "world/world.hpp"

namespace riposte::godot {

void WorldNode::admit(Member& member) {
    member.seat_ = members_.insert(members_.end(), &member);
    member.path_ = {};
    member.world_ = this;
    member.on_joined();
}

void WorldNode::dismiss(Member& member) {
    if (has_begun()) {
        guarded("RiposteWorld", [&] { member.withdraw(); });
    }
    members_.erase(member.seat_);
    member.world_ = nullptr;
}

void WorldNode::claim(BodyId body, Member& member) {
    bodies_[body] = &member;
    ++bodies_made_;
}

void WorldNode::remove(BodyId body) {
    if (bodies_.erase(body) > 0) {
        world_->remove_body(body);
    }
}

Member* WorldNode::member_of(BodyId body) const {
    const auto found = bodies_.find(body);
    return found != bodies_.end() ? found->second : nullptr;
}

Variant WorldNode::node_of(BodyId body) const {
    const Member* member = member_of(body);
    return member != nullptr ? member->self() : Variant();
}

BodyId WorldNode::own_body(const Variant& node) {
    auto* member = of<Member>(node);
    return member != nullptr && member->world_ == this ? member->body() : BodyId{};
}

BodyId WorldNode::body_of(const Variant& node) {
    // A node that holds the world is a scene, not somebody in it.
    if (const BodyId body = own_body(node); body || !node.is_a("Node") || node.object() == object() ||
                                            node.call("is_ancestor_of"_n, self()).as<bool>()) {
        return body;
    }
    for (const Variant& child : node.call("get_children"_n).items()) {
        if (const BodyId body = own_body(child)) {
            return body;
        }
    }
    return {};
}

GroupMember WorldNode::target_of(const Variant& node_or_point) {
    if (node_or_point.type() != type::object) {
        return {.point = space_.point_in(node_or_point)};
    }
    const BodyId body = body_of(node_or_point);
    return {body, body ? Vec3(0.0F) : space_.frame_of(node_or_point)[3]};
}

BodyId WorldNode::aim_at(const Variant& node_or_point, std::optional<Vec3>& point) {
    const GroupMember target = target_of(node_or_point);
    point = target.body ? std::nullopt : std::optional(target.point);
    return target.body;
}

} // namespace riposte::godot
