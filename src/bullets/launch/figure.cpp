#include "bullets/launch/figure.hpp"

namespace riposte {
namespace {

constexpr Vec3 ahead{1.0F, 0.0F, 0.0F};
/// Points that turn by this from one to the next never line up, and so spread evenly.
constexpr double golden_angle = 137.50776405003785;

Vec3 along(double degrees) {
    const Angle angle = Angle::degrees(degrees);
    return {angle.cos, angle.sin, 0.0F};
}

Vec3 turned(Vec3 v, Angle angle) {
    return {(v.x * angle.cos) - (v.y * angle.sin), (v.x * angle.sin) + (v.y * angle.cos), v.z};
}

std::int64_t centre_of(const PatternDef& pattern, std::uint32_t count) {
    return pattern.centre < 0 ? count / 2 : pattern.centre;
}

/// Makes each spot of one volley from its index.
struct Drafter {
    const PatternDef& pattern;
    const Polyline& outline;
    FigureSize size;
    bool planar;
    Random& random;

    [[nodiscard]] Spot outward(Vec3 heading) const { return {heading * size.radius, heading}; }

    [[nodiscard]] Spot on_circle(double i) const {
        return outward(along(pattern.circle.start + (i * pattern.circle.arc / size.count)));
    }

    [[nodiscard]] Spot on_line(std::int64_t i) const {
        const std::int64_t half = size.count / 2;
        const auto behind = static_cast<float>(std::abs(centre_of(pattern, size.count) - i) + half);
        return {{-pattern.line.bend * behind, pattern.line.spacing * static_cast<float>(i - half), 0.0F}};
    }

    [[nodiscard]] Spot on_outline(std::uint32_t i, float distance) const {
        const PatternDef::Outline& def = pattern.outline;
        Spot spot{outline.at(distance)};
        if (def.facing == OutlineFacing::normal) {
            const Vec3 tangent =
                outline.tangent(distance) * (def.closed && outline.is_clockwise() ? -1.0F : 1.0F);
            spot.heading = unit_or({tangent.y, -tangent.x, 0.0F}, ahead);
        }
        return faced(spot, i);
    }

    [[nodiscard]] Spot faced(Spot spot, std::uint32_t i) const {
        const PatternDef::Outline& def = pattern.outline;
        if (def.facing == OutlineFacing::outward) {
            spot.heading = unit_or(spot.offset, ahead);
        } else if (def.facing == OutlineFacing::listed && !def.angles.empty()) {
            spot.heading = along(def.angles[i % def.angles.size()]);
        }
        spot.heading = def.reversed ? Vec3(0.0F) - spot.heading : spot.heading;
        return spot;
    }

    [[nodiscard]] Spot on_shape(std::uint32_t i) const {
        const std::uint32_t steps = pattern.outline.closed ? size.count : std::max(size.count - 1, 1U);
        return on_outline(i, outline.length() * static_cast<float>(static_cast<double>(i) / steps));
    }

    [[nodiscard]] bool is_in_area(Vec3 point) const {
        return outline.corner_count() > 0 ? outline.contains(point) : length(point) <= size.radius;
    }

    /// Where the area is so thin that the draws keep missing it, a place on its edge.
    [[nodiscard]] Spot in_area(std::uint32_t i) const {
        constexpr int most_tries = 64;
        const Box box = area_bounds(outline, size.radius);
        for (int tries = 0; tries < most_tries; ++tries) {
            const Vec3 shares{random.fraction(), random.fraction(), 0.5F}; // Braces draw in order.
            if (const Vec3 point = box.min + (box.size() * shares); is_in_area(point)) {
                return faced({point}, i);
            }
        }
        return faced(
            {outline.corner_count() > 0 ? outline.at(outline.length() * random.fraction()) : Vec3(0.0F)}, i);
    }

    /// The grid has a point at the spawn point.
    void fill_grid(std::vector<Spot>& spots) const {
        const Box box = area_bounds(outline, pattern.radius);
        const double step = pattern.outline.grid;
        const auto for_each_line = [&](int axis, auto visit) {
            const double first = std::ceil(box.min[axis] / step);
            const double lines = std::floor(box.max[axis] / step) - first + 1.0;
            for (std::int64_t line = 0; line < static_cast<std::int64_t>(lines); ++line) {
                visit(static_cast<float>((first + static_cast<double>(line)) * step));
            }
        };
        for_each_line(0, [&](float x) {
            for_each_line(1, [&](float y) {
                if (const Vec3 point(x, y, box.centre().z); is_in_area(point)) {
                    spots.push_back(faced({point}, static_cast<std::uint32_t>(spots.size())));
                }
            });
        });
    }

    /// Each has an equal share of the cap's area.
    [[nodiscard]] Spot on_cap(double i, float half_angle, bool hollow) const {
        const Angle edge = Angle::degrees(half_angle);
        const float x =
            hollow ? edge.cos : 1.0F - ((1.0F - edge.cos) * static_cast<float>((i + 0.5) / size.count));
        const Vec3 round = along(i * (hollow ? 360.0 / size.count : golden_angle)) *
                           std::sqrt(std::max(1.0F - (x * x), 0.0F));
        return outward({x, round.x, round.y});
    }

    [[nodiscard]] Spot on_cone(double i) const {
        if (planar) {
            return outward(
                along(size.count > 1 ? pattern.cone.half_angle * ((2.0 * i / (size.count - 1)) - 1.0) : 0.0));
        }
        return size.count > 1 ? on_cap(i, pattern.cone.half_angle, pattern.cone.hollow) : outward(ahead);
    }

    [[nodiscard]] Spot spot(std::uint32_t i) const {
        switch (pattern.figure) {
        case PatternFigure::one:
            break;
        case PatternFigure::circle:
            return on_circle(i);
        case PatternFigure::line:
            return on_line(i);
        case PatternFigure::shape:
            return on_shape(i);
        case PatternFigure::points:
            return on_outline(i, outline.distance_of(i));
        case PatternFigure::area:
            return in_area(i);
        case PatternFigure::cone:
            return on_cone(i);
        case PatternFigure::sphere:
            return planar ? outward(along(360.0 * i / size.count)) : on_cap(i, 180.0F, false);
        }
        return {};
    }
};

void keep_shape(std::vector<Spot>& spots) {
    float farthest = 0.0F;
    for (const Spot& spot : spots) {
        farthest = std::max(farthest, length(spot.offset));
    }
    for (Spot& spot : spots) {
        spot.heading = unit_or(spot.offset, spot.heading);
        spot.pace = farthest > 0.0F ? length(spot.offset) / farthest : 1.0F;
    }
}

} // namespace

void lay_out(const PatternDef& pattern, const Polyline& outline, FigureSize size, bool planar, Random& random,
             std::vector<Spot>& spots) {
    if (pattern.figure == PatternFigure::points) {
        size.count = static_cast<std::uint32_t>(pattern.outline.points.size());
    }
    const Drafter drafter{pattern, outline, size, planar, random};
    spots.clear();
    if (pattern.figure == PatternFigure::area && pattern.outline.grid > 0.0F) {
        drafter.fill_grid(spots);
    } else {
        for (std::uint32_t i = 0; i < size.count; ++i) {
            spots.push_back(drafter.spot(i));
        }
    }
    const Angle angle = Angle::degrees(pattern.angle);
    for (Spot& spot : spots) {
        spot.offset = turned(spot.offset, angle);
        spot.heading = pattern.figure == PatternFigure::circle ? spot.heading : turned(spot.heading, angle);
    }
    if (pattern.keeps_shape) {
        keep_shape(spots);
    }
}

Cooldowns cooldowns_of(const PatternDef& pattern, std::uint32_t index, std::uint32_t count) {
    const std::int64_t apart = std::abs(index - centre_of(pattern, count));
    std::int64_t rank = pattern.symmetry == Symmetry::none ? index : apart;
    if (pattern.symmetry == Symmetry::ring) {
        rank = std::min(apart % count, count - (apart % count));
    }
    const PatternDef::Cooldown& cooldown = pattern.cooldown;
    const double appears = static_cast<double>(rank) * cooldown.next_spawn;
    const double complete = std::max(appears, static_cast<double>(count) * cooldown.next_spawn);
    const double first = cooldown.shoot > 0.0F ? complete + cooldown.shoot : appears;
    return {appears, first + (static_cast<double>(rank) * cooldown.next_shoot)};
}

} // namespace riposte
