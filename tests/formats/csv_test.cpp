// CSV as a source: the tools' dialects, and what spreadsheets make of them.

#include "formats/content_tables.hpp"
#include "samples.hpp"

namespace riposte::formats::samples {
namespace {

using testing::AllOf;
using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

Result<Loaded> over_table(const std::string& csv, const std::string& name = "edits.csv") {
    return load({{"Bullet.param", bullet_table()}, {name, csv}});
}

std::string refusal(const std::string& csv) {
    return error_of(over_table(csv));
}

std::string repeated(const std::string& text, std::size_t count) {
    std::string all;
    for (; count > 0; --count) {
        all += text;
    }
    return all;
}

TEST(Csv, EveryFormGivesTheSameRow) {
    for (const char* text : {
             "ID,Name,life,isPenetrateMap,HitBulletID,\n10,uno,1.5,1,10400000\n",
             "Row ID;Row Name;life;isPenetrateMap;HitBulletID\r\n10;uno;1,5;1;10400000;\r\n",
             "\xEF\xBB\xBF"
             "ID\tName\tlife\tisPenetrateMap\tHitBulletID\n10\tuno\t1,5\tTRUE\t1.04E+07",
             "\"ID\",\"Name\",\"life\",\"isPenetrateMap\",\"HitBulletID\"\r\"10\",\"uno\",\"1,5\",\"True\","
             "\"10,400,000\"\r",
             "My bullets;;;;\n;;;;\nHITBULLETID;LIFE;name;id;is penetrate "
             "map\n\n10.400.000;+1,50;uno;10,0;true\n;;;;\n",
             "```csv\nID,Name,life,isPenetrateMap,HitBulletID\n10,uno,\uFF11\uFF0E\uFF15,1,10400000\n```\n",
             "sep=|\nID | Name | life | isPenetrateMap | HitBulletID\n10 | uno | 15e-1 | 1 | 10 400 000\n",
             "ID,Name,life,#why,isPenetrateMap,HitBulletID,dist\n# "
             "slower\n10,uno,1.5,\"a,\nb\",1,10400000,0\n"
             "ID,Name,life,#why,isPenetrateMap,HitBulletID,dist\n20,,2,,0,0,0\n",
         }) {
        SCOPED_TRACE(text);
        for (const Loaded& loaded : {must(over_table(text)), must(load({{"x.txt", text}}))}) {
            const BulletDef& row = loaded.content.bullets.at(0);
            EXPECT_EQ(std::tuple(row.id, row.name, row.life, row.pierce.level, row.child.bullet.id),
                      std::tuple(10, "uno", 1.5F, true, 10'400'000));
            EXPECT_THAT(loaded.warnings, IsEmpty());
        }
    }
}

TEST(Csv, RowsWithoutAHeaderOrWithTitlesAreReadByPlace) {
    const std::string cells =
        "0;0;0;0;7,5;" + repeated("0;", 61); // The 66 fields of Dark Souls, without padding.
    std::string unfurled =
        "UNFURLED\n10;\n~#one;\n" + repeated("~#0;\n", 4) + "~#7.5;\n" + repeated("~#0;\n", 61);
    for (const std::string& text : {"10;one;" + cells, "10;" + cells, "10;one;" + cells + "000000;", unfurled,
                                    "ID;Name;" + repeated("Some Title;", 66) + "\n10;one;" + cells}) {
        EXPECT_EQ(must(over_table(text)).content.bullets.at(0).life, 7.5F) << text;
        EXPECT_EQ(must(load({{"a.csv", text}})).content.bullets.at(0).life, 7.5F) << text;
    }
    EXPECT_THAT(error_of(over_table("10;one;1;2;3", "Bullet.csv")), HasSubstr("it has no header"));
}

TEST(Csv, QuotesCountOnlyAroundAWholeCellThatThenFits) {
    const auto name = [](const std::string& cell) {
        return must(load({{"a.csv", "ID,Name,initVellocity\n1," + cell + ",2\n3,\"b\",4\n"}}))
            .content.bullets.at(0)
            .name;
    };
    EXPECT_EQ(name(R"(Prattling Pate "Hello")"), R"(Prattling Pate "Hello")");
    EXPECT_EQ(name(R"("Hello" Pate)"), R"("Hello" Pate)");
    EXPECT_EQ(name(R"("open)"), R"("open)");
    EXPECT_EQ(name(R"("a, ""b""")"), R"(a, "b")");
    EXPECT_EQ(name("null"), "");
}

TEST(Csv, AMarkThatCouldPartThousandsIsNotGuessedAt) {
    const auto range = [](const std::string& csv) {
        return must(over_table(csv)).content.bullets.at(0).flight.range;
    };
    EXPECT_EQ(range("ID,dist\n10,1.125\n"), 1.125F);
    EXPECT_EQ(range("ID;dist;life\n10;1,125;0,5\n"), 1.125F);
    EXPECT_EQ(range("ID;dist\n10;1,1250\n"), 1.125F);
    EXPECT_EQ(range("ID;dist\n10;1.125,5\n"), 1125.5F);
    for (const char* csv :
         {"ID;dist;life\n10;1.125;0,5\n", "ID,dist,life\n10,\"1,125\",0.5\n", "ID;dist\n10;1,125\n",
          "ID;HitBulletID;life\n10;3,000;0,5\n", "ID;HitBulletID\n10;3.000\n"}) {
        EXPECT_THAT(refusal(csv),
                    AllOf(HasSubstr("edits.csv:2, Bullet 10, "), HasSubstr("or part the thousands")))
            << csv;
    }
}

TEST(Csv, AMistakeNamesItsPlace) {
    for (const auto& [csv, message] : std::initializer_list<std::pair<std::string, const char*>>{
             {"ID,numShoot\n10,70000",
              ":2, Bullet 10, numShoot: '70000' does not fit the field; use a whole number from 0 to 65535"},
             {"ID,numShoot\n10,1.5", "'1.5' does not fit"},
             {"ID,shootAngleXZ\n10,200", "from -128 to 127"},
             {"ID,FollowType\n10,8", "from 0 to 7"},
             {"ID,dist\n10,1e39", "dist: '1e39' is too large"},
             {"ID,dist\n10,NaN", "'NaN' is not a number"},
             {"ID,dist\n\n10,01-May", ":3, Bullet 10, dist: '01-May' is not a number"},
             {"ID,dist,pad\n10,1,[0|0]", "pad: '[0|0]' is not a list of 3 numbers"},
             {"ID,dist\n10,1,5", ":2: the row has 3 cells for 2 columns"},
             {"ID,life,dist\n10,1", ":2: the row has 2 cells for 3 columns"},
             {"ID,dist\nTotal,1", ":2: the ID 'Total' is not a whole number"},
             {"ID,dist\n30,1\n30,2", ":3, Bullet 30: the id is already at line 2"},
             {"ID,dist,lief\n10,1,2", ":1: Bullet has no column 'lief'; did you mean 'life'"},
             {"ID,dist,DIST\n10,1,2", "the column 'DIST' is given twice"},
             {"ID,Name,dist\n10,\xF0\x9F\x94\xA5,1", "Bullet 10, Name: the table cannot hold this name"},
             {"ID,Name,dist\n10,a,1\n20,\xE9t\xE9,1", ":3: the text is not UTF-8"},
             {"ID,colour\n10,red", "neither its columns nor its name are those of a table"},
             {"life,dist\n1,2", "it has no header with an ID column"},
             {"", "it is empty"},
             {"ID" + repeated(",a", 5000), "more than 4096 columns"}}) {
        EXPECT_THAT(refusal(csv), HasSubstr(message));
    }
}

TEST(Csv, EveryMistakeIsListedOnRequest) {
    Sources sources;
    sources.keep_going();
    must(sources.add_bytes("a.csv", "ID,dist,numShoot\n1,x,-1\n2\n3,4,5\n"));
    std::vector<std::string> places;
    std::ranges::transform(sources.mistakes(), std::back_inserter(places), &Problem::place);
    EXPECT_THAT(places, ElementsAre("a.csv:3", "a.csv:2, Bullet 1, dist", "a.csv:2, Bullet 1, numShoot"));
    EXPECT_EQ(must(load(sources)).content.bullets.at(1).emit.count, 5);
}

TEST(Csv, MissingColumnsKeepTheirValuesOrTakeOurDefaults) {
    const Loaded changed = must(over_table("ID,initVellocity\n20,3\n15,4\n"));
    ASSERT_EQ(changed.content.bullets.size(), 3);
    EXPECT_EQ(changed.content.bullets[2].life, 2.0F);
    EXPECT_EQ(changed.content.bullets[2].name, "two");
    EXPECT_THAT(differences(changed.content.bullets[1], BulletDef{}), ElementsAre("flight.speed"));
    EXPECT_THAT(changed.warnings, ElementsAre(HasSubstr("edits.csv:3, Bullet 15: it is a new row")));

    EXPECT_THAT(must(over_table("ID,dist\n10,\n")).warnings, IsEmpty());
    EXPECT_THAT(must(load({{"a.csv", "ID,dist\n10,\n"}})).warnings,
                ElementsAre(HasSubstr("dist: the cell is empty")));

    const Sources alone = must(stack({{"a.csv", "ID,initVellocity\n15,4\n"}}));
    EXPECT_THAT(differences(must(load(alone)).content.bullets.at(0), BulletDef{}),
                ElementsAre("flight.speed"));
    EXPECT_THAT(must(alone.row("Bullet", "15")).cells, ElementsAre(Cell{"initVellocity", 4.0F}));
}

TEST(Csv, LaterFilesOverrideEarlierOnes) {
    const File toml{"a.toml", "format = 1\n[[bullet]]\nid = 10\nlife = 5\nradius = 6\ndist = 7\n"};
    const File csv{"a.csv", "ID,life,hitRadius,dist\n10,8,0,9\n"};
    const File table{"Bullet.param", bullet_table()};
    const BulletDef row = must(load({table, toml, csv})).content.bullets.at(0);
    EXPECT_EQ(std::tuple(row.life, row.radius, row.flight.range), std::tuple(8, 6, 9));
    EXPECT_EQ(must(load({table, csv, toml})).content.bullets.at(0).life, 5);
    EXPECT_THAT(must(load({csv, table})).warnings, ElementsAre(HasSubstr("a later file replaces Bullet")));
}

TEST(Csv, TheColumnsTellTheTableAndThenTheNameDoes) {
    const auto table_of = [](const std::string& file, const std::string& csv,
                             const std::string& chosen = "") {
        Sources sources;
        const Result<> added = sources.add_bytes(file, csv, chosen);
        return added ? must(sources.tables()).at(0).name : added.error().text();
    };
    EXPECT_EQ(table_of("my magic.csv", "ID,initVellocity\n1,2", "Magic"), "Bullet");
    EXPECT_EQ(table_of("a.csv", "ID,refId,refCategory,slotLength\n1,2,1,1"), "Magic");
    EXPECT_EQ(table_of("v1.2 AtkParam_Npc.csv", "ID,atkPhys\n1,2"), "AtkParam_Npc");
    EXPECT_EQ(table_of("a.csv", "ID,atkPhys\n1,2", "atkparam_pc"), "AtkParam_Pc");
    EXPECT_THAT(table_of("a.csv", "ID,atkPhys\n1,2"), HasSubstr("it could be AtkParam_Npc or AtkParam_Pc"));
    EXPECT_EQ(table_of("Rings.csv", "ID,refId,refCategory,shine\n1,2,1,0.5"), "Rings");
}

TEST(Csv, TablesThatShareTheirColumnsStayApart) {
    for (const auto& [first, second] :
         {std::pair("AtkParam_Npc.csv", "AtkParam_Pc.csv"), std::pair("MapLots.csv", "EnemyLots.csv")}) {
        const std::string csv = first[0] == 'A' ? "ID,atkPhys,extra\n1,2,3" : "ID,lot\n1,2";
        EXPECT_EQ(must(must(stack({{first, csv}, {second, csv}})).tables()).size(), 2) << first;
        EXPECT_EQ(must(must(stack({{first, csv}, {"my " + std::string(first), csv}})).tables()).size(), 1)
            << first;
    }
}

TEST(Csv, TheColumnsTellTheGame) {
    const auto bullet = [](const std::string& csv) {
        return must(load({{"a.csv", csv}})).content.bullets.at(0);
    };
    EXPECT_FALSE(bullet("ID,isPenetrateChr\n1,1").pierce.objects);
    EXPECT_TRUE(bullet("ID,isPenetrate\n1,1").pierce.objects);
    EXPECT_EQ(bullet("ID,Material_AttackMaterial_forSfx,isHowitzer\n1,6,0").hit.material, 6);
    // Dark Souls 3 has two fields whose names differ only in case, and its tools take this angle as unsigned.
    const BulletDef third = bullet("ID,isInheritSpeedToChild,IsInheritSpeedToChild,shootAngleXZ\n1,0,1,246");
    EXPECT_EQ(std::pair(third.child.inherits_speed, third.emit.pitch), std::pair(false, -10.0F));
    EXPECT_THAT(must(load({{"a.csv", "ID,life,dist,lief\n1,2,3,4"}})).warnings,
                Contains(HasSubstr("the column 'lief' is not known, and has no effect")));
}

TEST(Csv, TooManyRowsAreRefused) {
    EXPECT_THAT(error_of(stack({{"a.csv", "ID,dist\n" + repeated("1,2\n", limits::table_rows + 1)}})),
                HasSubstr("a.csv:1000002: it has more than 1000000 rows"));
    EXPECT_THAT(
        error_of(stack({{"a.toml", "format = 1\n" + repeated("[[bullet]]\n", limits::table_rows + 1)}})),
        HasSubstr("a.toml:1000002: 'bullet' has more than 1000000 rows"));
}

class RealCsv : public MeleeFiles {};

TEST_F(RealCsv, EachToolsExportIsASource) {
    const auto content = [](const std::string& name) {
        Sources sources;
        must(sources.add(test::test_data("souls/csv/" + name)));
        return must(load(sources)).content;
    };
    const BulletDef first = content("er-1.00-noname-Bullet.csv").bullets.at(0);
    EXPECT_EQ(std::tuple(first.life, first.emit.count, first.emit.yaw, first.pierce.objects),
              std::tuple(100, 5, -30, true));
    const ActionDef pebble = content("er-1.02-semicolon-Magic.csv").spells.at(0);
    EXPECT_EQ(std::pair(pebble.name, pebble.bullet.id),
              std::pair(std::string("[Sorcery] Glintstone Pebble"), 10'400'000));
    EXPECT_FALSE(content("er-1.02-semicolon-EquipParamGoods.csv").items.empty());
    EXPECT_EQ(content("nightreign-comma-BehaviorParam_PC.csv").behaviors.at(0).side, Side::player);
}

TEST_F(RealCsv, TheDecodedTablesOfDarkSouls3GiveWhatItsRegulationDoes) {
    const auto chosen = [](const std::string& source) {
        Sources sources;
        must(sources.add(melee_data(source)));
        std::vector<Problem> warnings;
        const std::vector<Wanted> rows{
            {"weapon", "2010000"}, {"fighter", "npc:511000"}, {"bullet", "3050740"}};
        return must(sources.select(rows, warnings)).catalog.content();
    };
    const Content regulation = chosen("ds3/gameparam_reg135.parambnd.dcx");
    const Content text = chosen("ds3/csv");
    for_each_table(text, [&]<class Def>(std::string_view table, const std::vector<Def>& rows) {
        const std::vector<Def>& expected = *rows_named<Def>(regulation, table);
        ASSERT_EQ(rows.size(), expected.size()) << table;
        for (std::size_t index = 0; index < rows.size(); ++index) {
            EXPECT_THAT(differences(rows[index], expected[index]), IsEmpty())
                << row_place(table, rows[index]);
        }
    });
}

} // namespace
} // namespace riposte::formats::samples
