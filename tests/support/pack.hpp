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

/// The same, under a user's file, which needs no line for its format.
inline Result<Catalog> read_with_pack(const std::string& toml) {
    formats::Sources sources = built_in_pack();
    std::vector<Problem> warnings;
    return sources.add_bytes("mine.toml", "format = 1\n" + toml).and_then([&] {
        return sources.catalog(warnings);
    });
}

} // namespace riposte::test
