#pragma once

#include "fighters/rig.hpp"

#include <utility>

namespace riposte {

/// How to make a pose out of baked frames.
struct Mix {
    /// A place between a frame and the next.
    struct Sample {
        const PoseBlock* frame = nullptr; ///< Of the first block.
        std::uint32_t stride = 0;         ///< From one block to the next.
        float share = 0.0F;

        void set(const Motion& motion, float time) {
            const auto [index, past] = motion.frame_at(time);
            frame = &motion.blocks[index];
            stride = motion.frames;
            share = past;
        }
    };
    struct Layer {
        Sample body;
        Sample legs; ///< If it has a frame, the upper body rides on these.
    };

    const Rig* rig = nullptr;
    Layer now;
    Layer before;
    float weight = 1.0F; ///< Of `now`.
};

void pose_bones(const Mix& mix, std::uint32_t block, PoseBlock& bones);
/// Writes the blocks of each one's capsules, in its own frame, one after the other.
void pose_capsules(std::span<const Mix> mixes, std::vector<ShapeEnds>& posed);

/// Poses bones as they are asked for.
class Poser {
public:
    explicit Poser(const Mix& mix) : mix_(mix) {}

    [[nodiscard]] Pose bone(std::uint32_t index) {
        const std::uint32_t lane = mix_.rig->lane_of_bone[index];
        if (std::exchange(block_, lane / node_width) != lane / node_width) {
            pose_bones(mix_, block_, bones_);
        }
        return bones_.get(lane % node_width);
    }

private:
    const Mix& mix_;
    std::uint32_t block_ = ~0U;
    PoseBlock bones_;
};

} // namespace riposte
