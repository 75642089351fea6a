#include "drawing/layer.hpp"

#include "engine/enums.hpp"

#include <riposte/limits.hpp>

namespace riposte::godot {
namespace {

/// The shared part, 2D and 3D. They are compiled in, so that no export can leave them out.
constexpr std::pair<const char*, std::string_view> shader_files[]{
#include "shaders.inc"
};

Variant material_for(const Space& space, const Style& style) {
    std::string code(shader_files[space.planar ? 1 : 2].second);
    const auto forms = std::to_array({"CAPSULE", "PICTURE", "TRAIL"});
    code.insert(code.find('\n'), std::string("\n#define ") + forms.at(static_cast<std::size_t>(style.form)) +
                                     "\n" + std::string(shader_files[0].second));
    Variant material =
        Variant::create("ShaderMaterial", {{"shader", Variant::create("Shader", {{"code", code}})}});
    material.call("set_shader_parameter", "additive", style.additive);
    if (!space.planar) {
        material.call("set_shader_parameter", "upright", style.upright);
        material.set("render_priority", style.form == Style::Form::trail ? -1 : 0);
    }
    return material;
}

/// One unit across, with v downward.
Variant quad_for(const Space& space) {
    const float down = space.planar ? 0.5F : -0.5F;
    constexpr int vertex = 0;
    constexpr int uv = 4;
    constexpr int slots = 13;
    constexpr int triangle_strip = 4;
    Variant arrays = Variant::make(type::array);
    arrays.call("resize", slots);
    arrays.set(vertex,
               std::vector<Vec3>{{-0.5F, -down, 0}, {0.5F, -down, 0}, {-0.5F, down, 0}, {0.5F, down, 0}});
    arrays.set(uv, std::vector<Vec2>{{0, 0}, {1, 0}, {0, 1}, {1, 1}});
    Variant mesh = Variant::create("ArrayMesh");
    mesh.call("add_surface_from_arrays", triangle_strip, arrays);
    return mesh;
}

} // namespace

Variant texture_of(glm::ivec2 size, Texels texels, const std::vector<std::byte>& bytes) {
    constexpr int rgba_bytes = 5; // From `Image.Format`.
    constexpr int rgba_floats = 11;
    const Variant image = Variant::create("Image");
    image.call("set_data", size.x, size.y, false, texels == Texels::floats ? rgba_floats : rgba_bytes, bytes);
    if (texels == Texels::bytes_with_mipmaps) {
        image.call("generate_mipmaps");
    }
    Variant texture = Variant::create("ImageTexture");
    texture.call("set_image", image);
    return texture;
}

Layer::Layer(const Variant& parent, const Space& space, const Style& style) : style_(style) {
    const bool has_custom = style.form == Style::Form::picture || style.form == Style::Form::trail;
    const bool is_model = style.form == Style::Form::model;
    stride_ = (space.planar ? 12 : 16) + (has_custom ? 4 : 0);
    const Vec3 everywhere(limits::coordinate); // Spares the renderer a pass over all instances.
    multimesh_ = Variant::create("MultiMesh", {{"transform_format", space.planar ? 0 : 1},
                                               {"use_colors", true},
                                               {"use_custom_data", has_custom},
                                               {"custom_aabb", Box{-everywhere, everywhere * 2.0F}},
                                               {"mesh", quad_for(space)}});
    own_material_ = is_model ? Variant() : material_for(space, style);
    node_ = Variant::create(space.named("MultiMeshInstance"),
                            {{"multimesh", multimesh_}, {"physics_interpolation_mode", interpolation_off}});
    if (!space.planar) {
        node_.set("cast_shadow", is_model ? 1 : 0);
    }
    parent.call("add_child", node_, false,
                style.form == Style::Form::trail ? hidden_in_front : hidden_behind);
    place(space);
}

void Layer::dress(const Space& space, const Dressing& dressing) {
    node_.set(space.planar ? "material" : "material_override",
              dressing.material.is_object() ? dressing.material : own_material_);
    if (space.planar) {
        node_.set("texture", dressing.texture);
        node_.set("z_index", dressing.z_index);
    } else if (style_.form == Style::Form::model) {
        multimesh_.set("mesh", dressing.mesh);
    } else {
        own_material_.call("set_shader_parameter", "picture", dressing.texture);
    }
}

void Layer::open() {
    // The renderer takes only a whole buffer, so it is kept not much larger than what is drawn.
    constexpr std::size_t spare = 64;
    if (expected_ > capacity_ || capacity_ > (2 * expected_) + (4 * spare)) {
        capacity_ = expected_ + (expected_ / 8) + spare;
        multimesh_.call("set_visible_instance_count"_n, 0);
        multimesh_.call("set_instance_count"_n, capacity_);
        buffer_.resize<float>(capacity_ * stride_);
    }
    floats_ = expected_ > 0 ? buffer_.view<float>() : std::span<float>();
    used_ = 0;
    expected_ = 0;
}

void Layer::upload() {
    if (used_ > 0) {
        multimesh_.call("set_buffer"_n, buffer_);
    }
    if (used_ + std::exchange(shown_, used_) > 0) {
        multimesh_.call("set_visible_instance_count"_n, used_);
    }
}

void Layer::place(const Space& space) const {
    if (node_.is_object() && node_.call("is_inside_tree"_n).as<bool>() &&
        space.frame_of(node_.object()) != Transform3(1.0F)) {
        node_.call("set_global_transform"_n,
                   space.planar ? Variant(Transform2(1.0F)) : Variant(Transform3(1.0F)));
    }
}

void Layer::remove() const {
    if (node_.is_object()) {
        node_.call("hide");
        node_.call("queue_free");
    }
}

} // namespace riposte::godot
