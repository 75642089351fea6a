#pragma once

#include "results.hpp"

#include <filesystem>

namespace riposte::bench {

/// Times all the work of firing one spell from a game's archive, against zlib inflating that archive.
[[nodiscard]] SceneResults run_load(const std::filesystem::path& archive, std::uint32_t rounds);

} // namespace riposte::bench
