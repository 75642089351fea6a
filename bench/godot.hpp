#pragma once

#include "results.hpp"

#include <string_view>

namespace riposte::bench {

/// Runs a script in `$GODOT`, or else in the `godot` on the PATH, headless. The script prints "frame
/// MICROSECONDS" for each of `frames`, and may print "version", "items", "hits", "start" and "end". None if
/// it does not.
[[nodiscard]] std::optional<Measurement> run_in_godot(const char* project, const char* script,
                                                      const std::string& arguments, std::uint32_t frames,
                                                      double items);

/// Adds what one of the scripts in bench/godot measures. If Godot does not run it, says so and returns false.
bool add_from_godot(SceneResults& results, const std::string& subject, const char* script,
                    std::string_view work, std::uint32_t count, std::uint32_t frames);

/// The whole frame of a 2D game with the add-on, and with the same bullets in plain GDScript if that is
/// wanted. With no `frames`, each takes as many as it needs.
[[nodiscard]] std::vector<SceneResults> run_godot(std::uint32_t frames, bool with_gdscript);
/// Each feature of the add-on at two sizes, on work unlike the usual.
[[nodiscard]] std::vector<SceneResults> run_godot_extremes(std::uint32_t frames);

} // namespace riposte::bench
