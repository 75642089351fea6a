#pragma once

// toml++ keeps the tables that dotted keys and headings make in lists, which it searches for every later key,
// so its time grows with the square of their number. A text with many is therefore parsed in pieces.

#include <riposte/result.hpp>

#include <functional>
#include <string_view>

namespace riposte::formats {

/// One heading, or keys and their values. Between its `opening` and its `closing` it is TOML by itself.
struct TomlPiece {
    std::string_view text;
    std::size_t lines_before = 0;
    bool is_heading = false;
    std::string opening; ///< Of the values that it begins inside, as in "bullet = [{".
    std::string closing; ///< Of those that it ends inside, as in "}]".
};

/// Hands on the pieces in order, each with about `most_searches` dots in its keys at most. A text that has no
/// more is one piece, headings and all. It refuses a text that is past our limits, before parsing takes many
/// times its room. The place of a problem is its line.
Result<> cut_into_pieces(std::string_view text, std::size_t most_searches,
                         const std::function<void(const TomlPiece&)>& take);

} // namespace riposte::formats
