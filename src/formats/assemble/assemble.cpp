#include "formats/assemble/assemble.hpp"

#include "content/lookup.hpp"
#include "formats/assemble/table_builder.hpp"
#include "formats/halo/import.hpp"
#include "formats/souls/import.hpp"
#include "formats/stack/game_tables.hpp"

namespace riposte::formats {
namespace {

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
                     "the player's row counts", WarningKind::hidden_id});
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

Result<Content> Sources::content(std::vector<Problem>& warnings) const {
    std::ranges::move(skipped(), std::back_inserter(warnings));
    return assemble(*state_, {}, warnings);
}

Result<Catalog> Sources::catalog(std::vector<Problem>& warnings) const {
    return content(warnings).and_then([&](Content all) { return bake_with_lines(*state_, std::move(all)); });
}

Result<Catalog> load_catalog(const std::vector<std::filesystem::path>& sources) {
    Sources stack;
    std::vector<Problem> warnings;
    return stack.add_all({.sources = sources}).and_then([&] { return stack.catalog(warnings); });
}

} // namespace riposte::formats
