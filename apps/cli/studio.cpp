#include "studio.hpp"

#include "command.hpp"
#include "film/film.hpp"

#include <unistd.h>

namespace riposte::cli {
namespace {

std::vector<std::string> arguments_for(const StudioOptions& options) {
    std::vector<std::string> arguments{"riposte-studio"};
    const auto add = [&](const char* name, const std::string& value) {
        if (!value.empty()) {
            arguments.push_back(fmt::format("--{}={}", name, value));
        }
    };
    const formats::SourcePaths& source = options.source;
    for (const auto& [name, paths] : {std::pair("defs", &source.definitions),
                                      {"names", &source.names},
                                      {"tags", &source.tags},
                                      {"rules", &source.rules}}) {
        for (const std::filesystem::path& path : *paths) {
            add(name, path.string());
        }
    }
    add("table", source.table);
    add("show", options.show);
    add("at", options.at ? fmt::to_string(*options.at) : "");
    add("scale", options.scale ? fmt::to_string(*options.scale) : "");
    add("screenshot", options.screenshot.string());
    add("trace", options.trace ? "true" : "");
    for (const std::filesystem::path& path : source.sources) {
        arguments.push_back(path.string().starts_with('-') ? ("." / path).string() : path.string());
    }
    return arguments;
}

/// Returns only if it fails.
Result<> start_studio(const StudioOptions& options) {
    std::error_code unknown;
    const std::string program =
        std::filesystem::read_symlink("/proc/self/exe", unknown).replace_filename("riposte-studio").string();
    std::vector<std::string> arguments = arguments_for(options);
    std::vector<char*> pointers(arguments.size() + 1);
    std::ranges::transform(arguments, pointers.begin(),
                           [](std::string& argument) { return argument.data(); });
    if (!unknown) {
        execv(program.c_str(), pointers.data());
    }
    return fail(program, "cannot start the studio: " + std::generic_category().message(errno),
                "build it, on Linux, with -DRIPOSTE_RENDER=ON, and keep it beside this program");
}

} // namespace

void declare_studio_options(Command& command, StudioOptions& options) {
    command.sources(options.source,
                    "Content, game files, lists of names, scenes or replays, over the built-in pack");
    command.text("--show", "TABLE:ROW", options.show,
                 "What to begin with, such as spell:Fireball, move:roll or arena");
    command.number("--at", "SECONDS", options.at, 0.0F, 3600.0F, "Begin paused at this moment");
    command.number("--scale", "X", options.scale, 0.75F, 4.0F, "The size of text and panels (the display's)");
    command.option("--screenshot", "FILE", "Save a frame as a .png and exit. It needs no display",
                   [&](const std::string& file) {
                       if (film_type(file) != FilmType::png) {
                           throw WrongUsage(fmt::format("'{}' should end in .png", file));
                       }
                       options.screenshot = file;
                   });
    command.flag("--trace", options.trace, "Print the time and the state of each frame");
    command.examples({"studio", "studio --show arena", "studio GameParam.parambnd.dcx edits.toml"});
}

void declare_studio(Command& command) {
    declare_studio_options(command, command.runs(start_studio));
}

} // namespace riposte::cli
