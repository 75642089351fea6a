#include "collision/oracle.hpp"

#include <glm/common.hpp>
#include <glm/ext/quaternion_common.hpp>
#include <glm/ext/quaternion_double.hpp>
#include <glm/ext/vector_double3.hpp>

#include <algorithm>
#include <iomanip>
#include <optional>
#include <sstream>

namespace riposte::test {
namespace {

using Point = glm::dvec3;

double largest(Point p) {
    return std::max({std::abs(p.x), std::abs(p.y), std::abs(p.z)});
}

Point nearest_on_segment(Point p, Point a, Point b) {
    const Point ab = b - a;
    return a == b ? a : a + (ab * std::clamp(glm::dot(p - a, ab) / glm::dot(ab, ab), 0.0, 1.0));
}

Point nearest_on_triangle(Point p, const std::array<Point, 3>& corners) {
    const Point normal = glm::cross(corners[1] - corners[0], corners[2] - corners[0]);
    bool is_over_face = true;
    Point best = corners[0];
    for (std::size_t i = 0; i < 3; ++i) {
        const Point& a = corners[i];
        const Point& b = corners[(i + 1) % 3];
        if (glm::dot(glm::cross(b - a, p - a), normal) < 0) {
            is_over_face = false;
            const Point on_edge = nearest_on_segment(p, a, b);
            best = glm::distance(p, on_edge) < glm::distance(p, best) ? on_edge : best;
        }
    }
    return is_over_face ? p - (normal * glm::dot(p - corners[0], normal) / glm::dot(normal, normal)) : best;
}

/// A triangle, a capsule's axis, or a box, whose points move in straight lines over the tick.
struct Primitive {
    enum class Type { triangle, capsule, box };

    Type type = Type::triangle;
    std::array<Point, 3> points{};  ///< Corners, or two ends, or a centre and half extents.
    std::array<Point, 2> motions{}; ///< Of the two ends, or twice that of the centre.
    glm::dquat rotation{1, 0, 0, 0};
    double radius = 0;
    Contact name; ///< The body or mesh, the part and the material.

    [[nodiscard]] Point nearest(Point p, double t) const {
        const Point first = points[0] + (motions[0] * t);
        if (type == Type::box) {
            return first +
                   (rotation * glm::clamp(glm::conjugate(rotation) * (p - first), -points[1], points[1]));
        }
        return type == Type::capsule ? nearest_on_segment(p, first, points[1] + (motions[1] * t))
                                     : nearest_on_triangle(p, points);
    }
};

Primitive primitive_of(const Shape& shape, const Pose& start, const Pose& end) {
    const auto place = [](const Pose& pose, Vec3 local) {
        return Point(pose.position) + (glm::normalize(glm::dquat(pose.rotation)) * Point(local));
    };
    const auto motion = [&](Vec3 local) { return place(end, local) - place(start, local); };
    if (shape.type == Shape::Type::box) {
        return {Primitive::Type::box,
                {place(start, shape.a), Point(shape.b)},
                {motion(shape.a), motion(shape.a)},
                glm::normalize(glm::dquat(end.rotation) * glm::dquat(shape.rotation))};
    }
    return {.type = Primitive::Type::capsule,
            .points = {place(start, shape.a), place(start, shape.b)},
            .motions = {motion(shape.a), motion(shape.b)},
            .radius = shape.radius};
}

std::uint8_t surface_bits(const Material& material) {
    if (material.liquid != Liquid::none) {
        return surface::liquid;
    }
    return static_cast<std::uint8_t>((material.blocks_bodies ? surface::blocks_bodies : 0) |
                                     (material.blocks_weapons ? surface::blocks_weapons : 0) |
                                     (material.blocks_bullets ? surface::blocks_bullets : 0));
}

/// Compares bounding boxes, only to save time.
bool is_far(const Sweep& sweep, float margin, const std::array<Vec3, 3>& corners) {
    for (int axis = 0; axis < 3; ++axis) {
        const float reach = sweep.radius + std::abs(sweep.tail[axis]) + margin;
        const auto [low, high] = std::minmax({corners[0][axis], corners[1][axis], corners[2][axis]});
        if (std::min(sweep.from[axis], sweep.to[axis]) - reach > high ||
            std::max(sweep.from[axis], sweep.to[axis]) + reach < low) {
            return true;
        }
    }
    return false;
}

std::vector<Primitive> candidates(const Oracle& oracle, const Question& question) {
    std::vector<Primitive> found;
    for (const auto& [id, mesh] : oracle.meshes) {
        for (std::uint32_t i = 0; i < mesh.size(); ++i) {
            const std::array<Vec3, 3> corners = mesh.corners(i);
            if (!is_far(question.sweep, question.growth + 0.1F, corners) &&
                (surface_bits(mesh.material(i)) & question.sweep.surfaces) != 0) {
                found.push_back({.points = {Point(corners[0]), Point(corners[1]), Point(corners[2])},
                                 .name = {.mesh = id, .part = i, .material = mesh.material(i)}});
            }
        }
    }
    const BodyFilter& filter = question.filter;
    for (const auto& [id, body] : oracle.bodies) {
        const bool is_spared = (body.def.layers & filter.mask) == 0 || id == filter.spared_body ||
                               (body.def.team != 0 && body.def.team == filter.spared_team);
        for (std::uint32_t i = 0; !is_spared && i < body.def.shapes.size(); ++i) {
            found.push_back(primitive_of(body.def.shapes[i], body.start, body.def.pose));
            found.back().name = {.body = id, .part = i};
        }
    }
    return found;
}

/// One sweep and one primitive. Distances are between their cores, without the radii.
class Encounter {
public:
    Encounter(const Question& question, const Primitive& primitive)
        : primitive_(primitive), from_(question.sweep.from), motion_(Point(question.sweep.to) - from_),
          tail_(question.sweep.tail), own_radius_(question.sweep.radius), growth_(question.growth),
          radii_(own_radius_ + primitive.radius),
          skin_(1e-4 + (1e-6 * std::max(largest(from_), largest(from_ + motion_)))),
          speed_(std::max({glm::distance(motion_, primitive.motions[0]),
                           glm::distance(motion_, primitive.motions[1]), 1e-9})) {}

    /// Empty if the contact, which may name anything, takes due account of this primitive.
    [[nodiscard]] std::string overlooked_by(const Contact& contact, bool knows_depth) const {
        const double head_distance = glm::distance(from_, primitive_.nearest(from_, 0));
        if (head_distance - glm::length(tail_) - speed_ > touching_distance()) {
            return {};
        }
        if (may_be_leaving()) {
            return {};
        }
        if (!contact) {
            const auto touch = first_time_within(radii_ + (skin_ / 4));
            return touch ? "it touches at " + std::to_string(*touch) : "";
        }
        const auto deep = first_time_within(std::max(radii_ - skin_, 0.0));
        if (deep && contact.fraction > *deep + (skin_ / speed_)) {
            return "it touches sooner, at " + std::to_string(*deep);
        }
        if (knows_depth && contact.fraction == 0 && radii_ - distance(0) > contact.depth + (2 * skin_)) {
            return "it starts deeper, by " + std::to_string(radii_ - distance(0));
        }
        return {};
    }

    /// Empty if the contact, which names this primitive, is true.
    [[nodiscard]] std::string misstated_by(const Contact& contact, bool knows_depth) const {
        const double t = contact.fraction;
        const Point apart = separation(t);
        const double gap = glm::length(apart);
        if (t < 0 || gap > touching_distance()) {
            return "the gap is then " + std::to_string(gap - radii_);
        }
        if (!(std::abs(glm::length(contact.normal) - 1) < 1e-4F)) {
            return "the normal is not of unit length";
        }
        if (gap < 20 * skin_) {
            return {}; // The cores meet, so there is no one normal.
        }
        if (starts_on_level() && closing_speed() < -tilt()) {
            return "it is moving away";
        }
        if (glm::distance(Point(contact.normal), apart / gap) > tilt(t)) {
            return "the normal is wrong";
        }
        if (knows_depth && std::abs(contact.depth - (t == 0 ? radii_ - gap : 0)) > 3 * skin_) {
            return "the depth is wrong";
        }
        return is_on_both(contact.point, t) ? "" : "the point is wrong";
    }

    /// It starts on this triangle and moves away, or too nearly along it to call.
    [[nodiscard]] bool may_be_leaving() const {
        return motion_ != Point(0) && starts_on_level() && closing_speed() < tilt();
    }

    /// A surface that the sweep leaves hides the triangles that lie wholly behind it, such as the rest of the
    /// same floor.
    [[nodiscard]] bool hides(const Primitive& other) const {
        const Point apart = separation(0);
        const auto& [a, b, c] = primitive_.points;
        const Point face = glm::normalize(glm::cross(b - a, c - a));
        const bool cores_meet = glm::length(apart) < 2 * skin_;
        const Point normal =
            cores_meet ? face * std::copysign(1.0, glm::dot(face, motion_)) : glm::normalize(apart);
        const Point touched = cores_meet ? a : nearest_core_point(0) - apart;
        return !other.name.body && std::ranges::all_of(other.points, [&](Point corner) {
            return glm::dot(corner - touched, normal) <=
                   (2 * skin_) + (cores_meet ? 0 : tilt() * glm::distance(corner, touched));
        });
    }

private:
    /// How far a normal may be off, in radians: all that lies within the skin is touched, an edge and its
    /// face alike.
    [[nodiscard]] double tilt(double t = 0) const {
        return 1e-3 + (2 * std::sqrt(skin_ / std::max(distance(t), skin_)));
    }
    [[nodiscard]] double touching_distance() const { return radii_ + growth_ + (2 * skin_); }
    [[nodiscard]] bool starts_on_level() const {
        return !primitive_.name.body && distance(0) <= touching_distance();
    }
    /// As a share of the sweep's speed.
    [[nodiscard]] double closing_speed() const {
        const Point apart = separation(0);
        return glm::length(apart) < skin_ ? 0 : -glm::dot(glm::normalize(apart), motion_) / speed_;
    }

    [[nodiscard]] bool is_on_both(Point point, double t) const {
        const Point head = from_ + (motion_ * t);
        const double off_surface = glm::distance(point, primitive_.nearest(point, t)) - primitive_.radius;
        const double off_sweep =
            glm::distance(point, nearest_on_segment(point, head, head + tail_)) - own_radius_;
        const bool starts_inside = t == 0 && distance(0) < primitive_.radius;
        return std::abs(off_surface) < 4 * skin_ && (starts_inside || off_sweep < growth_ + (4 * skin_));
    }

    /// Along a capsule's axis the distance is convex, so its slope tells which half holds the least.
    [[nodiscard]] Point nearest_core_point(double t) const {
        Point point = from_ + (motion_ * t) + (tail_ / 2.0);
        for (Point step = tail_ / 4.0; largest(step) > 1e-8; step /= 2.0) {
            const Point away = point - primitive_.nearest(point, t);
            if (largest(away) < 1e-9) {
                break;
            }
            point += glm::dot(away, tail_) > 0 ? -step : step;
        }
        return point;
    }
    /// From the primitive to the sweep, by the shortest way.
    [[nodiscard]] Point separation(double t) const {
        const Point point = nearest_core_point(t);
        return point - primitive_.nearest(point, t);
    }
    [[nodiscard]] double distance(double t) const { return glm::length(separation(t)); }

    /// No step is longer than the gap, so none passes a touch.
    [[nodiscard]] std::optional<double> first_time_within(double reach) const {
        for (double t = 0; t <= 1;) {
            const double gap = distance(t) - reach;
            if (gap < 1e-6) {
                return t;
            }
            t += gap / speed_;
        }
        return std::nullopt;
    }

    const Primitive& primitive_;
    Point from_;
    Point motion_;
    Point tail_;
    double own_radius_;
    double growth_;
    double radii_;
    double skin_;
    double speed_; ///< The fastest that the gap can close.
};

std::string text(Vec3 v) {
    std::ostringstream out;
    out << std::setprecision(9) << '{' << v.x << ", " << v.y << ", " << v.z << '}';
    return out.str();
}

std::string name_of(const Contact& contact) {
    const auto owner = contact.body ? contact.body.index : static_cast<std::uint32_t>(contact.mesh);
    return (contact.body ? "body " : "mesh ") + std::to_string(owner) + " part " +
           std::to_string(contact.part);
}

testing::AssertionResult refuse(const Sweep& sweep, const Contact& contact, const std::string& reason) {
    return testing::AssertionFailure()
           << reason << "\n  sweep from " << text(sweep.from) << " to " << text(sweep.to) << " radius "
           << sweep.radius << " tail " << text(sweep.tail) << "\n  answer: fraction " << contact.fraction
           << ' ' << name_of(contact) << " point " << text(contact.point) << " normal "
           << text(contact.normal) << " depth " << contact.depth;
}

} // namespace

testing::AssertionResult Oracle::allows(const Question& question, const Contact& contact) const {
    bool is_explained = !contact;
    const std::vector<Primitive> primitives = candidates(*this, question);
    const auto is_hidden = [&](const Primitive& primitive) {
        return std::ranges::any_of(primitives, [&](const Primitive& front) {
            const Encounter encounter(question, front);
            return encounter.may_be_leaving() && encounter.hides(primitive);
        });
    };
    for (const Primitive& primitive : primitives) {
        const Encounter encounter(question, primitive);
        const Contact& name = primitive.name;
        std::string fault = encounter.overlooked_by(contact, question.knows_depth);
        if (!fault.empty() && is_hidden(primitive)) {
            fault.clear();
        }
        if (contact && name.body == contact.body && name.mesh == contact.mesh && name.part == contact.part) {
            is_explained = name.material == contact.material;
            fault += encounter.misstated_by(contact, question.knows_depth);
        }
        if (!fault.empty()) {
            const std::array kinds{" (triangle): ", " (capsule): ", " (box): "};
            return refuse(question.sweep, contact,
                          name_of(name) + kinds.at(static_cast<std::size_t>(primitive.type)) + fault);
        }
    }
    return is_explained ? testing::AssertionSuccess()
                        : refuse(question.sweep, contact, "it names nothing that the sweep can meet");
}

} // namespace riposte::test
