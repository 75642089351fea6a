#pragma once

#include <riposte/effects.hpp>
#include <riposte/world.hpp>

#include <vector>

namespace riposte {

/// Shows a world's cues as effects. A cue starts the effect with its name or id, and a strike the effects
/// whose `plays_on` fits. Cues without an effect are left to the host.
class CuePlayer {
public:
    /// Call after each step of the world, and then step the effects. Always give it the same two.
    void play(const World& world, Effects& effects);

private:
    /// An effect that follows a bullet, or a fighter while a cue's window is open.
    struct Follower {
        EffectId effect;
        BulletId bullet;
        BodyId fighter;
        DefId cue = no_def;
    };

    void learn(const Catalog& catalog);
    [[nodiscard]] DefId effect_of(DefId cue) const;
    void start_bullet_cues(const World& world, Effects& effects);
    void start_window_cues(const World& world, Effects& effects);
    [[nodiscard]] std::optional<Placement> place(const Follower& follower, const World& world);

    std::vector<std::pair<DefId, DefId>> effects_by_cue_;
    std::vector<Follower> followers_;
    Figure figure_;
};

} // namespace riposte
