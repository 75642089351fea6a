#include "godot.hpp"

#include <fmt/core.h>

namespace riposte::bench {
namespace {

struct Work {
    const char* name;    ///< Of its method in extremes.gd.
    std::uint32_t count; ///< The larger. The other is a tenth of it.
    const char* about;
};

constexpr auto works = std::to_array<Work>({
    {"far", 100'000, "3D bullets on a level 4 km wide and 10 km from the origin"},
    {"huge", 5'000, "bullets 20 m across"},
    {"homing", 100'000, "bullets that home on 256 bodies"},
    {"group", 10'000, "bullets that home on a group of as many bodies"},
    {"heap", 10'000, "bodies in one heap, with 20,000 bullets aimed at it"},
    {"bodies", 10'000, "bodies of one capsule"},
    {"polyhedra", 10'000, "bodies of one convex polyhedron"},
    {"calls", 100'000, "calls of fire_bullet on each frame"},
    {"burst", 100'000, "bullets of one pattern on each frame"},
    {"spawners", 10'000, "spawners that aim, and fire ten bullets ten times a second"},
    {"lasers", 10'000, "lasers among 256 bodies"},
    {"signals", 100'000, "hit signals on each frame"},
    {"bulk", 100'000, "hits on each frame, in one signal"},
    {"checkpoint", 10'000, "bodies and ten times as many bullets, kept and restored on each frame"},
    {"save", 10'000, "bodies and ten times as many bullets, saved as bytes and restored"},
    {"kinds", 5'000, "Resources with 20 live bullets each"},
    {"fresh", 5'000, "live bullets, each of a new Resource, fired 50 a frame, with as many rows of TOML"},
    {"edited", 5'000, "live bullets of one Resource that is edited for each, fired likewise"},
    {"rows", 5'000, "rows of a TOML file, each fired by name"},
    {"walls", 10'000, "static bodies, each added to the level"},
    {"rubble", 10'000, "static bodies, of which one moves, one goes and one comes on each frame"},
    {"town", 10'000, "static bodies under 100,000 bullets"},
});

} // namespace

std::vector<SceneResults> run_godot_extremes(std::uint32_t frames) {
    frames = frames != 0 ? frames : 21;
    std::vector<SceneResults> all;
    for (const Work& work : works) {
        SceneResults& results = all.emplace_back(SceneResults{
            fmt::format("godot_{}", work.name),
            fmt::format("{} and {} {}, {} frames", work.count / 10, work.count, work.about, frames)});
        for (const std::uint32_t count : {work.count / 10, work.count}) {
            if (!add_from_godot(results, fmt::format("godot_{}", count), "extremes.gd", work.name, count,
                                frames)) {
                return all;
            }
        }
    }
    return all;
}

} // namespace riposte::bench
