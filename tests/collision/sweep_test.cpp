// World::sweep on seeded random scenes, against the oracle and against Bullet.

#include "collision/arena.hpp"
#include "support/bullet_physics.hpp"

#include <algorithm>

namespace riposte::test {
namespace {

constexpr std::uint32_t seeds = 4;

/// Sweeps one at a time and as a batch. A scene in which few or all of them hit would prove little.
template <class Draw> void check_sweeps(Arena& arena, Draw draw, const BodyFilter& filter = {}) {
    std::vector<Sweep> sweeps(500);
    std::ranges::generate(sweeps, draw);
    std::vector<Contact> contacts(sweeps.size());
    arena.world.sweep(sweeps, contacts, filter);
    std::size_t hits = 0;
    for (std::size_t i = 0; i < sweeps.size(); ++i) {
        ASSERT_TRUE(
            arena.oracle.allows({.sweep = sweeps[i], .filter = filter, .knows_depth = true}, contacts[i]));
        ASSERT_EQ(arena.world.sweep(sweeps[i], filter).fraction, contacts[i].fraction);
        hits += contacts[i] ? 1 : 0;
    }
    EXPECT_GT(hits, sweeps.size() / 50);
    EXPECT_LT(hits, sweeps.size() * 9 / 10);
}

void check_sweeps(Arena& arena, const BodyFilter& filter = {}) {
    check_sweeps(arena, [&] { return arena.draw_sweep(); }, filter);
}

class RandomSweeps : public testing::TestWithParam<std::uint32_t> {
protected:
    Arena arena{GetParam(), 8};
};
INSTANTIATE_TEST_SUITE_P(Seed, RandomSweeps, testing::Range(0U, seeds));

TEST_P(RandomSweeps, MeetLooseTriangles) {
    arena.add_shards(250);
    check_sweeps(arena);
}

TEST_P(RandomSweeps, MeetTerrain) {
    arena.add_terrain(16);
    check_sweeps(arena);
}

TEST_P(RandomSweeps, MeetMeshesThatComeAndGo) {
    std::vector<MeshId> meshes(60);
    std::ranges::generate(meshes, [&] { return arena.add_shards(4); });
    check_sweeps(arena);
    for (std::size_t i = 0; i < meshes.size(); i += 2) {
        arena.remove_mesh(meshes[i]);
    }
    arena.add_terrain(4);
    check_sweeps(arena);
}

TEST_P(RandomSweeps, MeetOnlyTheSurfacesAskedFor) {
    arena.add_shards(300, assorted_materials());
    check_sweeps(arena, [&] {
        Sweep sweep = arena.draw_sweep();
        sweep.surfaces = static_cast<std::uint8_t>(arena.random.below(16));
        return sweep;
    });
}

TEST_P(RandomSweeps, MeetBodiesWhereTheLastStepLeftThem) {
    arena.add_bodies(30);
    check_sweeps(arena);
    arena.move_bodies(2, 90);
    arena.world.step();
    arena.settle_bodies();
    for (const auto& [id, body] : arena.oracle.bodies) {
        arena.world.move_body(id, {arena.draw_point()}); // For a step that is yet to come.
    }
    check_sweeps(arena);
}

TEST_P(RandomSweeps, SeeEachChangeAtOnce) {
    Arena wide(GetParam(), 20);
    wide.add_bodies(120);
    std::size_t hits = 0;
    for (int round = 0; round < 700; ++round) {
        const BodyId id = wide.draw_body();
        OracleBody& body = wide.oracle.bodies[id];
        Sweep sweep{body.def.pose.position + wide.random.in_cube(3), body.def.pose.position, 0.3F};
        switch (wide.oracle.meshes.size() < 20 ? 0 : wide.random.below(6)) {
        case 0:
            sweep.to = wide.oracle.meshes[wide.add_shards(1)].vertices[0];
            break;
        case 1:
            sweep.to = wide.oracle.meshes.begin()->second.vertices[0];
            wide.remove_mesh(wide.oracle.meshes.begin()->first);
            break;
        case 2:
            wide.add_bodies(1);
            break;
        case 3:
            ASSERT_TRUE(wide.world.remove_body(id));
            wide.oracle.bodies.erase(id);
            break;
        default:
            sweep.to = body.def.pose.position = wide.draw_point();
            body.start = body.def.pose;
            ASSERT_TRUE(wide.world.teleport_body(id, body.start));
        }
        if (wide.random.chance(0.01F)) {
            wide.world.step();
        }
        const Contact contact = wide.world.sweep(sweep);
        ASSERT_TRUE(wide.oracle.allows({.sweep = sweep, .knows_depth = true}, contact)) << "round " << round;
        hits += contact ? 1 : 0;
    }
    EXPECT_GT(hits, 200);
}

TEST_P(RandomSweeps, MeetTheFirstOfAHeap) {
    Arena heap(GetParam(), 0.5F);
    heap.add_bodies(400);
    for (int round = 0; round < 40; ++round) {
        const Sweep sweep{heap.random.direction() * 6.0F, heap.draw_point(), 0.05F};
        const Contact contact = heap.world.sweep(sweep);
        ASSERT_TRUE(contact);
        ASSERT_TRUE(heap.oracle.allows({.sweep = sweep, .knows_depth = true}, contact));
    }
}

TEST_P(RandomSweeps, SpareTeamsLayersAndOneBody) {
    arena.add_bodies(60);
    check_sweeps(arena, arena.draw_filter());
}

TEST_P(RandomSweeps, HoldFarFromTheOrigin) {
    Arena far(GetParam(), 8, {}, {4000, -900, -12000});
    far.add_shards(100);
    far.add_terrain(6);
    far.add_bodies(15);
    check_sweeps(far);
}

TEST_P(RandomSweeps, AgreeWithBullet) {
    arena.add_shards(100);
    arena.add_terrain(8);
    arena.add_bodies(20);
    BulletPhysics bullet;
    std::vector<Pose> poses;
    for (const auto& [id, mesh] : arena.oracle.meshes) {
        bullet.add_mesh(mesh);
    }
    for (const auto& [id, body] : arena.oracle.bodies) {
        bullet.add_bodies(body.def.shapes);
        poses.push_back(body.def.pose);
    }
    bullet.place_bodies(poses);

    // Bullet stops within millimetres, so its answer lies between ours for a thicker and a thinner sweep.
    constexpr float tolerance = 0.005F;
    int hits = 0;
    for (int i = 0; i < 1500; ++i) {
        const Sweep sweep = arena.draw_sweep();
        const auto ours = [&](Vec3 to, float more_radius) {
            return arena.world.sweep({sweep.from, to, sweep.radius + more_radius, sweep.tail}).fraction;
        };
        if (sweep.radius == 0 || ours(sweep.from, tolerance) == 0) {
            continue; // It has no rays that sweep, and its own rule for a start in contact.
        }
        const float theirs = bullet.sweep(sweep);
        ASSERT_LE(ours(sweep.to, tolerance), theirs) << "sweep " << i;
        ASSERT_GE(ours(sweep.to, -tolerance), theirs) << "sweep " << i;
        hits += theirs <= 1 ? 1 : 0;
    }
    EXPECT_GT(hits, 50);
}

TEST(Oracle, RefusesWrongAnswers) {
    Triangles wall;
    wall.add_triangle({-5, -5, 2}, {5, -5, 2}, {0, 5, 2});
    const Oracle oracle{.meshes = {{MeshId{1}, wall}}};
    const Question question{.sweep = {{0, 0, 0}, {0, 0, 3}, 0.5F}};
    const auto allows = [&](float fraction, Vec3 point, Vec3 normal, MeshId mesh = MeshId{1}) {
        return oracle.allows(question,
                             {.fraction = fraction, .point = point, .normal = normal, .mesh = mesh});
    };
    EXPECT_TRUE(allows(0.5F, {0, 0, 2}, {0, 0, -1}));
    EXPECT_FALSE(oracle.allows(question, {}));
    EXPECT_FALSE(allows(0.499F, {0, 0, 2}, {0, 0, -1}));
    EXPECT_FALSE(allows(0.501F, {0, 0, 2}, {0, 0, -1}));
    EXPECT_FALSE(allows(0.5F, {0.1F, 0, 2}, {0, 0, -1}));
    EXPECT_FALSE(allows(0.5F, {0, 0, 2}, {0, 0, 1}));
    EXPECT_FALSE(allows(0.5F, {0, 0, 2}, {0, 0, -1}, MeshId{2}));
}

} // namespace
} // namespace riposte::test
