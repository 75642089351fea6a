#pragma once

// The commands that play a scene: `run` reads one, and `duel` makes one of two fighters.

#include "fight/fight.hpp"

namespace riposte::cli {

/// What is left out stays as the scene has it.
struct FightOptions {
    formats::SourcePaths source;
    std::optional<float> seconds;
    std::optional<float> rate;
    std::optional<std::int32_t> seed;
    bool json = false;
    bool hit_shapes = false;
    std::filesystem::path picture;
};

struct DuelOptions : FightOptions {
    formats::Scene::Fighter attacker{.name = "attacker", .does = formats::Script::r1};
    formats::Scene::Fighter defender{.name = "defender"};
    bool two_handed = false;
    std::optional<float> distance;
    std::optional<float> wall;
};

struct RunOptions : FightOptions {
    std::filesystem::path scene;
};

class Command;
inline constexpr const char* over_pack_help = "Files or folders to read over the built-in pack";
/// --attacker, --defender and --weapon.
void declare_fighters(Command& command, formats::Scene::Fighter& attacker, formats::Scene::Fighter& defender);

[[nodiscard]] Result<> duel(const DuelOptions& options);
[[nodiscard]] Result<> run_scene(const RunOptions& options);

[[nodiscard]] Result<> film_scene(const formats::Scene& scene, const Cast& cast, const FilmOptions& options);

/// Reads the scene's sources and then `paths` over the built-in pack, finds the scene's rows and prints the
/// warnings.
[[nodiscard]] Result<Cast> load_cast(const formats::Scene& scene, formats::SourcePaths paths);

} // namespace riposte::cli
