#include "bullets/collide.hpp"

#include "bullets/look_ahead.hpp"

namespace riposte {

void collide_with_level(Workbench& bench, std::span<Place> awake) {
    const auto at_risk = look_ahead(bench, awake);
    in_batches(at_risk.size(), [&](std::size_t first, std::size_t count) {
        const auto places = at_risk.subspan(first, count);
        for (const std::uint32_t i : bench.level.sweep(bench.steps_of(places))) {
            bench.pool.fetch_record(places[i]);
            bench.incidents.add(bench.pool.lane(places[i]), Incident::Type::level, bench.level.contact(i));
        }
    });
}

void collide_with_bodies(Workbench& bench, std::span<const Place> near) {
    in_batches(near.size(), [&](std::size_t first, std::size_t count) {
        const auto places = near.subspan(first, count);
        for (std::size_t i = 0; i < count; ++i) {
            const Lane lane = bench.pool.lane(places[i]);
            const BulletDef& def = lane.def();
            bench.queries[i] = {victims_of(lane),
                                def.pierce.characters || def.pierce.objects || def.hit.shared_list};
        }
        for (const BodyTouch& found : bench.bodies.sweep(bench.steps_of(places), bench.queries, true)) {
            bench.incidents.add(bench.pool.lane(places[found.sweep]), Incident::Type::body,
                                bench.bodies.contact_of(found));
        }
        find_grazes(bench, places);
    });
}

void find_grazes(Workbench& bench, std::span<const Place> places) {
    for (const float distance : bench.field.graze_distances()) {
        for (std::size_t i = 0; i < places.size(); ++i) {
            bench.sweeps.radius[i] = bench.pool.lane(places[i]).radius() + distance;
            bench.queries[i].wants_all = true;
        }
        for (const BodyTouch& found : bench.bodies.sweep(bench.sweeps, bench.queries, true)) {
            if (const Contact contact = bench.bodies.contact_of(found);
                bench.field.graze_of(contact.body) == distance) {
                bench.incidents.add(bench.pool.lane(places[found.sweep]), Incident::Type::graze, contact);
            }
        }
    }
}

} // namespace riposte
