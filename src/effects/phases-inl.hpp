// What both kernels need to know of a vector of particles. Highway includes this once for each instruction
// set.

#if defined(RIPOSTE_EFFECTS_PHASES_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef RIPOSTE_EFFECTS_PHASES_INL
#undef RIPOSTE_EFFECTS_PHASES_INL
#else
#define RIPOSTE_EFFECTS_PHASES_INL
#endif

#include "base/simd-inl.hpp"
#include "effects/kinds.hpp"

HWY_BEFORE_NAMESPACE();
namespace riposte::HWY_NAMESPACE {

/// A type seldom has more states than a vector has lanes, and a shuffle is much faster than a gather.
HWY_INLINE Floats look_up(const ByState& table, Ints states) {
    if (table.size() > width) {
        return hn::GatherIndex(floats, table.data(), states);
    }
    return hn::TableLookupLanes(hn::LoadU(floats, table.data()), hn::IndicesFromVec(floats, states));
}

HWY_INLINE Floats mix(Floats old, Floats next, Floats old_share) {
    return hn::MulAdd(old - next, old_share, next);
}

/// The lowest bit is for the first lane.
HWY_INLINE std::uint32_t bits_of(Mask mask) {
    std::array<std::uint8_t, 8> bytes{};
    hn::StoreMaskBits(floats, mask, bytes.data());
    return bytes[0] | (std::uint32_t{bytes[1]} << 8U);
}

struct Phases {
    Mask used;
    Ints state;
    Ints next;
    Floats old_share;

    [[nodiscard]] HWY_INLINE Floats blend(const ParticleBlock::Numbers& old,
                                          const ParticleBlock::Numbers& coming, std::uint32_t lane) const {
        return mix(load(&old[lane]), load(&coming[lane]), old_share);
    }
    [[nodiscard]] HWY_INLINE Floats blend(const ByState& table, Floats share) const {
        return mix(look_up(table, state), look_up(table, next), share);
    }
};

/// Unused lanes hold what another kind left there, so they are given state 0.
HWY_INLINE Phases phases_of(const ParticleBlock& block, std::uint32_t lane, std::uint32_t count) {
    const Mask used = first_lanes(count - lane);
    const Ints bits = hn::IfThenElseZero(hn::RebindMask(ints, used),
                                         hn::BitCast(ints, hn::Load(words, &block.phase[lane])));
    const Ints state_mask = hn::Set(ints, Phase::state_mask);
    return {used, bits & state_mask, hn::ShiftRight<Phase::state_bits>(bits) & state_mask,
            clamp_unit(load(&block.left[lane]) * load(&block.pace[lane]))};
}

} // namespace riposte::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
