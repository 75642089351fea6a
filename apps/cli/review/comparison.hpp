#pragma once

// Everything that `diff` finds. It prints nothing.

#include "review/play.hpp"

namespace riposte::cli::review {

struct Comparison {
    std::vector<TableChanges> tables; ///< Those that differ, or that have a note.
    std::optional<Contest> contest;   ///< None if nothing could be played.
    Play play;
};

/// With `only_table`, its rows and what comes of them. It points into `editions`.
[[nodiscard]] Result<Comparison> compare(const Editions& editions, std::string_view only_table,
                                         const PlaySettings& settings);

void print_comparison(const Comparison& comparison, bool lists_all);
void print_comparison_json(const Comparison& comparison);

} // namespace riposte::cli::review
