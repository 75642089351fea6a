#pragma once

// Everything that `check` finds. It prints nothing.

#include "review/finding.hpp"

namespace riposte::cli::review {

struct AuditSettings {
    std::optional<double> most_bullets; ///< From one volley. More is runaway fan-out.
    bool with_unreached = false;
};

struct Audit {
    Findings findings; ///< In the order of their kinds, and under the source's own names.
    std::size_t rows = 0;
    std::size_t opaque_tables = 0; ///< Of a game, whose meaning is not known.
    RowName worst_row;             ///< Whose volley leads to the most bullets.
    double worst_count = 0.0;

    [[nodiscard]] std::size_t count(Severity severity) const;
    /// Drops the findings that `original` has too, but no error, and returns how many.
    std::size_t keep_new(const Audit& original);
};

/// The edition should be read past its mistakes.
[[nodiscard]] Audit audit(const Edition& edition, const AuditSettings& settings);

} // namespace riposte::cli::review
