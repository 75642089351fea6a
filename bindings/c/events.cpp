// A list of events is copied only when the host asks for it.

#include "objects.hpp"

namespace riposte::c {
namespace {

static_assert(RIPOSTE_END_TRIGGERED == number(EndReason::triggered) &&
              RIPOSTE_CUE_PHASE == number(CueType::phase) && RIPOSTE_OUTCOME_WALL == number(Outcome::wall) &&
              RIPOSTE_FROM_RIGHT == number(Bearing::right) &&
              RIPOSTE_CRITICAL_BACKSTAB == number(Critical::backstab) &&
              RIPOSTE_FIGHTER_PLAN_DROPPED == number(FighterEventType::plan_dropped));

RiposteHitEvent event_for_c(const HitEvent& hit) {
    const Damage& damage = hit.damage;
    const auto [first, second, third, fourth, fifth] = hit.effects;
    return {.time = hit.time,
            .point = to_c(hit.point),
            .normal = to_c(hit.normal),
            .velocity = to_c(hit.velocity),
            .bullet = to_c(hit.bullet),
            .kind = hit.kind,
            .cast = number(hit.cast),
            .owner = to_c(hit.owner),
            .victim = to_c(hit.victim),
            .shape = hit.shape,
            .mesh = number(hit.mesh),
            .surface = to_c(hit.surface),
            .attack = hit.attack,
            .damage = {damage.physical, damage.magic, damage.fire, damage.lightning, damage.dark,
                       damage.total(), damage.stamina, damage.knockback},
            .seconds_past_range = hit.seconds_past_range,
            .effects = {first, second, third, fourth, fifth},
            .physical_class = number(hit.physical_class),
            .special_class = number(hit.special_class),
            .material_type = hit.material_type,
            .material = hit.material,
            .material_size = hit.material_size,
            .reaction_level = hit.reaction_level,
            .side = number(hit.side),
            .ends_bullet = hit.ends_bullet,
            .dodged = hit.dodged};
}

RiposteSpawnEvent event_for_c(const SpawnEvent& spawn) {
    return {spawn.time, to_c(spawn.position), to_c(spawn.bullet),
            spawn.kind, number(spawn.cast),   to_c(spawn.parent)};
}

RiposteEndEvent event_for_c(const EndEvent& end) {
    return {end.time,         to_c(end.position), to_c(end.bullet), end.kind,
            number(end.cast), number(end.reason), end.path};
}

RiposteCueEvent event_for_c(const CueEvent& cue) {
    return {cue.time, to_c(cue.position), to_c(cue.direction), number(cue.type), cue.cue, to_c(cue.bullet)};
}

RiposteStickEvent event_for_c(const StickEvent& stick) {
    return {to_c(stick.bullet), stick.kind,           to_c(stick.body),
            stick.shape,        to_c(stick.position), to_c(stick.direction)};
}

RiposteShooterEffectEvent event_for_c(const ShooterEffectEvent& event) {
    return {to_c(event.shooter), event.effect, event.kind, number(event.cast)};
}

RiposteGrazeEvent event_for_c(const GrazeEvent& graze) {
    return {graze.time, to_c(graze.position), to_c(graze.bullet), graze.kind, to_c(graze.body)};
}

RiposteBounceEvent event_for_c(const BounceEvent& bounce) {
    return {bounce.time,         to_c(bounce.point), to_c(bounce.normal),
            to_c(bounce.bullet), bounce.kind,        to_c(bounce.body)};
}

RiposteTriggerEvent event_for_c(const TriggerEvent& trigger) {
    return {trigger.time, to_c(trigger.position), to_c(trigger.bullet), trigger.kind, trigger.rule};
}

RiposteStrikeEvent event_for_c(const StrikeEvent& strike) {
    return {.time = strike.time,
            .point = to_c(strike.point),
            .normal = to_c(strike.normal),
            .attacker = to_c(strike.attacker),
            .victim = to_c(strike.victim),
            .bullet = to_c(strike.bullet),
            .attack = strike.attack,
            .shape = strike.shape,
            .surface = to_c(strike.surface),
            .damage = strike.damage,
            .stamina_damage = strike.stamina_damage,
            .poise_damage = strike.poise_damage,
            .hp_left = strike.hp_left,
            .hit_stop = strike.hit_stop,
            .outcome = number(strike.outcome),
            .reaction = number(strike.reaction),
            .from = number(strike.from),
            .critical = number(strike.critical)};
}

RiposteFighterEvent event_for_c(const FighterEvent& event) {
    return {number(event.type), to_c(event.fighter), event.id, event.value, to_c(event.position)};
}

template <auto list, class Event>
RiposteStatus give_events(const char* function, RiposteWorld* world, const Event** events,
                          std::size_t* count) {
    return call(function, [&] {
        RiposteWorld& self = use(world);
        const ArrayOutput output(events, count);
        output.give(fill(std::get<std::vector<Event>>(self.events), self.shown_events().*list,
                         [](const auto& event) { return event_for_c(event); }));
    });
}

} // namespace
} // namespace riposte::c

using riposte::Events;
using riposte::c::give_events;

RiposteStatus riposte_hit_events(RiposteWorld* world, const RiposteHitEvent** events, size_t* count) {
    return give_events<&Events::hits>(__func__, world, events, count);
}

RiposteStatus riposte_spawn_events(RiposteWorld* world, const RiposteSpawnEvent** events, size_t* count) {
    return give_events<&Events::spawns>(__func__, world, events, count);
}

RiposteStatus riposte_end_events(RiposteWorld* world, const RiposteEndEvent** events, size_t* count) {
    return give_events<&Events::ends>(__func__, world, events, count);
}

RiposteStatus riposte_cue_events(RiposteWorld* world, const RiposteCueEvent** events, size_t* count) {
    return give_events<&Events::cues>(__func__, world, events, count);
}

RiposteStatus riposte_stick_events(RiposteWorld* world, const RiposteStickEvent** events, size_t* count) {
    return give_events<&Events::sticks>(__func__, world, events, count);
}

RiposteStatus riposte_shooter_effect_events(RiposteWorld* world, const RiposteShooterEffectEvent** events,
                                            size_t* count) {
    return give_events<&Events::shooter_effects>(__func__, world, events, count);
}

RiposteStatus riposte_graze_events(RiposteWorld* world, const RiposteGrazeEvent** events, size_t* count) {
    return give_events<&Events::grazes>(__func__, world, events, count);
}

RiposteStatus riposte_bounce_events(RiposteWorld* world, const RiposteBounceEvent** events, size_t* count) {
    return give_events<&Events::bounces>(__func__, world, events, count);
}

RiposteStatus riposte_trigger_events(RiposteWorld* world, const RiposteTriggerEvent** events, size_t* count) {
    return give_events<&Events::triggers>(__func__, world, events, count);
}

RiposteStatus riposte_strike_events(RiposteWorld* world, const RiposteStrikeEvent** events, size_t* count) {
    return give_events<&Events::strikes>(__func__, world, events, count);
}

RiposteStatus riposte_fighter_events(RiposteWorld* world, const RiposteFighterEvent** events, size_t* count) {
    return give_events<&Events::fighters>(__func__, world, events, count);
}
