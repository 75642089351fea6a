#pragma once

// toml++ keeps the tables that dotted keys and headings make in lists, which it searches for every later key,
// so its time grows with the square of their number. A long text is therefore parsed a few rows at a time.

#include <riposte/result.hpp>

#include <string_view>
#include <vector>

namespace riposte::formats {

struct TomlPiece {
    std::string_view text;
    std::size_t lines_before = 0;
};

/// Cuts only before the heading of a row, and only where nothing later adds to an earlier row. It refuses a
/// text that is past our limits, before parsing takes many times its room. The place of a problem is its
/// line.
Result<std::vector<TomlPiece>> pieces_of(std::string_view text);

} // namespace riposte::formats
