// What each of the games' fields means. game_files_test.cpp checks where each lies.

#include "formats/souls/columns.hpp"
#include "samples.hpp"

#include <bit>
#include <cmath>
#include <map>
#include <set>

namespace riposte::formats::samples {
namespace {

using souls::Games;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using Values = std::map<std::string, double>;

constexpr std::array all_games{souls::ds1, souls::bloodborne, souls::ds3, souls::elden_ring};

void put_value(std::string& row, const souls::Slot& slot, double value) {
    if (slot.storage == souls::Storage::f32) {
        put(row, slot.offset, static_cast<float>(value));
        return;
    }
    const std::uint32_t bits = static_cast<std::uint32_t>(static_cast<std::int32_t>(value)) << slot.bit;
    for (std::size_t byte = 0; byte < size_of(slot.storage); ++byte) {
        row[slot.offset + byte] = static_cast<char>(row[slot.offset + byte] | (bits >> (8 * byte)));
    }
}

/// A table of one game, with ids from 1 and zero in every field but those given.
File table(const std::string& name, Games game, const std::vector<Values>& rows) {
    const souls::Table named{.name = name};
    const souls::KnownTable& known = *named.known();
    std::vector<Row> stored;
    for (const Values& values : rows) {
        std::string data(known.row_sizes.at(std::countr_zero(game)), '\0');
        for (const auto& [field, slot] : souls::built_in_layout(known.role, game).fields) {
            put_value(data, slot, values.contains(field) ? values.at(field) : 0);
        }
        stored.push_back({static_cast<DefId>(stored.size() + 1), data});
    }
    File file{name, param(std::string(known.type), stored, game == souls::ds1 ? Era::ds1 : Era::bloodborne)};
    file.bytes[0x08] = game == souls::sekiro ? 5 : 2;
    return file;
}

BulletDef bullet(const Values& values, Games game = souls::ds1, const std::string& rules = "") {
    return must(load({table("Bullet", game, {values}), {"r.toml", "format = 1\n[rules]\n" + rules}}))
        .content.bullets.at(0);
}

struct Meaning {
    double value;
    void (*expect)(BulletDef&);
};
#define MEANS(name, value, statement)                                                                        \
    {                                                                                                        \
        name, {                                                                                              \
            value, [](BulletDef& def) { def.statement; }                                                     \
        }                                                                                                    \
    }

const std::map<std::string_view, Meaning>& meanings() {
    static const std::map<std::string_view, Meaning> all{
        MEANS("atkId_Bullet", 7, hit.attack = 7),
        MEANS("sfxId_Bullet", 7, cue.flight = 7),
        MEANS("sfxId_Hit", -1, cue.hit = {}),
        MEANS("sfxId_Flick", 7, cue.repelled = 7),
        MEANS("life", -1, life = -1),
        MEANS("dist", 7, flight.range = 7),
        MEANS("shootInterval", 7, emit.interval = 7),
        MEANS("gravityInRange", -7, flight.gravity = -7),
        MEANS("gravityOutRange", 7, flight.gravity_past_range = 7),
        MEANS("hormingStopRange", 7, homing.stop_distance = 7),
        MEANS("initVellocity", 7, flight.speed = 7),
        MEANS("accelInRange", 7, flight.acceleration = 7),
        MEANS("accelOutRange", 7, flight.acceleration_past_range = 7),
        MEANS("maxVellocity", 7, flight.max_speed = 7),
        MEANS("minVellocity", 7, flight.min_speed = 7),
        MEANS("accelTime", 7, flight.acceleration_delay = 7),
        MEANS("homingBeginDist", 7, homing.start_distance = 7),
        MEANS("hitRadius", 7, radius = 7),
        MEANS("hitRadiusMax", 7, growth.radius = 7),
        MEANS("spreadTime", 7, growth.time = 7),
        MEANS("expDelay", 7, child.delay = 7),
        MEANS("hormingOffsetRange", 7, aim.error = 7),
        MEANS("dmgHitRecordLifeTime", 7, hit.repeat_after = 7),
        MEANS("externalForce", 7, flight.external_force = 7),
        MEANS("spEffectIDForShooter", 7, shooter_effect = 7),
        MEANS("HitBulletID", 7, child.bullet = 7),
        MEANS("spEffectId0", 7, hit.effects = {7}),
        MEANS("spEffectId1", 7, hit.effects = {7}),
        MEANS("spEffectId2", 7, hit.effects = {7}),
        MEANS("spEffectId3", 7, hit.effects = {7}),
        MEANS("spEffectId4", 7, hit.effects = {7}),
        MEANS("numShoot", 7, emit.count = 7),
        MEANS("homingAngle", 7, homing.turn_rate = 7),
        MEANS("shootAngle", -7, emit.yaw = -7),
        MEANS("shootAngleInterval", -7, emit.yaw_step = -7),
        MEANS("shootAngleXInterval", -7, emit.pitch_step = -7),
        MEANS("damageDamp", 7, decay.physical = 7),
        MEANS("spelDamageDamp", 7, decay.magic = 7),
        MEANS("fireDamageDamp", 7, decay.fire = 7),
        MEANS("thunderDamageDamp", 7, decay.lightning = 7),
        MEANS("darkDamageDamp", 7, decay.dark = 7),
        MEANS("staminaDamp", 7, decay.stamina = 7),
        MEANS("knockbackDamp", 7, decay.knockback = 7),
        MEANS("shootAngleXZ", -90, emit.pitch = -90),
        MEANS("lockShootLimitAng", 170, aim.lock_limit = 170),
        MEANS("isPenetrate", 1, pierce.characters = def.pierce.objects = true),
        MEANS("isPenetrateChr", 1, pierce.characters = true),
        MEANS("isPenetrateObj", 1, pierce.objects = true),
        MEANS("prevVelocityDirRate", 7, wall_persistence = 7),
        MEANS("atkAttribute", 3, hit.physical_class = PhysicalClass::thrust),
        MEANS("spAttribute", 6, hit.special_class = SpecialClass::lightning),
        MEANS("Material_AttackType", 7, hit.material_type = 7),
        MEANS("Material_AttackMaterial", 7, hit.material = 7),
        MEANS("Material_AttackMaterial_forSfx", 7, hit.material = 7),
        MEANS("Material_Size", 7, hit.material_size = 7),
        MEANS("launchConditionType", 254, child.when = ChildWhen::expired),
        MEANS("FollowType", 4, follow = Follow::ground),
        MEANS("EmittePosType", 4, emit.from = EmitFrom::ground_near_target),
        MEANS("isAttackSFX", 1, hit.sticks = true),
        MEANS("isEndlessHit", 1, hit.endless = true),
        MEANS("isPenetrateMap", 1, pierce.level = true),
        MEANS("isHitBothTeam", 1, hit.friendly_fire = true),
        MEANS("isUseSharedHitList", 1, hit.shared_list = true),
        MEANS("isUseMultiDmyPolyIfPlace", 1, emit.every_muzzle = true),
        MEANS("attachEffectType", 3, repel.repels = Repels::dark),
        MEANS("isHitForceMagic", 1, repel.is_physical = true),
        MEANS("isHitDarkForceMagic", 1, repel.is_dark = true),
        MEANS("isIgnoreSfxIfHitWater", 1, cue.skip_on_water = true),
        MEANS("isIgnoreMoveStateIfHitWater", 1, pierce.water = true),
        MEANS("isInheritSpeedToChild", 1, child.inherits_speed = true),
        MEANS("isEnableAutoHoming", 1, homing.finds_target = true),
        MEANS("targetYOffsetRange", -7, aim.height = -7),
        MEANS("shootAngleYMaxRandom", 7, emit.yaw_random = 7),
        MEANS("shootAngleXMaxRandom", 7, emit.pitch_random = 7),
        MEANS("intervalCreateBulletId", 7, drop.bullet = 7),
        MEANS("intervalCreateTimeMin", 7, drop.interval = 7),
        MEANS("intervalCreateTimeMax", 7, drop.interval_max = 7),
        MEANS("intervalCreateWaitTime", 7, drop.first_after = 7),
        MEANS("predictionShootObserveTime", 0.5, aim.lead = true),
        MEANS("randomCreateRadius", 7, emit.scatter_radius = 7),
        MEANS("lifeRandomRange", 7, life_random = 7),
    };
    return all;
}

void expect_meaning(const std::string& name, Games game) {
    SCOPED_TRACE(name + " in game " + std::to_string(game));
    const Meaning& meaning = meanings().at(name);
    BulletDef expected = bullet({}, game);
    meaning.expect(expected);
    EXPECT_THAT(differences(bullet({{name, meaning.value}}, game), expected), IsEmpty());

    const File alias{"a.toml",
                     "format = 1\n[[bullet]]\nid = 1\n" + name + " = " + std::to_string(meaning.value)};
    EXPECT_THAT(differences(must(load({table("Bullet", game, {{}}), alias})).content.bullets.at(0), expected),
                IsEmpty());
}

TEST(Import, EachFieldReachesItsMemberAndNoOtherFromATableOrAsAnAlias) {
    std::set<std::string_view> tested;
    for (const Games game : {souls::ds1, souls::bloodborne, souls::ds3, souls::elden_ring, souls::sekiro}) {
        for (const auto& column : souls::columns<BulletDef>(souls::Role::bullet)) {
            const bool is_for_orbs = column.field == "seek.range" || column.field == "emit.count_by_stat";
            if ((column.games & game) != 0 && !column.field.empty() && !is_for_orbs) {
                expect_meaning(std::string(column.name), game);
                tested.insert(column.name);
            }
        }
    }
    EXPECT_EQ(tested.size(), meanings().size());
}

TEST(Import, ZeroIsNotOurDefault) {
    const BulletDef zero = bullet({});
    EXPECT_EQ(zero.flight.range, 0);
    EXPECT_EQ(zero.flight.max_speed, 0);
    EXPECT_EQ(zero.hit.attack.id, 0);
    EXPECT_FALSE(zero.shooter_effect || zero.child.bullet || !zero.hit.effects.empty());
}

TEST(Import, ANegativeFinalRadiusMeansNoGrowth) {
    EXPECT_THAT(differences(bullet({{"hitRadiusMax", -1}, {"spreadTime", 2}}), bullet({})), IsEmpty());
}

TEST(Import, ReadsEveryLaunchCondition) {
    using enum ChildWhen;
    const std::map<double, ChildWhen> codes{{0, always},       {1, water},     {2, water_or_swamp},
                                            {3, no_character}, {4, character}, {5, always},
                                            {254, expired},    {255, impact}};
    for (const auto& [code, when] : codes) {
        EXPECT_EQ(bullet({{"launchConditionType", code}}).child.when, when) << code;
    }
}

TEST(Import, HonoursRulesThatComeAfterTheTable) {
    EXPECT_EQ(bullet({}, souls::ds1, "child_zero_is_none = false").child.bullet.id, 0);
    const BulletDef leading =
        bullet({{"hormingOffsetRange", 3}}, souls::ds1, "homing_offset_is_aim_error = false");
    EXPECT_EQ(std::tie(leading.aim.error, leading.homing.lead_distance), std::tuple(0, 3));
}

TEST(Import, AnOrbFollowsItsShooterAndHasAThinkRow) {
    const Values orb{{"FollowType", 1}, {"autoSearchNPCThinkID", 1}};
    const BulletDef plain = bullet(orb, souls::ds1, "orb_count_by_stat = [5, 6]");
    EXPECT_EQ(std::tie(plain.seek.range, plain.seek.pitch, plain.seek.yaw), std::tuple(10, 60, 50));
    EXPECT_THAT(plain.emit.count_by_stat, ElementsAre(5, 6));
    EXPECT_EQ(bullet({{"FollowType", 1}}).seek.range, 0);
    EXPECT_EQ(bullet({{"autoSearchNPCThinkID", 1}}).seek.range, 0);

    Values fixed = orb;
    fixed["isNonDependenceMagicForFunnleNum"] = 1;
    EXPECT_THAT(differences(bullet(fixed, souls::ds3), bullet(orb, souls::ds3)),
                ElementsAre("emit.count_by_stat"));

    for (const Games game : all_games) {
        const File think =
            table("NpcThinkParam", game, {{{"eye_dist", 15}, {"eye_angX", 180}, {"eye_angY", 30}}});
        const BulletDef::Seek seek =
            must(load({table("Bullet", game, {orb}), think})).content.bullets.at(0).seek;
        EXPECT_EQ(std::tie(seek.range, seek.pitch, seek.yaw), std::tuple(15, 90, 30));
    }
}

TEST(Import, SumsUpWhatItCannotTake) {
    const Values odd{{"FollowType", 5}, {"hitRadius", -1}};
    const Loaded loaded =
        must(load({table("Bullet", souls::bloodborne,
                         {{{"life", std::nan("")}}, odd, odd, {{"isInheritEffectToChild", 1}}})}));
    EXPECT_THAT(
        loaded.warnings,
        ElementsAre(
            "Bullet, life: nan in row 1 is out of range; read as life = 5",
            "Bullet, hitRadius: -1 in 2 rows (first 2) is out of range; read as radius = 0",
            R"(Bullet, FollowType: 5 in 2 rows (first 2) is of unknown meaning; read as follow = "none")",
            "Bullet: some rows use fields that are not simulated: isInheritEffectToChild"));
    must(bake(loaded.content));
}

TEST(Import, ReadsBothAttackTables) {
    const Values blow{{"atkPhys", 1}, {"atkMag", 2},  {"atkFire", 3},        {"atkThun", 4},
                      {"atkDark", 5}, {"atkStam", 6}, {"knockbackDist", -7}, {"dmgLevel", 8}};
    for (const Games game : all_games) {
        const Content content =
            must(load({table("AtkParam_Pc", game, {blow}), table("AtkParam_Npc", game, {{}, blow})})).content;
        const Damage expected{1, 2, 3, 4, game >= souls::ds3 ? 5.0F : 0.0F, 6, -7};
        EXPECT_EQ(content.attacks.at(0).damage, expected);
        EXPECT_EQ(content.npc_attacks.at(1).damage, expected);
        EXPECT_EQ(content.attacks.at(0).reaction_level, 8);
    }
}

TEST(Import, ASpellFiresItsFirstBulletOrNothing) {
    const Values several{{"refId1", 5}, {"refCategory1", 2}, {"refId2", -1}, {"refCategory2", 1},
                         {"refId3", 7}, {"refCategory3", 1}, {"refId4", 8},  {"refCategory4", 1}};
    const Content content = must(load({table("Magic", souls::ds3, {several, {{"refId1", 5}}})})).content;
    EXPECT_EQ(content.spells.at(0).bullet.id, 7);
    EXPECT_FALSE(content.spells.at(1).bullet);
}

TEST(Import, ThePlayersBehavioursComeFirst) {
    const Values shot{{"refType", 1}, {"refId", 9}};
    std::vector<File> files{table("BehaviorParam_PC", souls::ds1, {shot}),
                            table("BehaviorParam", souls::ds1, {shot, shot})};
    for (int order = 0; order < 2; ++order, std::ranges::reverse(files)) {
        const Loaded loaded = must(load(files));
        const Catalog catalog = must(bake(loaded.content));
        EXPECT_EQ(must(catalog.find_behavior("1")).side, Side::player);
        EXPECT_EQ(must(catalog.find_behavior("2")).side, Side::npc);
        EXPECT_THAT(loaded.warnings, ElementsAre(HasSubstr("behavior 1: BehaviorParam has this id too")));
    }
}

TEST(Import, RefusesTheBulletsOfAnotherGame) {
    const std::string row(200, '\0');
    EXPECT_THAT(error_of(load({{"Bullet.param", param("BULLET_PARAM_ST", {{1, row}, {2, row}})}})),
                HasSubstr("version 2 and rows of 200 bytes; use one from Dark Souls"));
}

TEST(Import, NeedsANameForATableOfASharedShape) {
    const std::string bytes = table("AtkParam_Pc", souls::ds1, {{}}).bytes;
    EXPECT_THAT(error_of(load({{"x.param", bytes}})),
                HasSubstr("x.param: it could be AtkParam_Pc or AtkParam_Npc"));
    EXPECT_EQ(must(load({{"old atkparam_npc (2).param", bytes}})).content.npc_attacks.size(), 1);
    Sources sources;
    must(sources.add_bytes("x.param", bytes, "AtkParam_Npc"));
    EXPECT_EQ(must(load(sources)).content.npc_attacks.size(), 1);
}

} // namespace
} // namespace riposte::formats::samples
