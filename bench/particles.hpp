#pragma once

#include "results.hpp"

#include <array>
#include <string_view>

namespace riposte::bench {

/// 100,000 particles of fire and smoke, held steady by emitters that loop.
struct ParticleScene {
    std::string_view name;
    std::string_view about;
    std::uint32_t systems = 1'000;
    bool sorted = false;
    bool collides = false;
    bool tumbles = false;

    static constexpr std::uint32_t particles = 100'000;

    [[nodiscard]] bool suits_godot() const { return !collides && !tumbles; }
};

inline constexpr std::array particle_scenes{
    ParticleScene{"particles", "unsorted"},
    ParticleScene{.name = "particles_sorted", .about = "sorted by depth", .sorted = true},
    ParticleScene{"particles_large", "unsorted", 1},
    ParticleScene{.name = "particles_colliding", .about = "unsorted, bouncing on hills", .collides = true},
    ParticleScene{.name = "particles_tumbling", .about = "unsorted, one to four quads each", .tumbles = true},
};

/// Times a step and the filling of the sprite buffer.
[[nodiscard]] Measurement run_particles(const ParticleScene& scene, std::uint32_t ticks);

/// The same through the C library.
[[nodiscard]] Measurement run_c_particles(const ParticleScene& scene, std::uint32_t ticks);

/// Times CPUParticles3D in `$GODOT`, or else in the `godot` on the PATH. None if that does not run.
/// With `plain` its particles only fall: they have no drag, spin, animation, or change of size or colour.
[[nodiscard]] std::optional<Measurement> run_godot_particles(const ParticleScene& scene, std::uint32_t ticks,
                                                             bool plain);

} // namespace riposte::bench
