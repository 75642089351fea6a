#include "range/picture.hpp"

#include "output/terminal.hpp"
#include "output/words.hpp"
#include "range/caption.hpp"
#include "range/view.hpp"

#include <fmt/core.h>
#include <glm/common.hpp>

#include <algorithm>
#include <map>

namespace riposte::cli {
namespace {

using svg::Element;
using svg::left;
using svg::page_width;
using svg::Point;
using svg::shorten;

constexpr float panel_width = page_width - left - 28.0F;
constexpr float line_height = 21.0F;

std::vector<Series> split_by_kind(const Run& run) {
    constexpr std::array<std::string_view, 8> palette{"#1f6fd0", "#ea7a0c", "#15936b", "#8a4fd0",
                                                      "#d2489b", "#0c9db5", "#9a6a2f", "#7d9414"};
    std::vector<Series> series;
    std::map<std::pair<DefId, bool>, std::size_t> indices;
    for (const Flight& flight : run.flights) {
        const auto [entry, is_new] = indices.try_emplace({flight.kind, flight.incoming}, series.size());
        if (is_new) {
            series.push_back({flight.kind, flight.incoming});
        }
        series[entry->second].flights.push_back(&flight);
    }
    for (std::size_t i = 0; i < series.size();
         ++i) { // A long chain runs through the hues, in order of birth.
        series[i].colour = series.size() <= palette.size()
                               ? std::string(palette.at(i))
                               : fmt::format("hsl({},68%,42%)", (570 - (i * 290 / series.size())) % 360);
    }
    return series;
}

struct Bounds {
    Vec3 low{0.0F};
    Vec3 high{0.0F};

    void include(Vec3 point, float radius) {
        low = glm::min(low, point - radius);
        high = glm::max(high, point + radius);
    }
};

Bounds bounds_of(const Report& report) {
    const RangeSettings& settings = report.range.settings();
    constexpr float half_height = range_size::figure_height / 2;
    Bounds bounds;
    const auto include_figure = [&](Vec3 feet) {
        bounds.include(feet + Vec3(0, half_height, 0), half_height);
    };
    include_figure(Vec3(0.0F));
    if (settings.target) {
        include_figure(*settings.target);
        include_figure(*settings.target + settings.walk * report.run.seconds);
    }
    for (const Flight& flight : report.run.flights) {
        for (const TrackPoint& point : flight.track) {
            bounds.include(point.position, point.radius);
        }
    }
    return bounds;
}

/// The side view above the top view, as large as they fit.
std::array<View, 2> lay_out(const Bounds& bounds, float top) {
    constexpr float padding = 64.0F;
    constexpr float tallest = 500.0F;
    constexpr float lowest = 150.0F;
    constexpr float largest_scale = 90.0F;
    const Vec3 extent = bounds.high - bounds.low;
    const float scale = std::min({(panel_width - padding) / extent.z,
                                  (tallest - padding) / std::max(extent.x, extent.y), largest_scale});
    const auto view = [&](bool from_side, float y, float metres) {
        const float height = std::round(std::max((metres * scale) + padding, lowest));
        return View{from_side, {left, y}, {panel_width, height}, (bounds.low + bounds.high) / 2.0F, scale};
    };
    const View side = view(true, top, extent.y);
    return {side, view(false, top + side.size.y + 56.0F, extent.x)};
}

/// Lists the kinds in columns, and returns the y below them.
float draw_legend(Element page, float y, const Catalog& catalog, std::span<const Series> series) {
    constexpr std::size_t letters_a_line = 132;
    constexpr std::size_t letters_besides_name = 10;
    const bool has_long_names = std::ranges::any_of(series, [&](const Series& one) {
        return bullet_label(catalog, one.kind).size() + letters_besides_name > letters_a_line / 3;
    });
    const std::size_t columns = has_long_names ? 2 : 3;
    constexpr std::size_t most_entries = 24;
    const std::size_t entries = std::min(series.size(), most_entries);
    const std::size_t lines = (entries + columns - 1) / columns;
    for (std::size_t i = 0; i < entries; ++i) {
        const std::size_t column = i / lines;
        const Point at(left + (static_cast<float>(column) * panel_width / static_cast<float>(columns)),
                       y + (static_cast<float>(i % lines) * line_height));
        if (i + 1 == entries && entries < series.size()) {
            page.text(at + Point(30, 4), fmt::format("and {} more kinds", series.size() - i));
            break;
        }
        const Series& one = series[i];
        page.line(at, at + Point(22, 0),
                  {{"stroke", one.colour},
                   {"stroke-width", 3.0F},
                   {"stroke-dasharray", one.incoming ? "5 3" : "none"}});
        page.text(
            at + Point(30, 4),
            shorten(bullet_label(catalog, one.kind), (letters_a_line / columns) - letters_besides_name) +
                (one.incoming ? ", incoming" : "") +
                (one.flights.size() > 1 ? fmt::format(" × {}", one.flights.size()) : ""));
    }
    return y + (static_cast<float>(lines) * line_height);
}

std::string summary_of(const Report& report) {
    std::string summary = totals_text(Totals(report.run));
    if (report.run.tracks_cut) {
        summary += "; too much to draw, so later paths are left out";
    }
    if (const std::string options = options_text(report.range, report.order); !options.empty()) {
        summary += "  ·  " + options;
    }
    return summary;
}

} // namespace

std::array<View, 2> views_of(const Report& report) {
    return lay_out(bounds_of(report), 100.0F);
}

void draw_key(Element page, float y, const RangeSettings& settings) {
    Point at(left + 8, y);
    const auto caption = [&](std::string_view text) {
        page.text(at + Point(15, 4), std::string(text), {{"fill", colour::muted}});
        at.x += 46.0F + (6.9F * static_cast<float>(text.size()));
    };
    const auto figure = [&](std::string_view fill, std::string_view text) {
        mark_figure(page, at - Point(0, 3), at + Point(0, 3), 4.5F, fill);
        caption(text);
    };
    const auto swatch = [&](std::string_view fill, std::string_view text) {
        page.rectangle(at - 7.0F, at + 7.0F, {{"fill", fill}});
        caption(text);
    };
    figure(colour::shooter, "shooter");
    if (settings.target) {
        figure(colour::dummy, settings.walk == Vec3(0.0F) ? "dummy" : "dummy, first and last");
    }
    if (settings.ground != Ground::none) {
        const std::string_view name = ground_names.at(static_cast<std::size_t>(settings.ground));
        swatch(colour::of(settings.ground), settings.ground == Ground::solid ? "ground" : name);
    }
    if (settings.wall) {
        swatch(colour::wall, "wall");
    }
    page.circle(at, 7.5F, {{"fill", colour::muted}, {"fill-opacity", 0.16F}, {"stroke", colour::muted}});
    caption("swept radius, ringed at the end");
    mark_hit(page, at);
    caption("hit");
    mark_impact(page, at, colour::muted);
    caption("struck the level");
}

std::string draw(const Report& report) {
    const svg::Document document(report.title, summary_of(report));
    const Element page = document.root();

    const std::vector<Series> series = split_by_kind(report.run);
    const std::array<View, 2> views = views_of(report);
    for (const View& view : views) {
        draw_view(page, view, report, series);
    }
    const float below_views = views.back().corner.y + views.back().size.y + 44.0F;
    const float key_y = draw_legend(page, below_views, report.range.catalog(), series) + 8.0F;
    draw_key(page, key_y, report.range.settings());

    return document.finish(key_y + 28.0F);
}

} // namespace riposte::cli
