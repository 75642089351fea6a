// Real files, against figures that an independent parser found in them.

#include "formats/souls/binder.hpp"
#include "formats/souls/columns.hpp"
#include "formats/souls/dcx.hpp"
#include "formats/souls/paramdef.hpp"
#include "samples.hpp"
#include "support/test_data.hpp"

#include <riposte/formats/files.hpp>
#include <riposte/limits.hpp>

#include <map>
#include <set>

namespace riposte::formats::samples {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

constexpr const char* ptde = "ds1-ptde/GameParam.parambnd";
constexpr const char* remastered = "ds1r/GameParam.parambnd.dcx";
constexpr const char* bloodborne = "bb/gameparam.parambnd.dcx";
constexpr const char* ds3 = "ds3/regulation-1.35-plain.parambnd.dcx";
constexpr const char* elden_ring = "er/regulation-1.12-zstd.dcx";

class GameFiles : public testing::Test {
protected:
    void SetUp() override { RIPOSTE_NEEDS_TEST_DATA(); }
};

std::filesystem::path data(const std::string& name) {
    return test::test_data("souls/" + name);
}

Sources open(const std::vector<std::string>& names) {
    Sources sources;
    for (const std::string& name : names) {
        must(sources.add(data(name)));
    }
    return sources;
}

/// Definitions by type, from an archive or from a folder of XML.
std::map<std::string, souls::Layout> layouts_in(const std::string& name) {
    std::vector<souls::Paramdef> defs;
    if (std::filesystem::is_directory(data(name))) {
        for (const auto& entry : std::filesystem::directory_iterator(data(name))) {
            defs.push_back(must(souls::read_paramdef_xml(must(read_file(entry)))));
        }
    } else {
        Bytes bytes = Bytes::own(must(read_file(data(name))));
        bytes = souls::unpack_dcx(bytes.view, limits::file_bytes).value_or(bytes);
        for (const auto& member : must(souls::read_binder(bytes)).members) {
            defs.push_back(must(souls::read_paramdef(member.bytes->view)));
        }
    }
    std::map<std::string, souls::Layout> layouts;
    for (const souls::Paramdef& def : defs) {
        layouts[def.type] = def.layout();
    }
    return layouts;
}

/// Rows in the longest chain of children, and the bullets of one volley if every child is launched.
std::pair<std::size_t, std::size_t> chain_from(const Catalog& catalog, DefId id) {
    std::set<DefId> rows;
    std::size_t bullets = 0;
    std::size_t volley = 1;
    for (const BulletDef* def = catalog.bullet(id); def != nullptr && rows.insert(def->id).second;
         def = catalog.bullet(def->child.bullet.id)) {
        volley *= def->emit.count;
        bullets += volley;
    }
    return {rows.size(), bullets};
}

TEST_F(GameFiles, EveryArchiveHasItsKnownTablesAndChains) {
    struct Known {
        const char* file;
        std::size_t tables, bullets;
        DefId longest_from;
        std::size_t longest;
        DefId widest_from;
        std::size_t widest, missing_children;
    };
    for (const Known& known :
         {Known{ptde, 38, 631, 11500, 16, 52912, 240, 0}, Known{remastered, 41, 632, 1000, 16, 52912, 240, 0},
          Known{"mods/ds1-gitgud.parambnd", 38, 631, 1130, 16, 52912, 240, 0},
          Known{"mods/ds1-yopmod.parambnd", 38, 724, 1000, 16, 9300, 460, 0},
          Known{bloodborne, 65, 2136, 453900, 23, 501000, 255, 3},
          Known{ds3, 98, 2694, 3050740, 27, 3050740, 521, 7},
          Known{elden_ring, 194, 15367, 4000, 60, 4000, 1020, 19}}) {
        SCOPED_TRACE(known.file);
        const Sources sources = open({known.file});
        const std::vector<TableInfo> tables = must(sources.tables());
        EXPECT_EQ(tables.size(), known.tables);
        EXPECT_EQ(
            std::ranges::count_if(tables, [](const TableInfo& info) { return info.problem.has_value(); }), 0);
        EXPECT_EQ(must(sources.rows("Bullet")).size(), known.bullets);

        std::vector<Problem> warnings;
        const Catalog catalog = must(sources.catalog(warnings));
        EXPECT_EQ(chain_from(catalog, known.longest_from).first, known.longest);
        EXPECT_EQ(chain_from(catalog, known.widest_from).second, known.widest);
        EXPECT_EQ(std::ranges::count_if(catalog.warnings(),
                                        [](const Problem& problem) {
                                            return problem.place.ends_with("child.bullet") &&
                                                   problem.cause.starts_with("there is no");
                                        }),
                  known.missing_children);
        for_each_table(
            catalog.content(), []<class Def>(std::string_view table, const std::vector<Def>& rows) {
                EXPECT_EQ(!rows.empty(), (souls::OneOf<Def, BulletDef, AttackDef, ActionDef>)) << table;
            });
    }
}

TEST_F(GameFiles, DarkSoulsUsesEachFieldInAKnownNumberOfRows) {
    const std::map<std::string_view, int> expected{{"cue.flight", 435},
                                                   {"cue.hit", 273},
                                                   {"cue.repelled", 29},
                                                   {"flight.range", 264},
                                                   {"emit.interval", 78},
                                                   {"flight.gravity", 76},
                                                   {"flight.gravity_past_range", 187},
                                                   {"homing.stop_distance", 59},
                                                   {"flight.speed", 420},
                                                   {"flight.max_speed", 419},
                                                   {"flight.min_speed", 288},
                                                   {"flight.acceleration", 116},
                                                   {"flight.acceleration_past_range", 119},
                                                   {"flight.acceleration_delay", 16},
                                                   {"homing.start_distance", 58},
                                                   {"aim.error", 28},
                                                   {"hit.repeat_after", 175},
                                                   {"flight.external_force", 7},
                                                   {"shooter_effect", 60},
                                                   {"seek.range", 4},
                                                   {"child.bullet", 299},
                                                   {"homing.turn_rate", 174},
                                                   {"emit.yaw", 64},
                                                   {"emit.yaw_step", 54},
                                                   {"emit.pitch_step", 11},
                                                   {"emit.pitch", 249},
                                                   {"aim.lock_limit", 311},
                                                   {"pierce.characters", 475},
                                                   {"wall_persistence", 7},
                                                   {"child.when", 153},
                                                   {"follow", 30},
                                                   {"emit.from", 108},
                                                   {"hit.sticks", 30},
                                                   {"hit.endless", 2},
                                                   {"pierce.level", 191},
                                                   {"hit.friendly_fire", 20},
                                                   {"hit.shared_list", 279},
                                                   {"repel.repels", 21},
                                                   {"repel.is_physical", 24},
                                                   {"repel.is_dark", 12},
                                                   {"pierce.water", 29}};
    BulletDef unused;
    unused.flight = {.speed = 0, .max_speed = 0, .range = 0};
    const Loaded loaded = must(load(open({ptde})));
    std::map<std::string_view, int> used;
    for (const BulletDef& row : loaded.content.bullets) {
        for (const std::string_view field : differences(row, unused)) {
            ++used[field];
        }
    }
    for (const auto& [field, rows] : expected) {
        EXPECT_EQ(used[field], rows) << field;
    }
    EXPECT_THAT(loaded.warnings, IsEmpty());
}

TEST_F(GameFiles, SpellsItemsAndBehavioursReachTheirBulletsAndAttacks) {
    const Sources sources = open({ptde, "paramdex/DS1/Names"});
    const Content content = must(load(sources)).content;
    const auto firing = [](const std::vector<ActionDef>& rows) {
        return std::ranges::count_if(rows,
                                     [](const ActionDef& row) { return static_cast<bool>(row.bullet); });
    };
    EXPECT_EQ(std::pair(firing(content.spells), content.spells.size()), std::pair(89L, 141UL));
    EXPECT_EQ(std::pair(firing(content.items), content.items.size()), std::pair(20L, 256UL));
    EXPECT_EQ(firing(content.behaviors), 39 + 262 - 3); // Three point at no bullet.

    const Catalog catalog = must(bake(content));
    EXPECT_EQ(must(catalog.find_spell("great chaos fireball")).bullet.id, 6300);
    EXPECT_EQ(must(catalog.find_item("292")).bullet.id, 110);
    EXPECT_EQ(must(catalog.find_behavior("101000300")).bullet.id, 500);
    EXPECT_EQ(must(catalog.find_behavior("253500330")).side, Side::npc);
    EXPECT_EQ(catalog.attack(catalog.bullet(14100)->hit.attack.id, Side::player)->damage.total(), 210);
    EXPECT_EQ(catalog.attack(catalog.bullet(53500)->hit.attack.id, Side::npc)->damage.fire, 225);
    EXPECT_EQ(catalog.attack(19000, Side::player)->damage.knockback, 1.2F);
}

TEST_F(GameFiles, RemasteredDiffersInElevenRowsAndAddsOne) {
    const Content before = must(load(open({"loose/DS1-Bullet.param"}))).content;
    const Catalog after = must(bake({.bullets = must(load(open({remastered}))).content.bullets}));
    const Catalog original = must(bake(before));
    std::vector<DefId> changed;
    for (const BulletDef& row : after.content().bullets) {
        if (original.bullet(row.id) == nullptr || !differences(row, *original.bullet(row.id)).empty()) {
            changed.push_back(row.id);
        }
    }
    EXPECT_THAT(changed,
                ElementsAre(6400, 6401, 6402, 6403, 6500, 6501, 6502, 6503, 10099, 11300, 11400, 34200));
}

TEST_F(GameFiles, OrbsOfTheLaterGamesSeeAsTheirThinkRowsSay) {
    const auto sights = [](const char* file) {
        std::set<std::array<float, 3>> found;
        for (const BulletDef& row : must(load(open({file}))).content.bullets) {
            found.insert({row.seek.range, row.seek.pitch, row.seek.yaw});
        }
        return found;
    };
    EXPECT_TRUE(sights(ds3).contains({15, 25, 30}));
    EXPECT_TRUE(sights(elden_ring).contains({13, 60, 50}));
}

template <class Def>
void expect_columns_in(const souls::Layout& layout, souls::Role role, souls::Games game) {
    for (const souls::Column<Def>& column : souls::columns<Def>(role)) {
        const auto is_it = [&](const souls::Layout::Field& field) {
            // The community's definitions for Dark Souls 3 guess at signs, and split some bit-fields.
            const bool is_guess = game == souls::ds3;
            const bool is_split =
                is_guess && column.slot.bits > 1 && field.name == std::string(column.name) + "0";
            const souls::Slot& slot = field.slot;
            return (same_name(field.name, column.name) || same_name(field.name, column.alias) || is_split) &&
                   slot.offset == column.slot.offset && slot.bit == column.slot.bit &&
                   (slot.bits == column.slot.bits || is_split) &&
                   (is_guess ? size_of(slot.storage) == size_of(column.slot.storage) : slot == column.slot);
        };
        EXPECT_TRUE((column.games & game) == 0 || std::ranges::any_of(layout.fields, is_it)) << column.name;
    }
}

void expect_built_in_layouts_in(const std::map<std::string, souls::Layout>& layouts, souls::Games game) {
    for (const std::string_view name : souls::tables_of_type("")) {
        SCOPED_TRACE(std::string(name) + " in game " + std::to_string(game));
        const souls::KnownTable& known = *souls::Table{.name = std::string(name)}.known();
        if (known.role == souls::Role::think && game == souls::elden_ring) {
            continue; // There is no definition of it to compare with.
        }
        if (known.is_for_melee()) {
            continue; // They are compared with decoded tables.
        }
        const souls::Layout& layout = layouts.at(std::string(known.type));
        EXPECT_EQ(layout.row_size, known.row_sizes.at(std::countr_zero(game)));
        if (known.role == souls::Role::bullet || known.role == souls::Role::think) {
            expect_columns_in<BulletDef>(layout, known.role, game);
        } else if (known.role == souls::Role::attack) {
            expect_columns_in<AttackDef>(layout, known.role, game);
        } else {
            expect_columns_in<ActionDef>(layout, known.role, game);
        }
    }
}

TEST_F(GameFiles, TheBuiltInLayoutsAgreeWithTheDefinitions) {
    for (const char* defs :
         {"ds1-ptde/paramdef.paramdefbnd", "ds1r/paramdef.paramdefbnd.dcx", "paramdex/DS1/Defs"}) {
        expect_built_in_layouts_in(layouts_in(defs), souls::ds1);
    }
    expect_built_in_layouts_in(layouts_in("bb/paramdef.paramdefbnd.dcx"), souls::bloodborne);
    expect_built_in_layouts_in(layouts_in("paramdex/ER/Defs"), souls::elden_ring);
    auto layouts = layouts_in("paramdex/DS3/Defs");
    layouts["BULLET_PARAM_ST"] =
        must(souls::read_paramdef_xml(must(read_file(data("smithbox/DS3-Bullet.xml"))))).layout();
    expect_built_in_layouts_in(layouts, souls::ds3);
}

TEST_F(GameFiles, XmlAndBinaryDefinitionsAgree) {
    const auto shipped = layouts_in("ds1r/paramdef.paramdefbnd.dcx");
    EXPECT_EQ(shipped.size(), 51);
    for (const auto& [type, layout] : layouts_in("paramdex/DS1R/Defs")) {
        EXPECT_TRUE(std::ranges::equal(layout.fields, shipped.at(type).fields, {},
                                       &souls::Layout::Field::slot, &souls::Layout::Field::slot))
            << type;
    }
}

TEST_F(GameFiles, TheShippedDefinitionsFitEveryTable) {
    for (const char* folder : {"ds1-ptde", "ds1r", "bb"}) {
        const Sources sources = open({folder});
        for (const TableInfo& table : must(sources.tables())) {
            const RowListing row =
                must(sources.row(table.name, std::to_string(must(sources.rows(table.name)).at(0).id)));
            EXPECT_NE(row.cells.at(0).field, "bytes") << folder << ' ' << table.name;
        }
    }
}

TEST_F(GameFiles, AmongTheDefinitionsOfManyGamesTheRightOneIsTaken) {
    const auto has = [](const char* file, const char* field) {
        const RowListing row = must(open({file, "paramdex"}).row("Bullet", "1"));
        return row.warnings.empty() && cell(row, field) != Scalar("no such field");
    };
    EXPECT_TRUE(has(bloodborne, "isInheritEffectToChild"));
    EXPECT_FALSE(has(ptde, "isInheritEffectToChild"));
    EXPECT_TRUE(has("loose/DS3-Bullet.param", "IsLockModule"));
    EXPECT_EQ(
        cell(must(open({elden_ring, "smithbox/ER-BulletParam.xml"}).row("Bullet", "1")), "mayRemoteDetonate"),
        Scalar(0));
}

TEST_F(GameFiles, LooseTablesAndNameListsAreRead) {
    const Sources loose = open({"loose"});
    EXPECT_THAT(loose.skipped(), IsEmpty());
    for (const TableInfo& table : must(loose.tables())) {
        EXPECT_GT(table.rows, 0) << table.name;
    }
    EXPECT_EQ(must(open({ptde, "smithbox/DS1-Bullet-names.json"}).row("Bullet", "2")).name, "Funnel test");
    EXPECT_FALSE(must(load_catalog({data("loose/BB-EquipParamGoods.param")})).content().items.empty());
    EXPECT_THAT(error_of(load_catalog({data("ds3/Data0.bdt")})), HasSubstr("encrypted"));
}

TEST_F(GameFiles, ABinaryDefinitionCutInItsFieldsIsAnError) {
    const std::string whole = must(read_file(data("loose/DS1-BulletParam.paramdef")));
    EXPECT_EQ(must(souls::read_paramdef(whole)).fields.size(), 67);
    for (std::size_t size = 0; size < 0x30 + 67 * 0xB0; ++size) {
        ASSERT_FALSE(souls::read_paramdef(whole.substr(0, size))) << size;
    }
}

} // namespace
} // namespace riposte::formats::samples
