#pragma once

#include "scenes/scene.hpp"

#include <memory>
#include <span>
#include <string>

namespace riposte::bench {

/// A sphere's path in one tick.
struct Cast {
    Vec3 from{0.0F};
    Vec3 motion{0.0F};
    float radius = 0.0F;
};

/// A sample of one tick's work.
struct Frame {
    std::vector<Pose> bodies;
    std::vector<Cast> casts;
    std::uint32_t live = 0; ///< How many bullets the casts stand for.
};

/// Another library with a scene's geometry. Only `cast` is timed.
class Peer {
public:
    Peer() = default;
    Peer(const Peer&) = delete;
    Peer& operator=(const Peer&) = delete;
    virtual ~Peer() = default;

    /// Its version and the call that is timed.
    [[nodiscard]] virtual std::string setup() const = 0;
    [[nodiscard]] virtual bool casts_spheres() const { return true; }
    /// How many ways to cast it has. The fastest is the one reported.
    [[nodiscard]] virtual std::size_t forms() const { return 1; }
    virtual void use_form(std::size_t /*form*/) {}

    /// Also brings its search structures to their best state.
    virtual void place_bodies(std::span<const Pose> poses) = 0;
    /// Finds each cast's first touch. A fraction above 1 is a miss.
    virtual void cast(std::span<const Cast> casts, std::span<float> fractions) = 0;
};

[[nodiscard]] std::unique_ptr<Peer> make_jolt(const Scene& scene);
[[nodiscard]] std::unique_ptr<Peer> make_embree(const Scene& scene);
[[nodiscard]] std::unique_ptr<Peer> make_bullet(const Scene& scene);

} // namespace riposte::bench
