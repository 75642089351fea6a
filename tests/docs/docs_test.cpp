// Every example in the manual is code that is compiled, content that is read, or a command that is run.

#include "cli/program.hpp"

#include <riposte/formats/scene.hpp>
#include <riposte/formats/sources.hpp>

#include <map>
#include <set>
#include <sstream>

namespace riposte::test {
namespace {

const fs::path root = RIPOSTE_SOURCE_DIR;

struct Block {
    std::string place;
    std::string language;
    std::vector<std::string> lines;
};

std::vector<std::string> lines_of(const std::string& text) {
    std::vector<std::string> lines;
    std::istringstream stream(text);
    for (std::string line; std::getline(stream, line);) {
        lines.push_back(line);
    }
    return lines;
}

std::vector<fs::path> pages() {
    std::vector<fs::path> all{root / "README.md", root / "CHANGELOG.md"};
    std::ranges::copy_if(fs::directory_iterator(root / "docs"), std::back_inserter(all),
                         [](const fs::path& path) { return path.extension() == ".md"; });
    return all;
}

std::vector<Block> blocks_in(const std::set<std::string>& languages) {
    std::vector<Block> all;
    for (const fs::path& page : pages()) {
        bool is_inside = false;
        int number = 0;
        for (const std::string& line : lines_of(read(page))) {
            ++number;
            if (line.starts_with("```") && (is_inside = !is_inside)) {
                all.push_back({page.filename().string() + ":" + std::to_string(number), line.substr(3)});
            } else if (is_inside) {
                all.back().lines.push_back(line);
            }
        }
    }
    std::erase_if(all, [&](const Block& block) { return !languages.contains(block.language); });
    EXPECT_THAT(all, Not(IsEmpty()));
    return all;
}

/// Without comments and spaces, so that a page may lay it out and explain it in its own way.
std::string bare(const std::string& line) {
    std::string text = line.substr(0, std::min({line.find("//"), line.find("/*"), line.find("# ")}));
    if (const std::size_t end = line.find("*/"); end != std::string::npos) {
        text += line.substr(end + 2);
    }
    std::erase_if(text, [](char c) { return c == ' ' || c == '\t'; });
    return text;
}

/// Whether each paragraph of the block stands in one and the same file that the tests compile or read.
bool is_excerpt(const Block& block) {
    static const std::vector<std::string> files = [] {
        const std::set<fs::path> kinds{".cpp", ".c", ".gd", ".txt", ".cmake", ".toml"};
        std::vector<std::string> texts;
        for (const char* folder : {"content", "examples", "tests"}) {
            for (const fs::path& path : fs::recursive_directory_iterator(root / folder)) {
                if (kinds.contains(path.extension())) {
                    std::string& text = texts.emplace_back();
                    std::ranges::for_each(lines_of(read(path)),
                                          [&](const std::string& line) { text += bare(line); });
                }
            }
        }
        return texts;
    }();
    std::vector<std::string> paragraphs(1);
    for (const std::string& line : block.lines) {
        (line.empty() ? paragraphs.emplace_back() : paragraphs.back()) += bare(line);
    }
    return std::ranges::any_of(files, [&](const std::string& file) {
        return std::ranges::all_of(
            paragraphs, [&](const std::string& part) { return file.find(part) != std::string::npos; });
    });
}

TEST(Manual, CodeIsTakenFromFilesThatAreCompiled) {
    for (const Block& block : blocks_in({"cpp", "c", "gdscript", "cmake"})) {
        EXPECT_TRUE(is_excerpt(block)) << block.place;
    }
    EXPECT_FALSE(is_excerpt({.lines = {std::string("world.stop") + "(all);"}}));
}

TEST(Manual, LinksLeadToFiles) {
    for (const fs::path& page : pages()) {
        const std::string text = read(page);
        for (std::size_t at = text.find("]("); at != std::string::npos; at = text.find("](", at + 1)) {
            const std::string target = text.substr(at + 2, text.find_first_of("#)", at) - at - 2);
            EXPECT_TRUE(target.starts_with("https:") || target.find(' ') != std::string::npos ||
                        fs::exists(page.parent_path() / target))
                << page << " " << target;
        }
    }
}

class ManualsExamples : public Program {
protected:
    /// Puts real files under the names by which the manual calls the reader's own.
    static void lay_out_game_files() {
        for (const auto& [name, file] : std::map<std::string, std::string>{
                 {"GameParam.parambnd.dcx", "souls/ds1r/GameParam.parambnd.dcx"},
                 {"gameparam.parambnd.dcx", "melee/ds3/gameparam_reg135.parambnd.dcx"},
                 {"c0000.anibnd.dcx", "melee/ds3/anim/c0000.anibnd.dcx"},
                 {"tags", "halo/tags"}}) {
            fs::create_symlink(fs::read_symlink("melee").parent_path() / file, name);
        }
    }
};

TEST_F(ManualsExamples, OfContentAreRead) {
    RIPOSTE_NEEDS_TEST_DATA();
    fs::copy_file("melee/gltf/Knight.glb", "hero.glb");
    fs::create_directory("art");
    fs::copy_file(root / "content/effects/smoke.png", "art/puffs.png");
    for (const Block& block : blocks_in({"toml"})) {
        if (is_excerpt(block)) {
            continue;
        }
        std::string text;
        std::ranges::for_each(block.lines, [&](const std::string& line) { text += line + "\n"; });
        ASSERT_TRUE(formats::write_file("example.toml", text));
        const Outcome as_content = run("show example.toml");
        EXPECT_TRUE(as_content.status == 0 || formats::read_scene("example.toml"))
            << block.place << as_content.err;
    }
}

TEST_F(ManualsExamples, OfCommandsRunAndPrintWhatIsShown) {
    RIPOSTE_NEEDS_TEST_DATA();
    lay_out_game_files();
    for (const Block& block : blocks_in({"sh", "console"})) {
        std::string printed;
        for (std::string line : block.lines) {
            for (const std::string_view prefix : {"$ ", "build/"}) {
                line.erase(0, line.starts_with(prefix) ? prefix.size() : 0);
            }
            if (line.starts_with("riposte studio")) {
                continue; // It opens a window, and has tests of its own.
            }
            if (line.starts_with("riposte ")) {
                const Outcome outcome = run(line.substr(line.find(' ')));
                EXPECT_EQ(outcome.status, 0) << block.place << " " << line << "\n" << outcome.err;
                printed = outcome.out + outcome.err;
            } else if (block.language == "console") {
                EXPECT_THAT(printed, HasSubstr(line.substr(0, line.find("...")))) << block.place;
            }
        }
    }
}

} // namespace
} // namespace riposte::test
