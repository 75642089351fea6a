// The manual's C++ that is in no example. It is only compiled; docs_test.cpp holds the pages to it.

#include <riposte/formats/sources.hpp>
#include <riposte/render/offscreen.hpp>
#include <riposte/render/portrayer.hpp>
#include <riposte/render/renderer.hpp>
#include <riposte/riposte.hpp>

#include <tbb/parallel_for.h>

namespace riposte::manual {

void frame(World& world, BodyId ogre, const Pose& pose, const Shot& shot) {
    world.move_body(ogre, pose); // Where it will be at the end of the step.
    world.fire(shot);            // Returns the ids of the first volley.
    world.step();
    for (const HitEvent& hit : world.events().hits) { /* apply hit.damage to hit.victim */
    }
    for (const BulletBatch& batch : world.bullets()) { /* draw between previous_position and position */
    }
}

void threads(WorldSettings& settings) {
    settings.parallel_for = [](std::uint32_t count, const auto& job) { tbb::parallel_for(0U, count, job); };
}

void melee(const Catalog& catalog, World& world, Vec3 stick, Figure& figure) {
    const FighterDef* knight = catalog.find<FighterDef>("knight").value();
    const BodyId player = world.add_fighter({.fighter = knight->id, .team = 1}).value();
    world
        .add_fighter(
            {.fighter = knight->id, .position = {0, 0, 5}, .team = 2, .opponent = knight->opponent.id})
        .value();

    // Each tick:
    world.set_input(player,
                    {.stick = stick, .held = bit(Button::guard), .target = world.nearest_enemy(player, 15)});
    world.step();
    for (const StrikeEvent& strike : world.events().strikes) { /* sparks, sounds, numbers */
    }
    world.figure(player, figure); // Bones, capsules and weapon points, to draw.
}

void effects(const Catalog& catalog, World& world, const Mesh& level, Vec3 eye, Vec3 ahead) {
    Effects effects = Effects::create(catalog, {.tick_rate = 60}).value();
    effects.add_mesh(level); // The mesh that the world has; its triangles are shared.
    CuePlayer cues;

    world.step(); // Each tick.
    cues.play(world, effects);
    effects.step();

    SpriteBuffer buffer = effects.draw({.position = eye, .forward = ahead}); // Each frame.
}

void drawing(World& world, Effects& effects, std::span<const Mesh> meshes,
             std::span<const render::Actor> actors, const render::Camera& camera) {
    auto screen = render::Offscreen::create(800, 450).value(); // Or make a window's context current.
    auto renderer = render::Renderer::create().value();
    renderer.set_level(meshes);
    render::Portrayer portrayer;

    portrayer.watch(world, actors); // After each step: it keeps the trails.

    render::DrawList list;
    portrayer.portray(world, actors, list);
    renderer.draw(camera, list, effects.draw(camera.viewpoint(450)));
    const render::Picture picture = screen.read();
}

void loading() {
    riposte::Result<riposte::Catalog> catalog = riposte::formats::load_catalog({"content", "tweaks.toml"});
}

void selecting(const formats::Sources& sources, std::vector<Problem>& warnings) {
    auto chosen = sources.select({{"fighter", "3000"}, {"fighter", "npc:511000"}}, warnings);
    // chosen->catalog, chosen->ids, and chosen->notes, which say whose timelines play
}

} // namespace riposte::manual
