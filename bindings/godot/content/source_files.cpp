#include "content/source_files.hpp"

#include "engine/variant.hpp"

#include <riposte/formats/sources.hpp>

#include <fmt/format.h>

namespace riposte::godot {
namespace {

template <class... Arguments>
Variant call_static(const char* class_name, const char* method, const Arguments&... arguments) {
    return Variant::singleton("ClassDB").call("class_call_static", class_name, method, arguments...);
}

bool is_folder(const std::string& path) {
    return call_static("DirAccess", "dir_exists_absolute", path).as<bool>();
}

bool is_godots_own(const Variant& file) {
    constexpr std::array<std::string_view, 12> extensions{"import", "uid",  "remap", "gd", "gdc",      "tscn",
                                                          "scn",    "tres", "res",   "md", "gdshader", "py"};
    return std::ranges::count(extensions, file.call("get_extension").as<std::string>()) > 0;
}

/// Through the engine, which finds it in an exported pack too.
std::string read(const std::string& path) {
    constexpr int for_reading = 1;
    const Variant file = call_static("FileAccess", "open", path, for_reading);
    if (!file.is_object()) {
        refuse(path + ": there is no such file, or it cannot be read",
               "if this is an exported game, add it to the preset's filter for non-resource files");
    }
    const auto length = file.call("get_length").as<std::size_t>();
    if (length > limits::file_bytes) {
        refuse(fmt::format("{}: it is larger than {} MiB", path, limits::file_bytes >> 20U), "split it");
    }
    const Variant bytes = file.call("get_buffer", length);
    const std::span<std::byte> view = bytes.view<std::byte>();
    return {reinterpret_cast<const char*>(view.data()), view.size()};
}

bool is_model(const std::string& path) {
    const auto extension = Variant(path).call("get_extension").call("to_lower").as<std::string>();
    return extension == "glb" || extension == "gltf" || extension == "flver";
}

void list_folder(const std::string& folder, std::size_t depth, std::vector<std::string>& files) {
    constexpr std::size_t deepest = 32; // Links can make a circle.
    const auto inside = [&](const Variant& name) {
        return Variant(folder).call("path_join", name).as<std::string>();
    };
    for (const Variant& name : call_static("DirAccess", "get_files_at", folder).items()) {
        if (!is_godots_own(name)) {
            files.push_back(inside(name));
        }
    }
    for (const Variant& name : call_static("DirAccess", "get_directories_at", folder).items()) {
        if (depth < deepest) {
            list_folder(inside(name), depth + 1, files);
        }
    }
}

/// Its pictures and models.
std::vector<std::string> files_named_in(const std::string& toml) {
    std::vector<std::string> files;
    const Variant quoted =
        call_static("RegEx", "create_from_string", R"((?i)["']([^"'\n]+\.(?:png|glb|gltf|flver))["'])");
    for (const Variant& match : quoted.call("search_all", read(toml)).items()) {
        const Variant path = Variant(toml)
                                 .call("get_base_dir")
                                 .call("path_join", match.call("get_string", 1))
                                 .call("simplify_path");
        if (call_static("FileAccess", "file_exists", path).as<bool>()) {
            files.push_back(path.as<std::string>());
        }
    }
    return files;
}

} // namespace

std::vector<std::string> files_of(const std::string& source) {
    std::vector<std::string> files;
    if (is_folder(source)) {
        list_folder(source, 0, files);
        std::ranges::sort(files);
        std::ranges::stable_partition(files, is_model); // Before the TOML files that name them.
        return files;
    }
    if (source.ends_with(".toml")) {
        files = files_named_in(source);
    }
    files.push_back(source);
    return files;
}

Content read_content(const std::vector<std::string>& paths, bool with_builtin) {
    formats::Sources sources;
    std::vector<Problem> warnings;
    if (with_builtin) {
        must(sources.add_builtin());
    }
    for (const std::string& source : paths) {
        for (const std::string& file : files_of(source)) {
            const Result<> added = sources.add_bytes(file, read(file));
            if (!added && (file == source || file.ends_with(".toml"))) {
                must(added);
            } else if (!added) {
                warnings.push_back(added.error());
            }
        }
    }
    Content content = must(sources.content(warnings));
    warn_of(warnings);
    return content;
}

void warn_of(std::span<const Problem> problems) {
    if (problems.size() == 1) {
        warn(problems[0].text());
    } else if (problems.size() > 1) {
        warn(fmt::format("{}\nand {} more, which `riposte check` lists", problems[0].text(),
                         problems.size() - 1));
    }
}

} // namespace riposte::godot
