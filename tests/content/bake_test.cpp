#include <riposte/catalog.hpp>
#include <riposte/fields.hpp>

#include <gmock/gmock.h>

#include <cmath>
#include <set>

namespace riposte::test {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

std::string error_of(const Content& content) {
    const Result<Catalog> catalog = bake(content);
    return catalog ? "" : catalog.error().text();
}

std::vector<std::string> warnings_of(const Content& content) {
    const Catalog catalog = bake(content).value();
    std::vector<std::string> texts;
    for (const Problem& warning : catalog.warnings()) {
        texts.push_back(warning.text());
    }
    return texts;
}

Content holding(const BulletDef& def) {
    return {.bullets = {def}};
}
Content holding(const AttackDef& def) {
    return {.attacks = {def}};
}
Content holding(const ActionDef& def) {
    return {.spells = {def}};
}
Content holding(const Rules& rules) {
    return {.rules = rules};
}

/// Values of the field's type that lie outside its range.
template <class Def> std::vector<FieldValue> bad_values(const Field<Def>& field) {
    const FieldValue usual = field.get({});
    if (std::holds_alternative<float>(usual)) {
        std::vector<FieldValue> values{std::nanf(""), -unlimited, static_cast<float>(field.min - 1)};
        if (std::isfinite(field.max)) {
            values.insert(values.end(), {unlimited, static_cast<float>(field.max + 1)});
        }
        return values;
    }
    const auto below = static_cast<std::int32_t>(field.min - 1);
    if (std::holds_alternative<std::int32_t>(usual)) {
        return {below, static_cast<std::int32_t>(field.max + 1)};
    }
    if (std::holds_alternative<std::vector<std::int32_t>>(usual)) {
        return {std::vector{1, below}};
    }
    if (std::holds_alternative<Choice>(usual)) {
        return {Choice{static_cast<std::uint8_t>(field.choices.size())}};
    }
    if (std::holds_alternative<std::vector<Ref>>(usual)) {
        return {std::vector<Ref>(field.most_items + 1, 1)};
    }
    return {};
}

/// Gives a value of the same type that is valid and different.
struct Another {
    const FieldInfo& field;

    FieldValue operator()(bool value) const { return !value; }
    FieldValue operator()(std::int32_t value) const { return value + 1; }
    FieldValue operator()(float value) const {
        const float other = value == 2 ? 3.0F : 2.0F;
        return other <= field.max ? other : value / 2;
    }
    FieldValue operator()(Choice value) const {
        return Choice{static_cast<std::uint8_t>(value.index == 0 ? 1 : 0)};
    }
    FieldValue operator()(const Ref& /*none*/) const { return Ref(1); }
    FieldValue operator()(const std::string& text) const { return text + "x"; }
    FieldValue operator()(Vec3 v) const { return v + 1.0F; }
    FieldValue operator()(Quat /*none*/) const { return Quat(0, 1, 0, 0); }
    FieldValue operator()(const std::vector<Vec3>& /*none*/) const { return std::vector{Vec3(0), Vec3(1)}; }
    FieldValue operator()(std::vector<Record> list) const {
        list.push_back(field.record().usual);
        return list;
    }
    template <class Item> FieldValue operator()(std::vector<Item> list) const {
        list.push_back(std::get<Item>((*this)(Item{})));
        return list;
    }
};

template <class Def> class FieldTable : public testing::Test {
protected:
    static Content with(const Field<Def>& field, const FieldValue& value) {
        Def def;
        if constexpr (requires { def.id; }) {
            def.id = 7;
        }
        field.set(def, value);
        Content content = holding(def);
        content.bullets.push_back({.id = 1}); // For references to find.
        content.attacks.push_back({.id = 1});
        content.statuses.push_back({.id = 1});
        return content;
    }
};
using Definitions = testing::Types<BulletDef, AttackDef, ActionDef, Rules>;
TYPED_TEST_SUITE(FieldTable, Definitions, );

TYPED_TEST(FieldTable, BakeRefusesEachFieldOutOfRangeByName) {
    for (const auto& field : fields<TypeParam>()) {
        EXPECT_EQ(error_of(this->with(field, field.get({}))), "");
        for (const FieldValue& value : bad_values(field)) {
            EXPECT_THAT(error_of(this->with(field, value)), HasSubstr(", " + std::string(field.name) + ": "));
        }
    }
}

TYPED_TEST(FieldTable, EachFieldIsItsOwnMemberAndCountsInTheHashUnlessCosmetic) {
    const auto& first = fields<TypeParam>().front();
    std::set hashes{bake(this->with(first, first.get({}))).value().hash()};
    for (const auto& field : fields<TypeParam>()) {
        const Content changed = this->with(field, std::visit(Another{field}, field.get({})));
        const bool is_cosmetic = field.name.starts_with("particles.") || field.name.starts_with("look.");
        EXPECT_EQ(hashes.insert(bake(changed).value().hash()).second, !is_cosmetic) << field.name;
        EXPECT_FALSE(field.help.empty()) << field.name;
    }
}

TEST(Bake, AnErrorGivesThePlaceTheCauseAndTheFix) {
    EXPECT_THAT(error_of(holding(BulletDef{.id = 12, .name = "Bolt", .seek = {.yaw = 200}})),
                AllOf(HasSubstr("bullet 12"), HasSubstr("Bolt"), HasSubstr("seek.yaw: 200 is out of range"),
                      HasSubstr("0 to 180 deg")));
}

TEST(Bake, ARowNeedsAnIdOrAName) {
    EXPECT_THAT(error_of({.bullets = {{.id = 1}, {}}}), AllOf(HasSubstr("index 1"), HasSubstr("neither")));
}

TEST(Bake, SortsRowsAndTheFirstOfARepeatedIdCounts) {
    const Content content{.bullets = {{.id = 9, .life = 1}, {.id = 3}, {.id = 9, .life = 2}}};
    EXPECT_THAT(warnings_of(content), ElementsAre(AllOf(HasSubstr("bullet 9"), HasSubstr("twice"))));
    const Catalog catalog = bake(content).value();
    ASSERT_EQ(catalog.content().bullets.size(), 2);
    EXPECT_EQ(catalog.content().bullets[0].id, 3);
    EXPECT_EQ(catalog.bullet(9)->life, 1);
    EXPECT_EQ(catalog.bullet(4), nullptr);
}

TEST(Bake, ResolvesNamesHoweverTheyAreSpelt) {
    const Catalog catalog = bake({.bullets = {{.name = "Ember Shot",
                                               .hit = {.attack = "BURN"},
                                               .child = {.bullet = "ember-burst"},
                                               .cue = {.hit = "Sparks"}},
                                              {.id = 5, .name = "Ember_Burst"}},
                                  .attacks = {{.id = 8, .name = "burn"}}})
                                .value();
    EXPECT_THAT(catalog.warnings(), IsEmpty());
    const BulletDef* shot = catalog.bullet(id_from_name("embershot"));
    ASSERT_NE(shot, nullptr);
    EXPECT_EQ(shot->child.bullet.id, 5);
    EXPECT_EQ(shot->hit.attack.id, 8);
    EXPECT_EQ(shot->cue.hit.id, id_from_name("sparks"));
}

TEST(Bake, AMissingRowWarnsAndBecomesNone) {
    const Content content{.bullets = {{.id = 1, .child = {.bullet = 99}}}};
    EXPECT_THAT(warnings_of(content),
                ElementsAre(AllOf(HasSubstr("child.bullet"), HasSubstr("no bullet 99"))));
    EXPECT_EQ(bake(content).value().bullet(1)->child.bullet.id, no_def);
}

TEST(Bake, AMissingNameIsAnError) {
    EXPECT_THAT(error_of({.bullets = {{.id = 1, .name = "Spark", .drop = {.bullet = "Sprak"}}}}),
                AllOf(HasSubstr("drop.bullet"), HasSubstr("did you mean 'Spark'?")));
}

TEST(Bake, AMissingAttackWarnsOnlyWhereThereAreAttacks) {
    Content content = holding(BulletDef{.id = 1, .hit = {.attack = 4}});
    EXPECT_THAT(warnings_of(content), IsEmpty());
    content.attacks = {{.id = 5}};
    EXPECT_THAT(warnings_of(content), ElementsAre(HasSubstr("no attack 4")));
}

TEST(Bake, WarnsOnceOfEachCycleAndNotOfSharedChildren) {
    EXPECT_THAT(warnings_of({.bullets = {{.id = 1, .child = {.bullet = 1}},
                                         {.id = 2, .child = {.bullet = 3}},
                                         {.id = 3, .drop = {.bullet = 2}},
                                         {.id = 4, .child = {.bullet = 5}, .drop = {.bullet = 5}},
                                         {.id = 5}}}),
                ElementsAre(AllOf(HasSubstr("bullet 1, child.bullet"), HasSubstr("cycle")),
                            AllOf(HasSubstr("bullet 3, drop.bullet"), HasSubstr("cycle"))));
}

TEST(Bake, FollowsAChainTooLongForRecursion) {
    constexpr DefId rows = 50'000;
    Content content;
    for (DefId id = 0; id < rows; ++id) {
        content.bullets.push_back({.id = id, .child = {.bullet = (id + 1) % rows}});
    }
    EXPECT_THAT(warnings_of(content), ElementsAre(HasSubstr("cycle")));
}

TEST(Catalog, EachAttackTableStandsInForTheOther) {
    const Catalog catalog = bake({.attacks = {{.id = 1, .name = "player"}, {.id = 2, .name = "player"}},
                                  .npc_attacks = {{.id = 2, .name = "npc"}, {.id = 3, .name = "npc"}}})
                                .value();
    EXPECT_EQ(catalog.attack(1, Side::npc)->name, "player");
    EXPECT_EQ(catalog.attack(2, Side::player)->name, "player");
    EXPECT_EQ(catalog.attack(2, Side::npc)->name, "npc");
    EXPECT_EQ(catalog.attack(3, Side::player)->name, "npc");
    EXPECT_EQ(catalog.attack(4, Side::player), nullptr);
}

TEST(Catalog, FindsByIdOrNameAndSuggests) {
    const Catalog catalog = bake({.bullets = {{.id = 30, .name = "Frost Lance"}, {.id = 90}},
                                  .spells = {{.id = 2, .name = "Winter", .bullet = "frost lance"}}})
                                .value();
    EXPECT_EQ(catalog.find_bullet("90").value(), 90);
    EXPECT_EQ(catalog.find_bullet("frost_lance").value(), 30);
    EXPECT_EQ(catalog.find_spell("winter").value().bullet.id, 30);
    EXPECT_THAT(catalog.find_bullet("frost lnace").error().text(), HasSubstr("'Frost Lance'"));
    EXPECT_THAT(catalog.find_bullet("33").error().text(), HasSubstr("nearest is bullet 30"));
    EXPECT_THAT(catalog.find_item("1").error().text(), HasSubstr("no item at all"));
    EXPECT_FALSE(catalog.find_bullet(""));
}

TEST(Catalog, TheHashIgnoresNamesAndOrder) {
    EXPECT_EQ(bake({.bullets = {{.id = 1, .name = "a"}, {.id = 2}}}).value().hash(),
              bake({.bullets = {{.id = 2}, {.id = 1, .name = "b"}}}).value().hash());
}

TEST(Suggest, OffersTheNearestFirstAndNothingFar) {
    const std::array<std::string_view, 4> names{"gravity", "radius", "radios", "gravity_past_range"};
    EXPECT_EQ(suggest("Radis", names), "did you mean 'radios' or 'radius'?");
    EXPECT_EQ(suggest("gravit", names), "did you mean 'gravity' or 'gravity_past_range'?");
    EXPECT_EQ(suggest("colour", names), "");
}

} // namespace
} // namespace riposte::test
