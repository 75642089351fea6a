#pragma once

#include <riposte/ids.hpp>
#include <riposte/result.hpp>

#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

namespace riposte::formats {

/// What the numbers of a file show to be its decimal mark.
enum class DecimalMark : std::uint8_t { unknown, point, comma };

/// Rows of a game's table as text, from CSV or TOML, before their columns are matched with fields.
struct TextTable {
    static constexpr std::size_t most_columns = 4096;
    static constexpr std::size_t most_mistakes = 1000;

    struct Row {
        std::size_t line = 0;
        DefId id = no_def;
        std::string name;  ///< Empty: it is not given.
        std::string cells; ///< Each ends in a zero. An empty one is not given.

        void split(std::vector<std::string_view>& into) const {
            into.clear();
            for (std::string_view rest = cells; !rest.empty(); rest.remove_prefix(into.back().size() + 1)) {
                into.push_back(rest.substr(0, rest.find('\0')));
            }
        }
    };

    std::vector<std::string> columns; ///< Without the id and the name. Empty texts if there is no header.
    std::size_t header_line = 1;
    std::vector<Row> rows;
    DecimalMark decimal_mark = DecimalMark::point;
    std::vector<Problem> mistakes; ///< Of rows that were left out, with places such as ":3".

    // Only TOML states these.
    std::string table;
    std::string game;
};

} // namespace riposte::formats
