#pragma once

#include "support/triangles.hpp"

#include <riposte/sweep.hpp>

#include <memory>

namespace riposte::test {

/// Our geometry in the Bullet physics library: an oracle for the tests and a peer for the benchmarks.
class BulletPhysics {
public:
    BulletPhysics();
    BulletPhysics(const BulletPhysics&) = delete;
    BulletPhysics& operator=(const BulletPhysics&) = delete;
    ~BulletPhysics();

    void add_mesh(const Triangles& triangles);
    /// Adds `count` bodies that share their shapes.
    void add_bodies(std::span<const Shape> shapes, std::size_t count = 1);
    /// Takes a pose for each body, in the order in which they were added.
    void place_bodies(std::span<const Pose> poses);

    /// The fraction of the first touch, or `unlimited`.
    [[nodiscard]] float sweep(const Sweep& sweep) const;

private:
    struct State;
    std::unique_ptr<State> state_;
};

} // namespace riposte::test
