#include "formats/souls/regulation.hpp"

#include "content/names.hpp"

#include <riposte/content.hpp>

#include <stdexcept>

namespace riposte::formats::souls {

double StoredRow::operator[](std::string_view field) const {
    const auto found = std::ranges::find(layout->fields, field, &Layout::Field::name);
    if (found == layout->fields.end()) {
        throw std::logic_error("no built-in field " + std::string(field));
    }
    return read_number(row->data, found->slot);
}

std::vector<DefId> StoredRow::ids(std::string_view prefix) const {
    std::vector<DefId> found;
    for (const auto& [name, slot] : layout->fields) {
        if (name.starts_with(prefix) && read_number(row->data, slot) > 0) {
            found.push_back(static_cast<DefId>(read_number(row->data, slot)));
        }
    }
    return found;
}

std::optional<std::string_view> after_npc(std::string_view name) {
    return same_name(name.substr(0, 4), "npc:") ? std::optional(trim(name.substr(4))) : std::nullopt;
}

Regulation::Index& Regulation::index(std::string_view name) {
    if (const auto known = indices_.find(name); known != indices_.end()) {
        return known->second;
    }
    Index& index = indices_[std::string(name)];
    const auto found = std::ranges::find_if(tables_, [&](const Table* table) {
        return table->known() != nullptr && table->known()->name == name;
    });
    if (found == tables_.end()) {
        return index;
    }
    index.table = (*found)->game().map([&](Games game) {
        index.game = with_melee(**found, game);
        index.layout = built_in_layout((*found)->known()->role, index.game);
        for (const Param::Row& row : (*found)->param->rows) {
            index.by_id.emplace(row.id, &row);
        }
        index.by_id.erase(no_def);
        return *found;
    });
    return index;
}

Result<const Table*> Regulation::table(std::string_view name) {
    return index(name).table;
}

std::optional<StoredRow> Regulation::row(std::string_view table, std::int64_t id) {
    const Index& rows = index(table);
    const auto found = rows.by_id.find(id);
    if (found == rows.by_id.end()) {
        return {};
    }
    return StoredRow{*rows.table, found->second, &rows.layout, rows.game};
}

DefId Regulation::id_of(std::string_view table, std::string_view row_name) {
    Index& rows = index(table);
    if (rows.by_name.empty() && !rows.by_id.empty()) {
        rows.by_name.emplace("", no_def);
        for (const Param::Row& row : (*rows.table)->param->rows) {
            rows.by_name.emplace(fold_name((*rows.table)->row_name(row)), row.id);
        }
    }
    const auto found = rows.by_name.find(fold_name(row_name));
    return found != rows.by_name.end() ? found->second : no_def;
}

std::vector<std::string> Regulation::row_names(std::string_view table) {
    std::vector<std::string> names;
    if (const Index& rows = index(table); !rows.by_id.empty()) {
        for (const Param::Row& row : (*rows.table)->param->rows) {
            names.push_back((*rows.table)->row_name(row));
        }
    }
    return names;
}

} // namespace riposte::formats::souls
