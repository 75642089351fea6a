#include "model/library.hpp"

#include "source.hpp"

#include <algorithm>

namespace riposte::studio {
namespace {

namespace fs = std::filesystem;
using formats::Wanted;

constexpr std::pair<const char*, std::string_view> builtin_scenes[]{
#include "scenes.inc"
};

Result<> read_scenes(const Files& files, Library& library) {
    Result<> read;
    const auto add = [&](const fs::path& name, const fs::path& path, Result<formats::Scene> scene) {
        read = read.and_then([&] {
            return scene.map([&](formats::Scene& parsed) {
                library.scenes.push_back({name.stem().string(), path, std::move(parsed)});
            });
        });
    };
    for (const fs::path& path : files.scenes) {
        add(path, path, formats::read_scene(path));
    }
    for (const auto& [name, text] : builtin_scenes) {
        add(name, {}, formats::parse_scene(text, name));
    }
    return read;
}

Result<formats::Sources> open_base(const Files& files) {
    formats::SourcePaths paths = files.content;
    paths.except.push_back(files.overlay); // It may lie in a folder that is a source.
    return cli::open_over_pack(paths);
}

/// The wanted rows and all of the pack and the TOML files, and beside them a game's tables of bullets, whole.
Result<Tables> assemble(const formats::Sources& sources, const std::vector<Wanted>& wanted,
                        Library& library) {
    std::vector<Problem> repeated;
    const Result<formats::Selection> chosen = sources.select(wanted, repeated);
    library.warnings.clear();
    return chosen.and_then([&](const auto&) { return sources.content(library.warnings); })
        .and_then([&](Content game) {
            for (std::size_t i = 0; i < wanted.size(); ++i) {
                library.imported[{wanted[i].table, wanted[i].row}] = chosen->ids[i];
            }
            Content content = chosen->catalog.content();
            add_game_rows(content, std::move(game));
            return bake(std::move(content));
        })
        .map([&](const Catalog& catalog) {
            std::ranges::copy(catalog.warnings(), std::back_inserter(library.warnings));
            return Tables(catalog.content());
        });
}

std::vector<Importable> importable_from(const formats::Sources& sources) {
    struct Behind {
        const char* game_table;
        const char* table;
        const char* prefix;
    };
    std::vector<Importable> rows;
    for (const auto& [game_table, table, prefix] :
         {Behind{"CharaInitParam", "fighter", ""}, Behind{"NpcParam", "fighter", "npc:"},
          Behind{"EquipParamWeapon", "weapon", ""}, Behind{"EquipParamProtector", "armour", ""},
          Behind{"SpEffectParam", "status", ""}}) {
        for (formats::RowInfo& info : sources.rows(game_table).value_or(std::vector<formats::RowInfo>())) {
            rows.push_back({{table, prefix + std::to_string(info.id)}, std::move(info)});
        }
    }
    return rows;
}

/// The overlay brings along the game's rows that it changes. Without them in the base, they would look new.
bool want_what_the_base_lacks(const Library& library, std::vector<Wanted>& wanted) {
    const std::size_t before = wanted.size();
    for (const auto& [row, info] : library.importable) {
        const RowKey key{row.table, row.row.starts_with("npc:") ? id_from_name(row.row) : info.id};
        if (library.saved.has(key) && !library.base.has(key)) {
            wanted.push_back(row);
        }
    }
    return wanted.size() > before;
}

Result<> read_overlay(const Files& files, const std::string& text, std::vector<Wanted> wanted,
                      Library& library) {
    return open_base(files)
        .and_then([&](formats::Sources sources) {
            return (text.empty() ? sources.add(files.overlay) : sources.add_bytes("the changes", text))
                .and_then([&] { return assemble(sources, wanted, library); });
        })
        .and_then([&](Tables saved) -> Result<> {
            library.saved = std::move(saved);
            if (!want_what_the_base_lacks(library, wanted)) {
                return {};
            }
            return assemble(library.sources, wanted, library).map([&](Tables base) {
                library.base = std::move(base);
            });
        });
}

} // namespace

Result<Library> read_library(const Files& files, std::vector<Wanted> wanted, const std::string& text) {
    Library library;
    return read_scenes(files, library)
        .and_then([&] { return open_base(files); })
        .and_then([&](formats::Sources sources) {
            library.sources = std::move(sources);
            return assemble(library.sources, wanted, library);
        })
        .and_then([&](Tables base) -> Result<> {
            library.base = std::move(base);
            library.importable = importable_from(library.sources);
            if (files.overlay.empty() && text.empty()) {
                library.saved = Tables(library.base.content());
                return {};
            }
            return read_overlay(files, text, std::move(wanted), library);
        })
        .map([&] { return std::move(library); });
}

} // namespace riposte::studio
