#include <riposte/formats/sources.hpp>

#include <initializer_list>

namespace riposte::formats {
namespace {

using Embedded = std::initializer_list<std::pair<const char*, std::string_view>>;

constexpr Embedded combat{
#include "builtin_combat.inc"
};
constexpr Embedded effects{
#include "builtin_effects.inc"
};

} // namespace

Result<> Sources::add_builtin(Builtin parts) {
    Result<> added;
    for (const Embedded& files : {parts.combat ? combat : Embedded(), parts.effects ? effects : Embedded()}) {
        for (const auto& file : files) {
            added = added.and_then([&] { return add_bytes(file.first, std::string(file.second)); });
        }
    }
    return added;
}

} // namespace riposte::formats
