#include "review/review.hpp"

#include <pugixml.hpp>

#include <sstream>

namespace riposte::test {
namespace {

class Diff : public Program {
protected:
    /// The old and the new value.
    static std::pair<double, double> measure(const Json& effect, const char* key, const char* move = "") {
        const Json found = where(effect.at("measures"), {{"measure", key}, {"move", move}}).at(0);
        return {found["old"], found["new"]};
    }
    static Json effect_on(const Json& report, const Json& row) { return where(report["effects"], row).at(0); }

    static std::string dart(float speed, int damage, const std::string& name = "dart") {
        return fmt::format(R"(spell = [{{ name = "throw", bullet = 1 }}, {{ name = "other", bullet = 2 }}]
bullet = [{{ id = 1, name = "{}", life = 2, flight.speed = {}, hit.attack = 5 }}, {{ id = 2 }}]
attack = [{{ id = 5, damage.fire = {} }}]
fighter = [{{ name = "straw", hp = 900 }}]
)",
                           name, speed, damage);
    }
};

using testing::DoubleNear;
using testing::Pair;

TEST_F(Diff, TellsWhatAChangeDoesToASpellThatRefersToIt) {
    write_content("old.toml", dart(10, 100));
    write_content("new.toml", dart(20, 250));
    const Json report = json("diff old.toml new.toml --defender straw");
    EXPECT_THAT(column<std::string>(report["rows"], "table"), ElementsAre("bullet", "attack"));
    EXPECT_EQ(report["rows"][0]["fields"],
              Json::parse(R"([{"field": "flight.speed", "old": 10, "new": 20}])"));
    EXPECT_THAT(where(report["effects"], {{"name", "other"}}), IsEmpty());

    const Json spell = effect_on(report, {{"name", "throw"}});
    EXPECT_THAT(measure(spell, "range_m"), Pair(DoubleNear(20, 0.01), DoubleNear(40, 0.01)));
    EXPECT_THAT(measure(spell, "first_hit_s"), Pair(DoubleNear(0.95, 0.01), DoubleNear(0.475, 0.01)));
    EXPECT_THAT(measure(spell, "flight_s"), Pair(2, 2));
    EXPECT_THAT(measure(spell, "damage"), Pair(100, 250));
    EXPECT_THAT(measure(spell, "hits_to_kill"), Pair(10, 4)); // No defence lets 90% through.
}

TEST_F(Diff, MovesTheDummyToAShotThatFallsShort) {
    write_content("old.toml", dart(3, 100));
    write_content("new.toml", dart(3, 120));
    EXPECT_THAT(measure(effect_on(json("diff old.toml new.toml"), {{"name", "throw"}}), "damage"),
                Pair(100, 120));
}

TEST_F(Diff, ListsRenamesApart) {
    write_content("old.toml", dart(10, 100));
    write_content("new.toml", dart(10, 100, "needle"));
    const Json report = json("diff old.toml new.toml");
    EXPECT_THAT(report["rows"], IsEmpty());
    EXPECT_THAT(where(report["renames"], {{"row", 1}, {"old", "dart"}, {"new", "needle"}}), SizeIs(1));
    EXPECT_EQ(run("diff old.toml old.toml").out, "No differences.\n");
}

TEST_F(Diff, DrawsBothPaths) {
    write_content("old.toml", dart(10, 100));
    write_content("new.toml", dart(20, 100, "<a>&"));
    ASSERT_EQ(run("diff old.toml new.toml --only 1 -o paths.svg").status, 0);
    pugi::xml_document picture;
    ASSERT_TRUE(picture.load_file("paths.svg"));
    EXPECT_THAT(picture.select_nodes("//g[@stroke-dasharray='5 4']/polyline"), SizeIs(2));
    EXPECT_THAT(picture.select_nodes("//g[@stroke-dasharray='none']/polyline"), SizeIs(2));
    expect_refusal("diff old.toml old.toml -o same.svg", 1, "no path to draw");
}

TEST_F(Diff, RefusesWhatItCannotCompare) {
    write_content("old.toml", dart(10, 100));
    write_content("bad.toml", dart(10, 100) + "item = [{ name = \"i\", bullet = \"drat\" }]\n");
    expect_refusal("diff old.toml", 2, "NEW");
    expect_refusal("diff old.toml absent.toml", 1, "absent.toml");
    expect_refusal("diff old.toml old.toml --table bulet", 1, "did you mean 'bullet'");
    expect_refusal("diff old.toml bad.toml", 1, "bad.toml:6");
}

TEST_F(Diff, ReachesAWeaponThroughItsMoves) {
    write_content("tweak.toml", "[[attack]]\nname = \"cut\"\npercent.physical = 200\n");
    const Json sword =
        effect_on(json("diff content tweak.toml --over"), {{"table", "weapon"}, {"name", "sword"}});
    const auto [before, after] = measure(sword, "damage", "light 1");
    EXPECT_EQ(sword["through"]["name"], "cut");
    EXPECT_GT(after, 2 * before); // Defence takes a smaller share of a harder hit.
    const auto [slowly, quickly] = measure(sword, "hits_to_kill", "light 1");
    EXPECT_LT(quickly, slowly);
}

TEST_F(Diff, FiresPatterns) {
    const auto rows = [](int count) {
        return fmt::format(R"(pattern = [{{ name = "shot", bullets = "shell" }},
           {{ name = "burst", figure = "circle", count = {}, bullets = "spark" }}]
bullet = [{{ name = "spark" }}, {{ name = "shell", triggers = [{{ when = [{{ time = 0.1 }}], fire = "burst" }}] }}])",
                           count);
    };
    write_content("old.toml", rows(8));
    write_content("new.toml", rows(12));
    EXPECT_THAT(measure(effect_on(json("diff old.toml new.toml"), {{"name", "shot"}}), "spawned"),
                Pair(9, 13));
}

TEST_F(Diff, PrepareToDieAgainstRemastered) {
    RIPOSTE_NEEDS_TEST_DATA();
    const Json report = json("diff " + ptde + " " + remastered + " --table Bullet");
    EXPECT_THAT(column(report["rows"]),
                ElementsAre(6400, 6401, 6402, 6403, 6500, 6501, 6502, 6503, 10099, 11300, 11400, 34200));
    EXPECT_THAT(column(where(report["rows"], {{"change", "added"}})), ElementsAre(10099));
    EXPECT_EQ(report["rows"].back()["fields"], Json::parse(R"([{"field": "life", "old": 4, "new": 4.5},
        {"field": "accelOutRange", "old": 2, "new": 4}])"));
    // A second of volleys 0.03 s and 0.035 s apart.
    const auto [before, after] = measure(effect_on(report, {{"table", "Bullet"}, {"row", 6400}}), "spawned");
    EXPECT_NEAR(after / before, 0.03 / 0.035, 0.02);
}

TEST_F(Diff, PrepareToDieAgainstYopMod) {
    RIPOSTE_NEEDS_TEST_DATA();
    const Json rows = json("diff " + ptde + " " + yopmod + " --table Bullet --simulate 5")["rows"];
    EXPECT_THAT(where(rows, {{"change", "added"}}), SizeIs(98));
    EXPECT_THAT(where(rows, {{"change", "removed"}}), SizeIs(5));
    EXPECT_THAT(where(rows, {{"change", "changed"}}), SizeIs(31));
}

TEST_F(Diff, NamesTheGameWeaponsBehindAChange) {
    RIPOSTE_NEEDS_TEST_DATA();
    write_content("arrow.toml", "[[bullet]]\nid = 500\nlife = 0.2\n");
    const Json arrow =
        effect_on(json("diff " + ptde + " arrow.toml"), {{"table", "EquipParamWeapon"}, {"row", 2000000}});
    EXPECT_NEAR(measure(arrow, "range_m").second, 6.1, 0.1);

    write("sword.csv", "ID,atkBasePhysics\n2010000,300\n");
    const Json report = json("diff " + ds3 + " sword.csv --table EquipParamWeapon");
    const auto [before, after] = measure(effect_on(report, {{"row", 2010000}}), "damage", "light 1");
    EXPECT_GT(after, 2 * before);
}

TEST_F(Diff, ShowsAChangeInBytesThatHaveNoName) {
    RIPOSTE_NEEDS_TEST_DATA();
    std::string table = read("data/loose/DS1-Bullet.param");
    std::uint32_t first_row = 0;
    std::memcpy(&first_row, &table[0x34], sizeof first_row);
    table[first_row + 0x80] = 9;
    table[first_row + 0x9F] = 1;
    write("Bullet.param", table);
    const Json rows = json("diff data/loose/DS1-Bullet.param Bullet.param")["rows"];
    ASSERT_THAT(rows, SizeIs(1));
    EXPECT_THAT(column<std::string>(rows[0]["fields"], "field"), ElementsAre("numShoot", "bytes at 0x9c"));
}

/// Runs the guide from top to bottom: each of its files is written, and each command run.
TEST_F(Diff, TheModdersGuideWorks) {
    RIPOSTE_NEEDS_TEST_DATA();
    fs::copy_file(remastered, "GameParam.parambnd.dcx");
    fs::create_directory_symlink("data/paramdex/DS1R/Names", "Names");
    std::istringstream guide(read(RIPOSTE_SOURCE_DIR "/docs/modding.md"));
    std::string block;
    std::string fence;
    std::string printed;
    for (std::string line; std::getline(guide, line);) {
        if (line.starts_with("```")) {
            if (fence == "```csv") {
                write("edits.csv", block);
            } else if (fence == "```text") {
                EXPECT_THAT(printed, HasSubstr(block));
            }
            fence = fence.empty() ? line : "";
            block.clear();
        } else if (fence.empty() && line.starts_with("    riposte ")) {
            const Outcome outcome = run(line.substr(line.find("riposte ") + 8));
            EXPECT_EQ(outcome.status, 0) << line << outcome.err;
            printed = outcome.out;
        } else {
            block += line + "\n";
        }
    }
    const Json written = json("diff GameParam.parambnd.dcx mod.parambnd.dcx");
    EXPECT_THAT(column(written["rows"]), ElementsAre(3000));
    EXPECT_EQ(written["rows"][0]["fields"],
              json("diff GameParam.parambnd.dcx edits.csv")["rows"][0]["fields"]);
    EXPECT_THAT(json("diff GameParam.parambnd.dcx Bullet.csv --alone --table Bullet")["rows"], IsEmpty());
}

} // namespace
} // namespace riposte::test
