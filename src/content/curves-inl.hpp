// Curves, equations and the functions that they need, for a vector of bullets. All are made of +, -, *, /
// and sqrt, so they have the same bits everywhere.

#if defined(RIPOSTE_CONTENT_CURVES_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef RIPOSTE_CONTENT_CURVES_INL
#undef RIPOSTE_CONTENT_CURVES_INL
#else
#define RIPOSTE_CONTENT_CURVES_INL
#endif

#include "base/columns.hpp"
#include "base/simd-inl.hpp"
#include "content/equation.hpp"

#include <riposte/definitions.hpp>

#include <numbers>

HWY_BEFORE_NAMESPACE();
namespace riposte::HWY_NAMESPACE {

HWY_INLINE Floats from_ticks(Words ticks) {
    return hn::ConvertTo(floats, hn::BitCast(ints, hn::Min(ticks, hn::Set(words, 1U << 30U))));
}

/// The greatest whole number that is not above it.
HWY_INLINE Floats floor_of(Floats x) {
    const Mask has_fraction = hn::Abs(x) < all(0x1p23F);
    const Floats cut = hn::ConvertTo(floats, hn::ConvertTo(ints, pick(has_fraction, x, zero())));
    return pick(has_fraction, cut - pick(cut > x, all(1.0F), zero()), x);
}

/// The first coefficient is that of the highest power.
template <class... Lower> HWY_INLINE Floats polynomial(Floats x, double highest, Lower... lower) {
    Floats sum = all(static_cast<float>(highest));
    ((sum = (sum * x) + all(static_cast<float>(lower))), ...);
    return sum;
}

HWY_INLINE Floats sin_of_turns(Floats turns) {
    const Floats rest = turns - floor_of(turns + all(0.5F));
    const Floats folded = pick(hn::Abs(rest) > all(0.25F), hn::CopySign(all(0.5F), rest) - rest, rest);
    const Floats x = folded * all(2.0F * std::numbers::pi_v<float>);
    return x * polynomial(x * x, -1.0 / 39916800, 1.0 / 362880, -1.0 / 5040, 1.0 / 120, -1.0 / 6, 1.0);
}

HWY_INLINE Floats cos_of_turns(Floats turns) {
    return sin_of_turns(all(0.25F) - hn::Abs(turns));
}

/// About a unit axis, to the left as seen from its tip.
HWY_INLINE Vectors turned_about(const Vectors& v, const Vectors& axis, Floats turns) {
    const Vectors along = axis * dot(v, axis);
    return along + ((v - along) * cos_of_turns(turns)) + (cross(axis, v) * sin_of_turns(turns));
}

HWY_INLINE Floats exp_of(Floats x) {
    const Floats halvings = lesser(greater(x * all(std::numbers::log2e_v<float>), all(-100.0F)), all(99.0F));
    const Floats whole = floor_of(halvings + all(0.5F));
    const Floats rest = (halvings - whole) * all(std::numbers::ln2_v<float>);
    const Ints exponent = hn::ShiftLeft<23>(hn::ConvertTo(ints, whole) + hn::Set(ints, 127));
    return hn::BitCast(floats, exponent) *
           polynomial(rest, 1.0 / 720, 1.0 / 120, 1.0 / 24, 1.0 / 6, 0.5, 1.0, 1.0);
}

/// Of its magnitude.
HWY_INLINE Floats log_of(Floats x) {
    const Ints bits = hn::BitCast(ints, greater(hn::Abs(x), all(1.0e-37F)));
    const Ints exponent =
        hn::ShiftRight<23>(bits - hn::BitCast(ints, all(std::numbers::sqrt2_v<float> / 2.0F)));
    const Floats near_one = hn::BitCast(floats, bits - hn::ShiftLeft<23>(exponent));
    const Floats s = (near_one - all(1.0F)) / (near_one + all(1.0F));
    return (hn::ConvertTo(floats, exponent) * all(std::numbers::ln2_v<float>)) +
           (s * polynomial(s * s, 2.0 / 9, 2.0 / 7, 2.0 / 5, 2.0 / 3, 2.0));
}

HWY_INLINE Floats apply(Equation::Op op, Floats a, Floats b) {
    using enum Equation::Op;
    const Floats turns = a * all(0.5F * std::numbers::inv_pi_v<float>);
    switch (op) {
    case negate:
        return zero() - a;
    case sin:
        return sin_of_turns(turns);
    case cos:
        return cos_of_turns(turns);
    case tan:
        return sin_of_turns(turns) / cos_of_turns(turns);
    case abs:
        return hn::Abs(a);
    case sqrt:
        return hn::Sqrt(a);
    case floor:
        return floor_of(a);
    case sign:
        return pick(a == zero(), zero(), hn::CopySign(all(1.0F), a));
    case exp:
        return exp_of(a);
    case log:
        return pick(a > zero(), log_of(a), zero());
    case add:
        return a + b;
    case subtract:
        return a - b;
    case multiply:
        return a * b;
    case divide:
        return a / b;
    case mod:
        return a - (b * floor_of(a / b));
    case pow: {
        const Floats power = exp_of(b * log_of(a));
        const Mask is_odd = b - (floor_of(b * all(0.5F)) * all(2.0F)) == all(1.0F);
        return pick(is_odd, hn::CopySign(power, a), power);
    }
    case min:
        return lesser(a, b);
    default:
        return greater(a, b);
    }
}

/// A step that has no finite result gives zero, as processors differ in the bits of what is not a number.
inline Floats evaluate(const Equation& equation, Floats seconds) {
    Column<float, Equation::most_depth * width>
        stack; // What lies under the top. Filled as far as it is read.
    std::size_t depth = 0;
    Floats top = zero();
    for (const auto [op, value] : equation.code) {
        if (op < Equation::Op::negate) {
            store(top, &stack[depth++ * width]);
            top = op == Equation::Op::time ? seconds * all(value) : all(value);
        } else {
            top = apply(op, op < Equation::Op::add ? top : load(&stack[--depth * width]), top);
        }
        top = pick(hn::Abs(top) < all(1.0e30F), top, zero());
    }
    return lesser(greater(top, all(-limits::speed)), all(limits::speed));
}

/// Between which two of some evenly spaced values each lane is.
struct Between {
    Floats index;
    Floats share;
    std::size_t count;

    /// `progress` runs from 0 at the first of them to 1 at the last.
    HWY_INLINE static Between at(Floats progress, std::size_t count) {
        const Floats last = all(static_cast<float>(count - 1));
        const Floats place = clamp_unit(progress) * last;
        const Floats whole = hn::ConvertTo(floats, hn::ConvertTo(ints, place));
        const Floats index = greater(lesser(whole, last - all(1.0F)), zero());
        return {index, place - index, count};
    }

    /// The values lie `stride` floats apart.
    [[nodiscard]] HWY_INLINE Floats of(const float* values, std::size_t stride = 1) const {
        constexpr std::size_t most_without_gathers = 12;
        Floats from = all(values[0]);
        Floats to = all(values[count > 1 ? stride : 0]);
        if (count > most_without_gathers) {
            const Ints offsets = hn::ConvertTo(ints, index * all(static_cast<float>(stride)));
            from = hn::GatherIndex(floats, values, offsets);
            to = hn::GatherIndex(floats, values + stride, offsets);
        }
        for (std::size_t i = 1; i + 1 < count && count <= most_without_gathers; ++i) {
            const Mask is_here = index == all(static_cast<float>(i));
            from = pick(is_here, all(values[i * stride]), from);
            to = pick(is_here, all(values[(i + 1) * stride]), to);
        }
        return from + ((to - from) * share);
    }
};

/// How far through its present repeat a curve is, from 0 to 1. Negative `repeats` are endless.
HWY_INLINE Floats progress_of(Floats seconds, float time, std::int32_t repeats) {
    const Floats laps = seconds * all(1.0F / time);
    if (repeats == 1) {
        return laps;
    }
    return pick(laps < all(repeats < 0 ? unlimited : static_cast<float>(repeats)), laps - floor_of(laps),
                all(1.0F));
}

HWY_INLINE Floats sample(const LifeCurve& curve, Floats seconds) {
    return Between::at(progress_of(seconds, curve.time, curve.repeats), curve.values.size())
        .of(curve.values.data());
}

} // namespace riposte::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
