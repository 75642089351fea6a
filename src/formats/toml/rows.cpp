#include "formats/toml/rows.hpp"

#include "formats/souls/columns.hpp"

#include <riposte/content.hpp>
#include <riposte/limits.hpp>

#include <fmt/format.h>

#include <algorithm>

namespace riposte::formats {
namespace {

template <class Def> Schema schema_of(std::string_view table) {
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
            patch.id = entry.integer();
            if (patch.id == no_def) {
                refuse(*entry.node, "the id -1 means no row", "use another");
            }
        } else if (schema_.has_rows && entry.key == "name") {
            if (!entry.node->is_string()) {
                entry.must_be("text", "\"fireball\"");
            }
            patch.name = entry.node->as_string()->get();
        } else if (entry.field) {
            refuse_repeat(entry, patch, entry.key, {});
            patch.values.push_back(read_value(entry, schema_.type, reading_, patch));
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
            value = alias.storage == souls::Storage::f32 ? entry.real() : entry.integer();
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

} // namespace

const std::vector<Schema>& schemas() {
    static const std::vector<Schema> all = [] {
        std::vector<Schema> made;
        const Content shape;
        for_each_table(shape, [&]<class Def>(std::string_view table, const std::vector<Def>& /*rows*/) {
            made.push_back(schema_of<Def>(table));
        });
        made.push_back(schema_of<Rules>("rules"));
        return made;
    }();
    return all;
}

Patch read_row(const Schema& schema, const toml::table& row, Reading reading) {
    return RowReader(schema, reading).read(row);
}

void read_rows(const Schema& schema, toml::node& node, Reading reading, std::vector<Patch>& patches) {
    const std::string_view table = schema.table;
    const RowReader reader(schema, reading);
    if (!schema.has_rows) {
        if (!node.is_table()) {
            refuse(node, "'rules' must be one table", "begin it with [rules], in single brackets");
        }
        patches.push_back(reader.read(*node.as_table()));
        return;
    }
    toml::array* rows = node.as_array();
    if (rows == nullptr || !(rows->empty() || rows->is_array_of_tables())) {
        refuse(node, fmt::format("'{}' must be a list of rows", table),
               fmt::format("begin each row with [[{}]], in double brackets", table));
    }
    if (rows->size() > limits::table_rows) {
        refuse(node, fmt::format("'{}' has more than {} rows", table, limits::table_rows), "keep fewer");
    }
    for (toml::node& row : *rows) {
        reading.attempt([&] { patches.push_back(reader.read(*row.as_table())); });
        row.as_table()->clear();
    }
}

} // namespace riposte::formats
