#include "fight/log.hpp"

#include "output/terminal.hpp"
#include "ui/timeline.hpp"

#include <fmt/format.h>

#include <utility>

namespace riposte::studio::ui {
namespace {

constexpr auto element_names =
    std::to_array<std::string_view>({"Physical", "Magic", "Fire", "Lightning", "Dark"});

std::string who(const cli::Fight& fight, std::optional<std::size_t> actor) {
    return actor ? cli::printable(fight.name_of(*actor)) : "";
}

/// What a line of the log says after its time. Empty if the happening is not worth one.
std::string story_of(const cli::Fight& fight, const cli::Happening& happening) {
    const std::string actor = who(fight, happening.actor);
    if (const auto* strike = std::get_if<cli::Strike>(&happening.what)) {
        return fmt::format("{}: {}{}", actor, cli::means_text(fight, happening),
                           strike->victim ? " → " + who(fight, strike->victim) : "");
    }
    if (const auto* event = std::get_if<FighterEvent>(&happening.what)) {
        const auto told =
            event->type != FighterEventType::move ? cli::event_text(fight, happening, *event) : std::nullopt;
        return told ? actor + " " + *told : "";
    }
    return fmt::format("{}: {} misses", actor, cli::printable(happening.move));
}

bool is_told(const cli::Fight& fight, const cli::Happening& happening) {
    return !std::holds_alternative<FighterEvent>(happening.what) || !story_of(fight, happening).empty();
}

void draw_line(const cli::Fight& fight, const cli::Happening& happening, Point at, float width,
               bool is_past) {
    const float presence = is_past ? 1.0F : 0.5F;
    float room = width - px(52);
    paint(at + px(36, 0), fmt::format("{:.2f}", happening.time), colour::faded(colour::muted, presence),
          {1.0F, 0.5F});
    const auto* strike = std::get_if<cli::Strike>(&happening.what);
    if (strike != nullptr) {
        const std::string outcome = outcome_text(strike->event);
        paint(at + Point(width - px(4), 0.0F), outcome,
              colour::faded(colour_of(strike->event.outcome), presence), {1.0F, 0.5F}, Font::strong);
        room -= size_of(outcome, Font::strong).x + px(8);
    }
    paint(at + px(46, 0), fitted(story_of(fight, happening), room),
          colour::faded(strike != nullptr ? colour::text : colour::muted, presence));
}

/// A line for each element, whose factors multiply to its damage.
void draw_steps(const cli::Strike& strike) {
    const DamageSteps& steps = strike.steps;
    const float column = (ImGui::GetContentRegionAvail().x - px(4)) / 6;
    const auto line = [&](const std::array<std::string, 6>& cells, ImU32 ink) {
        const Point at = Point(ImGui::GetCursorScreenPos()) + px(0, 8);
        paint(at, cells[0], ink);
        for (std::size_t i = 1; i < cells.size(); ++i) {
            constexpr std::array rights{0.0F, 1.6F, 3.1F, 4.1F, 5.0F, 6.0F};
            paint(at + Point(column * rights.at(i), 0.0F), cells.at(i), ink, {1.0F, 0.5F});
        }
        ImGui::Dummy(px(0, 14));
    };
    line({"", "Power", "Past defence", "Armour", "Guard", "Damage"}, colour::muted);
    for (const Element element : all_elements) {
        if (const float power = steps.power[element]; power > 0.0F) {
            const float share = share_through(power, steps.defence[element]);
            line({std::string(element_names.at(static_cast<std::size_t>(element))),
                  fmt::format("{:.1f}", power),
                  fmt::format("× {:.3f} ({:.0f})", share, steps.defence[element]),
                  fmt::format("× {:.3f}", steps.takes[element]),
                  fmt::format("× {:.2f}", steps.guard[element]),
                  fmt::format("= {:.1f}", power * share * steps.takes[element] * steps.guard[element])},
                 colour::text);
        }
    }
}

void draw_working(Session& session, const cli::Strike& strike) {
    const StrikeEvent& event = strike.event;
    std::string why = cli::why_text(session.take().fight(), strike) + ".";
    why.front() = spoken(why.substr(0, 1)).front();
    wrapped(why);
    if (strike.steps.power.total() > 0.0F) {
        draw_steps(strike);
    }
    if (strike.after) {
        caption(fmt::format(
            "{}{}{}", event.damage > 0.0F ? fmt::format("{:.0f} HP left", event.hp_left) : "No damage",
            event.stamina_damage > 0.0F ? fmt::format(" · stamina −{:.1f}", event.stamina_damage) : "",
            event.poise_damage > 0.0F ? fmt::format(" · poise −{:.1f}", event.poise_damage) : ""));
    }
    const RowKey npcs{"npc_attack", event.attack};
    const RowKey players{"attack", event.attack};
    const RowKey attack =
        session.tables().has(npcs) && (strike.side == Side::npc || !session.tables().has(players)) ? npcs
                                                                                                   : players;
    if (session.tables().has(attack) && link(session.tables().label(attack), attack.table)) {
        session.inspect(attack);
    }
}

} // namespace

ImU32 colour_of(Outcome outcome) {
    constexpr std::array inks{colour::error,         colour::good,          colour::accent,
                              colour::rgb(0xD98CFF), colour::rgb(0xFFD84D), colour::accent,
                              colour::rgb(0xC9B79C)};
    return inks.at(static_cast<std::size_t>(outcome));
}

std::string outcome_text(const StrikeEvent& strike) {
    constexpr std::array criticals{"", "Riposte", "Backstab"};
    const std::string name = strike.critical != Critical::none
                                 ? criticals.at(static_cast<std::size_t>(strike.critical))
                                 : spoken(cli::outcome_names.at(static_cast<std::size_t>(strike.outcome)));
    return strike.damage > 0.0F ? fmt::format("{} {:.0f}", name, strike.damage) : name;
}

void draw_log(Session& session) {
    static const cli::Happening* followed = nullptr;
    static const cli::Happening* picked = nullptr; // Among the strikes of one tick.
    Take& take = session.take();
    const cli::Fight& fight = take.fight();
    const float now = take.now() + 1.0e-4F;
    std::vector<const cli::Happening*> lines;
    std::optional<std::size_t> current; // The last strike that has happened, or else the first to come.
    for (const cli::Happening& happening : fight.happenings) {
        if (is_told(fight, happening)) {
            const bool stays = current && (happening.time > now || (lines[*current] == picked &&
                                                                    picked->time > now - take.seconds_at(1)));
            const bool is_current = std::holds_alternative<cli::Strike>(happening.what) && !stays;
            current = is_current ? lines.size() : current;
            lines.push_back(&happening);
        }
    }
    text("Hit log", colour::text, Font::strong);
    if (lines.empty()) {
        wrapped("No hits. Each is listed here, with why it ended as it did and how its "
                "damage comes about.",
                colour::muted);
        return;
    }
    ImGui::BeginChild("lines", {0.0F, -px(98)});
    const float line_height = px(19) + ImGui::GetStyle().ItemSpacing.y;
    if (current && std::exchange(followed, lines[*current]) != lines[*current] && !ImGui::IsWindowHovered()) {
        ImGui::SetScrollY((static_cast<float>(*current) - 2) * line_height);
    }
    ImGuiListClipper clipper;
    clipper.Begin(static_cast<int>(lines.size()), line_height);
    while (clipper.Step()) {
        for (int i = clipper.DisplayStart; i < clipper.DisplayEnd; ++i) {
            const float width = ImGui::GetContentRegionAvail().x;
            Point at{};
            ImGui::PushID(i);
            if (list_line(current == static_cast<std::size_t>(i), at)) {
                session.is_playing = false;
                session.seek(
                    static_cast<std::uint64_t>(std::ceil((lines[i]->time * fight.scene.rate) - 1.0e-3F)));
                picked = lines[i];
            }
            ImGui::PopID();
            draw_line(fight, *lines[i], at, width,
                      lines[i]->time <= now || current == static_cast<std::size_t>(i));
        }
    }
    ImGui::EndChild();
    ImGui::Separator();
    ImGui::BeginChild("working");
    if (current) {
        draw_working(session, std::get<cli::Strike>(lines[*current]->what));
    }
    ImGui::EndChild();
}

} // namespace riposte::studio::ui
