#pragma once

#include <hwy/cache_control.h>

#include <cstddef>

namespace riposte {

/// Asks for memory that will soon be used.
template <class T> void fetch(const T* first, std::size_t bytes = sizeof(T)) {
    constexpr std::size_t line = 64;
    for (std::size_t at = 0; at < bytes; at += line) {
        hwy::Prefetch(reinterpret_cast<const std::byte*>(first) + at);
    }
}

} // namespace riposte
