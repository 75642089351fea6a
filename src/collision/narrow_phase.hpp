#pragma once

#include "collision/skin.hpp"

#include <array>
#include <cstdint>

namespace riposte {

/// A point and a number. Pairs are queued as whole rows, which the kernels transpose into lanes.
struct alignas(16) Row {
    Vec3 v;
    float w;
};

/// What a sweep is tested against, as four rows.
using Obstacle = std::array<Row, 4>;

inline Obstacle triangle_obstacle(Vec3 a, Vec3 b, Vec3 c, Vec3 normal, float offset) {
    return {{{a, 0.0F}, {b, 0.0F}, {c, 0.0F}, {normal, offset}}};
}
/// Each end moves in a straight line during the sweep.
inline Obstacle capsule_obstacle(Vec3 start_a, Vec3 start_b, Vec3 end_a, Vec3 end_b, float radius) {
    return {{{start_a, radius}, {start_b, 0.0F}, {end_a, 0.0F}, {end_b, 0.0F}}};
}
/// Its centre moves during the sweep; it does not turn.
inline Obstacle box_obstacle(Vec3 start, Vec3 end, Vec3 half_extents, Quat rotation) {
    return {{{start, 0.0F},
             {end, 0.0F},
             {half_extents, 0.0F},
             {{rotation.x, rotation.y, rotation.z}, rotation.w}}};
}

/// A sweep, as three rows.
struct Mover {
    Row start; ///< With the radius.
    Row step;  ///< With the skin.
    Row tail;

    Mover() = default;
    explicit Mover(const Sweep& sweep)
        : start{sweep.from, sweep.radius}, step{sweep.to - sweep.from, skin_of(sweep)},
          tail{sweep.tail, 0.0F} {}
};

/// The first touch of one pair.
struct Touch {
    /// The fraction of a sweep that starts on a triangle and moves away from it.
    static constexpr float leaving = -1.0F;

    Vec3 normal;
    float fraction;
    Vec3 point;
    float depth;

    /// Earlier, or as early and deeper. Callers break the remaining ties by id.
    [[nodiscard]] auto rank() const { return std::pair(fraction, -depth); }
    [[nodiscard]] Contact contact() const { return {fraction, point, normal, std::max(depth, 0.0F)}; }
};

enum class PairType : std::uint8_t { sphere_triangle, capsule_triangle, capsule_capsule, capsule_box };

/// Pairs of a sweep and an obstacle, queued until there are enough to fill the vectors.
struct Pairs {
    static constexpr std::uint32_t capacity = 64;
    using Rows = std::array<Row, capacity>;

    std::array<Rows, 3> movers{};
    std::array<Rows, 4> obstacles{};
    std::array<Rows, 2> touches{};
    std::array<std::uint32_t, capacity + 16> touching{}; ///< Indices of the pairs that have a touch.
    std::uint32_t count = 0;

    /// Returns how many of them touch.
    std::uint32_t solve(PairType type);
};

/// `Tag` says what a pair stands for. `report(tag, touch)` is called for each pair that touches.
template <class Tag> class PairQueue {
public:
    explicit PairQueue(PairType type) : type_(type) {}

    template <class Report>
    void add(const Mover& mover, const Obstacle& obstacle, const Tag& tag, Report report) {
        const std::uint32_t i = pairs_.count++;
        pairs_.movers[0][i] = mover.start;
        pairs_.movers[1][i] = mover.step;
        pairs_.movers[2][i] = mover.tail;
        for (std::size_t row = 0; row < obstacle.size(); ++row) {
            pairs_.obstacles[row][i] = obstacle[row];
        }
        tags_[i] = tag;
        if (pairs_.count == Pairs::capacity) {
            flush(report);
        }
    }

    template <class Report> void flush(Report report) {
        const std::uint32_t touching = pairs_.count == 0 ? 0 : pairs_.solve(type_);
        for (std::uint32_t n = 0; n < touching; ++n) {
            const std::uint32_t i = pairs_.touching[n];
            const Row& first = pairs_.touches[0][i];
            const Row& second = pairs_.touches[1][i];
            report(tags_[i], Touch{first.v, first.w, second.v, second.w});
        }
        pairs_.count = 0;
    }

private:
    Pairs pairs_;
    std::array<Tag, Pairs::capacity> tags_{};
    PairType type_;
};

} // namespace riposte
