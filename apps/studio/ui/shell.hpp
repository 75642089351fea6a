#pragma once

#include "ui/browser.hpp"
#include "ui/desktop.hpp"
#include "ui/dialogs.hpp"
#include "ui/inspector.hpp"
#include "ui/pilot.hpp"

#include <chrono>

namespace riposte::studio::ui {

/// Lays the panels out, and hands the keys and the dropped files to them.
class Shell {
public:
    Shell(Desktop& desktop, Session& session, render::Renderer renderer)
        : desktop_(desktop), session_(session), viewport_(std::move(renderer)) {}

    /// Takes the events, moves time on and draws. What was drawn is on the desktop, and not yet shown.
    void frame();
    void show();
    [[nodiscard]] bool is_done() const { return is_terminated_ || dialogs_.wants_to_quit(); }
    /// The state that the last frame showed, as one line of `key=value` fields with tabs between them.
    [[nodiscard]] std::string trace() const;

    [[nodiscard]] Viewport& viewport() { return viewport_; }

private:
    void handle(const SDL_Event& event);
    void handle_keys();
    void handle_commands();
    void handle_time_keys();
    void handle_arena_keys();

    void take_over();
    void stop_fighting();
    void learn_letters();

    void draw_panels();
    void draw_top_bar();
    void draw_stage_bar();
    void draw_stage();
    void draw_status_bar() const;

    Desktop& desktop_;
    Session& session_;
    Browser browser_;
    Inspector inspector_;
    Viewport viewport_;
    Dialogs dialogs_;
    Pilot pilot_;

    std::vector<std::filesystem::path> dropped_;
    std::size_t readings_ = 0;
    bool is_terminated_ = false;
    int quiet_frames_ = 0;
    float seconds_ = 0.0F;

    // At a scale of 1.
    float browser_width_ = 250.0F;
    float inspector_width_ = 360.0F;
    float bottom_height_ = 280.0F;
    float log_width_ = 440.0F;

    std::chrono::steady_clock::time_point start_;
    float play_ms_ = 0.0F; ///< Of the last frame: all that comes before the picture is drawn.
    float frame_ms_ = 0.0F;
    float smooth_frame_ms_ = 0.0F;
};

} // namespace riposte::studio::ui
