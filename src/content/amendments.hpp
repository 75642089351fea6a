#pragma once

#include "content/compiled.hpp"
#include "content/persistent_map.hpp"

#include <optional>
#include <variant>

namespace riposte {

/// The tables that can be amended without a whole bake, in the order of `AmendedRow::def`.
inline constexpr auto amendable_tables =
    std::to_array<std::string_view>({"bullet", "attack", "pattern", "area", "sprite_sheet"});

template <class AnyContent, class Visit> void for_each_amendable_table(AnyContent& content, Visit visit) {
    visit(amendable_tables[0], content.bullets);
    visit(amendable_tables[1], content.attacks);
    visit(amendable_tables[2], content.patterns);
    visit(amendable_tables[3], content.areas);
    visit(amendable_tables[4], content.sprite_sheets);
}

[[nodiscard]] inline bool is_amendable(std::string_view table) {
    return std::ranges::count(amendable_tables, table) > 0;
}

/// A row of one of those tables as one number, and back.
[[nodiscard]] inline std::uint64_t packed(RowAddress row) {
    const auto table = std::ranges::find(amendable_tables, row.table) - amendable_tables.begin();
    return (static_cast<std::uint64_t>(table) << 32U) | static_cast<std::uint32_t>(row.id);
}
[[nodiscard]] inline RowAddress unpacked(std::uint64_t key) {
    return {amendable_tables.at(key >> 32U), static_cast<DefId>(key)};
}

/// It keeps its address in every catalog that has it.
struct AmendedRow {
    std::variant<BulletDef, AttackDef, PatternDef, AreaDef, SpriteSheetDef> def;
    std::optional<Course> course;
    Polyline outline;
};

/// How a catalog differs from its last whole bake.
struct Amendments {
    PersistentMap<std::shared_ptr<const AmendedRow>> rows; ///< Null: that bake's row is taken out.
    PersistentMap<std::int64_t> uses;                      ///< How many more references a row has.
    std::uint64_t hash = 0;                                ///< To be added.
};

} // namespace riposte
