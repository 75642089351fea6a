#include "ui/dialogs.hpp"

#include "output/terminal.hpp"
#include "ui/pilot.hpp"

#include <fmt/format.h>

#include <utility>

namespace riposte::studio::ui {
namespace {

namespace fs = std::filesystem;

/// "edits.toml", or "edits-2.toml" if that is taken.
std::string free_name(std::string_view stem, std::string_view extension) {
    std::string name = fmt::format("{}{}", stem, extension);
    std::error_code unreadable;
    for (int i = 2; fs::exists(name, unreadable); ++i) {
        name = fmt::format("{}-{}{}", stem, i, extension);
    }
    return name;
}

/// As people paste one: perhaps in quotes, with spaces round it, or from "~".
fs::path path_from(std::string typed) {
    typed.erase(0, typed.find_first_not_of(" \"'"));
    typed.erase(typed.find_last_not_of(" \"'") + 1);
    const char* home = std::getenv("HOME");
    return typed.starts_with("~/") && home != nullptr ? home + typed.substr(1) : typed;
}

void heading(std::string_view words) {
    text(words, colour::text, Font::title);
    ImGui::Dummy(px(0, 2));
}

void key_line(std::string_view meaning, std::string_view keys, std::string_view pad = {}) {
    const Point at = Point(ImGui::GetCursorScreenPos()) + px(0, 8);
    paint(at, meaning, colour::text);
    paint(at + px(210, 0), keys, colour::accent);
    paint(at + px(340, 0), pad, colour::muted);
    ImGui::Dummy(px(pad.empty() ? 380 : 440, 17));
}

void draw_help() {
    constexpr auto studio_keys = std::to_array<std::pair<std::string_view, std::string_view>>({
        {"Find and edit", ""},
        {"Search the browser", "Ctrl+F"},
        {"Next or previous entry", "↓ ↑"},
        {"Find a field", "Ctrl+G"},
        {"Back along links", "Alt+←"},
        {"Undo, redo", "Ctrl+Z, Ctrl+Y"},
        {"Save the changes", "Ctrl+S"},
        {"Open files", "Ctrl+O, or drop them"},
        {"Export a picture", "Ctrl+E"},
        {"Time", ""},
        {"Play or pause", "Space"},
        {"One tick back or on", "← →"},
        {"Ten ticks", "Page Up, Page Down"},
        {"To the start or the end", "Home, End"},
        {"Slow motion", "S"},
        {"View", ""},
        {"Turn, pan, zoom", "Drag, right-drag, wheel"},
        {"Orbit, top, side", "1, 2, 3"},
        {"Hit shapes and hurt capsules", "H"},
        {"Larger or smaller text", "Ctrl+plus, Ctrl+minus"},
    });
    heading("Keys");
    ImGui::BeginGroup();
    for (const auto& [meaning, keys] : studio_keys) {
        if (keys.empty()) {
            ImGui::Dummy(px(0, 2));
            text(meaning, colour::muted, Font::strong);
        } else {
            key_line(meaning, keys);
        }
    }
    ImGui::EndGroup();
    ImGui::SameLine(0.0F, px(24));
    ImGui::BeginGroup();
    ImGui::Dummy(px(0, 2));
    paint(Point(ImGui::GetCursorScreenPos()) + px(340, 0), "Gamepad", colour::muted, {0.0F, 0.0F},
          Font::strong);
    text("Arena", colour::muted, Font::strong);
    key_line("Go there and back", "F2");
    key_line("Fight from the playhead on", "Enter, or click", "Start");
    key_line("Stop, and free the mouse", "Esc", "Start");
    key_line("Move", "W A S D", "Left stick");
    key_line("Look", "Mouse", "Right stick");
    key_line("Lock on", "Tab, middle click", "Right stick click");
    for (const Binding& binding : bindings()) {
        key_line(binding.meaning, binding.keys, binding.pad);
    }
    key_line("Choose a spell", "1 to 5, wheel", "Pad up");
    key_line("Fight tick by tick", "P, then →");
    key_line("Start again", "R", "Back");
    key_line("Save a replay", "Ctrl+R");
    ImGui::EndGroup();
}

} // namespace

Result<> open_also(Session& session, std::span<const fs::path> paths) {
    Files files = session.document().files();
    for (const fs::path& path : paths) {
        files.add(path);
    }
    session.tell("Opened " +
                 (paths.size() == 1 ? paths[0].filename().string() : cli::counted(paths.size(), "file")));
    return session.open(std::move(files));
}

void Dialogs::open(Kind kind, Session& session) {
    session.is_playing = session.is_playing && !session.is_piloted();
    session.let_go();
    kind_ = kind;
    error_.clear();
    wants_focus_ = true;
    quits_after_saving_ = false;
    path_.clear();
    for (const auto& [its_kind, stem, extension] : {std::tuple(Kind::save, "edits", ".toml"),
                                                    {Kind::picture, "picture", ".png"},
                                                    {Kind::replay, "fight", ".replay"}}) {
        path_ = kind == its_kind ? free_name(stem, extension) : path_;
    }
}

void Dialogs::save(Session& session) {
    const fs::path overlay = session.document().files().overlay;
    if (overlay.empty() && session.document().changed_fields() == 0) {
        session.tell("Nothing has been changed");
    } else if (overlay.empty() || !session.attempt(session.save(overlay))) {
        open(Kind::save, session);
    }
}

void Dialogs::close_studio(Session& session) {
    wants_to_quit_ = session.document().unsaved_fields() == 0;
    if (!wants_to_quit_) {
        open(Kind::closing, session);
    }
}

void Dialogs::finish(const Result<>& result) {
    wants_focus_ = !result;
    error_ = result ? "" : result.error().text();
    kind_ = result ? Kind::none : kind_;
}

std::optional<fs::path> Dialogs::ask_path(const char* action) {
    ImGui::Dummy(px(0, 2));
    if (std::exchange(wants_focus_, false)) {
        ImGui::SetKeyboardFocusHere();
    }
    ImGui::SetNextItemWidth(-FLT_MIN);
    bool is_entered = search_box("A path", path_);
    std::error_code unknown;
    wrapped(error_.empty() ? "From " + fs::current_path(unknown).string() : error_,
            error_.empty() ? colour::muted : colour::error);
    ImGui::Dummy(px(0, 2));
    is_entered = button(action, true) || is_entered;
    ImGui::SameLine();
    kind_ = button(kind_ == Kind::files ? "Close" : "Cancel") ? Kind::none : kind_;
    return is_entered && !path_from(path_).empty() ? std::optional(path_from(path_)) : std::nullopt;
}

void Dialogs::draw_files(Session& session) {
    heading("Files");
    wrapped(
        "Drop files or folders on the window, or give a path: content, a game's archive or tags, a list of "
        "names, a scene or a replay. They are read over the built-in pack, and again whenever they change.",
        colour::muted);
    for (const fs::path& path : session.document().files().all()) {
        ImGui::PushID(path.string().c_str());
        if (icon_button(Icon::cross, "Close it")) {
            Files files = session.document().files();
            files.remove(path);
            finish(session.open(std::move(files)));
            kind_ = Kind::files;
        }
        ImGui::PopID();
        ImGui::SameLine();
        text(fitted(path.filename().empty() ? path.string() : path.filename().string(),
                    ImGui::GetContentRegionAvail().x));
        hint(path.string());
    }
    const std::vector<Problem>& warnings = session.document().library().warnings;
    if (!warnings.empty() &&
        ImGui::TreeNode("warnings", "%s", cli::counted(warnings.size(), "warning").c_str())) {
        ImGui::BeginChild("list", px(0, 200));
        for (const Problem& warning :
             std::span(warnings).first(std::min<std::size_t>(warnings.size(), 500))) {
            wrapped(warning.text(), colour::changed);
        }
        ImGui::EndChild();
        ImGui::TreePop();
    }
    if (const std::optional<fs::path> path = ask_path("Open")) {
        finish(open_also(session, {&*path, 1}));
    }
}

void Dialogs::draw_picture(Session& session, Viewport& viewport) {
    heading("Export");
    if (const std::optional<float> progress = viewport.export_progress()) {
        ImGui::ProgressBar(*progress, {-FLT_MIN, px(8)}, "");
        kind_ = button("Cancel") ? Kind::none : kind_;
        return;
    }
    if (std::exchange(is_filming_, false)) {
        kind_ = Kind::none;
        return;
    }
    wrapped("A .png holds this moment. A .gif or a .webp holds all of it, from this camera.", colour::muted);
    if (const std::optional<fs::path> path = ask_path("Export")) {
        finish(viewport.export_to(*path, session));
        is_filming_ = viewport.export_progress().has_value();
        kind_ = is_filming_ ? Kind::picture : kind_;
    }
}

void Dialogs::draw_closing(Session& session) {
    heading("Save before closing?");
    wrapped(cli::counted(session.document().unsaved_fields(), "change") +
                " would be kept as a draft, which comes back when you next open these files.",
            colour::muted);
    wrapped(error_, colour::error);
    if (button("Save", true) || pressed(SDLK_RETURN)) {
        save(session);
        quits_after_saving_ = true;
        wants_to_quit_ = session.document().unsaved_fields() == 0;
    }
    ImGui::SameLine();
    if (button("Keep as a draft")) {
        finish(session.keep_draft());
        wants_to_quit_ = error_.empty();
    }
    spot("keep");
    ImGui::SameLine();
    if (button("Discard", false, colour::error)) {
        session.give_up_unsaved_work();
        wants_to_quit_ = true;
    }
    ImGui::SameLine();
    kind_ = button("Cancel") ? Kind::none : kind_;
}

void Dialogs::draw_body(Session& session, Viewport& viewport) {
    switch (kind_) {
    case Kind::help:
        draw_help();
        kind_ = ImGui::IsMouseClicked(ImGuiMouseButton_Left) ? Kind::none : kind_;
        break;
    case Kind::files:
        draw_files(session);
        break;
    case Kind::save:
        heading("Save the changes");
        wrapped(
            "They go into a TOML file of their own, to be read after the sources. No source is ever written.",
            colour::muted);
        if (const std::optional<fs::path> path = ask_path("Save")) {
            finish(session.save(*path));
            wants_to_quit_ = quits_after_saving_ && error_.empty();
        }
        break;
    case Kind::picture:
        draw_picture(session, viewport);
        break;
    case Kind::replay:
        heading("Save a replay");
        wrapped("It holds the arena, your input and your changes. `riposte run` plays it too.",
                colour::muted);
        if (const std::optional<fs::path> path = ask_path("Save")) {
            finish(session.save_replay(*path));
        }
        break;
    case Kind::closing:
        draw_closing(session);
        break;
    case Kind::none:
        break;
    }
}

void Dialogs::draw(Session& session, Viewport& viewport) {
    if (kind_ != Kind::none && !ImGui::IsPopupOpen("dialog")) {
        ImGui::OpenPopup("dialog");
    }
    ImGui::SetNextWindowPos(Point(ImGui::GetIO().DisplaySize) * Point(0.5F, 0.45F), ImGuiCond_Always,
                            Point(0.5F));
    ImGui::SetNextWindowSize({px(kind_ == Kind::help ? 900 : 520), 0.0F});
    ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, px(22, 18));
    ImGui::PushStyleVar(ImGuiStyleVar_WindowBorderSize, 1.0F);
    const bool is_open =
        ImGui::BeginPopupModal("dialog", nullptr, ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoMove);
    ImGui::PopStyleVar(2);
    if (!is_open) {
        return;
    }
    draw_body(session, viewport);
    if (kind_ == Kind::none || pressed(SDLK_ESCAPE)) {
        kind_ = Kind::none;
        is_filming_ = false;
        viewport.cancel_export();
        ImGui::CloseCurrentPopup();
    }
    ImGui::EndPopup();
}

} // namespace riposte::studio::ui
