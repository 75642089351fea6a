#pragma once

#include <riposte/result.hpp>

#include <cstdint>
#include <string_view>
#include <vector>

namespace riposte {

/// An expression in one variable, as the program of a stack machine. Empty: there is none.
struct Equation {
    static constexpr std::size_t most_depth = 16;

    /// By how many values each takes from the stack: none, one or two.
    enum class Op : std::uint8_t {
        number,
        time, ///< Multiplied by the instruction's value.
        negate,
        sin,
        cos,
        tan,
        abs,
        sqrt,
        floor,
        sign,
        exp,
        log,
        add,
        subtract,
        multiply,
        divide,
        mod,
        pow,
        min,
        max
    };
    struct Instruction {
        Op op;
        float value = 0.0F;
    };

    std::vector<Instruction> code;

    /// The problem has no place.
    [[nodiscard]] static Result<Equation> compile(std::string_view text);
};

} // namespace riposte
