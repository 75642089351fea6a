#include "fire.hpp"

#include "picture.hpp"
#include "source.hpp"
#include "terminal.hpp"
#include "warnings.hpp"
#include "words.hpp"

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
    if (!is_film(file)) {
        return file.empty() ? Result<>() : formats::write_file(file, draw(report));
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
    std::vector<std::string> places = chain_places(range.catalog(), {found->order.bullet, incoming});
    places.push_back(found->place);
    warn_about(places, warnings);
    if (found->order.bullet == no_def) {
        return fail(found->place, "it fires no bullet", "choose one that does");
    }

    const Order order{.bullet = found->order.bullet,
                      .side = options.shooter.value_or(found->order.side),
                      .incoming = incoming,
                      .with_tracks = true};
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

} // namespace

Result<Subject> find_subject(const Catalog& catalog, Via via, std::string_view id_or_name) {
    switch (via) {
    case Via::spell:
        return action_subject("spell", catalog.find_spell(id_or_name));
    case Via::item:
        return action_subject("item", catalog.find_item(id_or_name));
    case Via::behavior:
        return action_subject("behavior", catalog.find_behavior(id_or_name));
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

} // namespace riposte::cli
