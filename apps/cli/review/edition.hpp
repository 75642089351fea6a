#pragma once

// One version of some content: a game as shipped, a mod, or a game with a file of edits over it.

#include "review/links.hpp"

#include <riposte/formats/sources.hpp>

#include <unordered_map>

namespace riposte::cli::review {

/// A row as its user knows it: in the game's table, if it has one.
struct RowName {
    std::string table;
    std::optional<DefId> id;
    std::string name;

    /// "Bullet 3000 'Soul Arrow'"
    [[nodiscard]] std::string text() const;
};

/// A table as a file stores it, rather than as content.
struct StoredTable : formats::TableListing {
    std::unordered_map<DefId, std::size_t> index; ///< The first row of each id. Of imported tables only.

    [[nodiscard]] std::optional<std::size_t> column(std::string_view column_name) const;
};

enum class Reading : std::uint8_t { strict, past_mistakes };

struct Edition {
    formats::SourcePaths paths;
    formats::Sources sources;
    std::vector<StoredTable> tables;
    std::vector<Problem> unreadable;     ///< Tables that are not among `tables`, with the table as the place.
    std::vector<std::string> own_tables; ///< Those of `Content` that TOML or glTF files give rows of.
    std::size_t rows = 0;

    [[nodiscard]] static Result<Edition> open(const formats::SourcePaths& paths, Reading reading,
                                              bool over_pack = false);

    /// Null if there is none.
    [[nodiscard]] const StoredTable* table(std::string_view name) const;
    /// The game table that gives the row, or null.
    [[nodiscard]] const StoredTable* table_with(RowId row) const;
    /// How many of its tables are a game's own binary ones.
    [[nodiscard]] std::size_t binary_tables() const;
};

/// Whether a mod's files lie over the original's, or stand alone.
enum class Layering : std::uint8_t { automatic, over, alone };

struct Editions {
    Edition before;
    Edition after;
    bool is_layered = false;
};

/// By default a mod lies over an original that has a game's tables, unless it is an archive too.
[[nodiscard]] Result<Editions> open_both(const formats::SourcePaths& before,
                                         const formats::SourcePaths& after, Layering layering,
                                         Reading reading, bool over_pack = false);

} // namespace riposte::cli::review
