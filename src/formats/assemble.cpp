// Turns the stack of files into one Content.

#include "content/lookup.hpp"
#include "content/names.hpp"
#include "formats/folder.hpp"
#include "formats/game_tables.hpp"
#include "formats/halo/import.hpp"
#include "formats/png.hpp"
#include "formats/souls/import.hpp"
#include "formats/source_stack.hpp"

#include <fmt/format.h>

#include <unordered_set>

namespace riposte::formats {
namespace {

template <class Def> std::unordered_set<DefId> ids_of(const std::vector<Def>& rows) {
    std::unordered_set<DefId> ids;
    std::ranges::transform(rows, std::inserter(ids, ids.end()), &Def::id);
    ids.erase(no_def);
    return ids;
}

/// Reads the PNG files that the sprite sheets of TOML files name.
class Pictures {
public:
    explicit Pictures(const Sources::State& state) : state_(state) {}

    /// An image whose file cannot be had is left empty, with a warning.
    Result<> load(const ContentFile& file, std::size_t line, SpriteSheetDef& sheet,
                  std::vector<Problem>& warnings) {
        const std::string place = fmt::format("{}:{}", file.name, line);
        sheet.images.clear();
        for (const std::string& name : sheet.files) {
            const Result<Bytes> bytes = find(file, name);
            Result<Image> image = bytes ? read_png(bytes->view, bytes_left_) : Image{};
            if (!image) {
                return tl::unexpected(within(fmt::format("{}, {}", place, name), image.error()));
            }
            if (!bytes) {
                warnings.push_back({place,
                                    fmt::format("cannot take '{}', so a plain sprite is drawn: {}", name,
                                                bytes.error().cause),
                                    "give a path in or under this file's folder"});
            }
            sheet.images.push_back(std::move(*image));
        }
        return {};
    }

private:
    [[nodiscard]] Result<Bytes> find(const ContentFile& file, std::string name) const {
        std::ranges::replace(name, '\\', '/');
        const auto given =
            state_.pictures.find((std::filesystem::path(file.name).parent_path() / name).lexically_normal());
        return given != state_.pictures.end() ? given->second
                                              : Folder{file.folder}.read(name).map(Bytes::own);
    }

    const Sources::State& state_;
    std::size_t bytes_left_ = limits::file_bytes;
};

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
                warnings_.push_back({place, fmt::format("'{}' is not simulated", column->name)});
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
            warnings_.push_back({place + ", " + row_place(table_, def),
                                 "it has decay or past-range values, but no range",
                                 "set flight.range, to 0 if they apply from the start"});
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
    std::unordered_map<std::string, std::vector<std::size_t>> by_name_;
    std::size_t indexed_ = 0; ///< Rows are indexed only once a TOML file needs it.
};

/// A clip that is named after a model must be one of the model's, or it would be a new one with no motion.
Result<> check_model_clips(const Character& model, const ContentFile& file) {
    const std::string prefix = fold_name(gltf::clip_name(model.name, ""));
    const std::vector<std::string_view> names = names_of(model.read.clips);
    for (const Patch& patch : file.patches) {
        if (patch.table == "clip" && patch.id == no_def && fold_name(patch.name).starts_with(prefix) &&
            std::ranges::none_of(names, [&](std::string_view name) { return same_name(name, patch.name); })) {
            const std::string near = suggest(patch.name, names);
            return fail(fmt::format("{}:{}", file.name, patch.line),
                        fmt::format("{} has no clip '{}'", model.source, patch.name),
                        near.empty() ? "list them with show --table clip" : near);
        }
    }
    return {};
}

/// Sockets that TOML gives a model's skeleton join the model's own.
void restore_sockets(const SkeletonDef& model, SkeletonDef& patched) {
    const auto given = static_cast<std::ptrdiff_t>(patched.sockets.size());
    for (const Socket& socket : model.sockets) {
        if (std::none_of(patched.sockets.begin(), patched.sockets.begin() + given,
                         [&](const Socket& other) { return same_name(other.name, socket.name); })) {
            patched.sockets.push_back(socket);
        }
    }
}

class Assembler {
public:
    Assembler(const Sources::State& state, std::optional<Content> chosen, std::vector<Problem>& warnings)
        : state_(state), chosen_(std::move(chosen)), warnings_(warnings) {}

    Result<Content> run() {
        Content content{.rules = context_.rules};
        Result<> built = choose_tables().and_then([&] { return add_models(content); }).and_then([&] {
            return halo::import_tags(state_.tags, content, warnings_);
        });
        for_each_table(content, [&](std::string_view table, auto& rows) {
            built = built.and_then([&] { return build(table, rows); });
        });
        if (!built) {
            return tl::unexpected(built.error());
        }
        if (content.bullets.empty() && bullet_problem_ && !chosen_) {
            return tl::unexpected(*bullet_problem_);
        }
        std::ranges::for_each(content.bullets, souls::finish);
        const std::vector<const Character*> models = state_.all<Character>();
        for (std::size_t index = 0; index < models.size(); ++index) {
            restore_sockets(models[index]->read.skeleton, content.skeletons[index]);
        }
        return content;
    }

private:
    struct Import {
        const souls::KnownTable* known;
        souls::Games game;
    };

    /// Models come before everything else, so that TOML can add to their rows wherever it stands.
    Result<> add_models(Content& content) {
        for (const WeaponModel* model : state_.all<WeaponModel>()) {
            content.weapons.push_back({.name = model->name, .points = model->read.weapon_points()});
        }
        for (const Character* model : state_.all<Character>()) {
            content.skeletons.push_back(model->read.skeleton);
            content.clips.insert(content.clips.end(), model->read.clips.begin(), model->read.clips.end());
            for (const Problem& warning : model->read.warnings) {
                warnings_.push_back(within(model->source, warning));
            }
            for (const ContentFile* file : state_.all<ContentFile>()) {
                if (Result<> checked = check_model_clips(*model, *file); !checked) {
                    return checked;
                }
            }
        }
        return {};
    }

    /// Finds the game tables that can be imported, and warns of those that should be but cannot.
    Result<> choose_tables() {
        for (const souls::Table* table : state_.all<souls::Table>()) {
            const souls::KnownTable* known = table->known();
            if (known == nullptr) {
                if (Result<> named = check_named(*table); !named) {
                    return named;
                }
            } else if (known->is_for_melee()) {
                continue;
            } else if (const Result<souls::Games> game = table->game(); !game) {
                warnings_.push_back(game.error());
                bullet_problem_ = known->role == souls::Role::bullet ? game.error() : bullet_problem_;
            } else if (known->role != souls::Role::think) {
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
        TableBuilder<Def> builder(state_, name, rows, context_, pictures_, warnings_);
        const std::size_t place_of_chosen = first_game_table(state_, name).value_or(0);
        for (std::size_t place = 0; place < state_.layers.size(); ++place) {
            const Sources::State::Layer& layer = state_.layers[place];
            if (chosen_ && place == place_of_chosen) {
                builder.add_beside(std::move(*rows_named<Def>(*chosen_, name)));
            }
            if (const auto* file = std::get_if<ContentFile>(&layer)) {
                if (Result<> added = builder.add(*file); !added) {
                    return added;
                }
            } else if constexpr (souls::OneOf<Def, BulletDef, AttackDef, ActionDef>) {
                const auto found = imports_.find(std::get_if<souls::Table>(&layer));
                if (!chosen_ && found != imports_.end() && found->second.known->content_table == name) {
                    builder.add(import_whole<Def>(*found->first, found->second.game));
                }
            }
        }
        return {};
    }

    template <class Def> std::vector<Def> import_whole(const souls::Table& table, souls::Games game) {
        std::vector<Def> imported =
            souls::import_rows<Def>(table, table.param->rows, game, context_, warnings_);
        if constexpr (std::is_same_v<Def, ActionDef>) {
            yield_to_player(table, imported);
        }
        return imported;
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
    std::optional<Content> chosen_;
    std::vector<Problem>& warnings_;
    souls::Context context_ = context_of(state_);
    Pictures pictures_{state_};
    std::unordered_map<const souls::Table*, Import> imports_;
    std::optional<Problem> bullet_problem_;
};

/// The line that a place such as "clip 'cut', windows[2].end" stands for, if the patch gives that part. Zero
/// if it is of that row but gives no such part.
std::optional<std::size_t> line_in(const Patch& patch, std::string_view place) {
    const auto is_at_start = [](std::string_view text, std::string_view part) {
        return text.starts_with(part) && (text.size() == part.size() ||
                                          std::isalnum(static_cast<unsigned char>(text[part.size()])) == 0);
    };
    const std::size_t name_at = place.find('\'');
    const std::size_t name_end = std::min(place.find("', "), place.size() - 1);
    const bool has_name = name_at < name_end && name_at < place.find(',');
    const bool is_its_row =
        patch.id != no_def ? is_at_start(place, fmt::format("{} {}", patch.table, patch.id))
                           : has_name && place.starts_with(fmt::format("{} ", patch.table)) &&
                                 same_name(place.substr(name_at + 1, name_end - name_at - 1), patch.name);
    if (!is_its_row) {
        return {};
    }
    const std::size_t comma = place.find(", ", has_name ? name_end : 0);
    const std::string_view path = comma != std::string_view::npos ? place.substr(comma + 2) : "";
    std::size_t line = 0;
    for (const auto& [part, its_line] : patch.lines) { // A part follows the one that holds it.
        line = is_at_start(path, part) ? its_line : line;
    }
    return line;
}

} // namespace

std::optional<std::size_t> first_game_table(const Sources::State& state, std::string_view content_table) {
    for (std::size_t place = 0; place < state.layers.size(); ++place) {
        const auto* table = std::get_if<souls::Table>(&state.layers[place]);
        if (table != nullptr && table->known() != nullptr && table->known()->content_table == content_table) {
            return place;
        }
    }
    return {};
}

Result<Content> assemble(const Sources::State& state, std::optional<Content> chosen,
                         std::vector<Problem>& warnings) {
    return Assembler(state, std::move(chosen), warnings).run();
}

Result<Catalog> bake_with_lines(const Sources::State& state, Content content) {
    return bake(std::move(content)).map_error([&](const Problem& problem) {
        std::string origin;
        for (const ContentFile* file : state.all<ContentFile>()) {
            for (const Patch& patch : file->patches) {
                if (const auto line = line_in(patch, problem.place); line && (*line != 0 || origin.empty())) {
                    origin = fmt::format("{}:{}, ", file->name, *line != 0 ? *line : patch.line);
                }
            }
        }
        return within(origin, problem);
    });
}

std::vector<RowOrigin> Sources::origins() const {
    std::vector<RowOrigin> origins;
    for (const ContentFile* file : state_->all<ContentFile>()) {
        for (const Patch& patch : file->patches) {
            origins.push_back({file->name, patch.table,
                               patch.id != no_def ? patch.id : id_from_name(patch.name), patch.line,
                               patch.lines});
        }
    }
    return origins;
}

Result<Content> Sources::content(std::vector<Problem>& warnings) const {
    std::ranges::move(skipped(), std::back_inserter(warnings));
    return assemble(*state_, {}, warnings);
}

} // namespace riposte::formats
