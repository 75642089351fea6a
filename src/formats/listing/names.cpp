// The names of tables, fields and tags.

#include "content/names.hpp"
#include "formats/souls/columns.hpp"

#include <riposte/formats/listing.hpp>

#include <fmt/core.h>

namespace riposte::formats {

std::vector<std::string_view> own_tables() {
    std::vector<std::string_view> names;
    const Content shape;
    for_each_table(shape, [&](std::string_view table, const auto& /*rows*/) { names.push_back(table); });
    names.emplace_back("rules");
    return names;
}

std::vector<std::string> game_names(std::string_view table, std::string_view field) {
    std::vector<std::string> names;
    for (const souls::KnownTable* known : souls::tables_behind(table)) {
        for (const souls::BuiltInColumn& column :
             souls::built_in_columns(known->role, souls::every_game | souls::ds3_melee)) {
            if (column.field == field && std::ranges::count(names, column.name) == 0) {
                names.push_back(column.name);
            }
        }
    }
    return names;
}

Result<std::string> complete_tag_name(std::span<const std::string_view> names, std::string_view wanted) {
    std::string ending = "/" + fold_name(wanted);
    std::ranges::replace(ending, '\\', '/');
    std::vector<std::string_view> found;
    for (const std::string_view name : names) {
        if (same_name(name, wanted)) {
            return std::string(name);
        }
        const std::string path = "/" + fold_name(name);
        if (path.ends_with(ending) || path.substr(0, path.rfind('.')).ends_with(ending)) {
            found.push_back(name);
        }
    }
    if (found.size() > 1) {
        return fail("", fmt::format("{} tags have the name '{}'", found.size(), wanted),
                    fmt::format("give more of the path, as in '{}' or '{}'", found.front(), found.back()));
    }
    return std::string(found.empty() ? wanted : found.front());
}

} // namespace riposte::formats
