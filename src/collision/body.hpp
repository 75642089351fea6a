#pragma once

#include "base/transfer.hpp"
#include "collision/narrow_phase.hpp"
#include "collision/shape_block.hpp"

#include <riposte/body.hpp>

namespace riposte {

/// Shapes that the host moves.
class Body {
public:
    struct State {
        Pose pose;   ///< As the host last set it.
        Pose placed; ///< Where the last step left it.
        Vec3 aim_point{0.0F};
        Vec3 last_step{0.0F}; ///< How far the aim point moved in the last step.
        float girth = 0.0F;   ///< Half its narrowest width: how much nearer than its aim point it counts.
        std::uint32_t layers = 0;
        Team team = 0;
        bool is_object = false;
        bool has_moved = false;       ///< Since the last step.
        bool is_invulnerable = false; ///< Bullets report that they were dodged, and fly on.
        std::array<std::uint8_t, 3> padding{};
    };

    std::uint32_t generation = 0;
    std::uint64_t user_data = 0;
    State state;

    /// Names what is wrong with a pose or with shapes.
    [[nodiscard]] static Result<> check(const Pose& pose);
    [[nodiscard]] static Result<> check(std::span<const Shape> shapes);

    void create(const BodyDef& def);
    void destroy();
    void move(const Pose& pose);
    void teleport(const Pose& pose);
    /// False if they are not as many or of the same types.
    bool pose_shapes(std::span<const Shape> shapes);
    /// A quicker `pose_shapes` for a body of capsules: write their ends into the blocks' `local` columns.
    /// Only within a step, before the body's own.
    [[nodiscard]] std::span<ShapeBlock> pose_in_place() {
        state.has_moved = true;
        return blocks_;
    }
    /// Takes the shapes from where the last step left them to where the host wants them.
    void step();
    /// Does the work of the coming `step` now, while the shapes are in the cache.
    void step_early() {
        step();
        has_stepped_ = true;
    }

    [[nodiscard]] Vec3 aim() const { return to_world(state.pose, state.aim_point); }
    [[nodiscard]] Vec3 placed_aim() const { return placed_aim_; }
    /// Around the shapes on their way through the last step, and around the aim point.
    [[nodiscard]] const Box& bounds() const { return bounds_; }
    [[nodiscard]] std::span<const ShapeBlock> blocks() const { return blocks_; }
    [[nodiscard]] bool is_box(std::uint32_t shape) const {
        return has_boxes_ && placed_shapes_[shape].type == Shape::Type::box;
    }

    /// Makes a shape the next pair's obstacle: on its way through the last step, or standing at its end.
    void set_obstacle(Pairs& pairs, std::uint32_t shape, bool moving) const {
        const ShapeBlock& block = blocks_[shape / node_width];
        const ShapeBlock::Ends& start = moving ? block.start : block.end;
        const std::size_t lane = shape % node_width;
        if (is_box(shape)) {
            pairs.set_box(start.a.get(lane), block.end.a.get(lane), placed_shapes_[shape].b,
                          rotation_of_box(shape));
        } else {
            pairs.set_capsule(start.a.get(lane), start.b.get(lane), block.end.a.get(lane),
                              block.end.b.get(lane), block.thickness[0][lane]);
        }
    }

    void transfer(Transfer& transfer);

private:
    [[nodiscard]] Quat rotation_of_box(std::uint32_t shape) const;
    void load_shapes();
    void place(bool jumps);

    std::vector<Shape> placed_shapes_;
    std::vector<Shape> next_shapes_; ///< Empty unless the host has posed them since the last step.
    std::vector<ShapeBlock> blocks_;
    Box bounds_;
    Vec3 placed_aim_{0.0F};
    bool has_stepped_ = false;
    bool has_boxes_ = false;
    bool is_still_ = true; ///< The blocks' starts equal their ends.
};

} // namespace riposte
