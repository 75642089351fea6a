#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>

namespace riposte {

/// More ticks than any age reaches.
inline constexpr std::uint32_t forever = 0xFFFF'FFFFU;

class Clock {
public:
    /// Steps finished. During a step, that is the step's own number.
    std::uint64_t tick = 0;

    explicit Clock(float rate) : rate_(rate), dt_(1.0F / rate) {}

    [[nodiscard]] float rate() const { return rate_; }
    [[nodiscard]] float dt() const { return dt_; }
    /// The tick in 32 bits, for columns. Compare such ticks only by their difference.
    [[nodiscard]] std::uint32_t now() const { return static_cast<std::uint32_t>(tick); }

    /// Rounds up, but not for the error with which a float holds a time such as 0.1 s.
    [[nodiscard]] std::uint64_t long_ticks(double seconds) const {
        return static_cast<std::uint64_t>(
            std::clamp(std::ceil(seconds * rate_ * (1.0 - 2.0e-7)), 0.0, 1.0e18));
    }
    [[nodiscard]] std::uint32_t ticks(double seconds) const {
        return static_cast<std::uint32_t>(std::min<std::uint64_t>(long_ticks(seconds), forever));
    }

private:
    float rate_;
    float dt_;
};

} // namespace riposte
