#include "ui/timeline.hpp"

#include "fight/moves.hpp"
#include "output/terminal.hpp"
#include "output/words.hpp"

#include <riposte/render/colors.hpp>

#include <fmt/format.h>

namespace riposte::studio::ui {
namespace {

constexpr float label_width = 132.0F;
constexpr float lane_height = 19.0F;
constexpr std::size_t most_lanes = 64;

/// Time along the panel, to the right of the lanes' labels.
struct Axis {
    float left;
    float width;
    float seconds;

    explicit Axis(float span)
        : left(ImGui::GetCursorScreenPos().x + px(label_width)),
          width(std::max(ImGui::GetContentRegionAvail().x - px(label_width + 16), 1.0F)),
          seconds(std::max(span, 0.01F)) {}

    [[nodiscard]] float x(float time) const {
        return std::round(left + (width * std::clamp(time / seconds, 0.0F, 1.0F)));
    }
    [[nodiscard]] float time(float at) const { return std::clamp((at - left) / width, 0.0F, 1.0F) * seconds; }

    /// Numbers at round steps, where a second has `units`.
    void paint_ticks(float y, float units, std::string_view unit) const {
        float step = 0.01F;
        for (int i = 0; step / units * width / seconds < px(52); ++i) {
            step *= i % 3 == 1 ? 2.5F : 2.0F;
        }
        for (int i = 0; static_cast<float>(i) * step <= seconds * units; ++i) {
            const float at = x(static_cast<float>(i) * step / units);
            ImGui::GetWindowDrawList()->AddLine({at, y - px(7)}, {at, y + px(7)}, colour::hovered);
            if (at + px(30) < left + width) {
                paint({at + px(4), y}, fmt::format("{:.4g}{}", static_cast<float>(i) * step, unit),
                      colour::muted);
            }
        }
    }

    void paint_playhead(float time, float top, float bottom) const {
        ImGui::GetWindowDrawList()->AddRectFilled({x(time) - px(1), top}, {x(time) + px(1), bottom},
                                                  colour::text);
    }
};

/// Paints its label, and returns its top.
float begin_lane(std::string_view label, ImU32 ink, const Axis& axis) {
    const Point corner = ImGui::GetCursorScreenPos();
    const float height = px(lane_height);
    paint(corner + Point(0.0F, height / 2), fitted(label, px(label_width - 6)), ink);
    ImGui::GetWindowDrawList()->AddRectFilled({axis.left, corner.y},
                                              {axis.left + axis.width, corner.y + height}, colour::well);
    return corner.y;
}

void paint_bar(const Axis& axis, float top, float start, float end, ImU32 ink, std::string_view words) {
    const Point from(axis.x(start), top + px(1));
    const Point to(std::max(axis.x(end) - 1, from.x + px(2)), top + px(lane_height - 1));
    ImGui::GetWindowDrawList()->AddRectFilled(from, to, ink, to.x - from.x > px(8) ? px(3) : 0.0F);
    if (to.x - from.x > std::min(px(48), size_of(words).x + px(6))) {
        paint({from.x + px(4), (from.y + to.y) / 2}, fitted(words, to.x - from.x - px(6)), colour::text);
    }
}

/// In the bar if it fits, and else beside it.
void paint_note(const Axis& axis, float top, float start, float end, std::string_view words) {
    const float width = size_of(words).x + px(10);
    const float middle = top + (px(lane_height) / 2);
    if (width < axis.x(end) - axis.x(start)) {
        paint({axis.x(start) + px(5), middle}, words, colour::text);
    } else if (axis.x(end) + width < axis.left + axis.width) {
        paint({axis.x(end) + px(5), middle}, words, colour::muted);
    } else {
        paint({axis.x(start) - px(5), middle}, words, colour::muted, {1.0F, 0.5F});
    }
}

bool lane_button(const Axis& axis) {
    return ImGui::InvisibleButton("lane", {px(label_width + 8) + axis.width, px(lane_height)});
}

void draw_transport(Session& session) {
    Take& take = session.take();
    if (icon_button(Icon::start, "To the start (Home)")) {
        session.seek(0);
    }
    ImGui::SameLine(0.0F, px(2));
    if (icon_button(Icon::step_back, "One tick back (←)")) {
        session.step(-1);
    }
    ImGui::SameLine(0.0F, px(2));
    if (icon_button(session.is_playing ? Icon::pause : Icon::play, "Play or pause (Space)")) {
        session.toggle_playing();
    }
    ImGui::SameLine(0.0F, px(2));
    if (icon_button(Icon::step_on, "One tick on (→)")) {
        session.step(1);
    }
    float gap = px(20);
    for (const auto& [name, speed] : {std::pair("1×", 1.0F), {"½", 0.5F}, {"¼", 0.25F}, {"1/10", 0.1F}}) {
        ImGui::SameLine(0.0F, gap);
        gap = px(2);
        bool is_on = session.speed == speed;
        session.speed = toggle(name, is_on, "Slow motion (S)") ? speed : session.speed;
    }
    if (session.subject().kind != Subject::Kind::arena) {
        ImGui::SameLine(0.0F, px(12));
        toggle("Loop", session.loops, "Start again at the end");
    }
    const Point right(ImGui::GetWindowPos().x + ImGui::GetWindowContentRegionMax().x - px(16),
                      ImGui::GetItemRectMin().y + (ImGui::GetFrameHeight() / 2));
    const bool has_room = right.x - ImGui::GetItemRectMax().x > px(120);
    const std::string rest = has_room ? fmt::format(" of {:.2f} s", take.seconds_at(take.length())) : " s";
    paint(right, rest, colour::muted, {1.0F, 0.5F});
    paint(right - Point(size_of(rest).x, 0.0F), fmt::format("{:.2f}", take.now()), colour::text, {1.0F, 0.5F},
          Font::strong);
}

void draw_scrubber(Session& session, const Axis& axis) {
    Take& take = session.take();
    const Point corner = ImGui::GetCursorScreenPos();
    const float height = px(34);
    ImGui::SetCursorScreenPos({axis.left - px(6), corner.y});
    ImGui::InvisibleButton("scrubber", {axis.width + px(12), height});
    spot("scrubber");
    if (ImGui::IsItemActive()) {
        session.is_playing = false;
        session.seek(take.tick_at(axis.time(ImGui::GetMousePos().x)));
    }
    ImDrawList& list = *ImGui::GetWindowDrawList();
    list.AddRectFilled({axis.left, corner.y}, {axis.left + axis.width, corner.y + height}, colour::well,
                       px(3));
    list.AddRectFilled({axis.left, corner.y}, {axis.x(take.now()), corner.y + height},
                       colour::faded(colour::chosen, 0.3F));
    paint(corner + Point(0.0F, height / 2), fmt::format("Tick {}", take.tick()), colour::muted);
    axis.paint_ticks(corner.y + px(10), 1.0F, " s");
    float last_x = -unlimited;
    for (const cli::Happening& happening : take.fight().happenings) {
        const auto* strike = std::get_if<cli::Strike>(&happening.what);
        if (strike != nullptr && axis.x(happening.time) > last_x + 1) {
            last_x = axis.x(happening.time);
            list.AddNgonFilled({last_x, corner.y + px(26)}, px(5), colour_of(strike->event.outcome), 4);
        }
    }
    axis.paint_playhead(take.now(), corner.y, corner.y + height);
}

/// One lane for each branch of the chain, from its first birth to its last end.
void draw_branches(Session& session, const Axis& axis) {
    Take& take = session.take();
    const std::vector<cli::Branch>& branches = take.chain();
    for (const cli::Branch& branch : std::span(branches).first(std::min(branches.size(), most_lanes))) {
        float start = unlimited;
        float end = 0.0F;
        for (const std::size_t index : branch.flights) {
            const cli::Flight& flight = take.flights().flights[index];
            start = std::min(start, flight.born);
            end = std::max(end, flight.end ? flight.ended : unlimited);
        }
        const RowKey row{"bullet", branch.kind};
        const Catalog& catalog = take.fight().cast.catalog;
        const BulletDef& def = *catalog.bullet(branch.kind);
        const float top = begin_lane(cli::label(def.name.empty() ? def.id : id_from_name(def.name), def.name),
                                     session.inspected() == row ? colour::accent : colour::text, axis);
        const std::optional<EndReason> ending = take.flights().flights[branch.flights.front()].end;
        paint_bar(axis, top, start, end, colour::faded(colour::of(render::color_of(catalog, def)), 0.4F), "");
        paint_note(axis, top, start, end,
                   branch.flights.size() > 1 ? cli::counted(branch.flights.size(), "bullet")
                                             : fmt::format("end: {}", cli::end_name(ending)));
        ImGui::PushID(&branch);
        if (lane_button(axis)) {
            session.inspect(row);
        }
        ImGui::PopID();
    }
}

/// The fighter's moves. A click on one opens its windows.
void draw_moves(Session& session, std::size_t fighter, const Axis& axis) {
    Take& take = session.take();
    const cli::Fight& fight = take.fight();
    std::vector<std::pair<float, std::string_view>> moves;
    for (const cli::Happening& happening : fight.happenings) {
        const auto* event = std::get_if<FighterEvent>(&happening.what);
        if (event != nullptr && event->type == FighterEventType::move && happening.actor == fighter) {
            moves.emplace_back(happening.time, happening.move);
        }
    }
    if (moves.empty() && session.subject().kind == Subject::Kind::shot) {
        return;
    }
    const float top = begin_lane(cli::printable(fight.name_of(fighter)), colour::text, axis);
    ImGui::PushID(static_cast<int>(fighter));
    const bool clicked = lane_button(axis);
    ImGui::PopID();
    const float pointed = ImGui::IsItemHovered() ? axis.time(ImGui::GetMousePos().x) : -1.0F;
    for (std::size_t i = 0; i < moves.size(); ++i) {
        const auto [start, name] = moves[i];
        const float end = i + 1 < moves.size() ? moves[i + 1].first : take.seconds_at(take.length());
        const bool is_pointed = pointed >= start && pointed < end;
        if (!same_name(name, "idle")) {
            paint_bar(axis, top, start, end,
                      colour::faded(colour::of(render::actor_color(fighter)), is_pointed ? 0.8F : 0.5F),
                      cli::printable(name));
            hint(is_pointed ? cli::printable(name) + ": click for its windows" : "");
        }
        if (is_pointed && clicked) {
            session.is_playing = false;
            session.seek(take.tick_at(pointed));
            session.inspect(
                {"clip",
                 take.stage().world().fighter(take.stage().bodies()[fighter]).value_or(FighterState()).clip});
        }
    }
}

ImU32 colour_of(WindowType type) {
    switch (type) {
    case WindowType::attack:
    case WindowType::critical:
        return colour::rgb(0xC8434A);
    case WindowType::bullet:
    case WindowType::cast:
        return colour::rgb(0xA650B8);
    case WindowType::parry:
    case WindowType::parryable:
    case WindowType::exposed:
        return colour::rgb(0xA87C12);
    case WindowType::guard:
    case WindowType::invulnerable:
    case WindowType::toughness:
    case WindowType::unstoppable:
        return colour::rgb(0x3471C4);
    case WindowType::cancel:
        return colour::rgb(0x23855F);
    default:
        return colour::rgb(0x4A5468);
    }
}

/// Where a window was when the mouse took hold of it, and which of its ends move.
struct Grab {
    float start = 0.0F;
    float end = 0.0F;
    float from = 0.0F;
    bool moves_start = false;
    bool moves_end = false;
};

Grab grab_at(float x, const Window& window, const Axis& axis) {
    const float left = axis.x(window.start);
    const float right = axis.x(window.end);
    const float edge = std::min(px(6), (right - left) / 3);
    const bool is_on = x >= left - px(6) && x <= right + px(6);
    return {window.start, window.end, x, is_on && x < right - edge, is_on && x > left + edge};
}

/// It snaps to half frames, and a window that lasts to the end goes on doing so unless that end is taken.
std::pair<float, float> dragged(const Grab& grab, float x, const Axis& axis) {
    constexpr float step = 0.5F / cli::frames_a_second;
    const auto snapped = [&](float time) { return std::round(time / step) * step; };
    const float end = std::min(grab.end, axis.seconds);
    const float shift = (x - grab.from) / axis.width * axis.seconds;
    if (grab.moves_start && grab.moves_end && !std::isinf(grab.end)) {
        const float start =
            std::clamp(snapped(grab.start + shift), 0.0F, std::max(axis.seconds - (end - grab.start), 0.0F));
        return {start, start + (end - grab.start)};
    }
    if (grab.moves_start) {
        return {std::clamp(snapped(grab.start + shift), 0.0F, std::max(end - step, 0.0F)), grab.end};
    }
    return {grab.start, std::max(std::min(snapped(end + shift), axis.seconds), grab.start + step)};
}

void set_times(Session& session, std::size_t window, std::pair<float, float> times) {
    const Table& clips = session.tables()["clip"];
    const FieldKey key{session.inspected(), clips.field_named("windows")};
    FieldValue windows = session.tables().get(key);
    const std::vector<FieldInfo>& parts = clips.fields[key.field]->record().fields;
    for (const auto& [name, time] : {std::pair("start", times.first), {"end", times.second}}) {
        std::get<std::vector<Record>>(windows)[window]
            .values[std::ranges::find(parts, name, &FieldInfo::name) - parts.begin()] = time;
    }
    session.edit(key, windows);
}

void draw_window(Session& session, std::size_t index, const Window& window, const Axis& axis) {
    static Grab held;
    const bool has_act =
        (window.type == WindowType::buffer || window.type == WindowType::cancel) && window.allows != Act::any;
    const std::string name = spoken(cli::window_name(window.type)) +
                             (has_act ? fmt::format(": {}", cli::act_name(window.allows)) : "");
    const float top = begin_lane(name, colour::text, axis);
    ImGui::PushID(static_cast<int>(index));
    lane_button(axis);
    ImGui::PopID();
    spots().try_emplace("window:" + std::string(cli::window_name(window.type)), axis.x(window.start), top,
                        axis.x(window.end), top + px(lane_height));
    const float x = ImGui::GetMousePos().x;
    held = ImGui::IsItemActivated() ? grab_at(x, window, axis) : held;
    const Grab grab =
        ImGui::IsItemActive() ? held : grab_at(ImGui::IsItemHovered() ? x : -FLT_MAX, window, axis);
    const bool is_hot = grab.moves_start || grab.moves_end;
    if (is_hot) {
        ImGui::SetMouseCursor(grab.moves_start == grab.moves_end ? ImGuiMouseCursor_Hand
                                                                 : ImGuiMouseCursor_ResizeEW);
    }
    paint_bar(axis, top, window.start, window.end,
              colour::faded(colour_of(window.type), is_hot ? 1.0F : 0.85F), "");
    const std::string frames = fmt::format(
        "{:.3g} – {}", window.start * cli::frames_a_second,
        std::isinf(window.end) ? "end" : fmt::format("{:.3g}", window.end * cli::frames_a_second));
    paint_note(axis, top, window.start, window.end, frames);
    if (is_hot && ImGui::IsItemActive() && ImGui::IsMouseDragging(ImGuiMouseButton_Left, px(2))) {
        if (const auto times = dragged(grab, x, axis); times != std::pair(window.start, window.end)) {
            set_times(session, index, times);
        }
    }
}

/// How far into the clip a fighter is, if one plays it.
std::optional<float> time_in(DefId clip, const cli::Stage& stage) {
    for (const BodyId body : stage.bodies()) {
        if (const std::optional<FighterState> state = stage.world().fighter(body);
            state && state->clip == clip) {
            return state->time;
        }
    }
    return std::nullopt;
}

void draw_windows(Session& session, const ClipDef& clip) {
    const Axis axis(duration_of(clip, session.tables().row<ClipDef>({"clip", clip.poses_from.id})));
    const Point corner = ImGui::GetCursorScreenPos();
    paint(corner + px(0, 9), "Frames (30/s)", colour::muted);
    axis.paint_ticks(corner.y + px(9), cli::frames_a_second, "");
    ImGui::Dummy(px(0, 17));
    ImGui::BeginChild("windows");
    const std::vector<Window> windows = clip.windows; // An edit replaces them.
    for (std::size_t i = 0; i < windows.size(); ++i) {
        draw_window(session, i, windows[i], axis);
    }
    if (windows.empty()) {
        text("This clip has no windows. Add one in the inspector.", colour::muted);
    } else if (const std::optional<float> time = time_in(clip.id, session.take().stage())) {
        axis.paint_playhead(*time, ImGui::GetWindowPos().y, ImGui::GetCursorScreenPos().y);
    }
    ImGui::EndChild();
}

} // namespace

void draw_timeline(Session& session) {
    draw_transport(session);
    const float length = session.take().seconds_at(session.take().length());
    const bool is_arena = session.subject().kind == Subject::Kind::arena;
    const Axis axis(is_arena ? 10 * std::floor((length / 10) + 1)
                             : length); // It does not creep while recording.
    draw_scrubber(session, axis);
    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, px(6, 2));
    if (const auto* clip = session.tables().row<ClipDef>(session.inspected())) {
        draw_windows(session, *clip);
    } else {
        ImGui::BeginChild("lanes");
        const float top = ImGui::GetCursorScreenPos().y;
        for (std::size_t i = 0; i < std::min(session.take().fight().scene.fighter.size(), most_lanes); ++i) {
            draw_moves(session, i, axis);
        }
        draw_branches(session, axis);
        axis.paint_playhead(session.take().now(), top, ImGui::GetCursorScreenPos().y);
        ImGui::EndChild();
    }
    ImGui::PopStyleVar();
}

} // namespace riposte::studio::ui
