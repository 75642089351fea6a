#include "cli/program.hpp"

namespace riposte::test {
namespace {

class ConvertCommand : public Program {};

TEST_F(ConvertCommand, ReplacesAFileOnlyWhenForcedAndOnlyWithAWholeOne) {
    write_content("a.toml", "[[bullet]]\nid = 1\n");
    write_content("bad.toml", "[[bullet]]\nid = 1\nlength = 1\n");
    ASSERT_TRUE(formats::write_file("b.csv", "mine"));
    expect_refusal("convert a.toml -o b.csv", 1, "b.csv: it exists already; give --force");
    expect_refusal("convert bad.toml -o b.csv --force", 1, "bad.toml:4, bullet 1, length");
    expect_refusal("convert a.toml", 2, "--output");
    EXPECT_EQ(read("b.csv"), "mine");
    EXPECT_EQ(run("convert a.toml -o b.csv --force").status, 0);
    EXPECT_THAT(read("b.csv"), HasSubstr("ID,Name,atkId_Bullet,"));
}

TEST_F(ConvertCommand, ExportsEditsAndWritesBack) {
    RIPOSTE_NEEDS_TEST_DATA();
    const std::string game = "data/ds1r/GameParam.parambnd.dcx";
    ASSERT_EQ(run("convert " + game + " --table Bullet -o Bullet.csv").status, 0);
    EXPECT_THAT(json("convert " + game + " Bullet.csv -o same.parambnd.dcx")["tables"], IsEmpty());
    ASSERT_TRUE(formats::write_file("edits.csv", "ID;Name;initVellocity\r\n3000;;12,5\r\n3999;Mine;1\r\n"));
    EXPECT_EQ(json("convert " + game + " edits.csv -o new.parambnd.dcx")["tables"],
              Json::parse(R"([{"table": "Bullet", "changed": 1, "added": 1, "renamed": 0}])"));
    EXPECT_EQ(json("show new.parambnd.dcx --table Bullet --row 3000")["fields"]["initVellocity"], 12.5);
    EXPECT_EQ(json("fire new.parambnd.dcx --bullet 3000")["hash"],
              json("fire " + game + " edits.csv --bullet 3000")["hash"]);
}

TEST_F(ConvertCommand, WritesBackAnArchiveOfWhichItReadsNoMember) {
    RIPOSTE_NEEDS_TEST_DATA();
    const std::string archive = "melee/ds3/anim/c0000_a00_lo.anibnd.dcx";
    EXPECT_EQ(run("convert " + archive + " -o copy.anibnd.dcx").status, 0);
    EXPECT_TRUE(read("copy.anibnd.dcx") == read(archive));
    EXPECT_EQ(run("convert " + archive + " -o table.csv").status, 1);
}

TEST_F(ConvertCommand, TomlTakesItsPicturesAlongAndPlaysAsTheTagDoes) {
    RIPOSTE_NEEDS_TEST_DATA();
    fs::create_directory_symlink(fs::canonical("data/../halo/tags"), "tags");
    const std::string tag = "'tags/effects/particle systems/explosion med.particle_system'";
    fs::create_directory("out");
    EXPECT_GT(json("convert " + tag + " -o out/blast.toml")["pictures"], 0);
    EXPECT_EQ(json("effect out/blast.toml")["alive"], json("effect " + tag)["alive"]);
    EXPECT_THAT(run("effect out/blast.toml").err, Not(HasSubstr("plain sprite")));
    const Outcome back = run("convert " + tag + " out/blast.toml -o blast.particle_system");
    EXPECT_THAT(back.err, IsEmpty());
    EXPECT_EQ(read("blast.particle_system"), read(tag.substr(1, tag.size() - 2)));
}

} // namespace
} // namespace riposte::test
