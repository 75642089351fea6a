#pragma once

// The game tables that are imported, and how each is told from the others.

#include "formats/souls/layout.hpp"
#include "formats/souls/param.hpp"
#include "formats/souls/row_names.hpp"

#include <optional>
#include <span>

namespace riposte::formats::souls {

/// A set of games, one bit each. Both editions of Dark Souls share their layouts.
using Games = unsigned;
inline constexpr Games ds1 = 1;
inline constexpr Games bloodborne = 2;
inline constexpr Games ds3 = 4;
inline constexpr Games elden_ring = 8;
inline constexpr Games sekiro = 16; ///< Only its bullets are built in.
inline constexpr Games every_game = ds1 | bloodborne | ds3 | elden_ring | sekiro;
/// Added to a game, it takes in the fields that only melee needs.
inline constexpr Games ds3_melee = 32;

/// Of the first game in the set.
std::string_view game_name(Games games);

enum class Role : std::uint8_t {
    bullet,
    attack,
    spell,
    item,
    behavior,
    think,
    // Read only on request, and only from Dark Souls 3.
    status,
    curve,
    reinforcement,
    scaling,
    knockback,
    toughness,
    weapon,
    armour,
    player,
    npc
};

struct KnownTable {
    std::string_view name;
    std::string_view type;
    Role role;
    std::string_view content_table; ///< Where its rows go.
    bool for_npcs;
    std::array<std::size_t, 5> row_sizes; ///< In the order of the games' bits.

    [[nodiscard]] bool is_for_melee() const { return role >= Role::status; }
    /// Whether TOML has its rows under our fields, as rows of its `content_table`.
    [[nodiscard]] bool is_written_as_ours() const { return role == Role::bullet || role == Role::attack; }
};

/// Of a table that only text gives. Its rows are those of a game, followed by the cells that this lacks.
struct TextOrigin {
    Games game = 0; ///< Zero: none whose layout is built in.
    std::size_t stored_size = 0;
    Layout columns; ///< Those that the text has.
};

struct Table {
    std::string name;
    std::string source; ///< The file's path, and the member's name within an archive.
    Result<Param> param;
    bool is_loose = false; ///< Not in an archive, so its name is a guess.
    std::optional<std::uint64_t> regulation_version;
    std::vector<std::shared_ptr<const RowNames>> name_lists; ///< Later ones override earlier ones.
    std::optional<TextOrigin> text;

    /// From a list if one has it, else the name in the table.
    [[nodiscard]] std::string row_name(const Param::Row& row) const;
    /// Null unless both the name and the type are those of an imported table.
    [[nodiscard]] const KnownTable* known() const;
    /// The one game whose built-in layout fits. The table must be known.
    [[nodiscard]] Result<Games> game() const;
};

/// Whether `word` stands in `text` as a whole word, in any letter case.
bool mentions(std::string_view text, std::string_view word);

/// A table without rows, for text to fill.
Table text_table(std::string name, std::string type, std::size_t row_size);
/// One for each game that has the known table, first with the fields of melee and then without.
std::vector<Table> text_tables(std::string_view name);

/// The game tables whose rows go to this table of `Content`.
std::vector<const KnownTable*> tables_behind(std::string_view content_table);

/// `game`, with `ds3_melee` if the known table's rows are as long as in Dark Souls 3.
Games with_melee(const Table& table, Games game);

/// The imported tables that have this type. An empty type could be any of them.
std::vector<std::string_view> tables_of_type(std::string_view type);

/// The name of a table outside an archive: by its type, else its file's name, else the user's word.
std::string loose_table_name(std::string_view type, std::string_view file_stem, std::string_view chosen);

} // namespace riposte::formats::souls
