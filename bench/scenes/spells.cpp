// Hundreds of seeded kinds at once, each aimed at one of the bodies on the hills.

#include "scenes/scene.hpp"

#include <algorithm>

namespace riposte::bench {
namespace {

constexpr std::uint32_t spell_count = 240;

/// Flies straight or in an arc, and may speed up, home, grow and pierce.
BulletDef draw_missile(Random& random, DefId id) {
    BulletDef def{.id = id,
                  .life = random.between(1, 2.5F),
                  .radius = random.between(0.05F, 0.3F),
                  .flight = {.speed = random.between(10, 30), .max_speed = 45},
                  .hit = {.attack = 1}};
    if (random.chance(0.4F)) {
        def.homing = {.turn_rate = random.between(20, 120),
                      .start_distance = random.between(0, 5),
                      .stop_distance = random.between(0, 3)};
    }
    if (random.chance(0.35F)) {
        def.flight.gravity = random.between(1, 10);
        def.emit.pitch = def.flight.gravity * 1.5F;
    }
    if (random.chance(0.35F)) {
        def.flight.range = random.between(10, 30);
        def.flight.acceleration = random.between(5, 30);
        def.flight.acceleration_past_range = -5;
        def.flight.min_speed = 5;
    }
    if (random.chance(0.2F)) {
        def.growth = {.radius = def.radius * 3, .time = random.between(0.3F, 1.5F)};
    }
    if (random.chance(0.25F)) {
        def.pierce.characters = true;
        def.hit.repeat_after = random.chance(0.5F) ? 0.3F : 0.0F;
        def.hit.shared_list = random.chance(0.5F);
    }
    return def;
}

/// Rests above where its parent ended, swells, and hits each body once for the whole cast.
BulletDef draw_burst(Random& random, DefId id) {
    return {.id = id,
            .life = random.between(0.2F, 0.5F),
            .radius = 0.2F,
            .flight = {.speed = 0},
            .emit = {.from = EmitFrom::above_muzzle},
            .growth = {.radius = random.between(0.6F, 1.5F), .time = 0.3F},
            .pierce = {.characters = true},
            .hit = {.attack = 1, .shared_list = true}};
}

/// A ring of splinters that are thrown up and fall.
BulletDef draw_splinters(Random& random, DefId id) {
    const auto count = static_cast<std::int32_t>(3 + random.below(4));
    return {.id = id,
            .life = random.between(0.4F, 1),
            .radius = 0.05F,
            .flight = {.speed = random.between(5, 12), .gravity = 9.8F},
            .emit = {.count = count,
                     .yaw_step = 360.0F / static_cast<float>(count),
                     .pitch = 35,
                     .from = EmitFrom::above_muzzle},
            .hit = {.attack = 1}};
}

} // namespace

Scene spells() {
    Scene scene = battlefield();
    scene.population = 50'000;
    scene.longest_life = 4;
    scene.ticks = 300;
    scene.content.attacks = {{.id = 1, .damage = {.magic = 10}}};

    Random random(3);
    std::vector<BulletDef>& bullets = scene.content.bullets;
    for (DefId spell = 0; spell < static_cast<DefId>(spell_count); ++spell) {
        bullets.push_back(draw_missile(random, spell));
        DefId link = spell;
        for (const auto draw_child : {draw_burst, draw_splinters}) {
            if (random.chance(0.3F)) {
                link += spell_count;
                bullets.back().child.bullet = link;
                bullets.push_back(draw_child(random, link));
            }
        }
    }

    scene.draw_order = [walkers = scene.walkers, ground = scene.ground](Random& draw) {
        for (;;) {
            const std::uint32_t target = draw.below(walkers.size());
            const Vec3 direction = draw.level_direction();
            Vec3 position = walkers[target].centre - (direction * draw.between(15, 45));
            position.y = ground(position.x, position.z) + draw.between(1, 6);
            if (const Vec3 end = position + (direction * 60.0F);
                std::max({std::abs(position.x), std::abs(position.z), std::abs(end.x), std::abs(end.z)}) <
                100) {
                return Order{static_cast<DefId>(draw.below(spell_count)), {position, direction}, target};
            }
        }
    };
    return scene;
}

} // namespace riposte::bench
