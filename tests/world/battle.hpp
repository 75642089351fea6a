#pragma once

#include <riposte/world.hpp>

#include <vector>

namespace riposte::test {

/// What a host asks of the world before one step.
struct Orders {
    std::vector<Pose> poses;
    std::vector<Shot> shots;
    std::vector<Input> inputs;
    std::vector<std::uint32_t> meddled; ///< Indices of bullets to steer or remove.
};

/// A scripted scene with seeded kinds of bullet that between them use every field, and fighters among them.
/// The script depends on the tick alone, so it runs on after a restore. It is built with exact arithmetic
/// only, as its hash is checked in.
class Battle {
public:
    explicit Battle(std::uint32_t shots_per_tick, WorldSettings settings = {});

    [[nodiscard]] Orders orders(std::uint64_t tick) const;
    void obey(const Orders& orders);
    /// Obeys, steps, and returns a digest of every tick's hash.
    std::uint64_t run(int ticks);

    World world;

private:
    std::uint32_t shots_per_tick_;
    std::vector<BodyId> bodies_;
    std::vector<BodyId> fighters_;
};

} // namespace riposte::test
