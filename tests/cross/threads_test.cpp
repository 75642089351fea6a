// What the manual lets a host do on several threads at once. ThreadSanitizer runs these to find races.

#include "support/triangles.hpp"
#include "world/battle.hpp"

#include <riposte/effects.hpp>

#include <gtest/gtest.h>

#include <functional>
#include <thread>

namespace riposte::test {
namespace {

void on_threads(std::uint32_t count, const std::function<void(std::uint32_t)>& job) {
    std::vector<std::jthread> threads;
    threads.reserve(count);
    for (std::uint32_t i = 0; i < count; ++i) {
        threads.emplace_back(std::cref(job), i);
    }
}

/// The threads go first, so that they meet in whatever is set up on first use.
template <class Work> void expect_the_same_on_threads(Work work) {
    std::array<decltype(work()), 3> results{};
    on_threads(results.size(), [&](std::uint32_t index) { results.at(index) = work(); });
    const auto alone = work();
    for (const auto& result : results) {
        EXPECT_EQ(result, alone);
    }
}

Content bouncing_sparks() {
    ParticleType type;
    type.initial_count = 200;
    type.states = {{.duration = {9, 9}, .creation_rate = 600}};
    type.particle_states = {{.duration = {0.5F, 1}}};
    type.particle_states[0].physics = 1;
    Content content;
    content.point_physics.push_back({.id = 1, .elasticity = 0.5F, .hits_level = true});
    content.particle_systems.push_back({.id = 1, .types = {type}});
    return content;
}

TEST(Threads, WorldsShareNothingUnasked) {
    expect_the_same_on_threads([] { return Battle(100).run(20); });
}

TEST(Threads, WorldsShareACatalogMeshesAndWhatWasSaved) {
    Battle first(100);
    first.run(5);
    Checkpoint checkpoint;
    Snapshot snapshot;
    first.world.save(checkpoint);
    first.world.save(snapshot);
    expect_the_same_on_threads([&] {
        Battle battle(100);
        battle.world.set_catalog(first.world.catalog());
        EXPECT_TRUE(battle.world.restore(checkpoint));
        const std::uint64_t hash = battle.run(15);
        EXPECT_TRUE(battle.world.restore(snapshot));
        EXPECT_EQ(battle.run(15), hash);
        return hash;
    });
}

TEST(Threads, EffectsShareACatalogAndAMesh) {
    const Catalog catalog = bake(bouncing_sparks()).value();
    Triangles floor;
    floor.add_quad({-50, -0.2F, -50}, {100, 0, 0}, {0, 0, 100});
    const Mesh mesh = floor.build();
    expect_the_same_on_threads([&] {
        Effects effects = Effects::create(catalog).value();
        effects.add_mesh(mesh);
        EXPECT_TRUE(effects.start({.system = 1}));
        std::size_t collisions = 0;
        std::size_t sprites = 0;
        for (int tick = 0; tick < 60; ++tick) {
            effects.step();
            collisions += effects.collisions().size();
            sprites += effects.draw({.position = {0, 1, 10}}).sprites.size();
        }
        EXPECT_GT(std::min(collisions, sprites), 0);
        return std::pair(collisions, sprites);
    });
}

TEST(Threads, JobsCallTheLevelHook) {
    const LevelHook ceiling = [](std::span<const Sweep> sweeps, std::span<Contact> contacts) {
        for (std::size_t i = 0; i < sweeps.size(); ++i) {
            if (sweeps[i].to.y > 7.5F) {
                contacts[i] = {.fraction = 1, .point = sweeps[i].to, .normal = {0, -1, 0}};
            }
        }
    };
    const std::uint64_t hash =
        Battle(1500, {.level_hook = ceiling, .parallel_for = on_threads, .jobs = 4}).run(12);
    EXPECT_EQ(hash, Battle(1500, {.level_hook = ceiling}).run(12));
    EXPECT_NE(hash, Battle(1500).run(12));
}

} // namespace
} // namespace riposte::test
