#pragma once

#include <riposte/ids.hpp>

#include <algorithm>
#include <string>
#include <string_view>
#include <vector>

namespace riposte {

/// `rows` is sorted by id.
template <class Def> const Def* find_by_id(const std::vector<Def>& rows, DefId id) {
    const auto row = std::ranges::lower_bound(rows, id, {}, &Def::id);
    return row != rows.end() && row->id == id ? &*row : nullptr;
}

template <class Def> std::vector<std::string_view> names_of(const std::vector<Def>& rows) {
    std::vector<std::string_view> names;
    names.reserve(rows.size());
    for (const Def& row : rows) {
        names.emplace_back(row.name);
    }
    return names;
}

/// How messages name a row: "bullet 3000 'Soul Arrow'", without an id that only stands for the name.
template <class Def> std::string row_place(std::string_view table, const Def& row) {
    std::string place(table);
    if (row.name.empty() || (row.id != no_def && row.id != id_from_name(row.name))) {
        place += " " + std::to_string(row.id);
    }
    return row.name.empty() ? place : place + " '" + row.name + "'";
}

} // namespace riposte
