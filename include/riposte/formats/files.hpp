#pragma once

#include <riposte/result.hpp>

#include <filesystem>
#include <string>
#include <string_view>

namespace riposte::formats {

/// The file's bytes. One larger than `limits::file_bytes` is refused.
[[nodiscard]] Result<std::string> read_file(const std::filesystem::path& path);

/// Writes a temporary file beside `path`, then renames it, so a failure leaves what was there.
[[nodiscard]] Result<> write_file(const std::filesystem::path& path, std::string_view bytes);

} // namespace riposte::formats
