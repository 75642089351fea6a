// The figures are Dark Souls 3's: its tables' values, and results that players have published.

#include "base/power.hpp"

#include <riposte/frame_data.hpp>

#include <gtest/gtest.h>

#include <cmath>
#include <utility>

namespace riposte::test {
namespace {

Content knights() {
    const auto piece = [](DefId id, float physical, float poise) {
        return ArmourDef{.id = id, .takes = {.standard = physical, .poise = poise}, .weight = 5};
    };
    return {
        .attacks = {{.id = 1, .reaction_level = 1}},
        .curves =
            {{.id = 0, .points = {{1, 0, 1.2F}, {18, 25, -1.2F}, {40, 75, 1}, {60, 85, 1.5F}, {99, 100}}},
             {.id = 100,
              .points = {{1, 300, 2}, {15, 550, -1.2F}, {27, 1000, -1.5F}, {50, 1300, -1.2F}, {99, 1400}}},
             {.id = 101,
              .points = {{1, 50, 1.1F}, {15, 120, 1.2F}, {35, 280, -1.2F}, {60, 350, -1.1F}, {99, 450}}},
             {.id = 102, .points = {{1, 40}, {150, 100}, {170, 110}, {240, 120}, {891, 150}}},
             {.id = 103, .points = {{10, 94}, {11, 95}, {20, 112}, {40, 160}}},
             {.id = 130, .points = {{0, 0}, {30, 10}, {40, 15}, {60, 30}, {99, 40}}},
             {.id = 131, .points = {{0, 0}, {15, 5}, {25, 22}, {40, 40}, {99, 60}}},
             {.id = 134, .points = {{0, 0}, {30, 20}, {40, 40}, {60, 70}, {99, 100}}}},
        .growths = {{.id = 1,
                     .terms = {{Stat::hp, Attribute::vigor, 100},
                               {Stat::fp, Attribute::attunement, 101},
                               {Stat::stamina, Attribute::endurance, 103},
                               {Stat::all_defence, Attribute::sum, 102},
                               {Stat::physical_defence, Attribute::strength, 130},
                               {Stat::physical_defence, Attribute::vitality, 131},
                               {Stat::lightning_defence, Attribute::endurance, 134}}}},
        .reinforcements = {{.id = 1,
                            .levels = {{}, {.attack = {.physical = 2}, .scaling = {.strength = 3}}}}},
        .weapons = {{.id = 1,
                     .attack = {.physical = 110},
                     .scaling = {{Element::physical, Attribute::strength, 50, DefId{0}},
                                 {Element::physical, Attribute::dexterity, 35, DefId{0}}},
                     .reinforcement = 1,
                     .stamina_damage = 45,
                     .poise_damage = 14,
                     .repel = 66},
                    {.id = 2, .guard_cut = {.physical = 100}, .guard = {.stability = 48, .repel = 50}},
                    {.id = 3, .toughness_rate = 0.211F}},
        .armours = {piece(1, 0.947F, 0.954F), piece(2, 0.862F, 0.874F), piece(3, 0.963F, 0.975F),
                    piece(4, 0.917F, 0.924F)},
        .fighters = {{.id = 1,
                      .right = {1},
                      .left = {2},
                      .armour = {1, 2, 3, 4},
                      .level = 9,
                      .attributes = {12, 10, 11, 15, 13, 12, 9, 9, 7},
                      .growth = 1}}};
}

class Formulas : public testing::Test {
protected:
    Content content = knights();
    FighterDef knight = content.fighters[0];

    Stats stats() { return stats_of(catalog_ = bake(content).value(), knight); }
    Matchup light_attack_on(const FighterDef& victim) {
        const Stats own = stats();
        return matchup(catalog_, blow_of(*catalog_.attack(1, Side::player), own, own.right), victim);
    }

private:
    Catalog catalog_ = bake({}).value();
};

TEST(Power, AgreesWithTheLibrarys) {
    for (int step = 0; step <= 50; ++step) {
        for (const double exponent : {0.3, 1.0, 1.1, 1.2, 1.5, 2.0, 7.77}) {
            EXPECT_NEAR(power_of(step / 50.0, exponent), std::pow(step / 50.0, exponent), 1e-13);
        }
    }
}

TEST(Curve, ClampsAndSurvivesSegmentsOfNoWidthOrExponent) {
    const CurveDef curve{.points = {{0, 10, 0}, {10, 20}, {10, 50}, {20, 60}}};
    EXPECT_EQ(value_at(curve, -5), 10);
    EXPECT_EQ(value_at(curve, 5), 15);
    EXPECT_EQ(value_at(curve, 10), 50);
    EXPECT_EQ(value_at(curve, 99), 60);
    EXPECT_EQ(value_at({}, 1), 0);
}

TEST(Defence, FollowsThePublishedCurve) {
    for (const auto& [ratio, share] : {std::pair(0.1F, 0.1),
                                       {0.5F, 0.15510},
                                       {1, 0.4},
                                       {2, 0.66667},
                                       {2.5F, 0.7},
                                       {4, 0.79421},
                                       {8, 0.9}}) {
        EXPECT_NEAR(share_through(ratio * 100, 100), share, 1e-5);
    }
    EXPECT_EQ(share_through(5, 0), 0.9F);
}

TEST_F(Formulas, HpAndFpAreThePublishedOnes) {
    for (const auto& [vigor, hp] : {std::pair(10, 403),
                                    {12, 454},
                                    {15, 550},
                                    {20, 764},
                                    {27, 1000},
                                    {35, 1141},
                                    {40, 1213},
                                    {50, 1300}}) {
        knight.attributes.vigor = vigor;
        EXPECT_EQ(stats().max_hp, hp);
    }
    for (const auto& [attunement, fp] :
         {std::pair(10, 93), {14, 114}, {18, 136}, {24, 181}, {30, 233}, {40, 296}}) {
        knight.attributes.attunement = attunement;
        EXPECT_EQ(stats().max_fp, fp);
    }
}

TEST_F(Formulas, LightningDefenceIsThePublishedOne) {
    for (const auto& [endurance, defence] : {std::pair(11, 86), {20, 96}, {30, 106}, {40, 130}, {50, 149}}) {
        knight.attributes.endurance = endurance;
        EXPECT_EQ(std::floor(stats().defence.lightning), defence);
    }
}

TEST_F(Formulas, AttackRatingScalesWithAttributesGripAndReinforcement) {
    EXPECT_NEAR(value_at(content.curves[0], 13), 16.4596, 1e-4);
    EXPECT_NEAR(value_at(content.curves[0], 12), 14.8277, 1e-4);
    EXPECT_NEAR(stats().right.rating.physical, 124.761, 1e-3);
    const auto with_strength = [&](double strength) {
        return 110 * (1 + (0.005 * value_at(content.curves[0], strength)) + (0.35 * 0.148277));
    };
    EXPECT_NEAR(stats().both.rating.physical, with_strength(19), 1e-3);
    content.rules = {.two_handed_strength = 2.5F, .two_handed_strength_floors = false};
    EXPECT_NEAR(stats().both.rating.physical, with_strength(32.5), 1e-3);
    knight.right.level = 1;
    EXPECT_NEAR(stats().right.rating.physical, 220 * (1 + (1.5 * 0.164596) + (0.35 * 0.148277)), 1e-3);
}

TEST_F(Formulas, AKnightKillsAKnightInTenHits) {
    EXPECT_NEAR(stats().defence.physical, 88.394, 1e-3);
    EXPECT_NEAR(stats().takes.standard, 0.720863, 1e-6);
    EXPECT_EQ(stats().max_stamina, 95);
    const Matchup result = light_attack_on(knight);
    EXPECT_NEAR(result.damage, 48.745, 1e-3);
    EXPECT_NEAR(result.poise_damage, 10.516, 1e-3);
    EXPECT_EQ(result.hits_to_kill, 10);
    EXPECT_EQ(result.hits_to_stagger, 1);
    content.rules.damage_truncates = true;
    EXPECT_EQ(light_attack_on(knight).damage, 48);
}

TEST_F(Formulas, AndInEightByTheStandInRules) {
    content.rules = {.defence_from_level = true, .stamina_base = 85};
    EXPECT_NEAR(stats().defence.physical, 52.555, 1e-3);
    EXPECT_EQ(stats().max_stamina, 96);
    EXPECT_NEAR(light_attack_on(knight).damage, 62.76, 1e-2);
    EXPECT_EQ(light_attack_on(knight).hits_to_kill, 8);
}

TEST_F(Formulas, TheFifthBlockedHitBreaksTheGuard) {
    const Matchup result = light_attack_on(knight);
    EXPECT_EQ(result.guarded_damage, 0);
    EXPECT_NEAR(result.guarded_stamina, 23.4, 1e-4);
    EXPECT_EQ(result.hits_to_break_guard, 5);
}

TEST_F(Formulas, AShieldFlicksLessRepelThanItsOwn) {
    for (const auto& [repel, is_flicked] : {std::pair(66.0F, false), {20, true}, {40, true}, {50, false}}) {
        content.weapons[0].repel = repel;
        EXPECT_EQ(light_attack_on(knight).is_flicked, is_flicked);
    }
    content.rules.equal_repel_flicks = true;
    EXPECT_TRUE(light_attack_on(knight).is_flicked);
}

TEST_F(Formulas, TheFourteenthHitBreaksSuperArmourOf185) {
    EXPECT_EQ(light_attack_on({.hp = 1037, .super_armour = {185}}).hits_to_stagger, 14);
}

TEST_F(Formulas, AnEnemysFlatAttackNeedsNoWeapon) {
    content.attacks[0].damage.physical = 129;
    const FighterDef victim = std::exchange(knight, {});
    EXPECT_NEAR(light_attack_on(victim).damage, 51.667, 1e-3);
}

TEST_F(Formulas, AGreatswordsToughnessWindows) {
    for (const auto& [value, size] : {std::pair(100.0F, 21.1), {150, 31.65}, {50, 10.55}}) {
        EXPECT_NEAR(toughness_in({.value = value, .by_weapon = true}, knight, content.weapons[2]), size,
                    1e-4);
    }
    EXPECT_EQ(toughness_in({.value = 15}, knight, content.weapons[2]), 15);
}

TEST_F(Formulas, AHeavyLoadSlowsRegeneration) {
    knight.equip_load = 25;
    EXPECT_EQ(stats().load, 80);
    EXPECT_FLOAT_EQ(stats().stamina_regen, 37);
    content.rules.heavy_load = 80;
    EXPECT_EQ(stats().stamina_regen, 45);
}

TEST_F(Formulas, EachElementMeetsItsOwnDefenceAndAbsorption) {
    content.attacks[0] = {
        .id = 1, .damage = {0, 10, 100, 1000, 10'000}, .physical_class = PhysicalClass::thrust};
    content.weapons[0].attack.physical = 0;
    const FighterDef victim{.defence = {0, 10, 40, 0, 1e6F},
                            .takes = {.magic = 2, .fire = 3, .lightning = 0.5F, .dark = 0.1F}};
    EXPECT_NEAR(light_attack_on(victim).damage, (10 * 0.4 * 2) + (100 * 0.7 * 3) + (900 * 0.5) + 100, 1e-2);
    content.attacks[0].damage = {100};
    EXPECT_NEAR(light_attack_on({.takes = {.slash = 5, .thrust = 1.3F}}).damage, 117, 1e-3);
}

} // namespace
} // namespace riposte::test
