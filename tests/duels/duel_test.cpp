// Whole fights through the real program, on the built-in pack and on the Dark Souls 3 files.

#include "cli/program.hpp"

#include <set>

namespace riposte::test {
namespace {

using testing::Contains;
using testing::DoubleNear;
using testing::Each;
using testing::ElementsAre;
using testing::SizeIs;
using Texts = std::vector<std::string>;
using Numbers = std::vector<double>;

const std::string regulation = "melee/ds3/gameparam_reg135.parambnd.dcx ";
const std::string timelines = "melee/ds3/anim/c0000.anibnd.dcx ";
const std::string no_regeneration = " --rules content/rules/no-regeneration.toml";
const std::string both_fight = " --attacker-does fight --defender-does fight --seconds 300";

template <class List> List column(const Json& rows, const char* key, std::size_t most = SIZE_MAX) {
    List values;
    for (std::size_t i = 0; i < std::min(most, rows.size()); ++i) {
        values.push_back(rows[i].at(key));
    }
    return values;
}

Json those(const Json& rows, const char* key, const std::string& value) {
    Json found = Json::array();
    for (const Json& row : rows) {
        if (row.at(key) == value) {
            found.push_back(row);
        }
    }
    return found;
}

auto about(double value) {
    return DoubleNear(value, 0.006);
}

struct Setting {
    std::string name;
    std::string sources;
    std::string hollow;
    std::string boss;
};

/// The knight's figures are the same wherever they come from.
class Duel : public Program, public testing::WithParamInterface<Setting> {
protected:
    void SetUp() override {
        if (!GetParam().sources.empty()) {
            RIPOSTE_NEEDS_TEST_DATA();
        }
        Program::SetUp();
    }
    static Json duel(const std::string& options) { return json("duel " + GetParam().sources + options); }
    static Json hits(const std::string& options) { return duel(options).at("hits"); }
};

TEST_P(Duel, TenLightAttacksKillAKnight) {
    const Json fight = duel("");
    for (const char* side : {"attacker", "defender"}) {
        const Json& knight = fight.at(side);
        EXPECT_EQ(knight.at("max_hp"), 454);
        EXPECT_EQ(knight.at("max_fp"), 93);
        EXPECT_EQ(knight.at("max_stamina"), 95);
        EXPECT_THAT(knight.at("attack_rating").get<double>(), about(124.761));
        EXPECT_THAT(knight.at("defence").get<double>(), about(88.394));
    }
    const Json& all = fight.at("hits");
    EXPECT_THAT(column<Numbers>(all, "damage"), AllOf(SizeIs(10), Each(about(48.745))));
    EXPECT_THAT(column<Texts>(all, "move", 4), ElementsAre("light 1", "light 2", "light 3", "light 2"));
    EXPECT_THAT(all.at(0).at("time_s").get<double>(),
                AllOf(testing::Ge(14 / 30.0 - 1e-5), testing::Le(18 / 30.0)));
    EXPECT_EQ(fight.at("defender").at("hp"), 0);
    EXPECT_EQ(fight.at("finished"), true);
}

TEST_P(Duel, EightKillUnderTheStandInRules) {
    const Json fight = duel("--rules content/rules/stand-in.toml");
    EXPECT_THAT(fight.at("defender").at("defence").get<double>(), about(52.555));
    EXPECT_EQ(fight.at("defender").at("max_stamina"), 96);
    EXPECT_THAT(column<Numbers>(fight.at("hits"), "damage"), AllOf(SizeIs(8), Each(about(62.76))));
}

TEST_P(Duel, TheFifthBlockedHitBreaksTheGuard) {
    const Json all = hits("--defender-does guard" + no_regeneration);
    EXPECT_THAT(column<Texts>(all, "outcome"),
                ElementsAre("guarded", "guarded", "guarded", "guarded", "guard_broken"));
    EXPECT_THAT(column<Numbers>(all, "stamina_damage"), Each(about(23.4)));
    EXPECT_THAT(column<Numbers>(all, "damage"), Each(0.0));
}

TEST_P(Duel, TheFourteenthHitBreaksTheBoss) {
    const Json all = hits("--defender " + GetParam().boss);
    EXPECT_THAT(column<Texts>(all, "reaction", 13), Each("none"));
    EXPECT_EQ(all.at(13).at("reaction"), "poise_break");
    EXPECT_GT(all.at(13).at("time_s"), 10.0); // Past its recovery time, which each hit therefore restarted.
}

TEST_P(Duel, EachScriptLeadsToItsOutcome) {
    EXPECT_THAT(column<Texts>(hits("--defender-does parry --seconds 9"), "outcome"),
                AllOf(SizeIs(4), Each("parried")));
    EXPECT_EQ(hits("--defender-does dodge --seconds 1").at(0).at("outcome"), "dodged");
    EXPECT_THAT(column<Texts>(hits("--wall 0.6 --seconds 3"), "outcome"),
                AllOf(Not(IsEmpty()), Each("wall")));
    EXPECT_EQ(hits("--defender-does guard --attacker " + GetParam().hollow).at(0).at("outcome"), "flicked");
    EXPECT_THAT(column<Texts>(hits("--defender-does parry --attacker " + GetParam().hollow), "outcome"),
                Contains("parried"));

    const Json trade = hits("--defender-does attack --seconds 1");
    EXPECT_THAT(column<Texts>(trade, "victim"), testing::UnorderedElementsAre("attacker", "defender"));
    const Json swings = those(duel("--attacker-does idle --defender-does attack --seconds 7").at("events"),
                              "type", "plan_began");
    EXPECT_THAT(column<Numbers>(swings, "time_s"), ElementsAre(DoubleNear(0, 0.05), DoubleNear(2, 0.05),
                                                               DoubleNear(4, 0.05), DoubleNear(6, 0.05)));
}

TEST_P(Duel, HeavyAttacksAreReleasedOrCharged) {
    EXPECT_THAT(column<Texts>(hits("--attacker-does r2"), "move", 2),
                ElementsAre("heavy 1 release", "heavy 2 release"));
    const Json charged = hits("--attacker-does charged");
    EXPECT_THAT(column<Texts>(charged, "move", 2), ElementsAre("heavy 1", "heavy 2"));
    EXPECT_THAT(column<Numbers>(charged, "damage"), Each(testing::Gt(99)));
}

TEST_P(Duel, MovesPredictsWhatTheDuelShows) {
    const Json moves = json("moves " + GetParam().sources).at("moves");
    const Json first = those(moves, "name", "light 1").at(0);
    EXPECT_EQ(first.at("stamina"), 20);
    EXPECT_EQ(first.at("hits_to_kill"), 10);
    EXPECT_EQ(first.at("hits_to_break_guard"), 5);
    const Json window = those(first.at("windows"), "type", "attack").at(0);
    EXPECT_THAT(window.at("start_s").get<double>(), about(0.467));
    EXPECT_THAT(window.at("end_s").get<double>(), about(0.6));
    for (const char* options : {"--attacker-does r2", "--attacker-does charged", "--two-handed"}) {
        const Json hit = hits(options).at(0);
        EXPECT_EQ(those(moves, "name", hit.at("move")).at(0).at("damage"), hit.at("damage")) << options;
    }
    const Json on_boss = json("moves " + GetParam().sources + "--defender " + GetParam().boss).at("moves");
    EXPECT_EQ(those(on_boss, "name", "light 1").at(0).at("hits_to_stagger"), 14);
}

TEST_P(Duel, OpponentsFightToTheDeath) {
    for (const std::string& defender :
         {std::string(), " --defender " + GetParam().hollow, " --defender " + GetParam().boss}) {
        std::set<std::string> victims;
        std::set<std::string> hashes;
        for (const char* seed : {"1", "2", "3"}) {
            const Json fight = duel(both_fight + defender + " --seed " += seed);
            EXPECT_EQ(fight.at("finished"), true) << defender << seed;
            EXPECT_TRUE(fight.at("attacker").at("hp") == 0 || fight.at("defender").at("hp") == 0)
                << defender << seed;
            for (const Json& hit : fight.at("hits")) {
                victims.insert(hit.at("victim").get<std::string>());
            }
            hashes.insert(fight.at("hash").get<std::string>());
        }
        EXPECT_THAT(victims, SizeIs(2)) << defender;
        EXPECT_THAT(hashes, SizeIs(3)) << defender;
    }
    EXPECT_EQ(duel(both_fight), duel(both_fight));
}

TEST_P(Duel, TheTickRateChangesNoFigure) {
    for (const std::string rate : {"20", "144"}) {
        EXPECT_THAT(column<Numbers>(hits("--rate " + rate), "damage"), AllOf(SizeIs(10), Each(about(48.745))))
            << rate;
    }
}

INSTANTIATE_TEST_SUITE_P(Sources, Duel,
                         testing::Values(Setting{"BuiltIn", "", "hollow", "boss"},
                                         Setting{"Regulation", regulation, "npc:143000", "npc:511000"},
                                         Setting{"WithTimelines", regulation + timelines, "npc:143000",
                                                 "npc:511000"}),
                         [](const testing::TestParamInfo<Setting>& setting) { return setting.param.name; });

class Scene : public Program {
protected:
    /// A knight at the origin with these keys, and `rest` after it.
    static Json play(const std::string& keys, const std::string& rest) {
        write_content("scene.toml", "[[fighter]]\nname = 'hero'\n" + keys + "\n" + rest);
        return json("run scene.toml");
    }
    static std::string foe_at(const std::string& z, const std::string& keys = "facing = [0, 0, -1]") {
        return "[[fighter]]\nname = 'foe'\nposition = [0, 0, " + z + "]\n" + keys + "\n";
    }
};

TEST_F(Program, GameRowsGiveThePublishedDamageAndSayWhoseTimelinesPlay) {
    RIPOSTE_NEEDS_TEST_DATA();
    const Json gundyr = json("duel " + regulation + timelines + "--attacker 3000 --defender npc:511000");
    EXPECT_EQ(gundyr.at("defender").at("max_hp"), 1037);
    EXPECT_THAT(column<Numbers>(gundyr.at("hits"), "damage"), Each(about(52.055)));
    EXPECT_THAT(column<Numbers>(json("duel " + regulation + "--defender npc:143000").at("hits"), "damage"),
                ElementsAre(about(73.49), about(73.49)));

    const Outcome real = run("duel " + regulation + timelines + "--defender npc:511000");
    EXPECT_THAT(real.out, AllOf(HasSubstr("timelines from a23"), HasSubstr("retimed"),
                                HasSubstr("npc:511000 plays the built-in timelines")));
    EXPECT_THAT(real.err, IsEmpty());
    EXPECT_THAT(run("moves " + regulation + "--weapon 6020000").out,
                HasSubstr("6020000 plays the built-in timelines"));
    expect_refusal("duel " + regulation + "--defender 511000", 1, "did you mean 'npc:511000'");
}

TEST_F(Program, TheLogSaysWhy) {
    const Outcome guard = run("duel --defender-does guard" + no_regeneration);
    EXPECT_THAT(guard.out, AllOf(HasSubstr("the guard takes 23.4 stamina and has 71.6 left"),
                                 HasSubstr("the guard needed 23.4 stamina and had 1.4")));
    EXPECT_THAT(guard.out, HasSubstr("rules that differ from the defaults: stamina_regen_rate\n"));
    EXPECT_THAT(guard.err, IsEmpty());
    EXPECT_THAT(run("duel --defender boss").out,
                AllOf(HasSubstr("super armour holds at 176 of 190"), HasSubstr("super armour breaks"),
                      HasSubstr("dead after 20 hits")));
    EXPECT_THAT(run("duel --weapon greatsword --two-handed --defender-does attack").out,
                HasSubstr("hyper armour holds"));
    EXPECT_THAT(run("moves").out,
                testing::ContainsRegex("14-18 +20 +28 +28 +20 +48.7 +10.5 +23.4 +10 +1 +5 +light 1\n"));
}

TEST_F(Program, EveryBuiltInFighterCanKillAKnight) {
    for (const std::string kind : {"knight", "sorcerer", "hollow", "boss"}) {
        EXPECT_EQ(json("duel --attacker-does fight --attacker " + kind).at("defender").at("hp"), 0) << kind;
    }
}

TEST_F(Program, AFileChangesThePack) {
    write_content("keen.toml", "[[weapon]]\nname = 'sword'\nattack.physical = 220");
    EXPECT_THAT(json("duel keen.toml").at("attacker").at("attack_rating").get<double>(), about(2 * 124.761));
}

TEST_F(Scene, EveryWayToAttackConnects) {
    const std::string sprint = "{ hold = 0.6, button = 'sprint', stick = [0, 0, 1] }, ";
    const std::vector<std::array<std::string, 3>> ways{
        {"running attack", sprint + "{ at = 0.5, button = 'light' }", "6"},
        {"jumping attack", sprint + "{ at = 0.5, button = 'heavy' }", "6"},
        {"jumping attack", "{ button = 'jump' }", "3.2"},
        {"rolling attack", "{ button = 'dodge', stick = [0, 0, 1] }, { at = 0.5, button = 'light' }", "5"},
        {"kick", "{ button = 'kick' }", "1.4"},
        {"two-handed light 1", "{ button = 'grip' }, { at = 0.2, button = 'light' }", "2"},
        {"two-handed heavy 1", "{ button = 'grip' }, { at = 0.5, hold = 2, button = 'heavy' }", "2"},
        {"two-handed heavy 1 release", "{ button = 'grip' }, { at = 0.5, button = 'heavy' }", "2"},
    };
    for (const std::string weapon : {"weapon = 'sword'", "weapon = 'greatsword'"}) {
        for (const auto& [move, input, z] : ways) {
            const Json scene = play(weapon + "\ninput = [" += input + "]", foe_at(z));
            EXPECT_THAT(column<Texts>(scene.at("hits"), "move"), ElementsAre(move)) << weapon;
        }
    }
}

TEST_F(Scene, ABackTurnedIsStabbedAndAGuardTurnedAwayIsNone) {
    const std::string strike = "input = [{ at = 0.5, button = 'light' }]";
    EXPECT_THAT(column<Texts>(play(strike, foe_at("1", "locks_on = false")).at("hits"), "critical"),
                ElementsAre("backstab"));
    const Json hit = play(strike, foe_at("1.8", "locks_on = false\ndoes = 'guard'")).at("hits").at(0);
    EXPECT_EQ(hit.at("why"), "outside the guard's angle; small reaction from behind");
}

TEST_F(Scene, ACatalystRaisesASpellThatCostsAShieldStamina) {
    const std::string cast = "kind = 'sorcerer'\ninput = [{ button = 'cast' }]";
    const Json on_body = play(cast, "[[body]]\nposition = [0, 0, 8]").at("hits").at(0);
    EXPECT_GT(on_body.at("damage"), 85 * 1.2);
    EXPECT_LT(on_body.at("damage"), 85 * 1.4);
    const Json open = play(cast, foe_at("8")).at("hits").at(0);
    const Json guarded = play(cast, foe_at("8", "does = 'guard'")).at("hits").at(0);
    EXPECT_EQ(guarded.at("outcome"), "guarded");
    EXPECT_GT(guarded.at("stamina_damage"), 0);
    EXPECT_THAT(guarded.at("damage").get<double>(), about(open.at("damage").get<double>() / 2));
}

TEST_F(Scene, ARunLastsUntilAPoisonHasWornOff) {
    write_content("dart.toml", "[[bullet]]\nname = 'dart'\nhit.effects = ['poison']");
    fs::create_directory("scenes");
    write_content("scenes/trap.toml",
                  "sources = ['../dart.toml']\n[[fighter]]\nposition = [0, 0, 5]\n"
                  "[[emitter]]\nname = 'trap'\nbullet = 'dart'\nshots = 4\ninterval = 0.5");
    const Json scene = json("run scenes/trap.toml");
    EXPECT_THAT(column<Texts>(scene.at("hits"), "who"), AllOf(SizeIs(4), Each("trap")));
    EXPECT_THAT(scene.at("seconds").get<double>(), DoubleNear(21.75, 0.2));
    EXPECT_THAT(scene.at("fighters").at(0).at("hp").get<double>(), DoubleNear(454 - 80, 4.1));
    EXPECT_EQ(json("run scenes/trap.toml --seconds 3").at("finished"), false);
}

TEST_F(Scene, AWallNamesItsMaterialAndAHullStopsOnlyBodies) {
    const std::string strike = "input = [{ button = 'light' }]";
    const std::string wall = "[[block]]\ncentre = [0, 1.5, 0.6]\nsize = [6, 3, 0.1]\nmaterial.id = 7\n";
    EXPECT_EQ(play(strike, wall).at("hits").at(0).at("material"), 7);
    const Json through = play(strike, wall + "material.blocks_weapons = false");
    EXPECT_THAT(through.at("hits"), IsEmpty());
    EXPECT_THAT(column<Texts>(through.at("events"), "type"), Contains("miss"));
    EXPECT_LT(through.at("fighters").at(0).at("position").at(2), 0.2);
}

TEST_F(Scene, ThePracticeTargetActsEveryTwoSeconds) {
    for (const auto& [opponent, move] :
         {std::pair("guard", "guard"), {"attack", "light 1"}, {"parry", "parry"}}) {
        const Json scene = play("", foe_at("25", "opponent = 'practice " + std::string(opponent) + "'"));
        EXPECT_THAT(those(those(scene.at("events"), "type", "move"), "move", move), SizeIs(30)) << opponent;
    }
}

TEST_F(Scene, TheExamplesDoWhatTheySay) {
    const Json riposte = json("run examples/scenes/riposte.toml").at("hits");
    EXPECT_THAT(column<Texts>(riposte, "outcome"), ElementsAre("guarded", "parried", "hit", "dodged"));
    EXPECT_EQ(riposte.at(2).at("critical"), "riposte");

    const Json ambush = json("run examples/scenes/ambush.toml");
    EXPECT_EQ(ambush.at("hits").at(0).at("move"), "plunge");
    EXPECT_THAT(column<Texts>(ambush.at("hits"), "who"), AllOf(Contains("Sorcerer"), Contains("Trap")));
    EXPECT_THAT(column<Texts>(those(ambush.at("events"), "type", "died"), "who"),
                ElementsAre("Sentry", "Patrol"));
}

} // namespace
} // namespace riposte::test
