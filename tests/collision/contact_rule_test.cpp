// The contact rule at its edges, and faults that users of other libraries met.

#include "support/range.hpp"

#include <cmath>

namespace riposte::test {
namespace {

constexpr Vec3 up{0, 1, 0};

/// A range without its shooter.
class Empty : public Range {
public:
    explicit Empty(const BulletDef& bullet = {}, WorldSettings settings = {})
        : Range(content_of({bullet}), std::move(settings)) {
        world.remove_body(shooter);
        shot.owner = {};
    }

    BodyId add(const Shape& shape, Vec3 position = Vec3(0.0F)) {
        return world.add_body({.shapes = {shape}, .pose = {position}}).value();
    }
    const std::vector<HitEvent>& hits_in_one_tick(Vec3 from, Vec3 direction) {
        shot.muzzle = {from, direction};
        return fire().run(1).log.hits;
    }
};

bool is_unit(Vec3 normal) {
    return std::abs(glm::length(normal) - 1) < 1e-5F;
}

TEST(FieldReport, No1_AFastBulletDoesNotTunnel) {
    Empty range({.radius = 0.05F, .flight = {.speed = 600}});
    for (const float x : {5.0F, 5.01F}) {
        range.add_quad({x, -1, -1}, {0, 2, 0}, {0, 0, 2});
    }
    const auto& hits = range.hits_in_one_tick({0, 0, 0}, {1, 0, 0});
    range.finish();
    ASSERT_EQ(hits.size(), 1);
    EXPECT_NEAR(hits[0].time / dt, 0.495F, 2e-5F);
}

TEST(FieldReport, No1_AFastBodyDoesNotTunnel) {
    Empty range({.radius = 0.05F, .flight = {.speed = 0}});
    range.world.move_body(range.add(Shape::sphere({0, 0, 0}, 0.3F), {0, 0, -1}), {{0, 0, 1}});
    const auto& hits = range.hits_in_one_tick({0, 0, 0}, {1, 0, 0});
    ASSERT_EQ(hits.size(), 1);
    EXPECT_NEAR(hits[0].time / dt, (1 - 0.35F) / 2, 1e-4F);
}

TEST(FieldReport, No2_ASweepOfNoLengthTestsOverlap) {
    for (const Shape& shape : {Shape::sphere({0, 0, 0}, 0.5F), Shape::box({0, 0, 0}, Vec3(0.5F))}) {
        Empty range;
        const Sweep point{Vec3(1.0F), Vec3(1.0F)};
        range.add(shape, {3, 1, 1});
        EXPECT_FALSE(range.world.sweep(point));
        const BodyId around = range.add(shape, {1.2F, 1, 1});
        const Contact contact = range.world.sweep(point);
        EXPECT_EQ(contact.body, around);
        EXPECT_EQ(contact.fraction, 0);
        EXPECT_NEAR(contact.depth, 0.3F, 1e-3F);
        EXPECT_TRUE(near(contact.normal, {-1, 0, 0}));
    }
}

TEST(FieldReport, No3_GrazingGivesAUnitNormal) {
    Empty range;
    range.add_ground();
    for (const float y : {std::nextafter(0.5F, 0.0F), 0.5F, std::nextafter(0.5F, 1.0F)}) {
        const Contact contact = range.world.sweep({{0, y, 0}, {1, y, 0}, 0.5F});
        EXPECT_EQ(contact.fraction, 0); // Within the skin, and not moving away.
        EXPECT_TRUE(near(contact.normal, up, 1e-5F));
    }
}

TEST(FieldReport, No4_AStartInContactWithABodyHitsAtOnce) {
    Empty range;
    range.add(Shape::sphere({0, 0, 0}, 0.125F));
    const auto leaving = [&](float x) { return range.world.sweep({{x, 0, 0}, {x + 1, 0, 0}, 0.125F}); };
    EXPECT_FALSE(leaving(0.2524F));
    for (const float x : {0.25F, 0.1F, 0.0F}) {
        EXPECT_EQ(leaving(x).fraction, 0) << x;
        EXPECT_NEAR(leaving(x).depth, 0.25F - x, 2e-4F);
        EXPECT_TRUE(is_unit(leaving(x).normal)) << x;
    }
}

TEST(FieldReport, No5_ABouncedRayLeavesTheSurface) {
    Empty range;
    range.add_ground();
    const Contact floor = range.world.sweep({{0, 1, 0}, {2, -1, 0}});
    ASSERT_TRUE(near(floor.point, {1, 0, 0}));
    EXPECT_FALSE(range.world.sweep({floor.point, floor.point + Vec3(1, 1, 0)}));
}

TEST(FieldReport, No6_OnACapsulesAxisTheNormalIsFinite) {
    for (const Shape& shape : {Shape::capsule({0, 0, 0}, {0, 2, 0}, 0.3F), Shape::capsule(up, up, 0.3F)}) {
        for (const BulletDef& bullet : {BulletDef{}, {.flight = {.speed = 0}}, {.length = 1}}) {
            Empty range(bullet);
            range.add(shape);
            const auto& hits = range.hits_in_one_tick(up, up);
            ASSERT_EQ(hits.size(), 1);
            EXPECT_TRUE(is_unit(hits[0].normal));
        }
    }
}

TEST(FieldReport, No7_RaysFromFarAwayDoNotFlicker) {
    for (const Shape& shape : {Shape::sphere({0, 0, 0}, 0.5F), Shape::capsule({0, 0, -1}, {0, 0, 1}, 0.5F),
                               Shape::box({0, 0, 0}, Vec3(0.5F))}) {
        Empty range;
        range.add(shape);
        for (int i = 0; i < 50; ++i) {
            const float x = -12000 - (static_cast<float>(i) * 0.37F);
            const Contact hit = range.world.sweep({{x, 0.4F, 0}, {100, 0.4F, 0}});
            EXPECT_TRUE(near(hit.point, {shape.type == Shape::Type::box ? -0.5F : -0.3F, 0.4F, 0}, 0.05F));
            EXPECT_FALSE(range.world.sweep({{x, 0.6F, 0}, {100, 0.6F, 0}}));
        }
    }
}

TEST(FieldReport, No8_ASeamDoesNotCatch) {
    Empty range({.radius = 0, .flight = {.speed = 120}});
    range.add_ground(); // Its diagonal is x = z.
    for (int i = -100; i <= 100; ++i) {
        const Vec3 from{static_cast<float>(i) * 0.003F, 0.499F, 0};
        EXPECT_TRUE(near(range.world.sweep({from, from + Vec3(0.2F, 0, 0), 0.5F}).normal, up, 1e-4F)) << i;
    }
    EXPECT_EQ(range.hits_in_one_tick({3, 1, 3}, -up).size(), 1);
}

TEST(ContactRule, TheSkinGrowsWithTheCoordinates) {
    for (const float x : {0.0F, 8000.0F}) {
        Empty range;
        range.add_quad({x - 1, 0, -1}, {0, 0, 2}, {2, 0, 0});
        const float skin = 1e-4F + (1e-6F * x);
        const auto rests_at = [&](float y) { return range.world.sweep({{x, y, 0}, {x, y, 0}, 0.25F}); };
        EXPECT_TRUE(rests_at(0.25F + (skin * 0.8F))) << x;
        EXPECT_FALSE(rests_at(0.25F + (skin * 1.2F))) << x;
    }
}

TEST(ContactRule, ASweepThatEndsWithinTheSkinTouches) {
    Empty range;
    range.add_ground();
    EXPECT_TRUE(range.world.sweep({up, {0, 0.50001F, 0}, 0.5F}));
    EXPECT_TRUE(range.world.sweep({{52, 0, 0}, {50.50001F, 0, 0}, 0.5F})); // At its edge.
    range.add(Shape::sphere({0, 5, 0}, 1));
    EXPECT_TRUE(range.world.sweep({{0, 7, 0}, {0, 6.50001F, 0}, 0.5F}));
}

TEST(ContactRule, ARayWhoseStepEndsAtAWallDoesNotSlipThrough) {
    for (const float z : {0.99999F, 1.0F, 1.000001F, 1.00001F, 1.00005F, 1.0002F}) {
        Empty range({.radius = 0, .flight = {.speed = 60}});
        range.add_wall(z);
        EXPECT_EQ(range.fire().finish().log.hits.size(), 1) << z - 1;
    }
}

TEST(ContactRule, TrianglesHaveTwoSidesAndCanBeLeftFromEither) {
    Empty range;
    range.add_ground();
    for (const Vec3 side : {up, -up}) {
        const Contact arriving = range.world.sweep({side * 2.0F, -side * 2.0F, 1});
        EXPECT_NEAR(arriving.fraction, 0.25F, 1e-4F);
        EXPECT_TRUE(near(arriving.normal, side));
        EXPECT_EQ(range.world.sweep({side * 0.5F, side * 0.4F, 1}).fraction, 0);
        EXPECT_FALSE(range.world.sweep({side * 0.5F, side * 0.6F, 1}));
    }
}

TEST(ContactRule, LeavingAFloorClearsItsSeamsButNotAWall) {
    Empty range;
    range.add_ground();
    const Sweep rising{{-2, 0.4F, 0}, {2, 0.41F, 0}, 0.5F}; // Sunk in, and about to cross the diagonal.
    EXPECT_FALSE(range.world.sweep(rising));
    const MeshId wall = range.add_quad({2, 0, -1}, up, {0, 0, 2});
    EXPECT_EQ(range.world.sweep(rising).mesh, wall);
}

TEST(ContactRule, TiesGoToTheDeeperThenTheLevelThenTheLowerIndex) {
    Empty range;
    const Sweep resting{{0, 0.5F, 0}, {0, 0.5F, 0}, 1};
    const Shape ball = Shape::sphere({0, 2, 0}, 1); // Half a metre deep, as the ground is.
    const BodyId first = range.world.add_body({.shapes = {ball, ball}}).value();
    const BodyId second = range.add(ball);
    ASSERT_LT(first.index, second.index);
    EXPECT_EQ(range.world.sweep(resting).body, first);
    EXPECT_EQ(range.world.sweep(resting).part, 0);
    const MeshId ground = range.add_ground();
    EXPECT_EQ(range.world.sweep(resting).mesh, ground);
    const BodyId deeper = range.add(ball, {0, -0.1F, 0});
    EXPECT_EQ(range.world.sweep(resting).body, deeper);
}

TEST(MovingBodies, ATeleportHitsNothingOnTheWay) {
    Empty range({.flight = {.speed = 0}});
    const BodyId body = range.add(Shape::sphere({0, 0, 0}, 0.3F), {0, 0, -1});
    range.world.teleport_body(body, {{0, 0, 1}});
    EXPECT_TRUE(range.hits_in_one_tick({0, 0, 0}, up).empty());
}

TEST(MovingBodies, ABulletDoesNotCatchOneThatKeepsAhead) {
    Empty range;
    const BodyId body = range.add(Shape::sphere(muzzle, 0.3F), {0, 0, 0.5F});
    EXPECT_TRUE(range.fire().run(30, body, {0, 0, 20}).log.hits.empty());
    EXPECT_EQ(range.run(1).log.hits.size(), 1);
}

TEST(MovingBodies, AnAnimatedShapeSweeps) {
    Empty range({.flight = {.speed = 0}});
    const BodyId body = range.add(Shape::capsule({0, 0, 0}, {-2, 2, 0}, 0.1F));
    const std::array swung{Shape::capsule({0, 0, 0}, {2, 2, 0}, 0.1F)};
    ASSERT_TRUE(range.world.pose_shapes(body, swung));
    const auto& hits = range.hits_in_one_tick({0, 1, 0}, up);
    ASSERT_EQ(hits.size(), 1);
    // The axis comes within 0.2 m when its tip is at x = -2 tan(asin 0.2).
    EXPECT_NEAR(hits[0].time / dt, (2 - 0.40825F) / 4, 1e-3F);
}

/// A host whose own physics has one wall, at z = 4.
void wall_hook(std::span<const Sweep> sweeps, std::span<Contact> contacts) {
    for (std::size_t i = 0; i < sweeps.size(); ++i) {
        const Sweep& sweep = sweeps[i];
        const float gap = 4 - sweep.radius - sweep.from.z;
        if (const float advance = sweep.to.z - sweep.from.z; gap >= 0 && gap < advance) {
            contacts[i] = {.fraction = gap / advance,
                           .point = {sweep.from.x, sweep.from.y, 4},
                           .normal = {0, 0, -1},
                           .material = {.id = 77}};
        }
    }
}

TEST(LevelHook, StopsBulletsAndSweeps) {
    Empty range({}, {.level_hook = wall_hook});
    EXPECT_EQ(range.world.sweep({{0, 0, 0}, {0, 0, 8}}).fraction, 0.5F);
    const HitEvent hit = range.fire().finish().log.hits.at(0);
    EXPECT_NEAR(hit.time, 3.9F / 20, 1e-4F);
    EXPECT_TRUE(near(hit.point, muzzle + Vec3(0, 0, 4)));
    EXPECT_EQ(hit.surface.id, 77);
    EXPECT_EQ(range.log.ends.at(0).reason, EndReason::level);
}

TEST(LevelHook, AddsToTheMeshesAndTheNearerWins) {
    for (const float z : {3.95F, 4.05F}) {
        Empty range({}, {.level_hook = wall_hook});
        range.add_wall(z, {.id = 5});
        EXPECT_EQ(range.fire().finish().log.hits.at(0).surface.id, z < 4 ? 5 : 77);
    }
}

TEST(LevelHook, IsAskedInBatchesOnEveryTickButNotForGhosts) {
    std::size_t calls = 0;
    std::size_t asked = 0;
    const WorldSettings counting{.level_hook = [&](std::span<const Sweep> sweeps, std::span<Contact>) {
        ++calls;
        asked += sweeps.size();
    }};
    Empty({.emit = {.count = 1000}, .pierce = {.level = true}}, counting).fire().run(5);
    EXPECT_EQ(asked, 0);
    Empty({.emit = {.count = 1000}}, counting).fire().run(5);
    EXPECT_EQ(asked, 5000);
    EXPECT_LT(calls, 100);
}

TEST(Mesh, RefusesBadInput) {
    Triangles good;
    good.add_triangle({0, 0, 0}, {1, 0, 0}, {0, 1, 0});
    const auto builds = [&](auto change) {
        Triangles mesh = good;
        change(mesh);
        return Mesh::build({mesh.vertices, mesh.indices, mesh.materials, mesh.triangle_materials})
            .has_value();
    };
    EXPECT_TRUE(builds([](Triangles&) {}));
    EXPECT_FALSE(builds([](Triangles& mesh) { mesh.indices[2] = 3; }));
    EXPECT_FALSE(builds([](Triangles& mesh) { mesh.indices.pop_back(); }));
    EXPECT_FALSE(builds([](Triangles& mesh) { mesh.vertices[0].x = std::nanf(""); }));
    EXPECT_FALSE(builds([](Triangles& mesh) { mesh.vertices[0].x = 1e9F; }));
    good.materials.resize(1);
    EXPECT_FALSE(builds([](Triangles& mesh) { mesh.triangle_materials = {1}; }));
    EXPECT_FALSE(builds([](Triangles& mesh) { mesh.triangle_materials = {0, 0}; }));
}

TEST(Mesh, LeavesOutTrianglesWithoutAreaButKeepsTheNumbering) {
    Triangles mesh;
    Empty range;
    range.world.add_mesh(mesh.build());
    mesh.add_triangle({-1, 1, 0}, {0, 1, 0}, {1, 1, 0});
    mesh.add_triangle({-1, 0, -1}, {0, 0, 1}, {1, 0, -1});
    range.world.add_mesh(mesh.build());
    const Contact contact = range.world.sweep({{0, 2, 0}, {0, -2, 0}, 0.1F});
    EXPECT_EQ(contact.part, 1);
    EXPECT_TRUE(near(contact.point, {0, 0, 0}));
}

} // namespace
} // namespace riposte::test
