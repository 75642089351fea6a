#include "support/bullet_physics.hpp"

#include <btBulletCollisionCommon.h>

#include <deque>

namespace riposte::test {
namespace {

btVector3 to_bullet(Vec3 v) {
    return {v.x, v.y, v.z};
}

btTransform to_bullet(const Pose& pose) {
    const Quat& q = pose.rotation;
    return btTransform({q.x, q.y, q.z, q.w}, to_bullet(pose.position));
}

/// Bullet's capsules stand on the Y axis, about their middle.
btTransform capsule_frame(Vec3 a, Vec3 b) {
    const btQuaternion turn =
        a == b ? btQuaternion::getIdentity() : shortestArcQuat({0, 1, 0}, to_bullet(b - a).normalized());
    return btTransform(turn.normalized(), to_bullet((a + b) / 2.0F));
}

} // namespace

struct BulletPhysics::State {
    std::deque<btTriangleMesh> meshes;
    std::vector<std::unique_ptr<btCollisionShape>> shapes;
    std::deque<btCollisionObject> objects;
    std::vector<btCollisionObject*> bodies;
    btDefaultCollisionConfiguration configuration;
    btCollisionDispatcher dispatcher{&configuration};
    btDbvtBroadphase broad_phase;
    btCollisionWorld world{&dispatcher, &broad_phase, &configuration};

    template <class Kind, class... Arguments> Kind* make_shape(Arguments... arguments) {
        return static_cast<Kind*>(shapes.emplace_back(std::make_unique<Kind>(arguments...)).get());
    }

    btCollisionObject* add_object(btCollisionShape* shape) {
        btCollisionObject* object = &objects.emplace_back();
        object->setCollisionShape(shape);
        world.addCollisionObject(object);
        return object;
    }

    [[nodiscard]] float cast(const btConvexShape& shape, const btTransform& from, Vec3 motion) const {
        const btTransform to(from.getBasis(), from.getOrigin() + to_bullet(motion));
        btCollisionWorld::ClosestConvexResultCallback closest(from.getOrigin(), to.getOrigin());
        world.convexSweepTest(&shape, from, to, closest);
        return closest.hasHit() ? closest.m_closestHitFraction : unlimited;
    }
};

BulletPhysics::BulletPhysics() : state_(std::make_unique<State>()) {
    state_->broad_phase.m_deferedcollide = true; // Only queries are made, so it need not find pairs.
}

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
