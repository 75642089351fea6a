#pragma once

// What the commands that play a fight share: from their options to what they print and draw.

#include "fight/fight.hpp"

namespace riposte::cli {

struct FightOptions {
    formats::SourcePaths source;
    std::optional<float> seconds;
    std::optional<float> rate;
    std::optional<std::int32_t> seed;
    bool json = false;
    bool hit_shapes = false;
    std::filesystem::path picture;
};

class Command;
inline constexpr const char* over_pack_help = "Files or folders to read over the built-in pack";
void declare_fight(Command& command, FightOptions& options);

[[nodiscard]] Result<> film_scene(const formats::Scene& scene, const Cast& cast, const FilmOptions& options);

/// Reads the scene's sources and then `paths` over the built-in pack, finds the scene's rows and prints the
/// warnings.
[[nodiscard]] Result<Cast> load_cast(const formats::Scene& scene, formats::SourcePaths paths);

[[nodiscard]] Result<> play_and_tell(formats::Scene scene, Cast cast, const FightOptions& options,
                                     const std::string& title, bool is_duel);

} // namespace riposte::cli
