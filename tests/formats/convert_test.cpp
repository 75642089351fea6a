// Writing game files: nothing changes but what was edited, and what cannot be written is refused.

#include "formats/souls/binder.hpp"
#include "formats/souls/dcx.hpp"
#include "formats/souls/exchange.hpp"
#include "formats/souls/paramdef.hpp"
#include "tags.hpp"

#include <riposte/formats/convert.hpp>
#include <riposte/formats/files.hpp>
#include <riposte/formats/toml.hpp>

#include <random>

namespace riposte::formats::samples {
namespace {

namespace fs = std::filesystem;
using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Not;

Result<std::string> written(const Sources& sources, const std::string& name, const std::string& table = "") {
    std::vector<Problem> warnings;
    return convert(sources, {name, table}, warnings).map([](Conversion made) {
        return std::move(made.files.front().bytes);
    });
}

Result<std::string> written(const std::vector<File>& files, const std::string& name,
                            const std::string& table = "") {
    return stack(files).and_then([&](const Sources& sources) { return written(sources, name, table); });
}

File toml(const std::string& body) {
    return {"edits.toml", "format = 1\n" + body};
}

std::string unpacked(const std::string& file) {
    return file.starts_with("DCX") ? std::string(must(souls::unpack_dcx(file, limits::file_bytes)).view)
                                   : file;
}

std::vector<std::size_t> changed_bytes(const std::string& before, const std::string& after) {
    std::vector<std::size_t> offsets;
    for (std::size_t at = 0; at < std::max(before.size(), after.size()); ++at) {
        if (at >= before.size() || at >= after.size() || before[at] != after[at]) {
            offsets.push_back(at);
        }
    }
    return offsets;
}

std::vector<std::string> labels(const std::vector<File>& files, const std::string& table = "Bullet") {
    std::vector<std::string> found;
    for (const RowInfo& row : must(must(stack(files)).rows(table))) {
        found.push_back(std::to_string(row.id) + row.name);
    }
    return found;
}

std::string noise(std::mt19937& random, std::size_t size) {
    std::string bytes(size, '\0');
    std::ranges::generate(bytes, [&] { return static_cast<char>(random()); });
    return bytes;
}

TEST(Convert, AnEditChangesOnlyItsCell) {
    const std::string archive =
        bnd3({{"Other.param", param("OTHER", {{1, "abcd"}})}, {"Bullet.param", bullet_table()}});
    const std::size_t second_row = archive.size() - 8 - 160;
    for (const File& edits : {File{"edits.csv", "ID,numShoot,isPenetrateMap\n20,3,1"},
                              toml("[[bullet]]\nname = 'two'\nemit.count = 3\nisPenetrateMap = true")}) {
        EXPECT_THAT(changed_bytes(archive, must(written({{"a", archive}, edits}, "b.parambnd"))),
                    ElementsAre(second_row + 0x80, second_row + 0x9B));
    }
}

TEST(Convert, NewRowsFollowTheNextLowerIdAndTheRestStays) {
    const std::string row(160, '\0');
    const File other{"Other.param", param("OTHER", {{1, "abcd"}})};
    const File bullets{"Bullet.param",
                       param("BULLET_PARAM_ST", {{50, row, "a"}, {10, row, "b"}, {10, row, "c"}})};
    for (const std::string& archive : {bnd3({bullets, other}), dcx(bnd4({bullets, other}), "ZSTD"),
                                       dcx(bnd3({{"inner.parambnd.dcx", dcx(bnd4({bullets}))}, other}))}) {
        const File edits{"Bullet.csv", "ID,Name\n60,d\n10,\n10,C\n11,e\n1,f\n"};
        const File result{"b", must(written({{"a", archive}, edits}, "b.parambnd.dcx"))};
        EXPECT_THAT(labels({result}), ElementsAre("1f", "50a", "60d", "10b", "10C", "11e"));
        EXPECT_EQ(must(written({result}, "Other.param")), other.bytes);
    }
}

TEST(Convert, ATableOfOneRowGetsItsSizeFromItsDefinition) {
    const File def{"def.xml", xml_def("ONE", {"s16 a", "u8 b", "u8 b = 7"})};
    std::string table = param("ONE", {{1, "wxyz"}});
    put(table, 0x38, 0); // With no name and no offset of the strings, the row seems to run to the end.
    put(table, 0, 0);
    const File result{"One.param",
                      must(written({{"One.param", table}, def, {"a.csv", "ID,a,b\n2,-1,3"}}, "b.param"))};
    EXPECT_EQ(must(written({result, def}, "b.csv")), "ID,Name,a,b,b,\n1,,30839,121,122\n2,,-1,3,7\n");
}

TEST(Convert, AnyBytesSurviveCsvAndToml) {
    const File def{"def.xml",
                   xml_def("MIXED", {"f32 x", "u8 x:3", "s8 x:3", "dummy8 pad[3]", "u32 id", "b32 0xC3",
                                     "f64 name", "fixstr text[6]", "fixstrW wide[2]", "u8 list[2]"})};
    std::mt19937 random(5);
    for (const auto& [type, size, era] :
         {std::tuple("MIXED", 36, Era::ds3), std::tuple("BULLET_PARAM_ST", 160, Era::ds1),
          std::tuple("BULLET_PARAM_ST", 272, Era::ds3)}) {
        std::vector<Row> rows(100);
        for (Row& row : rows) {
            row = {static_cast<DefId>(random() % 150) - 1, noise(random, size)};
        }
        const File table{"Table.param", param(type, rows, era)};
        for (const char* name : {"a.csv", "a.toml"}) {
            const File text{name, must(written({table, def}, name))};
            EXPECT_THAT(changed_bytes(table.bytes, must(written({table, def, text}, "b.param"))), IsEmpty())
                << type << name;
        }
    }
}

TEST(Convert, ANameCannotBecomeAFormulaAndComesBack) {
    const std::vector<std::string> names{"=1+1", "+x",   "-x",   "@x",   " =x",        "\"=x\"",
                                         "'=x",  "'Tis", "a,=b", "a;=b", "a\t=b",      "a\n=b",
                                         "007",  "1/2",  "TRUE", "null", "say \"hi\"", "end "};
    std::vector<Row> rows;
    std::ranges::transform(names, std::back_inserter(rows), [&](const std::string& name) {
        return Row{static_cast<DefId>(rows.size()), std::string(160, '\0'), name};
    });
    const File table{"Bullet.param", param("BULLET_PARAM_ST", rows)};
    const File csv{"a.csv", must(written({table}, "a.csv"))};
    std::istringstream lines(csv.bytes.substr(csv.bytes.find('\n') + 1));
    for (std::string line; std::getline(lines, line);) {
        EXPECT_EQ(std::ranges::count(line, ','), 68) << line; // Smithbox splits at every comma.
        EXPECT_THAT(line, Not(testing::ContainsRegex("[,;\t] *[-=+@\"]")));
    }
    EXPECT_EQ(labels({csv}), labels({table}));
    EXPECT_EQ(must(written({table, csv}, "b.param")), table.bytes);
}

TEST(Convert, WhatAToolMakesOfANameIsNoRename) {
    const std::string row(160, '\0');
    const File table{"Bullet.param",
                     param("BULLET_PARAM_ST",
                           {{1, row, "a,b"}, {2, row, "\x96\xEE 2"}, {3, row, "\"q\""}, {4, row, "d"}})};
    EXPECT_EQ(must(written({table, {"Bullet.csv", "ID,Name\n1,a-b\n2,? 2\n3,\"q\"\n4,null"}}, "b.param")),
              table.bytes);
}

TEST(Convert, AnOverlayPlaysTheSameFromTheArchive) {
    for (const auto& [size, era] :
         {std::pair(160, Era::ds1), std::pair(256, Era::ds3), std::pair(272, Era::ds3)}) {
        const std::string row(size, '\0');
        const File table{"Bullet.param", param("BULLET_PARAM_ST", {{10, row}, {20, row}}, era)};
        const Content base = must(load({table})).content;
        Content edited = base;
        BulletDef& first = edited.bullets[0];
        first.growth = {2, 0.5F};
        first.hit.effects = {7, 8};
        first.child = {.bullet = 30, .when = ChildWhen::impact};
        first.pierce.characters = first.pierce.objects = true;
        first.emit.pitch = -10;
        edited.bullets.push_back({.id = 30, .name = "new", .life = 0.25F});
        const File overlay{"overlay.toml", must(write_toml(edited, base))};
        const Content again =
            must(load({{"Bullet.param", must(written({table, overlay}, "b.param"))}})).content;
        ASSERT_EQ(again.bullets.size(), 3);
        for (std::size_t index = 0; index < 3; ++index) {
            EXPECT_THAT(differences(again.bullets[index], edited.bullets[index]), IsEmpty()) << size;
        }
        EXPECT_EQ(again.bullets[2].name, "new");
    }
}

TEST(Convert, ReferencesByNameBecomeIds) {
    const std::string spell(48, '\0');
    const File archive{"a", bnd3({{"Bullet.param", bullet_table()},
                                  {"Magic.param", param("MAGIC_PARAM_ST", {{1, spell}, {2, spell}})}})};
    const File edits = toml(
        "[[spell]]\nid = 2\nbullet = 'spark'\n[[bullet]]\nid = 15\nname = 'spark'\nchild.bullet = 'two'");
    const Content content = must(load({{"b", must(written({archive, edits}, "b.parambnd"))}})).content;
    EXPECT_EQ(content.spells.at(1).bullet.id, 15);
    EXPECT_EQ(content.bullets.at(1).child.bullet.id, 20);
}

TEST(Convert, WhatTheGameLacksIsAnErrorThatNamesTheRow) {
    const File archive{"a", bnd3({{"Bullet.param", bullet_table()}})};
    for (const auto& [rows, message] : std::initializer_list<std::pair<const char*, const char*>>{
             {"[[bullet]]\nid = 10\nlength = 2", "edits.toml:4, bullet 10, length: there is no column"},
             {"[[bullet]]\nid = 10\ndecay.dark = 2", "bullet 10, decay.dark: there is no column"},
             {"[[bullet]]\nid = 10\nisHitFlare = 1", "bullet 10, isHitFlare: there is no column"},
             {"[[bullet]]\nid = 10\nemit.yaw = 2.5", "emit.yaw: 2.5 does not fit the game's shootAngle"},
             {"[[bullet]]\nid = 10\npierce.characters = true", "pierce.objects: it would change too"},
             {"[[bullet]]\nid = 10\ncue.hit = 'boom'", "the game knows no cue 'boom'"},
             {"[[bullet]]\nid = 10\n[[bullet]]\nname = 'one'", "it is already at line 2"},
             {"[[pattern]]\nname = 'ring'", "edits.toml:2, pattern 'ring': b.parambnd has no table for it"},
             {"[[attack]]\nid = 1", "attack 1: b.parambnd has no table for it"},
             {"[rules]\nscatter_radius = 1", "rules: b.parambnd has no table for it"}}) {
        EXPECT_THAT(error_of(written({archive, toml(rows)}, "b.parambnd")), HasSubstr(message));
    }
}

TEST(Convert, AnEditThatWouldBeLostIsAnError) {
    const std::string attack(128, '\0');
    const File archive{"a", bnd3({{"Bullet.param", bullet_table()},
                                  {"AtkParam_Pc.param", param("ATK_PARAM_ST", {{1, attack}, {2, attack}})}})};
    const auto refusal = [](const std::vector<File>& files, const char* name = "b.parambnd") {
        return error_of(written(files, name));
    };
    EXPECT_THAT(refusal({archive, {"AtkParam_Pc.csv", "ID,atkPhys,hit0_Radius\n1,2,3"}}),
                AllOf(HasSubstr("'hit0_Radius'"), HasSubstr("--defs")));
    EXPECT_THAT(refusal({{"a.csv", "ID,dist\n10,1"}, archive}), HasSubstr("a later file replaces Bullet"));
    EXPECT_THAT(refusal({toml("[[bullet]]\nid = 10"), archive}), HasSubstr("a later file replaces Bullet"));
    EXPECT_THAT(refusal({archive, {"Magic.csv", "ID,refId\n1,2"}}), HasSubstr("a has no table Magic"));
    EXPECT_THAT(refusal({archive, {"Bullet.param", param("BULLET_PARAM_ST", {{1, attack}, {2, attack}})}}),
                HasSubstr("not laid out as"));
    EXPECT_THAT(refusal({archive}, "b.csv"), HasSubstr("choose one, as in --table Bullet"));
    EXPECT_THAT(refusal({archive}, "regulation.bin"), HasSubstr("holds no keys"));
    EXPECT_THAT(refusal({{"a.csv", "ID,dist\n10,1"}}), HasSubstr("no source is an archive"));
}

TEST(Convert, TomlAloneBecomesTheTableOfTheFirstGameThatHoldsIt) {
    const File dark = toml("[[bullet]]\nid = 1\ndecay.dark = 5");
    EXPECT_THAT(must(written({dark}, "a.csv")), testing::StartsWith("ID,Name,atkBullet_Id,"));
    EXPECT_THAT(
        differences(must(load({{"b", must(written({dark}, "b.param"))}})).content.bullets.at(0), BulletDef{}),
        ElementsAre("decay.dark"));
}

TEST(Convert, TomlHoldsTheTablesOfAGame) {
    const File file{"a.toml", R"(
format = 1

[table.Bullet]
game = "Elden Ring"

[[bullet]]
id = 7
flight = { speed = 18 }
stored = { isHitFlare = 1 }

[table.Magic]

[[table.Magic.row]]
id = 4000
refId1 = 7
refCategory1 = 1
)"};
    const Sources sources = must(stack({file}));
    EXPECT_EQ(cell(must(sources.row("Bullet", "7")), "isHitFlare"), Scalar(std::int64_t{1}));
    EXPECT_EQ(cell(must(sources.row("Bullet", "7")), "initVellocity"), Scalar(18.0F));
    EXPECT_EQ(must(load(sources)).content.spells.at(0).bullet.id, 7);
}

// Halo

constexpr std::size_t first_type = 64 + 104;

std::string system_with_junk() {
    SystemTag tag;
    tag.type.u32(0x30, 0xDEADBEEF).text(0x10, "leftover");
    tag.particle_state.u32(0xA0, 0xFEEDFACE).reference(0x30, "bitm", "gone\\puff");
    std::string bytes = tag.bytes();
    return bytes.replace(0x28, 4, "Mozz");
}

File edited_toml(const File& tag, const std::string& from, const std::string& to) {
    std::string text = must(written({tag}, "a.toml"));
    return {"a.toml", text.replace(text.find(from), from.size(), to)};
}

TEST(ConvertTag, AnEditChangesOnlyItsFieldAndTheChecksum) {
    const File tag{"a.particle_system", system_with_junk()};
    EXPECT_EQ(must(written({tag, edited_toml(tag, "", "")}, "b.particle_system")), tag.bytes);
    const File result{"b", must(written({tag, edited_toml(tag, "initial_count = 10", "initial_count = 11")},
                                        "b.particle_system"))};
    EXPECT_THAT(changed_bytes(tag.bytes, result.bytes),
                ElementsAre(0x28, 0x29, 0x2A, 0x2B, first_type + 0x25));
    EXPECT_THAT(must(load({result})).warnings, Not(testing::Contains(HasSubstr("checksum"))));
}

TEST(ConvertTag, JunkMovesWithItsElementWhenAnotherIsPutBeforeIt) {
    const File tag{"a.particle_system", system_with_junk()};
    const File edits =
        edited_toml(tag, "types = [", "types = [{ name = 'new', creation_limit = 128, fills_path = false },");
    const std::string result = must(written({tag, edits}, "b.particle_system"));
    EXPECT_EQ(result.substr(first_type + 128), tag.bytes.substr(first_type));
}

TEST(ConvertTag, TomlAloneBecomesATagInHalosUnits) {
    const File physics = toml("[[point_physics]]\nname = 'p'\ndensity = 2\nhits_level = true");
    Struct expected = Struct(64).u32(0, 2).floats(0x20, {2});
    EXPECT_THAT(changed_bytes(expected.tag("pphy", 1), must(written({physics}, "b.point_physics"))),
                ElementsAre(0x2F, 0x3B));

    const File system = toml(
        "[[particle_system]]\nname = 's'\ntypes = [{ radius = 6.096, creation = 'jet', jet.speed = 3.048 }]");
    const RowListing tag = must(
        must(stack({{"b", must(written({system}, "b.particle_system"))}})).row("particle_system_tag", "b"));
    EXPECT_EQ(cell(tag, "particle_types[0].radius"), Scalar(2.0F));
    EXPECT_THAT(tag.cells, testing::Contains(Cell{"particle_types[0].physics_constants",
                                                  std::vector<Scalar>{30.0F, 0.0F, 0.0F}}));
}

TEST(ConvertTag, WhatATagLacksIsAnErrorThatNamesTheRow) {
    for (const auto& [keys, message] : std::initializer_list<std::pair<std::string, const char*>>{
             {"inherited_velocity = 0.5",
              "particle_system 's', types[0].inherited_velocity: a tag has no place"},
             {"initial_count = 40000", "types[0]: 40000 does not fit"},
             {"orientation = 'along_velocity'", "types[0].orientation"},
             {"creation = 'explosion', states = [{ creation = 'jet' }], jet.speed = 3", "types[0].jet.speed"},
             {"name = '" + std::string(32, 'x') + "'", "at most 31"},
             {"particle_states = [{ sheet = 'puffs' }]", "particle_states[0]: a tag refers only to tags"}}) {
        EXPECT_THAT(error_of(written({toml("[[particle_system]]\nname = 's'\ntypes = [{ " + keys + " }]")},
                                     "b.particle_system")),
                    HasSubstr(message));
    }
}

// Real files

class RealFiles : public MeleeFiles {
protected:
    static fs::path data(const std::string& name) { return test::test_data("souls/" + name); }

    static Sources open(const fs::path& source, const std::string& defs = "") {
        Sources sources;
        must(sources.add_all(
            {.sources = {source}, .definitions = std::vector(defs.empty() ? 0 : 1, data(defs))}));
        return sources;
    }
};

TEST_F(RealFiles, TheBuiltInBulletLayoutsAreThoseOfTheDefinitions) {
    for (const auto& [game, file] : {std::pair(souls::ds1, "paramdex/DS1/Defs/BulletParam.xml"),
                                     std::pair(souls::bloodborne, "paramdex/BB/Defs/BulletParam.xml"),
                                     std::pair(souls::ds3, "smithbox/DS3-Bullet.xml"),
                                     std::pair(souls::sekiro, "paramdex/SDT/Defs/BulletParam.xml"),
                                     std::pair(souls::elden_ring, "paramdex/ER/Defs/BulletParam.xml")}) {
        const auto label = [](const souls::Layout::Field& field) {
            return std::pair(field.name, field.slot);
        };
        EXPECT_TRUE(std::ranges::equal(
            souls::whole_bullet_layout(game).fields,
            must(souls::read_paramdef_xml(must(read_file(data(file))))).layout().fields, {}, label, label))
            << file;
    }
}

TEST_F(RealFiles, EveryTableComesBackByWayOfCsv) {
    for (const auto& [file, defs, tables] :
         {std::tuple("ds1-ptde/GameParam.parambnd", "ds1-ptde/paramdef.paramdefbnd", 38),
          std::tuple("ds1r/GameParam.parambnd.dcx", "ds1r/paramdef.paramdefbnd.dcx", 41),
          std::tuple("bb/gameparam.parambnd.dcx", "bb/paramdef.paramdefbnd.dcx", 65),
          std::tuple("mods/ds1-gitgud.parambnd", "", 8), std::tuple("mods/ds1-yopmod.parambnd", "", 8),
          std::tuple("ds3/regulation-1.35-plain.parambnd.dcx", "", 18),
          std::tuple("er/regulation-1.12-zstd.dcx", "", 14)}) {
        Sources sources = open(data(file), defs);
        int carried = 0;
        for (const TableInfo& table : must(sources.tables())) {
            if (const Result<std::string> csv = written(sources, "a.csv", table.name)) {
                must(sources.add_bytes(table.name + ".csv", *csv));
                ++carried;
            }
        }
        EXPECT_EQ(carried, tables) << file;
        EXPECT_TRUE(must(written(sources, fs::path(file).filename().string())) == must(read_file(data(file))))
            << file;
    }
}

TEST_F(RealFiles, LooseTablesComeBackByWayOfToml) {
    for (const auto& [file, defs] :
         {std::pair("DS1-Bullet", ""), std::pair("DS3-Bullet", "paramdex/DS3/Defs"),
          std::pair("BB-EquipParamGoods", "bb/paramdef.paramdefbnd.dcx"),
          std::pair("DS3-EquipParamAccessory", "paramdex/DS3/Defs")}) {
        const fs::path path = data("loose/" + std::string(file) + ".param");
        Sources sources = open(path, defs);
        must(sources.add_bytes("a.toml", must(written(sources, "a.toml"))));
        EXPECT_TRUE(must(written(sources, "b.param")) == must(read_file(path))) << file;
    }
}

TEST_F(RealFiles, TextAloneHoldsAllOfABulletTable) {
    const Sources original = open(data("mods/ds1-yopmod.parambnd"));
    for (const char* name : {"a.csv", "a.toml"}) {
        const Sources again =
            must(stack({{"b", must(written({{name, must(written(original, name, "Bullet"))}}, "b.param"))}}));
        EXPECT_TRUE(must(again.table("Bullet")).bytes == must(original.table("Bullet")).bytes) << name;
        EXPECT_TRUE(must(written(again, "a.csv")) == must(written(original, "a.csv", "Bullet"))) << name;
    }
}

TEST_F(RealFiles, AGrownTableLeavesTheOtherMembersWholeAndAligned) {
    for (const char* file : {"ds1-ptde/GameParam.parambnd", "ds3/regulation-1.35-plain.parambnd.dcx"}) {
        Sources sources = open(data(file));
        must(sources.add_bytes("a.csv", "ID,Name,dist\n77,grown,1"));
        const Bytes after = Bytes::own(must(written(sources, "b.parambnd")));
        const souls::Binder old_binder =
            must(souls::read_binder(Bytes::own(unpacked(must(read_file(data(file)))))));
        for (std::size_t index = 0; const auto& [name, bytes] : must(souls::read_binder(after)).members) {
            EXPECT_EQ((bytes->view.data() - after.view.data()) % 16, 0) << name;
            EXPECT_EQ(bytes->view == old_binder.members.at(index++).bytes->view, name != "Bullet.param")
                << name;
        }
        EXPECT_EQ(cell(must(must(stack({{"b", std::string(after.view)}})).row("Bullet", "grown")), "dist"),
                  Scalar(1.0F));
    }
}

TEST_F(RealFiles, EveryParticleAndPhysicsTagComesBackByWayOfToml) {
    std::size_t count = 0;
    for (const fs::path& path : fs::recursive_directory_iterator(test::test_data("halo/tags"))) {
        if (path.extension() == ".particle_system" || path.extension() == ".point_physics") {
            const File tag{path.filename().string(), must(read_file(path))};
            const File text{"a.toml", must(written({tag}, "a.toml"))};
            EXPECT_TRUE(must(written({tag, text}, tag.name)) == tag.bytes) << path;
            EXPECT_EQ(error_of(written({text}, tag.name)), "no error")
                << path; // It is read back and compared.
            ++count;
        }
    }
    EXPECT_GT(count, 43);
}

} // namespace
} // namespace riposte::formats::samples
