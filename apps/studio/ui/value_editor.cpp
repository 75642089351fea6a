#include "ui/value_editor.hpp"

#include "output/terminal.hpp"
#include "ui/widgets.hpp"

#include <fmt/format.h>
#include <glm/gtc/quaternion.hpp>
#include <imgui_internal.h>
#include <imgui_stdlib.h>

#include <cstdlib>
#include <utility>

namespace riposte::studio::ui {
namespace {

using Emphasis = ValueEditor::Emphasis;

template <class T> constexpr bool is_list = false;
template <class T> constexpr bool is_list<std::vector<T>> = true;

ImU32 ink_of(Emphasis emphasis) {
    constexpr std::array inks{colour::muted, colour::text, colour::changed};
    return inks.at(static_cast<std::size_t>(emphasis));
}

std::string format_with_unit(const char* number, std::string_view unit) {
    const std::string text = unit == "%" ? "%%" : unit_text(unit);
    return number + (text.empty() || text == "×" || text.starts_with("°") || text.starts_with('/')
                         ? text
                         : " " + text);
}

/// What a pixel of dragging adds: a power of ten, so that values stay round.
float step_of(const FieldInfo& field, float value) {
    const bool is_fine = field.unit == "s" || field.unit == "m" || field.unit == "x" || field.max <= 10;
    const float least = is_fine ? 0.01F : 0.1F;
    return std::max(least, std::pow(10.0F, std::floor(std::log10(std::abs(value) + least)) - 2));
}

/// ImGui's own box for a number lets no letter in, so ours takes its place, in which "inf" can be typed.
bool typed_number(const FieldInfo& field, float& value) {
    std::string text = std::abs(value) < 1000 ? fmt::format("{:.4g}", value) : fmt::format("{:g}", value);
    if (!ImGui::InputText("##number", &text)) {
        return false;
    }
    std::ranges::replace(text, ',', '.');
    char* end = nullptr;
    const float typed = std::strtof(text.c_str(), &end);
    if (end == text.c_str() || std::isnan(typed)) {
        return false;
    }
    const float before =
        std::exchange(value, static_cast<float>(std::clamp<double>(typed, field.min, field.max)));
    return value != before;
}

bool number(const FieldInfo& field, float& value, bool with_unit = true) {
    if (ImGui::TempInputIsActive(ImGui::GetID("##number"))) {
        return typed_number(field, value);
    }
    if (std::isinf(value)) {
        const bool clicked = ImGui::Button("Unlimited", {ImGui::CalcItemWidth(), 0.0F});
        hint("Click to set a limit");
        value = clicked ? std::copysign(10.0F, value) : value;
        return clicked;
    }
    const float before = value;
    const float step = step_of(field, value);
    const auto bound = [](double limit) {
        return static_cast<float>(std::clamp<double>(limit, -FLT_MAX, FLT_MAX));
    };
    const std::string format =
        format_with_unit(std::abs(value) < 1000 ? "%.4g" : "%g", with_unit ? field.unit : "");
    if (!ImGui::DragFloat("##number", &value, step, bound(field.min), bound(field.max), format.c_str(),
                          ImGuiSliderFlags_AlwaysClamp | ImGuiSliderFlags_NoRoundToFormat)) {
        return false;
    }
    if (!ImGui::GetIO().WantTextInput) {
        const double parts = std::round(10 / double{std::min(step, 1.0F)});
        value = std::clamp(static_cast<float>(std::round(value * parts) / parts), bound(field.min),
                           bound(field.max));
    }
    return value != before;
}

bool widget(const FieldInfo& field, float& value) {
    return number(field, value);
}

bool widget(const FieldInfo& field, std::int32_t& value) {
    const auto bound = [](double limit) {
        return static_cast<int>(std::clamp<double>(limit, INT32_MIN / 2, INT32_MAX / 2));
    };
    return ImGui::DragInt("##whole", &value, 0.1F, bound(field.min), bound(field.max),
                          format_with_unit("%d", field.unit).c_str());
}

bool widget(const FieldInfo& /*field*/, bool& value) {
    return ImGui::Checkbox("##flag", &value);
}

bool widget(const FieldInfo& field, Choice& value) {
    return choose("", value.index, field.choices, ImGui::CalcItemWidth());
}

/// Half a name is seldom valid, so it counts once it is entered.
bool widget(const FieldInfo& /*field*/, std::string& value) {
    static std::string typed;
    ImGui::InputText("##text", &value);
    if (ImGui::IsItemEdited()) {
        typed = value;
    }
    const bool is_entered = ImGui::IsItemDeactivatedAfterEdit();
    value = is_entered ? typed : value;
    return is_entered;
}

bool widget(const FieldInfo& field, Vec3& value) {
    if (field.name.ends_with("rgb") || field.name.ends_with("colours")) {
        return ImGui::ColorEdit3("##colour", &value.x,
                                 ImGuiColorEditFlags_NoInputs | ImGuiColorEditFlags_Float |
                                     ImGuiColorEditFlags_HDR);
    }
    const float width = (ImGui::CalcItemWidth() - px(4)) / 3;
    bool changed = false;
    for (int axis = 0; axis < 3; ++axis) {
        if (axis > 0) {
            ImGui::SameLine(0.0F, px(2));
        }
        ImGui::PushID(axis);
        ImGui::SetNextItemWidth(width);
        changed = number(field, value[axis], false) || changed;
        ImGui::PopID();
    }
    return changed;
}

bool widget(const FieldInfo& /*field*/, Quat& value) {
    Vec3 angles = round(degrees(eulerAngles(value)) * 10.0F) / 10.0F + 0.0F;
    const bool changed = widget({.unit = "deg", .min = -180, .max = 180}, angles);
    value = changed ? Quat(radians(angles)) : value;
    return changed;
}

template <class Item> Item blank(const FieldInfo& field) {
    if constexpr (std::is_same_v<Item, Record>) {
        return field.record().usual;
    } else if constexpr (std::is_same_v<Item, Quat>) {
        return {1.0F, 0.0F, 0.0F, 0.0F};
    } else if constexpr (std::is_arithmetic_v<Item>) {
        return static_cast<Item>(std::clamp(0.0, field.min, field.max));
    } else {
        return {};
    }
}

std::string ref_text(const Tables& tables, const FieldInfo& field, const Ref& ref) {
    if (const std::vector<RowKey> targets = tables.targets(field, ref); !targets.empty()) {
        return tables.label(targets.front());
    }
    if (!ref) {
        return "None";
    }
    return ref.name.empty() ? std::to_string(ref.id) : cli::printable(ref.name);
}

/// Its first field, and the next two that are set.
std::string summary_of(const Tables& tables, const RecordType& type, const Record& item) {
    std::vector<std::string> parts;
    for (std::size_t i = 0; i < item.values.size() && parts.size() < 3; ++i) {
        const bool is_choice = std::holds_alternative<Choice>(item.values[i]);
        if ((i == 0 && is_choice) || item.values[i] != type.usual.values[i]) {
            parts.push_back(value_text(tables, type.fields[i], item.values[i]));
        }
    }
    return fmt::to_string(fmt::join(parts, " · "));
}

} // namespace

std::string unit_text(std::string_view unit) {
    std::string text(unit == "x" ? "×" : unit);
    for (const auto& [plain, sign] :
         {std::pair<std::string_view, const char*>("^2", "²"), {"^3", "³"}, {"deg", "°"}}) {
        if (const std::size_t at = text.find(plain); at != std::string::npos) {
            text.replace(at, plain.size(), sign);
        }
    }
    return text;
}

std::string value_text(const Tables& tables, const FieldInfo& field, const FieldValue& value) {
    const std::string unit = field.unit.empty() ? "" : " " + unit_text(field.unit);
    return std::visit(
        [&]<class T>(const T& held) -> std::string {
            if constexpr (std::is_same_v<T, std::vector<std::string>>) {
                return held.empty() ? "none" : cli::printable(fmt::to_string(fmt::join(held, ", ")));
            } else if constexpr (is_list<T>) {
                return held.empty() ? "none" : cli::counted(held.size(), "item");
            } else if constexpr (std::is_same_v<T, bool>) {
                return held ? "on" : "off";
            } else if constexpr (std::is_arithmetic_v<T>) {
                return std::isinf(held) ? "unlimited"
                                        : fmt::format("{:g}{}", std::round(held * 1.0e4) / 1.0e4, unit);
            } else if constexpr (std::is_same_v<T, Choice>) {
                return std::string(field.choices[held.index]);
            } else if constexpr (std::is_same_v<T, Ref>) {
                return ref_text(tables, field, held);
            } else if constexpr (std::is_same_v<T, std::string>) {
                return held.empty() ? "empty" : cli::printable(held);
            } else {
                return fmt::format("{:.3g}, {:.3g}, {:.3g}{}", held.x, held.y, held.z, unit);
            }
        },
        value);
}

std::optional<RowKey> pick_row(const Tables& tables, std::string_view table, const std::string& shown,
                               std::span<const std::string_view> extras) {
    static std::string search;
    ImGui::SetNextWindowSizeConstraints(px(280, 0), px(600, 420));
    if (!begin_choice(shown)) {
        return std::nullopt;
    }
    if (ImGui::IsWindowAppearing()) {
        search.clear();
        ImGui::SetKeyboardFocusHere();
    }
    ImGui::SetNextItemWidth(-FLT_MIN);
    const bool entered = search_box("Search", search);
    const Table& listed = tables[table];
    std::vector<RowKey> rows;
    for (std::size_t i = 0; search.empty() && i < extras.size(); ++i) {
        rows.push_back({"", static_cast<DefId>(i)});
    }
    for (std::size_t row = 0; row < listed.size(); ++row) {
        if (search.empty() || contains(listed.row_name(row), search) ||
            std::to_string(listed.id(row)).starts_with(search)) {
            rows.push_back({listed.name, listed.id(row)});
        }
    }
    std::optional<RowKey> picked = entered && !rows.empty() ? std::optional(rows.front()) : std::nullopt;
    ImGuiListClipper clipper;
    clipper.Begin(static_cast<int>(rows.size()));
    while (clipper.Step()) {
        for (int i = clipper.DisplayStart; i < clipper.DisplayEnd; ++i) {
            const std::string label =
                rows[i].table.empty() ? std::string(extras[rows[i].id]) : tables.label(rows[i]);
            Point at{};
            ImGui::PushID(i);
            picked = list_line(label == shown, at) ? rows[i] : picked;
            ImGui::PopID();
            paint(at, label, rows[i].table.empty() ? colour::muted : colour::text);
        }
    }
    if (picked) {
        ImGui::CloseCurrentPopup();
    }
    ImGui::EndCombo();
    return picked;
}

bool ValueEditor::reference(const FieldInfo& field, Ref& ref) {
    constexpr std::array<std::string_view, 1> none{"None"};
    const Tables& tables = session_.tables();
    const std::vector<RowKey> targets = tables.targets(field, ref);
    const std::string table(table_behind(field));
    const bool is_importable =
        targets.empty() && ref &&
        std::ranges::any_of(session_.document().library().importable, [&](const Importable& row) {
            return row.info.id == ref.id && row.wanted.table == table;
        });
    const bool leads_on = !targets.empty() || is_importable;
    ImGui::SetNextItemWidth(ImGui::CalcItemWidth() - (leads_on ? ImGui::GetFrameHeight() + px(2) : 0.0F));
    const std::optional<RowKey> picked = pick_row(tables, table, ref_text(tables, field, ref), none);
    if (leads_on) {
        ImGui::SameLine(0.0F, px(2));
        if (icon_button(Icon::on, "Go to it")) {
            followed = formats::Wanted{is_importable ? table : std::string(targets.front().table),
                                       std::to_string(is_importable ? ref.id : targets.front().id)};
        }
    }
    if (picked && picked->id != ref.id) {
        ref = picked->table.empty() ? Ref() : tables.ref_to(*picked);
        return true;
    }
    return false;
}

void ValueEditor::begin_line(const FieldInfo& field, std::string_view label, Emphasis emphasis,
                             float reserved) {
    const float column = std::round(ImGui::GetWindowContentRegionMax().x * 0.47F);
    const Point corner = ImGui::GetCursorScreenPos();
    if (ImGui::IsWindowHovered(ImGuiHoveredFlags_AllowWhenBlockedByActiveItem) &&
        ImGui::IsMouseHoveringRect(
            corner, corner + Point(ImGui::GetContentRegionAvail().x, ImGui::GetFrameHeight()))) {
        hovered = &field;
    }
    ImGui::AlignTextToFramePadding();
    text(fitted(label, column - ImGui::GetCursorPosX() - px(4)), ink_of(emphasis));
    ImGui::SameLine(column);
    ImGui::SetNextItemWidth(-reserved - FLT_MIN);
}

bool ValueEditor::fold(const FieldInfo& field, std::string_view label, std::string_view note,
                       Emphasis emphasis, float reserved) {
    bool& is_open = *ImGui::GetStateStorage()->GetBoolRef(ImGui::GetID("open"));
    const Point size(ImGui::GetContentRegionAvail().x - reserved, ImGui::GetFrameHeight());
    const Point at = Point(ImGui::GetCursorScreenPos()) + Point(0.0F, size.y / 2);
    is_open = is_open != ImGui::InvisibleButton("fold", glm::max(size, Point(1.0F)));
    hovered = ImGui::IsItemHovered() ? &field : hovered;
    paint_fold(at + px(4, 0), is_open);
    const std::string name = fitted(label, size.x - px(16));
    paint(at + px(14, 0), name, ImGui::IsItemHovered() ? colour::accent : ink_of(emphasis));
    paint(at + Point(size.x, 0.0F), fitted(note, size.x - size_of(name).x - px(28)), colour::muted,
          {1.0F, 0.5F});
    return is_open;
}

bool ValueEditor::record(const FieldInfo& field, Record& item, bool& is_removed) {
    const RecordType& type = field.record();
    const bool is_open = fold(field, summary_of(session_.tables(), type, item), "", Emphasis::set,
                              ImGui::GetFrameHeight() + px(2));
    ImGui::SameLine(0.0F, px(2));
    is_removed = icon_button(Icon::cross, "Remove");
    bool changed = false;
    ImGui::Indent();
    for (std::size_t i = 0; is_open && i < type.fields.size(); ++i) {
        const Emphasis emphasis = item.values[i] == type.usual.values[i] ? Emphasis::usual : Emphasis::set;
        changed = edit(type.fields[i], spoken(type.fields[i].name), item.values[i], emphasis) || changed;
    }
    ImGui::Unindent();
    return changed;
}

template <class Item>
bool ValueEditor::list(const FieldInfo& field, std::string_view label, std::vector<Item>& items,
                       Emphasis emphasis) {
    constexpr std::size_t few = 4; // A list of so many begins unfolded.
    ImGui::GetStateStorage()->GetBoolRef(ImGui::GetID("open"), !items.empty() && items.size() <= few);
    if (!fold(field, label, items.empty() ? "none" : std::to_string(items.size()), emphasis, 0.0F)) {
        return false;
    }
    bool changed = false;
    ImGui::Indent();
    for (std::size_t i = 0; i < items.size(); ++i) {
        bool is_removed = false;
        ImGui::PushID(static_cast<int>(i));
        if constexpr (std::is_same_v<Item, Record>) {
            changed = record(field, items[i], is_removed) || changed;
        } else {
            begin_line(field, std::to_string(i + 1), Emphasis::usual, ImGui::GetFrameHeight() + px(2));
            changed = single(field, items[i]) || changed;
            ImGui::SameLine(0.0F, px(2));
            is_removed = icon_button(Icon::cross, "Remove");
        }
        ImGui::PopID();
        if (is_removed) {
            items.erase(items.begin() + static_cast<std::ptrdiff_t>(i));
            changed = true;
        }
    }
    // A copy of the last is likelier to be valid than a blank.
    if (items.size() < field.most_items && button("Add", false, colour::accent)) {
        items.push_back(items.empty() ? blank<Item>(field) : Item(items.back()));
        changed = true;
    }
    ImGui::Unindent();
    return changed;
}

template <class Value> bool ValueEditor::single(const FieldInfo& field, Value& value) {
    if constexpr (std::is_same_v<Value, Ref>) {
        return reference(field, value);
    } else {
        return widget(field, value);
    }
}

bool ValueEditor::edit(const FieldInfo& field, std::string_view label, FieldValue& value, Emphasis emphasis) {
    ImGui::PushID(&field);
    const bool changed = std::visit(
        [&]<class T>(T& held) {
            if constexpr (is_list<T>) {
                return list(field, label, held, emphasis);
            } else {
                begin_line(field, label, emphasis);
                return single(field, held);
            }
        },
        value);
    ImGui::PopID();
    return changed;
}

} // namespace riposte::studio::ui
