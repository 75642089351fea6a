#include "scenes/scene.hpp"

#include <numbers>

namespace riposte::bench {

std::vector<Shape> human_shapes() {
    std::vector<Shape> shapes{Shape::capsule({0, 1.64F, 0.01F}, {0, 1.70F, 0.01F}, 0.10F),   // Head
                              Shape::capsule({-0.07F, 1.36F, 0}, {0.07F, 1.36F, 0}, 0.15F),  // Chest
                              Shape::capsule({0, 1.08F, 0}, {0, 1.22F, 0}, 0.14F),           // Belly
                              Shape::capsule({-0.06F, 0.96F, 0}, {0.06F, 0.96F, 0}, 0.13F)}; // Hips
    for (const float side : {-1.0F, 1.0F}) {
        const auto limb = [&](Vec3 a, Vec3 b, float radius) { // Mirrored in Z too, so it is in mid-stride.
            const Vec3 mirror{side, 1, side};
            shapes.push_back(Shape::capsule(a * mirror, b * mirror, radius));
        };
        limb({0.22F, 1.44F, 0}, {0.28F, 1.17F, -0.08F}, 0.055F);
        limb({0.28F, 1.17F, -0.08F}, {0.30F, 0.93F, -0.16F}, 0.045F);
        limb({0.30F, 0.93F, -0.16F}, {0.30F, 0.84F, -0.19F}, 0.04F);
        limb({0.10F, 0.90F, 0}, {0.11F, 0.50F, 0.14F}, 0.085F);
        limb({0.11F, 0.50F, 0.14F}, {0.11F, 0.10F, 0.24F}, 0.06F);
        const Vec3 heel{0.11F * side, 0.05F, 0.24F * side};
        shapes.push_back(Shape::capsule(heel, heel + Vec3(0, 0, 0.16F), 0.05F));
    }
    return shapes;
}

Walker draw_walker(Random& random, Vec3 centre) {
    const float radius = random.between(2, 5);
    const float speed = random.between(1.2F, 3.0F);
    return {centre, radius, random.between(0, 2 * std::numbers::pi_v<float>), speed / radius};
}

std::vector<Pose> Scene::body_poses(std::uint64_t tick) const {
    std::vector<Pose> poses;
    poses.reserve(walkers.size());
    for (const Walker& walker : walkers) {
        const float angle = walker.phase + (walker.turn_rate * static_cast<float>(tick) * tick_seconds);
        Vec3 feet = walker.centre + (walker.radius * Vec3(-std::cos(angle), 0, std::sin(angle)));
        feet.y += ground(feet.x, feet.z);
        poses.push_back({feet, Quat(std::cos(angle / 2), 0, std::sin(angle / 2), 0)});
    }
    return poses;
}

} // namespace riposte::bench
