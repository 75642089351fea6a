#include "effects/playing.hpp"

#include "effects/surroundings.hpp"

#include <numeric>

namespace riposte {
namespace {

/// Evenly over the cap within `degrees` of `direction`. With no direction, it is about up.
Vec3 within_cone(Vec3 direction, float degrees, Dice& dice) {
    const Vec3 axis = unit_or(direction, up);
    const float along = blended(Angle::degrees(degrees).cos, 1.0F, dice.fraction());
    const Vec3 sideways = unit_or(across(dice.direction(), axis), Vec3(0.0F));
    return (axis * along) + (sideways * std::sqrt(std::max(1.0F - (along * along), 0.0F)));
}

} // namespace

void PlayingEffect::set_up(EffectId id, const EffectStart& start, std::uint64_t seed, const EffectDef* def) {
    id_ = id;
    def_ = def;
    lone_system_ = start.system;
    seed_ = seed;
    tint_ = start.tint;
    light_ = start.light;
    attached_ = start.attached;
    place(start.placement);
}

void PlayingEffect::place(const Placement& placement) {
    markers_.assign(placement.more_markers.begin(), placement.more_markers.end());
    for (Marker& marker : markers_) {
        marker.direction = unit_or(marker.direction, Vec3(0.0F));
    }
    placement_ = placement;
    placement_.direction = unit_or(placement.direction, Vec3(0.0F));
    placement_.more_markers = {};
}

void PlayingEffect::clear(BlockPool& pool) {
    for (Emitter& emitter : emitters_) {
        emitter.finish(pool);
    }
    emitters_.clear();
    systems_.clear();
}

void PlayingEffect::add_system(const SystemKind& kind, const EffectPart& part, Dice& dice, bool midpoint) {
    System system{&kind,
                  &part,
                  emitters_.size(),
                  dice.draw(part.delay),
                  false,
                  placement_.position + part.offset,
                  placement_.velocity};
    if (const float speed = dice.draw(part.speed); speed != 0.0F) {
        system.velocity += within_cone(placement_.direction, part.cone, dice) * speed;
    }
    systems_.push_back(system);
    for (const ParticleKind& type : kind.kinds) {
        emitters_.emplace_back(type, id_, scramble(seed_) + emitters_.size(), midpoint);
    }
}

void PlayingEffect::begin(const ParticleKinds& kinds, Nursery& nursery) {
    static const EffectPart whole;
    clear(nursery.pool);
    stopped_ = false;
    Dice dice(seed_, 0, 0, nursery.midpoint);
    if (def_ == nullptr) {
        add_system(*kinds.system(lone_system_), whole, dice, nursery.midpoint);
    }
    for (const EffectPart& part : def_ != nullptr ? std::span(def_->parts) : std::span<const EffectPart>()) {
        const SystemKind* kind = kinds.system(part.system.id);
        if (dice.share() >= part.skip_chance && kind != nullptr && kind->can_start) {
            add_system(*kind, part, dice, nursery.midpoint);
        }
    }
    for (System& system : systems_) {
        start_if_due(system, nursery);
    }
}

std::span<Emitter> PlayingEffect::emitters_of(const System& system) {
    return std::span(emitters_).subspan(system.first_emitter, system.kind->kinds.size());
}

void PlayingEffect::start_if_due(System& system, Nursery& nursery) {
    if (system.delay > 0.0F) {
        return;
    }
    system.started = true;
    const Medium wanted = system.part->medium;
    if (wanted == Medium::any || nursery.surroundings.is_water(placement_.position + system.part->offset) ==
                                     (wanted == Medium::water)) {
        update(system, {nursery.rules.first_update, true}, nursery);
        return;
    }
    for (Emitter& emitter : emitters_of(system)) {
        emitter.finish(nursery.pool);
    }
}

void PlayingEffect::update(System& system, ParticleStep step, Nursery& nursery) {
    const EffectPart& part = *system.part;
    const ParticleSystemDef& def = *system.kind->def;
    const Vec3 before = system.position;
    Source source;
    if (attached_) {
        system.position = placement_.position + part.offset;
        system.velocity = placement_.velocity;
        source.more_markers = markers_;
        source.marker_offset = part.offset;
        source.view = placement_.view;
    } else if (def.physics.id != no_def) {
        nursery.surroundings.move_point(
            system.position, system.velocity,
            {.physics = &system.kind->origin, .step = step, .radius = def.radius});
    }
    source.position = system.position;
    source.way = step.is_first ? Vec3(0.0F) : system.position - before;
    source.velocity = system.velocity;
    source.direction = attached_ || part.aimed ? placement_.direction : Vec3(0.0F);
    source.scale = part.scale * (part.scales_with_effect ? placement_.scale : 1.0F);
    source.tint.rgb = tint_.rgb * part.tint.rgb;
    source.tint.alpha = tint_.alpha * part.tint.alpha;
    source.emitting = !stopped_ && (placement_.emitting || !attached_);
    source.may_loop = is_attached();
    for (Emitter& emitter : emitters_of(system)) {
        if (!emitter.is_finished()) {
            emitter.update(source, step, nursery);
        }
    }
}

void PlayingEffect::step(float seconds, Nursery& nursery) {
    for (System& system : systems_) {
        if (system.started) {
            update(system, {seconds}, nursery);
        } else {
            system.delay -= seconds * 1.0001F; // A delay of whole steps must not be late by its rounding.
            start_if_due(system, nursery);
        }
    }
}

bool PlayingEffect::is_over() const {
    if (stopped_) {
        return count() == 0;
    }
    return !attached_ && std::ranges::all_of(emitters_, &Emitter::is_finished);
}

std::uint32_t PlayingEffect::count() const {
    return std::accumulate(
        emitters_.begin(), emitters_.end(), 0U,
        [](std::uint32_t sum, const Emitter& emitter) { return sum + emitter.swarm().size(); });
}

std::size_t PlayingEffect::heap_bytes() const {
    return (markers_.capacity() * sizeof(Marker)) + (systems_.capacity() * sizeof(System)) +
           (emitters_.capacity() * sizeof(Emitter));
}

} // namespace riposte
