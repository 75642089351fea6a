// glTF characters: small files made here, and a real one that fights.

#include "samples.hpp"

#include <riposte/formats/files.hpp>
#include <riposte/world.hpp>

#include <glm/gtc/quaternion.hpp>

#include <numbers>

namespace riposte::formats::samples {
namespace {

namespace fs = std::filesystem;
using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;

/// A file with a joint "arm" under a node scaled by two, and a clip "wave" of one channel with keys at 0 and
/// 1 s.
struct Arm {
    std::string path = "translation";
    std::string curve = "LINEAR";
    std::vector<float> values{0, 0, 0, 1, 0, 0};
    std::string uri;

    [[nodiscard]] std::string buffer() const {
        std::string bytes;
        put(bytes, 4, 1.0F);
        for (const float value : values) {
            put(bytes, bytes.size(), value);
        }
        return bytes;
    }
    [[nodiscard]] std::string json() const {
        const std::size_t width = path == "rotation" ? 4 : 3;
        const std::string size = std::to_string(buffer().size());
        return R"({"asset": {"version": "2.0"}, "skins": [{"joints": [0]}],
            "nodes": [{"name": "arm", "translation": [0, 1, 0], "children": [2]},
                      {"name": "rig", "scale": [2, 2, 2], "children": [0]},
                      {"name": "hand", "matrix": [0, 0, -1, 0, 0, 1, 0, 0, 1, 0, 0, 0, 0, 0, 3, 1]}],
            "animations": [{"name": "wave", "samplers": [{"input": 0, "output": 1, "interpolation": ")" +
               curve + R"("}],
                            "channels": [{"sampler": 0, "target": {"node": 0, "path": ")" +
               path + R"("}}]}],
            "accessors": [{"bufferView": 0, "componentType": 5126, "type": "SCALAR", "count": 2},
                          {"bufferView": 0, "byteOffset": 8, "componentType": 5126, "type": "VEC)" +
               std::to_string(width) + R"(", "count": )" + std::to_string(values.size() / width) + R"(}],
            "bufferViews": [{"buffer": 0, "byteLength": )" +
               size + R"(}],
            "buffers": [{"byteLength": )" +
               size + (uri.empty() ? "" : R"(, "uri": ")" + uri + "\"") + "}]}";
    }
    /// With the first `from` of its JSON changed to `to`.
    [[nodiscard]] File glb(const std::string& from = "", const std::string& to = "") const {
        std::string text = json();
        text.replace(text.find(from), from.size(), to);
        text.resize((text.size() + 3) / 4 * 4, ' ');
        std::string bytes = "glTF00001111xxxxJSON" + text + std::string("xxxxBIN\0", 8) + buffer();
        put<std::uint32_t>(bytes, 4, 2);
        put(bytes, 8, static_cast<std::uint32_t>(bytes.size()));
        put(bytes, 12, static_cast<std::uint32_t>(text.size()));
        put(bytes, 20 + text.size(), static_cast<std::uint32_t>(buffer().size()));
        return {"toy.glb", bytes};
    }
    [[nodiscard]] Track track() const { return must(load({glb()})).content.clips.at(0).tracks.at(0); }
};

template <class T> T key_at(const Track& track, const std::vector<T>& keys, float time) {
    const std::size_t next = std::ranges::upper_bound(track.times, time) - track.times.begin();
    if (next == 0 || next == keys.size()) {
        return next == 0 ? keys.front() : keys.back();
    }
    const float share = (time - track.times[next - 1]) / (track.times[next] - track.times[next - 1]);
    return keys[next - 1] * (1.0F - share) + keys[next] * share;
}

Result<Catalog> catalog_of(const std::vector<File>& files) {
    std::vector<Problem> warnings;
    return stack(files).and_then([&](const Sources& sources) { return sources.catalog(warnings); });
}

TEST(Gltf, JointsBecomeBonesAndOtherNodesSockets) {
    const SkeletonDef skeleton = must(load({Arm{}.glb()})).content.skeletons.at(0);
    EXPECT_EQ(skeleton.name, "toy");
    ASSERT_EQ(skeleton.bones.size(), 2U);
    EXPECT_EQ(std::tuple(skeleton.bones[1].name, skeleton.bones[1].parent), std::tuple("arm", "rig"));
    EXPECT_EQ(skeleton.bones[1].position, Vec3(0, 2, 0));
    const Socket& hand = skeleton.sockets.at(0);
    EXPECT_EQ(std::tuple(hand.name, hand.bone), std::tuple("hand", "arm"));
    EXPECT_EQ(hand.position, Vec3(0, 0, 6));
    EXPECT_LT(distance(hand.rotation * Vec3(0, 0, 1), Vec3(1, 0, 0)), 1e-6F);
}

TEST(Gltf, EachSamplerKeepsItsCurve) {
    const Track linear = Arm{}.track();
    const Track step = Arm{.curve = "STEP"}.track();
    const Track cubic =
        Arm{.curve = "CUBICSPLINE", .values = {9, 9, 9, 0, 0, 0, 0, 1, 0, 3, -1, 0, 1, 0, 0, 9, 9, 9}}
            .track();
    const float half = std::numbers::sqrt3_v<float> / 2;
    const Track turn = Arm{.path = "rotation", .values = {0, 0, 0, 1, 0, -half, 0, -0.5F}}.track();
    for (int tenth = 0; tenth <= 10; ++tenth) {
        const float t = static_cast<float>(tenth) / 10;
        EXPECT_NEAR(key_at(linear, linear.positions, t).x, 2 * t, 1e-6);
        EXPECT_EQ(key_at(step, step.positions, t).x, tenth < 10 ? 0.0F : 2.0F);
        EXPECT_LT(distance(key_at(cubic, cubic.positions, t), 2.0F * Vec3(t * t * t, t * (1 - t), 0)), 1e-3F);
        const Vec3 ahead = normalize(key_at(turn, turn.rotations, t)) * Vec3(0, 0, 1);
        EXPECT_NEAR(glm::degrees(std::atan2(ahead.x, ahead.z)), 120 * t, 0.01);
    }
}

TEST(Gltf, ScalingByAClipIsAWarning) {
    EXPECT_THAT(must(load({Arm{.path = "scale"}.glb()})).warnings,
                ElementsAre(HasSubstr("toy.glb: 'arm' is scaled")));
}

TEST(Gltf, AFaultIsNamed) {
    const std::vector<std::array<std::string, 3>> cases{
        {R"("children": [2])", R"("children": [7])", "node 7 is missing"},
        {R"("children": [2])", R"("children": [1])", "its own ancestor"},
        {R"("children": [0])", R"("children": [0, 2])", "node 2 is missing or has two parents"},
        {R"("joints": [0])", R"("joints": [3])", "the joint 3"},
        {R"("sampler": 0)", R"("sampler": 1)",
         "toy.glb, animation 'wave': a channel's sampler or node is missing"},
        {R"("output": 1)", R"("output": 0)", "accessor 0 is missing, empty, compressed or of the wrong type"},
        {R"("byteOffset": 8)", R"("byteOffset": 12)", "accessor 1 runs past the end"},
        {R"("count": 2)", R"("count": 1)", "1 times for 2 values"},
        {R"("count": 2)", R"("count": 2, "byteOffset": 4)", "not in order"},
        {R"("count": 2)", R"("count": 4000000000)", "more than 16000000 keys"},
        {"LINEAR", "BOUNCY", "'BOUNCY' is no kind of interpolation"},
        {R"("skins")", "skins", "it is not valid glTF"},
        {R"("skins")", R"("extras": )" + std::string(100'000, '['), "nested too deeply"},
    };
    for (const auto& [from, to, message] : cases) {
        EXPECT_THAT(error_of(load({Arm{}.glb(from, to)})), HasSubstr(message));
    }
    EXPECT_THAT(error_of(load({Arm{.values = {0, 0, 0, NAN, 0, 0}}.glb()})),
                HasSubstr("not a usable number"));
}

TEST(Gltf, EveryTruncationIsAnError) {
    const File whole = Arm{}.glb();
    for (std::size_t size = 0; size < whole.bytes.size(); ++size) {
        EXPECT_THAT(error_of(load({{whole.name, whole.bytes.substr(0, size)}})),
                    HasSubstr(size < 4 ? "not valid glTF" : "cut short"));
    }
}

TEST(Gltf, AMissingBoneSocketOrClipIsNamedWithItsLine) {
    const auto error = [](const std::string& rows) {
        return error_of(catalog_of({{"a.toml", "format = 1\n" + rows}, Arm{}.glb()}));
    };
    EXPECT_THAT(error("[[skeleton]]\nname = 'toy'\ncapsules = [\n{bone = 'arm'},\n{bone = 'arn'},\n]"),
                AllOf(HasSubstr("a.toml:6, skeleton 'toy', capsules["), HasSubstr("did you mean 'arm'")));
    EXPECT_THAT(error("[[clip]]\nname = 'toy/wafe'"),
                HasSubstr("a.toml:2: toy.glb has no clip 'toy/wafe'; did you mean 'toy/wave'"));
    const std::string set = "[[move_set]]\nname = 's'\nmoves = [{name = 'idle', clip = 'toy/wave'}]\n";
    EXPECT_THAT(error("[[move_set]]\nname = 's'\nmoves = [{name = 'idle', clip = 'toy/wav'}]"),
                AllOf(HasSubstr("a.toml:4, "), HasSubstr("did you mean 'toy/wave'")));
    EXPECT_THAT(error(set + "transitions = [{to = 'idel'}]"),
                AllOf(HasSubstr("a.toml:5, "), HasSubstr("'idle'")));
    EXPECT_THAT(error("[[clip]]\nname = 'toy/wave'\n[[clip.windows]]\nstart = '9f'\nend = '8f'"),
                AllOf(HasSubstr(", clip 'toy/wave', windows["), HasSubstr("a.toml:")));
    EXPECT_THAT(error(set + "[[weapon]]\nname = 'w'\n[[fighter]]\nname = 'f'\nskeleton = 'toy'\nmoves = "
                            "'s'\nright = {weapon = 'w', socket = 'hant'}"),
                AllOf(HasSubstr("a.toml:11, fighter 'f'"), HasSubstr("did you mean 'hand'")));
}

TEST(Gltf, SocketsFromTomlJoinTheModels) {
    const Content content =
        must(load({Arm{}.glb(),
                   {"a.toml",
                    "format = 1\n[[skeleton]]\nname = 'toy'\nsockets = [{name = 'elbow', bone = 'arm'}]"}}))
            .content;
    EXPECT_THAT(content.skeletons.at(0).sockets,
                ElementsAre(testing::Field(&Socket::name, "elbow"), testing::Field(&Socket::name, "hand")));
}

TEST(Gltf, FilesAreReadOnlyFromTheirOwnFolder) {
    const fs::path outer = fs::path(testing::TempDir()) / "riposte-gltf-folder";
    const fs::path inner = outer / "inner";
    fs::remove_all(outer);
    fs::create_directories(inner / "sub");
    must(write_file(outer / "out.bin", Arm{}.buffer()));
    must(write_file(outer / "toy.glb", Arm{}.glb().bytes));
    must(write_file(inner / "sub/in.bin", Arm{}.buffer()));
    fs::create_symlink(outer / "out.bin", inner / "link.bin");
    const auto with_buffer = [&](const std::string& uri) {
        must(write_file(inner / "toy.gltf", Arm{.uri = uri}.json()));
        return error_of(load_catalog({inner / "toy.gltf"}));
    };
    for (const std::string& uri :
         std::vector<std::string>{"../out.bin", "%2e%2e/out.bin", "link.bin", outer / "out.bin"}) {
        EXPECT_THAT(with_buffer(uri), HasSubstr("outside the folder")) << uri;
    }
    EXPECT_THAT(error_of(load({{"toy.gltf", Arm{.uri = "sub/in.bin"}.json()}})), HasSubstr("has no folder"));
    EXPECT_EQ(with_buffer("sub/in.bin"), "no error");

    const auto with_model = [&](const std::string& path) {
        must(write_file(inner / "a.toml", "format = 1\nmodels = ['" + path + "']"));
        return load_catalog({inner / "a.toml"});
    };
    EXPECT_EQ(must(with_model("toy.gltf")).content().clips.at(0).name, "toy/wave");
    EXPECT_THAT(error_of(with_model("../toy.glb")),
                HasSubstr("a.toml:2: cannot take the model '../toy.glb': it is outside"));
    EXPECT_THAT(error_of(with_model("a.toml")), HasSubstr("neither glTF nor FLVER"));
    fs::remove_all(outer);
}

// A real character

class GltfKnight : public MeleeFiles {
protected:
    static Catalog catalog() {
        return must(
            load_catalog({melee_data("gltf/Knight.glb"), RIPOSTE_SOURCE_DIR "/examples/gltf_knight.toml"}));
    }
};

/// Where a point of a bone or a socket is, by the clip's tracks alone.
Vec3 point_at(const SkeletonDef& skeleton, const ClipDef& clip, std::string name, Vec3 point, float time) {
    if (const auto socket = std::ranges::find(skeleton.sockets, name, &Socket::name);
        socket != skeleton.sockets.end()) {
        point = socket->position + socket->rotation * point;
        name = socket->bone;
    }
    while (!name.empty()) {
        Bone bone = *std::ranges::find(skeleton.bones, name, &Bone::name);
        for (const Track& track : clip.tracks) {
            if (track.bone == name && track.positions.empty()) {
                bone.rotation = normalize(key_at(track, track.rotations, time));
            } else if (track.bone == name) {
                bone.position = key_at(track, track.positions, time);
            }
        }
        point = bone.position + bone.rotation * point;
        name = bone.parent;
    }
    return point;
}

TEST(Gltf, AFileFromMemoryFindsAModelThatWasAddedBeforeIt) {
    const File model{"fx/art/toy.glb", Arm().glb().bytes};
    const File naming{"fx/a.toml", "format = 1\nmodels = ['art/toy.glb']"};
    EXPECT_EQ(must(load({model, naming})).content.clips.at(0).name, "toy/wave");
    EXPECT_THAT(error_of(load({Arm().glb(), naming})),
                HasSubstr("fx/a.toml:2: cannot take the model 'art/toy.glb'"));
}

TEST_F(GltfKnight, ItsPosesAreThoseFoundElsewhere) {
    const Catalog all = catalog();
    const SkeletonDef& skeleton = *must(all.find<SkeletonDef>("Knight"));
    EXPECT_EQ(skeleton.bones.size(), 41U + 1U); // The joints, and the node that holds them.
    EXPECT_EQ(all.content().clips.size(), 76U);
    const ClipDef& slice = *must(all.find<ClipDef>("Knight/1H_Melee_Attack_Slice_Diagonal"));
    for (const auto& [time, tip] :
         {std::pair(0.0F, Vec3(-0.707F, 0.641F, 1.533F)), std::pair(0.4F, Vec3(-0.104F, 1.021F, 1.681F)),
          std::pair(0.5F, Vec3(-1.965F, 0.137F, 0.443F))}) {
        EXPECT_LT(distance(point_at(skeleton, slice, "1H_Sword", {0, 1.4095F, 0}, time), tip), 0.01F) << time;
    }
    const ClipDef& dodge = *must(all.find<ClipDef>("Knight/Dodge_Forward"));
    EXPECT_LT(distance(point_at(skeleton, dodge, "root", Vec3(0.0F), 0.4F), Vec3(0, 0, 0.25F)), 0.001F);
    EXPECT_EQ(dodge.root.bone, "root");
}

TEST_F(GltfKnight, ItsFastSliceHitsAThinTargetOnceAtEveryRate) {
    const Catalog all = catalog();
    const SkeletonDef& skeleton = *must(all.find<SkeletonDef>("Knight"));
    const ClipDef& slice = *must(all.find<ClipDef>("Knight/1H_Melee_Attack_Slice_Diagonal"));
    // The blade passes each of these places between two ticks at most rates.
    for (const float time : {0.374F, 0.383F, 0.391F, 0.408F, 0.424F}) {
        const Vec3 place = point_at(skeleton, slice, "1H_Sword", {0, 1.3F, 0}, time);
        for (const float rate : {20.0F, 30.0F, 60.0F, 144.0F}) {
            World world = must(World::create(all, {.tick_rate = rate}));
            const BodyId knight = must(world.add_fighter({.fighter = id_from_name("toy knight")}));
            const BodyId bead =
                must(world.add_body({.shapes = {Shape::sphere(place, 0.01F)}, .is_object = true}));
            must(world.add_body(
                {.shapes = {Shape::sphere(place + Vec3(0, 1.5F, 0.5F), 0.01F)}, .is_object = true}));
            world.set_input(knight, {.pressed = bit(Button::light)});
            std::vector<BodyId> struck;
            while (static_cast<float>(world.tick()) < 1.5F * rate) {
                world.step();
                std::ranges::transform(world.events().strikes, std::back_inserter(struck),
                                       &StrikeEvent::victim);
            }
            EXPECT_THAT(struck, ElementsAre(bead)) << rate << " Hz, " << time << " s";
        }
    }
}

TEST_F(GltfKnight, ItsDodgeMovesItByTheRootBone) {
    World world = must(World::create(catalog()));
    const BodyId knight = must(world.add_fighter({.fighter = id_from_name("toy knight")}));
    world.set_input(knight, {.pressed = bit(Button::dodge)});
    while (world.tick() < 60) {
        world.step();
    }
    EXPECT_LT(distance(world.fighter(knight)->pose.position, Vec3(0, 0, 0.25F)), 0.005F);
}

TEST_F(GltfKnight, TwoFightToTheDeath) {
    World world = must(World::create(catalog(), {.seed = 1}));
    const auto spawn = [&](float side, Team team) {
        return must(world.add_fighter({.fighter = id_from_name("toy knight"),
                                       .position = {0, 0, 3 * side},
                                       .facing = {0, 0, -side},
                                       .team = team,
                                       .opponent = id_from_name("brawler")}));
    };
    const std::array knights{spawn(-1, 1), spawn(1, 2)};
    const auto is_dead = [&](BodyId knight) { return world.fighter(knight)->vitals.hp == 0.0F; };
    std::vector<Outcome> outcomes;
    while (world.tick() < 7200 && std::ranges::none_of(knights, is_dead)) {
        world.step();
        std::ranges::transform(world.events().strikes, std::back_inserter(outcomes), &StrikeEvent::outcome);
    }
    EXPECT_TRUE(std::ranges::any_of(knights, is_dead));
    EXPECT_THAT(outcomes, testing::IsSupersetOf({Outcome::hit, Outcome::guarded}));
}

} // namespace
} // namespace riposte::formats::samples
