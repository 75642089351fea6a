#include "level/surface.hpp"

#include "nodes/shapes.hpp"

#include <riposte/limits.hpp>

#include <glm/common.hpp>
#include <glm/vector_relational.hpp>

#include <cmath>
#include <map>

namespace riposte::godot {
namespace {

/// How a cell's alternative turns its tile, from the bits of `TileSetAtlasSource`.
Transform3 frame_of_cell(Vec3 middle, int alternative) {
    const Vec3 flips((alternative & 4096) != 0 ? -1 : 1, (alternative & 8192) != 0 ? -1 : 1, 1);
    const bool is_transposed = (alternative & 16384) != 0;
    const Vec3 x = is_transposed ? Vec3(0, -1, 0) : Vec3(1, 0, 0);
    const Vec3 y = is_transposed ? Vec3(-1, 0, 0) : Vec3(0, 1, 0);
    return {x * flips, y * flips, Vec3(0, 0, 1), middle};
}

/// Leaves out the edges that two tiles share, on which a bullet that skims a floor would catch.
std::vector<Vec3> without_seams(const std::vector<Vec3>& segments, float scale) {
    const auto key_at = [&](std::size_t i) {
        const auto snapped = [&](Vec3 point) {
            return std::pair(std::lround(point.x * scale * 16), std::lround(point.y * scale * 16));
        };
        const std::pair a = snapped(segments[i]);
        const std::pair b = snapped(segments[i + 1]);
        return a < b ? std::pair(a, b) : std::pair(b, a);
    };
    std::map<decltype(key_at(0)), int> uses;
    for (std::size_t i = 0; i < segments.size(); i += 2) {
        ++uses[key_at(i)];
    }
    std::vector<Vec3> kept;
    for (std::size_t i = 0; i < segments.size(); i += 2) {
        if (uses[key_at(i)] == 1) {
            kept.insert(kept.end(), {segments[i], segments[i + 1]});
        }
    }
    return kept;
}

/// The triangles of a MeshLibrary's item: those of its collision shapes, or of its mesh if it has none.
std::vector<Vec3> surface_of_item(const Variant& library, int item, bool takes_meshes) {
    std::vector<Vec3> triangles;
    const auto add = [&](const std::vector<Vec3>& surface, const Variant& transform) {
        std::ranges::transform(
            surface, std::back_inserter(triangles),
            [frame = transform.as<Transform3>()](Vec3 point) { return placed(frame, point); });
    };
    const std::vector<Variant> pairs = library.call("get_item_shapes", item).items();
    for (std::size_t i = 0; i + 1 < pairs.size(); i += 2) {
        if (pairs[i].is_object()) {
            add(surface_of(pairs[i], Space{}), pairs[i + 1]);
        }
    }
    const Variant mesh = library.call("get_item_mesh", item);
    if (pairs.empty() && takes_meshes && mesh.is_object()) {
        add(mesh.call("get_faces").as<std::vector<Vec3>>(), library.call("get_item_mesh_transform", item));
    }
    return triangles;
}

/// Gathers one node's triangles.
struct Reader {
    const Space& space;
    std::uint32_t mask;
    std::vector<Vec3> corners;

    void add(const std::vector<Vec3>& surface, const Transform3& frame);
    void add_tiles(const Variant& layer);
    void add_cells(const Variant& grid, bool takes_meshes);
    void add_meshes(const Variant& node);
};

void Reader::add(const std::vector<Vec3>& surface, const Transform3& frame) {
    if (!space.planar) {
        std::ranges::transform(surface, std::back_inserter(corners),
                               [&](Vec3 point) { return placed(frame, point); });
        return;
    }
    const Vec3 out(0.0F, 0.0F, 1.0F); // Each segment becomes a wall across the plane.
    for (std::size_t i = 0; i + 1 < surface.size(); i += 2) {
        const Vec3 a = placed(frame, surface[i]);
        const Vec3 b = placed(frame, surface[i + 1]);
        corners.insert(corners.end(), {a - out, b - out, b + out, a - out, b + out, a + out});
    }
}

void Reader::add_tiles(const Variant& layer) {
    const Variant tiles = layer["tile_set"];
    if (!tiles.is_object() || !layer["enabled"].as<bool>() || !layer["collision_enabled"].as<bool>()) {
        return;
    }
    const std::vector<Variant> cells = layer.call("get_used_cells").items();
    for (int physics = 0; physics < tiles.call("get_physics_layers_count").as<int>(); ++physics) {
        if ((tiles.call("get_physics_layer_collision_layer", physics).as<std::uint32_t>() & mask) == 0) {
            continue;
        }
        std::vector<Vec3> segments;
        for (const Variant& cell : cells) {
            const Variant tile = layer.call("get_cell_tile_data"_n, cell);
            const int polygons =
                tile.is_object() ? tile.call("get_collision_polygons_count"_n, physics).as<int>() : 0;
            for (int i = 0; i < polygons; ++i) {
                const Transform3 frame =
                    frame_of_cell(space.point_in(layer.call("map_to_local"_n, cell)),
                                  layer.call("get_cell_alternative_tile"_n, cell).as<int>());
                for (const Vec3 point :
                     outline_of(tile.call("get_collision_polygon_points"_n, physics, i), space)) {
                    segments.push_back(placed(frame, point));
                }
            }
        }
        add(without_seams(segments, space.scale), space.frame_of(layer));
    }
}

void Reader::add_cells(const Variant& grid, bool takes_meshes) {
    const Variant library = grid["mesh_library"];
    if (!library.is_object() || (grid["collision_layer"].as<std::uint32_t>() & mask) == 0) {
        return;
    }
    const Transform3 frame = space.frame_of(grid);
    const auto scale = grid["cell_scale"].as<float>();
    std::map<int, std::vector<Vec3>> surfaces;
    for (const Variant& cell : grid.call("get_used_cells").items()) {
        const int item = grid.call("get_cell_item"_n, cell).as<int>();
        const auto [surface, is_new] = surfaces.try_emplace(item);
        if (is_new && library.call("get_item_list").call("has", item).as<bool>()) {
            surface->second = surface_of_item(library, item, takes_meshes);
        }
        const Variant place =
            Variant::make(type::plain<RowTransform3>,
                          {grid.call("get_cell_item_basis"_n, cell), grid.call("map_to_local"_n, cell)});
        add(surface->second, combined(combined(frame, place.as<Transform3>()), Transform3(scale)));
    }
}

void Reader::add_meshes(const Variant& node) {
    std::vector<Variant> pairs; // Of a transform and a mesh.
    if (node.is_a("MeshInstance3D")) {
        pairs = {Transform3(1.0F), node["mesh"]};
    } else if (node.is_a("CSGShape3D") && node.call("is_root_shape").as<bool>()) {
        node.call("_update_shape"); // Godot builds it only at the end of a frame.
        pairs = node.call("get_meshes").items();
    }
    if (!pairs.empty() && std::ranges::any_of(node.call("get_children"_n).items(), [](const Variant& child) {
            return child.is_a("StaticBody3D");
        })) {
        return; // That body stands for the mesh.
    }
    for (std::size_t i = 0; i + 1 < pairs.size(); i += 2) {
        if (pairs[i + 1].is_object()) {
            add(pairs[i + 1].call("get_faces").as<std::vector<Vec3>>(),
                combined(space.frame_of(node), pairs[i].as<Transform3>()));
        }
    }
}

} // namespace

bool is_static_body(const Variant& node, const Space& space) {
    return node.is_a(space.named("StaticBody")) && !node.is_a(space.named("AnimatableBody"));
}

std::vector<Vec3> triangles_of(const Variant& node, const Space& space, std::uint32_t mask,
                               bool takes_meshes) {
    Reader reader{space, mask};
    if (is_static_body(node, space)) {
        if ((node["collision_layer"].as<std::uint32_t>() & mask) != 0) {
            for_each_shape(node.object(), space, [&](const Variant& shape, const Transform3& frame) {
                reader.add(surface_of(shape, space), combined(space.frame_of(node), frame));
            });
        }
    } else if (node.is_a(space.named("CollisionShape"))) {
        if (!node.call("get_parent"_n).is_a(space.named("CollisionObject")) && node["shape"].is_object() &&
            !node["disabled"].as<bool>()) {
            reader.add(surface_of(node["shape"], space), space.frame_of(node));
        }
    } else if (space.planar && node.is_a("TileMapLayer")) {
        reader.add_tiles(node);
    } else if (!space.planar && node.is_a("GridMap")) {
        reader.add_cells(node, takes_meshes);
    } else if (!space.planar && takes_meshes) {
        reader.add_meshes(node);
    }
    const auto is_in_range = [](Vec3 point) {
        return glm::all(glm::lessThanEqual(glm::abs(point), Vec3(limits::coordinate)));
    };
    if (!std::ranges::all_of(reader.corners, is_in_range)) {
        refuse(path_of(node) + " is out of the world's range, or its shape is not finite");
    }
    return std::move(reader.corners);
}

} // namespace riposte::godot
