// The pictures of the real program, decoded and looked at.

#include "cli/program.hpp"

#include <stb_image.h>

#include <numeric>

namespace riposte::test {
namespace {

struct Film {
    int width = 0;
    int height = 0;
    int frames = 1;
    int milliseconds = 0;
    std::vector<stbi_uc> bytes; ///< Four a pixel.

    explicit Film(const fs::path& file) {
        const std::string data = read(file);
        const auto* start = reinterpret_cast<const stbi_uc*>(data.data());
        const auto size = static_cast<int>(data.size());
        int* delays = nullptr;
        int channels = 0;
        stbi_uc* decoded =
            file.extension() == ".gif"
                ? stbi_load_gif_from_memory(start, size, &delays, &width, &height, &frames, &channels, 4)
                : stbi_load_from_memory(start, size, &width, &height, &channels, 4);
        bytes.assign(decoded, decoded + (std::ptrdiff_t{4} * width * height * frames));
        milliseconds = delays != nullptr ? std::accumulate(delays, delays + frames, 0) : 0;
        stbi_image_free(decoded);
        stbi_image_free(delays);
    }

    /// How many pixels of a frame have far more of one channel than of the next.
    [[nodiscard]] int strongly(int channel, int frame = 0) const {
        const std::size_t size = std::size_t{4} * width * height;
        int count = 0;
        for (std::size_t i = frame * size; i < (frame + 1) * size; i += 4) {
            count += bytes[i + channel] > bytes[i + ((channel + 1) % 3)] + 100 ? 1 : 0;
        }
        return count;
    }
};

constexpr int red = 0;
constexpr int green = 1;

/// Nothing else in a picture is as green as this effect, which lasts 0.2 s.
std::string green_effect(const std::string& keys) {
    return R"([[particle_system]]
name = "green"
types = [{ initial_count = 1, states = [{ duration = 0.2 }], particle_states = [{ duration = 1, scale = 0.05, colour_1 = [0, 1, 0], colour_2 = [0, 1, 0] }] }]
[[effect]]
parts = [{ system = "green" }]
)" + keys;
}

TEST_F(Program, AnAnimationShowsAHitsCueWhenItComesAndRunsInRealTime) {
    write_content("dart.toml",
                  green_effect("name = 'pop'\n[[bullet]]\nid = 1\nflight.speed = 10\ncue.hit = 'pop'"));
    const std::string command = "fire dart.toml --bullet 1 --target 0,0,2.5";
    EXPECT_EQ(json(command + " -o dart.gif"), json(command));
    const Film film("dart.gif"); // The dart hits after 0.2 s.
    EXPECT_EQ(film.width, 704);
    EXPECT_NEAR(film.milliseconds, 430, 50);
    EXPECT_EQ(film.strongly(green, 3), 0);
    EXPECT_GT(film.strongly(green, 8), 1000);
}

TEST_F(Program, AContactSheetShowsMeleeCuesAndHitShapes) {
    write_content("green.toml", green_effect("name = 'block'\nplays_on = 'guard'"));
    ASSERT_EQ(run("duel green.toml --seconds 0.7 --defender-does guard -o guard.png").status, 0);
    const Film sheet("guard.png");
    EXPECT_EQ(sheet.width, 1540);
    EXPECT_EQ(sheet.height, 1158);
    EXPECT_GT(sheet.strongly(green), 1000);

    ASSERT_EQ(run("duel green.toml --seconds 0.7 --defender-does guard --hit-shapes -o shapes.PNG").status,
              0);
    EXPECT_NE(Film("shapes.PNG").bytes, sheet.bytes);
}

TEST_F(Program, TheCameraFramesALargeEffectAsItDoesASmallOne) {
    write_content("green.toml", green_effect("name = 'pop'") + "\n");
    std::string large = read("green.toml");
    ASSERT_TRUE(formats::write_file("large.toml", large.replace(large.find("0.05"), 4, "0.90")));
    for (const std::string name : {"green", "large"}) {
        ASSERT_EQ(run("effect " + name + ".toml --seconds 0.05 -o pop.gif").status, 0);
        EXPECT_THAT(Film("pop.gif").strongly(green), AllOf(testing::Gt(10'000), testing::Lt(200'000)))
            << name;
    }
}

TEST_F(Program, ThePacksExplosionBurns) {
    ASSERT_EQ(run("effect --effect explosion --seconds 0.5 --rate 10 -o burn.gif").status, 0);
    EXPECT_GT(Film("burn.gif").strongly(red, 2), 1000);
    ASSERT_EQ(run("effect --effect explosion --seconds 0.1 -o burn.webp").status, 0);
    EXPECT_THAT(read("burn.webp").substr(0, 64), AllOf(HasSubstr("WEBP"), HasSubstr("ANIM")));
}

TEST_F(Program, WithoutEglOnlyDrawingFails) {
    setenv("__EGL_VENDOR_LIBRARY_FILENAMES", "absent.json", 1);
    EXPECT_EQ(run("fire --bullet 100 -o dart.svg").status, 0);
    expect_refusal("fire --bullet 100 -o dart.png", 1, "install Mesa's EGL");
    unsetenv("__EGL_VENDOR_LIBRARY_FILENAMES");
    EXPECT_FALSE(fs::exists("dart.png"));
}

} // namespace
} // namespace riposte::test
