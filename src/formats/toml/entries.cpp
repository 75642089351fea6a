#include "formats/toml/entries.hpp"

#include <riposte/content.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace riposte::formats {
namespace {

std::optional<std::size_t> index_of(const RecordType& type, std::string_view key) {
    const auto found = std::ranges::find(type.fields, key, &FieldInfo::name);
    return found != type.fields.end() ? std::optional<std::size_t>(found - type.fields.begin())
                                      : std::nullopt;
}

/// A range may be one value or two, and a colour three numbers or four.
void add_entries(std::string key, const toml::node& node, const RecordType& type,
                 std::vector<Entry>& entries) {
    if (const toml::table* group = node.as_table()) {
        for (const auto& [inner, value] : *group) {
            add_entries((key + '.').append(inner.str()), value, type, entries);
        }
        return;
    }
    const toml::array* list = node.as_array();
    const auto index = [&](const char* part) { return index_of(type, key + part); };
    const auto add_part = [&](const char* part, const toml::node& value, bool has_alpha = false) {
        entries.push_back({key + part, &value, index(part), has_alpha});
    };
    const std::optional<std::size_t> field = index_of(type, key);
    if (!field && index(".min") && index(".max")) {
        if (list != nullptr && list->size() != 2) {
            Entry{key, &node}.must_be("one number or two in brackets", "[0.5, 1]");
        }
        add_part(".min", list != nullptr ? list->front() : node);
        add_part(".max", list != nullptr ? list->back() : node);
    } else if (!field && index(".rgb")) {
        const bool has_alpha = list != nullptr && list->size() == 4;
        add_part(".rgb", node, has_alpha);
        if (has_alpha) {
            add_part(".alpha", list->back());
        }
    } else {
        entries.push_back({std::move(key), &node, field});
    }
}

} // namespace

void Entry::must_be(std::string_view kind, std::string_view example) const {
    const std::size_t dot = key.rfind('.') + 1;
    refuse(*node, fmt::format("'{}' must be {}", key, kind),
           fmt::format("write it as in {} = {}", key.substr(dot), example));
}

std::int32_t Entry::integer() const {
    const double value = number_in(*node);
    if (value != std::trunc(value) || value < INT32_MIN || value > INT32_MAX) {
        must_be(node->is_string() ? "a whole number, without quotes" : "a whole number that fits 32 bits",
                "1");
    }
    return static_cast<std::int32_t>(value);
}

double Entry::real() const {
    const double value = number_in(*node);
    if (std::isnan(value)) {
        must_be(node->is_string() ? "a number, without quotes" : "a number", "1.5");
    }
    return value;
}

double number_in(const toml::node& node) {
    const auto* whole = node.as_integer();
    return whole != nullptr ? static_cast<double>(whole->get()) : node.value_exact<double>().value_or(NAN);
}

void sort_by_line(std::vector<Entry>& entries) {
    std::ranges::stable_sort(entries, {}, [](const Entry& entry) { return line_of(*entry.node); });
}

std::vector<Entry> entries_of(const toml::table& row, const RecordType& type) {
    std::vector<Entry> entries;
    for (const auto& [key, node] : row) {
        add_entries(std::string(key.str()), node, type, entries);
    }
    sort_by_line(entries);
    return entries;
}

void refuse_key(const Entry& entry, std::string_view where, const RecordType& type,
                std::vector<std::string_view> own, const std::vector<std::string_view>& foreign) {
    const std::string_view leaf = std::string_view(entry.key).substr(entry.key.rfind('.') + 1);
    const std::string_view group = std::string_view(entry.key).substr(0, entry.key.find('.'));
    std::vector<std::string_view> misplaced; // The right word in the wrong group, or a group alone.
    for (const FieldInfo& field : type.fields) {
        if (field.record != nullptr && field.name == group) {
            refuse(*entry.node, fmt::format("'{}' must be a list of records", group),
                   fmt::format("write {} = [{{ ... }}], or give each a heading in double brackets", group));
        }
        own.push_back(field.name);
        const std::size_t dot = field.name.rfind('.');
        if (same_name(field.name.substr(dot + 1), leaf) || same_name(field.name.substr(0, dot), entry.key)) {
            misplaced.push_back(field.name);
        }
    }
    std::string advice = misplaced.empty()
                             ? suggest(entry.key, own)
                             : fmt::format("did you mean '{}'?", fmt::join(misplaced, "' or '"));
    advice = advice.empty() ? suggest(entry.key, foreign) : advice;
    refuse(*entry.node, fmt::format("unknown key '{}' in {}", entry.key, where),
           advice.empty() ? "docs/fields.md lists the keys" : advice);
}

} // namespace riposte::formats
