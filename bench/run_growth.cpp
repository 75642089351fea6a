#include "run_growth.hpp"

#include "support/pack.hpp"
#include "support/random.hpp"
#include "support/triangles.hpp"

#include <riposte/world.hpp>

#include <fmt/core.h>

namespace riposte::bench {
namespace {

using test::or_throw;

Catalog load() {
    return or_throw(test::read_with_pack(R"(
        bullet = [
            {name = "plain"},
            {name = "quick", flight.speed = 60},
            {name = "held", emit.interval = 0.02},
            {name = "finder", homing = {turn_rate = 90, finds_target = true}},
            {name = "chooser", homing = {turn_rate = 90, group = "all", pick = "always_nearest"}},
            {name = "gambler", homing = {turn_rate = 90, group = "all", pick = "random"}},
            {name = "mine", triggers = [{when = [{on = "target", group = "all"}], then = "end"}]},
            {name = "tripwire", triggers = [{when = [{on = "target", group = "all", axis = "y"}], then = "end"}]},
            {name = "listener", triggers = [{when = [{on = "signal", signal = "now"}], then = "end"}]},
            {name = "bouncer", bounce.group = "all"},
            {name = "piercer", pierce.characters = true, hit.shared_list = true},
            {name = "shield", radius = 0.5, repel.repels = "everything"},
            {name = "beam", laser.length = 10},
        ]
        pattern = [{name = "aimed", bullets = ["plain"], iterations = -1, interval = 0.02, aim.mode = "figure"}]
        opponent = [{name = "watcher", sight = 1000}]
        rules.target_search_range = 1000
    )"));
}

/// A world, and places in it that are as dense however many they are.
struct Yard {
    World world;
    std::vector<Vec3> places;
    std::vector<BodyId> bodies;

    Yard(const Catalog& catalog, std::uint32_t count) : world(or_throw(World::create(catalog))) {
        test::Random random(5);
        const Vec3 corner = Vec3(2, 0, 2) * std::sqrt(static_cast<float>(count));
        std::generate_n(std::back_inserter(places), count, [&] { return random.in_box(-corner, corner); });
    }

    /// Brings all places within a metre of the middle.
    void crowd_together() {
        for (Vec3& place : places) {
            place /= std::sqrt(4.0F * static_cast<float>(places.size()));
        }
    }
    BodyId add_body(Vec3 place, Team team = 0) {
        return bodies.emplace_back(or_throw(world.add_body(
            {.shapes = {Shape::capsule({}, {0, 1, 0}, 0.4F)}, .pose = {place}, .team = team})));
    }
    BodyId add_fighter(Vec3 place, Team team, DefId opponent = no_def) {
        return bodies.emplace_back(or_throw(world.add_fighter(
            {.fighter = id_from_name("knight"), .position = place, .team = team, .opponent = opponent})));
    }
    /// One at each place, and all in the group "all".
    void add_bodies() {
        std::vector<GroupMember> members;
        members.reserve(places.size());
        for (const Vec3 place : places) {
            members.push_back({add_body(place)});
        }
        world.set_members(id_from_name("all"), members);
    }
    MeshId add_tile(Vec3 place) {
        test::Triangles tile;
        tile.add_grid(1, 1, [&](float u, float v) { return place + Vec3(v, -1, u); });
        return world.add_mesh(tile.build());
    }
    /// At each place's body, from a step away.
    void fire_all(const char* bullet, Team team = 0) {
        for (const Vec3 place : places) {
            or_throw(world.fire({.bullet = id_from_name(bullet),
                                 .muzzle = {place - Vec3(0, 0, 1)},
                                 .team = team,
                                 .hold = 1}));
        }
    }
    void probe(Vec3 place) { std::ignore = world.sweep({place + Vec3(0, 3, 0), place, 0.4F}); }
    void play() {
        for (int tick = 0; tick < 5; ++tick) {
            world.step();
        }
    }
};

void shoot(Yard& yard, const char* bullet) {
    yard.add_bodies();
    yard.fire_all(bullet);
}

const Shape capsule = Shape::capsule({}, {0, 1, 0}, 0.4F);

/// The bodies are of team 1, within `half_width` of a spot and each turned its own way. One more can be
/// grazed.
void shoot_heap(Yard& yard, float half_width, const Shape& shape, Team bullets_team) {
    test::Random random(6);
    yard.world.set_graze(yard.add_body({0, 50, 0}), 0.3F);
    for (std::size_t i = 0; i < yard.places.size(); ++i) {
        const Vec3 axis = random.level_direction() * (0.2F * half_width);
        or_throw(yard.world.add_body({.shapes = {shape},
                                      .pose = {random.in_box({-1, 0, -1}, {1, 0, 1}) * half_width,
                                               Quat(1, axis.x, 5 * axis.x, axis.z)},
                                      .team = 1}));
        const Vec3 way = random.level_direction();
        or_throw(yard.world.fire({.bullet = id_from_name("quick"),
                                  .muzzle = {Vec3(0, 0.5F, 0) - (way * 3.0F), way},
                                  .team = bullets_team}));
    }
}

struct Chore {
    const char* name;
    void (*run)(Yard&);
};

constexpr std::array chores{
    Chore{"sweep and add a body, in turn",
          [](Yard& yard) {
              for (const Vec3 place : yard.places) {
                  yard.probe(place);
                  yard.add_body(place);
              }
          }},
    Chore{"teleport a body and sweep, in turn; then remove and sweep",
          [](Yard& yard) {
              yard.add_bodies();
              for (std::size_t i = 0; i < yard.bodies.size(); ++i) {
                  yard.world.teleport_body(yard.bodies[i], {-yard.places[i]});
                  yard.probe(yard.places[i]);
              }
              for (std::size_t i = 0; i < yard.bodies.size(); ++i) {
                  yard.world.remove_body(yard.bodies[i]);
                  yard.probe(yard.places[i]);
              }
          }},
    Chore{"add a fighter and a mesh and sweep, in turn; then remove each mesh and sweep",
          [](Yard& yard) {
              std::vector<MeshId> tiles;
              for (const Vec3 place : yard.places) {
                  yard.add_fighter(place, 1);
                  tiles.push_back(yard.add_tile(place));
                  yard.probe(place);
              }
              for (const MeshId tile : tiles) {
                  yard.world.remove_mesh(tile);
                  yard.probe({});
              }
          }},
    Chore{"bodies that each aim a pattern at one far enemy",
          [](Yard& yard) {
              yard.add_body({0, 500, 0}, 1);
              for (const Vec3 place : yard.places) {
                  or_throw(yard.world.fire({.muzzle = {place},
                                            .owner = yard.add_body(place, 2),
                                            .pattern = id_from_name("aimed")}));
              }
          }},
    Chore{"opponents in two teams, who see the whole field",
          [](Yard& yard) {
              for (const Vec3 place : yard.places) {
                  yard.add_fighter(place, yard.bodies.size() % 2 == 0 ? 1 : 2, id_from_name("watcher"));
              }
          }},
    Chore{"bodies that each have a graze distance of their own, and a bullet",
          [](Yard& yard) {
              shoot(yard, "plain");
              for (const BodyId body : yard.bodies) {
                  yard.world.set_graze(body, 0.2F + (static_cast<float>(body.index) * 1.0e-5F));
              }
          }},
    Chore{"bodies that are each a group, set twice",
          [](Yard& yard) {
              yard.add_bodies();
              for (int round = 0; round < 2; ++round) {
                  for (const BodyId body : yard.bodies) {
                      yard.world.set_members(static_cast<DefId>(body.index), std::array{GroupMember{body}});
                  }
              }
          }},
    Chore{"bodies, and held triggers", [](Yard& yard) { shoot(yard, "held"); }},
    Chore{"bodies, and bullets that find their own targets", [](Yard& yard) { shoot(yard, "finder"); }},
    Chore{"bodies in a group, and bullets that home on its nearest",
          [](Yard& yard) { shoot(yard, "chooser"); }},
    Chore{"bodies in a group that are gone, and bullets that home on any",
          [](Yard& yard) {
              shoot(yard, "gambler");
              for (const BodyId body : yard.bodies) {
                  yard.world.remove_body(body);
              }
          }},
    Chore{"bodies in a group, and bullets that burst near any", [](Yard& yard) { shoot(yard, "mine"); }},
    Chore{"bodies in a group, and bullets that bounce off it", [](Yard& yard) { shoot(yard, "bouncer"); }},
    Chore{"bodies, and piercing bullets with shared hit lists", [](Yard& yard) { shoot(yard, "piercer"); }},
    Chore{"bodies, and lasers", [](Yard& yard) { shoot(yard, "beam"); }},
    Chore{"shields, and bullets that they repel",
          [](Yard& yard) {
              yard.fire_all("shield", 1);
              yard.fire_all("plain", 2);
          }},
    Chore{"the same in one heap, and the shields' own team's bullets",
          [](Yard& yard) {
              yard.crowd_together();
              yard.fire_all("shield", 1);
              yard.fire_all("plain", 1);
              yard.fire_all("plain", 2);
          }},
    Chore{"fighters in one heap, who each ask for the nearest enemy",
          [](Yard& yard) {
              yard.crowd_together();
              for (const Vec3 place : yard.places) {
                  yard.add_fighter(place, 0);
              }
              for (const BodyId fighter : yard.bodies) {
                  std::ignore = yard.world.nearest_enemy(fighter, 50);
              }
          }},
    Chore{"bodies on one spot, and bullets there that find their own targets",
          [](Yard& yard) {
              while (yard.bodies.size() < yard.places.size()) {
                  yard.add_body({0, 5, 0});
              }
              yard.fire_all("finder");
          }},
    Chore{"bodies on one spot, and bullets that hit them",
          [](Yard& yard) { shoot_heap(yard, 0, capsule, 2); }},
    Chore{"bodies in a heap, and bullets that hit them", [](Yard& yard) { shoot_heap(yard, 1, capsule, 2); }},
    Chore{"the same with boxes",
          [](Yard& yard) { shoot_heap(yard, 1, Shape::box({}, {0.3F, 0.9F, 0.2F}), 2); }},
    Chore{"bodies in a heap, and their own team's bullets",
          [](Yard& yard) { shoot_heap(yard, 1, capsule, 1); }},
    Chore{"bodies in a group, and bullets that burst level with any",
          [](Yard& yard) {
              yard.add_bodies();
              yard.fire_all("tripwire");
          }},
    Chore{"bodies that all jump to another's place, and bullets",
          [](Yard& yard) {
              shoot(yard, "plain");
              yard.world.step();
              for (std::size_t i = 0; i < yard.bodies.size(); ++i) {
                  yard.world.teleport_body(yard.bodies[i], {yard.places[(i + 1) % yard.places.size()]});
              }
          }},
    Chore{"bodies that graze, removed from the first on",
          [](Yard& yard) {
              for (const Vec3 place : yard.places) {
                  yard.world.set_graze(yard.add_body(place), 1);
              }
              for (const BodyId body : yard.bodies) {
                  yard.world.remove_body(body);
              }
          }},
    Chore{"bullets, and at each place in turn a shot, a search and a clearing",
          [](Yard& yard) {
              yard.fire_all("plain");
              for (const Vec3 place : yard.places) {
                  or_throw(yard.world.fire({.bullet = id_from_name("plain"), .muzzle = {place}}));
                  std::ignore = yard.world.find_bullets({.centre = place, .radius = 5});
                  yard.world.clear_bullets({.centre = place, .radius = 0.5F});
              }
          }},
    Chore{"bodies that each signal to their own bullet and spawn point, and clear their bullets",
          [](Yard& yard) {
              const DefId now = id_from_name("now");
              for (const Vec3 place : yard.places) {
                  const BodyId owner = yard.add_body(place, 1);
                  or_throw(yard.world.fire(
                      {.bullet = id_from_name("listener"), .muzzle = {place}, .owner = owner}));
                  or_throw(yard.world.fire({.muzzle = {place},
                                            .owner = owner,
                                            .pattern = id_from_name("aimed"),
                                            .start = {.signal = now}}));
              }
              for (const BodyId owner : yard.bodies) {
                  yard.world.signal(now, {.owner = owner});
                  yard.world.clear_bullets({.owner = owner});
              }
          }},
    Chore{"bodies under one swing",
          [](Yard& yard) {
              const BodyId knight = yard.add_fighter({}, 1);
              while (yard.bodies.size() <= yard.places.size()) {
                  yard.add_body({0, 0.5F, 1});
              }
              yard.world.set_input(knight, {.pressed = bit(Button::light)});
              for (int tick = 0; tick < 60; ++tick) {
                  yard.world.step();
              }
          }},
};

} // namespace

std::vector<SceneResults> run_growth() {
    const Catalog catalog = load();
    std::vector<SceneResults> all;
    for (const Chore& chore : chores) {
        SceneResults& results = all.emplace_back(SceneResults{"growth", chore.name});
        for (const std::uint32_t count : {1'000U, 10'000U}) {
            Measurement row{.subject = fmt::format("riposte_{}", count),
                            .setup = "and five ticks",
                            .items = static_cast<double>(count)};
            for (int round = 0; round < 3; ++round) {
                Yard yard(catalog, count);
                row.ns_per_item.add(nanoseconds_of([&] {
                                        chore.run(yard);
                                        yard.play();
                                    }) /
                                    row.items);
            }
            results.measurements.push_back(row);
        }
    }
    return all;
}

} // namespace riposte::bench
