#pragma once

#include <nlohmann/json.hpp>

namespace riposte::cli {

using Json = nlohmann::ordered_json;

/// The number with a float's shortest digits: 0.1, not 0.10000000149011612.
[[nodiscard]] double json_number(float value);

void print_json(const Json& json);

} // namespace riposte::cli
