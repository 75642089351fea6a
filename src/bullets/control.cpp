// What a host does to bullets between steps.

#include "bullets/bullet_system.hpp"
#include "bullets/contact/look_ahead.hpp"
#include "bullets/launch/volley.hpp"

#include <string>

namespace riposte {
namespace {

bool is_usable_power(float power) {
    return power >= 0.0F && power <= 1.0e6F;
}

bool is_usable_spin(float spin) {
    return std::abs(spin) <= 1.0e6F;
}

bool is_none_or_alive(const std::optional<BodyId>& body, const Stage& stage) {
    return !body || !*body || stage.bodies.find(*body) != nullptr;
}

bool is_usable_muzzle(const Muzzle& muzzle) {
    return within(muzzle.position) && within(muzzle.direction, std::numeric_limits<float>::max()) &&
           muzzle.direction != Vec3(0.0F);
}

const char* fault_of(const Shot& shot) {
    if (!is_usable_muzzle(shot.muzzle) || !std::ranges::all_of(shot.more_muzzles, is_usable_muzzle)) {
        return "a muzzle has no direction, or its position is not a number or is over 10,000 km from the "
               "origin";
    }
    if (!is_usable_power(shot.power)) {
        return "its power is not between 0 and 1,000,000";
    }
    if (shot.side != Side::player && shot.side != Side::npc) {
        return "its side is neither player nor npc";
    }
    if (shot.point && !within(*shot.point)) {
        return "its point is not a number, or is over 10,000 km from the origin";
    }
    if (shot.pattern != no_def &&
        !(is_usable_spin(shot.spin) && shot.start.after >= 0.0F && shot.start.distance >= 0.0F)) {
        return "its spin is not between -1,000,000 and 1,000,000, or its start time or distance is negative "
               "or not a number";
    }
    return shot.hold >= 0.0F ? nullptr : "its hold is negative or not a number";
}

tl::unexpected<Problem> lacks(const std::string& table, DefId id, const std::string& finder) {
    return fail("shot", "the catalog has no " + table + " " + std::to_string(id),
                "look its id up with Catalog::" + finder);
}

} // namespace

Result<Volley> BulletSystem::fire(const Shot& shot) {
    const bool is_pattern = shot.pattern != no_def;
    Pool::Group* group = is_pattern ? nullptr : pool_.group(shot.bullet);
    if (is_pattern && stage_.catalog.row<PatternDef>(shot.pattern) == nullptr) {
        return lacks("pattern", shot.pattern, "find<PatternDef>");
    }
    if (!is_pattern && group == nullptr) {
        return lacks("bullet", shot.bullet, "find_bullet");
    }
    if (shot.area != no_def && stage_.catalog.row<AreaDef>(shot.area) == nullptr) {
        return lacks("area", shot.area, "find<AreaDef>");
    }
    if (const char* fault = fault_of(shot)) {
        return fail("shot", fault);
    }
    if (is_pattern || group->kind.searches_at_launch) {
        stage_.level.refresh();
    }
    return [&] { // With one `return` of its own, the result is made in place. A copy would stall.
        Result<Volley> volley =
            is_pattern ? points_.fire(shot, between_steps_) : launcher_.fire(shot, *group, between_steps_);
        census_.note(volley->bullets);
        return volley;
    }();
}

bool BulletSystem::change_spawn_point(CastId cast, const SpawnPointChange& change) {
    return (!change.muzzle || is_usable_muzzle(*change.muzzle)) &&
           within(change.point.value_or(Vec3(0.0F))) && is_usable_spin(change.spin.value_or(0.0F)) &&
           is_none_or_alive(change.target, stage_) && points_.change(cast, change);
}

bool BulletSystem::is_firing(CastId cast) {
    const SpawnPoint* point = points_.find(cast);
    return launcher_.is_held(cast) || (point != nullptr && point->progress != SpawnPoint::Progress::done);
}

bool BulletSystem::is_usable(const Steering& steering) {
    const auto is_in = [](const std::optional<Vec3>& v, float limit) { return !v || within(*v, limit); };
    return is_in(steering.position, limits::coordinate) && is_in(steering.point, limits::coordinate) &&
           is_in(steering.velocity, limits::speed) && is_none_or_alive(steering.target, stage_) &&
           (!steering.direction || is_usable_muzzle({.direction = *steering.direction})) &&
           std::abs(steering.speed.value_or(0.0F)) <= limits::speed &&
           is_usable_power(steering.power.value_or(1.0F)) &&
           (!steering.kind || stage_.catalog.bullet(*steering.kind) != nullptr) &&
           (steering.area.value_or(no_def) == no_def ||
            stage_.catalog.row<AreaDef>(*steering.area) != nullptr);
}

bool BulletSystem::steer(BulletId id, const Steering& steering) {
    if (!pool_.contains(id) || !is_usable(steering)) {
        return false;
    }
    census_.note({&id, 1});
    if (steering.position || steering.velocity || steering.direction || steering.speed) {
        pool_.keep_marks(pool_.lane(id));
    }
    const Lane lane = steering.kind ? turn_into(pool_.lane(id), *steering.kind) : pool_.lane(id);
    const std::uint32_t now = stage_.clock.now();
    if (steering.position) {
        lane.page.at(now).set(lane.index, stage_.confined(*steering.position));
        lane.page.at(now - 1).set(lane.index, stage_.confined(*steering.position));
        wake_unsteady(lane, now);
    }
    if (steering.velocity || steering.direction || steering.speed) {
        redirect(lane, steering);
    }
    if (steering.target || steering.point) {
        lane.set_goal(steering.point ? Goal{point_target, stage_.confined(*steering.point)}
                                     : Goal{*steering.target});
        if (lane.page.script) {
            lane.notes().search = Notes::Search::over; // The host's choice stands.
        }
    }
    Allegiance& allegiance = lane.allegiance();
    allegiance.owner = steering.owner.value_or(allegiance.owner);
    allegiance.team = steering.team.value_or(allegiance.team);
    allegiance.power = steering.power.value_or(allegiance.power);
    allegiance.is_ghost = steering.collides.value_or(allegiance.is_ghost == 0) ? 0 : 1;
    if (steering.area) {
        const DefId area = pool_.keep_marks(lane).area = *steering.area;
        allegiance.mask = area == no_def ? all_layers : layer_bits(stage_.catalog.row<AreaDef>(area)->mask);
    }
    return true;
}

void BulletSystem::redirect(const Lane& lane, const Steering& steering) {
    const std::uint32_t now = stage_.clock.now();
    const float path = lane.path(now, stage_.clock.dt());
    const bool keeps_heading = lane.kind().keeps_heading();
    const float old_speed = length(lane.own_velocity());
    Vec3 velocity = stage_.confined(steering.velocity.value_or(lane.own_velocity()));
    if (steering.direction || steering.speed) {
        const Vec3 direction = steering.direction
                                   ? launcher_.usable({.direction = *steering.direction}).direction
                                   : unit_or(velocity, lane.heading());
        const float speed = steering.speed.value_or(length(velocity));
        velocity = direction * (std::abs(speed) < creep && !keeps_heading ? creep : speed);
        if (keeps_heading) {
            lane.page.script->ahead.set(lane.index, direction);
        }
    }
    lane.set_own_velocity(velocity);
    if (keeps_heading && (steering.velocity || steering.direction)) {
        lane.notes().wait.aimed = Vec3(0.0F);
    }
    if (keeps_heading && (steering.velocity || steering.speed)) { // Or its curve would undo the change.
        float& pace = lane.page.script->pace[lane.index];
        const float usual = pace != 0.0F && old_speed > 0.0F ? old_speed / std::abs(pace)
                                                             : std::abs(lane.kind().source->flight.speed);
        pace = usual > 0.0F ? std::min(length(velocity) / usual, 1000.0F) : pace;
    }
    lane.set_path(path, now, stage_.clock.dt());
    wake_unsteady(lane, now);
}

Lane BulletSystem::turn_into(const Lane& lane, DefId kind) {
    if (kind == lane.def().id) {
        return lane;
    }
    const std::uint32_t now = stage_.clock.now();
    const float path = lane.path(now, stage_.clock.dt());
    const std::uint32_t since =
        lane.kind().phase == BulletPhase::moving ? now : lane.page.extras->since[lane.index];
    const Lane turned = change_kind(pool_, lane, *pool_.group(kind, lane.kind().phase), stage_);
    turned.set_path(path, now, stage_.clock.dt());
    if (Extras* extras = turned.page.extras.get()) {
        extras->since[turned.index] = since;
        extras->life[turned.index] = pool_.group(kind)->kind.life;
    }
    if (Script* script = turned.page.script.get()) {
        turned.notes() = {.wait = turned.notes().wait, .rule_since = turned.age(now)};
        script->rule_due[turned.index] = 0;
        script->along[turned.index] = 0.0F;
        script->on_path.set(turned.index, Vec3(0.0F));
    }
    wake_unsteady(turned, now);
    return turned;
}

void BulletSystem::report_removal(const Lane& lane) {
    const std::uint32_t now = stage_.clock.now();
    between_steps_.ends.push_back({0.0F, lane.position(now), pool_.id(lane), lane.def().id,
                                   lane.allegiance().cast, EndReason::removed,
                                   lane.kind().waits ? 0.0F : lane.path(now, stage_.clock.dt())});
}

bool BulletSystem::remove(BulletId id) {
    if (!pool_.contains(id) || pool_.lane(id).kind().phase == BulletPhase::queued_for_removal) {
        return false;
    }
    const Lane lane = pool_.lane(id);
    report_removal(lane);
    if (lane.kind().has_farewell) {
        phases_.queue_for_removal(id, 0.0F, between_steps_);
    } else {
        pool_.remove(lane);
    }
    return true;
}

} // namespace riposte
