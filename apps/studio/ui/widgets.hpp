#pragma once

// The studio's look, and the small parts that its panels share. Include this in place of <imgui.h>.

#include <glm/common.hpp>
#include <glm/ext/vector_float2.hpp>
#include <glm/ext/vector_float4.hpp>

#define IM_VEC2_CLASS_EXTRA                                                                                  \
    ImVec2(glm::vec2 v) : x(v.x), y(v.y) {}                                                                  \
    operator glm::vec2() const {                                                                             \
        return {x, y};                                                                                       \
    }
#include <imgui.h>

#include <map>
#include <span>
#include <string>
#include <string_view>

namespace riposte::studio::ui {

using Point = glm::vec2;

namespace colour {
constexpr ImU32 rgb(unsigned hex) {
    return IM_COL32(hex >> 16U, (hex >> 8U) & 0xFFU, hex & 0xFFU, 0xFFU);
}
inline constexpr ImU32 gap = rgb(0x0E1015);
inline constexpr ImU32 panel = rgb(0x1A1E26);
inline constexpr ImU32 well = rgb(0x13161C);
inline constexpr ImU32 raised = rgb(0x282E3A);
inline constexpr ImU32 hovered = rgb(0x363E4E);
inline constexpr ImU32 chosen = rgb(0x2B5087);
inline constexpr ImU32 text = rgb(0xE2E6ED);
inline constexpr ImU32 muted = rgb(0x929BAC);
inline constexpr ImU32 accent = rgb(0x6CAEFF);
inline constexpr ImU32 changed = rgb(0xFFB84D);
inline constexpr ImU32 error = rgb(0xFF7A7A);
inline constexpr ImU32 good = rgb(0x5FD39A);

[[nodiscard]] ImU32 faded(ImU32 colour, float share);
[[nodiscard]] ImU32 of(glm::vec4 rgba);
} // namespace colour

/// In the order of the atlas.
enum class Font : std::uint8_t { body, strong, title };
inline constexpr float body_size = 16.0F;

void apply_theme(float scale);
/// A length at a scale of 1, at the present one.
[[nodiscard]] float px(float length);
[[nodiscard]] inline Point px(float x, float y) {
    return {px(x), px(y)};
}

// Text is never taken as a format or as a label, so any name is safe in these.
void text(std::string_view words, ImU32 colour = colour::text, Font font = Font::body);
void wrapped(std::string_view words, ImU32 colour = colour::text);
/// `anchor` is the point of the text that lies at `at`, from (0, 0) at its top left to (1, 1).
void paint(Point at, std::string_view words, ImU32 colour, Point anchor = {0.0F, 0.5F},
           Font font = Font::body);
[[nodiscard]] Point size_of(std::string_view words, Font font = Font::body);
/// Cut with an ellipsis.
[[nodiscard]] std::string fitted(std::string_view words, float width, Font font = Font::body);
/// "stop_distance" as "Stop distance".
[[nodiscard]] std::string spoken(std::string_view name);
[[nodiscard]] bool contains(std::string_view words, std::string_view part);
[[nodiscard]] std::string folded(std::string_view words);

/// For the last item.
void hint(std::string_view words);
bool button(std::string_view words, bool is_on = false, ImU32 ink = colour::text);
/// A button that names a row, and after that its table.
bool link(std::string_view name, std::string_view table);
bool toggle(std::string_view words, bool& is_on, std::string_view help);
/// Stays on the line if a button with these words fits there.
void flow(std::string_view words);
/// A line of a list. Returns whether it was clicked; `at` is then its left middle.
bool list_line(bool is_chosen, Point& at);
bool search_box(const char* prompt, std::string& words);
/// `ImGui::BeginCombo`, with a lighter arrow.
bool begin_choice(std::string_view shown, ImGuiComboFlags flags = 0);
/// Choosing one of `names`, after `words` as a caption.
bool choose(const char* words, std::size_t& index, std::span<const std::string_view> names, float width);
bool choose(const char* words, auto& value, std::span<const std::string_view> names, float width) {
    auto index = static_cast<std::size_t>(value);
    const bool changed = choose(words, index, names, width);
    value = static_cast<std::remove_reference_t<decltype(value)>>(index);
    return changed;
}
void caption(std::string_view words);

enum class Icon : std::uint8_t { play, pause, start, step_back, step_on, back, on, cross };
bool icon_button(Icon icon, std::string_view help);
/// The triangle of something that folds.
void paint_fold(Point centre, bool is_open);

/// Whether a key was just pressed, by its `SDL_Keycode`.
[[nodiscard]] bool pressed(int key, bool repeats = false);

/// Where named items were drawn in this frame, as left, top, right and bottom: for `--trace`.
[[nodiscard]] std::map<std::string, glm::vec4>& spots();
void spot(std::string_view name);

} // namespace riposte::studio::ui
