#include "fighters/posing.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "fighters/posing.cpp"
#include <hwy/foreach_target.h>

#include "base/simd-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace riposte::HWY_NAMESPACE {
namespace {

struct Poses {
    Vectors position;
    Vectors axis;
    Floats real;
};

HWY_INLINE Poses load_poses(const PoseBlock& block, std::size_t lane) {
    return {load(block.position, lane), load(block.axis, lane), load(&block.real[lane])};
}

HWY_INLINE Poses between(const Poses& from, const Poses& to, Floats share) {
    return {from.position + ((to.position - from.position) * share),
            from.axis + ((to.axis - from.axis) * share), from.real + ((to.real - from.real) * share)};
}

HWY_INLINE Poses sample(const Mix::Sample& at, std::size_t block, std::size_t lane) {
    const PoseBlock* frame = at.frame + (block * at.stride);
    return between(load_poses(frame[0], lane), load_poses(frame[1], lane), all(at.share));
}

HWY_INLINE Vec3 waist_of(const Mix::Sample& at, const Rig& rig) {
    const PoseBlock* frame = at.frame + (std::size_t{rig.waist / node_width} * at.stride);
    const Vec3 from = frame[0].position.get(rig.waist % node_width);
    return from + ((frame[1].position.get(rig.waist % node_width) - from) * at.share);
}

HWY_INLINE Poses sample(const Mix::Layer& layer, const Rig& rig, std::size_t block, std::size_t lane) {
    const Poses body = sample(layer.body, block, lane);
    if (layer.legs.frame == nullptr) {
        return body;
    }
    const Poses legs = sample(layer.legs, block, lane);
    const Mask is_upper = load(&rig.upper_body[block][lane]) > zero();
    const Vectors shift = all(waist_of(layer.legs, rig) - waist_of(layer.body, rig));
    return {pick(is_upper, body.position + shift, legs.position), pick(is_upper, body.axis, legs.axis),
            pick(is_upper, body.real, legs.real)};
}

HWY_INLINE Poses mixed(const Mix& mix, std::size_t block, std::size_t lane) {
    Poses poses = sample(mix.now, *mix.rig, block, lane);
    if (mix.weight < 1.0F) {
        const Poses old = sample(mix.before, *mix.rig, block, lane);
        const Floats sign =
            pick(dot(old.axis, poses.axis) + (old.real * poses.real) < zero(), all(-1.0F), all(1.0F));
        poses = between({old.position, old.axis * sign, old.real * sign}, poses, all(mix.weight));
    }
    const Floats inverse = all(1.0F) / hn::Sqrt(dot(poses.axis, poses.axis) + (poses.real * poses.real));
    return {poses.position, poses.axis * inverse, poses.real * inverse};
}

} // namespace

void mix_bones(const Mix& mix, std::uint32_t block, PoseBlock& bones) {
    for (std::size_t lane = 0; lane < node_width; lane += width) {
        const Poses poses = mixed(mix, block, lane);
        store(poses.position, bones.position, lane);
        store(poses.axis, bones.axis, lane);
        store(poses.real, &bones.real[lane]);
    }
}

void mix_capsules(std::span<const Mix> mixes, ShapeEnds* next) {
    for (const Mix& mix : mixes) {
        for (std::size_t block = 0; block < mix.rig->capsules.size(); ++block) {
            const ShapeEnds& ends = mix.rig->capsules[block];
            ShapeEnds& posed = *next++;
            for (std::size_t lane = 0; lane < node_width; lane += width) {
                const Poses poses = mixed(mix, block, lane);
                store(poses.position + rotate(load(ends.a, lane), poses.axis, poses.real), posed.a, lane);
                store(poses.position + rotate(load(ends.b, lane), poses.axis, poses.real), posed.b, lane);
            }
        }
    }
}

} // namespace riposte::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace riposte {

HWY_EXPORT(mix_bones);
HWY_EXPORT(mix_capsules);

void pose_bones(const Mix& mix, std::uint32_t block, PoseBlock& bones) {
    HWY_DYNAMIC_DISPATCH(mix_bones)(mix, block, bones);
}

void pose_capsules(std::span<const Mix> mixes, std::vector<ShapeEnds>& posed) {
    std::size_t blocks = 0;
    for (const Mix& mix : mixes) {
        blocks += mix.rig->capsules.size();
    }
    posed.resize(std::max(posed.size(), blocks));
    HWY_DYNAMIC_DISPATCH(mix_capsules)(mixes, posed.data());
}

} // namespace riposte
#endif
