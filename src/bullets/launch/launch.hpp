#pragma once

#include "bullets/pool/page.hpp"

#include <riposte/bullets.hpp>

namespace riposte {

inline constexpr float own_speed = -1.0F;

/// The order for one volley, or for a pattern.
struct Launch {
    DefId kind = no_def; ///< A bullet, or a pattern.
    Muzzle muzzle;       ///< With a unit direction.
    Allegiance allegiance;
    DefId area = no_def;
    Goal goal;
    BulletId parent;
    std::int32_t stat = no_stat;
    float speed = own_speed;
    /// Where the parent met the level: from the muzzle to the surface. Zero otherwise.
    Vec3 to_surface{0.0F};
    std::uint32_t delay = 0; ///< Ticks.
};

/// What a pattern adds to the launch from one of its places.
struct PatternPlace {
    std::uint32_t serial = 0;        ///< Of the pattern's volley.
    std::uint32_t number = 0;        ///< Of the place in that volley.
    float pace = 1.0F;               ///< Multiplies the speed.
    std::uint32_t appears_after = 0; ///< Ticks.
    Wait wait;
};

} // namespace riposte
