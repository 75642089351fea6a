#pragma once

#include "formats/gltf/model.hpp"
#include "formats/souls/flver.hpp"
#include "formats/souls/paramdef.hpp"
#include "formats/souls/tables.hpp"
#include "formats/souls/tae.hpp"
#include "formats/toml/content_file.hpp"

#include <riposte/formats/sources.hpp>

namespace riposte::formats {

/// What a file of timelines or a model holds. A later one of its name takes its place.
template <class Read> struct Asset {
    std::string name; ///< The file's, without its extension.
    std::string source;
    Read read;
};
using Timelines = Asset<souls::Tae>;
using WeaponModel = Asset<souls::Flver>;
using Character = Asset<gltf::Model>;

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
    using Layer = std::variant<souls::Table, ContentFile, Timelines, WeaponModel, Character>;

    std::vector<Layer> layers; ///< A game table takes the place of an earlier one of its name.
    std::vector<Definition> definitions;
    std::vector<NameList> name_lists;
    std::vector<Problem> skipped;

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
