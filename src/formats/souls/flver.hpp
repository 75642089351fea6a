#pragma once

#include <riposte/character.hpp>
#include <riposte/result.hpp>

#include <cstdint>
#include <string_view>
#include <vector>

namespace riposte::formats::souls {

/// The numbered points of a FLVER model, on which hit shapes hang. Its meshes are not read.
struct Flver {
    struct Point {
        std::int32_t id = 0; ///< A model may use one several times.
        Vec3 position{0.0F}; ///< As stored: a blade points along -Y.
        std::string bone;    ///< The one that the position is measured from.
    };
    std::vector<Point> points;

    /// In the frame of a socket from which blades point along +Z, as the built-in mannequin's do.
    [[nodiscard]] std::vector<WeaponPoint> weapon_points() const;
};

bool is_flver(std::string_view file);
Result<Flver> read_flver(std::string_view file);

} // namespace riposte::formats::souls
