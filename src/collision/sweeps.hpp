#pragma once

#include "base/columns.hpp"
#include "collision/skin.hpp"

#include <cstdint>

namespace riposte {

/// Sweeps are worked on this many at a time.
inline constexpr std::uint32_t batch_size = 256;

/// Calls `work(first, count)` for each batch of `total` items.
template <class Work> void in_batches(std::size_t total, Work work) {
    for (std::size_t first = 0; first < total; first += batch_size) {
        work(first, std::min<std::size_t>(batch_size, total - first));
    }
}

/// A vector longer than a batch, so that one lane's values do not all fall into the same few cache sets.
template <class T> using BatchColumn = Column<T, batch_size + 16>;
using BatchPoints = PointColumns<batch_size + 16>;

/// At most a batch of sweeps, as columns.
struct Sweeps {
    BatchPoints from{};
    BatchPoints to{};
    BatchPoints tail{};
    BatchPoints turn{}; ///< How much the tail changes on the way, as a swinging blade's does.
    BatchColumn<float> radius{};
    BatchColumn<std::uint32_t> surfaces{};
    std::uint32_t count = 0;
    bool has_tails = false; ///< Until one has, those columns are all zero and nothing reads or writes them.

    void clear() {
        if (has_tails) {
            tail = turn = {};
        }
        count = 0;
        has_tails = false;
    }

    /// Adds a sphere and returns its index.
    std::uint32_t add(Vec3 start, Vec3 end, float sphere_radius, std::uint32_t surfaces_met) {
        from.set(count, start);
        to.set(count, end);
        radius[count] = sphere_radius;
        surfaces[count] = surfaces_met;
        return count++;
    }

    /// Makes a sphere a capsule.
    void set_tail(std::uint32_t index, Vec3 at_start, Vec3 at_end) {
        tail.set(index, at_start);
        turn.set(index, at_end - at_start);
        has_tails = true;
    }

    std::uint32_t add(const Sweep& sweep) {
        if (sweep.tail != Vec3(0.0F)) {
            set_tail(count, sweep.tail, sweep.tail);
        }
        return add(sweep.from, sweep.to, sweep.radius, sweep.surfaces);
    }

    /// Copies one from another batch.
    std::uint32_t add(const Sweeps& other, std::uint32_t index) {
        if (other.has_tails) {
            tail.set(count, other.tail.get(index));
            turn.set(count, other.turn.get(index));
            has_tails = true;
        }
        return add(other.from.get(index), other.to.get(index), other.radius[index], other.surfaces[index]);
    }

    [[nodiscard]] bool is_sphere(std::uint32_t index) const {
        return !has_tails || (tail.get(index) == Vec3(0.0F) && turn.get(index) == Vec3(0.0F));
    }
    /// Without its turn.
    [[nodiscard]] Sweep get(std::uint32_t index) const {
        return {from.get(index), to.get(index), radius[index], tail.get(index),
                static_cast<std::uint8_t>(surfaces[index])};
    }
};

/// A capsule whose ends each move in a straight line.
struct MovingCapsule {
    Vec3 start_a, start_b;
    Vec3 end_a, end_b;
    float radius;
};

/// Sweeps made ready to be tested against boxes and planes. They err on the side of touching.
struct Rays {
    BatchPoints leading{};  ///< The corner of the sweep's own box that goes in front.
    BatchPoints trailing{}; ///< The opposite corner.
    BatchPoints inverse_step{};
    BatchPoints centre{};
    BatchPoints step{};
    BatchColumn<float> radius{};                           ///< Of a sphere around all of it.
    std::array<BatchColumn<std::uint32_t>, 3> backwards{}; ///< Which of a box's two corners is met first.

    /// The fraction beyond which nothing matters. Lowering it during a walk cuts the rest of that short.
    BatchColumn<float> end{};

    void aim(const Sweeps& sweeps);
};

/// A point and a number. Pairs are queued as whole rows, which the kernels transpose into lanes.
struct alignas(16) Row {
    Vec3 v;
    float w;

    /// Member by member: building a row and copying it whole would stall on its own stores.
    void set(Vec3 point, float number) {
        v.x = point.x;
        v.y = point.y;
        v.z = point.z;
        w = number;
    }
};

/// Sweeps as rows, ready to be paired.
struct Movers {
    BatchColumn<Row> start{}; ///< With the radius.
    BatchColumn<Row> step{};  ///< With the skin.
    const Sweeps* sweeps = nullptr;

    void take(const Sweeps& batch);
};

} // namespace riposte
