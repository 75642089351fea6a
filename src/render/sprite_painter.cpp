#include "sprite_painter.hpp"

#include "shaders.hpp"

#include <glm/ext/matrix_float2x2.hpp>
#include <glm/ext/matrix_float3x2.hpp>
#include <glm/trigonometric.hpp>

#include <algorithm>
#include <numbers>
#include <numeric>
#include <random>

namespace riposte::render {
namespace {

constexpr std::array quad_layout{3, 3, 3, 4, 4, 4, 2};
constexpr std::size_t wave_entries = 1024;
constexpr double wave_cycles = 28.0;
constexpr double entries_a_unit = 25.6;
using WaveTable = std::array<double, wave_entries>;

bool is_slide(Wave wave) {
    return wave == Wave::slide || wave == Wave::slide_variable;
}

/// `x` counts cycles evenly, and `y` at a pace that varies.
double wave_shape(Wave wave, double x, double y, double random) {
    const auto cos = [](double half_turns) { return std::cos(half_turns * std::numbers::pi); };
    const auto sin = [&](double half_turns) { return cos(half_turns - 0.5); };
    const bool is_even = wave == Wave::cosine || wave == Wave::diagonal || wave == Wave::slide;
    const double part = std::fmod(is_even ? x : y, 1.0);
    switch (wave) {
    case Wave::one:
        return 1.0;
    case Wave::zero:
        return 0.0;
    case Wave::cosine:
    case Wave::cosine_variable:
        return (1 + cos(2 * part)) / 2;
    case Wave::diagonal:
    case Wave::diagonal_variable:
        return 1 - std::abs((2 * part) - 1);
    case Wave::noise:
        return random;
    case Wave::jitter:
    case Wave::wander:
        return (sin(x) * cos(2 * x)) + (((cos(14 * x) * sin(x / 2)) + (cos(8 * x) * cos(2 * x / 7))) / 2);
    case Wave::spark:
        return part * part;
    default:
        return part;
    }
}

WaveTable sample(Wave wave) {
    std::minstd_rand numbers(static_cast<unsigned>(wave) + 12345);
    const auto random = [&] { return static_cast<double>(numbers()) / std::minstd_rand::modulus; };
    std::array<double, wave_entries + 1> warped{};
    for (std::size_t i = 0; i < wave_entries; ++i) {
        warped[i + 1] = warped[i] + ((1 + random()) / 4);
        for (const double pace : {0.025157, 0.031293, 0.044792}) {
            warped[i + 1] += random() * (1 + std::cos(pace * static_cast<double>(i)));
        }
    }
    WaveTable table{};
    for (std::size_t i = 0; i < wave_entries; ++i) {
        table[i] = wave_shape(wave, wave_cycles * static_cast<double>(i) / wave_entries,
                              wave_cycles * warped[i] / warped.back(), random());
    }
    const auto [low, high] = std::ranges::minmax(table);
    for (double& entry : table) {
        entry =
            std::round(255 * (high > low && !is_slide(wave) ? (entry - low) / (high - low) : entry)) / 255;
    }
    return table;
}

/// Shifts texture coordinates, then turns them about the centre.
glm::mat3x2 motion_of(const SecondaryMap& map, double seconds, const WaveInputs& inputs) {
    const auto value = [&](const MapAnimation& channel) {
        const float input =
            channel.input == WaveInput::none ? 1.0F : inputs.at(static_cast<std::size_t>(channel.input) - 1);
        return channel.amount * input *
               wave_at(channel.wave,
                       (seconds + channel.phase) / (channel.period == 0.0F ? 1.0F : channel.period));
    };
    const float angle = glm::radians(value(map.rotation));
    const glm::mat2 turn(std::cos(angle), std::sin(angle), -std::sin(angle), std::cos(angle));
    const glm::vec2 centre(map.centre_u, map.centre_v);
    return {turn[0], turn[1], centre + turn * (glm::vec2(value(map.u), value(map.v)) - centre)};
}

struct Blending {
    GLenum equation = GL_FUNC_ADD;
    GLenum source = GL_ONE;
    GLenum destination = GL_ONE;

    bool operator==(const Blending&) const = default;
};

Blending blending_of(BlendFunction blend) {
    switch (blend) {
    case BlendFunction::multiply:
        return {GL_FUNC_ADD, GL_DST_COLOR, GL_ZERO};
    case BlendFunction::double_multiply:
        return {GL_FUNC_ADD, GL_DST_COLOR, GL_SRC_COLOR};
    case BlendFunction::subtract:
        return {GL_FUNC_REVERSE_SUBTRACT};
    case BlendFunction::min:
        return {GL_MIN};
    case BlendFunction::max:
        return {GL_MAX};
    default: // The other three differ only in what the shader gives.
        return {GL_FUNC_ADD, GL_ONE, GL_ONE_MINUS_SRC_ALPHA};
    }
}

/// Equal for sprites that one call can draw.
auto state_of(const Sprite& sprite, const SpriteBuffer& buffer) {
    const SpriteLook& look = buffer.looks[sprite.look];
    return std::tuple(buffer.frames[sprite.frame].image, blending_of(look.state->blend), look.state->sampling,
                      look.state->spares_weapon, look.secondary != nullptr ? &look : nullptr);
}

} // namespace

float wave_at(Wave wave, double argument) {
    static const auto tables = [] {
        std::vector<WaveTable> all;
        for (int i = 0; i <= static_cast<int>(Wave::spark); ++i) {
            all.push_back(sample(static_cast<Wave>(i)));
        }
        return all;
    }();
    const WaveTable& table = tables.at(static_cast<std::size_t>(wave));
    const double place =
        std::isfinite(argument)
            ? std::fmod(argument, wave_entries / entries_a_unit) * entries_a_unit + wave_entries
            : 0.0;
    const auto index = static_cast<std::size_t>(place);
    const double from = table[index % wave_entries];
    const double to = table[(index + 1) % wave_entries];
    const bool wraps = is_slide(wave) && to < from - 0.5;
    const double value = std::lerp(from, wraps ? to + 1 : to, place - std::floor(place));
    return static_cast<float>(value > 1 ? value - 1 : value);
}

SpritePainter::SpritePainter()
    : stream_(quad_layout, gl::Stream::Per::instance),
      samplers_{gl::Object(glGenSamplers, glDeleteSamplers), gl::Object(glGenSamplers, glDeleteSamplers)} {}

Result<> SpritePainter::link_programs() {
    return gl::link(plain_, shaders::sprite)
        .and_then([&] { return gl::link(multiplied_, shaders::sprite, "#define MULTIPLIED\n"); })
        .and_then([&] { return gl::link(zsprite_, shaders::sprite, "#define ZSPRITE\n"); });
}

void SpritePainter::bind(gl::Unit unit, const Image& image, const Sampling& sampling) {
    const auto [texture, is_new] = textures_.try_emplace(&image, glGenTextures, glDeleteTextures);
    glActiveTexture(GL_TEXTURE0 + unit);
    glBindTexture(GL_TEXTURE_2D, texture->second);
    if (is_new) {
        glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, static_cast<GLsizei>(image.width),
                     static_cast<GLsizei>(image.height), 0, GL_RGBA, GL_UNSIGNED_BYTE, image.texels.data());
        glGenerateMipmap(GL_TEXTURE_2D);
    }
    const GLuint sampler = samplers_.at(unit - gl::primary_unit);
    glBindSampler(unit, sampler);
    glSamplerParameteri(sampler, GL_TEXTURE_MIN_FILTER,
                        sampling.unfiltered ? GL_NEAREST : GL_LINEAR_MIPMAP_LINEAR);
    glSamplerParameteri(sampler, GL_TEXTURE_MAG_FILTER, sampling.unfiltered ? GL_NEAREST : GL_LINEAR);
    glSamplerParameteri(sampler, GL_TEXTURE_WRAP_S, sampling.clamp_u ? GL_CLAMP_TO_EDGE : GL_REPEAT);
    glSamplerParameteri(sampler, GL_TEXTURE_WRAP_T, sampling.clamp_v ? GL_CLAMP_TO_EDGE : GL_REPEAT);
}

void SpritePainter::use_program(const SpriteLook& look, double seconds, const WaveInputs& inputs) {
    if (look.secondary == nullptr) {
        glUseProgram(plain_);
        return;
    }
    const SecondaryMap& map = look.state->secondary;
    const GLuint program = map.anchor == MapAnchor::zsprite ? zsprite_ : multiplied_;
    const glm::mat3x2 motion = motion_of(map, seconds, inputs);
    bind(gl::secondary_unit, *look.secondary, map.sampling);
    glUseProgram(program);
    glUniformMatrix3x2fv(glGetUniformLocation(program, "map_motion"), 1, GL_FALSE, &motion[0].x);
    glUniform1i(glGetUniformLocation(program, "map_on_screen"), map.anchor == MapAnchor::with_screen ? 1 : 0);
    glUniform1f(glGetUniformLocation(program, "zsprite_radius"), look.zsprite_radius);
}

std::size_t SpritePainter::draw(const SpriteBuffer& buffer, const WaveInputs& inputs) {
    quads_.clear();
    for (const Sprite& sprite : buffer.sprites) {
        const SpriteFrame& frame = buffer.frames[sprite.frame];
        const ParticleState& state = *buffer.looks[sprite.look].state;
        const auto [red, green, blue, fade] = sprite.colour;
        quads_.push_back({sprite.position, sprite.x_axis, sprite.y_axis, frame.u, frame.v, frame.x, frame.y,
                          Rgba(red, green, blue, fade) / 255.0F, static_cast<float>(state.blend),
                          state.nonlinear_tint ? 1.0F : 0.0F});
    }
    stream_.fill<Quad>(quads_);

    std::size_t calls = 0;
    glEnable(GL_STENCIL_TEST);
    for (auto first = buffer.sprites.begin(); first != buffer.sprites.end(); ++calls) {
        const auto state = state_of(*first, buffer);
        const auto last = std::find_if(first, buffer.sprites.end(), [&](const Sprite& sprite) {
            return state_of(sprite, buffer) != state;
        });
        const auto& [image, blending, sampling, spares_weapon, mapped] = state;
        bind(gl::primary_unit, *image, sampling);
        use_program(buffer.looks[first->look], buffer.seconds, inputs);
        glBlendEquation(blending.equation);
        glBlendFunc(blending.source, blending.destination);
        glStencilFunc(spares_weapon ? GL_NOTEQUAL : GL_ALWAYS, weapon_stencil, 0xFF);
        stream_.bind(first - buffer.sprites.begin());
        glDrawArraysInstanced(GL_TRIANGLE_STRIP, 0, 4, static_cast<GLsizei>(last - first));
        first = last;
    }
    glDisable(GL_STENCIL_TEST);
    return calls;
}

} // namespace riposte::render
