// A page holds one kind, so its constants are the same in every lane and an unused feature is one
// predictable branch.

#include "bullets/flight/flight.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "bullets/flight/flight.cpp"
#include <hwy/foreach_target.h>

#include "content/curves-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace riposte::HWY_NAMESPACE {
namespace {

HWY_INLINE Vectors gather(const float* first, Ints offsets) {
    return {hn::GatherIndex(floats, first, offsets), hn::GatherIndex(floats, first + 1, offsets),
            hn::GatherIndex(floats, first + 2, offsets)};
}

HWY_INLINE Vectors turned(const Vectors& from, const Vectors& to, Angle limit) {
    const Vectors sideways = cross(cross(from, to), from);
    // Straight behind, any way round is as short. This one stays in a planar world's plane.
    Vectors any_side = all(Vec3(1.0F, 0.0F, 0.0F));
    const Mask arrives = dot(from, to) >= all(limit.cos);
    if (any(hn::AndNot(arrives, dot(sideways, sideways) <= all(tiny_squared)))) {
        any_side = unit_or({zero() - from.y, from.x, zero()}, any_side);
    }
    return pick(arrives, to, (from * all(limit.cos)) + (unit_or(sideways, any_side) * all(limit.sin)));
}

/// One vector of bullets on its way through a step.
struct Flyers {
    const Kind& kind;
    Extras& extras;
    std::size_t lane;
    Words age; ///< Since its launch.
    Vectors position, velocity, heading;
    Floats speed, path;
};

/// Pushes the velocity toward the one that it wants, and returns the heading that comes of it.
HWY_INLINE Vectors pushed(const Flyers& bullet, const Vectors& toward, float push) {
    const Vectors gap = (toward - bullet.heading) * bullet.speed;
    const Floats size = length(gap);
    return pick(size <= all(push), toward, unit_or(bullet.velocity + (gap * (all(push) / size)), toward));
}

HWY_INLINE void home(Flyers& bullet, const Targets& targets, float dt) {
    const BulletDef::Homing& homing = bullet.kind.def->homing;
    Extras& extras = bullet.extras;
    const Targets::Target* table = targets.by_index.data();
    const Words last = hn::Set(words, static_cast<std::uint32_t>(targets.by_index.size() - 1));
    const Words index = hn::Min(hn::Load(words, &extras.target_index[bullet.lane]), last);
    const Ints offsets = hn::BitCast(ints, index * hn::Set(words, sizeof(Targets::Target) / sizeof(float)));
    const Words generation = hn::Load(words, &extras.target_generation[bullet.lane]);
    const Mask has_point = hn::RebindMask(floats, generation == hn::Set(words, point_target.generation));
    const Mask has_body =
        hn::RebindMask(floats, hn::And(hn::GatherIndex(words, &table->generation, offsets) == generation,
                                       hn::TestBit(generation, hn::Set(words, 1))));

    const Vectors aim_offset = load(extras.aim_offset, bullet.lane);
    Vectors goal = gather(&table->point.x, offsets) + aim_offset;
    if (homing.lead_distance != 0.0F) {
        goal = goal + (gather(&table->ahead.x, offsets) * all(homing.lead_distance));
    }
    const Vectors offset = pick(has_point, aim_offset, goal) - bullet.position;
    const Floats distance = length(offset);
    const Mask is_time = hn::AndNot(reached(bullet.age, hn::Set(words, bullet.kind.homing_ends)),
                                    reached(bullet.age, hn::Set(words, bullet.kind.homing_begins)));
    const Mask has_gone_far = bullet.path > all(bullet.kind.is_laser ? -1.0F : homing.start_distance);
    const Mask has_begun = hn::And(hn::Or(has_body, has_point), hn::And(is_time, has_gone_far));
    Mask stops = distance < all(std::max(homing.stop_distance, skin_at_origin));
    if (bullet.kind.rules->homing_stops_for_good) {
        stops = hn::Or(hn::And(stops, has_begun), load(&extras.homing_stopped[bullet.lane]) > zero());
        store(pick(stops, all(1.0F), zero()), &extras.homing_stopped[bullet.lane]);
    }
    const Mask turns = hn::AndNot(stops, has_begun);
    const Vectors toward = offset * inverse_or_zero(distance);
    const Vectors heading = homing.steer > 0.0F ? pushed(bullet, toward, homing.steer * dt)
                                                : turned(bullet.heading, toward, bullet.kind.turn_per_tick);
    bullet.heading = pick(turns, heading, bullet.heading);
    bullet.velocity = pick(turns, heading * bullet.speed, bullet.velocity);
}

HWY_INLINE void accelerate(Flyers& bullet, float dt) {
    const BulletDef::Flight& flight = bullet.kind.def->flight;
    const Mask is_past = bullet.path > all(flight.range > 0.0F ? flight.range : -1.0F);
    if (flight.range != unlimited) {
        float* ticks = &bullet.extras.ticks_past_range[bullet.lane];
        store(load(ticks) + pick(is_past, all(1.0F), zero()), ticks);
    }

    const Mask has_waited = reached(bullet.age, hn::Set(words, bullet.kind.acceleration_delay));
    const Floats gain =
        pick(is_past, all(flight.acceleration_past_range * dt), all(flight.acceleration * dt));
    // Braking stops a bullet; it does not send it back.
    bullet.velocity =
        bullet.velocity + (bullet.heading * pick(has_waited, greater(gain, zero() - bullet.speed), zero()));

    const Floats fall = pick(is_past, all(flight.gravity_past_range * dt), all(flight.gravity * dt));
    bullet.velocity.y = bullet.velocity.y -
                        (bullet.kind.rules->gravity_waits_for_delay ? pick(has_waited, fall, zero()) : fall);

    if (flight.external_force != 0.0F) {
        Vectors along = load(bullet.extras.heading, bullet.lane);
        along.y = zero();
        bullet.velocity = bullet.velocity + (along * all(flight.external_force * dt));
    }
}

HWY_INLINE void limit_speed(Flyers& bullet) {
    const Floats least = all(bullet.kind.def->flight.min_speed);
    const Floats speed = length(bullet.velocity);
    bullet.speed = pick(speed < least, least, lesser(speed, all(bullet.kind.max_speed)));
    // What rounding leaves of a bullet that was braked to a stop has no direction worth keeping.
    const Mask is_moving = speed > all(1.0e-5F);
    const Vectors limited = pick(is_moving, bullet.velocity * (bullet.speed / speed), bullet.heading * least);
    bullet.velocity = pick(hn::And(is_moving, bullet.speed == speed), bullet.velocity, limited);
}

/// Returns the new radius.
HWY_INLINE Floats grow(Flyers& bullet, float dt) {
    const BulletDef& def = *bullet.kind.def;
    const Floats seconds = ((from_ticks(bullet.age) + all(1.0F)) * all(dt)) - all(bullet.kind.growth_delay);
    Floats counted = seconds;
    if (const float step = bullet.kind.rules->growth_step; step > dt) {
        const Floats steps = (seconds / all(step)) + all(1.0e-4F);
        counted = hn::ConvertTo(floats, hn::ConvertTo(ints, steps)) * all(step);
    }
    const Floats share = clamp_unit(counted / all(def.growth.time));
    const Floats radius = pick(seconds >= all(def.growth.time * (1.0F - 1.0e-6F)), all(def.growth.radius),
                               all(def.radius) + (all(def.growth.radius - def.radius) * share));
    store(radius, &bullet.extras.radius[bullet.lane]);
    return radius;
}

/// Wakes the sleepers that are leaving the tube that was swept ahead of them.
HWY_INLINE void wake_strays(Page& page, std::size_t lane, std::uint32_t now, const Vectors& to,
                            Floats reach) {
    const Extras& extras = *page.extras;
    const Words alarm = hn::Load(words, &page.alarm[lane]);
    const Ints ticks_left =
        hn::ShiftRight<Alarm::tick_shift>(hn::BitCast(ints, alarm - hn::Set(words, Alarm{now + 1}.packed())));
    const Vectors off_course =
        to - load(extras.tube_end, lane) + (load(extras.tube_step, lane) * hn::ConvertTo(floats, ticks_left));
    const Floats room = load(&extras.tube_radius[lane]) - reach;
    const Mask is_outside = dot(off_course, off_course) > room * hn::Abs(room);
    const auto strays =
        hn::And(hn::RebindMask(words, is_outside), hn::RebindMask(words, ticks_left > hn::Set(ints, -1)));
    hn::Store(hn::IfThenElse(strays, hn::Set(words, Alarm{now, 1}.packed()), alarm), words,
              &page.alarm[lane]);
}

void fly_straight(Page& page, std::uint32_t now, float dt) {
    const auto& from = page.at(now);
    auto& to = page.at(now + 1);
    for (std::size_t lane = 0, count = page.count; lane < count; lane += width) {
        store(load(from, lane) + (load(page.velocity, lane) * all(dt)), to, lane);
    }
}

/// What is the same for every page.
struct Step {
    const Stage& stage;
    std::uint32_t now;
    float dt;
};

/// Takes the bullets on for `time` at their new velocity.
HWY_INLINE void move(Page& page, Flyers& bullet, Floats time, const Step& step) {
    const Kind& kind = bullet.kind;
    const std::size_t lane = bullet.lane;
    const Floats radius = kind.grows ? grow(bullet, step.dt) : all(kind.def->radius);
    const Vectors to = bullet.position + (bullet.velocity * time);
    if (kind.looks_ahead && !step.stage.level.meshes().empty()) {
        store((bullet.velocity - load(page.velocity, lane)) * all(step.dt), bullet.extras.bend, lane);
        wake_strays(page, lane, step.now, to,
                    (kind.scales ? all(kind.largest_radius) : radius) + all(kind.largest_length));
    }
    store(bullet.velocity, page.velocity, lane);
    store(to, page.at(step.now + 1), lane);
    store(bullet.path + (bullet.speed * all(step.dt)), &page.path[lane]);
}

void fly_curved(Page& page, const Step& step, const Targets& targets) {
    const auto [stage, now, dt] = step;
    const Kind& kind = *page.kind;
    Extras& extras = *page.extras;
    for (std::size_t lane = 0; lane < page.count; lane += width) {
        const Vectors before = load(page.velocity, lane);
        const Floats speed = length(before);
        const Mask is_moving = speed > all(1.0e-9F);
        Vectors heading = before * (all(1.0F) / speed);
        if (!hn::AllTrue(floats, is_moving)) {
            heading = pick(is_moving, heading, load(extras.heading, lane));
        }
        Flyers bullet{kind,
                      extras,
                      lane,
                      hn::Set(words, now) - hn::Load(words, &extras.since[lane]),
                      load(page.at(now), lane),
                      before,
                      heading,
                      speed,
                      load(&page.path[lane])};
        if (kind.homes) {
            home(bullet, targets, dt);
        }
        accelerate(bullet, dt);
        limit_speed(bullet);
        move(page, bullet, all(dt), step);
    }
}

/// A heading with its left and its up.
struct Frames {
    Vectors ahead, left, up;

    HWY_INLINE static Frames along(const Vectors& ahead, const Stage& stage) {
        const Vectors side = cross(all(stage.yaw_axis()), ahead);
        if (stage.planar) {
            return {ahead, side, all(Vec3(0.0F))};
        }
        const Vectors left = unit_or(side, all(Vec3(1.0F, 0.0F, 0.0F)));
        return {ahead, left, cross(ahead, left)};
    }
    [[nodiscard]] HWY_INLINE Vectors of(const Vectors& local) const {
        return (ahead * local.x) + (left * local.y) + (up * local.z);
    }
};

/// Returns how far its path takes it in this step, in its own frame.
HWY_INLINE Vectors follow_path(Page& page, Flyers& bullet, const Frames& frames, Floats speed,
                               const Step& step) {
    const Course& course = *bullet.kind.course;
    const PathEnd end = bullet.kind.def->path.end;
    Script& script = *page.script;
    const std::size_t lane = bullet.lane;
    const Floats whole = all(course.path_length);
    Floats along = greater(load(&script.along[lane]) + (speed * all(step.dt)), zero());
    Vectors from = load(script.on_path, lane);
    if (end == PathEnd::die) {
        const Words age = hn::Set(words, step.now + 1) - hn::Load(words, &page.born[lane]);
        std::uint32_t* life = &bullet.extras.life[lane];
        hn::Store(hn::IfThenElse(hn::RebindMask(words, along >= whole), age, hn::Load(words, life)), words,
                  life);
    }
    const Floats laps = end == PathEnd::restart || end == PathEnd::repeat ? floor_of(along / whole) : zero();
    along = lesser(along - (laps * whole), whole);
    if (end == PathEnd::restart) { // A jump, on which it hits nothing.
        bullet.position = pick(laps > zero(), bullet.position - frames.of(from), bullet.position);
        store(bullet.position, page.at(step.now), lane);
        from = pick(laps > zero(), all(Vec3(0.0F)), from);
    } else {
        from = from - (all(course.path.back()) * laps);
    }
    const Between between = Between::at(along / whole, course.path.size());
    const Vec3& first = course.path.front();
    const Vectors to{between.of(&first.x, 3), between.of(&first.y, 3),
                     step.stage.planar ? zero() : between.of(&first.z, 3)};
    store(along, &script.along[lane]);
    store(to, script.on_path, lane);
    return to - from;
}

/// Makes the velocity from its own one, its path and its equations.
HWY_INLINE void weave(Page& page, Flyers& bullet, const Vectors& ahead, Floats speed, Floats seconds,
                      const Step& step) {
    const Course& course = *bullet.kind.course;
    const Frames frames = Frames::along(ahead, step.stage);
    Vectors local{speed, zero(), zero()};
    if (!course.path.empty()) {
        local = follow_path(page, bullet, frames, speed, step) * all(step.stage.clock.rate());
    }
    local.y = local.y + evaluate(course.sideways, seconds);
    local.z = local.z + evaluate(course.upward, seconds);
    bullet.velocity = frames.of(local);
    bullet.speed = length(bullet.velocity);
}

/// Its heading and its speed are kept apart, so it can stop, back away and go on as it faced.
void fly_steered(Page& page, const Step& step, const Targets& targets) {
    const Kind& kind = *page.kind;
    const BulletDef& def = *kind.def;
    Script& script = *page.script;
    for (std::size_t lane = 0; lane < page.count; lane += width) {
        const Words age = hn::Set(words, step.now) - hn::Load(words, &page.extras->since[lane]);
        const Floats seconds = (from_ticks(age) + all(0.5F)) * all(step.dt); // The middle of the step.
        Floats speed = def.speed_curve.is_on() ? sample(def.speed_curve, seconds) * load(&script.pace[lane])
                                               : load(&script.speed[lane]);
        Vectors ahead = load(script.ahead, lane);
        if (def.turn_curve.is_on()) {
            ahead = turned_about(ahead, all(kind.spin_axis),
                                 sample(def.turn_curve, seconds) * all(step.dt / 360.0F));
            ahead = ahead * (all(1.5F) - (dot(ahead, ahead) * all(0.5F))); // Or rounding would add up.
        }

        const Floats sign = pick(speed < zero(), all(-1.0F), all(1.0F));
        Flyers bullet{kind,
                      *page.extras,
                      lane,
                      age,
                      load(page.at(step.now), lane),
                      ahead * speed,
                      ahead * sign,
                      speed * sign,
                      load(&page.path[lane])};
        if (kind.homes) {
            home(bullet, targets, step.dt);
        }
        if (kind.has_forces) {
            accelerate(bullet, step.dt);
            limit_speed(bullet);
            bullet.heading =
                pick(bullet.speed > all(1.0e-5F), unit_or(bullet.velocity, bullet.heading), bullet.heading);
        }
        ahead = bullet.heading * sign;
        speed = bullet.speed * sign;
        store(ahead, script.ahead, lane);
        store(speed, &script.speed[lane]);

        if (kind.course != nullptr) {
            weave(page, bullet, ahead, speed, seconds, step);
        }
        Floats time = all(step.dt);
        if (kind.bounces) {
            time = time + (time * load(&script.owed[lane]));
            store(zero(), &script.owed[lane]);
        }
        move(page, bullet, time, step);
    }
}

void rescale_page(Page& page, std::uint32_t tick, float dt) {
    const Kind& kind = *page.kind;
    for (std::size_t lane = 0; lane < page.count; lane += width) {
        Floats scale = lesser(load(&page.script->size[lane]), all(kind.largest_size));
        if (kind.def->scale_curve.is_on()) {
            const Words age = hn::Set(words, tick) - hn::Load(words, &page.born[lane]);
            scale = scale * sample(kind.def->scale_curve, from_ticks(age) * all(dt));
        }
        float* radius = &page.extras->radius[lane];
        store(scale, &page.script->scale[lane]);
        store((kind.grows ? load(radius) : all(kind.def->radius)) * scale, radius);
    }
}

} // namespace

Vec3 turn_one(Vec3 from, Vec3 to, Angle limit) {
    const Vectors heading = turned(all(from), all(to), limit);
    return {hn::GetLane(heading.x), hn::GetLane(heading.y), hn::GetLane(heading.z)};
}

void fly_page(Page& page, const Stage& stage, const Targets& targets) {
    const Kind& kind = *page.kind;
    const Clock& clock = stage.clock;
    if (kind.flies_straight) {
        fly_straight(page, clock.now(), clock.dt());
    } else if (kind.is_steered) {
        fly_steered(page, {stage, clock.now(), clock.dt()}, targets);
    } else {
        fly_curved(page, {stage, clock.now(), clock.dt()}, targets);
    }
    if (kind.scales) {
        rescale_page(page, clock.now() + 1, clock.dt());
    }
}

} // namespace riposte::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace riposte {

HWY_EXPORT(fly_page);
HWY_EXPORT(turn_one);

Vec3 turn_toward(Vec3 from, Vec3 to, Angle limit) {
    return HWY_DYNAMIC_DISPATCH(turn_one)(from, to, limit);
}

void fly(Page& page, const Stage& stage, const Targets& targets) {
    HWY_DYNAMIC_DISPATCH(fly_page)(page, stage, targets);
}

void Targets::gather(const Stage& stage) {
    by_index.resize(std::max(stage.bodies.index_count(), 1U));
    by_index[0] = {};
    for (std::uint32_t index = 0; index < stage.bodies.index_count(); ++index) {
        const Body& body = stage.bodies.at(index);
        by_index[index] = {stage.confined(body.placed_aim()), body.generation,
                           unit_or(stage.confined(body.state.last_step), Vec3(0.0F))};
    }
}

} // namespace riposte
#endif
