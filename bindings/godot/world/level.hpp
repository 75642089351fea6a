#pragma once

#include "nodes/space.hpp"

#include <riposte/mesh.hpp>

#include <optional>

namespace riposte::godot {

/// The static geometry under some nodes, as one mesh.
class Level {
public:
    /// Takes static bodies, tile layers and grid maps that are on one of the layers in `mask`, and loose
    /// shapes and meshes.
    Level(std::span<const Variant> roots, const Space& space, std::uint32_t mask);

    /// None if nothing was found.
    [[nodiscard]] const std::optional<Mesh>& mesh() const { return mesh_; }
    /// The node that a triangle came from, and that node's index.
    [[nodiscard]] std::size_t part_of(std::uint32_t triangle) const;
    [[nodiscard]] Variant node_of(std::uint32_t triangle) const;
    [[nodiscard]] const std::vector<Variant>& nodes() const { return nodes_; }

private:
    void gather(const Variant& node, bool takes_meshes);
    void add(const std::vector<Vec3>& surface, const Transform3& frame);
    void add_tiles(const Variant& layer);
    void add_cells(const Variant& grid, bool takes_meshes);
    void add_meshes(const Variant& node);

    Space space_;
    std::uint32_t mask_;
    std::vector<Vec3> corners_;
    std::vector<Variant> nodes_;
    std::vector<std::size_t> ends_; ///< For each node, the number of the first triangle after its own.
    std::optional<Mesh> mesh_;
};

} // namespace riposte::godot
