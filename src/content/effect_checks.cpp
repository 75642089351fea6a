#include "content/effect_checks.hpp"

#include "content/lookup.hpp"
#include "content/names.hpp"

#include <riposte/limits.hpp>

namespace riposte {
namespace {

Result<> check_images(const SpriteSheetDef& sheet) {
    for (std::size_t i = 0; i < sheet.images.size(); ++i) {
        const Image& image = sheet.images[i];
        const auto place = [&] { return row_place("sprite_sheet", sheet) + ", " + item_place("images", i); };
        if (std::max(image.width, image.height) > limits::image_side) {
            return fail(place(), "it is too large",
                        "keep to " + std::to_string(limits::image_side) + " texels a side");
        }
        if (!image.texels.empty() && image.texels.size() != std::size_t{4} * image.width * image.height) {
            return fail(place(), "its texels do not fill its width and height", "give four bytes a texel");
        }
    }
    return {};
}

void warn_of_frames(const SpriteSheetDef& sheet, std::vector<Problem>& warnings) {
    for (std::size_t i = 0; i < sheet.sequences.size() && !sheet.images.empty(); ++i) {
        if (std::ranges::any_of(sheet.sequences[i].frames, [&](const SheetFrame& frame) {
                return frame.image >= std::ssize(sheet.images);
            })) {
            warnings.push_back({row_place("sprite_sheet", sheet) + ", " + item_place("sequences", i),
                                "a frame is of an image that the sheet lacks", "it is drawn plain",
                                WarningKind::missing_image});
        }
    }
}

void warn_of_sequences(const Content& content, const ParticleType& type, const std::string& place,
                       std::vector<Problem>& warnings) {
    for (std::size_t i = 0; i < type.particle_states.size(); ++i) {
        const ParticleState& state = type.particle_states[i];
        const SpriteSheetDef* sheet = find_by_id(content.sprite_sheets, state.sheet.id);
        if (sheet == nullptr || sheet->images.empty()) {
            continue;
        }
        const auto warn = [&](std::int32_t sequence, const char* why, const char* result, WarningKind kind) {
            warnings.push_back({place + item_place(".particle_states", i) +
                                    (state.name.empty() ? "" : " '" + state.name + "'"),
                                row_place("sprite_sheet", *sheet) + " has no frames in sequence " +
                                    std::to_string(sequence) + why,
                                result, kind});
        };
        if (frame_count(*sheet, state.sequence) == 0) {
            warn(state.sequence, "", "it is drawn plain", WarningKind::empty_sequence);
        } else if (type.sprite_mode == SpriteMode::rotational &&
                   frame_count(*sheet, state.sequence + 1) == 0) {
            warn(state.sequence + 1, ", which rotational mode needs for its end views",
                 "it is drawn in simple mode", WarningKind::no_end_views);
        }
    }
}

} // namespace

std::size_t frame_count(const SpriteSheetDef& sheet, std::size_t sequence) {
    if (sequence >= sheet.sequences.size()) {
        return sequence == 0 ? sheet.images.size() : 0;
    }
    const SheetSequence& found = sheet.sequences[sequence];
    const std::size_t cells = static_cast<std::size_t>(found.columns) * found.rows;
    return found.frames.empty() && cells > 1 ? cells : cells * found.frames.size();
}

Result<> check_start(const ParticleSystemDef& system) {
    for (std::size_t i = 0; i < system.types.size(); ++i) {
        if (system.types[i].states.empty() && !system.types[i].disabled) {
            return fail(row_place("particle_system", system) + ", " + item_place("types", i),
                        "it has no type states, so the system cannot start", "give it a state",
                        WarningKind::no_type_states);
        }
    }
    return {};
}

Result<> check_effects(const Content& content, std::vector<Problem>& warnings) {
    std::size_t frames = 0;
    for (const SpriteSheetDef& sheet : content.sprite_sheets) {
        if (Result<> checked = check_images(sheet); !checked) {
            return checked;
        }
        for (std::size_t i = 0; i < sheet.sequences.size(); ++i) {
            frames += frame_count(sheet, i);
        }
        if (frames > limits::sprite_frames) {
            return fail(row_place("sprite_sheet", sheet), "the sheets have too many frames",
                        "keep at most " + std::to_string(limits::sprite_frames) + " in all");
        }
        warn_of_frames(sheet, warnings);
    }
    for (const ParticleSystemDef& system : content.particle_systems) {
        if (const Result<> checked = check_start(system); !checked) {
            warnings.push_back(checked.error());
        }
        for (std::size_t i = 0; i < system.types.size(); ++i) {
            const std::string place = row_place("particle_system", system) + ", " + item_place("types", i);
            if (system.types[i].particle_states.empty() && !system.types[i].disabled) {
                warnings.push_back({place, "it has no particle states", "it creates no particles",
                                    WarningKind::no_particle_states});
            }
            warn_of_sequences(content, system.types[i], place, warnings);
        }
    }
    return {};
}

} // namespace riposte
