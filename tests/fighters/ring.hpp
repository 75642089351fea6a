#pragma once

#include "support/range.hpp"

#include <riposte/frame_data.hpp>

#include <gmock/gmock.h>

namespace riposte::test {

/// Two puppets whose numbers are easy to follow, with content that a test edits before `start`.
///
/// A puppet is a post of radius 0.2 m with 1000 HP, 100 FP and 100 stamina that does not regenerate. Its
/// "swing" lasts 1 s: from 0.4 to 0.6 s a blade, 0.5 to 1.5 m out and 1.4 m up, turns evenly from its right
/// to its left. That deals 90, 30 to a guard's stamina and 10 to poise. Each other move has a clip of its own
/// name that lasts 1 s and, but for "guard", "parry" and "roll", is empty.
class Ring : public testing::Test {
protected:
    Ring();

    template <class Def> static Def& named(std::vector<Def>& rows, std::string_view name) {
        return rows.at(static_cast<std::size_t>(std::ranges::find(rows, name, &Def::name) - rows.begin()));
    }
    ClipDef& clip(std::string_view name) { return named(content.clips, name); }
    MoveSetDef& moves() { return content.move_sets[0]; }
    Move& move(std::string_view name) { return named(moves().moves, name); }
    AttackDef& cut() { return content.attacks[0]; }
    WeaponDef& sword() { return content.weapons[0]; }
    WeaponDef& shield() { return content.weapons[1]; }
    FighterDef& ours() { return content.fighters[0]; }
    FighterDef& theirs() { return content.fighters[1]; }
    void add_window(std::string_view name, const Window& window) { clip(name).windows.push_back(window); }
    void add_move(const std::string& name);
    /// Before all others.
    void add_transition(const Transition& transition) {
        moves().transitions.insert(moves().transitions.begin(), transition);
    }

    /// A new world, with `us` at the origin facing +Z and `them` facing back.
    void start(float rate = 60, Vec3 their_place = {0, 0, 1.2F});
    BodyId add(Vec3 position, Vec3 facing = {0, 0, -1}, Team team = their_team);
    void add_quad(Vec3 corner, Vec3 side, Vec3 other_side, Material material = {});
    void add_ground(float height = 0) { add_quad({-50, height, -50}, {100, 0, 0}, {0, 0, 100}); }

    void press(BodyId fighter, Button button) {
        ASSERT_TRUE(world->set_input(fighter, {.pressed = bit(button)}));
    }
    void hold(BodyId fighter, Button button) {
        ASSERT_TRUE(world->set_input(fighter, {.held = bit(button)}));
    }
    void step();
    void run(float seconds);
    /// Ours swings, and the world runs for as long.
    void swing(float seconds = 0.7F);
    /// Until the next strike, which it returns.
    StrikeEvent strike();

    [[nodiscard]] FighterState state(BodyId fighter) const { return world->fighter(fighter).value(); }
    [[nodiscard]] Vec3 position(BodyId fighter) const { return state(fighter).pose.position; }
    [[nodiscard]] Vec3 facing(BodyId fighter) const { return state(fighter).pose.rotation * Vec3(0, 0, 1); }
    [[nodiscard]] Figure figure(BodyId fighter) const;
    [[nodiscard]] std::vector<Outcome> outcomes() const;
    [[nodiscard]] std::vector<FighterEvent> events(FighterEventType type) const;

    Content content;
    std::optional<World> world;
    BodyId us;
    BodyId them;
    Events log; ///< The times of its strikes count from the first step.
};

} // namespace riposte::test
