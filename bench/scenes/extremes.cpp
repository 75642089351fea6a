// Work unlike the usual, where a shortcut that suits `storm` could turn into a cliff.

#include "scenes/scene.hpp"

namespace riposte::bench {
namespace {

Scene shortened_storm() {
    Scene scene = storm();
    scene.ticks = 120;
    return scene;
}

BulletDef& only_kind(Scene& scene) {
    return scene.content.bullets.front();
}

/// Changes each order that the scene draws.
void redirect(Scene& scene, std::function<void(Order&, Random&)> change) {
    scene.draw_order = [draw = scene.draw_order, change = std::move(change)](Random& random) {
        Order order = draw(random);
        change(order, random);
        return order;
    };
}

} // namespace

/// A level 4 km wide and 10 km from the origin, with the fighting in 16 places.
Scene far() {
    static constexpr float side = 4'000.0F;
    static constexpr Vec3 middle{7'000, 0, -7'000};
    Scene scene = shortened_storm();
    scene.ground = [](float x, float z) { return 6.0F * std::sin(0.01F * x) * std::cos(0.013F * z); };
    scene.level = {};
    scene.level.add_grid(250, 200, [&](float column, float row) {
        const Vec3 at = middle + (side * Vec3((row / 200) - 0.5F, 0, (column / 250) - 0.5F));
        return Vec3(at.x, scene.ground(at.x, at.z), at.z);
    });
    const auto draw_place = [](Random& random) {
        const Vec3 camp = Vec3(random.below(4), 0, random.below(4)) - Vec3(1.5F, 0, 1.5F);
        return middle + (camp * (side / 4)) + random.in_box({-40, 0, -40}, {40, 0, 40});
    };
    Random random(2);
    for (Walker& walker : scene.walkers) {
        walker.centre = draw_place(random);
    }
    redirect(scene, [draw_place, ground = scene.ground](Order& order, Random& draws) {
        Vec3& at = order.muzzle.position = draw_place(draws);
        at.y = ground(at.x, at.z) + draws.between(0.2F, 6);
    });
    return scene;
}

/// Blasts 20 m across, which reach the ground and several bodies.
Scene huge() {
    Scene scene = shortened_storm();
    scene.population = 5'000;
    only_kind(scene).radius = 10;
    redirect(scene, [](Order& order, Random& random) { order.muzzle.position.y += random.between(4, 16); });
    return scene;
}

Scene homing() {
    Scene scene = shortened_storm();
    only_kind(scene).homing.turn_rate = 180;
    redirect(scene, [bodies = scene.walkers.size()](Order& order, Random& random) {
        order.target = random.below(bodies);
    });
    return scene;
}

/// All bodies within a few metres, and every bullet aimed at them.
Scene heap(std::uint32_t bodies) {
    Scene scene = shortened_storm();
    scene.population = 20'000;
    Random random(2);
    scene.walkers.resize(bodies);
    for (Walker& walker : scene.walkers) {
        walker = {Vec3(0.0F), random.between(0.1F, 1), random.between(0, 6), 1};
    }
    redirect(scene, [](Order& order, Random& draws) {
        const Vec3 from = (draws.level_direction() * draws.between(10, 20)) + Vec3(0, 4, 0);
        order.muzzle = {from, draws.in_box({-1, 0.3F, -1}, {1, 1.7F, 1}) - from};
    });
    return scene;
}

/// All bullets end together and are fired again in one tick, every other tick.
Scene burst() {
    Scene scene = shortened_storm();
    only_kind(scene).life = 2 * tick_seconds;
    scene.longest_life = 1.5F * tick_seconds;
    scene.ticks = 31;
    return scene;
}

/// Twenty live bullets of each of 5,000 definitions, half of which fall.
Scene many_kinds() {
    static constexpr std::uint32_t count = 5'000;
    Scene scene = shortened_storm();
    for (std::uint32_t id = 2; id <= count; ++id) {
        BulletDef def = only_kind(scene);
        def.id = static_cast<DefId>(id);
        def.flight.gravity = id % 2 == 0 ? 2.0F : 0.0F;
        scene.content.bullets.push_back(def);
    }
    redirect(scene, [](Order& order, Random& random) {
        order.bullet = 1 + static_cast<DefId>(random.below(count));
    });
    return scene;
}

} // namespace riposte::bench
