#include "godot_melee.hpp"

#include "godot.hpp"
#include "run_melee.hpp"
#include "support/pack.hpp"

#include <riposte/effects.hpp>

#include <fmt/core.h>

namespace riposte::bench {
namespace {

using test::or_throw;

/// What melee.gd sets up for "flames".
Measurement run_flames(std::uint32_t emitters, std::uint32_t ticks) {
    constexpr std::uint32_t warm_ticks = 270;
    formats::Sources sources;
    or_throw(sources.add_builtin());
    std::vector<Problem> warnings;
    Effects effects = or_throw(Effects::create(or_throw(sources.catalog(warnings))));
    const DefId flames = or_throw(effects.catalog().find<ParticleSystemDef>("flames"))->id;
    for (std::uint32_t i = 0; i < emitters; ++i) {
        const Placement placement{.position = Vec3(i % 32, 0, i >> 5U), .scale = 3.5F};
        or_throw(effects.start({.system = flames, .placement = placement, .attached = true}));
    }
    Measurement result;
    for (std::uint32_t tick = 0; tick < warm_ticks + ticks; ++tick) {
        const double ns = nanoseconds_of([&] {
            effects.step();
            static_cast<void>(effects.draw({.position = {0, 2, 60}}));
        });
        if (tick >= warm_ticks) {
            result.items = effects.report().particles;
            result.ns_per_item.add(ns / result.items);
        }
    }
    return result;
}

} // namespace

std::vector<SceneResults> run_godot_melee(std::uint32_t frames) {
    frames = frames != 0 ? frames : 120;
    std::vector<SceneResults> all;
    const auto add_scene = [&](const char* name, std::uint32_t count, const char* about, Measurement in_cpp) {
        in_cpp.subject = "riposte";
        in_cpp.setup = "C++, the tick alone";
        all.push_back({fmt::format("godot_{}_{}", name, count),
                       fmt::format("{} {}, {} frames", count, about, frames),
                       {in_cpp}});
    };
    const auto add_godot = [&](const char* subject, const char* what, std::uint32_t count) {
        add_from_godot(all.back(), subject, "melee.gd", what, count, frames);
    };
    const Melee melee(frames);
    for (const std::uint32_t count : {10U, 1'000U}) {
        add_scene("fighters", count, "fighters in pairs, all swinging", melee.run(count));
        add_godot("godot", "fighters", count);
        add_godot("godot_skeletons", "skeletons", count);
        add_scene("flames", count, "emitters of about 100 particles, sorted", run_flames(count, frames));
        add_godot("godot", "flames", count);
    }
    return all;
}

} // namespace riposte::bench
