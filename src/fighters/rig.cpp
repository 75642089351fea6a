#include "fighters/rig.hpp"

#include "base/clock.hpp"
#include "content/names.hpp"

namespace riposte {
namespace {

Vec3 between(Vec3 from, Vec3 to, float share) {
    return from + ((to - from) * share);
}

/// At an even pace, without trigonometry: the arc is halved until it is all but straight.
Quat between(Quat from, Quat to, float share) {
    from = normalize(from);
    to = normalize(dot(from, to) < 0.0F ? -to : to);
    while (dot(from, to) < 0.9995F) {
        const Quat middle = normalize(from + to);
        (share < 0.5F ? to : from) = middle;
        share = share < 0.5F ? 2.0F * share : (2.0F * share) - 1.0F;
    }
    return normalize((from * (1.0F - share)) + (to * share));
}

/// Leaves `value` as it is if there are no keys.
template <class Key>
void sample(const std::vector<float>& times, const std::vector<Key>& keys, float time, Key& value) {
    if (keys.empty()) {
        return;
    }
    const auto later = static_cast<std::size_t>(std::ranges::upper_bound(times, time) - times.begin());
    const std::size_t from = std::max<std::size_t>(later, 1) - 1;
    const std::size_t to = std::min(later, keys.size() - 1);
    value =
        between(keys[from], keys[to], from == to ? 0.0F : (time - times[from]) / (times[to] - times[from]));
}

} // namespace

Rig::Rig(const SkeletonDef& def, float size)
    : skeleton(def), scale(size), lane_of_bone(def.bones.size(), forever) {
    for (const Bone& bone : def.bones) {
        bone_by_name_.emplace(fold_name(bone.name), parents_.size());
        parents_.push_back(bone_named(bone.parent.empty() ? bone.name : bone.parent));
    }
    const auto add_lane = [&](std::uint32_t bone) {
        lane_of_bone[bone] = std::min(lane_of_bone[bone], static_cast<std::uint32_t>(bone_of_lane.size()));
        bone_of_lane.push_back(bone);
    };
    capsules.resize((def.capsules.size() + node_width - 1) / node_width);
    for (std::size_t i = 0; i < def.capsules.size(); ++i) {
        add_lane(bone_named(def.capsules[i].bone));
        capsules[i / node_width].a.set(i % node_width, def.capsules[i].from * scale);
        capsules[i / node_width].b.set(i % node_width, def.capsules[i].to * scale);
    }
    const std::uint32_t waist_bone = def.upper_body.empty() ? 0 : bone_named(def.upper_body);
    std::vector<bool> is_upper(def.bones.size());
    for (std::uint32_t bone = 0; bone < def.bones.size(); ++bone) {
        is_upper[bone] = bone == waist_bone || is_upper[parents_[bone]];
        if (lane_of_bone[bone] == forever) {
            add_lane(bone);
        }
    }
    waist = lane_of_bone[waist_bone];
    upper_body.resize((bone_of_lane.size() + node_width - 1) / node_width);
    bone_of_lane.resize(upper_body.size() * node_width); // Spare lanes must hold rotations too.
    for (std::size_t lane = 0; lane < bone_of_lane.size(); ++lane) {
        upper_body[lane / node_width][lane % node_width] = is_upper[bone_of_lane[lane]] ? 1.0F : 0.0F;
    }
}

std::uint32_t Rig::bone_named(std::string_view name) const {
    return bone_by_name_.at(fold_name(name));
}

const Motion& Rig::motion(const ClipDef& clip) {
    const auto found = motions_.find(clip.id);
    return found != motions_.end() ? found->second : motions_.emplace(clip.id, bake(clip)).first->second;
}

void Rig::write(std::span<const Pose> bones, std::span<PoseBlock> blocks, std::uint32_t frame) const {
    const std::size_t frames = blocks.size() / block_count();
    for (std::size_t lane = 0; lane < bone_of_lane.size(); ++lane) {
        const std::size_t at = (lane / node_width * frames) + frame;
        const Pose& bone = bones[bone_of_lane[lane]];
        blocks[at].set(lane % node_width, {bone.position, normalize(bone.rotation)},
                       blocks[frame > 0 ? at - 1 : at]);
    }
}

Motion Rig::bake(const ClipDef& clip) const {
    Motion motion{.duration = duration_of(clip, nullptr)};
    const bool is_still = clip.tracks.empty() && clip.root.times.empty();
    const std::uint32_t gaps = is_still ? 1 : std::max(Clock(Motion::least_rate).ticks(motion.duration), 1U);
    motion.rate = static_cast<float>(gaps) / std::max(motion.duration, 1.0e-6F);
    motion.frames = gaps + 1;
    motion.blocks.resize(std::size_t{motion.frames} * block_count());

    std::vector<std::uint32_t> tracked;
    std::ranges::transform(clip.tracks, std::back_inserter(tracked),
                           [&](const Track& track) { return bone_named(track.bone); });
    const std::uint32_t root_bone = clip.root.bone.empty() ? forever : bone_named(clip.root.bone);
    std::vector<Pose> bones(skeleton.bones.size());
    Vec3 root_bone_start(0.0F);
    for (std::uint32_t frame = 0; frame < motion.frames; ++frame) {
        const float time = static_cast<float>(frame) / motion.rate;
        std::ranges::transform(skeleton.bones, bones.begin(), [](const Bone& bone) {
            return Pose{bone.position, normalize(bone.rotation)};
        });
        for (std::size_t i = 0; i < tracked.size(); ++i) {
            sample(clip.tracks[i].times, clip.tracks[i].positions, time, bones[tracked[i]].position);
            sample(clip.tracks[i].times, clip.tracks[i].rotations, time, bones[tracked[i]].rotation);
        }
        for (std::size_t bone = 0; bone < bones.size(); ++bone) {
            const Pose parent = parents_[bone] != bone ? bones[parents_[bone]] : Pose{};
            bones[bone] = {to_world(parent, bones[bone].position), parent.rotation * bones[bone].rotation};
        }

        Vec3 keyed(0.0F);
        sample(clip.root.times, clip.root.positions, time, keyed);
        const Vec3 carried = root_bone != forever ? bones[root_bone].position : Vec3(0.0F);
        root_bone_start = frame == 0 ? carried : root_bone_start;
        const Vec3 extracted = across(carried - root_bone_start, up);
        for (Pose& bone : bones) {
            bone.position = (bone.position - extracted + (up * keyed.y)) * scale;
        }
        motion.root.push_back((extracted + across(keyed, up)) * scale);
        write(bones, motion.blocks, frame);
    }
    return motion;
}

} // namespace riposte
