#include "range/fire.hpp"

#include "command.hpp"
#include "output/terminal.hpp"
#include "output/words.hpp"
#include "range/caption.hpp"
#include "range/picture.hpp"
#include "range/stills.hpp"
#include "source.hpp"
#include "warnings.hpp"

#include <riposte/formats/files.hpp>

#include <tbb/parallel_for.h>

#include <algorithm>
#include <cctype>

namespace riposte::cli {
namespace {

template <class Def> Subject subject(std::string_view table, const Def& row, const Order& order) {
    std::string title = std::string(table) + " " + label(row.id, row.name);
    title.front() = static_cast<char>(std::toupper(title.front()));
    return {title, row_place(table, row), order};
}

Result<Subject> action_subject(std::string_view table, const Result<ActionDef>& found) {
    return found.map([&](const ActionDef& action) {
        return subject(table, action, {.bullet = action.bullet.id, .side = action.side});
    });
}

Result<Run> fire_with_progress(const Range& range, const Order& order) {
    Progress progress("firing", range.settings().ticks());
    return range.fire(order, [&](const Moment&) { progress.advance(); });
}

Result<> write_picture(const Report& report, const std::filesystem::path& file) {
    if (file.empty()) {
        return {};
    }
    if (!is_film(file)) {
        return (report.order.pattern != no_def ? draw_stills(report) : draw(report))
            .and_then([&](const std::string& svg) { return formats::write_file(file, svg); });
    }
    return film({.file = file, .title = report.title}, [&](const Watch& watch) {
        return report.range.fire(report.order, watch).map([](const Run&) {});
    });
}

Result<> fire_one(const Range& range, const FireOptions& options, DefId incoming,
                  std::span<const Problem> warnings) {
    const Result<Subject> found = find_subject(range.catalog(), options.via, options.name);
    if (!found) {
        warn_about({}, warnings); // A table that could not be read may be the cause.
        return tl::unexpected(found.error());
    }
    std::vector<std::string> places =
        chain_places(range.catalog(), {found->order.bullet, incoming}, found->order.pattern);
    places.push_back(found->place);
    warn_about(places, warnings);
    if (found->order.bullet == no_def && found->order.pattern == no_def) {
        return fail(found->place, "it fires no bullet", "choose one that does");
    }

    Order order = found->order;
    order.side = options.shooter.value_or(order.side);
    order.incoming = incoming;
    order.with_tracks = true;
    return fire_with_progress(range, order).and_then([&](Run run) {
        const Report report{found->title, range, order, std::move(run)};
        return write_picture(report, options.picture).map([&] {
            options.json ? print_run_json(report) : print_run(report);
        });
    });
}

Result<std::vector<Totals>> fire_each_row(const Range& range, const Order& common) {
    const std::vector<BulletDef>& bullets = range.catalog().content().bullets;
    std::vector<Result<Totals>> results(bullets.size());
    Progress progress("firing", bullets.size());
    tbb::parallel_for(std::size_t{0}, bullets.size(), [&](std::size_t row) {
        Order order = common;
        order.bullet = bullets[row].id;
        results[row] = range.fire(order).map([](const Run& run) { return Totals(run); });
        progress.advance();
    });
    std::vector<Totals> rows;
    for (const Result<Totals>& result : results) {
        if (!result) {
            return tl::unexpected(result.error());
        }
        rows.push_back(*result);
    }
    return rows;
}

Result<> fire_all(const Range& range, const FireOptions& options, DefId incoming,
                  std::span<const Problem> warnings) {
    std::ranges::for_each(warnings, warn);
    if (range.catalog().content().bullets.empty()) {
        return fail("", "the content has no bullet at all", "`riposte show` lists what a file holds");
    }
    return fire_each_row(range, {.side = options.shooter.value_or(Side::player), .incoming = incoming})
        .map([&](const std::vector<Totals>& rows) {
            options.json ? print_rows_json(range.catalog(), rows) : print_rows(range.catalog(), rows);
        });
}

void declare_subject(Command& command, FireOptions& options) {
    command.group("What to fire (one of these, by id or name)");
    const auto add = [&](const std::string& option, Via via, const std::string& help) {
        command.option(option, "ID", help, [via, &options](const std::string& name) {
            options.via = via;
            options.name = name;
        });
    };
    add("--bullet", Via::bullet, "A bullet");
    add("--spell", Via::spell, "The bullet of a spell (a Magic row)");
    add("--item", Via::item, "The bullet of an item (a goods row)");
    add("--behavior", Via::behavior, "The bullet of a behaviour row");
    add("--pattern", Via::pattern, "A pattern. An endless one runs for --hold seconds (3)");
    command.flag("--all", options.all, "Every bullet, each on a range of its own");
    command.excludes("--all", "-o");
    command.exactly_one_of({"--bullet", "--spell", "--item", "--behavior", "--pattern", "--all"});
}

} // namespace

Result<Subject> find_subject(const Catalog& catalog, Via via, std::string_view id_or_name) {
    switch (via) {
    case Via::spell:
        return action_subject("spell", catalog.find_spell(id_or_name));
    case Via::item:
        return action_subject("item", catalog.find_item(id_or_name));
    case Via::behavior:
        return action_subject("behavior", catalog.find_behavior(id_or_name));
    case Via::pattern:
        return catalog.find<PatternDef>(id_or_name).map([](const PatternDef* row) {
            return subject("pattern", *row, {.pattern = row->id});
        });
    case Via::bullet:
        break;
    }
    return catalog.find_bullet(id_or_name).map([&](DefId id) {
        return subject("bullet", *catalog.bullet(id), {.bullet = id});
    });
}

Result<> fire(const FireOptions& options) {
    std::vector<Problem> warnings;
    const Result<Range> range =
        (is_film(options.picture) ? open_with_effects : open_sources)(options.source)
            .and_then([&](const formats::Sources& sources) { return sources.catalog(warnings); })
            .and_then([&](const Catalog& catalog) { return Range::create(catalog, options.range); });
    if (!range) {
        return tl::unexpected(range.error());
    }
    const Catalog& catalog = range->catalog();
    warnings.insert(warnings.end(), catalog.warnings().begin(), catalog.warnings().end());
    return (options.incoming ? catalog.find_bullet(*options.incoming) : no_def).and_then([&](DefId incoming) {
        return (options.all ? fire_all : fire_one)(*range, options, incoming, warnings);
    });
}

void declare_range(Command& command, RangeSettings& range) {
    command.group("The range");
    command.choice<Ground>("--ground", range.ground, ground_names, "What lies at y = 0 (solid)");
    command.number("--ledge", "Z", range.ledge, -farthest, farthest, "End the ground this far ahead");
    command.number("--wall", "Z", range.wall, -farthest, farthest, "Put a wall 3 m high this far ahead");
    command.option("--target", "none|X,Y,Z", "Where the dummy's feet are (0,0,10)",
                   [&](const std::string& text) {
                       range.target = text == "none" ? std::nullopt : std::optional(parse_vector(text));
                   });
    command.option("--walk", "X,Y,Z", "The dummy's velocity in m/s",
                   [&](const std::string& text) { range.walk = parse_vector(text); });
    command.number("--hold", "SECONDS", range.hold, 0.0F, 3600.0F, "Keep the trigger down (one volley)");
    command.number("--stat", "N", range.stat, 0, 1'000'000,
                   "The shooter's stat, which sets the count of orbs");
    command.number("--muzzles", "N", range.muzzles, 1U, 64U,
                   "Muzzles side by side, for bullets that use all (1)");
    command.clock(range, UINT64_MAX);
    command.number("--max-bullets", "N", range.max_bullets, 1U, 1'000'000U,
                   "Drop a run's later bullets (20000)");
}

void declare_fire(Command& command) {
    static constexpr std::array<std::string_view, 2> sides{"player", "npc"};
    FireOptions& options = command.runs(fire);
    command.sources(options.source);
    command.json(options.json);
    command.picture(options.picture, Draws::both, "Draw the shot");
    declare_subject(command, options);
    declare_range(command, options.range);
    command.choice<Side>("--shooter", options.shooter, sides, "Whose attack table to use");
    command.text("--incoming", "ID", options.incoming, "A bullet that the dummy fires at the shooter");
    command.examples({R"(fire --spell "Cinder Bloom" -o bloom.svg)",
                      R"(fire --spell "Storm Javelin" --ground water --json)",
                      "fire --pattern Galaxy -o galaxy.svg",
                      "fire GameParam.parambnd.dcx --spell 4500 --target 2,0,8",
                      "fire GameParam.parambnd.dcx my-changes.toml --all"});
}

} // namespace riposte::cli
