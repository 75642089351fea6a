#pragma once

#include "support/pack.hpp"
#include "support/random.hpp"
#include "support/range.hpp"

#include <gmock/gmock.h>

#include <map>

namespace riposte::test {

inline constexpr Vec3 ahead{0, 0, 1};
inline constexpr std::array usual_rates{20.0F, 30.0F, 60.0F, 144.0F};

inline const Catalog& pack_with(const std::string& toml) {
    static std::map<std::string, Catalog> baked;
    const auto found = baked.find(toml);
    return (found != baked.end() ? found : baked.emplace(toml, or_throw(read_with_pack(toml))).first)->second;
}

/// A world of the built-in pack, as a host sees it, with a log of what its fighters did.
struct Bout {
    World world;
    Events log; ///< The times of its strikes count from the first step.

    explicit Bout(const std::string& toml = "", float rate = 60)
        : world(or_throw(World::create(pack_with(toml), {.tick_rate = rate}))) {}

    template <class Def> [[nodiscard]] DefId id(std::string_view name) const {
        return or_throw(world.catalog().find<Def>(name))->id;
    }
    BodyId add(Vec3 position = {}, Vec3 facing = ahead, std::string_view name = "knight") {
        return or_throw(world.add_fighter({id<FighterDef>(name), position, facing}));
    }
    /// One at the origin, and one that faces it from within a sword's reach.
    std::pair<BodyId, BodyId> add_pair(std::string_view first = "knight",
                                       std::string_view second = "knight") {
        return {add({}, ahead, first), add(ahead * 1.3F, -ahead, second)};
    }
    BodyId add_post(Vec3 foot, float radius = 0.05F) {
        return or_throw(world.add_body({.shapes = {Shape::capsule({}, {0, 2, 0}, radius)}, .pose = {foot}}));
    }
    MeshId add_quad(Vec3 corner, Vec3 side, Vec3 other_side, Material material = {}) {
        Triangles quad{.materials = {material}};
        quad.add_quad(corner, side, other_side);
        return world.add_mesh(quad.build());
    }
    MeshId add_ground() { return add_quad({-200, 0, -200}, {0, 0, 400}, {400, 0, 0}); }

    [[nodiscard]] FighterState operator[](BodyId fighter) const { return world.fighter(fighter).value(); }
    [[nodiscard]] Vec3 position(BodyId fighter) const { return (*this)[fighter].pose.position; }
    [[nodiscard]] Vec3 facing(BodyId fighter) const { return (*this)[fighter].pose.rotation * ahead; }
    [[nodiscard]] float now() const { return static_cast<float>(world.tick()) * world.tick_seconds(); }
    [[nodiscard]] Figure figure(BodyId fighter) const {
        Figure figure;
        EXPECT_TRUE(world.figure(fighter, figure));
        return figure;
    }

    Bout& give(BodyId fighter, const Input& input) {
        EXPECT_TRUE(world.set_input(fighter, input));
        return *this;
    }
    Bout& press(BodyId fighter, Button button) { return give(fighter, {.pressed = bit(button)}); }
    Bout& hold(BodyId fighter, Button button) { return give(fighter, {.held = bit(button)}); }

    Bout& step() {
        const float start = now();
        world.step();
        for (const StrikeEvent& strike : world.events().strikes) {
            log.strikes.emplace_back(strike).time += start;
        }
        std::ranges::copy(world.events().fighters, std::back_inserter(log.fighters));
        std::ranges::copy(world.events().spawns, std::back_inserter(log.spawns));
        std::ranges::copy(world.events().ends, std::back_inserter(log.ends));
        return *this;
    }
    /// Calls `before_step` before each step.
    template <class Work> Bout& run(float seconds, Work before_step) {
        for (auto ticks = std::lround(seconds / world.tick_seconds()); ticks > 0; --ticks) {
            before_step();
            step();
        }
        return *this;
    }
    Bout& run(float seconds) {
        return run(seconds, [] {});
    }
    /// Stops after the next step with a strike, which must come within three seconds.
    StrikeEvent next_strike() {
        const std::size_t before = log.strikes.size();
        for (const float end = now() + 3; now() < end && log.strikes.size() == before;) {
            step();
        }
        return log.strikes.at(before);
    }

    [[nodiscard]] std::vector<Outcome> outcomes() const {
        std::vector<Outcome> all;
        std::ranges::transform(log.strikes, std::back_inserter(all), &StrikeEvent::outcome);
        return all;
    }
    [[nodiscard]] std::ptrdiff_t count(FighterEventType type, std::string_view name = {}) const {
        return std::ranges::count_if(log.fighters, [&](const FighterEvent& event) {
            return event.type == type && (name.empty() || event.id == id_from_name(name));
        });
    }
};

/// A new fighter, "custom": the knight's body and sword, with a light attack that plays the clip "custom".
inline std::string custom_knight(const std::string& clip) {
    return R"(
        [[fighter]]
        name = "custom"
        skeleton = "mannequin"
        moves = "body"
        right.weapon = "custom"
        hp = 500
        stamina = 100
        [[weapon]]
        name = "custom"
        moves = "custom"
        points_from = "sword"
        attack.physical = 100
        [[move_set]]
        name = "custom"
        base = "body"
        moves = [{ name = "custom", clip = "custom" }]
        transitions = [{ press = "light", to = "custom" }]
        [[attack]]
        name = "aura"
        shapes = [{ on = "body", from = "hips", radius = 1.5 }]
        [[clip]]
        name = "custom"
    )" + clip;
}

} // namespace riposte::test
