#pragma once

#include <riposte/math.hpp>

#include <nlohmann/json.hpp>

namespace riposte::cli {

using Json = nlohmann::ordered_json;

/// The number with a float's shortest digits: 0.1, not 0.10000000149011612.
[[nodiscard]] double json_number(float value);
/// To the microsecond, which hides that a tick of 1/60 s has no exact float.
[[nodiscard]] double seconds_json(float seconds);
[[nodiscard]] Json vector_json(Vec3 v);

void print_json(const Json& json);

} // namespace riposte::cli
