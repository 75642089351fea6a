#include "base/simd_target.hpp"
#include "godot.hpp"
#include "godot_melee.hpp"
#include "particles.hpp"
#include "run_c.hpp"
#include "run_cli.hpp"
#include "run_growth.hpp"
#include "run_load.hpp"
#include "run_melee.hpp"
#include "run_peer.hpp"
#include "run_riposte.hpp"
#include "run_snapshot.hpp"

#include <CLI/CLI.hpp>
#include <fmt/core.h>
#include <hwy/targets.h>

#include <map>

namespace riposte::bench {
namespace {

struct Options {
    std::vector<std::string> scenes{
        "storm",       "million",        "arcs",     "keep",     "spells", "skirmish", "far",       "huge",
        "homing",      "heap",           "big_heap", "burst",    "kinds",  "melee",    "particles", "godot",
        "godot_melee", "godot_extremes", "cli",      "snapshot", "growth", "load"};
    std::vector<std::string> subjects{
        "riposte", "c",      "riposte_avx2", "riposte_2_threads", "riposte_100", "riposte_10000",
        "jolt",    "embree", "bullet",       "cpuparticles",      "gdscript"};
    std::uint32_t ticks = 0;
    std::int64_t isa = hwy::SupportedAndGeneratedTargets().front();
    std::filesystem::path data = RIPOSTE_SOURCE_DIR "/../shared/data";
    bool json = false;

    [[nodiscard]] bool wants(const std::string& subject) const {
        return std::ranges::find(subjects, subject) != subjects.end();
    }
};

Scene make_scene(const std::string& name) {
    const std::map<std::string, Scene (*)()> makers{{"storm", storm},
                                                    {"million", million},
                                                    {"arcs", arcs},
                                                    {"keep", keep},
                                                    {"spells", spells},
                                                    {"skirmish", skirmish},
                                                    {"far", far},
                                                    {"huge", huge},
                                                    {"homing", homing},
                                                    {"heap", [] { return heap(1'000); }},
                                                    {"big_heap", [] { return heap(10'000); }},
                                                    {"burst", burst},
                                                    {"kinds", many_kinds}};
    return makers.at(name)();
}

using PeerMaker = std::unique_ptr<Peer> (*)(const Scene&);

/// A maker is null if its library was not found.
constexpr std::array<std::pair<const char*, PeerMaker>, 3> peers{{
    {"jolt", RIPOSTE_MAKE_JOLT},
    {"embree", RIPOSTE_MAKE_EMBREE},
    {"bullet", make_bullet},
}};

constexpr std::array<std::pair<const char*, MeleeForms (*)(const MeleeFrame&)>, 2> melee_peers{{
    {"jolt", RIPOSTE_MAKE_JOLT_MELEE},
    {"bullet", make_bullet_melee},
}};

/// The instruction sets that this processor runs, by name.
std::map<std::string, std::int64_t> instruction_sets() {
    std::map<std::string, std::int64_t> sets;
    for (const std::int64_t target : hwy::SupportedAndGeneratedTargets()) {
        sets[CLI::detail::to_lower(hwy::TargetName(target))] = target;
        if (target == HWY_AVX3) {
            sets["avx512"] = target;
        }
    }
    return sets;
}

/// Adds what `run` measures under one instruction set.
template <class Run> void add_ours(SceneResults& results, std::string subject, std::int64_t isa, Run run) {
    hwy::SetSupportedTargetsForTest(isa);
    Measurement& row = results.measurements.emplace_back(run());
    row.subject = std::move(subject);
    row.setup = fmt::format("{}, whole tick", hwy::TargetName(dispatched_target()));
    hwy::SetSupportedTargetsForTest(0);
}

/// The shared library has its own copy of Highway, which always picks the best instruction set.
void add_c(const Options& options, SceneResults& results, const std::function<Measurement()>& run) {
    if (options.wants("c") && options.isa == Options{}.isa) {
        Measurement& row = results.measurements.emplace_back(run());
        row.subject = "c";
        row.setup = "the shared library, whole tick";
    }
}

bool wants_avx2(const Options& options) {
    return options.wants("riposte_avx2") && options.isa != HWY_AVX2 && instruction_sets().contains("avx2");
}

/// Our first run is always made, because the peers' casts come from it.
std::vector<Frame> run_ours(const Options& options, const Scene& scene, const Mesh& level,
                            SceneResults& results) {
    const auto run = [&](const char* subject, std::int64_t isa, std::uint32_t threads,
                         std::vector<Frame>* frames) {
        add_ours(results, subject, isa, [&] { return run_riposte(scene, level, threads, frames); });
    };
    std::vector<Frame> frames;
    run("riposte", options.isa, 1, &frames);
    add_c(options, results, [&] { return run_c(scene); });
    if (wants_avx2(options)) {
        run("riposte_avx2", HWY_AVX2, 1, nullptr);
    }
    if (options.wants("riposte_2_threads") && scene.also_on_two_threads) {
        run("riposte_2_threads", options.isa, 2, nullptr);
    }
    return frames;
}

SceneResults run_scene(const Options& options, const std::string& name) {
    Scene scene = make_scene(name);
    scene.ticks = options.ticks != 0 ? options.ticks : scene.ticks;
    const Mesh level = scene.level.build();
    SceneResults results{name, fmt::format("{} bullets of {} kind(s), {} triangles, {} bodies, {} ticks",
                                           scene.population, scene.content.bullets.size(), scene.level.size(),
                                           scene.walkers.size(), scene.ticks)};
    const std::vector<Frame> frames = run_ours(options, scene, level, results);
    for (const auto& [subject, make] : peers) {
        if (make == nullptr || !options.wants(subject)) {
            continue;
        }
        const std::unique_ptr<Peer> peer = make(scene);
        results.measurements.emplace_back(run_peer(*peer, frames)).subject = subject;
        if (peer->casts_spheres()) {
            results.agreements.emplace_back(compare(*peer, scene, level, frames)).peer = subject;
        }
    }
    return results;
}

SceneResults run_melee(const Options& options) {
    constexpr std::uint32_t fighters = 1'000;
    const std::uint32_t ticks = options.ticks != 0 ? options.ticks : 240;
    const Melee melee(ticks);
    const std::vector<MeleeFrame> frames = melee.record(fighters);
    SceneResults results{"melee",
                         fmt::format("{} fighters of {} capsules, in pairs and all swinging, {} ticks",
                                     fighters, frames.front().capsules_each(), ticks)};
    add_ours(results, "riposte", options.isa, [&] { return melee.run(fighters); });
    add_c(options, results, [&] { return melee.run_c(fighters); });
    if (wants_avx2(options)) {
        add_ours(results, "riposte_avx2", HWY_AVX2, [&] { return melee.run(fighters); });
    }
    for (const std::uint32_t count : {fighters / 10, fighters * 10}) {
        if (const std::string subject = fmt::format("riposte_{}", count); options.wants(subject)) {
            add_ours(results, subject, options.isa, [&] { return melee.run(count); });
        }
    }
    for (const auto& [subject, make] : melee_peers) {
        if (make != nullptr && options.wants(subject)) {
            results.measurements.emplace_back(replay(make(frames.front()), frames)).subject = subject;
        }
    }
    return results;
}

SceneResults run_particle_scene(const Options& options, const ParticleScene& scene) {
    const std::uint32_t ticks = options.ticks != 0 ? options.ticks : 120;
    SceneResults results{std::string(scene.name),
                         fmt::format("{} particles in {} system(s), {}, {} ticks", ParticleScene::particles,
                                     scene.systems, scene.about, ticks)};
    const auto add = [&](const char* subject, std::int64_t isa) {
        Measurement run;
        add_ours(results, subject, isa, [&] { return run = run_particles(scene, ticks); });
        results.measurements.back().setup += "; " + run.setup;
    };
    add("riposte", options.isa);
    add_c(options, results, [&] { return run_c_particles(scene, ticks); });
    if (wants_avx2(options)) {
        add("riposte_avx2", HWY_AVX2);
    }
    for (const auto& [subject, plain] :
         {std::pair("cpuparticles", false), std::pair("cpuparticles_plain", true)}) {
        if (!options.wants("cpuparticles") || !scene.suits_godot()) {
            break;
        }
        const std::optional<Measurement> godot = run_godot_particles(scene, ticks, plain);
        if (!godot) {
            fmt::print(stderr, "cpuparticles is left out of {}: Godot 4 did not run; set GODOT to its path\n",
                       scene.name);
            break;
        }
        results.measurements.emplace_back(*godot).subject = subject;
    }
    return results;
}

std::vector<SceneResults> run_named(const Options& options, const std::string& name) {
    const std::filesystem::path archive = options.data / "souls/ds1r/GameParam.parambnd.dcx";
    std::vector<SceneResults> results;
    if (name == "particles") {
        std::ranges::transform(particle_scenes, std::back_inserter(results), [&](const ParticleScene& scene) {
            return run_particle_scene(options, scene);
        });
    } else if (name == "godot_melee") {
        results = run_godot_melee(options.ticks);
    } else if (name == "godot_extremes") {
        results = run_godot_extremes(options.ticks);
    } else if (name == "cli") {
        results = run_cli();
    } else if (name == "godot") {
        results = run_godot(options.ticks, options.wants("gdscript"));
    } else if (name == "growth") {
        results = run_growth();
    } else if (name == "melee") {
        results = {run_melee(options)};
    } else if (name == "snapshot") {
        results = {run_snapshot(options.ticks != 0 ? options.ticks : 240)};
    } else if (name != "load") {
        results = {run_scene(options, name)};
    } else if (std::filesystem::exists(archive)) {
        results = {run_load(archive, options.ticks != 0 ? options.ticks : 51)};
    } else {
        fmt::print(stderr, "load is left out: there is no {}; give --data\n", archive.string());
    }
    return results;
}

void run_all(const Options& options) {
    for (const auto& [subject, make] : peers) {
        if (make == nullptr && options.wants(subject)) {
            fmt::print(stderr, "{} is left out: it was not in CMAKE_PREFIX_PATH when this was built\n",
                       subject);
        }
    }
    std::vector<SceneResults> all;
    for (const std::string& name : options.scenes) {
        for (SceneResults& results : run_named(options, name)) {
            if (!options.json) {
                print_table(results);
            }
            all.push_back(std::move(results));
        }
    }
    if (options.json) {
        print_json(all);
    }
}

int run(int argc, char** argv) {
    Options options;
    CLI::App app("Times Riposte's whole tick against other libraries' casts alone.", "riposte-bench");
    app.add_option("scene", options.scenes, "By default, all")->check(CLI::IsMember(options.scenes));
    app.add_option("--subjects", options.subjects, "By default, all. riposte always runs")
        ->delimiter(',')
        ->allow_extra_args(false)
        ->check(CLI::IsMember(options.subjects));
    app.add_option("--ticks", options.ticks, "How many ticks to time")->check(CLI::Range(1, 100'000));
    std::string isa;
    app.add_option("--isa", isa, "By default, the best")->check(CLI::IsMember(instruction_sets()));
    app.add_option("--data", options.data, "The folder of game files, for load")
        ->envname("RIPOSTE_TEST_DATA");
    app.add_flag("--json", options.json, "Print JSON");
    try {
        app.parse(argc, argv);
    } catch (const CLI::ParseError& error) {
        return app.exit(error) == 0 ? 0 : 2;
    }
    options.isa = isa.empty() ? options.isa : instruction_sets().at(isa);
    run_all(options);
    return 0;
}

} // namespace
} // namespace riposte::bench

int main(int argc, char** argv) {
    try {
        return riposte::bench::run(argc, argv);
    } catch (const std::exception& error) {
        static_cast<void>(std::fprintf(stderr, "riposte-bench: %s\n", error.what()));
        return 1;
    }
}
