#include "collision/level.hpp"

#include <unordered_map>
#include <utility>

namespace riposte {

MeshId Level::add(Mesh mesh) {
    entries_.push_back({MeshId{++additions_}, std::move(mesh)});
    saved_.push_back(SavedMesh::of(entries_.back()));
    tree_.note_replaced(static_cast<std::uint32_t>(entries_.size() - 1));
    return entries_.back().id;
}

bool Level::remove(MeshId id) {
    const auto found = std::ranges::lower_bound(entries_, id, {}, &Entry::id);
    if (found == entries_.end() || found->id != id || found->is_removed) {
        return false;
    }
    found->is_removed = true;
    tree_.note_replaced(static_cast<std::uint32_t>(found - entries_.begin()));
    if (++removed_ > entries_.size() / 2) {
        settle();
    }
    return true;
}

Box Level::box_of(std::uint32_t index) const {
    return entries_[index].is_removed ? Box{} : entries_[index].mesh.data().bounds;
}

void Level::refresh(std::size_t sweeps) {
    tree_.refresh(entries_.size(), sweeps, [&](std::uint32_t index) { return box_of(index); });
}

void Level::settle() {
    const bool has_holes = std::exchange(removed_, 0) > 0;
    if (has_holes) {
        std::erase_if(entries_, [](const Entry& entry) { return entry.is_removed; });
        saved_.resize(entries_.size());
        std::ranges::transform(entries_, saved_.begin(), SavedMesh::of);
    }
    if (has_holes || tree_.has_changed()) { // Closing holes renumbers the items even of a tree that is fresh.
        tree_.note_all_replaced();
        refresh();
    }
}

void Level::transfer(Transfer& transfer) {
    settle();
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
    tree_.note_all_replaced();
    return true;
}

} // namespace riposte
