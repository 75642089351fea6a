#pragma once

#include "ui/widgets.hpp"

#include <riposte/render/canvas.hpp>

#include <SDL_events.h>

#include <optional>

namespace riposte::studio::ui {

/// The window with its OpenGL context, Dear ImGui and the fonts. There is one at a time.
class Desktop {
public:
    Desktop() = default;
    Desktop(const Desktop&) = delete;
    Desktop& operator=(const Desktop&) = delete;
    ~Desktop();

    /// With no `scale`, the display's. Unless it `needs_display`, it may open where nobody sees it.
    [[nodiscard]] Result<> open(std::optional<float> scale, bool needs_display);

    /// Begins a frame, and returns its events. With `may_wait` it first waits a little for one.
    std::span<const SDL_Event> begin_frame(bool may_wait);
    /// Draws the interface. What is then to be seen can be `read`, until `show`.
    void draw();
    [[nodiscard]] render::Picture read() const;
    void show();

    void set_title(const std::string& title);
    /// The fonts hold only the letters that were asked for, since Japanese has thousands.
    void need_letters(std::string_view text);
    void zoom(float step);

private:
    /// Whether the event has to wait for the next frame.
    [[nodiscard]] bool is_too_soon(const SDL_Event& event) const;
    void take(const SDL_Event& event);
    void load_fonts();

    SDL_Window* window_ = nullptr;
    SDL_GLContext context_ = nullptr;
    bool has_interface_ = false;
    float scale_ = 1.0F;
    float pixels_a_point_ = 0.0F;
    bool fonts_are_stale_ = true;
    bool needs_japanese_ = false;
    ImFontGlyphRangesBuilder letters_;
    std::string title_;

    std::vector<SDL_Event> events_;
    Point mouse_{-FLT_MAX};
    std::array<bool, 3> buttons_{};
    int modifiers_ = 0;
    std::uint64_t shown_at_ = 0;
};

} // namespace riposte::studio::ui
