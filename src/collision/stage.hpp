#pragma once

#include "base/clock.hpp"
#include "collision/bodies.hpp"
#include "collision/level.hpp"

#include <riposte/catalog.hpp>

namespace riposte {

/// What bullets and fighters move through. The world owns it.
struct Stage {
    Catalog catalog;
    Clock clock;
    Level level;
    Bodies bodies;
    std::uint64_t seed;
    bool planar;

    [[nodiscard]] Vec3 forward() const { return planar ? Vec3(1.0F, 0.0F, 0.0F) : Vec3(0.0F, 0.0F, 1.0F); }
    /// What yaw turns about.
    [[nodiscard]] Vec3 yaw_axis() const { return planar ? Vec3(0.0F, 0.0F, 1.0F) : up; }
    /// Drops z in a planar world.
    [[nodiscard]] Vec3 confined(Vec3 v) const { return {v.x, v.y, planar ? 0.0F : v.z}; }
    /// The direction without its pitch, or `fallback` if it is all but vertical.
    [[nodiscard]] Vec3 levelled(Vec3 direction, Vec3 fallback) const {
        const Vec3 flat = planar ? confined(direction) : Vec3(direction.x, 0.0F, direction.z);
        return dot(flat, flat) > 1.0e-8F * dot(direction, direction) ? unit_or(flat, fallback) : fallback;
    }
};

} // namespace riposte
