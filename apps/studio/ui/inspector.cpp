#include "ui/inspector.hpp"

#include "output/words.hpp"
#include "ui/widgets.hpp"

#include <fmt/format.h>

#include <utility>

namespace riposte::studio::ui {
namespace {

constexpr std::size_t most_chips = 4;

std::string_view group_of(const FieldInfo& field) {
    const std::size_t dot = field.name.find('.');
    return dot == std::string_view::npos ? "" : field.name.substr(0, dot);
}

std::string range_text(const FieldInfo& field) {
    constexpr double unbounded = 1.0e5;
    if (field.min == field.max || field.min <= -unbounded) {
        return "";
    }
    return field.max >= unbounded ? fmt::format("At least {:g}. ", field.min)
                                  : fmt::format("From {:g} to {:g}. ", field.min, field.max);
}

} // namespace

void Inspector::learn(Session& session) {
    const Tables& tables = session.tables();
    const RowKey last = std::exchange(row_, session.inspected());
    const Table& table = tables[row_.table];
    revision_ = session.document().revision();
    uses_ = tables.links_from(row_);
    used_by_ = tables.links_to(row_);
    groups_ = {{}};
    for (std::size_t field = 0; field < table.fields.size(); ++field) {
        const std::string_view name = group_of(*table.fields[field]);
        auto group = std::ranges::find(groups_, name, &Group::name);
        group = group != groups_.end() ? group : groups_.insert(group, {name});
        group->fields.push_back(field);
        group->set += tables.get({row_, field}) != table.usual(field) ? 1 : 0;
    }
    if (last.table != row_.table) {
        game_names_.clear();
        for (const FieldInfo* field : table.fields) {
            game_names_.push_back(formats::game_names(table.name, field->name));
        }
        explained_part_ = nullptr;
        filter_.clear();
    }
    if (last != row_) {
        open_groups_ = {""};
        for (const Group& group : groups_) {
            if (group.set > 0 || groups_.size() < 4) {
                open_groups_.insert(group.name);
            }
        }
    }
}

void Inspector::draw_heading(Session& session) {
    const Tables& tables = session.tables();
    ImGui::BeginDisabled(!session.can_go_back());
    if (icon_button(Icon::back, "Back (Alt+←)")) {
        session.go_back();
    }
    ImGui::EndDisabled();
    ImGui::SameLine();
    const std::string kind =
        spoken(row_.table) + (tables.ref_to(row_).name.empty() ? fmt::format(" {}", row_.id) : "");
    const std::string name = tables.name_of(row_).empty()
                                 ? "No name"
                                 : cli::label(id_from_name(tables.name_of(row_)), tables.name_of(row_));
    const float side = ImGui::GetFrameHeight();
    const float room = ImGui::GetContentRegionAvail().x - side - px(6);
    const Point at = Point(ImGui::GetCursorScreenPos()) + Point(px(2), side / 2);
    paint(at, fitted(name, room - size_of(kind).x - px(14), Font::title), colour::text, {0.0F, 0.5F},
          Font::title);
    paint(at + Point(room - px(4), 0.0F), kind, colour::muted, {1.0F, 0.5F});
    ImGui::Dummy({room, side});
    hint(name);
    ImGui::SameLine();
    if (icon_button(Icon::play, "Play this by itself")) {
        session.select(row_);
    }
}

void Inspector::draw_links(std::string_view heading, std::span<const Link> links, Session& session) {
    if (links.empty()) {
        return;
    }
    const Tables& tables = session.tables();
    const auto meaning = [&](const Link& each) {
        return fmt::format("{}, by {}", spoken(each.row.table), each.field);
    };
    ImGui::PushID(heading.data());
    ImGui::AlignTextToFramePadding();
    text(heading, colour::muted);
    const std::size_t chips = links.size() <= most_chips ? links.size() : most_chips - 1;
    for (std::size_t i = 0; i < chips; ++i) {
        ImGui::PushID(static_cast<int>(i));
        if (link(tables.label(links[i].row), links[i].row.table)) {
            session.inspect(links[i].row);
        }

        hint(meaning(links[i]));
        ImGui::PopID();
    }
    if (links.size() > chips) {
        const std::string all = fmt::format("All {}…", links.size());
        flow(all);
        if (button(all)) {
            ImGui::OpenPopup("links");
        }
    }
    ImGui::SetNextWindowSizeConstraints(px(440, 0), px(440, 420));
    if (ImGui::BeginPopup("links")) {
        ImGuiListClipper clipper;
        clipper.Begin(static_cast<int>(links.size()));
        while (clipper.Step()) {
            for (int i = clipper.DisplayStart; i < clipper.DisplayEnd; ++i) {
                Point at{};
                ImGui::PushID(i);
                if (list_line(false, at)) {
                    session.inspect(links[i].row);
                }
                ImGui::PopID();
                paint(at, fitted(tables.label(links[i].row), px(220)), colour::accent);
                paint(at + px(410, 0), meaning(links[i]), colour::muted, {1.0F, 0.5F});
            }
        }
        ImGui::EndPopup();
    }
    ImGui::PopID();
}

bool Inspector::passes_filter(const Table& table, std::size_t field) const {
    const auto has_filter = [&](std::string_view name) { return contains(name, filter_); };
    return filter_.empty() || has_filter(table.fields[field]->name) ||
           std::ranges::any_of(game_names_[field], has_filter);
}

void Inspector::draw_field(const Group& group, std::size_t index, ValueEditor& editor, Session& session) {
    using Emphasis = ValueEditor::Emphasis;
    const Table& table = session.tables()[row_.table];
    const FieldInfo& field = *table.fields[index];
    const FieldKey key{row_, index};
    FieldValue value = session.tables().get(key);
    const std::optional<FieldValue> original = session.document().original(key);
    const Emphasis plain = value == table.usual(index) ? Emphasis::usual : Emphasis::set;
    const std::string label = shows_game_names_ && !game_names_[index].empty()
                                  ? game_names_[index].front()
                                  : spoken(field.name.substr(group.name.empty() ? 0 : group.name.size() + 1));
    ImGui::PushID(&field);
    if (original) {
        const Point corner = ImGui::GetCursorScreenPos();
        const Point size(ImGui::GetStyle().IndentSpacing, ImGui::GetFrameHeight());
        ImGui::SetCursorScreenPos(corner - Point(size.x, 0.0F));
        if (ImGui::InvisibleButton("revert", size)) {
            session.edit(key, value = *original);
        }
        hint("Click to go back to " + value_text(session.tables(), field, *original));
        ImGui::GetWindowDrawList()->AddCircleFilled(corner + Point(px(-8), size.y / 2),
                                                    px(ImGui::IsItemHovered() ? 4 : 3), colour::changed);
        ImGui::SetCursorScreenPos(corner);
    }
    editor.hovered = nullptr;
    if (editor.edit(field, label, value, original ? Emphasis::changed : plain)) {
        session.edit(key, value);
    }
    spot("field:" + std::string(field.name));
    if (editor.hovered != nullptr && (!ImGui::IsAnyItemActive() || ImGui::IsItemActive())) {
        explained_ = index;
        explained_part_ = editor.hovered;
    }
    ImGui::PopID();
}

void Inspector::draw_group(const Group& group, ValueEditor& editor, Session& session) {
    std::vector<std::size_t> shown;
    std::ranges::copy_if(group.fields, std::back_inserter(shown), [&](std::size_t field) {
        return passes_filter(session.tables()[row_.table], field);
    });
    if (shown.empty()) {
        return;
    }
    const bool is_open = !filter_.empty() || open_groups_.contains(group.name);
    const bool is_changed = std::ranges::any_of(
        shown, [&](std::size_t field) { return session.document().original({row_, field}).has_value(); });
    const float width = ImGui::GetContentRegionAvail().x;
    Point at{};
    ImGui::PushID(&group);
    if (list_line(false, at) && open_groups_.erase(group.name) == 0) {
        open_groups_.insert(group.name);
    }
    ImGui::PopID();
    const std::string title = group.name.empty() ? "General" : spoken(group.name);
    paint_fold(at + px(4, 0), is_open);
    paint(at + px(14, 0), title, is_changed && !is_open ? colour::changed : colour::text, {0.0F, 0.5F},
          Font::strong);
    ImGui::GetWindowDrawList()->AddLine(round(at + Point(size_of(title, Font::strong).x + px(22), 0.0F)),
                                        round(at + Point(width, 0.0F)), colour::raised);
    ImGui::Indent();
    for (const std::size_t field : is_open ? shown : std::vector<std::size_t>()) {
        draw_field(group, field, editor, session);
    }
    ImGui::Unindent();
}

void Inspector::draw_help(Session& session) const {
    if (explained_part_ == nullptr) {
        wrapped("Point at a field to read about it. Drag a number sideways, or click it to type. Bright "
                "fields differ from their defaults, and orange ones from the files.",
                colour::muted);
        return;
    }
    const Tables& tables = session.tables();
    const Table& table = tables[row_.table];
    const FieldInfo& field = *explained_part_;
    const bool is_whole = explained_part_ == table.fields[explained_];
    text(field.name, colour::text, Font::strong);
    if (is_whole && !game_names_[explained_].empty()) {
        ImGui::SameLine();
        text(fitted(fmt::format("in the games: {}", fmt::join(game_names_[explained_], ", ")),
                    ImGui::GetContentRegionAvail().x),
             colour::accent);
    }
    wrapped(field.help);
    wrapped(
        range_text(field) +
            (is_whole ? fmt::format("Default: {}.", value_text(tables, field, table.usual(explained_))) : ""),
        colour::muted);
    if (const std::optional<FieldValue> original = session.document().original({row_, explained_});
        original && is_whole) {
        wrapped(fmt::format("The files have {}.", value_text(tables, field, *original)), colour::changed);
    }
}

void Inspector::draw(Session& session) {
    if (!session.tables().has(session.inspected())) {
        wrapped("Choose something in the browser.", colour::muted);
        return;
    }
    const bool is_new = session.inspected() != row_;
    if (is_new || session.document().revision() != revision_) {
        learn(session);
    }
    draw_heading(session);
    draw_links("Used by", used_by_, session);
    draw_links("Uses", uses_, session);
    ImGui::Dummy(px(0, 2));
    const bool has_game_names =
        std::ranges::any_of(game_names_, [](const auto& names) { return !names.empty(); });
    if (std::exchange(wants_focus_, false)) {
        ImGui::SetKeyboardFocusHere();
    }
    ImGui::SetNextItemWidth(has_game_names ? -size_of("Game names").x - px(22) : -FLT_MIN);
    search_box("Find a field", filter_);
    spot("filter");
    if (has_game_names) {
        ImGui::SameLine();
        toggle("Game names", shows_game_names_, "Label the fields as the games' tables do");
    }

    ValueEditor editor(session);
    ImGui::BeginChild("fields", {0.0F, -px(116)});
    if (is_new) {
        ImGui::SetScrollY(0.0F);
    }
    ImGui::PushID(row_.id);
    for (const Group& group : groups_) {
        draw_group(group, editor, session);
    }
    ImGui::PopID();
    ImGui::EndChild();
    ImGui::Separator();
    ImGui::BeginChild("help");
    draw_help(session);
    ImGui::EndChild();
    if (editor.followed) {
        session.attempt(
            session.document().provide(*editor.followed).map([&](RowKey row) { session.inspect(row); }));
    }
}

} // namespace riposte::studio::ui
