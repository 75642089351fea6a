#include "ui/desktop.hpp"

#include <SDL.h>
#include <epoxy/gl.h>
#include <fontconfig/fontconfig.h>
#include <glm/ext/vector_int2.hpp>
#include <imgui_impl_opengl3.h>
#include <imgui_impl_sdl.h>

#include <algorithm>
#include <climits>
#include <utility>

namespace riposte::studio::ui {
namespace {

constexpr Point usual_size{1440.0F, 900.0F};
constexpr float title_bar = 40.0F;           // The room that a window manager may need.
constexpr Point least_size{1100.0F, 680.0F}; // At a scale of 1.
constexpr int longest_wait_ms = 100;
constexpr std::uint64_t shortest_frame_ms = 6; // Where the driver does not wait for the display.

/// The installed font that comes nearest to a Fontconfig pattern. Empty if there is none at all.
std::string font_file(const char* wanted) {
    using Pattern = std::unique_ptr<FcPattern, decltype(&FcPatternDestroy)>;
    const Pattern pattern(FcNameParse(reinterpret_cast<const FcChar8*>(wanted)), FcPatternDestroy);
    FcConfigSubstitute(nullptr, pattern.get(), FcMatchPattern);
    FcDefaultSubstitute(pattern.get());
    FcResult result{};
    const Pattern match(FcFontMatch(nullptr, pattern.get(), &result), FcPatternDestroy);
    FcChar8* file = nullptr;
    return match && FcPatternGetString(match.get(), FC_FILE, 0, &file) == FcResultMatch
               ? reinterpret_cast<const char*>(file)
               : "";
}

/// Where the system counts in points and scales by itself, this is 1.
float display_scale() {
    float dots_an_inch = 96.0F;
    if (std::string_view(SDL_GetCurrentVideoDriver()) == "x11") {
        SDL_GetDisplayDPI(0, nullptr, &dots_an_inch, nullptr);
    }
    SDL_Rect room{.w = INT_MAX, .h = INT_MAX};
    SDL_GetDisplayBounds(0, &room);
    const float fitting = static_cast<float>(room.h) / 800.0F;
    return std::clamp(std::floor((std::min(dots_an_inch / 96.0F, fitting) * 4) + 0.25F) / 4, 1.0F, 4.0F);
}

bool is_button(const SDL_Event& event) {
    return event.type == SDL_MOUSEBUTTONDOWN || event.type == SDL_MOUSEBUTTONUP;
}

bool is_press(const SDL_Event& event) {
    return is_button(event) || (event.type == SDL_KEYDOWN && event.key.repeat == 0);
}

} // namespace

Result<> Desktop::open(std::optional<float> scale, bool needs_display) {
    SDL_SetHint(SDL_HINT_QUIT_ON_LAST_WINDOW_CLOSE, "0");
    SDL_SetHint(SDL_HINT_VIDEO_ALLOW_SCREENSAVER, "1");
    const std::string_view driver = SDL_Init(SDL_INIT_VIDEO) == 0 ? SDL_GetCurrentVideoDriver() : "dummy";
    const bool is_unseen = driver == "offscreen";
    if (driver == "dummy" || (needs_display && is_unseen)) {
        return fail("", "there is no display to open the studio on",
                    "draw to a file with -o, as in `riposte fire --spell \"Cinder Bloom\" -o bloom.gif`");
    }
    scale_ = scale.value_or(display_scale());
    glm::ivec2 size(usual_size * scale_);
    if (SDL_Rect room{}; needs_display && SDL_GetDisplayUsableBounds(0, &room) == 0) {
        size = glm::min(size, {room.w, room.h - static_cast<int>(title_bar * scale_)});
    }
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MAJOR_VERSION, 3);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MINOR_VERSION, 3);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_PROFILE_MASK, SDL_GL_CONTEXT_PROFILE_CORE);
    SDL_GL_SetAttribute(SDL_GL_DEPTH_SIZE, 0);
    window_ = SDL_CreateWindow("Riposte studio", SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED, size.x,
                               size.y, SDL_WINDOW_OPENGL | SDL_WINDOW_RESIZABLE | SDL_WINDOW_ALLOW_HIGHDPI);
    context_ = window_ != nullptr ? SDL_GL_CreateContext(window_) : nullptr;
    if (context_ == nullptr) {
        return fail("", std::string("cannot open a window with OpenGL 3.3: ") + SDL_GetError(),
                    "install a driver (on Debian: libgl1 libgl1-mesa-dri), or draw to a file with -o");
    }
    if (font_file("sans").empty()) {
        return fail("", "no font is installed", "install one (on Debian: fonts-inter)");
    }

    SDL_GL_SetSwapInterval(1);
    ImGui::CreateContext();
    ImGuiIO& io = ImGui::GetIO();
    io.IniFilename = nullptr;
    io.ConfigDragClickToInputText = true;
    ImGui_ImplSDL2_InitForOpenGL(window_, context_);
    ImGui_ImplOpenGL3_Init("#version 330 core");
    ImGui_ImplOpenGL3_CreateDeviceObjects();
    has_interface_ = true;
    letters_.AddRanges(io.Fonts->GetGlyphRangesDefault());
    letters_.AddText("…→←↑↓•–−");
    return {};
}

Desktop::~Desktop() {
    if (has_interface_) {
        ImGui_ImplOpenGL3_Shutdown();
        ImGui_ImplSDL2_Shutdown();
        ImGui::DestroyContext();
    }
    SDL_GL_DeleteContext(context_);
    SDL_DestroyWindow(window_);
    SDL_Quit();
}

void Desktop::need_letters(std::string_view text) {
    if (std::ranges::any_of(text, [](unsigned char byte) { return byte >= 0x80; })) {
        const ImVector<ImU32> before = letters_.UsedChars;
        letters_.AddText(text.data(), text.data() + text.size());
        if (!std::ranges::equal(before, letters_.UsedChars)) {
            fonts_are_stale_ = needs_japanese_ = true;
        }
    }
}

void Desktop::zoom(float step) {
    const Point fitting = Point(ImGui::GetIO().DisplaySize) / least_size;
    const float most =
        std::floor(std::min(fitting.x, fitting.y) * 4) / 4; // So that steps back undo steps on.
    scale_ = std::clamp(scale_ + step, 0.75F, std::max(most, scale_));
    fonts_are_stale_ = true;
}

void Desktop::load_fonts() {
    ImGuiIO& io = ImGui::GetIO();
    ImVector<ImWchar> ranges;
    letters_.BuildRanges(&ranges);
    const std::string japanese = needs_japanese_ ? font_file("sans:lang=ja") : "";
    io.Fonts->Clear();
    for (const auto& [pattern, size] : {std::pair("Inter,sans", body_size),
                                        {"Inter,sans:semibold", body_size},
                                        {"Inter,sans:semibold", 21.0F}}) {
        ImFontConfig config;
        config.OversampleH = 2;
        const float pixels = std::round(size * scale_ * pixels_a_point_);
        io.Fonts->AddFontFromFileTTF(font_file(pattern).c_str(), pixels, &config, ranges.Data);
        if (!japanese.empty()) {
            config.MergeMode = true;
            config.OversampleH = 1;
            io.Fonts->AddFontFromFileTTF(japanese.c_str(), pixels, &config, ranges.Data);
        }
    }
    ImGui_ImplOpenGL3_DestroyFontsTexture();
    ImGui_ImplOpenGL3_CreateFontsTexture();
    io.FontGlobalScale = 1 / pixels_a_point_;
    apply_theme(scale_);
    glm::ivec2 size{};
    SDL_GetWindowSize(window_, &size.x, &size.y);
    size = glm::min(size, glm::ivec2(least_size * scale_));
    SDL_SetWindowMinimumSize(window_, size.x, size.y);
}

/// Dear ImGui sees only the state at the start of a frame. So that a slow frame loses no click and changes
/// the order of none, it ends before an event that would hide an earlier one.
bool Desktop::is_too_soon(const SDL_Event& event) const {
    const bool is_key = event.type == SDL_KEYDOWN || event.type == SDL_KEYUP;
    return std::ranges::any_of(events_, [&](const SDL_Event& earlier) {
        const bool is_same_key =
            is_key && earlier.type == SDL_KEYUP && earlier.key.keysym.scancode == event.key.keysym.scancode;
        return is_same_key ||
               (is_press(earlier) && (is_key || is_button(event) || event.type == SDL_MOUSEMOTION)) ||
               (earlier.type == SDL_MOUSEMOTION && is_button(event));
    });
}

void Desktop::take(const SDL_Event& event) {
    events_.push_back(event);
    ImGui_ImplSDL2_ProcessEvent(&event);
    if (event.type == SDL_MOUSEMOTION) {
        mouse_ = {event.motion.x, event.motion.y};
    } else if (is_button(event) && event.button.button <= SDL_BUTTON_RIGHT) {
        constexpr std::array<std::size_t, 4> order{0, 0, 2, 1};
        mouse_ = {event.button.x, event.button.y};
        buttons_.at(order.at(event.button.button)) = event.type == SDL_MOUSEBUTTONDOWN;
    } else if (event.type == SDL_KEYDOWN || event.type == SDL_KEYUP) {
        modifiers_ = event.key.keysym.mod;
    } else if (event.type == SDL_TEXTINPUT) {
        need_letters(event.text.text);
    } else if (event.type == SDL_WINDOWEVENT && event.window.event == SDL_WINDOWEVENT_LEAVE &&
               !ImGui::IsAnyMouseDown()) {
        mouse_ = Point(-FLT_MAX);
    }
}

std::span<const SDL_Event> Desktop::begin_frame(bool may_wait) {
    if (may_wait) {
        SDL_WaitEventTimeout(nullptr, longest_wait_ms);
    }
    for (const SDL_Event& event : events_) {
        SDL_free(event.type == SDL_DROPFILE || event.type == SDL_DROPTEXT ? event.drop.file : nullptr);
    }
    events_.clear();
    SDL_PumpEvents();
    SDL_Event event{};
    while (SDL_PeepEvents(&event, 1, SDL_PEEKEVENT, SDL_FIRSTEVENT, SDL_LASTEVENT) == 1 &&
           !is_too_soon(event)) {
        SDL_PeepEvents(&event, 1, SDL_GETEVENT, SDL_FIRSTEVENT, SDL_LASTEVENT);
        take(event);
    }

    ImGuiIO& io = ImGui::GetIO();
    glm::ivec2 points{};
    glm::ivec2 pixels{};
    SDL_GetWindowSize(window_, &points.x, &points.y);
    SDL_GL_GetDrawableSize(window_, &pixels.x, &pixels.y);
    const float ratio = std::max(
        std::round(4 * static_cast<float>(pixels.y) / static_cast<float>(std::max(points.y, 1))) / 4, 1.0F);
    if (std::exchange(pixels_a_point_, ratio) != ratio || fonts_are_stale_) {
        fonts_are_stale_ = false;
        load_fonts();
    }
    ImGui_ImplOpenGL3_NewFrame();
    ImGui_ImplSDL2_NewFrame();
    const bool is_captured = SDL_GetRelativeMouseMode() == SDL_TRUE;
    io.MousePos = is_captured ? Point(-FLT_MAX) : mouse_;
    std::ranges::copy(is_captured ? std::array<bool, 3>() : buttons_, io.MouseDown);
    io.KeyCtrl = (modifiers_ & KMOD_CTRL) != 0;
    io.KeyShift = (modifiers_ & KMOD_SHIFT) != 0;
    io.KeyAlt = (modifiers_ & KMOD_ALT) != 0;
    ImGui::NewFrame();
    spots().clear();
    return events_;
}

void Desktop::draw() {
    ImGui::Render();
    const ImVec4 gap = ImGui::ColorConvertU32ToFloat4(colour::gap);
    glBindFramebuffer(GL_FRAMEBUFFER, 0);
    glClearColor(gap.x, gap.y, gap.z, 1.0F);
    glClear(GL_COLOR_BUFFER_BIT);
    ImGui_ImplOpenGL3_RenderDrawData(ImGui::GetDrawData());
}

render::Picture Desktop::read() const {
    glm::ivec2 size{};
    SDL_GL_GetDrawableSize(window_, &size.x, &size.y);
    return render::read_pixels(size.x, size.y);
}

void Desktop::show() {
    SDL_GL_SwapWindow(window_);
    if (const std::uint64_t spent = SDL_GetTicks64() - shown_at_; spent < shortest_frame_ms) {
        SDL_Delay(static_cast<Uint32>(shortest_frame_ms - spent));
    }
    shown_at_ = SDL_GetTicks64();
}

void Desktop::set_title(const std::string& title) {
    if (std::exchange(title_, title) != title) {
        SDL_SetWindowTitle(window_, title.c_str());
    }
}

} // namespace riposte::studio::ui
