#include "content/polyline.hpp"

#include "content/variation.hpp"

namespace riposte {
namespace {

constexpr std::size_t smooth_pieces = 16;

/// Between `b` and `c`.
Vec3 catmull_rom(Vec3 a, Vec3 b, Vec3 c, Vec3 d, float u) {
    const Vec3 square = (a * 2.0F) - (b * 5.0F) + (c * 4.0F) - d;
    const Vec3 cube = ((b - c) * 3.0F) + d - a;
    return b + (((c - a) + ((square + (cube * u)) * u)) * (0.5F * u));
}

} // namespace

Polyline::Polyline(std::span<const Vec3> points, bool closed, bool smooth)
    : pieces_(smooth ? smooth_pieces : 1), is_closed_(closed) {
    const std::ptrdiff_t count = std::ssize(points);
    if (count == 0) {
        return;
    }
    const auto point = [&](std::ptrdiff_t i) {
        return points[closed ? (i + count) % count : std::clamp<std::ptrdiff_t>(i, 0, count - 1)];
    };
    const std::ptrdiff_t sides = closed ? count : std::max<std::ptrdiff_t>(count - 1, 1);
    for (std::ptrdiff_t i = 0; i < sides; ++i) {
        for (std::size_t piece = 0; piece < pieces_; ++piece) {
            const float u = static_cast<float>(piece) / static_cast<float>(pieces_);
            corners_.push_back(catmull_rom(point(i - 1), point(i), point(i + 1), point(i + 2), u));
        }
    }
    corners_.push_back(point(sides));

    double along = 0.0;
    double area = 0.0;
    Vec3 last = corners_.front();
    for (const Vec3 corner : corners_) {
        along += distance(last, corner);
        area += cross(last - corners_.front(), corner - corners_.front()).z;
        distances_.push_back(static_cast<float>(along));
        bounds_.add(corner);
        last = corner;
    }
    is_clockwise_ = area < 0.0;
}

std::size_t Polyline::segment_at(float distance) const {
    const auto after = std::upper_bound(distances_.begin() + 1, distances_.end() - 1, distance);
    return static_cast<std::size_t>(after - distances_.begin()) - 1;
}

Vec3 Polyline::at(float distance) const {
    const std::size_t i = segment_at(distance);
    const float span = distances_[i + 1] - distances_[i];
    const float u = span > 0.0F ? std::clamp((distance - distances_[i]) / span, 0.0F, 1.0F) : 0.0F;
    return corners_[i] + ((corners_[i + 1] - corners_[i]) * u);
}

Vec3 Polyline::tangent(float distance) const {
    const auto way_at = [&](float along) {
        const float wrapped = along < 0.0F ? along + length() : along - length();
        const std::size_t i = segment_at(is_closed_ && (along < 0.0F || along > length()) ? wrapped : along);
        return unit_or(corners_[i + 1] - corners_[i], Vec3(0.0F));
    };
    const float nearby = 1.0e-5F * length();
    const Vec3 onward = way_at(distance + nearby);
    return unit_or(way_at(distance - nearby) + onward, unit_or(onward, up));
}

bool Polyline::contains(Vec3 point) const {
    bool is_inside = false;
    Vec3 a = corners_.back();
    for (const Vec3 b : corners_) {
        if ((a.y > point.y) != (b.y > point.y) &&
            point.x < a.x + ((b.x - a.x) * (point.y - a.y) / (b.y - a.y))) {
            is_inside = !is_inside;
        }
        a = b;
    }
    return is_inside;
}

Polyline outline_of(const PatternDef& pattern) {
    const PatternDef::Outline& outline = pattern.outline;
    std::vector<Vec3> points = outline.points;
    for (Vec3& point : points) {
        point -= outline.centre;
    }
    return {points, outline.closed || pattern.figure == PatternFigure::area, outline.smooth};
}

Box area_bounds(const Polyline& outline, float radius) {
    return outline.bounds().is_empty() ? Box{{-radius, -radius, 0.0F}, {radius, radius, 0.0F}}
                                       : outline.bounds();
}

double most_places(const PatternDef& pattern) {
    if (pattern.figure == PatternFigure::points) {
        return static_cast<double>(pattern.outline.points.size());
    }
    if (pattern.figure != PatternFigure::area || pattern.outline.grid == 0.0F) {
        return std::ceil(most_varied(static_cast<float>(pattern.count), Trait::count, pattern.variations));
    }
    const Vec3 size = area_bounds(outline_of(pattern), pattern.radius).size();
    const double step = pattern.outline.grid;
    return (std::floor(size.x / step) + 1.0) * (std::floor(size.y / step) + 1.0);
}

} // namespace riposte
