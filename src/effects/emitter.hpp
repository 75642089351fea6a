#pragma once

#include "effects/motion.hpp"

namespace riposte {

class Surroundings;

/// What all emitters share.
struct Nursery {
    const Rules::Particles& rules;
    Surroundings& surroundings;
    std::uint32_t capacity = 0;
    bool midpoint = false;
    BlockPool pool;
    std::uint64_t dropped = 0;
};

/// What a system is to its emitters in one step.
struct Source {
    Vec3 position{0.0F};
    Vec3 way{0.0F}; ///< That it came in this step.
    Vec3 velocity{0.0F};
    Vec3 direction{0.0F};
    std::span<const Marker> more_markers;
    Vec3 marker_offset{0.0F};
    float scale = 1.0F;
    Tint tint;
    HeldView view = HeldView::not_held;
    bool emitting = true;
    bool may_loop = false;
};

/// One type of a system that is playing, and its particles.
class Emitter {
public:
    Emitter(const ParticleKind& kind, EffectId effect, std::uint64_t seed, bool midpoint);

    void update(const Source& source, ParticleStep step, Nursery& nursery);
    /// Its particles vanish.
    void finish(BlockPool& pool);
    void read(std::vector<Particle>& particles) const;

    [[nodiscard]] bool is_finished() const { return finished_; }
    [[nodiscard]] const ParticleKind& kind() const { return *mover_.kind; }
    [[nodiscard]] const Swarm& swarm() const { return swarm_; }
    /// These multiply each particle's own.
    [[nodiscard]] float scale() const { return scale_; }
    [[nodiscard]] const Tint& colour() const { return colour_; }

private:
    struct Counts {
        float minimum;
        float rate;
    };

    [[nodiscard]] const ParticleType& type() const { return *kind().type; }
    [[nodiscard]] Counts blend_states(const Source& source);
    void age(float seconds, Nursery& nursery);
    [[nodiscard]] bool next_phase(ParticleBlock& block, std::uint32_t lane, bool midpoint) const;
    [[nodiscard]] std::uint32_t count_births(const Source& source, ParticleStep step, float rate);
    void give_birth(const Source& source, Creation creation, float way_back, Nursery& nursery);

    Mover mover_;
    Swarm swarm_;
    std::uint64_t seed_;
    Dice dice_;
    StateWalker walker_;
    float carry_ = 0.0F;
    std::uint32_t births_ = 0;
    float scale_ = 1.0F;
    Tint colour_;
    bool finished_ = false;
};

} // namespace riposte
