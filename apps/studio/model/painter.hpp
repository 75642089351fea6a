#pragma once

// What the renderer is given for a take.

#include "model/take.hpp"

namespace riposte::studio {

struct Overlays {
    bool paths = true;
    bool radii = false;
    bool chain = true;
    bool shapes = false;
    bool guards = true;
    bool numbers = true;

    bool operator==(const Overlays&) const = default;
};

/// Draws the playhead's tick into the bound frame buffer, which is `height` pixels high.
class Painter {
public:
    explicit Painter(render::Renderer renderer) : renderer_(std::move(renderer)) {}

    /// Returns its draw calls.
    std::size_t draw(Take& take, std::span<const cli::Flight> ghost, const Overlays& overlays,
                     const render::Camera& camera, int height);

private:
    render::Renderer renderer_;
    std::size_t effects_serial_ = 0;
    std::vector<Sprite> sprites_;
};

} // namespace riposte::studio
