#include "support/bullet_physics.hpp"

#include "support/bullet_world.hpp"

namespace riposte::test {

struct BulletPhysics::State : BulletWorld {
    std::vector<btCollisionObject*> bodies;
};

BulletPhysics::BulletPhysics() : state_(std::make_unique<State>()) {}

BulletPhysics::~BulletPhysics() = default;

void BulletPhysics::add_mesh(const Triangles& triangles) {
    btTriangleMesh& mesh = state_->meshes.emplace_back();
    for (std::uint32_t i = 0; i < triangles.size(); ++i) {
        const auto [a, b, c] = triangles.corners(i);
        mesh.addTriangle(to_bullet(a), to_bullet(b), to_bullet(c));
    }
    constexpr bool quantized = true;
    state_->add_object(state_->make_shape<btBvhTriangleMeshShape>(&mesh, quantized));
}

void BulletPhysics::add_bodies(std::span<const Shape> shapes, std::size_t count) {
    auto* compound = state_->make_shape<btCompoundShape>();
    for (const Shape& shape : shapes) {
        if (shape.type == Shape::Type::box) {
            auto* box = state_->make_shape<btBoxShape>(to_bullet(shape.b));
            box->setMargin(0); // A margin rounds the corners.
            compound->addChildShape(to_bullet(Pose{shape.a, shape.rotation}), box);
        } else {
            compound->addChildShape(
                capsule_frame(shape.a, shape.b),
                state_->make_shape<btCapsuleShape>(shape.radius, glm::distance(shape.a, shape.b)));
        }
    }
    for (std::size_t i = 0; i < count; ++i) {
        state_->bodies.push_back(state_->add_object(compound));
    }
}

void BulletPhysics::place_bodies(std::span<const Pose> poses) {
    for (std::size_t i = 0; i < poses.size(); ++i) {
        state_->bodies[i]->setWorldTransform(to_bullet(poses[i]));
    }
    state_->world.updateAabbs();
    state_->broad_phase.optimize();
}

float BulletPhysics::sweep(const Sweep& sweep) const {
    const Vec3 motion = sweep.to - sweep.from;
    if (sweep.tail == Vec3(0.0F)) {
        return state_->cast(btSphereShape(sweep.radius),
                            btTransform(btMatrix3x3::getIdentity(), to_bullet(sweep.from)), motion);
    }
    return state_->cast(btCapsuleShape(sweep.radius, glm::length(sweep.tail)),
                        capsule_frame(sweep.from, sweep.from + sweep.tail), motion);
}

} // namespace riposte::test
