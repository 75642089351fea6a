#include "output/terminal.hpp"
#include "output/words.hpp"
#include "range/caption.hpp"
#include "range/chain.hpp"
#include "range/report.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>

namespace riposte::cli {
namespace {

/// "0.50" or "0.50-1.25"
std::string span_text(const Run& run, const Branch& branch, float Flight::* member) {
    const auto value = [&](std::size_t flight) { return run.flights[flight].*member; };
    const auto [least, most] = std::ranges::minmax(branch.flights, {}, value);
    const std::string low = fmt::format("{:.2f}", value(least));
    const std::string high = fmt::format("{:.2f}", value(most));
    return low == high ? low : low + "-" + high;
}

/// "expired" or "7 expired, 5 level"
std::string ends_text(const Run& run, const Branch& branch) {
    std::map<std::string_view, std::size_t> counts;
    for (const std::size_t flight : branch.flights) {
        ++counts[end_name(run.flights[flight].end)];
    }
    Row parts;
    for (const auto& [name, count] : counts) {
        parts.push_back(counts.size() == 1 ? std::string(name) : fmt::format("{} {}", count, name));
    }
    return fmt::to_string(fmt::join(parts, ", "));
}

Row branch_row(const Report& report, const Branch& branch, const std::string& stem) {
    const Run& run = report.run;
    std::size_t hits = 0;
    double damage = 0.0;
    for (const std::size_t flight : branch.flights) {
        hits += run.flights[flight].hits;
        damage += run.flights[flight].damage;
    }
    return {std::to_string(branch.flights.size()),
            span_text(run, branch, &Flight::born),
            span_text(run, branch, &Flight::ended),
            span_text(run, branch, &Flight::path),
            ends_text(run, branch),
            hits > 0 ? std::to_string(hits) : "-",
            hits > 0 ? fmt::format("{:.0f}", damage) : "-",
            stem + bullet_label(report.range.catalog(), branch.kind) + (branch.loops ? " (in a cycle)" : "") +
                (branch.incoming && !branch.parent ? " (incoming)" : "")};
}

void print_chain(const Report& report) {
    constexpr std::size_t steepest_stairs = 6; // Deeper than this, an only child stays under its parent.
    struct Line {
        std::size_t branch;
        std::size_t depth;
        std::string stem;   // Before its own name.
        std::string margin; // Before the stems of its children.
    };
    const std::vector<Branch> branches = fold_chain(report.run);
    std::vector<Line> waiting; // A chain can be too deep for recursion.
    for (std::size_t i = branches.size(); i-- > 0;) {
        if (!branches[i].parent) {
            waiting.push_back({i, 0});
        }
    }
    std::vector<Row> rows{{"count", "born s", "ended s", "path m", "end", "hits", "damage", "bullet"}};
    while (!waiting.empty()) {
        const Line line = std::move(waiting.back());
        waiting.pop_back();
        const Branch& branch = branches[line.branch];
        rows.push_back(branch_row(report, branch, line.stem));
        if (branch.children.size() == 1 && line.depth >= steepest_stairs) {
            waiting.push_back({branch.children[0], line.depth, line.margin + "↳ ", line.margin});
            continue;
        }
        for (std::size_t i = branch.children.size(); i-- > 0;) {
            const bool last = i + 1 == branch.children.size();
            waiting.push_back({branch.children[i], line.depth + 1, line.margin + (last ? "└ " : "├ "),
                               line.margin + (last ? "  " : "│ ")});
        }
    }
    print_table(">>>><>>", rows);
}

/// "300 fire, 40 stamina, effect 1200"
std::string dealt_text(const BulletDef& bullet, const Damage& damage) {
    Row parts;
    for (const auto& [name, member] : damage_parts) {
        if (damage.*member != 0.0F) {
            parts.push_back(fmt::format("{:.4g} {}", damage.*member, name));
        }
    }
    for (const Ref& effect : bullet.hit.effects) {
        parts.push_back("effect " + label(effect.id, effect.name));
    }
    return parts.empty() ? "harmless" : fmt::to_string(fmt::join(parts, ", "));
}

void print_hits(const Report& report) {
    constexpr std::size_t most_shown = 16;
    const Catalog& catalog = report.range.catalog();
    const std::span<const Hit> hits = report.run.hits;
    std::vector<Row> rows{{"hit s", "on", "damage", "by"}};
    for (const Hit& hit : hits.first(std::min(hits.size(), most_shown))) {
        rows.push_back({fmt::format("{:.2f}", hit.time),
                        report.run.flights[hit.flight].incoming ? "shooter" : "dummy",
                        fmt::format("{:.0f}", hit.event.damage.total()),
                        bullet_label(catalog, hit.event.kind) + ": " +
                            dealt_text(*catalog.bullet(hit.event.kind), hit.event.damage)});
    }
    print_table("><>", rows);
    if (hits.size() > most_shown) {
        fmt::print("Later hits are left out; --json lists them.\n");
    }
}

/// Explains a miss where the reason is plain.
void print_shortfall(const Report& report) {
    const RangeSettings& settings = report.range.settings();
    const Run& run = report.run;
    if (!settings.target || settings.walk != Vec3(0.0F) || !run.finished || run.tracks_cut) {
        return;
    }
    float reach = 0.0F;
    for (const Flight& flight : run.flights) {
        for (const TrackPoint& point : flight.track) {
            reach = std::max(reach, point.position.z + point.radius);
        }
    }
    if (reach < settings.target->z - range_size::figure_radius) {
        fmt::print(
            "\nIt falls short of the dummy: it reaches {:.1f} m ahead. --target X,Y,Z moves the dummy.\n",
            reach);
    }
}

} // namespace

void print_run(const Report& report) {
    const std::string options = options_text(report.range, report.order);
    fmt::print("{}{}\n\n", report.title, options.empty() ? "" : " (" + options + ")");
    print_chain(report);
    if (!report.run.hits.empty()) {
        fmt::print("\n");
        print_hits(report);
    } else {
        print_shortfall(report);
    }
    fmt::print("\n{}. Hash {}.\n", totals_text(Totals(report.run)), hash_text(report.run.hash));
}

void print_rows(const Catalog& catalog, std::span<const Totals> rows) {
    std::vector<Row> table{{"spawned", "dropped", "hits", "damage", "lasted s", "bullet"}};
    for (std::size_t i = 0; i < rows.size(); ++i) {
        const Totals& row = rows[i];
        const BulletDef& bullet = catalog.content().bullets[i];
        table.push_back({std::to_string(row.spawned), std::to_string(row.dropped), std::to_string(row.hits),
                         fmt::format("{:.0f}", row.damage),
                         fmt::format("{}{:.2f}", row.finished ? "" : ">", row.seconds),
                         label(bullet.id, bullet.name)});
    }
    print_table(">>>>>", table);
    const Totals all = sum(rows);
    fmt::print("\n{}: {}, {} dropped, {}. Hash {}.\n", counted(rows.size(), "row"),
               counted(all.spawned, "bullet"), all.dropped, counted(all.hits, "hit"), hash_text(all.hash));
}

} // namespace riposte::cli
