#pragma once

#include <tl/expected.hpp>

#include <string>
#include <utility>

namespace riposte {

/// Something wrong with the input: an error where it is returned, a warning where it is listed.
struct Problem {
    std::string place; ///< File and line, or table, row and field. May be empty.
    std::string cause;
    std::string fix; ///< May be empty.

    /// "place: cause; fix"
    [[nodiscard]] std::string text() const;
};

template <class T = void> using Result = tl::expected<T, Problem>;

[[nodiscard]] inline tl::unexpected<Problem> fail(std::string place, std::string cause,
                                                  std::string fix = {}) {
    return tl::unexpected<Problem>({std::move(place), std::move(cause), std::move(fix)});
}

} // namespace riposte
