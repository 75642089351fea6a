#include "level/patches.hpp"

#include <glm/common.hpp>

#include <numeric>

namespace riposte::godot {
namespace {

constexpr std::size_t most_triangles = 1024;

bool is_too_much(std::size_t parts, std::size_t corners) {
    return parts > 1 && corners > 3 * most_triangles;
}

/// The bits of three coordinates in turn, in half metres.
std::uint64_t cell_at(Vec3 point) {
    constexpr std::uint32_t bits = 21;
    constexpr std::uint32_t last = (1U << bits) - 1;
    constexpr std::uint32_t origin = last / 3; // Far from every cut, since levels lie around it.
    const glm::uvec3 place(glm::clamp((point * 2.0F) + Vec3(origin), Vec3(0.0F), Vec3(last)));
    std::uint64_t cell = 0;
    for (std::uint32_t bit = bits; bit-- > 0;) {
        for (const std::uint32_t along : {place.x, place.z, place.y}) {
            cell = (cell << 1U) | ((along >> bit) & 1U);
        }
    }
    return cell;
}

std::string_view bytes_of(const std::vector<Vec3>& corners) {
    return {reinterpret_cast<const char*>(corners.data()), corners.size() * sizeof(Vec3)};
}

Patch patch_of(std::vector<const Part*> parts) {
    std::ranges::stable_sort(parts, {},
                             [](const Part* part) { return std::pair(part->cell, bytes_of(part->corners)); });
    std::vector<Vec3> corners;
    std::vector<Variant> nodes;
    std::vector<std::size_t> ends;
    for (const Part* part : parts) {
        corners.insert(corners.end(), part->corners.begin(), part->corners.end());
        nodes.push_back(part->node);
        ends.push_back(corners.size() / 3);
    }
    std::vector<std::uint32_t> indices(corners.size());
    std::iota(indices.begin(), indices.end(), 0);
    return {must(Mesh::build({corners, indices})), std::hash<std::string_view>()(bytes_of(corners)),
            std::move(nodes), std::move(ends)};
}

} // namespace

Part::Part(Variant of, std::vector<Vec3> its_corners) : node(std::move(of)), corners(std::move(its_corners)) {
    Vec3 low = corners.front();
    Vec3 high = low;
    for (const Vec3 corner : corners) {
        low = glm::min(low, corner);
        high = glm::max(high, corner);
    }
    cell = cell_at((low + high) / 2.0F);
}

void Patches::Piece::add(const Part& part) {
    parts.push_back(&part);
    corners += part.corners.size();
}

void Patches::add(const Part& part) {
    const auto piece = piece_of(part);
    piece->second.add(part);
    split(piece);
}

void Patches::remove(const Part& part) {
    const auto piece = piece_of(part);
    std::erase(piece->second.parts, &part);
    piece->second.corners -= part.corners.size();
    merge(piece);
}

void Patches::split(Pieces::iterator piece) {
    changed_.insert(piece->first);
    Piece& low = piece->second;
    if (low.cells == 1 || !is_too_much(low.parts.size(), low.corners)) {
        return;
    }
    const Piece whole = std::exchange(low, {low.cells / 2, {}, 0});
    const auto high = pieces_.emplace(piece->first + low.cells, low).first;
    for (const Part* part : whole.parts) {
        (part->cell < high->first ? low : high->second).add(*part);
    }
    split(piece);
    split(high);
}

void Patches::merge(Pieces::iterator piece) {
    changed_.insert(piece->first);
    const auto twin = pieces_.find(piece->first ^ piece->second.cells);
    if (twin == pieces_.end() || twin->second.cells != piece->second.cells ||
        is_too_much(piece->second.parts.size() + twin->second.parts.size(),
                    piece->second.corners + twin->second.corners)) {
        return;
    }
    const auto [low, high] = piece->first < twin->first ? std::pair(piece, twin) : std::pair(twin, piece);
    for (const Part* part : high->second.parts) {
        low->second.add(*part);
    }
    low->second.cells *= 2;
    changed_.insert(high->first);
    pieces_.erase(high);
    merge(low);
}

void Patches::build() {
    version_ += changed_.empty() ? 0 : 1;
    for (const std::uint64_t first : std::exchange(changed_, {})) {
        patches_.erase(first);
        if (const auto piece = pieces_.find(first); piece != pieces_.end() && !piece->second.parts.empty()) {
            guarded("level",
                    [&] { patches_.emplace(first, std::make_shared<Patch>(patch_of(piece->second.parts))); });
        }
    }
}

std::vector<Mesh> Patches::meshes() const {
    std::vector<Mesh> meshes;
    meshes.reserve(patches_.size());
    for (const auto& [first, patch] : patches_) {
        meshes.push_back(patch->mesh);
    }
    return meshes;
}

} // namespace riposte::godot
