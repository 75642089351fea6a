// What a host reads of bullets between steps.

#include "bullets/bullet_system.hpp"

namespace riposte {
namespace {

Vec3Columns view_of(const PointColumns<page_size>& points) {
    return {points[0].data(), points[1].data(), points[2].data()};
}

} // namespace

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
