// The least that a game does: define a bullet, add a body, fire, step and read the hits.

#include <riposte/riposte.hpp>

#include <iostream>

int main() try {
    using namespace riposte;

    Content content;
    content.attacks.push_back({.name = "Bolt", .damage = {.magic = 80}});
    content.bullets.push_back(
        {.name = "Bolt", .flight = {.speed = 15}, .homing = {.turn_rate = 120}, .hit = {.attack = "Bolt"}});
    const Catalog catalog = bake(content).value(); // A failed Result has a Problem in `error()`.

    World world = World::create(catalog).value();
    const BodyId ogre = world
                            .add_body({.shapes = {Shape::capsule({0, 0.5F, 0}, {0, 2, 0}, 0.5F)},
                                       .pose = {.position = {3, 0, 12}}})
                            .value();
    world
        .fire({.bullet = catalog.find_bullet("Bolt").value(),
               .muzzle = {.position = {0, 1.4F, 0}, .direction = {0, 0, 1}},
               .target = ogre})
        .value();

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
