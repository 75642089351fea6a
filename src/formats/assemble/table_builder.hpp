#pragma once

#include "content/names.hpp"
#include "formats/assemble/pictures.hpp"
#include "formats/souls/columns.hpp"

#include <fmt/format.h>

#include <set>
#include <unordered_set>

namespace riposte::formats {

template <class Def> std::unordered_set<DefId> ids_of(const std::vector<Def>& rows) {
    std::unordered_set<DefId> ids;
    std::ranges::transform(rows, std::inserter(ids, ids.end()), &Def::id);
    ids.erase(no_def);
    return ids;
}

/// Builds one table of the content, a layer at a time.
template <class Def> class TableBuilder {
public:
    TableBuilder(const Sources::State& state, std::string_view table, std::vector<Def>& rows,
                 const souls::Context& context, Pictures& pictures, std::vector<Problem>& warnings)
        : state_(state), table_(table), rows_(rows), context_(context), pictures_(pictures),
          warnings_(warnings) {}

    /// A game's rows take the place of earlier ones whole. Those that it repeats are left for `bake` to find.
    void add(std::vector<Def> imported) {
        if (rows_.empty()) {
            rows_ = std::move(imported);
            return;
        }
        const std::unordered_set<DefId> ids = ids_of(imported);
        std::erase_if(rows_, [&](const Def& row) { return ids.contains(row.id); });
        std::ranges::move(imported, std::back_inserter(rows_));
        by_id_.clear();
        by_name_.clear();
        indexed_ = 0;
    }

    /// Like `add`, but an earlier row that has a name lives on under that: others refer to it, and would lose
    /// it only when some fighter happens to need the game's row.
    void add_beside(std::vector<Def> chosen) {
        const std::unordered_set<DefId> ids = ids_of(chosen);
        for (Def& row : rows_) {
            row.id = ids.contains(row.id) && !row.name.empty() ? no_def : row.id;
        }
        add(std::move(chosen));
    }

    Result<> add(const ContentFile& file) {
        std::unordered_map<std::size_t, std::size_t> line_by_row;
        for (const Patch& patch : file.patches) {
            if (Result<> added =
                    state_.tolerate(patch.table == table_ ? add(patch, file, line_by_row) : Result<>());
                !added) {
                return added;
            }
        }
        return {};
    }

private:
    Result<> add(const Patch& patch, const ContentFile& file,
                 std::unordered_map<std::size_t, std::size_t>& line_by_row) {
        const std::string place = fmt::format("{}:{}", file.name, patch.line);
        const Result<std::size_t> row = row_for(patch);
        if (!row) {
            return tl::unexpected(within(place, row.error()));
        }
        if (const auto [first, is_new] = line_by_row.emplace(*row, patch.line); !is_new) {
            return fail(
                place, fmt::format("{} is already at line {}", row_place(table_, rows_[*row]), first->second),
                "join the two, or give one another name or id");
        }
        return apply(patch, rows_[*row], file);
    }

    /// The index of the row that `patch` changes, which is added if it is new.
    Result<std::size_t> row_for(const Patch& patch) {
        for (; indexed_ < rows_.size(); ++indexed_) {
            const Def& row = rows_[indexed_];
            if (by_id_.emplace(id_of(row), indexed_).second || row.id == no_def) {
                by_name_[fold_name(row.name)].insert(indexed_);
            }
        }
        if (patch.id == no_def) {
            const std::set<std::size_t>& named = by_name_[fold_name(patch.name)];
            if (named.size() > 1) {
                return fail("",
                            fmt::format("{} rows of {} have the name '{}'", named.size(), table_, patch.name),
                            fmt::format("give the id, such as {}", rows_[*named.rbegin()].id));
            }
            if (!named.empty()) {
                return *named.begin();
            }
        } else if (const auto found = by_id_.find(patch.id); found != by_id_.end()) {
            rows_[found->second].id = patch.id; // It may have come from the name that now changes.
            rename(found->second, patch.name);
            return found->second;
        }
        rows_.push_back({.id = patch.id, .name = patch.name});
        return rows_.size() - 1;
    }

    void rename(std::size_t row, const std::string& name) {
        if (!name.empty()) {
            by_name_[fold_name(rows_[row].name)].erase(row);
            by_name_[fold_name(name)].insert(row);
            rows_[row].name = name;
        }
    }

    Result<> apply(const Patch& patch, Def& def, const ContentFile& file) {
        set_values(patch, def);
        if constexpr (std::is_same_v<Def, BulletDef>) {
            return set_game_values(patch, def, file.name).map([&] {
                warn_of_endless_range(def, fmt::format("{}:{}", file.name, patch.line));
            });
        } else if constexpr (souls::HasColumns<Def>) {
            return set_game_values(patch, def, file.name);
        } else if constexpr (std::is_same_v<Def, SpriteSheetDef>) {
            const auto files =
                std::ranges::find(patch.lines, "files", [](const auto& part) { return part.first; });
            return files != patch.lines.end() ? pictures_.load(file, files->second, def, warnings_)
                                              : Result<>{};
        } else {
            return {};
        }
    }

    Result<> set_game_values(const Patch& patch, Def& def, const std::string& file) {
        for (const auto& [index, name, value, line] : patch.game_values) {
            const souls::Column<Def>* column = aliases_[index];
            const std::string place = fmt::format("{}:{}", file, line);
            const Field<Def>* field = souls::field_named<Def>(column->field);
            if (field == nullptr && value != column->idle) {
                warnings_.push_back({place, fmt::format("'{}' is not simulated", column->name), "",
                                     WarningKind::not_simulated});
            } else if (field != nullptr && !column->apply(def, *field, value, context_)) {
                const Result<> refused = state_.tolerate(
                    fail(place, fmt::format("'{}' cannot be {}", column->name, value),
                         field->choices.empty() ? fmt::format("use {} to {}", field->min, field->max)
                                                : fmt::format("set {} to one of \"{}\"", field->name,
                                                              fmt::join(field->choices, "\", \""))));
                if (!refused) {
                    return refused;
                }
            }
        }
        return {};
    }

    /// A game's row with no `dist` is past its range from the start, and ours never is.
    void warn_of_endless_range(const BulletDef& def, const std::string& place) {
        const BulletDef::Flight& flight = def.flight;
        if (flight.range == unlimited && (flight.gravity_past_range != 0.0F ||
                                          flight.acceleration_past_range != 0.0F || def.decay != Damage{})) {
            warnings_.push_back(
                {place + ", " + row_place(table_, def), "it has decay or past-range values, but no range",
                 "set flight.range, to 0 if they apply from the start", WarningKind::no_range});
        }
    }

    const Sources::State& state_;
    std::string_view table_;
    std::vector<const souls::Column<Def>*> aliases_ = souls::aliases<Def>(table_);
    std::vector<Def>& rows_;
    const souls::Context& context_;
    Pictures& pictures_;
    std::vector<Problem>& warnings_;
    std::unordered_map<DefId, std::size_t> by_id_;
    std::unordered_map<std::string, std::set<std::size_t>> by_name_;
    std::size_t indexed_ = 0; ///< Rows are indexed only once a TOML file needs it.
};

} // namespace riposte::formats
