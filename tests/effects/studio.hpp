#pragma once

#include "support/range.hpp"
#include "support/triangles.hpp"

#include <riposte/effects.hpp>

#include <gmock/gmock.h>

namespace riposte::test {

/// System 1, which a test edits before `play`: a type that lasts 10 s, with a burst of one still particle
/// that lasts 5 s. Steps are 1/30 s, and the first update takes no time.
class Studio : public testing::Test {
protected:
    Studio() {
        content.rules.particles.first_update = 0;
        content.point_physics.emplace_back().id = 1;
        content.particle_systems.emplace_back().id = 1;
        system().types.emplace_back().initial_count = 1;
        type().states.emplace_back().duration = {10, 10};
        type().particle_states.emplace_back().duration = {5, 5};
        settings.tick_rate = 30;
        start.system = 1;
    }

    ParticleSystemDef& system() { return content.particle_systems[0]; }
    ParticleType& type() { return system().types[0]; }
    TypeState& stage() { return type().states[0]; }
    ParticleState& state(std::size_t index = 0) { return type().particle_states[index]; }
    /// The particle is given it, and this velocity.
    PointPhysicsDef& physics(Vec3 velocity = Vec3(0)) {
        state().physics = 1;
        start.placement.velocity = velocity;
        return content.point_physics[0];
    }
    /// The first state blends at once, for 1 s, into a copy of itself, which it returns.
    ParticleState& add_state() {
        type().particle_states.push_back(state());
        state().duration = {};
        state().transition = {1, 1};
        return state(1);
    }
    void add_floor(float height, Material material = {}) {
        Triangles floor{.materials = {material}};
        floor.add_quad({-90, height, -100}, {200, 0, 0}, {0, 0, 210});
        meshes.push_back(floor.build());
    }

    /// Starts afresh and runs.
    void play(float seconds = 0) {
        effects.emplace(Effects::create(bake(content).value(), settings).value());
        for (const Mesh& mesh : meshes) {
            effects->add_mesh(mesh);
        }
        ASSERT_TRUE(effects->set_weather(weather));
        id = effects->start(start).value();
        collisions.assign(effects->collisions().begin(), effects->collisions().end());
        run(seconds);
    }
    void run(float seconds) {
        for (long steps = std::lround(seconds * settings.tick_rate); steps > 0; --steps) {
            effects->step();
            collisions.insert(collisions.end(), effects->collisions().begin(), effects->collisions().end());
        }
    }

    [[nodiscard]] std::vector<Particle> particles() const {
        std::vector<Particle> all;
        effects->read(all, id);
        return all;
    }
    Particle after(float seconds) {
        play(seconds);
        return particles().at(0);
    }
    std::size_t count_after(float seconds) {
        play(seconds);
        return particles().size();
    }

    Content content;
    EffectsSettings settings;
    EffectStart start;
    Weather weather;
    std::vector<Mesh> meshes;
    std::optional<Effects> effects;
    EffectId id;
    std::vector<ParticleCollision> collisions;
};

} // namespace riposte::test
