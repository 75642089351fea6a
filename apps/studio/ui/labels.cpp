#include "ui/labels.hpp"

#include "output/terminal.hpp"
#include "output/words.hpp"
#include "ui/timeline.hpp"

#include <riposte/render/colors.hpp>

#include <fmt/format.h>

namespace riposte::studio::ui {
namespace {

constexpr float number_seconds = 1.1F;
constexpr std::size_t most_numbers = 24;
constexpr std::size_t most_links = 12;
constexpr std::size_t most_bars = 32;

/// Moves labels up until they cover no earlier one.
class Placer {
public:
    Point place(Point centre, Point size) {
        for (std::size_t i = 0; i < taken_.size();) {
            const auto [other, extent] = taken_[i];
            const bool covers = std::abs(other.x - centre.x) < (size.x + extent.x) / 2 &&
                                std::abs(other.y - centre.y) < ((size.y + extent.y) / 2) - 0.5F;
            centre.y = covers ? other.y - ((size.y + extent.y) / 2) : centre.y;
            i = covers ? 0 : i + 1;
        }
        return taken_.emplace_back(centre, size).first;
    }

private:
    std::vector<std::pair<Point, Point>> taken_;
};

struct Bar {
    const char* name;
    float share;
    ImU32 ink;
    std::string amount;
};

/// Poise is super armour where a fighter has that, and else the toughness that its heavy moves draw on.
std::vector<Bar> bars_of(const Catalog& catalog, const FighterState& state) {
    const FighterDef& def = *catalog.row<FighterDef>(state.fighter);
    std::vector<Bar> bars;
    const auto add = [&](const char* name, float value, float most, unsigned ink) {
        if (most > 0.0F) {
            bars.push_back({name, std::clamp(value / most, 0.0F, 1.0F), colour::rgb(ink),
                            fmt::format("{:.0f}", std::ceil(value))});
        }
    };
    add("HP", state.vitals.hp, state.most.hp, 0xD9484F);
    add("Stamina", state.vitals.stamina, state.most.stamina, 0x49B274);
    const bool has_armour = def.super_armour.amount > 0.0F;
    add("Poise", has_armour ? state.super_armour : state.toughness * def.toughness,
        has_armour ? def.super_armour.amount : def.toughness, 0xD9B13B);
    add("FP", state.vitals.fp, def.spells.empty() ? 0.0F : state.most.fp, 0x4C8DF0);
    return bars;
}

void paint_bar(Point corner, Point size, const Bar& bar) {
    ImDrawList& list = *ImGui::GetWindowDrawList();
    corner = round(corner);
    list.AddRectFilled(corner - 1.0F, corner + size + 1.0F, colour::faded(colour::gap, 0.85F));
    list.AddRectFilled(corner, corner + Point(std::round(size.x * bar.share), size.y), bar.ink);
}

void paint_fighters(Session& session, const Projection& projection, Placer& placer) {
    const cli::Stage& stage = session.take().stage();
    const World& world = stage.world();
    const bool has_player = session.subject().kind == Subject::Kind::arena;
    const BodyId locked = has_player ? world.fighter(stage.bodies()[0])->target : BodyId();
    // The player has bars of its own, and nothing happens to a shooter.
    for (std::size_t i = has_player || session.subject().kind == Subject::Kind::shot ? 1 : 0;
         i < std::min(stage.bodies().size(), most_bars); ++i) {
        const std::optional<FighterState> state = world.fighter(stage.bodies()[i]);
        if (!state || state->vitals.hp <= 0.0F) {
            continue;
        }
        const Vec3 up(0.0F, world.catalog().row<FighterDef>(state->fighter)->height, 0.0F);
        if (const auto chest = projection.screen(state->pose.position + up * 0.68F);
            chest && stage.bodies()[i] == locked) {
            ImGui::GetWindowDrawList()->AddCircleFilled(*chest, px(3), colour::text);
            ImGui::GetWindowDrawList()->AddCircle(*chest, px(8), colour::faded(colour::text, 0.8F), 0,
                                                  px(3) / 2);
        }
        if (const std::optional<Point> head = projection.screen(state->pose.position + up * 1.05F)) {
            const std::vector<Bar> bars = bars_of(world.catalog(), *state);
            Point corner = placer.place(*head - px(0, 14), px(70, 20)) - px(26, 8);
            paint_bar(corner - px(6, 0), px(4, 5 * static_cast<float>(std::min<std::size_t>(bars.size(), 3))),
                      {"", 1.0F, colour::of(render::actor_color(i))});
            for (const Bar& bar : std::span(bars).first(std::min<std::size_t>(bars.size(), 3))) {
                const Point size = px(56, &bar == bars.data() ? 5 : 3);
                paint_bar(corner, size, bar);
                corner.y += size.y + px(2);
            }
        }
    }
}

/// Halfway along it, or a few metres if it is long.
Vec3 place_on(const cli::Flight& flight) {
    Vec3 place = flight.from;
    float left = flight.end ? std::min(flight.path / 2, 5.0F) : 3.0F;
    for (std::size_t i = 1; i < flight.track.size() && left > 0.0F; ++i) {
        const float span = distance(place, flight.track[i].position);
        place = glm::mix(place, flight.track[i].position, std::min(left / span, 1.0F));
        left -= span;
    }
    return place;
}

/// The names stand above all that they point at, where they hide little.
void paint_chain(Session& session, const Projection& projection, Placer& placer) {
    Take& take = session.take();
    std::vector<std::pair<const cli::Branch*, Point>> anchors;
    float top = unlimited;
    for (const cli::Branch& branch :
         std::span(take.chain()).first(std::min(take.chain().size(), most_links))) {
        const std::optional<Point> at =
            projection.screen(place_on(take.flights().flights[branch.flights.front()]));
        if (at && ImGui::IsRectVisible(*at, *at + 1.0F)) {
            top = std::min(top, anchors.emplace_back(&branch, *at).second.y - px(64));
        }
    }
    top = std::max(top, ImGui::GetWindowPos().y + px(100));
    for (const auto& [named, at] : anchors) {
        const cli::Branch& branch = *named;
        const BulletDef& def = *take.fight().cast.catalog.bullet(branch.kind);
        const std::string name =
            fitted(def.name.empty() ? std::to_string(def.id) : cli::printable(def.name), px(200)) +
            (branch.flights.size() > 1 ? fmt::format(" ×{}", branch.flights.size()) : "");
        const Point size = size_of(name) + px(14, 8);
        const Point centre = placer.place({at.x, top}, size);
        const ImU32 ink = colour::of(render::color_of(take.fight().cast.catalog, def));
        ImGui::GetWindowDrawList()->AddLine(round(at), round(centre + Point(0.0F, (size.y / 2) - px(1))),
                                            colour::faded(ink, 0.5F));
        ImGui::GetWindowDrawList()->AddCircleFilled(round(at) + 0.5F, px(3), ink);
        const bool is_pointed = ImGui::IsWindowHovered() &&
                                ImGui::IsMouseHoveringRect(centre - size / 2.0F, centre + size / 2.0F);
        const RowKey row{"bullet", branch.kind};
        paint_plate(centre, name, is_pointed || session.inspected() == row ? colour::accent : colour::text,
                    Point(0.5F));
        if (is_pointed && ImGui::IsMouseClicked(ImGuiMouseButton_Left)) {
            session.inspect(row);
        }
    }
}

void paint_numbers(const Take& take, const Projection& projection, Placer& placer) {
    const std::vector<cli::Happening>& happenings = take.fight().happenings;
    std::size_t shown = 0;
    for (auto next = std::ranges::upper_bound(happenings, take.now() + 1.0e-4F, {}, &cli::Happening::time);
         next != happenings.begin() && shown < most_numbers;) {
        const cli::Happening& happening = *--next;
        const float age = (take.now() - happening.time) / number_seconds;
        const auto* strike = std::get_if<cli::Strike>(&happening.what);
        if (age > 1.0F) {
            break;
        }
        const bool did_something =
            strike != nullptr && (strike->event.damage >= 0.5F || strike->event.outcome != Outcome::hit);
        if (const auto at = did_something ? projection.screen(strike->event.point) : std::nullopt) {
            const StrikeEvent& event = strike->event;
            const bool is_plain = event.outcome == Outcome::hit && event.critical == Critical::none;
            const std::string words = is_plain ? fmt::format("{:.0f}", event.damage) : outcome_text(event);
            const Point size = size_of(words, Font::title);
            const Point centre = placer.place(
                *at + Point(px(44) + (size.x / 2), -px(10 + (30 * std::sqrt(std::max(age, 0.0F))))), size);
            const float presence = 3 * (1 - age);
            for (const Point shadow : {px(1, 1), px(-1, 1), px(1, -1), px(-1, -1)}) {
                paint(centre + shadow, words, colour::faded(colour::gap, presence * presence / 2),
                      Point(0.5F), Font::title);
            }
            paint(centre, words, colour::faded(is_plain ? colour::text : colour_of(event.outcome), presence),
                  Point(0.5F), Font::title);
            ++shown;
        }
    }
}

} // namespace

Point paint_plate(Point at, std::string_view words, ImU32 ink, Point anchor) {
    const Point size = size_of(words) + px(14, 6);
    const Point corner = round(at - size * anchor);
    ImGui::GetWindowDrawList()->AddRectFilled(corner, corner + round(size), colour::faded(colour::gap, 0.78F),
                                              px(4));
    paint(corner + size / 2.0F, words, ink, Point(0.5F));
    return size;
}

void paint_labels(Session& session, const Overlays& overlays, const Projection& projection) {
    Placer placer;
    paint_fighters(session, projection, placer);
    if (overlays.chain && session.subject().kind == Subject::Kind::shot) {
        paint_chain(session, projection, placer);
    }
    if (overlays.numbers) {
        paint_numbers(session.take(), projection, placer);
    }
}

void paint_player(const Take& take, Point bottom_left) {
    const World& world = take.stage().world();
    const FighterState state = *world.fighter(take.stage().bodies()[0]);
    const std::vector<Bar> bars = bars_of(world.catalog(), state);
    const std::vector<Ref>& spells = world.catalog().row<FighterDef>(state.fighter)->spells;
    const Point size = px(270, (19 * static_cast<float>(bars.size() + (spells.empty() ? 0 : 1))) + 12);
    ImGui::GetWindowDrawList()->AddRectFilled(bottom_left - Point(0.0F, size.y),
                                              bottom_left + Point(size.x, 0.0F),
                                              colour::faded(colour::gap, 0.7F), px(6));
    Point at = bottom_left - Point(0.0F, size.y) + px(10, 15);
    for (const Bar& bar : bars) {
        paint(at, bar.name, colour::muted);
        paint_bar(at + px(60, -4), px(150, 9), bar);
        paint(at + px(250, 0), bar.amount, colour::text, {1.0F, 0.5F});
        at.y += px(19);
    }
    if (!spells.empty()) {
        const auto& controls = take.fight().scene.fighter[0].controls;
        const auto chosen = static_cast<std::size_t>(
            (std::ranges::upper_bound(controls, static_cast<std::int64_t>(take.tick()), {},
                                      &formats::Scene::Control::tick) -
             1)
                ->spell);
        const ActionDef spell = world.catalog()
                                    .find_spell(std::to_string(spells[chosen % spells.size()].id))
                                    .value_or(ActionDef());
        paint(at, "Spell", colour::muted);
        paint(at + px(60, 0), fitted(cli::label(spell.id, spell.name), px(150)), colour::text);
        paint(at + px(250, 0), fmt::format("{}/{}", chosen + 1, spells.size()), colour::muted, {1.0F, 0.5F});
    }
}

} // namespace riposte::studio::ui
