// The paths of both sides of a shot, in one picture.

#include "output/terminal.hpp"
#include "range/caption.hpp"
#include "range/picture.hpp"
#include "review/play.hpp"

#include <fmt/core.h>

namespace riposte::cli::review {
namespace {

using svg::Point;

constexpr auto side_names = std::to_array<std::string_view>({"old", "new"});
constexpr auto side_colours = std::to_array<std::string_view>({"#1f6fd0", "#ea7a0c"});

/// A view would add up the hits of both sides in its labels, so they are told in the legend instead.
std::string draw_runs(const std::string& title, const Range& range, const std::array<Run, 2>& runs) {
    Report both{title, range};
    std::vector<Series> series;
    for (const std::size_t side : {1, 0}) { // The old side is dashed, and lies on top so that both show.
        const Run& run = runs.at(side);
        both.run.flights.insert(both.run.flights.end(), run.flights.begin(), run.flights.end());
        both.run.seconds = std::max(both.run.seconds, run.seconds);
        Series& paths =
            series.emplace_back(Series{.incoming = side == 0, .colour = std::string(side_colours.at(side))});
        std::ranges::transform(run.flights, std::back_inserter(paths.flights),
                               [](const Flight& each) { return &each; });
    }
    const std::string options = options_text(range, {});
    const svg::Document document(title, "Old and new paths" + (options.empty() ? "" : "  ·  " + options));
    svg::Element page = document.root();
    const std::array<View, 2> views = views_of(both);
    for (const View& view : views) {
        draw_view(page, view, both, series);
    }
    Point at(svg::left, views.back().corner.y + views.back().size.y + 44.0F);
    for (std::size_t side = 0; side < runs.size(); ++side, at.y += 21.0F) {
        const Run& run = runs.at(side);
        if (!run.hits.empty()) {
            std::ranges::for_each(
                views, [&](const View& view) { mark_hit(page, view.at(run.hits.front().event.point)); });
        }
        page.line(at, at + Point(22, 0),
                  {{"stroke", side_colours.at(side)},
                   {"stroke-width", 3.0F},
                   {"stroke-dasharray", side == 0 ? "5 3" : "none"}});
        page.text(at + Point(30, 4), fmt::format("{}: {}{}", side_names.at(side), totals_text(Totals(run)),
                                                 run.tracks_cut ? "; later paths are left out" : ""));
    }
    draw_key(page, at.y + 8.0F, range.settings());
    return document.finish(at.y + 36.0F);
}

} // namespace

Result<std::string> draw_overlay(const Contest& contest, const Effect& effect) {
    Trial trial = *effect.trial;
    for (std::optional<Order>& order : trial.orders) {
        if (order) {
            order->with_tracks = true;
        }
    }
    return Range::create(contest.catalogs[1], trial.settings).and_then([&](const Range& range) {
        return trial.fire(contest.catalogs).map([&](const Runs& runs) {
            return draw_runs(printable(effect.rows.front().text()), range,
                             {runs[0].value_or(Run{}), runs[1].value_or(Run{})});
        });
    });
}

} // namespace riposte::cli::review
