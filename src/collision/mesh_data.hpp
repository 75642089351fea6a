#pragma once

#include "collision/box_tree.hpp"
#include "collision/narrow_phase.hpp"

#include <riposte/mesh.hpp>

namespace riposte {

struct MeshData {
    /// One cache line each. What it is made of rides in the corners' spare numbers.
    struct alignas(64) Triangle {
        ObstacleRows rows{};

        /// Bits of `surface`.
        [[nodiscard]] std::uint32_t surface_kinds() const {
            return static_cast<std::uint32_t>(static_cast<int>(rows[0].w));
        }
        [[nodiscard]] std::size_t material() const { return static_cast<int>(rows[1].w); }
    };

    std::vector<Triangle> triangles;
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
