#pragma once

// Frames become a file's bytes. An animation is compressed as it goes, so only its last frame is held.

#include <riposte/render/canvas.hpp>

#include <string>

namespace riposte::cli {

class Reel {
public:
    virtual ~Reel() = default;

    /// The frame was taken at `time` and shows for `duration`, in seconds.
    virtual void add(const render::Picture& frame, float time, float duration) = 0;
    [[nodiscard]] virtual Result<std::string> finish() = 0;
};

[[nodiscard]] Result<std::string> png_of(const render::Picture& picture);

/// A PNG of the frames in rows, each with its time.
[[nodiscard]] std::unique_ptr<Reel> contact_sheet(int columns, std::string title);
[[nodiscard]] std::unique_ptr<Reel> gif_reel(int width, int height);
[[nodiscard]] std::unique_ptr<Reel> webp_reel(int width, int height);

} // namespace riposte::cli
