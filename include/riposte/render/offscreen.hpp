#pragma once

#include <riposte/result.hpp>

#include <array>
#include <cstdint>
#include <memory>
#include <vector>

namespace riposte::render {

struct Picture {
    using Pixel = std::array<std::uint8_t, 4>; ///< Red, green, blue and alpha.

    int width = 0;
    int height = 0;
    std::vector<Pixel> pixels; ///< Rows from the top.
};

/// An OpenGL 3.3 context that needs no display, with a multisampled frame buffer. Both are current on the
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
