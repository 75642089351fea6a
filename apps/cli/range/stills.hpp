#pragma once

#include "range/report.hpp"

namespace riposte::cli {

/// An SVG of six moments of a pattern's run, from above and in the bullets' own colours. It fires again.
[[nodiscard]] Result<std::string> draw_stills(const Report& report);

} // namespace riposte::cli
