#pragma once

#include <riposte/content.hpp>

#include <type_traits>

namespace riposte::formats {

/// The table of that name. Null unless its rows are of that type.
template <class Def, class AnyContent> auto* rows_named(AnyContent& content, std::string_view name) {
    using Rows = std::conditional_t<std::is_const_v<AnyContent>, const std::vector<Def>, std::vector<Def>>;
    Rows* found = nullptr;
    for_each_table(content, [&]<class Other>(std::string_view table, Other& rows) {
        if constexpr (std::is_same_v<Rows, Other>) {
            found = table == name ? &rows : found;
        }
    });
    return found;
}

} // namespace riposte::formats
