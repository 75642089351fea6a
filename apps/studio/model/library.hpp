#pragma once

// Reads the files that the studio was given.

#include "model/files.hpp"
#include "model/tables.hpp"

#include <riposte/formats/scene.hpp>

namespace riposte::studio {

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
