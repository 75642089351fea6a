#pragma once

#include "level/patches.hpp"
#include "nodes/space.hpp"

#include <unordered_map>
#include <unordered_set>

namespace riposte::godot {

/// The static geometry under some nodes. It reads only the nodes that it is told of, at the next `update`.
class Level {
public:
    void add_root(const Variant& node);
    void remove_root(const Variant& node);
    /// With all that is under it.
    void refresh(const Variant& node);
    /// `main_root` may be nil. `on_change` is called with a node that leaves the tree, or a root that enters.
    void refresh_all(const Variant& main_root, const Space& space, std::uint32_t mask,
                     const Variant& on_change);
    void update();

    [[nodiscard]] bool is_main_root(const Variant& node) const;
    [[nodiscard]] const Patches& patches() const { return patches_; }

private:
    using Id = std::int64_t;
    /// What counts at a place in the tree.
    enum class Reach : std::uint8_t { nothing, shapes, shapes_and_meshes };
    struct Entry {
        Part part;
        Variant mesh_above; ///< Its parent, if it stands for that.
    };

    [[nodiscard]] bool is_root(Id id) const { return id == main_root_ || roots_.contains(id); }
    [[nodiscard]] Reach reach_above(const Variant& node) const;
    [[nodiscard]] Reach reach_at(const Variant& node, Reach above) const;
    [[nodiscard]] Reach reach_below(const Variant& node, Reach at) const;
    [[nodiscard]] Variant owner_of(const Variant& node) const;
    void read_again(Id id, const Variant& node);
    void read_tree(const Variant& node, Reach above);
    void read(const Variant& node, Reach at);
    void forget(Id id);
    void listen(const Variant& node, const Name& signal) const;

    Space space_;
    std::uint32_t mask_ = 0;
    Variant on_change_;
    Id main_root_ = 0;
    std::map<Id, Variant> roots_;
    std::vector<std::pair<Id, Variant>> stale_;
    // In the present update:
    std::unordered_set<Id> trees_read_;
    std::map<Id, Variant> owners_;

    std::map<Id, Entry> entries_;
    Patches patches_;
};

} // namespace riposte::godot
