#include "world/level.hpp"

#include "nodes/shapes.hpp"

#include <cmath>
#include <map>
#include <numeric>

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

} // namespace

Level::Level(std::span<const Variant> roots, const Space& space, std::uint32_t mask)
    : space_(space), mask_(mask) {
    for (const Variant& root : roots) {
        if (root.is_object() && root.call("is_inside_tree").as<bool>()) {
            gather(root, true);
        }
    }
    if (!corners_.empty()) {
        std::vector<std::uint32_t> indices(corners_.size());
        std::iota(indices.begin(), indices.end(), 0);
        mesh_ = must(Mesh::build({std::exchange(corners_, {}), indices}));
    }
}

std::size_t Level::part_of(std::uint32_t triangle) const {
    return std::ranges::upper_bound(ends_, triangle) - ends_.begin();
}

Variant Level::node_of(std::uint32_t triangle) const {
    return part_of(triangle) < nodes_.size() ? nodes_[part_of(triangle)] : Variant();
}

void Level::gather(const Variant& node, bool takes_meshes) {
    const auto is = [&](std::string_view stem) { return node.is_a(space_.named(stem)); };
    const std::vector<Variant> children = node.call("get_children", node.is_a("TileMap")).items();
    const bool is_static = is("StaticBody") && !is("AnimatableBody");
    if (node.call("is_queued_for_deletion").as<bool>() || (is("CollisionObject") && !is_static)) {
        return;
    }
    const std::size_t before = corners_.size();
    if (is_static && (node["collision_layer"].as<std::uint32_t>() & mask_) != 0) {
        for_each_shape(node.object(), space_, [&](const Variant& shape, const Transform3& frame) {
            add(surface_of(shape, space_), combined(space_.frame_of(node), frame));
        });
    } else if (is("CollisionShape") && !node.call("get_parent").is_a(space_.named("CollisionObject"))) {
        if (node["shape"].is_object() && !node["disabled"].as<bool>()) {
            add(surface_of(node["shape"], space_), space_.frame_of(node));
        }
    } else if (space_.planar && node.is_a("TileMapLayer")) {
        add_tiles(node);
    } else if (!space_.planar && node.is_a("GridMap")) {
        add_cells(node, takes_meshes);
    } else if (!space_.planar && takes_meshes && std::ranges::none_of(children, [](const Variant& child) {
                   return child.is_a("StaticBody3D");
               })) {
        add_meshes(node); // Only where no static body stands for the mesh.
    }
    if (corners_.size() > before) {
        nodes_.push_back(node);
        ends_.push_back(corners_.size() / 3);
    }
    for (const Variant& child : children) {
        gather(child, takes_meshes && !is_static);
    }
}

void Level::add(const std::vector<Vec3>& surface, const Transform3& frame) {
    if (!space_.planar) {
        std::ranges::transform(surface, std::back_inserter(corners_),
                               [&](Vec3 point) { return placed(frame, point); });
        return;
    }
    const Vec3 out(0.0F, 0.0F, 1.0F); // Each segment becomes a wall across the plane.
    for (std::size_t i = 0; i + 1 < surface.size(); i += 2) {
        const Vec3 a = placed(frame, surface[i]);
        const Vec3 b = placed(frame, surface[i + 1]);
        corners_.insert(corners_.end(), {a - out, b - out, b + out, a - out, b + out, a + out});
    }
}

void Level::add_tiles(const Variant& layer) {
    const Variant tiles = layer["tile_set"];
    if (!tiles.is_object() || !layer["enabled"].as<bool>() || !layer["collision_enabled"].as<bool>()) {
        return;
    }
    const std::vector<Variant> cells = layer.call("get_used_cells").items();
    for (int physics = 0; physics < tiles.call("get_physics_layers_count").as<int>(); ++physics) {
        if ((tiles.call("get_physics_layer_collision_layer", physics).as<std::uint32_t>() & mask_) == 0) {
            continue;
        }
        std::vector<Vec3> segments;
        for (const Variant& cell : cells) {
            const Variant tile = layer.call("get_cell_tile_data"_n, cell);
            const int polygons =
                tile.is_object() ? tile.call("get_collision_polygons_count"_n, physics).as<int>() : 0;
            for (int i = 0; i < polygons; ++i) {
                const Transform3 frame =
                    frame_of_cell(space_.point_in(layer.call("map_to_local"_n, cell)),
                                  layer.call("get_cell_alternative_tile"_n, cell).as<int>());
                for (const Vec3 point :
                     outline_of(tile.call("get_collision_polygon_points"_n, physics, i), space_)) {
                    segments.push_back(placed(frame, point));
                }
            }
        }
        add(without_seams(segments, space_.scale), space_.frame_of(layer));
    }
}

void Level::add_cells(const Variant& grid, bool takes_meshes) {
    const Variant library = grid["mesh_library"];
    if (!library.is_object() || (grid["collision_layer"].as<std::uint32_t>() & mask_) == 0) {
        return;
    }
    const Transform3 frame = space_.frame_of(grid);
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

void Level::add_meshes(const Variant& node) {
    std::vector<Variant> pairs; // Of a transform and a mesh.
    if (node.is_a("MeshInstance3D")) {
        pairs = {Transform3(1.0F), node["mesh"]};
    } else if (node.is_a("CSGShape3D") && node.call("is_root_shape").as<bool>()) {
        node.call("_update_shape"); // Godot builds it only at the end of a frame.
        pairs = node.call("get_meshes").items();
    }
    for (std::size_t i = 0; i + 1 < pairs.size(); i += 2) {
        if (pairs[i + 1].is_object()) {
            add(pairs[i + 1].call("get_faces").as<std::vector<Vec3>>(),
                combined(space_.frame_of(node), pairs[i].as<Transform3>()));
        }
    }
}

} // namespace riposte::godot
