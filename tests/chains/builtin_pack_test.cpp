#include "chains/shooting.hpp"

#include <riposte/fields.hpp>

#include <gmock/gmock.h>

namespace riposte::test {
namespace {

using testing::Each;
using testing::IsEmpty;
using testing::SizeIs;

const Catalog& pack() {
    static const Catalog loaded = must(formats::load_catalog({RIPOSTE_SOURCE_DIR "/content"}));
    return loaded;
}

DefId id(const char* bullet) {
    return must(pack().find_bullet(bullet));
}

Shooting cast(const char* spell, const RangeSettings& range = {}, DefId incoming = no_def) {
    return shoot(pack(), pack().find_spell(spell), range, incoming);
}

TEST(BuiltinPack, HasNoWarnings) {
    for (const Problem& warning : pack().warnings()) {
        ADD_FAILURE() << warning.text();
    }
}

TEST(BuiltinPack, UsesEveryBulletField) {
    for (const Field<BulletDef>& field : fields<BulletDef>()) {
        if (field.name.ends_with(".sheet") || field.name.ends_with(".sequence") ||
            field.name.ends_with(".frame_rate") || field.name.ends_with(".loops")) {
            continue; // The pack's bullets need no pictures.
        }
        const auto sets_it = [&](const BulletDef& bullet) { return field.get(bullet) != field.get({}); };
        EXPECT_TRUE(std::ranges::any_of(pack().content().bullets, sets_it)) << field.name;
    }
}

TEST(BuiltinPack, UsesEveryWayToAppearToFollowAndToChain) {
    for (const Field<BulletDef>& field : fields<BulletDef>()) {
        if (field.name != "emit.from" && field.name != "follow" && field.name != "child.when") {
            continue;
        }
        for (std::size_t i = 0; i < field.choices.size(); ++i) {
            const FieldValue choice = Choice{static_cast<std::uint8_t>(i)};
            const auto picks_it = [&](const BulletDef& bullet) { return field.get(bullet) == choice; };
            EXPECT_TRUE(std::ranges::any_of(pack().content().bullets, picks_it))
                << field.name << " = " << field.choices[i];
        }
    }
}

TEST(BuiltinPack, WardsKeepOutWhatTheyPromise) {
    const DefId arrow = id("Longbow Arrow");
    EXPECT_THAT(cast("Gale Ward", {}, arrow).hits, IsEmpty());
    EXPECT_THAT(cast("Dawn Circle", {}, id("Hornet")).hits, IsEmpty());
    EXPECT_THAT(cast("Dawn Circle", {}, arrow).hits, SizeIs(1));
}

TEST(BuiltinPack, OnlyTheGhostLancePassesAWall) {
    EXPECT_THAT(cast("Ghost Lance", {.wall = 6.0F}).hits, SizeIs(1));
    EXPECT_THAT(cast("Shard Fan", {.wall = 6.0F}).flights,
                Each(testing::Field(&Flight::end, EndReason::level)));
}

TEST(BuiltinPack, FrostStrideNeedsGroundAllTheWay) {
    EXPECT_EQ(cli::Totals(cast("Frost Stride")).damage, 160); // Once, by the shared list.
    EXPECT_THAT(cast("Frost Stride", {.ledge = 5.0F}).hits, IsEmpty());
}

TEST(BuiltinPack, TheLeechClingsToAWalkingVictim) {
    const Shooting run = cast("Leech Mark", {.walk = {1.5F, 0, 0}});
    EXPECT_THAT(hits_of(run, id("Leech")), SizeIs(6));
    EXPECT_NEAR(run.flights.back().to.x, 1.5F * run.seconds, 0.1F);
}

} // namespace
} // namespace riposte::test
