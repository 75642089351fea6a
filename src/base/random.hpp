#pragma once

#include <cstdint>

namespace riposte {

/// Makes every bit of the result depend on every bit given: the finaliser of SplitMix64.
[[nodiscard]] constexpr std::uint64_t scramble(std::uint64_t bits) {
    bits = (bits ^ (bits >> 30U)) * 0xBF58'476D'1CE4'E5B9U;
    bits = (bits ^ (bits >> 27U)) * 0x94D0'49BB'1331'11EBU;
    return bits ^ (bits >> 31U);
}

/// Counter-based: each number depends only on the keys and on how many were drawn before it.
/// So there is no generator to save, and threads do not disturb each other.
class Random {
public:
    Random(std::uint64_t seed, std::uint32_t key, std::uint32_t second_key)
        : counter_(scramble(scramble(seed) + ((std::uint64_t{key} << 32U) | second_key))) {}

    /// In [0, 1).
    float fraction() {
        counter_ += 0x9E37'79B9'7F4A'7C15U;
        return static_cast<float>(scramble(counter_) >> 40U) * 0x1p-24F;
    }

    /// In [-bound, bound).
    float either_way(float bound) { return ((fraction() * 2.0F) - 1.0F) * bound; }

private:
    std::uint64_t counter_;
};

} // namespace riposte
