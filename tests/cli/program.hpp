#pragma once

// The real program, run as a user runs it. Few files include this, as the JSON library is slow to compile.

#include "support/test_data.hpp"

#include <riposte/formats/files.hpp>

#include <gmock/gmock.h>
#include <nlohmann/json.hpp>
#include <sys/wait.h>

namespace riposte::test {

namespace fs = std::filesystem;
using Json = nlohmann::json;
using testing::AllOf;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Not;

struct Outcome {
    int status = -1;
    std::string out;
    std::string err;
};

inline std::string read(const fs::path& path) {
    return formats::read_file(path).value();
}

/// Runs each test in an empty folder of its own, in which `data` and `melee` lead to the game files, and
/// `content` and `examples` to the project's.
class Program : public testing::Test {
protected:
    void SetUp() override {
        std::string pattern = fs::temp_directory_path() / "riposte-XXXXXX";
        ASSERT_NE(mkdtemp(pattern.data()), nullptr);
        fs::current_path(pattern);
        fs::create_directory_symlink(fs::absolute(start_ / test_data("souls")), "data");
        fs::create_directory_symlink(fs::absolute(start_ / test_data("melee")), "melee");
        for (const char* folder : {"content", "examples"}) {
            fs::create_directory_symlink(fs::path(RIPOSTE_SOURCE_DIR) / folder, folder);
        }
    }
    void TearDown() override {
        const fs::path folder = fs::current_path();
        fs::current_path(start_);
        if (folder != start_) {
            fs::remove_all(folder);
        }
    }

    static Outcome run(const std::string& arguments) {
        const int status = std::system(("'" RIPOSTE_PROGRAM "' >stdout 2>stderr " + arguments).c_str());
        return {WIFEXITED(status) ? WEXITSTATUS(status) : -1, read("stdout"), read("stderr")};
    }
    static Json json(const std::string& arguments) {
        const Outcome outcome = run(arguments + " --json");
        EXPECT_EQ(outcome.status, 0) << outcome.err;
        return Json::parse(outcome.out);
    }
    static void expect_refusal(const std::string& arguments, int status, const std::string& message) {
        const Outcome outcome = run(arguments);
        EXPECT_EQ(outcome.status, status) << arguments;
        EXPECT_THAT(outcome.err, HasSubstr(message)) << arguments;
        EXPECT_THAT(outcome.out, IsEmpty()) << arguments;
    }
    static void write_content(const fs::path& path, const std::string& rows) {
        ASSERT_TRUE(formats::write_file(path, "format = 1\n" + rows));
    }

private:
    fs::path start_ = fs::current_path();
};

} // namespace riposte::test
