#include "base/float_mode.hpp"
#include "base/hash.hpp"
#include "collision/mesh_data.hpp"

#include <glm/ext/vector_double3.hpp>

#include <string>

namespace riposte {
namespace {

Result<> check(const MeshDef& def) {
    const auto text = [](std::size_t number) { return std::to_string(number); };
    const std::size_t triangles = def.indices.size() / 3;
    if (def.indices.size() % 3 != 0) {
        return fail("mesh", "it has " + text(def.indices.size()) + " indices",
                    "give three for each triangle");
    }
    if (triangles > limits::mesh_triangles) {
        return fail("mesh", "it has " + text(triangles) + " triangles",
                    "split it into meshes of at most " + text(limits::mesh_triangles));
    }
    if (!def.triangle_materials.empty() && def.triangle_materials.size() != triangles) {
        return fail("mesh",
                    "it has " + text(triangles) + " triangles but " + text(def.triangle_materials.size()) +
                        " triangle materials",
                    "give one for each triangle, or none");
    }
    for (std::size_t i = 0; i < def.indices.size(); ++i) {
        const std::uint32_t vertex = def.indices[i];
        if (vertex >= def.vertices.size()) {
            return fail("mesh triangle " + text(i / 3), "there is no vertex " + text(vertex));
        }
        if (!within(def.vertices[vertex])) {
            return fail("mesh vertex " + text(vertex),
                        "it is not a number, or over 10,000 km from the origin");
        }
    }
    for (std::size_t i = 0; i < def.triangle_materials.size(); ++i) {
        if (def.triangle_materials[i] >= std::max<std::size_t>(def.materials.size(), 1)) {
            return fail("mesh triangle " + text(i),
                        "there is no material " + text(def.triangle_materials[i]));
        }
    }
    return {};
}

std::uint8_t surface_kinds(const Material& material) {
    if (material.liquid != Liquid::none) {
        return surface::liquid;
    }
    return static_cast<std::uint8_t>((material.blocks_bodies ? surface::blocks_bodies : 0) |
                                     (material.blocks_weapons ? surface::blocks_weapons : 0) |
                                     (material.blocks_bullets ? surface::blocks_bullets : 0));
}

/// Returns the triangle's bounds, which are empty if it has no area.
Box prepare(MeshData::Triangle& triangle, Vec3 a, Vec3 b, Vec3 c) {
    using Exact = glm::dvec3;
    const Exact twice_area = cross(Exact(b) - Exact(a), Exact(c) - Exact(a));
    Box bounds;
    if (dot(twice_area, twice_area) > 1.0e-30) {
        const Exact normal = twice_area / length(twice_area);
        triangle.rows = {
            {{a, 0.0F}, {b, 0.0F}, {c, 0.0F}, {Vec3(normal), static_cast<float>(dot(normal, Exact(a)))}}};
        for (const Vec3 corner : {a, b, c}) {
            bounds.add(corner);
        }
    }
    return bounds;
}

void copy_planes_to_leaves(MeshData& mesh) {
    mesh.planes.reserve(mesh.tree.leaves().size());
    for (const BoxNode& leaf : mesh.tree.leaves()) {
        LeafPlanes& planes = mesh.planes.emplace_back();
        for (std::size_t lane = 0; lane < node_width && leaf.uses(lane); ++lane) {
            const Row& plane = mesh.triangles[link::item(leaf.links[lane])].rows[3];
            planes.normal.set(lane, plane.v);
            planes.offset[lane] = plane.w;
        }
    }
}

} // namespace

Result<Mesh> Mesh::build(const MeshDef& def) {
    const StandardFloatMode mode;
    if (const Result<> checked = check(def); !checked) {
        return tl::unexpected(checked.error());
    }
    auto mesh = std::make_shared<MeshData>();
    mesh->materials.assign(def.materials.begin(), def.materials.end());
    mesh->materials.resize(std::max<std::size_t>(def.materials.size(), 1));

    const std::size_t count = def.indices.size() / 3;
    mesh->triangles.resize(count);
    std::vector<Box> boxes(count);
    for (std::size_t i = 0; i < count; ++i) {
        const auto corner = [&](std::size_t n) { return def.vertices[def.indices[(3 * i) + n]]; };
        const std::uint16_t material = def.triangle_materials.empty() ? 0 : def.triangle_materials[i];
        boxes[i] = prepare(mesh->triangles[i], corner(0), corner(1), corner(2));
        mesh->triangles[i].rows[0].w = surface_kinds(mesh->materials[material]);
        mesh->triangles[i].rows[1].w = material;
        mesh->bounds.add(boxes[i]);
    }
    mesh->tree.build(boxes);
    mesh->tree.shrink();
    copy_planes_to_leaves(*mesh);

    mesh->hash = hash_bytes(std::as_bytes(std::span(mesh->triangles)));
    mesh->hash = hash_bytes(std::as_bytes(std::span(mesh->materials)), mesh->hash);
    return Mesh(std::move(mesh));
}

} // namespace riposte
