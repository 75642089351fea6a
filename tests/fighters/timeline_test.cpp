// From buttons to moves and windows, and the opponents that press the buttons.

#include "fighters/ring.hpp"

namespace riposte::test {
namespace {

constexpr Vec3 far_off{0, 0, 20};

class Timeline : public Ring {
protected:
    [[nodiscard]] std::string playing() const { return std::string(state(us).move); }
    void hand_over(const OpponentDef& opponent, Vec3 their_place = {0, 0, 1.2F}) {
        content.opponents = {opponent};
        content.opponents[0].id = 1;
        start(60, their_place);
        ASSERT_TRUE(world->set_opponent(them, 1));
    }
};

TEST_F(Timeline, AWindowIsOpenFromItsStartUpToItsEnd) {
    add_window("parry", {WindowType::exposed, 0.467F, 0.6F});
    start();
    press(us, Button::skill);
    for (int tick = 1; tick < 60; ++tick) {
        step();
        EXPECT_EQ(state(us).is_in(WindowType::exposed), tick >= 28 && tick < 36) << tick;
    }
    run(2 * dt);
    EXPECT_EQ(playing(), "idle");
}

TEST_F(Timeline, NoWindowIsSkippedAtAnyTickRate) {
    for (const float time : {0.0F, 0.51F, 0.512F, 1.0F}) {
        add_window("swing",
                   {.type = WindowType::cue, .start = time, .end = time, .cue = "whoosh", .point = "tip"});
    }
    for (const float rate : {1.0F, 3.0F, 20.0F, 144.0F}) {
        start(rate, far_off);
        swing(4);
        const std::vector<FighterEvent> cues = events(FighterEventType::cue);
        ASSERT_EQ(cues.size(), 4) << rate;
        EXPECT_EQ(cues[3].id, id_from_name("whoosh"));
        EXPECT_TRUE(near(cues[3].position, {1.5F, 1.4F, 0}));
    }
}

TEST_F(Timeline, TheNewestBufferedPressWaitsForItsCancel) {
    add_window("swing", {WindowType::buffer, 0.3F, 1});
    add_window("swing", {.type = WindowType::cancel, .start = 0.7F, .end = 1, .allows = Act::attack});
    add_window("swing", {.type = WindowType::cancel, .start = 0.9F, .end = 1, .allows = Act::dodge});
    start(60, far_off);
    swing(0.2F);
    press(us, Button::dodge);
    run(0.2F);
    EXPECT_EQ(state(us).buffered, Button::none);
    swing(0.1F);
    press(us, Button::dodge);
    run(0.4F);
    EXPECT_EQ(playing(), "swing");
    EXPECT_NEAR(state(us).time, 0.9, 1e-4);
    step();
    EXPECT_EQ(playing(), "roll");
}

TEST_F(Timeline, AMoveCancelForgetsThePressUnlessTheRuleKeepsIt) {
    add_window("swing", {WindowType::buffer, 0.3F, 1});
    add_window("swing", {.type = WindowType::cancel, .start = 0.8F, .end = 1, .allows = Act::move});
    for (const bool clears : {true, false}) {
        content.rules.transition_clears_press = clears;
        start(60, far_off);
        swing(0.5F);
        world->set_input(us, {.stick = {0, 0, 1}, .pressed = bit(Button::dodge)});
        run(0.4F);
        EXPECT_EQ(playing(), clears ? "walk" : "roll");
    }
}

TEST_F(Timeline, TheChainGoesOneTwoThreeTwo) {
    add_window("swing", {WindowType::cancel, 0.7F, 1});
    moves().moves.insert(moves().moves.end(),
                         {{.name = "second", .clip = "swing"}, {.name = "third", .clip = "swing"}});
    add_transition({.from = {"swing", "third"}, .to = "second", .press = Button::light});
    add_transition({.from = {"second"}, .to = "third", .press = Button::light});
    start();
    for (const char* name : {"swing", "second", "third", "second", "third"}) {
        strike();
        EXPECT_EQ(playing(), name);
    }
    EXPECT_NEAR(log.strikes[4].time - log.strikes[3].time, 0.7, 1e-4);
}

TEST_F(Timeline, AHeavyAttackIsReleasedOrChargedToItsEnd) {
    content.statuses = {{.id = 1}};
    add_move("charge");
    add_window("charge", {.type = WindowType::status, .start = 0.3F, .end = 0.6F, .status = 1});
    add_transition({.to = "charge", .press = Button::heavy});
    add_transition({.from = {"charge"}, .to = "swing", .release = Button::heavy, .status = 1});
    for (const auto& [held, then, time] :
         {std::tuple(dt, "swing", 0.5), {0.5F, "swing", 0.3}, {0.7F, "charge", 0.8}}) {
        start(60, far_off);
        hold(us, Button::heavy);
        run(held);
        hold(us, Button::none);
        run(0.8F - held);
        EXPECT_EQ(playing(), then);
        EXPECT_NEAR(state(us).time, time, 1e-4);
        EXPECT_FALSE(world->has_status(us, 1));
    }
}

TEST_F(Timeline, StaminaGoesIntoDebtAndAPressWaitsForIt) {
    content.rules.stamina_regen_rate = 1;
    clip("swing").windows[0].stamina = 20;
    add_window("swing", {.type = WindowType::stamina_regen, .end = 1, .value = 0});
    start(1000, far_off);
    world->set_vitals(us, {1000, 0, 1});
    swing(1);
    EXPECT_EQ(state(us).vitals.stamina, -19);
    swing(0.423F);
    EXPECT_EQ(playing(), "idle");
    run(0.001F);
    EXPECT_EQ(playing(), "swing");
    world->set_vitals(us, {1000, 0, -1000});
    EXPECT_EQ(state(us).vitals.stamina, -60);
}

TEST_F(Timeline, ASprintDrainsStaminaAndLeadsToItsOwnAttack) {
    moves().moves.push_back({.name = "sprint",
                             .group = "free",
                             .clip = "walk",
                             .loops = true,
                             .is_free = true,
                             .speed = 5,
                             .stamina_per_second = 50});
    add_move("lunge");
    add_transition({.from = {"free"},
                    .to = "sprint",
                    .hold = Button::sprint,
                    .stick = Stick::moving,
                    .min_stamina = 10});
    add_transition({.from = {"sprint"}, .to = "lunge", .press = Button::light});
    start(60, far_off);
    world->set_input(us, {.stick = {0, 0, 9}, .held = bit(Button::sprint)});
    run(3);
    EXPECT_EQ(playing(), "walk");
    EXPECT_NEAR(position(us).z, (2 * 5) + 2, 0.06);
    world->set_vitals(us, {1000, 0, 100});
    step();
    swing(dt);
    EXPECT_EQ(playing(), "lunge");
}

TEST_F(Timeline, ALoadAndTheStickPickTheDodge) {
    add_move("backstep");
    add_move("flop");
    move("backstep").stamina = 11;
    add_transition({.to = "backstep", .press = Button::dodge, .stick = Stick::back});
    add_transition({.to = "flop", .press = Button::dodge, .min_load = 70});
    const auto dodge = [&](Vec3 stick) {
        start();
        world->set_input(us, {.stick = stick, .pressed = bit(Button::dodge)});
        step();
        return playing();
    };
    EXPECT_EQ(dodge({1, 0, 0}), "roll");
    EXPECT_EQ(dodge({0, 0, -1}), "backstep");
    EXPECT_EQ(state(us).vitals.stamina, 89);
    ours().equip_load = 10;
    sword().weight = 8;
    EXPECT_EQ(dodge({1, 0, 0}), "flop");
}

TEST_F(Timeline, TwoHandsChangeTheMovesAndTheStrength) {
    content.curves = {{.id = 1, .points = {{0, 0}, {100, 100}}}};
    sword().scaling = {{Element::physical, Attribute::strength, 100, 1}};
    add_move("regrip");
    move("regrip").switches_grip = true;
    moves().moves.push_back({.name = "hew", .clip = "swing"});
    add_transition({.to = "regrip", .press = Button::grip});
    add_transition({.to = "hew", .press = Button::light, .grip = Grip::two_handed});
    start();
    EXPECT_FLOAT_EQ(strike().damage, 99);
    run(1);
    press(us, Button::grip);
    step();
    EXPECT_FLOAT_EQ(strike().damage, 103.5F);
    EXPECT_EQ(playing(), "hew");
    const auto all = moves_of(world->catalog(), *world->catalog().find<FighterDef>("ours").value()).value();
    EXPECT_EQ(std::ranges::count_if(all, &MoveData::is_two_handed), 1);
}

TEST_F(Timeline, AWeaponsSetComesBeforeItsBase) {
    content.move_sets.push_back({.name = "axe", .base = "all", .moves = {{.name = "swing", .clip = "roll"}}});
    sword().moves = "axe";
    start();
    swing(dt);
    EXPECT_EQ(state(us).clip, id_from_name("roll"));
}

TEST_F(Timeline, AJudgePicksTheBehaviourOfTheFirstBlockThatHasOne) {
    content.attacks.push_back({.name = "cleave", .percent = {.physical = 200}, .shapes = cut().shapes});
    content.behaviors = {{.id = 2030, .attack = "cleave", .stamina = 20}, {.id = 3030, .attack = "cut"}};
    clip("swing").windows[0].judge = 30;
    sword().behaviors = {1000, 2000, 3000};
    sword().stamina_rate = 1.5F;
    for (const bool scales : {true, false}) {
        content.rules.weapon_scales_stamina_cost = scales;
        start();
        EXPECT_EQ(strike().damage, 180);
        EXPECT_EQ(state(us).vitals.stamina, scales ? 70 : 80);
    }
}

TEST_F(Timeline, AConditionalWindowNeedsItsState) {
    content.statuses = {{.id = 1, .duration = 0.5F, .state = 290}};
    clip("roll").windows[0].state = 290;
    start();
    press(us, Button::dodge);
    step();
    EXPECT_FALSE(state(us).is_in(WindowType::invulnerable));
    world->add_status(us, 1);
    run(0.4F);
    EXPECT_TRUE(state(us).is_in(WindowType::invulnerable));
    run(0.2F);
    EXPECT_FALSE(state(us).is_in(WindowType::invulnerable));
}

TEST_F(Timeline, ASpellCostsFpAndIsScaledByTheCatalyst) {
    content.attacks.push_back({.name = "bolt", .damage = {.magic = 100}});
    content.bullets = {{.id = 1, .hit = {.attack = "bolt"}}};
    content.spells = {{.id = 1}, {.id = 2, .bullet = 1, .fp = 60}};
    content.curves = {{.id = 1, .points = {{0, 0}, {10, 50}}}};
    shield().scaling = {{Element::magic, Attribute::intelligence, 100, 1}};
    shield().spell.power = 2;
    ours().spells = {1, 2};
    add_window("parry", {WindowType::cast, 0.2F, 0.3F});
    add_window("roll",
               {.type = WindowType::bullet, .start = 0.2F, .end = 0.3F, .bullet = 1, .point = "spine"});
    start(60, {0, 0, 5});
    for (const Button button : {Button::skill, Button::skill, Button::dodge}) {
        world->set_input(us, {.pressed = bit(button), .target = them, .spell = 1});
        run(1.1F);
    }
    EXPECT_EQ(state(us).vitals.fp, 40);
    ASSERT_EQ(log.strikes.size(), 2);
    EXPECT_EQ(log.strikes[0].damage, 270);
    EXPECT_EQ(log.strikes[1].damage, 90);
    EXPECT_TRUE(near(log.spawns.at(1).position, {0, 1, 0}));
}

TEST_F(Timeline, ANewCatalogKeepsTheFightGoing) {
    content.statuses = {{.id = 5, .duration = 9}, {.id = 6, .duration = 9}};
    start();
    world->add_status(us, 5);
    world->add_status(us, 6);
    swing(0.3F);
    content.statuses.erase(content.statuses.begin());
    sword().attack.physical = 200;
    std::ranges::reverse(moves().moves);
    world->set_catalog(bake(content).value());
    run(0.3F);
    EXPECT_EQ(state(them).vitals.hp, 820);
    EXPECT_TRUE(world->has_status(us, 6));
    content.fighters.erase(content.fighters.begin());
    world->set_catalog(bake(content).value());
    step();
    EXPECT_FALSE(world->fighter(us) || world->body_pose(us));
    EXPECT_EQ(state(them).move, "hurt");
}

TEST_F(Timeline, ARestoreBringsBackTheBufferAndTheRemoved) {
    add_window("swing", {WindowType::buffer, 0.3F, 1});
    start();
    swing(0.4F);
    press(us, Button::dodge);
    step();
    Snapshot saved;
    world->save(saved);
    run(1);
    const std::uint64_t ending = world->hash();
    world->remove_body(us);
    EXPECT_FALSE(world->set_input(us, {}));
    ASSERT_TRUE(world->restore(saved));
    run(1);
    EXPECT_EQ(world->hash(), ending);
    EXPECT_EQ(playing(), "roll");
}

TEST_F(Timeline, APracticeTargetActsEveryTwoSeconds) {
    ours().hp = 1e5F;
    hand_over({.first_after = 1, .period = 2, .plans = {{.steps = {{Button::light}}}}});
    run(6);
    ASSERT_EQ(log.strikes.size(), 3);
    EXPECT_NEAR(log.strikes[2].time, 5.4866, 1e-3);

    hand_over({.period = 2, .plans = {{.steps = {{.button = Button::guard, .hold = 2}}}}});
    for (int tick = 0; tick < 400; ++tick) {
        step();
        ASSERT_EQ(state(them).move, "guard") << tick;
    }
}

TEST_F(Timeline, AnOpponentApproachesAndDrawsAmongThePlansInRange) {
    ours().hp = 1e5F;
    const std::vector<PlanStep> steps{{.button = Button::light, .wait = 1}};
    hand_over(
        {.approach = 1.2F,
         .plans = {{"rare", 1, 0, 1.3F, steps}, {"far", 9, 40, 50, steps}, {"usual", 3, 0, 1.3F, steps}}},
        {3, 0, 8});
    run(205);
    const std::vector<FighterEvent> begun = events(FighterEventType::plan_began);
    EXPECT_NEAR(static_cast<double>(std::ranges::count(begun, 0, &FighterEvent::id)), 50, 20);
    EXPECT_EQ(std::ranges::count(begun, 1, &FighterEvent::id), 0);
    EXPECT_NEAR(static_cast<double>(log.strikes.size()), static_cast<double>(begun.size()), 1);
}

TEST_F(Timeline, AnInterruptingHitDropsThePlan) {
    const OpponentDef patient{.rest = 9,
                              .plans = {{.name = "bide", .steps = {{.wait = 1}, {Button::light}}}}};
    hand_over(patient);
    swing(3);
    EXPECT_EQ(events(FighterEventType::plan_dropped).size(), 1);
    EXPECT_EQ(state(us).vitals.hp, 1000);

    theirs().super_armour.amount = 100;
    hand_over(patient);
    swing();
    EXPECT_EQ(state(them).plan, "bide");
    run(2);
    EXPECT_EQ(state(us).vitals.hp, 910);
}

TEST_F(Timeline, AnOpponentGivesUpOnAButtonThatDoesNothingAndSeesOnlySoFar) {
    hand_over({.sight = 2, .rest = 9, .patience = 1, .plans = {{.steps = {{Button::kick}}}}});
    run(0.9F);
    EXPECT_TRUE(state(them).plan);
    run(0.2F);
    EXPECT_FALSE(state(them).plan);
    EXPECT_EQ(state(them).target, us);
    world->teleport_body(us, {{0, 0, -1}});
    step();
    EXPECT_FALSE(state(them).target);
    EXPECT_EQ(world->nearest_enemy(them, 3), us);
}

} // namespace
} // namespace riposte::test
