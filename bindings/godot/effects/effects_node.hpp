#pragma once

// RiposteEffects2D and RiposteEffects3D.

#include "effects/sprite_painter.hpp"
#include "level/installed.hpp"
#include "nodes/member.hpp"

#include <riposte/cues.hpp>
#include <riposte/rollback.hpp>

#include <map>

namespace riposte::godot {

/// Like the bullets, effects are shown one step late and in between steps: a step of the world is followed by
/// theirs in parts, frame by frame.
class EffectsNode : public Member {
public:
    static constexpr const char* group = "_riposte_effects";

    using Member::Member;
    static void declare(const Space& space);

    void notify(int what) override;
    void before_step() override { advance_to(1.0F); }
    void after_step(Signals& signals) override;
    void draw(float blend) override;
    void withdraw() override;
    void restore(const Variant& saved) override;

    /// Made at its first use, and again when the definitions of effects change.
    [[nodiscard]] Effects& effects();
    /// Grows whenever it is made, since ids then begin again.
    [[nodiscard]] std::uint32_t era() const { return era_; }
    /// With the effect of this name or id, or else the particle system.
    [[nodiscard]] EffectStart start_of(const std::string& name);

private:
    void create(const Catalog& catalog);
    void update_level();
    void take_weather();
    void advance_to(float share);
    [[nodiscard]] std::optional<Viewpoint> viewpoint() const;

    std::int64_t play(const std::string& name, const Variant& position, const Variant& direction, float scale,
                      Colour tint, std::int64_t seed);
    [[nodiscard]] EffectId live(std::int64_t effect);
    [[nodiscard]] bool is_playing(std::int64_t effect) {
        return effects().is_playing(handle_of<EffectId>(effect));
    }
    void remove(std::int64_t effect) { effects().remove(live(effect)); }
    void seek(std::int64_t effect, double seconds);
    [[nodiscard]] std::uint32_t particle_count() { return effects().report().particles; }
    [[nodiscard]] std::uint64_t dropped_count() { return effects().report().dropped; }
    [[nodiscard]] Variant particle_positions(std::int64_t effect);

    bool plays_cues_ = true;
    std::uint32_t capacity_ = EffectsSettings{}.capacity;
    Vec3 wind_{0.0F};

    std::optional<Effects> effects_;
    std::uint32_t era_ = 0;
    std::uint32_t bakes_ = 0; ///< Of the library, when it last looked.
    std::map<std::string, EffectStart> starts_;
    CuePlayer cues_;
    Installed level_;
    float share_ = 1.0F;          ///< Of the world's last step, that the effects have followed.
    std::uint64_t last_tick_ = 0; ///< That the world has reached.
    /// After a restore and until the next frame: a rollback replays these ticks.
    std::uint64_t shown_until_ = 0;
    std::optional<FreshEvents> fresh_; ///< From the first restore on, since it costs time for each event.
    std::uint64_t fresh_since_ = 0;
    std::vector<ParticleCollision> collisions_;
    SpritePainter painter_;
};

void declare_emitter(const Space& space);

[[nodiscard]] inline Tint tint_of(Colour colour) {
    return {Vec3(colour), colour.a};
}

} // namespace riposte::godot
