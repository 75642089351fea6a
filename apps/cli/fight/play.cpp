#include "fight/play.hpp"

#include "command.hpp"
#include "fight/log.hpp"
#include "output/terminal.hpp"
#include "output/words.hpp"
#include "source.hpp"

#include <riposte/formats/files.hpp>
#include <riposte/frame_data.hpp>

#include <set>

namespace riposte::cli {
namespace {

using formats::Scene;

/// A game's weapon brings along a thousand behaviours with their bullets, of which its moves pick a few.
void warn_of_rows_in_play(const Cast& cast) {
    std::vector<std::string> behaviors;
    bool shoots = !cast.emitters.empty();
    std::set<DefId> seen;
    for (std::size_t i = 0; i < cast.fighters.size(); ++i) {
        if (!seen.insert(cast.fighter(i).id).second) {
            continue;
        }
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

} // namespace

void declare_fight(Command& command, FightOptions& options) {
    command.sources(options.source, over_pack_help);
    command.json(options.json);
    command.picture(options.picture, Draws::both, "Draw the fight");
    command.flag("--hit-shapes", options.hit_shapes, "Show them in a .png, .gif or .webp");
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

Result<> film_scene(const Scene& scene, const Cast& cast, const FilmOptions& options) {
    return film(options, [&](const Watch& watch) {
        return play(scene, cast, {.after_tick = watch}).map([](const Fight&) {});
    });
}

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

} // namespace riposte::cli
