#include "nodes/shapes.hpp"

#include "engine/direct.hpp"

#include <glm/common.hpp>

#include <set>

namespace riposte::godot {
namespace {

constexpr int sides = 32;          // Of a round shape in the level.
constexpr float far_away = 1.0e4F; // How far a boundary reaches, in metres.

/// What is left of the round and the square shapes once their class is forgotten. All stand along Y.
struct Primitive {
    enum class Form : std::uint8_t { capsule, cylinder, box };
    Form form = Form::capsule;
    Vec3 half{0.0F}; ///< Half its extents. For the round ones x is the radius.
};

std::optional<Primitive> primitive_of(const Variant& resource, const Space& space) {
    using enum Primitive::Form;
    const Object shape = resource.object();
    const Name kind = Name::of_class(shape);
    const auto round = [&](Primitive::Form form, const direct::Round& ask, bool has_height) {
        const float radius = static_cast<float>(ask.radius(shape)) / space.scale;
        const float top = has_height ? static_cast<float>(ask.height(shape)) / space.scale / 2 : radius;
        return Primitive{form, {radius, top, radius}};
    };
    if (kind == "CircleShape2D"_n || kind == "SphereShape3D"_n) {
        return round(capsule, kind == "CircleShape2D"_n ? direct::circle : direct::sphere, false);
    }
    if (kind == "CapsuleShape2D"_n || kind == "CapsuleShape3D"_n) {
        return round(capsule, kind == "CapsuleShape2D"_n ? direct::capsule_2d : direct::capsule_3d, true);
    }
    if (kind == "CylinderShape3D"_n) {
        return round(cylinder, direct::cylinder, true);
    }
    if (kind == "RectangleShape2D"_n) {
        return Primitive{box, {glm::abs(direct::rectangle_size(shape)) / space.scale / 2.0F, 1.0F}};
    }
    if (kind == "BoxShape3D"_n) {
        return Primitive{box, glm::abs(direct::box_size(shape)) / 2.0F};
    }
    return std::nullopt;
}

/// A point on the unit circle, with the same bits on every platform.
Vec2 on_circle(int step) {
    const Quat turn = rotation_about({0.0F, 0.0F, 1.0F}, static_cast<float>(step) * 720.0F / sides);
    return {turn.w, turn.z};
}

/// In order round it, in the plane z = 0.
std::vector<Vec3> profile_of(const Primitive& shape) {
    const Vec3 half = shape.half;
    if (shape.form != Primitive::Form::capsule) {
        return {{half.x, half.y, 0}, {-half.x, half.y, 0}, {-half.x, -half.y, 0}, {half.x, -half.y, 0}};
    }
    std::vector<Vec3> points;
    for (int step = 0; step < sides + 2; ++step) {
        const bool is_top = step <= sides / 2;
        const float shift = (half.y - half.x) * (is_top ? 1.0F : -1.0F);
        points.emplace_back((on_circle(is_top ? step : step - 1) * half.x) + Vec2(0.0F, shift), 0.0F);
    }
    return points;
}

std::vector<Vec3> segments_round(const std::vector<Vec3>& corners) {
    std::vector<Vec3> segments;
    for (std::size_t i = 0; i < corners.size(); ++i) {
        segments.push_back(corners[i]);
        segments.push_back(corners[(i + 1) % corners.size()]);
    }
    return segments;
}

/// The triangles of a grid of `at(column, row)`.
template <class At> std::vector<Vec3> grid_of(int columns, int rows, At at) {
    std::vector<Vec3> triangles;
    for (int row = 0; row + 1 < rows; ++row) {
        for (int column = 0; column + 1 < columns; ++column) {
            const Vec3 right = at(column + 1, row);
            const Vec3 below = at(column, row + 1);
            const std::array two{at(column, row), right, below, right, at(column + 1, row + 1), below};
            std::ranges::copy(two, std::back_inserter(triangles));
        }
    }
    return triangles;
}

/// The right half of the profile, turned about Y.
std::vector<Vec3> lathed(const Primitive& shape) {
    std::vector<Vec3> edge{{0.0F, shape.half.y, 0.0F}, {0.0F, -shape.half.y, 0.0F}};
    std::ranges::copy_if(profile_of(shape), std::back_inserter(edge),
                         [](Vec3 point) { return point.x > 1.0e-6F; });
    const auto rank = [](Vec3 point) { return std::pair(point.y, point.y > 0.0F ? -point.x : point.x); };
    std::ranges::stable_sort(edge, {}, rank);
    return grid_of(sides + 1, static_cast<int>(edge.size()), [&](int step, int row) {
        const Vec2 out = on_circle(step % sides) * edge[row].x;
        return Vec3(out.x, edge[row].y, out.y);
    });
}

/// The convex hull, grown a point at a time from one two-sided triangle.
std::vector<Vec3> hull_of(const std::vector<Vec3>& points) {
    if (points.size() < 3) {
        return {};
    }
    using Face = std::array<std::size_t, 3>;
    const auto at = [&](std::size_t index) { return glm::dvec3(points[index]); };
    const auto normal_of = [&](const Face& face) {
        return glm::cross(at(face[1]) - at(face[0]), at(face[2]) - at(face[0]));
    };
    const auto height = [&](const Face& face, std::size_t point) {
        return glm::dot(normal_of(face), at(point) - at(face[0]));
    };
    const auto furthest = [&](auto measure) {
        std::size_t best = 0;
        for (std::size_t i = 1; i < points.size(); ++i) {
            best = measure(i) > measure(best) ? i : best;
        }
        return best;
    };
    Face first{0, furthest([&](std::size_t i) { return glm::distance(at(i), at(0)); })};
    first[2] = furthest([&](std::size_t i) { return glm::length(normal_of({0, first[1], i})); });
    std::vector<Face> faces{first, {first[0], first[2], first[1]}};
    const auto add = [&](std::size_t point) {
        std::set<std::pair<std::size_t, std::size_t>> edges;
        std::erase_if(faces, [&](const Face& face) {
            const bool sees = height(face, point) > 1.0e-9 * glm::length(normal_of(face));
            for (std::size_t i = 0; sees && i < 3; ++i) {
                edges.emplace(face.at(i), face.at((i + 1) % 3));
            }
            return sees;
        });
        for (const auto& [from, to] : edges) {
            if (!edges.contains({to, from})) {
                faces.push_back({from, to, point});
            }
        }
    };
    add(furthest([&](std::size_t i) { return std::abs(height(first, i)); }));
    for (std::size_t point = 0; point < points.size(); ++point) {
        add(point);
    }
    std::vector<Vec3> triangles;
    for (const Face& face : faces) {
        triangles.insert(triangles.end(), {points[face[0]], points[face[1]], points[face[2]]});
    }
    return triangles;
}

std::vector<Vec3> surface_of(const Primitive& shape, bool planar) {
    if (planar) {
        return segments_round(profile_of(shape));
    }
    if (shape.form != Primitive::Form::box) {
        return lathed(shape);
    }
    std::vector<Vec3> corners;
    for (const Vec3 corner : profile_of(shape)) {
        corners.emplace_back(corner.x, corner.y, shape.half.z);
        corners.emplace_back(corner.x, corner.y, -shape.half.z);
    }
    return hull_of(corners);
}

std::vector<Vec3> points_of(const Variant& pixels, const Space& space) {
    std::vector<Vec3> points;
    for (const Vec2 pixel : pixels.view<Vec2>()) {
        points.push_back(space.point_in(pixel));
    }
    return points;
}

std::vector<Vec3> boundary_of(const Variant& shape, const Space& space) {
    if (space.planar) {
        const Vec3 normal = glm::normalize(space.point_in(shape["normal"]));
        const Vec3 middle = normal * (shape["distance"].as<float>() / space.scale);
        const Vec3 along = Vec3(-normal.y, normal.x, 0.0F) * far_away;
        return {middle - along, middle + along};
    }
    const Variant plane = shape["plane"].call("normalized");
    const auto normal = plane["normal"].as<Vec3>();
    const Vec3 middle = normal * plane["d"].as<float>();
    const std::pair axes = across(normal);
    return grid_of(2, 2, [&](int column, int row) {
        return middle +
               ((axes.first * (column == 0 ? -1.0F : 1.0F) + axes.second * (row == 0 ? -1.0F : 1.0F)) *
                far_away);
    });
}

std::vector<Vec3> height_map_of(const Variant& shape) {
    const auto size = glm::ivec2(shape["map_width"].as<int>(), shape["map_depth"].as<int>());
    const auto heights = shape["map_data"].as<std::vector<float>>();
    std::vector<Vec3> triangles = grid_of(size.x, size.y, [&](int column, int row) {
        const Vec2 place = Vec2(column, row) - (Vec2(size - 1) / 2.0F);
        return Vec3(place.x, heights.at((static_cast<std::size_t>(row) * size.x) + column), place.y);
    });
    for (std::size_t i = 0; i < triangles.size(); i += 3) {
        if (std::isnan(triangles[i].y + triangles[i + 1].y + triangles[i + 2].y)) { // A hole.
            std::fill_n(&triangles[i], 3, Vec3(0.0F));
        }
    }
    return triangles;
}

Shape box_in(const Transform3& frame, Vec3 centre, Vec3 half) {
    const Vec3 scale(glm::length(frame[0]), glm::length(frame[1]), glm::length(frame[2]));
    return Shape::box(placed(frame, centre), half * scale, pose_of(frame).rotation);
}

} // namespace

void for_each_shape(Object object, const Space& space,
                    const std::function<void(const Variant& shape, const Transform3& frame)>& visit) {
    const direct::Collider& collider = direct::collider(space.planar);
    const Variant owners = collider.owners.call(object);
    for (const direct::Int owner : owners.view<std::int32_t>()) {
        if (collider.is_disabled(object, owner)) {
            continue;
        }
        const Transform3 frame = space.planar ? space.frame_in(direct::owner_2d(object, owner))
                                              : direct::owner_3d(object, owner).columns();
        const direct::Int count = collider.shape_count(object, owner);
        for (direct::Int i = 0; i < count; ++i) {
            visit(collider.shape.call(object, std::to_array<Variant>({owner, i})), frame);
        }
    }
}

std::vector<Vec3> outline_of(const Variant& polygon, const Space& space) {
    return segments_round(points_of(polygon, space));
}

std::vector<Vec3> surface_of(const Variant& shape, const Space& space) {
    if (const std::optional<Primitive> primitive = primitive_of(shape, space)) {
        return surface_of(*primitive, space.planar);
    }
    const std::string kind = shape.kind();
    if (kind.starts_with("WorldBoundary")) {
        return boundary_of(shape, space);
    }
    if (kind == "SegmentShape2D") {
        return {space.point_in(shape["a"]), space.point_in(shape["b"])};
    }
    if (kind == "ConvexPolygonShape2D") {
        return outline_of(shape["points"], space);
    }
    if (kind == "ConcavePolygonShape2D") {
        return points_of(shape["segments"], space);
    }
    if (kind == "ConvexPolygonShape3D") {
        return hull_of(shape["points"].as<std::vector<Vec3>>());
    }
    if (kind == "ConcavePolygonShape3D") {
        return shape.call("get_faces").as<std::vector<Vec3>>();
    }
    return kind == "HeightMapShape3D" ? height_map_of(shape)
                                      : std::vector<Vec3>(); // A separation ray has none.
}

void add_solids(const Variant& shape, const Transform3& frame, const Space& space,
                std::vector<Shape>& solids) {
    if (const std::optional<Primitive> primitive = primitive_of(shape, space)) {
        const Vec3 half = primitive->half;
        const Vec3 end(0.0F, half.y - half.x, 0.0F);
        const bool is_square = primitive->form == Primitive::Form::box || end.y < 0.0F;
        solids.push_back(is_square ? box_in(frame, Vec3(0.0F), half)
                                   : Shape::capsule(placed(frame, -end), placed(frame, end),
                                                    half.x * glm::length(frame[0])));
        return;
    }
    const bool is_cloud = Name::of_class(shape.object()) == "ConvexPolygonShape3D"_n; // A box needs no hull.
    const std::vector<Vec3> points =
        is_cloud ? shape.call("get_points"_n).as<std::vector<Vec3>>() : surface_of(shape, space);
    if (space.planar) {
        for (std::size_t i = 0; i + 1 < points.size(); i += 2) {
            solids.push_back(Shape::capsule(placed(frame, points[i]), placed(frame, points[i + 1]), 0.0F));
        }
    } else if (!points.empty()) {
        Vec3 low = points.front();
        Vec3 high = low;
        for (const Vec3 point : points) {
            low = glm::min(low, point);
            high = glm::max(high, point);
        }
        solids.push_back(box_in(frame, (low + high) / 2.0F, (high - low) / 2.0F));
    }
}

} // namespace riposte::godot
