#pragma once

// Skeletons and clips, baked so that a pose costs a few vector operations and no walk down the bones.

#include "collision/shape_block.hpp"

#include <riposte/animation.hpp>

#include <map>

namespace riposte {

/// Sixteen bones in the fighter's frame.
struct PoseBlock {
    PointColumns<node_width> position;
    PointColumns<node_width> axis; ///< The rotation's vector part.
    Column<float, node_width> real;

    [[nodiscard]] Pose get(std::size_t lane) const {
        return {position.get(lane), {real[lane], axis.get(lane)}};
    }
    /// Gives the rotation the sign that is nearer to `neighbour`'s, so that the two can be mixed as they lie.
    void set(std::size_t lane, const Pose& pose, const PoseBlock& neighbour) {
        const Quat rotation =
            dot(pose.rotation, neighbour.get(lane).rotation) < 0.0F ? -pose.rotation : pose.rotation;
        position.set(lane, pose.position);
        axis.set(lane, {rotation.x, rotation.y, rotation.z});
        real[lane] = rotation.w;
    }
};

/// A clip's poses at even times.
struct Motion {
    static constexpr float least_rate = 120.0F;

    float duration = 0.0F;
    float rate = 0.0F;             ///< Frames a second.
    std::uint32_t frames = 0;      ///< At least two.
    std::vector<PoseBlock> blocks; ///< All frames of the first block, then all of the second.
    std::vector<Vec3> root;        ///< For each frame, how far it has moved the fighter.

    /// The frame before `time` and the share of the way to the next.
    [[nodiscard]] std::pair<std::uint32_t, float> frame_at(float time) const {
        const float place = std::min(time, duration) * rate;
        const std::uint32_t frame = std::min(static_cast<std::uint32_t>(place), frames - 2);
        return {frame, place - static_cast<float>(frame)};
    }
};

/// A skeleton at one scale. Its first lanes are the bones of the hurt capsules, one for each, so that most
/// ticks touch no others.
class Rig {
public:
    const SkeletonDef& skeleton;
    float scale;
    std::vector<std::uint32_t> bone_of_lane;
    std::vector<std::uint32_t> lane_of_bone;
    std::vector<ShapeEnds> capsules;                   ///< In their bones' frames.
    std::vector<Column<float, node_width>> upper_body; ///< For each block, 1 in the lanes that belong to it.
    std::uint32_t waist = 0;                           ///< The lane where it begins.

    Rig(const SkeletonDef& def, float size);

    [[nodiscard]] std::uint32_t block_count() const { return static_cast<std::uint32_t>(upper_body.size()); }
    /// Of a clip with poses of its own, all of whose bones are in the skeleton. Baked on first use.
    const Motion& motion(const ClipDef& clip);
    /// Writes every bone into one frame of `blocks`, which are laid out as a motion's.
    void write(std::span<const Pose> bones, std::span<PoseBlock> blocks, std::uint32_t frame) const;

private:
    [[nodiscard]] Motion bake(const ClipDef& clip) const;
    [[nodiscard]] std::uint32_t bone_named(std::string_view name) const;

    std::map<std::string, std::uint32_t> bone_by_name_;
    std::vector<std::uint32_t> parents_; ///< A root is its own.
    std::map<DefId, Motion> motions_;
};

} // namespace riposte
