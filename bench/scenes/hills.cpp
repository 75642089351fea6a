// Plain bullets over open ground.

#include "scenes/scene.hpp"

namespace riposte::bench {
namespace {

constexpr float battlefield_side = 200.0F;
constexpr float bullet_speed = 30.0F;

/// Hills some 4 m from foot to top and 50 m apart, with smaller bumps on them.
float hill_height(float x, float z) {
    return (1.6F * std::sin(0.11F * x) * std::cos(0.13F * z)) + (0.5F * std::sin((0.23F * x) + (0.31F * z))) +
           (0.1F * std::sin(0.9F * x) * std::sin(1.1F * z));
}

/// From 0.2 to 6 m above the ground, in a level direction that stays over the field for `reach` metres.
Muzzle draw_muzzle(Random& random, float side, float reach) {
    const float half = side / 2;
    for (;;) {
        Vec3 position = random.in_box({-half, 0.2F, -half}, {half, 6, half});
        position.y += hill_height(position.x, position.z);
        const Vec3 direction = random.level_direction();
        const Vec3 end = position + (direction * reach);
        if (std::abs(end.x) < half && std::abs(end.z) < half) {
            return {position, direction};
        }
    }
}

Scene with_plain_bullets(Scene scene, float side, float life, std::uint32_t population, std::uint32_t ticks) {
    scene.content.attacks = {{.id = 1, .damage = {.physical = 10}}};
    scene.content.bullets = {
        {.id = 1, .life = life, .radius = 0.1F, .flight = {.speed = bullet_speed}, .hit = {.attack = 1}}};
    scene.draw_order = [=](Random& random) {
        return Order{1, draw_muzzle(random, side, life * bullet_speed)};
    };
    scene.longest_life = life;
    scene.population = population;
    scene.ticks = ticks;
    return scene;
}

} // namespace

Scene hills(float side, std::uint32_t columns, std::uint32_t rows, std::uint32_t bodies) {
    Scene scene;
    scene.ground = hill_height;
    scene.level.add_grid(columns, rows, [&](float column, float row) {
        const float x = side * ((row / static_cast<float>(rows)) - 0.5F);
        const float z = side * ((column / static_cast<float>(columns)) - 0.5F);
        return Vec3(x, hill_height(x, z), z);
    });
    Random random(1);
    const Vec3 corner = Vec3(1, 0, 1) * ((side / 2) - 5);
    for (std::uint32_t i = 0; i < bodies; ++i) {
        scene.walkers.push_back(draw_walker(random, random.in_box(-corner, corner)));
    }
    return scene;
}

Scene battlefield() {
    return hills(battlefield_side, 250, 200, 256);
}

Scene storm() {
    return with_plain_bullets(battlefield(), battlefield_side, 2, 100'000, 600);
}

Scene million() {
    Scene scene = with_plain_bullets(battlefield(), battlefield_side, 2, 1'000'000, 150);
    scene.also_on_two_threads = true;
    return scene;
}

/// `storm` with gravity, lobbed at up to 15 degrees, so that no path is straight.
Scene arcs() {
    Scene scene = storm();
    const BulletDef::Flight falling{.speed = bullet_speed, .gravity = 9.8F};
    scene.content.bullets.front().flight = falling;
    scene.draw_order = [level_order = scene.draw_order](Random& random) {
        Order order = level_order(random);
        order.muzzle.direction.y = random.between(0, 0.268F);
        return order;
    };
    return scene;
}

Scene skirmish() {
    constexpr float side = 50.0F;
    return with_plain_bullets(hills(side, 50, 50, 4), side, 1, 100, 6000);
}

} // namespace riposte::bench
