#include "model/files.hpp"

#include <riposte/formats/files.hpp>
#include <riposte/formats/scene.hpp>

#include <fmt/core.h>

#include <algorithm>
#include <fstream>

namespace riposte::studio {
namespace {

namespace fs = std::filesystem;

/// A broken scene is known by its keys, so that its errors are those of a scene.
bool is_scene(const fs::path& file) {
    if (file.extension() != ".toml") {
        return file.extension() == ".replay";
    }
    const std::string text = formats::read_file(file).value_or("");
    const auto has = [&](std::string_view key) { return text.find(key) != std::string::npos; };
    return has("\n[[emitter]]") || has("\n[[block]]") || has("\n[[body]]") || has("\ndoes =") ||
           formats::parse_scene(text, file).has_value();
}

void add_once(std::vector<fs::path>& paths, const fs::path& path) {
    if (std::ranges::none_of(paths, [&](const fs::path& other) { return is_same_file(other, path); })) {
        paths.push_back(path);
    }
}

std::size_t stamp_of(const fs::path& file) {
    std::error_code missing;
    return std::hash<std::string>()(
        fmt::format("{} {} {}", file.string(), fs::file_size(file, missing),
                    fs::last_write_time(file, missing).time_since_epoch().count()));
}

/// Of the pictures and models whose paths stand in quotes in a TOML file.
std::size_t stamp_of_assets(const fs::path& file) {
    const std::string text = formats::read_file(file).value_or("");
    std::size_t stamp = 0;
    for (const std::string_view ending : {".png", ".glb", ".gltf"}) {
        for (std::size_t at = text.find(ending); at != std::string::npos; at = text.find(ending, at + 1)) {
            const std::size_t end = at + ending.size();
            if (text[end] == '"' || text[end] == '\'') {
                const std::size_t start = text.rfind(text[end], at) + 1;
                stamp += stamp_of(file.parent_path() / text.substr(start, end - start));
            }
        }
    }
    return stamp;
}

/// Of a folder, all that is under it.
std::size_t stamp_around(const fs::path& path) {
    std::error_code error;
    if (!fs::is_directory(path, error)) {
        return stamp_of(path) + (path.extension() == ".toml" ? stamp_of_assets(path) : 0);
    }
    std::size_t stamp = 0;
    for (fs::recursive_directory_iterator entry(path, error), end; !error && entry != end;
         entry.increment(error)) {
        if (entry->path().filename().string().starts_with('.')) {
            entry.disable_recursion_pending();
        } else {
            stamp += stamp_of(entry->path());
        }
    }
    return stamp;
}

} // namespace

bool is_overlay(const fs::path& file) {
    std::string line;
    std::ifstream stream(file);
    line.resize(overlay_heading.size() - 1); // Without the line end, which an editor may have changed.
    stream.read(line.data(), std::ssize(line));
    return stream && overlay_heading.starts_with(line);
}

bool is_same_file(const fs::path& a, const fs::path& b) {
    std::error_code missing;
    return a == b || fs::equivalent(a, b, missing);
}

void Files::add(const fs::path& path) {
    if (!is_overlay(path)) {
        add_once(is_scene(path) ? scenes : content.sources, path);
    } else if (!is_same_file(overlay, path)) {
        if (!overlay.empty()) {
            add_once(content.sources, overlay);
        }
        remove(path);
        overlay = path;
    }
}

void Files::add_sources_of_scenes() {
    for (const fs::path& scene : scenes) {
        for (const std::string& source : formats::read_scene(scene).value_or(formats::Scene()).sources) {
            if (!is_same_file(source, overlay)) {
                add_once(content.sources, source);
            }
        }
    }
}

void Files::remove(const fs::path& path) {
    const auto is_it = [path](const fs::path& other) { return is_same_file(other, path); };
    for (auto* list :
         {&content.sources, &content.definitions, &content.names, &content.rules, &content.tags, &scenes}) {
        std::erase_if(*list, is_it);
    }
    overlay = is_it(overlay) ? fs::path() : overlay;
}

std::vector<fs::path> Files::all() const {
    std::vector<fs::path> paths;
    for (const auto* list :
         {&content.sources, &content.definitions, &content.names, &content.rules, &content.tags, &scenes}) {
        paths.insert(paths.end(), list->begin(), list->end());
    }
    if (!overlay.empty()) {
        paths.push_back(overlay);
    }
    return paths;
}

std::size_t Files::stamp() const {
    std::size_t stamp = 0;
    for (const fs::path& path : all()) {
        stamp += stamp_around(path);
    }
    return stamp;
}

} // namespace riposte::studio
