#include "range/view.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

namespace riposte::cli {
namespace {

using namespace range_size;
using svg::Element;
using svg::Point;

constexpr std::string_view hit_colour = "#d1242f";

/// The least of 1, 2, 5, 10, 20... metres, or of their fractions, that leaves room for a label.
float grid_step(float scale) {
    const float least = 44.0F / scale;
    const float power = std::pow(10.0F, std::floor(std::log10(least)));
    for (const float factor : {1.0F, 2.0F, 5.0F}) {
        if (factor * power >= least) {
            return factor * power;
        }
    }
    return 10.0F * power;
}

/// Calls `visit(metres, pixel)` for each grid line across `axis`, which spans `pixels` of the view.
template <class Visit> void for_each_grid_line(const View& view, int axis, float pixels, Visit visit) {
    const float step = grid_step(view.scale);
    const float reach = pixels / 2 / view.scale;
    const long last = std::lround(std::floor((view.centre[axis] + reach) / step));
    for (long i = std::lround(std::ceil((view.centre[axis] - reach) / step)); i <= last; ++i) {
        const float metres = static_cast<float>(i) * step;
        visit(fmt::format("{:g}", metres), view.at(Vec3(metres)));
    }
}

void draw_grid(Element page, Element panel, const View& view) {
    const Point end = view.corner + view.size;
    Element lines = panel.group({{"stroke", colour::ink}, {"stroke-opacity", 0.08F}});
    Element labels = page.group({{"fill", colour::muted}, {"font-size", 11.0F}});
    for_each_grid_line(view, 2, view.size.x, [&](const std::string& metres, Point at) {
        lines.line({at.x, view.corner.y}, {at.x, end.y});
        labels.text({at.x, end.y + 15}, metres, {{"text-anchor", "middle"}});
    });
    for_each_grid_line(view, view.up_axis(), view.size.y, [&](const std::string& metres, Point at) {
        lines.line({view.corner.x, at.y}, {end.x, at.y});
        labels.text({view.corner.x - 7, at.y + 4}, metres, {{"text-anchor", "end"}});
    });
    page.text(view.corner - Point(0, 9), view.from_side ? "Side view" : "Top view",
              {{"font-weight", "bold"}});
    labels.text({end.x, view.corner.y - 9},
                view.from_side ? "metres ahead (z) and up (y)" : "metres ahead (z) and to the left (x)",
                {{"text-anchor", "end"}});
}

void draw_level(Element panel, const View& view, const RangeSettings& settings) {
    const Point end = view.corner + view.size;
    const float right = settings.ledge ? view.at({0, 0, *settings.ledge}).x : end.x;
    const auto fill_below = [&](float y, Ground ground) {
        const float top = view.at({0, y, 0}).y;
        panel.rectangle({view.corner.x, top}, {right, std::max(top, end.y)}, {{"fill", colour::of(ground)}});
        panel.line({view.corner.x, top}, {right, top}, {{"stroke", colour::muted}, {"stroke-opacity", 0.6F}});
    };
    if (settings.ground != Ground::none && !view.from_side) {
        panel.rectangle(view.corner, {right, end.y},
                        {{"fill", colour::of(settings.ground)}, {"opacity", 0.4F}});
    } else if (settings.ground != Ground::none) {
        fill_below(0.0F, settings.ground);
        if (settings.ground != Ground::solid) {
            fill_below(-water_depth, Ground::solid);
        }
    }
    if (settings.wall) {
        const Point top = view.at({0, wall_height, *settings.wall});
        const Point foot = view.at({0, -water_depth, *settings.wall});
        panel.line(view.from_side ? top : Point(top.x, view.corner.y),
                   view.from_side ? foot : Point(top.x, end.y),
                   {{"stroke", colour::wall}, {"stroke-width", 4.0F}});
    }
}

void draw_figure(Element panel, const View& view, Vec3 feet, std::string_view fill) {
    mark_figure(panel, view.at(feet + Vec3(0, figure_height - figure_radius, 0)),
                view.at(feet + Vec3(0, figure_radius, 0)), std::max(figure_radius * view.scale, 3.0F), fill);
}

void draw_figures(Element panel, const View& view, const Report& report) {
    const RangeSettings& settings = report.range.settings();
    draw_figure(panel, view, Vec3(0.0F), colour::shooter);
    if (!settings.target) {
        return;
    }
    const Vec3 last = *settings.target + settings.walk * report.run.seconds;
    if (last != *settings.target) {
        const Vec3 middle(0, figure_height / 2, 0);
        panel.line(view.at(*settings.target + middle), view.at(last + middle),
                   {{"stroke", colour::muted}, {"stroke-dasharray", "2 4"}});
        draw_figure(panel.group({{"opacity", 0.35F}}), view, *settings.target, colour::dummy);
    }
    draw_figure(panel, view, last, colour::dummy);
}

std::vector<Point> project(const View& view, std::span<const TrackPoint> track) {
    std::vector<Point> points;
    for (const TrackPoint& point : track) {
        points.push_back(view.at(point.position));
    }
    return points;
}

/// The space that a bullet swept.
void draw_sweep(Element layer, const View& view, std::span<const TrackPoint> track) {
    const auto differs = [&](const TrackPoint& point) { return point.radius != track.front().radius; };
    if (std::ranges::none_of(track, differs)) {
        layer.polyline(project(view, track), {{"stroke-width", 2 * track.front().radius * view.scale}});
        return;
    }
    for (std::size_t i = 1; i < track.size(); ++i) {
        layer.line(view.at(track[i - 1].position), view.at(track[i].position),
                   {{"stroke-width", 2 * track[i].radius * view.scale}});
    }
}

void draw_sweeps(Element panel, const View& view, const Series& series) {
    // The opacity is the group's, so that bullets of one kind do not darken each other.
    const Element layer = panel.group({{"stroke", series.colour}, {"opacity", 0.16F}});
    for (const Flight* flight : series.flights) {
        if (!flight->track.empty()) {
            draw_sweep(layer, view, flight->track);
        }
    }
}

bool struck_level(const Flight& flight) {
    return flight.end == EndReason::level || flight.end == EndReason::water || flight.end == EndReason::swamp;
}

void draw_paths(Element panel, const View& view, const Series& series) {
    const bool crowded = series.flights.size() > 40;
    Element layer = panel.group({{"stroke", series.colour}, {"stroke-opacity", crowded ? 0.6F : 1.0F}});
    Element paths = layer.group(
        {{"stroke-width", crowded ? 0.9F : 1.6F}, {"stroke-dasharray", series.incoming ? "5 4" : "none"}});
    Element rings = layer.group({{"stroke-width", 0.9F}, {"stroke-opacity", crowded ? 0.35F : 0.75F}});
    for (const Flight* flight : series.flights) {
        if (flight->track.empty()) {
            continue;
        }
        const Point end = view.at(flight->track.back().position);
        paths.polyline(project(view, flight->track));
        rings.circle(end, flight->track.back().radius * view.scale);
        if (struck_level(*flight) && flight->track.back().position == flight->to) {
            mark_impact(layer, end, series.colour);
        } else {
            layer.circle(end, crowded ? 1.2F : 2.0F, {{"fill", series.colour}, {"stroke", "none"}});
        }
    }
}

/// Hits that are too close together to be labelled one by one.
struct HitCluster {
    Point at;
    std::size_t count = 0;
    double damage = 0.0;
};

void draw_hits(Element panel, const View& view, const Report& report) {
    std::vector<HitCluster> clusters;
    std::vector<Point> marks;
    for (const Hit& hit : report.run.hits) {
        const Point at = view.at(hit.event.point);
        auto cluster = std::ranges::find_if(
            clusters, [&](const HitCluster& other) { return glm::distance(other.at, at) < 110.0F; });
        if (cluster == clusters.end()) {
            cluster = clusters.insert(cluster, {at});
        }
        ++cluster->count;
        cluster->damage += hit.event.damage.total();
        if (std::ranges::none_of(marks, [&](Point other) { return glm::distance(other, at) < 5.0F; })) {
            marks.push_back(at);
            mark_hit(panel, at);
        }
    }
    if (!view.from_side) {
        return;
    }
    const Vec3 feet = report.range.settings().target.value_or(Vec3(0.0F));
    const float heads = view.at(feet + Vec3(0, figure_height, 0)).y;
    Element labels = panel.group({{"font-weight", "bold"}, {"font-size", 12.0F}, {"text-anchor", "middle"}});
    for (const HitCluster& cluster : clusters) {
        const std::string text =
            fmt::format("{}{:.0f} damage", cluster.count > 1 ? fmt::format("{} hits, ", cluster.count) : "",
                        cluster.damage);
        const float half = 4.0F * static_cast<float>(text.size());
        const Point at(std::clamp(cluster.at.x, view.corner.x + half, view.corner.x + view.size.x - half),
                       std::max(std::min(cluster.at.y, heads) - 12, view.corner.y + 16));
        labels.text(at, text, {{"stroke", "#fff"}, {"stroke-width", 4.0F}, {"stroke-opacity", 0.85F}});
        labels.text(at, text, {{"fill", hit_colour}});
    }
}

} // namespace

std::string_view colour::of(Ground ground) {
    constexpr std::array<std::string_view, 4> colours{"#e6e1d6", "#fff", "#c5e1f5", "#cfdcb0"};
    return colours.at(static_cast<std::size_t>(ground));
}

void mark_hit(Element parent, Point at) {
    parent.add("path", {{"d", "M0-8 2-2 8 0 2 2 0 8-2 2-8 0-2-2Z"},
                        {"transform", fmt::format("translate({:.2f} {:.2f})", at.x, at.y)},
                        {"fill", hit_colour},
                        {"stroke", "#fff"}});
}

void mark_impact(Element parent, Point at, std::string_view colour) {
    parent.add("path", {{"d", fmt::format("M{:.2f} {:.2f}m-3-3 6 6m0-6-6 6", at.x, at.y)},
                        {"stroke", colour},
                        {"stroke-width", 1.5F}});
}

void mark_figure(Element parent, Point top, Point bottom, float radius, std::string_view colour) {
    parent.rectangle(top - radius, bottom + radius,
                     {{"rx", radius}, {"fill", colour}, {"stroke", colour::ink}, {"stroke-opacity", 0.6F}});
}

void draw_view(Element page, const View& view, const Report& report, std::span<const Series> series) {
    const Point end = view.corner + view.size;
    const std::string id = view.from_side ? "side" : "top";
    page.add("clipPath", {{"id", id}}).rectangle(view.corner, end);
    const Element panel = page.group({{"clip-path", "url(#" + id + ")"},
                                      {"fill", "none"},
                                      {"stroke-linecap", "round"},
                                      {"stroke-linejoin", "round"}});
    draw_level(panel, view, report.range.settings());
    draw_grid(page, panel, view);
    for (const Series& one : series) {
        draw_sweeps(panel, view, one);
    }
    draw_figures(panel, view, report);
    for (const Series& one : series) {
        draw_paths(panel, view, one);
    }
    draw_hits(panel, view, report);
    page.rectangle(view.corner, end, {{"fill", "none"}, {"stroke", "#c3cad2"}});
}

} // namespace riposte::cli
