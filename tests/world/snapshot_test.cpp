#include "support/random.hpp"
#include "support/range.hpp"
#include "world/battle.hpp"
#include "world/snapshot.hpp"

namespace riposte::test {
namespace {

Snapshot snapshot_of(const World& world) {
    Snapshot snapshot;
    world.save(snapshot);
    return snapshot;
}

template <class Saved> void roll_back_at_every_tick() {
    Battle straight(30);
    Battle rolled(30);
    Saved snapshot;
    for (int tick = 0; tick < 60; ++tick) {
        rolled.world.save(snapshot);
        rolled.obey(rolled.orders(999)); // A wrong guess at the input.
        rolled.run(2);
        ASSERT_TRUE(rolled.world.restore(snapshot));
        ASSERT_EQ(rolled.world.tick(), tick);
        ASSERT_EQ(rolled.run(1), straight.run(1)) << "tick " << tick;
    }
}

TEST(Snapshot, RollingBackAtEveryTickChangesNothing) {
    roll_back_at_every_tick<Snapshot>();
}

TEST(Checkpoint, RollingBackAtEveryTickChangesNothing) {
    roll_back_at_every_tick<Checkpoint>();
}

TEST(Checkpoint, BringsBackFullPagesEvenFromACopy) {
    BulletDef falling{.id = 2, .flight = {.gravity = 3}};
    Range range(content_of({{.id = 1}, falling}));
    Random random(1);
    for (int i = 0; i < 1000; ++i) {
        ASSERT_TRUE(range.world.fire({.bullet = 1 + (i % 2), .muzzle = {muzzle, random.direction()}}));
    }
    Checkpoint saved;
    range.run(3).world.save(saved);
    const Checkpoint copy = saved;
    const std::uint64_t hash = range.run(30).world.hash();
    ASSERT_TRUE(range.world.restore(copy));
    EXPECT_EQ(range.run(30).world.hash(), hash);
}

TEST(Snapshot, CarriesOnInAnotherWorldFromItsBytesAlone) {
    Battle original(30);
    original.run(20);
    original.obey(original.orders(999)); // Calls whose events the next step has yet to report.
    Battle copy(30);
    copy.run(3);
    ASSERT_TRUE(copy.world.restore({.bytes = snapshot_of(original.world).bytes}));
    EXPECT_EQ(copy.run(20), original.run(20));
    EXPECT_EQ(snapshot_of(copy.world).bytes, snapshot_of(original.world).bytes);
}

TEST(Snapshot, WithForgedBulletsIsRefusedOrPlays) {
    Battle battle(4);
    for (std::uint32_t body = 0; body < 200; ++body) { // So that most of the bytes are the bullets'.
        if (const BodyId id{body, 1}; battle.world.fighter(id)) {
            battle.world.remove_body(id);
        }
    }
    battle.run(9);
    battle.obey(battle.orders(999));
    const Snapshot good = snapshot_of(battle.world);
    const std::uint64_t hash = battle.world.hash();
    SnapshotHeader header = SnapshotHeader::read(good.bytes).value();
    Random random(5);
    int refused = 0;
    for (int round = 0; round < 1500; ++round) {
        Snapshot forged = good;
        const std::size_t at = sizeof header + random.below(good.bytes.size() - sizeof header);
        forged.bytes[at] = static_cast<std::byte>(round % 2 == 0 ? 0x7F : random.below(256));
        header.seal(forged.bytes);
        if (battle.world.restore(forged)) {
            battle.world.step();
            battle.world.launch_bullets();
            battle.world.step();
            ASSERT_TRUE(battle.world.restore(good));
        } else {
            ++refused;
            ASSERT_EQ(battle.world.hash(), hash) << at;
        }
    }
    EXPECT_GT(refused, 100);
}

TEST(Snapshot, BringsBackMeshesAndBodies) {
    Range range(BulletDef{});
    const MeshId wall = range.add_wall(10);
    const BodyId dummy = range.add_dummy({5, 0, 0});
    const Snapshot snapshot = snapshot_of(range.world);
    range.world.remove_mesh(wall);
    range.world.remove_body(dummy);
    range.add_wall(4);

    EXPECT_FALSE(range.world.restore({.bytes = snapshot.bytes})) << "the wall is nowhere to be had";
    ASSERT_TRUE(range.world.restore(snapshot));
    EXPECT_EQ(range.world.sweep({muzzle + Vec3(2, 0, 0), muzzle + Vec3(9, 0, 0)}).body, dummy);
    EXPECT_EQ(range.fire().finish().log.hits.at(0).mesh, wall);
}

TEST(Snapshot, OfAnotherCatalogOrOtherSettingsIsRefused) {
    const Content content = content_of({{}});
    Range range(content);
    const std::uint64_t hash = range.fire().run(2).world.hash();
    const auto is_accepted = [&](const Content& other, const WorldSettings& settings) {
        return range.world.restore(snapshot_of(Range(other, settings).fire().world)).has_value();
    };
    EXPECT_FALSE(is_accepted(content_of({{.life = 1}}), {}));
    EXPECT_FALSE(is_accepted(content, {.tick_rate = 30}));
    EXPECT_FALSE(is_accepted(content, {.capacity = 5}));
    EXPECT_FALSE(is_accepted(content, {.planar = true}));
    EXPECT_EQ(range.world.hash(), hash);
    EXPECT_TRUE(is_accepted(content, {.jobs = 3}));
}

/// A refused snapshot must leave the world as it was, now and later.
template <class Damage> void expect_refused(Damage damage) {
    Battle battle(10);
    Battle twin(10);
    battle.run(6);
    const Snapshot good = snapshot_of(battle.world);
    battle.run(2);
    twin.run(8);
    Random random(5);
    for (int i = 0; i < 300; ++i) {
        Snapshot bad = good;
        const std::size_t place = i < 100 ? i : random.below(good.bytes.size());
        damage(bad.bytes, place);
        ASSERT_FALSE(battle.world.restore(bad)) << "at byte " << place;
    }
    EXPECT_EQ(battle.run(5), twin.run(5));
}

TEST(Snapshot, CutShortIsRefused) {
    expect_refused([](std::vector<std::byte>& bytes, std::size_t size) { bytes.resize(size); });
}

TEST(Snapshot, WithAFlippedBitIsRefused) {
    expect_refused([](std::vector<std::byte>& bytes, std::size_t place) { bytes[place] ^= std::byte{0x10}; });
}

} // namespace
} // namespace riposte::test
