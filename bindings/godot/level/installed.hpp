#pragma once

#include "level/patches.hpp"

#include <unordered_map>

namespace riposte::godot {

/// The patches that a `World` or an `Effects` has been given.
class Installed {
public:
    [[nodiscard]] bool is_behind(const Patches& patches) const { return version_ != patches.version(); }

    /// A mesh that the host has already keeps its id, so that a world that went back hashes as it did.
    template <class Host> void follow(const Patches& patches, Host& host) {
        std::unordered_map<std::uint64_t, MeshId> present;
        for (auto& [id, entry] : entries_) {
            present.emplace(entry.digest, id);
            entry.patch = nullptr;
        }
        for (const auto& [first, patch] : patches.all()) {
            const auto found = present.find(patch->digest);
            entries_[found != present.end() ? found->second : host.add_mesh(patch->mesh)] = {patch->digest,
                                                                                             patch};
        }
        std::erase_if(entries_, [&](const auto& entry) {
            if (!entry.second.patch) {
                host.remove_mesh(entry.first);
            }
            return !entry.second.patch;
        });
        version_ = patches.version();
    }

    /// The node that a triangle came from, or null.
    [[nodiscard]] const Variant* node_of(MeshId mesh, std::uint32_t triangle) const {
        const auto found = entries_.find(mesh);
        const Patch* patch = found != entries_.end() ? found->second.patch.get() : nullptr;
        return patch != nullptr
                   ? &patch->nodes.at(std::ranges::upper_bound(patch->ends, triangle) - patch->ends.begin())
                   : nullptr;
    }

    /// Each mesh's id and digest.
    [[nodiscard]] std::vector<std::int64_t> save() const {
        std::vector<std::int64_t> pairs;
        for (const auto& [id, entry] : entries_) {
            pairs.insert(pairs.end(),
                         {static_cast<std::int64_t>(id), static_cast<std::int64_t>(entry.digest)});
        }
        return pairs;
    }
    /// The host has gone back to those meshes.
    void restore(const std::vector<std::int64_t>& pairs) {
        *this = {};
        for (std::size_t i = 0; i + 1 < pairs.size(); i += 2) {
            entries_[static_cast<MeshId>(pairs[i])].digest = static_cast<std::uint64_t>(pairs[i + 1]);
        }
    }

private:
    struct Entry {
        std::uint64_t digest = 0;
        std::shared_ptr<const Patch> patch; ///< Null from a restore until it follows again.
    };

    std::map<MeshId, Entry> entries_;
    std::uint64_t version_ = 0;
};

} // namespace riposte::godot
