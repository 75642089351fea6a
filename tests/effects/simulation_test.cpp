#include "effects/studio.hpp"
#include "support/heap.hpp"

#include <set>

namespace riposte::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

constexpr float unit = 3.048F;
constexpr float tick = 1.0F / 30;

class Simulation : public Studio {
protected:
    /// Bursts, streams, blends, spins and bounces, all at random.
    void make_busy() {
        physics({1, 2, 0}) = {.id = 1, .air_friction = 0.5F, .elasticity = 0.5F, .hits_level = true};
        type().initial_count = 40;
        type().creation = stage().creation = Creation::explosion;
        type().explosion = {0.1F, 0.2F, 30};
        stage().creation_rate = 47;
        state().rotation_rate = {-90, 300};
        add_state().duration = {0.1F, 0.9F};
        state().transition = {0.2F, 0.6F};
        add_floor(-1);
    }
    [[nodiscard]] std::vector<float> numbers() const {
        std::vector<float> all;
        for (const Particle& p : particles()) {
            all.insert(all.end(), {p.position.x, p.position.y, p.velocity.z, p.spin, p.frame, p.progress});
        }
        return all;
    }
};

TEST_F(Simulation, StatesAreHeldAndThenBlendedWithoutEasing) {
    add_state() = {.duration = {0.5F, 0.5F},
                   .transition = {9, 9},
                   .scale = {3, 3},
                   .colour_1 = {{0, 0, 1}, 0},
                   .colour_2 = {{0, 0, 1}, 0}};
    state().duration = {0.5F, 0.5F};
    state().scale = {1, 1};
    EXPECT_EQ(after(0.4F).scale, 1);
    const Particle blending = after(0.8F);
    EXPECT_NEAR(blending.scale, 1.6, 1e-4);
    EXPECT_NEAR(blending.progress, 0.3, 1e-4);
    EXPECT_TRUE(near(blending.colour.rgb, {0.7F, 0.7F, 1}));
    EXPECT_NEAR(blending.colour.alpha, 0.7, 1e-4);
    EXPECT_EQ(after(1.9F).scale, 3);
    EXPECT_EQ(count_after(2.1F), 0U) << "the last transition is unused";
}

TEST_F(Simulation, StatesLoopEitherWay) {
    state().duration = {0.1F, 0.1F};
    type().particle_states.resize(3, state());
    stage().duration = {0.1F, 0.1F};
    type().states.resize(3, stage());
    start.attached = true;
    const auto visits = [&](Looping looping) {
        type().states_loop = type().particle_states_loop = looping;
        for (std::size_t i = 0; i < type().states.size(); ++i) {
            type().states[i].scale_multiplier = static_cast<float>(i) * 100;
        }
        std::string order;
        for (play(tick); order.size() < 7 && !particles().empty(); run(0.1F)) {
            EXPECT_NEAR(particles()[0].scale, static_cast<float>(particles()[0].state), 1e-4);
            order += std::to_string(particles()[0].state);
        }
        return order;
    };
    EXPECT_EQ(visits(Looping::none), "012");
    EXPECT_EQ(visits(Looping::repeat), "0120120");
    EXPECT_EQ(visits(Looping::forward_backward), "0121012");
    type().particle_states.resize(1);
    type().states.resize(1);
    EXPECT_EQ(visits(Looping::forward_backward), "0000000");
    stage().duration = state().duration = {};
    EXPECT_EQ(visits(Looping::repeat), "0000000") << "a loop of no length must not hang";
    start.attached = false;
    EXPECT_EQ(visits(Looping::repeat), "") << "a free type does not loop";
    EXPECT_FALSE(effects->is_playing(id));
}

TEST_F(Simulation, ValuesAreDrawnFromTheirRangesAndColoursFromALine) {
    type().initial_count = 200;
    state().scale = {3, 1};
    state().colour_1 = {{0, 1, 0}, 0};
    state().colour_2 = {{1, 0, 1}, 1};
    play();
    Vec3 sum(0);
    int unlike = 0;
    for (const Particle& p : particles()) {
        EXPECT_NEAR(p.scale, 2, 1);
        EXPECT_NEAR(p.colour.rgb.x + p.colour.rgb.y, 1, 0.005);
        unlike += std::abs(p.colour.alpha - p.colour.rgb.x) > 0.1F ? 1 : 0;
        sum += Vec3(p.scale, p.colour.alpha, p.spin / 360);
    }
    EXPECT_TRUE(near(sum / 200.0F, {2, 0.5F, 0.5F}, 0.12F));
    EXPECT_GT(unlike, 120);
    settings.midpoint = true;
    EXPECT_EQ(after(0).scale, 2);
}

TEST_F(Simulation, TypeStatesAndTheEffectsScaleMultiply) {
    state().animation_rate = {4, 4};
    state().rotation_rate = {10, 10};
    stage() = {.duration = {10, 10},
               .scale_multiplier = 100,
               .animation_multiplier = 2,
               .rotation_multiplier = 3,
               .colour_multiplier = {{1, 0.5F, 1}, 0.5F}};
    start.placement.scale = 2;
    start.tint = {{0.25F, 1, 1}, 0.5F};
    const auto measured = [&] {
        const float spin = after(0).spin;
        const Particle p = after(1);
        return Vec3(p.scale, p.frame + 1, std::fmod(p.spin - spin + 360, 360.0F));
    };
    EXPECT_TRUE(near(measured(), {1, 8, 30}, 0.01F));
    type().scales = {.size = true};
    EXPECT_TRUE(near(measured(), {2, 8, 30}, 0.01F));
    type().scales = {.animation_rate = true};
    EXPECT_TRUE(near(measured(), {1, 16, 30}, 0.01F));
    type().scales = {.rotation_rate = true};
    EXPECT_TRUE(near(measured(), {1, 8, 60}, 0.01F));
    EXPECT_EQ(after(0).colour, (Tint{{1, 0.5F, 1}, 0.5F}));
    type().tinted = true;
    EXPECT_EQ(after(0).colour, (Tint{{0.25F, 0.5F, 1}, 0.25F}));
}

TEST_F(Simulation, CountsFollowTheBurstTheRateAndTheLimit) {
    type().initial_count = 5;
    stage().creation_rate = 15;
    start.placement.scale = 1.5F;
    EXPECT_EQ(count_after(0), 5U);
    EXPECT_EQ(count_after(2 * tick), 5U) << "a carry of exactly one yields nothing";
    EXPECT_EQ(count_after(3 * tick), 6U);
    type().scales = {.initial_count = true};
    EXPECT_EQ(count_after(1), 8U + 14);
    type().scales = {.creation_rate = true};
    EXPECT_EQ(count_after(1), 5U + 22);
    type().initial_count = 500;
    stage().creation_rate = 1e6;
    type().creation_limit = 128;
    EXPECT_EQ(count_after(tick), 256U);
    settings.tick_rate = 120;
    EXPECT_EQ(count_after(tick), 256U);
    type().disabled = true;
    EXPECT_EQ(count_after(0), 0U);
    EXPECT_FALSE(effects->is_playing(id));
}

TEST_F(Simulation, TheMinimumCountHurriesATypeAndCreatesNothing) {
    const auto life = [&] {
        for (play(); effects->is_playing(id); effects->step()) {
            EXPECT_LE(effects->count(id), 1U);
        }
        return static_cast<float>(effects->tick()) / settings.tick_rate;
    };
    EXPECT_NEAR(life(), 10, 0.04);
    stage().minimum_count = 1;
    EXPECT_NEAR(life(), 5.2, 0.04);
    settings.tick_rate = 240;
    EXPECT_NEAR(life(), 5.2, 0.06);
    settings.tick_rate = 30;
    type().scales.minimum_count = true;
    start.placement.scale = 2;
    EXPECT_NEAR(life(), 5 * tick, 1e-4); // 3, 0.89, 0.257, 0.067, 0.01 s left.
    content.rules.particles.hurry = 1;
    EXPECT_NEAR(life(), 10, 0.04);
}

TEST_F(Simulation, AnExplosionStartsOnASpheroid) {
    type().initial_count = 100;
    type().creation = Creation::explosion;
    type().explosion = {1, 2, 3};
    start.placement.velocity = {5, 0, 0};
    const auto lowest = [&] {
        play();
        float y = 9;
        for (const Particle& p : particles()) {
            EXPECT_NEAR(length(p.position / Vec3(1, 2, 1)), 1, 1e-4);
            EXPECT_TRUE(near(p.velocity, Vec3(5, 0, 0) + (p.position * 3.0F)));
            EXPECT_TRUE(near(p.axis, normalize(cross({0, 1, 0}, p.position))));
            y = std::min(y, p.position.y);
        }
        return y;
    };
    EXPECT_LT(lowest(), -1.5);
    type().explosion.upper_half = true;
    EXPECT_GE(lowest(), 0);
}

TEST_F(Simulation, AJetFollowsItsMarkerOnlyWhenAttached) {
    type().creation = Creation::jet;
    type().jet = {10, 0.25F};
    start.placement.direction = {0, 0, 7};
    EXPECT_NEAR(length(after(0).velocity), 2.5, 1e-4);
    start.attached = true;
    const Particle p = after(0);
    EXPECT_NEAR(distance(p.velocity, {0, 0, 7.5F}), 2.5, 1e-4);
    EXPECT_TRUE(near(p.axis, normalize(cross({0, 0, 1}, p.velocity))));
    type().jet = {10, 0, true};
    EXPECT_TRUE(near(after(0).axis, {-1, 0, 0}));
    content.rules.particles.jet_axis_is_flipped = true;
    EXPECT_TRUE(near(after(0).axis, {1, 0, 0}));
    type().jet.level_axis = false;
    start.placement.direction = {0.3F, 0.7F, 1.1F};
    EXPECT_EQ(after(0).axis, Vec3(0));
}

TEST_F(Simulation, AnAttachedEffectFollowsItsMarkersAndItsTrigger) {
    type().initial_count = 0;
    stage().creation_rate = 120;
    type().inherited_velocity = 0;
    start.attached = true;
    const auto places = [&](const Placement& placement) {
        play();
        EXPECT_TRUE(effects->move(id, placement));
        run(tick);
        std::set<float> all;
        for (const Particle& p : particles()) {
            all.insert(p.position.x);
        }
        return all;
    };
    EXPECT_THAT(places({.position = {4, 0, 0}, .velocity = {120, 0, 0}}), ElementsAre(1, 2, 3, 4));
    type().fills_path = false;
    EXPECT_THAT(places({{4, 0, 0}}), ElementsAre(4));
    EXPECT_THAT(places({.emitting = false}), ElementsAre());
    stage().creation_rate = 3000;
    const std::array<Marker, 2> markers{{{{5, 0, 0}}, {{6, 0, 0}}}};
    EXPECT_THAT(places({.more_markers = markers}), ElementsAre(0, 5, 6));

    type().in_first_person = false;
    EXPECT_THAT(places({.view = HeldView::first_person}), ElementsAre());
    EXPECT_THAT(places({.view = HeldView::third_person}), ElementsAre(0));
    type().in_third_person = false;
    EXPECT_THAT(places({.view = HeldView::third_person}), ElementsAre());
    EXPECT_THAT(places({}), ElementsAre(0));

    EXPECT_TRUE(effects->stop(id));
    EXPECT_FALSE(effects->move(id, {}));
    run(4);
    EXPECT_NEAR(effects->count(id), 100, 1);
    run(1.1F);
    EXPECT_FALSE(effects->is_playing(id));
}

TEST_F(Simulation, AFreeOriginMovesUnderItsOwnPhysics) {
    stage().creation_rate = 30;
    type().inherited_velocity = 0;
    start.placement.velocity = {3, 0, 0};
    const auto furthest = [&] {
        play(1);
        return std::ranges::max(particles(), {}, [](const Particle& p) { return p.position.x; }).position;
    };
    EXPECT_EQ(furthest(), Vec3(0));
    system().physics = 1;
    EXPECT_TRUE(near(furthest(), {3, -5.042F, 0}, 0.01F));
    content.point_physics[0].hits_level = true;
    add_floor(-1);
    EXPECT_TRUE(near(furthest(), {3, -1, 0}, 0.03F));
    EXPECT_TRUE(collisions.empty());
    content.point_physics[0].air_friction = 1;
    system().radius = 0.001F;
    EXPECT_TRUE(near(furthest(), Vec3(0)));
}

TEST_F(Simulation, DragAndBuoyancyGiveTheKnownFiguresAtAnyRate) {
    physics({2.4F * unit, 0, 0}) = {.id = 1, .density = 0.0005F, .air_friction = 0.2F};
    type().radius = 0.25F * unit;
    stage().radius_multiplier = 2;
    state().radius_multiplier = 3;
    for (const float rate : {30.0F, 60.0F, 90.0F, 1200.0F}) {
        settings.tick_rate = rate;
        EXPECT_TRUE(near(after(tick).position / unit, {0.06126F, 0.00102F, 0}, 2e-5F)) << rate;
        EXPECT_TRUE(near(after(tick).velocity / unit, {1.83795F, 0.03072F, 0}, 1e-4F)) << rate;
        EXPECT_TRUE(near(after(1).position / unit, {0.26152F, 0.11687F, 0}, 1e-4F)) << rate;
        EXPECT_TRUE(near(after(1).velocity / unit, {0.0008F, 0.13111F, 0}, 1e-4F)) << rate;
    }
}

TEST_F(Simulation, AnyAmountOfDragIsTheSameAtAnyRate) {
    weather.wind = {0, 0, 2};
    for (const float friction : {0.0F, 0.001F, 0.05F, 0.34F, 0.36F, 3.0F, 11.0F, 500.0F}) {
        physics({9, 4, 0}).air_friction = friction;
        settings.tick_rate = 30;
        const Vec3 expected = after(2).position;
        for (const float rate : {1.0F, 20.0F, 60.0F, 144.0F}) {
            settings.tick_rate = rate;
            EXPECT_TRUE(near(after(2).position, expected, 0.003F)) << friction << " at " << rate;
        }
    }
    EXPECT_TRUE(near(after(2).position, {0, 0, 4}));
}

TEST_F(Simulation, GravityFollowsDensityAndTheRules) {
    physics().density = 0.0011F;
    EXPECT_EQ(after(1).velocity.y, 0);
    content.rules.particles.air_density = 0.0033F;
    EXPECT_NEAR(after(1).velocity.y, 4.89, 1e-3);
    content.rules.particles.gravity = 2;
    EXPECT_NEAR(after(1).velocity.y, 1, 1e-3);
    physics().no_gravity = true;
    EXPECT_EQ(after(1).velocity.y, 0);
    physics({1000, 0, 0});
    content.rules.particles.first_update = 0.001F;
    EXPECT_NEAR(after(0).position.x, 1, 1e-5);
}

TEST_F(Simulation, ABlendMixesPhysicsEitherWay) {
    add_state();
    physics().density = 1e6;
    EXPECT_NEAR(after(tick).velocity.y, -9.78 * tick * 29 / 30, 1e-4);
    system().mixes_physics_backwards = true;
    EXPECT_NEAR(after(tick).velocity.y, -9.78 * tick / 30, 1e-4);
}

TEST_F(Simulation, WaterComesFromTheWeatherTheLevelOrTheHost) {
    physics() = {.id = 1, .water_friction = 100, .damped_wind = true};
    weather.current = {3, 0, 0};
    const auto expect_water = [&](bool is_water) {
        EXPECT_EQ(after(tick).velocity.x, is_water ? 3 : 0);
        type().dies = {.in_water = true};
        EXPECT_EQ(count_after(tick), is_water ? 0U : 1U);
        type().dies = {.in_air = true};
        EXPECT_EQ(count_after(tick), is_water ? 1U : 0U);
        type().dies = {};
    };
    expect_water(false);
    weather.water_level = 1;
    expect_water(true);
    weather.water_level = -1;
    add_floor(2, {.liquid = Liquid::swamp});
    expect_water(true);
    add_floor(1);
    expect_water(false); // A cave under the lake.
    settings.medium_hook = [](std::span<MediumSample> samples) {
        for (MediumSample& sample : samples) {
            sample.in_water = sample.damped_wind && !sample.simple_wind;
            sample.flow.x = 3;
            sample.outside = sample.position.z > 5;
        }
    };
    expect_water(true);
    physics().simple_wind = true;
    expect_water(false);
    start.placement.position.z = 6;
    EXPECT_EQ(count_after(0), 0U);
    EXPECT_EQ(effects->count(id), 1U) << "it counts until the next update";
}

TEST_F(Simulation, ABounceSplitsTheVelocityAndIsReported) {
    physics({6, -6, 0}) = {.id = 1, .surface_friction = 0.25F, .elasticity = 2, .no_gravity = true};
    add_floor(-0.1F, {.id = 7});
    EXPECT_NEAR(after(tick).position.y, -0.2, 1e-5);
    content.point_physics[0].hits_level = true;
    const Particle p = after(tick);
    EXPECT_TRUE(near(p.velocity, {4.5F, 12, 0}));
    EXPECT_TRUE(near(p.position, {0.175F, 0.11524F, 0}, 0.001F));
    ASSERT_EQ(collisions.size(), 1U);
    EXPECT_EQ(collisions[0].effect, id);
    EXPECT_EQ(collisions[0].contact.material.id, 7);
    EXPECT_TRUE(near(collisions[0].contact.point, {0.1F, -0.1F, 0}, 0.001F));
    EXPECT_TRUE(near(collisions[0].velocity, {6, -6, 0}));

    add_floor(0.1F);
    physics({0, 500, 0});
    EXPECT_NEAR(after(tick).position.y, 0.1 - 0.01524, 0.001);
    EXPECT_EQ(collisions.size(), 3U);
    type().dies.on_ground = true;
    EXPECT_EQ(count_after(tick), 0U);
    EXPECT_TRUE(collisions.at(0).killed);
}

TEST_F(Simulation, WaterIsHitOnlyFromAboveAndObjectsOnlyByTheirFlag) {
    type().dies.on_ground = true;
    const auto hits = [&](float speed) {
        physics({0, speed, 0}).no_gravity = true;
        start.placement.position.y = -speed;
        play(2);
        return collisions.size();
    };
    settings.object_hook = [](std::span<const Sweep> sweeps, std::span<Contact> contacts) {
        contacts[0] = {.fraction = 0.5F, .point = sweeps[0].from, .normal = {0, 1, 0}, .body = {4, 1}};
    };
    weather.water_level = 0.01F;
    EXPECT_EQ(hits(-1), 0U);
    physics().hits_water = true;
    for (int way = 0; way < 2; ++way) {
        EXPECT_EQ(hits(1), 0U);
        EXPECT_EQ(hits(-1), 1U);
        EXPECT_EQ(particles().size(), 1U) << "water is not ground";
        weather = {};
        add_floor(0.01F, {.liquid = Liquid::water});
    }
    physics().hits_objects = true;
    ASSERT_EQ(hits(1), 1U);
    EXPECT_EQ(collisions[0].contact.body.index, 4U);
}

TEST_F(Simulation, NothingFallsThroughTheFloor) {
    make_busy();
    type().initial_count = 1000;
    type().radius = 0;
    state(1).duration = {5, 5};
    play(4);
    EXPECT_GT(collisions.size(), 5000U);
    EXPECT_GE(std::ranges::min(particles(), {}, [](const Particle& p) { return p.position.y; }).position.y,
              -1);
}

TEST_F(Simulation, AnEffectStartsItsParts) {
    EffectDef& effect =
        content.effects.emplace_back(EffectDef{.id = 2, .parts = {{.system = 1}, {.system = 1}}});
    start = {.effect = 2, .placement = {.direction = {1, 0, 0}, .scale = 3}};
    EffectPart& part = effect.parts[1];
    EXPECT_EQ(count_after(0), 2U);
    part.delay = {0.2F, 0.2F};
    EXPECT_EQ(count_after(5 * tick), 1U);
    EXPECT_EQ(count_after(6 * tick), 2U);
    part = {.system = 1, .medium = Medium::water};
    effect.parts[0].medium = Medium::air;
    EXPECT_EQ(count_after(0), 1U);
    weather.water_level = 50;
    EXPECT_EQ(count_after(0), 1U);

    type().scales.size = type().tinted = true;
    part = {.system = 1, .offset = {0, 2, 0}, .speed = {4, 4}, .scale = 100, .tint = {{1, 0, 0}}};
    EXPECT_TRUE(near(after(1).position, {4, 2, 0}));
    EXPECT_NEAR(after(0).scale, 3, 1e-5);
    EXPECT_EQ(after(0).colour.rgb, Vec3(1, 0, 0));
    part = {.system = 1, .aimed = true, .scale = 100, .scales_with_effect = false};
    type().creation = Creation::jet;
    type().jet.speed = 5;
    EXPECT_TRUE(near(after(0).velocity, {5, 0, 0}));
    EXPECT_NEAR(after(0).scale, 1, 1e-5);

    effect.parts.assign(400, {.system = 1, .skip_chance = 0.75F, .speed = {1, 1}, .cone = 60});
    EXPECT_NEAR(static_cast<double>(count_after(0)), 100, 30);
    const auto [least, most] =
        std::ranges::minmax(particles(), {}, [](const Particle& p) { return p.velocity.x; });
    EXPECT_NEAR(least.velocity.x, 0.53, 0.03);
    EXPECT_NEAR(most.velocity.x, 0.97, 0.03);
}

TEST_F(Simulation, TheFrameRateDoesNotChangeTheState) {
    make_busy();
    settings.tick_rate = 60;
    play(1);
    const std::vector<float> expected = numbers();
    for (const int frames : {30, 60, 144}) {
        play();
        for (int frame = 0; frame < frames; ++frame) {
            effects->advance(1.0F / static_cast<float>(frames));
        }
        EXPECT_EQ(effects->tick(), 60U);
        EXPECT_EQ(numbers(), expected) << frames;
    }
    settings.seed = 1;
    play(1);
    EXPECT_NE(numbers(), expected);
}

TEST_F(Simulation, AFullPoolDropsTheNewAndCountsThem) {
    settings.capacity = 100;
    type().initial_count = 80;
    play();
    const EffectId second = effects->start(start).value();
    EXPECT_EQ(effects->count(id), 80U);
    EXPECT_EQ(effects->count(second), 20U);
    EXPECT_EQ(effects->report().dropped, 60U);
    EXPECT_TRUE(effects->remove(id));
    EXPECT_FALSE(effects->remove(id));
    EXPECT_EQ(effects->count(effects->start(start).value()), 80U);
}

TEST_F(Simulation, SeekingGivesWhatPlayingGave) {
    make_busy();
    start.seed = 5;
    play(1);
    const std::vector<float> expected = numbers();
    ASSERT_GT(expected.size(), 100U);
    id = effects->start(start).value();
    for (const float from : {0.0F, 2.0F}) {
        run(from);
        ASSERT_TRUE(effects->seek(id, 1));
        EXPECT_EQ(numbers(), expected);
    }
    EXPECT_FALSE(effects->seek(id, -1));
    EXPECT_TRUE(effects->seek(id, 11));
    EXPECT_FALSE(effects->is_playing(id));
}

TEST_F(Simulation, AWarmTickKeepsNoMoreMemoryAndAParticleTakesAtMost128Bytes) {
    make_busy();
    type().initial_count = 100;
    stage().creation_rate = 0;
    start.seed = 1;
    play();
    const auto bout = [&] {
        while (effects->report().effects < 200) {
            effects->start(start).value();
        }
        EXPECT_LE(effects->report().state_bytes, 128U * effects->report().particles);
        while (effects->report().effects > 0) {
            effects->step();
            EXPECT_LE(effects->draw({}).sprites.size(), effects->report().particles);
        }
    };
    bout();
    const double warm = heap_bytes();
    bout();
    EXPECT_EQ(heap_bytes(), warm);
}

TEST_F(Simulation, EffectsStayOutOfTheCatalogsHash) {
    content.rules.particles.gravity = 1;
    EXPECT_EQ(bake(content)->hash(), bake({})->hash());
}

TEST_F(Simulation, WhatCannotPlayIsRefusedWithItsCause) {
    settings.most_effects = 2;
    play();
    EXPECT_THAT(effects->start({.effect = 9}).error().cause, HasSubstr("no effect 9"));
    EXPECT_THAT(effects->start({.system = 9}).error().cause, HasSubstr("no particle system 9"));
    EXPECT_THAT(effects->start({.system = 1, .placement = {Vec3(NAN)}}).error().cause,
                HasSubstr("out of range"));
    EXPECT_TRUE(effects->start(start));
    EXPECT_THAT(effects->start(start).error().fix, HasSubstr("most_effects"));
    EXPECT_FALSE(effects->set_weather({.wind = Vec3(unlimited)}));
    EXPECT_FALSE(Effects::create(effects->catalog(), {.tick_rate = 0}));
    EXPECT_FALSE(Effects::create(effects->catalog(), {.capacity = 16'000'001}));

    type().states.clear();
    const Catalog catalog = bake(content).value();
    ASSERT_EQ(catalog.warnings().size(), 1U);
    EXPECT_THAT(Effects::create(catalog)->start(start).error().cause, HasSubstr("no type states"));
    state().duration.max = -1;
    EXPECT_EQ(bake(content).error().place, "particle_system 1, types[0].particle_states[0].duration.max");
}

} // namespace
} // namespace riposte::test
