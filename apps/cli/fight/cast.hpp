#pragma once

// Finds the rows that a command or a scene names.

#include <riposte/formats/scene.hpp>
#include <riposte/formats/sources.hpp>

namespace riposte::cli {

/// The rows behind a scene. Each list runs beside the scene's own.
struct Cast {
    struct Part {
        DefId kind = no_def;
        DefId fighter = no_def; ///< Its kind, or a copy of that with another weapon, moves or spells.
        DefId opponent = no_def;
    };

    /// One of the two is `no_def`.
    struct Load {
        DefId bullet = no_def;
        DefId pattern = no_def;
    };

    Catalog catalog;
    std::vector<Part> fighters;
    std::vector<Load> emitters;
    std::vector<std::string> notes; ///< Which timelines a game's rows play, and which rules were changed.
    std::vector<Problem> warnings;

    [[nodiscard]] const FighterDef& kind(std::size_t index) const {
        return *catalog.row<FighterDef>(fighters[index].kind);
    }
    [[nodiscard]] const FighterDef& fighter(std::size_t index) const {
        return *catalog.row<FighterDef>(fighters[index].fighter);
    }
};

/// A fighter of no `kind` is a regulation's Knight, or without one the built-in knight.
[[nodiscard]] Result<Cast> cast_for(const formats::Scene& scene, const formats::Sources& sources);

/// A row that a scene names.
struct Mention {
    std::string table;
    std::string* row; ///< In the scene.
    std::string place;
};
[[nodiscard]] std::vector<Mention> mentions_in(formats::Scene& scene);

/// Like `cast_for`, from a catalog that has all those rows. Every fighter needs a `kind`.
[[nodiscard]] Result<Cast> cast_from(const formats::Scene& scene, const Catalog& catalog);
/// Gives a kind to the fighters without one.
void give_kinds(formats::Scene& scene, const formats::Sources& sources);

} // namespace riposte::cli
