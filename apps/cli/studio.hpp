#pragma once

// The `studio` command. The window is a program of its own, in apps/studio, which takes the same options.

#include <riposte/formats/sources.hpp>

#include <optional>

namespace riposte::cli {

struct StudioOptions {
    formats::SourcePaths source;
    std::string show;
    std::optional<float> at;
    std::optional<float> scale;
    std::filesystem::path screenshot;
    bool trace = false;
};

class Command;
void declare_studio_options(Command& command, StudioOptions& options);

} // namespace riposte::cli
