// The grammar of the command line. Each command is a plain function in a file of its own.

#include "demo.hpp"
#include "effect.hpp"
#include "fight/duel.hpp"
#include "fight/moves.hpp"
#include "film.hpp"
#include "fire.hpp"
#include "reference.hpp"
#include "show.hpp"
#include "terminal.hpp"
#include "words.hpp"

#include <CLI/CLI.hpp>
#include <fmt/core.h>

#include <charconv>

namespace riposte::cli {
namespace {

constexpr int bad_input = 1;
constexpr int wrong_usage = 2;
constexpr float farthest = 10'000.0F; // Metres, and metres a second.

/// Stricter than CLI11, which takes "nan" to be in any range, wraps "-1" around and reads "010" as octal.
template <class Number>
Number parse_number(const std::string& option, std::string_view text, Number min, Number max) {
    Number value{};
    const auto [end, error] = std::from_chars(text.begin(), text.end(), value);
    if (error == std::errc{} && end == text.end() && value >= min && value <= max) {
        return value;
    }
    throw CLI::ValidationError(option, fmt::format("'{}' is not a {}number from {} to {}", text,
                                                   std::is_integral_v<Number> ? "whole " : "", min, max));
}

Vec3 parse_vector(const std::string& option, const std::string& text) {
    const std::vector<std::string> parts = CLI::detail::split(text, ',');
    if (parts.size() != 3) {
        throw CLI::ValidationError(option, fmt::format("'{}' is not three numbers, as in 0,0,10", text));
    }
    const auto part = [&](std::size_t i) {
        return parse_number(option, CLI::detail::trim_copy(parts[i]), -farthest, farthest);
    };
    return {part(0), part(1), part(2)};
}

CLI::Option* add_text(CLI::App& app, const std::string& option, const std::string& value_name,
                      const std::string& help, const std::function<void(const std::string&)>& take) {
    return app.add_option_function<std::string>(option, take, help)->type_name(value_name);
}

template <class Target, class Number>
void add_number(CLI::App& app, const std::string& option, const std::string& value_name, Target& target,
                Number min, Number max, const std::string& help) {
    add_text(app, option, value_name, help,
             [=, &target](const std::string& text) { target = parse_number(option, text, min, max); });
}

/// An option that takes one of `names`, which stand in the order of the enum.
template <class Enum, class Target>
void add_choice(CLI::App& app, const std::string& option, Target& target,
                std::span<const std::string_view> names, const std::string& help) {
    const std::string listed = CLI::detail::join(names, "|");
    add_text(app, option, listed, help, [=, &target](const std::string& text) {
        const auto found = std::ranges::find(names, text);
        if (found == names.end()) {
            throw CLI::ValidationError(option, fmt::format("'{}' is not one of {}", text, listed));
        }
        target = static_cast<Enum>(found - names.begin());
    });
}

constexpr const char* loose_table_help = "The name of a loose table that its file does not tell";

void add_source_options(
    CLI::App& app, formats::SourcePaths& paths, const std::string& table_help,
    const std::string& help = "Files or folders; later ones override. None: the built-in pack") {
    const auto add_paths = [&](const std::string& name, auto& target, const std::string& text) {
        return app.add_option(name, target, text)->type_name("PATH");
    };
    add_paths("SOURCE", paths.sources, help);
    app.add_option("--table", paths.table, table_help)->type_name("NAME");
    add_paths("--defs", paths.definitions, "Field definitions, binary or XML")->allow_extra_args(false);
    add_paths("--names", paths.names, "Lists of row names")->allow_extra_args(false);
    add_paths("--tags", paths.tags, "A folder that Halo tags refer into")->allow_extra_args(false);
    add_paths("--rules", paths.rules, "A TOML file of [rules]")->allow_extra_args(false);
}

/// The files that a command's -o can write.
enum class Draws : std::uint8_t { svg, film, both };

/// Adds --json, and returns -o.
CLI::Option* add_output_options(CLI::App& app, auto& options, Draws draws, const std::string& help) {
    constexpr std::array endings{".svg", ".png, .gif or .webp", ".svg, .png, .gif or .webp"};
    const std::string ending = endings.at(static_cast<std::size_t>(draws));
    app.add_flag("--json", options.json, "Print JSON");
    return add_text(app, "-o,--output", "FILE", help + ": " + ending, [=, &options](const std::string& file) {
        const bool is_svg = CLI::detail::to_lower(file).ends_with(".svg");
        if (!(is_svg && draws != Draws::film) && !(is_film(file) && draws != Draws::svg)) {
            throw CLI::ValidationError("-o", fmt::format("'{}' should end in {}", file, ending));
        }
        options.picture = file;
    });
}

template <class Seed> void add_clock_options(CLI::App& app, auto& clock, Seed greatest_seed) {
    add_number(app, "--seconds", "SECONDS", clock.seconds, 0.0F, 3600.0F, "Stop after this long (60)");
    add_number(app, "--rate", "HZ", clock.rate, 1.0F, 10'000.0F, "Ticks a second (60)");
    add_number(app, "--seed", "N", clock.seed, Seed{0}, greatest_seed, "Of the random numbers (0)");
}

void add_range_options(CLI::App& app, RangeSettings& range) {
    app.option_defaults()->group("The range");
    add_choice<Ground>(app, "--ground", range.ground, ground_names, "What lies at y = 0 (solid)");
    add_number(app, "--ledge", "Z", range.ledge, -farthest, farthest, "End the ground this far ahead");
    add_number(app, "--wall", "Z", range.wall, -farthest, farthest, "Put a wall 3 m high this far ahead");
    add_text(app, "--target", "none|X,Y,Z", "Where the dummy's feet are (0,0,10)",
             [&](const std::string& text) {
                 range.target = text == "none" ? std::nullopt : std::optional(parse_vector("--target", text));
             });
    add_text(app, "--walk", "X,Y,Z", "The dummy's velocity in m/s",
             [&](const std::string& text) { range.walk = parse_vector("--walk", text); });
    add_number(app, "--hold", "SECONDS", range.hold, 0.0F, 3600.0F, "Keep the trigger down (one volley)");
    add_number(app, "--stat", "N", range.stat, 0, 1'000'000,
               "The shooter's stat, which sets the count of orbs");
    add_number(app, "--muzzles", "N", range.muzzles, 1U, 64U,
               "Muzzles side by side, for bullets that use all (1)");
    add_clock_options(app, range, UINT64_MAX);
    add_number(app, "--max-bullets", "N", range.max_bullets, 1U, 1'000'000U,
               "Drop a run's later bullets (20000)");
}

/// Adds --bullet, --spell, --item, --behavior and --all, of which exactly one must be given.
void add_subject_options(CLI::App& app, FireOptions& options, CLI::Option* picture) {
    app.option_defaults()->group("What to fire (one of these, by id or name)");
    std::vector<CLI::Option*> choices;
    const auto add = [&](const std::string& option, Via via, const std::string& help) {
        choices.push_back(add_text(app, option, "ID", help, [via, &options](const std::string& name) {
            options.via = via;
            options.name = name;
        }));
    };
    add("--bullet", Via::bullet, "A bullet");
    add("--spell", Via::spell, "The bullet of a spell (a Magic row)");
    add("--item", Via::item, "The bullet of an item (a goods row)");
    add("--behavior", Via::behavior, "The bullet of a behaviour row");
    choices.push_back(
        app.add_flag("--all", options.all, "Every bullet, each on a range of its own")->excludes(picture));
    app.parse_complete_callback([choices] {
        if (std::ranges::count_if(choices, [](const CLI::Option* choice) { return !choice->empty(); }) != 1) {
            throw CLI::ValidationError("give exactly one of --bullet, --spell, --item, --behavior and --all");
        }
    });
}

CLI::App* add_fire(CLI::App& program, FireOptions& options) {
    static constexpr std::array<std::string_view, 2> sides{"player", "npc"};
    CLI::App& app =
        *program.add_subcommand("fire", "Shoot on a range and print the chain, its times and its hits");
    add_source_options(app, options.source, loose_table_help);
    CLI::Option* picture = add_output_options(app, options, Draws::both, "Draw the shot");
    add_subject_options(app, options, picture);
    add_range_options(app, options.range);
    add_choice<Side>(app, "--shooter", options.shooter, sides, "Whose attack table to use");
    add_text(app, "--incoming", "ID", "A bullet that the dummy fires at the shooter",
             [&](const std::string& name) { options.incoming = name; });
    app.footer(R"(Examples:
  riposte fire --spell "Cinder Bloom" -o bloom.svg
  riposte fire --spell "Storm Javelin" --ground water --json
  riposte fire GameParam.parambnd.dcx --spell 4500 --target 2,0,8
  riposte fire GameParam.parambnd.dcx my-changes.toml --all)");
    return &app;
}

void add_melee_options(CLI::App& app, auto& options, Draws draws, const std::string& picture_help) {
    add_source_options(app, options.source, loose_table_help,
                       "Files or folders to read over the built-in pack");
    add_output_options(app, options, draws, picture_help);
}

void add_fight_options(CLI::App& app, FightOptions& options) {
    add_melee_options(app, options, Draws::both, "Draw the fight");
    app.add_flag("--hit-shapes", options.hit_shapes, "Show them in a .png, .gif or .webp");
}

void add_fighter_options(CLI::App& app, formats::Scene::Fighter& attacker,
                         formats::Scene::Fighter& defender) {
    app.add_option("--attacker", attacker.kind, "A name, a CharaInitParam row or npc:ROW (the knight)")
        ->type_name("ID");
    app.add_option("--defender", defender.kind, "Likewise")->type_name("ID");
    app.add_option("--weapon", attacker.weapon, "What the attacker holds (its own)")->type_name("ID");
}

CLI::App* add_duel(CLI::App& program, DuelOptions& options) {
    CLI::App& app =
        *program.add_subcommand("duel", "Fight out a duel and print why each hit ended as it did");
    add_fight_options(app, options);
    app.option_defaults()->group("The duel");
    add_fighter_options(app, options.attacker, options.defender);
    app.add_flag("--two-handed", options.two_handed, "The attacker first takes its weapon in both hands");
    add_choice<formats::Script>(app, "--attacker-does", options.attacker.does, formats::script_names,
                                "Its script (r1)");
    add_choice<formats::Script>(app, "--defender-does", options.defender.does, formats::script_names,
                                "Its script (idle)");
    add_number(app, "--distance", "METRES", options.distance, 0.0F, 100.0F, "Between the two at the start");
    add_number(app, "--wall", "Z", options.wall, -farthest, farthest,
               "Put a wall this far ahead of the attacker");
    add_clock_options(app, options, INT32_MAX);
    app.footer(R"(Examples:
  riposte duel --defender-does guard
  riposte duel --defender boss --attacker-does fight --defender-does fight -o boss.svg
  riposte duel gameparam.parambnd.dcx c0000.anibnd.dcx --attacker 3000 --defender npc:511000)");
    return &app;
}

CLI::App* add_moves(CLI::App& program, MovesOptions& options) {
    CLI::App& app =
        *program.add_subcommand("moves", "Print frame data: windows, costs, damage and hits to kill");
    add_melee_options(app, options, Draws::svg, "Chart the timelines");
    add_fighter_options(app, options.attacker, options.defender);
    app.footer(R"(Examples:
  riposte moves --weapon greatsword -o greatsword.svg
  riposte moves --attacker hollow
  riposte moves gameparam.parambnd.dcx c0000.anibnd.dcx --weapon 2010000 --defender npc:511000)");
    return &app;
}

CLI::App* add_run(CLI::App& program, RunOptions& options) {
    CLI::App& app = *program.add_subcommand("run", "Play a scene of fighters, bodies and emitters");
    app.add_option("SCENE", options.scene, "A TOML file; `riposte fields` lists its keys")
        ->type_name("PATH")
        ->required();
    add_fight_options(app, options);
    app.option_defaults()->group("In place of the scene's own");
    add_clock_options(app, options, INT32_MAX);
    app.footer(R"(Examples:
  riposte run examples/scenes/riposte.toml -o riposte.svg
  riposte run examples/scenes/ambush.toml --seed 3 --json)");
    return &app;
}

CLI::App* add_effect(CLI::App& program, EffectOptions& options) {
    static constexpr std::array<std::string_view, 2> views{"first", "third"};
    CLI::App& app =
        *program.add_subcommand("effect", "Play an effect or a particle system, and count its particles");
    add_source_options(app, options.source, loose_table_help);
    add_text(app, "--effect", "ID", "An effect or a system, by id or name (the only one)",
             [&](const std::string& name) { options.name = name; });
    add_output_options(app, options, Draws::film, "Draw it");
    app.option_defaults()->group("How it plays");
    app.add_flag("--attached", options.attached, "As on a weapon: it points ahead and may loop");
    add_number(app, "--hold", "SECONDS", options.hold, 0.0F, 3600.0F, "Detach it after this long (never)");
    app.get_option("--hold")->needs("--attached");
    add_choice<bool>(app, "--view", options.third_person, views, "How that weapon is seen (first)");
    app.add_flag("--midpoint", options.midpoint, "Take the middle of every range");
    add_number(app, "--scale", "X", options.scale, 0.0F, 1000.0F, "For the types that scale with it (1)");
    add_choice<Ground>(app, "--ground", options.ground, ground_names, "What lies at y = 0 (none)");
    add_number(app, "--height", "Y", options.height, -farthest, farthest, "Of its origin (1.4)");
    add_clock_options(app, options, std::uint64_t{UINT64_MAX});
    app.footer(R"(Examples:
  riposte effect -o explosion.gif
  riposte effect "tags/weapons/frag grenade/effects/explosion med.particle_system" -o frag.gif
  riposte effect tags --effect fp_defoliant3 --attached --hold 2 --rate 30)");
    return &app;
}

CLI::App* add_show(CLI::App& program, ShowOptions& options) {
    CLI::App& app =
        *program.add_subcommand("show", "List the tables of a file, a table's rows or a row's fields");
    add_source_options(app, options.source, "The table to list");
    add_text(app, "--row", "ID", "The row to list, by id or name", [&](const std::string& row) {
        options.row = row;
    })->needs("--table");
    app.add_flag("--json", options.json, "Print JSON");
    app.footer(R"(Examples:
  riposte show --table spell
  riposte show GameParam.parambnd.dcx
  riposte show GameParam.parambnd.dcx --table Bullet --row 6300)");
    return &app;
}

CLI::App* add_demo(CLI::App& program, DemoOptions& options) {
    CLI::App* app =
        program.add_subcommand("demo", "Fire the built-in spells and fight a duel, with pictures");
    add_text(*app, "-o,--output", "FOLDER", "Where the pictures go (out)",
             [&](const std::string& folder) { options.folder = folder; });
    app->add_flag("--no-animation", options.no_animation,
                  "Leave out the fight with spells, which takes longest");
    return app;
}

/// CLI11 would only say that it expected no such argument.
void check_command(CLI::App& program, std::string_view word) {
    std::vector<std::string_view> names;
    for (const CLI::App* command : program.get_subcommands(nullptr)) {
        names.emplace_back(command->get_name());
    }
    if (!word.starts_with('-') && std::ranges::find(names, word) == names.end()) {
        throw CLI::ValidationError(
            Problem{"", fmt::format("there is no command '{}'", word), suggest(word, names)}.text());
    }
}

int run(int argc, char** argv) {
    CLI::App program("Riposte: the combat of an action game, described by data.", "riposte");
    program.set_version_flag("--version", "riposte " RIPOSTE_VERSION);
    program.require_subcommand(1);
    program.get_formatter()->column_width(36);
    DemoOptions demo_options;
    FireOptions fire_options;
    DuelOptions duel_options;
    MovesOptions moves_options;
    RunOptions run_options;
    EffectOptions effect_options;
    ShowOptions show_options;
    const std::vector<std::pair<CLI::App*, std::function<Result<>()>>> commands{
        {add_demo(program, demo_options), [&] { return demo(demo_options); }},
        {add_fire(program, fire_options), [&] { return fire(fire_options); }},
        {add_duel(program, duel_options), [&] { return duel(duel_options); }},
        {add_moves(program, moves_options), [&] { return moves(moves_options); }},
        {add_run(program, run_options), [&] { return run_scene(run_options); }},
        {add_effect(program, effect_options), [&] { return effect(effect_options); }},
        {add_show(program, show_options), [&] { return show(show_options); }},
        {program.add_subcommand("fields", "Print every field of the content format, as Markdown"),
         [] { return Result<>().map(print_reference); }},
    };
    program.footer(R"(Examples:
  riposte demo
  riposte fire --spell "Cinder Bloom" -o bloom.svg
  riposte fire GameParam.parambnd.dcx --spell 4500
  riposte duel --defender-does parry
  riposte moves --weapon greatsword

`riposte COMMAND --help` tells more. Exit status: 0 success, 1 bad input, 2 wrong usage.)");

    try {
        check_command(program, argc > 1 ? argv[1] : "-");
        program.parse(argc, argv);
    } catch (const CLI::Success& help_or_version) {
        return program.exit(help_or_version);
    } catch (const CLI::ParseError& error) {
        const std::vector<CLI::App*> chosen = program.get_subcommands();
        diagnose("error", error.what());
        diagnose("note", fmt::format("`riposte {}--help` shows the usage",
                                     chosen.empty() ? "" : chosen.front()->get_name() + " "));
        return wrong_usage;
    }

    Result<> result =
        std::ranges::find_if(commands, [](const auto& entry) { return entry.first->parsed(); })->second();
    if (result && std::fflush(stdout) != 0) {
        result = fail("standard output", "cannot write: " + std::generic_category().message(errno));
    }
    if (!result) {
        diagnose("error", result.error().text());
    }
    return result ? 0 : bad_input;
}

} // namespace
} // namespace riposte::cli

int main(int argc, char** argv) {
    try {
        return riposte::cli::run(argc, argv);
    } catch (const std::exception& error) { // Out of memory, or a full disk behind standard output.
        riposte::cli::diagnose("error", error.what());
        return riposte::cli::bad_input;
    }
}
