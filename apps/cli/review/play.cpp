#include "review/play.hpp"

#include "fight/log.hpp"
#include "review/checks.hpp"
#include "source.hpp"

#include <cmath>

namespace riposte::cli::review {
namespace {

/// A game's weapons are not imported with its bullets, but each names its block of the player's behaviours.
std::vector<Link> game_weapons_of(const Edition& edition) {
    std::vector<Link> links;
    const StoredTable* weapons = edition.table("EquipParamWeapon");
    if (weapons == nullptr || !weapons->first_behavior) {
        return links;
    }
    for (std::size_t row = 0; row < weapons->rows.size(); ++row) {
        if (const DefId first = weapons->first_behavior(row); first != no_def) {
            links.push_back({{"behavior", first}, {"weapon", weapons->rows[row].id}});
        }
    }
    std::ranges::stable_sort(links, {}, &Link::from);
    return links;
}

/// Games other than Dark Souls 3 have no fighters that can be read, so theirs is the built-in one.
Result<Cast> defender_in(const formats::Sources& sources, const std::string& name) {
    const formats::Scene scene{.fighter = {{.kind = name}}};
    return cast_for(scene, sources).or_else([&](const Problem& problem) {
        return open_sources({})
            .and_then([&](const formats::Sources& pack) { return cast_for(scene, pack); })
            .map_error([&](const Problem&) { return problem; });
    });
}

} // namespace

bool Measure::differs() const {
    constexpr double hundredths = 100.0;
    return values[0] && values[1] ? std::round(*values[0] * hundredths) != std::round(*values[1] * hundredths)
                                  : values[0] != values[1];
}

bool Effect::differs() const {
    return std::ranges::any_of(measures, &Measure::differs);
}

bool is_called(const RowName& row, std::string_view id_or_name) {
    return id_or_name.empty() || same_name(row.name, id_or_name) || std::to_string(*row.id) == id_or_name;
}

Contest Contest::of(const Editions& editions, std::array<Catalog, 2> catalogs,
                    std::span<const RowId> changed) {
    Contest contest{editions, std::move(catalogs)};
    for (const Catalog& catalog : contest.catalogs) {
        std::ranges::copy(references_of(catalog.content()), std::back_inserter(contest.links));
    }
    Findings unused;
    std::ranges::copy_if(check_stored(editions.after, {}, unused), std::back_inserter(contest.links),
                         [](const Link& link) { return link.to.table != "bullet"; });
    std::vector<Link> backwards;
    for (const Link& link : contest.links) {
        if (link.from.table != "bullet" || link.to.table != "status") { // The range's dummy takes no status.
            backwards.push_back({link.to, link.from});
        }
    }
    contest.affected = reach(std::move(backwards), changed);
    contest.game_weapons = game_weapons_of(editions.after);
    return contest;
}

RowName Contest::name(RowId row) const {
    RowName name{std::string(row.table), row.id};
    for (const Edition* edition : {&editions.before, &editions.after}) {
        if (const StoredTable* table = edition->table_with(row)) {
            const std::string& stored = table->rows[table->index.at(row.id)].name;
            name = {table->name, row.id, stored.empty() ? name.name : stored};
        }
    }
    for (const Catalog& catalog : catalogs) {
        for_each_table(
            catalog.content(), [&]<class Def>(std::string_view table, const std::vector<Def>& rows) {
                const auto found =
                    table == row.table ? std::ranges::lower_bound(rows, row.id, {}, &Def::id) : rows.end();
                if (found != rows.end() && found->id == row.id && !found->name.empty()) {
                    name.name = found->name;
                }
            });
    }
    return name;
}

std::span<const Link> Contest::weapons_with(DefId behavior, DefId blocks) const {
    const DefId first = behavior / judges_in_block;
    const auto block_of = [](const Link& link) { return link.from.id / judges_in_block; };
    return {std::ranges::lower_bound(game_weapons, first, {}, block_of),
            std::ranges::lower_bound(game_weapons, first + blocks, {}, block_of)};
}

Result<Play> play_out(const Contest& contest, const PlaySettings& settings) {
    Play play;
    std::array<formats::Sources, 2> over_pack;
    std::vector<Cast> victims;
    for (const Edition* edition : {&contest.editions.before, &contest.editions.after}) {
        Result<formats::Sources> sources = open_over_pack(edition->paths);
        Result<Cast> victim = sources.and_then(
            [&](const formats::Sources& opened) { return defender_in(opened, settings.defender); });
        if (!victim) {
            return tl::unexpected(victim.error());
        }
        over_pack.at(victims.size()) = std::move(*sources);
        victims.push_back(std::move(*victim));
    }
    play.defender = fighter_text(victims[1], 0);
    return compare_shots(contest, settings, {victims[0], victims[1]}, play).map([&] {
        compare_melee(contest, settings, over_pack, play);
        return std::move(play);
    });
}

} // namespace riposte::cli::review
