#pragma once

#include "nodes/space.hpp"

#include <glm/ext/vector_int2.hpp>

namespace riposte::godot {

/// What decides that two bullets can be drawn together.
struct Style {
    enum class Form : std::uint8_t {
        capsule, ///< A glowing ball, rod or beam.
        picture,
        trail,
        model
    };

    Form form = Form::capsule;
    bool additive = false;
    bool upright = false;
    DefId sheet = no_def;

    auto operator<=>(const Style&) const = default;
};

/// What a sheet brings to a layer. Any may be nil.
struct Dressing {
    Variant texture;
    Variant material;
    Variant mesh;
    std::int32_t z_index = 0;
};

enum class Texels : std::uint8_t { bytes, bytes_with_mipmaps, floats };
/// From four channels a texel.
[[nodiscard]] Variant texture_of(glm::ivec2 size, Texels texels, const std::vector<std::byte>& bytes);

/// One MultiMesh, in a hidden child of the world's node.
class Layer {
public:
    Layer(const Variant& parent, const Space& space, const Style& style);
    void dress(const Space& space, const Dressing& dressing);

    /// Says that `count` more will be drawn in this frame.
    void expect(std::size_t count) { expected_ += count; }
    /// Call between `expect` and `next`.
    void open();
    /// Room for `count` of those. Each is its transform by rows, its colour, and four more numbers for a
    /// picture or a trail.
    [[nodiscard]] float* next(std::size_t count) {
        return floats_.subspan(std::exchange(used_, used_ + count) * stride_).data();
    }
    void upload();
    /// Keeps it in global coordinates, wherever the world's node is.
    void place(const Space& space) const;
    void remove() const;

private:
    Style style_;
    Variant node_;
    Variant own_material_;
    Variant multimesh_;
    Variant buffer_ = Variant::make(type::packed<float>);
    std::span<float> floats_;
    std::size_t stride_ = 0;
    std::size_t capacity_ = 0;
    std::size_t expected_ = 0;
    std::size_t used_ = 0;
    std::size_t shown_ = 0;
};

} // namespace riposte::godot
