#include "bullets/launch/phases.hpp"

#include "bullets/contact/look_ahead.hpp"
#include "bullets/launch/easing.hpp"
#include "bullets/launch/spawn_points.hpp"
#include "bullets/launch/volley.hpp"

namespace riposte {
namespace {

PatternDef::WindUp wind_up_of(const Wait& wait, const Stage& stage) {
    const PatternDef* pattern =
        wait.pattern != no_def ? stage.catalog.row<PatternDef>(wait.pattern) : nullptr;
    return pattern != nullptr ? pattern->wind_up : PatternDef::WindUp{};
}

float shooting_time(const BulletDef& def, const Wait& wait, const Stage& stage) {
    return std::max(def.shooting.time, wind_up_of(wait, stage).time);
}

BulletPhase phase_at_launch(const BulletDef& def, const Wait& wait, const Stage& stage) {
    return shooting_time(def, wait, stage) > 0.0F ? BulletPhase::shooting : BulletPhase::moving;
}

/// How far it draws back in the present step.
float wind_up_step(const Lane& lane, const Stage& stage) {
    const PatternDef::WindUp wind_up = wind_up_of(lane.notes().wait, stage);
    const auto ticks = static_cast<float>(std::max(stage.clock.ticks(wind_up.time), 1U));
    const auto done = static_cast<float>(lane.phase_age(stage.clock.now()));
    return wind_up.distance *
           (eased(wind_up.easing, (done + 1.0F) / ticks) - eased(wind_up.easing, done / ticks));
}

void set_step(const Lane& lane, Vec3 step, const Clock& clock) {
    if (const Vec3 velocity = step * clock.rate(); velocity != lane.velocity()) {
        lane.page.velocity.set(lane.index, velocity);
        wake_unsteady(lane, clock.now());
    }
}

/// Gives a bullet that has waited what it would have had from `VolleyMaker`.
void take_off(const Lane& lane, Vec3 heading, float speed, const Stage& stage) {
    const std::uint32_t now = stage.clock.now();
    lane.page.velocity.set(lane.index,
                           lane.kind().is_orb || lane.kind().is_laser ? Vec3(0.0F) : heading * speed);
    lane.set_path(0.0F, now, stage.clock.dt());
    if (lane.page.extras) {
        Rare& rare = lane.rare();
        lane.page.extras->heading.set(lane.index, heading);
        rare.next_drop =
            lane.age(now) + std::min(stage.clock.ticks(lane.def().drop.first_after), forever - lane.age(now));
        rare.last_seat = lane.position(now);
        if (const Body* carrier = stage.bodies.find(rare.carrier);
            carrier != nullptr && lane.def().follow == Follow::shooter) {
            rare.seat = to_local(carrier->state.pose, rare.last_seat);
        }
    }
}

} // namespace

BulletPhase first_phase(const BulletDef& def, const Wait& wait, const Stage& stage) {
    if (wait.launch_age == 0) {
        return phase_at_launch(def, wait, stage);
    }
    return def.spawning.time > 0.0F ? BulletPhase::spawning : BulletPhase::spawned;
}

std::uint32_t phase_length(const Lane& lane, const Stage& stage) {
    const BulletDef& def = *lane.kind().source;
    const Wait& wait = lane.notes().wait;
    switch (lane.kind().phase) {
    case BulletPhase::spawning:
        return std::min(stage.clock.ticks(def.spawning.time), wait.launch_age);
    case BulletPhase::spawned:
        return wait.launch_age == forever
                   ? forever
                   : wait.launch_age - std::min(lane.age(stage.clock.now()), wait.launch_age);
    case BulletPhase::shooting:
        return stage.clock.ticks(shooting_time(def, wait, stage));
    case BulletPhase::queued_for_removal:
        return stage.clock.ticks(def.removal.time);
    default:
        return forever;
    }
}

void announce(const Lane& lane, BulletId id, float time, std::uint32_t now, Events& events) {
    const Kind& kind = lane.kind();
    if (kind.entry_cue != no_def) {
        events.cues.push_back({time, lane.position(now), lane.heading(),
                               kind.phase == BulletPhase::moving ? CueType::flight : CueType::phase,
                               kind.entry_cue, id});
    }
}

void PhaseKeeper::attend() {
    CastId anchor{};
    SpawnPoint* point = nullptr;
    const auto step_of = [&](CastId cast) {
        point = std::exchange(anchor, cast) == cast ? point : points_.find(cast);
        if (point != nullptr) {
            point->is_anchor = 1;
        }
        return point != nullptr ? point->step : Vec3(0.0F);
    };
    const auto is_attended = [&](const Kind& kind) {
        return kind.waits || (kind.def->follow == Follow::shooter && points_.has_hosts());
    };
    pool_.for_each_page(is_attended, [&](Page& page) {
        for (std::uint32_t index = 0; index < page.count; ++index) {
            const Lane lane{page, index};
            if (page.kind->phase == BulletPhase::shooting) {
                step_of(lane.notes().wait.anchor);
                set_step(lane, lane.heading() * -wind_up_step(lane, stage_), stage_.clock);
            } else if (page.kind->waits) {
                set_step(lane, step_of(lane.notes().wait.anchor), stage_.clock);
            } else if (!lane.rare().carrier) {
                lane.rare().seat = step_of(lane.allegiance().cast);
            }
        }
    });
}

void PhaseKeeper::finish_step(Events& events) {
    const std::uint32_t now = stage_.clock.now();
    due_.clear();
    pool_.for_each_page([](const Kind& kind) { return kind.phase != BulletPhase::moving; },
                        [&](Page& page) {
                            for (std::uint32_t index = 0; index < page.count; ++index) {
                                if (const Lane lane{page, index};
                                    lane.phase_age(now) >= page.script->phase_lasts[index]) {
                                    due_.push_back(pool_.id(lane));
                                }
                            }
                        });
    // From the back, where a lane leaves no hole to fill.
    for (std::size_t i = due_.size(); i-- > 0;) {
        move_on(pool_.lane(due_[i]), stage_.clock.dt(), events);
    }
}

void PhaseKeeper::move_on(const Lane& lane, float time, Events& events) {
    const BulletDef& def = *lane.kind().source;
    const Wait& wait = lane.notes().wait;
    const std::uint32_t now = stage_.clock.now();
    const BulletPhase phase = lane.kind().phase;
    if (phase == BulletPhase::queued_for_removal) {
        pool_.remove(lane);
        return;
    }
    if (phase == BulletPhase::inactive) {
        lane.page.born[lane.index] = now;
        pool_.keep_marks(lane).origin = lane.position(now);
        lane.page.at(now - 1).set(lane.index, lane.position(now));
        begin_scale(lane);
    }
    if (phase == BulletPhase::shooting) {
        enter(lane, BulletPhase::moving, time, events);
    } else if (lane.age(now) >= wait.launch_age) {
        aim_anew(lane);
        enter(lane, phase_at_launch(def, wait, stage_), time, events);
    } else {
        enter(lane, phase == BulletPhase::inactive ? first_phase(def, wait, stage_) : BulletPhase::spawned,
              time, events);
    }
}

/// The bullet keeps its own angle to the line of aim.
void PhaseKeeper::aim_anew(const Lane& lane) {
    const Wait& wait = lane.notes().wait;
    if (const SpawnPoint* point = points_.find(wait.anchor); point != nullptr && !lane.kind().picks &&
                                                             position_of(point->launch.goal, stage_) &&
                                                             lane.notes().search != Notes::Search::over) {
        lane.set_goal(point->launch.goal);
    }
    const Goal goal = lane.goal();
    if (const std::optional<Vec3> to = position_of(goal, stage_); to && wait.aimed != Vec3(0.0F)) {
        const Vec3 aim = unit_or(*to - (lane.position(stage_.clock.now()) - wait.offset), wait.aimed);
        const Vec3 own = FigureFrame::along(wait.aimed, stage_).to_local(lane.heading());
        lane.page.script->ahead.set(lane.index, FigureFrame::along(aim, stage_).to_world(own));
    }
}

void PhaseKeeper::enter(const Lane& lane, BulletPhase phase, float time, Events& events) {
    const std::uint32_t now = stage_.clock.now();
    const Vec3 heading = lane.heading();
    const float speed = lane.kind().waits ? lane.page.script->speed[lane.index] : 0.0F;
    const Lane moved = change_kind(pool_, lane, *pool_.group(lane.def().id, phase), stage_);
    if (moved.page.script) {
        moved.page.script->ahead.set(moved.index, heading);
        moved.page.script->speed[moved.index] = moved.kind().is_laser ? 0.0F : speed;
        moved.page.script->phase_lasts[moved.index] = phase_length(moved, stage_);
    }
    moved.page.velocity.set(moved.index, Vec3(0.0F));
    if (phase == BulletPhase::moving) {
        take_off(moved, heading, speed, stage_);
    }
    wake_newborn(moved, now);
    announce(moved, pool_.id(moved), time, now, events);
}

bool PhaseKeeper::launch(BulletId id, Events& events) {
    const Lane lane = pool_.lane(id);
    if (lane.kind().phase >= BulletPhase::shooting) {
        return false;
    }
    lane.notes().wait.launch_age = 0;
    if (lane.kind().phase != BulletPhase::inactive) {
        move_on(lane, 0.0F, events);
    }
    return true;
}

void PhaseKeeper::queue_for_removal(BulletId id, float time, Events& events) {
    const Lane lane = pool_.lane(id);
    const float path = lane.kind().waits ? 0.0F : lane.path(stage_.clock.now(), stage_.clock.dt());
    enter(lane, BulletPhase::queued_for_removal, time, events);
    pool_.lane(id).set_path(path, stage_.clock.now(), stage_.clock.dt());
}

} // namespace riposte
