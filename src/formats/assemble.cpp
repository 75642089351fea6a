// Turns the stack of files into one Content.

#include "content/lookup.hpp"
#include "content/names.hpp"
#include "formats/souls/import.hpp"
#include "formats/source_stack.hpp"

#include <fmt/format.h>

#include <unordered_set>

namespace riposte::formats {
namespace {

template <class Def> void set_values(const Patch<Def>& patch, Def& def) {
    for (const auto& [field, value] : patch.values) {
        field->set(def, value);
    }
}

/// Builds one table of the content, a layer at a time.
template <class Def> class TableBuilder {
public:
    TableBuilder(std::string_view table, std::vector<Def>& rows, const souls::Context& context,
                 std::vector<Problem>& warnings)
        : table_(table), rows_(rows), context_(context), warnings_(warnings) {}

    /// A game's rows take the place of earlier ones whole. Those that it repeats are left for `bake` to find.
    void add(std::vector<Def> imported) {
        if (rows_.empty()) {
            rows_ = std::move(imported);
            return;
        }
        std::unordered_set<DefId> ids;
        std::ranges::transform(imported, std::inserter(ids, ids.end()), &Def::id);
        std::erase_if(rows_, [&](const Def& row) { return ids.contains(row.id); });
        std::ranges::move(imported, std::back_inserter(rows_));
        by_id_.clear();
        by_name_.clear();
        indexed_ = 0;
    }

    Result<> add(const ContentFile& file) {
        std::unordered_map<std::size_t, std::size_t> line_by_row;
        for (const Patch<Def>& patch : file.patches_of<Def>()) {
            if (patch.table != table_) {
                continue;
            }
            const std::string place = fmt::format("{}:{}", file.name, patch.line);
            const Result<std::size_t> row = row_for(patch);
            if (!row) {
                return tl::unexpected(within(place, row.error()));
            }
            if (const auto [first, is_new] = line_by_row.emplace(*row, patch.line); !is_new) {
                return fail(
                    place,
                    fmt::format("{} is already at line {}", row_place(table_, rows_[*row]), first->second),
                    "join the two, or give one another name or id");
            }
            if (Result<> applied = apply(patch, rows_[*row], file.name); !applied) {
                return applied;
            }
        }
        return {};
    }

private:
    /// The index of the row that `patch` changes, which is added if it is new.
    Result<std::size_t> row_for(const Patch<Def>& patch) {
        for (; indexed_ < rows_.size(); ++indexed_) {
            const Def& row = rows_[indexed_];
            const DefId id = row.id != no_def ? row.id : id_from_name(row.name);
            if (by_id_.emplace(id, indexed_).second || row.id == no_def) {
                by_name_[fold_name(row.name)].push_back(indexed_);
            }
        }
        if (patch.id == no_def) {
            const std::vector<std::size_t>& named = by_name_[fold_name(patch.name)];
            if (named.size() > 1) {
                return fail("",
                            fmt::format("{} rows of {} have the name '{}'", named.size(), table_, patch.name),
                            fmt::format("give the id, such as {}", rows_[named.back()].id));
            }
            if (!named.empty()) {
                return named.front();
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
            std::erase(by_name_[fold_name(rows_[row].name)], row);
            by_name_[fold_name(name)].push_back(row);
            rows_[row].name = name;
        }
    }

    Result<> apply(const Patch<Def>& patch, Def& def, const std::string& file) {
        set_values(patch, def);
        for (const auto& [column, value, line] : patch.game_values) {
            const std::string place = fmt::format("{}:{}", file, line);
            const Field<Def>* field = souls::field_named<Def>(column->field);
            if (field == nullptr && value != column->idle) {
                warnings_.push_back({place, fmt::format("'{}' is not simulated", column->name)});
            } else if (field != nullptr && !column->apply(def, *field, value, context_)) {
                return fail(place, fmt::format("'{}' cannot be {}", column->name, value),
                            field->choices.empty() ? fmt::format("use {} to {}", field->min, field->max)
                                                   : fmt::format("set {} to one of \"{}\"", field->name,
                                                                 fmt::join(field->choices, "\", \"")));
            }
        }
        if constexpr (std::is_same_v<Def, BulletDef>) {
            warn_of_endless_range(def, fmt::format("{}:{}", file, patch.line));
        }
        return {};
    }

    /// A game's row with no `dist` is past its range from the start, and ours never is.
    void warn_of_endless_range(const BulletDef& def, const std::string& place) {
        const BulletDef::Flight& flight = def.flight;
        if (flight.range == unlimited && (flight.gravity_past_range != 0.0F ||
                                          flight.acceleration_past_range != 0.0F || def.decay != Damage{})) {
            warnings_.push_back({place + ", " + row_place(table_, def),
                                 "it has decay or past-range values, but no range",
                                 "set flight.range, to 0 if they apply from the start"});
        }
    }

    std::string_view table_;
    std::vector<Def>& rows_;
    const souls::Context& context_;
    std::vector<Problem>& warnings_;
    std::unordered_map<DefId, std::size_t> by_id_;
    std::unordered_map<std::string, std::vector<std::size_t>> by_name_;
    std::size_t indexed_ = 0; ///< Rows are indexed only once a TOML file needs it.
};

class Assembler {
public:
    Assembler(const Sources::State& state, std::vector<Problem>& warnings)
        : state_(state), warnings_(warnings) {}

    Result<Content> run() {
        for (const ContentFile* file : state_.all<ContentFile>()) {
            for (const Patch<Rules>& patch : file->patches_of<Rules>()) {
                set_values(patch, context_.rules);
            }
        }
        Content content{.rules = context_.rules};
        Result<> built = choose_tables();
        for_each_table(content, [&](std::string_view table, auto& rows) {
            built = built.and_then([&] { return build(table, rows); });
        });
        if (!built) {
            return tl::unexpected(built.error());
        }
        if (content.bullets.empty() && bullet_problem_) {
            return tl::unexpected(*bullet_problem_);
        }
        std::ranges::for_each(content.bullets, souls::finish);
        return content;
    }

private:
    struct Import {
        const souls::KnownTable* known;
        souls::Games game;
    };

    /// Finds the game tables that can be imported, and warns of those that should be but cannot.
    Result<> choose_tables() {
        for (const souls::Table* table : state_.all<souls::Table>()) {
            const souls::KnownTable* known = table->known();
            if (known == nullptr) {
                if (Result<> named = check_named(*table); !named) {
                    return named;
                }
            } else if (const Result<souls::Games> game = table->game(); !game) {
                warnings_.push_back(game.error());
                bullet_problem_ = known->role == souls::Role::bullet ? game.error() : bullet_problem_;
            } else if (known->role == souls::Role::think) {
                context_.sights = souls::import_sights(*table, *game);
            } else {
                imports_[table] = {known, *game};
            }
        }
        return {};
    }

    static Result<> check_named(const souls::Table& table) {
        if (!table.param || table.param->type.empty() || !table.is_loose) {
            return {};
        }
        const std::vector<std::string_view> names = souls::tables_of_type(table.param->type);
        if (names.empty()) {
            return {};
        }
        return fail(table.source, fmt::format("it could be {}", fmt::join(names, " or ")),
                    "name the file after its table, or give the name with --table");
    }

    template <class Def> Result<> build(std::string_view name, std::vector<Def>& rows) {
        TableBuilder<Def> builder(name, rows, context_, warnings_);
        for (const Sources::State::Layer& layer : state_.layers) {
            const auto* table = std::get_if<souls::Table>(&layer);
            if (const auto* file = std::get_if<ContentFile>(&layer)) {
                if (Result<> added = builder.add(*file); !added) {
                    return added;
                }
            } else if (const auto found = imports_.find(table);
                       found != imports_.end() && found->second.known->content_table == name) {
                std::vector<Def> imported =
                    souls::import_rows<Def>(*table, found->second.game, context_, warnings_);
                if constexpr (std::is_same_v<Def, ActionDef>) {
                    yield_to_player(*table, imported);
                }
                builder.add(std::move(imported));
            }
        }
        return {};
    }

    /// Both tables of behaviours go into one, in which an id of the player's hides the NPCs' row.
    void yield_to_player(const souls::Table& table, std::vector<ActionDef>& rows) {
        const auto players = std::ranges::find_if(imports_, [](const auto& entry) {
            return entry.second.known->role == souls::Role::behavior && !entry.second.known->for_npcs;
        });
        if (!table.known()->for_npcs || players == imports_.end()) {
            return;
        }
        std::unordered_map<DefId, const souls::Param::Row*> taken;
        for (const souls::Param::Row& row : players->first->param->rows) {
            taken.emplace(row.id, &row);
        }
        std::erase_if(rows, [&](const ActionDef& row) {
            const auto found = taken.find(row.id);
            if (found != taken.end() && row.bullet) {
                warnings_.push_back(
                    {row_place("behavior", RowInfo{row.id, players->first->row_name(*found->second)}),
                     fmt::format("{} has this id too, for bullet {}", table.name, row.bullet.id),
                     "the player's row counts"});
            }
            return found != taken.end();
        });
    }

    const Sources::State& state_;
    std::vector<Problem>& warnings_;
    souls::Context context_;
    std::unordered_map<const souls::Table*, Import> imports_;
    std::optional<Problem> bullet_problem_;
};

} // namespace

Result<Content> Sources::content(std::vector<Problem>& warnings) const {
    std::ranges::move(skipped(), std::back_inserter(warnings));
    return Assembler(*state_, warnings).run();
}

} // namespace riposte::formats
