#include "review/comparison.hpp"

#include <fmt/format.h>

#include <set>

namespace riposte::cli::review {
namespace {

Result<> check_table_name(const Editions& editions, std::string_view wanted) {
    std::vector<std::string_view> names;
    for (const Edition* edition : {&editions.before, &editions.after}) {
        names.insert(names.end(), edition->own_tables.begin(), edition->own_tables.end());
        for (const StoredTable& table : edition->tables) {
            names.emplace_back(table.name);
            if (same_name(table.content_table, wanted)) {
                return {};
            }
        }
        for (const Problem& problem : edition->unreadable) {
            if (same_name(problem.place, wanted)) {
                return tl::unexpected(problem);
            }
        }
    }
    if (std::ranges::any_of(names, [&](std::string_view name) { return same_name(name, wanted); })) {
        return {};
    }
    const std::string near = suggest(wanted, names);
    return fail("", fmt::format("neither side has a table '{}'", wanted),
                near.empty() ? "`riposte show` lists what a file holds" : near);
}

/// The rows of `table` that TOML or glTF files change. The rest came from a game's table, which shows them.
TableChanges own_part(TableChanges table, const Editions& editions, const std::set<RowId>& in_text) {
    const auto is_stored = [&](DefId id, const std::string& name) {
        const RowId row{table.content_table, id};
        return !in_text.contains(row) && !in_text.contains({row.table, id_from_name(name)}) &&
               (editions.before.table_with(row) != nullptr || editions.after.table_with(row) != nullptr);
    };
    std::erase_if(table.rows, [&](const RowChange& each) { return is_stored(each.row.id, each.row.name); });
    std::erase_if(table.renames, [&](const Rename& each) { return is_stored(each.row, each.after); });
    return table;
}

class Comparer {
public:
    Comparer(const Editions& editions, std::string_view only_table)
        : editions_(editions), only_table_(only_table) {
        result_.tables = stored_changes(editions.before, editions.after, only_table);
        for (const Edition* edition : {&editions.before, &editions.after}) {
            for (const Problem& problem : edition->unreadable) {
                result_.play.notes.push_back("not compared: " + problem.text());
            }
            for (const formats::RowOrigin& origin : edition->sources.origins()) {
                in_text_.insert({origin.table, origin.id});
            }
        }
    }

    Result<Comparison> run(const PlaySettings& settings) && {
        const bool has_own_tables =
            !editions_.before.own_tables.empty() || !editions_.after.own_tables.empty();
        const bool has_changed_rows = std::ranges::any_of(result_.tables, [](const TableChanges& table) {
            return !table.rows.empty() && (!table.content_table.empty() || table.name == "NpcThinkParam");
        });
        const Result<> played = has_own_tables || has_changed_rows ? play(settings) : Result<>();
        std::erase_if(result_.tables, [](const TableChanges& table) {
            return table.change == Change::changed && table.rows.empty() && table.renames.empty() &&
                   table.notes.empty();
        });
        std::ranges::stable_sort(result_.tables, {}, [](const TableChanges& table) {
            return std::tuple(table.rows.empty(), table.content_table.empty(),
                              table.content_table != "bullet");
        });
        return played.map([&] { return std::move(result_); });
    }

private:
    Result<> play(const PlaySettings& settings) {
        std::vector<Problem> warnings; // They are for `check` to tell.
        Result<Content> before = editions_.before.sources.content(warnings);
        Result<Content> after = editions_.after.sources.content(warnings);
        if (!before || !after) {
            result_.play.notes.push_back("nothing is simulated: " + (before ? after : before).error().text());
            return {};
        }
        std::vector<TableChanges> content = content_changes(*before, *after);
        take_melee_rows(content);
        find_changed_rows(content, *after);
        if (changed_.empty()) {
            return {};
        }
        const auto baked = [&](Content side, const Edition& edition) {
            // The second way is slower, but gives the error its file and line.
            return bake(std::move(side)).or_else([&](const Problem&) {
                return edition.sources.catalog(warnings);
            });
        };
        const Result<Catalog> old_catalog = baked(std::move(*before), editions_.before);
        const Result<Catalog> new_catalog = baked(std::move(*after), editions_.after);
        if (!old_catalog || !new_catalog) {
            return tl::unexpected((old_catalog ? new_catalog : old_catalog).error());
        }
        result_.contest.emplace(Contest::of(editions_, {*old_catalog, *new_catalog}, changed_));
        return play_out(*result_.contest, settings).map([&](Play played) {
            played.notes.insert(played.notes.begin(), result_.play.notes.begin(), result_.play.notes.end());
            result_.play = std::move(played);
        });
    }

    /// A game's melee fields are imported only on request, so rows that TOML changes are compared anew.
    void take_melee_rows(std::vector<TableChanges>& content) const {
        std::vector<formats::Wanted> wanted;
        std::set<RowId> rows;
        for (const RowId row : in_text_) {
            if (row.table != "bullet" && editions_.before.table_with(row) != nullptr) {
                wanted.push_back({std::string(row.table), std::to_string(row.id)});
                rows.insert(row);
            }
        }
        if (wanted.empty()) {
            return;
        }
        std::vector<Problem> warnings;
        const Result<formats::Selection> before = editions_.before.sources.select(wanted, warnings);
        const Result<formats::Selection> after = editions_.after.sources.select(wanted, warnings);
        if (!before || !after) {
            return; // The game has no such fields.
        }
        const std::vector<TableChanges> whole =
            content_changes(before->catalog.content(), after->catalog.content());
        for (std::size_t i = 0; i < content.size(); ++i) {
            const auto is_wanted = [&](const RowChange& each) {
                return rows.contains({whole[i].name, each.row.id});
            };
            std::erase_if(content[i].rows, is_wanted);
            std::ranges::copy_if(whole[i].rows, std::back_inserter(content[i].rows), is_wanted);
            std::ranges::stable_sort(content[i].rows, {}, [](const RowChange& each) { return each.row.id; });
        }
    }

    void find_changed_rows(const std::vector<TableChanges>& content, const Content& after) {
        for (const TableChanges& table : content) {
            const bool is_own = std::ranges::count(editions_.before.own_tables, table.name) != 0 ||
                                std::ranges::count(editions_.after.own_tables, table.name) != 0;
            if (is_own && is_wanted(table.name)) {
                result_.tables.push_back(own_part(table, editions_, in_text_));
            }
            if (table.name == "rules" && !table.rows.empty() && is_wanted(table.name)) {
                std::ranges::transform(after.bullets, std::back_inserter(changed_),
                                       [](const BulletDef& row) { return RowId{"bullet", id_of(row)}; });
            }
            if (table.name == "bullet" && only_table_.empty()) { // An orb changes with its think row.
                add_changed(table, false);
            }
        }
        for (const TableChanges& table : result_.tables) {
            add_changed(table, true);
        }
    }

    void add_changed(const TableChanges& table, bool with_added_and_removed) {
        for (const std::string_view name : formats::own_tables()) { // These names outlive the tables.
            for (const RowChange& each :
                 name == table.content_table && name != "rules" ? table.rows : std::span<const RowChange>()) {
                if (each.change == Change::changed || with_added_and_removed) {
                    changed_.push_back({name, each.row.id});
                }
            }
        }
    }

    /// Whether --table leaves in this table of the content, by its own name or by a game's for it.
    [[nodiscard]] bool is_wanted(std::string_view content_table) const {
        const StoredTable* stored = editions_.after.table(only_table_);
        return only_table_.empty() || same_name(content_table, only_table_) ||
               (stored != nullptr && stored->content_table == content_table);
    }

    const Editions& editions_;
    std::string_view only_table_;
    std::set<RowId> in_text_;
    std::vector<RowId> changed_;
    Comparison result_;
};

} // namespace

Result<Comparison> compare(const Editions& editions, std::string_view only_table,
                           const PlaySettings& settings) {
    return (only_table.empty() ? Result<>() : check_table_name(editions, only_table)).and_then([&] {
        return Comparer(editions, only_table).run(settings);
    });
}

} // namespace riposte::cli::review
