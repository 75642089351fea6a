#pragma once

// How a type goes through its states, and a particle through its own.

#include "base/random.hpp"

#include <riposte/particles.hpp>

#include <algorithm>

namespace riposte {

class Dice {
public:
    Dice(std::uint64_t seed, std::uint32_t key, std::uint32_t second_key, bool midpoint)
        : random_(seed, key, second_key), midpoint_(midpoint) {}

    /// Random in midpoint mode too.
    float fraction() { return random_.fraction(); }
    /// How far along a range.
    float share() { return midpoint_ ? 0.5F : fraction(); }
    float draw(Bounds bounds) { return bounds.at(share()); }

    /// Marsaglia's method, which needs no sine.
    Vec3 direction() {
        for (;;) {
            const float a = random_.either_way(1.0F);
            const float b = random_.either_way(1.0F);
            if (const float squared = (a * a) + (b * b); squared < 1.0F) {
                const float rim = 2.0F * std::sqrt(1.0F - squared);
                return {a * rim, 1.0F - (2.0F * squared), b * rim};
            }
        }
    }

private:
    Random random_;
    bool midpoint_;
};

/// A state that is held or left, and the one that it blends into. While it is held they are the same.
struct Phase {
    static constexpr std::uint32_t state_bits = 12;
    static constexpr std::uint32_t state_mask = (1U << state_bits) - 1;
    static constexpr std::uint32_t blending = 1U << (2 * state_bits);
    static constexpr std::uint32_t backwards = 2 * blending;

    std::uint32_t bits = 0;

    [[nodiscard]] std::uint32_t state() const { return bits & state_mask; }
    [[nodiscard]] std::uint32_t next() const { return (bits >> state_bits) & state_mask; }
    [[nodiscard]] bool is(std::uint32_t flag) const { return (bits & flag) != 0; }
};

struct StateWalker {
    Phase phase;
    float left = 0.0F; ///< Seconds of the phase.
    float pace = 0.0F; ///< One over the length of a blend. Zero in a hold.

    /// Of the state being left. It is zero in a hold, where the next state is the same one.
    [[nodiscard]] float old_share() const { return std::min(left * pace, 1.0F); }

    /// Goes on until a phase has time left, calling `on_blend(next)` as each blend begins. False at the end.
    template <class State, class OnBlend>
    bool catch_up(const std::vector<State>& states, Looping looping, Dice& dice, OnBlend on_blend) {
        // A loop whose times are all zero would never end.
        for (std::size_t phases = (2 * states.size()) + 64; left < 0.0F && phases > 0; --phases) {
            if (phase.is(Phase::blending)) {
                enter(phase.next(), phase.next(), phase.bits & Phase::backwards);
                left += dice.draw(states[phase.state()].duration);
                pace = 0.0F;
            } else if (begin_blend(static_cast<std::uint32_t>(states.size()) - 1, looping)) {
                const float length = dice.draw(states[phase.state()].transition);
                left += length;
                pace = length > 1.0e-20F ? 1.0F / length : 0.0F;
                on_blend(phase.next());
            } else {
                return false;
            }
        }
        left = std::max(left, 0.0F);
        return true;
    }

private:
    void enter(std::uint32_t state, std::uint32_t next, std::uint32_t flags) {
        phase.bits = state | (next << Phase::state_bits) | flags;
    }

    bool begin_blend(std::uint32_t last, Looping looping) {
        const std::uint32_t state = phase.state();
        const bool at_end = state == (phase.is(Phase::backwards) ? 0 : last);
        if (at_end && looping == Looping::none) {
            return false;
        }
        if (at_end && (looping == Looping::repeat || last == 0)) {
            enter(state, 0, Phase::blending);
        } else if (phase.is(Phase::backwards) != at_end) {
            enter(state, state - 1, Phase::blending | Phase::backwards);
        } else {
            enter(state, state + 1, Phase::blending);
        }
        return true;
    }
};

template <class T> [[nodiscard]] T blended(T old, T next, float old_share) {
    return next + ((old - next) * old_share);
}

} // namespace riposte
