#include "collision/level.hpp"

#include <unordered_map>
#include <utility>

namespace riposte {

MeshId Level::add(Mesh mesh) {
    entries_.push_back({MeshId{++additions_}, std::move(mesh)});
    saved_.push_back(SavedMesh::of(entries_.back()));
    stale_ = true;
    return entries_.back().id;
}

bool Level::remove(MeshId id) {
    const auto found = std::ranges::lower_bound(entries_, id, {}, &Entry::id);
    if (found == entries_.end() || found->id != id) {
        return false;
    }
    saved_.erase(saved_.begin() + (found - entries_.begin()));
    entries_.erase(found);
    stale_ = true;
    return true;
}

void Level::refresh() {
    if (std::exchange(stale_, false)) {
        std::vector<Box> boxes(entries_.size());
        std::ranges::transform(entries_, boxes.begin(),
                               [](const Entry& entry) { return entry.mesh.data().bounds; });
        tree_.build(boxes);
    }
}

void Level::transfer(Transfer& transfer) {
    transfer.list(saved_, "meshes");
    transfer.value(additions_, "meshes_added");
    transfer.expect(!transfer.is_admitting() || (std::ranges::adjacent_find(saved_, std::greater_equal(),
                                                                            &SavedMesh::id) == saved_.end() &&
                                                 (saved_.empty() || saved_.back().id <= additions_)),
                    "meshes");
}

bool Level::relink(std::span<const Mesh> spare) {
    if (std::ranges::equal(saved_, entries_, {}, {}, SavedMesh::of)) {
        return true;
    }
    std::unordered_map<std::uint64_t, const Mesh*> known;
    for (const Entry& entry : entries_) {
        known.emplace(entry.mesh.data().hash, &entry.mesh);
    }
    for (const Mesh& mesh : spare) {
        known.emplace(mesh.data().hash, &mesh);
    }
    std::vector<Entry> restored;
    for (const SavedMesh& mesh : saved_) {
        const auto found = known.find(mesh.hash);
        if (found == known.end()) {
            return false;
        }
        restored.push_back({static_cast<MeshId>(mesh.id), *found->second});
    }
    entries_ = std::move(restored);
    stale_ = true;
    return true;
}

} // namespace riposte
