#include "review/edition.hpp"

namespace riposte::cli::review {
namespace {

void list_tables(std::span<const formats::TableInfo> infos, Edition& edition) {
    const std::vector<std::string_view> own = formats::own_tables();
    for (const formats::TableInfo& info : infos) {
        if (info.type.empty() && std::ranges::count(own, info.name) != 0) {
            edition.own_tables.push_back(info.name);
            // Its count takes in a game's rows, and the games' tables come first.
            edition.rows += std::ranges::count(edition.tables, info.name, &StoredTable::content_table) == 0
                                ? info.rows
                                : 0;
        } else if (Result<formats::TableListing> listing = edition.sources.table(info.name)) {
            StoredTable& table = edition.tables.emplace_back(StoredTable{std::move(*listing)});
            edition.rows += table.rows.size();
            const bool is_imported = !table.columns.empty() || !table.content_table.empty();
            for (std::size_t row = 0; is_imported && row < table.rows.size(); ++row) {
                table.index.emplace(table.rows[row].id, row);
            }
        } else {
            edition.unreadable.push_back({info.name, listing.error().cause, listing.error().fix});
        }
    }
}

} // namespace

std::string RowName::text() const {
    return id ? row_place(table, formats::RowInfo{*id, name}) : table;
}

std::optional<std::size_t> StoredTable::column(std::string_view column_name) const {
    const auto found = std::ranges::find_if(
        columns, [&](const formats::StoredColumn& each) { return same_name(each.name, column_name); });
    return found != columns.end() ? std::optional<std::size_t>(found - columns.begin()) : std::nullopt;
}

Result<Edition> Edition::open(const formats::SourcePaths& paths, Reading reading, bool over_pack) {
    Edition edition{paths};
    if (reading == Reading::past_mistakes) {
        edition.sources.keep_going();
    }
    const bool with_pack = over_pack || paths.sources.empty();
    return edition.sources.add_builtin({.combat = with_pack, .effects = with_pack})
        .and_then([&] { return edition.sources.add_all(paths); })
        .and_then([&] { return edition.sources.tables(); })
        .map([&](const std::vector<formats::TableInfo>& infos) {
            list_tables(infos, edition);
            return std::move(edition);
        });
}

const StoredTable* Edition::table(std::string_view name) const {
    const auto found =
        std::ranges::find_if(tables, [&](const StoredTable& each) { return same_name(each.name, name); });
    return found != tables.end() ? &*found : nullptr;
}

const StoredTable* Edition::table_with(RowId row) const {
    const StoredTable* found = nullptr;
    for (const StoredTable& each : tables) {
        // Of the two tables of behaviours, the player's counts.
        if (each.content_table == row.table && each.index.contains(row.id) &&
            (found == nullptr || each.name.ends_with("_PC"))) {
            found = &each;
        }
    }
    return found;
}

std::size_t Edition::binary_tables() const {
    return std::ranges::count_if(
        tables, [](const StoredTable& each) { return !each.is_text && !each.bytes.empty(); });
}

Result<Editions> open_both(const formats::SourcePaths& before, const formats::SourcePaths& after,
                           Layering layering, Reading reading, bool over_pack) {
    return Edition::open(before, reading, over_pack).and_then([&](Edition original) -> Result<Editions> {
        if (layering != Layering::over) {
            Result<Edition> alone = Edition::open(after, reading, over_pack);
            const std::size_t whole = std::min<std::size_t>(original.binary_tables(), 2);
            if (layering == Layering::alone || whole == 0 || (alone && alone->binary_tables() >= whole)) {
                return std::move(alone).map(
                    [&](Edition mod) { return Editions{std::move(original), std::move(mod)}; });
            }
        }
        formats::SourcePaths both = after;
        both.sources.insert(both.sources.begin(), before.sources.begin(), before.sources.end());
        return Edition::open(both, reading, over_pack).map([&](Edition mod) {
            return Editions{std::move(original), std::move(mod), true};
        });
    });
}

} // namespace riposte::cli::review
