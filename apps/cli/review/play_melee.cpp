#include "fight/moves.hpp"
#include "review/play.hpp"

#include <set>

namespace riposte::cli::review {
namespace {

using Candidate = Link; ///< From a weapon or a fighter to the changed row that it leads to.

/// The affected weapons, and the fighters that are not affected only by way of theirs.
std::vector<Candidate> candidates_of(const Contest& contest) {
    std::map<RowId, RowId> found;
    std::set<RowId> by_themselves;
    for (const Link& link : contest.links) {
        if (link.to.table != "weapon" && contest.affected.contains(link.to)) {
            by_themselves.insert(link.from);
        }
    }
    // Only Dark Souls 3 has weapons whose numbers are known, and a column for each.
    const StoredTable* table = contest.editions.after.table("EquipParamWeapon");
    const bool has_game_weapons = table != nullptr && table->column("reinforceTypeId").has_value();
    for (const auto& [row, cause] : contest.affected) {
        const bool is_game_row = contest.editions.after.table_with(row) != nullptr;
        if ((row.table == "weapon" ||
             (row.table == "fighter" && (row == cause || by_themselves.contains(row)))) &&
            (!is_game_row || has_game_weapons)) {
            found.insert_or_assign(row, cause);
        } else if (row.table == "behavior" && has_game_weapons) {
            // A weapon that lacks a behaviour falls back to that of its hundred.
            constexpr DefId hundred = 100;
            for (const Link& link :
                 contest.weapons_with(row.id, row.id / judges_in_block % hundred == 0 ? hundred : 1)) {
                found.emplace(link.to, cause);
            }
        }
    }
    std::vector<Candidate> candidates;
    candidates.reserve(found.size());
    for (const auto& [row, cause] : found) {
        candidates.push_back({row, cause});
    }
    std::ranges::stable_partition(candidates, [](const Candidate& each) { return each.from == each.to; });
    return candidates;
}

formats::Scene::Fighter part_of(const RowName& row) {
    const std::string id = std::to_string(*row.id);
    if (row.table == "weapon" || row.table == "EquipParamWeapon") {
        return {.weapon = id};
    }
    return {.kind = row.table == "NpcParam" ? "npc:" + id : id};
}

/// The first swing of the cast's first fighter. It points into the catalog.
std::optional<Blow> first_blow(const Cast& cast) {
    const Result<MoveSheet> sheet = move_sheet(cast);
    for (const MoveSheet::Line& line : sheet ? std::span(sheet->lines) : std::span<const MoveSheet::Line>()) {
        if (line.matchup) {
            const Stats stats = stats_of(cast.catalog, cast.fighter(0));
            return blow_of(*line.active->attack, stats,
                           stats.arm(line.data.move->hand, line.data.is_two_handed));
        }
    }
    return {};
}

/// Collects measures by move and key, one side after the other.
class Sheet {
public:
    /// `yardstick` strikes it, and is the same on both sides.
    void add(const Cast& cast, std::size_t side, const std::optional<Blow>& yardstick) {
        side_ = side;
        const Stats stats = stats_of(cast.catalog, cast.fighter(0));
        set({"max_hp", "HP"}, stats.max_hp);
        set({"attack_rating", "attack rating"}, stats.right.rating.total());
        if (const Result<MoveSheet> sheet = move_sheet(cast)) {
            std::ranges::for_each(sheet->lines, [&](const MoveSheet::Line& line) { add(line); });
        }
        if (yardstick) {
            const Matchup struck = matchup(cast.catalog, *yardstick, cast.fighter(0));
            set({"hits_to_die", "hits that kill it"}, struck.hits_to_kill);
            set({"hits_to_lose_guard", "hits that break its guard"}, struck.hits_to_break_guard);
        }
    }

    std::vector<Measure> measures;

private:
    void add(const MoveSheet::Line& line) {
        const std::string& move = line.data.move->name;
        if (line.active != nullptr) {
            set({"active_from_s", "active from", "s", {}, move}, line.active->window->start);
            set({"active_until_s", "active until", "s", {}, move}, line.active->end);
        }
        set({"free_from_s", "can attack again from", "s", {}, move}, line.free_for(Act::light));
        set({"stamina", "stamina cost", "", {}, move}, line.data.stamina);
        if (line.matchup) {
            set({"damage", "damage", "", {}, move}, line.matchup->damage);
            set({"poise_damage", "poise damage", "", {}, move}, line.matchup->poise_damage);
            set({"hits_to_kill", "hits to kill", "", {}, move}, line.matchup->hits_to_kill);
            set({"hits_to_break_guard", "hits to break guard", "", {}, move},
                line.matchup->hits_to_break_guard);
        }
    }

    void set(Measure measure, std::optional<double> value) {
        const auto [entry, is_new] = indices_.try_emplace({measure.move, measure.key}, measures.size());
        if (is_new) {
            measures.push_back(std::move(measure));
        }
        measures[entry->second].values.at(side_) = value;
    }

    std::size_t side_ = 0;
    std::map<std::pair<std::string, std::string_view>, std::size_t> indices_;
};

/// Whether both sides have the row. One that was added or removed has nothing to be compared with.
bool is_on_both_sides(const Contest& contest, RowId row) {
    const auto has = [&](const Edition& edition, const Catalog& catalog) {
        return edition.table_with(row) != nullptr ||
               (row.table == "weapon" ? catalog.row<WeaponDef>(row.id) != nullptr
                                      : catalog.row<FighterDef>(row.id) != nullptr);
    };
    return has(contest.editions.before, contest.catalogs[0]) &&
           has(contest.editions.after, contest.catalogs[1]);
}

} // namespace

void compare_melee(const Contest& contest, const PlaySettings& settings,
                   const std::array<formats::Sources, 2>& over_pack, Play& play) {
    std::vector<Effect> effects;
    formats::Scene scene;
    for (const auto& [row, cause] : candidates_of(contest)) {
        const RowName name = contest.name(row);
        if (!is_on_both_sides(contest, row) || !is_called(name, settings.subject)) {
            continue;
        }
        if (effects.size() == settings.most) {
            ++play.left_out;
            continue;
        }
        effects.push_back({{name}, row != cause ? std::optional(contest.name(cause)) : std::nullopt});
        scene.fighter.push_back(part_of(name));
    }
    if (effects.empty()) {
        return;
    }
    scene.fighter.push_back({.kind = settings.defender});
    std::vector<Sheet> sheets(effects.size());
    std::optional<Cast> old_defender;
    for (std::size_t side = 0; side < over_pack.size(); ++side) {
        const Result<Cast> all = cast_for(scene, over_pack.at(side));
        if (!all) {
            play.notes.push_back("weapons and fighters are not compared: " + all.error().text());
            return;
        }
        old_defender =
            old_defender.value_or(Cast{all->catalog, {all->fighters.back(), all->fighters.back()}});
        const std::optional<Blow> yardstick = first_blow(*old_defender);
        for (std::size_t i = 0; i < effects.size(); ++i) {
            sheets[i].add({all->catalog, {all->fighters[i], all->fighters.back()}}, side, yardstick);
        }
    }
    for (std::size_t i = 0; i < effects.size(); ++i) {
        effects[i].measures = std::move(sheets[i].measures);
        play.effects.push_back(std::move(effects[i]));
    }
}

} // namespace riposte::cli::review
