#include "particles.hpp"

#include "for_c.hpp"
#include "godot.hpp"

#include <riposte/effects.hpp>

#include <fmt/core.h>

#include <cmath>
#include <cstdlib>

namespace riposte::bench {
namespace {

constexpr float mean_life = 2.0F;
constexpr std::uint32_t warm_ticks = 180;
constexpr Vec3 eye{0.0F, 30.0F, 120.0F};
constexpr Vec3 gaze{0.1F, -0.3F, -1.0F};

float ground_height(float x, float z) {
    return std::sin(x * 0.3F) + std::cos(z * 0.23F);
}

test::Triangles hills() {
    constexpr std::uint32_t cells = 224; // 100,352 triangles.
    test::Triangles triangles;
    triangles.add_grid(cells, cells, [](float column, float row) {
        const float x = (column * 200.0F / cells) - 100.0F;
        const float z = (row * 200.0F / cells) - 100.0F;
        return Vec3(x, ground_height(x, z), z);
    });
    return triangles;
}

Content fire_and_smoke(const ParticleScene& scene) {
    const ParticleState fire{.duration = {0.1F, 0.3F},
                             .transition = {0.4F, 0.8F},
                             .sheet = 1,
                             .scale = {0.01F, 0.02F},
                             .animation_rate = {10, 20},
                             .rotation_rate = {-200, 200},
                             .colour_1 = {{1.0F, 0.9F, 0.6F}},
                             .colour_2 = {{1.0F, 0.5F, 0.3F}},
                             .physics = 1};
    ParticleState smoke = fire;
    smoke.transition = {0.8F, 1.2F};
    smoke.scale = {0.03F, 0.05F};
    smoke.colour_1 = smoke.colour_2 = {Vec3(0.3F), 0.8F};
    smoke.blend = scene.tumbles ? BlendFunction::add : fire.blend;
    ParticleState gone = smoke;
    gone.duration = {};
    gone.colour_1.alpha = gone.colour_2.alpha = 0.0F;

    ParticleType type;
    const float each = static_cast<float>(ParticleScene::particles) / static_cast<float>(scene.systems);
    type.states = {{.duration = {1, 1}, .creation_rate = each / mean_life, .creation = Creation::jet}};
    type.states_loop = Looping::repeat;
    type.particle_states = {fire, smoke, gone};
    type.jet = {.speed = 8.0F, .spread = 0.3F};
    type.sprite_mode = scene.tumbles ? SpriteMode::rotational : SpriteMode::simple;

    Content content;
    content.point_physics = {{.id = 1,
                              .air_friction = 0.4F,
                              .surface_friction = 0.2F,
                              .elasticity = 0.5F,
                              .hits_level = scene.collides}};
    content.sprite_sheets = {{.id = 1, .sequences = {{.columns = 4, .rows = 4}, {.columns = 2, .rows = 2}}}};
    content.particle_systems = {{.id = 1, .types = {type}}};
    return content;
}

/// Calls `start(position)` for each system.
void light_fires(const ParticleScene& scene, auto start, auto step) {
    for (std::uint32_t i = 0; i < scene.systems; ++i) {
        const auto [row, column] = std::div(static_cast<int>(i), 32);
        const float x = static_cast<float>(column - 16) * 5.0F;
        const float z = static_cast<float>(row - 16) * 5.0F;
        start(Vec3(x, ground_height(x, z) + 0.5F, z));
        if (i % 100 == 0) {
            step(); // So that they do not all give birth in the same ticks.
        }
    }
}

/// `frame()` is timed, and then `count()` gives the live particles and the collisions.
Measurement time_frames(std::uint32_t ticks, auto frame, auto count) {
    Measurement result;
    for (std::uint32_t tick = 0; tick < warm_ticks + ticks; ++tick) {
        if (const double ns = nanoseconds_of(frame); tick >= warm_ticks) {
            const std::pair<double, double> counts = count();
            result.ns_per_item.add(ns / counts.first);
            result.items += counts.first / ticks;
            result.hits += counts.second / ticks;
        }
    }
    return result;
}

} // namespace

Measurement run_particles(const ParticleScene& scene, std::uint32_t ticks) {
    Effects effects = Effects::create(bake(fire_and_smoke(scene)).value()).value();
    if (scene.collides) {
        effects.add_mesh(hills().build());
    }
    light_fires(
        scene, [&](Vec3 at) { effects.start({.system = 1, .placement = {at}, .attached = true}).value(); },
        [&] { effects.step(); });
    std::size_t quads = 0;
    const auto frame = [&] {
        effects.step();
        quads = effects.draw({eye, gaze}, scene.sorted ? SpriteOrder::far_to_near : SpriteOrder::unsorted)
                    .sprites.size();
    };
    Measurement result = time_frames(ticks, frame, [&] {
        return std::pair<double, double>(effects.report().particles, effects.collisions().size());
    });
    const EffectsReport report = effects.report();
    result.setup = fmt::format("{:.0f} live, {} quads, {:.0f} bytes a particle and {:.0f} for drawing",
                               result.items, quads, static_cast<double>(report.state_bytes) / result.items,
                               static_cast<double>(report.drawing_bytes) / result.items);
    return result;
}

Measurement run_c_particles(const ParticleScene& scene, std::uint32_t ticks) {
    using test::ok;
    const test::CEffects effects(riposte_effects_create, create_catalog(fire_and_smoke(scene)), nullptr);
    if (scene.collides) {
        ok(riposte_effects_add_mesh(effects, create_mesh(hills()), nullptr));
    }
    const auto start = [&](Vec3 at) {
        const RiposteEffectStart fire{
            .effect = 1, .is_system = true, .placement = {for_c(at)}, .attached = true};
        ok(riposte_effect_start(effects, &fire, nullptr));
    };
    light_fires(scene, start, [&] { ok(riposte_effects_step(effects)); });
    const auto frame = [&] {
        const RiposteViewpoint camera{
            .position = for_c(eye), .forward = for_c(gaze), .unsorted = !scene.sorted};
        ok(riposte_effects_step(effects));
        test::get<RiposteSprites>(riposte_effects_draw, effects, &camera);
    };
    return time_frames(ticks, frame, [&] {
        return std::pair<double, double>(
            test::get<RiposteEffectsReport>(riposte_effects_report, effects).particles,
            test::get_all<RiposteParticleCollision>(riposte_effects_collisions, effects).size());
    });
}

std::optional<Measurement> run_godot_particles(const ParticleScene& scene, std::uint32_t ticks, bool plain) {
    const std::string arguments =
        fmt::format("{} {} {} {:d} {:d}", scene.systems, ParticleScene::particles / scene.systems, ticks,
                    scene.sorted, plain);
    std::optional<Measurement> result =
        run_in_godot(RIPOSTE_SOURCE_DIR "/bench", "particles.gd", arguments, ticks, ParticleScene::particles);
    if (result) {
        result->setup += ", less an idle frame";
    }
    return result;
}

} // namespace riposte::bench
