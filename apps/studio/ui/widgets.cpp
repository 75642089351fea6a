#include "ui/widgets.hpp"

#include <SDL_keyboard.h>
#include <imgui_stdlib.h>

#include <algorithm>

namespace riposte::studio::ui {
namespace {

ImFont* font_of(Font font) {
    return ImGui::GetIO().Fonts->Fonts[static_cast<int>(font)];
}

float height_of(Font font) {
    return font_of(font)->FontSize * ImGui::GetIO().FontGlobalScale;
}

const char* end_of(std::string_view words) {
    return words.data() + words.size();
}

/// A button without a label.
bool blank_button(std::string_view id, Point size, bool is_on) {
    ImGui::PushID(id.data(), end_of(id));
    ImGui::PushStyleColor(ImGuiCol_Button, is_on ? colour::chosen : colour::raised);
    ImGui::PushStyleColor(ImGuiCol_ButtonHovered, is_on ? colour::rgb(0x3563A5) : colour::hovered);
    const bool clicked = ImGui::Button("", size);
    ImGui::PopStyleColor(2);
    ImGui::PopID();
    return clicked;
}

Point item_centre() {
    return (Point(ImGui::GetItemRectMin()) + Point(ImGui::GetItemRectMax())) / 2.0F;
}

} // namespace

ImU32 colour::faded(ImU32 colour, float share) {
    const auto alpha = static_cast<ImU32>(static_cast<float>(colour >> 24U) * std::clamp(share, 0.0F, 1.0F));
    return (colour & 0xFF'FFFFU) | (alpha << 24U);
}

ImU32 colour::of(glm::vec4 rgba) {
    return ImGui::ColorConvertFloat4ToU32({rgba.r, rgba.g, rgba.b, rgba.a});
}

void apply_theme(float scale) {
    ImGuiStyle& style = ImGui::GetStyle();
    style = {};
    style.WindowPadding = {10, 8};
    style.FramePadding = {8, 4};
    style.ItemSpacing = {6, 4};
    style.ItemInnerSpacing = {5, 4};
    style.IndentSpacing = 12;
    style.ScrollbarSize = 10;
    style.FrameRounding = style.GrabRounding = 4;
    style.PopupRounding = style.WindowRounding = 6;
    style.WindowBorderSize = style.ChildBorderSize = 0;
    style.DisabledAlpha = 0.4F;
    style.ScaleAllSizes(scale);
    const auto set = [&](ImU32 value, std::initializer_list<ImGuiCol> parts) {
        for (const ImGuiCol part : parts) {
            style.Colors[part] = ImGui::ColorConvertU32ToFloat4(value);
        }
    };
    set(colour::text, {ImGuiCol_Text});
    set(colour::muted, {ImGuiCol_TextDisabled, ImGuiCol_ScrollbarGrabActive});
    set(0, {ImGuiCol_ChildBg, ImGuiCol_ScrollbarBg, ImGuiCol_NavHighlight});
    set(colour::panel, {ImGuiCol_WindowBg, ImGuiCol_PopupBg});
    set(colour::raised, {ImGuiCol_FrameBg, ImGuiCol_Button, ImGuiCol_HeaderHovered, ImGuiCol_Separator});
    set(colour::hovered, {ImGuiCol_FrameBgHovered, ImGuiCol_ButtonHovered, ImGuiCol_Border,
                          ImGuiCol_ScrollbarGrab, ImGuiCol_ScrollbarGrabHovered});
    set(colour::chosen,
        {ImGuiCol_FrameBgActive, ImGuiCol_ButtonActive, ImGuiCol_Header, ImGuiCol_HeaderActive});
    set(colour::accent,
        {ImGuiCol_CheckMark, ImGuiCol_SliderGrab, ImGuiCol_SliderGrabActive, ImGuiCol_PlotHistogram});
    set(colour::faded(colour::gap, 0.7F), {ImGuiCol_ModalWindowDimBg});
}

float px(float length) {
    return std::round(length * height_of(Font::body) / body_size);
}

void text(std::string_view words, ImU32 colour, Font font) {
    ImGui::PushFont(font_of(font));
    ImGui::PushStyleColor(ImGuiCol_Text, colour);
    ImGui::TextUnformatted(words.empty() ? "" : words.data(), words.empty() ? nullptr : end_of(words));
    ImGui::PopStyleColor();
    ImGui::PopFont();
}

void wrapped(std::string_view words, ImU32 colour) {
    ImGui::PushTextWrapPos();
    text(words, colour);
    ImGui::PopTextWrapPos();
}

Point size_of(std::string_view words, Font font) {
    return words.empty() ? Point(0.0F)
                         : Point(font_of(font)->CalcTextSizeA(height_of(font), FLT_MAX, 0.0F, words.data(),
                                                              end_of(words)));
}

void paint(Point at, std::string_view words, ImU32 colour, Point anchor, Font font) {
    if (!words.empty()) {
        ImGui::GetWindowDrawList()->AddText(font_of(font), height_of(font),
                                            round(at - size_of(words, font) * anchor),
                                            ImGui::GetColorU32(colour), words.data(), end_of(words));
    }
}

std::string fitted(std::string_view words, float width, Font font) {
    if (words.empty() || size_of(words, font).x <= width) {
        return std::string(words);
    }
    const char* rest = nullptr;
    font_of(font)->CalcTextSizeA(height_of(font), width - size_of("…", font).x, 0.0F, words.data(),
                                 end_of(words), &rest);
    return rest == words.data() ? "" : std::string(words.data(), rest) + "…";
}

std::string spoken(std::string_view name) {
    std::string words(name);
    std::ranges::replace_if(words, [](char c) { return c == '_' || c == '.'; }, ' ');
    for (const auto& [plain, capitals] : {std::pair(" hp ", "HP"), {" fp ", "FP"}, {" npc ", "NPC"}}) {
        if (const std::size_t at = (" " + words + " ").find(plain); at != std::string::npos) {
            words.replace(at, std::string_view(capitals).size(), capitals);
        }
    }
    if (!words.empty() && words[0] >= 'a' && words[0] <= 'z') {
        words[0] = static_cast<char>(words[0] - 'a' + 'A');
    }
    return words;
}

std::string folded(std::string_view words) {
    std::string letters;
    for (const char c : words) {
        if (c != ' ' && c != '_' && c != '-' && c != '.') {
            letters += c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c;
        }
    }
    return letters;
}

bool contains(std::string_view words, std::string_view part) {
    return folded(words).find(folded(part)) != std::string::npos;
}

void hint(std::string_view words) {
    if (!words.empty() && ImGui::IsItemHovered() && !ImGui::IsAnyItemActive()) {
        ImGui::BeginTooltip();
        ImGui::PushTextWrapPos(px(380));
        text(words);
        ImGui::PopTextWrapPos();
        ImGui::EndTooltip();
    }
}

bool button(std::string_view words, bool is_on, ImU32 ink) {
    const float padding = 2 * ImGui::GetStyle().FramePadding.x;
    const std::string shown = fitted(words, ImGui::GetWindowContentRegionMax().x - (2 * padding));
    const bool clicked =
        blank_button(words, {std::round(size_of(shown).x) + padding, ImGui::GetFrameHeight()}, is_on);
    paint(item_centre(), shown, ink, Point(0.5F));
    return clicked;
}

bool link(std::string_view name, std::string_view table) {
    const std::string shown = fitted(name, px(190));
    const std::string kind = spoken(table);
    flow(shown + "  " + kind);
    const float width = size_of(shown + "  " + kind).x;
    const bool clicked = blank_button(shown, {std::round(width) + px(16), ImGui::GetFrameHeight()}, false);
    paint(item_centre() - Point(width / 2, 0.0F), shown, colour::accent);
    paint(item_centre() + Point(width / 2, 0.0F), kind, colour::muted, {1.0F, 0.5F});
    return clicked;
}

bool toggle(std::string_view words, bool& is_on, std::string_view help) {
    const bool clicked = button(words, is_on, is_on ? colour::text : colour::muted);
    hint(help);
    is_on = is_on != clicked;
    return clicked;
}

void flow(std::string_view words) {
    ImGui::SameLine();
    if (ImGui::GetContentRegionAvail().x < size_of(words).x + (2 * ImGui::GetStyle().FramePadding.x)) {
        ImGui::NewLine();
    }
}

bool list_line(bool is_chosen, Point& at) {
    const float height = px(19);
    at = Point(ImGui::GetCursorScreenPos()) + Point(0.0F, height / 2);
    ImGui::PushStyleColor(ImGuiCol_HeaderHovered, is_chosen ? colour::chosen : colour::raised);
    const bool clicked = ImGui::Selectable("", is_chosen, 0, {0.0F, height});
    ImGui::PopStyleColor();
    return clicked;
}

bool search_box(const char* prompt, std::string& words) {
    ImGui::PushID(prompt);
    ImGui::PushStyleColor(ImGuiCol_FrameBg, colour::well);
    ImGui::PushStyleVar(ImGuiStyleVar_FrameBorderSize, 1.0F);
    const bool entered = ImGui::InputTextWithHint(
        "##words", prompt, &words, ImGuiInputTextFlags_EnterReturnsTrue | ImGuiInputTextFlags_AutoSelectAll);
    ImGui::PopStyleVar();
    ImGui::PopStyleColor();
    ImGui::PopID();
    return entered;
}

void caption(std::string_view words) {
    ImGui::AlignTextToFramePadding();
    text(words, colour::muted);
    ImGui::SameLine();
}

bool begin_choice(std::string_view shown, ImGuiComboFlags flags) {
    const float width = ImGui::CalcItemWidth();
    const Point end = Point(ImGui::GetCursorScreenPos()) + Point(width - px(11), ImGui::GetFrameHeight() / 2);
    ImDrawList& list = *ImGui::GetWindowDrawList(); // Not yet that of the list of choices.
    const bool is_open = ImGui::BeginCombo("##choice", fitted(shown, width - px(26)).c_str(),
                                           flags | ImGuiComboFlags_NoArrowButton);
    list.AddTriangleFilled(end + px(4, -2), end + px(0, 3), end + px(-4, -2), colour::muted);
    return is_open;
}

bool choose(const char* words, std::size_t& index, std::span<const std::string_view> names, float width) {
    const std::size_t before = index;
    if (*words != '\0') {
        caption(words);
    }
    ImGui::PushID(names.data());
    ImGui::SetNextItemWidth(width);
    if (begin_choice(index < names.size() ? spoken(names[index]) : "", ImGuiComboFlags_HeightLarge)) {
        for (std::size_t i = 0; i < names.size(); ++i) {
            ImGui::PushID(static_cast<int>(i));
            index = ImGui::Selectable(spoken(names[i]).c_str(), i == before) ? i : index;
            ImGui::PopID();
        }
        ImGui::EndCombo();
    }
    ImGui::PopID();
    return index != before;
}

bool icon_button(Icon icon, std::string_view help) {
    const float side = ImGui::GetFrameHeight();
    ImGui::PushID(static_cast<int>(icon));
    const bool clicked = blank_button("icon", {side, side}, false);
    ImGui::PopID();
    hint(help);
    ImDrawList& list = *ImGui::GetWindowDrawList();
    const ImU32 ink = ImGui::GetColorU32(colour::text);
    const auto at = [centre = item_centre()](float x, float y) { return centre + px(x, y); };
    const auto arrow = [&](float base, float tip) {
        list.AddTriangleFilled(at(base, tip > base ? -5 : 5), at(tip, 0), at(base, tip > base ? 5 : -5), ink);
    };
    const auto bar = [&](float x, float width) { list.AddRectFilled(at(x, -5), at(x + width, 5), ink); };
    const auto stroke = [&](Point from, Point to) { list.AddLine(from - 0.5F, to - 0.5F, ink, px(3) / 2); };
    switch (icon) {
    case Icon::play:
        arrow(-3, 6);
        break;
    case Icon::pause:
        bar(-4, 3);
        bar(1, 3);
        break;
    case Icon::start:
        bar(-6, 2);
        arrow(1, -4);
        arrow(6, 1);
        break;
    case Icon::step_back:
        arrow(1, -5);
        bar(3, 2);
        break;
    case Icon::step_on:
        bar(-5, 2);
        arrow(-1, 5);
        break;
    case Icon::back:
    case Icon::on:
        for (const float y : {-4.0F, 4.0F}) {
            stroke(at(icon == Icon::on ? -2 : 2, y), at(icon == Icon::on ? 2 : -2, 0));
        }
        break;
    case Icon::cross:
        stroke(at(-3, -3), at(3, 3));
        stroke(at(-3, 3), at(3, -3));
        break;
    }
    return clicked;
}

void paint_fold(Point centre, bool is_open) {
    const auto at = [&](float along, float across) {
        return centre + (is_open ? px(-across, along) : px(along, across));
    };
    ImGui::GetWindowDrawList()->AddTriangleFilled(at(-2, -4), at(3, 0), at(-2, 4), colour::muted);
}

bool pressed(int key, bool repeats) {
    return ImGui::IsKeyPressed(SDL_GetScancodeFromKey(key), repeats);
}

std::map<std::string, glm::vec4>& spots() {
    static std::map<std::string, glm::vec4> named;
    return named;
}

void spot(std::string_view name) {
    if (ImGui::IsItemVisible()) {
        spots()[std::string(name)] = {Point(ImGui::GetItemRectMin()), Point(ImGui::GetItemRectMax())};
    }
}

} // namespace riposte::studio::ui
