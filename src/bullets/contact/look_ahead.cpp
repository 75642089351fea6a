#include "bullets/contact/look_ahead.hpp"

namespace riposte {
namespace {

/// In ticks, for each `Alarm::horizon`.
constexpr std::array<std::uint32_t, 4> horizons{8, 16, 56, 128};

/// One batch of looks.
class Looks {
public:
    explicit Looks(Workbench& bench) : bench_(bench), now_(bench.stage.clock.now()) {}

    void add(const Lane& lane, std::uint32_t horizon) {
        const Vec3 from = lane.position(now_);
        const Vec3 step = lane.velocity() * bench_.stage.clock.dt();
        const std::uint32_t life_left = lane.life() - std::min(lane.life() - 1, lane.age(now_));
        Tube tube{static_cast<float>(std::min(horizons[horizon], life_left)),
                  (lane.kind().scales ? lane.kind().largest_radius : lane.radius()) +
                      lane.kind().largest_length,
                  step};
        if (!lane.kind().flies_straight) {
            allow_for_curve(lane, tube);
        }
        const Vec3 to = from + (tube.step * tube.ticks);
        // Each tick rounds the position, by at most this share of its largest coordinate.
        const float rounding = 1.2e-7F * (tube.ticks + 4.0F) *
                               (largest(glm::max(magnitudes(from), magnitudes(to))) + tube.radius);
        const std::uint32_t i = bench_.sweeps.add(from, to, tube.radius + (2.0F * rounding), 0);
        places_[i] = lane.place();
        ticks_[i] = tube.ticks;
        radii_[i] = tube.radius + rounding;
    }

    /// Appends the places of those that are not safe for this step.
    Place* finish(Place* at_risk) {
        const Sweeps& sweeps = bench_.sweeps;
        const auto fractions = bench_.level.free_fractions(sweeps);
        for (std::uint32_t i = 0; i < sweeps.count; ++i) {
            const Lane lane = bench_.pool.lane(places_[i]);
            const auto safe = static_cast<std::uint32_t>(fractions[i] * ticks_[i]);
            std::uint32_t& alarm = lane.page.alarm[lane.index];
            alarm = next_alarm(Alarm::unpacked(alarm).horizon, safe, fractions[i] < 1.0F,
                               lane.kind().flies_straight)
                        .packed();
            if (!lane.kind().flies_straight) {
                const Vec3 step = (sweeps.to.get(i) - sweeps.from.get(i)) * (1.0F / ticks_[i]);
                lane.page.extras->tube_step.set(lane.index, step);
                lane.page.extras->tube_end.set(lane.index,
                                               sweeps.from.get(i) + (step * static_cast<float>(safe)));
                lane.page.extras->tube_radius[lane.index] = radii_[i];
            }
            *at_risk = places_[i];
            at_risk += safe == 0 ? 1 : 0;
        }
        return at_risk;
    }

private:
    struct Tube {
        float ticks;
        float radius;
        Vec3 step;
    };

    /// Expects the bullet to go on bending and growing as it does now, and stops before the tube gets fat.
    void allow_for_curve(const Lane& lane, Tube& tube) const {
        const Vec3 bend = lane.page.extras->bend.get(lane.index);
        const float bending = length(bend) + 1.0e-12F;
        const float step_length = length(tube.step);
        const float affordable = 0.5F * std::max(step_length, tube.radius);
        tube.ticks =
            std::min(tube.ticks,
                     static_cast<float>(
                         1 + static_cast<int>(std::min(std::sqrt(8.0F * affordable / bending), tube.ticks))));
        if (const BulletDef& def = lane.def(); lane.kind().grows && def.growth.radius > lane.radius()) {
            const float per_tick =
                (def.growth.radius - def.radius) * bench_.stage.clock.dt() / def.growth.time;
            tube.radius += std::min(std::max(per_tick, 0.0F) * tube.ticks, def.growth.radius - lane.radius());
        }
        // A parabola's greatest distance from its chord, and some more as the bend will not stay the same.
        tube.radius += (bending * tube.ticks * tube.ticks * (1.25F / 8.0F)) + (0.1F * affordable);
        tube.step += bend * ((tube.ticks - 1.0F) / 2.0F);
    }

    [[nodiscard]] Alarm next_alarm(std::uint32_t horizon, std::uint32_t safe, bool is_blocked,
                                   bool is_straight) const {
        // A long curved tube may be blocked only by its own thickness, so a short one is worth a try.
        const std::uint32_t waits = is_straight || horizon == 0 ? Alarm::most_waits : 0;
        return {now_ + std::max(safe, 1U),
                is_blocked ? 0 : std::min<std::uint32_t>(horizon + 1, horizons.size() - 1),
                is_blocked ? waits : 0};
    }

    Workbench& bench_;
    std::uint32_t now_;
    // For each sweep of the bench.
    std::array<Place, batch_size> places_;
    std::array<float, batch_size> ticks_;
    std::array<float, batch_size> radii_;
};

} // namespace

std::span<const Place> look_ahead(Workbench& bench, std::span<Place> awake) {
    const std::uint32_t next = bench.stage.clock.now() + 1;
    Looks looks(bench);
    Place* at_risk = awake.data(); // It never overtakes what is read.
    in_batches(awake.size(), [&](std::size_t first, std::size_t count) {
        // Sorted without a branch first, as nothing can predict which way a bullet goes.
        std::array<Place, batch_size> lookers; // Filled as far as it is read.
        std::size_t looker_count = 0;
        for (const Place place : awake.subspan(first, count)) {
            const Lane lane = bench.pool.lane(place);
            const Alarm alarm = Alarm::unpacked(lane.page.alarm[lane.index]);
            const std::uint32_t waits = alarm.waits != 0 ? 1 : 0;
            const std::uint32_t will_look = lane.kind().looks_ahead ? 1 - waits : 0;
            lane.page.alarm[lane.index] = Alarm{next, alarm.horizon, alarm.waits - waits}.packed();
            *at_risk = lookers[looker_count] = place;
            at_risk += 1 - will_look;
            looker_count += will_look;
        }
        bench.sweeps.clear();
        for (const Place place : std::span(lookers).first(looker_count)) {
            const Lane lane = bench.pool.lane(place);
            looks.add(lane, Alarm::unpacked(lane.page.alarm[lane.index]).horizon);
        }
        at_risk = looks.finish(at_risk);
    });
    return {awake.data(), at_risk};
}

void wake_all(Pool& pool, std::uint32_t now) {
    pool.for_each_page([&](Page& page) {
        for (std::uint32_t index = 0; index < page.count; ++index) {
            wake_unsteady({page, index}, now);
        }
    });
}

} // namespace riposte
