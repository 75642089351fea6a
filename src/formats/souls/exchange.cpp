#include "formats/souls/exchange.hpp"

#include "formats/souls/columns.hpp"

#include <fmt/core.h>

namespace riposte::formats::souls {
namespace {

using enum Storage;

struct Name {
    std::string_view name;
    Slot slot;
    Games games = ds3;
};

constexpr Slot pad(std::size_t offset, std::size_t count) {
    return {padding, offset, 0, 0, count};
}

/// Each fills a gap between the built-in columns, or takes the place of the column that it overlaps.
constexpr auto smithbox = std::to_array<Name>({
    {"pad", pad(0x9D, 3), ds1 | bloodborne},

    {"atkBullet_Id", {s32, 0x00}},
    {"sfxIdBullet", {s32, 0x04}},
    {"sfxIdHit", {s32, 0x08}},
    {"sfxIdFlick", {s32, 0x0C}},
    {"homingStopRange", {f32, 0x24}},
    {"homingOffsetRange", {f32, 0x54}},
    {"spEffectIdForShooter", {s32, 0x60}},
    {"autoSearchNpcThinkId", {s32, 0x64}},
    {"hitBulletId", {s32, 0x68}},
    {"numShoot", {s16, 0x80}},
    {"damageDamp", {u8, 0x8A}},
    {"magicDamageDamp", {u8, 0x8B}},
    {"fireDamageDamp", {u8, 0x8C}},
    {"thunderDamageDamp", {u8, 0x8D}},
    {"staminaDamp", {u8, 0x8E}},
    {"knockbackDamp", {u8, 0x8F}},
    {"shootAngleXZ", {u8, 0x90}},
    {"prevVellocityDirRate", {u8, 0x93}},
    {"IsAttackSfx", bit(0x9A, 6)},
    {"IsEndlessHit", bit(0x9A, 7)},
    {"IsPenetrateMap", bit(0x9B, 0)},
    {"IsHitBothTeam", bit(0x9B, 1)},
    {"IsUseShardHitList", bit(0x9B, 2)},
    {"IsUseMultiDmyPolyIfPlace", bit(0x9B, 3)},
    {"attachEffectType0", bit(0x9B, 4)},
    {"attachEffectType1", bit(0x9B, 5)},
    {"IsHitForceMagic", bit(0x9B, 6)},
    {"IsIgnoreSfxIfHitWater", bit(0x9B, 7)},
    {"IsIgnoreMoveStateIfHitWater", bit(0x9C, 0)},
    {"IsHitDarkForceMagic", bit(0x9C, 1)},
    {"IsInheritEffectToChild", bit(0x9C, 2)},
    {"IsInheritSpeedToChild", bit(0x9C, 3)},
    {"darkDamageDamp", {u8, 0x9D}},
    {"bulletSfxDeleteType_byHit", {u8, 0x9E}},
    {"bulletSfxDeleteType_byLifeDead", {u8, 0x9F}},
    {"LaunchType", {u8, 0xC0}},
    {"CounterHitType", {u8, 0xC2}},
    {"IsSpCorrection2", bit(0xC3, 5)},
    {"pad1", pad(0xD2, 2)},
    {"pad2", pad(0xD8, 40)},

    {"dmgCalcSide", bit(0x9C, 2, 2), elden_ring | sekiro},

    {"pad2", pad(0x92, 1), elden_ring},
    {"pad", {padding, 0x98, 2, 6}, elden_ring},
    {"pad5", pad(0xC2, 1), elden_ring},
    {"pad1", {padding, 0xC3, 5, 1}, elden_ring},
    {"pad3", pad(0xF9, 1), elden_ring},
    {"pad4", pad(0x108, 8), elden_ring},

    {"pad7", {padding, 0x9A, 3, 3}, sekiro},
    {"guardRangeType", {u8, 0xC2}, sekiro},
    {"pad1", {padding, 0xC3, 7, 1}, sekiro},
    {"Material_AttackMaterial_forSe", {u8, 0xD0}, sekiro},
    {"staminaPhysicsAttribute", {u8, 0xD1}, sekiro},
    {"objGenerateTiming", {u8, 0xD3}, sekiro},
    {"pad3", pad(0xD9, 1), sekiro},
    {"pad4", {padding, 0xF0, 1, 7}, sekiro},
    {"pad5", pad(0xF1, 1), sekiro},
    {"pad6", pad(0xF8, 8), sekiro},
});

/// Paramdex keeps older guesses at the bullets of Dark Souls 3.
constexpr auto paramdex = std::to_array<Name>({
    {"FollowType0", bit(0x9A, 0)},
    {"FollowType1", bit(0x9A, 1)},
    {"FollowType2", bit(0x9A, 2)},
    {"EmittePosType0", bit(0x9A, 3)},
    {"EmittePosType1", bit(0x9A, 4)},
    {"EmittePosType2", bit(0x9A, 5)},
    {"IsLockModule", bit(0x9C, 4)},
    {"IsSearchForTarget", bit(0x9C, 5)},
    {"IsEmittedBullet", bit(0x9C, 6)},
    {"IsInheritLifeToChild", bit(0x9C, 7)},
    {"bulletHitType0", {u8, 0x9E}},
    {"bulletHitType1", {u8, 0x9F}},
    {"SpHomingYAngle", {f32, 0xA0}},
    {"rand_ShootAngleXZ", {f32, 0xA4}},
    {"rand_ShootANgleY", {f32, 0xA8}},
    {"bulletEmitter_ShootInterval0", {f32, 0xB0}},
    {"bulletEmitter_InitInterval", {f32, 0xB4}},
    {"SpHomingYAngleForEnemy", {f32, 0xB8}},
    {"bulletEmitter_ShootInterval1", {f32, 0xBC}},
    {"LimitBulletParamId", {u8, 0xC1}},
    {"IsPosHitBullet", bit(0xC3, 0)},
    {"IsAttachAttackSfx", bit(0xC3, 1)},
    {"IsSpCorrection0", bit(0xC3, 2)},
    {"IsSpCorrection1", bit(0xC3, 3)},
    {"IsPenetrateTarget", bit(0xC3, 4)},
    {"IsDisableIntScale", bit(0xC3, 6)},
    {"0xC3", bit(0xC3, 7)},
    {"hitObjectId", {s32, 0xC8}},
    {"subHomingAngle", {s16, 0xD0}},
});

struct Synonym {
    Role role;
    std::string_view built_in;
    std::string_view other;
};

/// Where Smithbox and Paramdex disagree on the melee of Dark Souls 3.
constexpr auto synonyms = std::to_array<Synonym>({
    {Role::armour, "residentSpEffectId1", "residentSpEffectId"},
    {Role::armour, "Poise", "toughnessDamageCutRate"},
    {Role::npc, "basicToughnessValue", "toughness"},
    {Role::npc, "darkGuardCutRate", "maxAnkleAngle"},
    {Role::status, "maxStaminaCutRate", "maxStaminaRate"},
    {Role::status, "physAtkPowerRate", "physicsAttackPowerRate"},
    {Role::status, "magicAtkPowerRate", "magicAttackPowerRate"},
    {Role::status, "fireAtkPowerRate", "fireAttackPowerRate"},
    {Role::status, "thunderAtkPowerRate", "thunderAttackPowerRate"},
    {Role::status, "physDefRate", "physicsDiffenceRate"},
    {Role::status, "magicDefRate", "magicDiffenceRate"},
    {Role::status, "fireDefRate", "fireDiffenceRate"},
    {Role::status, "thunderDefRate", "thunderDiffenceRate"},
    {Role::status, "registPoison", "poizonAttackPower"},
    {Role::status, "registToxic", "diseaseAttackPower"},
    {Role::status, "registBlood", "bloodAttackPower"},
    {Role::status, "registCurse", "curseAttackPower"},
    {Role::status, "registFrost", "freezeAttackPower"},
    {Role::status, "poiseRate", "toughnessDamageCutRate"},
    {Role::status, "darkDefRate", "darkDiffenceRate"},
    {Role::status, "conditionMaxHp", "conditionHpRate"},
    {Role::status, "ConditionHpChange0", "invocationConditionsStateChange1"},
    {Role::toughness, "Toughness", "correctionRate"},
    {Role::toughness, "DamageLvlThreshold", "minToughness"},
    {Role::toughness, "IsToughnessEffective", "isNonEffectiveCorrectionForMin"},
});

/// The bits of the one field of AttackElementCorrectParam that is built in.
void add_scaling_bits(std::vector<Layout::Field>& names) {
    unsigned index = 0;
    for (const char* element : {"Physics", "Magic", "Fire", "Thunder", "Dark"}) {
        for (const char* attribute : {"Strength", "Dexterity", "Magic", "Faith", "Luck"}) {
            names.push_back({fmt::format("is{}Correct_by{}", attribute, element), bit(index / 8, index % 8)});
            ++index;
        }
    }
}

} // namespace

Layout whole_bullet_layout(Games game) {
    Layout layout = built_in_layout(Role::bullet, game);
    for (const Name& known : smithbox) {
        if ((known.games & game) != 0) {
            std::erase_if(layout.fields,
                          [&](const Layout::Field& field) { return field.slot.overlaps(known.slot); });
            layout.fields.push_back({std::string(known.name), known.slot});
        }
    }
    std::ranges::sort(layout.fields, {}, [](const Layout::Field& field) { return field.slot.first_bit(); });
    return layout;
}

std::vector<Layout::Field> other_names(Role role, Games game) {
    std::vector<Layout::Field> names;
    if (role == Role::bullet) {
        names = whole_bullet_layout(game).fields;
        for (const Name& known : paramdex) {
            if ((known.games & game) != 0) {
                names.push_back({std::string(known.name), known.slot});
            }
        }
    } else if (role == Role::scaling) {
        add_scaling_bits(names);
    }
    for (const BuiltInColumn& column : built_in_columns(role, game)) {
        names.push_back({column.name, column.slot});
        if (!column.alias.empty()) {
            names.push_back({std::string(column.alias), column.slot});
        }
        for (const Synonym& synonym : synonyms) {
            if (synonym.role == role && synonym.built_in == column.name) {
                names.push_back({std::string(synonym.other), column.slot});
            }
        }
    }
    return names;
}

} // namespace riposte::formats::souls
