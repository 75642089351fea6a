#pragma once

// The parts of melee rows that columns cannot fill in: lists, and what other rows decide.

#include "formats/souls/regulation.hpp"

#include <riposte/character.hpp>

namespace riposte::formats::souls {

/// Where the behaviours of a player's or an NPC's variation begin.
std::int32_t behavior_block(Side side, std::int32_t variation);
inline constexpr std::int32_t judges_in_block = 1000;

/// Where the rows of any game's table of weapons hold their variation. `known` are the table's fields, if
/// any.
std::optional<Slot> variation_slot(const Table& table, const Layout& known);
/// Of a weapon with that variation. `no_def` if it names none of the player's blocks.
DefId first_behavior(double variation);

/// "npc:511000": the name of the fighter that a row of NpcParam becomes, and of its weapon.
std::string npc_name(DefId row);

/// How a player's attributes become stats. No table holds the curve of stamina, so it comes with this.
GrowthDef player_growth();
CurveDef stamina_curve();

class MeleeRows {
public:
    MeleeRows(Regulation& regulation, const Rules& rules) : regulation_(regulation), rules_(rules) {}

    void complete(const StoredRow& /*row*/, BulletDef& /*def*/) {}
    static void complete(const StoredRow& row, ActionDef& def);
    static void complete(const StoredRow& row, StatusDef& def);
    static void complete(const StoredRow& row, CurveDef& def);
    static void complete(const StoredRow& row, KnockbackDef& def);
    void complete(const StoredRow& row, AttackDef& def);
    void complete(const StoredRow& row, ReinforcementDef& def);
    void complete(const StoredRow& row, WeaponDef& def);
    void complete(const StoredRow& row, ArmourDef& def);
    void complete(const StoredRow& row, FighterDef& def);

    /// Those of the statuses that exist and apply as they stand, to their taker and with no condition.
    std::vector<Ref> usable_statuses(const std::vector<DefId>& ids);

private:
    void complete_player(const StoredRow& row, FighterDef& def);
    void complete_npc(const StoredRow& row, FighterDef& def);
    void add_scaling(const StoredRow& row, WeaponDef& def);

    Regulation& regulation_;
    const Rules& rules_;
};

} // namespace riposte::formats::souls
