// Imports a game's rows on request, by following references from the wanted ones.

#include "content/lookup.hpp"
#include "content/names.hpp"
#include "formats/assemble/assemble.hpp"
#include "formats/souls/import.hpp"
#include "formats/souls/mannequin.hpp"
#include "formats/stack/game_tables.hpp"

#include <fmt/format.h>

#include <deque>
#include <set>
#include <unordered_set>

namespace riposte::formats {
namespace {

using State = Sources::State;

std::vector<const souls::Tae*> timelines_in(const State& state) {
    std::vector<const souls::Tae*> files;
    for (const Timelines* timelines : state.all<Timelines>()) {
        files.push_back(&timelines->read);
    }
    return files;
}

/// Of one table, the rows that are no game's.
struct OwnRows {
    std::vector<std::string> names;
    std::unordered_set<DefId> ids;
    std::unordered_map<std::string, DefId> by_name;

    [[nodiscard]] DefId find(std::optional<DefId> id, std::string_view name) const {
        if (id) {
            return ids.contains(*id) ? *id : no_def;
        }
        const auto found = by_name.find(fold_name(name));
        return found != by_name.end() ? found->second : no_def;
    }
};

class Selector {
public:
    /// `own` is what the stack holds without the game tables.
    Selector(const State& state, const Content& own, std::vector<Problem>& warnings)
        : state_(state), own_(own), warnings_(warnings), context_(context_of(state)),
          regulation_(state.all<souls::Table>()), rows_(regulation_, own.rules),
          timelines_(timelines_in(state), regulation_, own.rules),
          mannequin_(own, timelines_, regulation_, made_, notes) {}

    /// A TOML row counts before a game's row of the same name.
    Result<DefId> want(const Wanted& wanted) {
        const std::optional<DefId> id = whole_number<DefId>(trim(wanted.row));
        const Ref ref = id ? Ref(*id) : Ref(wanted.row);
        const DefId own_id = own_rows(wanted.table).find(id, wanted.row);
        if (own_id != no_def && !id && !changed_by_name_.contains({wanted.table, own_id})) {
            return own_id;
        }
        const DefId found = need(wanted.table, ref);
        if (found == no_def && own_id == no_def) {
            return tl::unexpected(why_missing(wanted));
        }
        return found != no_def ? found : own_id;
    }

    /// A file reaches only the game tables that come before it, so the built-in pack keeps its own rows.
    void need_what_toml_names() {
        std::map<std::string_view, std::size_t> first_places;
        for (std::size_t place = 0; place < state_.layers.size(); ++place) {
            const auto* file = std::get_if<ContentFile>(&state_.layers[place]);
            const auto need_earlier = [&](std::string_view table, const Ref& ref) {
                if (!first_places.contains(table)) {
                    first_places[table] = first_game_table(state_, table).value_or(state_.layers.size());
                }
                return first_places[table] < place ? need(table, ref) : no_def;
            };
            for (const Patch& patch : file != nullptr ? std::span(file->patches) : std::span<const Patch>()) {
                if (need_earlier(patch.table, patch.id != no_def ? Ref(patch.id) : Ref(patch.name)) !=
                    no_def) {
                    changed_by_name_.emplace(patch.table, id_from_name(patch.name));
                }
                for (const Patch::Value& given : patch.values) {
                    const FieldValue value = given.value();
                    for_each_ref(*given.field, value, need_earlier);
                    need_behaviors(*given.field, value);
                }
            }
        }
    }

    Content import_all() {
        std::map<std::string_view, std::size_t> followed;
        while (!queue_.empty()) {
            for (; !queue_.empty(); queue_.pop_front()) {
                for_each_table(made_, [&](std::string_view table, auto& rows) {
                    if (table == queue_.front().table->known()->content_table) {
                        import(queue_.front(), rows);
                    }
                });
            }
            for_each_table(made_, [&](std::string_view table, const auto& rows) {
                for (std::size_t& next = followed[table]; next < rows.size(); ++next) {
                    follow(rows[next]);
                }
            });
        }
        return std::move(made_);
    }

    std::vector<std::string> notes;

private:
    const OwnRows& own_rows(const std::string& wanted) {
        const bool is_known = own_rows_.contains(wanted);
        OwnRows& found = own_rows_[wanted];
        for_each_table(own_, [&](std::string_view table, const auto& rows) {
            for (std::size_t i = 0; !is_known && table == wanted && i < rows.size(); ++i) {
                found.names.push_back(rows[i].name);
                found.ids.insert(id_of(rows[i]));
                found.by_name[fold_name(rows[i].name)] = id_of(rows[i]);
            }
        });
        return found;
    }

    /// Queues the game's row, and returns the id that it will have. `no_def` if there is none.
    DefId need(std::string_view table, const Ref& ref) {
        const std::optional<std::string_view> npc =
            table == "fighter" ? souls::after_npc(ref.name) : std::nullopt;
        if (table == "attack") { // A reference does not say whose.
            need("npc_attack", ref);
        }
        for (const souls::KnownTable* known : souls::tables_behind(ref ? table : "none")) {
            const bool is_npc = known->role == souls::Role::npc;
            if (is_npc ? !npc && ref.id != no_def : npc.has_value()) {
                continue;
            }
            DefId id = npc ? whole_number<DefId>(*npc).value_or(no_def) : ref.id;
            id = id != no_def ? id : regulation_.id_of(known->name, npc.value_or(ref.name));
            if (const std::optional<souls::StoredRow> row = regulation_.row(known->name, id)) {
                if (queued_.insert(row->row).second) {
                    queue_.push_back(*row);
                }
                return is_npc ? id_from_name(souls::npc_name(id)) : id;
            }
        }
        return no_def;
    }

    void need_behaviors(const FieldInfo& field, const FieldValue& value) {
        for (const std::int64_t block : field.name == "behaviors" ? std::get<std::vector<std::int32_t>>(value)
                                                                  : std::vector<std::int32_t>()) {
            const std::int64_t end = std::min<std::int64_t>(block + souls::judges_in_block, INT32_MAX);
            for (std::int64_t id = blocks_.insert(block).second ? block : end; id < end; ++id) {
                need("behavior", static_cast<DefId>(id));
            }
        }
    }

    /// An NPC has behaviours for many moves that it is not given.
    void need_judged(const FighterDef& npc, std::span<const ClipDef> clips) {
        for (const ClipDef& clip : clips) {
            for (const Window& window : clip.windows) {
                if (window.judge >= 0 && window.judge < souls::judges_in_block) {
                    need("behavior", npc.behaviors.front() + window.judge);
                }
            }
        }
    }

    template <class Def> void follow(const Def& def) {
        for (const Field<Def>& field : fields<Def>()) {
            const FieldValue value = field.get(def);
            if constexpr (std::is_same_v<Def, WeaponDef>) {
                need_behaviors(field, value);
            }
            for_each_ref(field, value, [&](std::string_view table, const Ref& ref) { need(table, ref.id); });
        }
    }

    template <class Def> Def read_columns(const souls::StoredRow& row) {
        if constexpr (souls::HasColumns<Def>) {
            std::vector<Problem> found;
            Def def = souls::import_rows<Def>(*row.table, {row.row, 1}, row.game, context_, found).front();
            std::ranges::copy_if(found, std::back_inserter(warnings_), [&](const Problem& warning) {
                return warning.place != row.table->name; // That one is for the whole table.
            });
            return def;
        } else {
            return {.id = row.row->id, .name = row.table->row_name(*row.row)};
        }
    }

    template <class Def> void import(const souls::StoredRow& row, std::vector<Def>& rows) {
        if constexpr (requires(Def def) { rows_.complete(row, def); }) {
            Def def = read_columns<Def>(row);
            rows_.complete(row, def);
            dress(row, def);
            rows.push_back(std::move(def));
        }
    }

    template <class Def> void dress(const souls::StoredRow& /*row*/, Def& /*def*/) {}

    void dress(const souls::StoredRow& row, WeaponDef& weapon) {
        const souls::Flver* points = nullptr;
        for (const WeaponModel* model : state_.all<WeaponModel>()) {
            points = same_name(model->name, fmt::format("WP_A_{:04}", row.whole("equipModelId")))
                         ? &model->read
                         : points;
        }
        mannequin_.dress(row, points, weapon);
    }

    void dress(const souls::StoredRow& row, FighterDef& fighter) {
        if (fighter.side == Side::npc) {
            const std::size_t known_clips = made_.clips.size();
            mannequin_.dress_npc(row, read_columns<WeaponDef>(row), fighter);
            need_judged(fighter, std::span(made_.clips).subspan(known_clips));
            need_judged(fighter, own_.clips);
            return;
        }
        if (made_.growths.empty()) {
            made_.growths.push_back(souls::player_growth());
            made_.curves.push_back(souls::stamina_curve());
        }
        mannequin_.dress_player(fighter);
    }

    Problem why_missing(const Wanted& wanted) {
        std::vector<std::string> names = own_rows(wanted.table).names;
        std::string advice = "give a source that has it";
        for (const souls::KnownTable* known : souls::tables_behind(wanted.table)) {
            const Result<const souls::Table*> table = regulation_.table(known->name);
            if (!table) {
                return table.error();
            }
            std::ranges::move(regulation_.row_names(known->name), std::back_inserter(names));
            const bool is_npc = known->role == souls::Role::npc;
            if (*table != nullptr && is_npc == souls::after_npc(wanted.row).has_value()) {
                advice = fmt::format("list the rows with show --table {}", known->name);
            } else if (is_npc &&
                       regulation_.row(known->name, whole_number<DefId>(wanted.row).value_or(no_def))) {
                advice = fmt::format("did you mean 'npc:{}'?", wanted.row);
            }
        }
        const std::string near =
            whole_number<DefId>(wanted.row)
                ? ""
                : suggest(wanted.row, std::vector<std::string_view>(names.begin(), names.end()));
        return {"", fmt::format("there is no {} '{}'", wanted.table, wanted.row),
                near.empty() ? advice : near};
    }

    const State& state_;
    const Content& own_;
    std::vector<Problem>& warnings_;
    souls::Context context_;
    Content made_;
    souls::Regulation regulation_;
    souls::MeleeRows rows_;
    souls::TimelineReader timelines_;
    souls::Mannequin mannequin_;
    std::map<std::string, OwnRows> own_rows_;
    std::deque<souls::StoredRow> queue_;
    std::set<const souls::Param::Row*> queued_;
    std::set<std::int64_t> blocks_;
    std::set<std::pair<std::string, DefId>> changed_by_name_;
};

} // namespace

Result<Selection> Sources::select(const std::vector<Wanted>& wanted, std::vector<Problem>& warnings) const {
    std::ranges::move(skipped(), std::back_inserter(warnings));
    std::vector<Problem> repeated; // The second assembly gives them again.
    const Result<Content> own = assemble(*state_, Content{}, repeated);
    if (!own) {
        return tl::unexpected(own.error());
    }
    Selector selector(*state_, *own, warnings);
    selector.need_what_toml_names();
    std::vector<DefId> ids;
    for (const Wanted& row : wanted) {
        const Result<DefId> id = selector.want(row);
        if (!id) {
            return tl::unexpected(id.error());
        }
        ids.push_back(*id);
    }
    Content chosen = selector.import_all();
    if (selector.notes.empty() && !state_->all<Timelines>().empty()) {
        selector.notes.emplace_back(
            "the TAE files are not used: only a regulation's fighters and weapons play them");
    }
    return assemble(*state_, std::move(chosen), warnings)
        .and_then([&](Content all) { return bake_with_lines(*state_, std::move(all)); })
        .map([&](Catalog catalog) {
            return Selection{std::move(catalog), std::move(ids), std::move(selector.notes)};
        });
}

} // namespace riposte::formats
