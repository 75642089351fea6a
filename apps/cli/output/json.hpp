#pragma once

#include <riposte/math.hpp>

#include <nlohmann/json.hpp>

#include <functional>

namespace riposte::cli {

using Json = nlohmann::ordered_json;

/// The number with a float's shortest digits: 0.1, not 0.10000000149011612.
[[nodiscard]] double json_number(float value);
/// To the microsecond, which hides that a tick of 1/60 s has no exact float.
[[nodiscard]] double seconds_json(float seconds);
[[nodiscard]] Json vector_json(Vec3 v);

/// A list that may be too long to hold as JSON. `items` hands each one to the function that it is given.
struct JsonList {
    using Add = std::function<void(const Json& item)>;
    std::string_view key;
    std::function<void(const Add& add)> items;
};

void print_json(const Json& json);
/// An object that has a key already, with the lists as its last.
void print_json(const Json& object, std::initializer_list<JsonList> lists);

} // namespace riposte::cli
