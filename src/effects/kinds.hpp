#pragma once

// Definitions in the form that the kernels read.

#include "effects/swarm.hpp"

#include <riposte/catalog.hpp>
#include <riposte/sprites.hpp>

namespace riposte {

/// One number for each particle state. It is padded, so that a whole vector can be loaded from it.
class ByState {
public:
    void add(float value) {
        values_.resize(std::max<std::size_t>(values_.size(), size_ + 1));
        values_[size_++] = value;
    }
    [[nodiscard]] float operator[](std::uint32_t state) const { return values_[state]; }
    [[nodiscard]] const float* data() const { return values_.data(); }
    [[nodiscard]] std::uint32_t size() const { return size_; }

private:
    std::vector<float> values_ = std::vector<float>(ParticleBlock::lanes);
    std::uint32_t size_ = 0;
};

/// The point physics of each particle state.
struct PhysicsTable {
    struct InMedium {
        ByState lift;     ///< m/s^2 upward.
        ByState friction; ///< Over the mass and the radius, this is the share of speed lost in a second.
        ByState mass;     ///< Its density and the medium's.
    };

    std::vector<const PointPhysicsDef*> defs;
    ByState radius;
    InMedium air;
    InMedium water;
    bool mixes_backwards = false;
    bool collides = false;

    void add(const Catalog& catalog, const Ref& physics, float radius_multiplier);
};

/// The pictures of each particle state. Frames are indices into `ParticleKinds::frames`.
struct LookTable {
    std::uint32_t first_look = 0;
    ByState style; ///< Equal for states between which nothing is cross-faded.
    ByState lit;   ///< This and the next two are 1 or 0.
    ByState uses_alpha;
    ByState tumbles;
    ByState first_frame; ///< Of the end views, if it tumbles.
    ByState frames;
    ByState first_side_frame;
    ByState side_frames;
    ByState bias;
    ByState fade_base; ///< The angle fade is `fade_base + fade_slope * |cos|`.
    ByState fade_slope;
};

struct ParticleKind {
    const ParticleType* type = nullptr;
    DefId system = no_def;
    std::uint32_t index = 0; ///< Among the system's types.
    PhysicsTable physics;
    LookTable looks;
};

struct SystemKind {
    const ParticleSystemDef* def = nullptr;
    bool can_start = false;
    PhysicsTable origin;
    std::vector<ParticleKind> kinds; ///< Of the types that are not disabled.
};

/// It points into the catalog, and into itself.
class ParticleKinds {
public:
    explicit ParticleKinds(const Catalog& catalog);

    /// Null if there is none.
    [[nodiscard]] const SystemKind* system(DefId id) const;

    std::vector<SpriteFrame> frames;
    std::vector<SpriteLook> looks;

private:
    struct Sequence {
        std::size_t first = 0;
        std::size_t count = 0;
    };

    void add_sheet(const SpriteSheetDef& sheet);
    [[nodiscard]] Sequence sequence(const Ref& sheet, std::size_t index) const;
    void add_look(const ParticleType& type, const ParticleState& state, LookTable& table);
    [[nodiscard]] SystemKind make_system(const ParticleSystemDef& def);

    const Catalog& catalog_;
    std::unique_ptr<const Image> plain_;
    std::vector<std::vector<Sequence>> sequences_; ///< By sheet, in the catalog's order, as is the next.
    std::vector<SystemKind> systems_;
};

[[nodiscard]] inline float one_if_zero(float multiplier) {
    return multiplier == 0.0F ? 1.0F : multiplier;
}

} // namespace riposte
