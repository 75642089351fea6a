#pragma once

#include "drawing/layer.hpp"

#include <riposte/sprites.hpp>

#include <optional>

namespace riposte::godot {

/// Draws the sprites of one `Effects`. All pictures are in one texture, so a single MultiMesh keeps alpha and
/// additive sprites in their order. Those that multiply or subtract get one each.
class SpritePainter {
public:
    void draw(const Variant& parent, const Space& space, const SpriteBuffer& buffer);
    /// Before the sprites of another `Effects`.
    void clear();

private:
    struct Look {
        std::uint8_t layer;
        float blend;
        float nonlinear_tint;
    };

    void learn(const SpriteBuffer& buffer);
    Layer& layer(std::size_t index, const Variant& parent, const Space& space);
    template <bool planar>
    void write(const SpriteBuffer& buffer, float scale, std::size_t layer, float* out) const;

    Variant atlas_;
    Variant frames_; ///< A texture with each frame's place in the atlas and its edges.
    std::vector<Look> looks_;
    std::array<std::optional<Layer>, 3> layers_;
};

} // namespace riposte::godot
