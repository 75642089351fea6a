#include "warnings.hpp"

#include "output/terminal.hpp"

#include <riposte/formats/listing.hpp>
#include <riposte/links.hpp>

#include <algorithm>
#include <set>

namespace riposte::cli {
namespace {

/// `place` from the table's name on, if it names a row. A file may stand before it, and a field after.
std::string_view row_in(std::string_view place) {
    std::size_t start = place.size();
    static const std::vector<std::string_view> tables = formats::own_tables();
    for (const std::string_view table : tables) {
        const std::string word = std::string(table) + ' ';
        const std::size_t at = place.find(word);
        if (at < start && place.find_first_of("'-0123456789", at) == at + word.size()) {
            start = at;
        }
    }
    return place.substr(start);
}

} // namespace

std::vector<std::string> chain_places(const Catalog& catalog, std::vector<DefId> roots, DefId pattern) {
    std::vector<std::string> places;
    std::set<DefId> seen;
    std::set<DefId> seen_patterns;
    const auto follow = [&](const ChainLink& link) {
        const PatternDef* fired = link.table == "pattern" ? catalog.row<PatternDef>(link.id) : nullptr;
        if (link.table == "bullet") {
            roots.push_back(link.id);
        } else if (fired != nullptr && seen_patterns.insert(link.id).second) {
            places.push_back(row_place("pattern", *fired));
            std::ranges::transform(fired->bullets, std::back_inserter(roots), &Ref::id);
        }
    };
    follow({"pattern", pattern});
    while (!roots.empty()) {
        const BulletDef* bullet = catalog.bullet(roots.back());
        roots.pop_back();
        if (bullet == nullptr || !seen.insert(bullet->id).second) {
            continue;
        }
        places.push_back(row_place("bullet", *bullet));
        for (const auto& [table, side] :
             {std::pair("attack", Side::player), std::pair("npc_attack", Side::npc)}) {
            if (const AttackDef* attack = catalog.attack(bullet->hit.attack.id, side)) {
                places.push_back(row_place(table, *attack));
            }
        }
        std::ranges::for_each(links_of(*bullet), follow);
    }
    return places;
}

void warn_about(std::span<const std::string> places, std::span<const Problem> warnings,
                std::string_view where_else) {
    std::size_t others = 0;
    for (const Problem& warning : warnings) {
        const std::string_view row = row_in(warning.place);
        const auto names_row = [&](const std::string& place) {
            return row.starts_with(place) && (row.size() == place.size() || row[place.size()] == ',');
        };
        if (row.empty() ? warning.kind != WarningKind::table_summary
                        : std::ranges::any_of(places, names_row)) {
            warn(warning);
        } else {
            ++others;
        }
    }
    if (others > 0) {
        diagnose("note", "the rest of the content has " + counted(others, "warning") + ", " +
                             std::string(where_else));
    }
}

} // namespace riposte::cli
