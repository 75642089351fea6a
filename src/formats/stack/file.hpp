#pragma once

// A file on its way into the stack, and what it is taken for.

#include "formats/bytes.hpp"
#include "formats/stack/recognise.hpp"

#include <riposte/content.hpp>

#include <filesystem>
#include <optional>

namespace riposte::formats {

/// What the user gave a path as.
enum class Purpose : std::uint8_t { source, definitions, names, rules };

struct File {
    std::string name;   ///< Without its folders.
    std::string source; ///< How messages name it.
    Bytes bytes;
    bool was_asked_for = true; ///< False in a folder or an archive, where strangers are passed over.
    std::size_t depth = 0;     ///< The archives around it.
    std::optional<std::uint64_t> regulation_version;
    std::optional<std::filesystem::path> folder; ///< None for bytes, and in an archive.
    bool is_inside = false;                      ///< A DCX file or an archive.

    [[nodiscard]] std::string stem() const { return name.substr(0, name.find('.', 1)); }
    [[nodiscard]] bool has_extension(std::string_view extension) const {
        return same_name(name.substr(std::min(name.rfind('.'), name.size())), extension);
    }
};

/// The kind that a file is read as. Where its content does not tell, its purpose or its extension may,
/// so that a damaged file is reported by the reader that it was meant for.
FileKind kind_of(const File& file, Purpose purpose);

bool serves(FileKind kind, Purpose purpose);

/// For a file whose kind does not serve the purpose.
Problem why_not_read(const File& file, FileKind kind, Purpose purpose);

} // namespace riposte::formats
