#include "command.hpp"

#include "film/film.hpp"
#include "output/terminal.hpp"

#include <CLI/CLI.hpp>

namespace riposte::cli {
namespace {

constexpr int bad_input = 1;
constexpr int wrong_usage = 2;

std::string listed(const std::vector<std::string_view>& examples) {
    return fmt::format("Examples:\n  riposte {}", fmt::join(examples, "\n  riposte "));
}

/// CLI11 would only say that it expected no such argument.
void check_command(std::span<const Subcommand> commands, std::string_view word) {
    std::vector<std::string_view> names;
    for (const Subcommand& command : commands) {
        names.emplace_back(command.name);
    }
    if (!word.starts_with('-') && std::ranges::find(names, word) == names.end()) {
        throw CLI::ValidationError(
            Problem{"", fmt::format("there is no command '{}'", word), suggest(word, names)}.text());
    }
}

int finish(Result<> result) {
    if (result && std::fflush(stdout) != 0) {
        result = fail("standard output", "cannot write: " + std::generic_category().message(errno));
    }
    if (!result) {
        diagnose("error", result.error().text());
    }
    return result ? 0 : bad_input;
}

} // namespace

Vec3 parse_vector(const std::string& text) {
    const std::vector<std::string> parts = CLI::detail::split(text, ',');
    if (parts.size() != 3) {
        throw WrongUsage(fmt::format("'{}' is not three numbers, as in 0,0,10", text));
    }
    const auto part = [&](std::size_t i) {
        return parse_number(CLI::detail::trim_copy(parts[i]), -farthest, farthest);
    };
    return {part(0), part(1), part(2)};
}

void Command::group(const std::string& heading) {
    app_.option_defaults()->group(heading);
}

void Command::examples(const std::vector<std::string_view>& lines) {
    app_.footer(listed(lines));
}

void Command::flag(const std::string& name, bool& target, const std::string& help) {
    app_.add_flag(name, target, help);
}

void Command::option(const std::string& name, const std::string& value_name, const std::string& help,
                     Take take) {
    const auto checked = [name, take = std::move(take)](const std::string& given) {
        try {
            take(given);
        } catch (const WrongUsage& error) {
            throw CLI::ValidationError(name.substr(0, name.find(',')), error.what());
        }
    };
    app_.add_option_function<std::string>(name, checked, help)->type_name(value_name);
}

void Command::paths(const std::string& name, std::vector<std::filesystem::path>& target,
                    const std::string& help) {
    app_.add_option(name, target, help)->type_name("PATH")->allow_extra_args(!name.starts_with('-'));
}

void Command::choose(const std::string& name, std::span<const std::string_view> names,
                     const std::string& help, std::function<void(std::size_t)> take) {
    const std::string choices = CLI::detail::join(names, "|");
    option(name, choices, help, [names, choices, take = std::move(take)](const std::string& given) {
        const auto found = std::ranges::find(names, given);
        if (found == names.end()) {
            throw WrongUsage(fmt::format("'{}' is not one of {}", given, choices));
        }
        take(found - names.begin());
    });
}

void Command::required(const std::string& name) {
    app_.get_option(name)->required();
}

void Command::needs(const std::string& name, const std::string& other) {
    app_.get_option(name)->needs(other);
}

void Command::excludes(const std::string& name, const std::string& other) {
    app_.get_option(name)->excludes(other);
}

void Command::exactly_one_of(const std::vector<std::string>& names) {
    app_.parse_complete_callback([&app = app_, names] {
        if (std::ranges::count_if(names, [&](const std::string& name) { return app.count(name) > 0; }) != 1) {
            throw CLI::ValidationError(fmt::format("give exactly one of {} and {}",
                                                   fmt::join(names.begin(), names.end() - 1, ", "),
                                                   names.back()));
        }
    });
}

void Command::source_options(formats::SourcePaths& paths, const std::string& table_help) {
    text("--table", "NAME", paths.table, table_help);
    this->paths("--defs", paths.definitions, "Field definitions, binary or XML");
    this->paths("--names", paths.names, "Lists of row names");
    this->paths("--tags", paths.tags, "A folder that Halo tags refer into");
    this->paths("--rules", paths.rules, "A TOML file of [rules]");
}

void Command::sources(formats::SourcePaths& paths, const std::string& help, const std::string& table_help) {
    this->paths("SOURCE", paths.sources, help);
    source_options(paths, table_help);
}

void Command::picture(std::filesystem::path& file, Draws draws, const std::string& help) {
    constexpr std::array endings{".svg", ".png, .gif or .webp", ".svg, .png, .gif or .webp"};
    const std::string ending = endings.at(static_cast<std::size_t>(draws));
    option("-o,--output", "FILE", help + ": " + ending, [=, &file](const std::string& given) {
        const bool is_svg = CLI::detail::to_lower(given).ends_with(".svg");
        if (!(is_svg && draws != Draws::film) && !(is_film(given) && draws != Draws::svg)) {
            throw WrongUsage(fmt::format("'{}' should end in {}", given, ending));
        }
        file = given;
    });
}

int run_program(std::span<const Subcommand> commands, const std::vector<std::string_view>& examples, int argc,
                char** argv) try {
    CLI::App program("Riposte: the combat of an action game, described by data.", "riposte");
    program.set_version_flag("--version", "riposte " RIPOSTE_VERSION);
    program.require_subcommand(1);
    program.get_formatter()->column_width(36);
    std::map<std::string, Command> declared;
    for (const Subcommand& command : commands) {
        command.declare(declared.emplace(command.name, *program.add_subcommand(command.name, command.summary))
                            .first->second);
    }
    program.footer(
        listed(examples) +
        "\n\n`riposte COMMAND --help` tells more. Exit status: 0 success, 1 bad input, 2 wrong usage.");

    try {
        check_command(commands, argc > 1 ? argv[1] : "-");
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
    return finish(declared.at(program.get_subcommands().front()->get_name()).run());
} catch (const std::bad_alloc&) {
    diagnose("error", "there is not enough memory for this input");
    return bad_input;
} catch (const std::exception& error) { // Such as a full disk behind standard output.
    diagnose("error", error.what());
    return bad_input;
}

} // namespace riposte::cli
