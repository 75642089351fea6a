#include "review/review.hpp"

#include <fstream>
#include <random>

namespace riposte::test {
namespace {

class Check : public Program {
protected:
    /// "kind name field" for each finding of the rows.
    static std::vector<std::string> found_in(const std::string& rows, const std::string& options = "") {
        write_content("a.toml", rows);
        std::vector<std::string> found;
        const Json report = Json::parse(run("check a.toml --json " + options).out);
        for (const Json& finding : report["findings"]) {
            EXPECT_NE(finding["why"], "") << finding;
            EXPECT_NE(finding["fix"], "") << finding;
            found.push_back(fmt::format("{} {} {}", finding["kind"].get<std::string>(),
                                        finding["name"].get<std::string>(),
                                        finding["field"].get<std::string>()));
        }
        return found;
    }
};

TEST_F(Check, FindsNothingInTheBuiltInPack) {
    EXPECT_THAT(json("check")["findings"], IsEmpty());
    EXPECT_EQ(run("check content --strict").status, 0);
}

TEST_F(Check, GoesByAWarningsKindAndNotByItsWords) {
    std::ofstream("Nothing.txt") << "1 one\n";
    EXPECT_THAT(found_in("[[bullet]]\nid = 1", "--names Nothing.txt"), ElementsAre("reading  "));
    EXPECT_THAT(found_in("[[particle_system]]\nname = 'p'\n"
                         "types = [{ states = [{ duration = [2, 1] }], particle_states = [{}] }]"),
                Contains("min_above_max p types[0].states[0]"));
}

TEST_F(Check, ListsAllMistakesOfAFileAtOnce) {
    write_content("a.toml", R"([[bullet]]
id = 7
sped = 3
radius = -1
child.bullet = "nowhere"
drop.bullet = "nor here"
flight = { min_speed = 9, max_speed = 4 }
[[bullet]]
id = 7
[[clip]]
name = "swing"
duration = 1
windows = [{ type = "parry", start = 0.5, end = 0.2 },
           { type = "parry", start = 2, end = 3 }]
[[bulet]]
)");
    const Outcome outcome = run("check a.toml --json");
    EXPECT_EQ(outcome.status, 1);
    const Json findings = Json::parse(outcome.out)["findings"];
    const Json errors = where(findings, {{"severity", "error"}});
    EXPECT_THAT(column<std::string>(errors, "file"),
                UnorderedElementsAre("a.toml:4", "a.toml:5", "a.toml:6", "a.toml:7", "a.toml:9", "a.toml:14",
                                     "a.toml:15", "a.toml:16"));
    EXPECT_THAT(where(errors, {{"table", "bullet"}, {"row", 7}, {"field", "radius"}}), SizeIs(1));
    EXPECT_THAT(where(findings, {{"kind", "min_above_max"}, {"file", "a.toml:8"}}), SizeIs(1));
    EXPECT_THAT(run("check a.toml").out, HasSubstr("did you mean"));
}

TEST_F(Check, ExitsAsAScriptExpects) {
    write_content("a.toml", "[[bullet]]\nid = 1\nchild.bullet = 2\n");
    EXPECT_EQ(run("check a.toml").status, 0);
    EXPECT_EQ(run("check a.toml --strict").status, 1);
    EXPECT_EQ(run("check a.toml --against a.toml --strict").status, 0);
    EXPECT_EQ(run("check a.toml --most-bullets many").status, 2);
    const Outcome absent = run("check absent.toml --json");
    EXPECT_EQ(absent.status, 1);
    EXPECT_THAT(absent.err, HasSubstr("absent.toml"));
    EXPECT_THAT(where(Json::parse(absent.out)["findings"], {{"severity", "error"}}), SizeIs(1));
}

TEST_F(Check, FindsFieldsThatDoNothing) {
    EXPECT_THAT(found_in(R"(bullet = [
    { name = "capped", flight = { speed = 50, max_speed = 30 } },
    { name = "weightless", flight = { range = 0, gravity = 9 } },
    { name = "straight", homing.stop_distance = 2 },
    { name = "lone", emit.yaw_step = 10 },
    { name = "childless", child.when = "impact" },
    { name = "orphaned", child = { bullet = 99, when = "impact" } },
    { name = "dry", pierce.level = true, child = { bullet = "lone", when = "water" } },
    { name = "late", life = 1, drop = { bullet = "lone", first_after = 2, interval = 1 } },
    { name = "sound", emit = { count = 3, yaw_step = 10 }, homing = { turn_rate = 9, stop_distance = 2 } },
])"),
                UnorderedElementsAre("no_effect capped flight.speed", "no_effect weightless flight.gravity",
                                     "no_effect straight homing.stop_distance",
                                     "no_effect lone emit.yaw_step", "no_effect childless child.when",
                                     "missing orphaned child.bullet", "never_happens dry child.when",
                                     "no_effect late drop.first_after"));
}

TEST_F(Check, FindsWindowsThatAreEmptyOrBeyondTheClip) {
    EXPECT_THAT(found_in(R"([[clip]]
name = "c"
duration = 1
windows = [{ type = "parry", start = 0.5, end = 0.5 }, { type = "guard", end = 2 }, { type = "guard", end = inf },
           { type = "cue", start = 0.5, end = 0.5, cue = "x" }]
)"),
                ElementsAre("window c windows[0]", "window c windows[1]"));
}

TEST_F(Check, FollowsTriggersAndPatterns) {
    const std::string rows = R"(
pattern = [{ name = "ring", figure = "circle", count = 40, bullets = "shell", line.spacing = 2 },
           { name = "burst", figure = "circle", count = 30, bullets = "spark" },
           { name = "echo", bullets = "seed" }]
bullet = [{ name = "spark" },
    { name = "shell", triggers = [{ when = [{ time = 1 }], fire = "burst", then = "end" }, { when = [{ time = 1 }] }] },
    { name = "seed", triggers = [{ when = [{ time = 1 }], fire = ["echo", "echo"] }] }]
)";
    EXPECT_THAT(found_in(rows, "--most-bullets 1200"),
                IsSupersetOf({"fan_out ring count", "fan_out seed emit.count",
                              "never_happens shell triggers[1]", "no_effect ring line.spacing"}));
    const Json report = json("check a.toml");
    EXPECT_EQ(report["worst_volley"]["bullets"], 40 + (40 * 30));
    EXPECT_THAT(where(report["findings"], {{"kind", "cycle"}}), Not(IsEmpty()));
}

TEST_F(Check, TheWorstCountIsWhatTheRangeSpawns) {
    std::mt19937 random(7);
    for (int round = 0; round < 8; ++round) {
        std::string rows;
        for (int id = 1; id <= 4; ++id) {
            const auto count = 1 + (random() % 3);
            const auto tenths = 2 + (random() % 4);
            const auto dropped = id + 1 + (random() % 3);
            rows += fmt::format("[[bullet]]\nid = {}\nlife = 0.75\nemit.count = {}\nchild.bullet = {}\n"
                                "drop = {{ bullet = {}, first_after = 0.1, interval = 0.{} }}\n",
                                id, count, id + 1, dropped, tenths);
        }
        write_content("a.toml", rows);
        EXPECT_EQ(json("check a.toml")["worst_volley"]["bullets"],
                  json("fire a.toml --bullet 1 --ground none --target none")["spawned"])
            << rows;
    }
}

TEST_F(Check, ListsUnreachedRowsOnRequest) {
    const std::string rows = R"(spell = [{ name = "s", bullet = "a" }]
bullet = [{ name = "a", child.bullet = "b" }, { name = "b" }, { name = "c", child.bullet = "d" }, { name = "d" }])";
    EXPECT_THAT(found_in(rows), IsEmpty());
    EXPECT_THAT(found_in(rows, "--unreached"), UnorderedElementsAre("unreached c ", "unreached d "));
}

TEST_F(Check, TakesContentThatBuildsOnThePack) {
    EXPECT_THAT(found_in("[[weapon]]\nname = \"sabre\"\nmoves = \"sword\"\n"), IsEmpty());
}

TEST_F(Check, KeepsANameFromSteeringTheTerminal) {
    write_content("a.toml", "[[bullet]]\nname = \"\\u001b[2J\"\nemit.count = 0\n");
    EXPECT_THAT(run("check a.toml").out, AllOf(HasSubstr("\\x1b[2J"), Not(HasSubstr("\x1b"))));
}

TEST_F(Check, FindsTheDanglingIdsOfPrepareToDie) {
    RIPOSTE_NEEDS_TEST_DATA();
    const Json report = json("check " + ptde);
    const Json missing = where(report["findings"], {{"kind", "missing"}, {"severity", "warning"}});
    EXPECT_THAT(column(where(missing, {{"table", "Bullet"}})),
                UnorderedElementsAre(1, 2, 2, 3, 19902, 19905, 19907, 19909));
    EXPECT_THAT(column(where(missing, {{"message", "there is no bullet 22320"}})), ElementsAre(222320190));
    EXPECT_THAT(where(missing, {{"message", "there is no bullet -1"}}), SizeIs(3));
    EXPECT_THAT(column(where(report["findings"], {{"kind", "min_above_max"}})), ElementsAre(33800));
    EXPECT_THAT(where(report["findings"], {{"kind", "no_effect"}, {"field", "launchConditionType"}}),
                SizeIs(11));
    EXPECT_THAT(where(report["findings"], {{"kind", "cycle"}}), IsEmpty());
    EXPECT_EQ(report["worst_volley"]["bullets"], 240);
    EXPECT_EQ(report["worst_volley"]["row"], 52912);
}

TEST_F(Check, FindsTheCyclesAndMissingChildrenOfLaterGames) {
    RIPOSTE_NEEDS_TEST_DATA();
    const std::vector<std::tuple<std::string, std::vector<int>, std::size_t>> games{
        {"data/bb/gameparam.parambnd.dcx", {453981}, 3},
        {ds3, {5280558}, 7},
        {elden_ring, {20002202, 200002827}, 19}};
    for (const auto& [file, cycles, missing] : games) {
        const Json report = json("check " + file);
        const Json of_children = where(report["findings"], {{"table", "Bullet"}, {"field", "HitBulletID"}});
        EXPECT_EQ(column(where(of_children, {{"kind", "cycle"}})), cycles) << file;
        EXPECT_THAT(where(of_children, {{"kind", "missing"}}), SizeIs(missing)) << file;
        EXPECT_EQ(report["errors"], 0) << file;
        if (file == elden_ring) {
            EXPECT_THAT(
                where(report["findings"], {{"kind", "not_simulated"}, {"field", "launchConditionType"}}),
                SizeIs(1038 + 31));
        }
    }
}

TEST_F(Check, ShowsOnlyWhatAModIntroduced) {
    RIPOSTE_NEEDS_TEST_DATA();
    EXPECT_EQ(json("check " + yopmod)["worst_volley"]["bullets"], 460);
    write_content("mod.toml",
                  "[[bullet]]\nid = 3000\ninitVellocity = 90\nHitBulletID = 3001\nspEffectId0 = 77777\n");
    const Json report = json("check mod.toml --against " + ptde);
    EXPECT_THAT(column(report["findings"]), ElementsAre(3000, 3000, 3000));
    EXPECT_THAT(where(report["findings"], {{"field", "HitBulletID"}, {"file", "mod.toml:5"}}), SizeIs(1));
    EXPECT_GT(report["inherited"], 10);
}

TEST_F(Check, OneBadTableDoesNotHideTheRest) {
    RIPOSTE_NEEDS_TEST_DATA();
    fs::create_directory("mod");
    fs::copy_file("data/loose/DS1-Bullet.param", "mod/Bullet.param");
    write("mod/EquipParamGoods.param", read("data/loose/DS1-EquipParamGoods.param").substr(0, 9000));
    const Outcome outcome = run("check mod");
    EXPECT_THAT(outcome.out, AllOf(HasSubstr("EquipParamGoods"), HasSubstr("Bullet 33800")));
}

TEST_F(Check, FindsTheOdditiesOfRealTags) {
    RIPOSTE_NEEDS_TEST_DATA();
    const Outcome outcome = run("check data/../halo/tags --all");
    EXPECT_EQ(outcome.status, 0);
    for (const char* line : {"steam fast[^\n]*no type states", "part 3[^\n]*rotational mode",
                             "protected 651[^\n]*from 1 to 0.3 s", "ashes bitmaps[^\n]*256 x 128",
                             "warm smoke cloud[^\n]*0xffffffff"}) {
        EXPECT_THAT(outcome.out, testing::ContainsRegex(line));
    }
}

} // namespace
} // namespace riposte::test
