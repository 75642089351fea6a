#include "fight/moves.hpp"

#include "command.hpp"
#include "fight/duel.hpp"
#include "fight/log.hpp"
#include "output/terminal.hpp"

#include <riposte/formats/files.hpp>

#include <fmt/core.h>

#include <set>

namespace riposte::cli {
namespace {

const WindowData* active_window(const MoveData& data) {
    for (const WindowType type : {WindowType::attack, WindowType::critical, WindowType::bullet,
                                  WindowType::cast, WindowType::parry, WindowType::invulnerable}) {
        const WindowData* first = nullptr;
        for (const WindowData& each : data.windows) {
            const bool is_earlier = first == nullptr || each.window->start < first->window->start;
            first = each.window->type == type && each.window->state == 0 && is_earlier ? &each : first;
        }
        if (first != nullptr) {
            return first;
        }
    }
    return nullptr;
}

std::optional<Matchup> matchup_of(const Cast& cast, const Stats& stats, const MoveSheet::Line& line) {
    const WindowData* active = line.active;
    const bool is_critical = active != nullptr && active->window->type == WindowType::critical;
    if (active == nullptr || active->attack == nullptr ||
        (!is_critical && active->window->type != WindowType::attack)) {
        return std::nullopt;
    }
    const Arm& arm = stats.arm(line.data.move->hand, line.data.is_two_handed);
    const Blow blow = blow_of(*active->attack, stats, arm);
    if (!is_critical) {
        return matchup(cast.catalog, blow, cast.fighter(1));
    }
    // Its victim neither guards nor staggers.
    const Matchup held = matchup(cast.catalog, as_critical(blow, *arm.weapon), cast.fighter(1));
    return Matchup{.damage = held.damage, .hits_to_kill = held.hits_to_kill};
}

/// Leaves out standing and walking, and the reactions that a fighter is forced into.
MoveSheet sheet_of(Cast cast, std::vector<MoveData> all) {
    std::set<DefId> forced;
    for (const MoveData& data : all) {
        for (const Answer& answer : data.set->answers) {
            forced.insert(id_from_name(answer.move));
        }
    }
    MoveSheet sheet{std::move(cast)};
    const Stats stats = stats_of(sheet.cast.catalog, sheet.cast.fighter(0));
    sheet.lines.reserve(all.size());
    for (MoveData& data : all) {
        if (!data.move->is_free && !data.move->switches_grip &&
            !forced.contains(id_from_name(data.move->name))) {
            MoveSheet::Line& line = sheet.lines.emplace_back(MoveSheet::Line{std::move(data)});
            line.active = active_window(line.data);
            line.matchup = matchup_of(sheet.cast, stats, line);
        }
    }
    std::ranges::stable_sort(sheet.lines, {},
                             [](const MoveSheet::Line& line) { return line.data.is_two_handed; });
    return sheet;
}

std::string frame_text(float seconds) {
    return fmt::format("{:.0f}", seconds * frames_a_second);
}

Row row_of(const MoveSheet::Line& line) {
    const auto amount = [](float value) { return value != 0.0F ? fmt::format("{:.1f}", value) : "-"; };
    const auto count = [](std::optional<std::uint32_t> hits) { return hits ? std::to_string(*hits) : "-"; };
    const Matchup against = line.matchup.value_or(Matchup{});
    return {line.active != nullptr
                ? frame_text(line.active->window->start) + "-" + frame_text(line.active->end)
                : "-",
            frame_text(line.free_for(Act::light)),
            frame_text(line.free_for(Act::dodge)),
            frame_text(line.free_for(Act::move)),
            line.data.stamina != 0.0F ? fmt::format("{:.3g}", line.data.stamina) : "-",
            amount(against.damage),
            amount(against.poise_damage),
            amount(against.guarded_stamina),
            count(against.hits_to_kill),
            count(against.hits_to_stagger),
            count(against.hits_to_break_guard),
            printable(line.data.move->name) + (against.is_flicked ? " (a guard flicks it)" : "")};
}

void print_moves(const MoveSheet& sheet) {
    print_notes(sheet.cast);
    fmt::print("{}\n{}\n\n", sheet.title(), sheet.summary());
    std::vector<Row> rows{
        {"", "attack", "dodge", "walk", "", "", "poise", "guard", "hits to", "hits to", "hits to", ""},
        {"active", "from", "from", "from", "cost", "damage", "damage", "stamina", "kill", "stagger",
         "break guard", "move"}};
    std::ranges::transform(sheet.lines, std::back_inserter(rows), row_of);
    print_table(">>>>>>>>>>>", rows);
}

} // namespace

float MoveSheet::Line::free_for(Act act) const {
    float first = data.duration;
    for (const WindowData& each : data.windows) {
        if (each.window->type == WindowType::cancel && each.window->state == 0 &&
            lets(each.window->allows, act)) {
            first = std::min(first, each.window->start);
        }
    }
    return first;
}

std::string MoveSheet::title() const {
    return "Moves of " + fighter_text(cast, 0);
}

std::string MoveSheet::summary() const {
    return fmt::format("Against {}. Times are frames, at {} a second.", fighter_text(cast, 1),
                       frames_a_second);
}

Result<MoveSheet> move_sheet(const Cast& cast) {
    return moves_of(cast.catalog, cast.fighter(0)).map([&](std::vector<MoveData> all) {
        return sheet_of(cast, std::move(all));
    });
}

Result<> moves(const MovesOptions& options) {
    return load_cast({.fighter = {options.attacker, options.defender}}, options.source)
        .and_then(move_sheet)
        .and_then([&](const MoveSheet& sheet) {
            const Result<> drawn = options.picture.empty()
                                       ? Result<>()
                                       : formats::write_file(options.picture, draw_chart(sheet));
            return drawn.map([&] { options.json ? print_moves_json(sheet) : print_moves(sheet); });
        });
}

void declare_moves(Command& command) {
    MovesOptions& options = command.runs(moves);
    command.sources(options.source, over_pack_help);
    command.json(options.json);
    command.picture(options.picture, Draws::svg, "Chart the timelines");
    declare_fighters(command, options.attacker, options.defender);
    command.examples(
        {"moves --weapon greatsword -o greatsword.svg", "moves --attacker hollow",
         "moves gameparam.parambnd.dcx c0000.anibnd.dcx --weapon 2010000 --defender npc:511000"});
}

} // namespace riposte::cli
