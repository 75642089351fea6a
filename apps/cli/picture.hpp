#pragma once

#include "report.hpp"

namespace riposte::cli {

/// An SVG of a run that was ordered with tracks: side and top views at one scale, and a legend.
[[nodiscard]] std::string draw(const Report& report);

} // namespace riposte::cli
