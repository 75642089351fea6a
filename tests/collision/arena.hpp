#pragma once

#include "collision/oracle.hpp"
#include "support/random.hpp"

#include <riposte/world.hpp>

namespace riposte::test {

/// A cube of seeded random geometry, kept in a world and in the oracle alike.
class Arena {
public:
    Arena(std::uint32_t seed, float half_side, const Content& content = {}, Vec3 centre = Vec3(0.0F));

    /// Loose triangles of all sizes, slivers among them.
    MeshId add_shards(int count, const std::vector<Material>& materials = {});
    /// A rough connected floor, low in the cube.
    MeshId add_terrain(std::uint32_t cells);
    void remove_mesh(MeshId id);
    /// Bodies of spheres, capsules and boxes, of three teams and three layers.
    void add_bodies(int count);
    /// Sends each body up to this far, and turns it up to this much, in the next step.
    void move_bodies(float metres, float degrees);
    /// Tells the oracle that a step has ended.
    void settle_bodies();

    [[nodiscard]] Vec3 draw_point() { return centre_ + random.in_cube(half_side_); }
    /// A sphere, a ray or a capsule, of any length from none to the cube's.
    [[nodiscard]] Sweep draw_sweep();
    [[nodiscard]] BodyFilter draw_filter();
    [[nodiscard]] BodyId draw_body();

    Random random;
    World world;
    Oracle oracle;

private:
    MeshId add_mesh(const Triangles& triangles);
    Shape draw_shape();

    Vec3 centre_;
    float half_side_;
};

/// Solid, a grate that lets bullets by, a ward that stops only bullets, water and swamp.
[[nodiscard]] std::vector<Material> assorted_materials();

} // namespace riposte::test
