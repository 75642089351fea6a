#include "effects/studio.hpp"

#include <hwy/targets.h>

#include <numbers>
#include <set>

namespace riposte::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

constexpr float tick = 1.0F / 30;
constexpr float pi = std::numbers::pi_v<float>;

/// Seen from 10 m along +Z. The sheet is 64 x 32 texels, with a sequence of 8 frames and then one of 4.
class Sprites : public Studio {
protected:
    Sprites() {
        content.sprite_sheets.push_back(
            {.id = 1,
             .sequences = {{.columns = 4, .rows = 2}, {.columns = 4}},
             .images = {{64, 32, std::vector<std::uint8_t>(std::size_t{64} * 32 * 4, 9)}}});
        state().sheet = 1;
        state().scale = {2, 2};
    }

    std::vector<Sprite> draw(float seconds = 0) {
        play(seconds);
        buffer = effects->draw(camera);
        return {buffer.sprites.begin(), buffer.sprites.end()};
    }
    std::vector<int> fades(float seconds = 0) {
        std::vector<int> all;
        for (const Sprite& sprite : draw(seconds)) {
            all.push_back(sprite.colour[3]);
        }
        return all;
    }
    SpriteFrame frame() {
        const std::uint32_t index = draw().at(0).frame;
        return buffer.frames[index];
    }
    /// The particle spins about this level axis.
    void set_axis(Vec3 axis) {
        type().creation = Creation::jet;
        type().jet.level_axis = true;
        start.placement.velocity = cross({0, 1, 0}, axis);
    }
    /// In radians.
    [[nodiscard]] float spin() const { return particles().at(0).spin * pi / 180; }

    static constexpr std::uint32_t first_side = 1;
    static constexpr std::uint32_t first_end = 9;
    Viewpoint camera{{0, 0, 10}};
    SpriteBuffer buffer;
};

TEST_F(Sprites, ASimpleSpriteFacesTheCameraAtItsSpin) {
    state().colour_1 = state().colour_2 = {{1, 0.2F, 0}, 0.4F};
    start.placement.position = {1, 2, 3};
    for (settings.seed = 0; settings.seed < 30; ++settings.seed) {
        const Sprite sprite = draw().at(0);
        EXPECT_EQ(sprite.position, Vec3(1, 2, 3));
        EXPECT_TRUE(near(sprite.x_axis, Vec3(std::cos(spin()), std::sin(spin()), 0) * 2.0F, 1e-4F));
        EXPECT_TRUE(near(sprite.y_axis, Vec3(-std::sin(spin()), std::cos(spin()), 0) * 2.0F, 1e-4F));
        EXPECT_THAT(sprite.colour, ElementsAre(255, 51, 0, 102));
    }
    state().scale = {};
    EXPECT_NEAR(length(draw().at(0).x_axis), 0.007, 1e-6) << "a texel is a pixel";
}

TEST_F(Sprites, FramesAreCutFromTheSheet) {
    SpriteSheetDef& sheet = content.sprite_sheets[0];
    sheet.sequences[1] = {.frames = {{0, 0.5F, 1, 0.25F, 0.75F, 0.25F, 1}}};
    state().sequence = 1;
    EXPECT_THAT(frame().u, ElementsAre(0.5, 1));
    EXPECT_THAT(frame().v, ElementsAre(0.25, 0.75));
    EXPECT_THAT(frame().x, ElementsAre(-8, 24));
    EXPECT_THAT(frame().y, ElementsAre(16, 0));
    EXPECT_THAT(buffer.frames[first_side + 5].u, ElementsAre(0.25, 0.5));
    EXPECT_THAT(buffer.frames[first_side + 5].v, ElementsAre(0.5, 1));
    sheet.stretched_square = true;
    EXPECT_THAT(frame().y, ElementsAre(32, 0));

    sheet.sequences.clear();
    EXPECT_EQ(frame().image->width, 32U) << "the plain sprite";
    EXPECT_THAT(effects->catalog().warnings()[0].cause, HasSubstr("no frames in sequence 1"));
    state().sequence = 0;
    EXPECT_THAT(frame().x, ElementsAre(-32, 32));
    sheet.images[0].texels.pop_back();
    EXPECT_THAT(bake(content).error().cause, HasSubstr("do not fill"));
    sheet.images[0].texels.clear();
    content.rules.particles.plain_sprite_texels = 10;
    EXPECT_THAT(frame().x, ElementsAre(-5, 5));
}

TEST_F(Sprites, AnimationStartsAtFrameZeroAndStillsPickAtRandom) {
    state().animation_rate = {10, 10};
    EXPECT_EQ(draw(tick).at(0).frame, first_side);
    EXPECT_EQ(draw(19 * tick).at(0).frame, first_side + 5);
    EXPECT_EQ(draw(34 * tick).at(0).frame, first_side + 2);
    state().animation_rate = {-10, -10};
    EXPECT_EQ(draw(4 * tick).at(0).frame, first_side + 6);
    state().animation_rate = {};
    type().initial_count = 100;
    std::set<std::uint32_t> frames;
    for (const Sprite& sprite : draw()) {
        frames.insert(sprite.frame);
    }
    EXPECT_THAT(frames, ElementsAre(1, 2, 3, 4, 5, 6, 7, 8));
}

TEST_F(Sprites, AlphaLightAndFogGoWhereTheBlendFunctionSays) {
    state().colour_1.alpha = state().colour_2.alpha = 0.2F;
    start.light = {0.4F, 1, 1};
    EXPECT_THAT(draw().at(0).colour, ElementsAre(102, 255, 255, 51));
    start.attached = true;
    EXPECT_THAT(draw().at(0).colour, ElementsAre(255, 255, 255, 51));
    start.attached = false;
    state().blend = BlendFunction::add;
    EXPECT_THAT(draw().at(0).colour, ElementsAre(255, 255, 255, 255));
    camera.fog_start = 8;
    camera.fog_end = 13;
    EXPECT_THAT(fades(), ElementsAre(153));
    state().nonlinear_tint = true;
    EXPECT_THAT(fades(), ElementsAre(31));
}

TEST_F(Sprites, StatesCrossFadeOnlyIfTheyAreShadedDifferently) {
    const ParticleState same = add_state();
    EXPECT_THAT(fades(0.2F), ElementsAre(255));
    state(1).sheet = {};
    EXPECT_THAT(fades(0.2F), ElementsAre(255)) << "the picture is not compared";
    state(1) = same;
    state(1).sequence = 1;
    EXPECT_THAT(fades(0.2F), ElementsAre(204, 51));
    state(1) = same;
    state(1).sampling.clamp_v = true;
    EXPECT_THAT(fades(0.2F), ElementsAre(204, 51));
    state(1) = same;
    state(1).blend = BlendFunction::max;
    const std::vector<Sprite> both = draw(0.2F);
    EXPECT_EQ(buffer.looks[both.at(1).look].state->blend, BlendFunction::max);
    EXPECT_NEAR(both[1].position.z, 0.003048, 1e-6);
    EXPECT_THAT(fades(1.5F), ElementsAre(255));
    content.rules.particles.cross_fades_alike_states = true;
    EXPECT_THAT(fades(0.2F), ElementsAre(255));
    state(1) = same;
    EXPECT_THAT(fades(0.2F), ElementsAre(204, 51));
}

TEST_F(Sprites, ARotationalSpriteMixesItsEndAndSideViews) {
    type().sprite_mode = SpriteMode::rotational;
    const auto is_mirrored = [](const Sprite& sprite) { return cross(sprite.x_axis, sprite.y_axis).z < 0; };
    EXPECT_THAT(fades(), ElementsAre(255)) << "no axis: end on";
    set_axis({0, 0, -1});
    EXPECT_TRUE(is_mirrored(draw().at(0)));
    set_axis({0, 0, 1});
    EXPECT_FALSE(is_mirrored(draw().at(0)));
    set_axis({-1, 0, 0});
    EXPECT_THAT(fades(), ElementsAre(255));
    set_axis({-1, 0, 1});
    EXPECT_THAT(fades(), ElementsAre(64, 191));
    for (settings.seed = 0; settings.seed < 20; ++settings.seed) {
        type().animates_sideways = false;
        const std::vector<Sprite> both = draw();
        const auto still = static_cast<std::uint32_t>(particles()[0].frame);
        const auto by_spin = [&](float frames) {
            return static_cast<std::uint32_t>(std::lround(frames * spin() / 2 / pi));
        };
        EXPECT_EQ(both.at(0).frame, first_end + (still % 4));
        EXPECT_EQ(both.at(1).frame, first_side + (by_spin(8) % 8));
        EXPECT_TRUE(near(both[1].x_axis, {-2, 0, 0}));

        type().animates_sideways = true;
        const Sprite end = draw().at(0);
        EXPECT_TRUE(near(end.x_axis, {2, 0, 0}));
        EXPECT_EQ(end.frame, first_end + ((still + by_spin(4)) % 4));
        set_axis({-1, 0, -1});
        EXPECT_EQ(draw().at(0).frame, first_end + ((4 - still) % 4));
        set_axis({-1, 0, 1});
    }
    state().sequence = 1;
    EXPECT_THAT(fades(), ElementsAre(255));
    EXPECT_THAT(effects->catalog().warnings()[0].fix, HasSubstr("simple mode"));
}

TEST_F(Sprites, OrientationsLayTheQuadAndFadeItByItsAngle) {
    const Vec3 axis(0.8F, 0, 0.6F);
    set_axis(axis);
    const auto unspun = [&] {
        const Sprite sprite = draw().at(0);
        return (sprite.x_axis * std::cos(spin()) - sprite.y_axis * std::sin(spin())) / 2.0F;
    };
    state().fade = FadeMode::when_parallel;
    EXPECT_THAT(fades(), ElementsAre(255));
    type().orientation = Orientation::along_axis;
    EXPECT_TRUE(near(unspun(), axis));
    EXPECT_THAT(fades(), ElementsAre(51));
    state().fade = FadeMode::when_perpendicular;
    EXPECT_THAT(fades(), ElementsAre(204));
    type().orientation = Orientation::across_axis;
    EXPECT_TRUE(near(unspun(), cross(axis, {0, 1, 0})));
    EXPECT_THAT(fades(), ElementsAre(153));
    type().orientation = Orientation::along_velocity;
    EXPECT_TRUE(near(draw().at(0).x_axis, start.placement.velocity * 2.0F));
}

TEST_F(Sprites, ALookHasItsSecondaryMap) {
    draw();
    EXPECT_EQ(buffer.looks[0].secondary, nullptr);
    state().secondary = {.sheet = 1, .zsprite_radius = 2};
    state().radius_multiplier = 3;
    draw(1);
    EXPECT_EQ(buffer.looks[0].secondary->width, 64U);
    EXPECT_EQ(buffer.looks[0].zsprite_radius, 6);
    EXPECT_EQ(buffer.seconds, 1);
}

TEST_F(Sprites, TheyMoveOnBetweenSteps) {
    start.placement.velocity = {3, 0, 0};
    play();
    for (int frame = 1; frame < 20; ++frame) {
        effects->advance(0.007);
        EXPECT_NEAR(effects->draw(camera).sprites[0].position.x, 0.021 * frame, 1e-5);
    }
}

TEST_F(Sprites, TheyAreSortedFarToNearWithTheirBias) {
    type().initial_count = 3000;
    type().creation = Creation::explosion;
    type().explosion = {20, 20};
    system().types.push_back(type());
    state().sort_bias = true;
    content.rules.particles.sort_bias = 2;
    const std::vector<Sprite> sorted = draw();
    const auto nearness = [](const Sprite& sprite) {
        return sprite.position.z - 10 + (sprite.look == 0 ? 2.0F : 0.0F);
    };
    std::vector<Sprite> expected;
    std::ranges::copy(effects->draw(camera, SpriteOrder::unsorted).sprites, std::back_inserter(expected));
    ASSERT_EQ(expected.size(), 6000U);
    std::ranges::stable_sort(expected, {}, nearness);
    EXPECT_TRUE(std::ranges::equal(sorted, expected, {}, &Sprite::position, &Sprite::position));
}

TEST_F(Sprites, EveryInstructionSetDrawsTheSame) {
    physics().air_friction = 1;
    settings.tick_rate = 50;
    type().sprite_mode = SpriteMode::rotational;
    type().initial_count = 101;
    type().creation = Creation::explosion;
    type().explosion = {1, 1, 4};
    state().transition = {0, 0.2F};
    state().duration = {};
    for (const std::size_t states : {4, 20}) { // The second are more than a vector has lanes.
        type().particle_states.resize(states, state());
        type().particle_states_loop = Looping::forward_backward;
        state(states - 1).blend = BlendFunction::add;
        state(states - 2).radius_multiplier = 5;
        const auto sums = [&] {
            std::array<Vec3, 2> sum{};
            for (const Sprite& sprite : draw(2)) {
                sum[0] += sprite.position + sprite.x_axis + sprite.y_axis;
                sum[1] += Vec3(sprite.frame, sprite.look, 1);
            }
            return sum;
        };
        const auto expected = sums();
        for (const std::int64_t target : hwy::SupportedAndGeneratedTargets()) {
            hwy::SetSupportedTargetsForTest(target);
            const auto got = sums();
            hwy::SetSupportedTargetsForTest(0);
            EXPECT_TRUE(near(got[0], expected[0], 0.02F)) << hwy::TargetName(target);
            EXPECT_EQ(got[1], expected[1]) << hwy::TargetName(target);
        }
    }
}

} // namespace
} // namespace riposte::test
