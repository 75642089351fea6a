#include "output/json.hpp"

#include <fmt/core.h>

#include <cmath>
#include <cstdlib>

namespace riposte::cli {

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
    fmt::print("{}\n", json.dump(2, ' ', false, Json::error_handler_t::replace));
}

} // namespace riposte::cli
