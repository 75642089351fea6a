#pragma once

#include <riposte/result.hpp>

#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace riposte::fuzz {

/// One family of inputs.
struct Target {
    std::string_view name;
    /// Reads the bytes, and uses what they hold.
    Result<> (*run)(std::string_view bytes);
    /// Valid inputs of our own, from which the fuzzer starts.
    std::vector<std::string> (*seeds)();
};

std::span<const Target> targets();

/// Throws if there is none.
const Target& target_named(std::string_view name);

} // namespace riposte::fuzz
