#include "bullets/contact/repel.hpp"

#include "bullets/flight/follow.hpp"

namespace riposte {
namespace {

bool is_repelled(const BulletDef::Repel& bullet, Repels by) {
    return (by == Repels::physical && bullet.is_physical) || (by == Repels::dark && bullet.is_dark) ||
           (by == Repels::everything && bullet.repels == Repels::nothing);
}

bool are_friends(const Allegiance& one, const Allegiance& other) {
    return one.cast == other.cast || spares(one.team, other.team) || (one.owner && one.owner == other.owner);
}

} // namespace

void Repellers::gather(const Stage& stage, Pool& pool, float usual_reach) {
    pool.for_each_page([](const Kind& kind) { return kind.def->repel.repels != Repels::nothing; },
                       [&](Page& page) {
                           const Repels repels = page.kind->def->repel.repels;
                           for (std::uint32_t index = 0; index < page.count; ++index) {
                               const Lane lane{page, index};
                               const Vec3 from = lane.position(stage.clock.now());
                               const Vec3 to =
                                   from + (lane.velocity() * stage.clock.dt()) + carrier_step(stage, lane);
                               add({{from, from + lane.tail(stage.clock.now()), to,
                                     to + lane.tail(stage.clock.now() + 1), lane.radius()},
                                    lane.allegiance(),
                                    repels});
                           }
                       });
    present_.clear();
    bounds_.clear();
    for (const Repeller& repeller : repellers_) {
        if (std::ranges::find(present_, repeller.repels) == present_.end()) {
            present_.push_back(repeller.repels);
        }
        Box bounds;
        const auto& [start_a, start_b, end_a, end_b, radius] = repeller.capsule;
        for (const Vec3 end : {start_a, start_b, end_a, end_b}) {
            bounds.add(end);
        }
        bounds_.push_back(bounds.grown(radius));
    }
    if (!repellers_.empty()) {
        tree_.build(bounds_);
        occupancy_.build(bounds_, usual_reach);
    }
}

bool Repellers::may_repel(const Kind& kind) const {
    return std::ranges::any_of(present_, [&](Repels by) { return is_repelled(kind.def->repel, by); });
}

void Repellers::collide(Workbench& bench, Scratch& scratch, std::span<const Place> near) const {
    in_batches(near.size(), [&](std::size_t first, std::size_t count) {
        const auto places = near.subspan(first, count);
        const Sweeps& sweeps = bench.steps_of(places);
        scratch.rays.aim(sweeps);
        scratch.movers.take(sweeps);
        // The first repeller of each; of equals, the first in the list.
        std::fill_n(scratch.firsts.begin(), count, Contact{});
        const auto report = [&](const Pair& pair, const Touch& touch) {
            Contact& best = scratch.firsts[pair.sweep];
            if (std::pair(touch.fraction, pair.part) < std::pair(best.fraction, best.part)) {
                touch.copy_to(best);
                best.part = pair.part;
                scratch.rays.end[pair.sweep] = touch.fraction;
            }
        };
        scratch.walk.add_each(0, sweeps.count, tree_.view());
        scratch.walk.for_each_item([&](const Probe& probe, std::uint32_t index) {
            const Lane lane = bench.pool.lane(places[probe.sweep]);
            const Repeller& by = repellers_[index];
            if (is_repelled(lane.def().repel, by.repels) && !are_friends(lane.allegiance(), by.allegiance)) {
                scratch.pairs.next().set_capsule(by.capsule);
                scratch.pairs.add(scratch.movers, {probe.sweep, 0, index}, report);
            }
        });
        scratch.pairs.flush(report);

        for (std::size_t i = 0; i < count; ++i) {
            if (Contact& contact = scratch.firsts[i]) {
                const Allegiance& by = repellers_[contact.part].allegiance;
                contact.body = by.owner;
                contact.part = by.team;
                contact.depth = unlimited; // A shield comes before whatever else is touched at that moment.
                bench.incidents.add(bench.pool.lane(places[i]), Incident::Type::repel, contact);
            }
        }
    });
}

} // namespace riposte
