#include "formats/souls/melee_rows.hpp"

#include <fmt/core.h>

#include <utility>

namespace riposte::formats::souls {
namespace {

constexpr DefId bare_hands = 110'000;
constexpr DefId bare_head = 900'000;      ///< The body, the arms and the legs follow in steps of 1,000.
constexpr DefId weapon_id_step = 100;     ///< The last two digits of a weapon's id are its level.
constexpr double while_poise_holds = 120; ///< The state of the statuses that rewrite levels only then.

/// By the game's names for the levels, in the order of `Reaction`.
constexpr std::array level_names{"None",   "S",     "M",   "L",        "BlowM",  "Push",
                                 "Strike", "BlowS", "Min", "Uppercut", "BlowLL", "Breath"};

constexpr std::string_view enemy_attacks = "AtkParam_Npc";

void add_shapes(const StoredRow& row, AttackDef& def) {
    constexpr int most_shapes = 16;
    constexpr double hits_walls = 2;
    constexpr std::int32_t right_foot = 5; // Of the player.
    constexpr std::int32_t points_of_model = 1000;
    for (int index = 0; index < most_shapes; ++index) {
        const float radius = row.real(fmt::format("Hit{}_Radius", index));
        const std::int32_t from = row.whole(fmt::format("Hit{}_DmyPoly1", index));
        const std::int32_t to = row.whole(fmt::format("Hit{}_DmyPoly2", index));
        if (from < 0 || !(radius > 0.0F)) {
            continue;
        }
        ShapeOn on = row["HitSourceType"] == 1 ? ShapeOn::body : ShapeOn::weapon;
        if (const std::int32_t model = from / points_of_model; model >= 10) {
            on = model >= 20 ? ShapeOn::left_weapon : ShapeOn::right_weapon;
        }
        const bool is_a_kick = on == ShapeOn::body && from == right_foot && row.table->name != enemy_attacks;
        def.shapes.push_back({is_a_kick ? "right_foot" : std::to_string(from % points_of_model),
                              to >= 0 && to != from ? std::to_string(to % points_of_model) : "", radius, on,
                              row[fmt::format("Hit{}_hitType", index)] == hits_walls});
    }
}

constexpr std::int32_t variations = 100'000;

} // namespace

std::optional<Slot> variation_slot(const Table& table, const Layout& known) {
    if (table.known() == nullptr || table.known()->role != Role::weapon) {
        return {};
    }
    for (const Layout::Field& field : known.fields) {
        if (same_name(field.name, "behaviorVariationId")) {
            return field.slot;
        }
    }
    // It begins the row, or in Elden Ring's long rows follows a word.
    constexpr std::size_t long_row = 640;
    const Slot slot{Storage::s32, table.param->row_size < long_row ? 0 : sizeof(std::int32_t)};
    return table.text ? std::nullopt : std::optional(slot);
}

DefId first_behavior(double variation) {
    return variation > 0 && variation < variations
               ? behavior_block(Side::player, static_cast<std::int32_t>(variation))
               : no_def;
}

std::int32_t behavior_block(Side side, std::int32_t variation) {
    return ((side == Side::player ? 1 : 2) * variations + std::clamp(variation, 0, 10 * variations)) *
           judges_in_block;
}

std::string npc_name(DefId row) {
    return fmt::format("npc:{}", row);
}

GrowthDef player_growth() {
    using enum Stat;
    return {.name = "Dark Souls 3 growth",
            .terms = {{hp, Attribute::vigor, 100},
                      {fp, Attribute::attunement, 101},
                      {stamina, Attribute::endurance, stamina_curve().name},
                      {all_defence, Attribute::sum, 102},
                      {physical_defence, Attribute::strength, 130},
                      {physical_defence, Attribute::vitality, 131},
                      {magic_defence, Attribute::intelligence, 132},
                      {fire_defence, Attribute::strength, 133},
                      {lightning_defence, Attribute::endurance, 134},
                      {dark_defence, Attribute::faith, 135}}};
}

CurveDef stamina_curve() {
    // As players published it, from Endurance 9 on.
    constexpr std::array published{92,  94,  95,  97,  98,  100, 102, 104, 106, 108, 110,
                                   112, 114, 116, 118, 120, 122, 125, 127, 129, 132, 134,
                                   136, 139, 141, 144, 146, 149, 152, 154, 157, 160};
    CurveDef curve{.name = "Dark Souls 3 stamina"};
    for (const int stamina : published) {
        curve.points.push_back({static_cast<float>(9 + curve.points.size()), static_cast<float>(stamina)});
    }
    curve.points.insert(curve.points.end(), {{45, 160}, {50, 161}, {99, 170}});
    return curve;
}

std::vector<Ref> MeleeRows::usable_statuses(const std::vector<DefId>& ids) {
    std::vector<Ref> usable;
    for (const DefId id : ids) {
        const std::optional<StoredRow> row = regulation_.row("SpEffectParam", id);
        if (row && (*row)["conditionHp"] < 0 && (*row)["conditionMaxHp"] < 0 &&
            (*row)["ConditionHpChange0"] <= 0 && (*row)["effectTargetAttacker"] == 0 &&
            (*row)["stateInfo"] != while_poise_holds) {
            usable.emplace_back(id);
        }
    }
    return usable;
}

void MeleeRows::complete(const StoredRow& row, ActionDef& def) {
    const Role role = row.table->known()->role;
    if (role == Role::behavior) {
        def.attack = row["refType"] == 0 ? std::max(row.whole("refId"), no_def) : no_def;
        def.status = row["refType"] == 2 && row["refId"] > 0 ? row.whole("refId") : no_def;
        def.stamina = (row.game & ds3_melee) != 0 ? row.real("stamina") : 0.0F;
    } else if (role == Role::spell && (row.game & ds3_melee) != 0) {
        def.fp = row.real("refIdFpCost1");
        def.stamina = row.real("refIdSpCost1");
        def.status = row["refCategory1"] == 2 && row["refId1"] > 0 ? row.whole("refId1") : no_def;
    }
}

void MeleeRows::complete(const StoredRow& row, AttackDef& def) {
    if ((row.game & ds3_melee) != 0) {
        add_shapes(row, def);
        // The bit is on by default, and nine enemy rows in ten leave it so. Their clips decide.
        def.ignores_parry = def.ignores_parry && row.table->name != enemy_attacks;
        def.statuses = usable_statuses(row.ids("spEffect"));
    }
}

void MeleeRows::complete(const StoredRow& row, StatusDef& def) {
    constexpr std::array ailments{"registPoison", "registToxic", "registBlood", "registCurse", "registFrost"};
    for (std::size_t index = 0; index < ailments.size(); ++index) {
        if (const float amount = row.real(ailments[index]); amount > def.build_up.amount) {
            def.build_up = {static_cast<Ailment>(index), amount};
        }
    }
    // The results have a numbering of their own, in which zero keeps the level.
    using enum Reaction;
    constexpr std::array results{none,      minimum, small,  middle, large, short_blow_away,
                                 blow_away, flatten, launch, push,   blast, breath};
    for (std::size_t level = 0; level < level_names.size(); ++level) {
        const std::size_t code = row.whole(fmt::format("dmgLv_{}", level_names[level]));
        if (code >= 1 && code <= results.size()) {
            def.rewrites.push_back({static_cast<Reaction>(level), results[code - 1]});
        }
    }
}

void MeleeRows::complete(const StoredRow& row, CurveDef& def) {
    for (int point = 0; point < 5; ++point) {
        def.points.push_back({row.real(fmt::format("stageMaxVal{}", point)),
                              row.real(fmt::format("stageMaxGrowVal{}", point)),
                              row.real(fmt::format("adjPt_maxGrowVal{}", point))});
    }
}

void MeleeRows::complete(const StoredRow& row, KnockbackDef& def) {
    const auto add = [&](Reaction reaction, const std::string& name) {
        def.times.push_back({reaction, row.real(name + "_ContTime"), row.real(name + "_DecTime")});
    };
    for (std::size_t level = 1; level < level_names.size(); ++level) {
        const auto reaction = static_cast<Reaction>(level); // A blast has no times of its own.
        add(reaction, fmt::format("damage_{}", reaction == Reaction::blast ? "BlowM" : level_names[level]));
    }
    add(Reaction::guard_small, "guard_S");
    add(Reaction::guard_middle, "guard_L");
    add(Reaction::guard_large, "guard_LL");
    add(Reaction::guard_break, "guardBrake");
}

void MeleeRows::complete(const StoredRow& /*row*/, ReinforcementDef& def) {
    for (std::int64_t level = 0; level < weapon_id_step; ++level) {
        const std::optional<StoredRow> row = regulation_.row("ReinforceParamWeapon", def.id + level);
        if (!row) {
            break;
        }
        const auto rate = [&](const char* name) { return row->real(fmt::format("{}Rate", name)); };
        def.levels.push_back(
            {{rate("physicsAtk"), rate("magicAtk"), rate("fireAtk"), rate("thunderAtk"), rate("darkAtk")},
             {rate("correctStrength"), rate("correctAgility"), rate("correctMagic"), rate("correctFaith")},
             rate("staminaAtk"),
             rate("saWeaponAtk"),
             rate("staminaGuardResist")});
    }
}

void MeleeRows::add_scaling(const StoredRow& row, WeaponDef& def) {
    constexpr std::array percents{"correctStrength", "correctAgility", "corretMagic", "corretFaith",
                                  "correctLuck"};
    constexpr std::array curves{"correctType", "correctType_Magic", "correctType_Fire", "correctType_Thunder",
                                "correctType_Dark"};
    const auto mask = regulation_.row("AttackElementCorrectParam", row.whole("attackElementCorrectId"));
    const auto enabled = static_cast<std::uint32_t>(mask ? (*mask)["enabled"] : 0);
    for (std::size_t bit = 0; bit < curves.size() * percents.size(); ++bit) {
        const std::size_t element = bit / percents.size();
        const std::size_t attribute = bit % percents.size();
        if (const float percent = row.real(percents[attribute]);
            ((enabled >> bit) & 1U) != 0 && percent != 0.0F) {
            def.scaling.push_back(
                {static_cast<Element>(element),
                 static_cast<Attribute>(static_cast<std::size_t>(Attribute::strength) + attribute), percent,
                 row.whole(curves[element])});
        }
    }
}

void MeleeRows::complete(const StoredRow& row, WeaponDef& def) {
    const std::int32_t variation = row.whole("behaviorVariationId");
    const std::int32_t fallback =
        100 * (rules_.behavior_falls_back_by_category ? row.whole("wepmotionCategory") : variation / 100);
    def.behaviors = {behavior_block(Side::player, variation)};
    if (fallback != variation) {
        def.behaviors.push_back(behavior_block(Side::player, fallback));
    }
    add_scaling(row, def);
    def.on_hit = usable_statuses(row.ids("spEffectBehaviorId"));
    def.statuses = usable_statuses(row.ids("residentSpEffectId"));
    if (row["enableMagic"] == 0) { // Lightning grows with faith alone, as miracles do.
        def.spell.element = row["enablePyromancy"] != 0 ? Element::fire : Element::lightning;
    }
}

void MeleeRows::complete(const StoredRow& row, ArmourDef& def) {
    def.statuses = usable_statuses(row.ids("residentSpEffectId"));
}

void MeleeRows::complete(const StoredRow& row, FighterDef& def) {
    def.guesses_points = true;
    row.table->known()->for_npcs ? complete_npc(row, def) : complete_player(row, def);
}

void MeleeRows::complete_player(const StoredRow& row, FighterDef& def) {
    const auto hold = [&](FighterDef::Held& held, DefId id) {
        held.weapon = id - id % weapon_id_step;
        // Some rows ask for a level that their weapon does not have.
        const std::optional<StoredRow> weapon = regulation_.row("EquipParamWeapon", held.weapon.id);
        while (weapon && held.level < id % weapon_id_step &&
               regulation_.row("ReinforceParamWeapon", weapon->whole("reinforceTypeId") + held.level + 1)) {
            ++held.level;
        }
    };
    hold(def.right, row["equip_Wep_Right"] > 0 ? row.whole("equip_Wep_Right") : bare_hands);
    if (row["equip_Wep_Left"] > 0) {
        hold(def.left, row.whole("equip_Wep_Left"));
    }
    DefId bare = bare_head;
    for (const char* part : {"equip_Helm", "equip_Armor", "equip_Gaunt", "equip_Leg"}) {
        def.armour.emplace_back(row[part] > 0 ? row.whole(part) : bare);
        bare += 1000;
    }
    if (const auto body = regulation_.row("EquipParamProtector", def.armour[1].id)) {
        def.knockback = body->whole("knockbackParamId");
    }
    std::ranges::copy(row.ids("equip_Spell"), std::back_inserter(def.spells));
    def.growth = player_growth().name;
    def.equip_load = 40.0F + static_cast<float>(def.attributes.vitality);
}

void MeleeRows::complete_npc(const StoredRow& row, FighterDef& def) {
    def.name = npc_name(std::exchange(def.id, no_def));
    def.side = Side::npc;
    def.behaviors = {behavior_block(Side::npc, row.whole("behaviorVariationId"))};
    const std::vector<DefId> ids = row.ids("spEffectId");
    def.statuses = usable_statuses(ids);
    for (const DefId id : ids) {
        if (const auto status = regulation_.row("SpEffectParam", id);
            status && (*status)["stateInfo"] == while_poise_holds) {
            def.super_armour.status = id;
        }
    }
}

} // namespace riposte::formats::souls
