#include "formats/toml/content_file.hpp"

#include "content/names.hpp"
#include "formats/csv/guard.hpp"
#include "formats/souls/columns.hpp"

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

/// What holds for a whole file.
struct Reading {
    double frame_rate = 0.0;
    std::vector<Problem>* mistakes = nullptr;

    /// Lets a refusal end the reading, unless mistakes are listed. `part` then ends its place.
    void attempt(const std::function<void()>& read, const std::function<std::string()>& part = {}) const {
        const std::size_t known = mistakes != nullptr ? mistakes->size() : 0;
        try {
            read();
        } catch (const Refusal& refusal) {
            if (mistakes == nullptr) {
                throw;
            }
            mistakes->push_back(refusal.problem);
        }
        for (std::size_t i = known; part && mistakes != nullptr && i < mistakes->size(); ++i) {
            std::string& place = (*mistakes)[i].place;
            place.insert(std::min(place.find(','), place.size()), ", " + part());
        }
    }
};

/// A value and the dotted key that leads to it.
struct Entry {
    std::string key;
    const toml::node* node;
    bool has_alpha = false; ///< A fourth number follows the three of a colour.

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

std::optional<std::size_t> index_of(const RecordType& type, std::string_view key) {
    const auto found = std::ranges::find(type.fields, key, &FieldInfo::name);
    return found != type.fields.end() ? std::optional<std::size_t>(found - type.fields.begin())
                                      : std::nullopt;
}

/// A range may be one value or two, and a colour three numbers or four.
void add_entries(const Entry& entry, const RecordType& type, std::vector<Entry>& entries) {
    const toml::array* list = entry.node->as_array();
    const auto has_part = [&](const char* part) { return index_of(type, entry.key + part).has_value(); };
    if (const toml::table* group = entry.node->as_table()) {
        for (const auto& [key, node] : *group) {
            add_entries({fmt::format("{}.{}", entry.key, key.str()), &node}, type, entries);
        }
    } else if (has_part(".min") && has_part(".max")) {
        if (list != nullptr && list->size() != 2) {
            entry.must_be("one number or two in brackets", "[0.5, 1]");
        }
        entries.push_back({entry.key + ".min", list != nullptr ? &list->front() : entry.node});
        entries.push_back({entry.key + ".max", list != nullptr ? &list->back() : entry.node});
    } else if (has_part(".rgb")) {
        const bool has_alpha = list != nullptr && list->size() == 4;
        entries.push_back({entry.key + ".rgb", entry.node, has_alpha});
        if (has_alpha) {
            entries.push_back({entry.key + ".alpha", &list->back()});
        }
    } else {
        entries.push_back(entry);
    }
}

/// Dotted keys, inline tables and sub-tables all come to the same entries, in the order of their lines.
std::vector<Entry> entries_of(const toml::table& row, const RecordType& type) {
    std::vector<Entry> entries;
    for (const auto& [key, node] : row) {
        add_entries({std::string(key.str()), &node}, type, entries);
    }
    std::ranges::stable_sort(entries, {}, [](const Entry& entry) { return line_of(*entry.node); });
    return entries;
}

/// Suggests among the type's fields and `own`, and failing that among `foreign`.
[[noreturn]] void refuse_key(const Entry& entry, std::string_view where, const RecordType& type,
                             std::vector<std::string_view> own = {},
                             const std::vector<std::string_view>& foreign = {}) {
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

/// Reads the value of one field, and notes in `patch` the lines of its parts.
class ValueReader {
public:
    /// `path` leads to the field from its row, as in "plans[1].steps".
    ValueReader(const FieldInfo& field, std::string path, Reading reading, Patch& patch)
        : field_(field), path_(std::move(path)), reading_(reading), patch_(patch) {}

    /// `value` is the field's default, and so has its type.
    FieldValue read(const Entry& entry, FieldValue value) {
        patch_.lines.emplace_back(path_, line_of(*entry.node));
        std::visit([&](auto& typed) { read_into(typed, entry); }, value);
        if (const Result<> checked = field_.check(value); !checked) {
            refuse(*entry.node, fmt::format("'{}': {}", entry.key, checked.error().cause),
                   checked.error().fix);
        }
        return value;
    }

private:
    static void read_into(bool& value, const Entry& entry) {
        if (!entry.node->is_boolean()) {
            entry.must_be("true or false", "true");
        }
        value = entry.node->as_boolean()->get();
    }

    static void read_into(std::int32_t& value, const Entry& entry) { value = read_integer(entry); }

    static void read_into(std::string& value, const Entry& entry) {
        if (!entry.node->is_string() && !entry.node->is_integer()) {
            entry.must_be("text", "\"name\"");
        }
        value =
            entry.node->is_string() ? entry.node->as_string()->get() : std::to_string(read_integer(entry));
    }

    void read_into(float& value, const Entry& entry) const {
        if (!entry.node->is_string() || field_.unit != "s") {
            value = static_cast<float>(read_real(entry));
            return;
        }
        const std::string_view text = entry.node->as_string()->get();
        const auto frames =
            text.ends_with('f') ? whole_number<double>(text.substr(0, text.size() - 1)) : std::nullopt;
        if (!frames) {
            entry.must_be("a number of seconds, or of frames as in \"14f\"", "1.5");
        }
        value = static_cast<float>(*frames / reading_.frame_rate);
    }

    /// Empty unless the entry is a list of numbers.
    static std::vector<float> numbers_in(const Entry& entry) {
        std::vector<float> numbers;
        if (const toml::array* list = entry.node->as_array()) {
            for (const toml::node& item : *list) {
                numbers.push_back(static_cast<float>(number_in(item)));
            }
        }
        return std::ranges::all_of(numbers, [](float x) { return std::isfinite(x); }) ? numbers
                                                                                      : std::vector<float>{};
    }

    static void read_into(Vec3& value, const Entry& entry) {
        const std::vector<float> n = numbers_in(entry);
        if (n.size() != (entry.has_alpha ? 4 : 3)) {
            entry.must_be("three numbers in brackets", "[0, 1.5, 0]");
        }
        value = {n[0], n[1], n[2]};
    }

    static void read_into(Quat& value, const Entry& entry) {
        const std::vector<float> n = numbers_in(entry);
        if (n.size() != 3 && n.size() != 4) {
            entry.must_be("three angles in degrees, or the x, y, z and w of a quaternion", "[0, 90, 0]");
        }
        value = n.size() == 4 ? Quat(n[3], n[0], n[1], n[2])
                              : rotation_about({0, 1, 0}, n[1]) * rotation_about({1, 0, 0}, n[0]) *
                                    rotation_about({0, 0, 1}, n[2]);
    }

    void read_into(Choice& value, const Entry& entry) const {
        const std::string_view name = entry.node->value_or(std::string_view{});
        const auto found = std::ranges::find_if(
            field_.choices, [&](std::string_view choice) { return same_name(choice, name); });
        if (found == field_.choices.end()) {
            refuse(*entry.node,
                   fmt::format("'{}' must be one of \"{}\"", entry.key, fmt::join(field_.choices, "\", \"")),
                   name.empty() ? "" : suggest(name, field_.choices));
        }
        value.index = static_cast<std::uint8_t>(found - field_.choices.begin());
    }

    static void read_into(Ref& value, const Entry& entry) {
        if (!entry.node->is_string() && !entry.node->is_number()) {
            entry.must_be("a name or an id", "\"burst\"");
        }
        value = entry.node->is_string() ? Ref(entry.node->as_string()->get()) : Ref(read_integer(entry));
    }

    void read_into(std::vector<Record>& records, const Entry& entry) {
        const RecordType& type = field_.record();
        const toml::array* list = entry.node->as_array();
        if (list == nullptr || !(list->empty() || list->is_array_of_tables())) {
            entry.must_be("a list of records", fmt::format("[{{ {} = ... }}]", type.fields.front().name));
        }
        for (const toml::node& item : *list) {
            const std::string path = item_place(path_, records.size());
            patch_.lines.emplace_back(path, line_of(item));
            Record& record = records.emplace_back(type.usual);
            for (const Entry& inner : entries_of(*item.as_table(), type)) {
                reading_.attempt([&] {
                    const std::optional<std::size_t> index = index_of(type, inner.key);
                    if (!index) {
                        refuse_key(inner, fmt::format("{}.{}", patch_.table, path), type);
                    }
                    record.values[*index] =
                        ValueReader(type.fields[*index], path + "." + inner.key, reading_, patch_)
                            .read(inner, type.usual.values[*index]);
                });
            }
        }
    }

    template <class T> void read_into(std::vector<T>& list, const Entry& entry) {
        constexpr bool of_names = std::is_same_v<T, std::string> || std::is_same_v<T, Ref>;
        list.clear();
        if (of_names && entry.node->is_string()) {
            read_into(list.emplace_back(), entry);
            return;
        }
        if (!entry.node->is_array()) {
            entry.must_be("a list", "[1, 2]");
        }
        for (const toml::node& item : *entry.node->as_array()) {
            read_into(list.emplace_back(), {entry.key, &item});
        }
    }

    const FieldInfo& field_;
    std::string path_;
    Reading reading_;
    Patch& patch_;
};

/// The keys of one table, apart from the type of its rows.
struct Schema {
    struct Alias {
        std::string_view name;
        std::string_view other_name;
        std::string_view field;
        souls::Storage storage;
    };

    std::string_view table;
    RecordType type;
    std::vector<Alias> aliases;
    bool has_rows = false; ///< With ids and names.

    template <class Def> static Schema of(std::string_view table) {
        Schema schema{.table = table, .has_rows = !std::is_same_v<Def, Rules>};
        const Def usual;
        for (const Field<Def>& field : fields<Def>()) {
            schema.type.fields.push_back(field);
            schema.type.usual.values.push_back(field.get(usual));
        }
        for (const souls::Column<Def>* column : souls::aliases<Def>(table)) {
            schema.aliases.push_back({column->name, column->alias, column->field, column->slot.storage});
        }
        return schema;
    }
};

const std::vector<Schema>& schemas() {
    static const std::vector<Schema> all = [] {
        std::vector<Schema> made;
        const Content shape;
        for_each_table(shape, [&]<class Def>(std::string_view table, const std::vector<Def>& /*rows*/) {
            made.push_back(Schema::of<Def>(table));
        });
        made.push_back(Schema::of<Rules>("rules"));
        return made;
    }();
    return all;
}

class RowReader {
public:
    RowReader(const Schema& schema, Reading reading) : schema_(schema), reading_(reading) {}

    [[nodiscard]] Patch read(const toml::table& row) const {
        Patch patch{.table = schema_.table, .line = line_of(row)};
        const auto read_entries = [&] {
            for (const Entry& entry : entries_of(row, schema_.type)) {
                reading_.attempt([&] { read_entry(entry, patch); }, [&] { return entry.key; });
            }
        };
        reading_.attempt(read_entries,
                         [&] { return schema_.has_rows ? row_place(patch.table, patch) : "rules"; });
        if (schema_.has_rows && patch.id == no_def && same_name(patch.name, "")) {
            refuse(row, fmt::format("this {} has neither a name nor an id", schema_.table), "give it one");
        }
        std::ranges::sort(patch.game_values, {}, &Patch::GameValue::index);
        return patch;
    }

private:
    void read_entry(const Entry& entry, Patch& patch) const {
        if (schema_.has_rows && entry.key == "id") {
            patch.id = read_integer(entry);
            if (patch.id == no_def) {
                refuse(*entry.node, "the id -1 means no row", "use another");
            }
        } else if (schema_.has_rows && entry.key == "name") {
            if (!entry.node->is_string()) {
                entry.must_be("text", "\"fireball\"");
            }
            patch.name = entry.node->as_string()->get();
        } else if (const std::optional<std::size_t> index = index_of(schema_.type, entry.key)) {
            const FieldInfo& field = schema_.type.fields[*index];
            refuse_repeat(entry, patch, field.name, {});
            patch.values.push_back({*index, &field,
                                    ValueReader(field, entry.key, reading_, patch)
                                        .read(entry, schema_.type.usual.values[*index])});
        } else {
            read_alias(entry, alias_named(entry), patch);
        }
    }

    void read_alias(const Entry& entry, std::size_t index, Patch& patch) const {
        const Schema::Alias& alias = schema_.aliases[index];
        refuse_repeat(entry, patch, alias.field, index);
        double value = 0.0;
        if (const auto* flag = entry.node->as_boolean();
            flag != nullptr && alias.storage == souls::Storage::u8) {
            value = flag->get() ? 1.0 : 0.0;
        } else {
            value = alias.storage == souls::Storage::f32 ? read_real(entry) : read_integer(entry);
        }
        patch.game_values.push_back({index, alias.name, value, line_of(*entry.node)});
        if (!alias.field.empty()) {
            patch.lines.emplace_back(alias.field, line_of(*entry.node));
        }
    }

    /// Several columns can make up one field, but a field's own key stands alone.
    void refuse_repeat(const Entry& entry, const Patch& patch, std::string_view field,
                       std::optional<std::size_t> alias) const {
        const auto same_field = [&](const Patch::Value& given) { return given.field->name == field; };
        const auto same_column = [&](const Patch::GameValue& given) {
            return alias ? given.index == *alias : schema_.aliases[given.index].field == field;
        };
        if (std::ranges::any_of(patch.values, same_field) ||
            std::ranges::any_of(patch.game_values, same_column)) {
            refuse(*entry.node,
                   fmt::format("'{}' sets {}, as another key of this row does", entry.key, field),
                   "keep one of them");
        }
    }

    [[nodiscard]] std::size_t alias_named(const Entry& entry) const {
        std::vector<std::string_view> passed;
        for (const Schema::Alias& alias : schema_.aliases) {
            if (same_name(alias.name, entry.key) ||
                (!alias.other_name.empty() && same_name(alias.other_name, entry.key))) {
                return passed.size();
            }
            passed.push_back(alias.name);
        }
        using Names = std::vector<std::string_view>;
        refuse_key(entry, schema_.table, schema_.type, schema_.has_rows ? Names{"id", "name"} : Names{},
                   passed);
    }

    const Schema& schema_;
    Reading reading_;
};

void read_rows(const Schema& schema, const toml::node& node, Reading reading, ContentFile& file) {
    const std::string_view table = schema.table;
    const RowReader reader(schema, reading);
    file.tables.push_back(table);
    if (!schema.has_rows) {
        if (!node.is_table()) {
            refuse(node, "'rules' must be one table", "begin it with [rules], in single brackets");
        }
        file.patches.push_back(reader.read(*node.as_table()));
        return;
    }
    const toml::array* rows = node.as_array();
    if (rows == nullptr || !(rows->empty() || rows->is_array_of_tables())) {
        refuse(node, fmt::format("'{}' must be a list of rows", table),
               fmt::format("begin each row with [[{}]], in double brackets", table));
    }
    if (rows->size() > limits::table_rows) {
        refuse(node, fmt::format("'{}' has more than {} rows", table, limits::table_rows), "keep fewer");
    }
    for (const toml::node& row : *rows) {
        reading.attempt([&] { file.patches.push_back(reader.read(*row.as_table())); });
    }
}

/// Reads `[table.Bullet]`: rows under a game's own field names.
class GameTableReader {
public:
    /// Takes the key "stored" out of the rows of ours that belong to the table.
    TextTable read(std::string_view name, const toml::node& node, toml::table& root) && {
        table_ = {.header_line = line_of(node), .table = std::string(name)};
        if (!node.is_table()) {
            refuse(node, fmt::format("'table.{}' must be one table", name),
                   fmt::format("begin it with [table.{}]", name));
        }
        for (const auto& [key, value] : *node.as_table()) {
            if (key == "game" && value.is_string()) {
                table_.game = value.as_string()->get();
            } else if (key == "row" && value.is_array_of_tables()) {
                std::ranges::for_each(*value.as_array(), [&](const toml::node& row) {
                    add_row(*row.as_table(), row.as_table());
                });
            } else {
                refuse(value, fmt::format("'{}' cannot be used so in table.{}", key.str(), name),
                       fmt::format("give game = \"...\", and begin each row with [[table.{}.row]]", name));
            }
        }
        const souls::KnownTable* known = souls::Table{.name = table_.table}.known();
        if (known != nullptr && is_written_as_ours(known->content_table)) {
            add_our_rows(root.get_as<toml::array>(known->content_table));
        }
        return std::move(*this).finish();
    }

private:
    using Cells = std::vector<std::pair<std::size_t, std::string>>;

    void add_our_rows(toml::array* rows) {
        for (std::size_t index = 0; rows != nullptr && index < rows->size(); ++index) {
            if (toml::table* row = rows->get_as<toml::table>(index); row != nullptr && row->contains("id")) {
                add_row(*row, row->get_as<toml::table>("stored"));
                if (row->get_as<toml::table>("stored") != nullptr) {
                    row->erase("stored");
                }
            }
        }
    }

    void add_row(const toml::table& row, const toml::table* stored) {
        if (!row.contains("id") || rows_.size() == limits::table_rows) {
            refuse(row,
                   row.contains("id") ? fmt::format("the table has more than {} rows", limits::table_rows)
                                      : "this row has no id",
                   row.contains("id") ? "keep fewer" : "give it one");
        }
        auto& [added, cells] =
            rows_.emplace_back(TextTable::Row{line_of(row), read_integer({"id", row.get("id")})}, Cells{});
        added.name = row.contains("name") ? text_of({"name", row.get("name")}) : "";
        std::vector<Entry> entries;
        for (const auto& [key, node] : stored != nullptr ? *stored : no_keys_) {
            if (stored != &row || (key != "id" && key != "name")) {
                entries.push_back({std::string(key.str()), &node});
            }
        }
        std::ranges::stable_sort(entries, {}, [](const Entry& entry) { return line_of(*entry.node); });
        for (const Entry& entry : entries) {
            const std::string text = text_of(entry);
            cells.emplace_back(column_of(entry), entry.node->is_string() ? csv::guarded(text) : text);
        }
    }

    std::size_t column_of(const Entry& entry) {
        const auto [column, is_new] = columns_.emplace(entry.key, columns_.size());
        if (is_new) {
            table_.columns.push_back(entry.key);
        }
        if (columns_.size() > TextTable::most_columns) {
            refuse(*entry.node, fmt::format("the table has more than {} columns", TextTable::most_columns),
                   "keep fewer");
        }
        return column->second;
    }

    static std::string text_of(const Entry& entry) {
        const toml::node& node = *entry.node;
        if (const auto* text = node.as_string();
            text != nullptr && text->get().find('\0') == std::string::npos) {
            return text->get();
        }
        if (!node.is_number() && !node.is_boolean()) {
            entry.must_be("a number or text", "1");
        }
        return node.is_boolean() ? fmt::to_string(node.as_boolean()->get()) : fmt::to_string(number_in(node));
    }

    TextTable finish() && {
        if (rows_.size() * columns_.size() > limits::file_bytes) {
            throw Refusal{
                {fmt::format(":{}", table_.header_line), "the table has too many cells", "split it"}};
        }
        std::ranges::stable_sort(rows_, {}, [](const auto& row) { return row.first.line; });
        for (auto& [row, cells] : rows_) {
            std::ranges::sort(cells);
            auto next = cells.begin();
            for (std::size_t column = 0; column < columns_.size(); ++column) {
                row.cells.append(next != cells.end() && next->first == column ? (next++)->second : "")
                    .push_back('\0');
            }
            table_.rows.push_back(std::move(row));
        }
        return std::move(table_);
    }

    TextTable table_;
    std::vector<std::pair<TextTable::Row, Cells>> rows_;
    std::unordered_map<std::string, std::size_t> columns_;
    toml::table no_keys_;
};

std::vector<TextTable> read_game_tables(const toml::node& node, toml::table& root) {
    if (!node.is_table()) {
        refuse(node, "'table' must hold a game's tables", "begin each with a line such as [table.Bullet]");
    }
    std::vector<TextTable> tables;
    for (const auto& [name, table] : *node.as_table()) {
        tables.push_back(GameTableReader().read(name.str(), table, root));
    }
    return tables;
}

double read_frame_rate(const toml::node* node) {
    const double rate = node != nullptr ? number_in(*node) : 30.0;
    if (std::isnan(rate) || rate < 1.0 || rate > 1000.0) {
        Entry{"frame_rate", node}.must_be("a number from 1 to 1000", "30");
    }
    return rate;
}

std::vector<ContentFile::Model> read_models(const toml::node& node) {
    const toml::array* list = node.as_array();
    if (list == nullptr || !(list->empty() || list->is_homogeneous(toml::node_type::string))) {
        Entry{"models", &node}.must_be("a list of paths", R"(["hero.glb"])");
    }
    std::vector<ContentFile::Model> models;
    for (const toml::node& path : *list) {
        models.push_back({path.as_string()->get(), line_of(path)});
    }
    return models;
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

void check_root_key(std::string_view key, const toml::node& node, std::span<const std::string_view> keys) {
    if (std::ranges::find(keys, key) == keys.end()) {
        const std::string near =
            souls::field_named<Rules>(key) != nullptr ? "put it under [rules]" : suggest(key, keys);
        refuse(node, fmt::format("unknown key '{}'", key),
               near.empty() ? fmt::format("a file holds only {}", fmt::join(keys, ", ")) : near);
    }
}

ContentFile read_root(toml::table& root, std::vector<Problem>* mistakes) {
    Reading reading{.mistakes = mistakes};
    std::vector<std::string_view> keys{"format", "frame_rate", "models", "table"};
    std::ranges::transform(schemas(), std::back_inserter(keys), &Schema::table);
    for (const auto& entry : root) {
        reading.attempt([&] { check_root_key(entry.first.str(), entry.second, keys); });
    }

    ContentFile file;
    if (const toml::node* node = root.get("models")) {
        file.models = read_models(*node);
    }
    if (const toml::node* node = root.get("table")) {
        file.game_tables = read_game_tables(*node, root);
    }
    reading.frame_rate = read_frame_rate(root.get("frame_rate"));
    for (const Schema& schema : schemas()) {
        if (const toml::node* node = root.get(schema.table)) {
            reading.attempt([&] { read_rows(schema, *node, reading, file); });
        }
    }
    return file;
}

/// toml++ recurses once for each part of a dotted key, with no limit of its own.
Result<> check_key_depth(std::string_view text) {
    constexpr std::size_t most_dots = 1000;
    std::size_t dots = 0;
    bool may_be_quoted = false; // Otherwise a comma ends a number, and is no part of a key.
    for (std::size_t at = 0; at < text.size(); ++at) {
        may_be_quoted =
            text[at] == '"' || text[at] == '\'' || (may_be_quoted && text[at] != '\n' && text[at] != '=');
        if (text[at] == '\n' || text[at] == '=' || (text[at] == ',' && !may_be_quoted)) {
            dots = 0;
        } else if (text[at] == '.' && ++dots > most_dots) {
            return fail(line_at(text, at), fmt::format("the key has more than {} parts", most_dots),
                        "shorten it");
        }
    }
    return {};
}

/// Parsing takes many times the room of the text, so rows are counted by their headings before that.
Result<> check_row_count(std::string_view text) {
    constexpr std::size_t longest_heading = 100;
    constexpr std::size_t most_tables = 1000;
    std::unordered_map<std::string_view, std::size_t> rows;
    for (std::size_t at = 0;
         (at = text.find("\n[[", at)) != std::string_view::npos && rows.size() < most_tables; ++at) {
        const std::string_view start = text.substr(at + 3, longest_heading);
        const std::string_view name = start.substr(0, start.find(']'));
        if ((name.starts_with("table.") || name.find('.') == std::string_view::npos) &&
            ++rows[name] > limits::table_rows) {
            return fail(line_at(text, at + 1),
                        fmt::format("'{}' has more than {} rows", name, limits::table_rows), "keep fewer");
        }
    }
    return {};
}

/// Hands the root of a file of our format to `read`.
template <class Read>
auto parse(std::string_view text, Read read) -> Result<std::invoke_result_t<Read, toml::table&>> {
    try {
        return check_key_depth(text).and_then([&] { return check_row_count(text); }).map([&] {
            toml::table root = toml::parse(text);
            check_version(root);
            return read(root);
        });
    } catch (const toml::parse_error& error) {
        return fail(fmt::format(":{}", error.source().begin.line),
                    fmt::format("it is not valid TOML ({})", error.description()),
                    fmt::format("correct it near column {}", error.source().begin.column));
    } catch (const Refusal& refusal) {
        return tl::unexpected(refusal.problem);
    }
}

} // namespace

bool is_written_as_ours(std::string_view content_table) {
    return content_table == "bullet" || content_table == "attack" || content_table == "npc_attack";
}

Result<ContentFile> read_content_file(std::string_view text, std::vector<Problem>* mistakes) {
    return parse(text, [&](toml::table& root) { return read_root(root, mistakes); });
}

Result<Patch> read_record_file(std::string_view text, std::string_view kind, const RecordType& type) {
    return parse(text, [&](toml::table& root) {
        const double frame_rate = read_frame_rate(root.get("frame_rate"));
        root.erase("format");
        root.erase("frame_rate");
        Patch patch = RowReader({kind, type}, {frame_rate}).read(root);
        for (Patch::Value& given : patch.values) {
            given.field = &type.fields[given.index];
        }
        return patch;
    });
}

} // namespace riposte::formats
