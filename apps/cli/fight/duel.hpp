#pragma once

// The commands that play a scene: `run` reads one, and `duel` makes one of two fighters.

#include "fight/play.hpp"

namespace riposte::cli {

/// What is left out stays as the scene has it.
struct DuelOptions : FightOptions {
    formats::Scene::Fighter attacker{.name = "attacker", .does = formats::Script::r1};
    formats::Scene::Fighter defender{.name = "defender"};
    bool two_handed = false;
    std::optional<float> distance;
    std::optional<float> wall;
};

/// --attacker, --defender and --weapon.
void declare_fighters(Command& command, formats::Scene::Fighter& attacker, formats::Scene::Fighter& defender);

[[nodiscard]] Result<> duel(const DuelOptions& options);

} // namespace riposte::cli
