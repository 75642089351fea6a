#pragma once

#include "base/fetch.hpp"
#include "base/transfer.hpp"
#include "collision/narrow_phase.hpp"
#include "collision/shape_block.hpp"

#include <riposte/body.hpp>

#include <memory>

namespace riposte {

/// Shapes that move together. A puppet keeps none in its own frame: whoever moves it brings their ends.
class alignas(64) Body {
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
    State state;
    std::uint64_t user_data = 0;

    /// Names what is wrong with a pose or with shapes.
    [[nodiscard]] static Result<> check(const Pose& pose);
    [[nodiscard]] static Result<> check(std::span<const Shape> shapes);
    [[nodiscard]] static Result<> check(const BodyDef& def);

    void create(const BodyDef& def);
    void destroy();
    void move(const Pose& pose);
    /// Only for a body of capsules.
    void become_puppet() { own_.reset(); }
    [[nodiscard]] bool is_puppet() const { return !own_; }
    /// `ends` are a puppet's, one for each block.
    void teleport(const Pose& pose, std::span<const ShapeEnds> ends = {});
    /// False if they are not as many or of the same types.
    bool pose_shapes(std::span<const Shape> shapes);
    /// Takes the shapes from where the last step left them to where the host wants them.
    void step() {
        if (own_) {
            step_own_shapes();
        }
    }
    /// A puppet's step, which comes before the others'. It needs `ends` only if it `has_moved`.
    void step(std::span<const ShapeEnds> ends);
    /// Asks for the memory that its next step will use.
    void fetch_step() const;
    void fetch_shapes() const { fetch(blocks_.data(), blocks_.empty() ? 0 : sizeof(ShapeBlock)); }

    [[nodiscard]] Vec3 aim() const { return to_world(state.pose, state.aim_point); }
    [[nodiscard]] Vec3 placed_aim() const { return placed_aim_; }
    /// Around the shapes on their way through the last step, and around the aim point.
    [[nodiscard]] Box bounds() const {
        return {glm::min(start_bounds_.min, end_bounds_.min), glm::max(start_bounds_.max, end_bounds_.max)};
    }
    [[nodiscard]] std::size_t block_count() const { return blocks_.size(); }
    [[nodiscard]] std::uint32_t shape_count() const;
    /// Boxes around a block's shapes on their way through the last step.
    void enclose(std::uint32_t block, BoxNode& swept) const {
        blocks_[block].enclose(start_, end_, block * node_width, swept);
    }
    [[nodiscard]] bool is_box(std::uint32_t shape) const {
        return has_boxes_ && own_->placed[shape].type == Shape::Type::box;
    }
    /// In the world, where the last step left it.
    [[nodiscard]] Shape capsule(std::uint32_t shape) const;

    /// Makes a shape the next pair's obstacle: on its way through the last step, or standing at its end.
    void set_obstacle(Pairs& pairs, std::uint32_t shape, bool moving) const {
        const ShapeBlock& block = blocks_[shape / node_width];
        const ShapeEnds& start = block.sides[moving ? start_ : end_];
        const ShapeEnds& end = block.sides[end_];
        const std::size_t lane = shape % node_width;
        if (is_box(shape)) {
            pairs.set_box(start.a.get(lane), end.a.get(lane), own_->placed[shape].b, rotation_of_box(shape));
        } else {
            pairs.set_capsule({start.a.get(lane), start.b.get(lane), end.a.get(lane), end.b.get(lane),
                               block.thickness[0][lane]});
        }
    }

    void transfer(Transfer& transfer);

private:
    /// In the body's frame.
    struct OwnShapes {
        std::vector<Shape> placed;
        std::vector<Shape> next; ///< Empty unless the host has posed them since the last step.
        std::vector<ShapeEnds> ends;
    };

    [[nodiscard]] Quat rotation_of_box(std::uint32_t shape) const;
    void step_own_shapes();
    void load_shapes();
    void thicken_boxes();
    void place(std::span<const ShapeEnds> ends);
    void bound_end();
    void rest();
    void transfer_own_shapes(Transfer& transfer);
    void transfer_puppet(Transfer& transfer);

    Vec3 placed_aim_{0.0F};
    std::uint8_t start_ = 0; ///< Sides of the blocks: the same one while the body is still.
    std::uint8_t end_ = 0;
    bool has_boxes_ = false;
    // These share a cache line, the only one of a puppet that `Bodies::step` reads.
    std::unique_ptr<OwnShapes> own_; ///< Null in a puppet, and in an empty slot.
    Box start_bounds_;
    Box end_bounds_;
    std::vector<ShapeBlock> blocks_;
};

} // namespace riposte
