#include "ui/shell.hpp"

#include "output/terminal.hpp"
#include "output/words.hpp"
#include "ui/setup_bar.hpp"
#include "ui/timeline.hpp"

#include <fmt/format.h>

#include <utility>

namespace riposte::studio::ui {
namespace {

using Dialog = Dialogs::Kind;

constexpr float top_height = 40.0F;
constexpr float status_height = 26.0F;
constexpr float gap_width = 3.0F;
constexpr float least_stage_width = 620.0F;
constexpr float least_stage_height = 450.0F; // With the bars above and below it.

float milliseconds_since(std::chrono::steady_clock::time_point start) {
    return std::chrono::duration<float, std::milli>(std::chrono::steady_clock::now() - start).count();
}

template <class Draw> void panel(const char* name, Point from, Point to, Draw draw, bool is_bare = false) {
    ImGui::SetCursorScreenPos(from);
    ImGui::PushStyleColor(ImGuiCol_ChildBg, is_bare ? 0 : colour::panel);
    ImGui::BeginChild(name, glm::max(to - from, 1.0F), false,
                      ImGuiWindowFlags_NoScrollbar | ImGuiWindowFlags_NoScrollWithMouse |
                          (is_bare ? 0 : ImGuiWindowFlags_AlwaysUseWindowPadding));
    ImGui::PopStyleColor();
    draw();
    ImGui::EndChild();
}

/// The gap between two panels. Dragging it along `pull` makes `size` larger.
void splitter(const char* name, Point from, Point to, Point pull, float& size) {
    ImGui::SetCursorScreenPos(from);
    ImGui::InvisibleButton(name, glm::max(to - from, 1.0F));
    if (ImGui::IsItemHovered() || ImGui::IsItemActive()) {
        ImGui::SetMouseCursor(pull.x != 0.0F ? ImGuiMouseCursor_ResizeEW : ImGuiMouseCursor_ResizeNS);
        ImGui::GetWindowDrawList()->AddRectFilled(from, to, colour::chosen);
    }
    if (ImGui::IsItemActive()) {
        size =
            std::clamp(size + (dot(Point(ImGui::GetIO().MouseDelta), pull) * 100 / px(100)), 160.0F, 900.0F);
    }
}

/// Stands over the top of the picture.
void paint_banner(Point top, float width, std::string_view words, ImU32 ink) {
    const Point size =
        Point(ImGui::CalcTextSize(words.data(), words.data() + words.size(), false, width - px(60))) +
        px(24, 16);
    const Point corner = round(top - Point(size.x / 2, 0.0F));
    ImDrawList& list = *ImGui::GetWindowDrawList();
    list.AddRectFilled(corner, corner + size, colour::faded(colour::well, 0.95F), px(6));
    list.AddRect(corner, corner + size, ink, px(6));
    list.AddText(nullptr, 0.0F, corner + px(12, 8), colour::text, words.data(), words.data() + words.size(),
                 width - px(60));
}

} // namespace

void Shell::learn_letters() {
    const Document& document = session_.document();
    desktop_.need_letters(session_.notice().text);
    if (std::exchange(readings_, document.readings()) == readings_) {
        return;
    }
    std::string names;
    for (const auto& table : document.tables().all()) {
        for (std::size_t row = 0; row < table->size(); ++row) {
            names += table->row_name(row);
        }
    }
    for (const Importable& row : document.library().importable) {
        names += row.info.name;
    }
    for (const std::filesystem::path& path : document.files().all()) {
        names += path.string();
    }
    desktop_.need_letters(names);
}

void Shell::draw_top_bar() {
    const Document& document = session_.document();
    const bool is_arena = session_.subject().kind == Subject::Kind::arena;
    ImGui::SetCursorPosY(px(9));
    text("Riposte", colour::text, Font::title);
    ImGui::SameLine(0.0F, px(18));
    ImGui::SetCursorPosY(px(8));
    ImGui::BeginGroup();
    for (const bool tab : {false, true}) {
        if (bool is_on = is_arena == tab;
            toggle(tab ? "Arena" : "Workshop", is_on,
                   tab ? "Fight with what you have tuned (F2)" : "Watch and tune (F2)") &&
            is_arena != tab) {
            session_.switch_arena();
        }
        ImGui::SameLine(0.0F, px(tab ? 24 : 2));
    }
    const auto action = [](const char* words, const char* help, bool is_possible, float gap) {
        ImGui::BeginDisabled(!is_possible);
        const bool clicked = button(words);
        ImGui::EndDisabled();
        hint(help);
        ImGui::SameLine(0.0F, px(gap));
        return clicked;
    };
    if (action("Open…", "Add files, or see which are open (Ctrl+O)", true, 2)) {
        dialogs_.open(Dialog::files, session_);
    }
    if (action("Save", "Write the changes as a TOML overlay (Ctrl+S)", document.unsaved_fields() > 0, 2)) {
        dialogs_.save(session_);
    }
    if (action("Export…", "A picture or an animation (Ctrl+E)", true, 12)) {
        dialogs_.open(Dialog::picture, session_);
    }
    if (action("Undo", "Ctrl+Z", document.can_undo(), 2)) {
        session_.undo();
    }
    if (action("Redo", "Ctrl+Y", document.can_redo(), 12)) {
        session_.redo();
    }
    ImGui::AlignTextToFramePadding();
    if (document.unsaved_fields() > 0) {
        text("• " + cli::counted(document.unsaved_fields(), "unsaved change"), colour::changed);
    } else {
        text(document.files().overlay.empty() ? ""
                                              : "Saved in " + document.files().overlay.filename().string(),
             colour::muted);
    }
    ImGui::EndGroup();
    ImGui::SetCursorPos({ImGui::GetWindowContentRegionMax().x - size_of("Keys (F1)").x - px(16), px(8)});
    if (button("Keys (F1)")) {
        dialogs_.open(Dialog::help, session_);
    }
}

void Shell::draw_stage_bar() {
    const Point at = Point(ImGui::GetCursorScreenPos()) + Point(0.0F, ImGui::GetFrameHeight() / 2);
    const std::string title =
        fitted(title_of(session_.document(), session_.subject()),
               std::max(ImGui::GetContentRegionAvail().x - px(540), px(70)), Font::title);
    paint(at, title, colour::text, {0.0F, 0.5F}, Font::title);
    ImGui::Dummy({size_of(title, Font::title).x + px(14), ImGui::GetFrameHeight()});
    ImGui::SameLine();
    draw_setup_bar(session_);
    if (session_.subject().kind != Subject::Kind::arena) {
        return;
    }
    ImGui::SameLine(0.0F, px(12));
    if (button("Start again")) {
        session_.seek(0);
        take_over();
    }
    ImGui::SameLine(0.0F, px(2));
    ImGui::BeginDisabled(session_.take().length() == 0);
    if (button("Save replay…")) {
        dialogs_.open(Dialog::replay, session_);
    }
    ImGui::EndDisabled();
}

void Shell::draw_stage() {
    const Point corner = ImGui::GetCursorScreenPos();
    const Point size = ImGui::GetContentRegionAvail();
    const bool clicked = viewport_.draw(session_, seconds_);
    const Point bottom_right = corner + size - px(8, 8);
    if (session_.is_piloted()) {
        paint_plate(bottom_right,
                    session_.is_playing ? "Click attack · Q parry · Space roll · C cast · Esc stop"
                                        : "Paused · → one tick · P go on",
                    colour::muted, Point(1.0F));
    } else if (session_.subject().kind == Subject::Kind::arena) {
        paint_plate(bottom_right,
                    session_.take().tick() < session_.take().length()
                        ? "Click to fight on from here, in place of the rest"
                        : "Click or press Enter to fight",
                    colour::accent, Point(1.0F));
        if (clicked) {
            take_over();
        }
    }
    const Point top = corner + Point(size.x / 2, px(44));
    if (const Notice& notice = session_.notice(); session_.trouble()) {
        paint_banner(top, size.x, session_.trouble()->text() + "\nWhat you see is the last good state.",
                     colour::error);
    } else if (notice.seconds_left > 0.0F) {
        paint_banner(top, size.x, notice.text, notice.is_error ? colour::error : colour::chosen);
    }
}

void Shell::draw_status_bar() const {
    std::vector<std::string> names{"Built-in pack"};
    for (const std::filesystem::path& path : session_.document().files().all()) {
        names.push_back((path.has_filename() ? path : path.parent_path()).filename().string());
    }
    const std::size_t warnings = session_.document().library().warnings.size();
    Take& take = session_.take();
    const std::string counts =
        fmt::format("{}   ·   {}   ·   {}   ·   {:.1f} ms a frame",
                    cli::counted(take.stage().world().bullet_count(), "bullet"),
                    cli::counted(take.effects().report().particles, "particle"),
                    cli::counted(viewport_.draw_calls(), "draw call"), smooth_frame_ms_);
    const Point middle = Point(ImGui::GetWindowPos()) + px(10, status_height / 2);
    const std::string files =
        fitted(fmt::format("{}{}", fmt::join(names, "  +  "),
                           warnings > 0 ? "   ·   " + cli::counted(warnings, "warning") + " (Ctrl+O)" : ""),
               ImGui::GetWindowWidth() - size_of(counts).x - px(60));
    paint(middle, files, colour::muted);
    paint(middle + Point(ImGui::GetWindowWidth() - px(20), 0.0F), counts, colour::muted, {1.0F, 0.5F});
}

/// The picture is drawn last, so that it shows what the other panels have just changed.
void Shell::draw_panels() {
    const Point size = ImGui::GetIO().DisplaySize;
    const float gap = px(gap_width);
    const float top = px(top_height) + gap;
    const float bottom = size.y - px(status_height);
    const float squeeze =
        std::clamp((size.x - px(least_stage_width)) / px(browser_width_ + inspector_width_), 0.3F, 1.0F);
    const float left = px(browser_width_ * squeeze);
    const float right = size.x - px(inspector_width_ * squeeze);
    const float floor = bottom - std::min(px(bottom_height_), size.y - px(least_stage_height));
    const float log = right - std::min(px(log_width_), std::round(right * 0.5F));
    const float picture = top + px(40);
    splitter("left", {left, top}, {left + gap, floor - gap}, {1, 0}, browser_width_);
    splitter("right", {right - gap, top}, {right, bottom}, {-1, 0}, inspector_width_);
    splitter("floor", {0.0F, floor - gap}, {right - gap, floor}, {0, -1}, bottom_height_);
    splitter("log gap", {log - gap, floor}, {log, bottom}, {-1, 0}, log_width_);
    panel("top", {0.0F, 0.0F}, {size.x, top - gap}, [&] { draw_top_bar(); });
    panel("browser", {0.0F, top}, {left, floor - gap}, [&] { browser_.draw(session_); });
    panel("inspector", {right, top}, {size.x, bottom}, [&] { inspector_.draw(session_); });
    panel("setup", {left + gap, top}, {right - gap, picture}, [&] { draw_stage_bar(); });
    panel("timeline", {0.0F, floor}, {log - gap, bottom}, [&] { draw_timeline(session_); });
    panel("log", {log, floor}, {right - gap, bottom}, [&] { draw_log(session_); });
    play_ms_ = milliseconds_since(start_);
    panel("stage", {left + gap, picture}, {right - gap, floor - gap}, [&] { draw_stage(); }, true);
    panel("status", {0.0F, bottom}, size, [&] { draw_status_bar(); }, true);
}

void Shell::frame() {
    constexpr int frames_to_settle = 8;
    learn_letters();
    const std::span<const SDL_Event> events = desktop_.begin_frame(quiet_frames_ > frames_to_settle);
    start_ = std::chrono::steady_clock::now();
    seconds_ = ImGui::GetIO().DeltaTime;
    for (const SDL_Event& event : events) {
        handle(event);
    }
    const bool was_playing = session_.is_playing;
    handle_keys();
    if (session_.subject().kind == Subject::Kind::arena) {
        Pilot::find_gamepads();
    }
    if (const glm::vec2 look = pilot_.take_look(seconds_);
        session_.is_piloted() && viewport_.orbit().view == Orbit::View::orbit) {
        viewport_.orbit().turn(look);
    }
    session_.advance(was_playing == session_.is_playing ? seconds_
                                                        : 0.0F); // It may have waited for that key.
    SDL_SetRelativeMouseMode(session_.is_piloted() ? SDL_TRUE : SDL_FALSE);

    ImGui::SetNextWindowPos({0.0F, 0.0F});
    ImGui::SetNextWindowSize(ImGui::GetIO().DisplaySize);
    ImGui::Begin("studio", nullptr,
                 ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoBackground | ImGuiWindowFlags_NoMove |
                     ImGuiWindowFlags_NoScrollWithMouse);
    ImGui::PushClipRect({0.0F, 0.0F}, ImGui::GetIO().DisplaySize, false);
    ImGui::PushAllowKeyboardFocus(!session_.is_piloted()); // Tab locks on.
    draw_panels();
    ImGui::PopAllowKeyboardFocus();
    ImGui::PopClipRect();
    dialogs_.draw(session_, viewport_);
    ImGui::End();
    if (!ImGui::IsAnyItemActive()) {
        session_.document().close_step();
    }
    desktop_.set_title(fmt::format("{}{} – Riposte studio",
                                   session_.document().unsaved_fields() > 0 ? "• " : "",
                                   title_of(session_.document(), session_.subject())));
    desktop_.draw();

    const bool is_quiet =
        events.empty() && !session_.is_playing && !viewport_.is_moving() && !ImGui::IsAnyMouseDown();
    quiet_frames_ = is_quiet ? quiet_frames_ + 1 : 0;
}

void Shell::show() {
    desktop_.show();
    frame_ms_ = milliseconds_since(start_);
    // One slow frame, such as the first, should not linger in it.
    smooth_frame_ms_ =
        std::clamp(glm::mix(smooth_frame_ms_, frame_ms_, 0.1F), frame_ms_ / 1.5F, frame_ms_ * 1.5F);
}

std::string Shell::trace() const {
    Take& take = session_.take();
    const Document& document = session_.document();
    const std::vector<cli::Flight>& flights = take.flights().flights;
    const auto path_of = [](const std::vector<cli::Flight>& all) {
        return all.empty() ? 0.0F : all.front().path;
    };
    std::string line = fmt::format(
        "frame_ms={:.2f}\tplay_ms={:.2f}\tdraw_calls={}\tbullets={}\tsubject={}\tinspected={}\ttick={}"
        "\tlength={}\tplaying={:d}\tpiloted={:d}\t"
        "hash={}\tpath_m={:.3f}\tghost_m={:.3f}\tchanged={}\tunsaved={}\ttyping={:d}\tdialog={:d}\ttrouble={"
        "}",
        frame_ms_, play_ms_, viewport_.draw_calls(), take.stage().world().bullet_count(),
        title_of(document, session_.subject()), document.tables().label(session_.inspected()), take.tick(),
        take.length(), session_.is_playing, session_.is_piloted(), cli::hash_text(take.fight().hash),
        path_of(flights), path_of(session_.ghost()), document.changed_fields(), document.unsaved_fields(),
        ImGui::GetIO().WantTextInput, dialogs_.kind() != Dialog::none,
        session_.trouble() ? cli::printable(session_.trouble()->text()) : "");
    for (const auto& [name, box] : spots()) {
        line += fmt::format("\t@{}={:.0f} {:.0f} {:.0f} {:.0f}", name, box.x, box.y, box.z, box.w);
    }
    return line;
}

} // namespace riposte::studio::ui
