// As Jolt's manual advises: a broad-phase layer for the level and one for what moves, optimised after every
// change, static compounds, queries without locks, and results relative to the cast's start.

#include "peers/peer.hpp"

#include <Jolt/Jolt.h>

#include <Jolt/Core/Factory.h>
#include <Jolt/Physics/Body/BodyCreationSettings.h>
#include <Jolt/Physics/Collision/BroadPhase/BroadPhaseLayerInterfaceTable.h>
#include <Jolt/Physics/Collision/CollisionCollectorImpl.h>
#include <Jolt/Physics/Collision/Shape/CapsuleShape.h>
#include <Jolt/Physics/Collision/Shape/MeshShape.h>
#include <Jolt/Physics/Collision/Shape/SphereShape.h>
#include <Jolt/Physics/Collision/Shape/StaticCompoundShape.h>
#include <Jolt/Physics/Collision/ShapeCast.h>
#include <Jolt/Physics/PhysicsSystem.h>
#include <Jolt/RegisterTypes.h>

#include <fmt/core.h>

namespace riposte::bench {
namespace {

constexpr JPH::ObjectLayer level_layer = 0;
constexpr JPH::ObjectLayer body_layer = 1;

JPH::Vec3 to_jolt(Vec3 v) {
    return {v.x, v.y, v.z};
}

JPH::ShapeRefC level_shape(const Triangles& level) {
    JPH::TriangleList triangles;
    for (std::uint32_t i = 0; i < level.size(); ++i) {
        const auto [a, b, c] = level.corners(i);
        triangles.emplace_back(to_jolt(a), to_jolt(b), to_jolt(c));
    }
    JPH::MeshShapeSettings mesh(triangles);
    mesh.mBuildQuality = JPH::MeshShapeSettings::EBuildQuality::FavorRuntimePerformance;
    return mesh.Create().Get();
}

JPH::ShapeRefC body_shape() {
    JPH::StaticCompoundShapeSettings compound;
    for (const Shape& shape : human_shapes()) {
        const JPH::Vec3 axis = to_jolt(shape.b - shape.a);
        compound.AddShape(to_jolt((shape.a + shape.b) / 2.0F), JPH::Quat::sFromTo(JPH::Vec3::sAxisY(), axis),
                          JPH::CapsuleShapeSettings(axis.Length() / 2, shape.radius).Create().Get());
    }
    return compound.Create().Get();
}

class JoltPeer final : public Peer {
public:
    explicit JoltPeer(const Scene& scene) {
        layers_.MapObjectToBroadPhaseLayer(level_layer, JPH::BroadPhaseLayer(0));
        layers_.MapObjectToBroadPhaseLayer(body_layer, JPH::BroadPhaseLayer(1));
        constexpr JPH::uint capacity = 1024;
        system_.Init(capacity, 0, capacity, capacity, layers_, layer_filter_, pair_filter_);

        add(level_shape(scene.level), JPH::EMotionType::Static, level_layer);
        const JPH::ShapeRefC human = body_shape();
        for (std::size_t i = 0; i < scene.walkers.size(); ++i) {
            bodies_.push_back(add(human, JPH::EMotionType::Kinematic, body_layer));
        }
    }

    [[nodiscard]] std::string setup() const override {
        return fmt::format("{}.{}.{} CastShape{}", JPH_VERSION_MAJOR, JPH_VERSION_MINOR, JPH_VERSION_PATCH,
                           settings_.mUseShrunkenShapeAndConvexRadius ? ", shrunken shapes" : "");
    }
    [[nodiscard]] std::size_t forms() const override { return 2; }
    void use_form(std::size_t form) override { settings_.mUseShrunkenShapeAndConvexRadius = form == 1; }

    void place_bodies(std::span<const Pose> poses) override {
        for (std::size_t i = 0; i < poses.size(); ++i) {
            const Quat& q = poses[i].rotation;
            system_.GetBodyInterfaceNoLock().SetPositionAndRotation(
                bodies_[i], to_jolt(poses[i].position), {q.x, q.y, q.z, q.w}, JPH::EActivation::DontActivate);
        }
        system_.OptimizeBroadPhase();
    }

    void cast(std::span<const Cast> casts, std::span<float> fractions) override {
        const JPH::NarrowPhaseQuery& query = system_.GetNarrowPhaseQueryNoLock();
        for (std::size_t i = 0; i < casts.size(); ++i) {
            const JPH::Vec3 from = to_jolt(casts[i].from);
            const JPH::SphereShape sphere(casts[i].radius);
            sphere.SetEmbedded();
            const JPH::RShapeCast cast(&sphere, JPH::Vec3::sOne(), JPH::RMat44::sTranslation(from),
                                       to_jolt(casts[i].motion), JPH::AABox(from, casts[i].radius));
            JPH::ClosestHitCollisionCollector<JPH::CastShapeCollector> closest;
            query.CastShape(cast, settings_, from, closest);
            fractions[i] = closest.HadHit() ? closest.mHit.mFraction : unlimited;
        }
    }

private:
    JPH::BodyID add(const JPH::Shape* shape, JPH::EMotionType motion, JPH::ObjectLayer layer) {
        return system_.GetBodyInterfaceNoLock().CreateAndAddBody(
            {shape, JPH::RVec3::sZero(), JPH::Quat::sIdentity(), motion, layer},
            JPH::EActivation::DontActivate);
    }

    JPH::BroadPhaseLayerInterfaceTable layers_{2, 2};
    JPH::ObjectVsBroadPhaseLayerFilter layer_filter_;
    JPH::ObjectLayerPairFilter pair_filter_;
    JPH::PhysicsSystem system_;
    JPH::ShapeCastSettings settings_;
    std::vector<JPH::BodyID> bodies_;
};

} // namespace

std::unique_ptr<Peer> make_jolt(const Scene& scene) {
    if (JPH::Factory::sInstance == nullptr) {
        JPH::RegisterDefaultAllocator();
        static JPH::Factory factory;
        JPH::Factory::sInstance = &factory;
        JPH::RegisterTypes();
    }
    return std::make_unique<JoltPeer>(scene);
}

} // namespace riposte::bench
