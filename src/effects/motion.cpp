#include "effects/motion.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "effects/motion.cpp"
#include <hwy/foreach_target.h>

#include "effects/phases-inl.hpp"

#include <hwy/contrib/math/math-inl.h>

HWY_BEFORE_NAMESPACE();
namespace riposte::HWY_NAMESPACE {
namespace {

constexpr float reference_step = 1.0F / reference_rate;

/// A reference step adds the lift to the velocity, keeps a share k of that, and moves by the result.
/// After n of them, with n any fraction too:
struct Drag {
    Floats kept;      ///< k^n
    Floats travelled; ///< k + k^2 + ... + k^n
    Floats lifted;    ///< The sum of `travelled` after each step.
};

HWY_INLINE Drag drag_of(Floats loss, ParticleStep step) {
    const float n = step.seconds * reference_rate;
    const Floats one = all(1.0F);
    if (step.is_first || n == 1.0F) {
        const Floats kept = one - lesser(loss * all(n), one);
        return {kept, kept * all(n), kept * all(n * n)};
    }
    const Floats q = lesser(loss, all(1.0F - 1.0e-6F));
    const Floats k = one - q;

    // The closed forms cancel where little is lost, so a series stands in there.
    const Mask slight = q < all(0.03F / std::max(n, 1.0F));
    const Floats ratio = pick(slight, q, k) / pick(slight, k, q);
    const float first = n * (n + 1.0F) / 2.0F;
    const float second = first * (n + 2.0F) / 3.0F;
    const float third = second * (n - 1.0F) / 4.0F;
    Drag series{.lifted = all(first) - (q * (all(second) - (q * all(third))))};
    series.travelled = all(n) - (series.lifted * ratio);
    series.kept = one - (series.travelled * ratio);
    if (hn::AllTrue(floats, slight)) {
        return series;
    }
    const Floats kept = n == 0.5F ? hn::Sqrt(k) : hn::Exp(floats, hn::Log(floats, k) * all(n));
    const Floats travelled = (one - kept) * ratio;
    return {pick(slight, series.kept, kept), pick(slight, series.travelled, travelled),
            pick(slight, series.lifted, (all(n) - travelled) * ratio)};
}

/// A speed that died away through the denormal numbers would be slow on some processors.
HWY_INLINE Vectors settled(const Vectors& v) {
    return pick(taxicab(v) > all(1.0e-12F), v, {zero(), zero(), zero()});
}

HWY_INLINE void drift(ParticleBlock& block, std::uint32_t lane, const Phases& phases, const Mover& mover,
                      Mask in_water, const Vectors& flow) {
    const PhysicsTable& physics = *mover.physics;
    const Floats share = physics.mixes_backwards ? all(1.0F) - phases.old_share : phases.old_share;
    Floats lift = phases.blend(physics.air.lift, share);
    Floats friction = phases.blend(physics.air.friction, share);
    Floats mass = phases.blend(physics.air.mass, share);
    if (any(in_water)) {
        lift = pick(in_water, phases.blend(physics.water.lift, share), lift);
        friction = pick(in_water, phases.blend(physics.water.friction, share), friction);
        mass = pick(in_water, phases.blend(physics.water.mass, share), mass);
    }
    const Floats radius = phases.blend(physics.radius, phases.old_share) * all(mover.radius);
    const Drag drag = drag_of(friction * all(reference_step) * inverse_or_zero(mass * radius), mover.step);

    const Vectors relative = load(block.velocity, lane) - flow;
    const Floats travelled = drag.travelled * all(reference_step);
    Vectors velocity = flow + settled(relative * drag.kept);
    Vectors way = (flow * all(mover.step.seconds)) + (relative * travelled);
    velocity.y = hn::MulAdd(lift, travelled, velocity.y);
    way.y = hn::MulAdd(lift, drag.lifted * all(reference_step * reference_step), way.y);
    store(velocity, block.velocity, lane);
    store(load(block.position, lane) + way, block.position, lane);
}

HWY_INLINE void animate(ParticleBlock& block, std::uint32_t lane, const Phases& phases, const Mover& mover) {
    const Floats spin = hn::MulAdd(phases.blend(block.old.rotation, block.next.rotation, lane),
                                   all(mover.rotation * mover.step.seconds), load(&block.spin[lane]));
    store(spin - hn::Floor(spin), &block.spin[lane]);
    store(hn::MulAdd(phases.blend(block.old.animation, block.next.animation, lane),
                     all(mover.animation * mover.step.seconds), load(&block.frame[lane])),
          &block.frame[lane]);
}

HWY_INLINE void kill(ParticleBlock& block, std::uint32_t lane, Mask chosen) {
    store(pick(chosen, all(ParticleBlock::killed), load(&block.left[lane])), &block.left[lane]);
}

std::uint32_t age_lanes(ParticleBlock& block, std::uint32_t count, float seconds) {
    std::uint32_t over = 0;
    for (std::uint32_t lane = 0; lane < count; lane += width) {
        const Floats left = load(&block.left[lane]) - all(seconds);
        store(left, &block.left[lane]);
        over |= bits_of(hn::And(left < zero(), first_lanes(count - lane))) << lane;
    }
    return over;
}

void move_lanes(ParticleBlock& block, std::uint32_t count, const Mover& mover, const Weather& weather,
                const BlockMedia* media) {
    for (std::uint32_t lane = 0; lane < count; lane += width) {
        const Phases phases = phases_of(block, lane, count);
        Mask in_water = load(&block.position[1][lane]) < all(weather.water_level);
        Vectors flow = pick(in_water, all(weather.current), all(weather.wind));
        if (media != nullptr) {
            in_water = load(&media->in_water[lane]) > zero();
            flow = load(media->flow, lane);
        }
        drift(block, lane, phases, mover, hn::And(in_water, phases.used), flow);
        if (mover.kind == nullptr) {
            continue;
        }
        animate(block, lane, phases, mover);
        if (mover.kind->type->dies.in_water) {
            kill(block, lane, in_water);
        }
        if (mover.kind->type->dies.in_air) {
            kill(block, lane, hn::Not(in_water));
        }
    }
}

} // namespace
} // namespace riposte::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace riposte {

HWY_EXPORT(age_lanes);
HWY_EXPORT(move_lanes);

std::uint32_t age_block(ParticleBlock& block, std::uint32_t count, float seconds) {
    return HWY_DYNAMIC_DISPATCH(age_lanes)(block, count, seconds);
}

void move_block(ParticleBlock& block, std::uint32_t count, const Mover& mover, const Weather& weather,
                const BlockMedia* media) {
    HWY_DYNAMIC_DISPATCH(move_lanes)(block, count, mover, weather, media);
}

} // namespace riposte
#endif
