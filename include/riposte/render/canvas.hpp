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

/// A multisampled frame buffer with depth and stencil, in the current context.
class Canvas {
public:
    /// Leaves it bound.
    [[nodiscard]] static Result<Canvas> create(int width, int height);
    Canvas(Canvas&&) noexcept;
    ~Canvas();

    /// Makes it what is drawn to, and sets the viewport.
    void bind() const;
    /// The name of an OpenGL texture that holds what has been drawn so far. The canvas is then bound.
    [[nodiscard]] unsigned resolve() const;
    [[nodiscard]] Picture read() const;

private:
    struct State;
    explicit Canvas(std::unique_ptr<State> state);

    std::unique_ptr<State> state_;
};

/// The pixels of the frame buffer that is bound for reading, which must not be multisampled.
[[nodiscard]] Picture read_pixels(int width, int height);

} // namespace riposte::render
