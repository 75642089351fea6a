#pragma once

#include "gl.hpp"

#include <riposte/render/renderer.hpp>

#include <unordered_map>

namespace riposte::render {

/// Draws a sprite buffer in its order. Neighbours that need the same OpenGL state share a call.
class SpritePainter {
public:
    static constexpr GLint weapon_stencil = 1;

    SpritePainter();
    [[nodiscard]] Result<> link_programs();
    void forget_images() { textures_.clear(); }
    /// Returns its draw calls.
    std::size_t draw(const SpriteBuffer& buffer, const WaveInputs& inputs);

private:
    struct Quad {
        Vec3 position, x_axis, y_axis;
        std::array<float, 2> u, v, x, y;
        Rgba color;
        float blend;
        float nonlinear_tint;
    };

    void bind(gl::Unit unit, const Image& image, const Sampling& sampling);
    void use_program(const SpriteLook& look, double seconds, const WaveInputs& inputs);

    gl::Object plain_, multiplied_, zsprite_;
    gl::Stream stream_;
    std::vector<Quad> quads_;
    std::unordered_map<const Image*, gl::Object> textures_;
    std::array<gl::Object, 2> samplers_;
};

} // namespace riposte::render
