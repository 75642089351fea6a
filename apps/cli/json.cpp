#include "json.hpp"

#include <fmt/core.h>

#include <cstdlib>

namespace riposte::cli {

double json_number(float value) {
    return std::strtod(fmt::format("{}", value).c_str(), nullptr);
}

void print_json(const Json& json) {
    fmt::print("{}\n", json.dump(2, ' ', false, Json::error_handler_t::replace));
}

} // namespace riposte::cli
