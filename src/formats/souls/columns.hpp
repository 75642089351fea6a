#pragma once

// The games' fields: where each lies and what it means. The importer, the aliases in TOML and the
// built-in layouts of `show` all come from these tables.

#include "formats/souls/layout.hpp"
#include "formats/souls/tables.hpp"

#include <riposte/fields.hpp>

#include <unordered_map>

namespace riposte::formats::souls {

inline constexpr std::array launch_conditions{0, 1, 2, 3, 4, 254, 255}; ///< In the order of `ChildWhen`.
inline constexpr double bullet_category = 1;                            ///< Of an action's reference.

/// What the meaning of a value can depend on.
struct Context {
    Rules rules;
    std::unordered_map<DefId, BulletDef::Seek> sights; ///< By NpcThinkParam row.
};

template <class Def> struct Column {
    /// False if `value` is not valid, and something else was stored.
    using Meaning = bool (*)(Def&, const Field<Def>&, double value, const Context&);

    std::string_view name; ///< The developers' own.
    Slot slot;
    std::string_view field; ///< Ours. Empty: it is not simulated.
    Games games = every_game;
    Meaning meaning = nullptr; ///< Null: the value is the field's, as it stands.
    std::string_view alias;    ///< The community's name in Dark Souls 3, where that differs.
    double idle = 0.0;         ///< What a row holds that makes no use of a field that is not simulated.

    /// `target` is the field that `field` names.
    bool apply(Def& def, const Field<Def>& target, double value, const Context& context) const;
};

/// `Def` is what rows of that role become. A think row fills in `BulletDef::seek`.
template <class Def> std::span<const Column<Def>> columns(Role /*role*/) {
    return {};
}
template <> std::span<const Column<BulletDef>> columns(Role role);
template <> std::span<const Column<AttackDef>> columns(Role role);
/// In pairs: an id, then the category that says whether it is a bullet's.
template <> std::span<const Column<ActionDef>> columns(Role role);
template <> std::span<const Column<StatusDef>> columns(Role role);
/// Of an NPC's row, the values that go to its weapon.
template <> std::span<const Column<WeaponDef>> columns(Role role);
template <> std::span<const Column<ArmourDef>> columns(Role role);
template <> std::span<const Column<FighterDef>> columns(Role role);

template <class Def, class... Defs>
concept OneOf = (std::is_same_v<Def, Defs> || ...);
template <class Def>
concept HasColumns = OneOf<Def, BulletDef, AttackDef, ActionDef, StatusDef, WeaponDef, ArmourDef, FighterDef>;

/// The columns whose names are keys in TOML rows of that table.
template <class Def> std::vector<const Column<Def>*> aliases(std::string_view content_table) {
    std::vector<const Column<Def>*> found;
    for (const KnownTable* table : tables_behind(content_table)) {
        for (const Column<Def>& column : columns<Def>(table->role)) {
            found.push_back(&column);
        }
    }
    return found;
}

/// Adds the melee fields that are no columns, since they go into lists or lead to other rows.
void add_list_fields(Role role, Layout& layout);

/// Null if there is none.
template <class Def> const Field<Def>* field_named(std::string_view name) {
    const std::span<const Field<Def>> all = fields<Def>();
    const auto found = std::ranges::find(all, name, &Field<Def>::name);
    return found != all.end() ? &*found : nullptr;
}

/// Columns leave marks in a bullet, so that a later file can change one without the others: a negative
/// `growth.radius` and gaps in `hit.effects`. This clears them.
void finish(BulletDef& def);

/// A column, whatever its rows become.
struct BuiltInColumn {
    std::string name;
    Slot slot;
    std::string_view field;
    std::string_view alias;
    std::optional<double> idle;        ///< Only where it is not simulated.
    std::function<bool(double)> takes; ///< Only where it is: whether a value is valid.
};

/// In the order of their offsets.
std::vector<BuiltInColumn> built_in_columns(Role role, Games game);
Layout layout_of(std::span<const BuiltInColumn> columns);
Layout built_in_layout(Role role, Games game);

} // namespace riposte::formats::souls
