#include "formats/souls/param_editor.hpp"

#include "formats/store.hpp"

#include <fmt/core.h>

#include <map>
#include <numeric>

namespace riposte::formats::souls {
namespace {

std::size_t offset_in(std::string_view file, std::string_view part) {
    return static_cast<std::size_t>(part.data() - file.data());
}

/// Header, index, rows, type name and row names, in the order that the games and their tools use.
std::string rebuild(const Param& param, const Param& original) {
    const std::string_view file = original.file.view;
    const ParamShape shape = shape_of_param(file);
    const std::size_t old_index_end = shape.header_size + (original.rows.size() * shape.entry_size());

    std::string bytes(file.substr(0, shape.header_size));
    bytes.resize(shape.header_size + (param.rows.size() * shape.entry_size()));
    if (!original.rows.empty()) { // A few tables have spare bytes after their index.
        bytes += file.substr(old_index_end, offset_in(file, original.rows.front().data) - old_index_end);
    }
    store(bytes, 0x0A, static_cast<std::uint16_t>(param.rows.size()));
    if (shape.data_start_is_short()) {
        store(bytes, 0x04, static_cast<std::uint16_t>(bytes.size())); // It overflows in the games' files too.
    } else {
        store_size(bytes, 0x30, bytes.size(), shape.wide_offsets);
    }

    for (std::size_t entry = shape.header_size; const Param::Row& row : param.rows) {
        store(bytes, entry, row.id);
        store_size(bytes, entry + shape.word(), bytes.size(), shape.wide_offsets);
        bytes += row.data;
        entry += shape.entry_size();
    }
    store_size(bytes, 0, bytes.size(), false);
    if (shape.type_by_offset && load<std::uint64_t>(file, 0x10) != 0) {
        store_size(bytes, 0x10, bytes.size(), true);
        bytes += name_at(file, load<std::uint64_t>(file, 0x10), Encoding::utf8).value_or("");
        bytes += '\0';
    }

    std::unordered_map<std::string_view, std::size_t> written;
    for (std::size_t entry = shape.header_size; const Param::Row& row : param.rows) {
        if (row.has_name) {
            const auto [name, is_new] = written.emplace(row.stored_name, bytes.size());
            if (is_new) {
                bytes.append(row.stored_name).append(param.encoding == Encoding::utf16 ? 2 : 1, '\0');
            }
            store_size(bytes, entry + (2 * shape.word()), name->second, shape.wide_offsets);
        }
        entry += shape.entry_size();
    }
    return bytes.append(2, '\0');
}

} // namespace

ParamEditor::ParamEditor(Param param, std::size_t row_size) : param_(std::move(param)) {
    param_.row_size = row_size;
    for (const Param::Row& row : param_.rows) {
        Row& copy = add(row.id, std::string(row.data.substr(0, row_size)));
        if (row.has_name) {
            copy.stored_name = row.stored_name;
        }
    }
}

ParamEditor::Row* ParamEditor::find(DefId id, std::size_t earlier) {
    const auto found = by_id_.find(id);
    return found != by_id_.end() && earlier < found->second.size() ? &rows_[found->second[earlier]] : nullptr;
}

ParamEditor::Row& ParamEditor::add(DefId id, std::string data) {
    by_id_[id].push_back(rows_.size());
    return rows_.emplace_back(Row{id, std::move(data)});
}

bool ParamEditor::rename(Row& row, std::string_view name) const {
    constexpr std::size_t far_too_long = 4096; // `name_at` has the last word.
    std::optional<std::string> stored = from_utf8(name.substr(0, far_too_long), param_.encoding);
    if (!stored || name_at(*stored + '\0' + '\0', 0, param_.encoding).value_or("").size() != stored->size()) {
        return false;
    }
    row.stored_name = std::move(stored);
    return true;
}

std::vector<std::size_t> ParamEditor::order() const {
    std::vector<std::size_t> order(rows_.size());
    std::iota(order.begin(), order.end(), 0);
    const std::size_t old_rows = param_.rows.size();
    if (old_rows == 0 || old_rows == rows_.size()) {
        return order;
    }
    std::map<DefId, std::size_t> place_after;
    for (std::size_t index = 0; index < old_rows; ++index) {
        place_after[rows_[index].id] = index + 1;
    }
    std::vector<std::tuple<std::size_t, bool, DefId>> keys;
    for (std::size_t index = 0; index < rows_.size(); ++index) {
        const auto higher = place_after.upper_bound(rows_[index].id);
        const std::size_t place = higher == place_after.begin() ? 0 : std::prev(higher)->second;
        keys.emplace_back(index < old_rows ? index : place, index < old_rows, rows_[index].id);
    }
    std::ranges::stable_sort(order, {}, [&](std::size_t index) { return keys[index]; });
    return order;
}

Param ParamEditor::finish() && {
    const std::vector<std::size_t> indices = order();
    const auto held = std::make_shared<const std::deque<Row>>(std::move(rows_));
    param_.edits = held;
    param_.rows.clear();
    for (const std::size_t index : indices) {
        const auto& [id, data, name] = (*held)[index];
        param_.rows.push_back({id, data, name ? std::string_view(*name) : "", name.has_value()});
    }
    return std::move(param_);
}

Problem unfit_name(const Param& param) {
    return {"", "the table cannot hold this name",
            param.encoding == Encoding::shift_jis ? "use only characters of Shift-JIS, and at most 500"
                                                  : "use at most 300 characters"};
}

Result<std::string> write_param(const Param& param) {
    if (param.rows.size() > UINT16_MAX) {
        return fail("",
                    fmt::format("it has {} rows, and a PARAM file holds {}", param.rows.size(), UINT16_MAX),
                    "keep fewer");
    }
    return read_param(param.file).map([&](const Param& original) {
        const auto label = [](const Param::Row& row) { return std::pair(row.id, row.stored_name); };
        if (!std::ranges::equal(param.rows, original.rows, {}, label, label)) {
            return rebuild(param, original);
        }
        std::string bytes(param.file.view);
        for (std::size_t row = 0; row < param.rows.size(); ++row) {
            const std::string_view data = param.rows[row].data;
            bytes.replace(offset_in(param.file.view, original.rows[row].data), data.size(), data);
        }
        return bytes;
    });
}

Param empty_param(const std::string& type, std::uint16_t data_version, Generation generation) {
    constexpr std::array<std::uint8_t, 3> layouts{0x02, 0x04, 0x85};
    constexpr std::array<std::uint8_t, 3> name_flags{0x00, 0x07, 0x07};
    constexpr std::size_t longest_inline_type = 31;
    std::string bytes(generation == Generation::first ? 0x30 : 0x40, '\0');
    store(bytes, 0x08, data_version);
    store(bytes, 0x2D, layouts[static_cast<std::size_t>(generation)]);
    store(bytes, 0x2E, name_flags[static_cast<std::size_t>(generation)]);
    store_size(bytes, 0, bytes.size(), false);
    if (generation == Generation::third) {
        store_size(bytes, 0x10, bytes.size(), true);
        bytes.append(type, 0, UINT8_MAX).append(1, '\0');
    } else {
        type.copy(&bytes[0x0C], longest_inline_type);
    }
    return read_param(Bytes::own(std::move(bytes))).value();
}

} // namespace riposte::formats::souls
