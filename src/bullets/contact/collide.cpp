#include "bullets/contact/collide.hpp"

#include "bullets/contact/look_ahead.hpp"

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

/// One sweep with the farthest distance finds all who may be grazed. Those with a nearer one take another.
void find_grazes(Workbench& bench, std::span<const Place> places) {
    const float farthest = bench.field.farthest_graze();
    if (farthest == 0.0F) {
        return;
    }
    const auto report = [&](std::uint32_t sweep, const BodyTouch& found) {
        bench.incidents.add(bench.pool.lane(places[sweep]), Incident::Type::graze,
                            bench.bodies.contact_of(found));
    };
    const auto graze_of = [&](const BodyTouch& found) {
        return bench.field.graze_of(bench.stage.bodies.id_at(found.body));
    };
    for (std::size_t i = 0; i < places.size(); ++i) {
        bench.sweeps.radius[i] = bench.pool.lane(places[i]).radius() + farthest;
        bench.queries[i].wants_all = bench.queries[i].only_grazers = true;
    }
    std::vector<BodyTouch>& maybe = bench.maybe_grazed;
    maybe.clear();
    for (const BodyTouch& found : bench.bodies.sweep(bench.sweeps, bench.queries, true)) {
        if (graze_of(found) == farthest) {
            report(found.sweep, found);
        } else {
            maybe.push_back(found);
        }
    }
    in_batches(maybe.size(), [&](std::size_t first, std::size_t count) {
        Sweeps& again = bench.graze_sweeps;
        again.clear();
        std::array<std::uint32_t, batch_size> bodies{};
        for (const BodyTouch& found : std::span(maybe).subspan(first, count)) {
            const std::uint32_t i = again.add(bench.sweeps, found.sweep);
            again.radius[i] = bench.pool.lane(places[found.sweep]).radius() + graze_of(found);
            bench.queries[i] = {};
            bodies[i] = found.body;
        }
        for (const BodyTouch& found :
             bench.bodies.sweep(again, bench.queries, true, {}, std::span(bodies).first(count))) {
            report(maybe[first + found.sweep].sweep, found);
        }
    });
}

} // namespace riposte
