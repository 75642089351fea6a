// Firing, changing and viewing bullets.

#include "objects.hpp"

#include <riposte/limits.hpp>

namespace riposte::c {
namespace {

Shot shot_from(const RiposteShot& given, std::vector<Muzzle>& muzzles) {
    Shot shot{.bullet = given.bullet,
              .muzzle = from_c(given.muzzle),
              .owner = id_from<BodyId>(given.owner),
              .target = id_from<BodyId>(given.target),
              .team = optional_of(given.team),
              .mask = ~given.ignored_layers,
              .side = choice(given.side, Side::npc, "side"),
              .hold = given.hold,
              .power = value_or(given.power, 1.0F),
              .stat = optional_of(given.stat)};
    if (given.more_muzzle_count > 0) {
        shot.more_muzzles = fill_from_c(muzzles, need_array(given.more_muzzles, given.more_muzzle_count,
                                                            "more_muzzles", limits::live_bullets));
    }
    return shot;
}

std::optional<BodyId> optional_body(const RiposteBodyId* id) {
    return id != nullptr ? std::optional(id_from<BodyId>(*id)) : std::nullopt;
}

RiposteColumns columns(const Vec3Columns& of) {
    return {of.x, of.y, of.z};
}

RiposteBulletBatch batch_for_c(const BulletBatch& batch) {
    return {.kind = batch.kind,
            .count = batch.count,
            .position = columns(batch.position),
            .previous_position = columns(batch.previous_position),
            .velocity = columns(batch.velocity),
            .radii = batch.radii,
            .constant_radius = batch.constant_radius,
            .indices = batch.indices};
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
            .path = bullet.path};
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
        const Result<Volley> fired = self.world.fire(shot_from(need(shot, "shot"), self.muzzles));
        if (!fired) [[unlikely]] {
            need_row(self.world.catalog().bullet(shot->bullet), "bullet", shot->bullet);
            refuse(RIPOSTE_ERROR_INVALID, fired.error());
        }
        if (volley != nullptr) {
            const std::span ids = fill_to_c(self.bullet_ids, fired->bullets);
            *volley = {number(fired->cast), ids.data(), ids.size(), fired->dropped};
        }
    });
}

RiposteStatus riposte_release(RiposteWorld* world, RiposteCastId cast) {
    return call(__func__, [&] {
        if (!use(world).world.release(CastId{cast})) {
            refuse(RIPOSTE_ERROR_STALE, {"cast " + std::to_string(cast), "its trigger is not held"});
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
        const RiposteSteering& given = need(steering, "steering");
        if (in.steer(id, {.position = optional_from_c(given.position),
                          .velocity = optional_from_c(given.velocity),
                          .target = optional_body(given.target),
                          .owner = optional_body(given.owner),
                          .team = optional_of(given.team)})) {
            return RIPOSTE_OK;
        }
        return in.bullet(id) ? report(function, RIPOSTE_ERROR_INVALID, not_finite) : report_ended(function);
    });
}

RiposteStatus riposte_bullet_remove(RiposteWorld* world, RiposteBulletId bullet) {
    return call(__func__, [&, function = __func__] {
        return use(world).world.remove_bullet(id_from<BulletId>(bullet)) ? RIPOSTE_OK
                                                                         : report_ended(function);
    });
}

RiposteStatus riposte_bullets(RiposteWorld* world, const RiposteBulletBatch** batches, size_t* count) {
    return call(__func__, [&] {
        RiposteWorld& self = use(world);
        ArrayOutput(batches, count).give(fill(self.batches, self.world.bullets(), batch_for_c));
    });
}
