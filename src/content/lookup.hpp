#pragma once

#include <riposte/ids.hpp>

#include <algorithm>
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

} // namespace riposte
