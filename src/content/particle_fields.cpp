#include "content/field_table.hpp"

namespace riposte {
namespace {

using namespace field_table;

constexpr auto blends = std::to_array<std::string_view>(
    {"alpha", "multiply", "double_multiply", "add", "subtract", "min", "max", "alpha_multiply_add"});
constexpr auto fades = std::to_array<std::string_view>({"none", "when_perpendicular", "when_parallel"});
constexpr auto anchors = std::to_array<std::string_view>({"with_primary", "with_screen", "zsprite"});
constexpr auto inputs = std::to_array<std::string_view>({"none", "a", "b", "c", "d"});
constexpr auto waves = std::to_array<std::string_view>(
    {"one", "zero", "cosine", "cosine_variable", "diagonal", "diagonal_variable", "slide", "slide_variable",
     "noise", "jitter", "wander", "spark"});
constexpr auto creations = std::to_array<std::string_view>({"at_point", "explosion", "jet"});
constexpr auto loopings = std::to_array<std::string_view>({"none", "repeat", "forward_backward"});
constexpr auto sprite_modes = std::to_array<std::string_view>({"simple", "rotational"});
constexpr auto orientations =
    std::to_array<std::string_view>({"facing_camera", "along_axis", "across_axis", "along_velocity"});
constexpr auto media = std::to_array<std::string_view>({"any", "air", "water"});
constexpr auto strike_cues =
    std::to_array<std::string_view>({"none", "hit", "guard", "guard_broken", "parry", "flicked", "wall"});

constexpr FieldInfo multiplier = number("x", -1000, 1000);
constexpr FieldInfo coordinate = number("", -1000, 1000);
constexpr FieldInfo reach = number("m", -1.0e4, 1.0e4);
constexpr FieldInfo speed = number("m/s", -1.0e4, 1.0e4);
constexpr FieldInfo particle_count = number("", 0, limits::live_particles);

} // namespace

// NOLINTBEGIN(bugprone-macro-parentheses): a member's path is also its field's name.
#define RIPOSTE_BOUNDS(member, info, help)                                                                   \
    RIPOSTE_FIELD(member.min, info, help), RIPOSTE_FIELD(member.max, info, "The other end of that range.")
#define RIPOSTE_SAMPLING(member)                                                                             \
    RIPOSTE_FIELD(member.unfiltered, flag(), "Takes the nearest texel."),                                    \
        RIPOSTE_FIELD(member.clamp_u, flag(), "The picture does not repeat sideways."),                      \
        RIPOSTE_FIELD(member.clamp_v, flag(), "Nor up and down.")
#define RIPOSTE_ANIMATION(member, unit, help)                                                                \
    RIPOSTE_FIELD(member.amount, number(unit, -huge, huge), help),                                           \
        RIPOSTE_FIELD(member.wave, one_of(waves), "What multiplies the amount as time passes."),             \
        RIPOSTE_FIELD(member.period, number("s", -huge, huge), "Divides the time. Zero counts as 1."),       \
        RIPOSTE_FIELD(member.phase, number("s", -huge, huge), "Is added to the time."),                      \
        RIPOSTE_FIELD(member.input, one_of(inputs), "A value of the host's that multiplies the amount.")
// NOLINTEND(bugprone-macro-parentheses)

template <> std::span<const Field<PointPhysicsDef>> fields() {
    using Def = PointPhysicsDef;
    static constexpr std::array table{
        RIPOSTE_FIELD(density, number("g/mL", 0, huge), "Air is 0.0011 and water 1. What is lighter rises."),
        RIPOSTE_FIELD(air_friction, points,
                      "It slows by 0.257 x friction / (radius x the sum of both densities) a second."),
        RIPOSTE_FIELD(water_friction, points, "The same in water."),
        RIPOSTE_FIELD(surface_friction, number("", 0, 2),
                      "The share of its speed along a surface that a bounce takes."),
        RIPOSTE_FIELD(elasticity, number("", 0, 100),
                      "The share of its speed into a surface that a bounce returns."),
        RIPOSTE_FIELD(hits_level, flag(), "Bounces off what blocks bullets."),
        RIPOSTE_FIELD(hits_water, flag(), "Bounces off the top of water."),
        RIPOSTE_FIELD(hits_objects, flag(), "Bounces off what the host's object hook reports."),
        RIPOSTE_FIELD(simple_wind, flag(), "Asks the host's medium hook for wind without local gusts."),
        RIPOSTE_FIELD(damped_wind, flag(), "Asks it for damped wind."),
        RIPOSTE_FIELD(no_gravity, flag(), "Neither falls nor rises."),
    };
    return table;
}

template <> std::span<const Field<SheetFrame>> fields() {
    using Def = SheetFrame;
    static constexpr std::array table{
        RIPOSTE_FIELD(image, list_index, "Which of the sheet's images, from 0."),
        RIPOSTE_FIELD(left, coordinate, "Its left edge, as a share of the image's width."),
        RIPOSTE_FIELD(right, coordinate, "Its right edge."),
        RIPOSTE_FIELD(top, coordinate, "Its top edge, as a share of the image's height from the top."),
        RIPOSTE_FIELD(bottom, coordinate, "Its bottom edge."),
        RIPOSTE_FIELD(pivot_x, coordinate, "Where the particle is, as a share of the frame from its left."),
        RIPOSTE_FIELD(pivot_y, coordinate, "And from its top."),
    };
    return table;
}

template <> std::span<const Field<SheetSequence>> fields() {
    using Def = SheetSequence;
    static constexpr std::array table{
        RIPOSTE_FIELD(name, text(), "For people."),
        RIPOSTE_FIELD(frames, records(), "In order. None, with several cells: the whole first image."),
        RIPOSTE_FIELD(columns, number("", 1, 256), "Cuts each frame into cells, which are read like a page."),
        RIPOSTE_FIELD(rows, number("", 1, 256), "Of those cells."),
    };
    return table;
}

template <> std::span<const Field<SpriteSheetDef>> fields() {
    using Def = SpriteSheetDef;
    static constexpr std::array table{
        RIPOSTE_FIELD(files, text(), "Its images."),
        RIPOSTE_FIELD(sequences, records(), "Its animations. None: one of all the images, whole."),
        RIPOSTE_FIELD(stretched_square, flag(), "Each image is drawn as if it were as high as it is wide."),
    };
    return table;
}

template <> std::span<const Field<ParticleState>> fields() {
    using Def = ParticleState;
    static constexpr std::array table{
        RIPOSTE_FIELD(name, text(), "For people."),
        RIPOSTE_BOUNDS(duration, seconds, "How long a particle holds it."),
        RIPOSTE_BOUNDS(transition, seconds, "How long it then blends into the next state."),
        RIPOSTE_FIELD(sheet, reference("sprite_sheet"), "Its pictures. None: a plain round sprite."),
        RIPOSTE_FIELD(sequence, list_index,
                      "Which of the sheet's, from 0. Rotational mode takes the next too."),
        RIPOSTE_BOUNDS(scale, number("m", -1000, 1000), "The size of a texel. Zero: a pixel."),
        RIPOSTE_BOUNDS(animation_rate, number("1/s", -1.0e4, 1.0e4),
                       "Frames a second. Zero: a random frame."),
        RIPOSTE_BOUNDS(rotation_rate, number("deg/s", -huge, huge), "How fast it spins, anticlockwise."),
        RIPOSTE_TINT(colour_1, share,
                     "A particle's colour is drawn from the line between this and the next."),
        RIPOSTE_TINT(colour_2, share, "The other end of that line."),
        RIPOSTE_FIELD(radius_multiplier, rate, "Of the type's radius. Zero counts as 1."),
        RIPOSTE_FIELD(physics, reference("point_physics"), "How it moves. None: straight."),
        RIPOSTE_FIELD(blend, one_of(blends), "How it joins what is behind it."),
        RIPOSTE_FIELD(fade, one_of(fades), "Fades a sprite that does not face the camera by its angle."),
        RIPOSTE_FIELD(sort_bias, flag(), "Is sorted as if it were nearer."),
        RIPOSTE_FIELD(nonlinear_tint, flag(),
                      "Bright texels stay white, and alpha fades any blend function."),
        RIPOSTE_FIELD(spares_weapon, flag(), "Is not drawn over the first-person weapon."),
        RIPOSTE_SAMPLING(sampling),
        RIPOSTE_FIELD(secondary.sheet, reference("sprite_sheet"), "Its first image multiplies the sprite."),
        RIPOSTE_FIELD(secondary.anchor, one_of(anchors),
                      "What that map is fixed to. A zsprite is a depth map."),
        RIPOSTE_SAMPLING(secondary.sampling),
        RIPOSTE_ANIMATION(secondary.u, "", "Shifts the map sideways, in repeats."),
        RIPOSTE_ANIMATION(secondary.v, "", "Shifts it up and down."),
        RIPOSTE_ANIMATION(secondary.rotation, "deg", "Turns it."),
        RIPOSTE_FIELD(secondary.centre_u, coordinate, "The point that it turns about."),
        RIPOSTE_FIELD(secondary.centre_v, coordinate, "That point's v."),
        RIPOSTE_FIELD(secondary.zsprite_radius, reach, "How deep a zsprite is, times the radius multiplier."),
    };
    return table;
}

template <> std::span<const Field<TypeState>> fields() {
    using Def = TypeState;
    static constexpr std::array table{
        RIPOSTE_FIELD(name, text(), "For people."),
        RIPOSTE_BOUNDS(duration, seconds, "How long the type holds it."),
        RIPOSTE_BOUNDS(transition, seconds, "How long it then blends into the next state."),
        RIPOSTE_FIELD(scale_multiplier, multiplier, "Of its particles' scale."),
        RIPOSTE_FIELD(animation_multiplier, multiplier, "Of their animation rate."),
        RIPOSTE_FIELD(rotation_multiplier, multiplier, "Of their rotation rate."),
        RIPOSTE_TINT(colour_multiplier, rate, "Of their colour."),
        RIPOSTE_FIELD(radius_multiplier, rate, "Of their radius. Zero counts as 1."),
        RIPOSTE_FIELD(minimum_count, particle_count,
                      "With fewer alive, the type hurries on. It creates none."),
        RIPOSTE_FIELD(creation_rate, number("1/s", 0, 1.0e9), "Particles a second."),
        RIPOSTE_FIELD(creation, one_of(creations), "How those start."),
    };
    return table;
}

template <> std::span<const Field<ParticleType>> fields() {
    using Def = ParticleType;
    static constexpr std::array table{
        RIPOSTE_FIELD(name, text(), "For people."),
        RIPOSTE_FIELD(disabled, flag(), "Leaves it out."),
        RIPOSTE_FIELD(states, records(), "The type's life. When the last ends, its particles vanish."),
        RIPOSTE_FIELD(states_loop, one_of(loopings), "What follows the last state while it is attached."),
        RIPOSTE_FIELD(particle_states, records(), "Each particle's life."),
        RIPOSTE_FIELD(particle_states_loop, one_of(loopings), "What follows a particle's last state."),
        RIPOSTE_FIELD(initial_count, particle_count, "Particles of the first burst."),
        RIPOSTE_FIELD(creation_limit, particle_count,
                      "The most in that burst and in each 1/30 s. Zero: no limit."),
        RIPOSTE_FIELD(creation, one_of(creations), "How the first burst starts."),
        RIPOSTE_FIELD(explosion.radius, reach, "They start on a spheroid of this horizontal radius."),
        RIPOSTE_FIELD(explosion.height, reach, "And this vertical one."),
        RIPOSTE_FIELD(explosion.speed, number("1/s", -1.0e4, 1.0e4),
                      "Outward m/s for each metre from its centre."),
        RIPOSTE_FIELD(explosion.upper_half, flag(), "None starts downward."),
        RIPOSTE_FIELD(jet.speed, speed, "Along the effect's direction."),
        RIPOSTE_FIELD(jet.spread, coordinate,
                      "The share of that speed, 0 to 1, that goes in a random direction."),
        RIPOSTE_FIELD(jet.level_axis, flag(), "They spin about velocity x up. Off: direction x velocity."),
        RIPOSTE_FIELD(inherited_velocity, multiplier,
                      "The share of the origin's velocity that they start with."),
        RIPOSTE_FIELD(fills_path, flag(),
                      "Spreads births along the origin's way, so that a trail has no gaps."),
        RIPOSTE_FIELD(radius, number("m", 0, 1.0e4), "For drag. It does not size the sprite."),
        RIPOSTE_FIELD(dies.in_water, flag(), "A particle ends in water."),
        RIPOSTE_FIELD(dies.in_air, flag(), "In air."),
        RIPOSTE_FIELD(dies.on_ground, flag(), "On anything solid that its physics hits."),
        RIPOSTE_FIELD(scales.initial_count, flag(), "The effect's scale multiplies the first burst."),
        RIPOSTE_FIELD(scales.minimum_count, flag(), "The minimum count."),
        RIPOSTE_FIELD(scales.creation_rate, flag(), "The creation rate."),
        RIPOSTE_FIELD(scales.size, flag(), "The sprites' scale."),
        RIPOSTE_FIELD(scales.animation_rate, flag(), "The animation rate."),
        RIPOSTE_FIELD(scales.rotation_rate, flag(), "The rotation rate."),
        RIPOSTE_FIELD(tinted, flag(), "The effect's tint multiplies the colour."),
        RIPOSTE_FIELD(in_first_person, flag(), "Creates particles on a weapon that is seen in first person."),
        RIPOSTE_FIELD(in_third_person, flag(), "And on one that is seen in third person."),
        RIPOSTE_FIELD(sprite_mode, one_of(sprite_modes),
                      "Rotational mixes side and end views of a tumbling puff."),
        RIPOSTE_FIELD(orientation, one_of(orientations), "How a simple sprite lies."),
        RIPOSTE_FIELD(animates_sideways, flag(),
                      "A rotational end view shows its spin by frames and is not turned."),
    };
    return table;
}

template <> std::span<const Field<ParticleSystemDef>> fields() {
    using Def = ParticleSystemDef;
    static constexpr std::array table{
        RIPOSTE_FIELD(physics, reference("point_physics"), "How a free origin moves. None: it stays put."),
        RIPOSTE_FIELD(radius, number("m", 0, 1.0e4), "Of the origin, for drag."),
        RIPOSTE_FIELD(mixes_physics_backwards, flag(),
                      "A blend runs from the new state's physics to the old's."),
        RIPOSTE_FIELD(types, records(), "Its kinds of particle."),
    };
    return table;
}

template <> std::span<const Field<EffectPart>> fields() {
    using Def = EffectPart;
    static constexpr std::array table{
        RIPOSTE_FIELD(system, reference("particle_system"), "What it starts."),
        RIPOSTE_BOUNDS(delay, seconds, "From the effect's start."),
        RIPOSTE_FIELD(skip_chance, share, "How often it is left out."),
        RIPOSTE_FIELD(medium, one_of(media), "It starts only in this."),
        RIPOSTE_FIELD(offset, reach, "From the effect's position, along the world's axes."),
        RIPOSTE_BOUNDS(speed, speed, "Is added to a free origin's velocity."),
        RIPOSTE_FIELD(cone, half_turn, "How far that velocity may stray from the effect's direction."),
        RIPOSTE_FIELD(aimed, flag(), "Its jets follow the effect's direction when it is free too."),
        RIPOSTE_FIELD(scale, rate, "The system's scale."),
        RIPOSTE_FIELD(scales_with_effect, flag(), "The effect's scale multiplies that."),
        RIPOSTE_TINT(tint, rate, "Multiplies the effect's tint."),
    };
    return table;
}

template <> std::span<const Field<EffectDef>> fields() {
    using Def = EffectDef;
    static constexpr std::array table{
        RIPOSTE_FIELD(parts, records(), "The systems that play together."),
        RIPOSTE_FIELD(plays_on, one_of(strike_cues), "Also starts on each melee contact with this outcome."),
        RIPOSTE_FIELD(materials, number("", -2147483648.0, 2147483647.0),
                      "The walls that it is for. Empty: those that no other effect lists."),
    };
    return table;
}

} // namespace riposte
