// The commands of the real program, and their refusals.

#include "cli/program.hpp"

#include <riposte/fields.hpp>

#include <pugixml.hpp>

#include <algorithm>

namespace riposte::test {
namespace {

/// At 10 m/s it touches the dummy, whose front is at 9.6 m, after 0.95 s.
const std::string bolt = R"(
[[bullet]]
id = 1
name = "Bolt"
flight.speed = 10
hit.attack = "Bolt"
child.bullet = "Spark"
[[bullet]]
id = 2
name = "Spark"
life = 0.5
emit.count = 3
emit.from = "above_muzzle"
[[attack]]
name = "Bolt"
damage = { fire = 30, magic = 12, stamina = 5 }
)";

TEST_F(Program, PrintsHelpAndVersion) {
    for (const std::string command : {"", "fire ", "show ", "duel ", "moves ", "run "}) {
        const Outcome help = run(command + "--help");
        EXPECT_EQ(help.status, 0);
        EXPECT_THAT(help.out, HasSubstr("Examples:\n  riposte " + command));
    }
    EXPECT_THAT(run("--version").out, testing::MatchesRegex("riposte [0-9]+\\.[0-9]+\\.[0-9]+\n"));
}

TEST_F(Program, WrongUsageExitsWithTwo) {
    expect_refusal("", 2, "--help");
    expect_refusal("frie", 2, "did you mean 'fire'");
    expect_refusal("fire", 2, "exactly one of");
    expect_refusal("fire --all --bullet 100", 2, "exactly one of");
    expect_refusal("fire --all -o a.svg", 2, "excludes");
    expect_refusal("fire --bullet 100 -o a.jpg", 2, "should end in .svg, .png, .gif or .webp");
    expect_refusal("fire --bullet 100 --colour", 2, "--colour");
    expect_refusal("fire --bullet 100 --ground lava", 2, "solid|none|water|swamp");
    expect_refusal("fire --bullet 100 --target 1,2", 2, "three numbers");
    expect_refusal("fire --bullet 100 --target 1,2,nan", 2, "'nan' is not a number");
    expect_refusal("fire --bullet 100 --rate 0", 2, "from 1 to 10000");
    expect_refusal("fire --bullet 100 --seed -1", 2, "whole number");
    expect_refusal("show --row 1", 2, "--table");
}

TEST_F(Program, BadInputExitsWithOne) {
    write_content("typo.toml", "[[bullet]]\nname = 'A'\nflight.sped = 3\n");
    expect_refusal("fire typo.toml --bullet A", 1, "typo.toml:4");
    expect_refusal("fire typo.toml --bullet A", 1, "flight.speed");
    expect_refusal("fire absent.toml --all", 1, "absent.toml");
    expect_refusal("fire --spell 'Wisp Drat'", 1, "did you mean 'Wisp Dart'");
    expect_refusal("fire --bullet 100 --incoming 400 --target none", 1, "needs a dummy");
    expect_refusal("fire --bullet 100 -o absent/a.svg", 1, "absent/a.svg");
    write_content("dud.toml", "[[spell]]\nname = 'Dud'\n");
    expect_refusal("fire dud.toml --spell Dud", 1, "fires no bullet");
    expect_refusal("fire dud.toml --all", 1, "no bullet at all");
    expect_refusal("demo -o dud.toml", 1, "cannot make the folder");
    expect_refusal("fire --bullet 100 >/dev/full", 1, "cannot write");
}

TEST_F(Program, DuelAndMovesRefuseWhatTheyCannotPlay) {
    expect_refusal("duel --defender-does dance", 2, "is not one of idle|guard");
    expect_refusal("duel --distance -1", 2, "not a number from 0");
    expect_refusal("moves -o chart.png", 2, "should end in .svg");
    expect_refusal("run", 2, "SCENE");
    expect_refusal("duel --attacker knigth", 1, "did you mean 'knight'");
    expect_refusal("duel --defender npc:511000", 1, "there is no fighter 'npc:511000'");
    expect_refusal("moves --weapon swrod", 1, "did you mean 'sword'");
    expect_refusal("duel --defender hollow --defender-does parry", 1, "no move for the script 'parry'");
    expect_refusal("duel -o missing/fight.svg", 1, "missing/fight.svg");
    write_content("shy.toml", "[[fighter]]\nname = 'shy'\nskeleton = 'mannequin'\nmoves = 'body'\nhp = 1");
    expect_refusal("duel shy.toml --defender shy --defender-does fight", 1, "has no opponent");
    write_content("ghost.toml", "[[fighter]]\nname = 'ghost'\nmoves = 'body'");
    expect_refusal("duel ghost.toml --defender ghost", 1, "fighter 'ghost', skeleton");
    write_content("lost.toml",
                  "[[move_set]]\nname = 'shield'\ntransitions = [{ press = 'skill', to = 'pary' }]");
    expect_refusal("duel lost.toml", 1, "lost.toml:4");
    expect_refusal("moves lost.toml", 1, "did you mean 'parry'");
}

TEST_F(Program, AFaultInASceneIsNamedWithItsLine) {
    const auto expect_fault = [](const std::string& scene, const std::string& line,
                                 const std::string& message) {
        write_content("scene.toml", scene);
        expect_refusal("run scene.toml", 1, "scene.toml" + line);
        expect_refusal("run scene.toml", 1, message);
    };
    expect_fault("", ":", "nothing happens");
    expect_fault("secnds = 3", ":2", "did you mean 'seconds'");
    expect_fault("rate = 0", ":2", "'rate'");
    expect_fault("[[fighter]]\npostion = [0, 0, 0]", ":3", "did you mean 'position'");
    expect_fault("[[fighter]]\nposition = [0, 0]", ":3", "three numbers");
    expect_fault("[[fighter]]\ninput = [{ button = 'lihgt' }]", ":3", "did you mean 'light'");
    expect_fault("[[fighter]]\n\nkind = 'holow'", ":4", "did you mean 'hollow'");
    expect_fault("[[fighter]]\n\nweapon = 'staf'", ":4", "did you mean 'staff'");
    expect_fault("[[fighter]]\n\nopponent = 'duelist'", ":4", "did you mean 'duellist'");
    expect_fault("[[fighter]]\nkind = 'boss'\ndoes = 'parry'", ":4", "no move for the script");
    expect_fault("[[fighter]]\nname = 'A'\n[[body]]\nname = 'a'", ":5", "used twice");
    expect_fault("[[emitter]]", ":2", "it has no bullet");
    expect_fault("[[emitter]]\nbullet = 'Wisp Dort'", ":3", "did you mean 'Wisp Dart'");
    expect_fault("[[emitter]]\nbullet = 100\ndirection = [0, 0, 0]", ":4", "points nowhere");
    expect_fault("[[body]]\nname = 'Crate'\n[[emitter]]\nbullet = 100\ntarget = 'Crat'", ":6",
                 "did you mean 'Crate'");
    expect_refusal("run nowhere.toml", 1, "nowhere.toml");
    ASSERT_TRUE(formats::write_file("later.toml", "format = 2\n[[fighter]]"));
    expect_refusal("run later.toml", 1, "newer Riposte");
}

TEST_F(Program, NamesInAFightStayText) {
    write_content("scene.toml", R"([[fighter]]
name = "<b>\u001b[2J&"
does = "r1"
[[fighter]]
position = [0, 0, 1.6]
facing = [0, 0, -1])");
    const Outcome outcome = run("run scene.toml -o scene.svg");
    EXPECT_THAT(outcome.out, AllOf(HasSubstr("<b>\\x1b[2J&"), Not(HasSubstr("\x1b"))));
    pugi::xml_document picture;
    ASSERT_TRUE(picture.load_file("scene.svg"));
    EXPECT_FALSE(picture.select_node("//b"));
    EXPECT_TRUE(picture.select_node("//text[contains(., '<b>')]"));
    EXPECT_EQ(json("run scene.toml").at("hits").at(0).at("who"), "<b>\x1b[2J&");
}

TEST_F(Program, DrawsAFightAndAChartOfMoves) {
    pugi::xml_document picture;
    ASSERT_EQ(run("run examples/scenes/riposte.toml -o fight.svg").status, 0);
    ASSERT_TRUE(picture.load_file("fight.svg"));
    for (const std::string caption : {"light 1: guarded", "light 1: parried", "riposte: hit for", "dodged"}) {
        EXPECT_TRUE(picture.select_node(("//text[contains(., '" + caption + "')]").c_str())) << caption;
    }
    EXPECT_THAT(read("fight.svg"), Not(testing::ContainsRegex("[\" ,-](nan|inf)")));
    EXPECT_EQ(json("duel -o duel.svg").at("hash"), json("duel").at("hash"));

    ASSERT_EQ(run("moves -o chart.svg").status, 0);
    ASSERT_TRUE(picture.load_file("chart.svg"));
    EXPECT_TRUE(picture.select_node("//text[. = '48.7 HP, cost 20']"));
}

TEST_F(Program, FirePrintsTheChainAndItsHits) {
    write_content("bolt.toml", bolt);
    const Outcome outcome = run("fire bolt.toml --bullet bolt");
    EXPECT_EQ(outcome.status, 0);
    EXPECT_THAT(outcome.err, IsEmpty());
    EXPECT_THAT(
        outcome.out,
        AllOf(testing::ContainsRegex("1 +0.00 +0.95 +9.50 +character +1 +42 +1 Bolt\n +3 .* └ 2 Spark\n"),
              HasSubstr("12 magic, 30 fire, 5 stamina"), HasSubstr("4 bullets, 1 hit for 42 damage")));
}

TEST_F(Program, FireSaysWhenAShotFallsShort) {
    write_content("bolt.toml", bolt);
    EXPECT_THAT(run("fire bolt.toml --bullet 1 --target 0,0,70").out, HasSubstr("it reaches 60.1 m ahead"));
    EXPECT_THAT(run("fire bolt.toml --bullet 1 --target 5,0,20").out, Not(HasSubstr("falls short")));
}

TEST_F(Program, FireGivesTheSameAsJson) {
    write_content("bolt.toml", bolt);
    const Json result = json("fire bolt.toml --bullet 1");
    EXPECT_EQ(result.at("spawned"), 4);
    EXPECT_EQ(result.at("dropped"), 0);
    const Json& first = result.at("bullets").at(0);
    EXPECT_TRUE(first.at("parent").is_null());
    EXPECT_EQ(first.at("end"), "character");
    EXPECT_NEAR(first.at("ended_s").get<double>(), 0.95, 1e-3);
    EXPECT_NEAR(first.at("path_m").get<double>(), 9.5, 1e-2);
    const Json& child = result.at("bullets").at(3);
    EXPECT_EQ(child.at("row"), 2);
    EXPECT_EQ(child.at("parent"), 0);
    EXPECT_EQ(child.at("parent_row"), 1);
    EXPECT_NEAR(child.at("born_s").get<double>(), 0.95, 0.02);
    ASSERT_EQ(result.at("hits").size(), 1U);
    EXPECT_EQ(result.at("hits")[0].at("row"), 1);
    EXPECT_EQ(result.at("hits")[0].at("damage"), 42);
    EXPECT_NEAR(result.at("hits")[0].at("time_s").get<double>(), 0.95, 1e-3);
}

TEST_F(Program, OptionsChangeTheRange) {
    write_content("bolt.toml", bolt + "[[bullet]]\nid = 3\nflight.gravity = 50\nemit.interval = 0.25\n");
    const auto end = [](const std::string& options) {
        return json("fire bolt.toml --bullet " + options).at("bullets").at(0).at("end").get<std::string>();
    };
    EXPECT_EQ(end("1 --target none"), "expired");
    EXPECT_EQ(end("1 --target -2,0,10"), "expired");
    EXPECT_EQ(end("1 --target -2,0,10 --walk 2,0,0"), "character");
    EXPECT_EQ(end("1 --wall 5"), "level");
    EXPECT_EQ(end("1 --seconds 0.5"), "alive");
    EXPECT_EQ(end("3"), "level");
    EXPECT_EQ(end("3 --ledge 1"), "expired");
    EXPECT_EQ(end("3 --ground none"), "expired");
    EXPECT_EQ(end("3 --ground water"), "water");
    EXPECT_EQ(end("3 --ground swamp"), "swamp");
    EXPECT_EQ(json("fire bolt.toml --bullet 3 --hold 0.9").at("spawned"), 4);
    EXPECT_EQ(json("fire --behavior 'Organ Gun' --muzzles 4").at("spawned"), 4);
    EXPECT_EQ(json("fire --spell 'Lantern Choir' --stat 12 --target none --seconds 1").at("spawned"), 2);
}

TEST_F(Program, TheShooterPicksTheAttackTableAndRulesApply) {
    write_content("bolt.toml", bolt);
    write_content("sides.toml", "[[bullet]]\nid = 9\nhit.attack = 7\n[[attack]]\nid = 7\ndamage.fire = 1\n"
                                "[[npc_attack]]\nid = 7\ndamage.fire = 2\n"
                                "[[behavior]]\nid = 5\nbullet = 9\nside = 'npc'\n");
    EXPECT_EQ(json("fire sides.toml --bullet 9").at("damage"), 1);
    EXPECT_EQ(json("fire sides.toml --bullet 9 --shooter npc").at("damage"), 2);
    EXPECT_EQ(json("fire sides.toml --behavior 5").at("damage"), 2);
    EXPECT_EQ(json("fire sides.toml --behavior 5 --shooter player").at("damage"), 1);

    write_content("rules.toml", "[rules]\nemit_height = 3\n");
    EXPECT_EQ(json("fire --rules rules.toml --bullet 'Frost Leap'").at("bullets").at(0).at("from").at(1),
              4.4);
}

TEST_F(Program, TheHashRepeatsAndFollowsTheSeedAndTheRate) {
    const auto hash = [](const std::string& options) {
        return json("fire --bullet Hornet " + options).at("hash");
    };
    EXPECT_EQ(hash(""), hash("-o swarm.svg"));
    EXPECT_NE(hash(""), hash("--seed 1"));
    EXPECT_NE(hash(""), hash("--rate 30"));
}

TEST_F(Program, ACycleIsBoundedAndOnlyItsOwnWarningsAreShown) {
    write_content("hydra.toml", "[[bullet]]\nid = 1\nlife = 0.1\nemit.count = 2\nchild.bullet = 1\n"
                                "[[bullet]]\nid = 11\nchild.bullet = 99\n");
    const Outcome outcome = run("fire hydra.toml --bullet 1 --target none");
    EXPECT_EQ(outcome.status, 0);
    EXPECT_THAT(outcome.out, AllOf(HasSubstr("1 (in a cycle)"), HasSubstr("20000 bullets ("),
                                   testing::SizeIs(testing::Lt(1000U))));
    EXPECT_THAT(outcome.err, AllOf(HasSubstr("cycle"), Not(HasSubstr("99")), HasSubstr("1 warning,")));
    EXPECT_THAT(run("fire hydra.toml --all").err, HasSubstr("no bullet 99"));

    const Json few = json("fire hydra.toml --bullet 1 --target none --max-bullets 14");
    EXPECT_EQ(few.at("spawned"), 14); // 2 + 4 + 8
    EXPECT_EQ(few.at("dropped"), 16);
}

TEST_F(Program, APictureOfEndlessCirclingStaysSmall) {
    write_content("moths.toml", "[[bullet]]\nid = 1\nlife = -1\nemit.count = 100\nemit.yaw_random = 180\n"
                                "homing.turn_rate = 200\npierce = { characters = true, level = true }\n");
    ASSERT_EQ(run("fire moths.toml --bullet 1 -o moths.svg").status, 0);
    EXPECT_LT(fs::file_size("moths.svg"), 8'000'000U);
    EXPECT_NE(read("moths.svg").find("later paths are left out"), std::string::npos);
}

TEST_F(Program, NamesStayText) {
    write_content("odd.toml", "[[bullet]]\nid = 1\nname = \"<script>&\\\"{}\\u001b[2J\\u009b\\uFFFF 火\"\n");
    const Outcome outcome = run("fire odd.toml --bullet 1 -o odd.svg");
    const std::string shown = R"(<script>&"{}\x1b[2J\xc2\x9b\xef\xbf\xbf 火)";
    EXPECT_THAT(outcome.out, AllOf(HasSubstr(shown), Not(HasSubstr("\x1b"))));
    pugi::xml_document picture;
    ASSERT_TRUE(picture.load_file("odd.svg"));
    EXPECT_EQ(picture.child("svg").child_value("title"), "Bullet 1 " + shown);
    EXPECT_FALSE(picture.select_node("//script"));
    EXPECT_EQ(json("fire odd.toml --bullet 1").at("name"), "<script>&\"{}\x1b[2J\u009b\uFFFF 火");
}

TEST_F(Program, ThePictureIsToScale) {
    write_content("ball.toml", "[[bullet]]\nid = 1\nlife = 0.5\nradius = 0.5\nflight.speed = 8\n");
    ASSERT_EQ(run("fire ball.toml --bullet 1 -o ball.svg").status, 0);
    pugi::xml_document picture;
    ASSERT_TRUE(picture.load_file("ball.svg"));
    const auto number = [&](const char* path) { return pugi::xpath_query(path).evaluate_number(picture); };
    const double origin = number("(//text[.='0' and @text-anchor='middle'])[1]/@x");
    const double metre = (number("(//text[.='10' and @text-anchor='middle'])[1]/@x") - origin) / 10;
    EXPECT_NEAR(number("(//g[@clip-path]//circle)[1]/@cx"), origin + (4 * metre), 0.1);
    EXPECT_NEAR(number("(//g[@clip-path]//circle)[1]/@r"), 0.5 * metre, 0.1);
    EXPECT_EQ(
        number("count(//text[.='Side view' or .='Top view' or .='shooter' or .='dummy' or .='ground'])"), 5);
}

TEST_F(Program, TheDemoDrawsEverythingInThePackAndAllOfItWorks) {
    const Outcome outcome = run("demo --no-animation");
    EXPECT_EQ(outcome.status, 0);
    EXPECT_THAT(outcome.err, IsEmpty());
    std::ptrdiff_t actions = 0;
    const Json listing = json("show");
    for (const Json& table : listing.at("tables")) {
        if (table.at("name") == "spell" || table.at("name") == "item" || table.at("name") == "behavior") {
            actions += table.at("rows").get<std::ptrdiff_t>();
        }
    }
    EXPECT_GE(actions, 20);
    EXPECT_EQ(std::distance(fs::directory_iterator("out"), {}), actions + 1); // And the duel.
    for (const fs::directory_entry& file : fs::directory_iterator("out")) {
        const std::string name = file.path().stem();
        const bool harmless = name == "gale-ward" || name == "dawn-circle" || name == "signal-rocket";
        EXPECT_EQ(read(file).find(" for 0 damage") != std::string::npos, harmless) << name;
    }
}

TEST_F(Program, FiresAndDrawsPatterns) {
    for (const std::string name : {"Galaxy", "Lotus", "Starfall", "Serpents", "Fireworks", "Halo of Blades",
                                   "Lighthouse", "Swarm", "Lacework", "Dandelion"}) {
        const Json fired = json("fire --pattern '" + name + "'");
        EXPECT_EQ(fired.at("name"), name);
        EXPECT_GE(fired.at("spawned"), 48) << name;
        EXPECT_EQ(fired.at("finished"), true) << name;
    }
    EXPECT_THAT(run("fire --pattern Galaxy -o galaxy.svg").err, IsEmpty());
    EXPECT_THAT(read("galaxy.svg"), AllOf(HasSubstr("Pattern Galaxy"), HasSubstr("0.88 s, 180 bullets")));
    write_content("endless.toml",
                  "[[pattern]]\nname = 'P'\nbullets = 'B'\niterations = -1\n[[bullet]]\nname = 'B'");
    EXPECT_EQ(json("fire endless.toml --pattern P --hold 1").at("spawned"), 10);
    expect_refusal("fire --pattern Galaxi", 1, "did you mean 'Galaxy'");
}

TEST_F(Program, TheDocsAreCurrent) {
    EXPECT_EQ(run("fields").out, read(RIPOSTE_SOURCE_DIR "/docs/fields.md"))
        << "run `riposte fields > docs/fields.md`";
    const std::string rules = read(RIPOSTE_SOURCE_DIR "/docs/rules.md");
    for (const Field<Rules>& rule : fields<Rules>()) {
        EXPECT_NE(rules.find("`" + std::string(rule.name) + "`"), std::string::npos) << rule.name;
    }
}

TEST_F(Program, FiresASpellFromARealArchive) {
    RIPOSTE_NEEDS_TEST_DATA();
    const Outcome outcome = run("fire data/ds1r/GameParam.parambnd.dcx --names data/paramdex/DS1R/Names "
                                "--spell 'Great Chaos Fireball' --target 0,0,8 -o chaos.svg");
    EXPECT_EQ(outcome.status, 0) << outcome.err;
    EXPECT_THAT(outcome.out, AllOf(HasSubstr("Spell 4500"), HasSubstr("└ 6340"), HasSubstr("300 fire")));
    EXPECT_THAT(outcome.err, Not(HasSubstr("warning:")));
    EXPECT_THAT(read("chaos.svg"), HasSubstr("6340"));
    expect_refusal("fire data/ds3/Data0.bdt --all", 1, "encrypted");
}

struct Table {
    const char* name;
    const char* file;
    std::size_t rows;
    DefId busy_row = no_def; ///< Where it is known, a row and what one volley of it comes to.
    int busy_row_spawns = 0;
};

class EveryTable : public Program, public testing::WithParamInterface<Table> {};

TEST_P(EveryTable, FiresAllItsRows) {
    RIPOSTE_NEEDS_TEST_DATA();
    const Table& table = GetParam();
    const Json rows = json("fire --all data/" + std::string(table.file)).at("rows");
    EXPECT_EQ(rows.size(), table.rows);
    std::size_t fired = 0;
    for (const Json& row : rows) {
        const int spawned = row.at("spawned");
        fired += spawned > 0 ? 1 : 0;
        if (row.at("row") == table.busy_row) {
            EXPECT_EQ(spawned, table.busy_row_spawns);
        }
    }
    EXPECT_GE(fired, table.rows * 99 / 100); // A few rows have a count of zero.
}

INSTANTIATE_TEST_SUITE_P(Games, EveryTable,
                         testing::Values(Table{"DarkSouls", "ds1-ptde/GameParam.parambnd", 631, 52912, 240},
                                         Table{"Remastered", "ds1r/GameParam.parambnd.dcx", 632, 52912, 240},
                                         Table{"YopMod", "mods/ds1-yopmod.parambnd", 724},
                                         Table{"GitGud", "mods/ds1-gitgud.parambnd", 631},
                                         Table{"LooseDarkSouls", "loose/DS1-Bullet.param", 631},
                                         Table{"Bloodborne", "bb/gameparam.parambnd.dcx", 2136},
                                         Table{"DarkSouls3", "ds3/regulation-1.35-plain.parambnd.dcx", 2694},
                                         Table{"LooseDarkSouls3", "loose/DS3-Bullet.param", 2694},
                                         Table{"EldenRing", "er/regulation-1.12-zstd.dcx", 15367}),
                         [](const testing::TestParamInfo<Table>& table) { return table.param.name; });

} // namespace
} // namespace riposte::test
