#include "gl.hpp"

#include <riposte/render/canvas.hpp>

#include <algorithm>
#include <tuple>

namespace riposte::render {

struct Canvas::State {
    int width = 0;
    int height = 0;
    gl::Object colour{glGenRenderbuffers, glDeleteRenderbuffers};
    gl::Object depth{glGenRenderbuffers, glDeleteRenderbuffers};
    gl::Object drawn{glGenFramebuffers, glDeleteFramebuffers};
    gl::Object texture{glGenTextures, glDeleteTextures};
    gl::Object resolved{glGenFramebuffers, glDeleteFramebuffers};

    [[nodiscard]] bool make_resolved() const {
        glBindTexture(GL_TEXTURE_2D, texture);
        glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, width, height, 0, GL_RGBA, GL_UNSIGNED_BYTE, nullptr);
        glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
        glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
        glBindFramebuffer(GL_FRAMEBUFFER, resolved);
        glFramebufferTexture(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, texture, 0);
        return glCheckFramebufferStatus(GL_FRAMEBUFFER) == GL_FRAMEBUFFER_COMPLETE;
    }

    [[nodiscard]] bool make_drawn() const {
        constexpr int samples = 4;
        const auto attach = [&](GLuint storage, GLenum attachment, GLenum format) {
            glBindRenderbuffer(GL_RENDERBUFFER, storage);
            glRenderbufferStorageMultisample(GL_RENDERBUFFER, samples, format, width, height);
            glFramebufferRenderbuffer(GL_FRAMEBUFFER, attachment, GL_RENDERBUFFER, storage);
        };
        glBindFramebuffer(GL_FRAMEBUFFER, drawn);
        attach(colour, GL_COLOR_ATTACHMENT0, GL_RGBA8);
        attach(depth, GL_DEPTH_STENCIL_ATTACHMENT, GL_DEPTH24_STENCIL8);
        return glCheckFramebufferStatus(GL_FRAMEBUFFER) == GL_FRAMEBUFFER_COMPLETE;
    }
};

Canvas::Canvas(std::unique_ptr<State> state) : state_(std::move(state)) {}
Canvas::Canvas(Canvas&&) noexcept = default;
Canvas::~Canvas() = default;

Result<Canvas> Canvas::create(int width, int height) {
    auto state = std::make_unique<State>();
    state->width = width;
    state->height = height;
    if (!state->make_resolved() || !state->make_drawn()) {
        return fail("", "the driver cannot draw " + std::to_string(width) + " x " + std::to_string(height) +
                            " pixels");
    }
    glViewport(0, 0, width, height);
    return Canvas(std::move(state));
}

void Canvas::bind() const {
    glBindFramebuffer(GL_FRAMEBUFFER, state_->drawn);
    glViewport(0, 0, state_->width, state_->height);
}

unsigned Canvas::resolve() const {
    const int width = state_->width;
    const int height = state_->height;
    glBindFramebuffer(GL_READ_FRAMEBUFFER, state_->drawn);
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, state_->resolved);
    glBlitFramebuffer(0, 0, width, height, 0, 0, width, height, GL_COLOR_BUFFER_BIT, GL_NEAREST);
    glBindFramebuffer(GL_FRAMEBUFFER, state_->drawn);
    return state_->texture;
}

Picture Canvas::read() const {
    std::ignore = resolve();
    glBindFramebuffer(GL_READ_FRAMEBUFFER, state_->resolved);
    Picture picture = read_pixels(state_->width, state_->height);
    glBindFramebuffer(GL_FRAMEBUFFER, state_->drawn);
    return picture;
}

Picture read_pixels(int width, int height) {
    Picture picture{width, height, std::vector<Picture::Pixel>(static_cast<std::size_t>(width) * height)};
    glReadPixels(0, 0, width, height, GL_RGBA, GL_UNSIGNED_BYTE, picture.pixels.data());
    const auto row = [&](std::ptrdiff_t y) { return picture.pixels.begin() + (y * width); };
    for (int y = 0; y < height / 2; ++y) {
        std::swap_ranges(row(y), row(y + 1), row(height - 1 - y));
    }
    return picture;
}

} // namespace riposte::render
