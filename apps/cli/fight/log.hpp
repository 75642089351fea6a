#pragma once

// A fight as text, as JSON and as a picture.

#include "fight/fight.hpp"

namespace riposte::cli {

/// In the order of `Outcome`.
inline constexpr auto outcome_names = std::to_array<std::string_view>(
    {"hit", "dodged", "guarded", "guard_broken", "parried", "flicked", "wall"});

/// "knight with sword and shield"
[[nodiscard]] std::string fighter_text(const Cast& cast, std::size_t index);
/// The move that struck, or the bullet.
[[nodiscard]] std::string means_text(const Fight& fight, const Happening& happening);
/// Why the strike ended as it did.
[[nodiscard]] std::string why_text(const Fight& fight, const Strike& strike);
/// "dies" or "gets poison". None if it is not worth telling.
[[nodiscard]] std::optional<std::string> event_text(const Fight& fight, const Happening& happening,
                                                    const FighterEvent& event);
/// Who died when, or how it stood at the end.
[[nodiscard]] std::string ending_text(const Fight& fight);

void print_notes(const Cast& cast);
void print_happenings(const Fight& fight);
void print_fight(const Fight& fight);
/// In a duel, the first two fighters are also given as "attacker" and "defender".
void print_fight_json(const Fight& fight, bool is_duel);
[[nodiscard]] std::string draw_strip(const Fight& fight, const std::string& title);

} // namespace riposte::cli
