#include "gl.hpp"

#include <riposte/render/offscreen.hpp>

#include <epoxy/egl.h>

#include <algorithm>

namespace riposte::render {
namespace {

tl::unexpected<Problem> no_opengl(const std::string& cause) {
    return fail("", "cannot draw: " + cause,
                "install Mesa's EGL (on Debian: libegl1 libegl-mesa0 libgl1 libgl1-mesa-dri)");
}

/// Current from a successful `open` until it is destroyed.
class Context {
public:
    Context() = default;
    Context(const Context&) = delete;
    Context& operator=(const Context&) = delete;
    ~Context() {
        if (context_ != EGL_NO_CONTEXT) {
            eglMakeCurrent(display_, EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT);
            eglDestroyContext(display_, context_);
        }
    }

    Result<> open() {
        if (!epoxy_has_egl() || !epoxy_has_egl_extension(EGL_NO_DISPLAY, "EGL_MESA_platform_surfaceless")) {
            return no_opengl("this machine has no EGL driver that works without a display");
        }
        // The display is the process's, and others may be using it, so it is never terminated.
        display_ = eglGetPlatformDisplayEXT(EGL_PLATFORM_SURFACELESS_MESA, nullptr, nullptr);
        if (eglInitialize(display_, nullptr, nullptr) == EGL_FALSE ||
            eglBindAPI(EGL_OPENGL_API) == EGL_FALSE) {
            return no_opengl("the EGL driver does not start");
        }
        constexpr std::array<EGLint, 7> wanted{EGL_CONTEXT_MAJOR_VERSION,
                                               3,
                                               EGL_CONTEXT_MINOR_VERSION,
                                               3,
                                               EGL_CONTEXT_OPENGL_PROFILE_MASK,
                                               EGL_CONTEXT_OPENGL_CORE_PROFILE_BIT,
                                               EGL_NONE};
        context_ = eglCreateContext(display_, EGL_NO_CONFIG_KHR, EGL_NO_CONTEXT, wanted.data());
        if (context_ == EGL_NO_CONTEXT ||
            eglMakeCurrent(display_, EGL_NO_SURFACE, EGL_NO_SURFACE, context_) == EGL_FALSE) {
            return no_opengl("the EGL driver has no OpenGL 3.3");
        }
        return {};
    }

private:
    EGLDisplay display_ = EGL_NO_DISPLAY;
    EGLContext context_ = EGL_NO_CONTEXT;
};

} // namespace

struct Offscreen::State {
    int width = 0;
    int height = 0;
    Context context;
    std::vector<gl::Object> storage;
    gl::Object resolved;
    gl::Object drawn;

    /// Leaves it bound.
    bool make_frame(gl::Object& frame, int samples) {
        frame = {glGenFramebuffers, glDeleteFramebuffers};
        glBindFramebuffer(GL_FRAMEBUFFER, frame);
        for (const auto& [attachment, format] : {std::pair<GLenum, GLenum>(GL_COLOR_ATTACHMENT0, GL_RGBA8),
                                                 {GL_DEPTH_STENCIL_ATTACHMENT, GL_DEPTH24_STENCIL8}}) {
            glBindRenderbuffer(GL_RENDERBUFFER,
                               storage.emplace_back(glGenRenderbuffers, glDeleteRenderbuffers));
            glRenderbufferStorageMultisample(GL_RENDERBUFFER, samples, format, width, height);
            glFramebufferRenderbuffer(GL_FRAMEBUFFER, attachment, GL_RENDERBUFFER, storage.back());
        }
        return glCheckFramebufferStatus(GL_FRAMEBUFFER) == GL_FRAMEBUFFER_COMPLETE;
    }
};

Offscreen::Offscreen(std::unique_ptr<State> state) : state_(std::move(state)) {}
Offscreen::Offscreen(Offscreen&&) noexcept = default;
Offscreen::~Offscreen() = default;

Result<Offscreen> Offscreen::create(int width, int height) {
    auto state = std::make_unique<State>();
    state->width = width;
    state->height = height;
    return state->context.open().and_then([&]() -> Result<Offscreen> {
        if (!state->make_frame(state->resolved, 0) || !state->make_frame(state->drawn, 4)) {
            return fail("", "the driver cannot draw " + std::to_string(width) + " x " +
                                std::to_string(height) + " pixels");
        }
        glViewport(0, 0, width, height);
        return Offscreen(std::move(state));
    });
}

Picture Offscreen::read() const {
    const int width = state_->width;
    const int height = state_->height;
    Picture picture{width, height, std::vector<Picture::Pixel>(static_cast<std::size_t>(width) * height)};
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, state_->resolved);
    glBlitFramebuffer(0, 0, width, height, 0, 0, width, height, GL_COLOR_BUFFER_BIT, GL_NEAREST);
    glBindFramebuffer(GL_READ_FRAMEBUFFER, state_->resolved);
    glReadPixels(0, 0, width, height, GL_RGBA, GL_UNSIGNED_BYTE, picture.pixels.data());
    glBindFramebuffer(GL_FRAMEBUFFER, state_->drawn);
    const auto row = [&](std::ptrdiff_t y) { return picture.pixels.begin() + (y * width); };
    for (int y = 0; y < height / 2; ++y) {
        std::swap_ranges(row(y), row(y + 1), row(height - 1 - y));
    }
    return picture;
}

} // namespace riposte::render
