#pragma once

#include <riposte/mesh.hpp>

#include <array>
#include <vector>

namespace riposte::cli {

/// Its corners, in order round it.
using Quad = std::array<Vec3, 4>;

class LevelBuilder {
public:
    void add(const Quad& quad, const Material& material = {}) {
        for (const std::size_t corner : {0U, 1U, 2U, 0U, 2U, 3U}) {
            indices_.push_back(static_cast<std::uint32_t>(vertices_.size()));
            vertices_.push_back(quad[corner]);
        }
        triangle_materials_.insert(triangle_materials_.end(), 2,
                                   static_cast<std::uint16_t>(materials_.size()));
        materials_.push_back(material);
    }

    /// A rectangle that reaches `half_width` to each side of a line in the plane x = 0.
    void add_strip(Vec3 near, Vec3 far, float half_width, const Material& material = {}) {
        const Vec3 across{half_width, 0.0F, 0.0F};
        add({near - across, far - across, far + across, near + across}, material);
    }

    [[nodiscard]] Result<Mesh> build() const {
        return Mesh::build({vertices_, indices_, materials_, triangle_materials_});
    }

private:
    std::vector<Vec3> vertices_;
    std::vector<std::uint32_t> indices_;
    std::vector<Material> materials_;
    std::vector<std::uint16_t> triangle_materials_;
};

} // namespace riposte::cli
