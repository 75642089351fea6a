#include "bullets/flight/crawl.hpp"

namespace riposte {
namespace {

static_assert(page_size <= batch_size);

/// Enough to reach a wall, follow it and settle in a corner.
constexpr int most_slides = 3;

/// Moves one page's crawlers. Each pass sweeps all of them that still have some way to go.
class Crawl {
public:
    Crawl(Workbench& bench, Page& page)
        : bench_(bench), page_(page), to_(page.at(bench.stage.clock.now() + 1)),
          steepest_(Angle::degrees(page.kind->rules->crawl_max_slope)) {}

    void slide() {
        const std::uint32_t now = bench_.stage.clock.now();
        std::size_t count = page_.count;
        for (std::uint32_t index = 0; index < count; ++index) {
            const Lane lane{page_, index};
            legs_[index] = {index, bench_.stage.clock.dt(),
                            sweep_of(lane, lane.position(now), lane.position(now + 1))};
        }
        for (int pass = 0; pass < most_slides && count > 0; ++pass) {
            sweep_legs(count);
            std::size_t still_going = 0;
            for (std::uint32_t i = 0; i < count; ++i) {
                const Lane lane{page_, legs_[i].lane};
                const Contact& contact = bench_.level.contact(i);
                if (!contact) {
                    to_.set(lane.index, legs_[i].sweep.to);
                } else if (stop_at(lane, legs_[i].sweep, contact)) {
                    const Vec3 normal = normal_for(lane, contact.normal);
                    turn(lane, normal);
                    const float time_left = legs_[i].time * (1.0F - contact.fraction);
                    const Vec3 from = to_.get(lane.index);
                    const Vec3 rest = bench_.stage.confined(across(lane.velocity(), normal) * time_left);
                    legs_[still_going++] = {lane.index, time_left, sweep_of(lane, from, from + rest)};
                }
            }
            count = still_going;
        }
    }

    /// Brings those that were on the ground down to where it falls away. At a ledge they fly on.
    void cling() {
        std::size_t count = 0;
        for (std::uint32_t index = 0; index < page_.count; ++index) {
            if (const Lane lane{page_, index}; lane.rare().is_grounded != 0) {
                const Vec3 at = to_.get(index);
                const float run = distance(lane.position(bench_.stage.clock.now()), at);
                const float drop =
                    (run * steepest_.sin / steepest_.cos) + (8.0F * skin_of(sweep_of(lane, at, at)));
                legs_[count++] = {index, 0.0F, sweep_of(lane, at, at - (up * drop))};
            }
        }
        sweep_legs(count);
        for (std::uint32_t i = 0; i < count; ++i) {
            const Lane lane{page_, legs_[i].lane};
            const Contact& contact = bench_.level.contact(i);
            lane.rare().is_grounded = 0;
            if (contact && is_ground(contact.normal) && stop_at(lane, legs_[i].sweep, contact)) {
                turn(lane, contact.normal);
            }
        }
    }

private:
    /// A stretch of one crawler's step.
    struct Leg {
        std::uint32_t lane = 0;
        float time = 0.0F;
        Sweep sweep;
    };

    [[nodiscard]] Sweep sweep_of(const Lane& lane, Vec3 from, Vec3 to) const {
        return {from, to, lane.radius(), lane.tail(bench_.stage.clock.now()), lane.kind().surfaces};
    }

    void sweep_legs(std::size_t count) {
        bench_.sweeps.clear();
        for (const Leg& leg : std::span(legs_).first(count)) {
            bench_.sweeps.add(leg.sweep);
        }
        bench_.level.sweep(bench_.sweeps);
    }

    /// From the ground, a slope that is too steep is met as an upright wall, so that it is not climbed.
    [[nodiscard]] Vec3 normal_for(const Lane& lane, Vec3 normal) const {
        const bool is_steep_slope = normal.y > 0.0F && !is_ground(normal) && lane.rare().is_grounded != 0;
        return is_steep_slope ? unit_or({normal.x, 0.0F, normal.z}, normal) : normal;
    }

    [[nodiscard]] bool is_ground(Vec3 normal) const { return normal.y >= steepest_.cos; }

    /// Ends the step just clear of the contact. False if the bullet ends there too.
    bool stop_at(const Lane& lane, const Sweep& sweep, Contact contact) {
        const Vec3 reached = sweep.from + ((sweep.to - sweep.from) * contact.fraction);
        to_.set(lane.index, bench_.stage.confined(
                                reached + (contact.normal * (contact.depth + (2.0F * skin_of(sweep))))));
        if (contact.material.liquid == Liquid::none) {
            return true;
        }
        contact.fraction = 1.0F;
        lane.rare().is_grounded = 0;
        bench_.incidents.add(lane, Incident::Type::level, contact);
        return false;
    }

    void turn(const Lane& lane, Vec3 normal) {
        const Vec3 velocity = lane.velocity();
        const Vec3 along = bench_.stage.confined(across(velocity, normal));
        const float speed = length(velocity);
        // What is left of a head-on meeting is rounding, not a direction.
        const Vec3 tangent =
            dot(along, along) > 1.0e-8F * speed * speed ? unit_or(along, Vec3(0.0F)) : Vec3(0.0F);
        if (!is_ground(normal)) {
            const Vec3 kept = lane.heading() * (lane.def().wall_persistence / 100.0F);
            lane.set_own_velocity(unit_or(tangent + kept, Vec3(0.0F)) * speed);
            return;
        }
        // A landing keeps its speed. After that, gravity's pull into the ground must not become speed along
        // it.
        lane.set_own_velocity(lane.rare().is_grounded != 0 ? along : tangent * speed);
        lane.rare().is_grounded = 1;
    }

    Workbench& bench_;
    Page& page_;
    PointColumns<page_size>& to_;
    Angle steepest_;
    std::array<Leg, page_size> legs_;
};

} // namespace

void crawl(Workbench& bench, Page& page) {
    const std::uint32_t now = bench.stage.clock.now();
    const auto count_steps_as_path = [&](float sign) {
        for (std::uint32_t index = 0; index < page.count; ++index) {
            page.path[index] += sign * distance(page.at(now).get(index), page.at(now + 1).get(index));
        }
    };
    count_steps_as_path(-1.0F);
    Crawl crawlers(bench, page);
    crawlers.slide();
    crawlers.cling();
    count_steps_as_path(1.0F);
}

} // namespace riposte
