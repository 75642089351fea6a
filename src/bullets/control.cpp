// What a host does to bullets between steps.

#include "bullets/bullet_system.hpp"
#include "bullets/look_ahead.hpp"
#include "bullets/volley.hpp"

#include <string>

namespace riposte {
namespace {

bool is_usable(const Muzzle& muzzle) {
    return within(muzzle.position) && within(muzzle.direction, std::numeric_limits<float>::max()) &&
           muzzle.direction != Vec3(0.0F);
}

const char* fault_of(const Shot& shot) {
    if (!is_usable(shot.muzzle) || !std::ranges::all_of(shot.more_muzzles, is_usable)) {
        return "a muzzle has no direction, or its position is not a number or is over 10,000 km from the "
               "origin";
    }
    if (!(shot.power >= 0.0F && shot.power <= 1.0e6F)) {
        return "its power is not between 0 and 1,000,000";
    }
    if (shot.side != Side::player && shot.side != Side::npc) {
        return "its side is neither player nor npc";
    }
    return shot.hold >= 0.0F ? nullptr : "its hold is negative or not a number";
}

Vec3Columns view_of(const PointColumns<page_size>& points) {
    return {points[0].data(), points[1].data(), points[2].data()};
}

} // namespace

Result<Volley> BulletSystem::fire(const Shot& shot) {
    Pool::Group* group = pool_.group(shot.bullet);
    if (group == nullptr) {
        return fail("shot", "the catalog has no bullet " + std::to_string(shot.bullet),
                    "look its id up with Catalog::find_bullet");
    }
    if (const char* fault = fault_of(shot)) {
        return fail("shot", fault);
    }
    if (group->kind.searches_at_launch) {
        stage_.level.refresh();
        stage_.bodies.refresh();
    }
    return launcher_.fire(shot, *group, between_steps_.events);
}

std::optional<BulletState> BulletSystem::state_of(BulletId id) {
    if (!pool_.contains(id)) {
        return {};
    }
    const Lane lane = pool_.lane(id);
    const Allegiance& allegiance = lane.allegiance();
    const std::uint32_t now = stage_.clock.now();
    return BulletState{.kind = lane.def().id,
                       .cast = allegiance.cast,
                       .owner = allegiance.owner,
                       .target = lane.target(),
                       .team = allegiance.team,
                       .position = lane.position(now),
                       .previous_position = lane.position(now - 1),
                       .velocity = lane.velocity(),
                       .radius = lane.radius(),
                       .age = static_cast<float>(lane.age(now)) * stage_.clock.dt(),
                       .path = lane.path(now, stage_.clock.dt())};
}

bool BulletSystem::steer(BulletId id, const Steering& steering) {
    if (!pool_.contains(id) || !within(steering.position.value_or(Vec3(0.0F))) ||
        !within(steering.velocity.value_or(Vec3(0.0F)), limits::speed) ||
        (steering.target && *steering.target && stage_.bodies.find(*steering.target) == nullptr)) {
        return false;
    }
    const Lane lane = pool_.lane(id);
    const std::uint32_t now = stage_.clock.now();
    if (steering.position) {
        lane.page.at(now).set(lane.index, stage_.confined(*steering.position));
        lane.page.at(now - 1).set(lane.index, stage_.confined(*steering.position));
    }
    if (steering.velocity) {
        const float path = lane.path(now, stage_.clock.dt());
        lane.page.velocity.set(lane.index, stage_.confined(*steering.velocity));
        lane.set_path(path, now, stage_.clock.dt());
    }
    if (steering.position || steering.velocity) {
        wake_unsteady(lane, now);
    }
    lane.set_target(steering.target.value_or(lane.target()));
    Allegiance& allegiance = lane.allegiance();
    allegiance.owner = steering.owner.value_or(allegiance.owner);
    allegiance.team = steering.team.value_or(allegiance.team);
    return true;
}

bool BulletSystem::remove(BulletId id) {
    const std::optional<BulletState> state = state_of(id);
    if (state) {
        between_steps_.events.ends.push_back(
            {0.0F, state->position, id, state->kind, state->cast, EndReason::removed, state->path});
        pool_.remove(pool_.lane(id));
    }
    return state.has_value();
}

void BulletSystem::set_catalog(Catalog catalog) {
    const std::uint32_t now = stage_.clock.now();
    const float dt = stage_.clock.dt();
    pool_.for_each_page([&](Page& page) {
        while (page.count > 0 && catalog.bullet(page.kind->def->id) == nullptr) {
            remove(pool_.id({page, page.count - 1}));
        }
    });
    pool_.tidy();

    struct Before {
        Page* page;
        const BulletDef* def;
        bool had_extras;
    };
    std::vector<Before> pages;
    pool_.for_each_page([&](Page& page) {
        pages.push_back({&page, page.kind->def, page.extras != nullptr});
        for (std::uint32_t index = 0; index < page.count; ++index) {
            page.path[index] = Lane{page, index}.path(now, dt);
        }
    });
    const Catalog old = std::exchange(stage_.catalog, std::move(catalog)); // The kinds still point into it.
    pool_.reload_kinds();

    for (const auto& [page, old_def, had_extras] : pages) {
        const BulletDef& def = *page->kind->def;
        const bool same_life = def.life == old_def->life && def.life_random == old_def->life_random;
        for (std::uint32_t index = 0; index < page->count; ++index) {
            const Lane lane{*page, index};
            lane.set_path(page->path[index], now, dt);
            if (page->extras && !had_extras) {
                const Vec3 heading = unit_or(lane.velocity(), stage_.forward());
                reset_extras(lane, stage_, heading, static_cast<std::uint32_t>(lane.allegiance().cast));
            } else if (page->extras && !same_life) {
                page->extras->life[index] = page->kind->life;
            }
        }
    }
    wake_all(pool_, now);
}

std::span<const BulletBatch> BulletSystem::batches() {
    const std::uint32_t now = stage_.clock.now();
    batches_.clear();
    pool_.for_each_page([&](const Page& page) {
        if (page.count > 0) {
            batches_.push_back({.kind = page.kind->def->id,
                                .count = page.count,
                                .position = view_of(page.at(now)),
                                .previous_position = view_of(page.at(now - 1)),
                                .velocity = view_of(page.velocity),
                                .radii = page.kind->grows ? page.extras->radius.data() : nullptr,
                                .constant_radius = page.kind->def->radius,
                                .indices = page.slot.data()});
        }
    });
    return batches_;
}

} // namespace riposte
