#include "bullets/repel.hpp"

#include "bullets/follow.hpp"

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
    repellers_.clear();
    present_.clear();
    bounds_.clear();
    pool.for_each_page([&](Page& page) {
        const Repels repels = page.kind->def->repel.repels;
        if (repels == Repels::nothing) {
            return;
        }
        if (std::ranges::find(present_, repels) == present_.end()) {
            present_.push_back(repels);
        }
        for (std::uint32_t index = 0; index < page.count; ++index) {
            const Lane lane{page, index};
            const Vec3 from = lane.position(stage.clock.now());
            const Vec3 to = from + (lane.velocity() * stage.clock.dt()) + carrier_step(stage, lane);
            repellers_.push_back(
                {capsule_obstacle(from, from, to, to, lane.radius()), pool.allegiance(lane), repels});
            bounds_.push_back(Box{glm::min(from, to), glm::max(from, to)}.grown(lane.radius()));
        }
    });
    if (!repellers_.empty()) {
        tree_.build(bounds_);
        occupancy_.build(bounds_, usual_reach);
    }
}

Place* Repellers::select(const Page& page, std::uint32_t now, Place* out) const {
    const bool has_enemy =
        std::ranges::any_of(present_, [&](Repels by) { return is_repelled(page.kind->def->repel, by); });
    return has_enemy ? occupancy_.select(steps_of(page, now), page.first_place, out) : out;
}

void Repellers::collide(Workbench& bench, Scratch& scratch, std::span<const Place> near) const {
    in_batches(near.size(), [&](std::size_t first, std::size_t count) {
        const auto places = near.subspan(first, count);
        const auto sweeps = bench.steps_of(places);
        // The first repeller of each; of equals, the first in the pool.
        std::fill_n(bench.contacts.begin(), count, Contact{});
        const auto report = [&](const Scratch::Pair& pair, const Touch& touch) {
            Contact& best = bench.contacts[pair.sweep];
            if (std::pair(touch.fraction, pair.repeller) < std::pair(best.fraction, best.part)) {
                best = touch.contact();
                best.part = pair.repeller;
            }
        };
        for (std::uint32_t i = 0; i < count; ++i) {
            scratch.rays[i] = Ray(sweeps[i]);
            scratch.walk.add({&scratch.rays[i], tree_.view(), i, 0});
        }
        scratch.walk.for_each_item([&](const Probe& probe, std::uint32_t index) {
            const Lane lane = bench.pool.lane(places[probe.sweep]);
            const Repeller& repeller = repellers_[index];
            if (is_repelled(lane.def().repel, repeller.repels) &&
                !are_friends(bench.pool.allegiance(lane), repeller.allegiance)) {
                scratch.pairs.add(Mover(sweeps[probe.sweep]), repeller.sphere, {probe.sweep, index}, report);
            }
        });
        scratch.pairs.flush(report);

        for (std::size_t i = 0; i < count; ++i) {
            if (Contact& contact = bench.contacts[i]) {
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
