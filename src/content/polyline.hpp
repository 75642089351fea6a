#pragma once

#include "base/geometry.hpp"

#include <riposte/patterns.hpp>

#include <span>

namespace riposte {

/// A line through points, measured along its length.
class Polyline {
public:
    Polyline() = default;
    Polyline(std::span<const Vec3> points, bool closed, bool smooth);

    [[nodiscard]] float length() const { return distances_.empty() ? 0.0F : distances_.back(); }
    /// Of a line with points. Past either end it gives that end.
    [[nodiscard]] Vec3 at(float distance) const;
    /// A unit vector. On a corner it is halfway between those of the two sides.
    [[nodiscard]] Vec3 tangent(float distance) const;
    /// How far along it one of the points that it was made from is.
    [[nodiscard]] float distance_of(std::size_t point) const { return distances_[point * pieces_]; }
    [[nodiscard]] std::size_t corner_count() const { return corners_.size(); }

    // As seen from above, taking it as closed.
    [[nodiscard]] bool contains(Vec3 point) const;
    [[nodiscard]] bool is_clockwise() const { return is_clockwise_; }
    [[nodiscard]] const Box& bounds() const { return bounds_; }

private:
    [[nodiscard]] std::size_t segment_at(float distance) const;

    std::vector<Vec3> corners_;
    std::vector<float> distances_;
    Box bounds_;
    std::size_t pieces_ = 1; ///< Segments from one of the given points to the next.
    bool is_closed_ = false;
    bool is_clockwise_ = false;
};

/// A pattern's outline, around its centre.
[[nodiscard]] Polyline outline_of(const PatternDef& pattern);
/// What an area pattern's bullets lie in: around its outline, or its disc.
[[nodiscard]] Box area_bounds(const Polyline& outline, float radius);
/// No layer of a volley has more.
[[nodiscard]] double most_places(const PatternDef& pattern);

} // namespace riposte
