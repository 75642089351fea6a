#include "collision/sweeps.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "collision/sweeps.cpp"
#include <hwy/foreach_target.h>

#include "base/simd-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace riposte::HWY_NAMESPACE {
namespace {

/// One vector of sweeps.
struct Lanes {
    Vectors from, to, tail, turn;
    Vectors longest_tail; ///< On each axis.
    Floats radius, skin;
};

HWY_INLINE Lanes load_sweeps(const Sweeps& sweeps, std::size_t lane) {
    const Vectors none = all(Vec3(0.0F));
    Lanes some{
        load(sweeps.from, lane), load(sweeps.to, lane), none, none, none, load(&sweeps.radius[lane]), zero()};
    if (sweeps.has_tails) {
        some.tail = load(sweeps.tail, lane);
        some.turn = load(sweeps.turn, lane);
        some.longest_tail = greater(abs(some.tail), abs(some.tail + some.turn));
    }
    const Vectors farthest = greater(abs(some.from), abs(some.to)) + some.longest_tail;
    some.skin = all(skin_at_origin) + (all(skin_per_metre) * (largest(farthest) + some.radius));
    return some;
}

HWY_INLINE void aim_axis(Rays& rays, std::size_t axis, std::size_t lane, Floats centre, Floats step,
                         Floats extent) {
    const Floats reach = hn::CopySignToAbs(extent, step);
    store(centre + reach, &rays.leading[axis][lane]);
    store(centre - reach, &rays.trailing[axis][lane]);
    store(all(1.0F) / (step + hn::CopySignToAbs(all(1.0e-30F), step)), &rays.inverse_step[axis][lane]);
    hn::Store(hn::ShiftRight<31>(hn::BitCast(words, step)), words, &rays.backwards[axis][lane]);
}

} // namespace

void aim_rays(Rays& rays, const Sweeps& sweeps) {
    for (std::size_t lane = 0; lane < sweeps.count; lane += width) {
        const Lanes some = load_sweeps(sweeps, lane);
        const Vectors half_tail = some.longest_tail * all(0.5F);
        const Floats thickness = some.radius + (some.skin * all(2.0F));
        const Vectors centre = some.from + (some.tail * all(0.5F));
        const Vectors step = (some.to - some.from) + (some.turn * all(0.5F));
        store(centre, rays.centre, lane);
        store(step, rays.step, lane);
        store(all(1.0F), &rays.end[lane]);
        store(thickness + taxicab(half_tail), &rays.radius[lane]);
        aim_axis(rays, 0, lane, centre.x, step.x, thickness + half_tail.x);
        aim_axis(rays, 1, lane, centre.y, step.y, thickness + half_tail.y);
        aim_axis(rays, 2, lane, centre.z, step.z, thickness + half_tail.z);
    }
}

void take_movers(Movers& movers, const Sweeps& sweeps) {
    for (std::size_t lane = 0; lane < sweeps.count; lane += width) {
        const Lanes some = load_sweeps(sweeps, lane);
        const Vectors step = some.to - some.from;
        hn::StoreInterleaved4(some.from.x, some.from.y, some.from.z, some.radius, floats,
                              &movers.start[lane].v.x);
        hn::StoreInterleaved4(step.x, step.y, step.z, some.skin, floats, &movers.step[lane].v.x);
    }
}

} // namespace riposte::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace riposte {

HWY_EXPORT(aim_rays);
HWY_EXPORT(take_movers);

void Rays::aim(const Sweeps& sweeps) {
    HWY_DYNAMIC_DISPATCH(aim_rays)(*this, sweeps);
}

void Movers::take(const Sweeps& batch) {
    sweeps = &batch;
    HWY_DYNAMIC_DISPATCH(take_movers)(*this, batch);
}

} // namespace riposte
#endif
