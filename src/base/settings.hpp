#pragma once

#include <riposte/result.hpp>

namespace riposte {

/// Of the numbers that a world's and effects' settings share.
[[nodiscard]] inline Result<> check_settings(const std::string& whose, float tick_rate, std::size_t capacity,
                                             std::size_t most) {
    if (!(tick_rate >= 1.0F && tick_rate <= 10'000.0F)) {
        return fail(whose + " settings, tick_rate", "it is out of range", "use 1 to 10000 Hz");
    }
    if (capacity > most) {
        return fail(whose + " settings, capacity", std::to_string(capacity) + " is too many",
                    "use at most " + std::to_string(most));
    }
    return {};
}

} // namespace riposte
