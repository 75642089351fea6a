#include "bullets/flight/follow.hpp"

namespace riposte {

Vec3 carrier_step(const Stage& stage, const Lane& lane) {
    const Body* carrier = lane.kind().is_carried ? stage.bodies.find(lane.rare().carrier) : nullptr;
    if (carrier == nullptr) {
        return lane.kind().is_carried && !lane.rare().carrier ? lane.rare().seat : Vec3(0.0F);
    }
    const Vec3 step =
        stage.confined(to_world(carrier->state.placed, lane.rare().seat)) - lane.rare().last_seat;
    const float most = lane.def().follow == Follow::target
                           ? lane.kind().rules->follow_target_speed * stage.clock.dt()
                           : 0.0F;
    return most > 0.0F && length(step) > most ? step * (most / length(step)) : step;
}

void carry(Workbench& bench, Page& page) {
    const std::uint32_t now = bench.stage.clock.now();
    for (std::uint32_t index = 0; index < page.count; ++index) {
        const Lane lane{page, index};
        Rare& rare = lane.rare();
        if (rare.carrier && bench.stage.bodies.find(rare.carrier) == nullptr) {
            bench.incidents.add(lane, Incident::Type::lost_carrier, {.fraction = 0.0F, .depth = unlimited});
        }
        const bool only_rides = lane.kind().is_orb || (lane.def().follow == Follow::target && rare.carrier);
        if (only_rides) {
            page.velocity.set(index, Vec3(0.0F));
            page.path[index] = 0.0F;
        }
        const Vec3 step = carrier_step(bench.stage, lane);
        rare.last_seat += step;
        page.at(now + 1).set(index, lane.position(only_rides ? now : now + 1) + step);
    }
}

void seek(Workbench& bench, Page& page) {
    const Stage& stage = bench.stage;
    const BulletDef::Seek& sight = page.kind->def->seek;
    const Angle widest = Angle::degrees(sight.yaw);
    const Angle steepest = Angle::degrees(sight.pitch);
    for (std::uint32_t index = 0; index < page.count; ++index) {
        const Lane lane{page, index};
        const Vec3 eye = lane.position(stage.clock.now() + 1);
        Vec3& facing = lane.rare().facing;
        if (const Body* carrier = stage.bodies.find(lane.rare().carrier)) {
            facing = stage.levelled(carrier->state.placed.rotation * stage.forward(), facing);
        }
        const auto sees = [&](Vec3 aim) {
            const Vec3 toward = unit_or(aim - eye, facing);
            const bool in_view =
                (sight.yaw == 180.0F || dot(stage.levelled(toward, facing), facing) >= widest.cos) &&
                (sight.pitch == 90.0F || std::abs(dot(toward, stage.yaw_axis())) <= steepest.sin);
            return in_view && (page.kind->surfaces == 0 || !bench.level.sweep({.from = eye, .to = aim}));
        };
        if (const BodyId enemy =
                stage.bodies.nearest_character(eye, sight.range, enemies_of(lane.allegiance()), sees)) {
            bench.incidents.add(lane, Incident::Type::sighting, {.fraction = 1.0F, .body = enemy});
        }
    }
}

} // namespace riposte
