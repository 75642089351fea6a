#pragma once

#include "formats/bytes.hpp"
#include "formats/text.hpp"

#include <riposte/ids.hpp>

#include <vector>

namespace riposte::formats::souls {

/// One PARAM table: an index into the file's untouched bytes.
struct Param {
    struct Row {
        DefId id = no_def;
        std::string_view data;
        std::string_view stored_name;
    };

    Bytes file;
    std::string type; ///< Some mods strip it.
    std::uint16_t data_version = 0;
    bool wide_offsets = false; ///< True from Bloodborne on.
    Encoding encoding = Encoding::shift_jis;
    std::size_t row_size = 0; ///< The file does not store it, so with one row this is an upper bound.
    std::vector<Row> rows;    ///< In the file's order, repeated ids included.

    [[nodiscard]] bool fits(std::size_t size) const {
        return rows.empty() || (rows.size() == 1 ? size <= row_size : size == row_size);
    }
};

bool is_param(std::string_view file);
Result<Param> read_param(const Bytes& file);

} // namespace riposte::formats::souls
