#pragma once

#include <riposte/formats/sources.hpp>

namespace riposte::cli {

/// The files that a command was given. Without a source among them, the built-in pack.
[[nodiscard]] Result<formats::Sources> open_sources(const formats::SourcePaths& paths);

} // namespace riposte::cli
