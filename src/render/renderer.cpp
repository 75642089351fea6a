#include "collision/mesh_data.hpp"
#include "gl.hpp"
#include "shaders.hpp"
#include "sprite_painter.hpp"

#include <riposte/render/renderer.hpp>

#include <glm/ext/matrix_clip_space.hpp>
#include <glm/ext/matrix_transform.hpp>

namespace riposte::render {
namespace {

using gl::Stream;

constexpr GLsizei shadow_size = 1024;
constexpr Vec3 sun{-0.42F, 0.8F, 0.428F};

/// The shaders' block of the same name.
struct View {
    glm::mat4 to_clip;
    glm::mat4 to_shadow;
    glm::vec4 eye, right, up, forward, viewport, cutaway, sun;
    std::array<glm::vec4, DrawList::max_lights> light_positions, light_colors;
};

struct LevelVertex {
    Vec3 position;
    glm::vec4 plane;
    Rgba color;
};

constexpr std::array level_layout{3, 4, 4};
constexpr std::array solid_layout{3, 4, 3, 3, 4, 1};
constexpr std::array streak_layout{4, 4, 4, 4};
constexpr std::array veil_layout{3, 4};

View view_of(const Camera& camera, std::span<const Light> lights, const std::array<GLint, 4>& viewport) {
    const Viewpoint point = camera.viewpoint(viewport[3]);
    const float reach = std::max(distance(camera.eye, camera.target), 1.0F);
    const float aspect = static_cast<float>(viewport[2]) / static_cast<float>(viewport[3]);
    const float angle = glm::radians(camera.field_of_view);
    const float shaded = reach * 0.75F;
    View view{.to_clip = glm::perspective(angle, aspect, reach / 50, reach * 50) *
                         lookAt(camera.eye, camera.target, point.up),
              .to_shadow = glm::ortho(-shaded, shaded, -shaded, shaded, -2 * shaded, 2 * shaded) *
                           lookAt(camera.target, camera.target - sun, Vec3(0, 1, 0)),
              .eye = {camera.eye, reach * 1.1F},
              .right = {cross(point.forward, point.up), std::tan(angle / 2) * aspect},
              .up = {point.up, std::tan(angle / 2)},
              .forward = {point.forward, 2 * shaded / shadow_size},
              .viewport = {viewport[0], viewport[1], viewport[2], viewport[3]},
              .cutaway = {camera.cutaway, (camera.eye.y + camera.target.y) / 2, 0.0F, 0.0F},
              .sun = {sun, 0.0F}};
    for (std::size_t i = 0; i < std::min(lights.size(), DrawList::max_lights); ++i) {
        view.light_positions.at(i) = {lights[i].position, 0.0F};
        view.light_colors.at(i) = {lights[i].color, 0.0F};
        view.sun.w += 1.0F;
    }
    return view;
}

Rgba color_of(const Material& material) {
    constexpr std::array by_liquid{Rgba{0.25F, 0.26F, 0.29F, 1.0F}, Rgba{0.1F, 0.33F, 0.5F, 0.7F},
                                   Rgba{0.22F, 0.31F, 0.12F, 0.85F}};
    return by_liquid.at(static_cast<std::size_t>(material.liquid));
}

/// The triangles between the rings that the solids' vertex shader makes.
std::vector<std::uint8_t> solid_indices() {
    constexpr int rings = 12;
    constexpr int columns = 20;
    std::vector<std::uint8_t> indices;
    for (int here = 0; here < (rings - 1) * columns; ++here) {
        const int next = here - (here % columns) + ((here + 1) % columns);
        for (const int index : {here, here + columns, next + columns, here, next + columns, next}) {
            indices.push_back(static_cast<std::uint8_t>(index));
        }
    }
    return indices;
}

} // namespace

struct Renderer::State {
    gl::Object sky, level, level_shadow, solid, solid_shadow, ghost, streak, veil;
    gl::Object view{glGenBuffers, glDeleteBuffers};
    gl::Object indices{glGenBuffers, glDeleteBuffers};
    gl::Object shadow_map{glGenTextures, glDeleteTextures};
    gl::Object shadow_frame{glGenFramebuffers, glDeleteFramebuffers};
    GLsizei index_count = 0;
    Stream nothing{{}, Stream::Per::vertex};
    Stream ground{level_layout, Stream::Per::vertex};
    Stream water{level_layout, Stream::Per::vertex};
    Stream solids{solid_layout, Stream::Per::instance};
    Stream streaks{streak_layout, Stream::Per::instance};
    Stream veils{veil_layout, Stream::Per::vertex};
    SpritePainter sprites;
    std::size_t calls = 0;

    Result<> link_programs() {
        constexpr std::string_view seen = "#define TRANSFORM to_clip\n";
        constexpr std::string_view shadow = "#define TRANSFORM to_shadow\n#define SHADOW\n";
        return gl::link(sky, shaders::sky)
            .and_then([&] { return gl::link(level, shaders::level, seen); })
            .and_then([&] { return gl::link(level_shadow, shaders::level, shadow); })
            .and_then([&] { return gl::link(solid, shaders::solid, seen); })
            .and_then([&] { return gl::link(solid_shadow, shaders::solid, shadow); })
            .and_then(
                [&] { return gl::link(ghost, shaders::solid, "#define TRANSFORM to_clip\n#define GHOST\n"); })
            .and_then([&] { return gl::link(streak, shaders::streak); })
            .and_then([&] { return gl::link(veil, shaders::veil); })
            .and_then([&] { return sprites.link_programs(); });
    }

    void make_buffers() {
        const std::vector<std::uint8_t> list = solid_indices();
        index_count = static_cast<GLsizei>(list.size());
        solids.bind();
        glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, indices);
        glBufferData(GL_ELEMENT_ARRAY_BUFFER, index_count, list.data(), GL_STATIC_DRAW);

        glBindTexture(GL_TEXTURE_2D, shadow_map);
        glTexImage2D(GL_TEXTURE_2D, 0, GL_DEPTH_COMPONENT16, shadow_size, shadow_size, 0, GL_DEPTH_COMPONENT,
                     GL_UNSIGNED_SHORT, nullptr);
        glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
        glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_COMPARE_MODE, GL_COMPARE_REF_TO_TEXTURE);
    }

    void draw_triangles(GLuint program, const Stream& vertices) {
        glUseProgram(program);
        vertices.bind();
        glDrawArrays(GL_TRIANGLES, 0, vertices.count());
        ++calls;
    }

    void draw_quads(GLuint program, const Stream& instances, GLsizei count) {
        glUseProgram(program);
        instances.bind();
        glDrawArraysInstanced(GL_TRIANGLE_STRIP, 0, 4, count);
        ++calls;
    }

    void draw_solids(GLuint program, std::span<const Solid> list) {
        glUseProgram(program);
        solids.fill(list);
        solids.bind();
        glEnable(GL_CULL_FACE);
        glDrawElementsInstanced(GL_TRIANGLES, index_count, GL_UNSIGNED_BYTE, nullptr, solids.count());
        glDisable(GL_CULL_FACE);
        ++calls;
    }

    void cast_shadows(const DrawList& list) {
        glBindFramebuffer(GL_DRAW_FRAMEBUFFER, shadow_frame);
        glFramebufferTexture(GL_DRAW_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, shadow_map, 0);
        glDrawBuffer(GL_NONE);
        glViewport(0, 0, shadow_size, shadow_size);
        glClear(GL_DEPTH_BUFFER_BIT);
        draw_triangles(level_shadow, ground);
        draw_solids(solid_shadow, list.solids);
        glActiveTexture(GL_TEXTURE0 + gl::shadow_unit);
        glBindTexture(GL_TEXTURE_2D, shadow_map);
    }

    void draw_opaque(const DrawList& list) {
        glClear(GL_DEPTH_BUFFER_BIT | GL_STENCIL_BUFFER_BIT);
        draw_solids(solid, list.solids);
        draw_triangles(level, ground);
        glEnable(GL_STENCIL_TEST);
        glStencilFunc(GL_ALWAYS, SpritePainter::weapon_stencil, 0xFF);
        glStencilOp(GL_KEEP, GL_KEEP, GL_REPLACE);
        draw_solids(solid, list.first_person);
        glStencilOp(GL_KEEP, GL_KEEP, GL_KEEP);
        glDisable(GL_STENCIL_TEST);
        draw_quads(sky, nothing, 1);
    }

    void draw_translucent(const DrawList& list) {
        glBlendEquation(GL_FUNC_ADD);
        glBlendFunc(GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
        draw_triangles(level, water);
        draw_solids(ghost, list.ghosts);
        veils.fill(std::span(list.veils));
        draw_triangles(veil, veils);
        streaks.fill(std::span(list.streaks));
        draw_quads(streak, streaks, streaks.count());
    }
};

Viewpoint Camera::viewpoint(int height) const {
    const Vec3 forward = normalize(target - eye);
    const Vec3 right =
        normalize(cross(forward, std::abs(forward.y) < 0.9999F ? Vec3(0, 1, 0) : Vec3(0, 0, -1)));
    return {eye, forward, cross(right, forward),
            2 * std::tan(glm::radians(field_of_view) / 2) / static_cast<float>(height)};
}

Renderer::Renderer(std::unique_ptr<State> state) : state_(std::move(state)) {}
Renderer::Renderer(Renderer&&) noexcept = default;
Renderer::~Renderer() = default;

Result<Renderer> Renderer::create() {
    if (!epoxy_is_desktop_gl() || epoxy_gl_version() < 33) {
        return fail("", "cannot draw: no OpenGL 3.3 context is current",
                    "make one, such as an Offscreen, first");
    }
    auto state = std::make_unique<State>();
    state->make_buffers();
    return state->link_programs().map([&] { return Renderer(std::move(state)); });
}

void Renderer::set_level(std::span<const Mesh> meshes) {
    std::vector<LevelVertex> ground;
    std::vector<LevelVertex> water;
    for (const Mesh& mesh : meshes) {
        for (const MeshData::Triangle& triangle : mesh.data().triangles) {
            const Material& material = mesh.data().materials[triangle.material()];
            for (const Row& corner : std::span(triangle.rows).first(3)) {
                (material.liquid == Liquid::none ? ground : water)
                    .push_back({corner.v, {triangle.rows[3].v, triangle.rows[3].w}, color_of(material)});
            }
        }
    }
    state_->ground.fill<LevelVertex>(ground);
    state_->water.fill<LevelVertex>(water);
}

void Renderer::forget_images() {
    state_->sprites.forget_images();
}

std::size_t Renderer::draw(const Camera& camera, const DrawList& list, const SpriteBuffer& sprites,
                           const WaveInputs& inputs) {
    std::array<GLint, 4> viewport{};
    GLint target = 0;
    glGetIntegerv(GL_VIEWPORT, viewport.data());
    glGetIntegerv(GL_DRAW_FRAMEBUFFER_BINDING, &target);
    const View view = view_of(camera, list.lights, viewport);
    glBindBufferBase(GL_UNIFORM_BUFFER, 0, state_->view);
    glBufferData(GL_UNIFORM_BUFFER, sizeof(view), &view, GL_STREAM_DRAW);

    state_->calls = 0;
    glEnable(GL_DEPTH_TEST);
    glDepthFunc(GL_LEQUAL);
    glDisable(GL_BLEND);
    state_->cast_shadows(list);
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, target);
    glViewport(viewport[0], viewport[1], viewport[2], viewport[3]);
    state_->draw_opaque(list);

    glEnable(GL_BLEND);
    glDepthMask(GL_FALSE);
    glColorMask(GL_TRUE, GL_TRUE, GL_TRUE, GL_FALSE);
    state_->draw_translucent(list);
    state_->calls += state_->sprites.draw(sprites, inputs);
    glDepthMask(GL_TRUE);
    glColorMask(GL_TRUE, GL_TRUE, GL_TRUE, GL_TRUE);
    return state_->calls;
}

} // namespace riposte::render
