#include "run_load.hpp"

#include "support/pack.hpp"
#include "support/triangles.hpp"

#include <riposte/formats/files.hpp>
#include <riposte/formats/sources.hpp>
#include <riposte/world.hpp>

#include <fmt/core.h>
#include <zlib.h>

namespace riposte::bench {
namespace {

using test::or_throw;

constexpr std::string_view spell = "4500"; // Great Chaos Fireball

/// From the file to the last bullet's end, over flat ground with a dummy 10 m ahead. Returns the hits.
double fire_spell(const std::filesystem::path& archive) {
    const Catalog catalog = or_throw(formats::load_catalog({archive}));
    World world = or_throw(World::create(catalog));
    test::Triangles ground;
    ground.add_quad({-500, 0, -500}, {0, 0, 1000}, {1000, 0, 0});
    world.add_mesh(ground.build());
    const BodyId dummy =
        or_throw(world.add_body({.shapes = {Shape::capsule({0, 0.4F, 10}, {0, 1.4F, 10}, 0.4F)}}));
    or_throw(world.fire({.bullet = or_throw(catalog.find_spell(spell)).bullet.id,
                         .muzzle = {{0, 1.4F, 0}},
                         .target = dummy}));

    double hits = 0;
    while (!world.idle() && world.tick() < 3600) {
        world.step();
        hits += static_cast<double>(world.events().hits.size());
    }
    return hits;
}

/// zlib alone: the archive is already in memory, and so is room for the result.
void inflate_archive(std::string_view archive, std::vector<Bytef>& room) {
    const std::string_view payload = archive.substr(0x4C); // After the DCX header.
    uLongf size = room.size();
    if (uncompress(room.data(), &size, reinterpret_cast<const Bytef*>(payload.data()), payload.size()) !=
        Z_OK) {
        throw std::runtime_error("zlib cannot inflate the archive");
    }
}

} // namespace

SceneResults run_load(const std::filesystem::path& archive, std::uint32_t rounds) {
    const std::string bytes = or_throw(formats::read_file(archive));
    std::vector<Bytef> room(std::size_t{32} << 20U);
    Measurement zlib{.subject = "zlib", .setup = fmt::format("{} uncompress", zlibVersion()), .items = 1};
    Measurement ours{.subject = "riposte", .setup = "read, bake and simulate", .items = 1};
    for (std::uint32_t round = 0; round < rounds; ++round) {
        zlib.ns_per_item.add(nanoseconds_of([&] { inflate_archive(bytes, room); }));
        ours.ns_per_item.add(nanoseconds_of([&] { ours.hits = fire_spell(archive); }));
    }
    return {"load",
            fmt::format("spell {} from an archive of {} bytes, {} rounds", spell, bytes.size(), rounds),
            {zlib, ours}};
}

} // namespace riposte::bench
