#pragma once

#include <riposte/content.hpp>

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

/// The index of the first item with this name, or the number of items.
template <class Item> std::size_t index_of(const std::vector<Item>& items, std::string_view name) {
    const auto found =
        std::ranges::find_if(items, [&](const Item& item) { return same_name(item.name, name); });
    return static_cast<std::size_t>(found - items.begin());
}

/// "there is no bone 'hed'; did you mean 'head'?"
inline tl::unexpected<Problem> missing(std::string place, std::string_view what, std::string_view name,
                                       std::span<const std::string_view> names) {
    return fail(std::move(place), "there is no " + std::string(what) + " '" + std::string(name) + "'",
                suggest(name, names));
}

} // namespace riposte
