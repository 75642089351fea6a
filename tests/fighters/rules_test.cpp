// The rules that are plain numbers, each away from its default.

#include "fighters/ring.hpp"

namespace riposte::test {
namespace {

using MeleeNumbers = Ring;

TEST_F(MeleeNumbers, StaminaDebtHasAFloor) {
    content.rules.stamina_debt = 25;
    move("swing").stamina = 500;
    start();
    swing(0.1F);
    EXPECT_EQ(state(us).vitals.stamina, -25);
}

TEST_F(MeleeNumbers, AHeavyLoadSlowsRegeneration) {
    content.rules.stamina_regen_rate = 1;
    content.rules.heavy_load_regen = 0.25F;
    ours().equip_load = 10;
    const auto regained = [&](float weight) {
        sword().weight = weight;
        start();
        world->set_vitals(us, {.hp = 1000});
        run(1);
        return state(us).vitals.stamina;
    };
    EXPECT_NEAR(regained(6), 45, 0.01);
    EXPECT_NEAR(regained(8), 45 * 0.25, 0.01);
}

TEST_F(MeleeNumbers, BuildUpDecays) {
    content.rules.build_up_decay = 12;
    content.statuses = {{.id = 1, .duration = 3, .build_up = {Ailment::poison, 60}}};
    start();
    world->add_status(us, 1);
    run(2);
    EXPECT_NEAR(std::ranges::max(state(us).build_up), 36, 0.01);
}

TEST_F(MeleeNumbers, AParryReachesOnlyItsAngle) {
    content.rules.parry_needs_window = false;
    const auto from_45_degrees = [&](float angle) {
        content.rules.parry_angle = angle;
        start(60, {9, 0, 9});
        them = add({0, 0, 1.2F}, {1, 0, -1});
        press(them, Button::skill);
        return strike().outcome;
    };
    EXPECT_EQ(from_45_degrees(50), Outcome::parried);
    EXPECT_EQ(from_45_degrees(40), Outcome::hit);
}

TEST_F(MeleeNumbers, SuperArmourRefillsAfterItsTime) {
    content.rules.super_armour_recovery = 2;
    theirs().super_armour = {100, 0};
    start();
    strike();
    run(1.9F);
    EXPECT_EQ(state(them).super_armour, 90);
    run(0.2F);
    EXPECT_EQ(state(them).super_armour, 100);
}

TEST_F(MeleeNumbers, KnockbackTakesTheRulesTimes) {
    content.rules.knockback_steady = 0.2F;
    content.rules.knockback_slowing = 0.6F;
    cut().damage.knockback = 1;
    start(100);
    strike();
    run(0.2F); // At 1 m / (0.2 s + 0.6 s / 2).
    EXPECT_NEAR(position(them).z, 1.2 + 0.4, 1e-3);
    run(0.6F);
    EXPECT_NEAR(position(them).z, 1.2 + 1, 1e-3);
}

TEST_F(MeleeNumbers, FightersFallByTheirGravity) {
    content.rules.fighter_gravity = 6;
    start();
    add_ground(-20);
    run(1);
    EXPECT_NEAR(position(us).y, -3, 1e-3);
}

} // namespace
} // namespace riposte::test
