// Files and text, where the systems differ most. scripts/cross runs this under Wine too.

#include "formats/folder.hpp"
#include "formats/text.hpp"

#include <riposte/formats/files.hpp>

#include <gtest/gtest.h>

#include <random>

namespace riposte::formats {
namespace {

namespace fs = std::filesystem;
using namespace std::string_literals;

class Files : public testing::Test {
protected:
    void SetUp() override { ASSERT_TRUE(fs::create_directory(folder)); }
    void TearDown() override { fs::remove_all(folder); }

    [[nodiscard]] std::vector<std::u16string> names() const {
        std::vector<std::u16string> found;
        for (const fs::directory_entry& entry : fs::directory_iterator(folder)) {
            found.push_back(entry.path().filename().u16string());
        }
        return found;
    }

    fs::path folder = fs::temp_directory_path() / ("épée " + std::to_string(std::random_device{}()));
};

TEST_F(Files, ANameInUtf8IsTheNameOnDisk) {
    ASSERT_TRUE(write_file(folder / "魔法 🔥.toml", "fire"));
    EXPECT_EQ(names(), std::vector{u"魔法 🔥.toml"s});
    EXPECT_EQ(read_file(folder / u"魔法 🔥.toml").value(), "fire");
    EXPECT_EQ(Folder{folder}.read("魔法 🔥.toml").value(), "fire");
    EXPECT_NE(read_file(folder / "größe.toml").error().text().find("größe.toml"), std::string::npos);
}

TEST_F(Files, WritingReplacesAFileAndKeepsEveryByte) {
    const std::string bytes = "a\nb\r\n\x1A\0c"s;
    ASSERT_TRUE(write_file(folder / "é", "the old text, which is longer"));
    ASSERT_TRUE(write_file(folder / "é", bytes));
    EXPECT_EQ(read_file(folder / "é").value(), bytes);
    EXPECT_EQ(names(), std::vector{u"é"s});
}

#ifndef _WIN32
TEST_F(Files, WritingKeepsThePermissions) {
    const fs::perms secret = fs::perms::owner_read | fs::perms::owner_write;
    ASSERT_TRUE(write_file(folder / "secret", "old"));
    fs::permissions(folder / "secret", secret);
    ASSERT_TRUE(write_file(folder / "secret", "new"));
    EXPECT_EQ(fs::status(folder / "secret").permissions(), secret);
}
#endif

TEST_F(Files, AFailedWriteLeavesWhatWasThere) {
    fs::create_directory(folder / "taken");
    ASSERT_TRUE(write_file(folder / "taken" / "kept", "kept"));
    EXPECT_FALSE(write_file(folder / "taken", "new"));
    EXPECT_EQ(read_file(folder / "taken" / "kept").value(), "kept");
    EXPECT_EQ(names(), std::vector{u"taken"s});
}

TEST_F(Files, AReferenceCannotLeaveItsFolder) {
    fs::create_directory(folder / "mod");
    ASSERT_TRUE(write_file(folder / "secret", "secret"));
    for (const std::string& name : {"../secret"s, "..\\secret"s, (folder / "secret").string()}) {
        EXPECT_FALSE(Folder{folder / "mod"}.read(name)) << name;
    }
}

TEST(Text, EachEncodingIsDecoded) {
    EXPECT_EQ(to_utf8("\x96\x82\x96\x40 \xB1\x87\x40\\", Encoding::shift_jis), "魔法 ｱ①\\");
    EXPECT_EQ(to_utf8("\x54\x9B\x3D\xD8\x25\xDD\0\0"s, Encoding::utf16), "魔🔥\0"s);
    EXPECT_EQ(to_utf8("\xE9\x80", Encoding::western), "é€");
    EXPECT_EQ(to_utf8("é魔🔥", Encoding::utf8), "é魔🔥");
}

TEST(Text, IsEncodedOnlyIfEveryCharacterFits) {
    EXPECT_EQ(from_utf8("魔法 ｱ", Encoding::shift_jis), "\x96\x82\x96\x40 \xB1");
    EXPECT_EQ(from_utf8("魔🔥", Encoding::utf16), "\x54\x9B\x3D\xD8\x25\xDD");
    EXPECT_EQ(from_utf8("é€", Encoding::western), "\xE9\x80");
    for (const char* text : {"é", "¥", "a🔥", "\xFF"}) {
        EXPECT_EQ(from_utf8(text, Encoding::shift_jis), std::nullopt) << text;
    }
}

TEST(Text, WhatCannotBeDecodedIsReplacedAndTheRestKept) {
    EXPECT_EQ(to_utf8("a\x96", Encoding::shift_jis), "a\uFFFD");
    EXPECT_EQ(to_utf8("\x3D\xD8z\0z"s, Encoding::utf16), "\uFFFDz\uFFFD");
    EXPECT_EQ(to_utf8("\xE9z\xC0\x80", Encoding::utf8), "\uFFFDz\uFFFD\uFFFD");
}

TEST(Text, ALongTextIsDecodedWhole) {
    std::string text = "z";
    for (int i = 0; i < 1000; ++i) {
        text += "魔🔥";
    }
    EXPECT_EQ(to_utf8(text, Encoding::utf8), text);
}

} // namespace
} // namespace riposte::formats
