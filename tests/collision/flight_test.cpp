// Fired bullets, judged by the oracle on every tick. The runtime looks ahead and then skips the level, so
// these flights are long, and the level and the bullets change under way.

#include "collision/arena.hpp"
#include "support/range.hpp"

#include <algorithm>

namespace riposte::test {
namespace {

class Flights {
public:
    Flights(std::uint32_t seed, std::vector<BulletDef> kinds, Vec3 centre = Vec3(0.0F))
        : arena(seed, 15, content_of(std::move(kinds)), centre) {
        arena.add_terrain(8);
        arena.add_shards(120, assorted_materials());
        arena.add_bodies(7);
    }

    void fire(int count) {
        const std::vector<BulletDef>& kinds = arena.world.catalog().content().bullets;
        for (int i = 0; i < count; ++i) {
            const BodyFilter filter = arena.draw_filter();
            const Volley volley = arena.world
                                      .fire({.bullet = kinds[arena.random.below(kinds.size())].id,
                                             .muzzle = {arena.draw_point(), arena.random.direction()},
                                             .owner = filter.spared_body,
                                             .target = arena.draw_body(),
                                             .team = filter.spared_team,
                                             .mask = filter.mask})
                                      .value();
            live[volley.bullets[0]] = filter;
        }
    }

    /// Steps once, and checks what became of each bullet.
    testing::AssertionResult step() {
        std::map<BulletId, BulletState> before;
        for (const auto& [id, filter] : live) {
            before[id] = arena.world.bullet(id).value();
        }
        arena.world.step();
        for (const auto& [id, state] : before) {
            if (testing::AssertionResult verdict = judge(id, state); !verdict) {
                return verdict << "\n  kind " << state.kind << " at age " << state.age << " in tick "
                               << arena.world.tick();
            }
        }
        arena.settle_bodies();
        return testing::AssertionSuccess();
    }

    /// Calls `between(tick)` before each step.
    template <class Between> void run(int ticks, Between between) {
        for (int tick = 0; tick < ticks; ++tick) {
            between(tick);
            ASSERT_TRUE(step());
        }
        EXPECT_GT(hits_, 25);
    }

    Arena arena;
    std::map<BulletId, BodyFilter> live;

private:
    testing::AssertionResult judge(BulletId id, const BulletState& before) {
        const std::vector<HitEvent>& hits = arena.world.events().hits;
        const auto hit = std::ranges::find(hits, id, &HitEvent::bullet);
        const std::optional<BulletState> after = arena.world.bullet(id);
        if (after.has_value() == (hit != hits.end())) {
            return testing::AssertionFailure() << "a bullet must either hit or fly on";
        }
        const BulletDef& def = *arena.world.catalog().bullet(before.kind);
        const Vec3 velocity = after ? after->velocity : hit->velocity;
        const Question question{
            .sweep = {.from = before.position,
                      .to = after ? after->position : before.position + (velocity * dt),
                      .radius = before.radius,
                      .tail = def.length > 0 ? glm::normalize(velocity) * -def.length : Vec3(0.0F),
                      .surfaces = def.pierce.water ? surface::blocks_bullets : solid_or_liquid},
            .filter = live.at(id),
            .growth = def.growth.time > 0 ? (def.growth.radius - def.radius) * dt / def.growth.time : 0};
        if (after) {
            return arena.oracle.allows(question, {});
        }
        ++hits_;
        live.erase(id);
        return arena.oracle.allows(question, {.fraction = std::min(hit->time / dt, 1.0F),
                                              .point = hit->point,
                                              .normal = hit->normal,
                                              .body = hit->victim,
                                              .mesh = hit->mesh,
                                              .part = hit->shape,
                                              .material = hit->surface});
    }

    static constexpr std::uint8_t solid_or_liquid = surface::blocks_bullets | surface::liquid;
    int hits_ = 0;
};

/// Each flight as a ray, a small and a large sphere and a capsule, none of which expires.
std::vector<BulletDef> in_all_shapes(std::initializer_list<BulletDef> flights) {
    std::vector<BulletDef> kinds;
    for (BulletDef def : flights) {
        def.life = -1;
        for (const auto& [radius, length] :
             {std::pair{0.0F, 0.0F}, {0.1F, 0.0F}, {0.8F, 0.0F}, {0.1F, 1.5F}}) {
            def.radius = radius;
            def.length = def.flight.speed == 0 ? 0 : length;
            def.pierce.water = kinds.size() % 3 == 0;
            kinds.push_back(def);
        }
    }
    return kinds;
}

std::vector<BulletDef> straight() {
    return in_all_shapes({{.flight = {.speed = 4}}, {.flight = {.speed = 20}}, {.flight = {.speed = 300}}});
}

std::vector<BulletDef> curved() {
    return in_all_shapes({
        {.flight = {.speed = 12, .gravity = 15}},
        {.flight = {.speed = 10, .min_speed = 10, .max_speed = 10, .gravity = -20}},
        {.flight = {.speed = 15, .range = 6, .gravity_past_range = 90}},
        {.flight = {.speed = 1, .acceleration = 200, .acceleration_delay = 0.4F}},
        {.flight = {.speed = 3, .external_force = 30}},
    });
}

class RandomFlights : public testing::TestWithParam<std::uint32_t> {
protected:
    /// Fires 200 bullets over the first ticks, among bodies that stroll.
    template <class Between> static void fly(Flights& flights, Between between) {
        flights.run(70, [&](int tick) {
            flights.fire(tick < 10 ? 20 : 0);
            flights.arena.move_bodies(0.1F, 5);
            between(tick);
        });
    }
    static void fly(std::vector<BulletDef> kinds, Vec3 centre = Vec3(0.0F)) {
        Flights flights(GetParam(), std::move(kinds), centre);
        fly(flights, [](int) {});
    }
};
INSTANTIATE_TEST_SUITE_P(Seed, RandomFlights, testing::Range(0U, 2U));

TEST_P(RandomFlights, Straight) {
    fly(straight());
}

TEST_P(RandomFlights, Curved) {
    fly(curved());
}

TEST_P(RandomFlights, Homing) {
    fly(in_all_shapes({{.flight = {.speed = 15}, .homing = {.turn_rate = 90}},
                       {.flight = {.speed = 20}, .homing = {.turn_rate = 900, .start_distance = 7}}}));
}

TEST_P(RandomFlights, WithLongTailsThatSwing) {
    fly({{.life = -1, .length = 4, .flight = {.speed = 1}, .homing = {.turn_rate = 90}},
         {.life = -1, .length = 4, .flight = {.speed = 1, .gravity = 3}}});
}

TEST_P(RandomFlights, Growing) {
    fly(in_all_shapes({{.flight = {.speed = 8}, .growth = {.radius = 2.5F, .time = 1}},
                       {.flight = {.speed = 0}, .growth = {.radius = 3, .time = 1}}}));
}

TEST_P(RandomFlights, FarFromTheOrigin) {
    fly(straight(), {-5000, 300, 9000});
    fly(curved(), {-5000, 300, 9000});
}

TEST_P(RandomFlights, Steered) {
    Flights flights(GetParam(), straight());
    Arena& arena = flights.arena;
    fly(flights, [&](int) {
        for (const auto& [id, filter] : flights.live) {
            if (arena.random.chance(0.03F)) {
                arena.world.steer(id, {.velocity = arena.random.direction() * 25.0F});
            } else if (arena.random.chance(0.02F)) {
                arena.world.steer(id, {.position = arena.draw_point()});
            }
        }
    });
}

TEST_P(RandomFlights, WhileMeshesComeAndGo) {
    Flights flights(GetParam(), GetParam() % 2 == 0 ? straight() : curved());
    fly(flights, [&](int tick) {
        if (tick % 7 == 6) {
            flights.arena.add_shards(40);
        }
        if (tick % 11 == 10) {
            flights.arena.remove_mesh(flights.arena.oracle.meshes.begin()->first);
        }
    });
}

TEST_P(RandomFlights, AfterTheCatalogChanges) {
    Flights flights(GetParam(), straight());
    fly(flights, [&](int tick) {
        if (tick == 15) {
            flights.arena.world.set_catalog(bake(content_of(curved())).value());
        }
    });
}

TEST_P(RandomFlights, AfterARestoreBringsALevelBack) {
    Flights flights(GetParam(), straight());
    Arena& arena = flights.arena;
    flights.fire(200);
    Snapshot snapshot;
    ASSERT_TRUE(flights.step());
    arena.world.save(snapshot);
    for (const auto& [id, mesh] : arena.oracle.meshes) {
        arena.world.remove_mesh(id);
    }
    for (int tick = 0; tick < 3; ++tick) {
        arena.world.step(); // With nothing ahead of them.
    }
    ASSERT_TRUE(arena.world.restore(snapshot));
    fly(flights, [](int) {});
}

TEST_P(RandomFlights, AmongBodiesThatDashAndSpin) {
    Flights flights(GetParam(), in_all_shapes({{.flight = {.speed = 0}}, {.flight = {.speed = 120}}}));
    flights.arena.add_bodies(40);
    flights.run(6, [&](int) {
        flights.fire(100);
        flights.arena.move_bodies(3, 120);
    });
}

// At a height of 5 km floats are 0.49 mm apart, so a step of 0.26 mm is rounded to nearly twice that.
TEST(LookAhead, AllowsForStepsThatRoundingLengthens) {
    constexpr float floor = 5000.0F;
    Range range(BulletDef{.life = 60, .radius = 0.001F, .flight = {.speed = 0.00026F / dt}});
    range.add_quad({-1, floor, -1}, {0, 0, 2}, {2, 0, 0});
    range.shot.muzzle = {{0, floor + 0.15F, 0}, {0, -1, 0}};
    range.fire().finish();
    ASSERT_EQ(range.log.ends.size(), 1U);
    EXPECT_EQ(range.log.ends[0].reason, EndReason::level);
    EXPECT_GT(range.log.ends[0].position.y, floor);
}

} // namespace
} // namespace riposte::test
