#include <riposte/render/offscreen.hpp>

#include <epoxy/egl.h>

#include <optional>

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
    Context context;
    std::optional<Canvas> canvas;
};

Offscreen::Offscreen(std::unique_ptr<State> state) : state_(std::move(state)) {}
Offscreen::Offscreen(Offscreen&&) noexcept = default;
Offscreen::~Offscreen() = default;

Result<Offscreen> Offscreen::create(int width, int height) {
    auto state = std::make_unique<State>();
    return state->context.open()
        .and_then([&] { return Canvas::create(width, height); })
        .map([&](Canvas canvas) {
            state->canvas.emplace(std::move(canvas));
            return Offscreen(std::move(state));
        });
}

Picture Offscreen::read() const {
    return state_->canvas->read();
}

} // namespace riposte::render
