// Vectors of lanes, for the kernels. Highway includes this once for each instruction set.
//
// Whatever reaches gameplay must have the same bits on all of them. So use `lesser` and `greater`, not
// Min and Max; never MulAdd or an approximation; and let no lane depend on its neighbours.

#if defined(RIPOSTE_BASE_SIMD_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef RIPOSTE_BASE_SIMD_INL
#undef RIPOSTE_BASE_SIMD_INL
#else
#define RIPOSTE_BASE_SIMD_INL
#endif

#include "base/geometry.hpp"

#include <hwy/highway.h>

#include <array>

HWY_BEFORE_NAMESPACE();
namespace riposte::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

constexpr hn::CappedTag<float, 16> floats;
constexpr hn::RebindToSigned<decltype(floats)> ints;
constexpr hn::RebindToUnsigned<decltype(floats)> words;
constexpr std::uint32_t width = hn::MaxLanes(floats);

using Floats = hn::Vec<decltype(floats)>;
using Ints = hn::Vec<decltype(ints)>;
using Words = hn::Vec<decltype(words)>;
using Mask = hn::Mask<decltype(floats)>;

HWY_INLINE Floats all(float value) {
    return hn::Set(floats, value);
}
HWY_INLINE Floats zero() {
    return hn::Zero(floats);
}
HWY_INLINE Floats load(const float* values) {
    return hn::Load(floats, values);
}
HWY_INLINE void store(Floats lanes, float* values) {
    hn::Store(lanes, floats, values);
}
HWY_INLINE bool any(Mask mask) {
    return !hn::AllFalse(floats, mask);
}
/// The lanes that are in use when `left` items remain.
HWY_INLINE Mask first_lanes(std::size_t left) {
    return hn::FirstN(floats, std::min<std::size_t>(left, width));
}
HWY_INLINE Mask reached(Words age, Words ticks) {
    return hn::Not(hn::RebindMask(floats, age < ticks));
}
HWY_INLINE Floats pick(Mask mask, Floats yes, Floats no) {
    return hn::IfThenElse(mask, yes, no);
}
HWY_INLINE Floats lesser(Floats a, Floats b) {
    return pick(a < b, a, b);
}
HWY_INLINE Floats greater(Floats a, Floats b) {
    return pick(a > b, a, b);
}
HWY_INLINE Floats clamp_unit(Floats v) {
    return lesser(greater(v, zero()), all(1.0F));
}
/// Zero where `v` is too near zero to divide by.
HWY_INLINE Floats inverse_or_zero(Floats v) {
    return pick(hn::Abs(v) > all(tiny_squared), all(1.0F) / v, zero());
}

#if HWY_TARGET == HWY_AVX2 || HWY_TARGET == HWY_SSE4 || HWY_TARGET == HWY_SSSE3
/// For each mask, the indices of its lanes in order. Highway 1.0 has such a table as a local, which GCC
/// copies to the stack on every call.
inline constexpr auto lanes_of_mask = [] {
    std::array<std::array<std::uint8_t, width>, 1U << width> table{};
    for (std::size_t bits = 0; bits < table.size(); ++bits) {
        for (std::uint8_t lane = 0, count = 0; lane < width; ++lane) {
            table[bits][count] = lane;
            count = static_cast<std::uint8_t>(count + ((bits >> lane) & 1U));
        }
    }
    return table;
}();

HWY_INLINE Words compress(Words values, Mask chosen) {
    std::array<std::uint8_t, 8> bits{};
    hn::StoreMaskBits(floats, chosen, bits.data());
    const auto lanes = hn::LoadU(hn::Rebind<std::uint8_t, decltype(words)>(), lanes_of_mask[bits[0]].data());
    return hn::TableLookupLanes(values, hn::IndicesFromVec(words, hn::PromoteTo(words, lanes)));
}
#else
HWY_INLINE Words compress(Words values, Mask chosen) {
    return hn::Compress(values, hn::RebindMask(words, chosen));
}
#endif

/// Writes the chosen lanes at `out`, and rubbish up to a whole vector. Returns the end of the chosen ones.
HWY_INLINE std::uint32_t* append(std::uint32_t* out, Words values, Mask chosen) {
    hn::StoreU(compress(values, chosen), words, out);
    return out + hn::CountTrue(floats, chosen);
}

/// `first`, `first + 1` and so on.
HWY_INLINE Words counting_from(std::uint32_t first) {
    return hn::Iota(words, 0) + hn::Set(words, first);
}

struct Vectors {
    Floats x, y, z;
};

HWY_INLINE Vectors all(Vec3 v) {
    return {all(v.x), all(v.y), all(v.z)};
}
/// From three columns of numbers.
template <class Columns> HWY_INLINE Vectors load(const Columns& columns, std::size_t lane) {
    return {load(&columns[0][lane]), load(&columns[1][lane]), load(&columns[2][lane])};
}
template <class Columns> HWY_INLINE void store(const Vectors& v, Columns& columns, std::size_t lane) {
    store(v.x, &columns[0][lane]);
    store(v.y, &columns[1][lane]);
    store(v.z, &columns[2][lane]);
}
HWY_INLINE Vectors operator+(const Vectors& a, const Vectors& b) {
    return {a.x + b.x, a.y + b.y, a.z + b.z};
}
HWY_INLINE Vectors operator-(const Vectors& a, const Vectors& b) {
    return {a.x - b.x, a.y - b.y, a.z - b.z};
}
HWY_INLINE Vectors operator*(const Vectors& v, Floats scale) {
    return {v.x * scale, v.y * scale, v.z * scale};
}
HWY_INLINE Vectors pick(Mask mask, const Vectors& yes, const Vectors& no) {
    return {pick(mask, yes.x, no.x), pick(mask, yes.y, no.y), pick(mask, yes.z, no.z)};
}
HWY_INLINE Vectors abs(const Vectors& v) {
    return {hn::Abs(v.x), hn::Abs(v.y), hn::Abs(v.z)};
}
HWY_INLINE Vectors greater(const Vectors& a, const Vectors& b) {
    return {greater(a.x, b.x), greater(a.y, b.y), greater(a.z, b.z)};
}
HWY_INLINE Floats largest(const Vectors& v) {
    return greater(v.x, greater(v.y, v.z));
}
HWY_INLINE Floats dot(const Vectors& a, const Vectors& b) {
    return (a.x * b.x) + (a.y * b.y) + (a.z * b.z);
}
HWY_INLINE Vectors cross(const Vectors& a, const Vectors& b) {
    return {(a.y * b.z) - (a.z * b.y), (a.z * b.x) - (a.x * b.z), (a.x * b.y) - (a.y * b.x)};
}
HWY_INLINE Floats length(const Vectors& v) {
    return hn::Sqrt(dot(v, v));
}
/// Never less than the length, and cheaper.
HWY_INLINE Floats taxicab(const Vectors& v) {
    return hn::Abs(v.x) + hn::Abs(v.y) + hn::Abs(v.z);
}
HWY_INLINE Vectors unit_or(const Vectors& v, const Vectors& fallback) {
    const Floats squared = dot(v, v);
    return pick(squared > all(tiny_squared), v * (all(1.0F) / hn::Sqrt(squared)), fallback);
}
/// By the unit quaternion with vector part `axis` and real part `real`.
HWY_INLINE Vectors rotate(const Vectors& v, const Vectors& axis, Floats real) {
    const Vectors twice = cross(axis, v) * all(2.0F);
    return v + (twice * real) + cross(axis, twice);
}

} // namespace riposte::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
