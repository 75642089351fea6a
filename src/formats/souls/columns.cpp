#include "formats/souls/columns.hpp"

#include <cmath>

namespace riposte::formats::souls {
namespace {

using enum Storage;
using Bullet = Column<BulletDef>;
using BulletField = Field<BulletDef>;

constexpr Games before_elden_ring = ds1 | bloodborne | ds3;
constexpr Games first_two = ds1 | bloodborne;
constexpr Games last_two = ds3 | elden_ring;
constexpr Games from_ds3 = last_two | sekiro;

/// Stores a game's number as the field's type. Out of range it is clamped; an unknown choice is left out.
template <class Def> bool store(Def& def, const Field<Def>& field, double value) {
    if (std::isnan(value)) {
        return false;
    }
    if (!field.choices.empty()) {
        const bool is_known = value >= 0 && value < static_cast<double>(field.choices.size());
        if (is_known) {
            field.set(def, Choice{static_cast<std::uint8_t>(value)});
        }
        return is_known;
    }
    if (!field.refers_to.empty()) {
        field.set(def, Ref(value < 0 ? no_def : static_cast<DefId>(value)));
        return true;
    }
    const FieldValue old = field.get(def);
    if (std::holds_alternative<bool>(old)) {
        field.set(def, value != 0);
        return true;
    }
    const double valid = std::clamp(value, field.min, field.max);
    field.set(def, std::holds_alternative<float>(old) ? FieldValue(static_cast<float>(valid))
                                                      : FieldValue(static_cast<std::int32_t>(valid)));
    return valid == value;
}

bool zero_is_none(BulletDef& def, const BulletField& field, double value, const Context& /*context*/) {
    return store(def, field, value == 0 ? no_def : value);
}

bool child_id(BulletDef& def, const BulletField& field, double value, const Context& context) {
    return store(def, field, value == 0 && context.rules.child_zero_is_none ? no_def : value);
}

template <std::size_t Index>
bool hit_effect(BulletDef& def, const BulletField& /*field*/, double value, const Context& /*context*/) {
    std::vector<Ref>& effects = def.hit.effects;
    if (value > 0 || Index < effects.size()) {
        effects.resize(std::max(effects.size(), Index + 1));
        effects[Index] = value > 0 ? static_cast<DefId>(value) : no_def;
    }
    return true;
}

bool grown_radius(BulletDef& def, const BulletField& field, double value, const Context& /*context*/) {
    def.growth.radius = -1.0F;
    return value < 0 || store(def, field, value);
}

bool homing_offset(BulletDef& def, const BulletField& field, double value, const Context& context) {
    static const BulletField* const lead = field_named<BulletDef>("homing.lead_distance");
    return store(def, context.rules.homing_offset_is_aim_error ? field : *lead, value);
}

bool pierces_bodies(BulletDef& def, const BulletField& /*field*/, double value, const Context& /*context*/) {
    def.pierce.characters = def.pierce.objects = value != 0;
    return true;
}

bool launch_condition(BulletDef& def, const BulletField& field, double value, const Context& /*context*/) {
    return store(
        def, field,
        static_cast<double>(std::ranges::find(launch_conditions, value) - launch_conditions.begin()));
}

bool special_class(BulletDef& def, const BulletField& field, double value, const Context& /*context*/) {
    return store(def, field, value == 255 ? static_cast<double>(SpecialClass::none) : value);
}

/// A bullet that rides with its shooter and has a think row is an orb.
bool think_row(BulletDef& def, const BulletField& /*field*/, double value, const Context& context) {
    constexpr BulletDef::Seek usual_sight{.range = 10.0F, .yaw = 50.0F, .pitch = 60.0F};
    def.seek = {};
    def.emit.count_by_stat.clear();
    if (value > 0 && def.follow == Follow::shooter) {
        const auto found = context.sights.find(static_cast<DefId>(value));
        def.seek = found != context.sights.end() ? found->second : usual_sight;
        def.emit.count_by_stat = context.rules.orb_count_by_stat;
    }
    return true;
}

bool fixed_orb_count(BulletDef& def, const BulletField& /*field*/, double value, const Context& /*context*/) {
    if (value != 0) {
        def.emit.count_by_stat.clear();
    }
    return true;
}

/// Most think rows are for characters, and see further round than an orb's fields can say.
bool sight(BulletDef& def, const BulletField& field, double value, const Context& /*context*/) {
    return store(def, field, std::clamp(value, field.min, field.max));
}

bool category(ActionDef& def, const Field<ActionDef>& /*field*/, double value, const Context& /*context*/) {
    if (value != bullet_category) {
        def.bullet = {};
    }
    return true;
}

constexpr Bullet not_simulated(std::string_view name, Slot slot, Games games, double idle = 0) {
    return {.name = name, .slot = slot, .games = games, .idle = idle};
}

// In the order of their offsets, except that a column follows any that its meaning reads.
constexpr auto bullet = std::to_array<Bullet>({
    {"atkId_Bullet", {s32, 0x00}, "hit.attack", every_game, nullptr, "atkBullet_Id"},
    {"sfxId_Bullet", {s32, 0x04}, "cue.flight"},
    {"sfxId_Hit", {s32, 0x08}, "cue.hit"},
    {"sfxId_Flick", {s32, 0x0C}, "cue.repelled"},
    {"life", {f32, 0x10}, "life"},
    {"dist", {f32, 0x14}, "flight.range"},
    {"shootInterval", {f32, 0x18}, "emit.interval"},
    {"gravityInRange", {f32, 0x1C}, "flight.gravity"},
    {"gravityOutRange", {f32, 0x20}, "flight.gravity_past_range"},
    {"hormingStopRange", {f32, 0x24}, "homing.stop_distance", every_game, nullptr, "homingStopRange"},
    {"initVellocity", {f32, 0x28}, "flight.speed"},
    {"accelInRange", {f32, 0x2C}, "flight.acceleration"},
    {"accelOutRange", {f32, 0x30}, "flight.acceleration_past_range"},
    {"maxVellocity", {f32, 0x34}, "flight.max_speed"},
    {"minVellocity", {f32, 0x38}, "flight.min_speed"},
    {"accelTime", {f32, 0x3C}, "flight.acceleration_delay"},
    {"homingBeginDist", {f32, 0x40}, "homing.start_distance"},
    {"hitRadius", {f32, 0x44}, "radius"},
    {"hitRadiusMax", {f32, 0x48}, "growth.radius", every_game, grown_radius},
    {"spreadTime", {f32, 0x4C}, "growth.time"},
    {"expDelay", {f32, 0x50}, "child.delay"},
    {"hormingOffsetRange", {f32, 0x54}, "aim.error", every_game, homing_offset, "homingOffsetRange"},
    {"dmgHitRecordLifeTime", {f32, 0x58}, "hit.repeat_after"},
    {"externalForce", {f32, 0x5C}, "flight.external_force"},
    {"spEffectIDForShooter", {s32, 0x60}, "shooter_effect", every_game, zero_is_none},
    {"HitBulletID", {s32, 0x68}, "child.bullet", every_game, child_id},
    {"spEffectId0", {s32, 0x6C}, "hit.effects", every_game, hit_effect<0>},
    {"spEffectId1", {s32, 0x70}, "hit.effects", every_game, hit_effect<1>},
    {"spEffectId2", {s32, 0x74}, "hit.effects", every_game, hit_effect<2>},
    {"spEffectId3", {s32, 0x78}, "hit.effects", every_game, hit_effect<3>},
    {"spEffectId4", {s32, 0x7C}, "hit.effects", every_game, hit_effect<4>},
    {"numShoot", {u16, 0x80}, "emit.count"},
    {"homingAngle", {s16, 0x82}, "homing.turn_rate"},
    {"shootAngle", {s16, 0x84}, "emit.yaw"},
    {"shootAngleInterval", {s16, 0x86}, "emit.yaw_step"},
    {"shootAngleXInterval", {s16, 0x88}, "emit.pitch_step"},
    {"damageDamp", {s8, 0x8A}, "decay.physical"},
    {"spelDamageDamp", {s8, 0x8B}, "decay.magic", every_game, nullptr, "magicDamageDamp"},
    {"fireDamageDamp", {s8, 0x8C}, "decay.fire"},
    {"thunderDamageDamp", {s8, 0x8D}, "decay.lightning"},
    {"staminaDamp", {s8, 0x8E}, "decay.stamina"},
    {"knockbackDamp", {s8, 0x8F}, "decay.knockback"},
    {"shootAngleXZ", {s8, 0x90}, "emit.pitch"},
    {"lockShootLimitAng", {u8, 0x91}, "aim.lock_limit"},
    {"isPenetrate", {u8, 0x92}, "pierce.characters", before_elden_ring | sekiro, pierces_bodies},
    {"prevVelocityDirRate", {u8, 0x93}, "wall_persistence", every_game, nullptr, "prevVellocityDirRate"},
    {"atkAttribute", {u8, 0x94}, "hit.physical_class"},
    {"spAttribute", {u8, 0x95}, "hit.special_class", every_game, special_class},
    {"Material_AttackType", {u8, 0x96}, "hit.material_type"},
    {"Material_AttackMaterial", {u8, 0x97}, "hit.material", every_game & ~sekiro},
    {"Material_AttackMaterial_forSfx", {u8, 0x97}, "hit.material", sekiro},
    {"Material_Size", {u8, 0x98}, "hit.material_size", before_elden_ring | sekiro},
    {"isPenetrateChr", bit(0x98, 0), "pierce.characters", elden_ring},
    {"isPenetrateObj", bit(0x98, 1), "pierce.objects", elden_ring},
    {"launchConditionType", {u8, 0x99}, "child.when", every_game, launch_condition},
    {"FollowType", bit(0x9A, 0, 3), "follow"},
    {"autoSearchNPCThinkID", {s32, 0x64}, "seek.range", every_game, think_row},
    {"EmittePosType", bit(0x9A, 3, 3), "emit.from", every_game & ~sekiro},
    {"isAttackSFX", bit(0x9A, 6), "hit.sticks"},
    {"isEndlessHit", bit(0x9A, 7), "hit.endless"},
    {"isPenetrateMap", bit(0x9B, 0), "pierce.level"},
    {"isHitBothTeam", bit(0x9B, 1), "hit.friendly_fire"},
    {"isUseSharedHitList", bit(0x9B, 2), "hit.shared_list", every_game, nullptr, "IsUseShardHitList"},
    {"isUseMultiDmyPolyIfPlace", bit(0x9B, 3), "emit.every_muzzle"},
    {"attachEffectType", bit(0x9B, 4, 2), "repel.repels", before_elden_ring},
    {"isHitForceMagic", bit(0x9B, 6), "repel.is_physical"},
    {"isIgnoreSfxIfHitWater", bit(0x9B, 7), "cue.skip_on_water"},
    {"isIgnoreMoveStateIfHitWater", bit(0x9C, 0), "pierce.water"},
    {"isHitDarkForceMagic", bit(0x9C, 1), "repel.is_dark"},
    {"isInheritSpeedToChild", bit(0x9C, 3), "child.inherits_speed", bloodborne},
    {"isEnableAutoHoming", bit(0x9C, 4), "homing.finds_target", from_ds3},
    {"darkDamageDamp", {s8, 0x9D}, "decay.dark", from_ds3},
    {"targetYOffsetRange", {f32, 0xA0}, "aim.height", from_ds3},
    {"shootAngleYMaxRandom", {f32, 0xA4}, "emit.yaw_random", from_ds3},
    {"shootAngleXMaxRandom", {f32, 0xA8}, "emit.pitch_random", from_ds3},
    {"intervalCreateBulletId", {s32, 0xAC}, "drop.bullet", from_ds3, child_id, "bulletEmitter_bulletId"},
    {"intervalCreateTimeMin", {f32, 0xB0}, "drop.interval", from_ds3},
    {"intervalCreateTimeMax", {f32, 0xB4}, "drop.interval_max", from_ds3},
    {"predictionShootObserveTime", {f32, 0xB8}, "aim.lead", from_ds3},
    {"intervalCreateWaitTime", {f32, 0xBC}, "drop.first_after", from_ds3},
    {"isInheritSpeedToChild", bit(0xC3, 0), "child.inherits_speed", from_ds3},
    {"isNonDependenceMagicForFunnleNum", bit(0xC3, 6), "emit.count_by_stat", from_ds3, fixed_orb_count},
    {"randomCreateRadius", {f32, 0xC4}, "emit.scatter_radius", from_ds3, nullptr, "EmittePosRadius"},
    {"lifeRandomRange", {f32, 0xCC}, "life_random", ds3 | sekiro, nullptr, "subLife"},
    {"lifeRandomRange", {f32, 0xD0}, "life_random", elden_ring},
    {"attachEffectType", {u8, 0xD2}, "repel.repels", sekiro},
    {"attachEffectType", {u8, 0xD7}, "repel.repels", elden_ring},
    {"EmittePosType", {u16, 0xF2}, "emit.from", sekiro},

    not_simulated("isHitOtherBulletForceEraseA", bit(0x9B, 4), elden_ring),
    not_simulated("isHitOtherBulletForceEraseB", bit(0x9B, 5), elden_ring),
    not_simulated("isInheritEffectToChild", bit(0x9C, 2), bloodborne),
    not_simulated("isSyncBulletCulcDumypolyPos", bit(0x9C, 5), from_ds3),
    not_simulated("isOwnerOverrideInitAngle", bit(0x9C, 6), last_two),
    not_simulated("isInheritSfxToChild", bit(0x9C, 7), from_ds3),
    not_simulated("bulletSfxDeleteType_byHit", {s8, 0x9E}, from_ds3),
    not_simulated("bulletSfxDeleteType_byLifeDead", {s8, 0x9F}, from_ds3),
    {"sfxPostureType", {u8, 0xC0}, "", from_ds3, nullptr, "LaunchType"},
    not_simulated("createLimitGroupId", {u8, 0xC1}, from_ds3),
    not_simulated("isDisableHitSfx_byChrAndObj", bit(0xC3, 1), from_ds3),
    not_simulated("isCheckWall_byCenterRay", bit(0xC3, 2), from_ds3),
    not_simulated("isHitFlare", bit(0xC3, 3), last_two),
    not_simulated("isUseBulletWallFilter", bit(0xC3, 4), from_ds3),
    not_simulated("isAiInterruptShootNoDamageBullet", bit(0xC3, 7), last_two),
    not_simulated("assetNo_Hit", {s32, 0xC8}, ds3, -1),
    not_simulated("homingAngleX", {s16, 0xD0}, ds3, -1),
    not_simulated("lockShootCorrectionAng", {f32, 0xD4}, ds3),
    not_simulated("followOffset_BaseHeight", {f32, 0xC8}, elden_ring),
    not_simulated("assetNo_Hit", {s32, 0xCC}, elden_ring, -1),
    not_simulated("homingAngleX", {s16, 0xD4}, elden_ring, -1),
    not_simulated("ballisticCalcType", {u8, 0xD6}, elden_ring),
    not_simulated("seId_Bullet1", {s32, 0xD8}, elden_ring, -1),
    not_simulated("seId_Bullet2", {s32, 0xDC}, elden_ring, -1),
    not_simulated("seId_Hit", {s32, 0xE0}, elden_ring, -1),
    not_simulated("seId_Flick", {s32, 0xE4}, elden_ring, -1),
    not_simulated("howitzerShootAngleXMin", {s16, 0xE8}, elden_ring),
    not_simulated("howitzerShootAngleXMax", {s16, 0xEA}, elden_ring),
    not_simulated("howitzerInitMinVelocity", {f32, 0xEC}, elden_ring),
    not_simulated("howitzerInitMaxVelocity", {f32, 0xF0}, elden_ring),
    not_simulated("sfxId_ForceErase", {s32, 0xF4}, elden_ring, -1),
    not_simulated("bulletSfxDeleteType_byForceErase", {s8, 0xF8}, elden_ring),
    not_simulated("followDmypoly_forSfxPose", {s16, 0xFA}, elden_ring, -1),
    not_simulated("followOffset_Radius", {f32, 0xFC}, elden_ring),
    not_simulated("spBulletDistUpRate", {f32, 0x100}, elden_ring, 1),
    not_simulated("nolockTargetDist", {f32, 0x104}, elden_ring),
    not_simulated("isSendShootInterrupt", bit(0x9B, 4), sekiro),
    not_simulated("isHowitzer", bit(0x9B, 5), sekiro),
    not_simulated("isIntervalCreateTargetLockOn", bit(0x9C, 6), sekiro),
    not_simulated("isHitOtherBulletForceEraseA", bit(0xC3, 3), sekiro),
    not_simulated("isUseParentAngForlockShootLimitAng", bit(0xC3, 5), sekiro),
    not_simulated("generateObjId", {s32, 0xC8}, sekiro, -1),
    not_simulated("sfxId_ForceErase", {s32, 0xD4}, sekiro, -1),
    not_simulated("bulletSfxDeleteType_byForceErase", {s8, 0xD8}, sekiro),
    not_simulated("homingAngleX", {s16, 0xDA}, sekiro, -1),
    not_simulated("shootYOffsetRange", {f32, 0xDC}, sekiro),
    not_simulated("generationMaxDistWhenOwner", {f32, 0xE0}, sekiro),
    not_simulated("elevationMinAngle", {s16, 0xE4}, sekiro),
    not_simulated("elevationMaxAngle", {s16, 0xE6}, sekiro),
    not_simulated("initMinVellocity", {f32, 0xE8}, sekiro, -1),
    not_simulated("initMaxVellocity", {f32, 0xEC}, sekiro, -1),
    not_simulated("isHitOtherBulletForceEraseB", bit(0xF0, 0), sekiro),
    not_simulated("disappearDistanceToTarget", {f32, 0xF4}, sekiro),
});

constexpr auto attack = std::to_array<Column<AttackDef>>({
    {"knockbackDist", {f32, 0x10}, "damage.knockback"},
    {"atkPhys", {u16, 0x50}, "damage.physical"},
    {"atkMag", {u16, 0x52}, "damage.magic"},
    {"atkFire", {u16, 0x54}, "damage.fire"},
    {"atkThun", {u16, 0x56}, "damage.lightning"},
    {"atkStam", {u16, 0x58}, "damage.stamina"},
    {"dmgLevel", {u8, 0x72}, "reaction_level", every_game, nullptr, "damageLevel"},
    {"atkDark", {u16, 0x188}, "damage.dark", last_two},

    {"HitStopTime", {f32, 0x14}, "hit_stop", ds3_melee},
    {"AtkPhysCorrection", {s16, 0x3E}, "percent.physical", ds3_melee},
    {"AtkMagCorrection", {s16, 0x40}, "percent.magic", ds3_melee},
    {"AtkFireCorrection", {s16, 0x42}, "percent.fire", ds3_melee},
    {"AtkThunCorrection", {s16, 0x44}, "percent.lightning", ds3_melee},
    {"AtkStamCorrection", {s16, 0x46}, "percent.stamina", ds3_melee},
    {"GuardAtkRateCorrection", {s16, 0x48}, "percent.repel", ds3_melee},
    {"AtkSuperArmorCorrection", {s16, 0x4E}, "percent.poise", ds3_melee},
    {"GuardAtkRate", {s16, 0x5A}, "repel", ds3_melee},
    {"AtkSuperArmor", {s16, 0x5E}, "poise_damage", ds3_melee},
    {"GuardRate", {s16, 0x66}, "guard_bonus", ds3_melee},
    {"AtkAttribute", {s8, 0x75}, "physical_class", ds3_melee},
    {"disableGuard", bit(0x7E, 0), "ignores_guard", ds3_melee},
    {"friendlyTarget", bit(0x81, 1), "friendly_fire", ds3_melee},
    {"atkDarkCorrection", {s16, 0x186}, "percent.dark", ds3_melee},
    {"isDisableParry", bit(0x18A, 1), "ignores_parry", ds3_melee, nullptr, "IsChargeAtk3"},
});

/// An id, and the category that says what kind of thing it names.
struct Reference {
    std::string_view id_name;
    Slot id;
    std::string_view category_name;
    std::size_t category_offset;
    Games games;
};

template <std::size_t Count> constexpr auto column_pairs(const std::array<Reference, Count>& references) {
    std::array<Column<ActionDef>, 2 * Count> pairs{};
    for (std::size_t index = 0; index < Count; ++index) {
        const Reference& ref = references[index];
        pairs[2 * index] = {ref.id_name, ref.id, "bullet", ref.games};
        pairs[2 * index + 1] = {ref.category_name, {u8, ref.category_offset}, "bullet", ref.games, category};
    }
    return pairs;
}

constexpr auto spell = column_pairs(std::to_array<Reference>({
    {"refId", {s16, 0x0A}, "refCategory", 0x23, first_two},
    {"refId1", {s32, 0x64}, "refCategory1", 0x23, ds3},
    {"refId2", {s32, 0x68}, "refCategory2", 0x45, ds3},
    {"refId3", {s32, 0x6C}, "refCategory3", 0x5D, ds3},
    {"refId4", {s32, 0x70}, "refCategory4", 0x27, ds3},
    {"refId1", {s32, 0x68}, "refCategory1", 0x1E, elden_ring},
    {"refId2", {s32, 0x6C}, "refCategory2", 0x20, elden_ring},
    {"refId3", {s32, 0x70}, "refCategory3", 0x27, elden_ring},
    {"refId4", {s32, 0x78}, "refCategory4", 0x2B, elden_ring},
    {"refId5", {s32, 0x7C}, "refCategory5", 0x49, elden_ring},
    {"refId6", {s32, 0x80}, "refCategory6", 0x61, elden_ring},
    {"refId7", {s32, 0x84}, "refCategory7", 0x64, elden_ring},
    {"refId8", {s32, 0x88}, "refCategory8", 0x65, elden_ring},
    {"refId9", {s32, 0x8C}, "refCategory9", 0x66, elden_ring},
    {"refId10", {s32, 0x90}, "refCategory10", 0x67, elden_ring},
}));

constexpr auto item = column_pairs(std::to_array<Reference>({
    {"refId", {s32, 0x00}, "refCategory", 0x3B, first_two},
    {"refId1", {s32, 0x00}, "refCategory", 0x3B, ds3},
    {"refId_default", {s32, 0x04}, "refCategory", 0x3F, elden_ring},
}));

constexpr auto behavior = column_pairs(std::to_array<Reference>({
    {"refId", {s32, 0x0C}, "refType", 0x09, every_game},
}));

// Elden Ring's offsets were inferred from its orbs' rows, which hold the angles of the earlier games.
constexpr auto think = std::to_array<Bullet>({
    {"eye_dist", {u16, 0x30}, "seek.range", first_two, sight},
    {"eye_dist", {s16, 0x30}, "seek.range", ds3, sight},
    {"eye_angX", {u8, 0x51}, "seek.pitch", before_elden_ring, sight},
    {"eye_angY", {u8, 0x52}, "seek.yaw", before_elden_ring, sight},
    {"eye_dist", {u16, 0x34}, "seek.range", elden_ring, sight},
    {"eye_angX", {u8, 0x55}, "seek.pitch", elden_ring, sight},
    {"eye_angY", {u8, 0x56}, "seek.yaw", elden_ring, sight},
});

template <class Def> void add_columns(Role role, Games game, std::vector<BuiltInColumn>& found) {
    const auto scratch = std::make_shared<std::pair<Def, Context>>();
    for (const Column<Def>& column : columns<Def>(role)) {
        if ((column.games & game) != 0) {
            found.push_back({std::string(column.name), column.slot, column.field, column.alias,
                             column.field.empty() ? std::optional(column.idle) : std::nullopt});
            if (const Field<Def>* field = field_named<Def>(column.field)) {
                found.back().takes = [&column, field, scratch](double value) {
                    return column.apply(scratch->first, *field, value, scratch->second);
                };
            }
        }
    }
}

} // namespace

template <class Def>
bool Column<Def>::apply(Def& def, const Field<Def>& target, double value, const Context& context) const {
    return meaning != nullptr ? meaning(def, target, value, context) : store(def, target, value);
}
template struct Column<BulletDef>;
template struct Column<AttackDef>;
template struct Column<ActionDef>;
template struct Column<StatusDef>;
template struct Column<WeaponDef>;
template struct Column<ArmourDef>;
template struct Column<FighterDef>;

template <> std::span<const Column<BulletDef>> columns(Role role) {
    return role == Role::think ? std::span<const Bullet>(think) : bullet;
}

template <> std::span<const Column<AttackDef>> columns(Role /*role*/) {
    return attack;
}

template <> std::span<const Column<ActionDef>> columns(Role role) {
    if (role == Role::spell) {
        return spell;
    }
    return role == Role::item ? std::span<const Column<ActionDef>>(item) : behavior;
}

void finish(BulletDef& def) {
    if (def.growth.radius < 0.0F) {
        def.growth = {};
    }
    std::erase(def.hit.effects, Ref{});
}

std::vector<BuiltInColumn> built_in_columns(Role role, Games game) {
    std::vector<BuiltInColumn> found;
    switch (role) {
    case Role::bullet:
    case Role::think:
        add_columns<BulletDef>(role, game, found);
        break;
    case Role::attack:
        add_columns<AttackDef>(role, game, found);
        break;
    case Role::spell:
    case Role::item:
    case Role::behavior:
        add_columns<ActionDef>(role, game, found);
        break;
    case Role::status:
        add_columns<StatusDef>(role, game, found);
        break;
    case Role::armour:
        add_columns<ArmourDef>(role, game, found);
        break;
    case Role::npc:
        add_columns<FighterDef>(role, game, found);
        [[fallthrough]];
    case Role::weapon:
        add_columns<WeaponDef>(role, game, found);
        break;
    case Role::player:
        add_columns<FighterDef>(role, game, found);
        break;
    default:
        break;
    }
    if ((game & ds3_melee) != 0) {
        Layout lists;
        add_list_fields(role, lists);
        for (const auto& [name, slot] : lists.fields) {
            found.push_back({name, slot});
        }
    }
    std::ranges::sort(found, {}, [](const BuiltInColumn& column) {
        return std::pair(column.slot.offset, column.slot.bit);
    });
    return found;
}

Layout layout_of(std::span<const BuiltInColumn> columns) {
    Layout layout;
    for (const BuiltInColumn& column : columns) {
        layout.fields.push_back({column.name, column.slot});
    }
    return layout;
}

Layout built_in_layout(Role role, Games game) {
    return layout_of(built_in_columns(role, game));
}

} // namespace riposte::formats::souls
