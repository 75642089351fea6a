#pragma once

// What files hold, under their own table and field names.

#include <riposte/content.hpp>
#include <riposte/fields.hpp>
#include <riposte/ids.hpp>
#include <riposte/result.hpp>

#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

namespace riposte::formats {

struct TableInfo {
    std::string name;
    std::size_t rows = 0;
    std::string type;               ///< A game table's type name, such as "BULLET_PARAM_ST".
    std::string source;             ///< The last file that gave it.
    std::optional<Problem> problem; ///< Why it cannot be read.
};

struct RowInfo {
    DefId id = no_def;
    std::string name;
};

/// The id that a row has, or will have once it is baked.
template <class Row> [[nodiscard]] DefId id_of(const Row& row) {
    return row.id != no_def ? row.id : id_from_name(row.name);
}

using Scalar = std::variant<bool, std::int64_t, float, double, std::string>;

struct Cell {
    std::string field; ///< Unique in its row: a name that a definition repeats gets "#2", "#3" and so on.
    std::variant<Scalar, std::vector<Scalar>> value;

    bool operator==(const Cell&) const = default;
};

struct RowListing : RowInfo {
    std::vector<Cell> cells;
    std::vector<Problem> warnings;
};

/// A column of a game table that Riposte knows.
struct StoredColumn {
    std::string name;           ///< The source's own.
    std::string field;          ///< Ours, such as "flight.speed". May be empty.
    std::optional<double> idle; ///< Set if it is not simulated: what a row holds that makes no use of it.
    std::function<bool(double)> takes; ///< With a field: false for a value that importing has to mend.
};

/// A whole table, whose cells are read on request. It is valid until its `Sources` change.
struct TableListing {
    std::string name;
    std::vector<RowInfo> rows; ///< In the file's order, repeated ids included.
    std::function<std::vector<Cell>(std::size_t row)> cells;
    std::vector<Problem> warnings;
    std::string content_table; ///< Where its rows go, such as "bullet". May be empty.

    // The rest is for the games' tables only.
    bool is_text = false;                ///< It comes from text alone, so `bytes` are not a game's.
    std::vector<std::string_view> bytes; ///< Of each row.
    std::string known_bits;              ///< As long as a row: the bits that `cells` shows by name.
    std::vector<StoredColumn> columns;
    std::function<double(std::size_t row, std::size_t column)> number; ///< `column` indexes `columns`.
    /// Only of a table of weapons: where the row's block of the player's behaviours begins, or `no_def`.
    std::function<DefId(std::size_t row)> first_behavior;
};

/// One cell, or for a list of records one for each field of each record.
[[nodiscard]] std::vector<Cell> cells_of(const FieldInfo& field, const FieldValue& value);

/// The table whose rows the field names: "status" where it refers to an "effect".
[[nodiscard]] std::string_view referred_table(const FieldInfo& field);

/// Calls `visit(table, ref)` for each reference in a value.
void for_each_ref(const FieldInfo& field, const FieldValue& value,
                  const std::function<void(std::string_view, const Ref&)>& visit);

/// The names of the tables of `Content`, and last "rules".
[[nodiscard]] std::vector<std::string_view> own_tables();

/// What the games call a field of one of our tables: "initVellocity" for "flight.speed" of "bullet".
[[nodiscard]] std::vector<std::string> game_names(std::string_view table, std::string_view field);

/// A Halo tag is named by its path. This finds the one of `names` that ends in `wanted`, with or without its
/// extension. If there is none, it returns `wanted`.
[[nodiscard]] Result<std::string> complete_tag_name(std::span<const std::string_view> names,
                                                    std::string_view wanted);

} // namespace riposte::formats
