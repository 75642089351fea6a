#pragma once

// Turns text into the rows of a game's table.

#include "formats/stack/text_match.hpp"

namespace riposte::formats {

/// The matched table with the text's rows written into it. `is_new`: there is no earlier table of its name.
Result<souls::Table> write_text_rows(Sources::State& state, const Sources::State::Text& text, TextMatch match,
                                     bool is_new);

} // namespace riposte::formats
