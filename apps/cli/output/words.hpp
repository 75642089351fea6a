#pragma once

// How text, JSON and pictures name the things of a run.

#include <riposte/world.hpp>

#include <array>
#include <string>
#include <string_view>

namespace riposte::cli {

inline constexpr std::array<std::pair<std::string_view, float Damage::*>, 7> damage_parts{{
    {"physical", &Damage::physical},
    {"magic", &Damage::magic},
    {"fire", &Damage::fire},
    {"lightning", &Damage::lightning},
    {"dark", &Damage::dark},
    {"stamina", &Damage::stamina},
    {"knockback", &Damage::knockback},
}};

[[nodiscard]] std::string_view end_name(std::optional<EndReason> end);

// As content files spell them.
[[nodiscard]] std::string_view reaction_name(Reaction reaction);
[[nodiscard]] std::string_view window_name(WindowType type);
[[nodiscard]] std::string_view act_name(Act act);

/// "3000 Soul Arrow", without an id that only stands for the name.
[[nodiscard]] std::string label(DefId id, std::string_view name);
[[nodiscard]] std::string bullet_label(const Catalog& catalog, DefId id);

[[nodiscard]] std::string hash_text(std::uint64_t hash);

} // namespace riposte::cli
