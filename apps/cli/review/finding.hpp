#pragma once

#include "review/edition.hpp"

#include <array>

namespace riposte::cli::review {

/// An error keeps the content from loading. Shipped games have warnings and notes.
enum class Severity : std::uint8_t { error, warning, note };
inline constexpr auto severity_names = std::to_array<std::string_view>({"error", "warning", "note"});

/// In the order of the report.
enum class Kind : std::uint8_t {
    refused,
    reading,
    missing,
    cycle,
    fan_out,
    repeated_id,
    out_of_range,
    min_above_max,
    never_happens,
    window,
    particles,
    no_effect,
    not_simulated,
    unreached
};

struct KindInfo {
    std::string_view key;
    Severity severity;
    std::string_view title;
};
[[nodiscard]] const KindInfo& info_of(Kind kind);

/// In its three texts, a field's name stands in backticks until it is given the source's own.
struct Finding {
    Kind kind = Kind::refused;
    RowName row;
    std::string field;
    std::string cause;
    std::string why; ///< It matters.
    std::string fix;
    std::string origin; ///< The file, and its line if it is text.

    [[nodiscard]] Severity severity() const { return info_of(kind).severity; }
    [[nodiscard]] std::string place() const;
};
using Findings = std::vector<Finding>;

template <class Def> [[nodiscard]] RowName name_of(std::string_view table, const Def& row) {
    return {std::string(table), id_of(row), row.name};
}

/// What a reader or baking refused.
[[nodiscard]] Finding finding_of_error(const Problem& error);
/// Nothing for a warning that sums up a game table's rows, which are checked one by one.
[[nodiscard]] std::optional<Finding> finding_of_warning(const Problem& warning);

/// For a game's row. `what` is a table of `Content`, or "NpcThink" for the row by which an orb sees.
[[nodiscard]] Finding missing_row(RowName row, std::string field, std::string_view what, DefId id);

} // namespace riposte::cli::review
