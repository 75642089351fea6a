// A page holds one kind, so its constants are the same in every lane and an unused feature is one
// predictable branch.

#include "bullets/flight.hpp"

#include <hwy/cache_control.h>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "bullets/flight.cpp"
#include <hwy/foreach_target.h>

#include "base/simd-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace riposte::HWY_NAMESPACE {
namespace {

HWY_INLINE Mask reached(Words age, Words ticks) {
    return hn::Not(hn::RebindMask(floats, age < ticks));
}

HWY_INLINE Vectors gather(const float* first, Ints offsets) {
    return {hn::GatherIndex(floats, first, offsets), hn::GatherIndex(floats, first + 1, offsets),
            hn::GatherIndex(floats, first + 2, offsets)};
}

/// As the scalar `turn_toward`.
HWY_INLINE Vectors turned(const Vectors& from, const Vectors& to, Angle limit) {
    const Vectors sideways = cross(cross(from, to), from);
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
    Words age;
    Vectors position, velocity, heading;
    Floats speed, path;
};

HWY_INLINE void home(Flyers& bullet, const Targets& targets) {
    const BulletDef::Homing& homing = bullet.kind.def->homing;
    Extras& extras = bullet.extras;
    const Targets::Target* table = targets.by_index.data();
    const Words last = hn::Set(words, static_cast<std::uint32_t>(targets.by_index.size() - 1));
    const Words index = hn::Min(hn::Load(words, &extras.target_index[bullet.lane]), last);
    const Ints offsets = hn::BitCast(ints, index * hn::Set(words, sizeof(Targets::Target) / sizeof(float)));
    const Words generation = hn::Load(words, &extras.target_generation[bullet.lane]);
    const Mask has_target =
        hn::RebindMask(floats, hn::And(hn::GatherIndex(words, &table->generation, offsets) == generation,
                                       hn::TestBit(generation, hn::Set(words, 1))));

    Vectors goal = gather(&table->point.x, offsets) + load(extras.aim_offset, bullet.lane);
    if (homing.lead_distance != 0.0F) {
        goal = goal + (gather(&table->ahead.x, offsets) * all(homing.lead_distance));
    }
    const Vectors offset = goal - bullet.position;
    const Floats distance = length(offset);
    const Mask has_begun = hn::And(has_target, bullet.path > all(homing.start_distance));
    Mask stops = distance < all(std::max(homing.stop_distance, skin_at_origin));
    if (bullet.kind.rules->homing_stops_for_good) {
        stops = hn::Or(hn::And(stops, has_begun), load(&extras.homing_stopped[bullet.lane]) > zero());
        store(pick(stops, all(1.0F), zero()), &extras.homing_stopped[bullet.lane]);
    }
    const Mask turns = hn::AndNot(stops, has_begun);
    const Vectors heading =
        turned(bullet.heading, offset * inverse_or_zero(distance), bullet.kind.turn_per_tick);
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
    const Words ticks = hn::Min(bullet.age, hn::Set(words, 1U << 30U)) + hn::Set(words, 1);
    const Floats seconds =
        (hn::ConvertTo(floats, hn::BitCast(ints, ticks)) * all(dt)) - all(bullet.kind.growth_delay);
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

/// A page is too short for the processor to learn its columns in time, so each fetches the next one's.
HWY_INLINE void fetch_lane(const Page& page, std::size_t lane) {
    constexpr std::size_t per_line = 64 / sizeof(float);
    if (lane % per_line == 0) {
        for (std::size_t axis = 0; axis < 3; ++axis) {
            hwy::Prefetch(&page.positions[0][axis][lane]);
            hwy::Prefetch(&page.positions[1][axis][lane]);
            hwy::Prefetch(&page.velocity[axis][lane]);
        }
        hwy::Prefetch(&page.born[lane]);
        hwy::Prefetch(&page.alarm[lane]);
    }
}

void fly_straight(Page& page, const Page& next_page, std::uint32_t now, float dt) {
    const auto& from = page.at(now);
    auto& to = page.at(now + 1);
    for (std::size_t lane = 0, count = page.count; lane < count; lane += width) {
        fetch_lane(next_page, lane);
        store(load(from, lane) + (load(page.velocity, lane) * all(dt)), to, lane);
    }
}

void fly_curved(Page& page, std::uint32_t now, float dt, const Targets& targets) {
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
                      hn::Set(words, now) - hn::Load(words, &page.born[lane]),
                      load(page.at(now), lane),
                      before,
                      heading,
                      speed,
                      load(&page.path[lane])};
        if (kind.homes) {
            home(bullet, targets);
        }
        accelerate(bullet, dt);
        limit_speed(bullet);
        const Floats radius = kind.grows ? grow(bullet, dt) : all(kind.def->radius);
        const Vectors to = bullet.position + (bullet.velocity * all(dt));
        store(bullet.velocity, page.velocity, lane);
        store(to, page.at(now + 1), lane);
        store(bullet.path + (bullet.speed * all(dt)), &page.path[lane]);

        store((bullet.velocity - before) * all(dt), extras.bend, lane);
        if (kind.looks_ahead) {
            wake_strays(page, lane, now, to, radius + all(kind.def->length));
        }
    }
}

} // namespace

void fly_page(Page& page, const Page& next_page, const Clock& clock, const Targets& targets,
              FlightLists& lists) {
    const Kind& kind = *page.kind;
    if (kind.flies_straight) {
        fly_straight(page, next_page, clock.now(), clock.dt());
    } else {
        fly_curved(page, clock.now(), clock.dt(), targets);
    }

    const Words next = hn::Set(words, clock.now() + 1);
    const Words next_alarm = hn::Set(words, Alarm{clock.now() + 1}.packed());
    const Words usual_life = hn::Set(words, kind.life);
    const std::uint32_t* lives = kind.def->life_random > 0.0F ? page.extras->life.data() : nullptr;
    const bool meets_level = kind.surfaces != 0;
    const bool is_mortal = kind.life != forever;
    auto [awake, expired] = lists;
    Words places = counting_from(page.first_place);
    for (std::size_t lane = 0, count = page.count; lane < count; lane += width) {
        const Mask used = first_lanes(count - lane);
        if (meets_level) {
            const Ints lateness = hn::BitCast(ints, next_alarm - hn::Load(words, &page.alarm[lane]));
            awake = append(awake, places, hn::And(used, hn::RebindMask(floats, lateness > hn::Zero(ints))));
        }
        if (is_mortal) {
            const Words life = lives != nullptr ? hn::Load(words, &lives[lane]) : usual_life;
            expired = append(expired, places,
                             hn::And(used, reached(next - hn::Load(words, &page.born[lane]), life)));
        }
        places = places + hn::Set(words, width);
    }
    lists = {awake, expired};
}

} // namespace riposte::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace riposte {

HWY_EXPORT(fly_page);

void fly(Page& page, const Page& next_page, const Clock& clock, const Targets& targets, FlightLists& lists) {
    HWY_DYNAMIC_DISPATCH(fly_page)(page, next_page, clock, targets, lists);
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
