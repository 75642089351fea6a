// Every example in the manual and in `--help` is code that is compiled, content that is read, or a command
// that is run.

#include "cli/program.hpp"

#include <riposte/formats/scene.hpp>
#include <riposte/formats/sources.hpp>
#include <riposte/world.hpp>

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
            const std::string place = page.filename().string() + ":" + std::to_string(++number);
            if (line.starts_with("```") && (is_inside = !is_inside)) {
                all.push_back({place, line.substr(3)});
            } else if (is_inside) {
                all.back().lines.push_back(line);
            } else if (line.starts_with("    riposte ")) {
                all.push_back({place, "sh", {line.substr(line.find('r'))}});
            }
        }
    }
    std::erase_if(all, [&](const Block& block) { return !languages.contains(block.language); });
    EXPECT_THAT(all, Not(IsEmpty()));
    return all;
}

void write(const fs::path& path, const Block& block) {
    std::string text;
    std::ranges::for_each(block.lines, [&](const std::string& line) { text += line + "\n"; });
    ASSERT_TRUE(formats::write_file(path, text));
}

/// The lines of a help text from a heading to the next empty line, without their indent.
std::vector<std::string> section(const std::string& help, const std::string& heading) {
    std::vector<std::string> found;
    bool is_inside = false;
    for (const std::string& line : lines_of(help)) {
        if (is_inside && !line.empty()) {
            found.push_back(line.substr(2));
        }
        is_inside = line == heading || (is_inside && !line.empty());
    }
    EXPECT_THAT(found, Not(IsEmpty())) << heading << " is missing from\n" << help;
    return found;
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
    /// Puts real files under the names by which the examples call the reader's own.
    static void lay_out_files() {
        for (const auto& [name, file] : std::map<std::string, std::string>{
                 {"GameParam.parambnd.dcx", "souls/ds1r/GameParam.parambnd.dcx"},
                 {"GameParam.parambnd", "souls/ds1-ptde/GameParam.parambnd"},
                 {"mod.parambnd", "souls/mods/ds1-gitgud.parambnd"},
                 {"Names", "souls/paramdex/DS1R/Names"},
                 {"gameparam.parambnd.dcx", "melee/ds3/gameparam_reg135.parambnd.dcx"},
                 {"regulation.parambnd.dcx", "melee/ds3/gameparam_reg135.parambnd.dcx"},
                 {"c0000.anibnd.dcx", "melee/ds3/anim/c0000.anibnd.dcx"},
                 {"smoke.particle_system", "halo/tags/effects/particle systems/plasma smoke.particle_system"},
                 {"tags", "halo/tags"}}) {
            fs::create_symlink(fs::read_symlink("melee").parent_path() / file, name);
        }
        for (const char* folder : {"art", "mod", "my-content"}) {
            fs::create_directory(folder);
        }
        fs::copy_file("melee/gltf/Knight.glb", "hero.glb");
        fs::copy_file(root / "content/effects/smoke.png", "art/puffs.png");
        for (const char* file : {"tweaks.toml", "edits.toml", "my-changes.toml", "my-content/bullets.toml"}) {
            write_content(file, "[[bullet]]\nid = 6300\nemit.count = 3\n");
        }
    }

    static void save_snapshots() {
        formats::Sources sources;
        ASSERT_TRUE(sources.add("my-content"));
        std::vector<Problem> warnings;
        Snapshot snapshot;
        World::create(sources.catalog(warnings).value()).value().save(snapshot);
        const std::string_view bytes(reinterpret_cast<const char*>(snapshot.bytes.data()),
                                     snapshot.bytes.size());
        ASSERT_TRUE(formats::write_file("host.snapshots", bytes) &&
                    formats::write_file("guest.snapshots", bytes));
    }

    /// Returns what it printed. The studio draws one frame in place of opening its window.
    static std::string expect_success(const std::string& command, const std::string& place) {
        const bool is_export = command.ends_with("-o Bullet.csv");
        if (is_export) { // Several pages begin so, and `convert` replaces nothing.
            fs::remove("Bullet.csv");
        }
        const bool is_studio = command.starts_with("riposte studio");
        const Outcome outcome =
            run(command.substr(command.find(' ')) + (is_studio ? " --screenshot studio.png" : ""));
        EXPECT_EQ(outcome.status, 0) << place << " " << command << "\n" << outcome.err;
        if (is_export) { // As the reader would, keep one row and edit it.
            write("Bullet.csv", {.lines = {"ID,initVellocity", "3000,20"}});
        }
        return outcome.out + outcome.err;
    }
};

TEST_F(ManualsExamples, OfContentAreRead) {
    RIPOSTE_NEEDS_TEST_DATA();
    lay_out_files();
    for (const Block& block : blocks_in({"toml"})) {
        if (is_excerpt(block)) {
            continue;
        }
        write("example.toml", block);
        const Outcome as_content = run("show example.toml");
        EXPECT_TRUE(as_content.status == 0 || formats::read_scene("example.toml"))
            << block.place << as_content.err;
    }
}

TEST_F(ManualsExamples, OfCommandsRunAndPrintWhatIsShown) {
    RIPOSTE_NEEDS_TEST_DATA();
    lay_out_files();
    // By these names a command reads the block above it.
    const std::map<std::string, std::vector<const char*>> saved_as{
        {"csv", {"edits.csv"}}, {"toml", {"grenade.toml", "rapier.toml", "ring.toml", "spiral.toml"}}};
    std::string printed;
    for (const Block& block : blocks_in({"sh", "console", "text", "csv", "toml"})) {
        if (const auto names = saved_as.find(block.language); names != saved_as.end()) {
            std::ranges::for_each(names->second, [&](const char* name) { write(name, block); });
            continue;
        }
        for (std::string line : block.lines) {
            for (const std::string_view prefix : {"$ ", "build/"}) {
                line.erase(0, line.starts_with(prefix) ? prefix.size() : 0);
            }
            if (line.starts_with("riposte ")) {
                printed = expect_success(line, block.place);
            } else if (block.language != "sh") {
                EXPECT_THAT(printed, HasSubstr(line.substr(0, line.find("...")))) << block.place;
            }
        }
    }
}

TEST_F(ManualsExamples, InTheHelpOfEveryCommandRun) {
    RIPOSTE_NEEDS_TEST_DATA();
    lay_out_files();
    save_snapshots();
    const std::string overview = run("--help").out;
    std::vector<std::string> examples = section(overview, "Examples:");
    for (const std::string& line : section(overview, "Subcommands:")) {
        const std::string help = run(line.substr(0, line.find(' ')) + " --help").out;
        std::ranges::copy(section(help, "Examples:"), std::back_inserter(examples));
    }
    std::set<std::string> done;
    for (const std::string& example : examples) {
        if (done.insert(example).second) {
            expect_success(example, "--help");
        }
    }
}

} // namespace
} // namespace riposte::test
