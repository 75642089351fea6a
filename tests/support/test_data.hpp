#pragma once

#include <gtest/gtest.h>

#include <cstdlib>
#include <filesystem>

namespace riposte::test {

/// A path among the real game files, which are kept outside the project: `test_data("souls/ds1r")`.
inline std::filesystem::path test_data(const std::filesystem::path& relative = {}) {
    const char* chosen = std::getenv("RIPOSTE_TEST_DATA");
    const std::filesystem::path root = chosen != nullptr ? chosen : RIPOSTE_SOURCE_DIR "/../shared/data";
    return root / relative;
}

} // namespace riposte::test

/// Skips the test where the game files are absent. In CI, where they must be, it fails instead.
#define RIPOSTE_NEEDS_TEST_DATA()                                                                            \
    if (!std::filesystem::is_directory(::riposte::test::test_data())) {                                      \
        ASSERT_EQ(std::getenv("CI"), nullptr) << "no game files in " << ::riposte::test::test_data();        \
        GTEST_SKIP() << "no game files in " << ::riposte::test::test_data() << "; set RIPOSTE_TEST_DATA";    \
    }                                                                                                        \
    static_assert(true)
