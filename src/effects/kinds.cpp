#include "effects/kinds.hpp"

#include "content/effect_checks.hpp"
#include "content/lookup.hpp"

#include <riposte/looks.hpp>

namespace riposte {
namespace {

/// 10,000 times the friction acts on the litres in a sphere of radius 3.048 m, over the radius in such units.
constexpr float friction_unit = 10'000.0F * 3.048F / 118'613.34F;
constexpr float water_density = 1.0F;

float one_if(bool condition) {
    return condition ? 1.0F : 0.0F;
}

/// A soft disc. Its colour fades with its alpha, because adding takes no notice of alpha.
Image plain_image(std::uint32_t side) {
    Image image{side, side};
    const auto from_centre = [&](std::uint32_t texel) {
        return (static_cast<float>((2 * texel) + 1) / static_cast<float>(side)) - 1.0F;
    };
    for (std::uint32_t i = 0; i < side * side; ++i) {
        const float x = from_centre(i % side);
        const float y = from_centre(i / side);
        const float inside = std::max(1.0F - (x * x) - (y * y), 0.0F);
        image.texels.insert(image.texels.end(), 4, static_cast<std::uint8_t>(std::lround(255.0F * inside)));
    }
    return image;
}

const Image* image_of(const SpriteSheetDef* sheet, std::size_t index) {
    const bool has_it =
        sheet != nullptr && index < sheet->images.size() && !sheet->images[index].texels.empty();
    return has_it ? &sheet->images[index] : nullptr;
}

SpriteFrame make_frame(const Image& image, const SheetFrame& part, bool stretched_square) {
    const float width = (part.right - part.left) * static_cast<float>(image.width);
    const float height =
        (part.bottom - part.top) * static_cast<float>(stretched_square ? image.width : image.height);
    return {&image,
            {part.left, part.right},
            {part.top, part.bottom},
            {-part.pivot_x * width, (1.0F - part.pivot_x) * width},
            {part.pivot_y * height, (part.pivot_y - 1.0F) * height}};
}

} // namespace

void PhysicsTable::add(const Catalog& catalog, const Ref& physics, float radius_multiplier) {
    static const PointPhysicsDef straight{.no_gravity = true};
    const auto* found = catalog.row<PointPhysicsDef>(physics.id);
    const PointPhysicsDef& def = found != nullptr ? *found : straight;
    const Rules::Particles& rules = catalog.rules().particles;
    const auto add_in = [&](InMedium& medium, float density, float friction) {
        const float mass = density + def.density;
        medium.lift.add(def.no_gravity ? 0.0F : rules.gravity * (density - def.density) / mass);
        medium.friction.add(friction * friction_unit);
        medium.mass.add(mass);
    };
    defs.push_back(&def);
    radius.add(one_if_zero(radius_multiplier));
    add_in(air, rules.air_density, def.air_friction);
    add_in(water, water_density, def.water_friction);
    collides = collides || def.hits_level || def.hits_water || def.hits_objects;
}

ParticleKinds::ParticleKinds(const Catalog& catalog)
    : catalog_(catalog),
      plain_(std::make_unique<Image>(plain_image(catalog.rules().particles.plain_sprite_texels))) {
    frames.push_back(make_frame(*plain_, {}, false));
    for (const SpriteSheetDef& sheet : catalog.base().sprite_sheets) {
        add_sheet(sheet);
    }
    for (const ParticleSystemDef& def : catalog.base().particle_systems) {
        systems_.push_back(make_system(def));
    }
}

const SystemKind* ParticleKinds::system(DefId id) const {
    const std::vector<ParticleSystemDef>& defs = catalog_.base().particle_systems;
    const ParticleSystemDef* def = find_by_id(defs, id);
    return def != nullptr ? &systems_[def - defs.data()] : nullptr;
}

void ParticleKinds::add_sheet(const SpriteSheetDef& sheet) {
    std::vector<Sequence>& sequences = sequences_.emplace_back();
    for (std::int32_t index = 0; index == 0 || index < std::ssize(sheet.sequences); ++index) {
        const std::vector<SheetFrame> cells = frames_of(sheet, index);
        sequences.push_back({frames.size(), cells.size()});
        for (const SheetFrame& cell : cells) {
            const Image* image = image_of(&sheet, cell.image);
            frames.push_back(image != nullptr ? make_frame(*image, cell, sheet.stretched_square)
                                              : frames.front());
        }
    }
}

ParticleKinds::Sequence ParticleKinds::sequence(const Ref& sheet, std::size_t index) const {
    const auto* def = catalog_.row<SpriteSheetDef>(sheet.id);
    if (def == nullptr) {
        return {};
    }
    const std::vector<Sequence>& all = sequences_[def - catalog_.base().sprite_sheets.data()];
    return index < all.size() ? all[index] : Sequence{};
}

void ParticleKinds::add_look(const ParticleType& type, const ParticleState& state, LookTable& table) {
    looks.push_back({&state, image_of(catalog_.row<SpriteSheetDef>(state.secondary.sheet.id), 0),
                     state.secondary.zsprite_radius * one_if_zero(state.radius_multiplier)});

    const Sequence own = sequence(state.sheet, state.sequence);
    const Sequence following = sequence(state.sheet, state.sequence + 1);
    const bool tumbles = type.sprite_mode == SpriteMode::rotational && own.count > 0 && following.count > 0;
    const auto add_frames = [](Sequence found, ByState& first, ByState& count) {
        first.add(found.count > 0 ? static_cast<float>(found.first) : 0.0F);
        count.add(std::max(static_cast<float>(found.count), 1.0F));
    };
    table.tumbles.add(one_if(tumbles));
    add_frames(tumbles ? following : own, table.first_frame, table.frames);
    add_frames(own, table.first_side_frame, table.side_frames);

    const auto alike = std::ranges::find_if(type.particle_states, [&](const ParticleState& other) {
        return other.blend == state.blend && other.sampling == state.sampling &&
               other.sequence == state.sequence;
    });
    table.style.add(static_cast<float>(alike - type.particle_states.begin()));
    table.lit.add(one_if(state.blend == BlendFunction::alpha));
    table.uses_alpha.add(one_if(state.blend == BlendFunction::alpha || state.nonlinear_tint));
    table.bias.add(state.sort_bias ? catalog_.rules().particles.sort_bias : 0.0F);
    table.fade_base.add(one_if(state.fade != FadeMode::when_perpendicular));
    table.fade_slope.add(one_if(state.fade == FadeMode::when_perpendicular) -
                         one_if(state.fade == FadeMode::when_parallel));
}

SystemKind ParticleKinds::make_system(const ParticleSystemDef& def) {
    SystemKind system{&def, check_start(def).has_value()};
    system.origin.add(catalog_, def.physics, 1.0F);
    for (std::uint32_t index = 0; index < def.types.size(); ++index) {
        const ParticleType& type = def.types[index];
        if (type.disabled) {
            continue;
        }
        ParticleKind& kind = system.kinds.emplace_back(ParticleKind{&type, def.id, index});
        kind.physics.mixes_backwards = def.mixes_physics_backwards;
        kind.looks.first_look = static_cast<std::uint32_t>(looks.size());
        for (const ParticleState& state : type.particle_states) {
            kind.physics.add(catalog_, state.physics, state.radius_multiplier);
            add_look(type, state, kind.looks);
        }
    }
    return system;
}

} // namespace riposte
