#include "collision/body.hpp"

#include <glm/ext/quaternion_geometric.hpp>

#include <string>

namespace riposte {

RIPOSTE_MEMBERS(Shape, type, a, b, radius, rotation)
RIPOSTE_MEMBERS(ShapeEnds, a, b)
RIPOSTE_MEMBERS(Body::State, pose, placed, aim_point, last_step, girth, layers, team, is_object, has_moved,
                is_invulnerable, padding)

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
    return turned_extents(shape.b, body_rotation * unit(shape.rotation));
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

bool have_same_types(std::span<const Shape> some, std::span<const Shape> others) {
    return std::ranges::equal(some, others, {}, &Shape::type, &Shape::type);
}

const char* fault_of(const Shape& shape) {
    if (!within(shape.a) || !within(shape.b) || !within(Vec3(shape.radius)) ||
        !is_well_formed(shape.rotation)) {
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

Result<> Body::check(const BodyDef& def) {
    if (!within(def.aim_point.value_or(Vec3(0.0F)))) {
        return fail("body", "its aim point is not a number, or is over 10,000 km away");
    }
    return check(def.pose).and_then([&] { return check(def.shapes); });
}

void Body::create(const BodyDef& def) {
    const Box bounds = bounds_of(def.shapes);
    user_data = def.user_data;
    state = {.aim_point = def.aim_point.value_or(bounds.centre()),
             .girth = -largest(-bounds.size()) * 0.5F,
             .layers = def.layers,
             .team = def.team,
             .is_object = def.is_object};
    own_ = std::make_unique<OwnShapes>(OwnShapes{.placed = def.shapes});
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

void Body::teleport(const Pose& pose, std::span<const ShapeEnds> ends) {
    move(pose);
    placed_aim_ = aim();
    own_ ? step_own_shapes() : step(ends);
    rest();
}

bool Body::pose_shapes(std::span<const Shape> shapes) {
    if (!own_ || !have_same_types(shapes, own_->placed)) {
        return false;
    }
    own_->next.assign(shapes.begin(), shapes.end());
    state.has_moved = true;
    return true;
}

void Body::step_own_shapes() {
    const bool is_reshaped = !own_->next.empty();
    if (is_reshaped) {
        own_->placed.swap(own_->next);
        own_->next.clear();
        load_shapes();
    }
    if (state.has_moved && (is_reshaped || has_boxes_)) { // They have their new thickness all the way.
        state.placed = state.pose;
        thicken_boxes();
        bound_end();
    }
    step(own_->ends);
}

void Body::step(std::span<const ShapeEnds> ends) {
    const Vec3 next_aim = aim();
    state.last_step = next_aim - placed_aim_;
    placed_aim_ = next_aim;
    state.placed = state.pose;
    rest();
    if (state.has_moved) {
        place(ends);
        state.has_moved = false;
    }
}

void Body::fetch_step() const {
    for (const ShapeBlock& block : blocks_) {
        fetch(&block.sides[1 - end_]);
        fetch(block.thickness[0].data());
    }
    if (own_ && !own_->ends.empty()) {
        fetch(own_->ends.data());
    }
}

void Body::rest() {
    start_ = end_;
    start_bounds_ = end_bounds_;
}

inline void Body::place(std::span<const ShapeEnds> ends) {
    end_ = 1 - start_;
    for (std::size_t i = 0; i < blocks_.size(); ++i) {
        blocks_[i].place(end_, ends[i], state.placed);
    }
    bound_end();
}

inline void Body::bound_end() {
    end_bounds_ = blocks_.empty() ? Box{} : Box{placed_aim_, placed_aim_}.grown(state.girth);
    for (const ShapeBlock& block : blocks_) {
        block.add_bounds(end_, !has_boxes_, end_bounds_);
    }
}

void Body::load_shapes() {
    const std::vector<Shape>& shapes = own_->placed;
    blocks_.resize((shapes.size() + node_width - 1) / node_width);
    own_->ends.resize(blocks_.size());
    has_boxes_ = false;
    for (std::size_t i = 0; i < blocks_.size() * node_width; ++i) {
        static constexpr Shape unused{.radius = -largest_state};
        const Shape& shape = i < shapes.size() ? shapes[i] : unused;
        own_->ends[i / node_width].a.set(i % node_width, shape.a);
        own_->ends[i / node_width].b.set(i % node_width, second_end(shape));
        blocks_[i / node_width].thickness.set(i % node_width, Vec3(shape.radius));
        has_boxes_ = has_boxes_ || shape.type == Shape::Type::box;
    }
}

void Body::thicken_boxes() {
    for (std::size_t i = 0; has_boxes_ && i < own_->placed.size(); ++i) {
        blocks_[i / node_width].thickness.set(i % node_width,
                                              thickness_of(own_->placed[i], state.placed.rotation));
    }
}

std::uint32_t Body::shape_count() const {
    if (own_) {
        return static_cast<std::uint32_t>(own_->placed.size());
    }
    const auto is_unused = [](float thickness) { return thickness < 0.0F; };
    const auto unused = blocks_.empty() ? 0 : std::ranges::count_if(blocks_.back().thickness[0], is_unused);
    return static_cast<std::uint32_t>((blocks_.size() * node_width) - unused);
}

Shape Body::capsule(std::uint32_t shape) const {
    const ShapeBlock& block = blocks_[shape / node_width];
    const std::size_t lane = shape % node_width;
    return Shape::capsule(block.sides[end_].a.get(lane), block.sides[end_].b.get(lane),
                          block.thickness[0][lane]);
}

Quat Body::rotation_of_box(std::uint32_t shape) const {
    return state.placed.rotation * unit(own_->placed[shape].rotation);
}

void Body::transfer(Transfer& transfer) {
    transfer.value(generation, "generation");
    transfer.value(user_data, "user_data");
    transfer.value(state);
    if (transfer.is_restoring()) {
        placed_aim_ = to_world(state.placed, state.aim_point);
    }
    if (transfer.count(own_ ? 1 : 0, "own_shapes") != 0) {
        transfer_own_shapes(transfer);
    } else {
        transfer_puppet(transfer);
    }
    if (transfer.is_restoring()) {
        rest();
    }
    if (transfer.is_admitting()) {
        const auto is_sound = [](const Pose& pose) {
            return within(pose.position, 2.0F * limits::coordinate) &&
                   std::abs(dot(pose.rotation, pose.rotation) - 1.0F) < 0.01F;
        };
        transfer.expect(is_sound(state.pose) && is_sound(state.placed), "pose");
        transfer.expect(generation % 2 == 1 || (!own_ && blocks_.empty()), "generation");
        transfer.expect(blocks_.empty() ||
                            (state.girth >= 0.0F && within(end_bounds_.min, 16.0F * limits::coordinate) &&
                             within(end_bounds_.max, 16.0F * limits::coordinate)),
                        "shapes");
    }
}

void Body::transfer_own_shapes(Transfer& transfer) {
    if (!own_) {
        own_ = std::make_unique<OwnShapes>();
    }
    transfer.list(own_->placed, "shapes");
    transfer.list(own_->next, "next_shapes");
    const auto are_sound = [&] {
        return check(own_->placed) && check(own_->next) &&
               (own_->next.empty() || (state.has_moved && have_same_types(own_->next, own_->placed)));
    };
    if (transfer.is_restoring() && transfer.expect(!transfer.is_admitting() || are_sound(), "shapes")) {
        load_shapes();
        thicken_boxes();
        place(own_->ends);
    }
}

void Body::transfer_puppet(Transfer& transfer) {
    own_.reset();
    has_boxes_ = false;
    blocks_.resize(transfer.count(blocks_.size(), "capsules", sizeof(ShapeEnds)));
    for (ShapeBlock& block : blocks_) {
        transfer.value(block.sides[end_], "capsules");
        transfer.value(block.thickness[0], "radii");
        if (transfer.is_restoring()) {
            block.thickness[1] = block.thickness[2] = block.thickness[0];
        }
    }
    if (transfer.is_restoring()) {
        bound_end();
    }
}

} // namespace riposte
