#pragma once

#include <riposte/catalog.hpp>
#include <riposte/sprites.hpp>
#include <riposte/sweep.hpp>

#include <functional>
#include <memory>
#include <optional>
#include <span>

namespace riposte {

using EffectId = Handle<struct EffectTag>;

/// What surrounds one particle. It comes filled in from the `Weather` and the level, for the host to change.
struct MediumSample {
    Vec3 position{0.0F};
    bool simple_wind = false; ///< From the particle's physics, as is the next.
    bool damped_wind = false;
    bool in_water = false;
    bool outside = false; ///< Of the host's level: the particle is discarded.
    Vec3 flow{0.0F};      ///< The wind or the current.
};

struct Weather {
    Vec3 wind{0.0F};
    Vec3 current{0.0F};
    /// All below this height is water, as is all that has a liquid surface of the level straight above it.
    float water_level = -unlimited;
};

struct EffectsSettings {
    float tick_rate = 60.0F; ///< Steps a second, from 1 to 10,000.
    std::uint64_t seed = 0;
    /// Live particles. Once it is reached new ones are dropped and counted; none is ever cut short.
    std::uint32_t capacity = 1'000'000;
    std::uint32_t most_effects = 65'536; ///< Playing at once.
    bool midpoint = false;               ///< Every draw from `Bounds` takes the middle.
    LevelHook level_hook;
    LevelHook object_hook; ///< What physics with `hits_objects` meets, such as the bodies of a world.
    std::function<void(std::span<MediumSample>)> medium_hook;
};

/// A place that particles come from.
struct Marker {
    Vec3 position{0.0F};
    Vec3 direction{0.0F, 1.0F, 0.0F}; ///< Of any length. Zero: none.
};

/// How the viewer sees the weapon that an effect is attached to.
enum class HeldView : std::uint8_t { not_held, first_person, third_person };

/// What an attached effect follows from step to step, and a free one takes once.
struct Placement {
    Vec3 position{0.0F};
    Vec3 direction{0.0F, 1.0F, 0.0F}; ///< Of any length. Zero: none.
    Vec3 velocity{0.0F};
    /// In the world. Each particle of an attached effect comes from one of these or from `position`.
    std::span<const Marker> more_markers;
    float scale = 1.0F;
    bool emitting = true; ///< A free effect always is.
    HeldView view = HeldView::not_held;
};

struct EffectStart {
    DefId effect = no_def;
    DefId system = no_def; ///< A lone system to play instead, if there is no `effect`.
    Placement placement;
    bool attached = false; ///< It follows `Effects::move`, may loop, and lasts until `Effects::stop`.
    Tint tint;
    Vec3 light{1.0F}; ///< The scene's light here. It multiplies the alpha-blended sprites of a free effect.
    std::optional<std::uint64_t> seed; ///< By default the next of a series that the settings' seed picks.
};

struct Particle {
    DefId system = no_def;
    std::uint32_t type = 0;  ///< An index into the system's types.
    std::uint32_t state = 0; ///< The particle state that it holds or is leaving.
    std::uint32_t next_state = 0;
    float progress = 0.0F; ///< Of the blend to `next_state`.
    Vec3 position{0.0F};
    Vec3 velocity{0.0F};
    Vec3 axis{0.0F};   ///< Of its spin: of unit length, or zero.
    float spin = 0.0F; ///< Degrees.
    float frame = 0.0F;
    float scale = 0.0F;
    Tint colour;
};

struct ParticleCollision {
    EffectId effect;
    DefId system = no_def;
    std::uint32_t type = 0;
    Contact contact;
    Vec3 velocity{0.0F}; ///< Before the bounce.
    bool killed = false;
};

struct EffectsReport {
    std::uint32_t effects = 0;
    std::uint32_t particles = 0;
    std::uint64_t dropped = 0;     ///< Particles that found the capacity reached, since creation.
    std::size_t state_bytes = 0;   ///< Held for particles and effects.
    std::size_t drawing_bytes = 0; ///< Held for the sprite buffer and its sorting.
};

/// Particle effects. They are cosmetic: no world, snapshot or hash knows of them. Use from one thread at a
/// time. A call that returns `bool` does nothing and returns false if an id is stale or a number is out of
/// range.
class Effects {
public:
    [[nodiscard]] static Result<Effects> create(Catalog catalog, EffectsSettings settings = {});
    Effects(Effects&&) noexcept;
    Effects& operator=(Effects&&) noexcept;
    Effects(const Effects&) = delete;
    Effects& operator=(const Effects&) = delete;
    ~Effects();

    [[nodiscard]] const Catalog& catalog() const;

    /// Copies of a mesh share its triangles, so give it the meshes that the world has.
    MeshId add_mesh(Mesh mesh);
    bool remove_mesh(MeshId id);
    bool set_weather(const Weather& weather);

    /// Makes the first, short update at once, and with it the initial burst.
    Result<EffectId> start(const EffectStart& start);
    /// Where an attached effect is at the end of the next step.
    bool move(EffectId id, const Placement& placement);
    /// Detaches it and stops its emitting. Its particles play out.
    bool stop(EffectId id);
    /// Ends it and its particles at once.
    bool remove(EffectId id);
    /// Plays it again from its seed, where it now is, up to the step nearest to this age: at most an hour.
    /// It may end on the way. Other effects are left alone, and no collision is reported.
    bool seek(EffectId id, double seconds);

    /// One step of `1 / tick_rate` seconds.
    void step();
    /// Takes the steps that fit into a frame, at most a second's, and keeps the rest of the time for the next
    /// call. `draw` moves sprites on by that rest. Returns the number of steps.
    std::uint32_t advance(double seconds);
    [[nodiscard]] std::uint64_t tick() const;

    [[nodiscard]] bool is_playing(EffectId id) const;
    /// Its live particles. One that was killed in the last step still counts.
    [[nodiscard]] std::uint32_t count(EffectId id) const;
    /// Replaces the contents of `particles` with those of one effect, or of all.
    void read(std::vector<Particle>& particles, std::optional<EffectId> id = {}) const;
    /// Of the last `step` or `advance`, and of the starts since.
    [[nodiscard]] std::span<const ParticleCollision> collisions() const;
    [[nodiscard]] EffectsReport report() const;

    [[nodiscard]] SpriteBuffer draw(const Viewpoint& viewpoint, SpriteOrder order = SpriteOrder::far_to_near);

private:
    struct State;
    explicit Effects(std::unique_ptr<State> state);

    std::unique_ptr<State> state_;
};

} // namespace riposte
