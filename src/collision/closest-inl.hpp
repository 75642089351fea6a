// Closest points between a segment, which is the core of a sphere or capsule, and each kind of obstacle.

#if defined(RIPOSTE_COLLISION_CLOSEST_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef RIPOSTE_COLLISION_CLOSEST_INL
#undef RIPOSTE_COLLISION_CLOSEST_INL
#else
#define RIPOSTE_COLLISION_CLOSEST_INL
#endif

#include "base/simd-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace riposte::HWY_NAMESPACE {

struct Closest {
    Vectors offset; ///< From the obstacle's point to the segment's.
    Floats squared; ///< The offset's length, squared.
    Floats along;   ///< Where the segment's point is, from 0 at its head to 1 at the end of its tail.
};

HWY_INLINE Closest closest_at(const Vectors& offset, Floats along) {
    return {offset, dot(offset, offset), along};
}

HWY_INLINE Closest pick(Mask mask, const Closest& yes, const Closest& no) {
    return {pick(mask, yes.offset, no.offset), pick(mask, yes.squared, no.squared),
            pick(mask, yes.along, no.along)};
}

struct Segment {
    Vectors start;
    Vectors extent;
    Floats inverse_squared;
};

HWY_INLINE Segment segment(const Vectors& start, const Vectors& extent) {
    return {start, extent, inverse_or_zero(dot(extent, extent))};
}

/// The fraction of `line` nearest to the point that is `offset` from its start.
HWY_INLINE Floats nearest_on(const Segment& line, const Vectors& offset) {
    return clamp_unit(dot(offset, line.extent) * line.inverse_squared);
}

/// Without `HasTail` the core is just its start.
template <bool HasTail> HWY_INLINE Closest closest_to_segment(const Segment& core, const Segment& line) {
    const Vectors apart = core.start - line.start;
    if constexpr (!HasTail) {
        return closest_at(apart - (line.extent * nearest_on(line, apart)), zero());
    }
    // Cross products keep their precision for nearly parallel segments, where dot products cancel.
    const Vectors skew = cross(core.extent, line.extent);
    const Floats guess = clamp_unit(dot(skew, cross(line.extent, apart)) * inverse_or_zero(dot(skew, skew)));
    const Vectors to_line = (line.extent * nearest_on(line, apart + (core.extent * guess))) - apart;
    const Floats along = nearest_on(core, to_line);
    return closest_at((core.extent * along) - to_line, along);
}

struct Edge {
    Segment line;
    Vectors inward;
    Floats tolerance; ///< Covers the rounding of the inside test, so that nothing slips through a seam.
};

HWY_INLINE Edge edge(const Vectors& from, const Vectors& to, const Vectors& normal) {
    const Vectors extent = to - from;
    return {segment(from, extent), cross(normal, extent), taxicab(from) * taxicab(extent) * all(-1.5e-7F)};
}

HWY_INLINE Mask is_inside(const Edge& side, const Vectors& point) {
    return dot(point - side.line.start, side.inward) >= side.tolerance;
}

struct Triangles {
    Edge ab, bc, ca;
    Vectors normal;
};

/// `height` is that of the core's start over the plane, and `tail_rise` how much higher its other end is.
template <bool HasTail>
HWY_INLINE Closest closest_to_triangle(const Segment& core, const Triangles& triangle, Floats height,
                                       Floats tail_rise) {
    Closest best = closest_to_segment<HasTail>(core, triangle.ab.line);
    const Closest second = closest_to_segment<HasTail>(core, triangle.bc.line);
    const Closest third = closest_to_segment<HasTail>(core, triangle.ca.line);
    best = pick(second.squared < best.squared, second, best);
    best = pick(third.squared < best.squared, third, best);

    // If the face is nearer than every edge, it is so under the core's point that is nearest to the plane.
    Floats along = zero();
    Vectors lowest = core.start;
    if constexpr (HasTail) {
        along = clamp_unit((zero() - height) * inverse_or_zero(tail_rise));
        lowest = lowest + (core.extent * along);
        height = height + (tail_rise * along);
    }
    const Mask over_face = hn::And(is_inside(triangle.ab, lowest),
                                   hn::And(is_inside(triangle.bc, lowest), is_inside(triangle.ca, lowest)));
    return pick(over_face, Closest{triangle.normal * height, height * height, along}, best);
}

HWY_INLINE Floats beyond(Floats v, Floats half) {
    return v - lesser(greater(v, zero() - half), half);
}

HWY_INLINE Vectors beyond(const Vectors& v, const Vectors& half) {
    return {beyond(v.x, half.x), beyond(v.y, half.y), beyond(v.z, half.z)};
}

/// The box is centred on the origin and aligned with the axes. Along the core, the slope of the squared
/// distance rises in straight pieces that meet at the box's planes: find the piece on which it is zero.
HWY_INLINE Closest closest_to_box(const Segment& core, const Vectors& half) {
    struct Sample {
        Floats along, slope;
    };
    const auto sample = [&](Floats along) HWY_ATTR {
        return Sample{along, dot(beyond(core.start + (core.extent * along), half), core.extent)};
    };
    Sample low = sample(zero());
    Sample high = sample(all(1.0F));
    const auto narrow = [&](Floats plane, Floats start, Floats extent) HWY_ATTR {
        const Sample at = sample(clamp_unit((plane - start) * inverse_or_zero(extent)));
        const Mask raises = hn::And(at.slope<zero(), at.along> low.along);
        const Mask lowers = hn::And(at.slope >= zero(), at.along < high.along);
        low = {pick(raises, at.along, low.along), pick(raises, at.slope, low.slope)};
        high = {pick(lowers, at.along, high.along), pick(lowers, at.slope, high.slope)};
    };
    const Mask has_tail = core.inverse_squared > zero();
    if (any(has_tail)) {
        for (const float side : {-1.0F, 1.0F}) {
            narrow(half.x * all(side), core.start.x, core.extent.x);
            narrow(half.y * all(side), core.start.y, core.extent.y);
            narrow(half.z * all(side), core.start.z, core.extent.z);
        }
    }
    const Floats share = clamp_unit(low.slope * inverse_or_zero(low.slope - high.slope));
    const Floats between = low.along + ((high.along - low.along) * share);
    const Floats inner = pick(high.slope < zero(), all(1.0F), between);
    const Floats along = pick(hn::And(has_tail, low.slope < zero()), inner, zero());
    return closest_at(beyond(core.start + (core.extent * along), half), along);
}

} // namespace riposte::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
