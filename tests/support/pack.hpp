#pragma once

#include <riposte/formats/sources.hpp>

#include <stdexcept>

namespace riposte::test {

template <class T> T or_throw(Result<T> result) {
    if (!result) {
        throw std::runtime_error(result.error().text());
    }
    if constexpr (!std::is_void_v<T>) {
        return std::move(*result);
    }
}

/// Without its effects.
inline formats::Sources built_in_pack() {
    formats::Sources sources;
    or_throw(sources.add_builtin({.effects = false}));
    return sources;
}

/// The same, under a TOML file.
inline Catalog bake_pack_with(std::string_view toml) {
    formats::Sources sources = built_in_pack();
    or_throw(sources.add_bytes("more.toml", std::string(toml)));
    std::vector<Problem> warnings;
    return or_throw(sources.catalog(warnings));
}

} // namespace riposte::test
