// Paths, folders and the order of files.

#include "samples.hpp"

#include <riposte/formats/files.hpp>
#include <riposte/limits.hpp>

namespace riposte::formats::samples {
namespace {

namespace fs = std::filesystem;
using testing::ElementsAre;
using testing::HasSubstr;

class Folder : public testing::Test {
protected:
    void SetUp() override {
        std::string pattern = testing::TempDir() + "riposte-XXXXXX";
        ASSERT_NE(mkdtemp(pattern.data()), nullptr);
        root_ = pattern;
    }
    void TearDown() override { fs::remove_all(root_); }

    [[nodiscard]] const fs::path& root() const { return root_; }

    fs::path save(const fs::path& name, const std::string& bytes) {
        fs::create_directories((root_ / name).parent_path());
        must(write_file(root_ / name, bytes));
        return root_ / name;
    }

private:
    fs::path root_;
};

Result<Loaded> load_paths(const SourcePaths& paths) {
    Sources sources;
    return sources.add_all(paths).and_then([&] { return load(sources); });
}

TEST_F(Folder, IsReadInOrderWithoutStrangersOrBackups) {
    save("a/Bullet.param", bullet_table(2));
    save("a/Bullet.param.bak", bullet_table(3));
    save("b.toml", "format = 1\n[[bullet]]\nid = 10\nradius = 4");
    save(".git/c.toml", "not TOML");
    save("README.md", "# Notes");
    save("broken.dcx", dcx("x", "KRAK"));
    const Loaded loaded = must(load_paths({.sources = {root()}}));
    EXPECT_EQ(loaded.content.bullets.at(0).life, 2);
    EXPECT_EQ(loaded.content.bullets.at(0).radius, 4);
    EXPECT_THAT(loaded.warnings, ElementsAre(HasSubstr("broken.dcx: it is compressed with Oodle")));
    EXPECT_EQ(must(load_catalog({root()})).bullet(10)->radius, 4);
}

TEST_F(Folder, FailsOnBadTomlOrWhenItHoldsNothing) {
    EXPECT_THAT(error_of(load_catalog({root()})), HasSubstr("holds nothing that can be used"));
    EXPECT_THAT(error_of(load_catalog({root() / "gone"})), HasSubstr("gone: cannot read it: No such file"));
    save("Bullet.param", bullet_table());
    save("mine.toml", "format = 1\noops");
    EXPECT_THAT(error_of(load_catalog({root()})), HasSubstr("mine.toml:2:"));
}

TEST_F(Folder, EachOptionTakesOnlyItsKindOfFile) {
    const fs::path game = save("game.param", bullet_table());
    save("extra/Bullet.param", bullet_table(9));
    save("extra/Bullet.txt", "10 Named");
    const fs::path rules = save("rules.toml", "format = 1\n[rules]\nchild_zero_is_none = false");
    const Content content =
        must(load_paths({.sources = {game}, .names = {root() / "extra"}, .rules = {rules}})).content;
    EXPECT_EQ(content.bullets.at(0).name, "Named");
    EXPECT_EQ(content.bullets.at(0).life, 2);
    EXPECT_EQ(content.bullets.at(0).child.bullet.id, 0);
    EXPECT_THAT(error_of(load_paths({.definitions = {game}})), HasSubstr("give a binary or XML definition"));
    EXPECT_THAT(error_of(load_paths({.rules = {game}})), HasSubstr("give a TOML file with [rules]"));
}

TEST_F(Folder, AFilePastTheLimitIsRefusedUnread) {
    const fs::path path = save("huge", "");
    fs::resize_file(path, limits::file_bytes + 1);
    EXPECT_THAT(error_of(read_file(path)), HasSubstr("larger than 512 MiB"));
}

TEST_F(Folder, WritingReplacesAFileWholeOrLeavesNoTrace) {
    const fs::path path = save("out", "a long first version");
    fs::create_symlink(path, root() / "link");
    must(write_file(root() / "link", "second"));
    EXPECT_EQ(must(read_file(path)), "second");

    save("folder/kept", "x");
    EXPECT_THAT(error_of(write_file(root() / "folder", "y")), HasSubstr("folder: cannot write it"));
    EXPECT_THAT(error_of(write_file(root() / "gone/out", "y")), HasSubstr("cannot write it: No such file"));
    EXPECT_EQ(std::distance(fs::directory_iterator(root()), {}), 3);
}

TEST(Order, ALaterGameTableReplacesAnEarlierOneWhole) {
    const File mod{"mod.param", param("BULLET_PARAM_ST", {{20, std::string(160, '\0')}})};
    const std::vector<BulletDef> rows =
        must(load({{"game", bnd3({{"Bullet.param", bullet_table()}})}, mod})).content.bullets;
    ASSERT_EQ(rows.size(), 1);
    EXPECT_EQ(rows[0].life, 0);
}

TEST(Order, AGamesRowsOverrideEarlierTomlRowsOfTheirIds) {
    const File ours{"a.toml", "format = 1\n[[bullet]]\nid = 10\nlife = 9\n[[bullet]]\nid = 11\nlife = 9"};
    const File last{"b.toml", "format = 1\n[[bullet]]\nid = 11\nradius = 3"};
    const Catalog catalog = must(bake(must(load({ours, {"Bullet.param", bullet_table()}, last})).content));
    EXPECT_EQ(catalog.bullet(10)->life, 2);
    EXPECT_EQ(std::tie(catalog.bullet(11)->life, catalog.bullet(11)->radius), std::tuple(9, 3));
}

} // namespace
} // namespace riposte::formats::samples
