#pragma once

#include <riposte/render/canvas.hpp>

namespace riposte::render {

/// An OpenGL 3.3 context that needs no display, with a `Canvas`. Both are current on the
/// calling thread for as long as it lives, so it must outlive every `Renderer` made meanwhile.
class Offscreen {
public:
    [[nodiscard]] static Result<Offscreen> create(int width, int height);
    Offscreen(Offscreen&&) noexcept;
    ~Offscreen();

    /// What has been drawn.
    [[nodiscard]] Picture read() const;

private:
    struct State;
    explicit Offscreen(std::unique_ptr<State> state);

    std::unique_ptr<State> state_;
};

} // namespace riposte::render
