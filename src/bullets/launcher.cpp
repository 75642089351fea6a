#include "bullets/launcher.hpp"

#include "bullets/volley.hpp"

#include <utility>

namespace riposte {
namespace {

/// Bounds the volleys of one tick.
constexpr float shortest_interval = 0.001F;

/// Scaled so that its square neither overflows nor vanishes.
Vec3 of_usable_length(Vec3 direction) {
    const float longest = largest(magnitudes(direction));
    return longest > 1.0e-6F && longest < 1.0e6F ? direction : direction / longest;
}

std::uint32_t saturated(std::uint64_t count) {
    return static_cast<std::uint32_t>(std::min<std::uint64_t>(count, 0xFFFF'FFFFU));
}

} // namespace

std::uint32_t Launcher::next_serial() {
    serial_ = std::max(serial_ + 1, 1U);
    return serial_;
}

Result<Volley> Launcher::fire(const Shot& shot, Pool::Group& group, Events& events) {
    const Stage& stage = bench_.stage;
    const BulletDef& def = *group.kind.def;
    const Body* owner = stage.bodies.find(shot.owner);
    Launch launch{.kind = def.id,
                  .allegiance = {.owner = shot.owner,
                                 .cast = CastId{next_serial()},
                                 .mask = shot.mask,
                                 .power = shot.power,
                                 .team = shot.team.value_or(owner != nullptr ? owner->state.team : 0),
                                 .side = shot.side},
                  .target = shot.target,
                  .stat = shot.stat ? std::max(*shot.stat, 0) : no_stat};
    launched_.clear();
    std::uint64_t dropped = 0;
    const std::size_t muzzles = 1 + (def.emit.every_muzzle ? shot.more_muzzles.size() : 0);
    for (std::size_t i = 0; i < muzzles; ++i) {
        const Muzzle& muzzle = i == 0 ? shot.muzzle : shot.more_muzzles[i - 1];
        launch.muzzle = {muzzle.position,
                         unit_or(stage.confined(of_usable_length(muzzle.direction)), stage.forward())};
        dropped += launch_volley(launch, group, false, events);
        if (def.emit.interval > 0.0F && shot.hold > 0.0F) {
            Later held{.start = stage.clock.tick, .volleys = 1, .launch = launch, .hold = shot.hold};
            if (owner != nullptr) {
                held.rides_owner = 1;
                held.launch.muzzle = {to_local(owner->state.pose, muzzle.position),
                                      conjugate(owner->state.pose.rotation) * launch.muzzle.direction};
            }
            keep(triggers_, held, def);
        }
    }
    Result<Volley> volley;
    volley->cast = launch.allegiance.cast;
    volley->bullets = launched_;
    volley->dropped = saturated(dropped);
    return volley;
}

bool Launcher::release(CastId cast) {
    // Counted from the latest cast, which keeps the order when the numbers wrap around.
    const auto order_of = [&](CastId id) { return static_cast<std::uint32_t>(id) - serial_ - 1; };
    bool was_held = false;
    for (Later& trigger : std::ranges::equal_range(triggers_, order_of(cast), {}, [&](const Later& later) {
             return order_of(later.launch.allegiance.cast);
         })) {
        was_held = std::exchange(trigger.hold, 0.0F) > 0.0F;
    }
    return was_held;
}

bool Launcher::idle() const {
    return children_.empty() &&
           std::ranges::all_of(triggers_, [](const Later& trigger) { return trigger.hold == 0.0F; });
}

std::uint32_t Launcher::launch_volley(const Launch& launch, Pool::Group& group, bool in_step,
                                      Events& events) {
    const BulletDef& def = *group.kind.def;
    const std::uint32_t wanted = VolleyMaker::size_of(def, launch.stat);
    const std::uint32_t granted =
        std::min({wanted, capacity_ - bench_.pool.count(), in_step ? budget_left_ : wanted});
    budget_left_ -= in_step ? granted : 0;
    spawned_ += granted;
    dropped_ += wanted - granted;
    if (granted == 0) {
        return wanted;
    }

    const Stage& stage = bench_.stage;
    const Allegiance& allegiance = launch.allegiance;
    const float time = in_step ? stage.clock.dt() : 0.0F;
    VolleyMaker maker(bench_, group, launch, next_serial());
    for (std::uint32_t index = 0; index < granted; ++index) {
        const Lane lane = maker.add(index, wanted);
        const BulletId id = bench_.pool.id(lane);
        if (in_step) {
            events.spawns.push_back(
                {time, lane.position(stage.clock.now()), id, def.id, allegiance.cast, launch.parent});
        } else {
            launched_.push_back(id);
        }
        if (def.cue.flight.id != no_def) {
            events.cues.push_back({time, lane.position(stage.clock.now()), lane.heading(), CueType::flight,
                                   def.cue.flight.id, id});
        }
    }
    if (def.shooter_effect.id != no_def) {
        events.shooter_effects.push_back({allegiance.owner, def.shooter_effect.id, def.id, allegiance.cast});
    }
    return wanted - granted;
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
        const Vec3 direction = stage.confined(owner->state.pose.rotation * launch.muzzle.direction);
        launch.muzzle = {to_world(owner->state.pose, launch.muzzle.position),
                         unit_or(direction, stage.forward())};
    }
    // Times are counted from the first volley, so an interval that is no whole number of ticks does not
    // drift.
    const float interval = group->kind.def->emit.interval;
    for (;; ++later.volleys) {
        const double seconds = static_cast<double>(later.volleys) * std::max(interval, shortest_interval);
        if (later.volleys > 0 && (interval == 0.0F || seconds >= later.hold * (1.0 - 1.0e-6))) {
            return false;
        }
        if (later.start + stage.clock.long_ticks(seconds) > stage.clock.tick) {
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
        Later child{.start = bench_.stage.clock.tick + launch.delay, .launch = launch, .hold = hold};
        if (launch_due(child, events)) {
            keep(children_, child, *bench_.stage.catalog.bullet(launch.kind));
        }
    }
}

StepReport Launcher::take_report() {
    return {bench_.pool.count(), saturated(std::exchange(spawned_, 0)),
            saturated(std::exchange(dropped_, 0))};
}

void Launcher::transfer(Transfer& transfer) {
    static_assert(sizeof(Launch) == 92 && sizeof(Later) == 120, "no padding");
    transfer.list(triggers_);
    transfer.list(children_);
    transfer.value(serial_);
    transfer.value(spawned_);
    transfer.value(dropped_);
}

} // namespace riposte
