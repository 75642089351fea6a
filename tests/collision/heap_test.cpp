// Many sweeps into a heap take another way than a few do. Both must give the same bits.

#include "collision/arena.hpp"
#include "support/range.hpp"

#include <algorithm>

namespace riposte::test {
namespace {

enum class Heap : std::uint8_t { mixed, alike, twins };

class Heaps : public testing::TestWithParam<std::tuple<Heap, float>> {
protected:
    static constexpr std::size_t sweep_count = 300;

    Heaps() {
        const Heap heap = std::get<0>(GetParam());
        arena.add_bodies(heap == Heap::mixed ? 600 : 5);
        const std::array shapes{Shape::capsule({}, {0, 1, 0}, 0.3F), Shape::box({}, {0.4F, 0.9F, 0.2F})};
        while (arena.oracle.bodies.size() < 900) {
            const BodyDef def{.shapes = {shapes.at(arena.random.below(2))},
                              .pose = heap == Heap::twins ? Pose{centre}
                                                          : Pose{arena.draw_point(), arena.random.rotation()},
                              .team = static_cast<Team>(arena.random.chance(0.98F) ? 1 : 2)};
            arena.oracle.bodies[arena.world.add_body(def).value()] = {def, def.pose};
        }
        bystander = arena.world.add_body({.pose = {centre}}).value();
    }

    Sweep draw_sweep() {
        Sweep sweep = arena.draw_sweep();
        sweep.from = arena.random.chance(0.3F) ? sweep.from : centre + (arena.random.direction() * 4.0F);
        return sweep;
    }

    Vec3 centre{std::get<1>(GetParam())};
    Arena arena{1, 0.5F,
                content_of({{.radius = 0.1F, .flight = {.speed = 200}},
                            {.radius = 0.1F, .length = 1, .flight = {.speed = 200}},
                            {.radius = 0.1F, .flight = {.speed = 200}, .pierce = {.characters = true}}}),
                centre};
    BodyId bystander;
};
INSTANTIATE_TEST_SUITE_P(Of, Heaps,
                         testing::Combine(testing::Values(Heap::mixed, Heap::alike, Heap::twins),
                                          testing::Values(0.0F, 5'000.0F)));

TEST_P(Heaps, AnswerManySweepsAsTheyDoEachAlone) {
    for (const BodyFilter& filter : {BodyFilter{}, BodyFilter{.spared_team = 1}, arena.draw_filter()}) {
        std::vector<Sweep> sweeps(sweep_count);
        std::ranges::generate(sweeps, [&] { return draw_sweep(); });
        std::vector<Contact> contacts(sweeps.size());
        arena.world.sweep(sweeps, contacts, filter);
        for (std::size_t i = 0; i < sweeps.size(); i += 3) {
            arena.world.teleport_body(bystander, {centre}); // After a change, nothing is known of the heap.
            const Contact alone = arena.world.sweep(sweeps[i], filter);
            const auto gist = [](const Contact& of) {
                return std::tuple(of.body, of.part, of.fraction, of.depth, of.point.x, of.normal.y);
            };
            ASSERT_EQ(gist(contacts[i]), gist(alone)) << "sweep " << i;
        }
    }
}

TEST_P(Heaps, ThatMoveTakeManyBulletsAsTheyDoEachAlone) {
    World& world = arena.world;
    if (std::get<0>(GetParam()) != Heap::twins) {
        arena.move_bodies(0.2F, 20);
    }
    world.set_graze(arena.draw_body(), 1);
    Snapshot start;
    world.save(start);
    using Outcome = std::vector<std::tuple<BodyId, std::uint32_t, float>>;
    const auto outcomes = [&](std::span<const Shot> shots) {
        EXPECT_TRUE(world.restore(start));
        std::ranges::for_each(shots, [&](const Shot& shot) { EXPECT_TRUE(world.fire(shot)); });
        world.step();
        std::vector<Outcome> all(shots.size());
        for (const HitEvent& hit : world.events().hits) {
            all.at(hit.bullet.index).emplace_back(hit.victim, hit.shape, hit.time);
        }
        for (const GrazeEvent& graze : world.events().grazes) {
            all.at(graze.bullet.index).emplace_back(graze.body, ~0U, graze.time);
        }
        return all;
    };
    std::vector<Shot> shots(sweep_count);
    std::ranges::generate(shots, [&] {
        const Vec3 from = draw_sweep().from;
        return Shot{.bullet = static_cast<DefId>(arena.random.chance(0.1F) ? 3 : 1 + arena.random.below(2)),
                    .muzzle = {from, arena.draw_point() - from},
                    .owner = arena.draw_body(),
                    .team = static_cast<Team>(arena.random.below(3))};
    });
    const std::vector<Outcome> together = outcomes(shots);
    EXPECT_GT(std::ranges::count_if(together, [](const Outcome& one) { return !one.empty(); }),
              sweep_count / 2);
    for (std::size_t i = 0; i < shots.size(); i += 5) {
        ASSERT_EQ(together[i], outcomes({&shots[i], 1})[0]) << "shot " << i;
    }
}

TEST(HeapOfShields, RepelsManyBulletsAsItDoesEachAlone) {
    Arena arena(2, 0.5F,
                content_of({{.radius = 0.4F, .flight = {.speed = 5}, .repel = {.repels = Repels::physical}},
                            {.radius = 0.5F, .length = 0.5F, .repel = {.repels = Repels::dark}},
                            {.flight = {.speed = 200}, .repel = {.is_physical = true}},
                            {.flight = {.speed = 200}, .repel = {.is_physical = true, .is_dark = true}}}));
    const auto draw_shot = [&](DefId first_kind, Vec3 from) {
        return Shot{.bullet = first_kind + static_cast<DefId>(arena.random.below(2)),
                    .muzzle = {from, arena.draw_point() - from},
                    .owner = {arena.random.below(2), arena.random.below(2)},
                    .team = static_cast<Team>(arena.random.chance(0.9F) ? 1 : 0)};
    };
    for (int shield = 0; shield < 1'500; ++shield) {
        ASSERT_TRUE(arena.world.fire(draw_shot(1, arena.draw_point())));
    }
    Snapshot start;
    arena.world.save(start);
    const auto ends = [&](std::span<const Shot> shots) {
        EXPECT_TRUE(arena.world.restore(start));
        std::ranges::for_each(shots, [&](const Shot& shot) { EXPECT_TRUE(arena.world.fire(shot)); });
        arena.world.step();
        std::vector<float> times(shots.size(), -1);
        for (const EndEvent& end : arena.world.events().ends) {
            times.at(end.bullet.index - 1'500) = end.time;
        }
        return times;
    };
    std::vector<Shot> shots(400);
    std::ranges::generate(
        shots, [&] { return draw_shot(3, arena.random.direction() * arena.random.between(0, 3)); });
    const std::vector<float> together = ends(shots);
    EXPECT_GT(std::ranges::count_if(together, [](float time) { return time > 0; }), 100);
    for (std::size_t i = 0; i < shots.size(); i += 4) {
        ASSERT_EQ(together[i], ends({&shots[i], 1})[0]) << "shot " << i;
    }
}

} // namespace
} // namespace riposte::test
