#pragma once

#include <riposte/formats/sources.hpp>

#include <optional>
#include <string>

namespace riposte::cli {

struct ShowOptions {
    formats::SourcePaths source;
    std::optional<std::string> row;
    bool json = false;
};

/// Lists the tables of the sources, the rows of `source.table`, or the fields of one row.
[[nodiscard]] Result<> show(const ShowOptions& options);

} // namespace riposte::cli
