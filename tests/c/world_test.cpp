// The same game is played through C and through C++, and must come out the same.

#include "host.hpp"
#include "support/pack.hpp"

#include <riposte/cues.hpp>
#include <riposte/looks.hpp>

#include <thread>

namespace riposte::test {
namespace {

Vec3 vec(RiposteVec3 v) {
    return {v.x, v.y, v.z};
}

template <class Tag> std::uint64_t bits(Handle<Tag> id) {
    return (std::uint64_t{id.generation} << 32U) | id.index;
}

Catalog cpp_pack() {
    formats::Sources sources;
    or_throw(sources.add_builtin());
    std::vector<Problem> warnings;
    return or_throw(sources.catalog(warnings));
}

/// A knight played by the host, a hollow, and a ball that the pack's bullets are fired at in turn.
class Twins : public testing::Test {
protected:
    Twins() {
        const std::array corners{vec(ground_corners[0]), vec(ground_corners[1]), vec(ground_corners[2])};
        const Mesh mesh = or_throw(Mesh::build({corners, ground_indices, std::array{Material{.id = 7}}}));
        cpp.add_mesh(mesh);
        cpp_effects.add_mesh(mesh);
        ok(riposte_world_add_mesh(world, ground(), nullptr));
        ok(riposte_effects_add_mesh(effects, ground(), nullptr));

        const RiposteDefId brain = find("opponent", "hollow");
        const RiposteFighterSpawn first{.fighter = find("fighter", "knight"), .team = 1};
        const RiposteFighterSpawn second{find("fighter", "hollow"), {0, 0, 3}, {0, 0, -1}, 2, 0, &brain};
        knight = or_throw(cpp.add_fighter({.fighter = first.fighter, .team = 1}));
        hollow = or_throw(cpp.add_fighter({second.fighter, {0, 0, 3}, {0, 0, -1}, 2, 1, brain}));
        ball =
            or_throw(cpp.add_body({.shapes = {Shape::sphere({}, 1)}, .pose = {{60, 1, 8}}, .user_data = 42}));
        EXPECT_EQ(get<RiposteBodyId>(riposte_fighter_add, world, &first), bits(knight));
        EXPECT_EQ(get<RiposteBodyId>(riposte_fighter_add, world, &second), bits(hollow));
        EXPECT_EQ(add_ball(world, {60, 1, 8}), bits(ball));
    }

    void step() {
        const std::uint64_t tick = cpp.tick();
        const bool strikes = tick % 90 == 0;
        cpp.set_input(
            knight, {{0, 0, 0.5F}, bit(Button::guard), bit(strikes ? Button::light : Button::none), hollow});
        const RiposteInput input{{0, 0, 0.5F},
                                 RIPOSTE_BUTTON_GUARD,
                                 static_cast<std::uint16_t>(strikes ? RIPOSTE_BUTTON_LIGHT : 0),
                                 bits(hollow)};
        ok(riposte_fighter_set_input(world, bits(knight), &input));

        const RipostePose pose{{60, 1, 8 + (static_cast<float>(tick) / 100)}};
        cpp.move_body(ball, {vec(pose.position)});
        ok(riposte_body_move(world, bits(ball), &pose));

        if (const auto& bullets = catalog.content().bullets; tick % 4 == 0) {
            const RiposteShot shot{.bullet = bullets[(tick / 4) % bullets.size()].id,
                                   .muzzle = {{60, 1.4F, 0}, {0, 0, 1}},
                                   .target = bits(ball)};
            const Volley volley = or_throw(cpp.fire({shot.bullet, {{60, 1.4F, 0}, {0, 0, 1}}, {}, {}, ball}));
            EXPECT_EQ(get<RiposteVolley>(riposte_fire, world, &shot).count, volley.bullets.size());
        }
        EXPECT_EQ(get<RiposteStepReport>(riposte_world_step, world).live, cpp.step().live);
    }

    void play(int ticks) {
        while (ticks-- > 0) {
            step();
        }
    }

    /// Compares the lists of one step by `key`, and returns their length.
    template <class CEvent, class Call, class Event, class CKey, class Key>
    std::size_t compare(Call call, const std::vector<Event>& expected, CKey c_key, Key key) {
        EXPECT_TRUE(std::ranges::equal(get_all<CEvent>(call, world), expected, {}, c_key, key))
            << typeid(Event).name();
        return expected.size();
    }

    Catalog catalog = cpp_pack();
    World cpp = or_throw(World::create(catalog, {.seed = 3}));
    Effects cpp_effects = or_throw(Effects::create(catalog));
    RiposteWorldSettings settings{.seed = 3};
    CWorld world{riposte_world_create, pack(), &settings};
    CEffects effects{riposte_effects_create, pack(), nullptr};
    BodyId knight, hollow, ball;
};

TEST_F(Twins, HaveTheSameHashAndEvents) {
    std::array<std::size_t, 7> seen{};
    for (int tick = 0; tick < 400 && !HasFailure(); ++tick) {
        step();
        ASSERT_EQ(get<std::uint64_t>(riposte_world_hash, world), cpp.hash()) << tick;
        const Events& events = cpp.events();
        seen[0] += compare<RiposteHitEvent>(
            riposte_hit_events, events.hits,
            [](auto& e) {
                return std::tuple(vec(e.point), vec(e.normal), e.victim, e.damage.total, e.surface.id);
            },
            [](auto& e) {
                return std::tuple(e.point, e.normal, bits(e.victim), e.damage.total(), e.surface.id);
            });
        seen[1] += compare<RiposteSpawnEvent>(
            riposte_spawn_events, events.spawns,
            [](auto& e) { return std::tuple(e.bullet, e.parent, e.kind); },
            [](auto& e) { return std::tuple(bits(e.bullet), bits(e.parent), e.kind); });
        seen[2] += compare<RiposteEndEvent>(
            riposte_end_events, events.ends,
            [](auto& e) { return std::tuple(e.time, e.path, e.reason == RIPOSTE_END_LEVEL); },
            [](auto& e) { return std::tuple(e.time, e.path, e.reason == EndReason::level); });
        seen[3] += compare<RiposteCueEvent>(
            riposte_cue_events, events.cues, [](auto& e) { return std::tuple(e.cue, vec(e.direction)); },
            [](auto& e) { return std::tuple(e.cue, e.direction); });
        seen[4] += compare<RiposteStickEvent>(
            riposte_stick_events, events.sticks, [](auto& e) { return std::tuple(e.body, vec(e.position)); },
            [](auto& e) { return std::tuple(bits(e.body), e.position); });
        seen[5] += compare<RiposteStrikeEvent>(
            riposte_strike_events, events.strikes,
            [](auto& e) {
                return std::tuple(e.attacker, e.victim, e.hp_left, e.outcome == RIPOSTE_OUTCOME_HIT);
            },
            [](auto& e) {
                return std::tuple(bits(e.attacker), bits(e.victim), e.hp_left, e.outcome == Outcome::hit);
            });
        seen[6] += compare<RiposteFighterEvent>(
            riposte_fighter_events, events.fighters,
            [](auto& e) { return std::tuple(e.fighter, e.id, e.value); },
            [](auto& e) { return std::tuple(bits(e.fighter), e.id, e.value); });
    }
    EXPECT_THAT(seen, testing::Each(testing::Gt(0U)));
}

TEST_F(Twins, ShowTheSameBulletsAndFighters) {
    play(130);
    std::uint32_t seen = 0;
    for (const RiposteBulletBatch& batch : get_all<RiposteBulletBatch>(riposte_bullets, world)) {
        for (std::uint32_t i = 0; i < batch.count; ++i, ++seen) {
            const BulletState expected = cpp.bullet(cpp.bullet_at(batch.indices[i])).value();
            const auto id = get<RiposteBulletId>(riposte_bullet_at, world, batch.indices[i]);
            EXPECT_EQ(Vec3(batch.position.x[i], batch.position.y[i], batch.position.z[i]), expected.position);
            EXPECT_EQ(vec(get<RiposteBulletState>(riposte_bullet_state, world, id).velocity),
                      expected.velocity);
        }
    }
    EXPECT_GT(seen, 0U);
    EXPECT_EQ(seen, cpp.bullet_count());

    const auto state = get<RiposteFighterState>(riposte_fighter_state, world, bits(hollow));
    EXPECT_EQ(state.move, cpp.fighter(hollow)->move);
    EXPECT_EQ(state.vitals.hp, cpp.fighter(hollow)->vitals.hp);
    Figure expected;
    cpp.figure(knight, expected);
    const auto figure = get<RiposteFigure>(riposte_fighter_figure, world, bits(knight));
    ASSERT_EQ(figure.bone_count, expected.bones.size());
    EXPECT_EQ(figure.bones[4].rotation.w, expected.bones[4].rotation.w);
    EXPECT_EQ(vec(figure.points[0][1]), expected.points[0][1]);
    EXPECT_EQ(get<RiposteBodyId>(riposte_fighter_nearest_enemy, world, bits(hollow), 50.0F), bits(knight));
}

TEST_F(Twins, TakeTheSameChanges) {
    play(1);
    const RiposteVec3 up{0, 9, 0};
    const std::uint16_t team = 4;
    const RiposteSteering steering{.velocity = &up, .team = &team};
    const BulletId bullet = cpp.bullet_at(cpp.bullets()[0].indices[0]);
    cpp.steer(bullet, {.velocity = vec(up), .team = team});
    ok(riposte_bullet_steer(world, bits(bullet), &steering));
    const RiposteVitals vitals{50, 5, 20};
    cpp.set_vitals(knight, {50, 5, 20});
    ok(riposte_fighter_set_vitals(world, bits(knight), &vitals));
    cpp.add_status(hollow, find("status", "slow"));
    ok(riposte_fighter_add_status(world, bits(hollow), find("status", "slow")));
    EXPECT_TRUE(get<bool>(riposte_fighter_has_status, world, bits(hollow), find("status", "slow")));
    cpp.set_opponent(hollow, no_def);
    ok(riposte_fighter_set_opponent(world, bits(hollow), RIPOSTE_NO_DEF));
    const RipostePose turned{{5, 0, 0}, riposte_rotation_about({0, 1, 0}, 70)};
    cpp.teleport_body(hollow, {{5, 0, 0}, rotation_about({0, 1, 0}, 70)});
    ok(riposte_body_teleport(world, bits(hollow), &turned));
    cpp.pose_fighter(knight, std::vector<Pose>(12));
    ok(riposte_fighter_pose_bones(world, bits(knight), std::vector<RipostePose>(12).data(), 12));
    const RiposteShape bigger{.radius = 2};
    cpp.pose_shapes(ball, std::array{Shape::sphere({}, 2)});
    ok(riposte_body_pose_shapes(world, bits(ball), &bigger, 1));
    play(20);
    EXPECT_EQ(get<std::uint64_t>(riposte_world_hash, world), cpp.hash());
}

TEST_F(Twins, ReadEachOthersSnapshots) {
    play(50);
    Snapshot saved;
    cpp.save(saved);
    const std::uint64_t then = cpp.hash();
    play(50);
    ok(riposte_world_restore(world,
                             CSnapshot(riposte_snapshot_create, saved.bytes.data(), saved.bytes.size())));
    EXPECT_EQ(get<std::uint64_t>(riposte_world_hash, world), then);

    const CSnapshot snapshot(riposte_snapshot_create, saved.bytes.data(), saved.bytes.size() / 2);
    EXPECT_THAT(riposte_world_restore(world, snapshot), is_refused(RIPOSTE_ERROR_INVALID, "snapshot"));
    ok(riposte_world_save(world, snapshot));
    const void* bytes = nullptr;
    std::size_t size = 0;
    ok(riposte_snapshot_bytes(snapshot, &bytes, &size));
    saved.bytes.assign(static_cast<const std::byte*>(bytes), static_cast<const std::byte*>(bytes) + size);
    or_throw(cpp.restore(saved));
    EXPECT_EQ(cpp.hash(), then);
}

TEST_F(Twins, DrawTheSameSprites) {
    CuePlayer cues;
    for (int tick = 0; tick < 200; ++tick) {
        step();
        cues.play(cpp, cpp_effects);
        cpp_effects.step();
        ok(riposte_effects_play_cues(effects, world));
        ok(riposte_effects_step(effects));
    }
    const SpriteBuffer expected = cpp_effects.draw({.position = {60, 2, 40}});
    const RiposteViewpoint eye{.position = {60, 2, 40}};
    const auto drawn = get<RiposteSprites>(riposte_effects_draw, effects, &eye);
    ASSERT_GT(drawn.count, 10U);
    ASSERT_EQ(drawn.count, expected.sprites.size());
    for (std::size_t i = 0; i < drawn.count; ++i) {
        const RiposteSprite& sprite = drawn.sprites[i];
        EXPECT_EQ(vec(sprite.y_axis), expected.sprites[i].y_axis);
        EXPECT_EQ(drawn.frames[sprite.frame].x[1], expected.frames[expected.sprites[i].frame].x[1]);
        EXPECT_EQ(BlendFunction{drawn.looks[sprite.look].blend}, expected.looks[sprite.look].state->blend);
    }
    EXPECT_EQ(get_all<RiposteParticle>(riposte_effects_particles, effects, RiposteEffectId{0}).size(),
              cpp_effects.report().particles);
}

TEST_F(Twins, FireAndDrawTheSamePatterns) {
    const Vec3 muzzle(60, 1.4F, 4);
    const RiposteViewBox view{{40, -5, -20}, {80, 20, 20}};
    cpp.set_view(ViewBox{vec(view.min), vec(view.max)});
    ok(riposte_world_set_view(world, &view));
    cpp.set_graze(ball, 1);
    ok(riposte_body_set_graze(world, bits(ball), 1));
    ASSERT_FALSE(catalog.content().patterns.empty());
    for (const PatternDef& pattern : catalog.content().patterns) {
        const RiposteShot shot{.muzzle = {{60, 1.4F, 4}, {0, 0, 1}}, .target = bits(ball), .spin = 5};
        const CastId cast =
            or_throw(cpp.fire({.muzzle = {muzzle}, .target = ball, .pattern = pattern.id, .spin = 5})).cast;
        EXPECT_EQ(CastId{get<RiposteVolley>(riposte_fire_pattern, world, pattern.id, &shot).cast}, cast);
    }
    std::size_t grazes = 0;
    for (int tick = 0; tick < 90; ++tick) {
        step();
        grazes += compare<RiposteGrazeEvent>(
            riposte_graze_events, cpp.events().grazes, [](auto& e) { return std::tuple(e.bullet, e.body); },
            [](auto& e) { return std::tuple(bits(e.bullet), bits(e.body)); });
        compare<RiposteBeam>(
            riposte_beams, std::vector(cpp.beams().begin(), cpp.beams().end()),
            [](auto& e) { return vec(e.to); }, [](auto& e) { return e.to; });
    }
    EXPECT_GT(grazes, 0U);
    EXPECT_EQ(get<std::uint64_t>(riposte_world_hash, world), cpp.hash());

    const auto looks = get_all<RiposteLooks>(riposte_bullet_looks, world);
    ASSERT_EQ(looks.size(), cpp.bullets().size());
    const auto expected = std::make_unique<BulletLooks>();
    for (std::size_t i = 0; i < looks.size(); ++i) {
        expected->fill(cpp, cpp.bullets()[i]);
        EXPECT_EQ(looks[i].direction.z[0], expected->direction[2][0]);
        EXPECT_EQ(looks[i].colour[1][0], expected->colour[1][0]);
    }

    const float radius = 3;
    const RiposteBulletFilter near{.centre = {60, 1.4F, 4}, .radius = &radius};
    const std::size_t found = get_all<RiposteBulletId>(riposte_bullets_find, world, &near).size();
    EXPECT_GT(found, 0U);
    EXPECT_EQ(cpp.clear_bullets({.centre = muzzle, .radius = radius}), found);
    EXPECT_EQ(get<std::uint32_t>(riposte_bullets_clear, world, &near), found);
}

TEST(CPatternTest, ASpawnPointWaitsForItsSignalAndItsBulletsForTheirLaunch) {
    const CCatalog catalog(riposte_bake, load_toml(R"(
        format = 1
        [[bullet]]
        name = "pellet"
        flight.speed = 6
        look.trail.time = 0.2
        [[pattern]]
        name = "ring"
        bullets = ["pellet"]
        figure = "circle"
        count = 8
        cooldown.stasis = true
    )"));
    const RiposteWorldSettings flat{.planar = true};
    const CWorld world(riposte_world_create, catalog, &flat);
    const auto live_after_steps = [&] {
        for (int i = 0; i < 10; ++i) {
            ok(riposte_world_step(world, nullptr));
            ok(riposte_world_record_trails(world));
        }
        return get_all<RiposteBulletId>(riposte_bullets_find, world, nullptr);
    };
    const RiposteShot shot{.muzzle = {.direction = {1, 0, 0}}, .start = {.signal = "go"}};
    const RiposteCastId cast =
        get<RiposteVolley>(riposte_fire_pattern, world, riposte_id_from_name("ring"), &shot).cast;
    EXPECT_TRUE(live_after_steps().empty());
    EXPECT_TRUE(get<bool>(riposte_is_firing, world, cast));

    const RiposteMuzzle moved{{10, 0, 0}, {1, 0, 0}};
    const RiposteSpawnPointChange change{.muzzle = &moved};
    ok(riposte_spawn_point_change(world, cast, &change));
    ok(riposte_bullets_signal(world, "go", nullptr, nullptr));
    const auto ring = live_after_steps();
    ASSERT_EQ(ring.size(), 8U);
    const RiposteBulletId first = ring[0];
    EXPECT_EQ(get<RiposteBulletState>(riposte_bullet_state, world, first).phase, RIPOSTE_PHASE_SPAWNED);

    ok(riposte_bullet_set_in_group(world, first, "chosen", true));
    EXPECT_TRUE(get<bool>(riposte_bullet_is_in_group, world, first, "chosen"));
    const RiposteBulletFilter chosen{.group = "chosen"};
    EXPECT_EQ(get<std::uint32_t>(riposte_bullets_launch, world, &chosen), 1U);
    live_after_steps();
    const auto state = get<RiposteBulletState>(riposte_bullet_state, world, first);
    EXPECT_NEAR(distance(vec(state.position), Vec3(10, 0, 0)), 1, 0.11);
    EXPECT_NE(get_all<RiposteLooks>(riposte_bullet_looks, world)[0].trails, nullptr);
    EXPECT_THAT(riposte_spawn_point_change(world, cast + 1, &change),
                is_refused(RIPOSTE_ERROR_STALE, "gone"));
}

TEST(CEffectsTest, AnAttachedEffectFollowsItsHostAndItsMediumUntilItIsRemoved) {
    bool outside = false;
    const auto medium = [](void* user, RiposteMediumSample* samples, std::size_t count) {
        for (RiposteMediumSample& sample : std::span(samples, count)) {
            sample.outside = *static_cast<bool*>(user);
        }
    };
    const RiposteEffectsSettings settings{.medium_hook = medium, .user = &outside};
    const CEffects effects(riposte_effects_create, pack(), &settings);
    const RiposteEffectStart start{.effect = find("effect", "smoke"), .attached = true};
    const auto smoke = get<RiposteEffectId>(riposte_effect_start, effects, &start);
    const RipostePlacement far{.position = {100, 0, 0}};
    ok(riposte_effect_move(effects, smoke, &far));
    ok(riposte_effects_advance(effects, 1.0));
    EXPECT_NEAR(get_all<RiposteParticle>(riposte_effects_particles, effects, smoke).back().position.x, 100,
                2);

    const auto before = get<std::uint32_t>(riposte_effect_count, effects, smoke);
    outside = true;
    ok(riposte_effects_advance(effects, 0.1));
    EXPECT_LT(get<std::uint32_t>(riposte_effect_count, effects, smoke), before / 2);
    ok(riposte_effect_remove(effects, smoke));
    EXPECT_THAT(riposte_effect_stop(effects, smoke), is_refused(RIPOSTE_ERROR_STALE, "gone"));
}

TEST(CWorldTest, SweepsMeetMeshesBodiesAndTheHostsOwnLevel) {
    const auto ceiling = [](void* /*user*/, const RiposteSweep* sweeps, RiposteContact* contacts,
                            std::size_t count) {
        for (std::size_t i = 0; i < count; ++i) {
            contacts[i] = {
                .touched = sweeps[i].to.y > 8, .fraction = 0.75F, .normal = {0, -1, 0}, .material = {9}};
        }
    };
    const RiposteWorldSettings settings{.level_hook = ceiling};
    const CWorld world(riposte_world_create, pack(), &settings);
    ok(riposte_world_add_mesh(world, ground(), nullptr));
    const RiposteBodyId ball = add_ball(world, {5, 2, 0});
    const std::array<RiposteSweep, 4> sweeps{
        {{{0, 2, 0}, {0, -2, 0}}, {{0, 2, 0}, {0, 10, 0}}, {{0, 2, 0}, {8, 2, 0}}, {{0, 2, 0}, {0, 2, 8}}}};
    std::array<RiposteContact, 4> contacts{};
    ok(riposte_world_sweep(world, sweeps.data(), contacts.data(), 4, nullptr));
    EXPECT_EQ(contacts[0].material.id, 7);
    EXPECT_EQ(contacts[1].material.id, 9);
    EXPECT_NEAR(contacts[2].fraction, 0.5, 1e-3);
    EXPECT_EQ(get<std::uint64_t>(riposte_body_user_data, world, contacts[2].body), 42U);
    EXPECT_FALSE(contacts[3].touched);
    const RiposteBodyFilter filter{.spared_body = ball};
    ok(riposte_world_sweep(world, &sweeps[2], contacts.data(), 1, &filter));
    EXPECT_FALSE(contacts[0].touched);
}

TEST(CWorldTest, ARollbackRepeatsAHitButItIsFreshOnlyOnce) {
    const RiposteWorldSettings settings{.gathers_fresh_events = true};
    const CWorld world(riposte_world_create, pack(), &settings);
    const RiposteBodyId body = add_ball(world, {0, 9, 3});
    const RiposteShape hanging{.a = {0, -9, 0}, .radius = 1};
    const RiposteBodyDef taller{.shapes = &hanging, .shape_count = 1, .pose = {{0, 9, 3}}};
    ok(riposte_body_change(world, body, &taller));
    const RiposteShot shot{.bullet = find("bullet", "Wisp Dart"), .muzzle = {.direction = {0, 0, 1}}};
    ok(riposte_fire(world, &shot, nullptr));
    const CCheckpoint checkpoint(riposte_checkpoint_create);
    ok(riposte_world_save_checkpoint(world, checkpoint));
    for (const bool is_replay : {false, true}) {
        ok(riposte_world_restore_checkpoint(world, checkpoint));
        std::size_t hits = 0;
        for (int tick = 0; tick < 30; ++tick) {
            EXPECT_EQ(get<RiposteStepReport>(riposte_world_step, world).is_replayed, is_replay);
            hits += get_all<RiposteHitEvent>(riposte_hit_events, world).size();
        }
        ok(riposte_world_take_fresh_events(world));
        EXPECT_EQ(hits, 1U);
        EXPECT_EQ(get_all<RiposteHitEvent>(riposte_hit_events, world).size(), is_replay ? 0U : 1U);
    }
}

TEST(CWorldTest, TheHostsThreadsChangeNothing) {
    const auto on_threads = [](void* user, std::uint32_t count, void (*job)(void*, std::uint32_t),
                               void* jobs) {
        *static_cast<std::uint32_t*>(user) = count;
        std::vector<std::jthread> threads;
        threads.reserve(count);
        for (std::uint32_t i = 0; i < count; ++i) {
            threads.emplace_back(job, jobs, i);
        }
    };
    const auto hash_with = [](const RiposteWorldSettings& settings) {
        const CWorld world(riposte_world_create, pack(), &settings);
        const RiposteShot shot{.bullet = find("bullet", "Wisp Dart"), .muzzle = {.direction = {0, 0, 1}}};
        for (int i = 0; i < 10'000; ++i) {
            ok(riposte_fire(world, &shot, nullptr));
        }
        ok(riposte_world_step(world, nullptr));
        return get<std::uint64_t>(riposte_world_hash, world);
    };
    std::uint32_t jobs = 0;
    EXPECT_EQ(hash_with({.parallel_for = on_threads, .jobs = 2, .user = &jobs}), hash_with({}));
    EXPECT_EQ(jobs, 2U);
}

} // namespace
} // namespace riposte::test
