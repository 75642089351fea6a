#pragma once

#include "support/random.hpp"

#include <riposte/content.hpp>

namespace riposte::test {

/// A seeded tangle of more bones and capsules than a vector has lanes.
inline SkeletonDef draw_skeleton(Random& random) {
    SkeletonDef skeleton{.id = 1, .bones = {{"0", "", {0, 1, 0}}}, .upper_body = "1"};
    for (std::uint32_t i = 1; i < 20; ++i) {
        const std::string name = std::to_string(i);
        skeleton.bones.push_back({name, std::to_string(i / 2), random.in_cube(0.15F), random.rotation()});
        skeleton.capsules.push_back({name, {}, random.in_cube(0.2F), 0.1F});
    }
    skeleton.sockets = {{"right_hand", "19", random.in_cube(0.1F), random.rotation()}, {"left_hand", "12"}};
    return skeleton;
}

/// Fighters 1 and 2, and opponent 1. Their moves are so short that all outcomes come within a second.
inline void add_fighter_rows(Content& content) {
    using enum WindowType;
    Random random(13);
    content.skeletons = {draw_skeleton(random)};
    MoveSetDef set{.id = 1};
    const auto add_move = [&](Move move, float duration, std::vector<Window> windows) {
        ClipDef clip{.name = move.name, .duration = duration, .windows = std::move(windows)};
        for (const char* bone : {"0", "1", "4", "9", "17", "19"}) {
            clip.tracks.push_back({bone, {0, duration}, {random.rotation(), random.rotation()}});
        }
        if (!move.loops) {
            clip.root = {"", {0, duration}, {Vec3(0), random.in_cube(0.2F)}};
        }
        move.clip = move.name;
        content.clips.push_back(std::move(clip));
        set.moves.push_back(std::move(move));
    };
    add_move({.name = "idle", .loops = true, .is_free = true, .speed = 2}, 0.5F, {});
    add_move(
        {.name = "guard", .loops = true, .is_free = true, .hand = Hand::left, .speed = 1, .legs = "idle"},
        0.3F, {{guard, 0, unlimited}, {.type = stamina_regen, .end = unlimited, .value = 20}});
    add_move({.name = "cut"}, 0.25F,
             {{.start = 0.04F, .end = 0.2F, .attack = 2, .stamina = 5, .deflects = true},
              {parryable, 0, 0.2F},
              {buffer, 0.1F, unlimited},
              {.type = toughness, .end = 0.1F, .status = 4}});
    add_move({.name = "tap"}, 0.15F,
             {{.end = 0.1F, .attack = 3}, {.type = bullet, .bullet = 1}, {.type = cue, .cue = 1}});
    add_move({.name = "parry", .hand = Hand::left}, 0.2F, {{parry, 0, 0.2F}});
    add_move({.name = "roll", .faces = Faces::stick_at_once, .stamina = 10}, 0.2F,
             {{invulnerable, 0, 0.15F}});
    add_move({.name = "riposte"}, 0.1F, {{.type = critical, .start = 0.05F, .end = 0.1F, .attack = 2}});
    add_move({.name = "reel"}, 0.4F, {{exposed, 0, 0.4F}});
    add_move({.name = "fall"}, 0.1F, {{ragdoll, 0.05F, 0.1F}});
    set.transitions = {
        {.to = "riposte", .press = Button::light, .critical = Critical::riposte, .reach = 2, .angle = 90},
        {.to = "cut", .press = Button::light},
        {.to = "tap", .press = Button::heavy},
        {.to = "parry", .press = Button::skill},
        {.to = "roll", .press = Button::dodge},
        {.to = "guard", .hold = Button::guard},
        {.to = "idle"}};
    set.answers = {{.to = Reaction::parried, .move = "reel"},
                   {.to = Reaction::guard_break, .move = "reel"},
                   {.to = Reaction::riposted, .move = "fall"},
                   {.to = Reaction::death, .move = "fall"}};
    content.move_sets = {set};

    const std::vector<HitShape> shapes{{"grip", "tip", 0.4F},
                                       {.from = "grip", .radius = 0.4F, .hits_walls = true}};
    content.attacks.push_back({.id = 2,
                               .damage = {.stamina = 60, .knockback = 0.3F},
                               .reaction_level = 1,
                               .poise_damage = 30,
                               .repel = 50,
                               .shapes = shapes,
                               .statuses = {3},
                               .hit_stop = 0.05F});
    content.attacks.push_back({.id = 3, .shapes = shapes});
    content.statuses = {{.id = 3, .duration = 0.3F, .build_up = {.amount = 60}, .drain = {0.1F, 9}},
                        {.id = 4, .duration = 0.2F, .rewrites = {{}}}};
    content.weapons = {{.id = 1,
                        .points = {{"grip"}, {"tip", {0, 0, 1.2F}}},
                        .attack = {90, 20},
                        .guard_cut = Elements::all(80),
                        .guard = {.stability = 30, .repel = 20}}};
    content.opponents = {{.id = 1,
                          .approach = 1,
                          .rest_random = 0.1F,
                          .plans = {{.steps = {{Button::light}}}, {.steps = {{Button::guard, {}, 0.3F}}}}}};
    FighterDef fighter{.id = 1, .skeleton = 1, .moves = 1, .hp = 300, .stamina = 60};
    fighter.right.weapon = fighter.left.weapon = 1;
    fighter.defence = Elements::all(60);
    content.fighters = {fighter, fighter};
    content.fighters[1].id = 2;
    content.fighters[1].scale = 1.2F;
    content.fighters[1].super_armour.amount = 50;
}

} // namespace riposte::test
