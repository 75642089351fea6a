#include "effects/sprite_painter.hpp"

#include <riposte/limits.hpp>

#include <bit>
#include <map>

namespace riposte::godot {
namespace {

/// Frames in a row of their table. An instance holds its frame as a column and a row, because some renderers
/// keep an instance's numbers at half precision.
constexpr std::uint32_t table_width = 1024;
constexpr std::array blend_modes{"blend_premul_alpha", "blend_mul", "blend_sub"};

// An instance's custom data is its frame's column and row, its blend function, and its nonlinear tint.
constexpr std::string_view shared_code = R"(
uniform sampler2D frames : filter_nearest, repeat_disable;
varying flat vec4 paint;
varying flat vec2 style;

vec2 corner_of(vec4 custom, int part, vec2 corner) {
	vec4 edges = texelFetch(frames, ivec2(2 * int(custom.x + 0.5) + part, int(custom.y + 0.5)), 0);
	return mix(edges.xz, edges.yw, corner);
}

vec4 shade(vec4 texel, vec4 tint, vec2 how) {
	vec3 squared = texel.rgb * texel.rgb;
	vec3 colour = tint.rgb * texel.rgb + how.y * (1.0 - tint.rgb) * squared * squared;
	int blend = int(how.x + 0.5);
	if (blend == 1 || blend == 2 || blend == 5) {
		return vec4(mix(vec3(1.0), blend == 2 ? 2.0 * colour : colour, tint.a), 1.0);
	}
	float cover = blend == 0 || blend == 7 ? texel.a * tint.a : 0.0;
	return blend == 4 ? vec4(colour, tint.a) : vec4(colour * (blend == 0 ? cover : tint.a), cover);
}

void vertex() {
	paint = COLOR;
	style = INSTANCE_CUSTOM.zw;
	VERTEX.xy = corner_of(INSTANCE_CUSTOM, 1, UV);
	UV = corner_of(INSTANCE_CUSTOM, 0, UV);
}
)";
constexpr std::string_view fragment_2d = R"(
void fragment() {
	COLOR = shade(texture(TEXTURE, UV), paint, style);
}
)";
constexpr std::string_view fragment_3d = R"(
uniform sampler2D picture : filter_linear_mipmap, repeat_disable;

void fragment() {
	vec4 colour = shade(texture(picture, UV), paint, style);
	ALBEDO = OUTPUT_IS_SRGB ? colour.rgb : pow(colour.rgb, vec3(2.2));
	ALPHA = colour.a;
}
)";

std::string shader_code(bool planar, const std::string& blend_mode) {
    const std::string modes = "render_mode " + blend_mode + ", unshaded";
    return planar ? "shader_type canvas_item;\n" + modes + ";" + std::string(shared_code) +
                        std::string(fragment_2d)
                  : "shader_type spatial;\n" + modes + ", cull_disabled, depth_draw_never, fog_disabled;" +
                        std::string(shared_code) + std::string(fragment_3d);
}

/// Godot has no blending by minimum or maximum: the first multiplies instead, and the second adds.
std::uint8_t layer_of(BlendFunction blend) {
    using enum BlendFunction;
    if (blend == multiply || blend == double_multiply || blend == min) {
        return 1;
    }
    return blend == subtract ? 2 : 0;
}

/// Pictures in rows. Each one's rim is repeated around it, so that filtering takes nothing from a neighbour.
struct Atlas {
    static constexpr int rim = 4;
    std::map<const Image*, glm::ivec2> places;
    glm::ivec2 size{0};

    explicit Atlas(std::span<const SpriteFrame> frames) {
        std::vector<const Image*> images;
        double area = 0.0;
        for (const SpriteFrame& frame : frames) {
            if (places.try_emplace(frame.image).second) {
                const glm::ivec2 room = room_for(*images.emplace_back(frame.image));
                area += static_cast<double>(room.x) * room.y;
                size.x = std::max(size.x, room.x);
            }
        }
        size.x =
            static_cast<int>(std::bit_ceil(static_cast<unsigned>(std::max<double>(size.x, std::sqrt(area)))));
        std::ranges::stable_sort(images, std::greater(), &Image::height);
        glm::ivec2 next(0);
        for (const Image* image : images) {
            const glm::ivec2 room = room_for(*image);
            next = next.x + room.x > size.x ? glm::ivec2(0, size.y) : next;
            places[image] = next + rim;
            next.x += room.x;
            size.y = std::max(size.y, next.y + room.y);
        }
        if (std::cmp_greater(std::max(size.x, size.y), limits::image_side)) {
            refuse("the sprite sheets do not fit into one texture", "use fewer or smaller pictures");
        }
    }

    [[nodiscard]] static glm::ivec2 room_for(const Image& image) {
        return glm::ivec2(image.width, image.height) + (2 * rim);
    }

    [[nodiscard]] std::vector<std::byte> texels() const {
        std::vector<std::byte> all(std::size_t{4} * size.x * size.y);
        for (const auto& [image, place] : places) {
            const glm::ivec2 end(image->width, image->height);
            const std::span from = std::as_bytes(std::span(image->texels));
            for (int y = -rim; y < end.y + rim; ++y) {
                for (int x = -rim; x < end.x + rim; ++x) {
                    const std::size_t row = std::clamp(y, 0, end.y - 1);
                    const std::size_t row_here = place.y + y;
                    std::copy_n(&from[4 * ((row * end.x) + std::clamp(x, 0, end.x - 1))], 4,
                                &all[4 * ((row_here * size.x) + place.x + x)]);
                }
            }
        }
        return all;
    }
};

} // namespace

void SpritePainter::learn(const SpriteBuffer& buffer) {
    for (const SpriteLook& look : buffer.looks) {
        const ParticleState& state = *look.state;
        looks_.push_back(
            {layer_of(state.blend), static_cast<float>(state.blend), state.nonlinear_tint ? 1.0F : 0.0F});
    }
    const Atlas atlas(buffer.frames);
    std::vector<Colour> table;
    for (const SpriteFrame& frame : buffer.frames) {
        const auto corner = [&](std::size_t side) {
            const Vec2 texels =
                Vec2(frame.u[side], frame.v[side]) * Vec2(frame.image->width, frame.image->height);
            return (Vec2(atlas.places.at(frame.image)) + texels) / Vec2(atlas.size);
        };
        table.emplace_back(corner(0).x, corner(1).x, corner(0).y, corner(1).y);
        table.emplace_back(frame.x[0], frame.x[1], frame.y[0], frame.y[1]);
    }
    const glm::ivec2 size(2 * table_width, (buffer.frames.size() + table_width - 1) / table_width);
    table.resize(static_cast<std::size_t>(size.x) * size.y);
    const std::span bytes = std::as_bytes(std::span(table));
    frames_ = texture_of(size, Texels::floats, {bytes.begin(), bytes.end()});
    atlas_ = texture_of(atlas.size, Texels::bytes_with_mipmaps, atlas.texels());
}

Layer& SpritePainter::layer(std::size_t index, const Variant& parent, const Space& space) {
    if (!layers_[index]) {
        const Variant shader =
            Variant::create("Shader", {{"code", shader_code(space.planar, blend_modes[index])}});
        const Variant material = Variant::create("ShaderMaterial", {{"shader", shader}});
        material.call("set_shader_parameter", "frames", frames_);
        material.call("set_shader_parameter", "picture", atlas_);
        layers_[index].emplace(parent, space, Style{Style::Form::picture}).dress(space, {atlas_, material});
    }
    return *layers_[index];
}

template <bool planar>
void SpritePainter::write(const SpriteBuffer& buffer, float scale, std::size_t layer, float* out) const {
    const auto put = [&](Colour four) { out = std::copy_n(&four.x, 4, out); };
    for (const Sprite& sprite : buffer.sprites) {
        const Look& look = looks_[sprite.look];
        if (look.layer != layer) {
            continue;
        }
        const auto row = [&](int axis) {
            return Colour(sprite.x_axis[axis], sprite.y_axis[axis], 0.0F, sprite.position[axis]);
        };
        if constexpr (planar) {
            put(row(0) * scale);
            put(row(1) * -scale);
        } else {
            put(row(0));
            put(row(1));
            put(row(2));
        }
        put(Colour(sprite.colour[0], sprite.colour[1], sprite.colour[2], sprite.colour[3]) * (1.0F / 255.0F));
        const std::uint32_t table_row = sprite.frame / table_width;
        put({sprite.frame % table_width, table_row, look.blend, look.nonlinear_tint});
    }
}

void SpritePainter::draw(const Variant& parent, const Space& space, const SpriteBuffer& buffer) {
    if (looks_.empty() && !buffer.sprites.empty()) {
        learn(buffer);
    }
    std::array<std::size_t, blend_modes.size()> counts{buffer.sprites.size()};
    if (std::ranges::any_of(looks_, [](const Look& look) { return look.layer != 0; })) {
        counts[0] = 0;
        for (const Sprite& sprite : buffer.sprites) {
            ++counts[looks_[sprite.look].layer];
        }
    }
    for (std::size_t i = 0; i < counts.size() && atlas_.is_object(); ++i) {
        if (counts[i] == 0 && !layers_[i]) {
            continue;
        }
        Layer& target = layer(i, parent, space);
        target.place(space);
        target.expect(counts[i]);
        target.open();
        if (counts[i] > 0) {
            (this->*(space.planar ? &SpritePainter::write<true> : &SpritePainter::write<false>))(
                buffer, space.scale, i, target.next(counts[i]));
        }
        target.upload();
    }
}

void SpritePainter::clear() {
    for (const std::optional<Layer>& layer : layers_) {
        if (layer) {
            layer->remove();
        }
    }
    *this = {};
}

} // namespace riposte::godot
