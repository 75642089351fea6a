#pragma once

#include <riposte/formats/sources.hpp>

#include <nlohmann/json_fwd.hpp>

#include <optional>
#include <string>

namespace riposte::cli {

struct ShowOptions {
    formats::SourcePaths source;
    std::optional<std::string> row;
    bool json = false;
};

/// A cell's value, as `show` prints it.
[[nodiscard]] std::string cell_text(const formats::Cell& cell);
[[nodiscard]] nlohmann::ordered_json cell_json(const formats::Cell& cell);

/// Lists the tables of the sources, the rows of `source.table`, or the fields of one row.
[[nodiscard]] Result<> show(const ShowOptions& options);

} // namespace riposte::cli
