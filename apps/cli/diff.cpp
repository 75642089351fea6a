// The `diff` command.

#include "output/terminal.hpp"
#include "range/fire.hpp"
#include "review/comparison.hpp"
#include "review/options.hpp"

#include <riposte/formats/files.hpp>

namespace riposte::cli {
namespace {

using namespace review;

struct DiffOptions {
    std::filesystem::path before;
    formats::SourcePaths after;
    LayeringFlags layering;
    PlaySettings play;
    std::filesystem::path picture;
    bool all = false;
    bool json = false;
};

Result<> write_picture(const Comparison& comparison, const std::filesystem::path& file) {
    const std::vector<Effect>& effects = comparison.play.effects;
    auto drawn =
        std::ranges::find_if(effects, [](const Effect& each) { return each.trial && each.differs(); });
    drawn = drawn != effects.end()
                ? drawn
                : std::ranges::find_if(effects, [](const Effect& each) { return each.trial.has_value(); });
    if (drawn == effects.end()) {
        return fail(file.string(), "no changed row leads to a bullet, so there is no path to draw",
                    "leave out -o");
    }
    return draw_overlay(*comparison.contest, *drawn).and_then([&](const std::string& picture) {
        diagnose("note",
                 fmt::format("the picture shows {}; --only ID chooses another", drawn->rows.front().text()));
        return formats::write_file(file, picture);
    });
}

Result<> report(const Editions& editions, const Comparison& comparison, const DiffOptions& options) {
    if (!options.play.subject.empty() && comparison.play.effects.empty()) {
        return fail("--only",
                    fmt::format("no change reaches a row '{}' that can be played", options.play.subject),
                    "leave it out to see those that are reached");
    }
    return (options.picture.empty() ? Result<>() : write_picture(comparison, options.picture)).map([&] {
        std::ranges::for_each(editions.after.sources.skipped(), warn);
        if (editions.is_layered && !options.layering.over) {
            diagnose("note", "NEW is laid over OLD, as `convert` would apply it; --alone takes it by itself");
        }
        options.json ? print_comparison_json(comparison) : print_comparison(comparison, options.all);
    });
}

Result<> diff(const DiffOptions& options) {
    formats::SourcePaths before = options.after;
    before.sources = {options.before};
    Result<Editions> editions;
    const auto attempt = [&](bool over_pack) {
        editions = open_both(before, options.after, options.layering.chosen(), Reading::strict, over_pack);
        return editions.and_then(
            [&](const Editions& both) { return compare(both, options.after.table, options.play); });
    };
    const Result<Comparison> alone = attempt(false);
    if (alone || !editions) {
        return alone.and_then([&](const Comparison& found) { return report(*editions, found, options); });
    }
    // Content that names rows of the built-in pack is played over it.
    const Result<Comparison> over_pack = attempt(true);
    return over_pack ? report(*editions, *over_pack, options) : tl::unexpected(alone.error());
}

} // namespace

void declare_diff(Command& command) {
    DiffOptions& options = command.runs(diff);
    command.text("OLD", "PATH", options.before, "The original: a file or a folder");
    command.paths("NEW", options.after.sources, "The mod: files or folders, later ones overriding");
    command.required("OLD");
    command.required("NEW");
    command.source_options(options.after, "Compare only this table; it also names a loose one");
    options.layering.declare(command, "NEW", "OLD");
    command.json(options.json);
    command.flag("--all", options.all, "List every row, however many there are");
    command.picture(options.picture, Draws::svg, "Draw both paths of the first shot that differs");
    command.group("In play");
    command.text("--only", "ID", options.play.subject,
                 "Play only the spell, bullet or weapon of this id or name");
    command.number("--simulate", "N", options.play.most, 0U, 1'000'000U,
                   "Play at most this many shots, and as many weapons (100)");
    command.text("--defender", "ID", options.play.defender, "Whom the hits are to kill (the knight)");
    declare_range(command, options.play.range);
    command.examples({"diff GameParam.parambnd.dcx Bullet.csv -o paths.svg",
                      "diff GameParam.parambnd mod.parambnd --table Bullet --json",
                      "diff content tweaks.toml --over"});
}

} // namespace riposte::cli
