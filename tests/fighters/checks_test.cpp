// Bad content is named with its place.

#include "fighters/ring.hpp"

namespace riposte::test {
namespace {

using testing::HasSubstr;

class BadContent : public Ring {
protected:
    /// Undoes the test's edits.
    std::string error() {
        const Result<Catalog> catalog = bake(std::exchange(content, sound_));
        return catalog ? "" : catalog.error().text();
    }

private:
    Content sound_ = content;
};

TEST_F(BadContent, InASkeleton) {
    content.skeletons[0].sockets[1].bone = "spin";
    EXPECT_EQ(error(), "skeleton 'puppet', sockets[1].bone: there is no bone 'spin'; did you mean 'spine'?");
    content.skeletons[0].capsules[0].bone = "tail";
    EXPECT_THAT(error(), HasSubstr("capsules[0].bone: there is no bone 'tail'"));
    content.skeletons[0].bones[1].parent = "arm";
    EXPECT_THAT(error(), HasSubstr("bones[1].parent: 'arm' does not come before it"));
    content.skeletons[0].bones[2].name = "Root";
    EXPECT_THAT(error(), HasSubstr("bones[2]: the name 'Root' is used twice"));
    content.skeletons[0].bones[2].rotation = Quat(0, 0, 0, 0);
    EXPECT_THAT(error(), HasSubstr("bones[2].rotation: it is not a rotation"));
    content.skeletons[0] = {.name = "puppet"};
    EXPECT_THAT(error(), HasSubstr("bones: it has none"));
}

TEST_F(BadContent, InAClip) {
    add_window("swing", {WindowType::guard, 0.5F, 0.25F});
    EXPECT_THAT(error(), HasSubstr("clip 'swing', windows[1]: it ends at 0.25 s, before it starts at 0.5 s"));
    add_window("swing", {WindowType::guard, 14, 18});
    EXPECT_THAT(error(), HasSubstr("windows[1]: it starts after the clip's end"));
    clip("swing").windows[0].attack = "cutt";
    EXPECT_EQ(error(), "clip 'swing', windows[0].attack: there is no attack 'cutt'; did you mean 'cut'?");
    clip("swing").tracks[0].times.pop_back();
    EXPECT_THAT(error(), HasSubstr("tracks[0].rotations: it has 3 keys for 2 times"));
    clip("swing").tracks[0].times[0] = 1;
    EXPECT_THAT(error(), HasSubstr("out of order"));
    clip("idle").poses_from = "idle";
    EXPECT_THAT(error(), HasSubstr("clip 'idle', poses_from"));
}

TEST_F(BadContent, InAMoveSet) {
    moves().transitions[2].to = "rolll";
    EXPECT_EQ(error(), "move_set 'all', transitions[2].to: there is no move 'rolll'; did you mean 'roll'?");
    moves().transitions[0].from = {"fre"};
    EXPECT_THAT(error(), HasSubstr("transitions[0].from: there is no move or group 'fre'"));
    move("idle").next = "nap";
    EXPECT_THAT(error(), HasSubstr("moves[0].next: there is no move 'nap'"));
    move("walk").clip = "wlak";
    EXPECT_THAT(error(), HasSubstr("moves[1].clip: there is no clip 'wlak'"));
    move("walk").clip = 77;
    EXPECT_THAT(error(), HasSubstr("moves[1].clip: the move 'walk' has no clip"));
    moves().base = "all";
    EXPECT_THAT(error(), HasSubstr("base: its bases lead back to it"));
    content.opponents = {{.name = "imp", .plans = {{}, {.steps = {{.wait = -1}}}}}};
    EXPECT_THAT(error(), HasSubstr("opponent 'imp', plans[1].steps[0].wait: -1 is out of range"));
}

TEST_F(BadContent, WhereAFightersPartsDoNotFit) {
    theirs().right.socket = "right_hnd";
    EXPECT_THAT(
        error(),
        HasSubstr(
            "fighter 'theirs', right.socket: there is no socket 'right_hnd'; did you mean 'right_hand'"));
    clip("swing").tracks[0].bone = "wing";
    EXPECT_THAT(error(), HasSubstr("clip 'swing', tracks[0].bone: there is no bone 'wing' for move 'swing'"));
    cut().shapes[0].to = "top";
    EXPECT_THAT(error(), HasSubstr("attack 'cut', shapes: there is no weapon point or socket 'top'"));
    ours().moves = {};
    EXPECT_THAT(error(), HasSubstr("a move named 'idle'"));
    ours().right.level = 3;
    EXPECT_THAT(error(), HasSubstr("right.level: its weapon has no level 3"));
    move("guard").legs = "walk";
    content.skeletons[0].upper_body.clear();
    EXPECT_THAT(error(), HasSubstr("has no upper body"));
}

TEST_F(BadContent, MissingPointsCanBeBorrowedOrGuessed) {
    const auto blade_end = [&] {
        start(60, {9, 0, 9});
        swing(0.5F);
        return figure(us).hit_shapes.back().shape.b;
    };
    content.weapons.push_back(
        {.name = "pike", .points = {{"100", {0, 0, 2}}, {"100", {0, 0, 3}}, {"grip", {9, 9, 9}}}});
    sword().points_from = "pike";
    cut().shapes[0].to = "100";
    EXPECT_TRUE(near(blade_end(), {0, 1.4F, 3.5F}));
    EXPECT_EQ(figure(us).hit_shapes.size(), 2);
    sword().points_from = {};
    cut().shapes = {{.from = "100"}};
    ours().guesses_points = theirs().guesses_points = true;
    EXPECT_TRUE(near(blade_end(), {0, 1.4F, 1.5F}));
}

TEST_F(BadContent, IsRefusedAtTheDoorOfAWorld) {
    content.fighters.push_back({.id = 1, .hp = 1});
    content.fighters.push_back({.id = 2, .skeleton = "puppet", .moves = "all", .guesses_points = true});
    start();
    const auto refusal = [&](const FighterSpawn& spawn) { return world->add_fighter(spawn).error().text(); };
    EXPECT_THAT(refusal({1}), HasSubstr("fighter 1, skeleton: it has none"));
    EXPECT_THAT(refusal({2}), HasSubstr("fighter 2, hp: it has none"));
    EXPECT_THAT(refusal({3}), HasSubstr("no fighter 3"));
    EXPECT_THAT(refusal({.fighter = id_from_name("ours"), .opponent = 4}), HasSubstr("no opponent 4"));
    EXPECT_THAT(refusal({id_from_name("ours"), Vec3(NAN)}), HasSubstr("not a number"));
    EXPECT_FALSE(world->set_input(us, {.stick = Vec3(NAN)}));
}

} // namespace
} // namespace riposte::test
