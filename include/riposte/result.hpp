#pragma once

#include <tl/expected.hpp>

#include <cstdint>
#include <string>
#include <utility>

namespace riposte {

/// What a warning is about. Its words may change between versions, so programs should go by this.
enum class WarningKind : std::uint8_t {
    other,

    // References and rows
    missing_bullet,
    missing_attack,
    missing_row, ///< Of any other table.
    missing_file,
    cycle,
    repeated_id,
    hidden_id, ///< Two of a game's tables have it, and they become one.

    // Values
    out_of_range,
    unknown_choice,
    backwards_range,
    no_range, ///< A bullet has values for past its range, which is endless.
    not_simulated,

    // Effects
    no_type_states,
    no_particle_states,
    no_end_views,
    empty_sequence,
    missing_image,
    oblong_image,
    missing_constants,
    only_in_space,
    wrong_checksum,

    // The games' tables
    table_summary, ///< It sums up many rows.
    defaults_taken,
    unknown_fields,
    other_version, ///< Of a definition.
};

/// Something wrong with the input: an error where it is returned, a warning where it is listed.
struct Problem {
    std::string place; ///< File and line, or table, row and field. May be empty.
    std::string cause;
    std::string fix; ///< May be empty.
    WarningKind kind = WarningKind::other;

    /// "place: cause; fix"
    [[nodiscard]] std::string text() const;
};

template <class T = void> using Result = tl::expected<T, Problem>;

[[nodiscard]] inline tl::unexpected<Problem> fail(std::string place, std::string cause, std::string fix = {},
                                                  WarningKind kind = WarningKind::other) {
    return tl::unexpected<Problem>({std::move(place), std::move(cause), std::move(fix), kind});
}

} // namespace riposte
