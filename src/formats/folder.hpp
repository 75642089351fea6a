#pragma once

#include <riposte/limits.hpp>
#include <riposte/result.hpp>

#include <filesystem>
#include <optional>

namespace riposte::formats {

/// Whether `file` is in or under `folder`, links followed.
bool lies_in(const std::filesystem::path& folder, const std::filesystem::path& file);

/// Reads the files that another file names. They must lie in or under its folder, links followed.
struct Folder {
    std::optional<std::filesystem::path> path; ///< None: nothing can be read.
    std::size_t bytes_left = limits::file_bytes;

    /// The problem has only a cause.
    [[nodiscard]] Result<std::string> read(const std::string& name);
};

} // namespace riposte::formats
