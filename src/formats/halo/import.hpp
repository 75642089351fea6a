#pragma once

#include "formats/halo/library.hpp"

#include <riposte/content.hpp>

#include <numbers>

namespace riposte::formats::halo {

inline constexpr float world_unit = 3.048F; ///< Metres.
inline constexpr float radian = 180.0F / std::numbers::pi_v<float>;
inline constexpr float ticks_a_second = 30.0F;
inline constexpr std::int32_t births_a_tick = 128;

/// Whether the first burst or a state creates particles so.
bool uses(const ParticleType& type, Creation creation);

/// Adds the library's tags and all that they refer to, in metres and degrees, each named by its path. Of
/// its bitmaps only those are decoded that are used or were asked for.
Result<> import_tags(const Library& library, Content& content, std::vector<Problem>& warnings);

} // namespace riposte::formats::halo
