// Real tags, read and played, and the effect command.

#include "cli/program.hpp"
#include "tags.hpp"

#include <riposte/effects.hpp>

#include <stb_image.h>

#include <set>

namespace riposte::test {
namespace {

using namespace formats::samples;
using formats::Scalar;
using formats::Sources;

constexpr float world_unit = 3.048F;
const std::string frag = "'halo/tags/weapons/frag grenade/effects/explosion med.particle_system'";
const std::string flamethrower = "halo/tags/weapons/flamethrower/effects/fp_defoliant3.particle_system";

class RealTags : public Program {
protected:
    void SetUp() override {
        RIPOSTE_NEEDS_TEST_DATA();
        const fs::path data = fs::absolute(test_data("halo"));
        Program::SetUp();
        fs::create_directory_symlink(data, "halo");
    }

    static std::vector<fs::path> files(const std::string& extension) {
        std::vector<fs::path> found;
        std::ranges::copy_if(fs::recursive_directory_iterator("halo/tags"), std::back_inserter(found),
                             [&](const fs::path& path) { return path.extension() == extension; });
        return found;
    }
    static Sources open(const fs::path& path) {
        Sources sources;
        must(sources.add(path));
        return sources;
    }
    static std::string quoted(const fs::path& path) { return "'" + path.string() + "'"; }
};

/// The leaves of `json`, under the paths that a listing gives them.
void flatten(const Json& json, const std::string& path, std::map<std::string, Json>& leaves) {
    if (json.is_object()) {
        const std::string prefix = path.empty() ? "" : path + ".";
        for (const auto& [key, value] : json.items()) {
            flatten(value, prefix + key, leaves);
        }
    } else if (json.is_array()) {
        for (std::size_t i = 0; i < json.size(); ++i) {
            flatten(json[i], path + "[" + std::to_string(i) + "]", leaves);
        }
    } else {
        leaves[path] = json.is_number_float() ? Json(json.get<float>()) : json;
    }
}

std::map<std::string, Json> leaves_of(const formats::RowListing& row) {
    const auto json_of = [](const Scalar& scalar) {
        return std::visit([](const auto& v) { return Json(v); }, scalar);
    };
    std::map<std::string, Json> leaves;
    for (const auto& [field, value] : row.cells) {
        Json list = Json::array();
        if (const auto* items = std::get_if<std::vector<Scalar>>(&value)) {
            std::ranges::transform(*items, std::back_inserter(list), json_of);
        }
        flatten(value.index() == 0 ? json_of(std::get<0>(value)) : list, field, leaves);
    }
    return leaves;
}

TEST_F(RealTags, EveryFieldHasItsExpectedValue) {
    const Sources sources = open("halo/tags");
    const Json all = Json::parse(read("halo/expected-values.json"));
    ASSERT_EQ(all.size(), 38U + 93U);
    for (const auto& [path, fields] : all.items()) {
        std::map<std::string, Json> expected;
        flatten(fields, "", expected);
        const std::string table = path.substr(path.rfind('.') + 1) + "_tag";
        EXPECT_EQ(leaves_of(must(sources.row(table, path.substr(path.find('/') + 1)))), expected) << path;
    }
}

TEST_F(RealTags, AllAreReadToTheirLastByteAndNineHaveWrongChecksums) {
    const Sources sources = open("halo");
    EXPECT_THAT(sources.skipped(), IsEmpty());
    std::size_t tags = 0;
    std::vector<std::string> warnings;
    for (const formats::TableInfo& table : must(sources.tables())) {
        for (const formats::RowInfo& row : must(sources.rows(table.name))) {
            ++tags;
            std::ranges::transform(must(sources.row(table.name, row.name)).warnings,
                                   std::back_inserter(warnings), &Problem::text);
        }
    }
    EXPECT_EQ(tags, 204U);
    EXPECT_THAT(warnings, AllOf(testing::SizeIs(9), testing::Each(HasSubstr("checksum"))));
}

TEST_F(RealTags, EveryBitmapDecodesButThePalettisedAndBc7) {
    std::vector<std::string> errors;
    for (const fs::path& path : files(".bitmap")) {
        if (const Result<Loaded> loaded = load(open(path))) {
            const Image& image = loaded->content.sprite_sheets.at(0).images.at(0);
            EXPECT_GT(std::set(image.texels.begin(), image.texels.end()).size(), 1U) << path;
        } else {
            errors.push_back(loaded.error().cause);
        }
    }
    EXPECT_THAT(errors, testing::UnorderedElementsAre(HasSubstr("P8"), HasSubstr("BC7")));

    const SpriteSheetDef fire =
        must(load(open("halo/tags/effects/particles/flash/bitmaps/fire cloud.bitmap")))
            .content.sprite_sheets.at(0);
    EXPECT_EQ(fire.images.size(), 2U);
    EXPECT_EQ(fire.images.at(1).width, 256U);
    EXPECT_EQ(fire.sequences.at(0).frames.size(), 60U);
    EXPECT_EQ(fire.sequences.at(1).frames.size(), 4U);
    EXPECT_EQ(fire.sequences.at(2).frames.size(), 0U);
    EXPECT_EQ(fire.sequences.at(0).frames.at(0),
              (SheetFrame{0, 0.703125F, 0.84375F, 0.84375F, 0.984375F, 0.5F, 0.5F}));
}

TEST_F(RealTags, OdditiesAreReportedAndSurvived) {
    const auto expect_warning = [](const std::string& name, const std::string& warning) {
        const Outcome outcome =
            run("effect halo/tags --attached --seconds 1 --effect '" + name + ".particle_system'");
        EXPECT_EQ(outcome.status, 0) << outcome.err;
        EXPECT_THAT(outcome.err, HasSubstr(warning));
    };
    expect_warning("rocket launcher mp ammo/effects/item detonation events/part 3", "'c energy smoke'");
    expect_warning("protected 651", "duration runs backwards, from 1 to 0.3 s");
    expect_warning("player_mp shield depleted events/part 0", "ashes bitmaps.bitmap': an image is 256 x 128");
    expect_refusal("effect 'halo/tags/effects/particle systems/steam fast.particle_system'", 1,
                   "no type states");
    EXPECT_THAT(must(load(open("halo/tags/effects/point physics/warm smoke cloud.point_physics"))).warnings,
                testing::ElementsAre(HasSubstr("checksum 0xffffffff")));
}

/// One particle of that physics and radius, thrown along X and stepped at 30 Hz. All in world units.
std::array<Vec3, 2> flight(const Sources& physics, float radius, float speed, int steps) {
    Content content = must(load(physics)).content;
    content.rules.particles.first_update = 0.0F;
    content.particle_systems.push_back(
        {.id = 1,
         .types = {{.states = {{.duration = {9, 9}}},
                    .particle_states = {{.duration = {9, 9}, .physics = content.point_physics.at(0).name}},
                    .initial_count = 1,
                    .radius = radius * world_unit}}});
    Effects effects = must(Effects::create(must(bake(content)), {.tick_rate = 30}));
    must(effects.start({.system = 1, .placement = {.velocity = {speed * world_unit, 0, 0}}}));
    for (int step = 0; step < steps; ++step) {
        effects.step();
    }
    std::vector<Particle> particles;
    effects.read(particles);
    return {particles.at(0).position / world_unit, particles.at(0).velocity / world_unit};
}

TEST_F(RealTags, PointsFlyAsTheResearchSays) {
    const auto expect_near = [](const std::array<Vec3, 2>& flown, Vec3 position, Vec3 velocity) {
        EXPECT_LT(distance(flown[0], position), 3e-5F);
        EXPECT_LT(distance(flown[1], velocity), 3e-5F);
    };
    const Sources fire = open("halo/tags/weapons/frag grenade/effects/fire explosion.point_physics");
    expect_near(flight(fire, 1.5F, 2.4F, 1), {0.06126F, 0.00102F, 0}, {1.83795F, 0.03072F, 0});
    expect_near(flight(fire, 1.5F, 2.4F, 30), {0.26152F, 0.11687F, 0}, {0.00080F, 0.13111F, 0});
    expect_near(flight(open("halo/tags/effects/point physics/stones.point_physics"), 0.02F, 1, 30),
                {0.92237F, -1.56669F, 0}, {0.85349F, -2.95687F, 0});
}

TEST_F(RealTags, TheFragGrenadeLosesItsParticlesInUpdate49AndEndsIn54) {
    const Json played = json("effect " + frag + " --midpoint --rate 30");
    std::vector<int> alive(49, 35);
    alive.resize(55);
    EXPECT_EQ(played["alive"], alive);
    EXPECT_EQ(played["ended_s"], 1.8);
    EXPECT_THAT(run("effect " + frag).out,
                AllOf(HasSubstr("fire to smoke: 35 at once"), HasSubstr("Up to 35 particles")));
}

TEST_F(RealTags, TheFlamethrowerLevelsAt52InFirstPersonOnly) {
    const std::string command = "effect " + flamethrower + " --attached --midpoint --rate 30 --seconds 3";
    const Json played = json(command);
    ASSERT_EQ(played["alive"].size(), 91U);
    for (int update = 0; update <= 90; ++update) {
        EXPECT_EQ(played["alive"][update], std::min(2 * update, 52)) << update;
    }
    EXPECT_TRUE(played["ended_s"].is_null());
    EXPECT_NEAR(played["reach_m"].get<float>() / world_unit, 1.7, 0.1);
    EXPECT_THAT(run(command + " --view third").err, HasSubstr("no particles in this view; try --view first"));
    EXPECT_THAT(run("effect " + flamethrower).err, HasSubstr("loops only while it is attached"));
    EXPECT_EQ(json(command + " --hold 0.5")["alive"].back(), 0);
}

TEST_F(RealTags, EverySystemThatCanStartMakesSprites) {
    std::vector<Problem> warnings;
    const Catalog catalog = must(open("halo/tags").catalog(warnings));
    Effects effects = must(Effects::create(catalog, {.tick_rate = 30}));
    std::size_t started = 0;
    for (const ParticleSystemDef& system : catalog.content().particle_systems) {
        if (const Result<EffectId> id = effects.start({.system = system.id, .attached = true})) {
            std::size_t sprites = 0;
            for (int step = 0; step < 60; ++step) {
                effects.step();
                sprites += effects.draw({.position = {3, 2, 30}}).sprites.size();
            }
            EXPECT_GT(sprites, 0U) << system.name;
            effects.remove(*id);
            ++started;
        }
    }
    EXPECT_EQ(started, 37U);
    for (const Problem& warning : warnings) {
        EXPECT_FALSE(warning.place.starts_with("particle_system") && warning.cause.starts_with("cannot"))
            << warning.text();
    }
}

TEST_F(RealTags, AnEffectTagPlaysItsSystem) {
    const Json played =
        json("effect 'halo/tags/cmt/gen1/powerups/plasma grenade/effects/item detonation.effect'");
    EXPECT_THAT(played["systems"][0]["name"].get<std::string>(), HasSubstr("item detonation events/part 0"));
    EXPECT_GT(std::ranges::max(played["alive"].get<std::vector<int>>()), 0);
}

TEST_F(RealTags, ALooseSystemFindsItsBitmapsThroughTheTagsOption) {
    fs::copy_file(flamethrower, "loose");
    EXPECT_THAT(run("effect loose --seconds 1").err,
                HasSubstr("'weapons/flamethrower/bitmaps/cloud fire.bitmap'"));
    EXPECT_THAT(run("effect loose --seconds 1 --tags halo/tags").err, Not(HasSubstr("cannot take")));
    expect_refusal("effect halo/tags", 1, "choose one with --effect");
    expect_refusal("effect halo/tags --effect 'explosion med'", 1, "give more of the path");
}

/// The texels of a PNG file that are much redder than they are blue.
int fiery_texels(const fs::path& picture) {
    int width = 0;
    int height = 0;
    const std::unique_ptr<stbi_uc, void (*)(void*)> rgb(
        stbi_load(picture.c_str(), &width, &height, nullptr, 3), stbi_image_free);
    int count = 0;
    for (int at = 0; at < 3 * width * height; at += 3) {
        count += rgb.get()[at] > rgb.get()[at + 2] + 80 ? 1 : 0;
    }
    return count;
}

TEST_F(RealTags, TheProgramDrawsEverySystem) {
    if (RIPOSTE_DRAWS == 0) {
        GTEST_SKIP() << "the program was built without drawing";
    }
    ASSERT_EQ(run("effect " + frag + " -o frag.png").status, 0);
    EXPECT_GT(fiery_texels("frag.png"), 1000);
    ASSERT_EQ(run("effect " + frag + " --seconds 0.2 -o frag.gif").status, 0);
    EXPECT_THAT(read("frag.gif"), testing::StartsWith("GIF89a"));

    std::set<std::string> failed;
    for (const fs::path& system : files(".particle_system")) {
        fs::remove("a.png");
        if (run("effect " + quoted(system) + " --rate 4 --seconds 0.25 -o a.png").status != 0 ||
            !read("a.png").starts_with("\x89PNG")) {
            failed.insert(system.stem());
        }
    }
    EXPECT_THAT(failed, testing::ElementsAre("steam fast"));
}

TEST_F(Program, EffectPlaysABuiltInEffectTheSameWayForOneSeed) {
    const Json played = json("effect --seed 4");
    EXPECT_GT(played["ended_s"], 0.2);
    EXPECT_GT(std::ranges::max(played["alive"].get<std::vector<int>>()), 0);
    EXPECT_EQ(played, json("effect --seed 4"));
    EXPECT_NE(played, json("effect --seed 5"));
}

TEST_F(Program, EffectPlaysTagsOfOurOwn) {
    const auto alive = [](const SystemTag& tag, const std::string& options) {
        must(formats::write_file("own", tag.bytes()));
        return json("effect own --rate 30 " + options)["alive"];
    };
    SystemTag tag;
    EXPECT_EQ(alive(tag, "--scale 2")[0], 10);
    tag.type.u32(0x20, 0x400 | 0x10000 | 0x20); // Scales, is not in first person, and dies in air.
    EXPECT_EQ(alive(tag, "--scale 2")[0], 20);
    EXPECT_EQ(alive(tag, "")[3], 0);
    EXPECT_EQ(alive(tag, "--ground water --height -0.1")[3], 10);
    EXPECT_EQ(alive(tag, "--attached --seconds 1")[0], 0);
    EXPECT_EQ(alive(tag, "--attached --seconds 1 --view third")[0], 10);
}

TEST_F(Program, EffectRefusesWithTheCauseAndTheFix) {
    write_content("none.toml", "");
    write_content("empty.toml", "[[effect]]\nname = 'hush'");
    expect_refusal("effect --effect explosoin", 1, "did you mean 'explosion'");
    expect_refusal("effect none.toml", 1, "no effect and no particle system");
    expect_refusal("effect empty.toml", 1, "effect 'hush': it starts no particle system");
    expect_refusal("effect --tags nowhere", 1, "nowhere: it is not a folder");
    expect_refusal("effect -o a.svg", 2, ".gif");
    expect_refusal("effect --view second", 2, "first|third");
    expect_refusal("effect --hold 1", 2, "--attached");
}

} // namespace
} // namespace riposte::test
