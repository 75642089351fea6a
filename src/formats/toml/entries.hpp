#pragma once

// The keys of a row or a record, however they are written.

#include "formats/toml/document.hpp"

#include <riposte/fields.hpp>

#include <optional>

namespace riposte::formats {

/// A value and the dotted key that leads to it.
struct Entry {
    std::string key;
    const toml::node* node;
    std::optional<std::size_t> field; ///< Its index, if the key is a field's.
    bool has_alpha = false;           ///< A fourth number follows the three of a colour.

    [[noreturn]] void must_be(std::string_view kind, std::string_view example) const;
    [[nodiscard]] std::int32_t integer() const;
    [[nodiscard]] double real() const;
};

/// NaN for anything else.
double number_in(const toml::node& node);

void sort_by_line(std::vector<Entry>& entries);

/// Dotted keys, inline tables and sub-tables all come to the same entries, in the order of their lines.
std::vector<Entry> entries_of(const toml::table& row, const RecordType& type);

/// Suggests among the type's fields and `own`, and failing that among `foreign`.
[[noreturn]] void refuse_key(const Entry& entry, std::string_view where, const RecordType& type,
                             std::vector<std::string_view> own = {},
                             const std::vector<std::string_view>& foreign = {});

} // namespace riposte::formats
