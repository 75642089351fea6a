#pragma once

// What a renderer gets: quads in the world, and the tables that they index.

#include <riposte/particles.hpp>

#include <array>
#include <span>

namespace riposte {

/// Where sprites are seen from.
struct Viewpoint {
    Vec3 position{0.0F};
    Vec3 forward{0.0F, 0.0F, -1.0F};
    Vec3 up{0.0F, 1.0F, 0.0F};
    float pixel_size = 0.001F;   ///< Metres that a pixel covers 1 m ahead. It sizes sprites of scale zero.
    float fog_start = unlimited; ///< Sprites fade out evenly from this depth to `fog_end`.
    float fog_end = unlimited;
};

/// A two-sided quad. Its corners are `position + x_axis * x + y_axis * y`, for its frame's two x and two y.
struct alignas(16) Sprite {
    Vec3 position;
    std::uint32_t frame; ///< An index into `SpriteBuffer::frames`.
    Vec3 x_axis;         ///< Metres a texel, turned and mirrored.
    std::uint32_t look;  ///< An index into `SpriteBuffer::looks`.
    Vec3 y_axis;
    /// Red, green, blue and fade. The fade holds the cross-fade, the rotational share, the angle fade, the
    /// fog and, where the blend function uses it, the particle's alpha.
    std::array<std::uint8_t, 4> colour;
};

/// A sprite's picture. Each pair is for the left and right edges, or for the top and bottom ones.
struct SpriteFrame {
    const Image* image = nullptr; ///< Never null or empty: a plain round picture stands in for a missing one.
    std::array<float, 2> u{};
    std::array<float, 2> v{};
    std::array<float, 2> x{}; ///< Texels from the particle, to the right.
    std::array<float, 2> y{}; ///< And upward.
};

/// How a sprite is shaded.
struct SpriteLook {
    const ParticleState* state = nullptr; ///< For its blend, tint, weapon mask, sampling and secondary map.
    const Image* secondary = nullptr;     ///< Null if there is none.
    float zsprite_radius = 0.0F;          ///< Metres, with the state's radius multiplier.
};

/// The tables last, unchanged, as long as the `Effects`. The sprites last until its next `draw`.
struct SpriteBuffer {
    std::span<const Sprite> sprites;
    std::span<const SpriteFrame> frames;
    std::span<const SpriteLook> looks;
    double seconds = 0.0; ///< The time for the animation of secondary maps.
};

enum class SpriteOrder : std::uint8_t { far_to_near, unsorted };

} // namespace riposte
