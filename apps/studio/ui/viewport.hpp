#pragma once

#include "film/reel.hpp"
#include "ui/labels.hpp"

#include <glm/ext/vector_int2.hpp>

namespace riposte::studio::ui {

/// The picture of the take, its camera, and exporting both.
class Viewport {
public:
    explicit Viewport(render::Renderer renderer) : painter_(std::move(renderer)) {}

    /// Fills the rest of the panel. Returns whether the picture was clicked.
    bool draw(Session& session, float seconds);
    /// Frames the action in that view.
    void look(Orbit::View view) { wanted_view_ = view; }
    [[nodiscard]] Orbit& orbit() { return orbit_; }
    [[nodiscard]] std::size_t draw_calls() const { return draw_calls_; }
    /// The picture changed in the last frame.
    [[nodiscard]] bool is_moving() const { return is_moving_ || film_; }

    /// A .png is written at once. An animation of the whole take gets a frame with each `draw`.
    [[nodiscard]] Result<> export_to(const std::filesystem::path& file, Session& session);
    /// From 0 to 1, while an animation is being made.
    [[nodiscard]] std::optional<float> export_progress() const;
    void cancel_export() { film_.reset(); }

    Overlays overlays;

private:
    /// All that the picture depends on.
    struct Shown {
        glm::ivec2 size{0};
        Orbit orbit;
        Overlays overlays;
        std::size_t take = 0;
        std::uint64_t tick = 0;
        std::uint64_t length = 0;

        bool operator==(const Shown&) const = default;
    };
    struct Film {
        std::filesystem::path file;
        glm::ivec2 size;
        render::Canvas canvas;
        std::unique_ptr<cli::Reel> reel;
        float interval = 0.0F;
        std::size_t frames = 0;
        std::uint64_t playhead = 0; ///< To go back to.
        std::size_t next = 0;
    };

    void aim(Session& session, float aspect, float seconds);
    void paint_picture(Session& session, Point corner, Point size);
    void drag_camera(float height);
    void drag_target(Session& session, const Projection& projection) const;
    void draw_buttons(const Session& session);
    void shoot_frame(Session& session);

    Painter painter_;
    Orbit orbit_;
    std::optional<Orbit::View> wanted_view_;
    std::size_t subjects_ = 0;
    std::optional<render::Canvas> canvas_;
    unsigned texture_ = 0;
    Shown shown_;
    bool is_moving_ = false;
    std::size_t draw_calls_ = 0;
    std::optional<Film> film_;
};

} // namespace riposte::studio::ui
