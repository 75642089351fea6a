#pragma once

// Which rows refer to which.

#include <riposte/formats/listing.hpp>

#include <compare>
#include <map>

namespace riposte::cli::review {

/// A row of one of `Content`'s tables.
struct RowId {
    std::string_view table;
    DefId id = no_def;

    auto operator<=>(const RowId&) const = default;
};

using formats::id_of;

/// How many behaviours follow the first of a block, to be picked by a window's `judge`.
inline constexpr DefId judges_in_block = 1000;

struct Link {
    RowId from;
    RowId to;
};

/// Every reference of resolved content, and the behaviours that weapons and fighters can pick.
[[nodiscard]] std::vector<Link> references_of(const Content& content);

/// The rows that `starts` lead to, themselves included, each with the nearest start that does.
[[nodiscard]] std::map<RowId, RowId> reach(std::vector<Link> links, std::span<const RowId> starts);

} // namespace riposte::cli::review
