#pragma once

// Reads files into the stack: it walks folders, opens archives and hands each file to its format's reader.

#include "formats/stack/file.hpp"
#include "formats/stack/state.hpp"

namespace riposte::formats {

/// A file or a folder. Of `options`, the lists of what to read are not used.
Result<> load_path(Sources::State& state, const std::filesystem::path& path, Purpose purpose,
                   const SourcePaths& options);

Result<> load_bytes(Sources::State& state, const std::string& name, std::string bytes,
                    const SourcePaths& options);

} // namespace riposte::formats
