// Fights and move sheets as JSON. One file, as the JSON library is slow to compile.

#include "fight/log.hpp"
#include "fight/moves.hpp"
#include "output/json.hpp"
#include "output/words.hpp"

namespace riposte::cli {
namespace {

template <class T> Json or_null(const std::optional<T>& value) {
    return value ? Json(*value) : Json();
}

Json row_json(DefId id) {
    return id != no_def ? Json(id) : Json();
}

Json name_json(const Fight& fight, std::optional<std::size_t> actor) {
    return actor ? Json(fight.name_of(*actor)) : Json();
}

Json stats_json(const Cast& cast, std::size_t index) {
    const FighterDef& fighter = cast.fighter(index);
    const Stats stats = stats_of(cast.catalog, fighter);
    return {{"row", cast.kind(index).id},
            {"kind", cast.kind(index).name},
            {"weapon", row_json(fighter.right.weapon.id)},
            {"max_hp", json_number(stats.max_hp)},
            {"max_fp", json_number(stats.max_fp)},
            {"max_stamina", json_number(stats.max_stamina)},
            {"attack_rating", json_number(stats.right.rating.physical)},
            {"defence", json_number(stats.defence.physical)}};
}

Json fighter_json(const Fight& fight, std::size_t index) {
    const FighterState& last = fight.last[index];
    Json json{{"name", fight.name_of(index)}};
    json.update(stats_json(fight.cast, index));
    json["hp"] = json_number(last.vitals.hp);
    json["fp"] = json_number(last.vitals.fp);
    json["stamina"] = json_number(last.vitals.stamina);
    json["position"] = vector_json(last.pose.position);
    return json;
}

void add_strike(Json& json, const Fight& fight, const Strike& strike) {
    constexpr std::array<const char*, 3> criticals{"none", "riposte", "backstab"};
    const StrikeEvent& event = strike.event;
    json["victim"] = name_json(fight, strike.victim);
    json["outcome"] = outcome_names.at(static_cast<std::size_t>(event.outcome));
    json["damage"] = json_number(event.damage);
    json["stamina_damage"] = json_number(event.stamina_damage);
    json["poise_damage"] = json_number(event.poise_damage);
    json["hp_left"] = strike.after ? Json(json_number(event.hp_left)) : Json();
    json["reaction"] = reaction_name(event.reaction);
    json["critical"] = criticals.at(static_cast<std::size_t>(event.critical));
    json["attack"] = row_json(event.attack);
    json["bullet"] = row_json(strike.bullet);
    json["material"] = event.outcome == Outcome::wall ? Json(event.surface.id) : Json();
    json["point"] = vector_json(event.point);
    json["why"] = why_text(fight, strike);
}

Json happening_json(const Fight& fight, const Happening& happening) {
    constexpr std::array<const char*, 10> event_types{
        "move",           "cue",          "ragdoll",    "died",        "landed", "status_began",
        "status_drained", "status_ended", "plan_began", "plan_dropped"};
    Json json{{"time_s", seconds_json(happening.time)},
              {"type", "miss"},
              {"who", name_json(fight, happening.actor)},
              {"move", happening.move}};
    if (const auto* strike = std::get_if<Strike>(&happening.what)) {
        json["type"] = "strike";
        add_strike(json, fight, *strike);
    } else if (const auto* event = std::get_if<FighterEvent>(&happening.what)) {
        json["type"] = event_types.at(static_cast<std::size_t>(event->type));
        json["id"] = row_json(event->id);
        json["value"] = json_number(event->value);
        json["position"] = vector_json(event->position);
    }
    return json;
}

Json window_json(const WindowData& data) {
    const Window& window = *data.window;
    Json json{{"type", window_name(window.type)},
              {"start_s", seconds_json(window.start)},
              {"end_s", seconds_json(data.end)}};
    if (window.type == WindowType::buffer || window.type == WindowType::cancel) {
        json["allows"] = act_name(window.allows);
    }
    if (window.state != 0) {
        json["state"] = window.state;
    }
    if (data.behavior != nullptr) {
        json["behavior"] = data.behavior->id;
    }
    if (data.attack != nullptr) {
        json["attack"] = data.attack->id;
    }
    if (data.status != nullptr) {
        json["status"] = data.status->id;
    }
    return json;
}

Json line_json(const MoveSheet::Line& line) {
    Json json{{"name", line.data.move->name},
              {"two_handed", line.data.is_two_handed},
              {"duration_s", seconds_json(line.data.duration)},
              {"stamina", json_number(line.data.stamina)}};
    if (const std::optional<Matchup>& against = line.matchup) {
        json["damage"] = json_number(against->damage);
        json["poise_damage"] = json_number(against->poise_damage);
        json["guarded_damage"] = json_number(against->guarded_damage);
        json["stamina_damage"] = json_number(against->guarded_stamina);
        json["flicked"] = against->is_flicked;
        json["hits_to_kill"] = or_null(against->hits_to_kill);
        json["hits_to_stagger"] = or_null(against->hits_to_stagger);
        json["hits_to_break_guard"] = or_null(against->hits_to_break_guard);
    }
    std::ranges::transform(line.data.windows, std::back_inserter(json["windows"] = Json::array()),
                           window_json);
    return json;
}

} // namespace

void print_fight_json(const Fight& fight, bool is_duel) {
    Json json{{"notes", fight.cast.notes}};
    if (is_duel) {
        json["attacker"] = fighter_json(fight, 0);
        json["defender"] = fighter_json(fight, 1);
    } else {
        Json& fighters = json["fighters"] = Json::array();
        for (std::size_t i = 0; i < fight.last.size(); ++i) {
            fighters.push_back(fighter_json(fight, i));
        }
    }
    json["seconds"] = seconds_json(fight.seconds);
    json["finished"] = fight.finished;
    json["dropped"] = fight.dropped;
    json["events_left_out"] = fight.left_out;
    json["hash"] = hash_text(fight.hash);
    const auto happenings = [&](bool only_strikes) {
        return [&fight, only_strikes](const JsonList::Add& add) {
            for (const Happening& happening : fight.happenings) {
                if (!only_strikes || std::holds_alternative<Strike>(happening.what)) {
                    add(happening_json(fight, happening));
                }
            }
        };
    };
    print_json(json, {{"hits", happenings(true)}, {"events", happenings(false)}});
}

void print_moves_json(const MoveSheet& sheet) {
    Json json{{"notes", sheet.cast.notes},
              {"attacker", stats_json(sheet.cast, 0)},
              {"defender", stats_json(sheet.cast, 1)}};
    std::ranges::transform(sheet.lines, std::back_inserter(json["moves"] = Json::array()), line_json);
    print_json(json);
}

} // namespace riposte::cli
