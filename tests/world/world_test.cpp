#include "support/random.hpp"
#include "support/range.hpp"
#include "world/battle.hpp"

#include <riposte/limits.hpp>

#include <cmath>
#include <map>
#include <set>

namespace riposte::test {
namespace {

const std::array bad_numbers{std::nanf(""), unlimited, -unlimited, 1e30F};

TEST(Ids, OfABulletGoStaleEvenWhenTheIndexIsReused) {
    Range range({.life = 0.1F});
    const BulletId old = range.fire().volley.at(0);
    EXPECT_EQ(range.world.bullet_at(old.index), old);
    EXPECT_FALSE(range.finish().run(1).world.bullet_at(old.index));
    EXPECT_EQ(range.fire().volley.at(0).index, old.index);

    for (const BulletId stale : {old, BulletId{}, BulletId{123'456'789, 1}}) {
        EXPECT_FALSE(range.world.bullet(stale));
        EXPECT_FALSE(range.world.steer(stale, {.position = Vec3(1.0F)}));
        EXPECT_FALSE(range.world.remove_bullet(stale));
    }
    EXPECT_FALSE(range.world.bullet_at(123'456'789));
    EXPECT_TRUE(near(range.state().position, muzzle));
}

TEST(Ids, OfBodiesMeshesAndCastsGoStale) {
    Range range(BulletDef{});
    World& world = range.world;
    const std::vector shapes{Shape::sphere({0, 0, 0}, 1)};
    const BodyId old = world.add_body({.shapes = shapes}).value();
    EXPECT_TRUE(world.remove_body(old));
    const BodyId fresh = world.add_body({.shapes = shapes, .user_data = 77}).value();
    for (const BodyId stale : {old, BodyId{}, BodyId{123'456'789, 1}}) {
        EXPECT_FALSE(world.move_body(stale, {}) || world.teleport_body(stale, {}) ||
                     world.pose_shapes(stale, shapes));
        EXPECT_FALSE(world.body_pose(stale) || world.body_user_data(stale) || world.remove_body(stale));
    }
    EXPECT_EQ(world.body_user_data(fresh), 77);

    const MeshId mesh = range.add_ground();
    EXPECT_TRUE(world.remove_mesh(mesh));
    EXPECT_NE(range.add_ground(), mesh);
    EXPECT_FALSE(world.remove_mesh(mesh) || world.remove_mesh({}) || world.release({}));
}

TEST(Ids, KeepPointingAtTheirBulletWhileOthersComeAndGo) {
    Range range{{.life = -1}, {.life = -1, .flight = {.gravity = 3}}};
    Random random(1);
    std::map<BulletId, float> lanes; // Each flies at an x of its own.
    for (int i = 0; i < 3000; ++i) {
        range.shot.bullet = 1 + (i % 2);
        range.shot.muzzle.position.x = static_cast<float>(i);
        ASSERT_TRUE(lanes.emplace(range.fire().volley.at(0), static_cast<float>(i)).second);
        if (random.chance(0.6F)) {
            const auto doomed = std::next(lanes.begin(), random.below(lanes.size()));
            ASSERT_TRUE(range.world.remove_bullet(doomed->first));
            lanes.erase(doomed);
        }
        range.run(i % 50 == 0 ? 1 : 0);
    }
    EXPECT_EQ(range.world.bullet_count(), lanes.size());
    for (const auto& [id, x] : lanes) {
        ASSERT_EQ(range.world.bullet(id).value().position.x, x);
    }
}

TEST(Steer, JumpsWithoutHittingAndTurns) {
    Range range(BulletDef{});
    range.add_wall(5);
    range.fire().run(3);
    EXPECT_TRUE(range.world.steer(range.volley[0], {.position = Vec3(0, 0, 8), .velocity = Vec3(6, 0, 0)}));
    EXPECT_TRUE(near(range.run(30).state().position, {3, 0, 8}));
    EXPECT_NEAR(range.state().path, 1 + 3, 1e-3F);
    EXPECT_TRUE(range.log.hits.empty());
}

TEST(Steer, SendsABulletBackAtItsShooter) {
    Range range({.homing = {.turn_rate = 720}});
    const BodyId enemy = range.add_dummy({0, 0, 30});
    range.fire().run(30).world.steer(range.volley[0],
                                     {.target = range.shooter, .owner = enemy, .team = their_team});
    const HitEvent hit = range.finish().log.hits.at(0);
    EXPECT_EQ(hit.victim, range.shooter);
    EXPECT_EQ(hit.owner, enemy);
}

TEST(Remove, EndsAtOnceAndIsReportedByTheNextStep) {
    Range range(BulletDef{});
    range.fire().run(3).world.remove_bullet(range.volley[0]);
    EXPECT_EQ(range.world.bullet_count(), 0);
    EXPECT_TRUE(range.world.events().ends.empty());
    ASSERT_EQ(range.run(2).log.ends.size(), 1);
    EXPECT_TRUE(near(range.log.ends[0].position, muzzle + Vec3(0, 0, 1)));
}

TEST(Views, ShowEveryBulletOnceWithEachKindTogether) {
    Battle battle(200);
    battle.run(15);
    World& world = battle.world;
    std::set<BulletId> seen;
    std::vector<DefId> kinds;
    for (const BulletBatch& batch : world.bullets()) {
        if (kinds.empty() || kinds.back() != batch.kind) {
            kinds.push_back(batch.kind);
        }
        for (std::uint32_t i = 0; i < batch.count; ++i) {
            const BulletId id = world.bullet_at(batch.indices[i]);
            const BulletState state = world.bullet(id).value();
            ASSERT_TRUE(seen.insert(id).second);
            ASSERT_EQ(
                std::tuple(batch.kind, batch.position[i], batch.previous_position[i], batch.velocity[i],
                           batch.radius(i)),
                std::tie(state.kind, state.position, state.previous_position, state.velocity, state.radius));
        }
    }
    const auto is_inactive = [&](BulletId id) { return world.bullet(id)->phase == BulletPhase::inactive; };
    EXPECT_EQ(seen.size() + std::ranges::count_if(world.find_bullets(), is_inactive), world.bullet_count());
    EXPECT_EQ(std::set(kinds.begin(), kinds.end()).size(), kinds.size());
}

TEST(Views, ThePreviousPositionIsOneStepBack) {
    Range range({.flight = {.gravity = 9}});
    EXPECT_EQ(range.fire().state().previous_position, muzzle);
    const Vec3 before = range.run(5).state().position;
    EXPECT_EQ(range.run(1).state().previous_position, before);
}

TEST(Events, AccountForEveryBullet) {
    Battle battle(100);
    std::int64_t live = 0;
    for (int tick = 0; tick < 40; ++tick) {
        battle.obey(battle.orders(tick));
        const StepReport report = battle.world.step();
        live += report.spawned - std::ssize(battle.world.events().ends);
        std::int64_t queued = 0; // They have reported their ends.
        for (const BulletBatch& batch : battle.world.bullets()) {
            queued += batch.phase == BulletPhase::queued_for_removal ? batch.count : 0;
        }
        ASSERT_EQ(report.live, live + queued);
        ASSERT_EQ(battle.world.bullet_count(), live + queued);
        for (const HitEvent& hit : battle.world.events().hits) {
            ASSERT_TRUE(hit.time >= 0 && hit.time <= battle.world.tick_seconds());
            ASSERT_NEAR(glm::length(hit.normal), 1, 1e-4F);
        }
    }
}

TEST(Capacity, DropsTheNewestAndCountsThem) {
    Range range(content_of({{.emit = {.count = 80}}}), {.capacity = 100});
    range.fire();
    const Volley second = range.world.fire(range.shot).value();
    EXPECT_EQ(second.bullets.size(), 20);
    EXPECT_EQ(second.dropped, 60);
    const StepReport report = range.world.step();
    EXPECT_EQ(std::tuple(report.live, report.spawned, report.dropped), std::tuple(100, 100, 60));
    EXPECT_TRUE(range.alive());
    EXPECT_EQ(range.world.step().dropped, 0);
}

TEST(SpawnBudget, BindsChainsButNotTheHost) {
    const BulletDef parent{.life = 0, .emit = {.count = 30}, .child = {.bullet = 2}};
    Range range(content_of({parent, {.emit = {.count = 2}}}), {.spawn_budget = 25});
    EXPECT_EQ(range.fire().volley.size(), 30);
    EXPECT_EQ(range.run(1).world.bullet_count(), 25);
    EXPECT_EQ(range.dropped, 35);
}

TEST(Cycles, StayBounded) {
    const std::array<BulletDef, 3> cycles{{
        {.life = 0, .emit = {.count = 9}, .child = {.bullet = 1}},
        {.life = -1, .emit = {.count = 9}, .drop = {.bullet = 1}},
        {.life = 0, .emit = {.count = 9, .interval = 1e-6F}, .child = {.bullet = 1, .delay = 0.05F}},
    }};
    for (const BulletDef& cycle : cycles) {
        Range range(content_of({cycle}, {.child_hold = 100}), {.capacity = 500, .spawn_budget = 200});
        range.fire();
        Snapshot snapshot;
        for (int tick = 0; tick < 100; ++tick) {
            ASSERT_LE(range.run(1).world.bullet_count(), 500);
            ASSERT_LE(range.world.events().spawns.size(), 200);
        }
        EXPECT_GT(range.dropped, 0);
        range.world.save(snapshot);
        EXPECT_LT(snapshot.bytes.size(), 500 * 1000) << "launches that wait must be bounded too";
    }
}

TEST(CatalogSwap, LiveBulletsTakeTheNewDefinitionOrGo) {
    Range range{{}, {}};
    range.shot.bullet = 2;
    const BulletId doomed = range.fire().volley.at(0);
    range.shot.bullet = 1;
    range.fire().run(30);
    range.world.set_catalog(bake(content_of({{.radius = 2, .flight = {.gravity = 10}}})).value());
    EXPECT_FALSE(range.world.bullet(doomed));
    EXPECT_FALSE(range.world.fire({.bullet = 2}));

    const BulletState state = range.run(30).state();
    EXPECT_TRUE(near(state.velocity, {0, -5, 20}));
    EXPECT_NEAR(state.position.z, 20, 1e-3F);
    EXPECT_NEAR(state.age, 1, 1e-4F);
    EXPECT_EQ(state.radius, 2);
    EXPECT_EQ(range.log.ends.at(0).reason, EndReason::removed);
}

TEST(CatalogSwap, ToAnEqualCatalogChangesNothingInPlay) {
    Battle swapped(40);
    Battle kept(40);
    swapped.run(15);
    kept.run(15);
    swapped.world.set_catalog(bake(kept.world.catalog().content()).value());
    // The pool may be laid out anew, and with it the hash and the ids, so the bullets themselves are
    // compared.
    const auto positions_later = [](World& world) {
        for (int tick = 0; tick < 10; ++tick) {
            world.step();
        }
        std::multiset<std::array<float, 3>> positions;
        for (const BulletBatch& batch : world.bullets()) {
            for (std::uint32_t i = 0; i < batch.count; ++i) {
                positions.insert({batch.position.x[i], batch.position.y[i], batch.position.z[i]});
            }
        }
        return positions;
    };
    EXPECT_TRUE(positions_later(swapped.world) == positions_later(kept.world));
}

TEST(CatalogSwap, ToShuffledKindsAndThenNoneIsSafe) {
    Battle battle(60);
    battle.run(15);
    Content shuffled = battle.world.catalog().content();
    for (BulletDef& def : shuffled.bullets) {
        def.id = (def.id % static_cast<DefId>(shuffled.bullets.size())) + 1;
    }
    const std::uint32_t live = battle.world.bullet_count();
    battle.world.set_catalog(bake(shuffled).value());
    EXPECT_EQ(battle.world.bullet_count(), live);
    battle.run(15);
    battle.world.set_catalog(bake({}).value());
    for (int tick = 0; tick < 30; ++tick) { // Until every delayed launch has come due.
        ASSERT_EQ(battle.world.step().live, 0);
    }
    EXPECT_TRUE(battle.world.idle());
}

TEST(Planar, FansTurnAboutZ) {
    Range range(content_of({{.emit = {.count = 4, .yaw_step = 90}}}), {.planar = true});
    range.shot.muzzle.direction = {1, 0, 0};
    range.fire();
    EXPECT_TRUE(near(range.state(0).velocity, {20, 0, 0}));
    EXPECT_TRUE(near(range.state(1).velocity, {0, -20, 0})); // To the right, seen from +Z.
    EXPECT_TRUE(near(range.state(2).velocity, {-20, 0, 0}));
}

TEST(Planar, NoFeatureLeavesThePlane) {
    Range range(Battle(1).world.catalog().content(), {.planar = true});
    range.add_ground();
    const BodyId target = range.lock_on({8, 3, 0});
    range.shot.muzzle.direction = {2, 1, 0};
    for (const BulletDef& def : range.world.catalog().content().bullets) {
        range.shot.bullet = def.id;
        range.fire();
    }
    for (int tick = 0; tick < 60; ++tick) {
        for (const BulletBatch& batch : range.run(1, target, {0, 1, 0}).world.bullets()) {
            for (std::uint32_t i = 0; i < batch.count; ++i) {
                ASSERT_EQ(batch.position[i].z, 0) << "kind " << batch.kind << ", tick " << tick;
            }
        }
    }
    EXPECT_FALSE(range.log.hits.empty());
}

TEST(BadNumbers, InSettingsAreRefused) {
    const Catalog catalog = bake({}).value();
    for (const float rate : {0.0F, 0.5F, 10'001.0F, std::nanf("")}) {
        EXPECT_FALSE(World::create(catalog, {.tick_rate = rate})) << rate;
    }
    EXPECT_FALSE(World::create(catalog, {.capacity = limits::live_bullets + 1}));
    EXPECT_TRUE(World::create(catalog, {.capacity = limits::live_bullets}));
}

TEST(BadNumbers, InShotsAndSteeringAreRefusedAndChangeNothing) {
    Range range(BulletDef{});
    World& world = range.fire().world;
    const std::uint64_t hash = world.hash();
    for (const float bad : bad_numbers) {
        const Vec3 vector{0, bad, 0};
        EXPECT_FALSE(world.fire({.bullet = 1, .muzzle = {vector}})) << bad;
        EXPECT_FALSE(world.fire({.bullet = 1, .power = bad})) << bad;
        EXPECT_FALSE(world.steer(range.volley[0], {.position = vector})) << bad;
        EXPECT_FALSE(world.steer(range.volley[0], {.position = Vec3(1.0F), .velocity = vector})) << bad;
    }
    for (const float bad : {0.0F, std::nanf(""), unlimited}) {
        EXPECT_FALSE(world.fire({.bullet = 1, .muzzle = {muzzle, {0, 0, bad}}})) << bad;
    }
    EXPECT_FALSE(world.fire({.bullet = 1, .hold = std::nanf("")}));
    EXPECT_FALSE(world.fire({.bullet = 2}));
    EXPECT_EQ(world.hash(), hash);
}

TEST(BadNumbers, InBodiesAndSweepsAreRefusedAndChangeNothing) {
    Range range(BulletDef{});
    range.add_ground();
    World& world = range.world;
    const std::uint64_t hash = world.hash();
    const Shape ball = Shape::sphere({0, 0, 0}, 1);
    for (const float bad : bad_numbers) {
        const Vec3 vector{0, bad, 0};
        for (const Pose& pose :
             {Pose{vector}, Pose{.rotation = {bad, 0, 0, 0}}, Pose{.rotation = {0, 0, 0, 0}}}) {
            EXPECT_FALSE(world.add_body({.shapes = {ball}, .pose = pose})) << bad;
            EXPECT_FALSE(world.move_body(range.shooter, pose) || world.teleport_body(range.shooter, pose))
                << bad;
        }
        for (const Shape& shape : {Shape::sphere(vector, 1), Shape::sphere({0, 0, 0}, bad),
                                   Shape::box({0, 0, 0}, vector), Shape::sphere({0, 0, 0}, -1)}) {
            EXPECT_FALSE(world.add_body({.shapes = {shape}}) || world.pose_shapes(range.shooter, {&shape, 1}))
                << bad;
        }
        EXPECT_FALSE(world.sweep({muzzle, vector}) || world.sweep({muzzle, muzzle, bad}) ||
                     world.sweep({muzzle, muzzle, 1, vector}))
            << bad;
    }
    EXPECT_FALSE(world.pose_shapes(range.shooter, std::array{ball, ball}));
    EXPECT_FALSE(world.add_body({.shapes = std::vector(limits::body_shapes + 1, ball)}));
    EXPECT_EQ(world.hash(), hash);
}

TEST(ExtremeNumbers, ADirectionOfAnyLengthButZeroFires) {
    for (const float length : {1e-30F, 1e30F}) {
        Range range(BulletDef{});
        range.shot.muzzle.direction = {0, 0, length};
        EXPECT_TRUE(near(range.fire().state().velocity, {0, 0, 20})) << length;
    }
}

TEST(ExtremeNumbers, TheWildestValidBulletStaysFinite) {
    constexpr float most = 1e6F;
    Range range(
        content_of(
            {{.life = -1,
              .radius = most,
              .flight = {.speed = most, .gravity = -most, .acceleration = most, .external_force = most},
              .homing = {.turn_rate = 1},
              .pierce = {.characters = true}}}),
        {.tick_rate = 1});
    range.lock_on({3, 0, 9});
    range.fire();
    for (int tick = 0; tick < 2000 && range.alive(); ++tick) {
        const BulletState state = range.state();
        ASSERT_TRUE(std::isfinite(glm::length(state.position) + glm::length(state.velocity) + state.path))
            << tick;
        range.run(1);
    }
}

} // namespace
} // namespace riposte::test
