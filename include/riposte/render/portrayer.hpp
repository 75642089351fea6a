#pragma once

#include <riposte/render/draw_list.hpp>
#include <riposte/sprites.hpp>
#include <riposte/world.hpp>

#include <deque>
#include <map>

namespace riposte::render {

/// A body to show. A fighter needs no shapes.
struct Actor {
    BodyId body;
    std::vector<Shape> shapes;
};

/// Turns a world into a draw list: mannequins, weapons, plain bodies, bullets, and the trails they leave.
class Portrayer {
public:
    static constexpr std::size_t max_trail_pieces = 30'000;

    /// Call after every step.
    void watch(World& world, std::span<const Actor> actors);
    /// With `debug`, open hit shapes show too.
    void portray(World& world, std::span<const Actor> actors, DrawList& list, bool debug = false) const;

private:
    struct Piece {
        std::uint64_t tick = 0;
        Streak streak;
    };
    struct Stroke {
        std::uint64_t tick = 0;
        std::array<Vec3, 2> blade{};
    };

    void add_trails(const World& world, DrawList& list) const;

    std::deque<Piece> trails_;
    std::map<BodyId, std::deque<Stroke>> swings_;
};

/// The light that additive sprites cast on what is round them, brightest first.
[[nodiscard]] std::vector<Light> lights_of(const SpriteBuffer& buffer);

} // namespace riposte::render
