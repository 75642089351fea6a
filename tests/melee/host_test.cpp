// What a host or an author may do to fighters, rightly or wrongly.

#include "melee/bout.hpp"

namespace riposte::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

constexpr float not_a_number = std::numeric_limits<float>::quiet_NaN();

TEST(MeleeHost, HostileNumbersAreRefusedAndChangeNothing) {
    Bout bout;
    const BodyId fighter = bout.add();
    const DefId knight = bout.id<FighterDef>("knight");
    const std::vector<Pose> rest = bout.figure(fighter).bones;
    World& world = bout.world;
    const std::uint64_t hash = world.hash();
    for (const float bad : {not_a_number, unlimited, -unlimited, 1e30F}) {
        SCOPED_TRACE(bad);
        EXPECT_FALSE(world.add_fighter({knight, {bad, 0, 0}}));
        EXPECT_FALSE(world.add_fighter({knight, {}, {0, 0, bad}}));
        EXPECT_FALSE(world.set_input(fighter, {.stick = {bad, 0, 0}}));
        EXPECT_FALSE(world.move_body(fighter, {{0, bad, 0}}));
        EXPECT_FALSE(world.teleport_body(fighter, {{}, {bad, 0, 0, 0}}));
        std::vector<Pose> bones = rest;
        bones.back().position.x = bad;
        EXPECT_FALSE(world.pose_fighter(fighter, bones));
    }
    EXPECT_FALSE(world.pose_fighter(fighter, std::span(rest).first(2)));
    EXPECT_FALSE(world.pose_shapes(fighter, bout.figure(fighter).capsules));
    EXPECT_FALSE(world.set_vitals(fighter, {1, not_a_number, 1}));
    EXPECT_FALSE(world.nearest_enemy(fighter, not_a_number));
    EXPECT_FALSE(world.add_fighter({12'345}));
    EXPECT_FALSE(world.add_fighter({.fighter = knight, .opponent = 12'345}));
    EXPECT_FALSE(world.set_opponent(fighter, 12'345));
    EXPECT_FALSE(world.add_status(fighter, 12'345));
    EXPECT_EQ(world.hash(), hash);
}

TEST(MeleeHost, OddButLegalInputLeavesEverythingFinite) {
    Bout bout;
    bout.add_ground();
    const std::array fighters{bout.add(), bout.add({}, {}), bout.add({}, {0, 1, 0}, "sorcerer"),
                              bout.add({9e6F, 0, -9e6F})};
    Random random(3);
    bout.run(5, [&] {
        for (const BodyId fighter : fighters) {
            const float length = std::array{0.0F, 1e-42F, 1e-20F, 1e6F}.at(random.below(4));
            bout.give(fighter, {random.direction() * length, static_cast<Buttons>(random.below(0x10000)),
                                static_cast<Buttons>(random.below(0x10000)), fighters.at(random.below(4)),
                                0xFFFF'FFFFU});
        }
    });
    for (const BodyId fighter : fighters) {
        EXPECT_NEAR(glm::length(bout.facing(fighter)), 1, 1e-3F);
        EXPECT_LT(glm::length(bout.figure(fighter).capsules.at(0).a), 2e7F);
    }
    EXPECT_GT(glm::distance(bout.position(fighters[0]), bout.position(fighters[1])), 0.79F);
}

TEST(MeleeHost, StaleIdsAndPlainBodiesAreNoFighters) {
    Bout bout;
    World& world = bout.world;
    const BodyId stale = bout.add();
    ASSERT_TRUE(world.remove_body(stale));
    const BodyId heir = bout.add();
    ASSERT_EQ(heir.index, stale.index);
    const DefId slow = bout.id<StatusDef>("slow");
    ASSERT_TRUE(world.add_status(heir, slow));
    Figure figure;
    for (const BodyId id : {stale, bout.add_post(ahead), BodyId{}, BodyId{1'000'000, 1}}) {
        EXPECT_FALSE(world.fighter(id) || world.figure(id, figure) || world.nearest_enemy(id, 100));
        EXPECT_FALSE(world.set_input(id, {}) || world.set_opponent(id, no_def) || world.pose_fighter(id, {}));
        EXPECT_FALSE(world.set_vitals(id, {}) || world.add_status(id, slow) ||
                     world.remove_status(id, slow) || world.has_status(id, slow));
    }
    bout.give(heir, {.stick = {1, 0, 0}, .target = stale}).run(1);
    EXPECT_TRUE(near(bout.facing(heir), {1, 0, 0}));
}

TEST(MeleeHost, EitherFighterMayBeRemovedDuringASwingOrABackstab) {
    for (int ticks = 0; ticks < 60; ticks += 6) {
        for (const int variant : {0, 1, 2, 3}) {
            Bout bout;
            const std::array pair{bout.add(), bout.add(ahead, variant < 2 ? -ahead : ahead)};
            bout.press(pair[0], Button::light).run(static_cast<float>(ticks) * dt).log.strikes.clear();
            ASSERT_TRUE(bout.world.remove_body(pair.at(variant % 2)));
            const BodyId heir = bout.add({50, 0, 0});
            EXPECT_THAT(bout.run(3.5F).outcomes(), IsEmpty());
            EXPECT_EQ(bout[pair.at(1 - (variant % 2))].move, "idle");
            EXPECT_EQ(bout[heir].vitals.hp, bout[heir].most.hp);
        }
    }
}

TEST(MeleeHost, ACatalogSwappedDuringASwingGivesOneHitOfTheOldOrTheNewStrength) {
    const Catalog& stronger = pack_with("[[attack]]\nname = 'cut'\npercent.physical = 300");
    std::set<float> damages;
    for (int ticks = 0; ticks < 50; ticks += 5) {
        Bout bout;
        const BodyId attacker = bout.add_pair().first;
        bout.press(attacker, Button::light).run(static_cast<float>(ticks) * dt).world.set_catalog(stronger);
        ASSERT_THAT(bout.run(2).outcomes(), ElementsAre(Outcome::hit)) << ticks;
        damages.insert(bout.log.strikes[0].damage);
        EXPECT_EQ(bout[attacker].move, "idle");
    }
    EXPECT_EQ(damages.size(), 2);
}

TEST(MeleeHost, ASwapMayTakeAwayAMoveOrAFighter) {
    Bout bout(custom_knight("duration = 5"));
    const auto [custom, knight] = bout.add_pair("custom");
    const BodyId corpse = bout.add({9, 0, 0});
    bout.world.set_vitals(corpse, {});
    bout.press(custom, Button::light).press(knight, Button::heavy).run(0.2F);
    bout.world.set_catalog(pack_with("[[fighter]]\nname = 'knight'\nright.weapon = 'staff'"));
    EXPECT_FALSE(bout.world.fighter(custom) || bout.world.body_pose(custom));
    EXPECT_EQ(bout.run(3)[knight].move, "idle");
    EXPECT_EQ(bout[corpse].move, "death");
}

TEST(MeleeHost, AHostsOwnAnimationCarriesTheBladeAndTheHurtCapsules) {
    Bout bout;
    const auto [attacker, victim] = bout.add_pair();
    const auto lift = [&](BodyId fighter) {
        std::vector<Pose> bones = bout.figure(attacker).bones;
        std::ranges::for_each(bones, [](Pose& bone) { bone.position.y = 5; });
        EXPECT_TRUE(bout.world.pose_fighter(fighter, bones));
    };
    lift(victim);
    EXPECT_THAT(bout.press(attacker, Button::light).run(2).outcomes(), IsEmpty());
    bout.world.teleport_body(attacker, {});
    lift(attacker);
    EXPECT_THAT(bout.step().press(attacker, Button::light).run(2).outcomes(), ElementsAre(Outcome::hit));
    ASSERT_TRUE(bout.world.pose_fighter(victim, {}));
    EXPECT_LT(bout.step().figure(victim).capsules.at(0).a.y, 1.5F);
}

TEST(MeleeHost, ADeadFighterGoesBackToRestWhenItsHostStopsPosingIt) {
    Bout bout;
    const BodyId fighter = bout.add();
    bout.world.set_vitals(fighter, {});
    const Vec3 lying = bout.run(3).figure(fighter).capsules.at(0).a;
    bout.world.pose_fighter(fighter, std::vector(bout.figure(fighter).bones.size(), Pose{{0, 5, 0}}));
    bout.step().world.pose_fighter(fighter, {});
    EXPECT_TRUE(near(bout.step().figure(fighter).capsules.at(0).a, lying));
}

TEST(MeleeContent, AMistakeIsNamedWithItsPlace) {
    const auto row = [](const char* table, const char* name, const char* text) {
        return std::string("[[") + table + "]]\nname = '" + name + "'\n" + text;
    };
    const std::vector<std::pair<std::string, std::vector<std::string>>> mistakes{
        {row("clip", "cut", "tracks = [{ bone = 'chset', times = [0], rotations = [[0, 0, 0]] }]"),
         {"clip 'cut'", "tracks[", "'chset'", "'chest'"}},
        {row("skeleton", "mannequin", "capsules = [{ bone = 'tail' }]"),
         {"mannequin", "capsules[", "'tail'"}},
        {row("fighter", "knight", "right.socket = 'rigt_hand'"),
         {"right.socket", "'rigt_hand'", "'right_hand'"}},
        {row("attack", "cut", "shapes = [{ from = 'pommel' }]"), {"attack 'cut'", "'pommel'"}},
        {row("move_set", "mine", "moves = [{ name = 'a', clip = 'chopp' }]"),
         {"moves[", "'chopp'", "'chop'"}},
        {row("move_set", "shield", "moves = [{ name = 'parry' }]"), {"'parry'", "clip"}},
        {row("fighter", "knight", "right.weapon = 'swrd'"), {"right.weapon", "'swrd'", "'sword'"}},
        {row("clip", "mine", "windows = [{ start = 0.1, end = 0.2, attack = 'cutt' }]"),
         {"windows[", "'cutt'"}},
        {row("clip", "mine", "windows = [{ start = 0.6, end = 0.4 }]"), {"windows[", "before it starts"}},
        {row("clip", "mine", "duration = 1\nwindows = [{ start = 14, end = 18 }]"), {"windows[", "seconds"}},
        {row("move_set", "mine", "base = 'body'\ntransitions = [{ press = 'light', to = 'rol' }]"),
         {"transitions[", "'rol'", "'roll'"}},
        {row("move_set", "mine", "base = 'body'\ntransitions = [{ press = 'light' }]"),
         {"transitions[", ".to"}},
        {row("move_set", "mine", "base = 'mine'"), {"move_set 'mine'", "base"}},
        {row("fighter", "mine", "skeleton = 'mannequin'\nhp = 1"), {"fighter 'mine'", "idle"}},
        {row("fighter", "knight", "radius = nan"), {"radius"}},
    };
    for (const auto& [toml, words] : mistakes) {
        const Result<Catalog> catalog = read_with_pack(toml);
        const std::string message = catalog ? "it was accepted" : catalog.error().text();
        EXPECT_THAT(message, testing::ContainsRegex("mine\\.toml:[0-9]+")) << toml;
        for (const std::string& word : words) {
            EXPECT_THAT(message, HasSubstr(word)) << toml;
        }
    }
}

} // namespace
} // namespace riposte::test
