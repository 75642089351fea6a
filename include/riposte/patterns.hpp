#pragma once

// Figures of bullets and their timing; docs/patterns.md has the formulas. A figure has its own frame: x is
// ahead, y is to the left and z is up, or out of the plane. Its angles turn from x toward y.

#include <riposte/definitions.hpp>

namespace riposte {

enum class PatternFigure : std::uint8_t { one, circle, line, shape, points, area, cone, sphere };
enum class BulletPick : std::uint8_t { in_turn, in_turn_by_volley, random, random_by_volley };
enum class OutlineFacing : std::uint8_t { normal, outward, listed, ahead };
enum class PatternAim : std::uint8_t { none, figure, parallel, converge, angle };
enum class Symmetry : std::uint8_t { none, line, ring };
enum class Easing : std::uint8_t {
    linear,
    sine,
    quad,
    cubic,
    quart,
    quint,
    expo,
    circ,
    back,
    elastic,
    bounce
};

struct PatternDef {
    DefId id = no_def;
    std::string name;

    std::vector<Ref> bullets;
    BulletPick pick = BulletPick::in_turn;
    PatternFigure figure = PatternFigure::one;
    std::int32_t count = 1;
    std::int32_t iterations = 1; ///< Negative: until it is released.
    float interval = 0.1F;
    float spin = 0.0F;
    float angle = 0.0F;
    float pitch = 0.0F;
    float roll = 0.0F;
    float radius = 0.0F;
    bool fixed_offsets = false;
    bool keeps_shape = false;

    struct Circle {
        float arc = 360.0F;
        float start = 0.0F;
    } circle;

    struct Line {
        float spacing = 0.5F;
        float bend = 0.0F;
    } line;

    /// Of `shape`, `points` and `area`.
    struct Outline {
        std::vector<Vec3> points;
        Vec3 centre{0.0F};
        bool closed = false;
        bool smooth = false;
        OutlineFacing facing = OutlineFacing::normal;
        bool reversed = false;
        std::vector<float> angles;
        float grid = 0.0F;
    } outline;

    struct Cone {
        float half_angle = 30.0F;
        bool hollow = false;
    } cone;

    struct Layers {
        std::int32_t count = 1;
        float speed_step = 0.2F;
        float angle_step = 0.0F;
    } layers;

    struct Aim {
        PatternAim mode = PatternAim::none;
        float angle = 0.0F;
    } aim;

    struct Cooldown {
        float next_spawn = 0.0F;
        float shoot = 0.0F;
        float next_shoot = 0.0F;
        bool stasis = false;
    } cooldown;

    Symmetry symmetry = Symmetry::none;
    std::int32_t centre =
        -1; ///< The index of a line's tip and of the first in a symmetry. Negative: the middle.

    struct WindUp {
        float distance = 0.0F;
        float time = 0.0F;
        Easing easing = Easing::linear;
    } wind_up;

    std::vector<Variation> variations;
};

/// A name for the layers that bullets are on and the layers that they hit: one for each side, say.
struct AreaDef {
    DefId id = no_def;
    std::string name;

    std::vector<std::int32_t> layers{1}; ///< Numbers from 1 to 32.
    std::vector<std::int32_t> mask{1};
};

/// Layer numbers as bits: layer 1 is the lowest.
[[nodiscard]] inline std::uint32_t layer_bits(const std::vector<std::int32_t>& numbers) {
    std::uint32_t bits = 0;
    for (const std::int32_t number : numbers) {
        bits |= number >= 1 && number <= 32 ? 1U << (number - 1) : 0;
    }
    return bits;
}

} // namespace riposte
