// What a contact does.

#include "fighters/ring.hpp"

namespace riposte::test {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;

class Strike : public Ring {
protected:
    void answer(Reaction reaction, const std::string& name, Bearing from = Bearing::any) {
        add_move(name);
        moves().answers.insert(moves().answers.begin(), {reaction, from, name});
    }
    StrikeEvent strike_at_guard(Vec3 their_facing = {0, 0, -1}) {
        start(60, {9, 0, 9});
        them = add({0, 0, 1.2F}, their_facing);
        hold(them, Button::guard);
        return strike();
    }
    Outcome swing_at_parry() {
        start();
        press(them, Button::skill);
        return strike().outcome;
    }
    /// From 5 m behind us, past our side, at them.
    void shoot() {
        ASSERT_TRUE(world->fire({.bullet = 1, .muzzle = {{0, 1.2F, -5}}, .team = our_team}));
        run(0.6F);
    }
};

TEST_F(Strike, ASwingHitsOnceAndAtTheSameMomentAtAnyTickRate) {
    for (const float rate : {1.0F, 7.0F, 20.0F, 30.0F, 60.0F, 144.0F, 1000.0F}) {
        start(rate);
        swing(1);
        ASSERT_THAT(outcomes(), ElementsAre(Outcome::hit)) << rate;
        // The blade is 0.25 m from the post's axis asin(0.25 / 1.2) before it points straight ahead.
        EXPECT_NEAR(log.strikes[0].time, 0.5 - (12.025 / 900), 2e-4) << rate;
        EXPECT_EQ(log.strikes[0].shape, 1);
        EXPECT_EQ(state(them).vitals.hp, 910);
    }
}

TEST_F(Strike, OnlyThePartOfTheArcWithinTheWindowHits) {
    clip("swing").windows[0].end = 0.48F;
    for (const float rate : {3.0F, 20.0F, 60.0F}) {
        start(rate);
        swing(1);
        EXPECT_THAT(outcomes(), IsEmpty());
    }
}

TEST_F(Strike, ASwingHitsEachEnemyAndNoFriend) {
    const auto victims = [&] {
        start();
        add({-1, 0, 0.5F});
        add({1, 0, 0.5F}, {0, 0, -1}, our_team);
        swing();
        return log.strikes.size();
    };
    EXPECT_EQ(victims(), 2);
    cut().friendly_fire = true;
    EXPECT_EQ(victims(), 3);
    content.rules.swing_hits_many = false;
    EXPECT_EQ(victims(), 1);
}

TEST_F(Strike, TwoWindowsHitTwice) {
    add_window("swing", {.start = 0.5F, .end = 0.55F, .attack = "cut"});
    start();
    swing();
    EXPECT_EQ(state(them).vitals.hp, 820);
}

TEST_F(Strike, APlainBodyGetsTheRawDamage) {
    start(20, {9, 0, 9});
    const BodyId crate = world->add_body({.shapes = {Shape::box({0, 1.4F, 1.4F}, Vec3(0.01F))}}).value();
    swing();
    ASSERT_EQ(log.strikes.size(), 1);
    EXPECT_EQ(log.strikes[0].victim, crate);
    EXPECT_EQ(log.strikes[0].damage, 100);
}

TEST_F(Strike, ATradeKillsBoth) {
    ours().hp = theirs().hp = 50;
    add_window("death", {.type = WindowType::ragdoll, .start = 0.5F, .end = 0.5F, .value = 3});
    start();
    press(them, Button::light);
    swing(3);
    EXPECT_THAT(outcomes(), ElementsAre(Outcome::hit, Outcome::hit));
    EXPECT_EQ(events(FighterEventType::died).size(), 2);
    ASSERT_EQ(events(FighterEventType::ragdoll).size(), 2);
    EXPECT_EQ(events(FighterEventType::ragdoll)[0].value, 3);
    swing();
    EXPECT_EQ(state(us).move, "death");

    ASSERT_TRUE(world->set_vitals(us, {1e9F, 0, 10}));
    EXPECT_EQ(state(us).vitals.hp, 50);
    swing();
    EXPECT_EQ(state(us).move, "swing");
    EXPECT_EQ(log.strikes.size(), 2) << "the dead are not hit";
}

TEST_F(Strike, InvulnerabilityDodgesUntilItEnds) {
    const auto swing_at_roll = [&] {
        start();
        press(them, Button::dodge);
        swing();
        return outcomes();
    };
    EXPECT_THAT(swing_at_roll(), ElementsAre(Outcome::dodged));
    clip("roll").windows[0].end = 0.5F;
    EXPECT_THAT(swing_at_roll(), ElementsAre(Outcome::dodged, Outcome::hit));
    content.rules.dodge_spends_swing = true;
    EXPECT_THAT(swing_at_roll(), ElementsAre(Outcome::dodged));
}

TEST_F(Strike, AGuardCutsDamageUntilItsStaminaRunsOut) {
    answer(Reaction::guard_break, "broken");
    const StrikeEvent first = strike_at_guard();
    EXPECT_FLOAT_EQ(first.damage, 18);
    EXPECT_EQ(first.stamina_damage, 30);
    EXPECT_EQ(first.reaction, Reaction::guard_middle);
    strike();
    strike();
    strike();
    EXPECT_THAT(outcomes(),
                ElementsAre(Outcome::guarded, Outcome::guarded, Outcome::guarded, Outcome::guard_broken));
    EXPECT_EQ(state(them).vitals.stamina, -20);
    EXPECT_EQ(state(them).move, "broken");
}

TEST_F(Strike, AGuardHasAnAngleAStrengthAndItsLimits) {
    EXPECT_EQ(strike_at_guard({1, 0, -1}).outcome, Outcome::guarded);
    EXPECT_EQ(strike_at_guard({2, 0, -1}).outcome, Outcome::hit);
    content.rules = {.guard_angle_is_half = false, .guard_middle_from = 40, .guard_large_from = 50};
    EXPECT_EQ(strike_at_guard({1, 0, -1}).outcome, Outcome::hit);
    EXPECT_EQ(strike_at_guard().reaction, Reaction::guard_small);

    content.attacks.push_back({.name = "weak", .guard_bonus = -80});
    clip("guard").windows[0].attack = "weak";
    EXPECT_FLOAT_EQ(strike_at_guard().stamina_damage, 54);
    EXPECT_EQ(log.strikes[0].reaction, Reaction::guard_large);
    cut().ignores_guard = true;
    EXPECT_EQ(strike_at_guard().outcome, Outcome::hit);
}

TEST_F(Strike, AWeakSwingIsFlicked) {
    answer(Reaction::flicked, "bounce");
    cut().percent.repel = 50;
    EXPECT_EQ(strike_at_guard().outcome, Outcome::flicked);
    EXPECT_EQ(state(us).move, "bounce");
    EXPECT_EQ(state(them).move, "guard");
}

TEST_F(Strike, AParryNeedsBothWindowsAndEnoughDefence) {
    EXPECT_EQ(swing_at_parry(), Outcome::hit);
    content.rules.parry_needs_window = false;
    EXPECT_EQ(swing_at_parry(), Outcome::parried);
    content.rules.parry_needs_window = true;
    add_window("swing", {WindowType::parryable, 0.4F, 0.5F});
    EXPECT_EQ(swing_at_parry(), Outcome::parried);
    EXPECT_EQ(state(them).vitals.hp, 1000);
    sword().parry.attack = 1;
    EXPECT_EQ(swing_at_parry(), Outcome::hit);
    shield().parry.defence = 1;
    EXPECT_EQ(swing_at_parry(), Outcome::parried);
    cut().ignores_parry = true;
    EXPECT_EQ(swing_at_parry(), Outcome::hit);
}

TEST_F(Strike, ARiposteFollowsAParryAndABackstabNeedsABack) {
    content.rules.parry_needs_window = false;
    sword().critical = 300;
    answer(Reaction::parried, "reel");
    answer(Reaction::riposted, "skewered");
    answer(Reaction::backstabbed, "stabbed");
    add_window("reel", {WindowType::exposed, 0, 1});
    add_window("skewered", {WindowType::invulnerable, 0, 1});
    add_move("finish");
    add_window("finish", {.type = WindowType::critical, .start = 0.3F, .end = 0.4F, .attack = "cut"});
    for (const Critical critical : {Critical::riposte, Critical::backstab}) {
        add_transition({.to = "finish", .press = Button::light, .critical = critical});
    }
    ASSERT_EQ(swing_at_parry(), Outcome::parried);
    run(0.6F);
    press(them, Button::light);
    run(0.5F);
    EXPECT_EQ(log.strikes.back().critical, Critical::riposte);
    EXPECT_EQ(state(us).vitals.hp, 730);
    EXPECT_EQ(state(us).move, "skewered");

    start(60, {9, 0, 9});
    them = add({0, 0, 1.2F}, {0.2F, 0, 1});
    EXPECT_EQ(strike().critical, Critical::backstab);
    EXPECT_EQ(state(them).move, "stabbed");
    EXPECT_TRUE(near(facing(them), {0, 0, 1}));
}

TEST_F(Strike, OnlyWallShapesBounceAndOnlyOffWallsThatStopWeapons) {
    answer(Reaction::wall, "bounce");
    const auto swing_by_wall = [&](Material material = {.id = 7}) {
        start(20);
        add_quad({-5, 0, 0.55F}, {10, 0, 0}, {0, 5, 0}, material);
        add_ground();
        swing();
        return outcomes();
    };
    EXPECT_THAT(swing_by_wall(), ElementsAre(Outcome::hit));
    cut().shapes.push_back({.from = "grip", .radius = 0.2F, .hits_walls = true});
    EXPECT_THAT(swing_by_wall(), ElementsAre(Outcome::wall));
    EXPECT_EQ(log.strikes[0].surface.id, 7);
    EXPECT_EQ(state(us).move, "bounce");
    EXPECT_THAT(swing_by_wall({.blocks_weapons = false}), ElementsAre(Outcome::hit));
    add_window("swing", {WindowType::no_wall_bounce, 0.42F, 0.6F});
    EXPECT_THAT(swing_by_wall(), ElementsAre(Outcome::hit));
}

TEST_F(Strike, TheReactionGoesByLevelAndSide) {
    answer(Reaction::large, "large");
    answer(Reaction::large, "from left", Bearing::left);
    const auto reaction = [&](int level, Vec3 their_facing = {0, 0, -1}) {
        cut().reaction_level = level;
        strike_at_guard(their_facing);
        return std::string(state(them).move);
    };
    cut().ignores_guard = true;
    EXPECT_EQ(reaction(0), "guard");
    EXPECT_EQ(reaction(8), "guard");
    EXPECT_EQ(reaction(2), "hurt");
    EXPECT_EQ(reaction(9), "large");
    EXPECT_EQ(reaction(3, {1, 0, 0}), "from left");
    cut().damage.knockback = -1;
    EXPECT_EQ(reaction(3, {-1, 0, 0}), "from left");
    add_window("guard", {WindowType::unstoppable, 0, 1});
    EXPECT_EQ(reaction(3), "guard");
}

TEST_F(Strike, HitStopFreezesBothAndStillBuffers) {
    cut().hit_stop = 0.08F;
    add_window("swing", {WindowType::buffer, 0.3F, 1});
    start();
    strike();
    const float time = state(us).time;
    EXPECT_EQ(state(them).hit_stop, 5);
    press(us, Button::dodge);
    run(5 * dt);
    EXPECT_EQ(state(us).time, time);
    EXPECT_EQ(state(them).time, 0);
    EXPECT_EQ(state(us).buffered, Button::dodge);
    run(0.6F);
    EXPECT_EQ(state(us).move, "roll");

    content.rules.hit_stop_rounds_up = false;
    moves().transitions[2].after_hit_stop = false;
    start();
    strike();
    EXPECT_EQ(state(us).hit_stop, 4);
    press(us, Button::dodge);
    run(0.7F);
    EXPECT_EQ(state(us).move, "idle");
}

TEST_F(Strike, KnockbackGoesItsDistanceInItsTime) {
    cut().damage.knockback = 0.6F;
    const auto pushed = [&](float seconds, float rate = 100) {
        start(rate);
        strike();
        run(seconds);
        return position(them).z - 1.2F;
    };
    EXPECT_NEAR(pushed(0.05F), 2.5 * 0.05, 1e-4);
    EXPECT_LT(pushed(0.37F), 0.599);
    EXPECT_NEAR(pushed(0.39F), 0.6, 1e-4);
    EXPECT_NEAR(pushed(0.5F, 10), 0.6, 1e-4);
    content.knockbacks = {{.id = 1, .times = {{Reaction::small, 0, 0}}}};
    theirs().knockback = 1;
    theirs().knockback_taken = 50;
    add_window("idle", {.type = WindowType::knockback, .end = 1, .value = 50});
    EXPECT_NEAR(pushed(0.01F), 0.15, 1e-4);
    content.rules.knockback_is_scaled = false;
    clip("hurt").root = {.times = {0, 0.1F}, .positions = {{0, 0, 0}, {0, 0, -0.1F}}};
    EXPECT_NEAR(pushed(0.5F), 0.1, 1e-4);
    content.rules.root_motion_replaces_knockback = false;
    EXPECT_NEAR(pushed(0.5F), 0.7, 1e-4);
}

TEST_F(Strike, ToughnessHoldsOnlyInItsWindowAndRewritesTheLevel) {
    sword().toughness_rate = 0.25F;
    add_window("idle", {.type = WindowType::toughness, .end = 1, .by_weapon = true});
    start();
    EXPECT_EQ(strike().reaction, Reaction::none);
    EXPECT_FLOAT_EQ(state(them).toughness, 0.6F);
    EXPECT_EQ(strike().reaction, Reaction::none);
    EXPECT_EQ(strike().reaction, Reaction::small);
    EXPECT_EQ(state(them).toughness, 1);

    content.rules.toughness_recovery = 2;
    start();
    strike();
    run(1.9F);
    EXPECT_LT(state(them).toughness, 1);
    run(0.1F);
    EXPECT_EQ(state(them).toughness, 1);

    clip("idle").windows[0].floor = 80;
    start();
    strike();
    run(0.6F);
    EXPECT_FLOAT_EQ(state(them).toughness, 0.8F);

    content.statuses = {{.id = 1, .rewrites = {{Reaction::blow_away, Reaction::middle}}}};
    clip("idle").windows[0].status = 1;
    cut().reaction_level = 4;
    start();
    EXPECT_EQ(strike().reaction, Reaction::middle);
}

TEST_F(Strike, SuperArmourBreaksOnTheFourteenthHitAndEachRestartsItsTimer) {
    sword().poise_damage = 14;
    theirs().hp = 1e5F;
    theirs().super_armour = {185, 1};
    start();
    for (int hit = 1; hit < 14; ++hit) {
        ASSERT_EQ(strike().reaction, Reaction::none);
    }
    EXPECT_EQ(strike().reaction, Reaction::poise_break);
    strike();
    run(10 - dt);
    EXPECT_EQ(state(them).super_armour, 171);
    step();
    EXPECT_EQ(state(them).super_armour, 185);
}

TEST_F(Strike, PoisonBuildsUpDrainsAndHandsOn) {
    content.statuses = {
        {.id = 1, .duration = 3, .next = 2, .build_up = {Ailment::poison, 60}, .drain = {1, 5, 1}},
        {.id = 2, .duration = -1, .max_hp_rate = 0.5F, .takes = {.standard = 2}}};
    sword().on_hit = {1};
    start();
    strike();
    run(0.5F);
    EXPECT_NEAR(state(them).build_up[0], 59.5, 1e-3);
    EXPECT_FALSE(world->has_status(them, 1));
    strike();
    run(3 - dt);
    EXPECT_EQ(state(them).vitals.hp, 820 - (3 * 15));
    EXPECT_TRUE(world->has_status(them, 1));
    step();
    EXPECT_FALSE(world->has_status(them, 1));
    EXPECT_EQ(state(them).vitals.hp, 500);
    EXPECT_EQ(strike().damage, 180);
    EXPECT_TRUE(world->remove_status(them, 2));
    EXPECT_EQ(state(them).most.hp, 1000);
}

TEST_F(Strike, StatusesScaleAttackAndDefenceAndCanKill) {
    content.statuses = {
        {.id = 1, .duration = 9, .attack_rate = {.physical = 2}},
        {.id = 2, .defence_rate = {.physical = 4}, .rewrites = {{Reaction::small, Reaction::large}}},
        {.id = 3, .duration = 9, .drain = {.interval = 1, .hp = 500}}};
    theirs().defence.physical = 50;
    theirs().statuses = {2};
    cut().statuses = {3};
    start();
    ASSERT_TRUE(world->add_status(us, 1));
    EXPECT_FLOAT_EQ(strike().damage, 200 * 0.4F);
    EXPECT_EQ(log.strikes[0].reaction, Reaction::large);
    run(1);
    EXPECT_EQ(state(them).move, "death");
    EXPECT_EQ(events(FighterEventType::died).size(), 1);
}

TEST_F(Strike, BulletsHurtAreGuardedAndAreRolledThrough) {
    content.statuses = {{.id = 1, .name = "burn", .duration = 9}};
    content.attacks.push_back(
        {.name = "bolt", .damage = {.physical = 50, .stamina = 20}, .reaction_level = 1});
    content.bullets = {{.id = 1, .hit = {.attack = "bolt", .effects = {"burn"}}}};
    start();
    shoot();
    EXPECT_EQ(state(them).vitals.hp, 955);
    EXPECT_EQ(state(them).move, "hurt");
    EXPECT_TRUE(world->has_status(them, 1));
    start();
    hold(them, Button::guard);
    shoot();
    EXPECT_FLOAT_EQ(state(them).vitals.hp, 991);
    EXPECT_EQ(state(them).vitals.stamina, 90);
    press(them, Button::dodge);
    shoot();
    EXPECT_THAT(outcomes(), ElementsAre(Outcome::guarded, Outcome::dodged));
    EXPECT_EQ(world->bullet_count(), 1);
    EXPECT_FALSE(world->has_status(them, 1));
}

TEST_F(Strike, AMarkedSwingDeflectsBullets) {
    content.bullets = {{.id = 1, .flight = {.speed = 0}}};
    for (const bool deflects : {false, true}) {
        clip("swing").windows[0].deflects = deflects;
        start(60, {9, 0, 9});
        ASSERT_TRUE(world->fire({.bullet = 1, .muzzle = {{0, 1.4F, 1}}, .owner = them}));
        swing();
        EXPECT_EQ(world->bullet_count(), deflects ? 0 : 1);
    }
    EXPECT_EQ(log.ends.at(0).reason, EndReason::repelled);
}

} // namespace
} // namespace riposte::test
