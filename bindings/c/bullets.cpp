// Firing, finding and changing bullets.

#include "objects.hpp"

#include <riposte/limits.hpp>

namespace riposte::c {
namespace {

static_assert(RIPOSTE_PHASE_QUEUED_FOR_REMOVAL == number(BulletPhase::queued_for_removal));

DefId name_or_none(const char* name) {
    return name != nullptr ? id_from_name(name) : no_def;
}

Shot shot_from(const RiposteShot& given, std::vector<Muzzle>& muzzles) {
    const auto more =
        need_array(given.more_muzzles, given.more_muzzle_count, "more_muzzles", limits::live_bullets);
    const RiposteStartWhen& start = given.start;
    return {.bullet = given.bullet,
            .muzzle = from_c(given.muzzle),
            .more_muzzles = fill_from_c(muzzles, more),
            .owner = id_from<BodyId>(given.owner),
            .target = id_from<BodyId>(given.target),
            .team = optional_of(given.team),
            .mask = ~given.ignored_layers,
            .side = choice(given.side, Side::npc, "side"),
            .hold = given.hold,
            .power = value_or(given.power, 1.0F),
            .stat = optional_of(given.stat),
            .area = value_or(given.area, no_def),
            .point = optional_from_c(given.point),
            .spin = given.spin,
            .start = {start.after, unless_zero(start.distance, unlimited), start.in_view,
                      name_or_none(start.signal)}};
}

void fire(RiposteWorld& self, const Shot& shot, RiposteVolley* volley) {
    const Result<Volley> fired = self.world.fire(shot);
    if (!fired) [[unlikely]] {
        if (shot.pattern == no_def) {
            need_row(self.world.catalog().bullet(shot.bullet), "bullet", shot.bullet);
        }
        refuse(RIPOSTE_ERROR_INVALID, fired.error());
    }
    if (volley != nullptr) {
        const std::span ids = fill_to_c(self.bullet_ids, fired->bullets);
        *volley = {number(fired->cast), ids.data(), ids.size(), fired->dropped};
    }
}

std::optional<BodyId> optional_body(const RiposteBodyId* id) {
    return id != nullptr ? std::optional(id_from<BodyId>(*id)) : std::nullopt;
}

Steering steering_from(const RiposteSteering& given) {
    return {.position = optional_from_c(given.position),
            .velocity = optional_from_c(given.velocity),
            .target = optional_body(given.target),
            .owner = optional_body(given.owner),
            .team = optional_of(given.team),
            .direction = optional_from_c(given.direction),
            .speed = optional_of(given.speed),
            .point = optional_from_c(given.point),
            .kind = optional_of(given.kind),
            .area = optional_of(given.area),
            .collides = optional_of(given.collides),
            .power = optional_of(given.power)};
}

BulletFilter filter_from(const RiposteBulletFilter* filter) {
    const RiposteBulletFilter given = value_or(filter, {});
    return {.kind = value_or(given.kind, no_def),
            .group = name_or_none(given.group),
            .area = value_or(given.area, no_def),
            .layers = ~given.ignored_layers,
            .cast = CastId{given.cast},
            .owner = id_from<BodyId>(given.owner),
            .team = optional_of(given.team),
            .centre = from_c(given.centre),
            .radius = value_or(given.radius, unlimited),
            .outside_view = given.outside_view};
}

RiposteBulletState state_for_c(const BulletState& bullet) {
    return {.kind = bullet.kind,
            .cast = number(bullet.cast),
            .owner = to_c(bullet.owner),
            .target = to_c(bullet.target),
            .team = bullet.team,
            .position = to_c(bullet.position),
            .previous_position = to_c(bullet.previous_position),
            .velocity = to_c(bullet.velocity),
            .radius = bullet.radius,
            .age = bullet.age,
            .path = bullet.path,
            .phase = number(bullet.phase),
            .speed = bullet.speed,
            .direction = to_c(bullet.direction),
            .rotation = bullet.rotation,
            .scale = bullet.scale,
            .spawn_position = to_c(bullet.spawn_position),
            .area = bullet.area,
            .collides = bullet.collides};
}

bool is_live(const World& world, BulletId id) {
    const std::optional<BulletState> bullet = world.bullet(id);
    return bullet && bullet->phase != BulletPhase::queued_for_removal;
}

/// Bullets end all the time, so asking for one that has is no cause for the cost of an exception.
RiposteStatus report_ended(const char* function) {
    return report(function, RIPOSTE_ERROR_STALE, "the bullet has ended, or was never in this world");
}

} // namespace
} // namespace riposte::c

using namespace riposte;
using namespace riposte::c;

RiposteStatus riposte_fire(RiposteWorld* world, const RiposteShot* shot, RiposteVolley* volley) {
    return call(__func__, [&] {
        RiposteWorld& self = use(world);
        fire(self, shot_from(need(shot, "shot"), self.muzzles), volley);
    });
}

RiposteStatus riposte_fire_pattern(RiposteWorld* world, RiposteDefId pattern, const RiposteShot* shot,
                                   RiposteVolley* volley) {
    return call(__func__, [&] {
        RiposteWorld& self = use(world);
        Shot made = shot_from(need(shot, "shot"), self.muzzles);
        need_row(self.world.catalog().row<PatternDef>(pattern), "pattern", pattern);
        made.bullet = no_def;
        made.pattern = pattern;
        fire(self, made, volley);
    });
}

RiposteStatus riposte_spawn_point_change(RiposteWorld* world, RiposteCastId cast,
                                         const RiposteSpawnPointChange* change) {
    return call(__func__, [&] {
        World& in = use(world).world;
        const auto& [muzzle, target, point, spin, paused] = need(change, "change");
        if (!in.change_spawn_point(CastId{cast},
                                   {optional_from_c(muzzle), optional_body(target), optional_from_c(point),
                                    optional_of(spin), optional_of(paused)})) {
            refuse_change("spawn point", cast, in.change_spawn_point(CastId{cast}, {}), not_finite);
        }
    });
}

RiposteStatus riposte_is_firing(RiposteWorld* world, RiposteCastId cast, bool* is_firing) {
    return call(__func__, [&] { need(is_firing, "is_firing") = use(world).world.is_firing(CastId{cast}); });
}

RiposteStatus riposte_release(RiposteWorld* world, RiposteCastId cast) {
    return call(__func__, [&] {
        if (!use(world).world.release(CastId{cast})) {
            refuse(RIPOSTE_ERROR_STALE, {"cast " + std::to_string(cast), "it is no longer firing"});
        }
    });
}

RiposteStatus riposte_bullet_state(RiposteWorld* world, RiposteBulletId bullet, RiposteBulletState* state) {
    return call(__func__, [&, function = __func__] {
        RiposteBulletState& output = need(state, "state");
        const std::optional<BulletState> found = use(world).world.bullet(id_from<BulletId>(bullet));
        if (!found) {
            return report_ended(function);
        }
        output = state_for_c(*found);
        return RIPOSTE_OK;
    });
}

RiposteStatus riposte_bullet_at(RiposteWorld* world, uint32_t index, RiposteBulletId* bullet) {
    return call(__func__, [&] { need(bullet, "bullet") = to_c(use(world).world.bullet_at(index)); });
}

RiposteStatus riposte_bullet_steer(RiposteWorld* world, RiposteBulletId bullet,
                                   const RiposteSteering* steering) {
    return call(__func__, [&, function = __func__] {
        World& in = use(world).world;
        const auto id = id_from<BulletId>(bullet);
        if (in.steer(id, steering_from(need(steering, "steering")))) {
            return RIPOSTE_OK;
        }
        return is_live(in, id) ? report(function, RIPOSTE_ERROR_INVALID,
                                        "a number is not finite or out of range, or the kind or the area is "
                                        "not in the catalog")
                               : report_ended(function);
    });
}

RiposteStatus riposte_bullet_remove(RiposteWorld* world, RiposteBulletId bullet) {
    return call(__func__, [&, function = __func__] {
        return use(world).world.remove_bullet(id_from<BulletId>(bullet)) ? RIPOSTE_OK
                                                                         : report_ended(function);
    });
}

RiposteStatus riposte_bullet_set_in_group(RiposteWorld* world, RiposteBulletId bullet, const char* group,
                                          bool is_member) {
    return call(__func__, [&] {
        World& in = use(world).world;
        const auto id = id_from<BulletId>(bullet);
        if (!in.set_in_group(id, id_from_name(need_text(group, "group")), is_member)) {
            refuse_change("bullet", bullet, is_live(in, id),
                          "live bullets have joined or left too many groups");
        }
    });
}

RiposteStatus riposte_bullet_is_in_group(RiposteWorld* world, RiposteBulletId bullet, const char* group,
                                         bool* is_member) {
    return call(__func__, [&, function = __func__] {
        const World& in = use(world).world;
        const auto id = id_from<BulletId>(bullet);
        if (!in.bullet(id)) {
            return report_ended(function);
        }
        need(is_member, "is_member") = in.is_in_group(id, id_from_name(need_text(group, "group")));
        return RIPOSTE_OK;
    });
}

RiposteStatus riposte_bullets_find(RiposteWorld* world, const RiposteBulletFilter* filter,
                                   const RiposteBulletId** bullets, size_t* count) {
    return call(__func__, [&] {
        RiposteWorld& self = use(world);
        ArrayOutput(bullets, count)
            .give(fill_to_c(self.found_ids, self.world.find_bullets(filter_from(filter))));
    });
}

RiposteStatus riposte_bullets_clear(RiposteWorld* world, const RiposteBulletFilter* filter, uint32_t* count) {
    return call(__func__, [&] { give(count, use(world).world.clear_bullets(filter_from(filter))); });
}

RiposteStatus riposte_bullets_launch(RiposteWorld* world, const RiposteBulletFilter* filter,
                                     uint32_t* count) {
    return call(__func__, [&] { give(count, use(world).world.launch_bullets(filter_from(filter))); });
}

RiposteStatus riposte_bullets_signal(RiposteWorld* world, const char* signal,
                                     const RiposteBulletFilter* filter, uint32_t* count) {
    return call(__func__, [&] {
        give(count, use(world).world.signal(id_from_name(need_text(signal, "signal")), filter_from(filter)));
    });
}
