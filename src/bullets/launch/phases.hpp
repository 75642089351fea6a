#pragma once

// Each phase of a kind has pages of its own. So a bullet that has waited flies as cheaply as any other, and a
// host draws each batch with one animation.

#include "bullets/pool/pool.hpp"

namespace riposte {

class SpawnPoints;

/// The phase in which a bullet appears.
[[nodiscard]] BulletPhase first_phase(const BulletDef& def, const Wait& wait, const Stage& stage);
/// How many ticks a bullet that has just begun a phase other than `inactive` stays in it.
[[nodiscard]] std::uint32_t phase_length(const Lane& lane, const Stage& stage);
/// Reports the cue of the phase that a bullet has just begun, if there is one.
void announce(const Lane& lane, BulletId id, float time, std::uint32_t now, Events& events);

/// Takes bullets from one phase to the next.
class PhaseKeeper {
public:
    PhaseKeeper(const Stage& stage, Pool& pool, SpawnPoints& points)
        : stage_(stage), pool_(pool), points_(points) {}

    /// Before flight: makes bullets go along with their spawn points, and wind up.
    void attend();
    /// With the clock already on the next tick: moves on those whose phase is over.
    void finish_step(Events& events);

    /// False if it has been launched already. One that has yet to appear is launched as it does.
    bool launch(BulletId id, Events& events);
    /// For a bullet that has ended.
    void queue_for_removal(BulletId id, float time, Events& events);

private:
    void move_on(const Lane& lane, float time, Events& events);
    void aim_anew(const Lane& lane);
    void enter(const Lane& lane, BulletPhase phase, float time, Events& events);

    const Stage& stage_;
    Pool& pool_;
    SpawnPoints& points_;
    std::vector<BulletId> due_;
};

} // namespace riposte
