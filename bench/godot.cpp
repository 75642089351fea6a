#include "godot.hpp"

#include <fmt/core.h>

#include <array>
#include <cstdio>
#include <cstdlib>
#include <memory>

namespace riposte::bench {

std::optional<Measurement> run_in_godot(const char* project, const char* script, const std::string& arguments,
                                        std::uint32_t frames, double items) {
    // Paths reach the shell as variables, so that it reads nothing into them.
    setenv("RIPOSTE_PROJECT", project, 1);
    setenv("RIPOSTE_SCRIPT", script, 1);
    const std::string command = fmt::format(
        R"(GODOT_SILENCE_ROOT_WARNING=1 "${{GODOT:-godot}}" --headless --fixed-fps 60 --quit-after {} )"
        R"(--path "$RIPOSTE_PROJECT" --script "$RIPOSTE_SCRIPT" -- {} 2>&1)",
        frames + 1'000, arguments);
    const std::unique_ptr<FILE, int (*)(FILE*)> output(popen(command.c_str(), "r"), pclose);
    Measurement result{.items = items};
    std::uint32_t timed = 0;
    for (std::array<char, 256> text{};
         output && std::fgets(text.data(), text.size(), output.get()) != nullptr;) {
        const std::string line = text.data();
        const std::string value = line.substr(line.find(' ') + 1);
        if (line.starts_with("frame ")) {
            result.ns_per_item.add(std::stod(value) * 1000.0 / result.items);
            ++timed;
        } else if (line.starts_with("items ")) {
            result.items = std::stod(value);
        } else if (line.starts_with("hits ")) {
            result.hits = std::stod(value);
        } else if (line.starts_with("version ")) {
            result.setup = fmt::format("Godot {}, headless", value.substr(0, value.size() - 1));
        } else if (line.starts_with("start ") || line.starts_with("end ")) {
            result.setup +=
                fmt::format("; {:.0f} ms to {}", std::stod(value) / 1000.0, line.substr(0, line.find(' ')));
        }
    }
    return timed == frames ? std::optional(result) : std::nullopt;
}

bool add_from_godot(SceneResults& results, const std::string& subject, const char* script,
                    std::string_view work, std::uint32_t count, std::uint32_t frames) {
    const std::optional<Measurement> run = run_in_godot(
        RIPOSTE_GODOT_PROJECT, script, fmt::format("{} {} {}", work, count, frames), frames, count);
    if (run) {
        results.measurements.emplace_back(*run).subject = subject;
    } else {
        fmt::print(
            stderr,
            "{} is left out of {}: Godot 4 did not run the add-on; set GODOT to its path and build again\n",
            subject, results.scene);
    }
    return run.has_value();
}

std::vector<SceneResults> run_godot(std::uint32_t frames, bool with_gdscript) {
    frames = frames != 0 ? frames : 120;
    std::vector<SceneResults> all;
    for (const std::uint32_t bullets : {10'000U, 100'000U}) {
        const bool is_large = bullets > 10'000;
        SceneResults results{
            is_large ? "godot_100000" : "godot",
            fmt::format("{} 2D bullets and a body, the whole frame, {} frames", bullets, frames)};
        if (!add_from_godot(results, "riposte", "frame.gd", "riposte", bullets, frames)) {
            return all;
        }
        if (with_gdscript && !is_large) {
            add_from_godot(results, "gdscript", "frame.gd", "gdscript", bullets, frames);
        }
        all.push_back(std::move(results));
    }
    return all;
}

} // namespace riposte::bench
