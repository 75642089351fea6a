#pragma once

// How a command declares its options. Only command.cpp sees CLI11, which is slow to compile.

#include <riposte/formats/sources.hpp>

#include <fmt/format.h>

#include <charconv>
#include <stdexcept>

namespace CLI { // NOLINT(readability-identifier-naming)
class App;
}

namespace riposte::cli {

inline constexpr float farthest = 10'000.0F; ///< Metres, and metres a second.

/// Thrown while options are read. The program then exits with status 2.
struct WrongUsage : std::runtime_error {
    using std::runtime_error::runtime_error;
};

/// Stricter than CLI11, which takes "nan" to be in any range, wraps "-1" around and reads "010" as octal.
template <class Number> Number parse_number(std::string_view text, Number min, Number max) {
    Number value{};
    const auto [end, error] = std::from_chars(text.begin(), text.end(), value);
    if (error == std::errc{} && end == text.end() && value >= min && value <= max) {
        return value;
    }
    throw WrongUsage(fmt::format("'{}' is not a {}number from {} to {}", text,
                                 std::is_integral_v<Number> ? "whole " : "", min, max));
}

[[nodiscard]] Vec3 parse_vector(const std::string& text);

/// The files that a command's -o can write.
enum class Draws : std::uint8_t { svg, film, both };

/// A name without dashes declares a positional argument.
class Command {
public:
    using Take = std::function<void(const std::string&)>;

    static constexpr const char* sources_help =
        "Files or folders; later ones override. None: the built-in pack";

    explicit Command(CLI::App& app) : app_(app) {}

    /// Returns the options that `work` will be called with.
    template <class Options> Options& runs(Result<> (*work)(const Options&)) {
        const auto options = std::make_shared<Options>();
        runs([work, options] { return work(*options); });
        return *options;
    }
    void runs(std::function<Result<>()> work) { work_ = std::move(work); }
    [[nodiscard]] Result<> run() const { return work_(); }

    /// A heading in the help, over the options that follow.
    void group(const std::string& heading);
    /// One command line each, without the leading "riposte".
    void examples(const std::vector<std::string_view>& lines);

    void flag(const std::string& name, bool& target, const std::string& help);
    void option(const std::string& name, const std::string& value_name, const std::string& help, Take take);
    /// As an option it may be repeated, and takes one path each time.
    void paths(const std::string& name, std::vector<std::filesystem::path>& target, const std::string& help);

    void text(const std::string& name, const std::string& value_name, auto& target, const std::string& help) {
        option(name, value_name, help, [&target](const std::string& given) { target = given; });
    }
    template <class Number>
    void number(const std::string& name, const std::string& value_name, auto& target, Number min, Number max,
                const std::string& help) {
        option(name, value_name, help,
               [=, &target](const std::string& given) { target = parse_number(given, min, max); });
    }
    /// `names` stand in the order of the enum.
    template <class Enum>
    void choice(const std::string& name, auto& target, std::span<const std::string_view> names,
                const std::string& help) {
        choose(name, names, help, [&target](std::size_t chosen) { target = static_cast<Enum>(chosen); });
    }

    void required(const std::string& name);
    void needs(const std::string& name, const std::string& other);
    void excludes(const std::string& name, const std::string& other);
    void exactly_one_of(const std::vector<std::string>& names);

    /// --table, --defs, --names, --tags and --rules.
    void source_options(formats::SourcePaths& paths, const std::string& table_help = loose_table_help);
    /// SOURCE, and the options above.
    void sources(formats::SourcePaths& paths, const std::string& help = sources_help,
                 const std::string& table_help = loose_table_help);
    /// -o.
    void picture(std::filesystem::path& file, Draws draws, const std::string& help);
    void json(bool& target) { flag("--json", target, "Print JSON"); }
    template <class Seed> void clock(auto& options, Seed greatest_seed) {
        number("--seconds", "SECONDS", options.seconds, 0.0F, 3600.0F, "Stop after this long (60)");
        number("--rate", "HZ", options.rate, 1.0F, 10'000.0F, "Ticks a second (60)");
        number("--seed", "N", options.seed, Seed{0}, greatest_seed, "Of the random numbers (0)");
    }

private:
    static constexpr const char* loose_table_help = "The name of a loose table that its file does not tell";

    void choose(const std::string& name, std::span<const std::string_view> names, const std::string& help,
                std::function<void(std::size_t)> take);

    CLI::App& app_;
    std::function<Result<>()> work_;
};

struct Subcommand {
    const char* name;
    const char* summary;
    void (*declare)(Command&);
};

/// Parses the arguments, runs the command that they name, prints its error and returns the exit status.
[[nodiscard]] int run_program(std::span<const Subcommand> commands,
                              const std::vector<std::string_view>& examples, int argc, char** argv);

} // namespace riposte::cli
