#pragma once

#include <riposte/mesh.hpp>

#include <array>
#include <vector>

namespace riposte::test {

/// The triangles of one mesh. The front of each is the side from which its corners run anticlockwise.
struct Triangles {
    std::vector<Vec3> vertices;
    std::vector<std::uint32_t> indices;
    std::vector<Material> materials;
    std::vector<std::uint16_t> triangle_materials;

    [[nodiscard]] std::uint32_t size() const { return static_cast<std::uint32_t>(indices.size() / 3); }
    [[nodiscard]] std::array<Vec3, 3> corners(std::size_t triangle) const {
        const std::uint32_t* index = &indices[triangle * 3];
        return {vertices[index[0]], vertices[index[1]], vertices[index[2]]};
    }
    [[nodiscard]] Material material(std::size_t triangle) const {
        return materials.empty() ? Material{}
                                 : materials[triangle_materials.empty() ? 0 : triangle_materials[triangle]];
    }
    [[nodiscard]] Mesh build() const {
        return Mesh::build({vertices, indices, materials, triangle_materials}).value();
    }

    void add_triangle(Vec3 a, Vec3 b, Vec3 c) {
        for (const Vec3 corner : {a, b, c}) {
            indices.push_back(static_cast<std::uint32_t>(vertices.size()));
            vertices.push_back(corner);
        }
    }

    /// A sheet of quads with corners at `point(column, row)`, less those for which `is_hole(column, row)`.
    template <class Point, class IsHole>
    void add_grid(std::uint32_t columns, std::uint32_t rows, Point point, IsHole is_hole) {
        for (std::uint32_t row = 0; row <= rows; ++row) {
            for (std::uint32_t column = 0; column <= columns; ++column) {
                const auto here = static_cast<std::uint32_t>(vertices.size());
                const std::uint32_t next_row = here + columns + 1;
                vertices.push_back(point(static_cast<float>(column), static_cast<float>(row)));
                if (row < rows && column < columns && !is_hole(column, row)) {
                    indices.insert(indices.end(),
                                   {here, here + 1, next_row + 1, here, next_row + 1, next_row});
                }
            }
        }
    }
    template <class Point> void add_grid(std::uint32_t columns, std::uint32_t rows, Point point) {
        add_grid(columns, rows, point, [](std::uint32_t, std::uint32_t) { return false; });
    }

    /// A parallelogram, split along the diagonal from `corner`.
    void add_quad(Vec3 corner, Vec3 side, Vec3 other_side) {
        add_grid(1, 1, [&](float u, float v) { return corner + (side * u) + (other_side * v); });
    }
};

} // namespace riposte::test
