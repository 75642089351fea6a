// Cut files, extreme numbers, and the faults that fuzzing has found.

#include "../formats/samples.hpp"
#include "fuzz/host.hpp"
#include "fuzz/play.hpp"
#include "fuzz/seeds.hpp"
#include "fuzz/targets.hpp"

#include <riposte/formats/files.hpp>

#include <cmath>

namespace riposte::fuzz {
namespace {

using formats::samples::error_of;
using formats::samples::must;
using testing::HasSubstr;
using testing::IsEmpty;

constexpr float not_a_number = std::numeric_limits<float>::quiet_NaN();

/// The sizes at which the file is not refused with a cause.
template <class Read> std::vector<std::size_t> accepted_cuts(std::string_view file, Read read) {
    std::vector<std::size_t> sizes;
    for (std::size_t size = 0; size < file.size(); ++size) {
        if (const Result<> result = read(file.substr(0, size)); result || result.error().cause.empty()) {
            sizes.push_back(size);
        }
    }
    return sizes;
}

std::string replaced(std::string text, std::string_view from, std::string_view to) {
    return text.replace(text.find(from), from.size(), to);
}

TEST(Seeds, AreValid) {
    for (const Target& target : targets()) {
        for (const std::string& seed : target.seeds()) {
            EXPECT_EQ(error_of(target.run(seed)), "no error") << target.name;
        }
    }
}

TEST(Truncation, OfEachBinarySeedIsAnError) {
    for (const char* name : {"archive", "param", "definition", "animation", "gltf", "tag"}) {
        const Target& target = target_named(name);
        for (int index = 0; const std::string& seed : target.seeds()) {
            if (++index; seed.find('\0') != std::string::npos) {
                EXPECT_THAT(accepted_cuts(seed, target.run), IsEmpty())
                    << name << ' ' << index << " of " << seed.size() << " bytes";
            }
        }
    }
}

TEST(Truncation, OfRealFilesIsAnError) {
    RIPOSTE_NEEDS_TEST_DATA();
    // The padding after a table's last name is stated nowhere, and holds nothing.
    for (const auto& path_and_padding :
         {std::pair("souls/loose/DS1-BulletParam.paramdef", 0),
          std::pair("souls/loose/ER-EquipParamAccessory.param", 2),
          std::pair("souls/loose/ac6-eventparam.parambnd.dcx", 0),
          std::pair("halo/tags/effects/particle systems/steam fast.particle_system", 0)}) {
        const std::string name = path_and_padding.first;
        std::string file = must(formats::read_file(test::test_data(name)));
        file.resize(file.size() - path_and_padding.second);
        const auto read = [&](std::string_view cut) {
            return formats::Sources().add_bytes(name, std::string(cut));
        };
        EXPECT_EQ(error_of(read(file)), "no error");
        EXPECT_THAT(accepted_cuts(file, read), IsEmpty()) << name << " of " << file.size() << " bytes";
    }
}

TEST(Truncation, OfASnapshotIsAnErrorEvenWithItsChecksumMended) {
    const Target& target = target_named("snapshot");
    const std::string whole = target.seeds().back();
    for (std::size_t size = 0; size < whole.size(); size += 61) { // Each try makes a world.
        EXPECT_FALSE(target.run(whole.substr(0, size))) << size;
    }
}

TEST(ExtremeNumbers, InFieldsAndCallsAreRefusedOrLeaveAllFinite) {
    constexpr unsigned scripts = 250;
    unsigned played = 0;
    for (unsigned seed = 0; seed < scripts; ++seed) {
        ASSERT_NO_THROW(played += misuse(careless_script(seed)) ? 1 : 0) << "seed " << seed;
    }
    EXPECT_GT(played, scripts / 4);
    EXPECT_LT(played, scripts);
}

TEST(ExtremeNumbers, InTextAreRefusedOrLeaveAllFinite) {
    for (const char* name : {"bullets.toml", "effects.toml"}) {
        const std::string text = seeds::stored(name);
        std::size_t numbers = 0;
        for (std::size_t at = 0; (at = text.find(" = ", at + 1)) != std::string::npos;) {
            const std::size_t start = text.find_first_not_of("[ =", at);
            const std::size_t size = text.find_first_not_of("-.0123456789", start) - start;
            const auto run = [&](const char* number) {
                return target_named("toml").run(std::string(text).replace(start, size, number));
            };
            if (size != 0) {
                EXPECT_FALSE(run("nan")) << text.substr(0, start);
                std::ignore = run(std::array{"inf", "-inf", "3e38"}[numbers++ % 3]);
            }
        }
        EXPECT_GT(numbers, 40U);
    }
}

TEST(ExtremeNumbers, InBinaryFilesAreRefusedOrLeaveAllFinite) {
    for (const auto& [name, file, nan] : {std::tuple("param", seeds::params().front(), "\0\0\xC0\x7F"),
                                          std::tuple("tag", seeds::tags().system, "\x7F\xC0\0\0")}) {
        for (std::size_t at = 0; at + 4 <= file.size(); at += 4) {
            const std::string spoiled = std::string(file).replace(at, 4, nan, 4);
            EXPECT_NO_THROW(std::ignore = target_named(name).run(spoiled)) << name << " at " << at;
        }
    }
}

TEST(Findings, AViewpointOutOfRangeSeesNothing) {
    Effects effects = make_effects(seeds::catalog());
    must(effects.start({.system = id_from_name("puffs")}));
    EXPECT_THAT(effects.draw({}).sprites, testing::Not(IsEmpty()));
    for (const Viewpoint& viewpoint :
         {Viewpoint{.position = Vec3(not_a_number)}, Viewpoint{.forward = {unlimited, 0, 0}},
          Viewpoint{.up = Vec3(3e38F)}, Viewpoint{.pixel_size = unlimited},
          Viewpoint{.fog_end = not_a_number}}) {
        EXPECT_THAT(effects.draw(viewpoint).sprites, IsEmpty());
    }
}

TEST(Findings, PartsDoNotMultiplyTypesWithoutBound) {
    Content content = seeds::catalog().content();
    std::vector<ParticleType>& types = content.particle_systems.front().types;
    types.resize(65, ParticleType(types.front()));
    std::vector<EffectPart>& parts = content.effects.front().parts;
    parts.resize(64, EffectPart(parts.front()));
    EXPECT_THAT(error_of(make_effects(must(bake(content))).start({.effect = id_from_name("burst")})),
                HasSubstr("effect 'burst': its parts have 4160 particle types"));
}

TEST(Findings, AChainOfMoveSetsIsNotFollowedWithoutBound) {
    Content content;
    for (DefId id = 1; id < 100; ++id) {
        content.move_sets.push_back({.id = id, .base = id + 1});
    }
    EXPECT_THAT(error_of(bake(content)), HasSubstr("more than 64 bases"));
}

TEST(Findings, ATinyBulletThatGrowsHasAFiniteScale) {
    Content content;
    content.bullets.push_back({.id = 1, .radius = 1e-40F, .growth = {.radius = 1, .time = 1}});
    EXPECT_NO_THROW(play(must(bake(content))));
}

TEST(Findings, ABonesNameIsNotCopiedWithoutBound) {
    const std::string model = replaced(seeds::stored("model.gltf"), "root", std::string(513, 'r'));
    EXPECT_THAT(error_of(target_named("gltf").run(model)), HasSubstr("node 0 has more than 512 bytes"));
}

} // namespace
} // namespace riposte::fuzz
