#pragma once

// How bullets look. It is worked out when a host asks, so it costs a step nothing and is in no snapshot.

#include <riposte/world.hpp>

#include <array>

namespace riposte {

/// The looks of one batch, as columns. The first `BulletBatch::count` of each are filled. It is large: reuse
/// one.
struct BulletLooks {
    template <class T> struct alignas(64) Column : std::array<T, BulletBatch::most> {};

    std::array<Column<float>, 3>
        direction;       ///< The x, y and z of the way it points, spin included. A unit vector.
    Column<float> scale; ///< Multiplies `sprite_size`.
    std::array<Column<float>, 4> colour; ///< Red, green, blue and alpha.
    Column<std::uint32_t> frame;         ///< An index into the `frames_of` the phase's sequence.

    /// `batch` is one of `world.bullets()`.
    void fill(const World& world, const BulletBatch& batch);
};

/// The animation that a bullet shows in a phase. One without a sequence of its own shows that of `moving`.
[[nodiscard]] const BulletAnimation& animation_of(const BulletDef& def, BulletPhase phase);

/// The width of its sprite in metres, at a scale of 1. The sprite's right side leads.
[[nodiscard]] float sprite_size(const BulletDef& def);

/// The pictures of one sequence, with every grid cut into its cells. Empty if the sheet has no such sequence.
[[nodiscard]] std::vector<SheetFrame> frames_of(const SpriteSheetDef& sheet, std::int32_t sequence);

/// Remembers where the bullets with a `look.trail` have been.
class Trails {
public:
    /// The bullet's position, then three earlier ones.
    using Points = std::array<Vec3, 4>;

    /// Call after each step. Always give it the same world.
    void record(World& world);
    /// For bullet `i` of a batch. Those that have no trail yet get their position four times.
    [[nodiscard]] Points points(const BulletBatch& batch, std::size_t i) const;

private:
    struct Trail {
        std::uint32_t generation = 0;
        std::uint32_t tick = 0; ///< When it was last seen.
        std::uint32_t ticks_since_sample = 0;
        std::uint32_t ticks_between_samples = 1;
        Vec3 last{0.0F};
        std::array<Vec3, 4> samples{};
    };

    std::vector<Trail> by_index_;
};

} // namespace riposte
