#include "collision/shape_block.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "collision/shape_block.cpp"
#include <hwy/foreach_target.h>

#include "base/simd-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace riposte::HWY_NAMESPACE {

void place_block(ShapeBlock& block, const Pose& pose, bool jumps, std::uint32_t count) {
    const Vectors position = all(pose.position);
    const Vectors axis = all(Vec3(pose.rotation.x, pose.rotation.y, pose.rotation.z));
    const Floats real = all(pose.rotation.w);
    for (const auto points : {&ShapeBlock::Ends::a, &ShapeBlock::Ends::b}) {
        for (std::size_t lane = 0; lane < count; lane += width) {
            const Vectors placed = position + rotate(load(block.local.*points, lane), axis, real);
            store(jumps ? placed : load(block.end.*points, lane), block.start.*points, lane);
            store(placed, block.end.*points, lane);
        }
    }
}

Box fit_block(ShapeBlock& block, std::uint32_t count) {
    Box bounds;
    for (int axis = 0; axis < 3; ++axis) {
        Floats lowest = all(unlimited);
        Floats highest = all(-unlimited);
        for (std::uint32_t lane = 0; lane < count; lane += width) {
            const Floats a = load(&block.start.a[axis][lane]);
            const Floats b = load(&block.start.b[axis][lane]);
            const Floats c = load(&block.end.a[axis][lane]);
            const Floats d = load(&block.end.b[axis][lane]);
            const Floats thickness =
                pick(first_lanes(count - lane), load(&block.thickness[axis][lane]), all(-unlimited));
            const Floats low = hn::Min(hn::Min(a, b), hn::Min(c, d)) - thickness;
            const Floats high = hn::Max(hn::Max(a, b), hn::Max(c, d)) + thickness;
            store(low, &block.swept.corners[0][axis][lane]);
            store(high, &block.swept.corners[1][axis][lane]);
            lowest = hn::Min(lowest, low);
            highest = hn::Max(highest, high);
        }
        bounds.min[axis] = hn::GetLane(hn::MinOfLanes(floats, lowest));
        bounds.max[axis] = hn::GetLane(hn::MaxOfLanes(floats, highest));
    }
    return bounds;
}

} // namespace riposte::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace riposte {

HWY_EXPORT(place_block);
HWY_EXPORT(fit_block);

Box ShapeBlock::place(const Pose& pose, bool jumps, std::uint32_t count) {
    HWY_DYNAMIC_DISPATCH(place_block)(*this, pose, jumps, count);
    return HWY_DYNAMIC_DISPATCH(fit_block)(*this, count);
}

} // namespace riposte
#endif
