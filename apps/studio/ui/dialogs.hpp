#pragma once

#include "ui/viewport.hpp"

namespace riposte::studio::ui {

/// The one box that may stand over the panels.
class Dialogs {
public:
    enum class Kind : std::uint8_t { none, help, files, save, picture, replay, closing };

    void open(Kind kind, Session& session);
    /// At once if the changes have a file, and else by asking for one.
    void save(Session& session);
    /// At once if nothing is unsaved.
    void close_studio(Session& session);
    void draw(Session& session, Viewport& viewport);

    [[nodiscard]] Kind kind() const { return kind_; }
    [[nodiscard]] bool wants_to_quit() const { return wants_to_quit_; }

private:
    /// A box for a path, and the buttons under it. Returns the path once it is entered.
    std::optional<std::filesystem::path> ask_path(const char* action);
    /// Closes the box, or shows why not.
    void finish(const Result<>& result);
    void draw_files(Session& session);
    void draw_picture(Session& session, Viewport& viewport);
    void draw_closing(Session& session);
    void draw_body(Session& session, Viewport& viewport);

    Kind kind_ = Kind::none;
    std::string path_;
    std::string error_;
    bool wants_focus_ = false;
    bool quits_after_saving_ = false;
    bool wants_to_quit_ = false;
    bool is_filming_ = false;
};

/// Adds a file or a folder to those that are open.
[[nodiscard]] Result<> open_also(Session& session, std::span<const std::filesystem::path> paths);

} // namespace riposte::studio::ui
