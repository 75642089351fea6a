#include "formats/toml/writer.hpp"

#include "content/names.hpp"
#include "formats/content_tables.hpp"
#include "formats/text.hpp"

#include <riposte/formats/listing.hpp>
#include <riposte/formats/toml.hpp>

#include <fmt/format.h>

#include <map>

namespace riposte::formats {
namespace {

class ValueWriter {
public:
    ValueWriter(const FieldInfo& field, std::size_t depth) : field_(field), depth_(depth) {}

    [[nodiscard]] std::string entry(const FieldValue& value) const {
        return fmt::format("{} = {}", field_.name, std::visit(*this, value));
    }

    static std::vector<std::string> entries_of(const RecordType& type, const Record& record,
                                               std::size_t depth) {
        std::vector<std::string> entries;
        for (std::size_t index = 0; index < type.fields.size(); ++index) {
            if (record.values[index] != type.usual.values[index]) {
                entries.push_back(ValueWriter(type.fields[index], depth).entry(record.values[index]));
            }
        }
        return entries;
    }

    std::string operator()(bool value) const { return value ? "true" : "false"; }
    std::string operator()(std::int32_t value) const { return std::to_string(value); }
    std::string operator()(Choice value) const { return toml_string(field_.choices[value.index]); }
    std::string operator()(const std::string& value) const { return toml_string(value); }
    std::string operator()(Vec3 v) const { return (*this)(std::vector{v.x, v.y, v.z}); }
    std::string operator()(Quat q) const { return (*this)(std::vector{q.x, q.y, q.z, q.w}); }

    std::string operator()(float value) const { return toml_number(value); }

    std::string operator()(const Ref& ref) const {
        const bool by_name = !ref.name.empty() && (ref.id == no_def || ref.id == id_from_name(ref.name));
        return by_name ? toml_string(ref.name) : std::to_string(ref.id);
    }

    std::string operator()(const Record& record) const {
        const std::vector<std::string> entries = entries_of(field_.record(), record, depth_ + 1);
        return entries.empty() ? "{}" : fmt::format("{{ {} }}", fmt::join(entries, ", "));
    }

    template <class Item> std::string operator()(const std::vector<Item>& list) const {
        std::vector<std::string> items;
        items.reserve(list.size());
        for (const Item& item : list) {
            items.push_back((*this)(item));
        }
        return bracketed(items);
    }

private:
    /// Records get a line each.
    [[nodiscard]] std::string bracketed(const std::vector<std::string>& items) const {
        if (field_.record == nullptr || items.empty()) {
            return fmt::format("[{}]", fmt::join(items, ", "));
        }
        const std::string margin = "\n" + std::string(4 * depth_, ' ');
        return fmt::format("[{0}    {1},{0}]", margin, fmt::join(items, "," + margin + "    "));
    }

    const FieldInfo& field_;
    std::size_t depth_;
};

struct Change {
    const FieldInfo* field;
    FieldValue value;
};

template <class Def> std::vector<Change> changes(const Def& edited, const Def& base) {
    // A game's row that does not grow hides its growth time, which a radius alone would bring back.
    bool growth_differs = false;
    if constexpr (std::is_same_v<Def, BulletDef>) {
        growth_differs = edited.growth.radius != base.growth.radius || edited.growth.time != base.growth.time;
    }
    std::vector<Change> found;
    for (const Field<Def>& field : fields<Def>()) {
        FieldValue value = field.get(edited);
        if (value != field.get(base) || (growth_differs && field.name.starts_with("growth."))) {
            found.push_back({&field, std::move(value)});
        }
    }
    return found;
}

Result<> append_changes(const std::vector<Change>& changed, const std::string& place, std::string& text) {
    for (const auto& [field, value] : changed) {
        if (const Result<> checked = field->check(value); !checked) {
            return fail(fmt::format("{}, {}{}", place, field->name, checked.error().place),
                        checked.error().cause, checked.error().fix);
        }
        text += toml_line(*field, value);
    }
    return {};
}

struct RowName {
    DefId id;
    std::string name;
};

/// Writes one table, whatever the type of its rows.
struct TableWriter {
    std::string_view table;
    std::vector<RowName> edited;
    std::vector<RowName> base;
    /// Between a row of `edited` and one of `base`, or the defaults.
    std::function<std::vector<Change>(std::size_t, std::optional<std::size_t>)> compare;

    Result<> append_to(std::string& text) const {
        std::multimap<DefId, std::size_t> unpaired;
        for (std::size_t index = 0; index < base.size(); ++index) {
            unpaired.emplace(id_of(base[index]), index);
        }
        std::map<std::string, int> name_uses;
        for (const RowName& row : edited) {
            ++name_uses[fold_name(row.name)];
        }
        std::map<DefId, int> id_uses;
        for (std::size_t index = 0; index < edited.size(); ++index) {
            const RowName& row = edited[index];
            std::optional<std::size_t> old;
            if (const auto [first, last] = unpaired.equal_range(id_of(row)); first != last) {
                old = unpaired.extract(first).mapped();
            }
            const bool is_repeat = ++id_uses[id_of(row)] > 1;
            const bool is_renamed = !old || base[*old].name != row.name;
            const std::vector<Change> changed = compare(index, old);
            if (changed.empty() && !is_renamed) {
                continue;
            }
            const std::string place = row_place(table, row);
            if (is_repeat) {
                return fail(place, "an earlier row has its id, and TOML reaches only that",
                            "give it another");
            }
            if (row.name.empty() && is_renamed && (old || row.id == no_def)) {
                return fail(place, "TOML cannot leave it without a name", "give it one");
            }
            text += heading(row, is_renamed, name_uses[fold_name(row.name)] == 1);
            if (Result<> added = append_changes(changed, place, text); !added) {
                return added;
            }
        }
        if (!unpaired.empty()) {
            return fail(row_place(table, base[unpaired.begin()->second]), "TOML cannot take a row away",
                        "keep it, and change the rows that refer to it");
        }
        return {};
    }

    /// Beside an id, an unchanged name is only a comment: it may come from a list of names.
    [[nodiscard]] std::string heading(const RowName& row, bool is_renamed, bool name_is_unique) const {
        const std::string name = row.name.empty() ? "" : fmt::format("name = {}\n", toml_string(row.name));
        if (!name.empty() && name_is_unique && id_of(row) == id_from_name(row.name)) {
            return fmt::format("\n[[{}]]\n{}", table, name);
        }
        return fmt::format("\n[[{}]]\nid = {}\n{}{}", table, id_of(row),
                           is_renamed || name.empty() ? "" : "# ", name);
    }
};

template <class Def> std::vector<RowName> row_names(const std::vector<Def>& rows) {
    std::vector<RowName> names;
    names.reserve(rows.size());
    for (const Def& row : rows) {
        names.push_back({row.id, row.name});
    }
    return names;
}

} // namespace

std::string toml_string(std::string_view text) {
    std::string quoted = "\"";
    for (const char letter : to_utf8(text, Encoding::utf8)) {
        if (letter == '"' || letter == '\\') {
            quoted += {'\\', letter};
        } else if (static_cast<unsigned char>(letter) < ' ' || letter == '\x7F') {
            quoted += fmt::format("\\u{:04X}", static_cast<int>(letter));
        } else {
            quoted += letter;
        }
    }
    return quoted + '"';
}

std::string toml_number(float value) {
    const std::string text = fmt::to_string(value);
    if (text == "-0") {
        return "-0.0";
    }
    // TOML reads a double, and rounding twice can miss the float.
    const bool comes_back = static_cast<float>(whole_number<double>(text).value_or(0.0)) == value;
    return comes_back ? text : fmt::to_string(static_cast<double>(value));
}

std::string toml_line(const FieldInfo& field, const FieldValue& value) {
    return ValueWriter(field, 0).entry(value) + '\n';
}

std::string write_record_file(const RecordType& type, const Record& record) {
    return fmt::format("{}{}\n", toml_heading, fmt::join(ValueWriter::entries_of(type, record, 0), "\n"));
}

Result<std::string> write_toml(const Content& edited, const Content& base) {
    std::string text(toml_heading);
    Result<> written;
    if (const std::vector<Change> changed = changes(edited.rules, base.rules); !changed.empty()) {
        text += "\n[rules]\n";
        written = append_changes(changed, "rules", text);
    }
    for_each_table(edited, [&]<class Def>(std::string_view table, const std::vector<Def>& rows) {
        const std::vector<Def>& old_rows = *rows_named<Def>(base, table);
        const Def usual;
        const TableWriter writer{table, row_names(rows), row_names(old_rows),
                                 [&](std::size_t row, std::optional<std::size_t> old) {
                                     return changes(rows[row], old ? old_rows[*old] : usual);
                                 }};
        written = written ? writer.append_to(text) : written;
    });
    return written.map([&] { return std::move(text); });
}

} // namespace riposte::formats
