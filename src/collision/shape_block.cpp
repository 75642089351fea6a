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

void place_ends(ShapeEnds& placed, const ShapeEnds& local, const Pose& pose) {
    const Vectors position = all(pose.position);
    const Vectors axis = all(Vec3(pose.rotation.x, pose.rotation.y, pose.rotation.z));
    const Floats real = all(pose.rotation.w);
    for (std::uint32_t lane = 0; lane < node_width; lane += width) {
        store(position + rotate(load(local.a, lane), axis, real), placed.a, lane);
        store(position + rotate(load(local.b, lane), axis, real), placed.b, lane);
    }
}

void bound_ends(const ShapeBlock& block, const ShapeEnds& ends, bool are_round, Box& bounds) {
    Vectors lowest = all(bounds.min);
    Vectors highest = all(bounds.max);
    for (std::uint32_t lane = 0; lane < node_width; lane += width) {
        const Floats radius = load(&block.thickness[0][lane]);
        const Vectors thickness = are_round ? Vectors{radius, radius, radius} : load(block.thickness, lane);
        lowest = least(lowest, least(load(ends.a, lane), load(ends.b, lane)) - thickness);
        highest = most(highest, most(load(ends.a, lane), load(ends.b, lane)) + thickness);
    }
    const auto least_lane = [](Floats lanes) HWY_ATTR { return hn::GetLane(hn::MinOfLanes(floats, lanes)); };
    const auto most_lane = [](Floats lanes) HWY_ATTR { return hn::GetLane(hn::MaxOfLanes(floats, lanes)); };
    bounds.min = {least_lane(lowest.x), least_lane(lowest.y), least_lane(lowest.z)};
    bounds.max = {most_lane(highest.x), most_lane(highest.y), most_lane(highest.z)};
}

void enclose_ends(const ShapeBlock& block, const ShapeEnds& start, const ShapeEnds& end,
                  std::uint32_t first_shape, BoxNode& swept) {
    for (std::uint32_t lane = 0; lane < node_width; lane += width) {
        const Vectors start_a = load(start.a, lane);
        const Vectors start_b = load(start.b, lane);
        const Vectors end_a = load(end.a, lane);
        const Vectors end_b = load(end.b, lane);
        const Vectors thickness = load(block.thickness, lane);
        store(least(least(start_a, start_b), least(end_a, end_b)) - thickness, swept.corners[0], lane);
        store(most(most(start_a, start_b), most(end_a, end_b)) + thickness, swept.corners[1], lane);
    }
    for (std::uint32_t lane = 0; lane < node_width; ++lane) {
        swept.links[lane] = link::to(first_shape + lane);
    }
}

} // namespace riposte::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace riposte {

HWY_EXPORT(place_ends);
HWY_EXPORT(bound_ends);
HWY_EXPORT(enclose_ends);

void ShapeBlock::place(std::size_t side, const ShapeEnds& local, const Pose& pose) {
    HWY_DYNAMIC_DISPATCH(place_ends)(sides[side], local, pose);
}

void ShapeBlock::add_bounds(std::size_t side, bool are_round, Box& bounds) const {
    HWY_DYNAMIC_DISPATCH(bound_ends)(*this, sides[side], are_round, bounds);
}

void ShapeBlock::enclose(std::size_t start, std::size_t end, std::uint32_t first_shape,
                         BoxNode& swept) const {
    HWY_DYNAMIC_DISPATCH(enclose_ends)(*this, sides[start], sides[end], first_shape, swept);
}

} // namespace riposte
#endif
