// What a step reads from the scene besides the members: the level, the groups and the view.

#include "world/world.hpp"

#include <glm/common.hpp>

namespace riposte::godot {
namespace {

Variant as_node(const Variant& node) {
    if (!node.is_a("Node")) {
        refuse("it needs a Node, not " + node.kind());
    }
    return node;
}

} // namespace

void WorldNode::add_level(const Variant& node) {
    level_.add_root(as_node(node));
}

void WorldNode::remove_level(const Variant& node) {
    if (node.is_a("Node")) {
        level_.remove_root(node);
    }
}

void WorldNode::refresh_level(const Variant& node) {
    if (node.is_nil() || level_.is_main_root(as_node(node))) { // Another may have taken its path.
        refresh_whole_level();
    } else {
        level_.refresh(node);
    }
}

Variant WorldNode::level_node() const {
    if (level_path_.call("is_empty").as<bool>()) {
        return {};
    }
    Variant node = self().call("get_node_or_null", level_path_);
    if (!node.is_object()) {
        warn("the world's level, " + level_path_.as<std::string>() + ", is not in the tree");
    }
    return node;
}

void WorldNode::update_level() {
    if (std::exchange(level_is_stale_, false)) {
        level_.refresh_all(level_node(), space_, level_mask_,
                           Variant::make(type::callable, {self(), "refresh_level"}));
    }
    level_.update();
    if (installed_.is_behind(level())) {
        installed_.follow(level(), world());
    }
}

void WorldNode::set_targets(const std::string& name, const Variant& targets) {
    for (const Variant& target : targets.items()) {
        static_cast<void>(target_of(target));
    }
    groups_[name] = targets.size() == 0 ? Variant() : targets.call("duplicate");
}

void WorldNode::update_groups() {
    const Variant tree = self().call("is_inside_tree"_n).as<bool>() ? self().call("get_tree"_n) : Variant();
    std::vector<GroupMember> members;
    for (const auto& [name, given] : std::map(groups_)) { // A new catalog may come in between.
        members.clear();
        const Variant targets =
            given.is_nil() && tree.is_object() ? tree.call("get_nodes_in_group"_n, name) : given;
        for (const Variant& target : targets.is_nil() ? std::vector<Variant>() : targets.items()) {
            if (const BodyId body = own_body(target)) {
                members.push_back({body});
            } else if (target.type() != type::object || target.is_a(space_.named("Node"))) {
                members.push_back(target_of(target));
            }
        }
        world().set_members(id_from_name(name), members);
    }
}

void WorldNode::watch_view() {
    watches_view_ = true;
    update_view();
}

void WorldNode::update_view() {
    if (!culls_ && !watches_view_) {
        return;
    }
    Variant view = view_;
    if (space_.planar && !view.call("has_area"_n).as<bool>() && self().call("is_inside_tree"_n).as<bool>()) {
        const auto to_world = self().call("get_canvas_transform"_n).call("affine_inverse"_n).as<Transform2>();
        const auto screen = self().call("get_viewport_rect"_n).as<Rect>();
        const auto corner = [&](Vec2 share) {
            return to_world * Vec3(screen.position + (screen.size * share), 1.0F);
        };
        view = Rect{corner({0, 0})};
        for (const Vec2 share : {Vec2(1, 0), Vec2(0, 1), Vec2(1, 1)}) {
            view = view.call("expand"_n, corner(share));
        }
    }
    const Vec3 a = space_.point_in(view["position"]);
    const Vec3 b = space_.point_in(view["end"]);
    const ViewBox box{glm::min(a, b), glm::max(a, b), cull_margin_ / space_.scale, culls_};
    watches_view_ = true;
    world().set_view(a == b ? std::nullopt : std::optional(box));
}

} // namespace riposte::godot
