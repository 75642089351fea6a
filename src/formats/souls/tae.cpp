#include "formats/souls/tae.hpp"

#include <riposte/limits.hpp>

#include <fmt/core.h>

namespace riposte::formats::souls {
namespace {

using enum Storage;
using enum Tae::Type;

constexpr auto event_names = std::to_array<std::pair<Tae::Type, std::string_view>>({
    {flag, "flag"},
    {attack, "attack"},
    {bullet, "bullet"},
    {common_behavior, "common behavior"},
    {blend, "blend"},
    {hold_effect, "effect"},
    {hold_own_effect, "effect"},
    {hold_shared_effect, "effect"},
    {visual, "visual"},
    {floor_visual, "floor visual"},
    {sound, "sound"},
    {placed_sound, "sound"},
    {turn_speed, "turn speed"},
    {stamina_regeneration, "stamina regeneration"},
    {knockback_share, "knockback share"},
    {ragdoll, "ragdoll"},
    {early_flag, "early flag"},
    {throw_damage, "throw damage"},
    {toughness, "toughness"},
});

constexpr auto known_arguments = std::to_array<Tae::Argument>({
    {flag, "flag", {s32, 0}},
    {flag, "a", {f32, 4}},
    {flag, "b", {s32, 8}},
    {flag, "state", {s16, 14}, false},
    {attack, "type", {s32, 0}},
    {attack, "index", {s32, 4}},
    {attack, "judge", {s32, 8}},
    {attack, "direction", {u8, 12}, false},
    {attack, "state", {s16, 14}, false},
    {bullet, "point", {s32, 0}},
    {bullet, "judge", {s32, 8}},
    {bullet, "state", {s16, 14}, false},
    {common_behavior, "index", {s32, 0}},
    {common_behavior, "judge", {s32, 4}},
    {hold_effect, "id", {s32, 0}},
    {hold_own_effect, "id", {s32, 0}},
    {hold_shared_effect, "id", {s32, 0}},
    {visual, "id", {s32, 0}},
    {visual, "point", {s32, 4}},
    {floor_visual, "id", {s32, 0}},
    {sound, "kind", {s32, 0}},
    {sound, "id", {s32, 4}},
    {placed_sound, "kind", {s32, 0}},
    {placed_sound, "id", {s32, 4}},
    {placed_sound, "point", {s32, 8}},
    {turn_speed, "speed", {f32, 0}},
    {stamina_regeneration, "percent", {u8, 0}},
    {knockback_share, "percent", {u8, 0}},
    {early_flag, "flag", {s16, 0}},
    {early_flag, "driver", {s16, 2}},
    {throw_damage, "judge", {s32, 4}},
    {toughness, "row", {u8, 0}},
    {toughness, "type", {u8, 1}},
});

/// Follows the offsets of one file. Those of Dark Souls 3 have 64 bits, and the earlier game's 32.
class Reader {
public:
    Reader(std::string_view file, bool wide)
        : file_(file), wide_(wide), word_(wide ? 8 : 4),
          events_left_(std::min(file.size() / (3 * word_), limits::table_rows)) {}

    Result<std::vector<Tae::Clip>> clips() {
        const std::size_t count = load<std::uint32_t>(file_, 0x54);
        const std::uint64_t table = offset_at(0x58);
        if (count != 0 && !holds(file_, table, count * 2 * word_)) {
            return damaged(fmt::format("the list of its {} clips is incomplete", count));
        }
        if (count > limits::table_rows) {
            return fail("", fmt::format("it has more than {} clips", limits::table_rows), "split it");
        }
        std::vector<Tae::Clip> clips(count);
        for (std::size_t index = 0; index < count; ++index) {
            const std::uint64_t entry = table + index * 2 * word_;
            clips[index].id = load<DefId>(file_, entry);
            if (!read_clip(offset_at(entry + word_), clips[index])) {
                return damaged(fmt::format("clip {} does not fit in it", clips[index].id));
            }
        }
        return clips;
    }

private:
    [[nodiscard]] std::uint64_t offset_at(std::uint64_t at) const { return load_size(file_, at, wide_); }

    bool read_clip(std::uint64_t record, Tae::Clip& clip) {
        if (!holds(file_, record, wide_ ? 0x24 : 0x1C)) {
            return false;
        }
        const std::size_t count = load<std::uint32_t>(file_, record + (wide_ ? 0x20 : 0));
        const std::uint64_t events = offset_at(record + (wide_ ? 0 : 4));
        const std::uint64_t info = offset_at(record + 0x18);
        // Clips that shared their events could multiply the work without bound.
        if (count > events_left_ || !holds(file_, events, count * 3 * word_) ||
            !holds(file_, info, 2 * word_)) {
            return false;
        }
        events_left_ -= count;
        if (const std::uint64_t block = offset_at(info + word_);
            load<std::int32_t>(file_, info) == 1 && block != 0) {
            if (!holds(file_, block, word_ + 4)) {
                return false;
            }
            clip.same_as = load<std::int32_t>(file_, block + word_);
        }
        clip.events.reserve(count);
        for (std::uint64_t entry = events; clip.events.size() < count; entry += 3 * word_) {
            const std::uint64_t start = offset_at(entry);
            const std::uint64_t end = offset_at(entry + word_);
            const std::uint64_t body = offset_at(entry + 2 * word_);
            if (!holds(file_, start, 4) || !holds(file_, end, 4) || !holds(file_, body, 2 * word_)) {
                return false;
            }
            clip.events.push_back({load<Tae::Type>(file_, body), load<float>(file_, start),
                                   load<float>(file_, end), file_.substr(body + 2 * word_)});
        }
        return true;
    }

    std::string_view file_;
    bool wide_;
    std::size_t word_;
    std::size_t events_left_;
};

} // namespace

const Tae::Clip* Tae::clip(DefId clip_id) const {
    const auto found = std::ranges::find(clips, clip_id, &Clip::id);
    return found != clips.end() ? &*found : nullptr;
}

std::vector<Tae::Argument> Tae::arguments(Type type) const {
    std::vector<Argument> found;
    std::ranges::copy_if(known_arguments, std::back_inserter(found), [&](const Argument& known) {
        return known.type == type && (is_ds3 || known.in_ds1);
    });
    return found;
}

double Tae::argument(const Event& event, std::string_view name) const {
    const std::vector<Argument> known = arguments(event.type);
    const auto found = std::ranges::find(known, name, &Argument::name);
    return found != known.end() ? read_number(event.arguments, found->slot) : 0.0;
}

std::string event_name(Tae::Type type) {
    const auto* found =
        std::ranges::find_if(event_names, [&](const auto& pair) { return pair.first == type; });
    return found != event_names.end() ? std::string(found->second)
                                      : fmt::format("event {}", static_cast<std::int32_t>(type));
}

bool is_tae(std::string_view file) {
    return file.starts_with("TAE ") && load<std::uint8_t>(file, 4) <= 1;
}

Result<Tae> read_tae(const Bytes& file) {
    const std::string_view bytes = file.view;
    if (!is_tae(bytes) || bytes.size() < 0x60) {
        return damaged("the TAE header is incomplete");
    }
    if (load<std::uint8_t>(bytes, 4) != 0) {
        return console_file();
    }
    const bool wide = load<std::uint8_t>(bytes, 7) != 0;
    if (const auto version = load<std::uint32_t>(bytes, 8); version != (wide ? 0x1000CU : 0x1000BU)) {
        return fail(
            "", fmt::format("{}-bit TAE files of version {:#x} are not supported", wide ? 64 : 32, version),
            "use one from Dark Souls 1 or 3");
    }
    if (const std::size_t size = load<std::uint32_t>(bytes, 0x0C); size > bytes.size()) {
        return damaged(fmt::format("it has {} of its {} bytes", bytes.size(), size));
    }
    return Reader(bytes, wide).clips().map([&](std::vector<Tae::Clip> clips) {
        return Tae{file, wide, load<std::int32_t>(bytes, 0x50), std::move(clips)};
    });
}

} // namespace riposte::formats::souls
