#include "fight/log.hpp"

#include "output/terminal.hpp"
#include "output/words.hpp"

#include <riposte/frame_data.hpp>

#include <fmt/format.h>

namespace riposte::cli {
namespace {

constexpr float fleeting = 0.5F; // A game marks every hit with a status that is gone at once.

std::string_view side_text(Bearing from) {
    constexpr std::array<std::string_view, 5> sides{"", "", " from behind", " from the left",
                                                    " from the right"};
    return sides.at(static_cast<std::size_t>(from));
}

bool has_only_input(const formats::Scene::Fighter& part) {
    return !part.controls.empty() ||
           (part.does == formats::Script::idle && part.opponent.empty() && !part.input.empty());
}

bool is_acting(const FighterState& state) {
    return !state.is_free && !state.is_in(WindowType::cancel) && !state.is_in(WindowType::exposed);
}

/// Why a victim that tried to guard or parry was hit all the same.
std::string_view lapse_text(const Strike& strike, const AttackDef* attack) {
    if (strike.before.is_in(WindowType::parry)) {
        return "the parry cannot catch it; ";
    }
    if (strike.before.is_in(WindowType::guard)) {
        return attack != nullptr && attack->ignores_guard ? "no guard stops it; "
                                                          : "outside the guard's angle; ";
    }
    return "";
}

std::string reaction_text(const Strike& strike, const FighterDef& victim) {
    const StrikeEvent& event = strike.event;
    switch (event.reaction) {
    case Reaction::death:
        return "it kills";
    case Reaction::poise_break:
        return "super armour breaks";
    case Reaction::none:
    case Reaction::minimum:
        if (strike.after->super_armour > 0.0F) {
            return fmt::format("super armour holds at {:.0f} of {:.0f}", strike.after->super_armour,
                               victim.super_armour.amount);
        }
        return strike.before.is_in(WindowType::toughness)
                   ? fmt::format("hyper armour holds at {:.0f}%", strike.after->toughness * 100)
                   : "too light to interrupt";
    default:
        break;
    }
    return fmt::format("{}{} reaction{}{}",
                       strike.before.is_in(WindowType::toughness) ? "hyper armour fails, " : "",
                       reaction_name(event.reaction), side_text(event.from),
                       is_acting(strike.before) ? fmt::format(" cuts '{}' short", strike.before.move) : "");
}

std::optional<Row> row_of(const Fight& fight, const Happening& happening) {
    Row row{fmt::format("{:.2f}", happening.time),
            happening.actor ? printable(fight.name_of(*happening.actor)) : "",
            printable(happening.move),
            "",
            "",
            "",
            "",
            ""};
    if (const auto* strike = std::get_if<Strike>(&happening.what)) {
        row[2] = means_text(fight, happening);
        row[3] = strike->victim ? printable(fight.name_of(*strike->victim)) : "";
        row[4] = outcome_names.at(static_cast<std::size_t>(strike->event.outcome));
        row[5] = fmt::format("{:.1f}", strike->event.damage);
        row[6] = strike->after ? fmt::format("{:.1f}", strike->event.hp_left) : "";
        row[7] = why_text(fight, *strike);
    } else if (const auto* event = std::get_if<FighterEvent>(&happening.what)) {
        const std::optional<std::string> text = event_text(fight, happening, *event);
        if (!text) {
            return std::nullopt;
        }
        const bool is_move = event->type == FighterEventType::move;
        row[2] = is_move ? row[2] : "";
        row[is_move || event->type == FighterEventType::died ? 4 : 7] = *text;
    } else {
        row[4] = "misses";
    }
    return row;
}

std::vector<std::string> fates_of(const Fight& fight) {
    constexpr std::size_t most_named = 6;
    if (fight.last.size() > most_named) {
        const auto living = std::ranges::count_if(
            fight.last, [](const FighterState& state) { return state.vitals.hp > 0.0F; });
        return {fmt::format("{} of {} fighters left", living, fight.last.size())};
    }
    std::vector<std::size_t> hits(fight.last.size());
    for (const Happening& happening : fight.happenings) {
        const auto* strike = std::get_if<Strike>(&happening.what);
        if (strike != nullptr && strike->after && strike->event.damage > 0.0F) {
            ++hits[*strike->victim];
        }
    }
    std::vector<std::string> fates;
    for (std::size_t i = 0; i < fight.last.size(); ++i) {
        const FighterState& state = fight.last[i];
        const std::string name = printable(fight.name_of(i));
        fates.push_back(
            state.vitals.hp > 0.0F
                ? fmt::format("{} has {:.0f} of {:.0f} HP", name, std::ceil(state.vitals.hp), state.most.hp)
                : fmt::format("{} is dead after {}", name, counted(hits[i], "hit")));
    }
    return fates;
}

void print_fighters(const Fight& fight) {
    std::vector<Row> rows{{"", "does", "HP", "FP", "stamina", "attack", "defence", ""}};
    for (std::size_t i = 0; i < fight.scene.fighter.size(); ++i) {
        const formats::Scene::Fighter& part = fight.scene.fighter[i];
        const FighterDef& fighter = fight.cast.fighter(i);
        const Stats stats = stats_of(fight.cast.catalog, fighter);
        const std::string script(
            has_only_input(part) ? "input" : formats::script_names.at(static_cast<std::size_t>(part.does)));
        const float rating = stats.right.rating.physical;
        rows.push_back({printable(part.name), part.opponent.empty() ? script : printable(part.opponent),
                        fmt::format("{:.0f}", stats.max_hp), fmt::format("{:.0f}", stats.max_fp),
                        fmt::format("{:.0f}", stats.max_stamina),
                        rating > 0 ? fmt::format("{:.1f}", rating) : "-",
                        fmt::format("{:.1f}", stats.defence.physical), fighter_text(fight.cast, i)});
    }
    if (rows.size() > 1) {
        print_table("<<>>>>>", rows);
        fmt::print("\n");
    }
}

} // namespace

std::string fighter_text(const Cast& cast, std::size_t index) {
    const Catalog& catalog = cast.catalog;
    const FighterDef& fighter = cast.fighter(index);
    std::vector<std::string> arms;
    for (const FighterDef::Held* held : {&fighter.right, &fighter.left}) {
        const WeaponDef* weapon = catalog.row<WeaponDef>(held->weapon.id);
        if (weapon != nullptr && fighter.side == Side::player) {
            arms.push_back(label(weapon->id, weapon->name) +
                           (held->level > 0 ? fmt::format(" +{}", held->level) : ""));
        }
    }
    return fmt::format("{}{}{}", label(cast.kind(index).id, cast.kind(index).name),
                       arms.empty() ? "" : " with ", fmt::join(arms, " and "));
}

std::string means_text(const Fight& fight, const Happening& happening) {
    const DefId bullet = std::get<Strike>(happening.what).bullet;
    return bullet != no_def ? bullet_label(fight.cast.catalog, bullet) : printable(happening.move);
}

std::string why_text(const Fight& fight, const Strike& strike) {
    const StrikeEvent& event = strike.event;
    if (event.outcome == Outcome::wall) {
        return fmt::format("the swing bounces off material {}", event.surface.id);
    }
    if (!strike.after) {
        return "a plain body has no defence";
    }
    const float stamina = strike.after->vitals.stamina;
    switch (event.outcome) {
    case Outcome::dodged:
        return printable(fmt::format("invulnerable in '{}'", strike.before.move));
    case Outcome::parried:
        return "caught in the parry window";
    case Outcome::guarded:
        return fmt::format("the guard takes {:.1f} stamina and has {:.1f} left", event.stamina_damage,
                           stamina);
    case Outcome::flicked:
        return fmt::format("the guard has more repel than the swing, and takes {:.1f} stamina",
                           event.stamina_damage);
    case Outcome::guard_broken: // It may have paid for a move in the same step.
        return fmt::format("the guard needed {:.1f} stamina and had {:.1f}", event.stamina_damage,
                           std::min(strike.before.vitals.stamina, stamina + event.stamina_damage));
    default:
        break;
    }
    if (event.critical != Critical::none) {
        return fmt::format("a critical hit {}{}",
                           event.critical == Critical::riposte ? "on an exposed victim" : "from behind",
                           event.reaction == Reaction::death ? "; it kills" : "");
    }
    return printable(fmt::format("{}{}",
                                 lapse_text(strike, fight.cast.catalog.attack(event.attack, strike.side)),
                                 reaction_text(strike, fight.cast.fighter(*strike.victim))));
}

std::optional<std::string> event_text(const Fight& fight, const Happening& happening,
                                      const FighterEvent& event) {
    const auto def = [&] { return fight.cast.catalog.row<StatusDef>(event.id); };
    const auto status = [&] { return label(event.id, def()->name); };
    switch (event.type) {
    case FighterEventType::move:
        if (has_only_input(fight.scene.fighter[*happening.actor]) && !same_name(happening.move, "idle")) {
            return "begins";
        }
        break;
    case FighterEventType::died:
        return "dies";
    case FighterEventType::landed:
        return fmt::format("lands at {:.1f} m/s", event.value);
    case FighterEventType::status_drained:
        return fmt::format("{} {:.1f} HP by {}", event.value < 0 ? "gains" : "loses", std::abs(event.value),
                           status());
    case FighterEventType::status_began:
    case FighterEventType::status_ended:
        if (def()->duration < 0.0F || def()->duration >= fleeting) {
            return (event.type == FighterEventType::status_began ? "gets " : "is rid of ") + status();
        }
        break;
    default:
        break;
    }
    return std::nullopt;
}

std::string ending_text(const Fight& fight) {
    const std::vector<std::string> fates = fates_of(fight);
    return fmt::format("{} {:.2f} s{}{}", fight.finished ? "Over at" : "Time ran out at", fight.seconds,
                       fates.empty() ? "" : ": ", fmt::join(fates, ", "));
}

void print_notes(const Cast& cast) {
    for (const std::string& note : cast.notes) {
        fmt::print("Note: {}\n{}", printable(note), &note == &cast.notes.back() ? "\n" : "");
    }
}

void print_happenings(const Fight& fight) {
    std::vector<Row> rows{{"time s", "who", "with", "on", "outcome", "damage", "HP left", "why"}};
    for (const Happening& happening : fight.happenings) {
        if (std::optional<Row> row = row_of(fight, happening)) {
            rows.push_back(std::move(*row));
        }
    }
    if (rows.size() > 1) {
        print_table("><<<<>>", rows);
    } else {
        fmt::print("Nothing was hit.\n");
    }
    if (fight.left_out > 0) {
        fmt::print("{} left out.\n", counted(fight.left_out, "later event"));
    }
}

void print_fight(const Fight& fight) {
    print_notes(fight.cast);
    print_fighters(fight);
    print_happenings(fight);
    fmt::print("\n{}.{} Hash {}.\n", ending_text(fight),
               fight.dropped > 0 ? fmt::format(" {} dropped.", counted(fight.dropped, "bullet")) : "",
               hash_text(fight.hash));
}

} // namespace riposte::cli
