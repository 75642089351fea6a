#pragma once

// The tags that were given, and the folders in which those that they refer to are sought.

#include "formats/halo/tag.hpp"

#include <filesystem>
#include <map>
#include <optional>

namespace riposte::formats::halo {

struct TagFile {
    std::string name;   ///< Its path from the tags folder, with slashes and the extension.
    std::string source; ///< How messages name it.
    std::optional<std::filesystem::path> tags_folder;
    bool was_asked_for = false; ///< Given by its own path.
    Tag tag;

    [[nodiscard]] std::vector<Problem> warnings() const;
};

struct Library {
    std::vector<std::filesystem::path> folders;
    std::map<std::string, TagFile> files; ///< By their names in lower case.

    [[nodiscard]] Result<> add_folder(const std::filesystem::path& folder);
    /// It takes the place of an earlier tag of its name.
    void add(const std::string& source, bool is_on_disk, bool was_asked_for, Tag tag);
    [[nodiscard]] std::vector<const TagFile*> of_group(const Group& group) const;
};

/// The file that a reference stands for, with slashes.
std::string file_name_of(std::string reference, const Group& group);

/// Follows references, whatever their letter case, and reads each file once.
class Resolver {
public:
    explicit Resolver(const Library& library) : library_(library) {}

    /// A tag that was given, or else one in the tags folder of `from`, or else in the library's folders. It
    /// must lie inside, links followed. The problem has no place.
    Result<const TagFile*> follow(const TagFile& from, const std::string& reference, const Group& group);

private:
    using Path = std::filesystem::path;

    Result<const TagFile*> find(const TagFile& from, const Path& name);
    Result<const TagFile*> read(const Path& folder, const Path& file, const TagFile& from);
    std::optional<Path> entry_named(const Path& folder, const Path& name);

    const Library& library_;
    std::map<Path, Result<TagFile>> read_;
    /// The entries of each folder that was searched, by their names in lower case.
    std::map<Path, std::map<std::string, Path>> entries_;
};

} // namespace riposte::formats::halo
