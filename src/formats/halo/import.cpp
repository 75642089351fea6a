#include "formats/halo/import.hpp"

#include "content/names.hpp"
#include "formats/halo/bitmap.hpp"

#include <riposte/fields.hpp>

#include <fmt/core.h>

#include <cmath>
#include <set>

namespace riposte::formats::halo {
namespace {

bool bit(const Element& element, std::string_view field, int index) {
    return ((element.whole(field) >> index) & 1) != 0;
}

/// Our enums list their values in the tags' order. One that a tag does not have is caught by `Clamp`.
template <class Enum> Enum choice(const Element& element, std::string_view field) {
    return static_cast<Enum>(std::min<std::int64_t>(element.whole(field), UINT8_MAX));
}

Bounds bounds(const Element& element, std::string_view field, float unit = 1.0F) {
    return {element.real(field, 0) * unit, element.real(field, 1) * unit};
}

Bounds operator+(Bounds a, Bounds b) {
    return {a.min + b.min, a.max + b.max};
}

Tint tint(const Element& element, std::string_view field) {
    const std::vector<float> argb = element.reals(field);
    return {{argb[1], argb[2], argb[3]}, argb[0]};
}

Looping looping(const Element& type, int first_bit) {
    const Looping kind = bit(type, "flags", first_bit + 1) ? Looping::forward_backward : Looping::repeat;
    return bit(type, "flags", first_bit) ? kind : Looping::none;
}

Sampling sampling(const Element& state, std::string_view field) {
    return {bit(state, field, 0), bit(state, field, 1), bit(state, field, 2)};
}

MapAnimation animation(const Element& state, const std::string& channel) {
    const std::vector<float> values = state.reals(channel + "_period_phase_scale");
    return {choice<WaveInput>(state, channel + "_source"), choice<Wave>(state, channel + "_function"),
            values[0], values[1], values[2]};
}

PointPhysicsDef physics_of(const Element& tag) {
    return {.density = tag.real("density"),
            .air_friction = tag.real("air_friction"),
            .water_friction = tag.real("water_friction"),
            .surface_friction = tag.real("surface_friction"),
            .elasticity = tag.real("elasticity"),
            .hits_level = bit(tag, "flags", 1),
            .hits_water = bit(tag, "flags", 2),
            .hits_objects = bit(tag, "flags", 0),
            .simple_wind = bit(tag, "flags", 3),
            .damped_wind = bit(tag, "flags", 4),
            .no_gravity = bit(tag, "flags", 5)};
}

TypeState type_state_of(const Element& state) {
    return {.name = state.text("name"),
            .duration = bounds(state, "duration"),
            .transition = bounds(state, "transition_time"),
            .scale_multiplier = state.real("scale_multiplier"),
            .animation_multiplier = state.real("animation_rate_multiplier"),
            .rotation_multiplier = state.real("rotation_rate_multiplier"),
            .colour_multiplier = tint(state, "color_multiplier_argb"),
            .radius_multiplier = state.real("radius_multiplier"),
            .minimum_count = state.real("minimum_count"),
            .creation_rate = state.real("creation_rate"),
            .creation = choice<Creation>(state, "creation_physics")};
}

/// All but its references.
ParticleState particle_state_of(const Element& state) {
    const float zsprite_scale = state.real("zsprite_radius_scale");
    return {.name = state.text("name"),
            .duration = bounds(state, "duration"),
            .transition = bounds(state, "transition_time"),
            .sequence = static_cast<std::int32_t>(state.whole("sequence_index")),
            .scale = bounds(state, "scale", world_unit),
            .animation_rate = bounds(state, "animation_rate"),
            .rotation_rate = bounds(state, "rotation_rate_radians", radian),
            .colour_1 = tint(state, "color_1_argb"),
            .colour_2 = tint(state, "color_2_argb"),
            .radius_multiplier = state.real("radius_multiplier"),
            .blend = choice<BlendFunction>(state, "blend_function"),
            .fade = choice<FadeMode>(state, "fade_mode"),
            .sort_bias = bit(state, "shader_flags", 0),
            .nonlinear_tint = bit(state, "shader_flags", 1),
            .spares_weapon = bit(state, "shader_flags", 2),
            .sampling = sampling(state, "map_flags"),
            .secondary = {.anchor = choice<MapAnchor>(state, "anchor"),
                          .sampling = sampling(state, "secondary_map_flags"),
                          .u = animation(state, "u"),
                          .v = animation(state, "v"),
                          .rotation = animation(state, "rotation"),
                          .centre_u = state.real("rotation_center", 0),
                          .centre_v = state.real("rotation_center", 1),
                          .zsprite_radius = (zsprite_scale != 0.0F ? zsprite_scale : 1.0F) * world_unit}};
}

/// All but its particle states.
ParticleType type_of(const Element& stored) {
    const auto flag = [&](int index) { return bit(stored, "flags", index); };
    const auto constant = [&](std::size_t index) { return stored.real("physics_constants", index); };
    ParticleType type{.name = stored.text("name"),
                      .disabled = flag(8),
                      .states_loop = looping(stored, 0),
                      .particle_states_loop = looping(stored, 2),
                      .initial_count = static_cast<std::int32_t>(stored.whole("initial_count")),
                      .creation_limit = births_a_tick,
                      .creation = choice<Creation>(stored, "creation_physics"),
                      .fills_path = false,
                      .radius = stored.real("radius") * world_unit,
                      .dies = {flag(4), flag(5), flag(6)},
                      .scales = {flag(10), flag(11), flag(12), flag(13), flag(14), flag(15)},
                      .tinted = flag(9),
                      .in_first_person = !flag(16),
                      .in_third_person = !flag(17),
                      .sprite_mode = choice<SpriteMode>(stored, "complex_sprite_mode"),
                      .orientation = choice<Orientation>(stored, "sprite_orientation"),
                      .animates_sideways = flag(7)};
    std::ranges::transform(stored.block("type_states"), std::back_inserter(type.states), type_state_of);
    if (uses(type, Creation::explosion)) {
        type.explosion = {constant(0) * world_unit, constant(1) * world_unit, constant(2)};
    }
    if (uses(type, Creation::jet)) {
        type.jet = {constant(0) / ticks_a_second * world_unit, constant(1), constant(2) != 0.0F};
    }
    return type;
}

/// Brings a value that its field refuses into range, so that one odd tag does not stop the rest.
struct Clamp {
    const FieldInfo& field;
    std::string place;
    std::vector<Problem>& warnings;

    void apply(FieldValue& value) const {
        const Result<> checked = field.check(value);
        if (checked) {
            return;
        }
        if (field.record == nullptr) {
            warnings.push_back(
                {place, checked.error().cause,
                 field.choices.empty() ? "the nearest value in range is taken"
                                       : fmt::format("\"{}\" is taken", field.choices.front()),
                 field.choices.empty() ? WarningKind::out_of_range : WarningKind::unknown_choice});
        }
        std::visit([&](auto& typed) { clamp(typed); }, value);
    }

private:
    template <class Other> void clamp(Other& /*value*/) const {}
    static void clamp(Choice& value) { value = {}; }
    void clamp(std::int32_t& value) const {
        value = static_cast<std::int32_t>(std::clamp<double>(value, field.min, field.max));
    }
    void clamp(float& value) const {
        value = static_cast<float>(std::clamp<double>(std::isnan(value) ? 0.0 : value, field.min, field.max));
    }
    void clamp(Vec3& value) const {
        clamp(value.x);
        clamp(value.y);
        clamp(value.z);
    }
    void clamp(std::vector<Record>& records) const {
        const std::vector<FieldInfo>& inner = field.record().fields;
        for (std::size_t item = 0; item < records.size(); ++item) {
            for (std::size_t i = 0; i < inner.size(); ++i) {
                Clamp{inner[i], fmt::format("{}.{}", item_place(place, item), inner[i].name), warnings}.apply(
                    records[item].values[i]);
            }
        }
    }
};

class Importer {
public:
    Importer(const Library& library, Content& content, std::vector<Problem>& warnings)
        : resolver_(library), content_(content), warnings_(warnings) {}

    /// Each tag is imported once. The problem has no place.
    Result<Ref> import(const TagFile& file) {
        if (const auto done = imported_.find(&file); done != imported_.end()) {
            return done->second;
        }
        return imported_.emplace(&file, import_new(file)).first->second;
    }

private:
    /// The tag that is being imported, and how messages name the part of it at hand.
    struct Origin {
        const TagFile& file;
        std::string place;

        [[nodiscard]] Origin item(std::string_view list, std::size_t index) const {
            return {file, place + item_place(list, index)};
        }
    };

    Result<Ref> import_new(const TagFile& file) {
        const std::string_view code = file.tag.group->code;
        const Element& root = file.tag.root;
        const std::string name = unique_name(file.name);
        const auto origin = [&](std::string_view table) {
            return Origin{file, row_place(table, RowInfo{no_def, name})};
        };
        if (code == physics_code) {
            return add(content_.point_physics, physics_of(root), name, origin("point_physics"));
        }
        if (code == system_code) {
            const Origin system = origin("particle_system");
            return add(content_.particle_systems, system_of(root, system), name, system);
        }
        if (code == effect_code) {
            const Origin effect = origin("effect");
            return add(content_.effects, effect_of(root, effect), name, effect);
        }
        return sheet_of(root).map([&](SpriteSheetDef sheet) {
            const Origin bitmap = origin("sprite_sheet");
            warn_of_shape(sheet, bitmap);
            return add(content_.sprite_sheets, std::move(sheet), name, bitmap);
        });
    }

    /// "a b" and "a_b" are two files, but one name.
    std::string unique_name(const std::string& path) {
        std::string name = path;
        for (int count = 2; !names_.insert(fold_name(name)).second; ++count) {
            name = fmt::format("{}#{}", path, count);
        }
        return name;
    }

    template <class Def>
    Ref add(std::vector<Def>& rows, Def def, const std::string& name, const Origin& origin) {
        for (const Problem& warning : origin.file.tag.warnings) {
            warnings_.push_back(within(origin.place, warning));
        }
        for (const Field<Def>& field : fields<Def>()) {
            FieldValue value = field.get(def);
            Clamp{field, fmt::format("{}, {}", origin.place, field.name), warnings_}.apply(value);
            field.set(def, value);
        }
        def.name = name;
        rows.push_back(std::move(def));
        return name;
    }

    /// None, with a warning that tells the `result`, if the tag cannot be had.
    Ref follow(const Origin& from, const Reference& reference, std::string_view code,
               std::string_view result) {
        if (reference.path.empty()) {
            return {};
        }
        const Group& group = *group_with_code(code);
        const Result<Ref> found =
            resolver_.follow(from.file, reference.path, group).and_then([&](const TagFile* file) {
                return import(*file);
            });
        if (!found) {
            const std::string name = file_name_of(reference.path, group);
            if (lacking_.emplace(&from.file, name).second) {
                warnings_.push_back(
                    {from.place,
                     fmt::format("cannot take '{}', so {}: {}", name, result, found.error().cause),
                     found.error().fix, WarningKind::missing_file});
            }
        }
        return found.value_or(Ref());
    }

    ParticleSystemDef system_of(const Element& root, const Origin& origin) {
        ParticleSystemDef system{
            .physics = follow(origin, root.reference("point_physics"), physics_code, "it is done without"),
            .radius = world_unit,
            .mixes_physics_backwards = true};
        for (const Element& stored : root.block("particle_types")) {
            const Origin at_type = origin.item(", types", system.types.size());
            ParticleType& type = system.types.emplace_back(type_of(stored));
            const std::size_t constants = stored.reals("physics_constants").size();
            if (constants < 3 && (uses(type, Creation::explosion) || uses(type, Creation::jet))) {
                warnings_.push_back({at_type.place,
                                     fmt::format("it has {} of its 3 physics constants", constants),
                                     "the rest count as 0", WarningKind::missing_constants});
            }
            for (const Element& state : stored.block("particle_states")) {
                type.particle_states.push_back(
                    linked_state(state, at_type.item(".particle_states", type.particle_states.size())));
            }
            warn_of_durations(type.states, at_type.place + ".states");
            warn_of_durations(type.particle_states, at_type.place + ".particle_states");
        }
        return system;
    }

    ParticleState linked_state(const Element& stored, const Origin& origin) {
        ParticleState state = particle_state_of(stored);
        state.sheet = follow(origin, stored.reference("bitmap"), bitmap_code, "a plain sprite is drawn");
        state.physics = follow(origin, stored.reference("point_physics"), physics_code, "it flies straight");
        state.secondary.sheet =
            follow(origin, stored.reference("secondary_bitmap"), bitmap_code, "it has no secondary map");
        return state;
    }

    /// Events follow one another, and each starts its parts when its delay is over.
    EffectDef effect_of(const Element& root, const Origin& origin) {
        EffectDef effect;
        Bounds time;
        for (const Element& event : root.block("events")) {
            time = time + bounds(event, "delay");
            for (const Element& stored : event.block("parts")) {
                if (EffectPart part = part_of(stored, origin); part.system) {
                    part.delay = time;
                    part.skip_chance = event.real("skip_chance");
                    effect.parts.push_back(std::move(part));
                }
            }
            time = time + bounds(event, "duration");
        }
        return effect;
    }

    /// Without a system unless it starts one.
    EffectPart part_of(const Element& part, const Origin& origin) {
        constexpr std::int64_t in_space = 3;
        constexpr int system_scale = 5;
        if (part.reference("tag").code != system_code) {
            return {};
        }
        if (part.whole("environment") == in_space) {
            warnings_.push_back({origin.place, "one of its systems plays only in space", "it is left out",
                                 WarningKind::only_in_space});
            return {};
        }
        return {.system = follow(origin, part.reference("tag"), system_code, "that part is left out"),
                .medium = choice<Medium>(part, "environment"),
                .speed = bounds(part, "speed", world_unit),
                .cone = part.real("cone_angle_radians") * radian,
                .scales_with_effect =
                    bit(part, "a_scales", system_scale) || bit(part, "b_scales", system_scale)};
    }

    template <class State>
    void warn_of_durations(const std::vector<State>& states, const std::string& place) {
        for (std::size_t i = 0; i < states.size(); ++i) {
            if (const Bounds duration = states[i].duration; duration.min > duration.max) {
                warnings_.push_back(
                    {item_place(place, i),
                     fmt::format("its duration runs backwards, from {} to {} s", duration.min, duration.max),
                     "it is drawn from between the two", WarningKind::backwards_range});
            }
        }
    }

    void warn_of_shape(const SpriteSheetDef& sheet, const Origin& origin) {
        const auto oblong = std::ranges::find_if(
            sheet.images, [](const Image& image) { return image.width != image.height; });
        if (oblong != sheet.images.end()) {
            warnings_.push_back(
                {origin.place, fmt::format("an image is {} x {} texels", oblong->width, oblong->height),
                 "sprites are sized by the width alone, so they are distorted", WarningKind::oblong_image});
        }
    }

    Resolver resolver_;
    Content& content_;
    std::vector<Problem>& warnings_;
    std::map<const TagFile*, Result<Ref>> imported_;
    std::set<std::string> names_;
    std::set<std::pair<const TagFile*, std::string>> lacking_; ///< What each tag has been warned of.
};

} // namespace

bool uses(const ParticleType& type, Creation creation) {
    return type.creation == creation || std::ranges::count(type.states, creation, &TypeState::creation) != 0;
}

Result<> import_tags(const Library& library, Content& content, std::vector<Problem>& warnings) {
    Importer importer(library, content, warnings);
    for (const auto& [key, file] : library.files) {
        if (file.was_asked_for || file.tag.group->code != bitmap_code) {
            if (const Result<Ref> row = importer.import(file); !row) {
                return tl::unexpected(within(file.source, row.error()));
            }
        }
    }
    return {};
}

} // namespace riposte::formats::halo
