#pragma once

// Which table of which game a text holds, and which field each of its columns is.

#include "formats/stack/game_tables.hpp"
#include "formats/text_table.hpp"

namespace riposte::formats {

struct TextMatch {
    /// The earlier table that the text changes, or else one without rows.
    souls::Table table;
    ExchangeFields fields;
    std::vector<std::optional<souls::Layout::Field>> columns; ///< One for each column of the text.

    [[nodiscard]] std::size_t known_columns() const;
};

struct TextHints {
    std::string_view file_name; ///< Without its extension.
    std::string_view chosen;    ///< By the user.
};

/// By its columns, then by its file's name, then by the user's word. The problem's place is a line or empty.
Result<TextMatch> match_text(const TextTable& text, TextHints hints,
                             std::span<const souls::Table* const> earlier, const Sources::State& state);

} // namespace riposte::formats
