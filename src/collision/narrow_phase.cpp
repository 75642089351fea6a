// Every sweep is solved in one way: find the closest points, and move on to the first moment at which the
// gap along their normal can have closed. That never overshoots, and for a face it is exact in one step.
// Positions are taken relative to the sweep's start, so that precision does not depend on the origin.

#include "collision/narrow_phase.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "collision/narrow_phase.cpp"
#include <hwy/foreach_target.h>

#include "collision/closest-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace riposte::HWY_NAMESPACE {
namespace {

struct Rows {
    Vectors v;
    Floats w;
};

HWY_INLINE Rows load_rows(const Pairs::Rows& rows, std::size_t first) {
    Rows lanes{};
    hn::LoadInterleaved4(floats, &rows[first].v.x, lanes.v.x, lanes.v.y, lanes.v.z, lanes.w);
    return lanes;
}

/// A segment whose two ends each move in a straight line.
struct Moving {
    Vectors start, step;
    Vectors extent, turn;
};

template <bool HasTail> HWY_INLINE Segment at(const Moving& line, Floats t) {
    const Vectors start = line.start + (line.step * t);
    return HasTail ? segment(start, line.extent + (line.turn * t)) : Segment{start, line.extent, zero()};
}

struct Mover {
    Vectors origin;
    Moving core; ///< Relative to the origin.
    Floats radius, skin;
    Mask real; ///< Lanes past the last pair hold old ones, which must not prolong the search.
};

template <bool HasTail> HWY_INLINE Mover load_movers(const Pairs& pairs, std::size_t first) {
    const Rows start = load_rows(pairs.movers[0], first);
    const Rows step = load_rows(pairs.movers[1], first);
    const Vectors none = all(Vec3(0.0F));
    const Moving core{none, step.v, HasTail ? load_rows(pairs.movers[2], first).v : none,
                      HasTail ? load_rows(pairs.movers[3], first).v : none};
    return {start.v, core, start.w, step.w, first_lanes(pairs.count - first)};
}

struct Touches {
    Mask found;
    Floats fraction, depth;
    Vectors point, normal;
};

/// The search's last look.
struct Approach {
    Mask found;
    Floats fraction, distance;
    Closest closest;
};

HWY_INLINE Floats time_to_close(Floats gap, Floats closing) {
    return pick(closing > all(tiny_squared), gap / closing, all(unlimited));
}

/// How long until either end of `core` has crossed `gap` toward a plane that comes nearer at `oncoming`.
/// `offset` is the plane's normal, and the two amounts are scaled by its length.
template <bool HasTail>
HWY_INLINE Floats time_to_cross(const Moving& core, Floats t, const Vectors& offset, Floats gap,
                                Floats oncoming) {
    const Floats closing = oncoming - dot(offset, core.step);
    if constexpr (!HasTail) {
        return time_to_close(gap, closing);
    }
    const Floats lean = dot(offset, core.extent + (core.turn * t));
    return lesser(time_to_close(gap - lesser(lean, zero()), closing),
                  time_to_close(gap + greater(lean, zero()), closing - dot(offset, core.turn)));
}

/// `look(t)` gives the closest points, and `wait(t, offset, scaled_gap)` the time that is surely free.
template <class Look, class Wait>
HWY_INLINE Approach approach(const Mover& mover, Floats reach, Floats start, Look look, Wait wait) {
    // Only something that swings past by a hair takes this long, and that counts as a touch.
    constexpr int patience = 128;
    Floats t = start;
    for (int looks = 1;; ++looks) {
        const Closest closest = look(t);
        const Floats distance = hn::Sqrt(closest.squared);
        const Floats gap = distance - reach;
        const Floats free = wait(t, closest.offset, gap * distance);
        const Floats left = all(1.0F) - t;
        const Mask reaches_skin = hn::And(left > zero(), free * (gap - mover.skin) <= left * gap);
        const Mask touching = hn::And(gap <= mover.skin, mover.real);
        const Mask nearing = hn::AndNot(touching, hn::And(reaches_skin, mover.real));
        if (!any(nearing) || looks == patience) {
            return {hn::Or(touching, nearing), t, distance, closest};
        }
        t = pick(nearing, lesser(t + free, all(1.0F)), t);
    }
}

/// For an obstacle that stands still in the frame of `core`.
template <bool HasTail, class Look>
HWY_INLINE Approach approach_still(const Mover& mover, const Moving& core, Floats start, Look look) {
    return approach(mover, mover.radius, start, look,
                    [&](Floats t, const Vectors& offset, Floats gap)
                        HWY_ATTR { return time_to_cross<HasTail>(core, t, offset, gap, zero()); });
}

/// The core's closest point at the end of the search.
HWY_INLINE Vectors closest_on(const Moving& core, const Approach& last) {
    return core.start + (core.step * last.fraction) +
           ((core.extent + (core.turn * last.fraction)) * last.closest.along);
}

HWY_INLINE Floats sign_of(Floats v) {
    return pick(v < zero(), all(-1.0F), all(1.0F));
}

template <bool HasTail> HWY_INLINE Touches sweep_triangles(const Pairs& pairs, std::size_t first) {
    const Mover mover = load_movers<HasTail>(pairs, first);
    const Moving& core = mover.core;
    const Vectors a = load_rows(pairs.obstacles[0], first).v - mover.origin;
    const Vectors b = load_rows(pairs.obstacles[1], first).v - mover.origin;
    const Vectors c = load_rows(pairs.obstacles[2], first).v - mover.origin;
    const Rows plane = load_rows(pairs.obstacles[3], first);
    const Triangles triangle{edge(a, b, plane.v), edge(b, c, plane.v), edge(c, a, plane.v), plane.v};

    const Floats height = dot(plane.v, mover.origin) - plane.w;
    const Floats climb = dot(plane.v, core.step);
    const auto tail_rise = [&](Floats t) HWY_ATTR {
        return HasTail ? dot(plane.v, core.extent + (core.turn * t)) : zero();
    };
    // Starting in the plane itself, a sphere is taken to be in front, and a ray to be leaving.
    const Floats side_if_level = pick(mover.radius > mover.skin, all(1.0F), sign_of(climb));
    const Floats side = pick(hn::Abs(height) > mover.skin * all(0.25F), sign_of(height), side_if_level);

    // Nothing can be touched before the plane is, so the search starts there.
    const Floats clearance = lesser(height * side, (height + tail_rise(zero())) * side) - mover.radius;
    const Floats to_plane =
        lesser(time_to_cross<HasTail>(core, zero(), plane.v * side, clearance, zero()), all(1.0F));
    const Approach last = approach_still<HasTail>(
        mover, core, pick(clearance > mover.skin, to_plane, zero()), [&](Floats t) HWY_ATTR {
            return closest_to_triangle<HasTail>(at<HasTail>(core, t), triangle, height + (climb * t),
                                                tail_rise(t));
        });

    // An edge met from straight above has the face's normal, which hides the seams of flat ground.
    const Floats last_height =
        height + (climb * last.fraction) + (tail_rise(last.fraction) * last.closest.along);
    const Vectors face = plane.v * pick(hn::Abs(last_height) > mover.skin, sign_of(last_height), side);
    const Vectors normal = pick(hn::Abs(last_height) >= last.distance - mover.skin, face,
                                last.closest.offset * inverse_or_zero(last.distance));
    const Floats parting =
        dot(normal, core.step) + (HasTail ? lesser(dot(normal, core.turn), zero()) : zero());
    const Mask leaving = hn::And(last.fraction == zero(), parting > taxicab(core.step) * all(1.0e-4F));
    return {last.found, pick(leaving, all(Touch::leaving), last.fraction), mover.radius - last.distance,
            mover.origin + (closest_on(core, last) - last.closest.offset), normal};
}

HWY_INLINE Touches sweep_capsules(const Pairs& pairs, std::size_t first) {
    const Mover mover = load_movers<true>(pairs, first);
    const Rows start_a = load_rows(pairs.obstacles[0], first);
    const Vectors end_a = load_rows(pairs.obstacles[2], first).v;
    const Vectors extent = load_rows(pairs.obstacles[1], first).v - start_a.v;
    const Moving axis{start_a.v - mover.origin, end_a - start_a.v, extent,
                      load_rows(pairs.obstacles[3], first).v - end_a - extent};
    const Floats reach = mover.radius + start_a.w;

    const auto look = [&](Floats t) HWY_ATTR {
        return closest_to_segment<true>(at<true>(mover.core, t), at<true>(axis, t));
    };
    // The obstacle may turn too, so either of its ends may be the first to cross the gap.
    const auto wait = [&](Floats t, const Vectors& offset, Floats gap) HWY_ATTR {
        const Floats lean = dot(offset, axis.extent + (axis.turn * t));
        const Floats oncoming = dot(offset, axis.step);
        return lesser(time_to_cross<true>(mover.core, t, offset, gap + greater(lean, zero()), oncoming),
                      time_to_cross<true>(mover.core, t, offset, gap - lesser(lean, zero()),
                                          oncoming + dot(offset, axis.turn)));
    };
    const Approach last = approach(mover, reach, zero(), look, wait);

    const Vectors normal = unit_or(last.closest.offset, unit_or(axis.step - mover.core.step, all(up)));
    return {last.found, last.fraction, reach - last.distance,
            mover.origin + closest_on(mover.core, last) + (normal * (start_a.w - last.distance)), normal};
}

HWY_INLINE Touches sweep_boxes(const Pairs& pairs, std::size_t first) {
    const Mover mover = load_movers<true>(pairs, first);
    const Vectors centre = load_rows(pairs.obstacles[0], first).v;
    const Vectors half = load_rows(pairs.obstacles[2], first).v;
    const Rows rotation = load_rows(pairs.obstacles[3], first);
    const auto into_box = [&](const Vectors& v)
                              HWY_ATTR { return rotate(v, rotation.v, zero() - rotation.w); };
    const Moving core{into_box(mover.origin - centre),
                      into_box(mover.core.step - (load_rows(pairs.obstacles[1], first).v - centre)),
                      into_box(mover.core.extent), into_box(mover.core.turn)};

    const Approach last = approach_still<true>(
        mover, core, zero(), [&](Floats t) HWY_ATTR { return closest_to_box(at<true>(core, t), half); });

    // On or in the box the offset has no direction, so take the nearest face.
    const Vectors inside = closest_on(core, last);
    const Vectors out = abs(inside) - half;
    const Floats to_face = largest(out);
    const Vectors face = pick(out.x == to_face, Vectors{sign_of(inside.x), zero(), zero()},
                              pick(out.y == to_face, Vectors{zero(), sign_of(inside.y), zero()},
                                   Vectors{zero(), zero(), sign_of(inside.z)}));
    const Mask is_outside = last.distance > mover.skin;
    const Floats distance = pick(is_outside, last.distance, to_face);
    const Vectors normal = rotate(
        pick(is_outside, last.closest.offset * inverse_or_zero(last.distance), face), rotation.v, rotation.w);
    return {last.found, last.fraction, mover.radius - distance,
            mover.origin + closest_on(mover.core, last) - (normal * distance), normal};
}

template <Touches (*SweepLanes)(const Pairs&, std::size_t)> std::uint32_t solve_all(Pairs& pairs) {
    std::uint32_t* touching = pairs.touching.data();
    for (std::uint32_t first = 0; first < pairs.count; first += width) {
        const Touches touch = SweepLanes(pairs, first);
        // Later in a sweep the depth is only what the search left over.
        const Floats depth = pick(touch.fraction > zero(), zero(), greater(touch.depth, zero()));
        hn::StoreInterleaved4(touch.normal.x, touch.normal.y, touch.normal.z, touch.fraction, floats,
                              &pairs.touches[0][first].v.x);
        hn::StoreInterleaved4(touch.point.x, touch.point.y, touch.point.z, depth, floats,
                              &pairs.touches[1][first].v.x);
        touching = append(touching, counting_from(first), touch.found);
    }
    return static_cast<std::uint32_t>(touching - pairs.touching.data());
}

} // namespace

std::uint32_t solve_pairs(Pairs& pairs, PairType type) {
    switch (type) {
    case PairType::sphere_triangle:
        return solve_all<sweep_triangles<false>>(pairs);
    case PairType::capsule_triangle:
        return solve_all<sweep_triangles<true>>(pairs);
    case PairType::capsule_capsule:
        return solve_all<sweep_capsules>(pairs);
    case PairType::capsule_box:
        break;
    }
    return solve_all<sweep_boxes>(pairs);
}

} // namespace riposte::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace riposte {

HWY_EXPORT(solve_pairs);

std::uint32_t Pairs::solve(PairType type) {
    return HWY_DYNAMIC_DISPATCH(solve_pairs)(*this, type);
}

} // namespace riposte
#endif
