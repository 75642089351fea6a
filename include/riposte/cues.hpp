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
    void play(const World& world, Effects& effects) { play(world, world.events(), effects); }
    /// With rollback: call once for each new tick, with the `FreshEvents` of all steps since the last call.
    void play(const World& world, const Events& events, Effects& effects);

private:
    struct BulletFollower {
        EffectId effect;
        BulletId bullet;
    };
    /// It stays where it began in the fighter's frame while the cue's window is open.
    struct FighterFollower {
        EffectId effect;
        BodyId fighter;
        Vec3 offset;
        float seconds_left;
    };

    void learn(const Catalog& catalog);
    [[nodiscard]] DefId effect_of(DefId cue) const;
    void start_bullet_cues(const World& world, const Events& events, Effects& effects);
    void start_window_cues(const World& world, const Events& events, Effects& effects);
    void start_strike_cues(const StrikeEvent& strike, Effects& effects) const;
    void follow(const World& world, Effects& effects);

    bool has_learnt_ = false;
    std::vector<std::pair<DefId, DefId>> effects_by_cue_;
    std::vector<const EffectDef*> strike_effects_;
    std::vector<BulletFollower> on_bullets_;
    std::vector<FighterFollower> on_fighters_;
};

} // namespace riposte
