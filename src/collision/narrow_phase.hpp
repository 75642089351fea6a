#pragma once

#include "collision/sweeps.hpp"

#include <bit>

namespace riposte {

/// The first touch of one pair.
struct alignas(16) Touch {
    /// The fraction of a sweep that starts on a triangle and moves away from it.
    static constexpr float leaving = -1.0F;

    Vec3 normal;
    float fraction;
    Vec3 point;
    float depth; ///< Zero unless the fraction is.

    /// Lower for an earlier touch, or one as early and deeper. Callers break ties by id.
    [[nodiscard]] float rank() const { return fraction - depth; }

    void copy_to(Contact& contact) const {
        contact.fraction = fraction;
        contact.point = point;
        contact.normal = normal;
        contact.depth = depth;
    }
};

/// A shape as the narrow phase takes it. A triangle is its three corners, then its plane's normal and offset;
/// `Pairs` shows the others.
using ObstacleRows = std::array<Row, 4>;

/// How far a box reaches along each axis once it is turned.
[[nodiscard]] inline Vec3 turned_extents(Vec3 half_extents, Quat rotation) {
    return magnitudes(rotation * Vec3(half_extents.x, 0.0F, 0.0F)) +
           magnitudes(rotation * Vec3(0.0F, half_extents.y, 0.0F)) +
           magnitudes(rotation * Vec3(0.0F, 0.0F, half_extents.z));
}

enum class PairType : std::uint8_t { sphere_triangle, capsule_triangle, capsule_capsule, capsule_box };

/// Pairs of a sweep and an obstacle, queued until there are enough to fill the vectors.
struct Pairs {
    static constexpr std::uint32_t capacity = 64;
    using Rows = std::array<Row, capacity>;

    std::array<Rows, 4> movers{}; ///< Start, step, tail and turn.
    std::array<Rows, 4> obstacles{};
    std::array<Rows, 2> touches{};
    std::array<std::uint32_t, capacity + 16> touching{}; ///< Indices of the pairs that have a touch.
    std::uint32_t count = 0;

    // Each sets the obstacle of the next pair.

    void set_obstacle(const ObstacleRows& rows) {
        for (std::size_t row = 0; row < rows.size(); ++row) {
            obstacles[row][count] = rows[row];
        }
    }
    void set_capsule(const MovingCapsule& capsule) {
        obstacles[0][count].set(capsule.start_a, capsule.radius);
        obstacles[1][count].set(capsule.start_b, 0.0F);
        obstacles[2][count].set(capsule.end_a, 0.0F);
        obstacles[3][count].set(capsule.end_b, 0.0F);
    }
    /// Its centre moves during the sweep; it does not turn.
    void set_box(Vec3 start, Vec3 end, Vec3 half_extents, Quat rotation) {
        obstacles[0][count].set(start, 0.0F);
        obstacles[1][count].set(end, 0.0F);
        obstacles[2][count].set(half_extents, 0.0F);
        obstacles[3][count].set({rotation.x, rotation.y, rotation.z}, rotation.w);
    }

    [[nodiscard]] ObstacleRows next_obstacle() const {
        return {obstacles[0][count], obstacles[1][count], obstacles[2][count], obstacles[3][count]};
    }

    /// Returns how many of them touch.
    std::uint32_t solve(PairType type);
};

/// What a pair stands for.
struct Pair {
    std::uint32_t sweep;
    std::uint32_t owner; ///< A mesh or a body.
    std::uint32_t part;  ///< Its triangle or shape.
};

/// `report(pair, touch)` is called for each pair that touches, in the order in which they were added.
class PairQueue {
public:
    explicit PairQueue(PairType type) : type_(type) {}

    /// Set the obstacle here, then `add`.
    Pairs& next() { return pairs_; }

    template <class Report> void add(const Movers& movers, Pair pair, Report report) {
        const std::uint32_t i = pairs_.count++;
        pairs_.movers[0][i] = movers.start[pair.sweep];
        pairs_.movers[1][i] = movers.step[pair.sweep];
        if (type_ != PairType::sphere_triangle) {
            pairs_.movers[2][i].set(movers.sweeps->tail.get(pair.sweep), 0.0F);
            pairs_.movers[3][i].set(movers.sweeps->turn.get(pair.sweep), 0.0F);
        }
        tags_[i].sweep = pair.sweep;
        tags_[i].owner = pair.owner;
        tags_[i].part = pair.part;
        if (pairs_.count == Pairs::capacity) {
            flush(report);
        }
    }

    template <class Report> void flush(Report report) {
        const std::uint32_t touching = pairs_.count == 0 ? 0 : pairs_.solve(type_);
        for (std::uint32_t n = 0; n < touching; ++n) {
            const std::uint32_t i = pairs_.touching[n];
            report(tags_[i], std::bit_cast<Touch>(std::array{pairs_.touches[0][i], pairs_.touches[1][i]}));
        }
        pairs_.count = 0;
    }

private:
    Pairs pairs_;
    std::array<Pair, Pairs::capacity> tags_{};
    PairType type_;
};

} // namespace riposte
