#pragma once

#include <riposte/ids.hpp>
#include <riposte/result.hpp>

#include <string>
#include <unordered_map>

namespace riposte::formats::souls {

/// Names for the rows of one table. Of two names for one id, the first counts.
struct RowNames {
    std::string table; ///< Empty where only the file's name tells it.
    std::unordered_map<DefId, std::string> names;
};

/// Paramdex: on each line an id, a blank and a name.
Result<RowNames> read_names_text(std::string_view text);

/// Smithbox.
Result<RowNames> read_names_json(std::string_view text);

} // namespace riposte::formats::souls
