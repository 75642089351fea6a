#include "bullets/contact/repel.hpp"

#include "bullets/flight/follow.hpp"

namespace riposte {
namespace {

std::uint32_t layer_of(Repels repels) {
    return 1U << static_cast<std::uint32_t>(repels);
}

/// The layers of those that repel it.
std::uint32_t mask_of(const BulletDef::Repel& bullet) {
    return (bullet.is_physical ? layer_of(Repels::physical) : 0) |
           (bullet.is_dark ? layer_of(Repels::dark) : 0) |
           (bullet.repels == Repels::nothing ? layer_of(Repels::everything) : 0);
}

/// Equal only for friends, and for most of them: its team, or else its owner, or else its cast.
std::uint64_t party_of(const Allegiance& one) {
    if (one.team != 0) {
        return one.team;
    }
    // A real body's generation is odd.
    return one.owner.generation % 2 == 1 ? (std::uint64_t{one.owner.generation} << 32U) | one.owner.index
                                         : (std::uint64_t{2} << 32U) | static_cast<std::uint32_t>(one.cast);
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
    ++round_;
    layers_ = 0;
    bounds_.clear();
    for (const Repeller& repeller : repellers_) {
        layers_ |= layer_of(repeller.repels);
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
    return (mask_of(kind.def->repel) & layers_) != 0;
}

bool RepelSweeper::repels(std::uint32_t index, std::uint32_t sweep) const {
    const Lane lane = bench_.pool.lane(places_[sweep]);
    const Repeller& by = all_->repellers_[index];
    return (mask_of(lane.def().repel) & layer_of(by.repels)) != 0 &&
           !are_friends(lane.allegiance(), by.allegiance);
}

void RepelSweeper::find_firsts() {
    const Sweeps& sweeps = bench_.steps_of(places_);
    rays_.aim(sweeps);
    movers_.take(sweeps);
    std::fill_n(firsts_.begin(), sweeps.count, Contact{});
    const auto report = [&](const Pair& pair, const Touch& touch) {
        take({touch, pair.sweep, pair.owner, 0});
    };
    heap_.share(sweeps.count, [&](std::uint32_t first, std::uint32_t end) {
        walk_.add_each(first, end, all_->tree_.view());
        walk_.for_each_item([&](const Probe& probe, std::uint32_t index) {
            if (!heap_.takes_over(probe.sweep) && repels(index, probe.sweep)) {
                pairs_.next().set_capsule(all_->repellers_[index].capsule);
                pairs_.add(movers_, {probe.sweep, index, 0}, report);
            }
        });
    });
    pairs_.flush(report);
    heap_.finish(sweeps.count);
}

void RepelSweeper::collide(const Repellers& repellers, std::span<const Place> near) {
    all_ = &repellers;
    in_batches(near.size(), [&](std::size_t first, std::size_t size) {
        places_ = near.subspan(first, size);
        find_firsts();
        for (std::size_t i = 0; i < size; ++i) {
            if (Contact& contact = firsts_[i]) {
                const Allegiance& by = repellers.repellers_[contact.part].allegiance;
                contact.body = by.owner;
                contact.part = by.team;
                contact.depth = unlimited; // A shield comes before whatever else is touched at that moment.
                bench_.incidents.add(bench_.pool.lane(places_[i]), Incident::Type::repel, contact);
            }
        }
    });
}

bool RepelSweeper::take(const BodyTouch& found) {
    Contact& best = firsts_[found.sweep];
    if (std::pair(found.touch.fraction, found.body) < std::pair(best.fraction, best.part)) {
        found.touch.copy_to(best);
        best.part = found.body;
        rays_.end[found.sweep] = std::min(rays_.end[found.sweep], best.fraction);
    }
    return false;
}

void RepelSweeper::list_shapes(std::vector<HeapTree::Node>& shapes) const {
    Pairs pairs;
    for (std::uint32_t index = 0; index < count(); ++index) {
        const Repeller& repeller = all_->repellers_[index];
        pairs.set_capsule(repeller.capsule);
        shapes.push_back(
            {pairs.next_obstacle(), {party_of(repeller.allegiance), layer_of(repeller.repels)}, index, 0});
    }
}

bool RepelSweeper::is_wanted(std::uint32_t sweep, const HeapTree::Node& node) const {
    const Lane lane = bench_.pool.lane(places_[sweep]);
    return node.is_group() ? node.company.may_pass(mask_of(lane.def().repel), party_of(lane.allegiance()))
                           : repels(node.body, sweep);
}

} // namespace riposte
