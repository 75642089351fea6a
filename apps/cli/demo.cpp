#include "demo.hpp"

#include "command.hpp"
#include "fight/log.hpp"
#include "fight/play.hpp"
#include "output/terminal.hpp"
#include "range/caption.hpp"
#include "range/fire.hpp"
#include "range/picture.hpp"
#include "source.hpp"

#include <riposte/formats/files.hpp>

#include <fmt/core.h>

#include <algorithm>
#include <cctype>

namespace riposte::cli {
namespace {

struct Act {
    Via via;
    std::string_view name;
    RangeSettings range;
    std::string_view incoming;
};

std::vector<Act> showcase() {
    return {
        {Via::spell, "Wisp Dart", {.target = Vec3(-5, 0, 14)}},
        {Via::spell, "Shard Fan"},
        {Via::spell, "Cinder Bloom"},
        {Via::spell, "Fireball"},
        {Via::spell, "Hornet Swarm", {.target = Vec3(0, 0, 14), .walk = {1, 0, 0}}},
        {Via::spell, "Lantern Choir", {.target = Vec3(0, 0, 12), .walk = {0, 0, -2}, .stat = 30}},
        {Via::spell, "Frost Stride"},
        {Via::spell, "Geyser Field", {.target = Vec3(0, 0, 2), .hold = 1.5F}},
        {Via::spell, "Starfall"},
        {Via::spell, "Storm Javelin", {.ground = Ground::water, .target = Vec3(4, 0, 13)}},
        {Via::spell, "Comet Trail"},
        {Via::spell, "Ghost Lance", {.wall = 6.0F}},
        {Via::spell, "Leech Mark", {.walk = {1.5F, 0, 0}}},
        {Via::spell, "Bramble Snare"},
        {Via::spell, "Gale Ward", {}, "Longbow Arrow"},
        {Via::spell, "Dawn Circle", {}, "Hornet"},
        {Via::item, "Fuse Bomb"},
        {Via::item, "Marsh Flask", {.ground = Ground::swamp}},
        {Via::item, "Skipping Stone", {.ground = Ground::water, .target = Vec3(0, 0, 14)}},
        {Via::item, "Signal Rocket"},
        {Via::behavior, "Longbow Arrow", {.target = Vec3(0, 0, 30)}},
        {Via::behavior, "Harpoon", {.ground = Ground::water, .target = Vec3(3, 0, 16), .walk = {-4, 0, 0}}},
        {Via::behavior, "Drake Breath", {.wall = 8.0F, .target = Vec3(-4, 0, 7.4F), .hold = 1.0F}},
        {Via::behavior, "Organ Gun", {.hold = 0.5F, .muzzles = 5}},
    };
}

/// "wisp-dart.svg"
std::string file_name(std::string_view name) {
    std::string file(name);
    std::ranges::transform(file, file.begin(), [](unsigned char c) {
        return c == ' ' ? '-' : static_cast<char>(std::tolower(c));
    });
    return file + ".svg";
}

/// Fires and draws one act, and returns its line of the summary.
Result<Row> perform(const Catalog& catalog, const Act& act, const std::filesystem::path& folder) {
    const Result<Subject> subject = find_subject(catalog, act.via, act.name);
    const Result<Range> range = Range::create(catalog, act.range);
    if (!subject || !range) {
        return tl::unexpected(subject ? range.error() : subject.error());
    }
    Order order = subject->order;
    order.incoming = catalog.find_bullet(act.incoming).value_or(no_def);
    order.with_tracks = true;
    return range->fire(order).and_then([&](Run run) {
        const Totals totals(run);
        const std::string picture = draw({subject->title, *range, order, std::move(run)});
        return formats::write_file(folder / file_name(act.name), picture).map([&] {
            return Row{subject->title,
                       std::to_string(totals.spawned),
                       std::to_string(totals.hits),
                       fmt::format("{:.0f}", totals.damage),
                       fmt::format("{:.2f}", totals.seconds),
                       options_text(*range, order)};
        });
    });
}

Result<> perform_all(const Catalog& catalog, const std::filesystem::path& folder) {
    std::vector<Row> rows{{"fired", "bullets", "hits", "damage", "lasted s", "range"}};
    for (const Act& act : showcase()) {
        Result<Row> row = perform(catalog, act, folder);
        if (!row) {
            return tl::unexpected(row.error());
        }
        rows.push_back(std::move(*row));
    }
    print_table("<>>>>", rows);
    return {};
}

/// A blow is blocked, the next is parried and answered, and then both fight as they please.
formats::Scene short_duel() {
    using formats::Script;
    return {.fighter = {{.name = "blue",
                         .does = Script::fight,
                         .input = {{.hold = 1.6F, .button = Button::guard},
                                   {.at = 1.6F, .hold = 1.6F},
                                   {.at = 2.27F, .button = Button::skill},
                                   {.at = 3.0F, .button = Button::light}}},
                        {.name = "orange",
                         .position = {0, 0, 1.8F},
                         .facing = {0, 0, -1},
                         .does = Script::fight,
                         .input = {{.hold = 3.2F},
                                   {.at = 0.3F, .button = Button::light},
                                   {.at = 2.0F, .button = Button::light}}}}};
}

Result<> perform_duel(const formats::Sources& pack, const std::filesystem::path& folder) {
    return cast_for(short_duel(), pack)
        .and_then([](Cast cast) { return play(short_duel(), std::move(cast), {.with_stills = true}); })
        .and_then([&](const Fight& fight) {
            fmt::print("\nKnight against knight:\n\n");
            print_happenings(fight);
            return formats::write_file(folder / "duel.svg", draw_strip(fight, "Knight against knight"));
        });
}

/// Leaves the scene beside its animation, to be changed and run again.
Result<> film_fight(const formats::Sources& pack, const std::filesystem::path& folder) {
    const std::filesystem::path file = folder / "demo.toml";
    return formats::write_file(file, demo_scene())
        .and_then([&] { return formats::read_scene(file); })
        .and_then([&](const formats::Scene& scene) {
            return cast_for(scene, pack).and_then([&](const Cast& cast) {
                return film_scene(scene, cast, {folder / "demo.gif"});
            });
        })
        .map([&] {
            fmt::print("\nFilmed the fight of {} into {}.\n", printable(file.string()),
                       printable((folder / "demo.gif").string()));
        });
}

bool films(const DemoOptions& options) {
    return RIPOSTE_CAN_FILM != 0 && !options.no_animation;
}

} // namespace

Result<> demo(const DemoOptions& options) {
    std::error_code error;
    std::filesystem::create_directories(options.folder, error);
    if (error) {
        return fail(options.folder.string(), "cannot make the folder: " + error.message(),
                    "give another with -o");
    }
    std::vector<Problem> warnings;
    return open_sources({}).and_then([&](const formats::Sources& pack) {
        return pack.catalog(warnings)
            .and_then([&](const Catalog& catalog) { return perform_all(catalog, options.folder); })
            .and_then([&] { return perform_duel(pack, options.folder); })
            .and_then([&] { return films(options) ? film_fight(pack, options.folder) : Result<>(); })
            .map([&] {
                fmt::print("\nDrew {} into {}. To see more:\n\n    riposte fire --spell \"Cinder Bloom\"\n"
                           "    riposte duel --defender-does guard\n    riposte moves --weapon greatsword\n",
                           counted(showcase().size() + (films(options) ? 2 : 1), "picture"),
                           printable((options.folder / "").string()));
            });
    });
}

void declare_demo(Command& command) {
    DemoOptions& options = command.runs(demo);
    command.text("-o,--output", "FOLDER", options.folder, "Where the pictures go (out)");
    command.flag("--no-animation", options.no_animation,
                 "Leave out the fight with spells, which takes longest");
    command.examples({"demo", "demo --no-animation -o pictures"});
}

} // namespace riposte::cli
