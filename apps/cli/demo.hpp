#pragma once

#include <riposte/result.hpp>

#include <filesystem>

namespace riposte::cli {

struct DemoOptions {
    std::filesystem::path folder = "out";
    bool no_animation = false;
};

/// Fires everything in the built-in pack, each on a range that shows it off, and fights a short duel.
[[nodiscard]] Result<> demo(const DemoOptions& options);

} // namespace riposte::cli
