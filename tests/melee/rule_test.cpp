// The rules at work together, on the built-in fighters.

#include "melee/bout.hpp"

namespace riposte::test {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;

const std::string missiles = R"(
    [[bullet]]
    name = "bolt"
    flight.speed = 300
    hit = { attack = "bolt", effects = ["slow"] }
    [[bullet]]
    name = "blast"
    life = 0.1
    radius = 1.5
    flight.speed = 0
    hit.attack = "bolt"
    [[attack]]
    name = "bolt"
    damage = { physical = 100, stamina = 50, knockback = 1 }
    reaction_level = 1
)";

/// At the chest of one who stands at the origin.
BulletId shoot(Bout& bout, Vec3 from, const char* bullet = "bolt") {
    const Shot shot{.bullet = id_from_name(bullet), .muzzle = {from + Vec3(0, 1.2F, 0), -from}};
    return or_throw(bout.world.fire(shot)).bullets[0];
}

TEST(BulletAtFighter, HurtsStaggersAndLeavesItsStatus) {
    for (const float rate : usual_rates) {
        Bout bout(missiles, rate);
        const BodyId knight = bout.add();
        const BulletId bolt = shoot(bout, ahead * 20.0F);
        const StrikeEvent strike = bout.next_strike();
        EXPECT_EQ(strike.bullet, bolt);
        // 100 against a defence of 88.39 lets 45.02 % through, and the plate 72.09 % of that.
        EXPECT_NEAR(bout[knight].vitals.hp, 454 - 32.45F, 0.05F);
        EXPECT_EQ(bout[knight].move, "flinch");
        EXPECT_TRUE(bout.world.has_status(knight, bout.id<StatusDef>("slow")));
        EXPECT_TRUE(near(bout.run(2).position(knight), -ahead));
        EXPECT_EQ(bout.log.strikes.size(), 1);
    }
}

TEST(BulletAtFighter, IsGuardedOnlyFromTheFrontAndThenLeavesNoStatus) {
    for (const char* bullet : {"bolt", "blast"}) {
        for (const float side : {1.0F, -1.0F}) {
            SCOPED_TRACE(testing::Message() << bullet << " from z = " << side);
            Bout bout(missiles);
            const BodyId knight = bout.add();
            shoot(bout.hold(knight, Button::guard).run(0.5F), ahead * (1.4F * side), bullet);
            const StrikeEvent strike = bout.next_strike();
            EXPECT_EQ(strike.outcome, side > 0 ? Outcome::guarded : Outcome::hit);
            EXPECT_NEAR(strike.stamina_damage, side > 0 ? 26 : 0, 1e-3F);
            EXPECT_EQ(strike.damage > 0, side < 0);
            EXPECT_EQ(bout.world.has_status(knight, bout.id<StatusDef>("slow")),
                      side < 0 && bullet == std::string_view("bolt"));
        }
    }
}

TEST(BulletAtFighter, IsRolledThroughForThirteenFramesAndFliesOn) {
    for (int frame = 0; frame < 20; ++frame) {
        Bout bout(missiles, 30);
        const BodyId knight = bout.add();
        bout.give(knight, {.stick = ahead, .pressed = bit(Button::dodge)})
            .run(static_cast<float>(frame) / 30);
        const Vec3 hips = bout.figure(knight).bones.at(0).position;
        const Shot shot{.bullet = id_from_name("bolt"), .muzzle = {hips + (ahead * 5.0F), -ahead}};
        const BulletId bolt = or_throw(bout.world.fire(shot)).bullets[0];
        EXPECT_THAT(bout.step().outcomes(), ElementsAre(frame < 13 ? Outcome::dodged : Outcome::hit))
            << frame;
        EXPECT_EQ(bout.world.bullet(bolt).has_value(), frame < 13);
        EXPECT_EQ(bout[knight].vitals.hp == 454, frame < 13);
    }
}

void add_heap_of_friends(Bout& bout, Vec3 place) {
    for (int i = 0; i < 600; ++i) {
        or_throw(bout.world.add_body(
            {.shapes = {Shape::sphere({}, 3)}, .pose = {place + Vec3(i * 1e-3, 0, 0)}, .team = 1}));
    }
}

TEST(BulletAtFighter, IsRolledThroughInAHeapToo) {
    Bout bout(missiles, 30);
    const BodyId knight = bout.add();
    bout.give(knight, {.stick = ahead, .pressed = bit(Button::dodge)}).run(0.1F);
    const Vec3 hips = bout.figure(knight).bones.at(0).position;
    add_heap_of_friends(bout, hips);
    const BodyId post = bout.add_post({hips.x, 0, hips.z - 1.5F});
    for (int shot = 0; shot < 100; ++shot) {
        or_throw(bout.world.fire(
            {.bullet = id_from_name("bolt"), .muzzle = {hips + (ahead * 3.0F), -ahead}, .team = 1}));
    }
    EXPECT_EQ(std::ranges::count(bout.step().outcomes(), Outcome::dodged), 100);
    EXPECT_EQ(std::ranges::count(bout.world.events().hits, post, &HitEvent::victim), 100);
}

TEST(Blade, HitsThroughAHeapOfFriendsAsItDoesWithout) {
    const auto strike = [](bool has_heap) {
        Bout bout("", 10);
        for (int i = 0; i < 8; ++i) {
            const Vec3 place(4 * (i % 2), 0, 0.01 * i);
            bout.press(or_throw(bout.world.add_fighter({bout.id<FighterDef>("knight"), place, ahead, 1})),
                       Button::light);
        }
        const BodyId post = bout.add_post(ahead * 1.2F);
        if (has_heap) {
            add_heap_of_friends(bout, {2, 1, 1});
        }
        bout.run(1.5F, [&] { bout.world.move_body(post, {{0.3F * std::sin(9 * bout.now()), 0, 1.2F}}); });
        std::vector<std::tuple<BodyId, float, float>> strikes;
        strikes.reserve(bout.log.strikes.size());
        for (const StrikeEvent& one : bout.log.strikes) {
            strikes.emplace_back(one.attacker, one.time, one.point.x);
        }
        return strikes;
    };
    EXPECT_THAT(strike(true), testing::AllOf(testing::Not(testing::IsEmpty()), testing::Eq(strike(false))));
}

TEST(BulletAtFighter, IsDeflectedOnlyByAMarkedSwingAndOnlyInItsWindow) {
    for (const bool is_marked : {true, false}) {
        const std::string swing = custom_knight("duration = 1\n[[clip.windows]]\nstart = 0.2\nend = 0.4\n"
                                                "attack = 'aura'\ndeflects = " +
                                                testing::PrintToString(is_marked));
        for (const float delay : {0.1F, 0.3F, 0.5F}) {
            Bout bout(missiles + swing);
            shoot(bout.press(bout.add({}, ahead, "custom"), Button::light).run(delay), ahead * 4.0F);
            const bool is_deflected = is_marked && delay == 0.3F;
            EXPECT_EQ(bout.step().log.strikes.empty(), is_deflected) << is_marked << " " << delay;
            EXPECT_EQ(bout.log.ends.at(0).reason, is_deflected ? EndReason::repelled : EndReason::character);
        }
    }
}

TEST(BulletAtFighter, AVolleyKillsOnceAndTheCorpseStopsNothing) {
    Bout bout(missiles);
    const BodyId knight = bout.add();
    for (int i = 0; i < 30; ++i) {
        shoot(bout, ahead * 3.0F);
    }
    EXPECT_EQ(bout.run(3).count(FighterEventType::died), 1);
    EXPECT_EQ(bout.count(FighterEventType::ragdoll), 1);
    bout.log.strikes.clear();
    shoot(bout, bout.position(knight) - ahead, "blast");
    EXPECT_THAT(bout.press(knight, Button::light).run(1).outcomes(), IsEmpty());
    EXPECT_EQ(bout[knight].move, "death");
}

TEST(BulletAtFighter, ACasterHitsItsLockOnAndNotItself) {
    Bout bout;
    const BodyId caster = bout.add({}, ahead, "sorcerer");
    const BodyId knight = bout.add({8, 0, 2});
    const float fp = bout[caster].vitals.fp;
    const StrikeEvent strike =
        bout.give(caster, {.pressed = bit(Button::cast), .target = knight}).next_strike();
    EXPECT_EQ(std::pair(strike.attacker, strike.victim), std::pair(caster, knight));
    EXPECT_GT(strike.damage, 0);
    EXPECT_LT(bout[caster].vitals.fp, fp);
}

TEST(MeleeRule, AParryAndARiposteWorkAtAnyTickRate) {
    for (const float rate : usual_rates) {
        Bout bout("", rate);
        const auto [attacker, defender] = bout.add_pair();
        bout.press(attacker, Button::light).run(0.25F).press(defender, Button::skill);
        ASSERT_EQ(bout.next_strike().outcome, Outcome::parried) << rate;
        const StrikeEvent riposte = bout.run(0.4F).press(defender, Button::light).next_strike();
        EXPECT_EQ(riposte.critical, Critical::riposte) << rate;
        EXPECT_GT(riposte.damage, 100);
    }
}

TEST(MeleeRule, AGuardBreakOpensToARiposte) {
    Bout bout;
    const auto [attacker, defender] = bout.add_pair();
    bout.hold(defender, Button::guard).press(attacker, Button::kick).world.set_vitals(defender, {454, 0, 20});
    ASSERT_EQ(bout.next_strike().outcome, Outcome::guard_broken);
    bout.run(1.3F, [&, id = attacker] { bout.press(id, Button::light); });
    EXPECT_EQ(bout.run(1).log.strikes.at(1).critical, Critical::riposte);
}

TEST(MeleeRule, NoBackstabReachesThroughAWall) {
    Bout bout;
    bout.add_ground();
    bout.add_quad({-5, 0, 0.5F}, {10, 0, 0}, {0, 5, 0});
    const BodyId attacker = bout.add();
    bout.add(ahead);
    EXPECT_EQ(bout.press(attacker, Button::light).step()[attacker].move, "light 1");
}

TEST(MeleeRule, TwoWhoBackstabAtOnceSeizeTheirVictimOnlyOnce) {
    Bout bout;
    bout.add(ahead);
    bout.press(bout.add({-0.42F, 0, 0}), Button::light).press(bout.add({0.42F, 0, 0}), Button::light);
    EXPECT_EQ(std::ranges::count(bout.run(3).log.strikes, Critical::backstab, &StrikeEvent::critical), 1);
}

TEST(MeleeRule, StaminaReturnsAtRestAFifthAsFastBehindAGuardAndNotInASwing) {
    for (const float rate : usual_rates) {
        for (const auto& [button, gain] :
             {std::pair(Button::none, 45.0F), {Button::guard, 9.0F}, {Button::light, -20.0F}}) {
            Bout bout("", rate);
            const BodyId knight = bout.add();
            bout.hold(knight, button).world.set_vitals(knight, {454, 0, 30});
            EXPECT_NEAR(bout.run(1)[knight].vitals.stamina, 30 + gain, 0.01F) << rate;
        }
    }
}

TEST(MeleeRule, ASpentSprinterDoesNotFlickerBetweenSprintAndWalk) {
    Bout bout;
    const BodyId knight = bout.add();
    bout.give(knight, {.stick = ahead, .held = bit(Button::sprint)}).run(12).log.fighters.clear();
    EXPECT_LE(bout.run(10).count(FighterEventType::move, "sprint"), 10);
}

TEST(MeleeRule, PoisonDrainsAlikeAtAnyTickRate) {
    for (const float rate : {1.0F, 7.5F, 20.0F, 29.97F, 144.0F}) {
        Bout bout("", rate);
        const BodyId knight = bout.add();
        for (int dose = 0; dose < 4; ++dose) {
            bout.world.add_status(knight, bout.id<StatusDef>("poison"));
        }
        EXPECT_NEAR(bout.run(25)[knight].vitals.hp, 454 - (20 * 4), 4) << rate;
    }
}

TEST(MeleeRule, TheWallsMaterialIsNamedBehindAHullThatStopsOnlyBodies) {
    for (const float rate : usual_rates) {
        Bout bout("", rate);
        bout.add_ground();
        bout.add_quad({-5, 0, 0.5F}, {10, 0, 0}, {0, 5, 0}, {.id = 29, .blocks_weapons = false});
        bout.add_quad({-5, 0, 0.55F}, {10, 0, 0}, {0, 5, 0}, {.id = 7});
        const BodyId knight = bout.add();
        EXPECT_EQ(bout.press(knight, Button::light).next_strike().surface.id, 7) << rate;
        EXPECT_EQ(bout[knight].move, "bounce");
        EXPECT_NEAR(bout.position(knight).z, 0.1F, 0.01F);
    }
}

TEST(MeleeRule, APlungeHitsWhoeverStandsBelowAndLandsBesideThem) {
    for (const float rate : usual_rates) {
        Bout bout("", rate);
        bout.add_ground();
        const BodyId below = bout.add();
        const BodyId above = bout.add({0, 8, -0.2F});
        EXPECT_EQ(bout.run(0.2F).press(above, Button::light).next_strike().victim, below) << rate;
        EXPECT_EQ(bout.run(3)[above].move, "idle");
        EXPECT_GT(glm::distance(bout.position(above), bout.position(below)), 0.79F);
    }
}

TEST(MeleeLevel, ALongFallEndsOnAThinFloorAndGoesOnWhenThatIsRemoved) {
    for (const float rate : {1.0F, 20.0F, 144.0F}) {
        Bout bout("", rate);
        const MeshId floor = bout.add_ground();
        bout.add_quad({-5, -500, -5}, {0, 0, 10}, {10, 0, 0}); // Without any level there is no gravity.
        const BodyId knight = bout.add({0, 300, 0});
        EXPECT_TRUE(near(bout.run(10).position(knight), {})) << rate;
        EXPECT_EQ(bout.count(FighterEventType::landed), 1);
        bout.world.remove_mesh(floor);
        EXPECT_LT(bout.run(1).position(knight).y, -9);
    }
}

TEST(MeleeLevel, NobodyFallsThroughACrackInTheFloor) {
    Bout bout;
    bout.add_quad({-5, 0, -5}, {0, 0, 10}, {4.99F, 0, 0});
    bout.add_quad({0.01F, 0, -5}, {0, 0, 10}, {5, 0, 0});
    const BodyId knight = bout.add();
    bout.give(knight, {.stick = ahead}).run(1);
    EXPECT_TRUE(near(bout.position(knight), ahead * 2.6F, 0.05F));
    EXPECT_EQ(bout.count(FighterEventType::landed), 0);
}

TEST(MeleeLevel, StairsAreSprintedUpAndDownAtAnyTickRate) {
    for (const float rate : {10.0F, 20.0F, 60.0F, 144.0F}) {
        Bout bout("", rate);
        bout.add_ground();
        for (int i = 0; i < 10; ++i) {
            const Vec3 foot = Vec3(-2, 0, 1) + (Vec3(0, 0.2F, 0.3F) * static_cast<float>(i));
            bout.add_quad(foot, {4, 0, 0}, {0, 0.2F, 0});
            bout.add_quad(foot + Vec3(0, 0.2F, 0), {4, 0, 0}, {0, 0, i < 9 ? 0.3F : 20});
        }
        const BodyId knight = bout.add();
        bout.give(knight, {.stick = ahead, .held = bit(Button::sprint)}).run(1.5F);
        EXPECT_NEAR(bout.position(knight).y, 2, 1e-3F) << rate;
        bout.give(knight, {.stick = -ahead, .held = bit(Button::sprint)}).run(2);
        EXPECT_NEAR(bout.position(knight).y, 0, 1e-3F) << rate;
        EXPECT_TRUE(rate < 20 || bout.count(FighterEventType::landed) == 0) << rate;
    }
}

TEST(MeleeLevel, NobodyIsCaughtInASteepGully) {
    Bout bout;
    bout.add_quad({0, 0, -20}, {0, 0, 40}, {2, 6, 0});
    bout.add_quad({0, 0, -20}, {0, 0, 40}, {-2, 6, 0});
    const BodyId knight = bout.add({0.5F, 5, 0});
    bout.run(2).give(knight, {.stick = ahead}).run(2);
    EXPECT_GT(bout.position(knight).z, 1);
    EXPECT_GE(bout.position(knight).y, 0);
}

TEST(MeleeLevel, AHostsOwnPhysicsCanBeTheLevel) {
    const auto floor_at_one = [](std::span<const Sweep> sweeps, std::span<Contact> contacts) {
        for (std::size_t i = 0; i < sweeps.size(); ++i) {
            const Sweep& sweep = sweeps[i];
            const float room = sweep.from.y - sweep.radius - 1;
            if (const float fall = sweep.from.y - sweep.to.y; room >= 0 && fall > room) {
                contacts[i] = {room / fall, {sweep.to.x, 1, sweep.to.z}, {0, 1, 0}};
            }
        }
    };
    Bout bout;
    bout.world = or_throw(World::create(bout.world.catalog(), {.level_hook = floor_at_one}));
    const BodyId knight = bout.add({0, 3, 0});
    EXPECT_TRUE(near(bout.run(1).give(knight, {.stick = ahead}).run(1).position(knight), {0, 1, 2.6F}));
}

TEST(MeleeLevel, AMobThatPressesOnOneFighterInACornerDoesNotMerge) {
    Bout bout;
    bout.add_ground();
    bout.add_quad({}, {20, 0, 0}, {0, 5, 0});
    bout.add_quad({}, {0, 0, 20}, {0, 5, 0});
    std::vector<BodyId> mob(16);
    for (std::size_t i = 0; i < mob.size(); ++i) {
        mob[i] = bout.add(Vec3(i % 4, 0, i / 4) + Vec3(0.5F, 0, 0.7F));
        bout.give(mob[i], {.stick = {-1, 0, -1}});
    }
    bout.run(8);
    float closest = unlimited;
    for (std::size_t i = 0; i < mob.size(); ++i) {
        const Vec3 at = bout.position(mob[i]);
        EXPECT_GT(std::min(at.x, at.z), 0.39F);
        for (std::size_t j = 0; j < i; ++j) {
            closest = std::min(closest, glm::distance(at, bout.position(mob[j])));
        }
    }
    EXPECT_GT(closest, 0.7F);
}

} // namespace
} // namespace riposte::test
