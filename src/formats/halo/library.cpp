#include "formats/halo/library.hpp"

#include "formats/folder.hpp"

#include <riposte/formats/files.hpp>

#include <cctype>

namespace riposte::formats::halo {
namespace {

namespace fs = std::filesystem;

std::string in_lower_case(std::string text) {
    std::ranges::transform(text, text.begin(),
                           [](unsigned char c) { return static_cast<char>(std::tolower(c)); });
    return text;
}

fs::path whole_path(const fs::path& path) {
    std::error_code error;
    return fs::absolute(path, error).lexically_normal();
}

/// The nearest folder above `file` that is named "tags" or is among `given`.
std::optional<fs::path> tags_folder_of(const fs::path& file, const std::vector<fs::path>& given) {
    for (fs::path folder = whole_path(file).parent_path(); folder.has_filename();
         folder = folder.parent_path()) {
        const auto is_this = [&](const fs::path& other) { return whole_path(other / "") == folder / ""; };
        if (in_lower_case(folder.filename().string()) == "tags" || std::ranges::any_of(given, is_this)) {
            return folder;
        }
    }
    return {};
}

tl::unexpected<Problem> leaves_folder() {
    return fail("", "it leads out of the tags folder", "move the file into the folder");
}

} // namespace

std::vector<Problem> TagFile::warnings() const {
    std::vector<Problem> placed;
    placed.reserve(tag.warnings.size());
    for (const Problem& warning : tag.warnings) {
        placed.push_back(within(source, warning));
    }
    return placed;
}

Result<> Library::add_folder(const fs::path& folder) {
    if (std::error_code error; !fs::is_directory(folder, error)) {
        return fail(folder.string(), "it is not a folder",
                    "give the folder that tags' references start from");
    }
    folders.push_back(folder);
    return {};
}

void Library::add(const std::string& source, bool is_on_disk, bool was_asked_for, Tag tag) {
    const std::optional<fs::path> folder = is_on_disk ? tags_folder_of(source, folders) : std::nullopt;
    fs::path name = is_on_disk ? fs::path(source).filename() : fs::path(source).lexically_normal();
    name = folder ? whole_path(source).lexically_relative(*folder) : name;
    const std::string text = name.replace_extension(tag.group->extension).generic_string();
    files.insert_or_assign(in_lower_case(text), TagFile{text, source, folder, was_asked_for, std::move(tag)});
}

std::vector<const TagFile*> Library::of_group(const Group& group) const {
    std::vector<const TagFile*> found;
    for (const auto& [name, file] : files) {
        if (file.tag.group == &group) {
            found.push_back(&file);
        }
    }
    return found;
}

std::string file_name_of(std::string reference, const Group& group) {
    std::ranges::replace(reference, '\\', '/');
    return reference.append(group.extension);
}

Result<const TagFile*> Resolver::follow(const TagFile& from, const std::string& reference,
                                        const Group& group) {
    Result<const TagFile*> found = find(from, Path(file_name_of(reference, group)).lexically_normal());
    if (found && (*found)->tag.group != &group) {
        return fail("", "it is a tag of another group", "refer to the right tag");
    }
    return found;
}

Result<const TagFile*> Resolver::find(const TagFile& from, const Path& name) {
    if (name.has_root_path() || *name.begin() == ".." || name.string().find(':') != std::string::npos) {
        return leaves_folder();
    }
    if (const auto given = library_.files.find(in_lower_case(name.generic_string()));
        given != library_.files.end()) {
        return &given->second;
    }
    std::vector<Path> folders = library_.folders;
    if (from.tags_folder) {
        folders.insert(folders.begin(), *from.tags_folder);
    }
    for (const Path& folder : folders) {
        std::optional<Path> file = folder;
        for (const Path& part : name) {
            file = file ? entry_named(*file, part) : file;
        }
        if (file) {
            return read(folder, *file, from);
        }
    }
    return fail("", folders.empty() ? "no tags folder is known" : "it is in no tags folder",
                "give the folder that has it with --tags");
}

Result<const TagFile*> Resolver::read(const Path& folder, const Path& file, const TagFile& from) {
    if (!lies_in(folder, file)) {
        return leaves_folder();
    }
    const auto [entry, is_new] = read_.try_emplace(file);
    if (is_new) {
        const std::string name = file.lexically_relative(folder).generic_string();
        entry->second =
            Folder{folder}
                .read(name)
                .and_then([](std::string bytes) { return read_tag(Bytes::own(std::move(bytes))); })
                .map([&](Tag tag) {
                    return TagFile{name, file.string(), from.tags_folder, false, std::move(tag)};
                });
    }
    return entry->second.map([](const TagFile& held) { return &held; });
}

std::optional<fs::path> Resolver::entry_named(const Path& folder, const Path& name) {
    std::error_code error;
    if (fs::exists(folder / name, error)) {
        return folder / name;
    }
    const auto [listing, is_new] = entries_.try_emplace(folder);
    if (is_new) {
        for (fs::directory_iterator entry(folder, error); !error && entry != fs::directory_iterator();
             entry.increment(error)) {
            Path& kept = listing->second[in_lower_case(entry->path().filename().string())];
            kept = std::max(kept, entry->path()); // The same choice on every file system.
        }
    }
    const auto found = listing->second.find(in_lower_case(name.string()));
    return found != listing->second.end() ? std::optional(found->second) : std::nullopt;
}

} // namespace riposte::formats::halo
