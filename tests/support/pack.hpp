#pragma once

#include <riposte/formats/sources.hpp>

#include <set>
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

/// The built-in pack: the files of `content`, but not the optional rules below it.
inline formats::Sources built_in_pack() {
    formats::Sources sources;
    const std::filesystem::directory_iterator folder(RIPOSTE_SOURCE_DIR "/content");
    for (const std::filesystem::path& path : std::set<std::filesystem::path>(begin(folder), end(folder))) {
        if (path.extension() == ".toml") {
            or_throw(sources.add(path));
        }
    }
    return sources;
}

} // namespace riposte::test
