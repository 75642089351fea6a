// Every check reads rendered pixels.

#include <riposte/render/offscreen.hpp>
#include <riposte/render/renderer.hpp>

#include <glm/common.hpp>
#include <gmock/gmock.h>

#include <numbers>

namespace riposte::render {
namespace {

constexpr int side = 64;
constexpr Vec3 backdrop{0.3F, 0.5F, 0.7F};
constexpr Vec3 white{1.0F};
constexpr Vec3 black{0.0F};

MATCHER_P(is_color, expected, testing::PrintToString(std::array{expected.r, expected.g, expected.b})) {
    const Vec3 error = abs(arg - clamp(expected, 0.0F, 1.0F)) * 255.0F;
    *result_listener << "it is " << arg.r << ", " << arg.g << ", " << arg.b;
    return std::max({error.r, error.g, error.b}) <= 2.5F;
}

Image one_texel(std::uint8_t red, std::uint8_t green, std::uint8_t blue, std::uint8_t alpha) {
    return {1, 1, {red, green, blue, alpha}};
}

/// White at the top left, and black elsewhere.
const Image corner{2, 2, {255, 255, 255, 255, 0, 0, 0, 255, 0, 0, 0, 255, 0, 0, 0, 255}};

/// At z = 0 the camera sees x and y from -1 to 1. One sprite covers all of that, before a plain backdrop.
class Drawing : public testing::Test {
protected:
    Drawing() {
        for (const Vec3 at : {Vec3(-20, -9, -3), Vec3(20, -9, -3), Vec3(0, 20, -3)}) {
            list.veils.push_back({at, {backdrop, 1.0F}});
        }
    }

    std::size_t draw() {
        frames[0].image = &image;
        looks[0].state = &state;
        renderer.forget_images();
        const std::size_t calls = renderer.draw(camera, list, {sprites, frames, looks, seconds}, inputs);
        picture = screen.read();
        return calls;
    }

    [[nodiscard]] Vec3 at(float x, float y) const {
        const auto pixel = picture.pixels.at((static_cast<int>((1 - y) * side / 2) * side) +
                                             static_cast<int>((1 + x) * side / 2));
        return Vec3(pixel[0], pixel[1], pixel[2]) / 255.0F;
    }

    /// Which quarters are white, like a page, as in "#...".
    std::string quarters() {
        draw();
        std::string shown;
        for (const float y : {0.5F, -0.5F}) {
            for (const float x : {-0.5F, 0.5F}) {
                shown += at(x, y).r > 0.9F ? '#' : '.';
            }
        }
        return shown;
    }

    void use_secondary_corner() {
        looks[0].secondary = &corner;
        state.secondary.sampling.unfiltered = true;
    }

    void show_level(std::span<const Vec3> vertices, const Material& material = {}) {
        constexpr std::array<std::uint32_t, 3> indices{0, 1, 2};
        level.push_back(Mesh::build({vertices, indices, std::span(&material, 1)}).value());
        renderer.set_level(level);
    }

    /// From straight above, with the same view of y = 0. Up in the picture is -Z.
    void look_down_at_ground() {
        list = {};
        sprites.clear();
        camera.eye = {0, 4, 0};
        show_level(std::array{Vec3(-1.0e5F, 0, -1.0e5F), Vec3(1.0e5F, 0, -1.0e5F), Vec3(0, 0, 1.0e5F)});
    }

    Offscreen screen = Offscreen::create(side, side).value();
    Renderer renderer = Renderer::create().value();
    Camera camera{{0, 0, 4}, {0, 0, 0}, 28.0725F};
    DrawList list;
    std::vector<Mesh> level;
    Image image = one_texel(255, 255, 255, 255);
    ParticleState state;
    std::vector<Sprite> sprites{{{0, 0, 0}, 0, {1, 0, 0}, 0, {0, 1, 0}, {255, 255, 255, 255}}};
    std::vector<SpriteFrame> frames{{nullptr, {0, 1}, {0, 1}, {-1, 1}, {1, -1}}};
    std::vector<SpriteLook> looks{1};
    double seconds = 0.0;
    WaveInputs inputs{1, 1, 1, 1};
    Picture picture;
};

TEST_F(Drawing, BlendFunctionsFollowTheirEquations) {
    image = one_texel(230, 150, 60, 153);
    const Vec3 d = backdrop;
    const Vec3 tint = Vec3(102, 204, 255) / 255.0F;
    const Vec3 t = Vec3(230, 150, 60) / 255.0F;
    const float a = 0.6F;
    for (const bool nonlinear : {false, true}) {
        for (const int fade : {0, 102, 255}) {
            const float f = static_cast<float>(fade) / 255;
            const Vec3 c = tint * t + (nonlinear ? (1.0F - tint) * t * t * t * t : black);
            const std::array expected{a * f * c + (1 - a * f) * d,
                                      d * (f * c + 1.0F - f),
                                      2.0F * d * (f * c + (1 - f) / 2),
                                      d + f * c,
                                      d - f * c,
                                      min(d, f * c + 1.0F - f),
                                      max(d, f * c),
                                      f * c + (1 - a * f) * d};
            for (std::size_t blend = 0; blend < expected.size(); ++blend) {
                state = {.blend = static_cast<BlendFunction>(blend), .nonlinear_tint = nonlinear};
                sprites[0].colour = {102, 204, 255, static_cast<std::uint8_t>(fade)};
                draw();
                EXPECT_THAT(at(0, 0), is_color(expected.at(blend)))
                    << "blend " << blend << ", fade " << f << ", nonlinear " << nonlinear;
                EXPECT_EQ(picture.pixels[side * side / 2][3], 255)
                    << "blend " << blend << " changed the alpha";
            }
        }
    }
}

TEST_F(Drawing, SpritesKeepTheirOrderAcrossBlendFunctions) {
    const ParticleState multiply{.blend = BlendFunction::multiply};
    looks.push_back({&multiply});
    state.blend = BlendFunction::add;
    sprites[0].colour = {51, 51, 51, 255};
    sprites.push_back(sprites[0]);
    sprites[1].look = 1;
    sprites[1].position.z = -1; // Behind the first, which must not have written its depth.
    draw();
    EXPECT_THAT(at(0, 0), is_color((backdrop + 0.2F) * 0.2F));
    std::swap(sprites[0], sprites[1]);
    draw();
    EXPECT_THAT(at(0, 0), is_color(backdrop * 0.2F + 0.2F));
}

TEST_F(Drawing, FramesAndAxesPlaceThePicture) {
    image = corner;
    state.sampling.unfiltered = true;
    EXPECT_EQ(quarters(), "#...");
    sprites[0].x_axis.x = -1; // Mirrored, so its back shows.
    EXPECT_EQ(quarters(), ".#..");
    frames[0].v = {0, 0.5F};
    EXPECT_EQ(quarters(), ".#.#");
    frames[0].y = {0, -1};
    EXPECT_EQ(quarters(), "...#");
}

TEST_F(Drawing, MapsAreFilteredAndRepeatUnlessToldOtherwise) {
    image = {2, 1, {255, 255, 255, 255, 0, 0, 0, 255}};
    draw();
    EXPECT_NEAR(at(-0.25F, 0).r, 0.75F, 0.03F);
    EXPECT_NEAR(at(0.99F, 0).r, 0.5F, 0.03F);
    state.sampling.clamp_u = true;
    draw();
    EXPECT_THAT(at(0.99F, 0), is_color(black));
    state.sampling = {.unfiltered = true};
    draw();
    EXPECT_THAT(at(-0.1F, 0), is_color(white));

    std::swap(image.width, image.height);
    state.sampling = {.clamp_v = true};
    draw();
    EXPECT_THAT(at(0, -0.99F), is_color(black));
    state.sampling = {};
    frames[0].v = {0, 333}; // Far smaller than a pixel, so the smallest level shows.
    draw();
    EXPECT_THAT(at(0, 0.3F), is_color(white / 2.0F));
}

TEST_F(Drawing, SpritesHideBehindSolidsAndMayKeepOffTheWeapon) {
    const Solid ball = Solid::of(Shape::sphere({-0.6F, 0, -1}, 0.3F), {0, 0, 0, 1});
    list.first_person = {ball};
    list.solids = {Solid::of(Shape::sphere({0.6F, 0, -1}, 0.3F), {0, 0, 0, 1}),
                   Solid::of(Shape::box({0, 0.5F, 1}, Vec3(0.2F)), {0, 0, 0, 1})};
    draw();
    EXPECT_THAT(at(-0.5F, 0), is_color(white));
    EXPECT_LT(at(0, 0.7F).r, 0.3F);
    state.spares_weapon = true;
    draw();
    EXPECT_LT(at(-0.5F, 0).r, 0.3F);
    EXPECT_THAT(at(0.5F, 0), is_color(white));
}

TEST_F(Drawing, ASecondaryMapMultipliesColourAndAlpha) {
    const Image map = one_texel(255, 102, 0, 102);
    looks[0].secondary = &map;
    draw();
    EXPECT_THAT(at(0, 0), is_color(0.4F * Vec3(1, 0.4F, 0) + 0.6F * backdrop));
}

TEST_F(Drawing, ASecondaryMapIsAnchoredToTheSpriteOrTheScreen) {
    use_secondary_corner();
    sprites[0].y_axis.y = -1;
    EXPECT_EQ(quarters(), "..#.");
    state.secondary.anchor = MapAnchor::with_screen;
    EXPECT_EQ(quarters(), "#...");
}

TEST_F(Drawing, ASecondaryMapShiftsAndThenTurns) {
    use_secondary_corner();
    SecondaryMap& map = state.secondary;
    map.u.amount = 0.5F;
    EXPECT_EQ(quarters(), ".#..");
    map.v.amount = 0.5F;
    EXPECT_EQ(quarters(), "...#");
    map.sampling.clamp_u = true;
    EXPECT_EQ(quarters(), "....");
    map = {.sampling = {.unfiltered = true}, .rotation = {.amount = 90}, .centre_u = 0.5F, .centre_v = 0.5F};
    EXPECT_EQ(quarters(), "..#.");
    map.u.amount = 0.5F;
    EXPECT_EQ(quarters(), "...#");
    map.centre_u = 0;
    EXPECT_EQ(quarters(), "#...");
}

TEST_F(Drawing, ASecondaryMapFollowsTimeAndInputs) {
    use_secondary_corner();
    MapAnimation& u = state.secondary.u;
    u = {.wave = Wave::slide, .amount = 1};
    EXPECT_EQ(quarters(), "#...");
    seconds = 0.5 / 0.7;
    EXPECT_EQ(quarters(), ".#..");
    u.period = 0.5F;
    EXPECT_EQ(quarters(), "#...");
    u.phase = 0.25F / 0.7F;
    EXPECT_EQ(quarters(), ".#..");
    u.input = WaveInput::c;
    inputs[2] = 0;
    EXPECT_EQ(quarters(), "#...");
}

TEST_F(Drawing, AZSpriteMovesDepthAndLeavesColourAlone) {
    const Image depths{2, 1, {255, 255, 255, 255, 0, 0, 0, 0}};
    state.secondary = {.anchor = MapAnchor::zsprite, .sampling = {.unfiltered = true}};
    looks[0] = {nullptr, &depths, 1.0F};
    EXPECT_EQ(quarters(), "####");
    const std::vector<std::pair<float, std::string>> walls{
        {-0.6F, "####"}, {-0.4F, "#.#."}, {0.4F, "#.#."}, {0.6F, "...."}};
    for (const auto& [z, shown] : walls) {
        list.solids = {Solid::of(Shape::box({0, 0, z - 1}, {5, 5, 1}), {0, 0, 0, 1})};
        EXPECT_EQ(quarters(), shown) << "a wall at " << z;
    }
}

TEST_F(Drawing, TheGroundHasAGridShadowsLightsAndWater) {
    look_down_at_ground();
    draw();
    const Vec3 plain = at(0.5F, 0.5F);
    EXPECT_THAT(at(-0.5F, -0.4F), is_color(plain));
    EXPECT_GT(at(0.0F, 0.5F).r, plain.r * 1.15F);

    list.solids = {Solid::of(Shape::sphere({0, 1, 0}, 0.25F), {1, 0, 0, 1})};
    draw();
    EXPECT_GT(at(0, 0).r, at(0, 0).g + 0.5F);
    EXPECT_LT(at(0.52F, 0.53F).r, plain.r * 0.6F);
    EXPECT_THAT(at(-0.5F, -0.4F), is_color(plain));

    list = {.lights = {{{0.5F, 0.5F, -0.5F}, {0, 2, 0}}}};
    draw();
    EXPECT_GT(at(0.5F, 0.5F).g, plain.g + 0.2F);
    EXPECT_NEAR(at(0.5F, 0.5F).r, plain.r, 0.01F);

    list = {};
    show_level(std::array{Vec3(0, 0.2F, -9), Vec3(0, 0.2F, 9), Vec3(9, 0.2F, 0)}, {.liquid = Liquid::water});
    draw();
    EXPECT_GT(at(0.5F, 0.5F).b, at(0.5F, 0.5F).r * 2);
    EXPECT_THAT(at(-0.5F, -0.4F), is_color(plain));
}

TEST_F(Drawing, ANearWallCanBeCutAway) {
    show_level(std::array{Vec3(-9, -9, 2), Vec3(9, -9, 2), Vec3(0, 9, 2)});
    camera.cutaway = 1.9F;
    EXPECT_EQ(quarters(), "....");
    camera.cutaway = 2.1F;
    EXPECT_EQ(quarters(), "####");
}

TEST_F(Drawing, StreaksAndGhostsCoverTheirShapes) {
    sprites.clear();
    const Rgba red{1, 0, 0, 1};
    list.streaks = {{{-0.5F, 0.5F, 0}, 0.2F, {0.5F, 0.5F, 0}, 0, red, red}};
    list.ghosts = {Solid::of(Shape::capsule({-0.5F, -0.5F, 0}, {0.5F, -0.5F, 0}, 0.2F), red)};
    list.veils.clear();
    draw();
    for (const float y : {0.5F, -0.5F}) {
        EXPECT_GT(at(-0.55F, y).r, 0.3F);
        EXPECT_GT(at(0.55F, y).r, 0.3F);
        EXPECT_LT(at(0.8F, y).r, 0.15F);
        EXPECT_LT(at(0, y / 2).r, 0.15F);
    }
}

TEST_F(Drawing, DrawCallsDoNotGrowWithWhatIsDrawn) {
    sprites[0].x_axis.x = 0.01F;
    const std::size_t few = draw();
    list.streaks.resize(5000, {.radius = 0.01F});
    list.solids.resize(50, {.radii = Vec3(0.01F)});
    sprites.resize(1000, sprites[0]);
    EXPECT_EQ(draw(), few);
}

TEST(Offscreen, RefusesASizeThatCannotBeDrawn) {
    EXPECT_THAT(Offscreen::create(0, 8).error().cause, testing::HasSubstr("0 x 8"));
}

TEST(Waves, EvenOnesFollowTheirShapes) {
    for (int entry = -50; entry < 1100; entry += 7) {
        const double argument = entry / 25.6;
        const double x = entry * 28.0 / 1024;
        const double part = x - std::floor(x);
        EXPECT_EQ(wave_at(Wave::one, argument), 1);
        EXPECT_EQ(wave_at(Wave::zero, argument), 0);
        EXPECT_NEAR(wave_at(Wave::cosine, argument), (1 + std::cos(2 * std::numbers::pi * x)) / 2, 0.003);
        EXPECT_NEAR(wave_at(Wave::diagonal, argument), 1 - std::abs((2 * part) - 1), 0.003);
        EXPECT_NEAR(std::remainder(wave_at(Wave::slide, argument) - part, 1), 0, 0.003);
    }
    EXPECT_GT(wave_at(Wave::slide, 36.4 / 25.6), 0.98F) << "it slid back down across its drop";
}

TEST(Waves, UnevenOnesSpanTheRangeAndHaveTheirCycles) {
    struct Case {
        Wave wave;
        double mean;
        int falls; ///< Through the middle; zero if that is not fixed.
    };
    for (const auto [wave, mean, falls] : std::vector<Case>{{Wave::cosine_variable, 0.5, 28},
                                                            {Wave::diagonal_variable, 0.5, 28},
                                                            {Wave::slide_variable, 0.5, 28},
                                                            {Wave::spark, 1.0 / 3, 28},
                                                            {Wave::noise, 0.5, 0},
                                                            {Wave::wander, 0.5, 0}}) {
        SCOPED_TRACE(static_cast<int>(wave));
        std::vector<float> values;
        double sum = 0;
        int fell = 0;
        for (int entry = 0; entry < 1024; ++entry) {
            sum += values.emplace_back(wave_at(wave, entry / 25.6));
            fell += values.back() > 0.5F && wave_at(wave, (entry + 1) / 25.6) <= 0.5F ? 1 : 0;
        }
        EXPECT_NEAR(sum / 1024, mean, 0.04);
        EXPECT_LT(std::ranges::min(values), 0.01F);
        EXPECT_GT(std::ranges::max(values), 0.99F);
        EXPECT_TRUE(falls == 0 ? fell > 28 : fell == falls) << fell;
    }
    EXPECT_EQ(wave_at(Wave::jitter, 3.3), wave_at(Wave::wander, 3.3));
    EXPECT_NE(wave_at(Wave::cosine_variable, 3.3), wave_at(Wave::cosine, 3.3));
}

} // namespace
} // namespace riposte::render
