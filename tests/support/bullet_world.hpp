#pragma once

#include <riposte/definitions.hpp>

#include <btBulletCollisionCommon.h>

#include <deque>
#include <memory>
#include <optional>

namespace riposte::test {

inline btVector3 to_bullet(Vec3 v) {
    return {v.x, v.y, v.z};
}

inline btTransform to_bullet(const Pose& pose) {
    const Quat& q = pose.rotation;
    return btTransform({q.x, q.y, q.z, q.w}, to_bullet(pose.position));
}

/// Bullet's capsules stand on the Y axis, about their middle.
inline btTransform capsule_frame(Vec3 a, Vec3 b) {
    const btQuaternion turn =
        a == b ? btQuaternion::getIdentity() : shortestArcQuat({0, 1, 0}, to_bullet(b - a).normalized());
    return btTransform(turn.normalized(), to_bullet((a + b) / 2.0F));
}

/// A collision world of the Bullet physics library, and all that it points to.
struct BulletWorld {
    std::deque<btTriangleMesh> meshes;
    std::vector<std::unique_ptr<btCollisionShape>> shapes;
    std::deque<btCollisionObject> objects;
    btDefaultCollisionConfiguration configuration;
    btCollisionDispatcher dispatcher{&configuration};
    btDbvtBroadphase broad_phase;
    btCollisionWorld world{&dispatcher, &broad_phase, &configuration};

    /// Only queries are made, so it need not find pairs.
    BulletWorld() { broad_phase.m_deferedcollide = true; }

    template <class Kind, class... Arguments> Kind* make_shape(Arguments... arguments) {
        return static_cast<Kind*>(shapes.emplace_back(std::make_unique<Kind>(arguments...)).get());
    }

    btCollisionObject* add_object(btCollisionShape* shape,
                                  const btTransform& frame = btTransform::getIdentity()) {
        btCollisionObject* object = &objects.emplace_back();
        object->setCollisionShape(shape);
        object->setWorldTransform(frame);
        world.addCollisionObject(object);
        return object;
    }

    /// The fraction of the first touch, or `unlimited`. It passes through objects with the spared user index.
    [[nodiscard]] float cast(const btConvexShape& shape, const btTransform& from, Vec3 motion,
                             std::optional<int> spared = {}) const {
        struct Closest final : btCollisionWorld::ClosestConvexResultCallback {
            using ClosestConvexResultCallback::ClosestConvexResultCallback;
            bool needsCollision(btBroadphaseProxy* proxy) const override {
                return static_cast<btCollisionObject*>(proxy->m_clientObject)->getUserIndex() != spared;
            }
            std::optional<int> spared;
        };
        const btTransform to(from.getBasis(), from.getOrigin() + to_bullet(motion));
        Closest closest(from.getOrigin(), to.getOrigin());
        closest.spared = spared;
        world.convexSweepTest(&shape, from, to, closest);
        return closest.hasHit() ? closest.m_closestHitFraction : unlimited;
    }
};

} // namespace riposte::test
