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
#include <Jolt/Physics/Collision/Shape/MutableCompoundShape.h>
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

JPH::Vec3 middle_of(const Shape& capsule) {
    return to_jolt((capsule.a + capsule.b) / 2.0F);
}

/// Jolt's capsules stand on the Y axis.
JPH::Quat turn_of(const Shape& capsule) {
    return JPH::Quat::sFromTo(JPH::Vec3::sAxisY(), to_jolt(capsule.b - capsule.a));
}

JPH::ShapeRefC shape_of(const Shape& capsule) {
    return JPH::CapsuleShapeSettings(glm::distance(capsule.a, capsule.b) / 2, capsule.radius).Create().Get();
}

JPH::ShapeRefC body_shape() {
    JPH::StaticCompoundShapeSettings compound;
    for (const Shape& shape : human_shapes()) {
        compound.AddShape(middle_of(shape), turn_of(shape), shape_of(shape));
    }
    return compound.Create().Get();
}

void start_jolt() {
    if (JPH::Factory::sInstance == nullptr) {
        JPH::RegisterDefaultAllocator();
        static JPH::Factory factory;
        JPH::Factory::sInstance = &factory;
        JPH::RegisterTypes();
    }
}

struct JoltWorld {
    JPH::BroadPhaseLayerInterfaceTable layers{2, 2};
    JPH::ObjectVsBroadPhaseLayerFilter layer_filter;
    JPH::ObjectLayerPairFilter pair_filter;
    JPH::PhysicsSystem system;
    JPH::ShapeCastSettings settings;

    explicit JoltWorld(std::size_t capacity) {
        layers.MapObjectToBroadPhaseLayer(level_layer, JPH::BroadPhaseLayer(0));
        layers.MapObjectToBroadPhaseLayer(body_layer, JPH::BroadPhaseLayer(1));
        constexpr JPH::uint contacts = 1024;
        system.Init(static_cast<JPH::uint>(capacity), 0, contacts, contacts, layers, layer_filter,
                    pair_filter);
    }

    JPH::BodyInterface& bodies() { return system.GetBodyInterfaceNoLock(); }

    JPH::BodyID add(const JPH::Shape* shape, JPH::ObjectLayer layer, std::uint64_t user_data = 0) {
        JPH::BodyCreationSettings body(
            shape, JPH::RVec3::sZero(), JPH::Quat::sIdentity(),
            layer == level_layer ? JPH::EMotionType::Static : JPH::EMotionType::Kinematic, layer);
        body.mUserData = user_data;
        return bodies().CreateAndAddBody(body, JPH::EActivation::DontActivate);
    }

    [[nodiscard]] float first_touch(const JPH::RShapeCast& cast, const JPH::BodyFilter& filter = {}) const {
        JPH::ClosestHitCollisionCollector<JPH::CastShapeCollector> closest;
        system.GetNarrowPhaseQueryNoLock().CastShape(cast, settings, cast.mCenterOfMassStart.GetTranslation(),
                                                     closest, {}, {}, filter);
        return closest.HadHit() ? closest.mHit.mFraction : unlimited;
    }

    [[nodiscard]] std::string setup() const {
        return fmt::format("{}.{}.{} CastShape{}", JPH_VERSION_MAJOR, JPH_VERSION_MINOR, JPH_VERSION_PATCH,
                           settings.mUseShrunkenShapeAndConvexRadius ? ", shrunken shapes" : "");
    }
};

class JoltPeer final : public Peer {
public:
    explicit JoltPeer(const Scene& scene) : world_(scene.walkers.size() + 1) {
        world_.add(level_shape(scene.level), level_layer);
        const JPH::ShapeRefC human = body_shape();
        for (std::size_t i = 0; i < scene.walkers.size(); ++i) {
            bodies_.push_back(world_.add(human, body_layer));
        }
    }

    [[nodiscard]] std::string setup() const override { return world_.setup(); }
    [[nodiscard]] std::size_t forms() const override { return 2; }
    void use_form(std::size_t form) override { world_.settings.mUseShrunkenShapeAndConvexRadius = form == 1; }

    void place_bodies(std::span<const Pose> poses) override {
        for (std::size_t i = 0; i < poses.size(); ++i) {
            const Quat& q = poses[i].rotation;
            world_.bodies().SetPositionAndRotation(bodies_[i], to_jolt(poses[i].position),
                                                   {q.x, q.y, q.z, q.w}, JPH::EActivation::DontActivate);
        }
        world_.system.OptimizeBroadPhase();
    }

    void cast(std::span<const Cast> casts, std::span<float> fractions) override {
        for (std::size_t i = 0; i < casts.size(); ++i) {
            const JPH::Vec3 from = to_jolt(casts[i].from);
            const JPH::SphereShape sphere(casts[i].radius);
            sphere.SetEmbedded();
            fractions[i] = world_.first_touch({&sphere, JPH::Vec3::sOne(), JPH::RMat44::sTranslation(from),
                                               to_jolt(casts[i].motion), JPH::AABox(from, casts[i].radius)});
        }
    }

private:
    JoltWorld world_;
    std::vector<JPH::BodyID> bodies_;
};

/// The fighters stay where they are, so the broad phase is optimised once and then only widened.
class JoltMelee final : public MeleePeer {
public:
    JoltMelee(const MeleeFrame& first, bool has_compounds, bool is_shrunken)
        : world_(first.capsules.size()), each_(first.capsules_each()) {
        world_.settings.mUseShrunkenShapeAndConvexRadius = is_shrunken;
        std::vector<JPH::ShapeRefC> shapes;
        std::ranges::transform(std::span(first.capsules).first(each_), std::back_inserter(shapes), shape_of);
        for (std::uint32_t fighter = 0; fighter < first.fighters; ++fighter) {
            if (has_compounds) {
                add_compound(fighter, shapes);
                continue;
            }
            for (const JPH::ShapeRefC& shape : shapes) {
                bodies_.push_back(world_.add(shape, body_layer, fighter));
            }
        }
        prepare(first);
        move();
        world_.system.OptimizeBroadPhase();
    }

    [[nodiscard]] std::string setup() const override {
        return world_.setup() + (compounds_.empty() ? ", a body a capsule" : ", mutable compounds");
    }

    void prepare(const MeleeFrame& frame) override {
        middles_.resize(frame.capsules.size());
        turns_.resize(frame.capsules.size());
        std::ranges::transform(frame.capsules, middles_.begin(), middle_of);
        std::ranges::transform(frame.capsules, turns_.begin(), turn_of);
    }

    void move() override {
        constexpr auto asleep = JPH::EActivation::DontActivate;
        for (std::size_t i = 0; i < bodies_.size(); ++i) {
            if (compounds_.empty()) {
                world_.bodies().SetPositionAndRotation(bodies_[i], middles_[i], turns_[i], asleep);
                continue;
            }
            JPH::MutableCompoundShape& compound = *compounds_[i];
            compound.ModifyShapes(0, static_cast<JPH::uint>(each_), &middles_[i * each_], &turns_[i * each_]);
            world_.bodies().NotifyShapeChanged(bodies_[i], compound.GetCenterOfMass(), false, asleep);
        }
    }

    [[nodiscard]] float cast(const BladeCast& cast) override {
        const auto sweep = [&](const JPH::Shape& shape) {
            shape.SetEmbedded();
            const JPH::Vec3 motion = to_jolt(cast.motion);
            const auto start =
                JPH::RMat44::sRotationTranslation(turn_of(cast.shape), middle_of(cast.shape) - motion);
            return world_.first_touch({&shape, JPH::Vec3::sOne(), start, motion}, Others(cast.fighter));
        };
        const float length = glm::distance(cast.shape.a, cast.shape.b);
        return length > 0.0F ? sweep(JPH::CapsuleShape(length / 2, cast.shape.radius))
                             : sweep(JPH::SphereShape(cast.shape.radius));
    }

private:
    class Others final : public JPH::BodyFilter {
    public:
        explicit Others(std::uint64_t fighter) : fighter_(fighter) {}
        [[nodiscard]] bool ShouldCollideLocked(const JPH::Body& body) const override {
            return body.GetUserData() != fighter_;
        }

    private:
        std::uint64_t fighter_;
    };

    void add_compound(std::uint32_t fighter, std::span<const JPH::ShapeRefC> shapes) {
        JPH::MutableCompoundShapeSettings settings;
        for (const JPH::ShapeRefC& shape : shapes) {
            settings.AddShape(JPH::Vec3::sZero(), JPH::Quat::sIdentity(), shape);
        }
        const JPH::Ref<JPH::Shape> compound = settings.Create().Get();
        compounds_.push_back(static_cast<JPH::MutableCompoundShape*>(compound.GetPtr()));
        bodies_.push_back(world_.add(compound, body_layer, fighter));
    }

    JoltWorld world_;
    std::size_t each_;
    std::vector<JPH::BodyID> bodies_;
    std::vector<JPH::MutableCompoundShape*> compounds_; ///< Their bodies own them.
    std::vector<JPH::Vec3> middles_;
    std::vector<JPH::Quat> turns_;
};

} // namespace

std::unique_ptr<Peer> make_jolt(const Scene& scene) {
    start_jolt();
    return std::make_unique<JoltPeer>(scene);
}

MeleeForms make_jolt_melee(const MeleeFrame& first) {
    start_jolt();
    MeleeForms forms;
    for (const bool has_compounds : {false, true}) {
        for (const bool is_shrunken : {false, true}) {
            forms.push_back(std::make_unique<JoltMelee>(first, has_compounds, is_shrunken));
        }
    }
    return forms;
}

} // namespace riposte::bench
