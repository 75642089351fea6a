#pragma once

// Which fields the rows of a game table have.

#include "formats/souls/columns.hpp"
#include "formats/source_stack.hpp"

namespace riposte::formats {

struct TableFields {
    /// Names are unique. A built-in layout has only the fields that are simulated or warned of.
    souls::Layout layout;
    bool is_complete = false; ///< It comes from a definition.
    std::vector<souls::BuiltInColumn> built_in;
};

/// By the last definition that fits, else by the built-in layout. Nothing if there is neither.
std::optional<TableFields> fields_of(const Sources::State& state, const souls::Table& table,
                                     std::vector<Problem>& warnings);

} // namespace riposte::formats
