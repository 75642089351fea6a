#include "command.hpp"
#include "fight/play.hpp"
#include "output/terminal.hpp"

namespace riposte::cli {
namespace {

struct RunOptions : FightOptions {
    std::filesystem::path scene;
};

Result<> run_scene(const RunOptions& options) {
    return formats::read_scene(options.scene).and_then([&](formats::Scene scene) {
        return load_cast(scene, options.source).and_then([&](Cast cast) {
            return play_and_tell(std::move(scene), std::move(cast), options,
                                 printable(options.scene.filename().string()), false);
        });
    });
}

} // namespace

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
