#pragma once

// The definitions of effects. They are cosmetic, so none of them enters `Catalog::hash`.

#include <riposte/definitions.hpp>

#include <cstdint>
#include <string>
#include <vector>

namespace riposte {

/// A draw from it is `min + u * (max - min)`, with u from 0 to 1. `min` may be the greater.
struct Bounds {
    float min = 0.0F;
    float max = 0.0F;

    [[nodiscard]] float at(float u) const { return min + (u * (max - min)); }
    bool operator==(const Bounds&) const = default;
};

/// How a point falls, drifts and bounces.
struct PointPhysicsDef {
    DefId id = no_def;
    std::string name;

    float density = 1.0F;
    float air_friction = 0.0F;
    float water_friction = 0.0F;
    float surface_friction = 0.0F;
    float elasticity = 0.0F;
    bool hits_level = false;
    bool hits_water = false;
    bool hits_objects = false;
    bool simple_wind = false;
    bool damped_wind = false;
    bool no_gravity = false;

    bool operator==(const PointPhysicsDef&) const = default;
};

struct Image {
    std::uint32_t width = 0;
    std::uint32_t height = 0;
    /// Red, green, blue and alpha, not premultiplied, with rows from the top. Empty: it could not be had.
    std::vector<std::uint8_t> texels;

    bool operator==(const Image&) const = default;
};

/// A part of an image, in texture coordinates: 0 to 1, with v downward.
struct SheetFrame {
    std::int32_t image = 0;
    float left = 0.0F;
    float right = 1.0F;
    float top = 0.0F;
    float bottom = 1.0F;
    /// Where the particle is, as a share of the frame's width and height from its top left corner.
    float pivot_x = 0.5F;
    float pivot_y = 0.5F;

    bool operator==(const SheetFrame&) const = default;
};

struct SheetSequence {
    std::string name;
    std::vector<SheetFrame> frames;
    /// Each of `frames` is cut into this many cells, read like a page. With no `frames` and more than one
    /// cell, the whole first image is cut.
    std::int32_t columns = 1;
    std::int32_t rows = 1;

    bool operator==(const SheetSequence&) const = default;
};

struct SpriteSheetDef {
    DefId id = no_def;
    std::string name;

    std::vector<std::string> files;       ///< Where a reader finds `images`. The runtime opens no file.
    std::vector<SheetSequence> sequences; ///< Empty: one sequence of all the images, whole.
    bool stretched_square = false;
    std::vector<Image> images; ///< Not a field.

    bool operator==(const SpriteSheetDef&) const = default;
};

enum class BlendFunction : std::uint8_t {
    alpha,
    multiply,
    double_multiply,
    add,
    subtract,
    min,
    max,
    alpha_multiply_add
};
enum class FadeMode : std::uint8_t { none, when_perpendicular, when_parallel };
enum class MapAnchor : std::uint8_t { with_primary, with_screen, zsprite };
enum class WaveInput : std::uint8_t { none, a, b, c, d };
enum class Wave : std::uint8_t {
    one,
    zero,
    cosine,
    cosine_variable,
    diagonal,
    diagonal_variable,
    slide,
    slide_variable,
    noise,
    jitter,
    wander,
    spark
};

struct Sampling {
    bool unfiltered = false;
    bool clamp_u = false;
    bool clamp_v = false;

    bool operator==(const Sampling&) const = default;
};

/// Its value is `amount * input * wave((time + phase) / period)`.
struct MapAnimation {
    WaveInput input = WaveInput::none;
    Wave wave = Wave::one;
    float period = 0.0F; ///< Zero counts as 1.
    float phase = 0.0F;
    float amount = 0.0F;

    bool operator==(const MapAnimation&) const = default;
};

struct SecondaryMap {
    Ref sheet; ///< Its first image is the map.
    MapAnchor anchor = MapAnchor::with_primary;
    Sampling sampling;
    MapAnimation u;
    MapAnimation v;
    MapAnimation rotation;
    float centre_u = 0.0F;
    float centre_v = 0.0F;
    float zsprite_radius = 1.0F; ///< Metres, before the state's radius multiplier.

    bool operator==(const SecondaryMap&) const = default;
};

/// A stage in the life of a particle: it is held, then blended into the next.
struct ParticleState {
    std::string name;
    Bounds duration;
    Bounds transition;

    Ref sheet; ///< None: a plain round sprite.
    std::int32_t sequence = 0;
    Bounds scale{0.01F, 0.01F}; ///< Metres a texel.
    Bounds animation_rate;
    Bounds rotation_rate; ///< Degrees a second.
    Tint colour_1;
    Tint colour_2;
    float radius_multiplier = 1.0F; ///< Zero counts as 1.
    Ref physics;                    ///< None: it flies straight.

    BlendFunction blend = BlendFunction::alpha;
    FadeMode fade = FadeMode::none;
    bool sort_bias = false;
    bool nonlinear_tint = false;
    bool spares_weapon = false; ///< It is not drawn over the first-person weapon.
    Sampling sampling;
    SecondaryMap secondary;

    bool operator==(const ParticleState&) const = default;
};

enum class Creation : std::uint8_t { at_point, explosion, jet };

/// A stage in the life of a type: it is held, then blended into the next.
struct TypeState {
    std::string name;
    Bounds duration;
    Bounds transition;

    float scale_multiplier = 1.0F;
    float animation_multiplier = 1.0F;
    float rotation_multiplier = 1.0F;
    Tint colour_multiplier;
    float radius_multiplier = 1.0F; ///< Zero counts as 1.
    float minimum_count = 0.0F;
    float creation_rate = 0.0F;
    Creation creation = Creation::at_point;

    bool operator==(const TypeState&) const = default;
};

enum class Looping : std::uint8_t { none, repeat, forward_backward };
enum class SpriteMode : std::uint8_t { simple, rotational };
enum class Orientation : std::uint8_t { facing_camera, along_axis, across_axis, along_velocity };

/// One kind of particle in a system. When its last state ends, its particles vanish.
struct ParticleType {
    std::string name;
    bool disabled = false;
    std::vector<TypeState> states;
    Looping states_loop = Looping::none; ///< Only while attached.
    std::vector<ParticleState> particle_states;
    Looping particle_states_loop = Looping::none;

    std::int32_t initial_count = 0;
    std::int32_t creation_limit = 0; ///< In the first burst, and in each 1/30 s. Zero: none.
    Creation creation = Creation::at_point;
    struct Explosion {
        float radius = 0.0F;
        float height = 0.0F;
        float speed = 0.0F; ///< m/s for each metre from the centre.
        bool upper_half = false;
        bool operator==(const Explosion&) const = default;
    } explosion;
    struct Jet {
        float speed = 0.0F;
        float spread = 0.0F;
        bool level_axis = false; ///< The spin axis is velocity x up. Off: forward x velocity.
        bool operator==(const Jet&) const = default;
    } jet;
    float inherited_velocity = 1.0F;
    bool fills_path = true; ///< Births are spread along the way that the origin came in the step.
    float radius = 0.1F;    ///< For drag. It does not size the sprite.

    struct Dies {
        bool in_water = false;
        bool in_air = false;
        bool on_ground = false;
        bool operator==(const Dies&) const = default;
    } dies;
    /// What the scale that an effect is started with multiplies.
    struct Scales {
        bool initial_count = false;
        bool minimum_count = false;
        bool creation_rate = false;
        bool size = false;
        bool animation_rate = false;
        bool rotation_rate = false;
        bool operator==(const Scales&) const = default;
    } scales;
    bool tinted = false;
    bool in_first_person = true;
    bool in_third_person = true;

    SpriteMode sprite_mode = SpriteMode::simple;
    Orientation orientation = Orientation::facing_camera;
    bool animates_sideways = false;

    bool operator==(const ParticleType&) const = default;
};

struct ParticleSystemDef {
    DefId id = no_def;
    std::string name;

    Ref physics; ///< Of the origin, while it is free. None: it stays put.
    float radius = 1.0F;
    bool mixes_physics_backwards = false;
    std::vector<ParticleType> types;

    bool operator==(const ParticleSystemDef&) const = default;
};

enum class Medium : std::uint8_t { any, air, water };

/// A system that an effect starts.
struct EffectPart {
    Ref system;
    Bounds delay;
    float skip_chance = 0.0F;
    Medium medium = Medium::any;
    Vec3 offset{0.0F};
    Bounds speed;
    float cone = 0.0F;  ///< Degrees from the effect's direction.
    bool aimed = false; ///< Its jets point along the effect's direction even when it is free.
    float scale = 1.0F;
    bool scales_with_effect = true;
    Tint tint;

    bool operator==(const EffectPart&) const = default;
};

enum class StrikeCue : std::uint8_t { none, hit, guard, guard_broken, parry, flicked, wall };

/// Systems that play together. A cue of the same name starts it.
struct EffectDef {
    DefId id = no_def;
    std::string name;

    std::vector<EffectPart> parts;
    StrikeCue plays_on = StrikeCue::none;
    std::vector<std::int32_t> materials; ///< Of the wall. Empty: any that no other effect lists.

    bool operator==(const EffectDef&) const = default;
};

} // namespace riposte
