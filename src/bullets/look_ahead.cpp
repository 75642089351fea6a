#include "bullets/look_ahead.hpp"

namespace riposte {
namespace {

constexpr std::uint32_t most_ticks = 64;
/// A bullet that skims the level gains nothing by looking ahead, so after two failures it waits this long.
constexpr std::uint32_t retry_after = 8;
constexpr std::uint32_t eager_tries = 2;

struct Plan {
    Place place;
    float ticks;
    float slack;
};

Plan plan_for(const Lane& lane, const Clock& clock, float step_length) {
    const Kind& kind = lane.kind();
    const std::uint32_t life_left = lane.life() - std::min(lane.life(), lane.age(clock.now() + 1));
    auto ticks = static_cast<float>(std::min(life_left, most_ticks));
    if (kind.flies_straight) {
        return {lane.place(), ticks, 0.0F};
    }
    // Expect it to go on bending and growing as it does now, and stop where that would make the sweep fat.
    const BulletDef& def = lane.def();
    const float affordable = std::max(step_length, lane.radius());
    const float bend = (lane.page.extras->bend[lane.index] * 1.1F) + (step_length * 1.0e-6F) + 1.0e-9F;
    const float to_grow = kind.grows ? std::max(def.growth.radius - lane.radius(), 0.0F) : 0.0F;
    const float growth =
        to_grow > 0.0F ? (def.growth.radius - def.radius) * clock.dt() / def.growth.time : 0.0F;
    ticks = std::min(
        {ticks, std::sqrt(2.0F * affordable / bend), to_grow > affordable ? affordable / growth : ticks});
    return {lane.place(), ticks,
            (bend * ticks * (ticks + 1.0F) / 2.0F) + std::min(growth * ticks, to_grow) * 1.001F};
}

} // namespace

void look_ahead(Workbench& bench, std::span<const Place> places) {
    const Clock& clock = bench.stage.clock;
    const std::uint32_t now = clock.now();
    std::array<Plan, batch_size> plans; // NOLINT(*-member-init): filled as far as it is read.
    std::size_t count = 0;
    for (const Place place : places) {
        const Lane lane = bench.pool.lane(place);
        const std::uint32_t lateness = now - lane.page.clear_until[lane.index];
        if (lateness >= retry_after) {
            wake(lane, now - eager_tries + 1);
        }
        if (!lane.kind().looks_ahead || (lateness >= eager_tries && lateness < retry_after)) {
            continue;
        }
        const Vec3 from = lane.position(now + 1);
        const Vec3 step = lane.velocity() * clock.dt();
        const Plan plan = plan_for(lane, clock, length(step));
        const Vec3 to = from + (step * plan.ticks);
        // Each tick rounds the position, by at most this share of its largest coordinate.
        const float rounding =
            1.2e-7F * plan.ticks * (largest(glm::max(glm::abs(from), glm::abs(to))) + plan.slack);
        bench.sweeps[count] = {from, to, lane.radius() + lane.def().length + plan.slack + rounding};
        plans[count] = plan;
        count += plan.ticks >= 1.0F ? 1 : 0;
    }

    std::array<float, batch_size> free; // NOLINT(*-member-init)
    bench.level.find_free_fractions({bench.sweeps.data(), count}, free);
    for (std::size_t i = 0; i < count; ++i) {
        const Lane lane = bench.pool.lane(plans[i].place);
        if (const auto ticks = static_cast<std::uint32_t>(free[i] * plans[i].ticks); ticks > 0) {
            lane.page.clear_until[lane.index] = now + 1 + ticks;
            if (lane.page.extras) {
                lane.page.extras->swerve[lane.index] = 0.0F;
                lane.page.extras->slack[lane.index] = plans[i].slack;
            }
        }
    }
}

void wake_unsteady(const Lane& lane, std::uint32_t now) {
    // Waits of different lengths spread the looks of many bullets over several ticks.
    wake(lane, now - eager_tries - (lane.index % (retry_after - eager_tries)));
}

void wake_all(Pool& pool, std::uint32_t now) {
    pool.for_each_page([&](Page& page) {
        for (std::uint32_t index = 0; index < page.count; ++index) {
            wake_unsteady({page, index}, now);
        }
    });
}

} // namespace riposte
