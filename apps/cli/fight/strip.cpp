// A fight's key moments, side by side. Each is seen from the first fighter's sword side, a little from above.

#include "fight/log.hpp"
#include "output/svg.hpp"
#include "output/terminal.hpp"

#include <fmt/core.h>
#include <glm/common.hpp>

namespace riposte::cli {
namespace {

using svg::Element;
using svg::Point;

constexpr std::size_t columns = 3;
constexpr float gutter = 14.0F;
constexpr Point panel{(svg::page_width - (2 * svg::left) - (2 * gutter)) / columns, 230.0F};
constexpr float caption_height = 52.0F;
constexpr float headroom = 18.0F;    // For the bars.
constexpr float usual_scale = 80.0F; // Pixels a metre.
constexpr Vec3 up{0.0F, 1.0F, 0.0F};
constexpr std::string_view danger = "#e5484d";
constexpr std::string_view wall_shape = "#e0a800";

struct Paint {
    std::string_view fill;
    std::string_view edge;
};
constexpr Paint plain_paint{"#cbd2d9", "#616e7c"};
constexpr std::array<Paint, 4> paints{
    {{"#a9c7ee", "#27548f"}, {"#f3c89b", "#96520f"}, {"#b2dcc5", "#1f6b48"}, {"#d5c0ee", "#5f3a96"}}};

/// An orthographic view that fits the subjects of a still.
class Lens {
public:
    explicit Lens(const Still& still) {
        Vec3 line(0.0F, 0.0F, 1.0F);
        if (still.subjects > 1) {
            const Vec3 between =
                (still.actors[1].pose.position - still.actors[0].pose.position) * Vec3(1, 0, 1);
            line = length(between) > 0.01F ? normalize(between) : line;
        }
        right_ = rotation_about(up, -18.0F) * line;
        depth_ = rotation_about(right_, -12.0F) * cross(up, right_);
        above_ = cross(right_, depth_);
        fit(still);
    }

    [[nodiscard]] Point at(Vec3 point) const { return (panel / 2.0F) + ((flat(point) - centre_) * scale_); }
    [[nodiscard]] float size(float metres) const { return metres * scale_; }
    [[nodiscard]] float depth(Vec3 point) const { return dot(point, depth_); }
    [[nodiscard]] std::vector<Point> at(std::span<const Vec3> points) const {
        std::vector<Point> placed;
        std::ranges::transform(points, std::back_inserter(placed), [&](Vec3 point) { return at(point); });
        return placed;
    }

private:
    [[nodiscard]] Point flat(Vec3 point) const { return {dot(point, right_), -dot(point, above_)}; }

    void fit(const Still& still) {
        Point low(unlimited);
        Point high(-unlimited);
        const auto include = [&](Vec3 point, float radius) {
            low = glm::min(low, flat(point) - radius);
            high = glm::max(high, flat(point) + radius);
        };
        for (const Still::Actor& actor : std::span(still.actors).first(still.subjects)) {
            include(actor.pose.position, 0.25F);
            include(actor.pose.position + up * 2.0F, 0.25F);
            for (const Shape& capsule : actor.figure.capsules) {
                include(capsule.b, capsule.radius + 0.1F);
            }
            for (const Vec3 point : actor.figure.points[0]) {
                include(point, 0.1F);
            }
        }
        if (still.subjects > 0) {
            const Point fitting = (panel - Point(30.0F, headroom)) / (high - low);
            scale_ = std::min({usual_scale, fitting.x, fitting.y});
            centre_ = ((low + high) - Point(0.0F, headroom / scale_)) / 2.0F;
        }
    }

    Vec3 right_{0.0F};
    Vec3 above_{0.0F};
    Vec3 depth_{0.0F};
    Point centre_{0.0F};
    float scale_ = usual_scale;
};

/// Paints the things of one still from the farthest to the nearest.
class Painter {
public:
    Painter(Element frame, const Still& still) : frame_(frame), lens_(still) {}

    void add_block(const formats::Scene::Block& block) {
        for (const Quad& face : faces_of(block)) {
            frame_.polygon(lens_.at(face),
                           {{"fill", "#7b8794"}, {"fill-opacity", 0.12F}, {"stroke", "#9aa5b1"}});
        }
    }

    void add_actor(const Still::Actor& actor) {
        const Paint paint = actor.state ? paints.at(actor.index % paints.size()) : plain_paint;
        const Point feet = lens_.at(actor.pose.position);
        frame_.add("ellipse",
                   {{"cx", feet.x}, {"cy", feet.y}, {"rx", lens_.size(0.6F)}, {"ry", lens_.size(0.12F)}},
                   {{"fill", "#000"}, {"opacity", 0.08F}});
        for (const Shape& shape : actor.figure.capsules) {
            later((shape.a + shape.b) / 2.0F, [=, this] {
                capsule(shape, 1.0F, paint.edge, 1.0F);
                capsule(shape, 0.0F, paint.fill, 1.0F);
            });
        }
        add_weapon(actor.figure.points[0], paint);
        if (actor.state && !actor.state->is_two_handed) {
            add_weapon(actor.figure.points[1], paint);
        }
        for (const PlacedHitShape& hit : actor.figure.hit_shapes) {
            capsule(hit.shape, 0.0F, hit.hits_walls ? wall_shape : danger, 0.16F);
        }
        if (!actor.figure.hit_shapes.empty()) {
            add_trail(actor.trail);
        }
    }

    void add_bullet(const Shape& bullet) {
        later(bullet.b, [=, this] { capsule(bullet, 1.0F, "#8a4fd0", 0.5F); });
    }

    void finish() {
        std::ranges::stable_sort(strokes_, std::greater(), &Stroke::first);
        for (const Stroke& stroke : strokes_) {
            stroke.second();
        }
    }

    void mark(Vec3 point) {
        frame_.circle(lens_.at(point), 4.0F, {{"fill", danger}, {"stroke", "#fff"}, {"stroke-width", 1.5F}});
    }

private:
    using Stroke = std::pair<float, std::function<void()>>;

    void later(Vec3 place, std::function<void()> draw) {
        strokes_.emplace_back(lens_.depth(place), std::move(draw));
    }

    void capsule(const Shape& shape, float rim, std::string_view colour, float opacity) {
        frame_.line(lens_.at(shape.a), lens_.at(shape.b),
                    {{"stroke", colour},
                     {"stroke-width", 2 * (lens_.size(shape.radius) + rim)},
                     {"opacity", opacity}});
    }

    /// Its points in order: a line for a blade, and a face for a shield.
    void add_weapon(std::span<const Vec3> points, Paint paint) {
        if (!points.empty()) {
            later((points.front() + points[points.size() / 2]) / 2.0F, [=, this] {
                frame_.polygon(lens_.at(points), {{"fill", paint.edge},
                                                  {"fill-opacity", 0.75F},
                                                  {"stroke", colour::ink},
                                                  {"stroke-width", std::max(lens_.size(0.04F), 1.0F)}});
            });
        }
    }

    void add_trail(std::span<const std::array<Vec3, 2>> trail) {
        for (std::size_t i = 0; i < trail.size(); ++i) {
            frame_.line(lens_.at(trail[i][0]), lens_.at(trail[i][1]),
                        {{"stroke", colour::ink},
                         {"opacity", 0.4F * static_cast<float>(i + 1) / static_cast<float>(trail.size())}});
        }
    }

    Element frame_;
    Lens lens_;
    std::vector<Stroke> strokes_;
};

std::pair<std::string, std::string> caption_of(const Fight& fight, const Still& still) {
    if (!still.happening) {
        return {printable(still.caption), ""};
    }
    const Happening& happening = fight.happenings[*still.happening];
    const auto& strike = std::get<Strike>(happening.what);
    return {fmt::format("{}{}: {}{}",
                        happening.actor ? printable(fight.name_of(*happening.actor)) + ", " : "",
                        means_text(fight, happening),
                        outcome_names.at(static_cast<std::size_t>(strike.event.outcome)),
                        strike.event.damage > 0.0F ? fmt::format(" for {:.0f}", strike.event.damage) : ""),
            why_text(fight, strike)};
}

/// HP and stamina of one or two subjects, in the top corners.
void draw_bars(Element frame, const Still& still) {
    constexpr float width = 70.0F;
    for (std::size_t i = 0; still.subjects <= 2 && i < still.subjects; ++i) {
        const std::optional<FighterState>& state = still.actors[i].state;
        const auto bar = [&](float y, float value, float most, std::string_view colour) {
            const Point corner(i == 0 ? 8.0F : panel.x - width - 8.0F, y);
            frame.rectangle(corner, corner + Point(width, 4), {{"fill", "#d9dee4"}});
            if (value > 0.0F) {
                frame.rectangle(corner, corner + Point(width * value / most, 4), {{"fill", colour}});
            }
        };
        if (state) {
            bar(8.0F, state->vitals.hp, state->most.hp, danger);
            bar(14.0F, state->vitals.stamina, state->most.stamina, "#15936b");
        }
    }
}

void draw_still(Element page, Point corner, const Fight& fight, const Still& still) {
    Element frame =
        page.add("svg", {{"x", corner.x}, {"y", corner.y}, {"width", panel.x}, {"height", panel.y}},
                 {{"stroke-linecap", "round"}, {"stroke-linejoin", "round"}});
    frame.rectangle({0, 0}, panel, {{"fill", "#f5f7fa"}});
    Painter painter(frame, still);
    std::ranges::for_each(fight.scene.block, [&](const auto& block) { painter.add_block(block); });
    std::ranges::for_each(still.actors, [&](const Still::Actor& actor) { painter.add_actor(actor); });
    std::ranges::for_each(still.bullets, [&](const Shape& bullet) { painter.add_bullet(bullet); });
    painter.finish();
    if (still.happening) {
        painter.mark(std::get<Strike>(fight.happenings[*still.happening].what).event.point);
    }
    draw_bars(frame, still);

    const auto [what, why] = caption_of(fight, still);
    const float time = still.happening ? fight.happenings[*still.happening].time : still.time;
    page.text(corner + Point(0, panel.y + 17), svg::shorten(fmt::format("{:.2f} s · {}", time, what), 54));
    page.text(corner + Point(0, panel.y + 33), svg::shorten(why, 62),
              {{"fill", colour::muted}, {"font-size", 11.0F}});
}

} // namespace

std::string draw_strip(const Fight& fight, const std::string& title) {
    const svg::Document document(title, ending_text(fight));
    float bottom = 0.0F;
    for (std::size_t i = 0; i < fight.stills.size(); ++i) {
        const Point cell(i % columns, i / columns);
        const Point corner = Point(svg::left, 80.0F) + (cell * (panel + Point(gutter, caption_height)));
        draw_still(document.root(), corner, fight, fight.stills[i]);
        bottom = corner.y + panel.y + caption_height;
    }
    document.root().text(
        {svg::left, bottom + 8},
        "Bodies are their hurt capsules. Red: hit shapes, and the point of contact. Yellow: shapes "
        "that bounce off walls. Thin lines: the blade in the ticks before. Bars: HP and stamina.",
        {{"fill", colour::muted}, {"font-size", 11.0F}});
    return document.finish(bottom + 28.0F);
}

} // namespace riposte::cli
