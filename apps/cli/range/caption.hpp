#pragma once

// How a range was set up and what came of it, in a few words.

#include "range/range.hpp"

#include <array>
#include <string>
#include <string_view>

namespace riposte::cli {

/// In the order of `Ground`.
inline constexpr std::array<std::string_view, 4> ground_names{"solid", "none", "water", "swamp"};

/// The options that set the range up like this, such as "--ground water --hold 2". Defaults are left out.
[[nodiscard]] std::string options_text(const Range& range, const Order& order);

/// "38 bullets, 2 hits for 500 damage in 4.20 s"
[[nodiscard]] std::string totals_text(const Totals& totals);

} // namespace riposte::cli
