#include "ui/setup_bar.hpp"

#include "ui/value_editor.hpp"
#include "ui/widgets.hpp"

namespace riposte::studio::ui {
namespace {

using formats::Script;
using Kind = Subject::Kind;

void next() {
    ImGui::SameLine(0.0F, px(12));
}

void draw_floor(Setup& setup) {
    static constexpr auto floors = std::to_array<std::string_view>({"ground", "water", "swamp", "no ground"});
    choose("", setup.floor, floors, px(100));
    spot("floor");
}

void draw_wall(Setup& setup, float usual) {
    if (bool has_wall = setup.wall.has_value(); toggle("Wall", has_wall, "Put a wall across the way")) {
        setup.wall = has_wall ? std::optional(usual) : std::nullopt;
    }
    if (setup.wall) {
        ImGui::SameLine(0.0F, px(2));
        ImGui::SetNextItemWidth(px(58));
        ImGui::DragFloat("##wall", &*setup.wall, 0.05F, -100.0F, 100.0F, "%.1f m",
                         ImGuiSliderFlags_AlwaysClamp);
    }
}

void draw_script(const char* words, Setup& setup, std::size_t how_many) {
    static constexpr auto doings = std::to_array<std::string_view>(
        {"stands", "guards", "attacks", "parries", "dodges"}); // As in `Script`.
    auto index = static_cast<std::size_t>(setup.target_does);
    index = index < how_many ? index : 0;
    if (choose(words, index, std::span(doings).first(how_many), px(88))) {
        setup.target_does = static_cast<Script>(index);
    }
}

void draw_range(const Tables& tables, Setup& setup, bool has_trigger) {
    constexpr auto others = std::to_array<std::string_view>({"None", "Plain dummy"});
    const bool is_fighter = setup.target && tables.has(*setup.target);
    caption("Target");
    ImGui::SetNextItemWidth(px(116));
    if (const auto picked =
            pick_row(tables, "fighter",
                     is_fighter ? tables.label(*setup.target) : std::string(others.at(setup.target ? 1 : 0)),
                     others)) {
        setup.target = picked->table.empty() && picked->id == 0 ? std::nullopt : picked;
    }
    if (is_fighter) {
        ImGui::SameLine(0.0F, px(2));
        draw_script("", setup, 2);
    }
    next();
    draw_floor(setup);
    next();
    draw_wall(setup, 6.0F);
    if (!has_trigger) {
        return;
    }
    next();
    caption("Hold");
    ImGui::SetNextItemWidth(px(54));
    ImGui::DragFloat("##hold", &setup.hold, 0.02F, 0.0F, 10.0F, "%.1f s", ImGuiSliderFlags_AlwaysClamp);
    hint("How long the trigger stays down");
}

void draw_arena(const Tables& tables, Setup& setup) {
    static constexpr auto foes = std::to_array<std::string_view>(
        {"a target that stands", "a target that guards", "a target that attacks", "a target that parries",
         "three hollows", "the boss", "a duellist"});
    caption("Play as");
    ImGui::SetNextItemWidth(px(116));
    setup.player = pick_row(tables, "fighter", tables.label(setup.player), {}).value_or(setup.player);
    next();
    choose("Against", setup.foe, foes, px(176));
}

/// Whether a replay comes out as it was recorded.
void draw_scene(Session& session, const SceneFile& file) {
    const std::string& recorded = file.scene.replay.hash;
    ImGui::AlignTextToFramePadding();
    if (recorded.empty()) {
        text(file.path.empty() ? "A built-in scene"
                               : fitted(file.path.string(), ImGui::GetContentRegionAvail().x),
             colour::muted);
    } else if (!session.take().is_scouted() || session.plays_as_recorded()) {
        text(session.take().is_scouted() ? "It plays exactly as it was recorded" : "", colour::good);
    } else {
        text("It plays otherwise than it was recorded", colour::changed);
        next();
        if (button("Use its changes")) {
            session.adopt_edits_of(file.scene);
        }
    }
}

} // namespace

void draw_setup_bar(Session& session) {
    Setup setup = session.setup();
    switch (session.subject().kind) {
    case Kind::shot:
        draw_range(session.tables(), setup, session.subject().row.table != "pattern");
        break;
    case Kind::effect:
        draw_floor(setup);
        next();
        draw_wall(setup, 2.0F);
        next();
        toggle("Attached", setup.attached, "As on a weapon: it points ahead, and may loop");
        break;
    case Kind::move:
        draw_script("Partner", setup, 5);
        next();
        [[fallthrough]];
    case Kind::duel:
        draw_wall(setup, 1.0F);
        break;
    case Kind::scene:
        if (const SceneFile* file = scene_of(session.document(), session.subject())) {
            draw_scene(session, *file);
        }
        break;
    case Kind::arena:
        draw_arena(session.tables(), setup);
        break;
    }
    if (setup != session.setup()) {
        session.arrange(setup);
    }
}

} // namespace riposte::studio::ui
