#pragma once

#include "bullets/contact/incidents.hpp"
#include "bullets/pool/playfield.hpp"
#include "bullets/pool/pool.hpp"
#include "collision/body_sweeper.hpp"
#include "collision/level_sweeper.hpp"

namespace riposte {

/// What one thread finds incidents with.
struct Workbench {
    const Stage& stage;
    Pool& pool;
    const Playfield& field;
    LevelSweeper level;
    BodySweeper bodies;
    Incidents incidents;
    Sweeps sweeps;
    std::array<BodyQuery, batch_size> queries;
    std::vector<BodyTouch> maybe_grazed;
    Sweeps graze_sweeps;

    Workbench(const Stage& shared_stage, Pool& shared_pool, const Playfield& shared_field)
        : stage(shared_stage), pool(shared_pool), field(shared_field), level(stage.level),
          bodies(stage.bodies) {}

    /// The current steps of at most a batch of bullets.
    const Sweeps& steps_of(std::span<const Place> places) {
        const std::uint32_t now = stage.clock.now();
        sweeps.clear();
        for (const Place place : places) {
            pool.lane(place).add_step(sweeps, now);
        }
        return sweeps;
    }
};

/// The bodies that a bullet is after.
[[nodiscard]] inline BodyFilter enemies_of(const Allegiance& allegiance) {
    return {allegiance.mask, allegiance.team, allegiance.owner};
}

/// The bodies that it can hit.
[[nodiscard]] inline BodyFilter victims_of(const Lane& lane) {
    BodyFilter filter = enemies_of(lane.allegiance());
    filter.spared_team = lane.def().hit.friendly_fire ? 0 : filter.spared_team;
    return filter;
}

} // namespace riposte
