#include "range/stills.hpp"

#include "output/terminal.hpp"
#include "range/caption.hpp"
#include "range/view.hpp"

#include <riposte/looks.hpp>

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

namespace riposte::cli {
namespace {

using svg::Element;
using svg::Point;

constexpr std::size_t columns = 3;
constexpr std::size_t still_count = 6;
constexpr std::size_t most_strokes = 6000; ///< Of one still.
constexpr float gap = 10.0F;
constexpr float side = (svg::page_width - svg::left - 28.0F - (2.0F * gap)) / columns;
constexpr float top = 84.0F;

/// A bullet, a trail or a beam: a line with round ends.
struct Stroke {
    std::vector<Vec3> points;
    float width;
    Vec3 colour;
    float alpha;
};

struct Still {
    float seconds = 0.0F;
    std::uint32_t bullets = 0;
    std::vector<Stroke> strokes;
};

class Photographer {
public:
    explicit Photographer(float seconds) : interval_(seconds / (still_count + 1)) {}

    void watch(const Moment& moment) {
        trails_.record(*moment.world);
        if (stills.size() < still_count &&
            moment.seconds >= interval_ * static_cast<float>(stills.size() + 1)) {
            Still& still = stills.emplace_back(Still{moment.seconds});
            for (const BulletBatch& batch : moment.world->bullets()) {
                looks_.fill(*moment.world, batch);
                add(batch, moment.world->beams(), still);
            }
        }
    }

    std::vector<Still> stills;

private:
    void add(const BulletBatch& batch, std::span<const Beam> beams, Still& still) const {
        const BulletDef::Look::Trail& trail = batch.def->look.trail;
        still.bullets += batch.count;
        for (std::size_t i = 0; i < batch.count && still.strokes.size() < most_strokes; ++i) {
            const Vec3 colour(looks_.colour[0][i], looks_.colour[1][i], looks_.colour[2][i]);
            const float alpha = looks_.colour[3][i];
            const float width = 2.0F * batch.radius(i);
            if (const Trails::Points points = trails_.points(batch, i); trail.time > 0.0F) {
                still.strokes.push_back({{points.begin(), points.end()},
                                         trail.width > 0.0F ? trail.width : width / 2.0F,
                                         colour * trail.colour.rgb,
                                         0.5F * alpha * trail.colour.alpha});
            }
            for (const Beam& beam : batch.def->laser.length > 0.0F ? beams : std::span<const Beam>()) {
                if (beam.bullet.index == batch.indices[i]) {
                    still.strokes.push_back(
                        {{beam.from, beam.to}, beam.warning > 0.0F ? 0.0F : width, colour, alpha});
                }
            }
            const Vec3 direction(looks_.direction[0][i], looks_.direction[1][i], looks_.direction[2][i]);
            const Vec3 tail = direction * (batch.length * looks_.scale[i]);
            still.strokes.push_back({{batch.position[i], batch.position[i] - tail}, width, colour, alpha});
        }
    }

    float interval_;
    Trails trails_;
    BulletLooks looks_{};
};

/// From the shooter, so that nearly all is in the picture: a few strays must not shrink the rest.
float reach_of(std::span<const Still> stills) {
    std::vector<float> reaches{1.0F};
    for (const Still& still : stills) {
        for (const Stroke& stroke : still.strokes) {
            const Vec3 end = stroke.points.back();
            reaches.push_back(std::max(std::abs(end.x), std::abs(end.z)) + stroke.width);
        }
    }
    const auto most = reaches.begin() + (std::ssize(reaches) * 99 / 100);
    std::ranges::nth_element(reaches, most);
    return std::max(*most * 1.08F, 1.0F);
}

std::string colour_text(Vec3 colour) {
    const auto byte = [](float value) { return std::lround(255.0F * std::clamp(value, 0.0F, 1.0F)); };
    return fmt::format("#{:02x}{:02x}{:02x}", byte(colour.r), byte(colour.g), byte(colour.b));
}

void draw_range(Element panel, const View& view, const RangeSettings& settings, float seconds) {
    const auto figure = [&](Vec3 feet, std::string_view colour) {
        panel.circle(view.at(feet), range_size::figure_radius * view.scale,
                     {{"fill", "none"}, {"stroke", colour}});
    };
    panel.rectangle(Point(0.0F), view.size, {{"fill", "#10131f"}});
    figure(Vec3(0.0F), colour::shooter);
    if (settings.target) {
        figure(*settings.target + (settings.walk * seconds), colour::dummy);
    }
    if (settings.wall) {
        const float x = view.at({0.0F, 0.0F, *settings.wall}).x;
        panel.line({x, 0.0F}, {x, side}, {{"stroke", colour::wall}, {"stroke-width", 3.0F}});
    }
}

void draw_still(Element panel, const View& view, const Still& still) {
    Element strokes =
        panel.group({{"fill", "none"}, {"stroke-linecap", "round"}, {"stroke-linejoin", "round"}});
    for (const Stroke& stroke : still.strokes) {
        std::vector<Point> points(stroke.points.size());
        std::ranges::transform(stroke.points, points.begin(), [&](Vec3 point) { return view.at(point); });
        strokes.polyline(points, {{"stroke", colour_text(stroke.colour)},
                                  {"stroke-width", std::max(stroke.width * view.scale, 1.0F)},
                                  {"opacity", std::min(stroke.alpha, 1.0F)}});
    }
    panel.text({10.0F, 20.0F},
               fmt::format("{:.2f} s, {}{}", still.seconds, counted(still.bullets, "bullet"),
                           still.strokes.size() >= most_strokes ? " (not all drawn)" : ""),
               {{"fill", colour::shooter}});
}

} // namespace

Result<std::string> draw_stills(const Report& report) {
    Photographer photographer(report.run.seconds);
    return report.range.fire(report.order, [&](const Moment& moment) { photographer.watch(moment); })
        .map([&](const Run&) {
            const float reach = reach_of(photographer.stills);
            const View view{.from_side = false, .size = Point(side), .scale = side / (2.0F * reach)};
            const svg::Document document(report.title,
                                         fmt::format("{}  ·  from above, {:.1f} m across",
                                                     totals_text(Totals(report.run)), 2.0F * reach));
            for (std::size_t i = 0; i < photographer.stills.size(); ++i) {
                const Point corner = Point(svg::left, top) + (Point(i % columns, i / columns) * (side + gap));
                const Element panel = document.root().add(
                    "svg", {{"x", corner.x}, {"y", corner.y}, {"width", side}, {"height", side}});
                draw_range(panel, view, report.range.settings(), photographer.stills[i].seconds);
                draw_still(panel, view, photographer.stills[i]);
            }
            return document.finish(top + (2.0F * (side + gap)) + 18.0F);
        });
}

} // namespace riposte::cli
