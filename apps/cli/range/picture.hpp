#pragma once

#include "range/view.hpp"

namespace riposte::cli {

/// An SVG of a run that was ordered with tracks: side and top views at one scale, and a legend.
[[nodiscard]] std::string draw(const Report& report);

/// The two views of such a picture, as large as they fit under its heading.
[[nodiscard]] std::array<View, 2> views_of(const Report& report);
/// One line that explains the marks.
void draw_key(svg::Element page, float y, const RangeSettings& settings);

} // namespace riposte::cli
