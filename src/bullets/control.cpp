// What a host does to bullets between steps.

#include "bullets/bullet_system.hpp"
#include "bullets/look_ahead.hpp"
#include "bullets/volley.hpp"

#include <string>

namespace riposte {
namespace {

/// The speed of a bullet that the host has stopped, if its velocity is all that holds its direction.
constexpr float creep = 4.0e-9F;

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

Vec3Columns view_of(const PointColumns<page_size>& points) {
    return {points[0].data(), points[1].data(), points[2].data()};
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
        stage_.bodies.refresh_for_search();
    }
    return is_pattern ? points_.fire(shot, between_steps_) : launcher_.fire(shot, *group, between_steps_);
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

std::optional<BulletState> BulletSystem::state_of(BulletId id) {
    if (!pool_.contains(id)) {
        return {};
    }
    const Lane lane = pool_.lane(id);
    const Allegiance& allegiance = lane.allegiance();
    const std::uint32_t now = stage_.clock.now();
    const Vec3 direction = lane.direction(now);
    const float speed = length(lane.own_velocity());
    const bool creeps = !lane.kind().keeps_heading() && speed < 2.0F * creep;
    return BulletState{.kind = lane.def().id,
                       .cast = allegiance.cast,
                       .owner = allegiance.owner,
                       .target = lane.target(),
                       .team = allegiance.team,
                       .position = lane.position(now),
                       .previous_position = lane.position(now - 1),
                       .velocity = creeps ? Vec3(0.0F) : lane.velocity(),
                       .radius = lane.radius(),
                       .age = lane.kind().phase == BulletPhase::inactive
                                  ? 0.0F
                                  : static_cast<float>(lane.age(now)) * stage_.clock.dt(),
                       .path = lane.kind().waits ? 0.0F : lane.path(now, stage_.clock.dt()),
                       .phase = lane.kind().phase,
                       .speed = creeps ? 0.0F : speed,
                       .direction = direction,
                       .rotation = stage_.planar ? degrees_of(direction.x, direction.y)
                                                 : degrees_of(direction.z, direction.x),
                       .scale = lane.scale(),
                       .spawn_position = pool_.marks(lane).origin,
                       .area = pool_.marks(lane).area,
                       .collides = allegiance.is_ghost == 0};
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

void BulletSystem::set_catalog(Catalog catalog) {
    const std::uint32_t now = stage_.clock.now();
    const float dt = stage_.clock.dt();
    pool_.for_each_page([&](Page& page) {
        while (page.count > 0 && catalog.bullet(page.kind->def->id) == nullptr) {
            if (page.kind->phase != BulletPhase::queued_for_removal) {
                report_removal({page, page.count - 1});
            }
            pool_.remove({page, page.count - 1});
        }
    });
    pool_.tidy();

    struct Before {
        Page* page;
        const BulletDef* def;
        Former former;
    };
    std::vector<Before> pages;
    pool_.for_each_page([&](Page& page) {
        pages.push_back({&page, page.kind->source, Former::of(page)});
        for (std::uint32_t index = 0; index < page.count; ++index) {
            pool_.keep_marks({page, index});
            page.path[index] = Lane{page, index}.path(now, dt);
        }
    });
    const Catalog old = std::exchange(stage_.catalog, std::move(catalog)); // The kinds still point into it.
    pool_.reload_kinds();

    for (const auto& [page, old_def, former] : pages) {
        const BulletDef& def = *page->kind->source;
        const std::uint32_t life = pool_.group(def.id)->kind.life;
        const bool same_life = def.life == old_def->life && def.life_random == old_def->life_random;
        for (std::uint32_t index = 0; index < page->count; ++index) {
            const Lane lane{*page, index};
            lane.set_path(page->path[index], now, dt);
            refit(lane, former, stage_);
            if (page->extras && !same_life) {
                page->extras->life[index] = life;
            }
            if (page->script) {
                page->script->rule_due[index] = 0;
            }
        }
    }
    wake_all(pool_, now);
}

std::span<const BulletBatch> BulletSystem::batches() {
    const std::uint32_t now = stage_.clock.now();
    batches_.clear();
    pool_.for_each_page([&](const Page& page) {
        const Kind& kind = *page.kind;
        if (page.count > 0 && kind.phase != BulletPhase::inactive) {
            batches_.push_back(
                {.kind = page.kind->def->id,
                 .count = page.count,
                 .position = view_of(page.at(now)),
                 .previous_position = view_of(page.at(now - 1)),
                 .velocity = view_of(page.velocity),
                 .radii = kind.grows || kind.scales ? page.extras->radius.data() : nullptr,
                 .constant_radius = page.kind->def->radius,
                 .indices = page.slot.data(),
                 .def = kind.source,
                 .phase = kind.phase,
                 .length = kind.def->length,
                 .born = page.born.data(),
                 .since = page.extras ? page.extras->since.data() : page.born.data(),
                 .scales = kind.scales ? page.script->scale.data() : nullptr,
                 .heading = view_of(kind.keeps_heading() && kind.course == nullptr ? page.script->ahead
                                                                                   : page.velocity)});
        }
    });
    return batches_;
}

std::span<const Beam> BulletSystem::beams() {
    live_beams_.clear();
    std::ranges::copy_if(beams_, std::back_inserter(live_beams_), [&](const Beam& beam) {
        return pool_.contains(beam.bullet) && pool_.lane(beam.bullet).kind().is_laser &&
               pool_.lane(beam.bullet).def().id == beam.kind;
    });
    return live_beams_;
}

} // namespace riposte
