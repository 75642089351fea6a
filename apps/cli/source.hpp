#pragma once

#include <riposte/formats/sources.hpp>

namespace riposte::cli {

/// The files that a command was given. Without a source among them, the built-in pack.
[[nodiscard]] Result<formats::Sources> open_sources(const formats::SourcePaths& paths);

/// The built-in pack, and over it the files: a game's fighters borrow its bodies, and users' files build on
/// it.
[[nodiscard]] Result<formats::Sources> open_over_pack(const formats::SourcePaths& paths);

/// Like `open_sources`, but the built-in effects always come first.
[[nodiscard]] Result<formats::Sources> open_with_effects(const formats::SourcePaths& paths);

/// The text of the scene that `demo` films.
[[nodiscard]] std::string_view demo_scene();

} // namespace riposte::cli
