#include "ui/viewport.hpp"

#include <riposte/formats/files.hpp>

#include <fmt/format.h>

#include <utility>

namespace riposte::studio::ui {
namespace {

constexpr int film_width = 800;
constexpr float film_frames_a_second = 25.0F;
constexpr float most_film_frames = 750.0F; // A longer take gets fewer a second.

bool is_arena(const Session& session) {
    return session.subject().kind == Subject::Kind::arena;
}

} // namespace

void Viewport::aim(Session& session, float aspect, float seconds) {
    const bool is_new = std::exchange(subjects_, session.subjects()) != subjects_;
    const Take& take = session.take();
    if (is_new || wanted_view_) {
        const Orbit::View view = wanted_view_.value_or(is_arena(session) ? Orbit::View::orbit : orbit_.view);
        orbit_ = is_arena(session) ? Orbit::on_player(view) : Orbit::framing(take, view, aspect);
        seconds = 10.0F;
        wanted_view_.reset();
    }
    if (is_arena(session)) {
        const bool is_running = session.is_playing || take.tick() != shown_.tick;
        orbit_.follow(take, seconds, is_running && orbit_.view == Orbit::View::orbit);
    }
}

void Viewport::paint_picture(Session& session, Point corner, Point size) {
    Take& take = session.take();
    const Shown wanted{glm::max(glm::ivec2(size * Point(ImGui::GetIO().DisplayFramebufferScale)), 1),
                       orbit_,
                       overlays,
                       session.takes(),
                       take.tick(),
                       take.length()};
    if (wanted.size != shown_.size) {
        canvas_.reset();
        session.attempt(render::Canvas::create(wanted.size.x, wanted.size.y).map([&](render::Canvas made) {
            canvas_.emplace(std::move(made));
        }));
    }
    is_moving_ = std::exchange(shown_, wanted) != wanted;
    if (canvas_ && is_moving_) {
        canvas_->bind();
        draw_calls_ = painter_.draw(take, session.ghost(), overlays, orbit_.camera(), wanted.size.y);
        texture_ = canvas_->resolve();
    }
    if (canvas_) {
        // NOLINTNEXTLINE(performance-no-int-to-ptr): that is how Dear ImGui names a texture.
        ImGui::GetWindowDrawList()->AddImage(reinterpret_cast<ImTextureID>(std::uintptr_t{texture_}), corner,
                                             corner + size, {0, 1}, {1, 0});
    }
}

void Viewport::drag_camera(float height) {
    const ImGuiIO& io = ImGui::GetIO();
    if (ImGui::IsItemHovered()) {
        orbit_.zoom(io.MouseWheel);
    }
    if (!ImGui::IsItemActive() || ImGui::IsItemActivated()) {
        return;
    }
    if (io.MouseDown[ImGuiMouseButton_Left] && !io.KeyShift && orbit_.view == Orbit::View::orbit) {
        orbit_.turn(Point(io.MouseDelta) * (30.0F / px(100)));
    } else {
        orbit_.pan(Point(io.MouseDelta) / height);
    }
}

/// Over the ground, or in the side view toward and away from the shooter.
void Viewport::drag_target(Session& session, const Projection& projection) const {
    Setup setup = session.setup();
    const std::optional<Point> at = projection.screen(setup.target_at);
    if (session.subject().kind != Subject::Kind::shot || !setup.target || !at) {
        return;
    }
    ImGui::SetCursorScreenPos(*at - px(22, 16));
    ImGui::InvisibleButton("target", px(44, 32));
    spot("target");
    const bool is_hot = ImGui::IsItemHovered() || ImGui::IsItemActive();
    ImDrawList& list = *ImGui::GetWindowDrawList();
    for (int piece = 0; piece < 32; ++piece) {
        const Vec3 spoke =
            rotation_about({0, 1, 0}, static_cast<float>(piece) * 360 / 32) * Vec3(0.7F, 0.0F, 0.0F);
        list.PathLineTo(projection.screen(setup.target_at + spoke).value_or(*at));
    }
    list.PathStroke(colour::faded(colour::accent, is_hot ? 1.0F : 0.6F), ImDrawFlags_Closed, px(2));
    if (is_hot) {
        ImGui::SetMouseCursor(ImGuiMouseCursor_ResizeAll);
        paint_plate(*at + px(0, 22), fmt::format("{:.1f} m away", length(setup.target_at)), colour::text,
                    {0.5F, 0.0F});
    }
    const Vec3 normal = orbit_.view == Orbit::View::side ? Vec3(1, 0, 0) : Vec3(0, 1, 0);
    const std::optional<Vec3> met =
        projection.meet(*at + Point(ImGui::GetIO().MouseDelta), setup.target_at, normal);
    if (ImGui::IsItemActive() && !ImGui::IsItemActivated() && met &&
        Point(ImGui::GetIO().MouseDelta) != Point(0.0F)) {
        setup.target_at = glm::clamp(*met, {-200, 0, -200}, {200, 0, 200});
        session.arrange(setup);
    }
}

void Viewport::draw_buttons(const Session& session) {
    for (const auto& [name, view, help] :
         {std::tuple("Orbit", Orbit::View::orbit, "Drag to turn, right-drag to pan (1)"),
          {"Top", Orbit::View::top, "From above (2)"},
          {"Side", Orbit::View::side, "From the side (3)"}}) {
        if (bool is_on = orbit_.view == view; toggle(name, is_on, help)) {
            look(view);
        }
        ImGui::SameLine(0.0F, px(view == Orbit::View::side ? 14 : 2));
    }
    const auto add = [](const char* name, bool& is_on, const char* help) {
        toggle(name, is_on, help);
        ImGui::SameLine(0.0F, px(2));
    };
    const Subject::Kind kind = session.subject().kind;
    if (kind == Subject::Kind::effect) {
        return;
    }
    add("Paths", overlays.paths, "Where bullets fly. The dashed path is from before the last change.");
    add("Radii", overlays.radii, "The size of each bullet, now and where it ends");
    if (kind == Subject::Kind::shot) {
        add("Chain", overlays.chain, "The name of each bullet. Click one to inspect it.");
    }
    add("Shapes", overlays.shapes,
        "Hit shapes in red, or yellow if they bounce off walls, and hurt capsules in green (H)");
    add("Guards", overlays.guards, "The angle that a guard or a parry covers");
    add("Damage", overlays.numbers, "What each hit did");
}

bool Viewport::draw(Session& session, float seconds) {
    const Point corner = ImGui::GetCursorScreenPos();
    const Point size = glm::max(Point(ImGui::GetContentRegionAvail()), 16.0F);
    aim(session, size.x / size.y, film_ ? film_->interval : seconds);

    // The first item under the mouse gets it, so the picture comes last, in a layer of its own below.
    ImDrawList& list = *ImGui::GetWindowDrawList();
    list.ChannelsSplit(3);
    list.ChannelsSetCurrent(2);
    ImGui::SetCursorScreenPos(corner + px(8, 8));
    draw_buttons(session);
    ImGui::NewLine();
    list.ChannelsSetCurrent(1);
    const auto projection = [&] {
        return Projection{orbit_.camera().viewpoint(static_cast<int>(size.y)), corner + size / 2.0F};
    };
    drag_target(session, projection());
    ImGui::SetCursorScreenPos(corner);
    const bool clicked =
        ImGui::InvisibleButton("picture", size,
                               ImGuiButtonFlags_MouseButtonLeft | ImGuiButtonFlags_MouseButtonRight |
                                   ImGuiButtonFlags_MouseButtonMiddle) &&
        ImGui::GetIO().MouseDragMaxDistanceSqr[ImGuiMouseButton_Left] < 9.0F &&
        ImGui::IsMouseReleased(ImGuiMouseButton_Left);
    spot("picture");
    drag_camera(size.y);
    if (film_) {
        shoot_frame(session);
    }
    paint_labels(session, overlays, projection());
    list.ChannelsSetCurrent(0);
    paint_picture(session, corner, size);
    list.ChannelsMerge();
    if (is_arena(session)) {
        paint_player(session.take(), corner + Point(px(8), size.y - px(8)));
    }
    return clicked;
}

Result<> Viewport::export_to(const std::filesystem::path& file, Session& session) {
    const std::optional<cli::FilmType> type = cli::film_type(file);
    if (!type || !canvas_) {
        return fail(file.string(), "that is no name for a picture", "end it in .png, .gif or .webp");
    }
    if (type == cli::FilmType::png) {
        return cli::png_of(canvas_->read())
            .and_then([&](const std::string& bytes) { return formats::write_file(file, bytes); })
            .map([&] { session.tell("Saved " + file.string()); });
    }
    const glm::ivec2 size(film_width,
                          std::clamp(film_width * shown_.size.y / shown_.size.x, 16, 2 * film_width));
    return render::Canvas::create(size.x, size.y).map([&](render::Canvas canvas) {
        session.is_playing = false;
        const std::uint64_t playhead = session.take().tick();
        session.seek(UINT64_MAX);
        const float seconds = session.take().now();
        const float interval = std::max(1 / film_frames_a_second, seconds / most_film_frames);
        film_.emplace(Film{file, size, std::move(canvas),
                           (type == cli::FilmType::gif ? cli::gif_reel : cli::webp_reel)(size.x, size.y),
                           interval, static_cast<std::size_t>(seconds / interval) + 1, playhead});
        session.seek(0);
    });
}

void Viewport::shoot_frame(Session& session) {
    const float time = static_cast<float>(film_->next) * film_->interval;
    session.seek(session.take().tick_at(time));
    film_->canvas.bind();
    painter_.draw(session.take(), session.ghost(), overlays, orbit_.camera(), film_->size.y);
    film_->reel->add(film_->canvas.read(), time, film_->interval);
    if (++film_->next == film_->frames) {
        session.attempt(
            film_->reel->finish()
                .and_then([&](const std::string& bytes) { return formats::write_file(film_->file, bytes); })
                .map([&] { session.tell("Saved " + film_->file.string()); }));
        session.seek(film_->playhead);
        film_.reset();
    }
}

std::optional<float> Viewport::export_progress() const {
    return film_ ? std::optional(static_cast<float>(film_->next) / static_cast<float>(film_->frames))
                 : std::nullopt;
}

} // namespace riposte::studio::ui
