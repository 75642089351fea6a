// Well-known chains of Dark Souls Remastered, against what community research says of them.

#include "chains/shooting.hpp"
#include "support/test_data.hpp"

#include <gmock/gmock.h>

#include <cmath>
#include <numbers>
#include <set>

namespace riposte::test {
namespace {

using testing::Each;
using testing::ElementsAre;
using testing::Field;
using testing::IsEmpty;
using testing::SizeIs;

constexpr float tick = 1.0F / 60;
constexpr DefId standard_arrow = 500;
constexpr DefId dark_bead = 14100;
const RangeSettings empty_range{.target = std::nullopt};

class Remastered : public testing::Test {
protected:
    void SetUp() override { RIPOSTE_NEEDS_TEST_DATA(); }

    static const Catalog& catalog() {
        static const Catalog loaded =
            must(formats::load_catalog({test_data("souls/ds1r/GameParam.parambnd.dcx")}));
        return loaded;
    }
    static Shooting spell(const char* id, const RangeSettings& range = {}, DefId incoming = no_def) {
        return shoot(catalog(), catalog().find_spell(id), range, incoming);
    }
    static Shooting item(const char* id, const RangeSettings& range = {}, DefId incoming = no_def) {
        return shoot(catalog(), catalog().find_item(id), range, incoming);
    }
    static Shooting behavior(const char* id, const RangeSettings& range = {}) {
        return shoot(catalog(), catalog().find_behavior(id), range);
    }
};

RangeSettings dummy_at(float z) {
    return {.target = Vec3(0, 0, z)};
}

/// Degrees to the right of straight ahead.
float bearing(const Flight& flight) {
    const Vec3 way = flight.to - flight.from;
    return std::atan2(-way.x, way.z) * 180 / std::numbers::pi_v<float>;
}

std::set<DefId> kinds(const Shooting& run) {
    std::set<DefId> found;
    for (const Flight& flight : run.flights) {
        found.insert(flight.kind);
    }
    return found;
}

void expect_spaced(const std::vector<Hit>& hits, float seconds) {
    for (std::size_t i = 1; i < hits.size(); ++i) {
        EXPECT_GE(hits[i].time - hits[i - 1].time, seconds - tick) << "hit " << i;
    }
}

TEST_F(Remastered, SoulArrowWaitsThenSpeedsUp) {
    const Shooting miss = spell("3000", empty_range);
    ASSERT_THAT(miss.flights, SizeIs(1));
    EXPECT_EQ(miss.flights[0].kind, 3000);
    EXPECT_EQ(miss.flights[0].end, EndReason::expired);
    EXPECT_NEAR(miss.flights[0].ended, 1.1F, tick);
    // 16.23 m is the continuous model's path, which short ticks approach.
    EXPECT_NEAR(spell("3000", {.target = std::nullopt, .rate = 5000}).flights[0].path, 16.23F, 0.01F);
    EXPECT_NEAR(miss.flights[0].path, 16.23F, 30 * tick);
    EXPECT_NEAR(spell("3000", {.target = std::nullopt, .rate = 30}).flights[0].path, 16.31F, 0.01F);

    const Shooting hit = spell("3000");
    ASSERT_THAT(hit.hits, SizeIs(1));
    EXPECT_EQ(hit.hits[0].event.attack, 10000);
    EXPECT_EQ(hit.hits[0].event.damage.magic, 110);
}

TEST_F(Remastered, HomingSoulmassHoversUntilAnEnemyComesNear) {
    const Shooting waiting = spell("3040", {.target = Vec3(0, 0, 15), .seconds = 130});
    ASSERT_THAT(flights_of(waiting, 3040), SizeIs(5));
    for (const Flight& orb : flights_of(waiting, 3040)) {
        EXPECT_NEAR(orb.ended, 120, 2 * tick);
        EXPECT_LT(glm::length(orb.to), 3);
    }

    const Shooting met = spell("3040", {.target = Vec3(0, 0, 15), .walk = {0, 0, -1}});
    EXPECT_THAT(flights_of(met, 3040), Each(Field(&Flight::end, EndReason::launched)));
    ASSERT_THAT(flights_of(met, 3050), SizeIs(5));
    EXPECT_NEAR(flights_of(met, 3050).at(0).born, 5, 0.6); // When it is 10 m away.

    const std::vector<Hit> hits = hits_of(spell("3040", dummy_at(7)), 3050); // A mass flies only 8.6 m.
    ASSERT_THAT(hits, SizeIs(5));
    EXPECT_EQ(hits[0].event.damage.magic, 95);
}

TEST_F(Remastered, HomingSoulmassCountFollowsIntelligence) {
    for (const auto& [stat, count] :
         {std::pair(18, 2), std::pair(19, 3), std::pair(25, 4), std::pair(31, 5)}) {
        EXPECT_THAT(flights_of(spell("3040", {.stat = stat, .seconds = 0.1F}), 3040), SizeIs(count)) << stat;
    }
}

TEST_F(Remastered, DarkBeadFansOutAndSlowsToItsMinimum) {
    const RangeSettings open{.ground = Ground::none, .target = std::nullopt};
    const Shooting fan = spell("3720", open);
    ASSERT_THAT(fan.flights, SizeIs(7));
    for (std::size_t i = 0; i < 7; ++i) {
        EXPECT_NEAR(bearing(fan.flights[i]), -18 + (6 * static_cast<float>(i)), 0.01);
    }
    // Slowing from 25 to 15 m/s takes 0.1 s and gains half a metre.
    EXPECT_NEAR(fan.flights[3].path, (15 * fan.flights[3].ended) + 0.5F, 0.15F);

    const Shooting close = spell("3720", dummy_at(1.2F));
    ASSERT_THAT(close.hits, SizeIs(7));
    EXPECT_EQ(close.hits[0].event.damage.physical, 100);
    EXPECT_EQ(close.hits[0].event.damage.magic, 110);
}

TEST_F(Remastered, WhiteDragonBreathHopsAlongTheGroundAndHitsOnce) {
    const Shooting run = spell("3700");
    ASSERT_THAT(run.flights, SizeIs(16));
    EXPECT_EQ(run.flights.front().kind, 11500);
    EXPECT_EQ(run.flights.back().kind, 11650);
    for (std::size_t i = 1; i < 16; ++i) {
        EXPECT_EQ(run.flights[i].parent, i - 1);
        EXPECT_GE(run.flights[i].to.z, run.flights[i - 1].to.z) << "hop " << i << " curls back";
    }
    ASSERT_THAT(run.hits, SizeIs(1));
    EXPECT_EQ(run.hits[0].event.damage.magic, 280);
}

TEST_F(Remastered, WhiteDragonBreathStopsAtALedge) {
    const Shooting run = spell("3700", {.ledge = 6.0F, .target = std::nullopt});
    EXPECT_GT(run.flights.size(), 1U);
    EXPECT_LT(run.flights.size(), 16U);
    EXPECT_EQ(run.flights.back().end, EndReason::expired);
    EXPECT_GT(run.flights.back().to.z, 6);
}

TEST_F(Remastered, FirestormScattersPillarsThatShareARecord) {
    const Shooting run = spell("4030", {.target = Vec3(0, 0, 2), .hold = 5.95F});
    const std::vector<Flight> seeds = flights_of(run, 8000);
    EXPECT_THAT(seeds, SizeIs(120));
    EXPECT_THAT(flights_of(run, 8010), SizeIs(120));
    std::set<float> places;
    for (const Flight& seed : seeds) {
        places.insert(seed.from.x);
        EXPECT_LE(std::hypot(seed.from.x, seed.from.z), 5.01F);
        EXPECT_NEAR(seed.from.y, catalog().bullet(8000)->radius, 0.01); // It rests on the ground.
    }
    EXPECT_THAT(places, SizeIs(120));

    const std::vector<Hit> burns = hits_of(run, 8010);
    ASSERT_GE(burns.size(), 2U);
    EXPECT_EQ(burns[0].event.damage.fire, 320);
    expect_spaced(burns, 1.5F);
}

TEST_F(Remastered, GreatChaosFireballLeavesLavaOnlyOnASurface) {
    const Shooting run = spell("4500", dummy_at(8)); // The ball flies 7.5 m at most.
    EXPECT_THAT(kinds(run), ElementsAre(6300, 6310, 6320, 6330, 6340));
    EXPECT_LE(run.flights.size(), 38U);
    EXPECT_THAT(flights_of(run, 6320), SizeIs(12));
    EXPECT_NEAR(flights_of(run, 6310).at(0).track.back().radius, 1.4F, 0.1F);
    EXPECT_EQ(hits_of(run, 6310).at(0).event.damage.fire, 300);
    EXPECT_LT(flights_of(run, 6340).size(), 12U);
    for (const Flight& lava : flights_of(run, 6340)) {
        EXPECT_LE(std::abs(lava.from.y), catalog().bullet(6330)->radius + 0.01F);
    }
    EXPECT_EQ(catalog().attack(catalog().bullet(6340)->hit.attack.id, Side::player)->damage.fire, 200);

    EXPECT_THAT(flights_of(spell("4500", {.ground = Ground::none, .target = std::nullopt}), 6340), IsEmpty());
}

TEST_F(Remastered, PoisonMistGrowsAndHitsAgainAndAgain) {
    const Shooting run = spell("4200", dummy_at(4));
    const Flight mist = flights_of(run, 2510).at(0);
    EXPECT_NEAR(mist.ended - mist.born, 6, 2 * tick);
    EXPECT_FLOAT_EQ(mist.track.front().radius, 1);
    EXPECT_FLOAT_EQ(mist.track.back().radius, 3);

    const std::vector<Hit> hits = hits_of(run, 2510);
    ASSERT_GE(hits.size(), 20U);
    expect_spaced(hits, 0.2F);
    EXPECT_EQ(hits[0].event.effects[0], 1200);
}

TEST_F(Remastered, ForcePushesWithoutHarmAndRepelsArrows) {
    const Shooting push = spell("5300", dummy_at(2));
    ASSERT_THAT(push.hits, SizeIs(1));
    EXPECT_EQ(push.hits[0].event.damage.total(), 0);
    EXPECT_FLOAT_EQ(push.hits[0].event.damage.knockback, 1.2F);
    EXPECT_EQ(push.flights[0].path, 0);

    EXPECT_EQ(flights_of(spell("5300", dummy_at(8), standard_arrow), standard_arrow).at(0).end,
              EndReason::repelled);
    // From further away the arrow arrives after the 0.3 s are over.
    EXPECT_EQ(flights_of(spell("5300", dummy_at(16), standard_arrow), standard_arrow).at(0).end,
              EndReason::character);
}

TEST_F(Remastered, LightningSpearSpreadsOverWaterAndLessOverSwamp) {
    const Shooting dry = spell("5500");
    EXPECT_THAT(kinds(dry), ElementsAre(9000));
    EXPECT_EQ(dry.hits.at(0).event.damage.lightning, 270);

    const Vec3 sunken(0, -3, 10); // Aiming at it drives the spear into the surface.
    EXPECT_THAT(kinds(spell("5500", {.target = sunken})), ElementsAre(9000));
    const Shooting water = spell("5500", {.ground = Ground::water, .target = sunken});
    EXPECT_THAT(kinds(water), ElementsAre(9000, 9010, 9020, 9030, 9040, 9050));
    EXPECT_THAT(flights_of(water, 9010), SizeIs(18));
    EXPECT_THAT(kinds(spell("5500", {.ground = Ground::swamp, .target = sunken})),
                ElementsAre(9000, 9010, 9020, 9030, 9040));
}

TEST_F(Remastered, FirebombIsAHarmlessCarrierAndABurst) {
    const Shooting miss = item("292", empty_range);
    ASSERT_THAT(kinds(miss), ElementsAre(110, 111));
    EXPECT_EQ(miss.flights[0].end, EndReason::level); // Its gravity is that past a range of zero.
    EXPECT_FLOAT_EQ(miss.flights[1].track.front().radius, 0.4F);
    EXPECT_NEAR(miss.flights[1].track.back().radius, 1.4F, 0.1F);

    const Shooting hit = item("292", dummy_at(5));
    ASSERT_THAT(hit.hits, SizeIs(2));
    EXPECT_EQ(hits_of(hit, 110).at(0).event.damage.total(), 0);
    EXPECT_EQ(hits_of(hit, 111).at(0).event.damage.fire, 180);
}

TEST_F(Remastered, PrismStoneCriesOnlyAfterALongFall) {
    EXPECT_THAT(kinds(item("370")), ElementsAre(130, 131));
    const Shooting fall = item("370", {.ground = Ground::none});
    EXPECT_THAT(kinds(fall), ElementsAre(130, 131, 132));
    EXPECT_NEAR(fall.flights[0].ended, 2.04F, tick);
}

TEST_F(Remastered, SilverPendantRepelsDarkBeadButNoArrow) {
    const Shooting beads = item("220", dummy_at(6), dark_bead);
    EXPECT_FLOAT_EQ(beads.flights[0].track.back().radius, 3.5F);
    EXPECT_NEAR(beads.flights[0].to.y, 0, 0.01);
    EXPECT_THAT(flights_of(beads, dark_bead), SizeIs(7));
    EXPECT_THAT(flights_of(beads, dark_bead), Each(Field(&Flight::end, EndReason::repelled)));
    EXPECT_THAT(hits_of(item("220", dummy_at(6), standard_arrow), standard_arrow), SizeIs(1));
}

TEST_F(Remastered, StandardArrowChangesAtTwentyMetres) {
    const auto after = [](float seconds) {
        return behavior("101000300", {.ground = Ground::none, .target = std::nullopt, .seconds = seconds})
            .flights.at(0);
    };
    const Flight at_range = after(0.633F);
    EXPECT_EQ(at_range.kind, standard_arrow);
    EXPECT_NEAR(at_range.path, 20, 0.1);
    // A second later: 33.2 m/s slowed by 5 m/s^2, and a fall under 2.8 m/s^2.
    const Flight later = after(1.633F);
    EXPECT_NEAR(later.path - at_range.path, 30.7F, 0.3F);
    const float drift = (at_range.to.y - at_range.from.y) * 30.7F / 20;
    EXPECT_NEAR(later.to.y - at_range.to.y - drift, -1.4F, 0.2F);
}

TEST_F(Remastered, StandardArrowDecaysOnlyPastItsRange) {
    EXPECT_EQ(behavior("101000300").hits.at(0).event.seconds_past_range, 0);
    const Hit far = behavior("101000300", dummy_at(30)).hits.at(0);
    EXPECT_NEAR(far.event.seconds_past_range, far.time - 0.633F, 2 * tick);
    EXPECT_EQ(catalog().bullet(standard_arrow)->decay.physical, 100);
}

TEST_F(Remastered, GargoyleBreathSlidesOverTheGround) {
    const Shooting run = behavior("253500330", {.target = Vec3(0, 0, 5), .hold = 0.98F});
    const std::vector<Flight> flames = flights_of(run, 53500);
    EXPECT_THAT(flames, SizeIs(25));
    EXPECT_EQ(run.hits.at(0).event.damage.fire, 225);
    EXPECT_EQ(run.hits[0].event.side, Side::npc);

    const Flight slid = behavior("253500330", {.target = Vec3(0, -3, 5)}).flights.at(0);
    EXPECT_EQ(slid.end, EndReason::expired);
    EXPECT_NEAR(slid.track.back().radius, 1.2F, 0.05F);
    EXPECT_GE(slid.to.y, 0);
    EXPECT_LE(slid.to.y, 1.3F);
}

TEST_F(Remastered, SeathsCrystalBurstMakes240Bullets) {
    const Shooting run = shoot(catalog(), ActionDef{.bullet = 52912, .side = Side::npc}, dummy_at(6));
    EXPECT_THAT(flights_of(run, 52912), SizeIs(24));
    EXPECT_THAT(run.flights, SizeIs(240));
    EXPECT_EQ(run.flights.back().kind, 52917);
    const auto cursed = std::ranges::find(run.hits, 27100, [](const Hit& hit) { return hit.event.attack; });
    ASSERT_NE(cursed, run.hits.end());
    EXPECT_EQ(cursed->event.damage.magic, 185);
    EXPECT_EQ(cursed->event.effects[0], 5295);
}

} // namespace
} // namespace riposte::test
