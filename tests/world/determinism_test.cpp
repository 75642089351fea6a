#include "base/simd_target.hpp"
#include "support/range.hpp"
#include "world/battle.hpp"

#include <riposte/fields.hpp>

#include <hwy/targets.h>

#include <algorithm>
#include <cfenv>
#include <cmath>
#include <set>
#include <thread>

#ifdef __SSE__
#include <pmmintrin.h>
#endif

namespace riposte::test {
namespace {

/// It changes whenever behaviour or the layout of the state does. Nothing else may change it.
constexpr std::uint64_t golden_hash = 0x0DD1C96EC18B73D7U;
constexpr std::uint32_t golden_shots = 1500;
constexpr int golden_ticks = 24;

template <class Work> void on_every_instruction_set(Work work) {
    for (const std::int64_t target : hwy::SupportedAndGeneratedTargets()) {
        SCOPED_TRACE(hwy::TargetName(target));
        hwy::SetSupportedTargetsForTest(target);
        EXPECT_EQ(dispatched_target(), target);
        work();
    }
    hwy::SetSupportedTargetsForTest(0);
}

template <class Work> void expect_one_hash_on_every_instruction_set(Work hash_of_run) {
    std::set<std::uint64_t> hashes;
    on_every_instruction_set([&] { hashes.insert(hash_of_run()); });
    EXPECT_EQ(hashes.size(), 1);
}

/// A thread for each job, the last started first. Notes the most jobs that it was given.
ParallelFor on_threads(std::uint32_t& most_jobs) {
    return [&most_jobs](std::uint32_t count, const std::function<void(std::uint32_t)>& job) {
        most_jobs = std::max(most_jobs, count);
        std::vector<std::jthread> threads;
        for (std::uint32_t i = count; i > 0; --i) {
            threads.emplace_back(std::cref(job), i - 1);
        }
    };
}

TEST(GoldenScene, UsesEveryFieldAndEndsInEveryWay) {
    Battle battle(golden_shots);
    for (const Field<BulletDef>& field : fields<BulletDef>()) {
        const auto sets_it = [&](const BulletDef& def) { return field.get(def) != field.get({}); };
        EXPECT_TRUE(std::ranges::any_of(battle.world.catalog().content().bullets, sets_it)) << field.name;
    }
    std::set<EndReason> reasons;
    std::size_t sticks = 0;
    std::size_t grazes = 0;
    std::size_t bounces = 0;
    std::size_t triggers = 0;
    std::size_t beams = 0;
    for (int tick = 0; tick < golden_ticks; ++tick) {
        battle.run(1);
        for (const EndEvent& end : battle.world.events().ends) {
            reasons.insert(end.reason);
        }
        sticks += battle.world.events().sticks.size();
        grazes += battle.world.events().grazes.size();
        bounces += battle.world.events().bounces.size();
        triggers += battle.world.events().triggers.size();
        beams += battle.world.beams().size();
    }
    EXPECT_EQ(reasons.size(), static_cast<std::size_t>(EndReason::triggered) + 1);
    EXPECT_GT(std::min({grazes, bounces, triggers, beams}), 0);
    EXPECT_GT(sticks, 0);
    EXPECT_GT(battle.world.bullet_count(), 20'000);
}

TEST(GoldenScene, HasEveryOutcomeOfAStrikeAndEveryEventOfAFighter) {
    Battle battle(golden_shots);
    std::set<Outcome> by_blades;
    std::set<Outcome> by_bullets;
    std::set<FighterEventType> types;
    bool has_riposte = false;
    for (int tick = 0; tick < golden_ticks; ++tick) {
        battle.run(1);
        for (const StrikeEvent& strike : battle.world.events().strikes) {
            (strike.bullet ? by_bullets : by_blades).insert(strike.outcome);
            has_riposte = has_riposte || strike.critical == Critical::riposte;
        }
        for (const FighterEvent& event : battle.world.events().fighters) {
            types.insert(event.type);
        }
    }
    EXPECT_EQ(by_blades.size(), static_cast<std::size_t>(Outcome::wall) + 1);
    EXPECT_EQ(by_bullets.size(), static_cast<std::size_t>(Outcome::guard_broken) + 1);
    EXPECT_EQ(types.size(), static_cast<std::size_t>(FighterEventType::plan_dropped) + 1);
    EXPECT_TRUE(has_riposte);
}

TEST(GoldenHash, OnEveryInstructionSet) {
    on_every_instruction_set([] { EXPECT_EQ(Battle(golden_shots).run(golden_ticks), golden_hash); });
}

TEST(GoldenHash, OnAnyNumberOfThreads) {
    for (const std::uint32_t jobs : {1, 2, 7}) {
        std::uint32_t most_jobs = 1;
        Battle battle(golden_shots, {.parallel_for = on_threads(most_jobs), .jobs = jobs});
        EXPECT_EQ(battle.run(golden_ticks), golden_hash) << jobs << " jobs";
        EXPECT_EQ(most_jobs > 1, jobs > 1);
    }
}

TEST(GoldenHash, AfterSaveRunRestoreRerun) {
    Battle battle(golden_shots);
    std::array<Snapshot, 2> snapshots;
    battle.world.save(snapshots[0]);
    battle.run(golden_ticks - 5);
    battle.world.save(snapshots[1]);
    const std::uint64_t ending = battle.run(5);

    ASSERT_TRUE(battle.world.restore(snapshots[1]));
    EXPECT_EQ(battle.run(5), ending);
    ASSERT_TRUE(battle.world.restore(snapshots[0]));
    EXPECT_EQ(battle.run(golden_ticks), golden_hash);
}

/// The rounding mode and, on x86, the handling of denormals.
std::pair<int, unsigned> float_mode() {
#ifdef __SSE__
    return {std::fegetround(), _mm_getcsr() & ~_MM_EXCEPT_MASK};
#else
    return {std::fegetround(), 0};
#endif
}

void set_hostile_float_mode() {
    std::fesetround(FE_UPWARD);
#ifdef __SSE__
    _mm_setcsr(_mm_getcsr() | _MM_FLUSH_ZERO_ON | _MM_DENORMALS_ZERO_ON);
#endif
}

TEST(FloatMode, TheHostsModeChangesNothingAndIsRestored) {
    std::uint32_t most_jobs = 0;
    const auto hostile_threads = [&](std::uint32_t count, const std::function<void(std::uint32_t)>& job) {
        on_threads(most_jobs)(count, [&](std::uint32_t index) {
            set_hostile_float_mode();
            const auto mode = float_mode();
            job(index);
            EXPECT_EQ(float_mode(), mode);
        });
    };
    Battle calm(golden_shots);
    Battle hostile(golden_shots, {.parallel_for = hostile_threads, .jobs = 2});
    for (int tick = 0; tick < golden_ticks; ++tick) {
        calm.run(1);
        const Orders orders = hostile.orders(tick);
        set_hostile_float_mode();
        const auto mode = float_mode();
        hostile.obey(orders);
        hostile.world.step();
        EXPECT_EQ(float_mode(), mode);
        std::fesetenv(FE_DFL_ENV);
        ASSERT_EQ(hostile.world.hash(), calm.world.hash()) << "tick " << tick;
    }
    EXPECT_GT(most_jobs, 1);
}

TEST(Hash, TellsSeedsStatesAndEventsApart) {
    EXPECT_NE(Battle(20, {.seed = 1}).run(3), Battle(20, {.seed = 2}).run(3));

    const auto after_a_hit_at = [](float x) { // The bullet is gone, so only the event differs.
        Range range({.flight = {.speed = 600}});
        range.add_wall(5);
        range.shot.muzzle.position.x = x;
        return range.fire().run(1).world.hash();
    };
    EXPECT_NE(after_a_hit_at(0), after_a_hit_at(1));

    Range range(BulletDef{});
    std::set hashes{range.world.hash(), range.fire().world.hash()};
    range.world.steer(range.volley.at(0), {.velocity = Vec3(0, 0, std::nextafter(20.0F, 21.0F))});
    hashes.insert(range.world.hash());
    range.world.move_body(range.shooter, {{1, 0, 0}});
    hashes.insert(range.world.hash());
    range.add_ground();
    hashes.insert(range.world.hash());
    EXPECT_EQ(hashes.size(), 5);
}

TEST(Hash, IsNotChangedByLookingAtTheWorld) {
    Battle watched(40);
    Battle unwatched(40);
    for (int tick = 0; tick < 20; ++tick) {
        watched.obey(watched.orders(tick));
        EXPECT_FALSE(watched.world.bullets().empty());
        EXPECT_TRUE(watched.world.sweep({{0, 9, 0}, {0, -9, 0}, 5}));
        watched.world.step();
        unwatched.run(1);
        ASSERT_EQ(watched.world.hash(), unwatched.world.hash());
    }
}

TEST(FieldReport, No9_IdsRepeatAfterARestore) {
    Range range(BulletDef{});
    const auto spawn = [&] { return std::pair(range.fire().volley.at(0), range.add_dummy({9, 0, 0})); };
    const auto remove = [&](std::pair<BulletId, BodyId> ids) {
        EXPECT_TRUE(range.world.remove_bullet(ids.first) && range.world.remove_body(ids.second));
    };
    const std::array first{spawn(), spawn(), spawn()};
    remove(first[1]);
    Snapshot snapshot;
    range.world.save(snapshot);
    const auto d = spawn();
    const std::uint64_t hash = range.world.hash();
    remove(first[0]);
    ASSERT_TRUE(range.world.restore(snapshot));
    EXPECT_EQ(spawn(), d);
    EXPECT_EQ(range.world.hash(), hash);
    EXPECT_TRUE(range.world.bullet(first[0].first));
}

TEST(FieldReport, No10_OfCoincidentTargetsTheFirstIsHit) {
    on_every_instruction_set([] {
        for (const std::uint32_t jobs : {1, 3}) {
            std::uint32_t most_jobs = 0;
            Range range(content_of({{.flight = {.speed = 600}, .emit = {.count = 21'000}}}),
                        {.parallel_for = on_threads(most_jobs), .jobs = jobs});
            const BodyId first = range.add_dummy({0, 0, 5});
            range.add_dummy({0, 0, 5});
            const std::vector<HitEvent>& hits = range.fire().run(1).log.hits;
            EXPECT_EQ(hits.size(), 21'000);
            EXPECT_EQ(std::ranges::count(hits, first, &HitEvent::victim), 21'000);
        }
    });
}

TEST(FieldReport, No11_NegativeZeroGivesOneHash) {
    expect_one_hash_on_every_instruction_set([] {
        Range range{
            {.life = 0.1F, .flight = {.speed = 1, .max_speed = 5, .acceleration = 1}, .child = {.bullet = 2}},
            {.emit = {.yaw = 90}}};
        range.fire().world.steer(range.volley.at(0), {.velocity = -range.state().velocity});
        EXPECT_TRUE(near(range.run(6).last_spawned().velocity, {20, 0, 0}));
        return range.world.hash();
    });
}

TEST(FieldReport, No12_ALongTurnGivesOneHash) {
    expect_one_hash_on_every_instruction_set([] {
        // The target is inside every bullet's turning circle, so each turns by the full 0.01 rad a tick.
        Range range({.life = -1, .homing = {.turn_rate = 34.377468F}});
        range.lock_on({0, 0, 0});
        for (int i = 64; i >= 1; --i) {
            const Quat turn = rotation_about({0, 1, 0}, 360.0F * static_cast<float>(i - 1) / 64);
            range.shot.muzzle = {muzzle + (turn * Vec3(20, 0, 0)), turn * Vec3(0, 0, 1)};
            range.fire();
        }
        const Vec3 heading{-std::sin(100.0F), 0, std::cos(100.0F)};
        EXPECT_TRUE(near(range.run(10'000).state().velocity, heading * 20.0F, 0.3F));
        EXPECT_EQ(range.world.bullet_count(), 64);
        return range.world.hash();
    });
}

} // namespace
} // namespace riposte::test
