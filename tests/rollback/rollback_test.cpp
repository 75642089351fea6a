#include "cli/program.hpp"
#include "support/pack.hpp"
#include "world/snapshot.hpp"

#include <riposte/riposte.hpp>

namespace riposte::test {
namespace {

using testing::HasSubstr;

const Catalog& pack() {
    static const Catalog catalog = [] {
        std::vector<Problem> warnings;
        return or_throw(built_in_pack().catalog(warnings));
    }();
    return catalog;
}

/// A knight who can reach another, and a post.
struct Yard {
    World world;
    BodyId knight;
    BodyId victim;
    BodyId post;
    FreshEvents fresh;

    explicit Yard(std::uint64_t seed = 0) : world(or_throw(World::create(pack(), {.seed = seed}))) {
        const DefId kind = or_throw(pack().find<FighterDef>("knight"))->id;
        knight = or_throw(world.add_fighter({kind, {0, 0, 0}, {0, 0, 1}}));
        victim = or_throw(world.add_fighter({kind, {0, 0, 1.4F}, {0, 0, -1}}));
        post = or_throw(world.add_body({.shapes = {Shape::sphere({}, 1)}, .pose = {{20, 1, 0}}}));
    }

    /// The knight swings at each of the ticks `presses`.
    void run_to(std::uint64_t tick, const std::set<std::uint64_t>& presses = {}) {
        while (world.tick() < tick) {
            world.set_input(knight,
                            {.pressed = bit(presses.contains(world.tick()) ? Button::light : Button::none)});
            world.step();
            fresh.add(world);
        }
    }

    [[nodiscard]] Snapshot snapshot() const {
        Snapshot saved;
        world.save(saved);
        return saved;
    }
};

TEST(Checkpoint, BringsBackTheStateAndMarksTheTicksThatRunAgain) {
    Yard yard;
    yard.run_to(10, {3});
    Checkpoint checkpoint;
    yard.world.save(checkpoint);
    yard.run_to(60);
    const std::uint64_t hash = yard.world.hash();
    yard.world.remove_body(yard.victim);

    ASSERT_TRUE(yard.world.restore(checkpoint));
    while (yard.world.tick() < 60) {
        EXPECT_TRUE(yard.world.step().is_replayed);
    }
    EXPECT_EQ(yard.world.hash(), hash);
    EXPECT_FALSE(yard.world.step().is_replayed);
}

TEST(Checkpoint, ThatIsEmptyOrOfOtherSettingsIsRefused) {
    Yard yard;
    const std::uint64_t hash = yard.world.hash();
    Checkpoint checkpoint;
    EXPECT_FALSE(yard.world.restore(checkpoint));
    Yard(1).world.save(checkpoint);
    EXPECT_FALSE(yard.world.restore(checkpoint));
    EXPECT_EQ(yard.world.hash(), hash);
}

TEST(Snapshot, OfAnotherVersionIsRefused) {
    Yard yard;
    Snapshot snapshot = yard.snapshot();
    snapshot.bytes[offsetof(SnapshotHeader, version)] = std::byte{2};
    EXPECT_THAT(yard.world.restore(snapshot).error().cause, HasSubstr("another version"));
}

/// How many strikes are shown if the swing is first guessed at `guessed`, and then known to be at `real`.
std::size_t strikes_shown(const std::set<std::uint64_t>& guessed, const std::set<std::uint64_t>& real) {
    Yard yard;
    Checkpoint start;
    yard.world.save(start);
    yard.run_to(100, guessed);
    EXPECT_TRUE(yard.world.restore(start));
    yard.run_to(100, real);
    EXPECT_EQ(yard.fresh.events().damage_steps.size(), yard.fresh.events().strikes.size());
    return yard.fresh.events().strikes.size();
}

TEST(FreshEvents, ShowAStrikeOnceThoughItIsSimulatedAgainOrMovesALittle) {
    EXPECT_EQ(strikes_shown({10}, {10}), 1U);
    EXPECT_EQ(strikes_shown({10}, {13}), 1U);
    EXPECT_EQ(strikes_shown({10}, {7}), 1U);
}

TEST(FreshEvents, ShowAStrikeThatOnlyTheCorrectionHas) {
    EXPECT_EQ(strikes_shown({}, {10}), 1U);
    EXPECT_EQ(strikes_shown({10}, {40}), 2U);
}

TEST(FreshEvents, PickTheNewOneAmongSeveralAlike) {
    Yard yard;
    const auto shoot = [&](float z) {
        return or_throw(
                   yard.world.fire({.bullet = pack().content().bullets.front().id, .muzzle = {{20, 1, z}}}))
            .cast;
    };
    Checkpoint start;
    yard.world.save(start);
    shoot(0.25F);
    yard.run_to(1);
    const std::size_t first_hits = yard.fresh.events().hits.size();
    ASSERT_GT(first_hits, 0U);
    yard.fresh.clear();
    ASSERT_TRUE(yard.world.restore(start));
    shoot(0.25F);
    const CastId second = shoot(-0.5F);
    yard.run_to(1);
    ASSERT_EQ(yard.fresh.events().hits.size(), first_hits);
    EXPECT_EQ(yard.fresh.events().hits.front().cast, second);
}

TEST(DamageSteps, MultiplyUpToTheDamage) {
    Yard yard;
    yard.run_to(60, {0});
    const DamageSteps steps = yard.fresh.events().damage_steps.at(0);
    EXPECT_GT(steps.power.physical, 0.0F);
    EXPECT_NEAR(steps.power.physical * share_through(steps.power.physical, steps.defence.physical) *
                    steps.takes.physical * steps.guard.physical,
                48.7F, 0.05F);
}

TEST(ChangeBody, KeepsTheIdAndTakesOtherShapes) {
    Yard yard;
    const Sweep high{{20, 5, -3}, {20, 5, 3}};
    EXPECT_FALSE(yard.world.sweep(high));
    ASSERT_TRUE(yard.world.change_body(
        yard.post, {.shapes = {Shape::sphere({}, 1), Shape::box({0, 4, 0}, Vec3(1))}, .pose = {{20, 1, 0}}}));
    EXPECT_EQ(yard.world.sweep(high).body, yard.post);
    EXPECT_FALSE(yard.world.change_body(yard.post, {.shapes = {Shape::sphere({}, -1)}}));
    EXPECT_EQ(yard.world.sweep(high).body, yard.post);
    ASSERT_TRUE(yard.world.change_body(yard.post, {}));
    EXPECT_FALSE(yard.world.sweep(high));
    EXPECT_FALSE(yard.world.change_body(yard.knight, {}));
}

/// The snapshots of twenty ticks, with `meddle` done before the eleventh.
std::vector<Snapshot> trace(const std::function<void(Yard&)>& meddle, std::uint64_t seed = 0) {
    Yard yard(seed);
    std::vector<Snapshot> snapshots;
    for (std::uint64_t tick = 1; tick <= 20; ++tick) {
        if (tick == 11) {
            meddle(yard);
        }
        yard.world.step();
        snapshots.push_back(yard.snapshot());
    }
    return snapshots;
}

void nothing(Yard& /*yard*/) {}
void nudge(Yard& yard) {
    yard.world.move_body(yard.post, {{20, 1.5F, 0}});
}

std::string desync_of(const std::vector<Snapshot>& theirs) {
    const std::optional<Desync> found = or_throw(find_desync(pack(), trace(nothing), theirs));
    return found ? found->text() : "none";
}

TEST(Desync, NamesTheFirstTickAndField) {
    EXPECT_EQ(desync_of(trace(nothing)), "none");
    EXPECT_EQ(desync_of(trace(nudge)), "tick 11: bodies[2].pose.position.y is 1 here and 1.5 there");
    EXPECT_EQ(
        desync_of(trace([](Yard& yard) { yard.world.set_input(yard.victim, {.stick = {0.25F, 0, 0}}); })),
        "tick 11: fighters[1].input.stick.x is 0 here and 0.25 there");
    EXPECT_EQ(desync_of(trace([](Yard& yard) { yard.world.remove_body(yard.victim); })),
              "tick 11: fighters.count is 2 here and 1 there");
    EXPECT_EQ(desync_of(trace(nothing, 7)), "tick 1: settings.seed is 0 here and 7 there");
}

TEST(Desync, SaysWhenItCannotTell) {
    const std::vector<Snapshot> all = trace(nothing);
    EXPECT_THAT(find_desync(pack(), std::span(all).first(5), std::span(all).last(5)).error().cause,
                HasSubstr("no tick in common"));
    EXPECT_THAT(find_desync(or_throw(bake({})), all, trace(nudge)).error().cause,
                HasSubstr("another catalog"));
}

TEST_F(Program, TracesADesyncInFilesOfSnapshots) {
    const auto write = [](const char* file, const std::vector<Snapshot>& snapshots, std::size_t cut = 0) {
        std::string bytes;
        for (const Snapshot& snapshot : snapshots) {
            bytes.append(reinterpret_cast<const char*>(snapshot.bytes.data()), snapshot.bytes.size());
        }
        or_throw(formats::write_file(file, bytes.substr(0, bytes.size() - cut)));
    };
    write("a", trace(nothing));
    write("b", trace(nudge));
    write("cut", trace(nudge), 1);
    EXPECT_THAT(run("desync a b").out, HasSubstr("tick 11: bodies[2].pose.position.y"));
    EXPECT_THAT(run("desync a a").out, HasSubstr("agree"));
    expect_refusal("desync a cut", 1, "cut, snapshot 20: it is cut short");
}

} // namespace
} // namespace riposte::test
