#pragma once

#include <riposte/mesh.hpp>
#include <riposte/render/draw_list.hpp>
#include <riposte/sprites.hpp>

#include <memory>

namespace riposte::render {

struct Camera {
    Vec3 eye{0.0F, 2.0F, 10.0F};
    Vec3 target{0.0F};           ///< Its distance also sets how far shadows, haze and the view reach.
    float field_of_view = 30.0F; ///< Degrees from top to bottom.
    float cutaway = 0.0F;        ///< Nearer than this depth, walls and roofs are left out.

    /// For `Effects::draw`, into a viewport this many pixels high.
    [[nodiscard]] Viewpoint viewpoint(int height) const;
};

/// The host's values for the secondary maps whose animation names an input, from `a` to `d`.
using WaveInputs = std::array<float, 4>;

/// From 0 to 1. A cycle takes 1 / 0.7 of `argument`, and all repeats after 40.
[[nodiscard]] float wave_at(Wave wave, double argument);

/// Draws with OpenGL 3.3. The context that is current at its creation must be current at every call and at
/// its destruction.
class Renderer {
public:
    [[nodiscard]] static Result<Renderer> create();
    Renderer(Renderer&&) noexcept;
    ~Renderer();

    void set_level(std::span<const Mesh> meshes);
    /// Sprites' images are uploaded once, and known by their addresses. Call this when an `Effects` is gone.
    void forget_images();

    /// Fills the viewport of the bound frame buffer, which needs depth and stencil. Returns its draw calls.
    std::size_t draw(const Camera& camera, const DrawList& list, const SpriteBuffer& sprites = {},
                     const WaveInputs& inputs = {1.0F, 1.0F, 1.0F, 1.0F});

private:
    struct State;
    explicit Renderer(std::unique_ptr<State> state);

    std::unique_ptr<State> state_;
};

} // namespace riposte::render
