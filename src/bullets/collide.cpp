#include "bullets/collide.hpp"

#include "bullets/look_ahead.hpp"

namespace riposte {

void collide_with_level(Workbench& bench, std::span<const Place> awake) {
    in_batches(awake.size(), [&](std::size_t first, std::size_t count) {
        const auto places = awake.subspan(first, count);
        bench.level.sweep(bench.steps_of(places), bench.contacts);
        std::array<Place, batch_size> missed; // NOLINT(*-member-init): filled as far as it is read.
        std::size_t misses = 0;
        for (std::size_t i = 0; i < count; ++i) {
            if (bench.contacts[i]) {
                bench.incidents.add(bench.pool.lane(places[i]), Incident::Type::level, bench.contacts[i]);
            } else {
                missed[misses++] = places[i];
            }
        }
        look_ahead(bench, {missed.data(), misses});
    });
}

void collide_with_bodies(Workbench& bench, std::span<const Place> near) {
    in_batches(near.size(), [&](std::size_t first, std::size_t count) {
        const auto places = near.subspan(first, count);
        for (std::size_t i = 0; i < count; ++i) {
            const Lane lane = bench.pool.lane(places[i]);
            const BulletDef& def = lane.def();
            BodyQuery& query = bench.queries[i];
            query = {enemies_of(bench.pool.allegiance(lane)),
                     def.pierce.characters || def.pierce.objects || def.hit.shared_list};
            query.filter.spared_team = def.hit.friendly_fire ? 0 : query.filter.spared_team;
        }
        for (const BodyTouch& found : bench.bodies.sweep(bench.steps_of(places), bench.queries, true)) {
            bench.incidents.add(bench.pool.lane(places[found.sweep]), Incident::Type::body,
                                bench.bodies.contact_of(found));
        }
    });
}

} // namespace riposte
