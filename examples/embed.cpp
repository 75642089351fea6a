// The least that a game does: define a bullet, add a body, fire, step and read the hits.

#include <riposte/riposte.hpp>

#include <iostream>

int main() try {
    using namespace riposte;

    Content content;
    content.attacks.push_back({.name = "Bolt", .damage = {.magic = 80}});
    content.bullets.push_back({.name = "Bolt", .homing = {.turn_rate = 120}, .hit = {.attack = "Bolt"}});
    const Catalog catalog = bake(content).value(); // A failed Result has a Problem in `error()`.

    World world = World::create(catalog).value();
    const BodyDef ball{.shapes = {Shape::sphere({0, 1, 0}, 1)}, .pose = {.position = {3, 0, 12}}};
    const BodyId ogre = world.add_body(ball).value();
    const DefId bolt = catalog.find_bullet("Bolt").value();
    world.fire({.bullet = bolt, .muzzle = {.position = {0, 1.4F, 0}}, .target = ogre}).value();

    while (!world.idle()) {
        world.step(); // One sixtieth of a second.
        for (const HitEvent& hit : world.events().hits) {
            std::cout << "tick " << world.tick() << ": the ogre takes " << hit.damage.total() << " damage\n";
        }
    }
} catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 1;
}
