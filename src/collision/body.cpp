#include "collision/body.hpp"

#include <glm/ext/quaternion_geometric.hpp>

#include <string>
#include <utility>

namespace riposte {
namespace {

bool is_rotation(Quat rotation) {
    const float squared = dot(rotation, rotation);
    return squared > 1.0e-6F && squared < 1.0e6F;
}

Quat unit(Quat rotation) {
    return rotation * (1.0F / std::sqrt(dot(rotation, rotation)));
}

Vec3 thickness_of(const Shape& shape, Quat body_rotation) {
    if (shape.type == Shape::Type::capsule) {
        return Vec3(shape.radius);
    }
    const Quat rotation = body_rotation * unit(shape.rotation);
    return magnitudes(rotation * Vec3(shape.b.x, 0.0F, 0.0F)) +
           magnitudes(rotation * Vec3(0.0F, shape.b.y, 0.0F)) +
           magnitudes(rotation * Vec3(0.0F, 0.0F, shape.b.z));
}

Vec3 second_end(const Shape& shape) {
    return shape.type == Shape::Type::box ? shape.a : shape.b;
}

Box bounds_of(std::span<const Shape> shapes) {
    Box bounds;
    for (const Shape& shape : shapes) {
        const Vec3 thickness = thickness_of(shape, Pose{}.rotation);
        bounds.add({glm::min(shape.a, second_end(shape)) - thickness,
                    glm::max(shape.a, second_end(shape)) + thickness});
    }
    return shapes.empty() ? Box{Vec3(0.0F), Vec3(0.0F)} : bounds;
}

const char* fault_of(const Shape& shape) {
    if (!within(shape.a) || !within(shape.b) || !within(Vec3(shape.radius))) {
        return "a number is not finite, or is over 10,000 km";
    }
    if (shape.type == Shape::Type::capsule) {
        return shape.radius < 0.0F ? "its radius is negative" : nullptr;
    }
    if (shape.type != Shape::Type::box || !is_rotation(shape.rotation)) {
        return "its type or its rotation is not valid";
    }
    return largest(-shape.b) > 0.0F ? "a half extent is negative" : nullptr;
}

} // namespace

Result<> Body::check(const Pose& pose) {
    if (!within(pose.position)) {
        return fail("body", "its position is not a number, or is over 10,000 km from the origin");
    }
    if (!is_rotation(pose.rotation)) {
        return fail("body", "its rotation is not a unit quaternion");
    }
    return {};
}

Result<> Body::check(std::span<const Shape> shapes) {
    if (shapes.size() > limits::body_shapes) {
        return fail("body", "it has " + std::to_string(shapes.size()) + " shapes",
                    "keep at most " + std::to_string(limits::body_shapes));
    }
    for (std::size_t i = 0; i < shapes.size(); ++i) {
        if (const char* fault = fault_of(shapes[i])) {
            return fail("body shape " + std::to_string(i), fault);
        }
    }
    return {};
}

void Body::create(const BodyDef& def) {
    const Box bounds = bounds_of(def.shapes);
    user_data = def.user_data;
    state = {.aim_point = def.aim_point.value_or(bounds.centre()),
             .girth = -largest(-bounds.size()) * 0.5F,
             .layers = def.layers,
             .team = def.team,
             .is_object = def.is_object};
    placed_shapes_ = def.shapes;
    next_shapes_.clear();
    blocks_.clear();
    load_shapes();
    teleport(def.pose);
}

void Body::destroy() {
    const std::uint32_t kept = generation;
    *this = {};
    generation = kept;
}

void Body::move(const Pose& pose) {
    state.pose = {pose.position, unit(pose.rotation)};
    state.has_moved = true;
}

void Body::teleport(const Pose& pose) {
    move(pose);
    placed_aim_ = aim();
    step();
    place(true);
}

bool Body::pose_shapes(std::span<const Shape> shapes) {
    if (!std::ranges::equal(shapes, placed_shapes_, {}, &Shape::type, &Shape::type)) {
        return false;
    }
    next_shapes_.assign(shapes.begin(), shapes.end());
    state.has_moved = true;
    return true;
}

void Body::step() {
    if (std::exchange(has_stepped_, false)) {
        return;
    }
    if (!next_shapes_.empty()) {
        placed_shapes_.swap(next_shapes_);
        next_shapes_.clear();
        load_shapes();
    }
    const Vec3 next_aim = aim();
    state.last_step = next_aim - placed_aim_;
    placed_aim_ = next_aim;
    state.placed = state.pose;
    if (state.has_moved || !is_still_) {
        place(!state.has_moved);
    }
    state.has_moved = false;
}

void Body::load_shapes() {
    blocks_.resize((placed_shapes_.size() + node_width - 1) / node_width);
    has_boxes_ = false;
    for (std::size_t i = 0; i < placed_shapes_.size(); ++i) {
        const Shape& shape = placed_shapes_[i];
        ShapeBlock& block = blocks_[i / node_width];
        block.local.a.set(i % node_width, shape.a);
        block.local.b.set(i % node_width, second_end(shape));
        block.thickness.set(i % node_width, Vec3(shape.radius));
        block.swept.links[i % node_width] = link::to(i);
        has_boxes_ = has_boxes_ || shape.type == Shape::Type::box;
    }
}

void Body::place(bool jumps) {
    for (std::size_t i = 0; has_boxes_ && i < placed_shapes_.size(); ++i) {
        blocks_[i / node_width].thickness.set(i % node_width,
                                              thickness_of(placed_shapes_[i], state.placed.rotation));
    }
    bounds_ = {};
    if (!blocks_.empty()) {
        bounds_ = Box{placed_aim(), placed_aim()}.grown(state.girth);
    }
    auto left = static_cast<std::uint32_t>(placed_shapes_.size());
    for (ShapeBlock& block : blocks_) {
        const std::uint32_t count = std::min(left, node_width);
        block.place(state.placed, jumps, count, bounds_);
        left -= count;
    }
    is_still_ = jumps;
}

Quat Body::rotation_of_box(std::uint32_t shape) const {
    return state.placed.rotation * unit(placed_shapes_[shape].rotation);
}

void Body::transfer(Transfer& transfer) {
    static_assert(sizeof(State) == 96 && sizeof(Shape) == 48, "no padding");
    const std::size_t shapes_before = placed_shapes_.size();
    for (std::size_t i = 0; i < placed_shapes_.size(); ++i) { // They may have been posed in place.
        if (Shape& shape = placed_shapes_[i]; shape.type == Shape::Type::capsule) {
            shape.a = blocks_[i / node_width].local.a.get(i % node_width);
            shape.b = blocks_[i / node_width].local.b.get(i % node_width);
        }
    }
    transfer.value(generation);
    transfer.value(user_data);
    transfer.value(state);
    transfer.list(placed_shapes_);
    transfer.list(next_shapes_);
    if (transfer.is_restoring()) {
        if (placed_shapes_.size() != shapes_before) {
            blocks_.clear();
        }
        placed_aim_ = to_world(state.placed, state.aim_point);
        load_shapes();
        place(true);
    }
}

} // namespace riposte
