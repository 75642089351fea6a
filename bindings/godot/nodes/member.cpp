#include "nodes/member.hpp"

#include "engine/direct.hpp"
#include "world/world.hpp"

namespace riposte::godot {

void Signals::add(const Instance& sender, const Name& signal, std::initializer_list<Variant> arguments) {
    values_.push_back(sender.self());
    values_.push_back(Variant::from(type::name, signal.raw()));
    values_.insert(values_.end(), arguments);
    sizes_.push_back(2 + arguments.size());
}

void Signals::emit() const {
    std::span<const Variant> rest = values_;
    for (const std::size_t size : sizes_) {
        if (const Object sender = rest.front().object()) {
            direct::emit_signal.call(sender, rest.subspan(1, size - 1));
        }
        rest = rest.subspan(size);
    }
}

void Member::notify(int what) {
    if (what == notification::after_enter_tree) {
        join();
    } else if (what == notification::exit_tree) {
        leave();
    } else if (what == notification::path_renamed) {
        path_ = {};
    } else if (what == notification::physics && world_ == nullptr) {
        join();
        if (world_ == nullptr && !std::exchange(has_warned_, true) &&
            !self().call("is_part_of_edited_scene").as<bool>()) {
            warn(path_of(self()) + " has found no " + Space{planar_}.named("RiposteWorld") +
                 "; add one to the scene, or set this node's `world`");
        }
    }
}

WorldNode& Member::joined() {
    join();
    if (world_ == nullptr) {
        refuse("this node is in no world",
               "put it and a " + Space{planar_}.named("RiposteWorld") + " into the tree");
    }
    return *world_;
}

Transform3 Member::frame() const {
    return world_->space().frame_of(object());
}

void Member::refuse_place() const {
    refuse(path_of(self()) + " is out of the world's range, or its transform is not finite");
}

const Variant& Member::path() {
    if (path_.is_nil()) {
        path_ = world_->self().call("get_path_to"_n, self());
    }
    return path_;
}

Variant Member::node_at(const Variant& path) const {
    return path.call("is_empty"_n).as<bool>() ? Variant() : self().call("get_node_or_null"_n, path);
}

void Member::rejoin() {
    leave();
    join();
}

void Member::join() {
    const Variant node = self();
    if (world_ != nullptr || !node.call("is_inside_tree").as<bool>()) {
        return;
    }
    std::vector<Variant> candidates{node_at(world_path_)};
    if (world_path_.call("is_empty").as<bool>()) {
        for (Variant above = node.call("get_parent"); above.is_object(); above = above.call("get_parent"_n)) {
            candidates.push_back(above);
        }
        for (const Variant& other :
             node.call("get_tree").call("get_nodes_in_group", WorldNode::group).items()) {
            if (other.call("get_viewport").object() == node.call("get_viewport").object()) {
                candidates.push_back(other);
            }
        }
    }
    for (const Variant& candidate : candidates) {
        if (auto* found = of<WorldNode>(candidate); found != nullptr && found->space().planar == planar_) {
            found->admit(*this);
            break;
        }
    }
    node.call("set_physics_process_internal", world_ == nullptr); // To look again.
}

void Member::leave() {
    if (world_ != nullptr) {
        world_->dismiss(*this);
    }
}

} // namespace riposte::godot
