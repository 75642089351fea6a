#pragma once

// A world's `sources`, read through the engine.

#include <riposte/content.hpp>

namespace riposte::godot {

/// The files that a source stands for, in the order of reading: a folder's, or a file and the pictures and
/// models that it names.
[[nodiscard]] std::vector<std::string> files_of(const std::string& source);

[[nodiscard]] Content read_content(const std::vector<std::string>& paths, bool with_builtin);
/// In one warning, since a shipped game's files have dozens.
void warn_of(std::span<const Problem> problems);

} // namespace riposte::godot
