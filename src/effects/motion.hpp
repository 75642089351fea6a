#pragma once

#include "effects/kinds.hpp"

#include <riposte/effects.hpp>

namespace riposte {

/// Drag and the minimum count are defined for steps of this rate. Other rates follow the same curves.
inline constexpr float reference_rate = 30.0F;

struct ParticleStep {
    float seconds = 0.0F;
    bool is_first = false; ///< The short update of a system that has just started.
};

/// How the particles of one swarm, or an origin, move in one step.
struct Mover {
    const PhysicsTable* physics = nullptr;
    const ParticleKind* kind = nullptr; ///< Null for an origin.
    EffectId effect;
    ParticleStep step;
    float radius = 0.0F;
    float animation = 0.0F; ///< Multiplies the particles' own rate, as does the next.
    float rotation = 0.0F;
};

/// What surrounds each particle of a block.
struct BlockMedia {
    ParticleBlock::Numbers in_water; ///< 1 or 0.
    PointColumns<ParticleBlock::lanes> flow;
};

/// Takes time from each particle's phase. Returns a bit for each whose phase is over, or that was killed.
[[nodiscard]] std::uint32_t age_block(ParticleBlock& block, std::uint32_t count, float seconds);

/// Spins, animates and moves them as if nothing were in the way. Without `media`, the weather alone tells.
void move_block(ParticleBlock& block, std::uint32_t count, const Mover& mover, const Weather& weather,
                const BlockMedia* media);

} // namespace riposte
