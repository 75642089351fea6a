#include "bullets/resolve/resolver.hpp"

#include "base/random.hpp"
#include "bullets/contact/look_ahead.hpp"
#include "bullets/resolve/triggers.hpp"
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
    has_bounced_ = false;
    for (const Incident& incident : incidents) {
        if (!meet(lane, incident)) {
            return;
        }
    }
}

bool Resolver::meet(const Lane& lane, const Incident& incident) {
    const bool is_contact =
        incident.type >= Incident::Type::graze && incident.type <= Incident::Type::beam_end;
    if (is_contact && (has_bounced_ || lane.allegiance().is_ghost != 0)) {
        return true;
    }
    switch (incident.type) {
    case Incident::Type::graze:
        return graze(lane, incident.contact);
    case Incident::Type::beam_bounce:
    case Incident::Type::beam_end:
        return meet_beam_surface(lane, incident.contact, incident.type == Incident::Type::beam_bounce);
    case Incident::Type::trigger:
        return end_if(obey(lane, 1.0F, position_at(lane, 1.0F)), lane, 1.0F);
    case Incident::Type::cull:
        end(lane, EndReason::culled, 1.0F);
        return false;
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
    if (kind.bounces && will_bounce(lane, contact.body)) {
        return bounce(lane, contact);
    }
    const bool pierces = kind.pierces(victim.is_object);
    const EndReason reason = victim.is_object ? EndReason::object : EndReason::character;
    report_hit(lane, contact, !pierces);
    if (!pierces || kind.rules->piercing_spawns_child) {
        launch_child(lane, reason, contact.fraction);
    }
    const bool is_triggered = kind.has_script && trigger_by_contact(lane, contact, false);
    if (!pierces) {
        end(lane, reason, contact.fraction);
    }
    return pierces && end_if(is_triggered, lane, contact.fraction);
}

bool Resolver::meet_level(const Lane& lane, const Contact& contact) {
    if (lane.kind().bounces && will_bounce(lane, {})) {
        return bounce(lane, contact);
    }
    const EndReason reason = reason_of(contact.material.liquid);
    report_hit(lane, contact, true);
    if (lane.kind().has_script) {
        trigger_by_contact(lane, contact, false);
    }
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
    lane.set_goal({});
    const std::uint32_t next = stage_.clock.now() + 1;
    lane.page.at(next).set(lane.index, position);
    // A repeller without owner or team stays its enemy, and must not turn it back in.
    if (dot(lane.own_velocity(), contact.normal) < 0.0F) {
        lane.set_own_velocity(Vec3(0.0F) - lane.own_velocity());
    }
    wake_unsteady(lane, next);
    return lane.age(next) >= lane.life() && expire(lane);
}

bool Resolver::sight(const Lane& lane, BodyId enemy) {
    if (lane.def().child.bullet.id != no_def) {
        Launch& child = launch(lane, lane.def().child.bullet.id, 1.0F);
        const Vec3 toward = stage_.bodies.at(enemy.index).placed_aim() - child.muzzle.position;
        child.muzzle.direction = unit_or(stage_.confined(toward), child.muzzle.direction);
        child.goal = {enemy};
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
    if (note_conditions(lane, [](const Kind::Rule::Condition& condition) {
            return condition.def->on == TriggerOn::expiry;
        })) {
        obey(lane, 1.0F, position_at(lane, 1.0F));
    }
    launch_child(lane, EndReason::expired, 1.0F);
    end(lane, EndReason::expired, 1.0F);
    return false;
}

bool Resolver::graze(const Lane& lane, const Contact& contact) {
    const BodyId as_grazed{contact.body.index, contact.body.generation + 1}; // No body has that id.
    if (lists_.admit(dodge_list(pool_.id(lane)), as_grazed, stage_.clock.tick, for_good)) {
        out_.events.grazes.push_back({contact.fraction * stage_.clock.dt(),
                                      position_at(lane, contact.fraction), pool_.id(lane), lane.def().id,
                                      contact.body});
    }
    return true;
}

bool Resolver::will_bounce(const Lane& lane, BodyId body) const {
    const BulletDef::Bounce& bounce = lane.def().bounce;
    const bool has_some = bounce.count < 0 || std::cmp_less(lane.notes().bounces, bounce.count);
    return (has_some && (!body || bounce.off_bodies)) ||
           (body && field_.is_member(lane.kind().bounce_group, body));
}

/// The step stops at the surface. The next one makes up for the rest, which is then swept like any other.
bool Resolver::bounce(const Lane& lane, const Contact& contact) {
    const std::uint32_t next = stage_.clock.now() + 1;
    const Vec3 normal = unit_or(stage_.confined(contact.normal), -lane.heading());
    const Body* body = stage_.bodies.find(contact.body);
    const Vec3 pushed = normal * (body != nullptr ? std::max(dot(body->state.last_step, normal), 0.0F) *
                                                        (1.0F - contact.fraction)
                                                  : 0.0F);
    const Vec3 position = position_at(lane, contact.fraction) + pushed +
                          (normal * (contact.depth + (4.0F * skin_at(contact.point))));
    Script& script = *lane.page.script;
    const bool turns =
        dot(lane.own_velocity(), normal) < 0.0F; // Otherwise it only drifted in, or was run into.
    if (body != nullptr && (turns || contact.depth == 0.0F)) {
        report_hit(lane, contact, false);
    }
    if (turns) {
        const float kept = lane.def().bounce.speed_kept;
        const float sign = std::copysign(1.0F, script.speed[lane.index]);
        script.ahead.set(lane.index, reflected(script.ahead.get(lane.index) * sign, normal) * sign);
        script.speed[lane.index] = std::clamp(script.speed[lane.index] * kept, -limits::speed, limits::speed);
        script.pace[lane.index] = std::clamp(script.pace[lane.index] * kept, -1000.0F, 1000.0F);
        script.owed[lane.index] = 1.0F - contact.fraction;
        lane.page.velocity.set(lane.index, lane.own_velocity());
        lane.notes().bounces +=
            body == nullptr || !field_.is_member(lane.kind().bounce_group, contact.body) ? 1 : 0;
        report_bounce(lane, contact);
    }
    if (turns && !end_if(trigger_by_contact(lane, contact, true), lane, contact.fraction)) {
        return false;
    }
    lane.page.at(next).set(lane.index, position);
    wake_unsteady(lane, next);
    has_bounced_ = true;
    return true;
}

void Resolver::report_bounce(const Lane& lane, const Contact& contact) {
    out_.events.bounces.push_back({contact.fraction * stage_.clock.dt(), contact.point, contact.normal,
                                   pool_.id(lane), lane.def().id, contact.body});
}

bool Resolver::meet_beam_surface(const Lane& lane, const Contact& contact, bool bounces) {
    if (bounces) {
        report_bounce(lane, contact);
    } else {
        report_hit(lane, contact, false);
    }
    return end_if(trigger_by_contact(lane, contact, bounces), lane, 1.0F);
}

bool Resolver::trigger_by_contact(const Lane& lane, const Contact& contact, bool bounced) {
    const bool is_awaited = note_conditions(lane, [&](const Kind::Rule::Condition& condition) {
        const TriggerOn on = condition.def->on;
        return (on == TriggerOn::collision || (on == TriggerOn::bounce && bounced)) &&
               (condition.name == no_def || (contact.body && field_.is_member(condition.name, contact.body)));
    });
    if (!is_awaited) {
        return false;
    }
    const Vec3 position = lane.kind().is_laser ? contact.point + (contact.normal * lane.radius())
                                               : position_at(lane, contact.fraction);
    return obey(lane, contact.fraction, position + (contact.normal * (4.0F * skin_at(position))));
}

bool Resolver::obey(const Lane& lane, float fraction, Vec3 position) {
    if (!is_rule_met(lane)) {
        return false;
    }
    const TriggerRule& rule = *present_rule(lane)->def;
    const Notes& notes = lane.notes();
    for (std::size_t i = 0; i < rule.fire.size(); ++i) {
        if (rule.match != TriggerMatch::paired || std::cmp_equal(i, std::countr_zero(notes.met))) {
            out_.patterns.push_back(launch_from(lane, rule.fire[i].id, {position, lane.heading()}));
        }
    }
    out_.events.triggers.push_back(
        {fraction * stage_.clock.dt(), position, pool_.id(lane), lane.def().id, notes.rule});
    leave_rule(lane, lane.age(stage_.clock.now() + 1));
    return rule.then == TriggerThen::end;
}

bool Resolver::end_if(bool is_triggered, const Lane& lane, float fraction) {
    if (is_triggered) {
        end(lane, EndReason::triggered, fraction);
    }
    return !is_triggered;
}

HitEvent& Resolver::add_hit(const Lane& lane, const Contact& contact) {
    const BulletDef& def = lane.def();
    const Allegiance& allegiance = lane.allegiance();
    HitEvent& hit =
        out_.events.hits.emplace_back(lane.kind().hits[static_cast<std::size_t>(allegiance.side)]);
    hit.time = contact.fraction * stage_.clock.dt();
    hit.point = contact.point;
    hit.normal = contact.normal;
    hit.velocity = lane.kind().is_laser ? lane.direction(stage_.clock.now() + 1) : lane.velocity();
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

Launch Resolver::launch_from(const Lane& lane, DefId kind, const Muzzle& muzzle) const {
    Launch launch{.kind = kind,
                  .muzzle = muzzle,
                  .allegiance = lane.allegiance(),
                  .area = pool_.marks(lane).area,
                  .goal = lane.goal(),
                  .parent = pool_.id(lane),
                  .stat = lane.rare().stat};
    launch.allegiance.is_ghost = 0;
    return launch;
}

Launch& Resolver::launch(const Lane& lane, DefId kind, float fraction) {
    const Vec3 velocity = lane.kind().keeps_heading() ? lane.heading() : lane.velocity();
    Launch& launched = out_.launches.emplace_back(launch_from(
        lane, kind, {position_at(lane, fraction), stage_.levelled(velocity, lane.rare().facing)}));
    launched.speed = lane.def().child.inherits_speed ? length(lane.velocity()) : own_speed;
    return launched;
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
    const float path =
        lane.kind().waits ? 0.0F : std::max(lane.path(stage_.clock.now() + 1, dt) - not_flown, 0.0F);
    EndEvent& event = out_.events.ends.emplace_back();
    event.time = fraction * dt;
    event.position = position_at(lane, fraction);
    event.bullet = pool_.id(lane);
    event.kind = lane.def().id;
    event.cast = lane.allegiance().cast;
    event.reason = reason;
    event.path = path;
    if (lane.kind().has_farewell && reason != EndReason::culled) {
        lane.page.at(stage_.clock.now() + 1).set(lane.index, event.position);
        out_.to_be_queued.push_back(event.bullet);
    } else {
        out_.retired_slots.push_back(lane.slot());
        pool_.retire(lane);
    }
}

Vec3 Resolver::position_at(const Lane& lane, float fraction) const {
    const Vec3 from = lane.position(stage_.clock.now());
    const Vec3 to = lane.position(stage_.clock.now() + 1);
    return fraction == 1.0F ? to : from + ((to - from) * fraction);
}

} // namespace riposte
