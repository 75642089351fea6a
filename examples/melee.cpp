// A fight in a game's loop: load content, add fighters, give input, step and read the strikes.
// Its arguments are content files: example-melee content/*.toml

#include <riposte/formats/sources.hpp>
#include <riposte/riposte.hpp>

#include <iostream>

int main(int argc, char** argv) try {
    using namespace riposte;

    const Result<Catalog> catalog = formats::load_catalog({argv + 1, argv + argc});
    if (!catalog) {
        std::cerr << catalog.error().text() << '\n';
        return 1;
    }
    const FighterDef& knight = *catalog->find<FighterDef>("knight").value();
    const FighterDef& hollow = *catalog->find<FighterDef>("hollow").value();

    World world = World::create(*catalog).value();
    const BodyId hero = world.add_fighter({.fighter = knight.id}).value();
    const BodyId foe =
        world.add_fighter({.fighter = hollow.id, .position = {0, 0, 6}, .opponent = hollow.opponent.id})
            .value();

    while (world.fighter(foe)->vitals.hp > 0 && world.fighter(hero)->vitals.hp > 0) {
        // In place of a gamepad: wait behind the shield, and strike when the foe is near.
        const bool is_near = distance(world.body_pose(hero)->position, world.body_pose(foe)->position) < 2;
        world.set_input(hero, {.held = bit(Button::guard),
                               .pressed = bit(is_near ? Button::light : Button::none),
                               .target = foe});
        world.step();
        for (const StrikeEvent& strike : world.events().strikes) {
            std::cout << (strike.victim == foe ? "the hollow" : "the knight") << " takes " << strike.damage
                      << " damage and has " << strike.hp_left << " HP\n";
        }
    }
} catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 1;
}
