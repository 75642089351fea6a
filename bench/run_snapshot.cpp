#include "run_snapshot.hpp"

#include "for_c.hpp"
#include "support/pack.hpp"
#include "support/random.hpp"

#include <riposte/world.hpp>

#include <fmt/core.h>

#include <cstring>

namespace riposte::bench {
namespace {

using test::ok;
using test::or_throw;

constexpr std::uint32_t population = 2'000;

/// Two knights fight under a hail of straight and of homing bullets.
struct Hail {
    Catalog catalog = load();
    World world;
    std::array<BodyId, 2> knights;
    test::Random random{3};

    explicit Hail(std::uint32_t capacity) : world(or_throw(World::create(catalog, {.capacity = capacity}))) {
        const DefId knight = or_throw(catalog.find<FighterDef>("knight"))->id;
        knights = {or_throw(world.add_fighter({knight, {0, 0, -0.7F}, {0, 0, 1}})),
                   or_throw(world.add_fighter({knight, {0, 0, 0.7F}, {0, 0, -1}}))};
    }

    static Catalog load() {
        return or_throw(test::read_with_pack(R"(
            fighter = [{name = "knight", hp = 1e6, stamina = 1e6}]
            bullet = [{id = 1, life = 2, life_random = 1, homing.turn_rate = 30}, {id = 2, life = 2}]
        )"));
    }

    void tick() {
        for (std::size_t i = 0; i < 2; ++i) {
            world.set_input(knights[i], {.pressed = bit(Button::light), .target = knights[1 - i]});
        }
        for (int shots = 0; world.bullet_count() < population && shots < 40; ++shots) {
            or_throw(world.fire({.bullet = shots % 4 == 0 ? 1 : 2,
                                 .muzzle = {random.level_direction() * 20.0F, random.level_direction()},
                                 .target = knights[0]}));
        }
        world.step();
    }
};

} // namespace

SceneResults run_snapshot(std::uint32_t ticks) {
    std::vector<Measurement> rows;
    // One round is too short for the clock, so each is timed over several.
    const auto time = [&](const char* subject, const char* setup, auto work) {
        constexpr int rounds = 16;
        auto row = std::ranges::find(rows, subject, &Measurement::subject);
        row = row != rows.end() ? row : rows.insert(row, {subject, setup, {}, 1.0});
        row->ns_per_item.add(nanoseconds_of([&] {
                                 for (int round = 0; round < rounds; ++round) {
                                     work();
                                 }
                             }) /
                             rounds);
    };
    Hail usual(WorldSettings{}.capacity);
    Hail tight(population);
    Checkpoint checkpoint;
    Snapshot snapshot;
    const RiposteWorldSettings usual_settings{};
    const test::CWorld c_world(riposte_world_create, create_catalog(usual.catalog.content()),
                               &usual_settings);
    const test::CCheckpoint c_checkpoint(riposte_checkpoint_create);
    std::vector<std::byte> copy;
    void* (*volatile const copy_bytes)(void*, const void*, std::size_t) = std::memcpy;
    for (std::uint32_t tick = 0; tick < 300 + ticks; ++tick) {
        usual.tick();
        tight.tick();
        if (tick < 300) {
            continue;
        }
        World& world = usual.world;
        world.save(snapshot);
        copy.resize(snapshot.bytes.size());
        time("memcpy", "the live state, in one piece",
             [&] { copy_bytes(copy.data(), snapshot.bytes.data(), copy.size()); });
        time("riposte", "save a Checkpoint", [&] { world.save(checkpoint); });
        time("riposte_restore", "restore it", [&] { or_throw(world.restore(checkpoint)); });
        time("riposte_tight", "save, with a capacity of 2,000 and not 1,000,000",
             [&] { tight.world.save(checkpoint); });
        time("riposte_tight_restore", "restore it", [&] { or_throw(tight.world.restore(checkpoint)); });
        time("riposte_bytes", "save a Snapshot, with its checksum", [&] { world.save(snapshot); });
        time("riposte_bytes_restore", "check it and restore it", [&] { or_throw(world.restore(snapshot)); });

        const test::CSnapshot c_snapshot(riposte_snapshot_create, snapshot.bytes.data(),
                                         snapshot.bytes.size());
        ok(riposte_world_restore(c_world, c_snapshot));
        time("c", "save a checkpoint through C",
             [&] { ok(riposte_world_save_checkpoint(c_world, c_checkpoint)); });
        time("c_restore", "restore it", [&] { ok(riposte_world_restore_checkpoint(c_world, c_checkpoint)); });
        time("c_bytes", "save a snapshot through C", [&] { ok(riposte_world_save(c_world, c_snapshot)); });
        time("c_bytes_restore", "check it and restore it",
             [&] { ok(riposte_world_restore(c_world, c_snapshot)); });
    }
    return {"snapshot",
            fmt::format("2 fighters and {} bullets in {} bytes, {} ticks", usual.world.bullet_count(),
                        copy.size(), ticks),
            rows};
}

} // namespace riposte::bench
