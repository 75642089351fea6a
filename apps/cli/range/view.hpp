#pragma once

// One panel of a picture: the range seen from the side or from above.

#include "output/svg.hpp"
#include "range/report.hpp"

namespace riposte::cli {

namespace colour {
inline constexpr std::string_view shooter = "#aab6c3";
inline constexpr std::string_view dummy = "#d9c39a";
inline constexpr std::string_view wall = "#616e7c";

[[nodiscard]] std::string_view of(Ground ground);
} // namespace colour

/// All bullets of one kind, which share a colour and a line of the legend.
struct Series {
    DefId kind = no_def;
    bool incoming = false;
    std::string colour;
    std::vector<const Flight*> flights;
};

/// Z runs to the right in every view. Up is Y from the side, and X, the shooter's left, from above.
struct View {
    bool from_side = true;
    svg::Point corner{0.0F}; ///< Top left.
    svg::Point size{0.0F};
    Vec3 centre{0.0F};  ///< The point of the range in the middle of the panel.
    float scale = 1.0F; ///< Pixels a metre.

    [[nodiscard]] int up_axis() const { return from_side ? 1 : 0; }
    [[nodiscard]] svg::Point at(Vec3 position) const {
        const Vec3 offset = (position - centre) * scale;
        return corner + size / 2.0F + svg::Point(offset.z, -offset[up_axis()]);
    }
};

void draw_view(svg::Element page, const View& view, const Report& report, std::span<const Series> series);

// The marks that the legend explains.
void mark_hit(svg::Element parent, svg::Point at);
void mark_impact(svg::Element parent, svg::Point at, std::string_view colour);
void mark_figure(svg::Element parent, svg::Point top, svg::Point bottom, float radius,
                 std::string_view colour);

} // namespace riposte::cli
