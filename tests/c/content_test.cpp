#include "host.hpp"
#include "support/pack.hpp"
#include "support/test_data.hpp"

namespace riposte::test {
namespace {

using testing::ElementsAre;

RiposteRow add_row(RiposteContent* content, const char* table, const char* name) {
    return get<RiposteRow>(riposte_row_add, content, table, RIPOSTE_NO_DEF, name);
}

std::uint64_t baked_hash(RiposteContent* content) {
    return get<std::uint64_t>(riposte_catalog_hash, CCatalog(riposte_bake, content));
}

/// Copies the fields whose listed names begin with `listed`, knowing only what `riposte_tables` says.
void copy_fields(const RiposteTable& table, RiposteRow from, RiposteRow to, const std::string& listed = "",
                 const std::string& prefix = "") {
    for (const RiposteField& field : std::span(table.fields, table.field_count)) {
        const std::string_view name = field.name;
        if (!name.starts_with(listed) || name.find('[', listed.size()) != std::string_view::npos) {
            continue;
        }
        const std::string path = prefix + std::string(name.substr(listed.size()));
        if (field.type == RIPOSTE_FIELD_TEXT || field.type == RIPOSTE_FIELD_CHOICE) {
            const auto texts = get_all<const char*>(riposte_row_texts, from, path.c_str());
            ok(riposte_row_set_texts(to, path.c_str(), texts.data(), texts.size()));
            continue;
        }
        const auto numbers = get_all<double>(riposte_row_numbers, from, path.c_str());
        ok(riposte_row_set_numbers(to, path.c_str(), numbers.data(), numbers.size()));
        const int records = field.type == RIPOSTE_FIELD_RECORD ? static_cast<int>(numbers[0]) : 0;
        for (int i = 0; i < records; ++i) {
            copy_fields(table, from, to, std::string(name) + "[].", path + "[" + std::to_string(i) + "].");
        }
    }
}

TEST(CContentTest, TheWholePackCanBeMadeInCodeAndHasTheHashOfCpp) {
    const CContent from(riposte_catalog_content, pack());
    const CContent to(riposte_content_create);
    for (const RiposteTable& table : get_all<RiposteTable>(riposte_tables)) {
        for (std::size_t i = 0; i < get<std::size_t>(riposte_row_count, from, table.name); ++i) {
            const auto row = get<RiposteRow>(riposte_row_at, from, table.name, i);
            RiposteDefId id = 0;
            const char* name = nullptr;
            ok(riposte_row_identity(row, &id, &name));
            copy_fields(table, row,
                        table.name == std::string_view("rules")
                            ? get<RiposteRow>(riposte_row_find, to, "rules", nullptr)
                            : get<RiposteRow>(riposte_row_add, to, table.name, id, name));
        }
    }
    formats::Sources sources;
    or_throw(sources.add_builtin());
    std::vector<Problem> warnings;
    EXPECT_EQ(baked_hash(to), or_throw(sources.catalog(warnings)).hash());
}

TEST(CContentTest, FieldsSetInCodeMeanWhatTheyMeanInToml) {
    const CContent content(riposte_content_create);
    const RiposteRow clip = add_row(content, "clip", "bow");
    ok(riposte_row_set_text(clip, "windows[0].type", "cue"));
    ok(riposte_row_set_text(clip, "windows[0].cue", "rustle"));
    ok(riposte_row_set_number(clip, "windows[0].end", 0.25));
    ok(riposte_row_set_number(clip, "windows[1].end", 0.5));
    ok(riposte_row_set_number(clip, "windows", 1));
    ok(riposte_row_set_numbers(clip, "root.times", std::array{0.0, 1.0}.data(), 2));
    ok(riposte_row_set_numbers(clip, "root.positions", std::array{0.0, 0.0, 0.0, 1.0, 2.0, 3.0}.data(), 6));
    EXPECT_EQ(baked_hash(content), baked_hash(load_toml(R"(
        format = 1
        [[clip]]
        name = "bow"
        windows = [{ type = "cue", cue = "rustle", end = 0.25 }]
        root = { times = [0, 1], positions = [[0, 0, 0], [1, 2, 3]] }
    )")));
    EXPECT_STREQ(get<const char*>(riposte_row_text, clip, "windows[0].cue"), "rustle");
}

TEST(CContentTest, AWrongFieldOrValueIsNamedAndChangesNothing) {
    const CContent content(riposte_content_create);
    const RiposteRow bolt = add_row(content, "bullet", "Bolt");
    const RiposteRow clip = add_row(content, "clip", "bow");
    const auto invalid = [](const char* text) { return is_refused(RIPOSTE_ERROR_INVALID, text); };
    const auto missing = [](const char* text) { return is_refused(RIPOSTE_ERROR_NOT_FOUND, text); };
    ok(riposte_row_set_number(bolt, "radius", 0.5));
    EXPECT_THAT(riposte_row_set_number(bolt, "radius", -1),
                invalid("bullet 'Bolt', radius: -1 is out of range"));
    EXPECT_THAT(riposte_row_set_number(bolt, "flight.sped", 1), missing("did you mean 'flight.speed'"));
    EXPECT_THAT(riposte_row_set_number(bolt, "emit.count", 1.5), invalid("whole number"));
    EXPECT_THAT(riposte_row_set_text(bolt, "radius", "1"), invalid("takes numbers"));
    EXPECT_THAT(riposte_row_set_text(clip, "windows[0].type", "atack"), missing("did you mean 'attack'"));
    EXPECT_THAT(riposte_row_set_number(clip, "windows[1].end", 1), missing("has 0 items"));
    EXPECT_THAT(riposte_row_set_number(clip, "root.positions", 1), invalid("a multiple of 3"));
    for (const char* path : {"windows[", "windows[0]", "windows[-1].end", "windows[x].end"}) {
        EXPECT_THAT(riposte_row_set_number(clip, path, 1), invalid("windows[2].start")) << path;
    }
    RiposteRow row;
    EXPECT_THAT(riposte_row_find(content, "bulet", "Bolt", &row), missing("did you mean 'bullet'"));
    EXPECT_THAT(riposte_row_at(content, "bullet", 1, &row), missing("index 1"));
    EXPECT_EQ(get<double>(riposte_row_number, bolt, "radius"), 0.5);
    EXPECT_EQ(get<double>(riposte_row_number, clip, "windows"), 0);
}

TEST(CContentTest, ErrorsOfFilesAndOfBakingNameTheirPlace) {
    EXPECT_THAT([] { load_toml("format = 1\n[[bullet]]\nname = 'a'\nradius = 'big'"); },
                testing::ThrowsMessage<std::runtime_error>(testing::HasSubstr("game.toml:4")));
    const CContent content =
        load_toml("format = 1\n[[bullet]]\nid = 5\nname = 'Bolt'\nhit.attack = 77\n[[attack]]\nid = 1");
    const CCatalog catalog(riposte_bake, content);
    const auto warnings = get_all<const char*>(riposte_catalog_warnings, catalog);
    EXPECT_THAT(std::vector(warnings.begin(), warnings.end()), ElementsAre(testing::HasSubstr("77")));
    EXPECT_STREQ(get<const char*>(riposte_catalog_name, catalog, "bullet", 5), "Bolt");

    ok(riposte_row_set_text(get<RiposteRow>(riposte_row_find, content, "bullet", "5"), "hit.attack",
                            "none such"));
    RiposteCatalog* refused = nullptr;
    EXPECT_THAT(riposte_bake(content, &refused), is_refused(RIPOSTE_ERROR_INVALID, "'Bolt', hit.attack"));
}

TEST(CContentTest, AGamesArchiveLoadsAsInCpp) {
    RIPOSTE_NEEDS_TEST_DATA();
    const std::string archive = test_data("souls/ds3/regulation-1.35-plain.parambnd.dcx").string();
    const char* path = archive.c_str();
    EXPECT_EQ(baked_hash(load({.paths = &path, .path_count = 1})),
              or_throw(formats::load_catalog({archive})).hash());

    RiposteWanted longsword{"weapon", "2010000"};
    const CContent melee =
        load({.builtin = true, .paths = &path, .path_count = 1, .wanted = &longsword, .wanted_count = 1});
    const auto row = get<RiposteRow>(riposte_row_find, melee, "weapon", std::to_string(longsword.id).c_str());
    EXPECT_EQ(get<double>(riposte_row_number, row, "attack.physical"), 110);
}

TEST(CContentTest, AnImageGivenInCodeIsDrawn) {
    const CContent content = load_toml(R"(
        format = 1
        [[sprite_sheet]]
        name = "dot"
        [[particle_system]]
        name = "one"
        types = [{ initial_count = 1, states = [{ duration = 9 }], particle_states = [{ duration = 9, sheet = "dot" }] }]
    )");
    const std::array<std::uint8_t, 4> texel{1, 2, 3, 4};
    const RiposteImage image{1, 1, texel.data()};
    ok(riposte_row_add_image(get<RiposteRow>(riposte_row_find, content, "sprite_sheet", "dot"), &image));
    const CEffects effects(riposte_effects_create, CCatalog(riposte_bake, content), nullptr);
    const RiposteEffectStart start{.effect = riposte_id_from_name("one"), .is_system = true};
    ok(riposte_effect_start(effects, &start, nullptr));
    const RiposteViewpoint eye{.position = {0, 0, 5}};
    const auto drawn = get<RiposteSprites>(riposte_effects_draw, effects, &eye);
    ASSERT_EQ(drawn.count, 1U);
    const std::uint8_t* texels = drawn.frames[drawn.sprites[0].frame].image.texels;
    EXPECT_THAT(std::vector(texels, texels + 4), ElementsAre(1, 2, 3, 4));
}

} // namespace
} // namespace riposte::test
