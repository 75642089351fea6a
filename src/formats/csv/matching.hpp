#pragma once

// Which table of which game a text holds, and which field each of its columns is.

#include "formats/csv/text_table.hpp"
#include "formats/game_tables.hpp"

namespace riposte::formats::csv {

struct Match {
    /// The earlier table that the text changes, or else one without rows.
    souls::Table table;
    ExchangeFields fields;
    std::vector<std::optional<souls::Layout::Field>> columns; ///< One for each column of the text.

    [[nodiscard]] std::size_t known_columns() const;
};

struct Hints {
    std::string_view file_name; ///< Without its extension.
    std::string_view chosen;    ///< By the user.
};

/// By its columns, then by its file's name, then by the user's word. The problem's place is a line or empty.
Result<Match> match(const TextTable& text, Hints hints, std::span<const souls::Table* const> earlier,
                    const Sources::State& state);

} // namespace riposte::formats::csv
