#pragma once

#include "effects/emitter.hpp"

namespace riposte {

/// An effect that is playing: its systems, and their emitters.
class PlayingEffect {
public:
    std::uint32_t generation = 0;

    /// `start` has been checked. What an earlier effect allocated here is used again.
    void set_up(EffectId id, const EffectStart& start, std::uint64_t seed, const EffectDef* def);
    /// From its beginning, with the first update of each system that has no delay.
    void begin(const ParticleKinds& kinds, Nursery& nursery);
    void step(float seconds, Nursery& nursery);
    void place(const Placement& placement);
    void stop() { stopped_ = true; }
    void clear(BlockPool& pool);

    [[nodiscard]] bool is_attached() const { return attached_ && !stopped_; }
    [[nodiscard]] bool is_over() const;
    [[nodiscard]] std::uint32_t count() const;
    [[nodiscard]] std::span<const Emitter> emitters() const { return emitters_; }
    [[nodiscard]] Vec3 light() const { return attached_ ? Vec3(1.0F) : light_; }
    [[nodiscard]] std::size_t heap_bytes() const;

private:
    struct System {
        const SystemKind* kind;
        const EffectPart* part;
        std::size_t first_emitter;
        float delay; ///< Seconds until it starts.
        bool started;
        Vec3 position;
        Vec3 velocity;
    };

    void add_system(const SystemKind& kind, const EffectPart& part, Dice& dice, bool midpoint);
    [[nodiscard]] std::span<Emitter> emitters_of(const System& system);
    void update(System& system, ParticleStep step, Nursery& nursery);
    void start_if_due(System& system, Nursery& nursery);

    EffectId id_;
    const EffectDef* def_ = nullptr;
    DefId lone_system_ = no_def;
    std::uint64_t seed_ = 0;
    Placement placement_; ///< Its markers are in `markers_`.
    Tint tint_;
    Vec3 light_{1.0F};
    bool attached_ = false;
    bool stopped_ = false;
    std::vector<Marker> markers_;
    std::vector<System> systems_;
    std::vector<Emitter> emitters_;
};

} // namespace riposte
