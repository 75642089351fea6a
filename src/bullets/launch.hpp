#pragma once

#include "bullets/page.hpp"

#include <riposte/bullets.hpp>

namespace riposte {

inline constexpr float own_speed = -1.0F;

/// The order for one volley.
struct Launch {
    DefId kind = no_def;
    Muzzle muzzle; ///< With a unit direction.
    Allegiance allegiance;
    BodyId target;
    BulletId parent;
    std::int32_t stat = no_stat;
    float speed = own_speed;
    /// Where the parent met the level: from the muzzle to the surface. Zero otherwise.
    Vec3 to_surface{0.0F};
    std::uint32_t delay = 0; ///< Ticks.
};

} // namespace riposte
