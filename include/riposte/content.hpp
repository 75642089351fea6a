#pragma once

#include <riposte/character.hpp>
#include <riposte/particles.hpp>
#include <riposte/patterns.hpp>
#include <riposte/result.hpp>
#include <riposte/rules.hpp>

#include <functional>
#include <span>
#include <string_view>
#include <vector>

namespace riposte {

/// Editable definitions, read from files or made in code. `bake` turns them into a Catalog.
struct Content {
    std::vector<BulletDef> bullets;
    std::vector<AttackDef> attacks;
    /// Used in place of `attacks` when an NPC shoots. Each table stands in for rows that the other lacks.
    std::vector<AttackDef> npc_attacks;
    std::vector<ActionDef> spells;
    std::vector<ActionDef> items;
    std::vector<ActionDef> behaviors;
    std::vector<StatusDef> statuses;
    std::vector<CurveDef> curves;
    std::vector<GrowthDef> growths;
    std::vector<ReinforcementDef> reinforcements;
    std::vector<KnockbackDef> knockbacks;
    std::vector<SkeletonDef> skeletons;
    std::vector<ClipDef> clips;
    std::vector<MoveSetDef> move_sets;
    std::vector<WeaponDef> weapons;
    std::vector<ArmourDef> armours;
    std::vector<OpponentDef> opponents;
    std::vector<FighterDef> fighters;
    std::vector<PointPhysicsDef> point_physics;
    std::vector<SpriteSheetDef> sprite_sheets;
    std::vector<ParticleSystemDef> particle_systems;
    std::vector<EffectDef> effects;
    std::vector<PatternDef> patterns;
    std::vector<AreaDef> areas;
    Rules rules;
};

/// Calls `visit(name, rows)` for each table that can affect play, with the name that TOML and messages use.
template <class AnyContent, class Visit> void for_each_gameplay_table(AnyContent& content, Visit visit) {
    visit(std::string_view("bullet"), content.bullets);
    visit(std::string_view("attack"), content.attacks);
    visit(std::string_view("npc_attack"), content.npc_attacks);
    visit(std::string_view("spell"), content.spells);
    visit(std::string_view("item"), content.items);
    visit(std::string_view("behavior"), content.behaviors);
    visit(std::string_view("status"), content.statuses);
    visit(std::string_view("curve"), content.curves);
    visit(std::string_view("growth"), content.growths);
    visit(std::string_view("reinforcement"), content.reinforcements);
    visit(std::string_view("knockback"), content.knockbacks);
    visit(std::string_view("skeleton"), content.skeletons);
    visit(std::string_view("clip"), content.clips);
    visit(std::string_view("move_set"), content.move_sets);
    visit(std::string_view("weapon"), content.weapons);
    visit(std::string_view("armour"), content.armours);
    visit(std::string_view("opponent"), content.opponents);
    visit(std::string_view("fighter"), content.fighters);
    visit(std::string_view("pattern"), content.patterns);
    visit(std::string_view("area"), content.areas);
}

/// The same for every table.
template <class AnyContent, class Visit> void for_each_table(AnyContent& content, Visit visit) {
    for_each_gameplay_table(content, std::ref(visit));
    visit(std::string_view("point_physics"), content.point_physics);
    visit(std::string_view("sprite_sheet"), content.sprite_sheets);
    visit(std::string_view("particle_system"), content.particle_systems);
    visit(std::string_view("effect"), content.effects);
}

/// "did you mean 'a' or 'b'?" with the names nearest to `wrong`, or nothing if none is near.
[[nodiscard]] std::string suggest(std::string_view wrong, std::span<const std::string_view> names);

/// Names are equal if they differ only in letter case and in spaces, hyphens and underscores.
[[nodiscard]] bool same_name(std::string_view a, std::string_view b);

/// How messages name a row: "bullet 3000 'Soul Arrow'", without an id that only stands for the name.
template <class Def> [[nodiscard]] std::string row_place(std::string_view table, const Def& row) {
    std::string place(table);
    if (row.name.empty() || (row.id != no_def && row.id != id_from_name(row.name))) {
        place += " " + std::to_string(row.id);
    }
    return row.name.empty() ? place : place + " '" + row.name + "'";
}

} // namespace riposte
