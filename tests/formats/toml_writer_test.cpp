#include "samples.hpp"
#include "support/pack.hpp"

#include <riposte/formats/toml.hpp>

#include <random>

namespace riposte::formats::samples {
namespace {

using testing::HasSubstr;
using testing::IsEmpty;

/// Every row as its id, its name and the values of its fields.
std::vector<std::vector<FieldValue>> values_of(const Content& content) {
    std::vector<std::vector<FieldValue>> all;
    for_each_table(content, [&]<class Def>(std::string_view /*table*/, const std::vector<Def>& rows) {
        for (const Def& row : rows) {
            std::vector<FieldValue>& values = all.emplace_back(std::vector<FieldValue>{row.id, row.name});
            for (const Field<Def>& field : fields<Def>()) {
                values.push_back(field.get(row));
            }
        }
    });
    return all;
}

TEST(TomlWriter, TheWholePackComesBack) {
    const Content pack = must(load(test::built_in_pack())).content;
    const Content again = must(load({{"pack.toml", must(write_toml(pack))}})).content;
    EXPECT_TRUE(values_of(again) == values_of(pack));
    EXPECT_EQ(must(bake(again)).hash(), must(bake(pack)).hash());
    EXPECT_EQ(must(write_toml(pack, pack)), "format = 1\n");
}

TEST(TomlWriter, WritesOnlyWhatDiffers) {
    const File table{"Bullet.param", bullet_table()};
    const Content base = must(load({table})).content;
    Content edited = base;
    edited.rules.scatter_radius = 7;
    edited.bullets[0].flight.speed = 0.1F;
    edited.bullets[1].name = "say \"two\"\\\n";
    edited.bullets.push_back({.name = "spark", .life = unlimited});
    const std::string text = must(write_toml(edited, base));
    EXPECT_EQ(text, R"(format = 1

[rules]
scatter_radius = 7

[[bullet]]
id = 10
# name = "one"
flight.speed = 0.1

[[bullet]]
id = 20
name = "say \"two\"\\\u000A"

[[bullet]]
name = "spark"
life = inf
)");
    EXPECT_TRUE(values_of(must(load({table, {"a.toml", text}})).content) == values_of(edited));
}

TEST(TomlWriter, ARadiusDoesNotBringBackAHiddenGrowthTime) {
    std::string row(160, '\0');
    put(row, 0x48, -1.0F);
    put(row, 0x4C, 2.0F);
    const File table{"Bullet.param", param("BULLET_PARAM_ST", {{1, row}, {2, row}})};
    const Content base = must(load({table})).content;
    Content edited = base;
    edited.bullets[0].growth.radius = 3;
    edited.bullets[1].growth.time = 5;
    const Content again = must(load({table, {"a.toml", must(write_toml(edited, base))}})).content;
    EXPECT_THAT(differences(again.bullets[0], edited.bullets[0]), IsEmpty());
    EXPECT_THAT(differences(again.bullets[1], edited.bullets[1]), IsEmpty());
}

TEST(TomlWriter, FloatsComeBackToTheBit) {
    Content content;
    content.bullets.push_back({.id = 0, .radius = 7.038531e-26F}); // Rounded twice, it becomes its neighbour.
    std::mt19937 random(7);
    for (DefId id = 1; id < 2000; ++id) {
        const auto bits = static_cast<std::uint32_t>(random() % std::bit_cast<std::uint32_t>(1.0e6F));
        content.bullets.push_back({.id = id, .radius = std::bit_cast<float>(bits)});
    }
    EXPECT_TRUE(values_of(must(load({{"a.toml", must(write_toml(content))}})).content) == values_of(content));
}

TEST(TomlWriter, RefusesWhatTomlCannotSay) {
    const Content base = must(load({{"Bullet.param", bullet_table()}})).content;
    const auto refusal = [&](auto edit) {
        Content edited = base;
        edit(edited.bullets);
        return error_of(write_toml(edited, base));
    };
    EXPECT_THAT(refusal([](auto& rows) { rows.pop_back(); }), HasSubstr("20 'two': TOML cannot take a row"));
    EXPECT_THAT(refusal([](auto& rows) { rows[0].name = ""; }),
                HasSubstr("10: TOML cannot leave it without"));
    EXPECT_THAT(refusal([](auto& rows) { rows[0].radius = -1; }), HasSubstr("'one', radius: -1 is out of"));
    EXPECT_THAT(refusal([](auto& rows) { rows.push_back(rows[0]); }), HasSubstr("an earlier row has its id"));
}

} // namespace
} // namespace riposte::formats::samples
