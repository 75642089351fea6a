#include "formats/toml/content_file.hpp"

#include <riposte/limits.hpp>

#include <fmt/format.h>
#include <toml++/toml.h>

#include <cmath>

namespace riposte::formats {
namespace {

constexpr std::int64_t format_version = 1;

/// Ends the reading of a file, as toml++ does with its own errors.
struct Refusal {
    Problem problem;
};

std::size_t line_of(const toml::node& node) {
    return node.source().begin.line;
}

[[noreturn]] void refuse(const toml::node& node, std::string cause, std::string fix) {
    throw Refusal{{fmt::format(":{}", line_of(node)), std::move(cause), std::move(fix)}};
}

/// A value and the dotted key that leads to it.
struct Entry {
    std::string key;
    const toml::node* node;

    [[noreturn]] void must_be(std::string_view kind, std::string_view example) const {
        const std::size_t dot = key.rfind('.') + 1;
        refuse(*node, fmt::format("'{}' must be {}", key, kind),
               fmt::format("write it as in {} = {}", key.substr(dot), example));
    }
};

/// NaN for anything else.
double number_in(const toml::node& node) {
    const auto* whole = node.as_integer();
    return whole != nullptr ? static_cast<double>(whole->get()) : node.value_exact<double>().value_or(NAN);
}

std::int32_t read_integer(const Entry& entry) {
    const double value = number_in(*entry.node);
    if (value != std::trunc(value) || value < INT32_MIN || value > INT32_MAX) {
        entry.must_be("a whole number that fits 32 bits", "1");
    }
    return static_cast<std::int32_t>(value);
}

double read_real(const Entry& entry) {
    const double value = number_in(*entry.node);
    if (std::isnan(value)) {
        entry.must_be("a number", "1.5");
    }
    return value;
}

void read_into(bool& value, const Entry& entry, const FieldInfo& /*field*/) {
    if (!entry.node->is_boolean()) {
        entry.must_be("true or false", "true");
    }
    value = entry.node->as_boolean()->get();
}

void read_into(std::int32_t& value, const Entry& entry, const FieldInfo& /*field*/) {
    value = read_integer(entry);
}

void read_into(float& value, const Entry& entry, const FieldInfo& /*field*/) {
    value = static_cast<float>(read_real(entry));
}

void read_into(Choice& value, const Entry& entry, const FieldInfo& field) {
    const std::string_view name = entry.node->value_or(std::string_view{});
    const auto found =
        std::ranges::find_if(field.choices, [&](std::string_view choice) { return same_name(choice, name); });
    if (found == field.choices.end()) {
        refuse(*entry.node,
               fmt::format("'{}' must be one of \"{}\"", entry.key, fmt::join(field.choices, "\", \"")),
               name.empty() ? "" : suggest(name, field.choices));
    }
    value.index = static_cast<std::uint8_t>(found - field.choices.begin());
}

void read_into(Ref& value, const Entry& entry, const FieldInfo& /*field*/) {
    if (!entry.node->is_string() && !entry.node->is_number()) {
        entry.must_be("a name or an id", "\"burst\"");
    }
    value = entry.node->is_string() ? Ref(entry.node->as_string()->get()) : Ref(read_integer(entry));
}

template <class T> void read_into(std::vector<T>& list, const Entry& entry, const FieldInfo& field) {
    if (!entry.node->is_array()) {
        entry.must_be("a list", "[1, 2]");
    }
    list.clear();
    for (const toml::node& item : *entry.node->as_array()) {
        read_into(list.emplace_back(), {entry.key, &item}, field);
    }
}

template <class Def> FieldValue read_value(const Entry& entry, const Field<Def>& field) {
    static const Def defaults;
    FieldValue value = field.get(defaults);
    std::visit([&](auto& typed) { read_into(typed, entry, field); }, value);
    if (const Result<> checked = field.check(value); !checked) {
        refuse(*entry.node, fmt::format("'{}': {}", entry.key, checked.error().cause), checked.error().fix);
    }
    return value;
}

/// Dotted keys, inline tables and sub-tables all come to the same entries, in the order of their lines.
std::vector<Entry> entries_of(const toml::table& row) {
    std::vector<Entry> entries;
    for (const auto& [key, node] : row) {
        if (const toml::table* group = node.as_table()) {
            for (const auto& [inner_key, inner] : *group) {
                entries.push_back({fmt::format("{}.{}", key.str(), inner_key.str()), &inner});
            }
        } else {
            entries.push_back({std::string(key.str()), &node});
        }
    }
    std::ranges::stable_sort(entries, {}, [](const Entry& entry) { return line_of(*entry.node); });
    return entries;
}

template <class Def> class RowReader {
public:
    explicit RowReader(std::string_view table) : table_(table) {
        if constexpr (is_row) {
            columns_ = souls::columns<Def>(souls::role_of(table));
        }
    }

    [[nodiscard]] Patch<Def> read(const toml::table& row) const {
        Patch<Def> patch{.table = table_, .line = line_of(row)};
        const std::vector<Entry> entries = entries_of(row);
        for (const Entry& entry : entries) {
            read_entry(entry, patch);
        }
        if (is_row && patch.id == no_def && same_name(patch.name, "")) {
            refuse(row, fmt::format("this {} has neither a name nor an id", table_), "give it one");
        }
        std::ranges::sort(patch.game_values, {}, &Patch<Def>::GameValue::column);
        return patch;
    }

private:
    static constexpr bool is_row = !std::is_same_v<Def, Rules>;

    void read_entry(const Entry& entry, Patch<Def>& patch) const {
        if (is_row && entry.key == "id") {
            patch.id = read_integer(entry);
            if (patch.id == no_def) {
                refuse(*entry.node, "the id -1 means no row", "use another");
            }
        } else if (is_row && entry.key == "name") {
            if (!entry.node->is_string()) {
                entry.must_be("text", "\"fireball\"");
            }
            patch.name = entry.node->as_string()->get();
        } else if (const Field<Def>* field = souls::field_named<Def>(entry.key)) {
            refuse_repeat(entry, patch, field->name, nullptr);
            patch.values.push_back({field, read_value(entry, *field)});
        } else {
            read_alias(entry, column_named(entry), patch);
        }
    }

    static void read_alias(const Entry& entry, const souls::Column<Def>& column, Patch<Def>& patch) {
        refuse_repeat(entry, patch, column.field, &column);
        double value = 0.0;
        if (const auto* flag = entry.node->as_boolean();
            flag != nullptr && column.slot.storage == souls::Storage::u8) {
            value = flag->get() ? 1.0 : 0.0;
        } else {
            value = column.slot.storage == souls::Storage::f32 ? read_real(entry) : read_integer(entry);
        }
        patch.game_values.push_back({&column, value, line_of(*entry.node)});
    }

    /// Several columns can make up one field, but a field's own key stands alone.
    static void refuse_repeat(const Entry& entry, const Patch<Def>& patch, std::string_view field,
                              const souls::Column<Def>* column) {
        const auto same_field = [&](const auto& given) { return given.field->name == field; };
        const auto same_column = [&](const auto& given) {
            return column != nullptr ? given.column == column : given.column->field == field;
        };
        if (std::ranges::any_of(patch.values, same_field) ||
            std::ranges::any_of(patch.game_values, same_column)) {
            refuse(*entry.node,
                   fmt::format("'{}' sets {}, as another key of this row does", entry.key, field),
                   "keep one of them");
        }
    }

    [[nodiscard]] const souls::Column<Def>& column_named(const Entry& entry) const {
        const auto found = std::ranges::find_if(columns_, [&](const souls::Column<Def>& column) {
            return same_name(column.name, entry.key) ||
                   (!column.alias.empty() && same_name(column.alias, entry.key));
        });
        if (found == columns_.end()) {
            refuse(*entry.node, fmt::format("unknown key '{}' in {}", entry.key, table_),
                   advice_for(entry.key));
        }
        return *found;
    }

    [[nodiscard]] std::string advice_for(std::string_view key) const {
        const std::string_view leaf = key.substr(key.rfind('.') + 1);
        std::vector<std::string_view> names;
        std::vector<std::string_view> misplaced; // The right word in the wrong group, or a group alone.
        for (const Field<Def>& field : fields<Def>()) {
            names.push_back(field.name);
            const std::size_t dot = field.name.rfind('.');
            if (same_name(field.name.substr(dot + 1), leaf) || same_name(field.name.substr(0, dot), key)) {
                misplaced.push_back(field.name);
            }
        }
        if (!misplaced.empty()) {
            return fmt::format("did you mean '{}'?", fmt::join(misplaced, "' or '"));
        }
        if (is_row) {
            names.insert(names.end(), {"id", "name"});
        }
        std::string advice = suggest(key, names);
        if (advice.empty()) {
            names.clear();
            std::ranges::transform(columns_, std::back_inserter(names), &souls::Column<Def>::name);
            advice = suggest(key, names);
        }
        return advice.empty() ? "docs/fields.md lists the keys" : advice;
    }

    std::string_view table_;
    std::span<const souls::Column<Def>> columns_;
};

template <class Def> void read_rows(std::string_view table, const toml::node& node, ContentFile& file) {
    const toml::array* rows = node.as_array();
    if (rows == nullptr || !(rows->empty() || rows->is_array_of_tables())) {
        refuse(node, fmt::format("'{}' must be a list of rows", table),
               fmt::format("begin each row with [[{}]], in double brackets", table));
    }
    if (rows->size() > limits::table_rows) {
        refuse(node, fmt::format("'{}' has more than {} rows", table, limits::table_rows), "keep fewer");
    }
    const RowReader<Def> reader(table);
    for (const toml::node& row : *rows) {
        std::get<ContentFile::Patches<Def>>(file.patches).push_back(reader.read(*row.as_table()));
    }
    file.tables.push_back(table);
}

void read_rules(const toml::node& node, ContentFile& file) {
    if (!node.is_table()) {
        refuse(node, "'rules' must be one table", "begin it with [rules], in single brackets");
    }
    std::get<ContentFile::Patches<Rules>>(file.patches)
        .push_back(RowReader<Rules>("rules").read(*node.as_table()));
    file.tables.emplace_back("rules");
}

void check_version(const toml::table& root) {
    const toml::node* node = root.get("format");
    if (node == nullptr) {
        refuse(root, "it does not state its format",
               fmt::format("make its first line: format = {}", format_version));
    }
    const std::int32_t version = read_integer({"format", node});
    if (version > format_version) {
        refuse(*node,
               fmt::format("it has format {}, and this Riposte reads format {}", version, format_version),
               "use a newer Riposte");
    }
    if (version != format_version) {
        refuse(*node, fmt::format("there is no format {}", version), fmt::format("use {}", format_version));
    }
}

ContentFile read_root(const toml::table& root) {
    check_version(root);
    const Content shape;
    std::vector<std::string_view> keys{"format", "rules"};
    for_each_table(shape, [&](std::string_view table, const auto& /*rows*/) { keys.push_back(table); });
    for (const auto& [key, node] : root) {
        if (std::ranges::find(keys, key.str()) == keys.end()) {
            const std::string near = souls::field_named<Rules>(key.str()) != nullptr
                                         ? "put it under [rules]"
                                         : suggest(key.str(), keys);
            refuse(node, fmt::format("unknown key '{}'", key.str()),
                   near.empty() ? fmt::format("a file holds only {}", fmt::join(keys, ", ")) : near);
        }
    }

    ContentFile file;
    for_each_table(shape, [&]<class Def>(std::string_view table, const std::vector<Def>& /*rows*/) {
        if (const toml::node* node = root.get(table)) {
            read_rows<Def>(table, *node, file);
        }
    });
    if (const toml::node* node = root.get("rules")) {
        read_rules(*node, file);
    }
    return file;
}

/// toml++ recurses once for each part of a dotted key, with no limit of its own.
Result<> check_key_depth(std::string_view text) {
    constexpr std::size_t most_dots = 1000;
    std::size_t dots = 0;
    for (std::size_t at = 0; at < text.size(); ++at) {
        if (text[at] == '\n' || text[at] == '=') {
            dots = 0;
        } else if (text[at] == '.' && ++dots > most_dots) {
            return fail(line_at(text, at), fmt::format("the key has more than {} parts", most_dots),
                        "shorten it");
        }
    }
    return {};
}

} // namespace

Result<ContentFile> read_content_file(std::string_view text) {
    try {
        return check_key_depth(text).map([&] { return read_root(toml::parse(text)); });
    } catch (const toml::parse_error& error) {
        return fail(fmt::format(":{}", error.source().begin.line),
                    fmt::format("it is not valid TOML ({})", error.description()),
                    fmt::format("correct it near column {}", error.source().begin.column));
    } catch (const Refusal& refusal) {
        return tl::unexpected(refusal.problem);
    }
}

} // namespace riposte::formats
