#include "bullets/resolver.hpp"

#include "base/random.hpp"
#include "bullets/look_ahead.hpp"
#include "combat/decay.hpp"

namespace riposte {
namespace {

constexpr std::uint64_t for_good = ~std::uint64_t{0};

bool allows(ChildWhen when, EndReason reason) {
    switch (when) {
    case ChildWhen::always:
        break;
    case ChildWhen::water:
        return reason == EndReason::water;
    case ChildWhen::water_or_swamp:
        return reason == EndReason::water || reason == EndReason::swamp;
    case ChildWhen::no_character:
        return reason != EndReason::character;
    case ChildWhen::character:
        return reason == EndReason::character;
    case ChildWhen::expired:
        return reason == EndReason::expired;
    case ChildWhen::impact:
        return reason != EndReason::expired;
    }
    return true;
}

EndReason reason_of(Liquid liquid) {
    if (liquid == Liquid::none) {
        return EndReason::level;
    }
    return liquid == Liquid::water ? EndReason::water : EndReason::swamp;
}

} // namespace

void Resolver::resolve(const Lane& lane, std::span<const Incident> incidents) {
    for (const Incident& incident : incidents) {
        if (!meet(lane, incident)) {
            return;
        }
    }
}

bool Resolver::meet(const Lane& lane, const Incident& incident) {
    switch (incident.type) {
    case Incident::Type::lost_carrier:
        end(lane, EndReason::removed, 0.0F);
        return false;
    case Incident::Type::repel:
        return meet_repeller(lane, incident.contact);
    case Incident::Type::level:
        return meet_level(lane, incident.contact);
    case Incident::Type::body:
        return meet_body(lane, incident.contact);
    case Incident::Type::sighting:
        return sight(lane, incident.contact.body);
    case Incident::Type::drop:
        return drop(lane);
    case Incident::Type::expiry:
        break;
    }
    return expire(lane);
}

bool Resolver::meet_body(const Lane& lane, const Contact& contact) {
    const Kind& kind = lane.kind();
    const Body::State& victim = stage_.bodies.at(contact.body.index).state;
    const std::uint64_t now = stage_.clock.tick;
    if (victim.is_invulnerable) {
        if (lists_.admit(dodge_list(pool_.id(lane)), contact.body, now, for_good)) {
            add_hit(lane, contact).dodged = true;
        }
        return true;
    }
    if (kind.keeps_list) {
        const HitLists::List list = lane.def().hit.shared_list ? lane.rare().list : own_list(pool_.id(lane));
        if (!lists_.admit(list, contact.body, now,
                          kind.list_ticks == forever ? for_good : now + kind.list_ticks)) {
            return true;
        }
    }
    const bool pierces = kind.pierces(victim.is_object);
    const EndReason reason = victim.is_object ? EndReason::object : EndReason::character;
    report_hit(lane, contact, !pierces);
    if (!pierces || kind.rules->piercing_spawns_child) {
        launch_child(lane, reason, contact.fraction);
    }
    if (!pierces) {
        end(lane, reason, contact.fraction);
    }
    return pierces;
}

bool Resolver::meet_level(const Lane& lane, const Contact& contact) {
    const EndReason reason = reason_of(contact.material.liquid);
    report_hit(lane, contact, true);
    if (Launch* child = launch_child(lane, reason, contact.fraction)) {
        // Never in the surface itself, where a child could not tell which side it is on.
        const float height = dot(child->muzzle.position - contact.point, contact.normal);
        const float lift = std::max((0.6F * skin_at(contact.point)) - height, 0.0F);
        child->muzzle.position += contact.normal * lift;
        child->to_surface = contact.normal * -(height + lift);
    }
    end(lane, reason, contact.fraction);
    return false;
}

bool Resolver::meet_repeller(const Lane& lane, const Contact& contact) {
    const Vec3 position = position_at(lane, contact.fraction);
    cue(lane, CueType::repelled, lane.def().cue.repelled, contact.fraction, position, contact.normal);
    if (lane.kind().rules->repelled_bullets_end) {
        end(lane, EndReason::repelled, contact.fraction);
        return false;
    }
    Allegiance& allegiance = lane.allegiance();
    allegiance.owner = contact.body;
    allegiance.team = static_cast<Team>(contact.part);
    lane.set_target({});
    const std::uint32_t next = stage_.clock.now() + 1;
    lane.page.at(next).set(lane.index, position);
    // A repeller without owner or team stays its enemy, and must not turn it back in.
    if (dot(lane.velocity(), contact.normal) < 0.0F) {
        lane.page.velocity.set(lane.index, Vec3(0.0F) - lane.velocity());
    }
    wake_unsteady(lane, next);
    return lane.age(next) >= lane.life() && expire(lane);
}

bool Resolver::sight(const Lane& lane, BodyId enemy) {
    if (lane.def().child.bullet.id != no_def) {
        Launch& child = launch(lane, lane.def().child.bullet.id, 1.0F);
        const Vec3 toward = stage_.bodies.at(enemy.index).placed_aim() - child.muzzle.position;
        child.muzzle.direction = unit_or(stage_.confined(toward), child.muzzle.direction);
        child.target = enemy;
        child.delay = lane.kind().child_delay;
    }
    end(lane, EndReason::launched, 1.0F);
    return false;
}

bool Resolver::drop(const Lane& lane) {
    const BulletDef::Drop& drop = lane.def().drop;
    launch(lane, drop.bullet.id, 1.0F);
    Random random(~stage_.seed, lane.slot(), stage_.clock.now());
    const float wait =
        drop.interval + (std::max(drop.interval_max - drop.interval, 0.0F) * random.fraction());
    const std::uint32_t age = lane.age(stage_.clock.now() + 1);
    lane.rare().next_drop = age + std::min(stage_.clock.ticks(wait), forever - age);
    return true;
}

bool Resolver::expire(const Lane& lane) {
    if (lane.def().cue.hit.id != no_def && lane.kind().rules->hit_cue_on_expiry) {
        cue(lane, CueType::hit, lane.def().cue.hit, 1.0F, position_at(lane, 1.0F), lane.heading());
    }
    launch_child(lane, EndReason::expired, 1.0F);
    end(lane, EndReason::expired, 1.0F);
    return false;
}

HitEvent& Resolver::add_hit(const Lane& lane, const Contact& contact) {
    const BulletDef& def = lane.def();
    const Allegiance& allegiance = lane.allegiance();
    HitEvent& hit =
        out_.events.hits.emplace_back(lane.kind().hits[static_cast<std::size_t>(allegiance.side)]);
    hit.time = contact.fraction * stage_.clock.dt();
    hit.point = contact.point;
    hit.normal = contact.normal;
    hit.velocity = lane.velocity();
    hit.bullet = pool_.id(lane);
    hit.cast = allegiance.cast;
    hit.owner = allegiance.owner;
    hit.victim = contact.body;
    hit.shape = contact.part;
    hit.mesh = contact.mesh;
    hit.surface = contact.material;
    if (allegiance.power != 1.0F) {
        hit.damage = empowered(hit.damage, allegiance.power);
    }
    if (const float ticks =
            def.flight.range != unlimited ? lane.page.extras->ticks_past_range[lane.index] : 0.0F;
        ticks > 0.0F) {
        hit.seconds_past_range = (ticks - 1.0F + contact.fraction) * stage_.clock.dt();
        hit.damage = decayed(hit.damage, def.decay, hit.seconds_past_range,
                             lane.kind().rules->decay_is_linear, stage_.clock);
    }
    return hit;
}

void Resolver::report_hit(const Lane& lane, const Contact& contact, bool ends) {
    const BulletDef& def = lane.def();
    add_hit(lane, contact).ends_bullet = ends;
    const bool is_liquid = contact.material.liquid != Liquid::none;
    if (!is_liquid || !def.cue.skip_on_water) {
        cue(lane, CueType::hit, def.cue.hit, contact.fraction, contact.point, contact.normal);
    }
    if (ends && def.hit.sticks && !is_liquid) {
        report_stuck(lane, contact);
    }
}

void Resolver::report_stuck(const Lane& lane, const Contact& contact) {
    StickEvent stuck{pool_.id(lane), lane.def().id, contact.body,
                     contact.part,   contact.point, lane.heading()};
    if (const Body* body = stage_.bodies.find(contact.body)) {
        // The body has moved on since it was hit, and takes the point with it.
        const Vec3 point = contact.point + (body->state.last_step * (1.0F - contact.fraction));
        stuck.position = to_local(body->state.placed, point);
        stuck.direction = conjugate(body->state.placed.rotation) * stuck.direction;
    }
    out_.events.sticks.push_back(stuck);
}

void Resolver::cue(const Lane& lane, CueType type, const Ref& ref, float fraction, Vec3 position,
                   Vec3 direction) {
    if (ref.id != no_def) {
        out_.events.cues.push_back(
            {fraction * stage_.clock.dt(), position, direction, type, ref.id, pool_.id(lane)});
    }
}

Launch& Resolver::launch(const Lane& lane, DefId kind, float fraction) {
    return out_.launches.emplace_back(
        Launch{.kind = kind,
               .muzzle = {position_at(lane, fraction), stage_.levelled(lane.velocity(), lane.rare().facing)},
               .allegiance = lane.allegiance(),
               .target = lane.target(),
               .parent = pool_.id(lane),
               .stat = lane.rare().stat,
               .speed = lane.def().child.inherits_speed ? length(lane.velocity()) : own_speed});
}

Launch* Resolver::launch_child(const Lane& lane, EndReason reason, float fraction) {
    const BulletDef::Child& child = lane.def().child;
    if (child.bullet.id == no_def || !allows(child.when, reason)) {
        return nullptr;
    }
    Launch& launched = launch(lane, child.bullet.id, fraction);
    launched.delay = lane.kind().child_delay;
    return &launched;
}

void Resolver::end(const Lane& lane, EndReason reason, float fraction) {
    const float dt = stage_.clock.dt();
    const float not_flown = length(lane.velocity()) * dt * (1.0F - fraction);
    const float path = std::max(lane.path(stage_.clock.now() + 1, dt) - not_flown, 0.0F);
    EndEvent& event = out_.events.ends.emplace_back();
    event.time = fraction * dt;
    event.position = position_at(lane, fraction);
    event.bullet = pool_.id(lane);
    event.kind = lane.def().id;
    event.cast = lane.allegiance().cast;
    event.reason = reason;
    event.path = path;
    out_.retired_slots.push_back(lane.slot());
    pool_.retire(lane);
}

Vec3 Resolver::position_at(const Lane& lane, float fraction) const {
    const Vec3 from = lane.position(stage_.clock.now());
    const Vec3 to = lane.position(stage_.clock.now() + 1);
    return fraction == 1.0F ? to : from + ((to - from) * fraction);
}

} // namespace riposte
