// Looks up moving spheres in an `Occupancy`. It is only a filter, so Max and MulAdd will do.

#if defined(RIPOSTE_COLLISION_OCCUPANCY_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef RIPOSTE_COLLISION_OCCUPANCY_INL
#undef RIPOSTE_COLLISION_OCCUPANCY_INL
#else
#define RIPOSTE_COLLISION_OCCUPANCY_INL
#endif

#include "base/simd-inl.hpp"
#include "collision/occupancy.hpp"
#include "collision/skin.hpp"

HWY_BEFORE_NAMESPACE();
namespace riposte::HWY_NAMESPACE {

/// For up to 256 spheres. It takes two passes, so that only those within the bounds cost a gather.
/// Lengths are doubled, which spares halving each step to find its middle.
class OccupancyTest {
public:
    /// Each is the number of a bit, over a byte that says which sphere asks.
    using Questions = std::array<std::uint32_t, 256 + width>;

    /// `radius` is at least that of the largest sphere.
    HWY_INLINE OccupancyTest(const Occupancy::Grid& grid, float radius, Questions& room)
        : centre_(all(grid.bounds.min + grid.bounds.max)), size_(all(grid.bounds.size())),
          radius_(all(2.0F * radius * with_skin)), usual_reach_(all(2.0F * grid.reach)),
          scale_(all(0.5F * grid.cells_per_metre)), y_stride_(hn::Set(words, grid.y_stride)),
          z_stride_(hn::Set(words, grid.z_stride)), last_bit_(hn::Set(words, grid.last_bit)),
          table_(grid.words.data()), first_(room.data()), end_(first_) {}

    /// The occupancy must not be empty.
    HWY_INLINE void add(const Vectors& from, const Vectors& to, Words numbers, Mask used) {
        const Vectors middle = from + to;
        const Floats reach = hn::MulAdd(most(abs(to - from)), all(with_skin), radius_);
        const Mask in_bounds = hn::And(most(abs(middle - centre_) - size_) <= reach, used);
        const Words cell = line(middle.x) + (line(middle.y) * y_stride_) + (line(middle.z) * z_stride_);
        const Words bit = hn::IfThenElse(hn::RebindMask(words, reach <= usual_reach_),
                                         hn::And(cell, last_bit_), last_bit_ + hn::Set(words, 1));
        end_ = append(end_, hn::Or(hn::ShiftLeft<8>(bit), numbers), in_bounds);
    }

    /// Appends `base` plus the number of each sphere that may touch a box.
    HWY_INLINE std::uint32_t* list(std::uint32_t* out, Words base) const {
        for (const std::uint32_t* next = first_; next < end_; next += width) {
            const Mask used = first_lanes(end_ - next);
            const Words some = hn::IfThenElseZero(hn::RebindMask(words, used), hn::LoadU(words, next));
            const Words word = hn::GatherIndex(words, table_, hn::BitCast(ints, hn::ShiftRight<13>(some)));
            const auto marked =
                hn::TestBit(word >> hn::And(hn::ShiftRight<8>(some), hn::Set(words, 31)), hn::Set(words, 1));
            out = append(out, base + hn::And(some, hn::Set(words, 0xFF)),
                         hn::And(used, hn::RebindMask(floats, marked)));
        }
        return out;
    }

private:
    static constexpr float with_skin = 1.0F + (8.0F * skin_per_metre);

    HWY_INLINE static Floats most(const Vectors& v) { return hn::Max(v.x, hn::Max(v.y, v.z)); }
    [[nodiscard]] HWY_INLINE Words line(Floats at) const {
        return hn::BitCast(words, hn::MulAdd(at, scale_, all(Occupancy::Grid::rounder)));
    }

    Vectors centre_, size_;
    Floats radius_, usual_reach_, scale_;
    Words y_stride_, z_stride_, last_bit_;
    const std::uint32_t* table_;
    std::uint32_t* first_;
    std::uint32_t* end_;
};

} // namespace riposte::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
