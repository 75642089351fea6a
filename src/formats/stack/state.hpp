#pragma once

#include "formats/content_tables.hpp"
#include "formats/gltf/character.hpp"
#include "formats/halo/library.hpp"
#include "formats/souls/flver.hpp"
#include "formats/souls/paramdef.hpp"
#include "formats/souls/tables.hpp"
#include "formats/souls/tae.hpp"
#include "formats/toml/content_file.hpp"

#include <riposte/formats/sources.hpp>

#include <map>

namespace riposte::formats {

/// What a file of timelines or a model holds. A later one of its name takes its place.
template <class Read> struct Asset {
    std::string name; ///< The file's, without its extension.
    std::string source;
    Read read;
};
using Timelines = Asset<souls::Tae>;
using WeaponModel = Asset<souls::Flver>;
using Character = Asset<gltf::Character>;

/// Everything that was added, read but not yet imported.
struct Sources::State {
    struct Definition {
        std::string source;
        souls::Paramdef paramdef;
    };
    struct NameList {
        std::string source;
        std::shared_ptr<const souls::RowNames> list;
        bool was_asked_for = false; ///< Given by its own path, so it should match a table.
    };
    /// CSV or a table of a TOML file, which waits until the definitions beside it have been read.
    struct Text {
        std::string source;
        std::string file_name; ///< Without its extension.
        std::string chosen_table;
        TextTable table;
        std::size_t place = 0; ///< The layers before it.
        bool was_asked_for = false;
    };
    struct Archive {
        std::string source;
        Bytes file;
        bool has_tables = false;
    };
    using Layer = std::variant<souls::Table, ContentFile, Timelines, WeaponModel, Character>;

    std::vector<Layer> layers; ///< A game table takes the place of an earlier one of its name.
    halo::Library tags;
    std::map<std::filesystem::path, Bytes> pictures; ///< PNG files, for the TOML files that name them.
    std::vector<Definition> definitions;
    std::vector<NameList> name_lists;
    std::vector<Text> waiting;
    std::vector<Archive> archives; ///< The sources that are archives or DCX files, as they came.
    std::vector<Problem> skipped;
    std::vector<Problem> lost; ///< Edits that had no effect. They keep a conversion from being written.
    /// Set by `keep_going`. Those that only assembling shows are listed again each time.
    mutable std::optional<std::vector<Problem>> mistakes;

    /// The result as it is, or after `keep_going` a success, with the problem among the mistakes.
    [[nodiscard]] Result<> tolerate(Result<> result) const {
        if (result || !mistakes) {
            return result;
        }
        mistakes->push_back(std::move(result.error()));
        return {};
    }

    template <class Kind> [[nodiscard]] std::vector<const Kind*> all() const {
        std::vector<const Kind*> found;
        for (const Layer& layer : layers) {
            if (const auto* wanted = std::get_if<Kind>(&layer)) {
                found.push_back(wanted);
            }
        }
        return found;
    }
};

} // namespace riposte::formats
