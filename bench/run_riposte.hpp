#pragma once

#include "peers/peer.hpp"
#include "results.hpp"

#include <riposte/world.hpp>

namespace riposte::bench {

/// A world with a scene's level and bodies, and no bullets yet.
struct Stage {
    Stage(const Scene& scene, const Mesh& level, WorldSettings settings = {});

    World world;
    std::vector<BodyId> bodies;
};

/// A world with a scene's level and bodies, behind one of our interfaces.
class Subject {
public:
    virtual ~Subject() = default;

    /// Puts the coming tick into the interface's own terms, before the clock starts.
    virtual void plan(std::span<const Pose> poses, std::span<const Order> orders) = 0;
    virtual void move_and_fire() = 0;
    /// Steps, and returns the number of hits that it then finds among the events.
    virtual std::size_t step() = 0;
    [[nodiscard]] virtual std::uint32_t bullet_count() const = 0;
    [[nodiscard]] virtual std::uint64_t hash() const = 0;
};

/// Chains may overshoot the population.
[[nodiscard]] inline std::uint32_t capacity_for(const Scene& scene) {
    return scene.population * 2;
}

/// Times whole ticks in the steady state. `before_step` is given the tick's number, and is not timed.
[[nodiscard]] Measurement run_subject(const Scene& scene, std::unique_ptr<Subject> subject,
                                      const std::function<void(std::uint32_t)>& before_step = {});

/// Through C++. If `frames` is given, it gets a sample of those ticks' casts.
[[nodiscard]] Measurement run_riposte(const Scene& scene, const Mesh& level, std::uint32_t threads,
                                      std::vector<Frame>* frames = nullptr);

} // namespace riposte::bench
