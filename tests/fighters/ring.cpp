#include "fighters/ring.hpp"

namespace riposte::test {

Ring::Ring() {
    const auto yaw = [](float degrees) { return rotation_about({0, 1, 0}, degrees); };
    content.rules.stamina_regen_rate = 0;
    content.attacks = {{.name = "cut", .reaction_level = 1, .shapes = {{"grip", "tip", 0.05F}}}};
    content.skeletons = {
        {.name = "puppet",
         .bones = {{"root"}, {"spine", "root", {0, 1, 0}}, {"arm", "spine", {0, 0.4F, 0}, yaw(-90)}},
         .sockets = {{"right_hand", "arm", {0, 0, 0.5F}}, {"left_hand", "spine"}},
         .capsules = {{"root", {0, 0.2F, 0}, {0, 0.9F, 0}, 0.2F}, {"spine", {0, 0, 0}, {0, 0.7F, 0}, 0.2F}},
         .upper_body = "spine"}};
    content.weapons = {
        {.name = "sword",
         .points = {{"grip"}, {"tip", {0, 0, 1}}},
         .attack = {.physical = 100},
         .stamina_damage = 60,
         .poise_damage = 10,
         .repel = 60},
        {.name = "shield", .guard_cut = {.physical = 80}, .guard = {.stability = 50, .repel = 50}}};
    content.move_sets = {
        {.name = "all",
         .transitions = {{.to = "swing", .press = Button::light},
                         {.to = "parry", .press = Button::skill},
                         {.to = "roll", .press = Button::dodge},
                         {.to = "guard", .hold = Button::guard},
                         {.to = "walk", .stick = Stick::moving},
                         {.from = {"free"}, .to = "idle"}},
         .answers = {{Reaction::small, Bearing::any, "hurt"}, {Reaction::death, Bearing::any, "death"}}}};
    for (const char* name : {"idle", "walk", "guard", "swing", "parry", "roll", "hurt", "death"}) {
        add_move(name);
    }
    for (const char* name : {"idle", "walk", "guard"}) {
        move(name) = {.name = name, .group = "free", .clip = name, .loops = true, .is_free = true};
    }
    move("walk").speed = 2;
    move("guard").hand = move("parry").hand = Hand::left;
    clip("swing").tracks = {{"arm", {0.4F, 0.5F, 0.6F}, {yaw(-90), yaw(0), yaw(90)}}};
    add_window("swing", {WindowType::attack, 0.4F, 0.6F});
    clip("swing").windows[0].attack = "cut";
    add_window("guard", {WindowType::guard, 0, unlimited});
    add_window("parry", {WindowType::parry, 0.2F, 0.8F});
    add_window("roll", {WindowType::invulnerable, 0, 0.8F});

    FighterDef puppet{
        .name = "ours", .skeleton = "puppet", .moves = "all", .hp = 1000, .fp = 100, .stamina = 100};
    puppet.right.weapon = "sword";
    puppet.left.weapon = "shield";
    content.fighters = {puppet, puppet};
    theirs().name = "theirs";
}

void Ring::add_move(const std::string& name) {
    content.clips.push_back({.name = name, .duration = 1, .blend_in = 0});
    moves().moves.push_back({.name = name, .clip = name});
}

void Ring::start(float rate, Vec3 their_place) {
    const Result<Catalog> catalog = bake(content);
    if (!catalog) {
        throw std::runtime_error(catalog.error().text());
    }
    world = World::create(*catalog, {.tick_rate = rate}).value();
    log = {};
    us = world->add_fighter({.fighter = id_from_name("ours"), .team = our_team}).value();
    them = add(their_place);
}

BodyId Ring::add(Vec3 position, Vec3 facing, Team team) {
    return world->add_fighter({id_from_name("theirs"), position, facing, team}).value();
}

void Ring::add_quad(Vec3 corner, Vec3 side, Vec3 other_side, Material material) {
    Triangles quad{.materials = {material}};
    quad.add_quad(corner, side, other_side);
    world->add_mesh(quad.build());
}

void Ring::step() {
    const float now = static_cast<float>(world->tick()) * world->tick_seconds();
    world->step();
    const Events& events = world->events();
    for (const StrikeEvent& strike : events.strikes) {
        log.strikes.emplace_back(strike).time += now;
    }
    std::ranges::copy(events.fighters, std::back_inserter(log.fighters));
    std::ranges::copy(events.spawns, std::back_inserter(log.spawns));
    std::ranges::copy(events.ends, std::back_inserter(log.ends));
}

void Ring::run(float seconds) {
    for (long ticks = std::lround(seconds / world->tick_seconds()); ticks > 0; --ticks) {
        step();
    }
}

void Ring::swing(float seconds) {
    press(us, Button::light);
    run(seconds);
}

StrikeEvent Ring::strike() {
    const std::size_t before = log.strikes.size();
    for (int i = 0; i < 1000 && log.strikes.size() == before; ++i) {
        press(us, Button::light);
        step();
    }
    return log.strikes.at(before);
}

Figure Ring::figure(BodyId fighter) const {
    Figure drawn;
    EXPECT_TRUE(world->figure(fighter, drawn));
    return drawn;
}

std::vector<Outcome> Ring::outcomes() const {
    std::vector<Outcome> all;
    std::ranges::transform(log.strikes, std::back_inserter(all), &StrikeEvent::outcome);
    return all;
}

std::vector<FighterEvent> Ring::events(FighterEventType type) const {
    std::vector<FighterEvent> found;
    std::ranges::copy_if(log.fighters, std::back_inserter(found),
                         [&](const FighterEvent& event) { return event.type == type; });
    return found;
}

} // namespace riposte::test
