// The melee rows of Dark Souls 3, against decoded tables and the figures that players published.

#include "formats/souls/columns.hpp"
#include "samples.hpp"

#include <riposte/formats/files.hpp>
#include <riposte/frame_data.hpp>
#include <riposte/world.hpp>

#include <fstream>
#include <map>
#include <sstream>

namespace riposte::formats::samples {
namespace {

using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

constexpr const char* regulation = "ds3/gameparam_reg135.parambnd.dcx";
constexpr const char* player_timelines = "ds3/anim/c0000.anibnd.dcx";
constexpr float frame = 1.0F / 30.0F;

using Regulation = MeleeFiles;

/// The built-in pack, the regulation, other game files and then a TOML file with these rows.
Sources sources_with(const std::vector<std::string>& files = {}, const std::string& rows = "") {
    Sources sources;
    for (const auto& entry : std::filesystem::directory_iterator(RIPOSTE_SOURCE_DIR "/content")) {
        if (entry.is_regular_file()) {
            must(sources.add(entry));
        }
    }
    must(sources.add(melee_data(regulation)));
    for (const std::string& file : files) {
        must(sources.add(melee_data(file)));
    }
    must(sources.add_bytes("edits.toml", "format = 1\n" + rows));
    return sources;
}

Result<Selection> select(const std::vector<Wanted>& wanted, const Sources& sources = sources_with()) {
    std::vector<Problem> warnings;
    return sources.select(wanted, warnings);
}

/// One fighter, with the catalog that it points into.
struct Imported {
    Selection selection;
    FighterDef def;

    explicit Imported(const std::string& row, const Sources& sources = sources_with(),
                      std::vector<Wanted> others = {})
        : selection(with_fighter(row, std::move(others), sources)),
          def(*selection.catalog.row<FighterDef>(selection.ids.back())) {}

    static Selection with_fighter(const std::string& row, std::vector<Wanted> wanted,
                                  const Sources& sources) {
        wanted.push_back({"fighter", row});
        return must(select(wanted, sources));
    }
    [[nodiscard]] const Catalog& catalog() const { return selection.catalog; }
    [[nodiscard]] Stats stats() const { return stats_of(catalog(), def); }
    [[nodiscard]] MoveData move(std::string_view name) const {
        for (const MoveData& data : must(moves_of(catalog(), def))) {
            if (data.move->name == name) {
                return data;
            }
        }
        throw std::runtime_error("no move " + std::string(name));
    }
    [[nodiscard]] WindowData window(std::string_view move_name, WindowType type,
                                    Act allows = Act::any) const {
        for (const WindowData& data : move(move_name).windows) {
            if (data.window->type == type && data.window->allows == allows) {
                return data;
            }
        }
        throw std::runtime_error("no such window in " + std::string(move_name));
    }
    [[nodiscard]] Blow blow(std::string_view move_name) const {
        const Stats own = stats();
        return blow_of(*window(move_name, WindowType::attack).attack, own, own.right);
    }
};

void expect_frames(const WindowData& data, float first, float last) {
    EXPECT_NEAR(data.window->start, first * frame, 1e-5);
    EXPECT_NEAR(data.end, last * frame, 1e-5);
}

std::string knight_with(const std::string& keys) {
    return "[[fighter]]\nid = 3000\n" + keys;
}

std::vector<std::vector<std::string>> csv(const std::string& name) {
    std::ifstream file(melee_data(name));
    std::vector<std::vector<std::string>> lines;
    for (std::string line; std::getline(file, line);) {
        std::istringstream cells(line);
        lines.emplace_back();
        for (std::string cell; std::getline(cells, cell, ',');) {
            lines.back().push_back(cell);
        }
    }
    return lines;
}

TEST_F(Regulation, TheBuiltInLayoutsAgreeWithTheDecodedTables) {
    std::map<std::string, std::vector<std::vector<std::string>>> decoded;
    for (std::vector<std::string>& line : csv("ds3/csv/_fields.csv")) {
        line.resize(8);
        decoded[line[0]].push_back(line);
    }
    std::size_t compared = 0;
    for (const std::string_view name : souls::tables_of_type("")) {
        const souls::KnownTable& known = *souls::Table{.name = std::string(name)}.known();
        if (!decoded.contains(std::string(name)) || known.role == souls::Role::bullet ||
            known.role == souls::Role::scaling) {
            continue;
        }
        for (const auto& [field, slot] :
             souls::built_in_layout(known.role, souls::ds3 | souls::ds3_melee).fields) {
            const auto is_it = [&](const std::vector<std::string>& line) {
                return (same_name(line[5], field) || same_name(line[7], field) || field == "dmgLevel") &&
                       std::stoul(line[1], nullptr, 16) == slot.offset &&
                       (line[3].empty() ? 0 : std::stoul(line[3])) == slot.bit &&
                       std::stoul(line[2].substr(1)) == 8 * size_of(slot.storage) &&
                       (line[2] == "f32") == (slot.storage == souls::Storage::f32);
            };
            EXPECT_TRUE(std::ranges::any_of(decoded[std::string(name)], is_it)) << name << ", " << field;
            ++compared;
        }
    }
    EXPECT_GT(compared, 400U);
}

TEST_F(Regulation, RowsAreListedWithoutDefinitions) {
    const Sources sources = sources_with();
    EXPECT_EQ(cell(must(sources.row("EquipParamWeapon", "2010000")), "atkBasePhysics"),
              Scalar(std::int64_t{110}));
    EXPECT_EQ(cell(must(sources.row("AtkParam_Pc", "2300000")), "Hit0_Radius"), Scalar(0.45F));
    EXPECT_EQ(cell(must(sources.row("weapon", "2010000")), "attack.physical"), Scalar(110.0F));
}

TEST_F(Regulation, AJudgeFindsItsRowOrFallsBack) {
    const auto first_swing = [](DefId weapon, const std::string& rules = "") {
        const Catalog catalog =
            must(select({{"weapon", std::to_string(weapon)}}, sources_with({}, rules))).catalog;
        const ActionDef& found = *behavior_of(catalog, catalog.row<WeaponDef>(weapon)->behaviors, 0);
        return std::tuple(found.id, found.stamina, found.attack.id);
    };
    EXPECT_EQ(first_swing(2010000), std::tuple(102300000, 20.0F, 2300000));
    EXPECT_EQ(std::get<0>(first_swing(2250000)), 102300000);
    EXPECT_EQ(first_swing(6080000), std::tuple(105100000, 29.0F, 5100000));
    EXPECT_EQ(std::get<1>(first_swing(6080000, "rules.behavior_falls_back_by_category = true")), 20.0F);
}

TEST_F(Regulation, TheFallbackRescuesAllButTheAmmunition) {
    const Sources sources = sources_with({player_timelines});
    std::vector<Wanted> weapons;
    for (const RowInfo& row : must(sources.rows("EquipParamWeapon"))) {
        if (row.id % 10'000 == 0) {
            weapons.push_back({"weapon", std::to_string(row.id)});
        }
    }
    const Selection all = must(select(weapons, sources));
    int lacking = 0;
    int rescued = 0;
    for (const DefId id : all.ids) {
        const std::span<const std::int32_t> blocks = all.catalog.row<WeaponDef>(id)->behaviors;
        if (behavior_of(all.catalog, blocks.first(1), 0) == nullptr) {
            ++lacking;
            rescued += behavior_of(all.catalog, blocks, 0) != nullptr ? 1 : 0;
        }
    }
    EXPECT_EQ(std::tuple(all.ids.size(), lacking, rescued), std::tuple(296U, 116, 113));
}

TEST_F(Regulation, StatsAreThePublishedOnes) {
    Imported knight("3000");
    const FighterDef::Attributes usual = knight.def.attributes;
    EXPECT_EQ(std::tuple(knight.stats().max_hp, knight.stats().max_fp, knight.stats().max_stamina),
              std::tuple(454, 93, 95));
    const auto published = csv("oracle/published_stats.csv");
    ASSERT_EQ(published.size(), 88U);
    for (const std::vector<std::string>& line : std::span(published).subspan(1)) {
        FighterDef::Attributes& now = knight.def.attributes = usual;
        now.endurance = std::stoi(line[1]);
        if (!line[0].ends_with("endurance")) {
            now.vigor = now.attunement = now.endurance;
        }
        const Stats stats = knight.stats();
        const std::map<std::string, float> found{
            {"hp_by_vigor", stats.max_hp},
            {"fp_by_attunement", stats.max_fp},
            {"stamina_by_endurance", stats.max_stamina},
            {"lightning_defence_knight_by_endurance", std::floor(stats.defence.lightning)}};
        EXPECT_EQ(found.at(line[0]), std::stof(line[2])) << line[0] << " " << line[1];
    }
}

TEST_F(Regulation, AttackRatingsFollowScalingAndReinforcement) {
    const Imported knight("3000");
    EXPECT_NEAR(value_at(*knight.catalog().row<CurveDef>(0), 13), 16.4596, 1e-4);
    EXPECT_NEAR(value_at(*knight.catalog().row<CurveDef>(0), 12), 14.8277, 1e-4);
    EXPECT_NEAR(knight.stats().right.rating.physical, 124.761, 1e-3);

    const auto holding = [](const std::string& right, const std::string& attributes) {
        return Imported("3000", sources_with({}, knight_with("right = {" + right + "}\nattributes = {" +
                                                             attributes + "}")));
    };
    const std::string forty = "strength = 40, dexterity = 40";
    EXPECT_NEAR(holding("level = 10", forty).stats().right.rating.physical, 416.35, 0.01);
    EXPECT_NEAR(holding("weapon = 2010300, level = 10", forty).stats().right.rating.physical, 428.63, 0.01);
    const Imported fume = holding("weapon = 6350000, level = 5", "strength = 60, dexterity = 18");
    const WeaponDef& weapon = *fume.stats().right.weapon;
    const Upgrade& fifth = fume.catalog().row<ReinforcementDef>(weapon.reinforcement.id)->levels.at(5);
    EXPECT_NEAR(weapon.scaling.at(0).percent * fifth.scaling.strength, 148.4, 0.05);
    EXPECT_NEAR(weapon.scaling.at(1).percent * fifth.scaling.dexterity, 7.0, 0.05);
    EXPECT_NEAR(fume.stats().right.rating.physical, 592.51, 0.01);
}

TEST_F(Regulation, AKnightStrikesAKnight) {
    const Imported knight("3000");
    EXPECT_NEAR(knight.stats().takes.standard, 0.720863, 1e-5);
    EXPECT_NEAR(knight.stats().takes.poise, 0.751167, 1e-5);
    EXPECT_NEAR(knight.stats().defence.physical, 88.394, 1e-3);
    const Matchup light = matchup(knight.catalog(), knight.blow("light 1"), knight.def);
    EXPECT_NEAR(light.damage, 48.745, 1e-3);
    EXPECT_EQ(light.hits_to_kill, 10U);
    EXPECT_NEAR(light.poise_damage, 10.516, 1e-3);
    EXPECT_EQ(light.guarded_damage, 0.0F);
    EXPECT_NEAR(light.guarded_stamina, 23.4, 1e-3);
    EXPECT_EQ(light.hits_to_break_guard, 5U);
    EXPECT_FALSE(light.is_flicked);

    const AttackDef& attack = *knight.blow("light 1").attack;
    ASSERT_EQ(attack.shapes.size(), 2U);
    const auto parts = [](const HitShape& s) { return std::tuple(s.from, s.to, s.radius, s.hits_walls); };
    EXPECT_EQ(parts(attack.shapes[0]), parts({"100", "120", 0.45F}));
    EXPECT_EQ(parts(attack.shapes[1]), parts({"120", "", 0.2F, ShapeOn::weapon, true}));
    const KnockbackTime small = knight.catalog().row<KnockbackDef>(knight.def.knockback.id)->times.at(0);
    EXPECT_NEAR(attack.damage.knockback / (small.steady + small.slowing / 2), 2.5, 1e-4);
    EXPECT_NEAR(small.steady + small.slowing, 0.39, 1e-6);
}

TEST_F(Regulation, DefenceFromTheLevelKillsInEight) {
    const Imported knight("3000", sources_with({}, "rules.defence_from_level = true"));
    const Matchup light = matchup(knight.catalog(), knight.blow("light 1"), knight.def);
    EXPECT_NEAR(knight.stats().defence.physical, 52.555, 1e-3);
    EXPECT_NEAR(light.damage, 62.76, 0.01);
    EXPECT_EQ(light.hits_to_kill, 8U);
}

TEST_F(Regulation, EnemiesTakeTheirNumbersFromTheirRows) {
    const Imported knight("3000", sources_with(),
                          {{"fighter", "npc:511000"},
                           {"fighter", "NPC:143000"},
                           {"status", "7400"},
                           {"npc_attack", "1100102"}});
    const Catalog& catalog = knight.catalog();
    FighterDef gundyr = *catalog.row<FighterDef>(knight.selection.ids[0]);
    const FighterDef& hollow = *catalog.row<FighterDef>(knight.selection.ids[1]);
    const Matchup on_gundyr = matchup(catalog, knight.blow("light 1"), gundyr);
    EXPECT_NEAR(on_gundyr.damage, 52.055, 1e-3);
    EXPECT_EQ(on_gundyr.poise_damage, 14.0F);
    EXPECT_EQ(on_gundyr.hits_to_stagger, 14U);
    EXPECT_EQ(gundyr.super_armour.status.id, 5360);
    EXPECT_NEAR(matchup(catalog, knight.blow("light 1"), hollow).damage, 73.490, 1e-3);
    EXPECT_EQ(stats_of(catalog, gundyr).max_hp, 1037.0F);
    gundyr.statuses.emplace_back(7400);
    EXPECT_EQ(stats_of(catalog, gundyr).max_hp, 3561.0F);

    const Stats stats = stats_of(catalog, hollow);
    const auto on_knight = [&](DefId attack) {
        return matchup(catalog, blow_of(*catalog.attack(attack, Side::npc), stats, stats.right), knight.def);
    };
    EXPECT_NEAR(on_knight(1100100).damage, 51.667, 1e-3);
    EXPECT_TRUE(on_knight(1100100).is_flicked);
    EXPECT_TRUE(on_knight(1100102).is_flicked);
    EXPECT_FALSE(on_knight(1100110).is_flicked);
    EXPECT_EQ(Imported("npc:143000").blow("slash").attack->id, 1100100);
    EXPECT_THAT(knight.selection.notes, Contains(HasSubstr("npc:511000 plays the built-in timelines")));
    EXPECT_THAT(knight.selection.notes, Contains(HasSubstr("weapon 2010000 plays the built-in timelines")));
}

TEST_F(Regulation, ThePlayersTimelinesGiveTheWindows) {
    using enum WindowType;
    const Imported knight("3000", sources_with({player_timelines}));
    expect_frames(knight.window("light 1", attack), 14, 18);
    expect_frames(knight.window("light 1", buffer), 10, 81);
    expect_frames(knight.window("light 1", cancel, Act::attack), 20, 81);
    expect_frames(knight.window("light 1", cancel, Act::dodge), 25, 81);
    expect_frames(knight.window("light 1", cancel, Act::move), 32, 81);
    expect_frames(knight.window("light 1", no_wall_bounce), 16, 18);
    EXPECT_NEAR(knight.move("light 1").duration, 81 * frame, 1e-5);
    EXPECT_EQ(knight.move("light 1").stamina, 20.0F);
    EXPECT_NEAR(knight.window("light 1", status).status->takes.thrust, 1.3, 1e-6);
    expect_frames(knight.window("heavy 1", status), 10, 26);
    EXPECT_EQ(knight.window("heavy 1", status).status->name, "charging");
    EXPECT_EQ(knight.blow("heavy 1").attack->id, 2300105);
    EXPECT_EQ(knight.blow("two-handed light 1").attack->id, 2300200);
    EXPECT_EQ(knight.window("riposte", critical).attack->id, 2300510);
    expect_frames(knight.window("bounce", cancel, Act::move), 16, 27);
    expect_frames(knight.window("roll", invulnerable), 0, 13);
    EXPECT_EQ(std::ranges::count(knight.move("roll").clip->windows, 290, &Window::state), 1);
    EXPECT_EQ(knight.move("roll").stamina, 16.0F);
    EXPECT_THAT(knight.selection.notes, Contains(HasSubstr("2010000 plays the game's timelines from a23")));
    EXPECT_THAT(knight.selection.notes, Contains(HasSubstr("retimed")));
}

TEST_F(Regulation, AWeaponsOwnFileOverridesItsCategorys) {
    const auto parry = [](const std::vector<std::string>& files, const std::string& rules, float first,
                          float last) {
        const Imported knight("3000", sources_with(files, rules));
        expect_frames(knight.window("parry", WindowType::parry), first, last);
        EXPECT_EQ(knight.window("parry", WindowType::guard).attack->guard_bonus, -80.0F);
        EXPECT_FLOAT_EQ(knight.move("parry").stamina, 15 * knight.stats().left.weapon->stamina_rate);
    };
    parry({"ds3/anim/a48.tae"}, "", 5, 10);
    parry({"ds3/anim/a150.tae", "ds3/anim/a48.tae"}, "", 6, 8);
    parry({"ds3/anim/a150.tae", "ds3/anim/a48.tae"}, "rules.weapon_overrides_clips = false", 5, 10);
}

TEST_F(Regulation, ARuleOpensCancelsEarly) {
    const Imported knight("3000", sources_with({"ds3/anim/a23.tae"}, "rules.cancels_open_early = true"));
    expect_frames(knight.window("light 1", WindowType::cancel, Act::attack), 18, 20);
}

TEST_F(Regulation, AGreatswordHasItsPublishedToughness) {
    const Imported knight("3000", sources_with({"ds3/anim/a25.tae"}, knight_with("right.weapon = 6020000")));
    const auto size = [&](const std::string& move) {
        return toughness_in(*knight.window("two-handed " + move, WindowType::toughness).window, knight.def,
                            *knight.stats().right.weapon);
    };
    expect_frames(knight.window("two-handed light 1", WindowType::toughness), 11, 32);
    EXPECT_NEAR(size("light 1"), 21.1, 1e-3);
    EXPECT_NEAR(size("running attack"), 10.55, 1e-3);
    std::vector<float> charged;
    for (const Window& window : knight.move("two-handed heavy 1").clip->windows) {
        charged.push_back(window.type == WindowType::toughness
                              ? toughness_in(window, knight.def, *knight.stats().right.weapon)
                              : 0);
    }
    EXPECT_NEAR(std::ranges::max(charged), 31.65, 1e-3);
    const std::vector<Rewrite>& rewrites =
        knight.window("two-handed light 1", WindowType::toughness).status->rewrites;
    const auto result = [&](Reaction from) { return std::ranges::find(rewrites, from, &Rewrite::from)->to; };
    EXPECT_EQ(result(Reaction::large), Reaction::none);
    EXPECT_EQ(result(Reaction::blow_away), Reaction::short_blow_away);
    EXPECT_EQ(result(Reaction::blast), Reaction::blow_away);
}

/// The attacker presses these buttons, a second apart, at a Knight who stands before it. Its first strike
/// after the last press, and the time of its clip then.
std::pair<DefId, float> first_strike(const Imported& attacker, const std::vector<Button>& presses) {
    World world = must(World::create(attacker.catalog()));
    const BodyId victim = must(world.add_fighter(
        {.fighter = 3000, .position = {0, 0, 1.1F + attacker.def.radius}, .facing = {0, 0, -1}}));
    const BodyId fighter = must(world.add_fighter({.fighter = attacker.def.id}));
    for (std::size_t tick = 0; tick < 300; ++tick) {
        const bool presses_now = tick % 60 == 0 && tick / 60 < presses.size();
        world.set_input(fighter,
                        {.pressed = bit(presses_now ? presses[tick / 60] : Button::none), .target = victim});
        world.step();
        if (!world.events().strikes.empty()) {
            return {world.events().strikes.front().attack, world.fighter(fighter)->time};
        }
    }
    return {no_def, 0.0F};
}

TEST_F(Regulation, RetimedSwingsLandWithinTheRealWindows) {
    using enum Button;
    const Sources sources = sources_with({player_timelines, "ds3/anim/c2080.anibnd.dcx"});
    const std::vector<std::tuple<std::string, std::vector<Button>, std::string>> swings{
        {"3000", {light}, "light 1"},       {"3000", {heavy}, "heavy 1 release"},
        {"3000", {jump}, "jumping attack"}, {"3000", {grip, light}, "two-handed light 1"},
        {"3000", {kick}, "kick"},           {"3003", {light}, "light 1"},
        {"npc:143000", {light}, "slash"},   {"npc:511000", {light}, "sweep"},
        {"npc:511000", {heavy}, "smash"},   {"npc:208000", {light}, "slash"}};
    for (const auto& [row, presses, move] : swings) {
        SCOPED_TRACE(move);
        const Imported attacker(row, sources, {{"fighter", "3000"}});
        const WindowData window = attacker.window(move, WindowType::attack);
        const auto [attack, time] = first_strike(attacker, presses);
        EXPECT_EQ(attack, window.attack->id) << row;
        EXPECT_GE(time, window.window->start - 1e-3F) << row;
        EXPECT_LE(time, window.end + 1e-3F) << row;
    }
}

TEST_F(Regulation, ARetimedRollIsOverWhenTheRealOneLetsGo) {
    const auto rolled = [](const std::vector<std::string>& files) {
        const Imported knight("3000", sources_with(files));
        World world = must(World::create(knight.catalog()));
        const BodyId fighter = must(world.add_fighter({.fighter = 3000}));
        world.set_input(fighter, {.stick = {0, 0, 1}, .pressed = bit(Button::dodge)});
        do {
            world.step();
        } while (world.fighter(fighter)->move == "roll" && world.tick() < 300);
        return world.fighter(fighter)->pose.position.z;
    };
    EXPECT_GT(rolled({}), 1.0F);
    EXPECT_NEAR(rolled({player_timelines}), rolled({}), 0.15F);
}

TEST_F(Regulation, TimelinesOfTheFirstGameAndOfAnEnemyPlayToo) {
    expect_frames(Imported("3000", sources_with({"ds1/a23.tae"})).window("light 1", WindowType::attack), 16,
                  20);

    const Imported dog("npc:208000", sources_with({"ds3/anim/c2080.anibnd.dcx"}));
    expect_frames(dog.window("slash", WindowType::attack), 19, 22);
    EXPECT_EQ(dog.blow("slash").attack->id, 2080100);
    EXPECT_EQ(std::ranges::count(dog.move("lunge").clip->windows, WindowType::attack, &Window::type), 4);
    expect_frames(dog.window("death", WindowType::ragdoll), 45, 60);
    EXPECT_THAT(dog.selection.notes, Contains(HasSubstr("npc:208000 plays the game's timelines from c2080")));
}

TEST_F(Regulation, AWeaponTakesItsPointsFromTheModelOfItsNumber) {
    Sources sources = sources_with();
    must(sources.add_bytes("wp_a_0201.flver", must(read_file(melee_data("ds3/model/WP_A_10001.flver")))));
    const Catalog catalog = must(select({{"weapon", "2010000"}}, sources)).catalog;
    const std::vector<WeaponPoint>& points = catalog.row<WeaponDef>(2010000)->points;
    ASSERT_EQ(points.size(), 13U);
    EXPECT_LT(distance(std::ranges::find(points, "110", &WeaponPoint::name)->position, Vec3(0, 0, 1.557F)),
              0.001F);
    EXPECT_EQ(must(catalog.find<WeaponDef>("WP_A_0201"))->points.size(), 13U);
}

TEST_F(Regulation, StatusesCarryBuildUpAndBareSkinItsPenalty) {
    const Catalog catalog = must(select({{"weapon", "2011100"}})).catalog;
    const StatusDef& poison = *catalog.row<StatusDef>(catalog.row<WeaponDef>(2011100)->on_hit.at(0).id);
    EXPECT_EQ(std::tuple(poison.build_up.ailment, poison.build_up.amount, poison.duration, poison.drain.hp),
              std::tuple(Ailment::poison, 36.0F, 90.0F, 7.0F));

    Imported cleric("3008");
    const float bare_headed = cleric.stats().defence.physical;
    EXPECT_EQ(cleric.catalog().row<ArmourDef>(900000)->statuses, std::vector<Ref>{6380});
    cleric.def.armour.erase(cleric.def.armour.begin());
    EXPECT_NEAR(bare_headed / cleric.stats().defence.physical, 0.9, 1e-6);
    EXPECT_GT(must(cleric.catalog().find_spell("3500000")).fp, 0.0F);
}

TEST_F(Regulation, TomlChangesRowsByOurNamesAndTheGames) {
    const std::string edits = "[[weapon]]\nid = 2010000\natkBasePhysics = 220\n"
                              "[[fighter]]\nname = 'npc:511000'\nhp = 5\n";
    EXPECT_NEAR(Imported("3000", sources_with({}, edits)).stats().right.rating.physical, 2 * 124.761, 0.01);
    const Imported gundyr("npc:511000", sources_with({}, edits));
    EXPECT_EQ(std::tuple(gundyr.def.hp, gundyr.def.super_armour.amount), std::tuple(5.0F, 185.0F));
}

TEST_F(Regulation, RowsCanBeWantedByTheirListedNames) {
    Sources sources = sources_with();
    must(sources.add_bytes("NpcParam.txt", "511000 Iudex Gundyr\n"));
    must(sources.add_bytes("EquipParamWeapon.txt", "2010000 Long Sword\n"));
    EXPECT_THAT(
        must(select({{"fighter", "iudex gundyr"}, {"weapon", "longsword"}, {"weapon", "sword"}}, sources))
            .ids,
        ElementsAre(id_from_name("npc:511000"), 2010000, id_from_name("sword")));
    EXPECT_THAT(error_of(select({{"weapon", "long swerd"}}, sources)),
                HasSubstr("did you mean 'Long Sword'"));
}

TEST_F(Regulation, OnlyWhatIsNeededIsImported) {
    const Sources sources = sources_with();
    const Content whole = must(load(sources)).content;
    EXPECT_EQ(std::ranges::count(whole.weapons, 2010000, &WeaponDef::id), 0);
    EXPECT_THAT(std::ranges::find(whole.attacks, 2300000, &AttackDef::id)->shapes, IsEmpty());
    std::vector<Problem> warnings;
    EXPECT_THAT(
        must(sources.select({{"fighter", "3000"}, {"fighter", "npc:143000"}}, warnings)).catalog.warnings(),
        IsEmpty());
    EXPECT_THAT(warnings, IsEmpty());
    const Content chosen = Imported("3000", sources).catalog().content();
    EXPECT_LT(chosen.attacks.size(), 200U);
    EXPECT_LT(chosen.bullets.size() + chosen.statuses.size() + chosen.weapons.size(), 200U);
}

TEST_F(Regulation, AMissingRowIsNamed) {
    EXPECT_EQ(error_of(select({{"fighter", "7"}})),
              "there is no fighter '7'; list the rows with show --table CharaInitParam");
    EXPECT_THAT(error_of(select({{"fighter", "npc:7"}})), HasSubstr("show --table NpcParam"));
    EXPECT_THAT(error_of(select({{"fighter", "511000"}})), HasSubstr("did you mean 'npc:511000'?"));
    EXPECT_THAT(error_of(select({{"fighter", "knigt"}})), HasSubstr("did you mean 'knight'"));
    Sources first_game;
    must(first_game.add(test::test_data("souls/ds1r/GameParam.parambnd.dcx")));
    EXPECT_THAT(error_of(select({{"fighter", "3000"}}, first_game)),
                HasSubstr("melee needs the tables of Dark Souls 3"));
}

TEST_F(Regulation, WithoutThePackAFighterHasOnlyNumbers) {
    Sources sources;
    must(sources.add(melee_data(regulation)));
    const Imported knight("3000", sources);
    EXPECT_EQ(knight.stats().max_hp, 454.0F);
    EXPECT_THAT(knight.selection.notes, ElementsAre(HasSubstr("numbers but no body")));
}

TEST_F(Regulation, EveryFighterCanBeImported) {
    const Sources sources = sources_with({player_timelines, "ds3/anim/c2080.anibnd.dcx"});
    std::vector<Wanted> wanted;
    for (const auto& [table, prefix] : {std::pair("CharaInitParam", ""), std::pair("NpcParam", "npc:")}) {
        for (const RowInfo& row : must(sources.rows(table))) {
            wanted.push_back({"fighter", prefix + std::to_string(row.id)});
        }
    }
    const Selection all = must(select(wanted, sources));
    ASSERT_EQ(all.ids.size(), 1585U + 1077U);
    for (const DefId id : all.ids) {
        ASSERT_EQ(error_of(moves_of(all.catalog, *all.catalog.row<FighterDef>(id))), "no error");
    }
    World world = must(World::create(all.catalog));
    for (std::size_t index = 0; index < all.ids.size(); index += 10) {
        const bool has_hp = stats_of(all.catalog, *all.catalog.row<FighterDef>(all.ids[index])).max_hp > 0;
        ASSERT_THAT(error_of(world.add_fighter({.fighter = all.ids[index]})),
                    HasSubstr(has_hp ? "no error" : "hp: it has none"));
    }
}

} // namespace
} // namespace riposte::formats::samples
