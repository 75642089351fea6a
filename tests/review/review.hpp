#pragma once

#include "cli/program.hpp"

#include <fmt/core.h>

namespace riposte::test {

using testing::Contains;
using testing::ElementsAre;
using testing::IsSupersetOf;
using testing::SizeIs;
using testing::UnorderedElementsAre;

inline const std::string ptde = "data/ds1-ptde/GameParam.parambnd";
inline const std::string remastered = "data/ds1r/GameParam.parambnd.dcx";
inline const std::string yopmod = "data/mods/ds1-yopmod.parambnd";
inline const std::string ds3 = "data/ds3/regulation-1.35-plain.parambnd.dcx";
inline const std::string elden_ring = "data/er/regulation-1.12-zstd.dcx";

/// The entries that have all the keys and values of `wanted`.
inline Json where(const Json& entries, const Json& wanted) {
    Json found = Json::array();
    for (const Json& entry : entries) {
        bool fits = true;
        for (const auto& item : wanted.items()) {
            fits = fits && entry.at(item.key()) == item.value();
        }
        if (fits) {
            found.push_back(entry);
        }
    }
    return found;
}

template <class T = int> std::vector<T> column(const Json& entries, const char* key = "row") {
    std::vector<T> values;
    for (const Json& entry : entries) {
        values.push_back(entry.at(key).get<T>());
    }
    return values;
}

inline void write(const fs::path& path, const std::string& bytes) {
    ASSERT_TRUE(formats::write_file(path, bytes));
}

} // namespace riposte::test
