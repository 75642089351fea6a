#include "output/terminal.hpp"
#include "review/play.hpp"

#include <riposte/frame_data.hpp>

#include <tbb/parallel_for.h>

#include <cmath>
#include <set>

namespace riposte::cli::review {
namespace {

template <class Def> const Def* row_in(const std::vector<Def>& rows, DefId id) {
    const auto found = std::ranges::equal_range(rows, id, {}, &Def::id);
    return found.empty() ? nullptr : &found.front();
}

/// What firing the row orders, if it fires anything.
std::optional<Order> order_of(const Content& content, RowId row) {
    const ActionDef* action = nullptr;
    for_each_table(content, [&]<class Def>(std::string_view table, const std::vector<Def>& rows) {
        if constexpr (std::is_same_v<Def, ActionDef>) {
            action = table == row.table ? row_in(rows, row.id) : action;
        }
    });
    if (action != nullptr && action->bullet.id != no_def) {
        return Order{.bullet = action->bullet.id, .side = action->side};
    }
    if (row.table == "bullet" && row_in(content.bullets, row.id) != nullptr) {
        return Order{.bullet = row.id};
    }
    if (row.table == "pattern" && row_in(content.patterns, row.id) != nullptr) {
        return Order{.pattern = row.id};
    }
    return {};
}

/// Gathers the affected rows that fire, so that each distinct shot is simulated once.
class ShotList {
public:
    explicit ShotList(const Contest& contest) : contest_(contest) {
        for (const Link& link : contest.links) {
            if (link.from.table == "bullet" || link.from.table == "pattern") {
                launched_.insert(link.to);
            }
        }
        // What players know best comes first, since a long list is cut.
        for (const std::string_view table : {"spell", "item", "pattern", "behavior", "bullet"}) {
            for (auto entry = contest.affected.lower_bound({table, INT32_MIN});
                 entry != contest.affected.end() && entry->first.table == table; ++entry) {
                add(entry->first, entry->second);
            }
        }
        std::ranges::stable_partition(
            shots, [](const Shot& shot) { return shot.trial.orders[0] && shot.trial.orders[1]; });
    }

    struct Shot {
        Trial trial;
        std::vector<RowId> rows;
        RowId cause;
    };
    std::vector<Shot> shots;

private:
    void add(RowId row, RowId cause) {
        const Trial trial{
            {order_of(contest_.catalogs[0].content(), row), order_of(contest_.catalogs[1].content(), row)}};
        const auto& [before, after] = trial.orders;
        if (!before && !after) {
            return;
        }
        const auto fired = [](const std::optional<Order>& order) {
            return order ? std::pair(order->bullet, order->pattern) : std::pair(no_def, no_def);
        };
        Key key{fired(before), fired(after), (after ? after : before)->side};
        if (row.table == "bullet" && !indices_.contains(key)) {
            std::get<Side>(key) = Side::npc;
            // A link in the middle of a chain is seen in the chain, unless it is the one that changed.
            if (!indices_.contains(key) && launched_.contains(row) && (cause != row || !before || !after)) {
                return;
            }
            std::get<Side>(key) = indices_.contains(key) ? Side::npc : Side::player;
        }
        const auto [entry, is_new] = indices_.try_emplace(key, shots.size());
        if (is_new) {
            shots.push_back({trial, {}, cause});
        }
        shots[entry->second].rows.push_back(row);
    }

    using Key = std::tuple<std::pair<DefId, DefId>, std::pair<DefId, DefId>, Side>;

    const Contest& contest_;
    std::set<RowId> launched_;
    std::map<Key, std::size_t> indices_;
};

/// The sums of a side's runs, one for each seed.
struct Tally {
    double runs = 0.0;
    double range = 0.0;
    double flight = 0.0;
    double lasts = 0.0;
    double spawned = 0.0;
    double runs_that_hit = 0.0;
    double first_hit = 0.0;
    double hits = 0.0;
    double damage = 0.0;
    double hurting_hits = 0.0;
    double taken = 0.0; ///< After the victim's defence.

    void add_free(const Run& run) {
        const auto most = [&](float (*of)(const Flight&)) {
            return run.flights.empty() ? 0.0F : of(*std::ranges::max_element(run.flights, {}, of));
        };
        runs += 1.0;
        range += most([](const Flight& each) { return length(Vec3(each.to.x, 0.0F, each.to.z)); });
        flight += most([](const Flight& each) { return each.parent ? 0.0F : each.ended - each.born; });
        lasts += most([](const Flight& each) { return each.ended; });
        spawned += static_cast<double>(run.flights.size() + run.dropped);
    }

    void add_aimed(const Run& run, const Cast& victim) {
        const AttackDef plain;
        const Stats stats = stats_of(victim.catalog, victim.fighter(0));
        runs_that_hit += run.hits.empty() ? 0.0 : 1.0;
        first_hit += run.hits.empty() ? 0.0F : run.hits.front().time;
        for (const Hit& hit : run.hits) {
            const Damage& dealt = hit.event.damage;
            const Elements power{dealt.physical, dealt.magic, dealt.fire, dealt.lightning, dealt.dark};
            hits += 1.0;
            damage += dealt.total();
            hurting_hits += dealt.total() > 0.0F ? 1.0 : 0.0;
            taken += damage_of({&plain, power, hit.event.physical_class}, stats);
        }
    }

    [[nodiscard]] std::vector<Measure> measures(std::size_t side, double health) const {
        const auto one = [&](Measure measure, double sum, double count) {
            measure.values.at(side) = count > 0.0 ? std::optional(sum / count) : std::nullopt;
            return measure;
        };
        const auto to_kill = [&](Measure measure, double count) {
            return taken > 0.0
                       ? one(std::move(measure), std::max(std::ceil(health * count / taken), 1.0), 1.0)
                       : measure;
        };
        return {one({"range_m", "range", "m"}, range, runs),
                one({"flight_s", "flight time", "s"}, flight, runs),
                one({"lasts_s", "lasts", "s"}, lasts, runs),
                one({"spawned", "bullets spawned"}, spawned, runs),
                one({"first_hit_s", "first hit", "s"}, first_hit, runs_that_hit),
                one({"hits", "hits"}, hits, runs),
                one({"damage", "damage"}, damage, runs),
                to_kill({"hits_to_kill", "hits to kill"}, hurting_hits),
                to_kill({"shots_to_kill", "shots to kill"}, runs)};
    }
    // How many of those need no dummy, and how many no attack.
    static constexpr std::size_t of_flight = 4;
    static constexpr std::size_t of_contact = 6;
};
using Tallies = std::array<Tally, 2>;

class Marksman {
public:
    Marksman(const Contest& contest, const RangeSettings& settings, const std::array<Cast, 2>& victims)
        : catalogs_(contest.catalogs), settings_(settings), victims_(victims) {}

    [[nodiscard]] Result<> measure(Effect& effect) const {
        Trial& trial = *effect.trial;
        trial.settings = settings_;
        trial.settings.hold = settings_.hold == 0.0F && repeats(trial) ? 1.0F : settings_.hold;
        trial.settings.target.reset();
        Tallies tallies;
        std::vector<Vec3> places;
        return plan(trial, places)
            .and_then([&] {
                return each_run(trial,
                                [&](const Run& run, std::size_t side) { tallies.at(side).add_free(run); });
            })
            .and_then([&] { return fire_at_dummy(trial, places, tallies); })
            .map([&] { effect.measures = measures_of(tallies); });
    }

private:
    /// The time between volleys shows only while the trigger is held.
    [[nodiscard]] bool repeats(const Trial& trial) const {
        const auto does = [&](std::size_t side) {
            const BulletDef* bullet =
                catalogs_.at(side).bullet(trial.orders.at(side).value_or(Order{}).bullet);
            return bullet != nullptr && bullet->emit.interval > 0.0F;
        };
        return does(0) || does(1);
    }

    [[nodiscard]] Result<> each_run(Trial trial,
                                    const std::function<void(const Run&, std::size_t side)>& take) const {
        Result<> fired;
        for (std::size_t i = 0; i < trial.seeds && fired; ++i, ++trial.settings.seed) {
            fired = trial.fire(catalogs_).map([&](const Runs& runs) {
                for (std::size_t side = 0; side < runs.size(); ++side) {
                    if (runs.at(side)) {
                        take(*runs.at(side), side);
                    }
                }
            });
        }
        return fired;
    }

    /// Sets the trial's number of seeds, and lists where the dummy may stand: if neither side hits it at its
    /// usual place, it moves to where the shot ends, and then ever nearer.
    [[nodiscard]] Result<> plan(Trial& trial, std::vector<Vec3>& places) const {
        constexpr std::size_t most_seeds = 16;
        constexpr std::size_t most_bullets = 4000; // Over all seeds. A larger shot evens itself out.
        Trial probe = trial;
        probe.seeds = 2;
        probe.settings.target = settings_.target;
        std::array<std::vector<std::vector<std::pair<Vec3, float>>>, 2> ends;
        const auto note_ends = [&](const Run& run, std::size_t side) {
            std::ranges::transform(run.flights, std::back_inserter(ends.at(side).emplace_back()),
                                   [](const Flight& each) { return std::pair(each.to, each.ended); });
        };
        return each_run(probe, note_ends).map([&] {
            for (const auto& side : ends) {
                if (!side.empty() && side[0] != side[1]) {
                    trial.seeds = std::clamp<std::size_t>(most_bullets / (side[0].size() + 1), 1, most_seeds);
                }
            }
            if (settings_.target) {
                places.push_back(*settings_.target);
            }
            const auto& last = (ends[0].empty() ? ends[1] : ends[0]).front();
            if (settings_.target == RangeSettings().target && !last.empty()) {
                const Vec3 feet(std::round(last.back().first.x), 0.0F, std::round(last.back().first.z));
                if (feet.z > 1.0F && feet.z < 1000.0F) {
                    places.push_back(feet);
                }
                places.emplace_back(0.0F, 0.0F, 4.0F);
                places.emplace_back(0.0F, 0.0F, 1.0F);
            }
        });
    }

    [[nodiscard]] Result<> fire_at_dummy(Trial& trial, std::span<const Vec3> places, Tallies& tallies) const {
        for (const Vec3 place : places) {
            trial.settings.target = place;
            Result<> fired = each_run(trial, [&](const Run& run, std::size_t side) {
                tallies.at(side).add_aimed(run, victims_.at(side));
            });
            if (!fired || tallies[0].hits + tallies[1].hits > 0.0) {
                return fired;
            }
        }
        trial.settings.target = settings_.target;
        return {};
    }

    [[nodiscard]] std::vector<Measure> measures_of(const Tallies& tallies) const {
        const auto of_side = [&](std::size_t side) {
            const Cast& victim = victims_.at(side);
            return tallies.at(side).measures(side, stats_of(victim.catalog, victim.fighter(0)).max_hp);
        };
        std::vector<Measure> measures = of_side(0);
        const std::vector<Measure> news = of_side(1);
        for (std::size_t i = 0; i < measures.size(); ++i) {
            measures[i].values[1] = news[i].values[1];
        }
        if (!settings_.target) {
            measures.resize(Tally::of_flight);
        } else if (catalogs_[0].content().attacks.empty() != catalogs_[1].content().attacks.empty()) {
            measures.resize(Tally::of_contact); // A lone table of bullets would seem to have lost its damage.
        }
        return measures;
    }

    const std::array<Catalog, 2>& catalogs_;
    const RangeSettings& settings_;
    const std::array<Cast, 2>& victims_;
};

Effect effect_of(const Contest& contest, const ShotList::Shot& shot) {
    Effect effect{.trial = shot.trial};
    std::set<RowId> weapons;
    for (const RowId row : shot.rows) {
        effect.rows.push_back(contest.name(row));
        for (const Link& link :
             row.table == "behavior" ? contest.weapons_with(row.id) : std::span<const Link>()) {
            weapons.insert(link.to);
        }
    }
    for (const RowId weapon : weapons) {
        effect.rows.push_back(contest.name(weapon));
    }
    if (std::ranges::count(shot.rows, shot.cause) == 0) {
        effect.because = contest.name(shot.cause);
    }
    return effect;
}

} // namespace

Result<Runs> Trial::fire(const std::array<Catalog, 2>& catalogs) const {
    Runs runs;
    for (std::size_t side = 0; side < runs.size(); ++side) {
        if (const std::optional<Order>& order = orders.at(side)) {
            Result<Run> run = Range::create(catalogs.at(side), settings).and_then([&](const Range& range) {
                return range.fire(*order);
            });
            if (!run) {
                return tl::unexpected(run.error());
            }
            runs.at(side) = std::move(*run);
        }
    }
    return runs;
}

Result<> compare_shots(const Contest& contest, const PlaySettings& settings,
                       const std::array<Cast, 2>& victims, Play& play) {
    std::vector<Effect> effects;
    const ShotList list(contest);
    for (const ShotList::Shot& shot : list.shots) {
        if (effects.size() == settings.most) {
            ++play.left_out;
        } else if (Effect effect = effect_of(contest, shot); std::ranges::any_of(
                       effect.rows, [&](const RowName& row) { return is_called(row, settings.subject); })) {
            effects.push_back(std::move(effect));
        }
    }
    const Marksman marksman(contest, settings.range, victims);
    std::vector<Result<>> results(effects.size());
    Progress progress("simulating", effects.size());
    tbb::parallel_for(std::size_t{0}, effects.size(), [&](std::size_t i) {
        results[i] = marksman.measure(effects[i]);
        progress.advance();
    });
    std::ranges::move(effects, std::back_inserter(play.effects));
    const auto failed = std::ranges::find_if(results, [](const Result<>& result) { return !result; });
    return failed != results.end() ? *failed : Result<>();
}

} // namespace riposte::cli::review
