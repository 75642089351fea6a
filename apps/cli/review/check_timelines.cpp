#include "review/checks.hpp"

#include <fmt/format.h>

namespace riposte::cli::review {
namespace {

/// These act once as they open, so they need no length.
bool is_instant(WindowType type) {
    return type == WindowType::bullet || type == WindowType::cast || type == WindowType::cue ||
           type == WindowType::critical || type == WindowType::ragdoll;
}

bool lacks_payload(const Window& window) {
    const bool strikes = window.type == WindowType::attack || window.type == WindowType::critical;
    return window.judge < 0 && ((strikes && !window.attack && !window.deflects) ||
                                (window.type == WindowType::bullet && !window.bullet) ||
                                (window.type == WindowType::status && !window.status));
}

void check(const ClipDef& clip, Findings& findings) {
    for (std::size_t i = 0; i < clip.windows.size(); ++i) {
        const Window& window = clip.windows[i];
        const auto add = [&](Kind kind, std::string cause, const char* why, const char* fix) {
            findings.push_back(
                {kind, name_of("clip", clip), fmt::format("windows[{}]", i), std::move(cause), why, fix});
        };
        if (window.end == window.start && !is_instant(window.type)) {
            add(Kind::window, fmt::format("it is empty: it starts and ends at {} s", window.start),
                "it is open for one tick, however short that is", "give it a later `end`, or inf");
        } else if (clip.duration > 0.0F && window.start <= clip.duration && window.end > clip.duration &&
                   window.end != unlimited) {
            add(Kind::window,
                fmt::format("it ends at {} s, beyond the clip's end at {} s", window.end, clip.duration),
                "it closes with the clip, sooner than it says", "make the clip longer, or write end = inf");
        }
        if (lacks_payload(window)) {
            add(Kind::no_effect, "it names no attack, bullet or status of its type, and has no `judge`",
                "it opens and does nothing", "name one, or remove the window");
        }
    }
}

void check(const OpponentDef& opponent, Findings& findings) {
    for (std::size_t i = 0; i < opponent.plans.size(); ++i) {
        if (const Plan& plan = opponent.plans[i]; plan.min_range > plan.max_range) {
            findings.push_back(
                {Kind::min_above_max, name_of("opponent", opponent), fmt::format("plans[{}].min_range", i),
                 fmt::format("{} m is above `max_range`, {} m", plan.min_range, plan.max_range),
                 "the plan is never drawn", "swap the two"});
        }
    }
}

/// Sizes and rates may well run from large to small, but a time that does is more likely mistyped.
template <class State>
void check_times(const ParticleSystemDef& system, const std::string& list, const std::vector<State>& states,
                 Findings& findings) {
    for (std::size_t i = 0; i < states.size(); ++i) {
        for (const auto& [name, time] :
             {std::pair("duration", states[i].duration), std::pair("transition", states[i].transition)}) {
            if (time.min > time.max) {
                findings.push_back(*finding_of_warning(
                    {fmt::format("{}, {}[{}]", row_place("particle_system", system), list, i),
                     fmt::format("its {} runs backwards, from {} to {} s", name, time.min, time.max),
                     "it is drawn from between the two", WarningKind::backwards_range}));
            }
        }
    }
}

void check(const ParticleSystemDef& system, Findings& findings) {
    for (std::size_t i = 0; i < system.types.size(); ++i) {
        const ParticleType& type = system.types[i];
        const std::string place = fmt::format("types[{}]", i);
        check_times(system, place + ".states", type.states, findings);
        check_times(system, place + ".particle_states", type.particle_states, findings);
        const bool creates =
            type.initial_count > 0 || std::ranges::any_of(type.states, [](const TypeState& state) {
                return state.creation_rate > 0.0F || state.minimum_count > 0.0F;
            });
        if (!creates && !type.disabled && !type.states.empty()) {
            findings.push_back({Kind::particles, name_of("particle_system", system), place,
                                "it has no initial count, creation rate or minimum count",
                                "it creates no particles", "give it one of them, or disable the type"});
        }
    }
}

} // namespace

void check_timelines(const Content& content, Findings& findings) {
    for_each_table(content, [&](std::string_view /*table*/, const auto& rows) {
        if constexpr (requires { check(rows.front(), findings); }) {
            for (const auto& row : rows) {
                check(row, findings);
            }
        }
    });
}

} // namespace riposte::cli::review
