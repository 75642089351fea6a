// The timelines of a move sheet, one under another.

#include "fight/moves.hpp"
#include "output/svg.hpp"
#include "output/terminal.hpp"

#include <fmt/core.h>

#include <cmath>

namespace riposte::cli {
namespace {

using svg::Element;
using svg::Point;

constexpr float chart_left = svg::left + 195.0F;
constexpr float chart_width = svg::page_width - chart_left - 160.0F;
constexpr float chart_top = 136.0F;
constexpr float row_height = 44.0F;
constexpr float lane_height = 3.0F;
constexpr float bar_height = 11.0F;
constexpr float longest = 4.0F; // Seconds. A clip that goes on is cut off.

/// Lane 0 is the clip's bar. Thin lanes lie above and below it.
struct Band {
    std::string_view name;
    WindowType type;
    int lane;
    std::string_view colour;
    Act act = Act::any;
};

constexpr auto bands = std::to_array<Band>({
    {"invulnerable", WindowType::invulnerable, 0, "#6fa8ef"},
    {"guard", WindowType::guard, 0, "#9aa5b1"},
    {"attack", WindowType::attack, 0, "#e5484d"},
    {"critical", WindowType::critical, 0, "#8c1d2f"},
    {"parry", WindowType::parry, 0, "#e0a800"},
    {"bullet", WindowType::bullet, 0, "#d2489b"},
    {"cast", WindowType::cast, 0, "#8a4fd0"},
    {"can be parried", WindowType::parryable, -1, "#e0a800"},
    {"hyper armour", WindowType::toughness, -2, "#5f3a96"},
    {"status, such as a charge", WindowType::status, -3, "#f0a070"},
    {"presses are kept", WindowType::buffer, 1, "#b8c2cc", Act::light},
    {"may attack", WindowType::cancel, 2, "#15936b", Act::light},
    {"may dodge", WindowType::cancel, 3, "#1f6fd0", Act::dodge},
    {"may walk", WindowType::cancel, 4, "#52606d", Act::move},
});

class Chart {
public:
    Chart(Element page, const MoveSheet& sheet) : page_(page) {
        for (const MoveSheet::Line& line : sheet.lines) {
            seconds_ = std::max(seconds_, line.data.duration <= longest ? line.data.duration : 0.0F);
        }
    }

    void draw_axis(float bottom) {
        for (int frame = 0; static_cast<float>(frame) <= seconds_ * frames_a_second; frame += 10) {
            const float at = x(static_cast<float>(frame) / frames_a_second);
            page_.line({at, chart_top - 4}, {at, bottom}, {{"stroke", "#e4e7eb"}});
            page_.text({at, chart_top - 9}, std::to_string(frame),
                       {{"text-anchor", "middle"}, {"fill", colour::muted}});
        }
    }

    void draw_line(const MoveSheet::Line& line, float top) {
        const float y = top + 13.0F;
        page_.text({svg::left, y + 10}, svg::shorten(printable(line.data.move->name), 29));
        page_.rectangle({x(0), y}, {x(line.data.duration), y + bar_height}, {{"fill", "#edf0f4"}});
        for (const Band& band : bands) {
            for (const WindowData& data : line.data.windows) {
                const Window& window = *data.window;
                if (window.type == band.type && window.state == 0 &&
                    (band.act == Act::any || lets(window.allows, band.act))) {
                    draw_band(band, y, window.start, data.end);
                }
            }
        }
        page_.text({chart_left + chart_width + 12, y + 10},
                   fmt::format("{}cost {:.3g}",
                               line.matchup ? fmt::format("{:.1f} HP, ", line.matchup->damage) : "",
                               line.data.stamina),
                   {{"fill", colour::muted}});
    }

    void draw_legend() {
        constexpr std::size_t columns = 7;
        for (std::size_t i = 0; i < bands.size(); ++i) {
            const Point cell(i % columns, i / columns);
            const Point at =
                Point(svg::left, 82.0F) + (cell * Point(126.0F, 19.0F)) + Point(i % columns > 2 ? 40 : 0, 0);
            const Point half(0.0F, (bands.at(i).lane == 0 ? bar_height : lane_height) / 2);
            page_.rectangle(at - half, at + half + Point(16, 0), {{"fill", bands.at(i).colour}});
            page_.text(at + Point(21, 4), std::string(bands.at(i).name), {{"font-size", 11.5F}});
        }
    }

private:
    [[nodiscard]] float x(float seconds) const {
        return chart_left + (chart_width * std::min(seconds / seconds_, 1.0F));
    }

    void draw_band(const Band& band, float y, float start, float end) {
        const float top = y + (static_cast<float>(band.lane) * (lane_height + 0.5F)) +
                          (band.lane > 0 ? bar_height - lane_height : 0);
        page_.rectangle({x(start), top},
                        {std::max(x(end), x(start) + 2), top + (band.lane == 0 ? bar_height : lane_height)},
                        {{"fill", band.colour}});
    }

    Element page_;
    float seconds_ = 1.0F;
};

} // namespace

std::string draw_chart(const MoveSheet& sheet) {
    const svg::Document document(sheet.title(), sheet.summary());
    const auto top_of = [](std::size_t row) { return chart_top + (static_cast<float>(row) * row_height); };
    Chart chart(document.root(), sheet);
    chart.draw_legend();
    chart.draw_axis(top_of(sheet.lines.size()));
    for (std::size_t i = 0; i < sheet.lines.size(); ++i) {
        chart.draw_line(sheet.lines[i], top_of(i));
    }
    return document.finish(top_of(sheet.lines.size()) + 24.0F);
}

} // namespace riposte::cli
