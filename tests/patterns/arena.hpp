#pragma once

#include "support/range.hpp"

#include <riposte/patterns.hpp>

#include <cmath>
#include <numbers>

namespace riposte::test {

inline constexpr float pi = std::numbers::pi_v<float>;

inline Vec3 along(double degrees) {
    return {std::cos(degrees * pi / 180), std::sin(degrees * pi / 180), 0};
}

/// Numbers the bullets and the patterns from 1. A pattern with no bullets fires the first.
inline Content content_of(std::vector<BulletDef> bullets, std::vector<PatternDef> patterns) {
    Content content = content_of(std::move(bullets), Rules{});
    for (PatternDef& pattern : patterns) {
        pattern.id = static_cast<DefId>(content.patterns.size() + 1);
        pattern.bullets = pattern.bullets.empty() ? std::vector<Ref>{1} : pattern.bullets;
        content.patterns.push_back(pattern);
    }
    return content;
}

/// A planar range that fires from the origin along +X, with no owner: its first pattern, if it has one.
struct Arena : Range {
    explicit Arena(const Content& content, WorldSettings settings = {.planar = true})
        : Range(content, std::move(settings)) {
        world.remove_body(shooter);
        shot = {.bullet = 1,
                .muzzle = {Vec3(0), {1, 0, 0}},
                .team = our_team,
                .pattern = content.patterns.empty() ? no_def : 1};
    }
    explicit Arena(const BulletDef& bullet) : Arena(content_of({bullet}, Rules{})) {}
    Arena(const BulletDef& bullet, const PatternDef& pattern) : Arena(content_of({bullet}, {pattern})) {}

    /// A disc of radius 0.5 m.
    BodyId add_body(Vec3 position, std::uint32_t layers = 1) {
        return world
            .add_body({.shapes = {Shape::sphere(Vec3(0), 0.5F)},
                       .pose = {position},
                       .team = their_team,
                       .layers = layers})
            .value();
    }
    void add_wall_at_x(float x) { add_quad({x, -50, -5}, {0, 100, 0}, {0, 0, 10}); }
    void set_members(const char* group, std::initializer_list<GroupMember> members) {
        EXPECT_TRUE(world.set_members(id_from_name(group), members));
    }
};

} // namespace riposte::test
