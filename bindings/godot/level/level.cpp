#include "level/level.hpp"

#include "level/surface.hpp"

namespace riposte::godot {
namespace {

std::int64_t id_of(const Variant& node) {
    return node.call("get_instance_id"_n).as<std::int64_t>();
}

bool is_in_tree(const Variant& node) {
    return node.is_object() && node.call("is_inside_tree"_n).as<bool>();
}

} // namespace

void Level::add_root(const Variant& node) {
    roots_[id_of(node)] = node;
    refresh(node);
}

void Level::remove_root(const Variant& node) {
    roots_.erase(id_of(node));
    refresh(node);
}

void Level::refresh(const Variant& node) {
    stale_.emplace_back(id_of(node), node);
}

void Level::refresh_all(const Variant& main_root, const Space& space, std::uint32_t mask,
                        const Variant& on_change) {
    space_ = space;
    mask_ = mask;
    on_change_ = on_change;
    main_root_ = main_root.is_object() ? id_of(main_root) : 0;
    stale_.assign(roots_.begin(), roots_.end());
    if (main_root.is_object()) {
        refresh(main_root);
    }
    for (const auto& [id, entry] : entries_) {
        stale_.emplace_back(id, entry.part.node);
    }
}

void Level::update() {
    if (stale_.empty()) {
        return;
    }
    for (const auto& [id, node] : std::exchange(stale_, {})) {
        if (!trees_read_.contains(id)) {
            read_again(id, node);
        }
    }
    for (const auto& [id, owner] : std::exchange(owners_, {})) {
        if (!trees_read_.contains(id) && is_in_tree(owner)) {
            read(owner, reach_at(owner, reach_above(owner)));
        }
    }
    trees_read_ = std::unordered_set<Id>(); // Clearing would take as long as its largest size.
    patches_.build();
}

bool Level::is_main_root(const Variant& node) const {
    return id_of(node) == main_root_;
}

Level::Reach Level::reach_above(const Variant& node) const {
    const Variant parent = node.call("get_parent"_n);
    return parent.is_object() && !is_root(id_of(node))
               ? reach_below(parent, reach_at(parent, reach_above(parent)))
               : Reach::nothing;
}

Level::Reach Level::reach_at(const Variant& node, Reach above) const {
    if (node.call("is_queued_for_deletion"_n).as<bool>() ||
        (node.is_a(space_.named("CollisionObject")) && !is_static_body(node, space_))) {
        return Reach::nothing;
    }
    return is_root(id_of(node)) ? Reach::shapes_and_meshes : above;
}

Level::Reach Level::reach_below(const Variant& node, Reach at) const {
    return is_static_body(node, space_) ? std::min(at, Reach::shapes) : at;
}

/// The node above whose triangles depend on this one, or nil.
Variant Level::owner_of(const Variant& node) const {
    Variant parent = node.call("get_parent"_n);
    if (node.is_a(space_.named("CollisionShape")) || node.is_a(space_.named("CollisionPolygon"))) {
        return is_static_body(parent, space_) ? parent : Variant();
    }
    if (node.is_a("CSGShape3D") && parent.is_a("CSGShape3D")) {
        const Variant higher = owner_of(parent);
        return higher.is_object() ? higher : parent;
    }
    return node.is_a("StaticBody3D") && parent.is_a("GeometryInstance3D") ? parent : Variant();
}

void Level::read_again(Id id, const Variant& node) {
    const auto note_owner = [&](const Variant& owner) {
        if (owner.is_object()) {
            owners_.emplace(id_of(owner), owner);
        }
    };
    if (const auto known = entries_.find(id); known != entries_.end()) {
        note_owner(known->second.mesh_above);
    }
    if (!node.is_object()) {
        roots_.erase(id);
    } else if (is_root(id)) {
        listen(node, "tree_entered"_n);
        listen(node, "tree_exited"_n);
    }
    if (is_in_tree(node)) {
        note_owner(owner_of(node));
        read_tree(node, reach_above(node));
    } else {
        forget(id); // Those under it have left too.
    }
}

void Level::read_tree(const Variant& node, Reach above) {
    if (!trees_read_.insert(id_of(node)).second) {
        return;
    }
    const Reach at = reach_at(node, above);
    read(node, at);
    // Where nothing counts, there may be something to forget.
    if (at != Reach::nothing || above == Reach::nothing) {
        const Reach below = reach_below(node, at);
        for (const Variant& child : node.call("get_children"_n, node.is_a("TileMap")).items()) {
            read_tree(child, below);
        }
    }
}

void Level::read(const Variant& node, Reach at) {
    std::vector<Vec3> corners;
    if (at != Reach::nothing) {
        guarded("level",
                [&] { corners = triangles_of(node, space_, mask_, at == Reach::shapes_and_meshes); });
    }
    const Id id = id_of(node);
    if (const auto known = entries_.find(id);
        known != entries_.end() && known->second.part.corners == corners) {
        return;
    }
    forget(id);
    if (!corners.empty()) {
        patches_.add(
            entries_.emplace(id, Entry{{node, std::move(corners)}, owner_of(node)}).first->second.part);
        listen(node, "tree_exited"_n);
    }
}

void Level::forget(Id id) {
    if (const auto known = entries_.find(id); known != entries_.end()) {
        patches_.remove(known->second.part);
        entries_.erase(known);
    }
}

void Level::listen(const Variant& node, const Name& signal) const {
    const Variant name = Variant::from(type::name, signal.raw());
    if (const Variant callable = on_change_.call("bind"_n, node);
        !node.call("is_connected"_n, name, callable).as<bool>()) {
        node.call("connect"_n, name, callable);
    }
}

} // namespace riposte::godot
