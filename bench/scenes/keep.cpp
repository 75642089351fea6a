// A building of four storeys with 5 x 5 halls each: thin walls with doorways, and stairs through the floors.

#include "scenes/scene.hpp"

#include <algorithm>

namespace riposte::bench {
namespace {

constexpr std::uint32_t halls_across = 5;
constexpr std::uint32_t storeys = 4;
constexpr Vec3 hall{12.0F, 7.0F, 12.0F};
constexpr Vec3 along_x{hall.x, 0, 0};
constexpr Vec3 upward{0, hall.y, 0};
constexpr Vec3 along_z{0, 0, hall.z};
constexpr float thickness = 0.05F;
constexpr std::uint32_t kinds = 256;

/// A wall or a floor: two faces of `columns` x `rows` quads, each facing outward.
template <class IsHole>
void add_panel(Triangles& level, Vec3 corner, Vec3 side, Vec3 other_side, std::uint32_t columns,
               std::uint32_t rows, IsHole is_hole) {
    const Vec3 half_depth = glm::normalize(glm::cross(side, other_side)) * (thickness / 2);
    for (const Vec3 offset : {half_depth, -half_depth}) {
        const std::size_t first_index = level.indices.size();
        const auto point = [&](float column, float row) {
            return corner + offset + (side * column / static_cast<float>(columns)) +
                   (other_side * row / static_cast<float>(rows));
        };
        level.add_grid(columns, rows, point, is_hole);
        if (offset != half_depth) {
            std::ranges::reverse(std::span(level.indices).subspan(first_index));
        }
    }
}

void add_wall(Triangles& level, Vec3 corner, Vec3 side, bool has_doorway) {
    add_panel(level, corner, side, upward, 8, 4, [&](std::uint32_t column, std::uint32_t row) {
        return has_doorway && (column == 3 || column == 4) && row < 2;
    });
}

/// Solid steps along a hall's wall, up to the opening in the floor above.
void add_stairs(Triangles& level, Vec3 corner) {
    constexpr int steps = 35;
    constexpr Vec3 width{2, 0, 0};
    constexpr Vec3 rise = upward / static_cast<float>(steps);
    constexpr Vec3 run{0, 0, 10.0F / steps};
    for (int step = 0; step < steps; ++step) {
        const Vec3 ground = corner + (run * static_cast<float>(step));
        const Vec3 foot = ground + (rise * static_cast<float>(step));
        level.add_quad(foot, rise, width);
        level.add_quad(foot + rise, run, width);
        level.add_quad(ground + width, foot + rise - ground, run);
    }
    level.add_quad(corner + (run * static_cast<float>(steps)), width, upward);
}

/// The floor and two walls at the low corner of a hall. Indices one past the last close the building.
void add_hall(Triangles& level, std::uint32_t x, std::uint32_t y, std::uint32_t z) {
    const Vec3 corner = hall * Vec3(x, y, z);
    const bool is_stairwell = x % 2 == 1 && z % 2 == 1;
    const bool inside_x = x < halls_across;
    const bool inside_z = z < halls_across;
    if (inside_x && inside_z) {
        add_panel(level, corner, along_z, along_x, 6, 6, [&](std::uint32_t column, std::uint32_t row) {
            return is_stairwell && y > 0 && y < storeys && row == 0 && column < 5;
        });
        if (is_stairwell && y + 1 < storeys) {
            add_stairs(level, corner);
        }
    }
    if (y < storeys && inside_x) {
        add_wall(level, corner, along_x, z > 0 && inside_z);
    }
    if (y < storeys && inside_z) {
        add_wall(level, corner, along_z, x > 0 && inside_x);
    }
}

Vec3 draw_hall_corner(Random& random) {
    return hall * Vec3{random.below(halls_across), random.below(storeys), random.below(halls_across)};
}

} // namespace

Scene keep() {
    Scene scene{.population = 100'000, .longest_life = 2, .ticks = 200};
    for (std::uint32_t y = 0; y <= storeys; ++y) {
        for (std::uint32_t z = 0; z <= halls_across; ++z) {
            for (std::uint32_t x = 0; x <= halls_across; ++x) {
                add_hall(scene.level, x, y, z);
            }
        }
    }

    Random random(2);
    for (int i = 0; i < 64; ++i) {
        scene.walkers.push_back(draw_walker(random, draw_hall_corner(random) + ((along_x + along_z) / 2.0F)));
    }

    scene.content.attacks = {{.id = 1, .damage = {.physical = 10}}};
    for (std::uint32_t kind = 0; kind < kinds; ++kind) {
        scene.content.bullets.push_back({.id = static_cast<DefId>(kind),
                                         .life = scene.longest_life,
                                         .radius = 0.02F * std::pow(3 / 0.02F, random.between(0, 1)),
                                         .flight = {.speed = 100.0F * static_cast<float>(kind) / (kinds - 1)},
                                         .hit = {.attack = 1}});
    }
    scene.draw_order = [bullets = scene.content.bullets](Random& draw) {
        const BulletDef& bullet = bullets[draw.below(kinds)];
        const Vec3 corner = draw_hall_corner(draw);
        const Vec3 clearance(bullet.radius + thickness);
        return Order{bullet.id, {corner + draw.in_box(clearance, hall - clearance), draw.direction()}};
    };
    return scene;
}

} // namespace riposte::bench
