#pragma once

#include "support/random.hpp"
#include "support/triangles.hpp"

#include <riposte/bullets.hpp>
#include <riposte/content.hpp>

#include <functional>
#include <optional>
#include <vector>

namespace riposte::bench {

using test::Random;
using test::Triangles;

inline constexpr float tick_seconds = 1.0F / 60.0F;

/// A body that walks round a circle, facing the way it goes.
struct Walker {
    Vec3 centre{0.0F};
    float radius = 0.0F;
    float phase = 0.0F;     ///< Radians.
    float turn_rate = 0.0F; ///< Radians a second.
};

/// A bullet to fire.
struct Order {
    DefId bullet = no_def;
    Muzzle muzzle;
    std::optional<std::uint32_t> target; ///< An index into `Scene::walkers`.
};

/// What is simulated, whoever simulates it.
struct Scene {
    Triangles level;
    /// How far the ground at (x, z) is above a walker's centre.
    std::function<float(float x, float z)> ground = [](float, float) { return 0.0F; };
    std::vector<Walker> walkers;
    Content content;
    std::function<Order(Random&)> draw_order;
    std::uint32_t population = 0; ///< Before each tick, bullets are fired until this many live.
    float longest_life = 0.0F;    ///< Seconds, of a bullet and its descendants.
    std::uint32_t ticks = 0;      ///< How many are timed.
    bool also_on_two_threads = false;

    [[nodiscard]] std::vector<Pose> body_poses(std::uint64_t tick) const;
};

/// The sixteen capsules of every body.
[[nodiscard]] std::vector<Shape> human_shapes();
[[nodiscard]] Walker draw_walker(Random& random, Vec3 centre);

/// A square of hills about the origin, with bodies on it and no bullets yet.
[[nodiscard]] Scene hills(float side, std::uint32_t columns, std::uint32_t rows, std::uint32_t bodies);
/// The field of `storm`: 200 m square, with 100,000 triangles and 256 bodies.
[[nodiscard]] Scene battlefield();

[[nodiscard]] Scene storm();
[[nodiscard]] Scene million();
[[nodiscard]] Scene arcs();
[[nodiscard]] Scene keep();
[[nodiscard]] Scene spells();
[[nodiscard]] Scene skirmish();

[[nodiscard]] Scene far();
[[nodiscard]] Scene huge();
[[nodiscard]] Scene homing();
[[nodiscard]] Scene heap(std::uint32_t bodies);
[[nodiscard]] Scene burst();
[[nodiscard]] Scene many_kinds();

} // namespace riposte::bench
