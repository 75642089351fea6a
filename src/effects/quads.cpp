#include "effects/quads.hpp"

#include <bit>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "effects/quads.cpp"
#include <hwy/foreach_target.h>

#include "effects/phases-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace riposte::HWY_NAMESPACE {
namespace {

constexpr float least_weight = 0.01F; ///< Of a state in a cross-fade, to be drawn.
constexpr float least_share = 0.05F;  ///< And of a view in rotational mode.
constexpr float new_state_lead = 0.003048F;

struct Turn {
    Floats cos, sin;
};

/// Within 0.000001, for -0.25 to 0.25 turns.
HWY_INLINE Floats sine_of_turns(Floats x) {
    const Floats squared = x * x;
    Floats sum = hn::MulAdd(squared, all(-70.993'43F), all(81.340'77F));
    sum = hn::MulAdd(squared, sum, all(-41.337'14F));
    return x * hn::MulAdd(squared, sum, all(6.283'164F));
}

/// For 0 to 1 turn.
HWY_INLINE Turn turn_of(Floats turns) {
    const Floats quarter = all(0.25F);
    const Floats to_half = all(0.5F) - turns;
    const Floats past_quarter = hn::Abs(to_half) - quarter;
    return {sine_of_turns(past_quarter),
            sine_of_turns(hn::CopySign(quarter - hn::Abs(past_quarter), to_half))};
}

/// (2 * angle / pi - 1)^2, by Abramowitz and Stegun's arc cosine.
HWY_INLINE Floats end_view_share(Floats cosine) {
    const Floats x = lesser(hn::Abs(cosine), all(1.0F));
    Floats sum = hn::MulAdd(x, all(-0.018'729'3F), all(0.074'261F));
    sum = hn::MulAdd(x, hn::MulAdd(x, sum, all(-0.212'114'4F)), all(1.570'728'8F));
    const Floats root = hn::NegMulAdd(hn::Sqrt(all(1.0F) - x) * sum, all(0.636'619'77F), all(1.0F));
    return root * root;
}

/// A whole number, brought into 0 to `count - 1`.
HWY_INLINE Floats wrapped(Floats whole, Floats count) {
    const Floats rest = hn::NegMulAdd(hn::Floor((whole + all(0.5F)) / count), count, whole);
    return lesser(greater(rest, zero()), count - all(1.0F));
}

HWY_INLINE Floats frame_for_spin(Floats turns, Floats count) {
    return hn::Floor(hn::MulAdd(turns, count, all(0.5F)));
}

HWY_INLINE Ints byte_of(Floats share) {
    return hn::NearestInt(clamp_unit(share) * all(255.0F));
}

/// What all the quads of a vector of particles share.
struct Particles {
    Vectors position;
    Vectors sight; ///< From the eye.
    Floats depth;
    Floats scale;
    Floats alpha;
    Floats visibility;
    Floats spin;
    Floats frame;
    Ints rgb;
};

/// The particles as one of their two states shows them.
struct Layer {
    Ints state;
    Floats weight;
    Mask shown;
};

class QuadMaker {
public:
    QuadMaker(const Emitter& emitter, Vec3 light, const SpriteView& view)
        : emitter_(emitter), type_(*emitter.kind().type), table_(emitter.kind().looks), view_(view),
          light_(light) {}

    SpriteList::Cursor cursor;

    HWY_INLINE void add(const ParticleBlock& block, std::uint32_t lane, std::uint32_t count) {
        const Phases phases = phases_of(block, lane, count);
        Particles particles = read(block, lane, phases);
        const Mask alive = hn::And(phases.used, load(&block.left[lane]) >= zero());
        const Mask alike = look_up(table_.style, phases.state) == look_up(table_.style, phases.next);
        const Mask fades = hn::AndNot(hn::RebindMask(floats, phases.state == phases.next),
                                      view_.cross_fades_alike_states ? alike : hn::Not(alike));
        Layer layer{phases.state, pick(fades, phases.old_share, all(1.0F))};
        for (bool is_old = true;; is_old = false) {
            layer.shown = hn::And(alive, layer.weight > all(least_weight));
            if (any(layer.shown)) {
                add_layer(block, lane, particles, layer);
            }
            if (!is_old || !any(fades)) {
                return;
            }
            layer.state = phases.next;
            layer.weight = all(1.0F) - layer.weight;
            particles.position = particles.position - all(view_.forward * new_state_lead);
            particles.depth = particles.depth - all(new_state_lead);
        }
    }

private:
    template <int Shift>
    static HWY_INLINE Floats channel(Ints old, Ints next, Floats old_share, float multiplier) {
        const Ints byte = hn::Set(ints, 0xFF);
        return mix(hn::ConvertTo(floats, hn::ShiftRight<Shift>(old) & byte),
                   hn::ConvertTo(floats, hn::ShiftRight<Shift>(next) & byte), old_share) *
               all(multiplier * (1.0F / 255.0F));
    }

    [[nodiscard]] HWY_INLINE Particles read(const ParticleBlock& block, std::uint32_t lane,
                                            const Phases& phases) const {
        const Vectors position = load(block.position, lane) + (load(block.velocity, lane) * all(view_.lead));
        const Vectors sight = position - all(view_.eye);
        const Floats depth = dot(sight, all(view_.forward));

        const Ints old = hn::BitCast(ints, hn::Load(words, &block.old.colour[lane]));
        const Ints next = hn::BitCast(ints, hn::Load(words, &block.next.colour[lane]));
        const Tint& tint = emitter_.colour();
        const Floats share = phases.old_share;
        const Vectors own{channel<0>(old, next, share, tint.rgb.x), channel<8>(old, next, share, tint.rgb.y),
                          channel<16>(old, next, share, tint.rgb.z)};
        const Vectors light = pick(look_up(table_.lit, phases.state) > zero(), all(light_), all(Vec3(1.0F)));
        return {position,
                sight,
                depth,
                phases.blend(block.old.scale, block.next.scale, lane) * all(emitter_.scale()),
                clamp_unit(channel<24>(old, next, share, tint.alpha)),
                clamp_unit((all(view_.fog_end) - depth) * all(view_.fog_pace)),
                load(&block.spin[lane]),
                hn::Trunc(load(&block.frame[lane])),
                byte_of(own.x * light.x) | hn::ShiftLeft<8>(byte_of(own.y * light.y)) |
                    hn::ShiftLeft<16>(byte_of(own.z * light.z))};
    }

    HWY_INLINE void add_layer(const ParticleBlock& block, std::uint32_t lane, const Particles& particles,
                              Layer layer) {
        const Mask uses_alpha = look_up(table_.uses_alpha, layer.state) > zero();
        layer.weight = layer.weight * particles.visibility * pick(uses_alpha, particles.alpha, all(1.0F));
        const Mask tumbles = hn::And(layer.shown, look_up(table_.tumbles, layer.state) > zero());
        if (any(tumbles)) {
            add_tumbling(particles, {layer.state, layer.weight, tumbles}, load(block.axis, lane));
            layer.shown = hn::AndNot(tumbles, layer.shown);
        }
        if (!any(layer.shown)) {
            return;
        }
        const Floats frame = frame_in(table_.first_frame, table_.frames, layer, particles.frame);
        if (type_.orientation == Orientation::facing_camera) {
            add_facing(particles, layer, frame, turn_of(particles.spin), all(1.0F));
        } else if (type_.orientation == Orientation::along_velocity) {
            add_lying(particles, layer, frame, {all(1.0F), zero()},
                      unit_or(load(block.velocity, lane), all(up)));
        } else {
            add_lying(particles, layer, frame, turn_of(particles.spin), load(block.axis, lane));
        }
    }

    static HWY_INLINE Floats frame_in(const ByState& first, const ByState& count, const Layer& layer,
                                      Floats frame) {
        return look_up(first, layer.state) + wrapped(frame, look_up(count, layer.state));
    }

    HWY_INLINE void add_tumbling(const Particles& particles, const Layer& layer, const Vectors& axis) {
        const Floats cosine =
            pick(taxicab(axis) > zero(),
                 dot(axis, particles.sight) * inverse_or_zero(length(particles.sight)), all(1.0F));
        const auto part = [&](Floats share) HWY_ATTR {
            return Layer{layer.state, layer.weight * share, hn::And(layer.shown, share > all(least_share))};
        };
        const Floats end_share = end_view_share(cosine);
        const Mask points_away = cosine > zero();

        Floats frame = particles.frame;
        Turn turn = turn_of(particles.spin);
        Floats mirror = pick(points_away, all(-1.0F), all(1.0F));
        if (type_.animates_sideways) {
            const Floats count = look_up(table_.frames, layer.state);
            frame = pick(points_away, count - frame, frame + frame_for_spin(particles.spin, count));
            turn = {all(1.0F), zero()};
            mirror = all(1.0F);
        }
        add_facing(particles, part(end_share), frame_in(table_.first_frame, table_.frames, layer, frame),
                   turn, mirror);

        const Vectors on_screen = unit_or({dot(axis, all(view_.right)), dot(axis, all(view_.upward)), zero()},
                                          all(Vec3(1.0F, 0.0F, 0.0F)));
        frame = frame_for_spin(particles.spin, look_up(table_.side_frames, layer.state));
        add_facing(particles, part(all(1.0F) - end_share),
                   frame_in(table_.first_side_frame, table_.side_frames, layer, frame),
                   {on_screen.x, on_screen.y}, all(1.0F));
    }

    HWY_INLINE void add_facing(const Particles& particles, const Layer& layer, Floats frame, const Turn& turn,
                               Floats mirror) {
        const Floats scale =
            pick(particles.scale == zero(), particles.depth * all(view_.pixel_size), particles.scale);
        write(particles, layer, frame, turn, all(view_.right) * (scale * mirror), all(view_.upward) * scale);
    }

    HWY_INLINE void add_lying(const Particles& particles, Layer layer, Floats frame, const Turn& turn,
                              const Vectors& spin_axis) {
        const Vectors axis = pick(taxicab(spin_axis) > zero(), spin_axis, all(up));
        Vectors x = axis;
        Vectors y = unit_or(cross(particles.sight, axis), all(view_.upward));
        if (type_.orientation == Orientation::across_axis) {
            const Vectors pole = pick(axis.y * axis.y > all(0.99F), all(Vec3(1.0F, 0.0F, 0.0F)), all(up));
            x = unit_or(cross(axis, pole), all(view_.right));
            y = cross(x, axis);
        }
        const Floats facing = hn::Abs(dot(cross(x, y), unit_or(particles.sight, all(view_.forward))));
        layer.weight = layer.weight * hn::MulAdd(look_up(table_.fade_slope, layer.state), facing,
                                                 look_up(table_.fade_base, layer.state));
        write(particles, layer, frame, turn, x * particles.scale, y * particles.scale);
    }

    /// Turns the lanes into rows, and keeps those that are shown.
    HWY_INLINE void write(const Particles& particles, const Layer& layer, Floats frame, const Turn& turn,
                          const Vectors& x, const Vectors& y) {
        constexpr std::size_t row = 4;
        HWY_ALIGN float rows[3][row * width];
        HWY_ALIGN float depths[width];
        const auto store_rows = [](const Vectors& v, Ints last, float* out) HWY_ATTR {
            hn::StoreInterleaved4(v.x, v.y, v.z, hn::BitCast(floats, last), floats, out);
        };
        store_rows(particles.position, hn::NearestInt(frame), rows[0]);
        store_rows((x * turn.cos) + (y * turn.sin),
                   layer.state + hn::Set(ints, static_cast<std::int32_t>(table_.first_look)), rows[1]);
        store_rows((y * turn.cos) - (x * turn.sin), particles.rgb | hn::ShiftLeft<24>(byte_of(layer.weight)),
                   rows[2]);
        store(particles.depth - look_up(table_.bias, layer.state), depths);

        SpriteList::Cursor out = cursor;
        for (std::uint32_t bits = bits_of(layer.shown); bits != 0; bits &= bits - 1) {
            const auto lane = static_cast<std::size_t>(std::countr_zero(bits));
            static_assert(sizeof(Sprite) == 3 * row * sizeof(float));
            for (std::size_t i = 0; i < 3; ++i) {
                std::memcpy(reinterpret_cast<float*>(out.sprite) + (i * row), &rows[i][lane * row],
                            row * sizeof(float));
            }
            ++out.sprite;
            *out.depth++ = depths[lane];
        }
        cursor = out;
    }

    const Emitter& emitter_;
    const ParticleType& type_;
    const LookTable& table_;
    const SpriteView& view_;
    Vec3 light_;
};

void make_quads(const Emitter& emitter, Vec3 light, const SpriteView& view, SpriteList& list) {
    constexpr std::size_t most_quads_each = 4;
    QuadMaker maker(emitter, light, view);
    emitter.swarm().for_each_block([&](const ParticleBlock& block, std::uint32_t count) HWY_ATTR {
        maker.cursor = list.make_room(most_quads_each * count);
        for (std::uint32_t lane = 0; lane < count; lane += width) {
            maker.add(block, lane, count);
        }
        list.keep_up_to(maker.cursor);
    });
}

} // namespace
} // namespace riposte::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace riposte {

HWY_EXPORT(make_quads);

void add_quads(const Emitter& emitter, Vec3 light, const SpriteView& view, SpriteList& list) {
    HWY_DYNAMIC_DISPATCH(make_quads)(emitter, light, view, list);
}

} // namespace riposte
#endif
