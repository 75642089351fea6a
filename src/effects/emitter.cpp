#include "effects/emitter.hpp"

#include "effects/surroundings.hpp"

#include <bit>

namespace riposte {
namespace {

// Keys that keep an emitter's series of random numbers apart.
enum Series : std::uint8_t { of_type, of_birth, of_phase };

constexpr float degrees_per_turn = 360.0F;

std::uint32_t byte_of(float share) {
    return ((static_cast<std::uint32_t>(share * 510.0F) + 1) / 2) & 0xFFU;
}

Tint unpacked(std::uint32_t bits) {
    const auto channel = [&](std::uint32_t shift) {
        return static_cast<float>((bits >> shift) & 0xFFU) / 255.0F;
    };
    return {{channel(0), channel(8), channel(16)}, channel(24)};
}

Tint blended_tint(const Tint& old, const Tint& next, float share) {
    return {blended(old.rgb, next.rgb, share), blended(old.alpha, next.alpha, share)};
}

/// What the particle had drawn becomes its old values.
void draw_values(ParticleBlock& block, std::uint32_t lane, const ParticleState& state, Dice& dice) {
    block.old.scale[lane] = std::exchange(block.next.scale[lane], dice.draw(state.scale));
    block.old.animation[lane] = std::exchange(block.next.animation[lane], dice.draw(state.animation_rate));
    block.old.rotation[lane] =
        std::exchange(block.next.rotation[lane], dice.draw(state.rotation_rate) * (1.0F / degrees_per_turn));
    const float alpha = dice.draw({state.colour_1.alpha, state.colour_2.alpha});
    const Vec3 rgb = blended(state.colour_2.rgb, state.colour_1.rgb, dice.share());
    block.old.colour[lane] =
        std::exchange(block.next.colour[lane], byte_of(rgb.x) | (byte_of(rgb.y) << 8U) |
                                                   (byte_of(rgb.z) << 16U) | (byte_of(alpha) << 24U));
}

Marker pick_marker(const Source& source, Dice& dice) {
    const std::size_t more = source.more_markers.size();
    const auto index =
        more == 0 ? 0 : static_cast<std::size_t>(dice.fraction() * static_cast<float>(more + 1));
    if (index >= more) {
        return {source.position, source.direction};
    }
    return {source.more_markers[index].position + source.marker_offset, source.more_markers[index].direction};
}

} // namespace

Emitter::Emitter(const ParticleKind& kind, EffectId effect, std::uint64_t seed, bool midpoint)
    : mover_{&kind.physics, &kind, effect}, seed_(seed), dice_(seed, 0, of_type, midpoint) {
    walker_.left = dice_.draw(type().states.front().duration);
}

void Emitter::finish(BlockPool& pool) {
    swarm_.clear(pool);
    finished_ = true;
}

Emitter::Counts Emitter::blend_states(const Source& source) {
    const ParticleType& def = type();
    const TypeState& old = def.states[walker_.phase.state()];
    const TypeState& next = def.states[walker_.phase.next()];
    const float share = walker_.old_share();
    const auto value = [&](float TypeState::* member, bool scales) {
        return blended(old.*member, next.*member, share) * (scales ? source.scale : 1.0F);
    };
    scale_ = value(&TypeState::scale_multiplier, def.scales.size);
    mover_.animation = value(&TypeState::animation_multiplier, def.scales.animation_rate);
    mover_.rotation = value(&TypeState::rotation_multiplier, def.scales.rotation_rate);
    mover_.radius =
        def.radius * blended(one_if_zero(old.radius_multiplier), one_if_zero(next.radius_multiplier), share);
    colour_ = blended_tint(old.colour_multiplier, next.colour_multiplier, share);
    if (def.tinted) {
        colour_.rgb *= source.tint.rgb;
        colour_.alpha *= source.tint.alpha;
    }
    return {value(&TypeState::minimum_count, def.scales.minimum_count),
            value(&TypeState::creation_rate, def.scales.creation_rate)};
}

/// False at the end of the particle's life.
inline bool Emitter::next_phase(ParticleBlock& block, std::uint32_t lane, bool midpoint) const {
    const ParticleType& def = type();
    StateWalker walker = block.walker(lane);
    // Each particle has numbers of its own, so that they do not depend on the order of events.
    Dice dice(seed_, block.key[lane] += 0x9E37'79B9U, of_phase, midpoint);
    const bool lives =
        walker.left != ParticleBlock::killed &&
        walker.catch_up(def.particle_states, def.particle_states_loop, dice, [&](std::uint32_t next) {
            draw_values(block, lane, def.particle_states[next], dice);
        });
    block.set_walker(lane, walker);
    return lives;
}

void Emitter::age(float seconds, Nursery& nursery) {
    swarm_.for_each_block([&](ParticleBlock& block, std::uint32_t count) {
        for (std::uint32_t over = age_block(block, count, seconds); over != 0;) {
            const std::uint32_t lane = std::bit_width(over) - 1;
            over ^= 1U << lane;
            if (!next_phase(block, lane, nursery.midpoint)) {
                swarm_.remove(block, lane, nursery.pool);
            }
        }
    });
}

std::uint32_t Emitter::count_births(const Source& source, ParticleStep step, float rate) {
    const ParticleType& def = type();
    const bool is_hidden = (source.view == HeldView::first_person && !def.in_first_person) ||
                           (source.view == HeldView::third_person && !def.in_third_person);
    if (!source.emitting || is_hidden || def.particle_states.empty()) {
        return 0;
    }
    constexpr float most = 1.0e9F;
    const float limit = def.creation_limit > 0 ? static_cast<float>(def.creation_limit) : most;
    if (step.is_first) {
        const float scale = def.scales.initial_count ? source.scale : 1.0F;
        return static_cast<std::uint32_t>(
            std::min(std::round(static_cast<float>(def.initial_count) * scale), limit));
    }
    const float due = std::min({rate * step.seconds, limit * (step.seconds * reference_rate), most});
    const auto whole = static_cast<std::uint32_t>(due);
    carry_ += due - static_cast<float>(whole);
    const bool one_more = carry_ > 1.0F;
    carry_ -= one_more ? 1.0F : 0.0F;
    return whole + (one_more ? 1 : 0);
}

/// `way_back` is the share of the origin's last step that it had yet to go.
void Emitter::give_birth(const Source& source, Creation creation, float way_back, Nursery& nursery) {
    const ParticleType& def = type();
    Dice dice(seed_, ++births_, of_birth, nursery.midpoint);
    const Marker marker = pick_marker(source, dice);
    Vec3 position = marker.position - (source.way * way_back);
    Vec3 velocity = source.velocity * def.inherited_velocity;
    Vec3 axis{0.0F};
    if (creation == Creation::explosion) {
        const Vec3 d = dice.direction();
        const float rise = def.explosion.upper_half ? std::abs(d.y) : d.y;
        const Vec3 offset(d.x * def.explosion.radius, rise * def.explosion.height,
                          d.z * def.explosion.radius);
        position += offset;
        velocity += offset * def.explosion.speed;
        axis = cross(up, offset);
    } else if (creation == Creation::jet) {
        const Vec3 own = blended(dice.direction(), marker.direction, def.jet.spread) * def.jet.speed;
        const Vec3 pole = nursery.rules.jet_axis_is_flipped ? -up : up;
        velocity += own;
        axis = def.jet.level_axis ? cross(velocity, pole) : cross(marker.direction, velocity);
        // Along the direction, what is left of the product is rounding.
        axis = dot(axis, axis) > 1.0e-11F * dot(velocity, velocity) ? axis : Vec3(0.0F);
    }

    const std::uint32_t lane = swarm_.add(nursery.pool);
    ParticleBlock& block = *swarm_.newest();
    const ParticleState& state = def.particle_states.front();
    block.position.set(lane, position);
    block.velocity.set(lane, velocity);
    block.axis.set(lane, unit_or(axis, Vec3(0.0F)));
    block.spin[lane] = dice.fraction();
    block.key[lane] = births_;
    block.set_walker(lane, {.left = dice.draw(state.duration)});
    draw_values(block, lane, state, dice);
    const bool animates = block.next.animation[lane] * mover_.animation != 0.0F;
    block.frame[lane] = animates ? -1.0F : static_cast<float>(static_cast<int>(dice.fraction() * 4096.0F));
}

void Emitter::update(const Source& source, ParticleStep step, Nursery& nursery) {
    const ParticleType& def = type();
    walker_.left -= step.seconds;
    if (!walker_.catch_up(def.states, source.may_loop ? def.states_loop : Looping::none, dice_,
                          [](std::uint32_t) {})) {
        finish(nursery.pool);
        return;
    }
    mover_.step = step;
    const Counts counts = blend_states(source);
    const std::uint32_t survivors = swarm_.size(); // Those that end in this step still count.
    age(step.seconds, nursery);

    const std::uint32_t wanted = count_births(source, step, counts.rate);
    const std::uint32_t births = std::min(wanted, nursery.capacity - nursery.pool.particles);
    nursery.dropped += wanted - births;
    const Creation creation = step.is_first ? def.creation : def.states[walker_.phase.state()].creation;
    const float spacing = def.fills_path && births > 0 ? 1.0F / static_cast<float>(births) : 0.0F;
    for (std::uint32_t left = births; left-- > 0;) {
        give_birth(source, creation, static_cast<float>(left) * spacing, nursery);
    }
    if (static_cast<float>(survivors + births) < counts.minimum) {
        walker_.left *= std::pow(nursery.rules.hurry, step.is_first ? 1.0F : step.seconds * reference_rate);
    }
    swarm_.for_each_block(
        [&](ParticleBlock& block, std::uint32_t count) { nursery.surroundings.move(block, count, mover_); });
}

void Emitter::read(std::vector<Particle>& particles) const {
    swarm_.for_each_block([&](const ParticleBlock& block, std::uint32_t count) {
        for (std::uint32_t lane = 0; lane < count; ++lane) {
            const StateWalker walker = block.walker(lane);
            if (walker.left == ParticleBlock::killed) {
                continue;
            }
            const float share = walker.old_share();
            const Tint own =
                blended_tint(unpacked(block.old.colour[lane]), unpacked(block.next.colour[lane]), share);
            particles.push_back(
                {.system = kind().system,
                 .type = kind().index,
                 .state = walker.phase.state(),
                 .next_state = walker.phase.next(),
                 .progress = walker.phase.is(Phase::blending) ? 1.0F - share : 0.0F,
                 .position = block.position.get(lane),
                 .velocity = block.velocity.get(lane),
                 .axis = block.axis.get(lane),
                 .spin = block.spin[lane] * degrees_per_turn,
                 .frame = block.frame[lane],
                 .scale = blended(block.old.scale[lane], block.next.scale[lane], share) * scale_,
                 .colour = {own.rgb * colour_.rgb, own.alpha * colour_.alpha}});
        }
    });
}

} // namespace riposte
