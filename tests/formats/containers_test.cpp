// Wrappers, archives, tables, definitions and name lists, on files made here.

#include "samples.hpp"

#include <random>

namespace riposte::formats::samples {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

const std::vector<File>& two_tables() {
    static const std::vector<File> members{
        {"Bullet.param", bullet_table()},
        {"Other.param", param("OTHER_ST", {{1, "abcd"}, {2, "efgh"}}, Era::ds3)}};
    return members;
}

std::vector<File> one_of_each_kind() {
    return {two_tables()[0],
            two_tables()[1],
            {"a.bnd", bnd3(two_tables())},
            {"b.bnd", bnd4(two_tables())},
            {"c.dcx", dcx(bnd3(two_tables()))},
            {"d.dcx", dcx(bnd4(two_tables()), "ZSTD")},
            {"e.xml", xml_def("OTHER_ST", {"u8 a:3", "u8 b[3]"})},
            {"f.json", R"({"Name": "Other", "Entries": [{"ID": 1, "Entries": ["x"]}]})"}};
}

RowListing first_row(const std::string& data, const std::vector<std::string>& fields) {
    return must(
        must(stack({{"T.param", param("T_ST", {{1, data}, {2, data}})}, {"t.xml", xml_def("T_ST", fields)}}))
            .row("T", "1"));
}

TEST(Containers, EveryNestingGivesTheSameRowsWhateverItsName) {
    for (const std::string& bytes :
         {bullet_table(), dcx(bullet_table()), bnd3(two_tables()),
          dcx(bnd4(two_tables()), "ZSTD") + "padding", bnd4({{"inner.dcx", dcx(bnd3(two_tables()))}})}) {
        const std::vector<BulletDef> rows = must(load({{"misleading.toml", bytes}})).content.bullets;
        ASSERT_EQ(rows.size(), 2);
        EXPECT_EQ(std::tie(rows[1].id, rows[1].name, rows[1].life), std::tuple(20, "two", 2));
    }
}

TEST(Containers, EveryTruncationIsAnErrorThatNamesTheFile) {
    for (const auto& [name, bytes] : one_of_each_kind()) {
        must(stack({{name, bytes}}));
        for (std::size_t size = 0; size < bytes.size(); ++size) {
            ASSERT_THAT(error_of(stack({{name, bytes.substr(0, size)}})), testing::StartsWith(name)) << size;
        }
    }
}

TEST(Containers, DamagedBytesGiveAnErrorOrContentThatBakes) {
    std::mt19937 random(1);
    int baked = 0;
    for (int round = 0; round < 4000; ++round) {
        static const std::vector<File> originals = one_of_each_kind();
        File file = originals[round % originals.size()];
        for (int change = 0; change < 3; ++change) {
            file.bytes[random() % file.bytes.size()] = static_cast<char>(random() % 3 == 0 ? 0xFF : random());
        }
        const Result<Sources> sources = stack({originals[1], originals[6], file});
        if (const auto loaded = sources.and_then([](const Sources& all) { return load(all); })) {
            ASSERT_EQ(error_of(bake(loaded->content)), "no error") << round;
            std::ignore = sources->row("Other", "1");
            ++baked;
        }
    }
    EXPECT_GT(baked, 1000);
}

TEST(Containers, WhatCannotBeReadSaysWhatToDo) {
    std::string big_endian = bullet_table();
    big_endian[0x2C] = '\xFF';
    const std::vector<std::pair<File, std::string>> cases{
        {{"a.dcx", dcx("x", "KRAK")}, "Oodle Kraken, which is not supported; unpack it with"},
        {{"a.dcx", dcx("x", "EDGE")}, "EDGE, which is not supported; unpack it with"},
        {{"a.dcx", std::string("DCP\0DFLT", 8)}, "the old DCP wrapper"},
        {{"regulation.bin", std::string(16, '\0') + std::string(64, '\x9C')}, "encrypted regulation"},
        {{"a.param", big_endian}, "big-endian"},
        {{"a.png", std::string("\x89PNG\0\0", 6)}, "of no known kind"},
        {{"a.bnd", bnd3({{"readme.txt", "hello"}})}, "holds nothing that can be used"},
    };
    for (const auto& [file, message] : cases) {
        EXPECT_THAT(error_of(stack({file})), HasSubstr(message));
    }
}

TEST(Containers, RefusesWhatIsPastTheLimits) {
    std::string huge = dcx(bullet_table());
    huge[0x1C] = 0x20;
    EXPECT_THAT(error_of(stack({{"a.dcx", huge}})), HasSubstr("more than 512 MiB"));

    std::string nested = bullet_table();
    std::string wrapped = dcx(bullet_table());
    for (int depth = 1; depth <= 5; ++depth) {
        nested = dcx(bnd3({{"Bullet.param", nested}}));
        wrapped = dcx(wrapped);
        for (const std::string& bytes : {nested, wrapped}) {
            EXPECT_THAT(error_of(stack({{"a", bytes}})),
                        HasSubstr(depth <= 4 ? "no error" : "more than 4 deep"));
        }
    }
}

TEST(Containers, OneBadTableDoesNotHideTheRest) {
    const std::string bad = two_tables()[1].bytes.substr(0, 0x50);
    std::string archive =
        bnd3({{"Far.param", bad}, {"Magic.param", bad}, {"x.stayparam", "?"}, two_tables()[0]});
    put(archive, 0x20 + 8, std::uint32_t{0xFFFFFF00});
    const Sources sources = must(stack({{"game.bnd", archive}}));
    const std::vector<TableInfo> tables = must(sources.tables());
    ASSERT_EQ(tables.size(), 3);
    EXPECT_THAT(tables[0].problem.value().text(), HasSubstr("game.bnd, Far.param: it does not fit"));
    EXPECT_THAT(error_of(sources.rows("Magic")), HasSubstr("game.bnd, Magic.param: the index"));
    const Loaded loaded = must(load(sources));
    EXPECT_EQ(loaded.content.bullets.size(), 2);
    EXPECT_THAT(loaded.warnings, ElementsAre(HasSubstr("Magic.param")));
}

TEST(Tables, KeepTheirOrderAndRepeatsAndTheFirstCounts) {
    const Sources sources =
        must(stack({{"T.param", param("T_ST", {{9, "a", "x"}, {3, "b", "y"}, {9, "c", "z"}})}}));
    EXPECT_EQ(must(sources.rows("T")).at(2).name, "z");
    const RowListing row = must(sources.row("T", "9"));
    EXPECT_EQ(cell(row, "bytes"), Scalar("61"));
    EXPECT_EQ(row.warnings.at(0).text(), "T: 2 rows have the id 9; the first counts");
}

TEST(Tables, MayHaveOneRowWithSpareBytesOrNone) {
    std::string data(160 + 2, '\0');
    put(data, 0x10, 7.0F);
    EXPECT_EQ(must(load({{"a", param("BULLET_PARAM_ST", {{1, data}})}})).content.bullets.at(0).life, 7);
    EXPECT_EQ(must(must(stack({{"a", param("BULLET_PARAM_ST", {})}})).rows("Bullet")).size(), 0);
}

TEST(Tables, WithoutATypeNameAreKnownByTheirOwn) {
    const std::string stripped =
        param("", {{1, std::string(256, '\0')}, {2, std::string(256, '\0')}}, Era::ds3);
    EXPECT_EQ(must(load({{"a", bnd4({{"Bullet.param", stripped}})}})).content.bullets.size(), 2);
    EXPECT_EQ(must(load({{"my-bullet.param", stripped}})).content.bullets.size(), 2);
}

TEST(Tables, DecodeTheirRowsNames) {
    const auto name = [](const std::string& stored, Era era) {
        return must(must(stack({{"T", param("T_ST", {{1, "ab", stored}}, era)}})).rows("T")).at(0).name;
    };
    EXPECT_EQ(name("\x89\x8A\x87\x40", Era::ds1), "炎①");
    EXPECT_EQ(name(std::string("\x8E\x70\x00\x4E"
                               "A\0",
                               6),
                   Era::ds3),
              "炎一A");
    EXPECT_EQ(name("a\x89", Era::ds1), "a\uFFFD");
}

TEST(Definitions, PackBitFieldsIntoUnitsOfTheirType) {
    const RowListing row = first_row(std::string("\xED\x03\x02\x01\xFE\xFF"
                                                 "hi\0x\x01\x02",
                                                 12),
                                     {"u8 a:3", "dummy8 pad:1", "s8 b:3", "u8 c:2", "u16 d:9 = 1",
                                      "s16 e [ON_OFF]", "fixstr f[4]", "u8 g[2]"});
    EXPECT_EQ(cell(row, "a"), Scalar(5));
    EXPECT_EQ(cell(row, "b"), Scalar(-2));
    EXPECT_EQ(cell(row, "c"), Scalar(3));
    EXPECT_EQ(cell(row, "d"), Scalar(258));
    EXPECT_EQ(cell(row, "e [ON_OFF]"), Scalar(-2));
    EXPECT_EQ(cell(row, "f"), Scalar("hi"));
    EXPECT_THAT(std::get<std::vector<Scalar>>(row.cells.back().value), ElementsAre(Scalar(1), Scalar(2)));
}

TEST(Definitions, KeepFieldsOfOneNameApart) {
    const RowListing row = first_row("\x01\x02", {"u8 same", "u8 same"});
    EXPECT_EQ(cell(row, "same"), Scalar(1));
    EXPECT_EQ(cell(row, "same#2"), Scalar(2));
}

TEST(Definitions, OfAnotherSizeWarnAndLeaveTheBuiltInLayout) {
    const Sources sources =
        must(stack({two_tables()[0], {"b.xml", xml_def("BULLET_PARAM_ST", {"u8 x[100]"})}}));
    const RowListing row = must(sources.row("Bullet", "10"));
    EXPECT_EQ(cell(row, "life"), Scalar(2.0F));
    EXPECT_THAT(row.warnings.at(0).text(),
                HasSubstr("b.xml: it makes rows of 100 bytes, but those of Bullet have 160"));
}

TEST(Definitions, FollowTheRegulationsVersionOrElseTheNewest) {
    const File def{"o.xml", xml_def("OTHER_ST", {R"(s32 old" RemovedVersion="11000000)",
                                                 R"(s32 new" FirstVersion="11000000)"})};
    const auto field = [&](const File& file) {
        return must(must(stack({file, def})).row("Other", "1")).cells.at(0).field;
    };
    EXPECT_EQ(field({"a", bnd4(two_tables(), "10999999")}), "old");
    EXPECT_EQ(field({"a", bnd4(two_tables(), "11000000")}), "new");
    EXPECT_EQ(field(two_tables()[1]), "new");
}

TEST(Definitions, WithAnImpossibleFieldNameItsLine) {
    for (const char* field : {"u9 a", "u8 a:9", "f32 a:1", "u8"}) {
        EXPECT_THAT(error_of(stack({{"t.xml", xml_def("T", {"u8 ok", field})}})),
                    HasSubstr("t.xml:3: the field"));
    }
}

TEST(NameLists, NameRowsWhateverTheOrderOfFiles) {
    const File text{"Bullet.txt", "\xEF\xBB\xBF"
                                  "10 Prattling \"Pate\" \r\n\r\n20\r\n10 second\n99 no row"};
    const File json{
        "x.json",
        R"({"Name": "Bullet", "Entries": [{"ID": 10, "Entries": ["Json"]}, {"ID": 20, "Entries": []}]})"};
    const std::vector<BulletDef> rows = must(load({json, text, two_tables()[0]})).content.bullets;
    EXPECT_EQ(rows.at(0).name, "Prattling \"Pate\"");
    EXPECT_EQ(rows.at(1).name, "two");
    EXPECT_EQ(must(load({two_tables()[0], text, json})).content.bullets.at(0).name, "Json");
}

TEST(NameLists, SayWhatIsWrongWithThem) {
    EXPECT_THAT(error_of(stack({{"Bullet.txt", "1 a\nb 2"}})),
                HasSubstr("Bullet.txt:2: 'b' is not a row's id"));
    EXPECT_THAT(error_of(stack({{"Bullet.txt", "1 a\n2 caf\xE9"}})), HasSubstr(":2: the text is not UTF-8"));
    EXPECT_THAT(error_of(stack({{"a.json", R"({"Entries": [3]})"}})), HasSubstr("not a list of row names"));
    EXPECT_THAT(
        must(load({two_tables()[0], {"names.txt", "10 a"}})).warnings,
        ElementsAre(HasSubstr("no game table 'names' for these names; name the file after its table")));
}

} // namespace
} // namespace riposte::formats::samples
