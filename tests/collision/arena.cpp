#include "collision/arena.hpp"

#include <algorithm>

namespace riposte::test {

Arena::Arena(std::uint32_t seed, float half_side, const Content& content, Vec3 centre)
    : random(seed), world(World::create(bake(content).value()).value()), centre_(centre),
      half_side_(half_side) {}

MeshId Arena::add_mesh(const Triangles& triangles) {
    const MeshId id = world.add_mesh(triangles.build());
    oracle.meshes[id] = triangles;
    return id;
}

MeshId Arena::add_shards(int count, const std::vector<Material>& materials) {
    Triangles shards{.materials = materials};
    for (int i = 0; i < count; ++i) {
        const float size = std::array{0.3F, 1.0F, 2.0F, half_side_ / 2}.at(random.below(4));
        const Vec3 a = draw_point();
        const Vec3 b = a + random.in_cube(size);
        const float width = random.chance(0.1F) ? 0.05F : size;
        shards.add_triangle(a, b, b + (random.direction() * width));
        if (!materials.empty()) {
            shards.triangle_materials.push_back(static_cast<std::uint16_t>(random.below(materials.size())));
        }
    }
    return add_mesh(shards);
}

MeshId Arena::add_terrain(std::uint32_t cells) {
    Triangles terrain;
    const float cell = 2 * half_side_ / static_cast<float>(cells);
    terrain.add_grid(cells, cells, [&](float column, float row) {
        return centre_ - half_side_ + (Vec3(column, random.between(0.5F, 1.5F), row) * cell);
    });
    return add_mesh(terrain);
}

void Arena::remove_mesh(MeshId id) {
    EXPECT_TRUE(world.remove_mesh(id));
    oracle.meshes.erase(id);
}

Shape Arena::draw_shape() {
    const Vec3 at = random.in_cube(1);
    const Vec3 size = random.in_box(Vec3(0.02F), Vec3(0.9F));
    switch (random.below(3)) {
    case 0:
        return Shape::sphere(at, size.x);
    case 1:
        return Shape::capsule(at, at + random.in_cube(1.5F), size.x / 2);
    default:
        return Shape::box(at, size, random.rotation());
    }
}

void Arena::add_bodies(int count) {
    for (int i = 0; i < count; ++i) {
        BodyDef def{.pose = {draw_point(), random.rotation()},
                    .team = static_cast<Team>(random.below(3)),
                    .layers = 1U << random.below(3)};
        // A few have more shapes than the widest vector has lanes.
        def.shapes.resize(i % 8 == 7 ? 19 : 1 + random.below(3));
        std::ranges::generate(def.shapes, [&] { return draw_shape(); });
        oracle.bodies[world.add_body(def).value()] = {def, def.pose};
    }
}

void Arena::move_bodies(float metres, float degrees) {
    for (auto& [id, body] : oracle.bodies) {
        Pose& pose = body.def.pose;
        const Vec3 axis = random.direction();
        pose.position += random.in_cube(metres);
        pose.rotation = glm::normalize(rotation_about(axis, random.between(0, degrees)) * pose.rotation);
        EXPECT_TRUE(world.move_body(id, pose));
    }
}

void Arena::settle_bodies() {
    for (auto& [id, body] : oracle.bodies) {
        body.start = body.def.pose;
    }
}

Sweep Arena::draw_sweep() {
    Sweep sweep{.from = draw_point()};
    const float reach = std::array{0.0F, 0.5F, 3.0F, 3.0F, half_side_ * 2}.at(random.below(5));
    // Motion along an axis has zeros in it, which slab tests divide by.
    const Vec3 axes = random.chance(0.2F) ? Vec3(0, 1, 0) : Vec3(1.0F);
    sweep.to = sweep.from + (random.direction(axes) * reach);
    sweep.radius = std::array{0.0F, 0.05F, 0.4F, 1.5F}.at(random.below(4));
    sweep.tail = random.chance(0.3F) ? random.in_cube(1.5F) : Vec3(0.0F);
    return sweep;
}

BodyId Arena::draw_body() {
    return std::next(oracle.bodies.begin(), random.below(oracle.bodies.size()))->first;
}

BodyFilter Arena::draw_filter() {
    return {1 + random.below(7), static_cast<Team>(random.below(3)), draw_body()};
}

std::vector<Material> assorted_materials() {
    return {{.id = 10},
            {.id = 11, .blocks_bullets = false},
            {.id = 12, .blocks_bodies = false, .blocks_weapons = false},
            {.id = 13, .liquid = Liquid::water},
            {.id = 14, .liquid = Liquid::swamp}};
}

} // namespace riposte::test
