#include "bullets/launch/launcher.hpp"

#include "bullets/launch/phases.hpp"
#include "bullets/launch/volley.hpp"

#include <utility>

namespace riposte {
namespace {

/// Scaled so that its square neither overflows nor vanishes.
Vec3 of_usable_length(Vec3 direction) {
    const float longest = largest(magnitudes(direction));
    return longest > 1.0e-6F && longest < 1.0e6F ? direction : direction / longest;
}

std::uint32_t saturated(std::uint64_t count) {
    return static_cast<std::uint32_t>(std::min<std::uint64_t>(count, 0xFFFF'FFFFU));
}

} // namespace

Muzzle muzzle_on(const Body& body, const Muzzle& muzzle) {
    return {to_local(body.state.pose, muzzle.position),
            conjugate(body.state.pose.rotation) * muzzle.direction};
}

Muzzle muzzle_from(const Body& body, const Muzzle& muzzle, const Stage& stage) {
    return {to_world(body.state.pose, muzzle.position),
            unit_or(stage.confined(body.state.pose.rotation * muzzle.direction), stage.forward())};
}

Muzzle Launcher::usable(const Muzzle& muzzle) const {
    const Stage& stage = bench_.stage;
    return {muzzle.position, unit_or(stage.confined(of_usable_length(muzzle.direction)), stage.forward())};
}

Launch Launcher::begin_cast(const Shot& shot) {
    const Stage& stage = bench_.stage;
    const Body* owner = stage.bodies.find(shot.owner);
    launched_.clear();
    dropped_before_cast_ = dropped_;
    return {.kind = shot.bullet,
            .muzzle = usable(shot.muzzle),
            .allegiance = {.owner = shot.owner,
                           .cast = CastId{next_serial()},
                           .mask = shot.area == no_def
                                       ? shot.mask
                                       : shot.mask & layer_bits(stage.catalog.row<AreaDef>(shot.area)->mask),
                           .power = shot.power,

                           .team = shot.team.value_or(owner != nullptr ? owner->state.team : 0),
                           .side = shot.side},
            .area = shot.area,
            .goal = shot.point && stage.bodies.find(shot.target) == nullptr ? Goal{point_target, *shot.point}
                                                                            : Goal{shot.target},
            .stat = shot.stat ? std::max(*shot.stat, 0) : no_stat};
}

Volley Launcher::end_cast(CastId cast) const {
    return {cast, launched_, saturated(dropped_ - dropped_before_cast_)};
}

Result<Volley> Launcher::fire(const Shot& shot, Pool::Group& group, Events& events) {
    const BulletDef& def = *group.kind.def;
    Launch launch = begin_cast(shot);
    for (std::size_t more = 0;; launch.muzzle = usable(shot.more_muzzles[more++])) {
        launch_volley(launch, group, false, events);
        if (def.emit.interval > 0.0F && shot.hold > 0.0F) {
            Later held{.start = bench_.stage.clock.tick,
                       .volleys = 1,
                       .launch = launch,
                       .hold = std::min(shot.hold, boundless)};
            if (const Body* owner = bench_.stage.bodies.find(shot.owner)) {
                held.rides_owner = 1;
                held.launch.muzzle = muzzle_on(*owner, launch.muzzle);
            }
            keep(triggers_, held, def);
        }
        if (!def.emit.every_muzzle || more == shot.more_muzzles.size()) {
            return end_cast(launch.allegiance.cast);
        }
    }
}

std::span<Later> Launcher::triggers_of(CastId cast) {
    return std::ranges::equal_range(triggers_, order_of(cast), {}, [&](const Later& later) {
        return order_of(later.launch.allegiance.cast);
    });
}

bool Launcher::is_held(CastId cast) {
    return std::ranges::any_of(triggers_of(cast), [](const Later& trigger) { return trigger.hold > 0.0F; });
}

bool Launcher::release(CastId cast) {
    const bool was_held = is_held(cast);
    for (Later& trigger : triggers_of(cast)) {
        trigger.hold = 0.0F;
    }
    return was_held;
}

bool Launcher::idle() const {
    return children_.empty() &&
           std::ranges::all_of(triggers_, [](const Later& trigger) { return trigger.hold == 0.0F; });
}

void Launcher::launch_volley(const Launch& launch, Pool::Group& group, bool in_step, Events& events,
                             const PatternPlace* placement) {
    const BulletDef& def = *group.kind.def;
    const std::uint32_t wanted = VolleyMaker::size_of(def, launch.stat);
    const std::uint32_t granted = std::min(wanted, room(in_step));
    budget_left_ -= in_step ? granted : 0;
    spawned_ += granted;
    dropped_ += wanted - granted;
    if (granted == 0) {
        return;
    }

    const Stage& stage = bench_.stage;
    const Allegiance& allegiance = launch.allegiance;
    const float time = in_step ? stage.clock.dt() : 0.0F;
    VolleyMaker maker(bench_, group, launch, placement != nullptr ? placement->serial : next_serial(),
                      placement);
    for (std::uint32_t index = 0; index < granted; ++index) {
        const Lane lane = maker.add(index, wanted);
        const BulletId id = bench_.pool.id(lane);
        if (in_step) {
            events.spawns.push_back(
                {time, lane.position(stage.clock.now()), id, def.id, allegiance.cast, launch.parent});
        } else {
            launched_.push_back(id);
        }
        if (lane.kind().entry_cue != no_def) {
            announce(lane, id, time, stage.clock.now(), events);
        }
    }
    if (def.shooter_effect.id != no_def && (placement == nullptr || placement->number == 0)) {
        events.shooter_effects.push_back({allegiance.owner, def.shooter_effect.id, def.id, allegiance.cast});
    }
}

void Launcher::keep(std::vector<Later>& queue, const Later& later, const BulletDef& def) {
    if (queue.size() < capacity_) {
        queue.push_back(later);
    } else {
        dropped_ += VolleyMaker::size_of(def, later.launch.stat);
    }
}

bool Launcher::launch_due(Later& later, Events& events) {
    const Stage& stage = bench_.stage;
    if (later.start > stage.clock.tick) {
        return true;
    }
    Pool::Group* group = bench_.pool.group(later.launch.kind);
    const Body* owner = stage.bodies.find(later.launch.allegiance.owner);
    if (group == nullptr || (later.rides_owner != 0 && owner == nullptr)) {
        return false;
    }
    Launch launch = later.launch;
    if (later.rides_owner != 0) {
        launch.muzzle = muzzle_from(*owner, launch.muzzle, stage);
    }
    // Times are counted from the first volley, so an interval that is no whole number of ticks does not
    // drift.
    const float interval = group->kind.def->emit.interval;
    for (std::uint32_t left = most_volleys_a_tick(stage.clock);; ++later.volleys, --left) {
        const double seconds = static_cast<double>(later.volleys) * std::max(interval, shortest_interval);
        if (later.volleys > 0 && (interval == 0.0F || seconds >= later.hold * (1.0 - 1.0e-6))) {
            return false;
        }
        if (left == 0 || later.start + stage.clock.long_ticks(seconds) > stage.clock.tick) {
            return true;
        }
        launch_volley(launch, *group, true, events);
    }
}

void Launcher::finish_step(std::span<const Launch> launches, Events& events) {
    budget_left_ = budget_;
    for (auto* queue : {&triggers_, &children_}) {
        std::size_t kept = 0;
        for (Later& later : *queue) {
            if (launch_due(later, events)) {
                (*queue)[kept++] = later;
            }
        }
        queue->resize(kept);
    }

    const float hold = bench_.stage.catalog.rules().child_hold;
    for (const Launch& launch : launches) {
        Later child{.start = bench_.stage.clock.tick + launch.delay,
                    .launch = launch,
                    .hold = std::min(hold, boundless)};
        if (launch_due(child, events)) {
            keep(children_, child, *bench_.stage.catalog.bullet(launch.kind));
        }
    }
}

StepReport Launcher::take_report() {
    return {bench_.pool.count(), saturated(std::exchange(spawned_, 0)),
            saturated(std::exchange(dropped_, 0))};
}

} // namespace riposte
