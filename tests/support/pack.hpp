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

} // namespace riposte::test
