#include "bullets/crawl.hpp"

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
        std::size_t count = page_.count;
        for (std::uint32_t index = 0; index < count; ++index) {
            lanes_[index] = index;
            time_left_[index] = bench_.stage.clock.dt();
            bench_.sweeps[index] = Lane{page_, index}.sweep(bench_.stage.clock.now());
        }
        for (int pass = 0; pass < most_slides && count > 0; ++pass) {
            bench_.level.sweep({bench_.sweeps.data(), count}, bench_.contacts);
            std::size_t still_going = 0;
            for (std::size_t i = 0; i < count; ++i) {
                const Lane lane{page_, lanes_[i]};
                Sweep sweep = bench_.sweeps[i];
                const Contact& contact = bench_.contacts[i];
                if (!contact) {
                    to_.set(lane.index, sweep.to);
                } else if (stop_at(lane, sweep, contact)) {
                    turn(lane, contact.normal);
                    time_left_[lane.index] *= 1.0F - contact.fraction;
                    sweep.from = to_.get(lane.index);
                    sweep.to = sweep.from + bench_.stage.confined(across(lane.velocity(), contact.normal) *
                                                                  time_left_[lane.index]);
                    lanes_[still_going] = lane.index;
                    bench_.sweeps[still_going++] = sweep;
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
                Sweep sweep = lane.sweep(bench_.stage.clock.now());
                const float drop = (distance(sweep.from, sweep.to) * steepest_.sin / steepest_.cos) +
                                   (8.0F * skin_of(sweep));
                sweep.from = sweep.to;
                sweep.to.y -= drop;
                lanes_[count] = index;
                bench_.sweeps[count++] = sweep;
            }
        }
        bench_.level.sweep({bench_.sweeps.data(), count}, bench_.contacts);
        for (std::size_t i = 0; i < count; ++i) {
            const Lane lane{page_, lanes_[i]};
            const Contact& contact = bench_.contacts[i];
            lane.rare().is_grounded = 0;
            if (contact && is_ground(contact.normal) && stop_at(lane, bench_.sweeps[i], contact)) {
                turn(lane, contact.normal);
            }
        }
    }

private:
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
            page_.velocity.set(lane.index, unit_or(tangent + kept, Vec3(0.0F)) * speed);
            return;
        }
        // A landing keeps its speed. After that, gravity's pull into the ground must not become speed along
        // it.
        page_.velocity.set(lane.index, lane.rare().is_grounded != 0 ? along : tangent * speed);
        lane.rare().is_grounded = 1;
    }

    Workbench& bench_;
    Page& page_;
    PointColumns<page_size>& to_;
    Angle steepest_;
    std::array<std::uint32_t, page_size> lanes_{}; ///< Whose each sweep is.
    std::array<float, page_size> time_left_{};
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
