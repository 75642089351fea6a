#pragma once

// What files hold, under their own table and field names.

#include <riposte/ids.hpp>
#include <riposte/result.hpp>

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

namespace riposte::formats {

struct TableInfo {
    std::string name;
    std::size_t rows = 0;
    std::string type;               ///< A game table's type name, such as "BULLET_PARAM_ST".
    std::string source;             ///< The last file that gave it.
    std::optional<Problem> problem; ///< Why it cannot be read.
};

struct RowInfo {
    DefId id = no_def;
    std::string name;
};

using Scalar = std::variant<bool, std::int64_t, float, double, std::string>;

struct Cell {
    std::string field; ///< Unique in its row: a name that a definition repeats gets "#2", "#3" and so on.
    std::variant<Scalar, std::vector<Scalar>> value;
};

struct RowListing : RowInfo {
    std::vector<Cell> cells;
    std::vector<Problem> warnings;
};

/// A Halo tag is named by its path. This finds the one of `names` that ends in `wanted`, with or without its
/// extension. If there is none, it returns `wanted`.
[[nodiscard]] Result<std::string> complete_tag_name(std::span<const std::string_view> names,
                                                    std::string_view wanted);

} // namespace riposte::formats
