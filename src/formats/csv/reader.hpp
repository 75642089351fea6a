#pragma once

// CSV as the modders' tools write it and as spreadsheets leave it. None of those tools follows RFC 4180.

#include "formats/text_table.hpp"

namespace riposte::formats::csv {

/// Whether the start of a text has a header with an id column, or is a row as Yapped writes it.
bool is_csv(std::string_view start);

/// The place of a problem is its line, as ":3".
Result<TextTable> read(std::string_view text);

} // namespace riposte::formats::csv
