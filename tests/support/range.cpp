#include "support/range.hpp"

#include <glm/trigonometric.hpp>

#include <cmath>

namespace riposte::test {
namespace {

template <class Event> void append(std::vector<Event>& log, const std::vector<Event>& events, float start) {
    for (Event event : events) {
        if constexpr (requires { event.time; }) {
            event.time += start;
        }
        log.push_back(event);
    }
}

} // namespace

Content content_of(std::vector<BulletDef> bullets, Rules rules) {
    DefId id = 0;
    for (BulletDef& bullet : bullets) {
        bullet.id = ++id;
    }
    return {.bullets = std::move(bullets),
            .attacks = {{.id = 1, .damage = full_damage}},
            .rules = std::move(rules)};
}

float yaw_of(Vec3 direction) {
    return glm::degrees(std::atan2(-direction.x, direction.z));
}

float pitch_of(Vec3 direction) {
    return glm::degrees(std::atan2(direction.y, std::hypot(direction.x, direction.z)));
}

testing::AssertionResult near(Vec3 actual, Vec3 expected, float tolerance) {
    return testing::AssertionResult(glm::distance(actual, expected) <= tolerance)
           << "got (" << actual.x << ", " << actual.y << ", " << actual.z << "), expected (" << expected.x
           << ", " << expected.y << ", " << expected.z << ")";
}

Range::Range(const Content& content, WorldSettings settings)
    : world(World::create(bake(content).value(), std::move(settings)).value()),
      shooter(add_dummy(Vec3(0.0F), our_team)), shot{.bullet = 1, .muzzle = {muzzle}, .owner = shooter} {}

Range::Range(std::initializer_list<BulletDef> bullets, Rules rules)
    : Range(content_of(bullets, std::move(rules))) {}

BodyId Range::add_dummy(Vec3 offset, Team team, bool is_object) {
    return world
        .add_body(
            {.shapes = {Shape::sphere(muzzle, 0.5F)}, .pose = {offset}, .team = team, .is_object = is_object})
        .value();
}

MeshId Range::add_quad(Vec3 corner, Vec3 side, Vec3 other_side, Material material) {
    Triangles quad{.materials = {material}};
    quad.add_quad(corner, side, other_side);
    return world.add_mesh(quad.build());
}

MeshId Range::add_ground(Material material) {
    return add_quad({-50, 0, -50}, {0, 0, 100}, {100, 0, 0}, material);
}

MeshId Range::add_wall(float z, Material material) {
    return add_quad({-50, -10, z}, {0, 40, 0}, {100, 0, 0}, material);
}

Range& Range::fire() {
    const Volley fired = world.fire(shot).value();
    cast = fired.cast;
    volley.assign(fired.bullets.begin(), fired.bullets.end());
    return *this;
}

Range& Range::run(int ticks) {
    for (int i = 0; i < ticks; ++i) {
        const float start = static_cast<float>(world.tick()) * world.tick_seconds();
        dropped += world.step().dropped;
        const Events& events = world.events();
        append(log.hits, events.hits, start);
        append(log.spawns, events.spawns, start);
        append(log.ends, events.ends, start);
        append(log.cues, events.cues, start);
        append(log.sticks, events.sticks, start);
        append(log.shooter_effects, events.shooter_effects, start);
        append(log.grazes, events.grazes, start);
        append(log.bounces, events.bounces, start);
        append(log.triggers, events.triggers, start);
    }
    return *this;
}

Range& Range::run(int ticks, BodyId body, Vec3 velocity) {
    for (int i = 0; i < ticks; ++i) {
        Pose pose = world.body_pose(body).value();
        pose.position += velocity * world.tick_seconds();
        world.move_body(body, pose);
        run(1);
    }
    return *this;
}

Range& Range::finish() {
    for (int tick = 0; tick < 600 && !world.idle(); ++tick) {
        run(1);
    }
    return *this;
}

BulletState Range::state(std::size_t index) const {
    return world.bullet(volley.at(index)).value();
}

BulletState Range::last_spawned() const {
    return world.bullet(log.spawns.at(log.spawns.size() - 1).bullet).value();
}

} // namespace riposte::test
