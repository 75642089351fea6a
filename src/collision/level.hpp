#pragma once

#include "base/transfer.hpp"
#include "collision/live_tree.hpp"
#include "collision/mesh_data.hpp"

#include <riposte/sweep.hpp>

namespace riposte {

/// The meshes that do not move, and the host's hook.
class Level {
public:
    struct Entry {
        MeshId id;
        Mesh mesh;
        bool is_removed = false; ///< It keeps its place until the level is settled.
    };

    explicit Level(LevelHook hook) : hook_(std::move(hook)) {}

    MeshId add(Mesh mesh);
    bool remove(MeshId id);
    /// Call between a change and the next so many sweeps.
    void refresh(std::size_t sweeps = 1);
    /// Likewise, for any number of them.
    void settle();

    [[nodiscard]] std::span<const Entry> meshes() const { return entries_; }
    /// Its items are indices into `meshes`.
    [[nodiscard]] TreeView tree() const { return tree_.tree().view(); }
    [[nodiscard]] const LevelHook& hook() const { return hook_; }
    /// Rises with each mesh that is added. Space that was free stays free while this is unchanged.
    [[nodiscard]] std::uint32_t additions() const { return additions_; }

    /// Only ids and hashes are saved.
    void transfer(Transfer& transfer);
    /// After a restore, looks for the meshes among those it had and in `spare`. False if one is in neither.
    [[nodiscard]] bool relink(std::span<const Mesh> spare);

private:
    struct SavedMesh {
        std::uint64_t id;
        std::uint64_t hash;

        static SavedMesh of(const Entry& entry) {
            return {static_cast<std::uint64_t>(entry.id), entry.mesh.data().hash};
        }
        bool operator==(const SavedMesh&) const = default;
    };
    friend RIPOSTE_MEMBERS(SavedMesh, id, hash);

    [[nodiscard]] Box box_of(std::uint32_t index) const;

    std::vector<Entry> entries_; ///< By id.
    std::size_t removed_ = 0;    ///< Of the entries.
    std::uint32_t additions_ = 0;
    LevelHook hook_;
    LiveTree tree_;
    std::vector<SavedMesh> saved_; ///< The same as the entries, but between a restore and `relink`.
};

} // namespace riposte
