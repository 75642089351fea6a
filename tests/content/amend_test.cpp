// The oracle is a whole bake.

#include "support/pack.hpp"
#include "support/random.hpp"
#include "support/range.hpp"

#include <riposte/fields.hpp>

#include <gmock/gmock.h>

namespace riposte::test {
namespace {

using testing::ElementsAre;

/// Every row and field of the gameplay tables and the sheets.
auto values_of(const Content& content) {
    std::vector<std::tuple<std::string_view, DefId, std::string, std::vector<FieldValue>>> all;
    const auto add = [&]<class Def>(std::string_view table, const std::vector<Def>& rows) {
        for (const Def& row : rows) {
            auto& values = std::get<3>(all.emplace_back(table, row.id, row.name, 0));
            for (const Field<Def>& field : fields<Def>()) {
                values.push_back(field.get(row));
            }
        }
    };
    for_each_gameplay_table(content, add);
    add("sprite_sheet", content.sprite_sheets);
    return all;
}

/// Makes changes to a few rows, which often name each other and sometimes name none.
class Editor {
public:
    explicit Editor(std::uint32_t seed) : random_(seed) {}

    void edit(Content& whole, Content& rows, std::vector<RowAddress>& removed) {
        edit("attack", whole.attacks, rows.attacks, removed,
             {.damage = {random_.between(0, 9)}, .statuses = {random_.chance(0.1F) ? Ref("Slow") : Ref()}});
        edit("area", whole.areas, rows.areas, removed, {});
        edit("sprite_sheet", whole.sprite_sheets, rows.sprite_sheets, removed, {});
        edit("pattern", whole.patterns, rows.patterns, removed,
             {.bullets = {ref(whole.bullets)}, .count = static_cast<std::int32_t>(1 + random_.below(3))});
        BulletDef bullet{.life = 0.05F, .radius = random_.between(-0.02F, 1)};
        bullet.hit.attack = ref(random_.chance(0.8F) ? whole.attacks : whole.npc_attacks);
        bullet.child.bullet = random_.chance(0.3F) ? ref(whole.bullets) : Ref();
        bullet.look.sheet = ref(whole.sprite_sheets);
        bullet.equation.sideways = random_.chance(0.3F) ? "sin(x)" : "";
        if (random_.chance(0.1F)) {
            bullet.triggers = {{.when = {{}}, .fire = {ref(whole.patterns)}}};
        }
        edit("bullet", whole.bullets, rows.bullets, removed, bullet);
    }

private:
    std::string name() {
        return (random_.chance(0.5F) ? "Row " : "row_") + std::to_string(random_.below(12));
    }

    template <class Def> Ref ref(const std::vector<Def>& rows) {
        if (rows.empty() || random_.chance(0.05F)) {
            const Ref doubtful = random_.chance(0.5F) ? Ref(name()) : Ref(77);
            return random_.chance(0.8F) ? Ref() : doubtful;
        }
        const Def& row = rows[random_.below(rows.size())];
        return random_.chance(0.5F) ? Ref(row.id) : Ref(row.name);
    }

    template <class Def>
    void edit(std::string_view table, std::vector<Def>& whole, std::vector<Def>& rows,
              std::vector<RowAddress>& removed, Def row) {
        if (!whole.empty() && random_.chance(0.15F)) {
            const auto gone = whole.begin() + random_.below(whole.size());
            removed.push_back({table, gone->id});
            whole.erase(gone);
        }
        if (random_.chance(0.4F)) {
            row.name = name();
            row.id = random_.chance(0.05F) ? static_cast<DefId>(random_.below(4)) : id_from_name(row.name);
            std::erase_if(whole, [&](const Def& old) { return old.id == row.id; });
            whole.push_back(row);
            rows.push_back(row);
        }
    }

    Random random_;
};

std::uint64_t hash_after_play(const Catalog& catalog, const Content& content) {
    World world = World::create(catalog, {.capacity = 200}).value();
    for (const BulletDef& bullet : content.bullets) {
        EXPECT_TRUE(world.fire({.bullet = bullet.id}));
    }
    for (const PatternDef& pattern : content.patterns) {
        EXPECT_TRUE(world.fire({.pattern = pattern.id}));
    }
    for (int tick = 0; tick < 6; ++tick) {
        world.step();
    }
    return world.hash();
}

TEST(Amend, GivesWhatAWholeBakeGives) {
    int quick = 0;
    int refused = 0;
    for (std::uint32_t seed = 0; seed < 12; ++seed) {
        Editor editor(seed);
        Catalog catalog = bake({.bullets = {{.id = 1, .name = "Row 1"}, {.name = "Row 2"}},
                                .attacks = {{.name = "Row 3"}},
                                .npc_attacks = {{.name = "Row 4"}},
                                .spells = {{.id = 1, .bullet = "Row 2", .attack = "Row 3"}},
                                .statuses = {{.name = "Slow"}}})
                              .value();
        for (int round = 0; round < 80; ++round) {
            SCOPED_TRACE(testing::Message() << "seed " << seed << ", round " << round);
            Content whole = catalog.content();
            Content rows;
            std::vector<RowAddress> removed;
            editor.edit(whole, rows, removed);
            const Result<Catalog> expected = bake(whole);
            const Result<Catalog> amended = amend(catalog, rows, removed);
            ASSERT_EQ(amended ? "" : amended.error().text(), expected ? "" : expected.error().text());
            if (!amended) {
                ++refused;
                continue;
            }
            ASSERT_TRUE(values_of(amended->content()) == values_of(expected->content()));
            ASSERT_EQ(amended->hash(), expected->hash());
            ASSERT_EQ(hash_after_play(*amended, expected->content()),
                      hash_after_play(*expected, expected->content()));
            for (int i = 0; i < 12; ++i) {
                const std::string name = "ROW" + std::to_string(i);
                ASSERT_EQ(amended->find_bullet(name).value_or(no_def),
                          expected->find_bullet(name).value_or(no_def));
            }
            quick += amended->changes_since(catalog) ? 1 : 0;
            catalog = *amended;
        }
    }
    EXPECT_GT(quick, 500);
    EXPECT_GT(refused, 10);
}

TEST(Amend, NamesItsChangesAndLeavesOtherRowsWhereTheyAre) {
    const Catalog first = bake(content_of({{}})).value();
    Catalog many = first;
    for (DefId id = 2; id < 300; ++id) {
        many = amend(many, {.bullets = {{.id = id}}}).value();
    }
    const Catalog last = amend(many, {.bullets = {{.id = 7, .radius = 2}}, .areas = {{.id = 7}}},
                               {{{"bullet", 2}, {"bullet", 1}}})
                             .value();
    EXPECT_THAT(last.changes_since(many).value(),
                ElementsAre(RowAddress{"area", 7}, RowAddress{"bullet", 1}, RowAddress{"bullet", 2},
                            RowAddress{"bullet", 7}));
    EXPECT_EQ(last.changes_since(first).value().size(), 299U);
    for (DefId id = 3; id < 300; ++id) {
        EXPECT_EQ(last.bullet(id) == many.bullet(id), id != 7);
    }
    EXPECT_EQ(many.bullet(1), first.bullet(1));
    EXPECT_EQ(last.bullet(1), nullptr);
}

TEST(Amend, RowsThatComeAndGoLeaveAFightAsItIs) {
    const Catalog pack = read_with_pack("").value();
    std::vector<std::uint64_t> hashes;
    for (const bool amends : {false, true}) {
        World world = World::create(pack, {}).value();
        for (const Team team : {our_team, their_team}) {
            ASSERT_TRUE(world.add_fighter({.fighter = pack.find<FighterDef>("knight").value()->id,
                                           .position = {0, 0, 2 * team},
                                           .team = team,
                                           .opponent = pack.find<OpponentDef>("duellist").value()->id}));
        }
        ASSERT_TRUE(world.fire({.pattern = pack.find<PatternDef>("Galaxy").value()->id}));
        for (DefId id = 900'000; id < 900'300; ++id) {
            if (amends) {
                world.set_catalog(
                    amend(world.catalog(), {.bullets = {{.id = id}}}, {{{"bullet", id - 5}}}).value());
            }
            world.step();
        }
        hashes.push_back(world.hash());
    }
    EXPECT_EQ(hashes[0], hashes[1]);
}

TEST(Amend, ReachesLiveBulletsAsAWholeBakeDoes) {
    const BulletDef usual{.id = 1, .life = 5, .flight = {.speed = 10}, .hit = {.attack = 1}};
    std::vector<Content> edits(4, {.bullets = {usual}});
    edits[0].bullets[0].flight.speed = 50;
    edits[1].bullets[0].flight.gravity = 0.5F;
    edits[2].bullets[0].radius = 2;
    edits[3] = {.attacks = {{.id = 1, .damage = {33}}}};
    for (const Content& edit : edits) {
        std::vector<HitEvent> hits;
        for (const bool is_whole : {false, true}) {
            Range range(usual);
            range.add_dummy({0, 0, 10});
            const Catalog amended = amend(range.fire().run(10).world.catalog(), edit).value();
            ASSERT_TRUE(amended.changes_since(range.world.catalog()));
            range.world.set_catalog(is_whole ? bake(amended.content()).value() : amended);
            hits.push_back(range.finish().log.hits.at(0));
        }
        EXPECT_TRUE(near(hits[0].point, hits[1].point));
        EXPECT_NEAR(hits[0].time, hits[1].time, 1e-4F);
        EXPECT_EQ(hits[0].damage.total(), hits[1].damage.total());
    }
}

TEST(Amend, AWorldNamesTheRowsThatItStillNeeds) {
    Content content = content_of({{.life = 0.1F, .child = {.bullet = 2, .delay = 1}}, {.life = 0.1F}});
    content.rules.delay_holds_child = true;
    content.patterns = {{.id = 3, .bullets = {1}}};
    content.areas = {{.id = 4}};
    Range range(content);
    range.shot.pattern = 3;
    range.shot.area = 4;
    EXPECT_THAT(range.fire().run(2).world.rows_in_use(),
                ElementsAre(RowAddress{"area", 4}, RowAddress{"bullet", 1}));
    EXPECT_EQ(range.run(20).world.bullet_count(), 0U);
    EXPECT_THAT(range.world.rows_in_use(), ElementsAre(RowAddress{"area", 4}, RowAddress{"bullet", 2}));
    EXPECT_THAT(range.finish().run(1).world.rows_in_use(), ElementsAre());
    range.shot.start.after = 1;
    EXPECT_THAT(range.fire().world.rows_in_use(),
                ElementsAre(RowAddress{"area", 4}, RowAddress{"pattern", 3}));
}

} // namespace
} // namespace riposte::test
