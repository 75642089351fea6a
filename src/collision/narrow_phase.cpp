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

struct Movers {
    Vectors origin, step;
    Segment core;
    Floats radius, skin;
    Mask real; ///< Lanes past the last pair hold old ones, which must not prolong the search.
};

template <bool HasTail> HWY_INLINE Movers load_movers(const Pairs& pairs, std::size_t first) {
    const Rows start = load_rows(pairs.movers[0], first);
    const Rows step = load_rows(pairs.movers[1], first);
    const Vectors none = all(Vec3(0.0F));
    const Segment core =
        HasTail ? segment(none, load_rows(pairs.movers[2], first).v) : Segment{none, none, zero()};
    return {start.v, step.v, core, start.w, step.w, first_lanes(pairs.count - first)};
}

HWY_INLINE Segment moved(const Segment& core, const Vectors& start) {
    return {start, core.extent, core.inverse_squared};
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

/// How long a gap takes to close. `closing` is scaled by `distance`, as an offset's dot product is.
HWY_INLINE Floats time_to_close(Floats gap, Floats closing, Floats distance) {
    return pick(closing > all(tiny_squared), gap * distance / closing, all(unlimited));
}

/// `look(t)` gives the closest points, and `wait(closest, distance, gap)` the time that is surely free.
template <class Look, class Wait>
HWY_INLINE Approach approach(const Movers& mover, Floats reach, Floats start, Look look, Wait wait) {
    // Only a limb that swings past by a hair takes this long, and that counts as a touch.
    constexpr int patience = 128;
    Floats t = start;
    for (int looks = 1;; ++looks) {
        const Closest closest = look(t);
        const Floats distance = hn::Sqrt(closest.squared);
        const Floats gap = distance - reach;
        const Floats next = t + wait(closest, distance, gap);
        const Mask touching = hn::And(gap <= mover.skin, mover.real);
        const Mask nearing = hn::AndNot(touching, hn::And(next <= all(1.0F), mover.real));
        if (!any(nearing) || looks == patience) {
            return {hn::Or(touching, nearing), t, distance, closest};
        }
        t = pick(nearing, next, t);
    }
}

/// For an obstacle that does not turn.
template <class Look>
HWY_INLINE Approach approach_rigid(const Movers& mover, const Vectors& step, Floats start, Look look) {
    return approach(mover, mover.radius, start, look,
                    [&](const Closest& closest, Floats distance, Floats gap) HWY_ATTR {
                        return time_to_close(gap, zero() - dot(closest.offset, step), distance);
                    });
}

/// The core's closest point at the end of the search.
HWY_INLINE Vectors core_point(const Movers& mover, const Approach& last) {
    return mover.origin + (mover.step * last.fraction) + (mover.core.extent * last.closest.along);
}

HWY_INLINE Floats sign_of(Floats v) {
    return pick(v < zero(), all(-1.0F), all(1.0F));
}

template <bool HasTail> HWY_INLINE Touches sweep_triangles(const Pairs& pairs, std::size_t first) {
    const Movers mover = load_movers<HasTail>(pairs, first);
    const Vectors a = load_rows(pairs.obstacles[0], first).v - mover.origin;
    const Vectors b = load_rows(pairs.obstacles[1], first).v - mover.origin;
    const Vectors c = load_rows(pairs.obstacles[2], first).v - mover.origin;
    const Rows plane = load_rows(pairs.obstacles[3], first);
    const Triangles triangle{edge(a, b, plane.v), edge(b, c, plane.v), edge(c, a, plane.v), plane.v};

    const Floats height = dot(plane.v, mover.origin) - plane.w;
    const Floats climb = dot(plane.v, mover.step);
    const Floats tail_rise = HasTail ? dot(plane.v, mover.core.extent) : zero();
    // Starting in the plane itself, a sphere is taken to be in front, and a ray to be leaving.
    const Floats side_if_level = pick(mover.radius > mover.skin, all(1.0F), sign_of(climb));
    const Floats side = pick(hn::Abs(height) > mover.skin * all(0.25F), sign_of(height), side_if_level);

    // Nothing can be touched before the plane is, so the search starts there.
    const Floats clearance = lesser(height * side, (height + tail_rise) * side) - mover.radius;
    const Floats to_plane = lesser(time_to_close(clearance, zero() - (climb * side), all(1.0F)), all(1.0F));
    const Approach last = approach_rigid(
        mover, mover.step, pick(clearance > mover.skin, to_plane, zero()), [&](Floats t) HWY_ATTR {
            return closest_to_triangle<HasTail>(moved(mover.core, mover.step * t), triangle,
                                                height + (climb * t), tail_rise);
        });

    // An edge met from straight above has the face's normal, which hides the seams of flat ground.
    const Floats last_height = height + (climb * last.fraction) + (tail_rise * last.closest.along);
    const Vectors face = plane.v * pick(hn::Abs(last_height) > mover.skin, sign_of(last_height), side);
    const Vectors normal = pick(hn::Abs(last_height) >= last.distance - mover.skin, face,
                                last.closest.offset * inverse_or_zero(last.distance));
    const Mask leaving =
        hn::And(last.fraction == zero(), dot(normal, mover.step) > taxicab(mover.step) * all(1.0e-4F));
    return {last.found, pick(leaving, all(Touch::leaving), last.fraction), mover.radius - last.distance,
            core_point(mover, last) - last.closest.offset, normal};
}

HWY_INLINE Touches sweep_capsules(const Pairs& pairs, std::size_t first) {
    const Movers mover = load_movers<true>(pairs, first);
    const Rows start_a = load_rows(pairs.obstacles[0], first);
    const Vectors start_b = load_rows(pairs.obstacles[1], first).v;
    // Seen from the mover, which then stands still at the origin.
    const Vectors step_a = load_rows(pairs.obstacles[2], first).v - start_a.v - mover.step;
    const Vectors step_b = load_rows(pairs.obstacles[3], first).v - start_b - mover.step;
    const Vectors a = start_a.v - mover.origin;
    const Vectors extent = start_b - start_a.v;
    const Floats reach = mover.radius + start_a.w;

    Vectors axis = extent;
    const auto look = [&](Floats t) HWY_ATTR {
        axis = extent + ((step_b - step_a) * t);
        return closest_to_segment<true>(mover.core, segment(a + (step_a * t), axis));
    };
    // The capsule may turn, so either end may be the first to cross the gap.
    const auto wait = [&](const Closest& closest, Floats distance, Floats gap) HWY_ATTR {
        const Floats lean = dot(closest.offset, axis) * inverse_or_zero(distance);
        return lesser(time_to_close(gap + greater(lean, zero()), dot(closest.offset, step_a), distance),
                      time_to_close(gap - lesser(lean, zero()), dot(closest.offset, step_b), distance));
    };
    const Approach last = approach(mover, reach, zero(), look, wait);

    const Vectors normal = unit_or(last.closest.offset, unit_or(step_a, all(up)));
    return {last.found, last.fraction, reach - last.distance,
            core_point(mover, last) + (normal * (start_a.w - last.distance)), normal};
}

HWY_INLINE Touches sweep_boxes(const Pairs& pairs, std::size_t first) {
    const Movers mover = load_movers<true>(pairs, first);
    const Vectors centre = load_rows(pairs.obstacles[0], first).v;
    const Vectors half = load_rows(pairs.obstacles[2], first).v;
    const Rows turn = load_rows(pairs.obstacles[3], first);
    const auto into_box = [&](const Vectors& v) HWY_ATTR { return rotate(v, turn.v, zero() - turn.w); };
    const Vectors start = into_box(mover.origin - centre);
    const Vectors step = into_box(mover.step - (load_rows(pairs.obstacles[1], first).v - centre));
    const Segment core{start, into_box(mover.core.extent), mover.core.inverse_squared};

    const Approach last = approach_rigid(mover, step, zero(), [&](Floats t) HWY_ATTR {
        return closest_to_box(moved(core, start + (step * t)), half);
    });

    // On or in the box the offset has no direction, so take the nearest face.
    const Vectors at = start + (step * last.fraction) + (core.extent * last.closest.along);
    const Vectors out = abs(at) - half;
    const Floats to_face = greater(out.x, greater(out.y, out.z));
    const Vectors face = pick(out.x == to_face, Vectors{sign_of(at.x), zero(), zero()},
                              pick(out.y == to_face, Vectors{zero(), sign_of(at.y), zero()},
                                   Vectors{zero(), zero(), sign_of(at.z)}));
    const Mask outside = last.distance > mover.skin;
    const Floats distance = pick(outside, last.distance, to_face);
    const Vectors normal =
        rotate(pick(outside, last.closest.offset * inverse_or_zero(last.distance), face), turn.v, turn.w);
    return {last.found, last.fraction, mover.radius - distance, core_point(mover, last) - (normal * distance),
            normal};
}

template <Touches (*SweepLanes)(const Pairs&, std::size_t)> std::uint32_t solve_all(Pairs& pairs) {
    std::uint32_t* touching = pairs.touching.data();
    for (std::uint32_t first = 0; first < pairs.count; first += width) {
        const Touches touch = SweepLanes(pairs, first);
        // Later in a sweep the depth is only what the search left over.
        const Floats depth = pick(touch.fraction > zero(), zero(), touch.depth);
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
