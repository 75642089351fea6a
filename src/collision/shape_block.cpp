#include "collision/shape_block.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "collision/shape_block.cpp"
#include <hwy/foreach_target.h>

#include "base/simd-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace riposte::HWY_NAMESPACE {

// Boxes only narrow a search, so the sign of a zero does not matter here.
HWY_INLINE Vectors least(const Vectors& a, const Vectors& b) {
    return {hn::Min(a.x, b.x), hn::Min(a.y, b.y), hn::Min(a.z, b.z)};
}
HWY_INLINE Vectors most(const Vectors& a, const Vectors& b) {
    return {hn::Max(a.x, b.x), hn::Max(a.y, b.y), hn::Max(a.z, b.z)};
}

void place_block(ShapeBlock& block, const Pose& pose, bool jumps, std::uint32_t count, Box& bounds) {
    const Vectors position = all(pose.position);
    const Vectors axis = all(Vec3(pose.rotation.x, pose.rotation.y, pose.rotation.z));
    const Floats real = all(pose.rotation.w);
    Vectors lowest = all(bounds.min);
    Vectors highest = all(bounds.max);
    for (std::uint32_t lane = 0; lane < count; lane += width) {
        const Vectors end_a = position + rotate(load(block.local.a, lane), axis, real);
        const Vectors end_b = position + rotate(load(block.local.b, lane), axis, real);
        const Vectors start_a = jumps ? end_a : load(block.end.a, lane);
        const Vectors start_b = jumps ? end_b : load(block.end.b, lane);
        store(start_a, block.start.a, lane);
        store(start_b, block.start.b, lane);
        store(end_a, block.end.a, lane);
        store(end_b, block.end.b, lane);

        const Vectors thickness =
            pick(first_lanes(count - lane), load(block.thickness, lane), all(Vec3(-unlimited)));
        const Vectors low = least(least(start_a, start_b), least(end_a, end_b)) - thickness;
        const Vectors high = most(most(start_a, start_b), most(end_a, end_b)) + thickness;
        store(low, block.swept.corners[0], lane);
        store(high, block.swept.corners[1], lane);
        lowest = least(lowest, low);
        highest = most(highest, high);
    }
    const auto least_lane = [](Floats lanes) HWY_ATTR { return hn::GetLane(hn::MinOfLanes(floats, lanes)); };
    const auto most_lane = [](Floats lanes) HWY_ATTR { return hn::GetLane(hn::MaxOfLanes(floats, lanes)); };
    bounds.min = {least_lane(lowest.x), least_lane(lowest.y), least_lane(lowest.z)};
    bounds.max = {most_lane(highest.x), most_lane(highest.y), most_lane(highest.z)};
}

} // namespace riposte::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace riposte {

HWY_EXPORT(place_block);

void ShapeBlock::place(const Pose& pose, bool jumps, std::uint32_t count, Box& bounds) {
    HWY_DYNAMIC_DISPATCH(place_block)(*this, pose, jumps, count, bounds);
}

} // namespace riposte
#endif
