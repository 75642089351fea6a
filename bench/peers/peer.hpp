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

/// A hit shape that moves in a straight line and ends where the tick left it.
struct BladeCast {
    Shape shape;
    Vec3 motion{0.0F};
    std::uint32_t fighter = 0;
    std::uint32_t swing = 0; ///< The same for all casts of one swing.
};

/// One tick of a melee.
struct MeleeFrame {
    std::uint32_t fighters = 0;
    std::vector<Shape> capsules; ///< Each fighter's in turn, in the world's frame.
    std::vector<BladeCast> casts;

    [[nodiscard]] std::size_t capsules_each() const { return capsules.size() / fighters; }
};

/// Another library with the fighters' hurt capsules, and no level. Only `move` and `cast` are timed.
class MeleePeer {
public:
    MeleePeer() = default;
    MeleePeer(const MeleePeer&) = delete;
    MeleePeer& operator=(const MeleePeer&) = delete;
    virtual ~MeleePeer() = default;

    [[nodiscard]] virtual std::string setup() const = 0;
    /// Turns the capsules into its own kind of transform, as an animation system would hand them over.
    virtual void prepare(const MeleeFrame& frame) = 0;
    virtual void move() = 0;
    /// The fraction of its first touch on another fighter. Above 1 it is a miss.
    [[nodiscard]] virtual float cast(const BladeCast& cast) = 0;
};

/// A library in each of the ways in which it can hold jointed figures.
using MeleeForms = std::vector<std::unique_ptr<MeleePeer>>;

[[nodiscard]] MeleeForms make_jolt_melee(const MeleeFrame& first);
[[nodiscard]] MeleeForms make_bullet_melee(const MeleeFrame& first);

[[nodiscard]] std::unique_ptr<Peer> make_jolt(const Scene& scene);
[[nodiscard]] std::unique_ptr<Peer> make_embree(const Scene& scene);
[[nodiscard]] std::unique_ptr<Peer> make_bullet(const Scene& scene);

} // namespace riposte::bench
