#include "formats/souls/param.hpp"

#include <fmt/core.h>

namespace riposte::formats::souls {
namespace {

constexpr std::size_t short_header_size = 0x30;
constexpr unsigned flag_wide_offsets = 0x04;
constexpr unsigned flag_type_by_offset = 0x80;

struct IndexEntry {
    DefId id;
    std::uint64_t data;
    std::uint64_t name; ///< Zero: none.
};

Result<std::vector<IndexEntry>> read_index(std::string_view file, const ParamShape& shape) {
    const bool wide = shape.wide_offsets;
    const std::size_t word = shape.word();
    const std::size_t count = load<std::uint16_t>(file, 0x0A);
    const std::size_t end = shape.header_size + (count * shape.entry_size());
    if (end > file.size()) {
        return damaged(fmt::format("the index of its {} rows is incomplete", count));
    }
    std::vector<IndexEntry> index;
    index.reserve(count);
    for (std::size_t at = shape.header_size; at < end; at += shape.entry_size()) {
        index.push_back(
            {load<DefId>(file, at), load_size(file, at + word, wide), load_size(file, at + 2 * word, wide)});
        if (index.back().data < end) {
            return damaged(fmt::format("row {} lies inside the index", index.back().id));
        }
    }
    return index;
}

/// The gap between the first two rows, or from a lone row to whatever follows it.
std::uint64_t row_size(std::string_view file, const std::vector<IndexEntry>& index,
                       std::uint64_t type_offset) {
    if (index.size() != 1) {
        return index.empty() ? 0 : index[1].data - index[0].data;
    }
    const std::uint64_t strings_offset = load<std::uint32_t>(file, 0);
    std::uint64_t end = file.size();
    for (const std::uint64_t next : {index[0].name, type_offset, strings_offset}) {
        end = next > index[0].data ? std::min(end, next) : end;
    }
    return end - index[0].data;
}

} // namespace

ParamShape shape_of_param(std::string_view file) {
    const unsigned flags = load<std::uint8_t>(file, 0x2D);
    const bool wide = (flags & flag_wide_offsets) != 0;
    return {wide || (flags & 0x03U) == 0x03U ? 0x40 : short_header_size, wide,
            (flags & flag_type_by_offset) != 0};
}

bool is_param(std::string_view file) {
    const unsigned order = load<std::uint8_t>(file, 0x2C);
    const unsigned layout = load<std::uint8_t>(file, 0x2D) & ~flag_type_by_offset;
    return file.size() >= short_header_size && (order == 0 || order == 0xFF) && layout >= 1 && layout <= 7 &&
           load<std::uint16_t>(file, 0x06) < 0x10;
}

Result<Param> read_param(const Bytes& file) {
    const std::string_view bytes = file.view;
    if (!is_param(bytes)) {
        return damaged("it does not begin as a PARAM table does");
    }
    if (load<std::uint8_t>(bytes, 0x2C) != 0) {
        return console_file();
    }
    const ParamShape shape = shape_of_param(bytes);
    const Result<std::vector<IndexEntry>> index = read_index(bytes, shape);
    if (!index) {
        return tl::unexpected(index.error());
    }

    const std::uint64_t type_offset = shape.type_by_offset ? load<std::uint64_t>(bytes, 0x10) : 0;
    const auto type = type_offset != 0 ? name_at(bytes, type_offset, Encoding::utf8) : bytes.substr(0x0C, 32);
    if (!type && type_offset != bytes.size()) {
        return damaged("its type name lies past its end");
    }
    Param param{.file = file,
                .type = fixed_text(type.value_or("")),
                .data_version = load<std::uint16_t>(bytes, 0x08),
                .wide_offsets = shape.wide_offsets,
                .encoding =
                    (load<std::uint8_t>(bytes, 0x2E) & 1U) != 0 ? Encoding::utf16 : Encoding::shift_jis,
                .row_size = row_size(bytes, *index, type_offset)};
    param.rows.reserve(index->size());
    for (const IndexEntry& entry : *index) {
        const auto name = entry.name != 0 ? name_at(bytes, entry.name, param.encoding) : "";
        if (!holds(bytes, entry.data, param.row_size) || !name) {
            return damaged(fmt::format("{}row {} lies past its end", name ? "" : "the name of ", entry.id));
        }
        param.rows.push_back({entry.id, bytes.substr(entry.data, param.row_size), *name, entry.name != 0});
    }
    return param;
}

} // namespace riposte::formats::souls
