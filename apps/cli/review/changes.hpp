#pragma once

// Rows added, removed, changed and renamed.

#include "review/edition.hpp"

namespace riposte::cli::review {

enum class Change : std::uint8_t { added, removed, changed };
inline constexpr auto change_names = std::to_array<std::string_view>({"added", "removed", "changed"});

/// Begins the name of a part of a row that no definition names.
inline constexpr std::string_view unnamed_prefix = "bytes at ";

/// A side that lacks the field has no cell.
struct FieldChange {
    std::optional<formats::Cell> before;
    std::optional<formats::Cell> after;

    [[nodiscard]] const std::string& field() const { return (after ? *after : *before).field; }
};

struct RowChange {
    formats::RowInfo row;
    Change change = Change::changed;
    std::vector<FieldChange> fields; ///< Of a changed row.
};

struct Rename {
    DefId row = no_def;
    std::string before;
    std::string after;
};

struct TableChanges {
    std::string name;
    std::string content_table;
    Change change = Change::changed; ///< A game's table that one side lacks has no `rows`.
    std::vector<RowChange> rows;     ///< In the order of their ids.
    std::vector<Rename> renames;
    std::vector<std::string> notes;

    [[nodiscard]] std::size_t count(Change kind) const;
};

/// The tables as their files store them. Those without a difference are listed too.
[[nodiscard]] std::vector<TableChanges> stored_changes(const Edition& before, const Edition& after,
                                                       std::string_view only_table);

/// Every table of the content, whichever files it came from, and the rules as a table of one row.
[[nodiscard]] std::vector<TableChanges> content_changes(const Content& before, const Content& after);

} // namespace riposte::cli::review
