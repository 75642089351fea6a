#include "formats/halo/export.hpp"

#include "content/names.hpp"
#include "formats/halo/import.hpp"
#include "formats/toml/writer.hpp"

#include <riposte/fields.hpp>

#include <fmt/format.h>

#include <cmath>
#include <set>

namespace riposte::formats::halo {
namespace {

/// What one definition puts in its structure, in a fixed order, so that two can be compared.
class Values {
public:
    struct Unused {
        bool operator==(const Unused&) const = default;
    };
    struct Link {
        std::string_view code;
        std::string name;
        bool operator==(const Link&) const = default;
    };
    struct Value {
        std::string field;
        std::size_t index; ///< Of a float or a bit.
        std::variant<Unused, bool, std::int64_t, float, std::string, Link> held;
    };

    std::vector<Value> all;

    void text(std::string field, const std::string& value) { all.push_back({std::move(field), 0, value}); }
    void whole(std::string field, auto value) {
        all.push_back({std::move(field), 0, static_cast<std::int64_t>(value)});
    }
    void link(std::string field, std::string_view code, const Ref& ref) {
        all.push_back({std::move(field), 0, Link{code, ref.name}});
    }
    void unused(std::string field) { all.push_back({std::move(field), 0, Unused{}}); }

    void bits(const std::string& field, std::size_t first, std::initializer_list<bool> values) {
        for (const bool value : values) {
            all.push_back({field, first++, value});
        }
    }
    void reals(const std::string& field, std::initializer_list<float> values, float unit = 1.0F) {
        for (std::size_t index = 0; const float value : values) {
            all.push_back({field, index++, value / unit});
        }
    }
    void bounds(const std::string& field, Bounds value, float unit = 1.0F) {
        reals(field, {value.min, value.max}, unit);
    }
    void tint(const std::string& field, Tint value) {
        reals(field, {value.alpha, value.rgb.x, value.rgb.y, value.rgb.z});
    }
    void sampling(const std::string& field, Sampling value) {
        bits(field, 0, {value.unfiltered, value.clamp_u, value.clamp_v});
    }

    void looping(std::size_t first_bit, Looping value) {
        bits("flags", first_bit, {value != Looping::none});
        value != Looping::none ? bits("flags", first_bit + 1, {value == Looping::forward_backward})
                               : unused("flags");
    }
    void animation(const std::string& channel, const MapAnimation& value) {
        whole(channel + "_source", value.input);
        whole(channel + "_function", value.wave);
        reals(channel + "_period_phase_scale", {value.period, value.phase, value.amount});
    }
};

void describe(const PointPhysicsDef& def, Values& values) {
    values.bits(
        "flags", 0,
        {def.hits_objects, def.hits_level, def.hits_water, def.simple_wind, def.damped_wind, def.no_gravity});
    values.reals("density", {def.density});
    values.reals("air_friction", {def.air_friction});
    values.reals("water_friction", {def.water_friction});
    values.reals("surface_friction", {def.surface_friction});
    values.reals("elasticity", {def.elasticity});
}

void describe(const TypeState& state, Values& values) {
    values.text("name", state.name);
    values.bounds("duration", state.duration);
    values.bounds("transition_time", state.transition);
    values.reals("scale_multiplier", {state.scale_multiplier});
    values.reals("animation_rate_multiplier", {state.animation_multiplier});
    values.reals("rotation_rate_multiplier", {state.rotation_multiplier});
    values.tint("color_multiplier_argb", state.colour_multiplier);
    values.reals("radius_multiplier", {state.radius_multiplier});
    values.reals("minimum_count", {state.minimum_count});
    values.reals("creation_rate", {state.creation_rate});
    values.whole("creation_physics", state.creation);
}

void describe(const ParticleState& state, Values& values) {
    values.text("name", state.name);
    values.bounds("duration", state.duration);
    values.bounds("transition_time", state.transition);
    values.link("bitmap", bitmap_code, state.sheet);
    values.whole("sequence_index", state.sequence);
    values.bounds("scale", state.scale, world_unit);
    values.bounds("animation_rate", state.animation_rate);
    values.bounds("rotation_rate_radians", state.rotation_rate, radian);
    values.tint("color_1_argb", state.colour_1);
    values.tint("color_2_argb", state.colour_2);
    values.reals("radius_multiplier", {state.radius_multiplier});
    values.link("point_physics", physics_code, state.physics);
    values.bits("shader_flags", 0, {state.sort_bias, state.nonlinear_tint, state.spares_weapon});
    values.whole("blend_function", state.blend);
    values.whole("fade_mode", state.fade);
    values.sampling("map_flags", state.sampling);

    const SecondaryMap& map = state.secondary;
    values.link("secondary_bitmap", bitmap_code, map.sheet);
    values.whole("anchor", map.anchor);
    values.sampling("secondary_map_flags", map.sampling);
    values.animation("u", map.u);
    values.animation("v", map.v);
    values.animation("rotation", map.rotation);
    values.reals("rotation_center", {map.centre_u, map.centre_v});
    values.reals("zsprite_radius_scale", {map.zsprite_radius}, world_unit);
}

void describe(const ParticleType& type, Values& values) {
    const auto& [dies, scales] = std::tie(type.dies, type.scales);
    values.text("name", type.name);
    values.looping(0, type.states_loop);
    values.looping(2, type.particle_states_loop);
    values.bits("flags", 4,
                {dies.in_water, dies.in_air, dies.on_ground, type.animates_sideways, type.disabled,
                 type.tinted, scales.initial_count, scales.minimum_count, scales.creation_rate, scales.size,
                 scales.animation_rate, scales.rotation_rate, !type.in_first_person, !type.in_third_person});
    values.whole("initial_count", type.initial_count);
    values.whole("complex_sprite_mode", type.sprite_mode);
    values.whole("sprite_orientation", type.orientation);
    values.reals("radius", {type.radius}, world_unit);
    values.whole("creation_physics", type.creation);
    if (uses(type, Creation::explosion)) {
        values.reals("physics_constants", {type.explosion.radius / world_unit,
                                           type.explosion.height / world_unit, type.explosion.speed});
    } else if (uses(type, Creation::jet)) {
        values.reals("physics_constants", {type.jet.speed / world_unit * ticks_a_second, type.jet.spread,
                                           type.jet.level_axis ? 1.0F : 0.0F});
    }
}

void describe(const ParticleSystemDef& def, Values& values) {
    values.link("point_physics", physics_code, def.physics);
}

/// Sets one value in a draft. The problem has no place.
struct Setter {
    Draft& draft;
    const Values::Value& value;

    Result<> operator()(Values::Unused /*nothing*/) const { return {}; }
    Result<> operator()(bool is_set) const {
        draft.set_bit(value.field, value.index, is_set);
        return {};
    }
    Result<> operator()(float real) const {
        draft.set_real(value.field, value.index, real);
        return {};
    }
    Result<> operator()(std::int64_t whole) const {
        return draft.set_whole(value.field, whole)
                   ? Result<>{}
                   : fail("", fmt::format("{} does not fit the tag's {}", whole, value.field),
                          "use at most 32767");
    }
    Result<> operator()(const std::string& name) const {
        return draft.set_text(value.field, name)
                   ? Result<>{}
                   : fail("", fmt::format("a tag cannot hold the name '{}'", name),
                          "use at most 31 western letters");
    }
    Result<> operator()(const Values::Link& link) const {
        const std::string_view extension = group_with_code(link.code)->extension;
        const std::size_t end = link.name.rfind(extension);
        std::string path = link.name.substr(0, end);
        std::ranges::replace(path, '/', '\\');
        return (link.name.empty() || end != std::string::npos) &&
                       draft.set_reference(value.field, {link.code, path})
                   ? Result<>{}
                   : fail("", fmt::format("a tag refers only to tags, and '{}' is none", link.name),
                          fmt::format("name that row by its path in the tags folder, as in effects/smoke{}",
                                      extension));
    }
};

/// For each item, the old one that it is: an equal one, else one of its name, else the one in its place.
template <class Item>
std::vector<std::optional<std::size_t>> pair_up(const std::vector<Item>& items,
                                                const std::vector<Item>& old) {
    std::vector<std::optional<std::size_t>> pairs(items.size());
    std::vector<bool> is_taken(old.size());
    const auto pair_by = [&](auto are_one) {
        for (std::size_t item = 0; item < items.size(); ++item) {
            for (std::size_t other = 0; other < old.size() && !pairs[item]; ++other) {
                if (!is_taken[other] && are_one(item, other)) {
                    pairs[item] = other;
                    is_taken[other] = true;
                }
            }
        }
    };
    const bool is_as_long = items.size() == old.size();
    pair_by(
        [&](std::size_t a, std::size_t b) { return is_as_long && a == b && items[a].name == old[b].name; });
    pair_by([&](std::size_t a, std::size_t b) { return items[a] == old[b]; });
    pair_by([&](std::size_t a, std::size_t b) { return items[a].name == old[b].name; });
    pair_by([&](std::size_t a, std::size_t b) { return is_as_long && a == b; });
    return pairs;
}

template <class Def> Result<> fill(Draft& draft, const Def& def, const Def* old);

template <class Def, class Item>
Result<> fill_block(Draft& draft, std::string_view block, std::string_view list, const Def& def,
                    const Def* old, std::vector<Item> Def::* member) {
    const std::vector<Item> none;
    const std::vector<Item>& old_items = old != nullptr ? old->*member : none;
    const std::vector<Draft> stored = std::exchange(draft.block(block), {});
    for (std::size_t index = 0; const std::optional<std::size_t> was : pair_up(def.*member, old_items)) {
        Draft& element =
            draft.block(block).emplace_back(was ? stored[*was] : Draft(draft.layout_of_block(block)));
        if (const Result<> filled = fill(element, (def.*member)[index], was ? &old_items[*was] : nullptr);
            !filled) {
            return tl::unexpected(within("." + item_place(list, index), filled.error()));
        }
        ++index;
    }
    return {};
}

template <class Def> Result<> fill(Draft& draft, const Def& def, const Def* old) {
    Values values;
    Values old_values;
    describe(def, values);
    if (old != nullptr) {
        describe(*old, old_values);
    }
    Result<> filled;
    for (std::size_t index = 0; index < values.all.size() && filled; ++index) {
        const Values::Value& value = values.all[index];
        if (index >= old_values.all.size() || value.held != old_values.all[index].held) {
            filled = std::visit(Setter{draft, value}, value.held);
        }
    }
    if constexpr (std::is_same_v<Def, ParticleSystemDef>) {
        return filled.and_then(
            [&] { return fill_block(draft, "particle_types", "types", def, old, &Def::types); });
    } else if constexpr (std::is_same_v<Def, ParticleType>) {
        if (def.orientation == Orientation::along_velocity &&
            (old == nullptr || old->orientation != def.orientation)) {
            return fail(".orientation", "a tag has no such orientation", "use along_axis");
        }
        return filled
            .and_then([&] { return fill_block(draft, "type_states", "states", def, old, &Def::states); })
            .and_then([&] {
                return fill_block(draft, "particle_states", "particle_states", def, old,
                                  &Def::particle_states);
            });
    }
    return filled;
}

/// Changing units rounds a float, and references are followed only among files.
Result<> compare(const FieldInfo& field, const FieldValue& wanted, const FieldValue& stored) {
    if (const auto* records = std::get_if<std::vector<Record>>(&wanted)) {
        const std::vector<FieldInfo>& inner = field.record().fields;
        for (std::size_t item = 0; item < records->size(); ++item) {
            const Record& other = std::get<std::vector<Record>>(stored).at(item);
            for (std::size_t i = 0; i < inner.size(); ++i) {
                if (const Result<> same = compare(inner[i], (*records)[item].values[i], other.values[i]);
                    !same) {
                    return tl::unexpected(within("." + item_place(field.name, item), same.error()));
                }
            }
        }
        return {};
    }
    const auto* real = std::get_if<float>(&wanted);
    if (wanted == stored || std::holds_alternative<Ref>(wanted) ||
        (real != nullptr &&
         std::abs(*real - std::get<float>(stored)) <= 1.0e-6F * std::abs(*real) + 1.0e-37F)) {
        return {};
    }
    const std::string line = toml_line(field, stored);
    return fail(fmt::format(".{}", field.name), "a tag has no place for this value",
                "use " + line.substr(0, line.size() - 1));
}

/// Reading the tag back shows whatever it could not hold.
template <class Def>
Result<std::string> write_checked(const Def& def, Original<Def> original, std::string_view code,
                                  std::vector<Def> Content::* table) {
    const Group& group = *group_with_code(code);
    Draft root = original.tag != nullptr ? Draft(original.tag->root) : Draft(*group.root);
    std::string bytes;
    Library library;
    Content again;
    std::vector<Problem> unwanted;
    Result<> written =
        fill(root, def, original.def)
            .and_then([&] { return read_tag(Bytes::own(bytes = write_tag(group, root, original.tag))); })
            .and_then([&](Tag tag) {
                library.add("written", false, true, std::move(tag));
                return import_tags(library, again, unwanted);
            });
    for (const Field<Def>& field : fields<Def>()) {
        written = written ? compare(field, field.get(def), field.get((again.*table).front())) : written;
    }
    if (!written && written.error().place.starts_with('.')) {
        written.error().place.replace(0, 1, ", ");
    }
    return written.map([&] { return std::move(bytes); });
}

/// Where Halo always does one thing and a new definition by default another, Halo's way is taken.
void take_fixed_ways(ParticleSystemDef& def, std::vector<Problem>& warnings) {
    std::set<std::string_view> taken;
    const auto take = [&](auto& value, auto usual, auto fixed, std::string_view setting) {
        if (value == usual) {
            value = fixed;
            taken.insert(setting);
        }
    };
    take(def.radius, ParticleSystemDef{}.radius, world_unit, "radius = 3.048");
    take(def.mixes_physics_backwards, false, true, "mixes_physics_backwards = true");
    for (ParticleType& type : def.types) {
        take(type.creation_limit, 0, births_a_tick, "creation_limit = 128");
        take(type.fills_path, true, false, "fills_path = false");
    }
    if (!taken.empty()) {
        warnings.push_back({row_place("particle_system", def),
                            fmt::format("as a tag it plays with {}", fmt::join(taken, ", ")),
                            "set these to see it as it will be"});
    }
}

} // namespace

Result<std::string> export_tag(const PointPhysicsDef& def, Original<PointPhysicsDef> original,
                               std::vector<Problem>& /*warnings*/) {
    return write_checked(def, original, physics_code, &Content::point_physics);
}

Result<std::string> export_tag(ParticleSystemDef def, Original<ParticleSystemDef> original,
                               std::vector<Problem>& warnings) {
    if (original.tag == nullptr) {
        take_fixed_ways(def, warnings);
    }
    for (ParticleType& type : def.types) { // Settings that nothing uses are no loss.
        type.explosion = uses(type, Creation::explosion) ? type.explosion : ParticleType::Explosion{};
        type.jet = uses(type, Creation::jet) ? type.jet : ParticleType::Jet{};
    }
    return write_checked(def, original, system_code, &Content::particle_systems);
}

} // namespace riposte::formats::halo
