#pragma once

#include "formats/bytes.hpp"
#include "formats/text.hpp"

#include <riposte/ids.hpp>

#include <vector>

namespace riposte::formats::souls {

/// One PARAM table: an index into the file's untouched bytes, or into `edits`.
struct Param {
    struct Row {
        DefId id = no_def;
        std::string_view data;
        std::string_view stored_name;
        bool has_name = false; ///< No name is not the same as an empty one.
    };

    Bytes file;
    std::string type; ///< Some mods strip it.
    std::uint16_t data_version = 0;
    bool wide_offsets = false; ///< True from Bloodborne on.
    Encoding encoding = Encoding::shift_jis;
    std::size_t row_size = 0; ///< The file does not store it, so with one row this is an upper bound.
    std::vector<Row> rows;    ///< In the file's order, repeated ids included.
    std::shared_ptr<const void> edits; ///< Holds the rows once a `ParamEditor` has had them.

    [[nodiscard]] bool fits(std::size_t size) const {
        return rows.empty() || (rows.size() == 1 ? size <= row_size : size == row_size);
    }
};

/// What the flags of a header say of the rest.
struct ParamShape {
    std::size_t header_size = 0;
    bool wide_offsets = false;
    bool type_by_offset = false;

    [[nodiscard]] std::size_t word() const { return wide_offsets ? 8 : 4; }
    /// An id, the offset of the row and that of its name.
    [[nodiscard]] std::size_t entry_size() const { return 3 * word(); }
    [[nodiscard]] bool data_start_is_short() const { return header_size == 0x30; }
};
ParamShape shape_of_param(std::string_view file);

bool is_param(std::string_view file);
Result<Param> read_param(const Bytes& file);

} // namespace riposte::formats::souls
