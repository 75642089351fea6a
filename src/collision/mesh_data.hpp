#pragma once

#include "collision/box_tree.hpp"
#include "collision/narrow_phase.hpp"

#include <riposte/mesh.hpp>

namespace riposte {

struct MeshData {
    /// One cache line each.
    struct alignas(64) Triangle {
        Obstacle rows{};
    };
    struct Surface {
        std::uint16_t material;
        std::uint8_t kinds; ///< Bits of `surface`.
    };

    std::vector<Triangle> triangles;
    std::vector<Surface> surfaces; ///< For each triangle.
    std::vector<Material> materials;
    BoxTree tree;
    std::vector<LeafPlanes> planes;
    Box bounds;
    std::uint64_t hash = 0; ///< Equal for equal meshes. It is how a snapshot names one.

    [[nodiscard]] TreeView view() const {
        TreeView with_planes = tree.view();
        with_planes.planes = planes.data();
        return with_planes;
    }
};

} // namespace riposte
