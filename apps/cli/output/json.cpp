#include "output/json.hpp"

#include <fmt/core.h>

#include <cmath>
#include <cstdlib>
#include <utility>

namespace riposte::cli {
namespace {

std::string text_of(const Json& json) {
    return json.dump(2, ' ', false, Json::error_handler_t::replace);
}

void print_list(const JsonList& list) {
    fmt::print(",\n  \"{}\": [", list.key);
    bool is_empty = true;
    list.items([&](const Json& item) {
        std::string text = std::exchange(is_empty, false) ? "\n    " : ",\n    ";
        for (const char letter : text_of(item)) {
            text += letter;
            text.append(letter == '\n' ? 4 : 0, ' ');
        }
        fmt::print("{}", text);
    });
    fmt::print("{}]", is_empty ? "" : "\n  ");
}

} // namespace

double json_number(float value) {
    return std::strtod(fmt::format("{}", value).c_str(), nullptr);
}

double seconds_json(float seconds) {
    return json_number(static_cast<float>(std::round(seconds * 1.0e6) / 1.0e6));
}

Json vector_json(Vec3 v) {
    return {json_number(v.x), json_number(v.y), json_number(v.z)};
}

void print_json(const Json& json) {
    fmt::print("{}\n", text_of(json));
}

void print_json(const Json& object, std::initializer_list<JsonList> lists) {
    const std::string head = text_of(object);
    fmt::print("{}", head.substr(0, head.rfind('\n')));
    std::ranges::for_each(lists, print_list);
    fmt::print("\n}}\n");
}

} // namespace riposte::cli
