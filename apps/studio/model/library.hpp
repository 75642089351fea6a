#pragma once

// Reads the files that the studio was given.

#include "model/tables.hpp"

#include <riposte/formats/scene.hpp>
#include <riposte/formats/sources.hpp>

namespace riposte::studio {

/// The first line of a file that the studio wrote, and so may write again.
inline constexpr std::string_view overlay_heading =
    "# Changes made in the Riposte studio, which writes this file anew at each save.\n";

[[nodiscard]] bool is_overlay(const std::filesystem::path& file);
[[nodiscard]] bool is_same_file(const std::filesystem::path& a, const std::filesystem::path& b);

struct Files {
    formats::SourcePaths content;
    std::vector<std::filesystem::path> scenes;
    std::filesystem::path overlay; ///< Where changes are saved. It is read last.

    /// Tells by what the file holds. One that it has already is left where it is.
    void add(const std::filesystem::path& path);
    void add_sources_of_scenes();
    void remove(const std::filesystem::path& path);
    [[nodiscard]] std::vector<std::filesystem::path> all() const;
    /// Changes when one of them does.
    [[nodiscard]] std::size_t stamp() const;
};

struct SceneFile {
    std::string name;
    std::filesystem::path path; ///< Empty for a built-in one.
    formats::Scene scene;
};

/// A game's row of melee, which is imported only once it is wanted.
struct Importable {
    formats::Wanted wanted;
    formats::RowInfo info;
};

/// What the files hold.
struct Library {
    formats::Sources sources;
    Tables base;  ///< Without the overlay.
    Tables saved; ///< With it. The document goes on to edit these.
    std::map<std::pair<std::string, std::string>, DefId> imported; ///< By table and what it was wanted as.
    std::vector<Importable> importable;
    std::vector<SceneFile> scenes;
    std::vector<Problem> warnings;
};

/// Reads them over the built-in pack. `text`, a content file, takes the place of the overlay.
[[nodiscard]] Result<Library> read_library(const Files& files, std::vector<formats::Wanted> wanted,
                                           const std::string& text = {});

} // namespace riposte::studio
