// The melee fields of Dark Souls 3, under the names that its community uses.

#include "formats/souls/columns.hpp"

#include <fmt/core.h>

namespace riposte::formats::souls {
namespace {

using enum Storage;

bool above_100(WeaponDef& def, const Field<WeaponDef>& field, double value, const Context& context) {
    return Column<WeaponDef>{}.apply(def, field, 100 + value, context);
}

bool zero_is_none(StatusDef& def, const Field<StatusDef>& field, double value, const Context& context) {
    return Column<StatusDef>{}.apply(def, field, value == 0 ? no_def : value, context);
}

bool negative_is_endless(StatusDef& def, const Field<StatusDef>& field, double value,
                         const Context& context) {
    return Column<StatusDef>{}.apply(def, field, value < 0 ? -1 : value, context);
}

constexpr auto weapon = std::to_array<Column<WeaponDef>>({
    {"weight", {f32, 0x0C}, "weight"},
    {"physGuardCutRate", {f32, 0x30}, "guard_cut.physical"},
    {"magGuardCutRate", {f32, 0x34}, "guard_cut.magic"},
    {"fireGuardCutRate", {f32, 0x38}, "guard_cut.fire"},
    {"thunGuardCutRate", {f32, 0x3C}, "guard_cut.lightning"},
    {"atkBasePhysics", {s16, 0xC4}, "attack.physical"},
    {"atkBaseMagic", {s16, 0xC6}, "attack.magic"},
    {"atkBaseFire", {s16, 0xC8}, "attack.fire"},
    {"atkBaseThunder", {s16, 0xCA}, "attack.lightning"},
    {"atkBaseStamina", {s16, 0xCC}, "stamina_damage"},
    {"saWeaponDamage", {s16, 0xCE}, "poise_damage"},
    {"guardAngle", {s16, 0xD2}, "guard.angle"},
    {"staminaGuardDef", {s16, 0xD4}, "guard.stability"},
    {"reinforceTypeId", {s16, 0xD6}, "reinforcement"},
    {"throwAtkRate", {s16, 0xDC}, "critical", ds3, above_100},
    {"attackBaseParry", {u8, 0xF3}, "parry.attack"},
    {"defenseBaseParry", {u8, 0xF4}, "parry.defence"},
    {"guardBaseRepel", {u8, 0xF5}, "guard.repel"},
    {"attackBaseRepel", {u8, 0xF6}, "repel"},
    {"toughnessCorrectRate", {f32, 0x174}, "toughness_rate"},
    {"darkGuardCutRate", {f32, 0x184}, "guard_cut.dark"},
    {"atkBaseDark", {s16, 0x188}, "attack.dark"},
    {"StaminaConsumeRate", {f32, 0x1F0}, "stamina_rate"},
});

constexpr auto armour = std::to_array<Column<ArmourDef>>({
    {"weight", {f32, 0x20}, "weight"},
    {"PhysDamageCutRate", {f32, 0xE0}, "takes.standard"},
    {"SlashDamageCutRate", {f32, 0xE4}, "takes.slash"},
    {"StrikeDamageCutRate", {f32, 0xE8}, "takes.strike"},
    {"ThrustDamageCutRate", {f32, 0xEC}, "takes.thrust"},
    {"MagicDamageCutRate", {f32, 0xF0}, "takes.magic"},
    {"FireDamageCutRate", {f32, 0xF4}, "takes.fire"},
    {"ThunderDamageCutRate", {f32, 0xF8}, "takes.lightning"},
    {"Poise", {f32, 0x110}, "takes.poise"},
    {"DarkDamageCutRate", {f32, 0x118}, "takes.dark"},
});

constexpr auto status = std::to_array<Column<StatusDef>>({
    {"effectEndurance", {f32, 0x08}, "duration", ds3, negative_is_endless},
    {"motionInterval", {f32, 0x0C}, "drain.interval"},
    {"maxHpRate", {f32, 0x10}, "max_hp_rate"},
    {"maxMpRate", {f32, 0x14}, "max_fp_rate"},
    {"maxStaminaCutRate", {f32, 0x18}, "max_stamina_rate"},
    {"slashDamageCutRate", {f32, 0x1C}, "takes.slash"},
    {"blowDamageCutRate", {f32, 0x20}, "takes.strike"},
    {"thrustDamageCutRate", {f32, 0x24}, "takes.thrust"},
    {"neutralDamageCutRate", {f32, 0x28}, "takes.standard"},
    {"magicDamageCutRate", {f32, 0x2C}, "takes.magic"},
    {"fireDamageCutRate", {f32, 0x30}, "takes.fire"},
    {"thunderDamageCutRate", {f32, 0x34}, "takes.lightning"},
    {"physAtkPowerRate", {f32, 0x48}, "attack_rate.physical"},
    {"magicAtkPowerRate", {f32, 0x4C}, "attack_rate.magic"},
    {"fireAtkPowerRate", {f32, 0x50}, "attack_rate.fire"},
    {"thunderAtkPowerRate", {f32, 0x54}, "attack_rate.lightning"},
    {"physDefRate", {f32, 0x68}, "defence_rate.physical"},
    {"magicDefRate", {f32, 0x6C}, "defence_rate.magic"},
    {"fireDefRate", {f32, 0x70}, "defence_rate.fire"},
    {"thunderDefRate", {f32, 0x74}, "defence_rate.lightning"},
    {"changeHpRate", {f32, 0x9C}, "drain.hp_percent"},
    {"changeHpPoint", {s32, 0xA0}, "drain.hp"},
    {"changeMpPoint", {s32, 0xA8}, "drain.fp"},
    {"changeStaminaPoint", {s32, 0xB4}, "drain.stamina"},
    {"staminaRecoverChangeSpeed", {s32, 0xB8}, "stamina_regen"},
    {"replaceSpEffectId", {s32, 0x124}, "next", ds3, zero_is_none},
    {"stateInfo", {s16, 0x156}, "state"},
    {"poiseRate", {f32, 0x1B8}, "takes.poise"},
    {"darkDamageCutRate", {f32, 0x1D4}, "takes.dark"},
    {"darkDefRate", {f32, 0x1D8}, "defence_rate.dark"},
    {"darkAttackPowerRate", {f32, 0x1E4}, "attack_rate.dark"},
});

constexpr auto player = std::to_array<Column<FighterDef>>({
    {"soulLvl", {s16, 0xC0}, "level"},
    {"baseVit", {s8, 0xC2}, "attributes.vigor"},
    {"baseWil", {s8, 0xC3}, "attributes.attunement"},
    {"baseEnd", {s8, 0xC4}, "attributes.endurance"},
    {"baseStr", {s8, 0xC5}, "attributes.strength"},
    {"baseDex", {s8, 0xC6}, "attributes.dexterity"},
    {"baseMag", {s8, 0xC7}, "attributes.intelligence"},
    {"baseFai", {s8, 0xC8}, "attributes.faith"},
    {"baseLuc", {s8, 0xC9}, "attributes.luck"},
    {"baseDurability", {s8, 0xCB}, "attributes.vitality"},
});

constexpr auto npc = std::to_array<Column<FighterDef>>({
    {"turnVellocity", {f32, 0x0C}, "turn_rate"},
    {"hitHeight", {f32, 0x10}, "height"},
    {"hitRadius", {f32, 0x14}, "radius"},
    {"Hp", {s32, 0x20}, "hp"},
    {"Mp", {s32, 0x24}, "fp"},
    {"SuperArmorRecoverCorrection", {f32, 0xE8}, "super_armour.recovery"},
    {"stamina", {s16, 0xF0}, "stamina"},
    {"staminaRecoverBaseVal", {s16, 0xF2}, "stamina_regen"},
    {"defPhys", {s16, 0xF4}, "defence.physical"},
    {"defMag", {s16, 0xFC}, "defence.magic"},
    {"defFire", {s16, 0xFE}, "defence.fire"},
    {"defThunder", {s16, 0x100}, "defence.lightning"},
    {"resistPoison", {s16, 0x104}, "resistance.poison"},
    {"resistToxic", {s16, 0x106}, "resistance.toxic"},
    {"resistBlood", {s16, 0x108}, "resistance.bleed"},
    {"resistCurse", {s16, 0x10A}, "resistance.curse"},
    {"superArmorDurability", {s16, 0x118}, "super_armour.amount"},
    {"knockbackRate", {u8, 0x11E}, "knockback_taken"},
    {"knockbackParamId", {u8, 0x11F}, "knockback"},
    {"defDark", {s16, 0x15A}, "defence.dark"},
    {"basicToughnessValue", {s32, 0x194}, "toughness"},
    {"regainRate_PhysNeutral", {f32, 0x19C}, "takes.standard"},
    {"regainRate_PhysSlash", {f32, 0x1A0}, "takes.slash"},
    {"regainRate_PhysBlow", {f32, 0x1A4}, "takes.strike"},
    {"regainRate_PhysThrust", {f32, 0x1A8}, "takes.thrust"},
    {"regainRate_Magic", {f32, 0x1AC}, "takes.magic"},
    {"regainRate_Fire", {f32, 0x1B0}, "takes.fire"},
    {"regainRate_Thunder", {f32, 0x1B4}, "takes.lightning"},
    {"regainRate_Dark", {f32, 0x1B8}, "takes.dark"},
    {"resistFrost", {s16, 0x1D8}, "resistance.frost"},
});

/// An NPC has no row for its weapon, and guards with these.
constexpr auto npc_weapon = std::to_array<Column<WeaponDef>>({
    {"physGuardCutRate", {f32, 0x6C}, "guard_cut.physical"},
    {"magGuardCutRate", {f32, 0x70}, "guard_cut.magic"},
    {"fireGuardCutRate", {f32, 0x74}, "guard_cut.fire"},
    {"thunGuardCutRate", {f32, 0x78}, "guard_cut.lightning"},
    {"defFlickPower", {s16, 0x102}, "guard.repel"},
    {"staminaGuardDef", {u8, 0x121}, "guard.stability"},
    {"parryAttack", {u8, 0x13E}, "parry.attack"},
    {"parryDefense", {u8, 0x13F}, "parry.defence"},
    {"darkGuardCutRate", {f32, 0x1BC}, "guard_cut.dark"},
});

/// Fields that lie side by side. Their names are `pattern` with each word of `words` in turn, or if there are
/// none, with the numbers from `first` to `last`.
struct Run {
    Role role;
    std::string_view pattern;
    Slot slot;
    std::string_view words;
    int first = 0;
    int last = 0;
};

constexpr std::string_view knockback_levels = "S M L BlowS BlowM Strike Uppercut Push Breath";

constexpr auto runs = std::to_array<Run>({
    {Role::attack, "Hit{}_Radius", {f32, 0x00}, "", 0, 3},
    {Role::attack, "spEffect{}", {s32, 0x18}, "", 0, 4},
    {Role::attack, "Hit{}_DmyPoly1", {s16, 0x2C}, "", 0, 3},
    {Role::attack, "Hit{}_DmyPoly2", {s16, 0x34}, "", 0, 3},
    {Role::attack, "Hit{}_hitType", {u8, 0x6A}, "", 0, 3},
    {Role::attack, "HitSourceType", {u8, 0x7C}},
    {Role::attack, "Hit{}_Radius", {f32, 0x108}, "", 4, 15},
    {Role::attack, "Hit{}_DmyPoly1", {s16, 0x138}, "", 4, 15},
    {Role::attack, "Hit{}_DmyPoly2", {s16, 0x150}, "", 4, 15},
    {Role::attack, "Hit{}_hitType", {u8, 0x168}, "", 4, 15},

    {Role::behavior, "stamina", {s32, 0x14}},
    {Role::spell, "refId{}Cost1", {s16, 0x0C}, "Fp Sp"},

    {Role::weapon, "behaviorVariationId", {s32, 0x00}},
    {Role::weapon, "{}", {f32, 0x20}, "correctStrength correctAgility corretMagic corretFaith"},
    {Role::weapon, "spEffectBehaviorId{}", {s32, 0x40}, "", 0, 2},
    {Role::weapon, "residentSpEffectId{}", {s32, 0x4C}, "", 0, 2},
    {Role::weapon, "equipModelId", {s16, 0xB8}},
    {Role::weapon, "{}", {u8, 0xE2}, "weaponCategory wepmotionCategory"},
    {Role::weapon, "correctType", {u8, 0xE8}},
    {Role::weapon, "spAtkCategory", {s16, 0xEA}},
    {Role::weapon, "enableMagic", {u8, 0x101, 7, 1}},
    {Role::weapon, "enablePyromancy", {u8, 0x102, 0, 1}},
    {Role::weapon, "correctType_{}", {u8, 0x179}, "Magic Fire Thunder"},
    {Role::weapon, "correctType_Dark", {u8, 0x18A}},
    {Role::weapon, "correctLuck", {f32, 0x198}},
    {Role::weapon, "attackElementCorrectId", {s32, 0x228}},

    {Role::armour, "residentSpEffectId{}", {s32, 0x24}, "", 1, 3},
    {Role::armour, "knockbackParamId", {u8, 0xCE}},

    {Role::reinforcement, "{}AtkRate", {f32, 0x00}, "physics magic fire thunder stamina saWeapon"},
    {Role::reinforcement, "correct{}Rate", {f32, 0x1C}, "Strength Agility Magic Faith"},
    {Role::reinforcement, "staminaGuardResistRate", {f32, 0x4C}},
    {Role::reinforcement, "darkAtkRate", {f32, 0x58}},

    {Role::scaling, "enabled", {u32, 0x00}},

    {Role::curve, "stageMaxVal{}", {f32, 0x00}, "", 0, 4},
    {Role::curve, "stageMaxGrowVal{}", {f32, 0x14}, "", 0, 4},
    {Role::curve, "adjPt_maxGrowVal{}", {f32, 0x28}, "", 0, 4},

    {Role::player,
     "equip_{}",
     {s32, 0x10},
     "Wep_Right Subwep_Right Wep_Left Subwep_Left Helm Armor Gaunt Leg"},
    {Role::player, "equip_Spell_0{}", {s32, 0x60}, "", 1, 7},

    {Role::npc, "behaviorVariationId", {s32, 0x00}},
    {Role::npc, "spEffectId{}", {s32, 0x48}, "", 0, 7},
    {Role::npc, "spEffectId{}", {s32, 0x170}, "", 8, 15},
    {Role::npc, "spEffectId{}", {s32, 0x1E0}, "", 16, 31},

    {Role::knockback, "damage_Min_ContTime", {f32, 0x00}},
    {Role::knockback, "damage_{}_ContTime", {f32, 0x04}, knockback_levels},
    {Role::knockback, "{}_ContTime", {f32, 0x2C}, "guard_S guard_L guard_LL guardBrake"},
    {Role::knockback, "damage_Min_DecTime", {f32, 0x3C}},
    {Role::knockback, "damage_{}_DecTime", {f32, 0x40}, knockback_levels},
    {Role::knockback, "{}_DecTime", {f32, 0x68}, "guard_S guard_L guard_LL guardBrake"},

    {Role::toughness, "Toughness", {f32, 0x00}},
    {Role::toughness, "DamageLvlThreshold", {s16, 0x04}},
    {Role::toughness, "IsToughnessEffective", {u8, 0x06}},
    {Role::toughness, "SpEffectId", {s32, 0x08}},

    {Role::status, "conditionHp", {f32, 0x04}},
    {Role::status, "regist{}", {s32, 0xCC}, "Poison Toxic Blood Curse"},
    {Role::status, "dmgLv_{}", {u8, 0x148}, "None S M L BlowM Push Strike BlowS Min Uppercut BlowLL Breath"},
    {Role::status, "throwCondition", {u8, 0x15C}},
    {Role::status, "effectTargetAttacker", {u8, 0x160, 1, 1}},
    {Role::status, "registFrost", {s32, 0x1AC}},
    {Role::status, "conditionMaxHp", {f32, 0x1F4}},
    {Role::status, "ConditionHpChange0", {s16, 0x2C0}},
});

void add_fields(const Run& run, Layout& layout) {
    Slot slot = run.slot;
    const auto add = [&](const auto& word) {
        layout.fields.push_back({fmt::format(fmt::runtime(run.pattern), word), slot});
        slot.offset += size_of(slot.storage);
    };
    for (int number = run.first; run.words.empty() && number <= run.last; ++number) {
        add(number);
    }
    for (std::size_t start = 0, end = 0; start < run.words.size(); start = end + 1) {
        end = std::min(run.words.find(' ', start), run.words.size());
        add(run.words.substr(start, end - start));
    }
}

} // namespace

template <> std::span<const Column<WeaponDef>> columns(Role role) {
    return role == Role::npc ? std::span<const Column<WeaponDef>>(npc_weapon) : weapon;
}

template <> std::span<const Column<ArmourDef>> columns(Role /*role*/) {
    return armour;
}

template <> std::span<const Column<StatusDef>> columns(Role /*role*/) {
    return status;
}

template <> std::span<const Column<FighterDef>> columns(Role role) {
    return role == Role::npc ? std::span<const Column<FighterDef>>(npc) : player;
}

void add_list_fields(Role role, Layout& layout) {
    for (const Run& run : runs) {
        if (run.role == role) {
            add_fields(run, layout);
        }
    }
}

} // namespace riposte::formats::souls
