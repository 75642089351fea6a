#pragma once

#include <riposte/formats/sources.hpp>

namespace riposte::cli {

/// The files that a command was given. Without a source among them, the built-in pack.
[[nodiscard]] Result<formats::Sources> open_sources(const formats::SourcePaths& paths);

/// The built-in pack, and over it the files: a game's fighters borrow its bodies, and users' files build on
/// it.
[[nodiscard]] Result<formats::Sources> open_over_pack(const formats::SourcePaths& paths);

} // namespace riposte::cli
