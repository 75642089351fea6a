#pragma once

// Which fields the rows of a game table have.

#include "formats/souls/columns.hpp"
#include "formats/stack/state.hpp"

namespace riposte::formats {

struct TableFields {
    /// Names are unique. A built-in layout has only the fields that are simulated or warned of.
    souls::Layout layout;
    std::vector<souls::BuiltInColumn> built_in;
};

/// Those of its text, else of the last definition that fits, else the built-in ones. Nothing if there are
/// none.
std::optional<TableFields> fields_of(const Sources::State& state, const souls::Table& table,
                                     std::vector<Problem>& warnings);

/// The fields by which text reads and writes the rows of a table.
struct ExchangeFields {
    /// From a definition, or else built in. Names are unique. It is empty for a table that is not known.
    souls::Layout layout;
    bool is_complete = false; ///< It leaves out no byte.
    std::vector<souls::Layout::Field> other_names;
    std::vector<souls::BuiltInColumn> built_in;
    souls::Games game = 0; ///< Zero: none whose layout is built in.
    std::size_t row_size = 0;
};
ExchangeFields exchange_fields(const Sources::State& state, const souls::Table& table);

/// The last that fits a table from text alone. It may be null.
const souls::Paramdef* definition_for_text(const Sources::State& state, const souls::Table& table);

/// What a new row starts from: our defaults where a column is one of our fields. Elsewhere it has the
/// definition's or, for bytes of unknown meaning, what most rows of the table hold.
std::string new_row(const souls::Table& table, const ExchangeFields& fields);

/// Adds to the columns of a table from text the fields in which some row differs from a new one.
void list_changed_columns(souls::Table& table, const ExchangeFields& fields);

/// The rules of all TOML files, and the sights of NpcThinkParam.
souls::Context context_of(const Sources::State& state);

} // namespace riposte::formats
