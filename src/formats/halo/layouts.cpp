#include "formats/halo/layouts.hpp"

#include <algorithm>
#include <array>

namespace riposte::formats::halo {
namespace {

using enum Kind;

TagField block_of(std::string_view field, std::size_t offset, const Layout& elements) {
    return {field, offset, block, 1, &elements};
}

const Layout& particle_system() {
    static const Layout type_state{192,
                                   {{"name", 0x00, name},
                                    {"duration", 0x20, f32, 2},
                                    {"transition_time", 0x28, f32, 2},
                                    {"scale_multiplier", 0x34},
                                    {"animation_rate_multiplier", 0x38},
                                    {"rotation_rate_multiplier", 0x3C},
                                    {"color_multiplier_argb", 0x40, f32, 4},
                                    {"radius_multiplier", 0x50},
                                    {"minimum_count", 0x54},
                                    {"creation_rate", 0x58},
                                    {"creation_physics", 0xB0, u16},
                                    {"update_physics", 0xB2, u16},
                                    {"physics_constants", 0xB4, constants}}};
    static const Layout particle_state{376,
                                       {{"name", 0x000, name},
                                        {"duration", 0x020, f32, 2},
                                        {"transition_time", 0x028, f32, 2},
                                        {"bitmap", 0x030, reference},
                                        {"sequence_index", 0x040, i16},
                                        {"scale", 0x048, f32, 2},
                                        {"animation_rate", 0x050, f32, 2},
                                        {"rotation_rate_radians", 0x058, f32, 2},
                                        {"color_1_argb", 0x060, f32, 4},
                                        {"color_2_argb", 0x070, f32, 4},
                                        {"radius_multiplier", 0x080},
                                        {"point_physics", 0x084, reference},
                                        {"shader_flags", 0x0E0, u16},
                                        {"blend_function", 0x0E2, u16},
                                        {"fade_mode", 0x0E4, u16},
                                        {"map_flags", 0x0E6, u16},
                                        {"secondary_bitmap", 0x104, reference},
                                        {"anchor", 0x114, u16},
                                        {"secondary_map_flags", 0x116, u16},
                                        {"u_source", 0x118, u16},
                                        {"u_function", 0x11A, u16},
                                        {"u_period_phase_scale", 0x11C, f32, 3},
                                        {"v_source", 0x128, u16},
                                        {"v_function", 0x12A, u16},
                                        {"v_period_phase_scale", 0x12C, f32, 3},
                                        {"rotation_source", 0x138, u16},
                                        {"rotation_function", 0x13A, u16},
                                        {"rotation_period_phase_scale", 0x13C, f32, 3},
                                        {"rotation_center", 0x148, f32, 2},
                                        {"zsprite_radius_scale", 0x154},
                                        {"physics_constants", 0x16C, constants}}};
    static const Layout type{128,
                             {{"name", 0x00, name},
                              {"flags", 0x20, u32},
                              {"initial_count", 0x24, i16},
                              {"complex_sprite_mode", 0x28, u16},
                              {"sprite_orientation", 0x2A, u16},
                              {"radius", 0x2C},
                              {"creation_physics", 0x54, u16},
                              {"physics_flags", 0x58, u32},
                              {"physics_constants", 0x5C, constants},
                              block_of("type_states", 0x68, type_state),
                              block_of("particle_states", 0x74, particle_state)}};
    static const Layout root{104,
                             {{"point_physics", 0x38, reference},
                              {"system_update_physics", 0x48, u16},
                              {"physics_flags", 0x4C, u32},
                              {"physics_constants", 0x50, constants},
                              block_of("particle_types", 0x5C, type)}};
    return root;
}

const Layout& point_physics() {
    static const Layout root{64,
                             {{"flags", 0x00, u32},
                              {"density", 0x20},
                              {"air_friction", 0x24},
                              {"water_friction", 0x28},
                              {"surface_friction", 0x2C},
                              {"elasticity", 0x30}}};
    return root;
}

const Layout& bitmap() {
    static const Layout sprite{32,
                               {{"image", 0x00, i16},
                                {"left", 0x08},
                                {"right", 0x0C},
                                {"top", 0x10},
                                {"bottom", 0x14},
                                {"registration_point", 0x18, f32, 2}}};
    static const Layout sequence{64,
                                 {{"name", 0x00, name},
                                  {"first_image", 0x20, i16},
                                  {"image_count", 0x22, i16},
                                  block_of("sprites", 0x34, sprite)}};
    static const Layout image{48,
                              {{"width", 0x04, u16},
                               {"height", 0x06, u16},
                               {"depth", 0x08, u16},
                               {"type", 0x0A, u16},
                               {"format", 0x0C, u16},
                               {"flags", 0x0E, u16},
                               {"mipmap_count", 0x14, u16},
                               {"pixel_offset", 0x18, u32}}};
    static const Layout root{108,
                             {{"type", 0x00, u16},
                              {"source_picture", 0x1C, blob},
                              {"pixels", 0x30, blob},
                              block_of("sequences", 0x54, sequence),
                              block_of("images", 0x60, image)}};
    return root;
}

const Layout& effect() {
    static const Layout location{32, {{"marker", 0x00, name}}};
    static const Layout part{104,
                             {{"environment", 0x00, u16},
                              {"violence_mode", 0x02, u16},
                              {"location", 0x04, i16},
                              {"flags", 0x06, u16},
                              {"tag", 0x18, reference},
                              {"speed", 0x40, f32, 2},
                              {"cone_angle_radians", 0x48},
                              {"angular_speed", 0x4C, f32, 2},
                              {"radius", 0x54, f32, 2},
                              {"a_scales", 0x60, u32},
                              {"b_scales", 0x64, u32}}};
    static const Layout particle{232, {{"particle", 0x54, reference}}};
    static const Layout event{68,
                              {{"skip_chance", 0x04},
                               {"delay", 0x08, f32, 2},
                               {"duration", 0x10, f32, 2},
                               block_of("parts", 0x2C, part),
                               block_of("particles", 0x38, particle)}};
    static const Layout root{64,
                             {{"flags", 0x00, u32},
                              {"loop_start_event", 0x04, i16},
                              {"loop_stop_event", 0x06, i16},
                              block_of("locations", 0x28, location),
                              block_of("events", 0x34, event)}};
    return root;
}

} // namespace

std::span<const Group> groups() {
    static const std::array<Group, 4> all{{
        {system_code, ".particle_system", "particle_system_tag", 4, &particle_system()},
        {physics_code, ".point_physics", "point_physics_tag", 1, &point_physics()},
        {bitmap_code, ".bitmap", "bitmap_tag", 7, &bitmap()},
        {effect_code, ".effect", "effect_tag", 4, &effect()},
    }};
    return all;
}

const Group* group_with_code(std::string_view code) {
    const auto found = std::ranges::find(groups(), code, &Group::code);
    return found != groups().end() ? &*found : nullptr;
}

} // namespace riposte::formats::halo
