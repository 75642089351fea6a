#include "fight/duel.hpp"

#include "command.hpp"
#include "fight/log.hpp"

namespace riposte::cli {
namespace {

using formats::Scene;
using formats::Script;

// Between the two fighters' capsules.
constexpr float scripted_gap = 0.8F;
constexpr float fighting_gap = 3.0F;

/// The attacker stands at the origin and faces +Z, where the defender faces it.
void place(Scene& scene, const Cast& cast, const DuelOptions& options) {
    const float gap = options.attacker.does == Script::fight ? fighting_gap : scripted_gap;
    Scene::Fighter& defender = scene.fighter[1];
    defender.position.z = options.distance.value_or(cast.fighter(0).radius + gap + cast.fighter(1).radius);
    defender.facing.z = -1.0F;
    if (options.wall) {
        constexpr Vec3 size(20.0F, 3.0F, 0.1F);
        scene.block.push_back({{0.0F, size.y / 2, *options.wall + (size.z / 2)}, size});
    }
    if (options.two_handed) {
        scene.fighter[0].input.push_back({.hold = 0.4F, .button = Button::grip});
    }
}

} // namespace

Result<> duel(const DuelOptions& options) {
    Scene scene{.fighter = {options.attacker, options.defender}};
    return load_cast(scene, options.source).and_then([&](Cast cast) {
        place(scene, cast, options);
        const std::string title = fighter_text(cast, 0) + " against " + fighter_text(cast, 1);
        return play_and_tell(std::move(scene), std::move(cast), options, title, true);
    });
}

void declare_fighters(Command& command, formats::Scene::Fighter& attacker,
                      formats::Scene::Fighter& defender) {
    command.text("--attacker", "ID", attacker.kind, "A name, a CharaInitParam row or npc:ROW (the knight)");
    command.text("--defender", "ID", defender.kind, "Likewise");
    command.text("--weapon", "ID", attacker.weapon, "What the attacker holds (its own)");
}

void declare_duel(Command& command) {
    DuelOptions& options = command.runs(duel);
    declare_fight(command, options);
    command.group("The duel");
    declare_fighters(command, options.attacker, options.defender);
    command.flag("--two-handed", options.two_handed, "The attacker first takes its weapon in both hands");
    command.choice<formats::Script>("--attacker-does", options.attacker.does, formats::script_names,
                                    "Its script (r1)");
    command.choice<formats::Script>("--defender-does", options.defender.does, formats::script_names,
                                    "Its script (idle)");
    command.number("--distance", "METRES", options.distance, 0.0F, 100.0F, "Between the two at the start");
    command.number("--wall", "Z", options.wall, -farthest, farthest,
                   "Put a wall this far ahead of the attacker");
    command.clock(options, INT32_MAX);
    command.examples({"duel --defender-does guard",
                      "duel --defender boss --attacker-does fight --defender-does fight -o boss.svg",
                      "duel gameparam.parambnd.dcx c0000.anibnd.dcx --attacker 3000 --defender npc:511000"});
}

} // namespace riposte::cli
