#pragma once

#include <riposte/formats/sources.hpp>

namespace riposte::formats {

struct ConvertRequest {
    /// Its extension chooses the format: an archive's such as ".parambnd", ".param", either with ".dcx" after
    /// it, ".csv", ".toml", or that of a Halo tag.
    std::string file_name;
    std::string table; ///< Needed where the format holds one table, and the sources several.
    std::string row;   ///< The same for a tag, which is one row.
};

/// How a table that was written differs from the game's file that it began as.
struct TableChange {
    std::string table;
    std::size_t changed = 0;
    std::size_t added = 0;
    std::size_t renamed = 0;
};

struct Conversion {
    struct File {
        std::string name; ///< From the folder of the first, with slashes.
        std::string bytes;
    };

    std::vector<File> files; ///< The one that was asked for, then the pictures that it names.
    std::vector<TableChange> changes;
};

/// The sources in another format, with the edits of their CSV and TOML files. It writes no file. A value or a
/// feature that the format cannot hold is an error that names the row.
[[nodiscard]] Result<Conversion> convert(const Sources& sources, const ConvertRequest& request,
                                         std::vector<Problem>& warnings);

} // namespace riposte::formats
