#include "fight/duel.hpp"

#include "command.hpp"
#include "fight/log.hpp"
#include "output/terminal.hpp"
#include "output/words.hpp"
#include "source.hpp"

#include <riposte/formats/files.hpp>
#include <riposte/frame_data.hpp>

namespace riposte::cli {
namespace {

using formats::Scene;
using formats::Script;

// Between the two fighters' capsules.
constexpr float scripted_gap = 0.8F;
constexpr float fighting_gap = 3.0F;

Result<> play_and_tell(Scene scene, Cast cast, const FightOptions& options, const std::string& title,
                       bool is_duel) {
    scene.seconds = options.seconds.value_or(scene.seconds);
    scene.rate = options.rate.value_or(scene.rate);
    scene.seed = options.seed.value_or(scene.seed);
    const std::filesystem::path& file = options.picture;
    const bool is_strip = !file.empty() && !is_film(file);
    const auto played = [&] {
        Progress progress("fighting", static_cast<std::size_t>(scene.seconds * scene.rate) + 1);
        return play(std::move(scene), std::move(cast),
                    {is_strip, [&](const Moment&) { progress.advance(); }});
    };
    const auto draw = [&](const Fight& fight) {
        if (is_film(file)) {
            return film_scene(fight.scene, fight.cast,
                              {.file = file, .title = title, .hit_shapes = options.hit_shapes});
        }
        return is_strip ? formats::write_file(file, draw_strip(fight, title)) : Result<>();
    };
    return played().and_then([&](const Fight& fight) {
        if (const std::string& recorded = fight.scene.replay.hash;
            !recorded.empty() && recorded != hash_text(fight.hash)) {
            warn({title,
                  "it was recorded with the hash " + recorded + " and played to " + hash_text(fight.hash),
                  "play it with the content, the options and the version that it was recorded with"});
        }
        return draw(fight).map([&] { options.json ? print_fight_json(fight, is_duel) : print_fight(fight); });
    });
}

/// A game's weapon brings along a thousand behaviours with their bullets, of which its moves pick a few.
void warn_of_rows_in_play(const Cast& cast) {
    std::vector<std::string> behaviors;
    bool shoots = !cast.emitters.empty();
    for (std::size_t i = 0; i < cast.fighters.size(); ++i) {
        shoots = shoots || !cast.fighter(i).spells.empty();
        for (const MoveData& move :
             moves_of(cast.catalog, cast.fighter(i)).value_or(std::vector<MoveData>())) {
            for (const WindowData& window : move.windows) {
                shoots = shoots || window.bullet != no_def;
                if (window.behavior != nullptr) {
                    behaviors.push_back(row_place("behavior", *window.behavior) + ",");
                }
            }
        }
    }
    for (const Problem& warning : cast.warnings) {
        const auto is_about = [&](std::string_view row) { return warning.place.starts_with(row); };
        if (is_about("behavior ") ? std::ranges::any_of(behaviors, is_about)
                                  : shoots || warning.place != "Bullet") {
            warn(warning);
        }
    }
}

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

void declare_fight(Command& command, FightOptions& options) {
    command.sources(options.source, over_pack_help);
    command.json(options.json);
    command.picture(options.picture, Draws::both, "Draw the fight");
    command.flag("--hit-shapes", options.hit_shapes, "Show them in a .png, .gif or .webp");
}

} // namespace

Result<> film_scene(const Scene& scene, const Cast& cast, const FilmOptions& options) {
    return film(options, [&](const Watch& watch) {
        return play(scene, cast, {.after_tick = watch}).map([](const Fight&) {});
    });
}

Result<Cast> load_cast(const Scene& scene, formats::SourcePaths paths) {
    paths.sources.insert(paths.sources.begin(), scene.sources.begin(), scene.sources.end());
    return open_over_pack(paths)
        .and_then([&](formats::Sources sources) {
            const std::string& edits = scene.replay.edits;
            return (edits.empty() ? Result<>() : sources.add_bytes("the replay's edits", edits))
                .and_then([&] { return cast_for(scene, sources); });
        })
        .map([](Cast cast) {
            warn_of_rows_in_play(cast);
            return cast;
        });
}

Result<> duel(const DuelOptions& options) {
    Scene scene{.fighter = {options.attacker, options.defender}};
    return load_cast(scene, options.source).and_then([&](Cast cast) {
        place(scene, cast, options);
        const std::string title = fighter_text(cast, 0) + " against " + fighter_text(cast, 1);
        return play_and_tell(std::move(scene), std::move(cast), options, title, true);
    });
}

Result<> run_scene(const RunOptions& options) {
    return formats::read_scene(options.scene).and_then([&](Scene scene) {
        return load_cast(scene, options.source).and_then([&](Cast cast) {
            return play_and_tell(std::move(scene), std::move(cast), options,
                                 printable(options.scene.filename().string()), false);
        });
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

void declare_run(Command& command) {
    RunOptions& options = command.runs(run_scene);
    command.text("SCENE", "PATH", options.scene, "A TOML file; `riposte fields` lists its keys");
    command.required("SCENE");
    declare_fight(command, options);
    command.group("In place of the scene's own");
    command.clock(options, INT32_MAX);
    command.examples({"run examples/scenes/riposte.toml -o riposte.svg",
                      "run examples/scenes/ambush.toml --seed 3 --json"});
}

} // namespace riposte::cli
