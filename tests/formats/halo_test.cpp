// Tags of our own, with all that no real tag uses, and the same things in TOML.

#include "tags.hpp"

#include <riposte/formats/files.hpp>

#include <stb_image_write.h>

#include <cmath>
#include <numbers>
#include <random>

namespace riposte::formats::samples {
namespace {

namespace fs = std::filesystem;
using namespace std::string_literals;
using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using Texels = std::vector<std::uint8_t>;

ParticleType type_of(const SystemTag& tag) {
    return must(load({{"a", tag.bytes()}})).content.particle_systems.at(0).types.at(0);
}

ParticleState state_of(const SystemTag& tag) {
    return type_of(tag).particle_states.at(0);
}

Texels texels_of(int format, int width, int height, const std::string& pixels) {
    return must(load({{"a", bitmap_tag(format, width, height, pixels)}}))
        .content.sprite_sheets.at(0)
        .images.at(0)
        .texels;
}

std::string png(int width, int height, int channels, const Texels& texels) {
    std::string bytes;
    const auto append = [](void* to, void* data, int size) {
        static_cast<std::string*>(to)->append(static_cast<char*>(data), size);
    };
    stbi_write_png_to_func(append, &bytes, width, height, channels, texels.data(), 0);
    return bytes;
}

TEST(HaloTags, EachTypeFlagSetsItsOwnField) {
    const ParticleType usual = type_of({});
    const auto expect_flags = [&](unsigned flags, auto change) {
        SystemTag tag;
        tag.type.u32(0x20, flags);
        ParticleType expected = usual;
        change(expected);
        EXPECT_TRUE(type_of(tag) == expected) << flags;
    };
    using Type = ParticleType;
    expect_flags(0x1, [](Type& t) { t.states_loop = Looping::repeat; });
    expect_flags(0x3, [](Type& t) { t.states_loop = Looping::forward_backward; });
    expect_flags(0x4, [](Type& t) { t.particle_states_loop = Looping::repeat; });
    expect_flags(0xC, [](Type& t) { t.particle_states_loop = Looping::forward_backward; });
    expect_flags(0xA, [](Type& /*t*/) {}); // Forward and backward mean nothing without a loop.
    expect_flags(0x10, [](Type& t) { t.dies.in_water = true; });
    expect_flags(0x20, [](Type& t) { t.dies.in_air = true; });
    expect_flags(0x40, [](Type& t) { t.dies.on_ground = true; });
    expect_flags(0x80, [](Type& t) { t.animates_sideways = true; });
    expect_flags(0x100, [](Type& t) { t.disabled = true; });
    expect_flags(0x200, [](Type& t) { t.tinted = true; });
    expect_flags(0x400, [](Type& t) { t.scales.initial_count = true; });
    expect_flags(0x800, [](Type& t) { t.scales.minimum_count = true; });
    expect_flags(0x1000, [](Type& t) { t.scales.creation_rate = true; });
    expect_flags(0x2000, [](Type& t) { t.scales.size = true; });
    expect_flags(0x4000, [](Type& t) { t.scales.animation_rate = true; });
    expect_flags(0x8000, [](Type& t) { t.scales.rotation_rate = true; });
    expect_flags(0x10000, [](Type& t) { t.in_first_person = false; });
    expect_flags(0x20000, [](Type& t) { t.in_third_person = false; });
}

TEST(HaloTags, EachShaderAndMapFlagSetsItsOwnField) {
    const ParticleState usual = state_of({});
    const auto expect_flags = [&](std::size_t offset, int flags, auto change) {
        SystemTag tag;
        tag.particle_state.u16(offset, flags);
        ParticleState expected = usual;
        change(expected);
        EXPECT_TRUE(state_of(tag) == expected) << offset << " " << flags;
    };
    using State = ParticleState;
    expect_flags(0xE0, 1, [](State& s) { s.sort_bias = true; });
    expect_flags(0xE0, 2, [](State& s) { s.nonlinear_tint = true; });
    expect_flags(0xE0, 4, [](State& s) { s.spares_weapon = true; });
    expect_flags(0xE6, 1, [](State& s) { s.sampling.unfiltered = true; });
    expect_flags(0xE6, 2, [](State& s) { s.sampling.clamp_u = true; });
    expect_flags(0xE6, 4, [](State& s) { s.sampling.clamp_v = true; });
    expect_flags(0x116, 1, [](State& s) { s.secondary.sampling.unfiltered = true; });
    expect_flags(0x116, 2, [](State& s) { s.secondary.sampling.clamp_u = true; });
    expect_flags(0x116, 4, [](State& s) { s.secondary.sampling.clamp_v = true; });
}

TEST(HaloTags, EachPhysicsFlagSetsItsOwnField) {
    const std::array names{"hits_objects", "hits_level",  "hits_water",
                           "simple_wind",  "damped_wind", "no_gravity"};
    const PointPhysicsDef usual{
        .density = 2, .air_friction = 3, .water_friction = 4, .surface_friction = 0.5F, .elasticity = 6};
    for (std::size_t bit = 0; bit < names.size(); ++bit) {
        const std::string tag = Struct(64).u32(0, 1U << bit).floats(0x20, {2, 3, 4, 0.5F, 6}).tag("pphy", 1);
        EXPECT_THAT(differences(must(load({{"a", tag}})).content.point_physics.at(0), usual),
                    ElementsAre(names[bit]));
    }
}

TEST(HaloTags, EachEnumValueHasItsMeaning) {
    const auto expect_values = [](Struct SystemTag::* part, std::size_t offset, const std::string& field,
                                  const std::vector<std::string>& meanings) {
        for (int value = 1; value <= std::ssize(meanings); ++value) { // A listing leaves out the default.
            SystemTag tag;
            (tag.*part).u16(offset, value);
            const RowListing row =
                must(must(stack({{"a", tag.bytes()}})).row("particle_system", "a.particle_system"));
            EXPECT_EQ(cell(row, "types[0]." + field), Scalar(meanings[value - 1]));
        }
    };
    const auto state = &SystemTag::particle_state;
    expect_values(&SystemTag::type, 0x28, "sprite_mode", {"rotational"});
    expect_values(&SystemTag::type, 0x2A, "orientation", {"along_axis", "across_axis"});
    expect_values(&SystemTag::type, 0x54, "creation", {"explosion", "jet"});
    expect_values(&SystemTag::type_state, 0xB0, "states[0].creation", {"explosion", "jet"});
    expect_values(state, 0xE2, "particle_states[0].blend",
                  {"multiply", "double_multiply", "add", "subtract", "min", "max", "alpha_multiply_add"});
    expect_values(state, 0xE4, "particle_states[0].fade", {"when_perpendicular", "when_parallel"});
    expect_values(state, 0x114, "particle_states[0].secondary.anchor", {"with_screen", "zsprite"});
    for (const auto& [offset, name] : {std::pair(0x118, "u"), {0x128, "v"}, {0x138, "rotation"}}) {
        const std::string channel = "particle_states[0].secondary."s + name;
        expect_values(state, offset, channel + ".input", {"a", "b", "c", "d"});
        expect_values(state, offset + 2, channel + ".wave",
                      {"zero", "cosine", "cosine_variable", "diagonal", "diagonal_variable", "slide",
                       "slide_variable", "noise", "jitter", "wander", "spark"});
    }
}

TEST(HaloTags, TomlSaysTheSameInMetresAndDegrees) {
    SystemTag tag;
    tag.type.floats(0x2C, {0.5F}).u16(0x54, 1).constants(0x5C, {30, 0.25F, 2});
    tag.type_state.floats(0x20, {1, 2, 3, 4})
        .floats(0x34, {5, 6, 7, 0.1F, 0.2F, 0.3F, 0.4F, 8, 9, 10})
        .u16(0xB0, 2);
    tag.particle_state.floats(0x20, {1, 1, 2, 3})
        .u16(0x40, 2)
        .floats(0x48,
                {2, 1, 4, 5, 0, std::numbers::pi_v<float>, 0.5F, 0.6F, 0.7F, 0.8F, 1, 0.1F, 0.2F, 0.3F, 6})
        .floats(0x11C, {1, 2, 3})
        .u16(0x12A, 6)
        .floats(0x12C, {4, 5, 6})
        .floats(0x13C, {7, 8, 90, 0.25F, 0.75F, 0, 2});
    const Content content = must(load({{"a", tag.bytes()}, {"b.toml", R"(format = 1
        [[particle_system]]
        name = "b"
        radius = 3.048
        mixes_physics_backwards = true
        [[particle_system.types]]
        name = "puffs"
        initial_count = 10
        creation_limit = 128
        fills_path = false
        radius = 1.524
        creation = "explosion"
        explosion = { radius = 91.44, height = 0.762, speed = 2 }
        jet = { speed = 3.048, spread = 0.25, level_axis = true }
        [[particle_system.types.states]]
        duration = [1, 2]
        transition = { min = "90f", max = 4 }
        scale_multiplier = 5
        animation_multiplier = 6
        rotation_multiplier = 7
        colour_multiplier = [0.2, 0.3, 0.4, 0.1]
        radius_multiplier = 8
        minimum_count = 9
        creation_rate = 10
        creation = "jet"
        [[particle_system.types.particle_states]]
        name = "puff"
        duration = 1
        transition = [2, 3]
        sequence = 2
        scale = [6.096, 3.048]
        animation_rate = [4, 5]
        rotation_rate.max = 180
        colour_1 = { rgb = [0.6, 0.7, 0.8], alpha = 0.5 }
        colour_2 = [0.1, 0.2, 0.3]
        radius_multiplier = 6
        [particle_system.types.particle_states.secondary]
        u = { period = 1, phase = 2, amount = 3 }
        v = { wave = "slide", period = 4, phase = 5, amount = 6 }
        rotation = { period = 7, phase = 8, amount = 90 }
        centre_u = 0.25
        centre_v = 0.75
        zsprite_radius = 6.096
    )"}}))
                                .content;
    EXPECT_THAT(differences(content.particle_systems.at(0), content.particle_systems.at(1)), IsEmpty());
}

TEST(HaloTags, OddValuesAreMendedWithAWarning) {
    SystemTag tag;
    tag.type.u16(0x24, -3).u16(0x54, 1).constants(0x5C, {1});
    tag.particle_state.u16(0xE2, 300).floats(0x60, {NAN, 7});
    const auto [content, warnings] = must(load({{"a", tag.bytes() + "more"}}));
    EXPECT_THAT(warnings,
                ElementsAre(HasSubstr("has 1 of its 3 physics constants"), HasSubstr("checksum"),
                            HasSubstr("4 bytes follow its end"), HasSubstr("colour_1.rgb: 7 is out of range"),
                            HasSubstr("colour_1.alpha"), HasSubstr("particle_states[0].blend"),
                            HasSubstr("types[0].initial_count: -3")));
    const ParticleType& type = content.particle_systems.at(0).types.at(0);
    EXPECT_EQ(type.explosion.height, 0.0F);
    EXPECT_EQ(type.particle_states.at(0).colour_1, (Tint{Vec3(1.0F), 0.0F}));
    EXPECT_EQ(error_of(bake(content)), "no error");
}

TEST(HaloTags, ASystemMayHaveSeveralTypes) {
    const SystemTag tag;
    const auto type = [&](const std::string& name, std::size_t states) {
        return Struct(tag.type)
            .text(0, name + '\0')
            .block(0x74, std::vector(states, Struct(tag.particle_state).reference(0x84, "pphy", name)));
    };
    const Content content =
        must(
            load({{"s", Struct(104).block(0x5C, {type("caf\xE9 a", 2), type("caf\xE9_a", 1)}).tag("pctl", 4)},
                  {"café a", Struct(64).floats(0x20, {1}).tag("pphy", 1)},
                  {"café_a", Struct(64).floats(0x20, {2}).tag("pphy", 1)}}))
            .content;
    const Catalog catalog = must(bake(content));
    const std::vector<ParticleType>& types = catalog.content().particle_systems.at(0).types;
    EXPECT_EQ(types.at(0).name, "café a");
    EXPECT_EQ(catalog.row<PointPhysicsDef>(types.at(0).particle_states.at(1).physics.id)->density, 1.0F);
    EXPECT_EQ(catalog.row<PointPhysicsDef>(types.at(1).particle_states.at(0).physics.id)->density, 2.0F);
}

TEST(HaloTags, AnEffectStartsItsSystemsEventByEvent) {
    const Struct part = Struct(104).reference(0x18, "pctl", "puffs");
    const Struct first = Struct(68)
                             .floats(0x08, {1, 2, 3, 4})
                             .block(0x2C, {Struct(104).reference(0x18, "snd!", "bang"), part})
                             .block(0x38, {Struct(232).reference(0x54, "part", "spark")});
    const Struct second =
        Struct(68)
            .floats(0x04, {0.25F, 1, 1})
            .block(0x2C,
                   {Struct(part).u16(0, 2).floats(0x40, {1, 2, std::numbers::pi_v<float>}).u32(0x64, 0x20),
                    Struct(part).u16(0, 3)});
    const auto [content, warnings] = must(load(
        {{"puffs", SystemTag().bytes()}, {"e", Struct(64).block(0x34, {first, second}).tag("effe", 4)}}));
    const Ref puffs = "puffs.particle_system";
    EXPECT_THAT(content.effects.at(0).parts,
                ElementsAre(EffectPart{.system = puffs, .delay = {1, 2}, .scales_with_effect = false},
                            EffectPart{.system = puffs,
                                       .delay = {5, 7},
                                       .skip_chance = 0.25F,
                                       .medium = Medium::water,
                                       .speed = {3.048F, 6.096F},
                                       .cone = 180}));
    EXPECT_THAT(warnings, ElementsAre(HasSubstr("only in space")));
}

TEST(HaloBitmaps, PlainFormatsDecode) {
    EXPECT_EQ(texels_of(0, 1, 1, "\x40"), (Texels{255, 255, 255, 64}));
    EXPECT_EQ(texels_of(1, 1, 1, "\x40"), (Texels{64, 64, 64, 255}));
    EXPECT_EQ(texels_of(2, 1, 1, "\x40"), (Texels{64, 64, 64, 64}));
    EXPECT_EQ(texels_of(3, 1, 1, "\x40\x80"), (Texels{64, 64, 64, 128}));
    EXPECT_EQ(texels_of(6, 1, 2, "\x00\xF8\xE1\x07"s), (Texels{255, 0, 0, 255, 0, 255, 8, 255}));
    EXPECT_EQ(texels_of(8, 2, 1, "\x00\xFC\xE1\x03"s), (Texels{255, 0, 0, 255, 0, 255, 8, 0}));
    EXPECT_EQ(texels_of(9, 1, 1, "\x21\x43"), (Texels{51, 34, 17, 68}));
    EXPECT_EQ(texels_of(10, 1, 1, "\1\2\3\4"), (Texels{3, 2, 1, 255}));
    EXPECT_EQ(texels_of(11, 1, 1, "\1\2\3\4"), (Texels{3, 2, 1, 4}));
}

TEST(HaloBitmaps, BlockFormatsDecode) {
    const std::string red_to_blue = "\x00\xF8\x1F\x00\xE4\0\0\0"s;
    const std::string blue_to_red = "\x1F\x00\x00\xF8\xE4\0\0\0"s;
    EXPECT_EQ(texels_of(14, 4, 1, red_to_blue),
              (Texels{255, 0, 0, 255, 0, 0, 255, 255, 170, 0, 85, 255, 85, 0, 170, 255}));
    EXPECT_EQ(texels_of(14, 4, 1, blue_to_red),
              (Texels{0, 0, 255, 255, 255, 0, 0, 255, 127, 0, 127, 255, 0, 0, 0, 0}));
    EXPECT_EQ(texels_of(15, 4, 1, "\x10\xF2\0\0\0\0\0\0"s + blue_to_red),
              (Texels{0, 0, 255, 0, 255, 0, 0, 17, 85, 0, 170, 34, 170, 0, 85, 255}));
    EXPECT_EQ(texels_of(16, 3, 1, "\x46\x00\x88\0\0\0\0\0"s + red_to_blue),
              (Texels{255, 0, 0, 70, 0, 0, 255, 0, 170, 0, 85, 60}));
}

TEST(HaloBitmaps, ASequenceWithoutSpritesIsARunOfImages) {
    const Struct image = Struct(48).u16(0x04, 1).u16(0x06, 1);
    const Struct sprite = Struct(32).u16(0, 1).floats(0x08, {0.5F, 1, 0, 0.25F, 0.125F, 0.25F});
    const std::string tag = Struct(108)
                                .blob(0x30, "\1\2\3")
                                .block(0x54, {Struct(64).u16(0x20, 1).u16(0x22, 9),
                                              Struct(64).block(0x34, {sprite}), Struct(64).u16(0x20, -1)})
                                .block(0x60, {image, Struct(image).u32(0x18, 1), Struct(image).u32(0x18, 2)})
                                .tag("bitm", 7);
    const SpriteSheetDef sheet = must(load({{"a", tag}})).content.sprite_sheets.at(0);
    EXPECT_EQ(sheet.images.at(2).texels.at(3), 3);
    EXPECT_THAT(sheet.sequences.at(0).frames, ElementsAre(SheetFrame{1}, SheetFrame{2}));
    EXPECT_THAT(sheet.sequences.at(1).frames, ElementsAre(SheetFrame{1, 0.5F, 1, 0, 0.25F, 0.25F, 1}));
    EXPECT_THAT(sheet.sequences.at(2).frames, IsEmpty());
}

TEST(HaloTags, WhatCannotBeReadIsRefused) {
    const auto error = [](const std::string& bytes) { return error_of(load({{"a", bytes}})); };
    EXPECT_THAT(error(bitmap_tag(17, 1, 1, "x")), HasSubstr("a: its pixel format P8"));
    EXPECT_THAT(error(bitmap_tag(18, 1, 1, "x")), HasSubstr("BC7"));
    EXPECT_THAT(error(bitmap_tag(0, 16385, 1, std::string(16385, 'x'))), HasSubstr("between 1 and 16384"));
    EXPECT_EQ(error(bitmap_tag(0, 16384, 1, std::string(16384, 'x'))), "no error");
    EXPECT_THAT(error(bitmap_tag(14, 16384, 16384, "x")), HasSubstr("more than 512 MiB"));
    EXPECT_THAT(error(bitmap_tag(14, 5, 4, std::string(15, 'x'))), HasSubstr("outside its pixels"));
    EXPECT_THAT(error(Struct(64).tag("weap", 2)), HasSubstr("of the group 'weap'"));
    EXPECT_THAT(error(Struct(64).tag("pphy", 2)), HasSubstr("version 2"));
    EXPECT_THAT(error(Struct(104).u32(0x5C, UINT32_MAX).tag("pctl", 4)),
                HasSubstr("ends within its particle_types"));
    EXPECT_THAT(error(Struct(104).block(0x5C, std::vector(4097, Struct(128))).tag("pctl", 4)),
                HasSubstr("more than 4096"));
}

TEST(HaloTags, EveryCutIsAnErrorAndNoDamageIsFatal) {
    SystemTag system;
    system.type.constants(0x5C, {1, 2, 3});
    system.particle_state.reference(0x30, "bitm", "a\\b");
    const Struct event = Struct(68).block(0x2C, {Struct(104).reference(0x18, "pctl", "a")});
    std::mt19937 random(1);
    for (const auto& [name, bytes] :
         std::vector<File>{{"a.particle_system", system.bytes()},
                           {"a.bitmap", bitmap_tag(14, 4, 4, "12345678")},
                           {"a.point_physics", Struct(64).tag("pphy", 1)},
                           {"a.effect", Struct(64).block(0x34, {event}).tag("effe", 4)}}) {
        for (std::size_t size = 0; size < bytes.size(); ++size) {
            ASSERT_THAT(error_of(stack({{name, bytes.substr(0, size)}})), HasSubstr("cut short"))
                << name << size;
        }
        for (int round = 0; round < 200; ++round) {
            std::string damaged = bytes;
            for (int i = 0; i < 6; ++i) {
                damaged[64 + (random() % (bytes.size() - 64))] = static_cast<char>(random());
            }
            if (const Result<Loaded> loaded = load({{name, damaged}})) {
                ASSERT_EQ(error_of(bake(loaded->content)), "no error") << name << round;
            }
        }
    }
}

/// In a folder of its own.
class EffectFiles : public testing::Test {
protected:
    void SetUp() override {
        std::string pattern = fs::temp_directory_path() / "riposte-XXXXXX";
        ASSERT_NE(mkdtemp(pattern.data()), nullptr);
        root = pattern;
    }
    void TearDown() override { fs::remove_all(root); }

    void write(const std::string& name, const std::string& bytes) const {
        fs::create_directories((root / name).parent_path());
        must(write_file(root / name, bytes));
    }
    [[nodiscard]] Result<Loaded> open(const std::string& name, const std::vector<fs::path>& tags = {}) const {
        Sources sources;
        return sources.add_all({.sources = {root / name}, .tags = tags}).and_then([&] {
            return load(sources);
        });
    }
    /// A system at `name` that draws `reference`.
    [[nodiscard]] Loaded open_system(const std::string& name, const std::string& reference,
                                     const std::vector<fs::path>& tags = {}) const {
        SystemTag tag;
        tag.particle_state.reference(0x30, "bitm", reference);
        write(name, tag.bytes());
        return must(open(name, tags));
    }
    static int alpha_of(const Loaded& loaded) {
        return loaded.content.sprite_sheets.at(0).images.at(0).texels.at(3);
    }

    fs::path root;
};

TEST_F(EffectFiles, ReferencesIgnoreCaseAndTryTheOwnFolderFirst) {
    write("mod/Tags/Fx/Puff #2.BITMAP", bitmap_tag(0, 1, 1, "\1"));
    write("game/fx/puff #2.bitmap", bitmap_tag(0, 1, 1, "\2"));
    write("game/fx/other.bitmap", bitmap_tag(0, 1, 1, "\3"));
    const Loaded own = open_system("mod/Tags/a/b/s.particle_system", "fX\\PUFF #2", {root / "game"});
    EXPECT_EQ(alpha_of(own), 1);
    EXPECT_EQ(own.content.particle_systems.at(0).name, "a/b/s.particle_system");
    EXPECT_THAT(own.warnings, IsEmpty());
    EXPECT_EQ(alpha_of(open_system("mod/Tags/s", "fx\\other", {root / "game"})), 3);
    EXPECT_EQ(alpha_of(open_system("loose", "fx\\puff #2", {root / "game", root / "mod/Tags"})), 2);
    EXPECT_THAT(error_of(open("loose", {root / "nowhere"})), HasSubstr("nowhere: it is not a folder"));
}

TEST_F(EffectFiles, ABitmapThatCannotBeHadIsNamedAndLeavesAPlainSprite) {
    write("outside.bitmap", bitmap_tag(0, 1, 1, "\1"));
    write("tags/bump.bitmap", bitmap_tag(17, 1, 1, "\1"));
    write("tags/cut.bitmap", bitmap_tag(0, 1, 1, "\1").substr(0, 200));
    write("tags/wrong.bitmap", Struct(64).tag("pphy", 1));
    fs::create_symlink(root / "outside.bitmap", root / "tags/link.bitmap");
    fs::create_directory_symlink(root, root / "tags/up");
    const std::string leaves = "leads out of the tags folder";
    for (const auto& [reference, cause] : std::vector<std::pair<std::string, std::string>>{
             {"fx\\gone", "'fx/gone.bitmap', so a plain sprite is drawn: it is in no tags folder"},
             {"..\\outside", leaves},
             {"a/../../outside", leaves},
             {root / "outside", leaves},
             {"C:\\outside", leaves},
             {"link", leaves},
             {"UP\\outside", leaves},
             {"bump", "P8"},
             {"cut", "ends within"},
             {"wrong", "another group"}}) {
        const Loaded loaded = open_system("tags/s", reference);
        EXPECT_THAT(loaded.warnings, ElementsAre(AllOf(HasSubstr("particle_states[0]"), HasSubstr(cause))));
        EXPECT_THAT(loaded.content.sprite_sheets, IsEmpty());
        EXPECT_FALSE(loaded.content.particle_systems.at(0).types.at(0).particle_states.at(0).sheet);
    }
    EXPECT_THAT(open_system("loose", "a").warnings, ElementsAre(HasSubstr("--tags")));
}

std::string sheet_of(const std::string& files) {
    return "format = 1\n[[sprite_sheet]]\nname = 'a'\nfiles = " + files;
}

TEST_F(EffectFiles, ASheetReadsThePngFilesBesideIt) {
    write("fx/art/a.png", png(2, 1, 4, {1, 2, 3, 4, 5, 6, 7, 8}));
    write("fx/grey.png", png(1, 1, 1, {9}));
    write("fx/a.toml", sheet_of(R"(['art\a.png', 'grey.png', 'gone.png', '../b.png'])"));
    write("b.png", png(1, 1, 1, {9}));
    for (const char* source : {"fx/a.toml", "fx"}) {
        const auto [content, warnings] = must(open(source));
        EXPECT_THAT(content.sprite_sheets.at(0).images,
                    ElementsAre(Image{2, 1, {1, 2, 3, 4, 5, 6, 7, 8}}, Image{1, 1, {9, 9, 9, 255}}, Image{},
                                Image{}));
        EXPECT_THAT(warnings, ElementsAre(HasSubstr("a.toml:4: cannot take 'gone.png'"),
                                          HasSubstr("outside the folder")));
    }
}

TEST(EffectToml, ASheetFindsPngFilesThatWereGivenAsBytes) {
    const std::string picture = png(1, 1, 4, {1, 2, 3, 4});
    const auto load_with = [](const std::string& bytes) {
        return load({{"fx/a.toml", sheet_of("'./a.png'")}, {"fx/a.png", bytes}});
    };
    EXPECT_THAT(must(load_with(picture)).content.sprite_sheets.at(0).images,
                ElementsAre(Image{1, 1, {1, 2, 3, 4}}));
    EXPECT_THAT(error_of(load_with(picture.substr(0, 45))), HasSubstr("fx/a.toml:4, ./a.png: it has no end"));
    EXPECT_THAT(error_of(load_with(png(16385, 1, 1, Texels(16385)))), HasSubstr("16385 x 1 texels"));
}

TEST(EffectToml, MistakesInRangesAndColoursAreNamed) {
    const auto error = [](const std::string& key) {
        return error_of(load({{"a.toml", "format = 1\n[[effect]]\nname = 'a'\n[[effect.parts]]\n" + key}}));
    };
    EXPECT_THAT(error("delay = [1, 2, 3]"), HasSubstr("a.toml:5: 'delay' must be one number or two"));
    EXPECT_THAT(error("delay = [1, -2]"), HasSubstr("'delay.max': -2 is out of range"));
    EXPECT_THAT(error("tint = [1, 2]"), HasSubstr("must be three numbers"));
    EXPECT_THAT(error("tint.alfa = 1"), HasSubstr("did you mean 'tint.alpha'"));
}

TEST(HaloTags, TomlChangesATagsRowAndListingsShowItAsStored) {
    SystemTag tag;
    tag.root.u16(0x48, 1).constants(0x50, {0.5F});
    const Sources sources = must(stack(
        {{"fx/big puff.particle_system", tag.bytes()},
         {"fx/b/big puff", tag.bytes()},
         {"a.toml", "format = 1\n[[particle_system]]\nname = 'fx/big puff.particle_system'\nradius = 2"}}));
    EXPECT_EQ(must(sources.tables()).at(0).name, "particle_system_tag");
    EXPECT_EQ(must(sources.rows("particle_system_tag")).size(), 2U);
    const RowListing stored = must(sources.row("particle_system_tag", "FX\\Big Puff"));
    EXPECT_EQ(cell(stored, "system_update_physics"), Scalar(std::int64_t{1}));
    EXPECT_EQ(cell(stored, "particle_types[0].radius"), Scalar(1.0F));
    EXPECT_THAT(error_of(sources.row("particle_system_tag", "big puff")), HasSubstr("2 tags have the name"));
    const RowListing changed = must(sources.row("particle_system", "fx/big puff.particle_system"));
    EXPECT_EQ(cell(changed, "radius"), Scalar(2.0F));
    EXPECT_EQ(cell(changed, "types[0].radius"), Scalar(3.048F));
}

} // namespace
} // namespace riposte::formats::samples
