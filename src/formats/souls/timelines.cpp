#include "formats/souls/timelines.hpp"

#include <riposte/limits.hpp>

#include <cmath>

namespace riposte::formats::souls {
namespace {

using enum WindowType;

constexpr std::int64_t first_player_file = 2'000;
constexpr std::int64_t first_enemy_file = 200'000;
constexpr std::int32_t clips_in_file = 1'000'000;
constexpr DefId charging_status = 100'280;

struct Flag {
    std::int32_t number;
    WindowType type;
    Act allows = Act::any;
};

constexpr auto flags = std::to_array<Flag>({
    {3, guard},
    {5, parryable},
    {7, no_turning},
    {8, invulnerable},
    {39, invulnerable},
    {24, unstoppable},
    {87, buffer},
    {1, buffer, Act::attack},
    {9, buffer, Act::left_hand},
    {21, buffer, Act::guard},
    {25, buffer, Act::dodge},
    {4, cancel, Act::attack},
    {115, cancel, Act::light},
    {116, cancel, Act::heavy},
    {16, cancel, Act::left_hand},
    {22, cancel, Act::guard},
    {26, cancel, Act::dodge},
    {11, cancel, Act::move},
    {29, cancel, Act::cast},
    {31, cancel, Act::item},
    {32, cancel, Act::other},
    // An enemy's
    {23, cancel, Act::attack},
    {86, cancel, Act::attack},
    {78, cancel, Act::move},
    {79, cancel, Act::dodge},
});

std::optional<Window> flag_window(std::int32_t number, std::int32_t judge, Side side) {
    if (number == (side == Side::player ? 56 : 57)) {
        return Window{.type = no_wall_bounce};
    }
    const auto* flag = std::ranges::find(flags, number, &Flag::number);
    if (flag == flags.end()) {
        return {};
    }
    return Window{.type = flag->type, .allows = flag->allows, .judge = flag->type == guard ? judge : -1};
}

/// Stored times are a little off their frames, which could move a window by a tick.
float on_a_frame(float seconds) {
    constexpr double frame_rate = 30;
    return seconds <= limits::clip_seconds ? static_cast<float>(std::round(seconds * frame_rate) / frame_rate)
                                           : unlimited;
}

} // namespace

TimelineReader::TimelineReader(const std::vector<const Tae*>& files, Regulation& regulation,
                               const Rules& rules)
    : regulation_(regulation), rules_(rules) {
    for (const Tae* file : files) {
        files_[file->id] = file;
    }
}

const Tae* TimelineReader::player_file(std::int32_t number) const {
    const auto found = files_.find(first_player_file + number);
    return found != files_.end() ? found->second : nullptr;
}

const Tae* TimelineReader::enemy_file(std::int32_t number) const {
    const auto found = files_.find(first_enemy_file + number);
    return found != files_.end() ? found->second : nullptr;
}

std::optional<Timeline> TimelineReader::find(const Tae& file, DefId clip) const {
    constexpr int most_links = 16;
    Timeline found{&file, file.clip(clip)};
    for (int links = 0; found.clip != nullptr && links < most_links; ++links) {
        const std::int32_t other = found.clip->same_as.value_or(-1);
        if (other < 0) {
            return found;
        }
        const std::int32_t per_file = file.is_ds3 ? clips_in_file : 10'000;
        found.file = file.id >= first_enemy_file ? &file : player_file(other / per_file);
        found.clip = found.file != nullptr ? found.file->clip(other % per_file) : nullptr;
    }
    return {};
}

std::optional<Window> TimelineReader::status_window(DefId id, const Ref& charge) const {
    constexpr double open_to_riposte = 2;
    if (id == charging_status && charge) {
        return Window{.type = status, .status = charge};
    }
    if (MeleeRows(regulation_, rules_).usable_statuses({id}).empty()) {
        return {};
    }
    return (*regulation_.row("SpEffectParam", id))["throwCondition"] == open_to_riposte
               ? Window{.type = exposed}
               : Window{.type = status, .status = id};
}

std::optional<Window> TimelineReader::toughness_window(DefId id, bool by_weapon) const {
    const std::optional<StoredRow> row = regulation_.row("ToughnessParam", id);
    if (!row) {
        return {};
    }
    return Window{.type = toughness,
                  .value = 100.0F * row->real("Toughness"),
                  .status = (*row)["SpEffectId"] > 0 ? row->whole("SpEffectId") : no_def,
                  .by_weapon = by_weapon,
                  .floor = (*row)["IsToughnessEffective"] != 0 ? 100.0F : row->real("DamageLvlThreshold")};
}

std::optional<Window> TimelineReader::window_of(const Tae& file, const Tae::Event& event, Side side,
                                                const Ref& charge) const {
    constexpr std::int32_t parrying = 64;
    const auto real = [&](std::string_view name) { return static_cast<float>(file.argument(event, name)); };
    const auto whole = [&](std::string_view name) {
        return static_cast<std::int32_t>(file.argument(event, name));
    };
    switch (event.type) {
    case Tae::flag:
        return flag_window(whole("flag"), std::max(whole("b"), -1), side);
    case Tae::early_flag:
        return rules_.cancels_open_early ? flag_window(whole("flag"), -1, side) : std::nullopt;
    case Tae::attack:
        return Window{.type = whole("type") == parrying ? parry : attack, .judge = whole("judge")};
    case Tae::throw_damage:
        return Window{.type = critical, .judge = whole("judge")};
    case Tae::bullet:
        return Window{.type = bullet, .judge = whole("judge")};
    case Tae::hold_effect:
    case Tae::hold_own_effect:
    case Tae::hold_shared_effect:
        return status_window(whole("id"), charge);
    case Tae::visual:
    case Tae::floor_visual:
    case Tae::sound:
    case Tae::placed_sound:
        return Window{.type = cue, .cue = std::max(whole("id"), no_def)};
    case Tae::turn_speed:
        return real("speed") >= 0.0F ? std::optional(Window{.type = turn_speed, .value = real("speed")})
                                     : std::nullopt;
    case Tae::stamina_regeneration:
        return Window{.type = stamina_regen, .value = real("percent")};
    case Tae::knockback_share:
        return Window{.type = knockback, .value = real("percent")};
    case Tae::ragdoll:
        return Window{.type = ragdoll};
    case Tae::toughness:
        return toughness_window(whole("row"), whole("type") == 1);
    default:
        return {};
    }
}

ClipDef TimelineReader::read(const Timeline& timeline, Side side, const Ref& charge) const {
    ClipDef clip{.blend_in = 0.0F};
    for (const Tae::Event& event : timeline.clip->events) {
        const float start = on_a_frame(std::max(event.start, 0.0F));
        const float end = on_a_frame(event.end);
        if (start == unlimited || end < start) {
            continue;
        }
        if (event.type == Tae::blend && end != unlimited) {
            clip.blend_in = end - start;
        } else if (std::optional<Window> window = window_of(*timeline.file, event, side, charge)) {
            window->start = start;
            window->end = end;
            window->state = std::max(0, static_cast<std::int32_t>(timeline.file->argument(event, "state")));
            clip.duration = std::max(clip.duration, end != unlimited ? end : start);
            clip.windows.push_back(std::move(*window));
        }
    }
    // A shield's parry also has a bullet, whose behaviour repeats the parry's cost and would double it.
    if (std::ranges::count(clip.windows, parry, &Window::type) != 0) {
        std::erase_if(clip.windows, [](const Window& window) { return window.type == bullet; });
    }
    if (side == Side::npc) { // An enemy's choice waits for its cancel, with no flag for that.
        clip.windows.push_back({.type = buffer, .end = unlimited});
    }
    std::ranges::stable_sort(clip.windows, {}, &Window::start);
    return clip;
}

} // namespace riposte::formats::souls
