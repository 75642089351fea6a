// Poses, turning, walking and falling.

#include "fighters/ring.hpp"
#include "support/random.hpp"

namespace riposte::test {
namespace {

constexpr Vec3 far_off{30, 0, 30};

class Motion : public Ring {
protected:
    void walk(Vec3 stick, float seconds) {
        world->set_input(us, {.stick = stick});
        run(seconds);
    }
    [[nodiscard]] Vec3 tip() const { return figure(us).points[0].at(1); }
    [[nodiscard]] static Vec3 tip_at(float degrees) {
        return {1.5F * std::sin(glm::radians(degrees)), 1.4F, 1.5F * std::cos(glm::radians(degrees))};
    }
};

TEST_F(Motion, KeysAreJoinedAtAnEvenPaceAndScaledWithTheFighter) {
    ours().scale = 2;
    start(200, far_off);
    swing(0.4F);
    for (int tick = 1; tick <= 40; ++tick) {
        step();
        EXPECT_TRUE(near(tip(), 2.0F * tip_at(-90 + (4.5F * static_cast<float>(tick))), 2e-3F)) << tick;
        EXPECT_EQ(figure(us).hit_shapes.size(), 1);
    }
    step();
    EXPECT_TRUE(figure(us).hit_shapes.empty());
    EXPECT_TRUE(near(figure(us).capsules[1].b, {0, 3.4F, 0}));
    EXPECT_EQ(figure(us).capsules[1].radius, 0.4F);
}

TEST_F(Motion, HurtCapsulesFollowTheirBonesEvenPastSixteen) {
    content.skeletons[0].capsules.resize(20, {"root"});
    content.skeletons[0].capsules.push_back({"arm", {0, 0, 0}, {0, 0, 1.5F}, 0.1F});
    start(60, far_off);
    swing(0.5F);
    EXPECT_EQ(world->sweep({.from = {0, 3, 1.4F}, .to = {0, 0, 1.4F}}).part, 20);
}

TEST_F(Motion, AClipBlendsIn) {
    clip("idle").blend_in = 0.2F;
    clip("swing").tracks[0].rotations[2] = rotation_about({0, 1, 0}, 30);
    start(60, far_off);
    swing(1.1F);
    EXPECT_TRUE(near(tip(), tip_at(-30)));
    run(0.1F);
    EXPECT_TRUE(near(tip(), tip_at(-90)));
}

TEST_F(Motion, AnUpperBodyMoveRidesOnWalkingLegs) {
    clip("walk").tracks = {{.bone = "root",
                            .times = {0},
                            .rotations = {rotation_about({0, 1, 0}, 90)},
                            .positions = {{0, -0.1F, 0}}}};
    move("guard").legs = "walk";
    start(60, far_off);
    hold(us, Button::guard);
    step();
    EXPECT_TRUE(near(figure(us).bones[0].rotation * Vec3(0, 0, 1), {0, 0, 1}));
    world->set_input(us, {.stick = {0, 0, 1}, .held = bit(Button::guard)});
    step();
    EXPECT_TRUE(near(figure(us).bones[0].rotation * Vec3(0, 0, 1), {1, 0, 0}));
    EXPECT_TRUE(near(tip(), {-1.5F, 1.3F, 0}));
}

TEST_F(Motion, BorrowedPosesStrikeWithinTheBorrowersWindows) {
    clip("swing").root = {.times = {0, 1}, .positions = {{0, 0, 0}, {0, 0, 0.1F}}};
    clip("parry") = {
        .name = "parry",
        .duration = 3,
        .windows = {{.start = 1, .end = 1.4F, .attack = "cut"}, {.start = 2, .end = 2.1F, .attack = "cut"}},
        .poses_from = "swing"};
    move("parry").hand = Hand::right;
    start();
    press(us, Button::skill);
    run(3);
    ASSERT_EQ(log.strikes.size(), 2);
    EXPECT_NEAR(log.strikes[0].time, 1.172, 0.002);
    EXPECT_NEAR(log.strikes[1].time, 2.042, 0.002);
    EXPECT_TRUE(near(position(us), {0, 0, 0.2F}));
}

TEST_F(Motion, RootMotionComesFromKeysOrFromABone) {
    move("roll").faces = Faces::stick_at_once;
    const auto roll = [&](float rate) {
        start(rate, far_off);
        world->set_input(us, {.stick = {1, 0, 0}, .pressed = bit(Button::dodge)});
        step();
        walk({}, 1.5F);
        return position(us);
    };
    clip("roll").root = {.times = {0, 0.9F}, .positions = {{0, 0, 0}, {0, 0, 3}}};
    EXPECT_TRUE(near(roll(7), {3, 0, 0}));
    clip("roll").root = {.bone = "root"};
    clip("roll").tracks = {{.bone = "root", .times = {0, 1}, .positions = {{0, 0, 0}, {0, 1, 2}}}};
    EXPECT_TRUE(near(roll(144), {2, 0, 0}));
    press(us, Button::dodge);
    run(0.5F);
    EXPECT_TRUE(near(figure(us).bones[0].position, {3, 0.5F, 0}));
}

TEST_F(Motion, AHostsPosesAreSweptFromOneStepToTheNext) {
    clip("swing").tracks.clear();
    start();
    const auto pose_arm = [&](float degrees) {
        return world->pose_fighter(
            us, std::array<Pose, 3>{{{}, {{0, 1, 0}}, {{0, 1.4F, 0}, rotation_about({0, 1, 0}, degrees)}}});
    };
    ASSERT_TRUE(pose_arm(-40));
    swing(0.5F);
    EXPECT_TRUE(log.strikes.empty());
    ASSERT_TRUE(pose_arm(40));
    step();
    EXPECT_EQ(log.strikes.size(), 1);
    EXPECT_TRUE(near(tip(), tip_at(40)));
    EXPECT_FALSE(world->pose_fighter(us, std::array<Pose, 2>{}));
    EXPECT_FALSE(world->pose_fighter(us, std::array<Pose, 3>{{{Vec3(NAN)}}}));
    ASSERT_TRUE(world->pose_fighter(us, {}));
    step();
    EXPECT_TRUE(near(tip(), tip_at(-90)));
}

TEST_F(Motion, AHostCanMoveAFighterItself) {
    start(60, far_off);
    ASSERT_TRUE(world->move_body(us, {{1, 2, 3}, rotation_about({0, 1, 0}, 90)}));
    run(0.1F);
    EXPECT_TRUE(near(world->body_pose(us)->position, {1, 2, 3}));
    EXPECT_TRUE(near(facing(us), {1, 0, 0}));
}

TEST_F(Motion, TurningFollowsTheLockOnAsTheWindowsAllow) {
    add_window("swing", {WindowType::no_turning, 0, 0.2F});
    add_window("swing", {.type = WindowType::turn_speed, .start = 0, .end = 0.4F, .value = 100});
    start(60, {-9, 0, 0});
    world->set_input(us, {.pressed = bit(Button::light), .target = them});
    for (const float yaw : {0.0F, 0.0F, 10.0F, 20.0F, 90.0F}) {
        run(0.1F);
        EXPECT_NEAR(yaw_of(facing(us)), yaw, 1e-2);
    }
    run(1);
    walk({1, 0, 0}, 0.25F + dt);
    EXPECT_TRUE(near(facing(us), {1, 0, 0}));
}

TEST_F(Motion, NoSpeedTakesOneFighterThroughAnother) {
    move("walk").speed = 100;
    for (const float rate : {5.0F, 60.0F}) {
        start(rate, {0, 0, 3});
        walk({0, 0, 1}, 1);
        EXPECT_TRUE(near(position(us), {0, 0, 2.2F}));
        EXPECT_TRUE(near(position(them), {0, 0, 3}));
    }
    start(60, {0, 0, 0});
    step();
    EXPECT_NEAR(distance(position(us), position(them)), 0.8, 1e-3);
    start(60, {0, 2, 0});
    step();
    EXPECT_EQ(position(us), Vec3(0));
}

TEST_F(Motion, AHeapOfFightersComesApart) {
    start();
    std::vector<BodyId> heap(60);
    for (std::size_t i = 0; i < heap.size(); ++i) {
        heap[i] = add({20, 0, 0}, rotation_about({0, 1, 0}, 6.0F * static_cast<float>(i)) * Vec3(0, 0, 1));
    }
    run(2);
    for (std::size_t i = 0; i < heap.size(); ++i) {
        for (const BodyId other : std::span(heap).first(i)) {
            ASSERT_GT(distance(position(heap[i]), position(other)), 0.79);
        }
    }
}

TEST_F(Motion, AGiantPartsFromEachOfManySmallFighters) {
    ours().radius = 15;
    start(60, {0, 0, 40});
    std::vector<BodyId> ring(50);
    for (std::size_t i = 0; i < ring.size(); ++i) {
        ring[i] = add(rotation_about({0, 1, 0}, 7.2F * static_cast<float>(i)) * Vec3(0, 0, 15));
    }
    run(1);
    for (const BodyId small : ring) {
        ASSERT_GT(distance(position(small), position(us)), 15.39);
    }
}

TEST_F(Motion, TheNearestEnemyIsFoundPastACrowdOfFriendsAndOfTheDead) {
    start(60, {0, 0, 60});
    std::vector<BodyId> fallen;
    for (int i = 1; i <= 200; ++i) {
        const Vec3 place(i % 20, 0, 1 + (i / 20));
        add(place, {0, 0, 1}, our_team);
        ASSERT_TRUE(world->set_vitals(fallen.emplace_back(add(place - Vec3(0, 0, 30))), {}));
    }
    step();
    EXPECT_EQ(world->nearest_enemy(us, 100), them);
    EXPECT_EQ(world->nearest_enemy(us, 59), BodyId{});
    ASSERT_TRUE(world->set_vitals(fallen[77], {.hp = 1}));
    EXPECT_EQ(world->nearest_enemy(us, 100), fallen[77]);
}

TEST_F(Motion, TheNearestEnemyIsFoundInAHeapThatKeepsChanging) {
    start(60, {0, 0, 60});
    Random random(3);
    std::vector<BodyId> heap(150);
    std::ranges::generate(heap, [&] { return add(Vec3(30, 0, 0) + random.in_cube(0.5F), {0, 0, 1}, 0); });
    for (int round = 0; round < 9; ++round) {
        for (const BodyId seeker : heap) {
            const auto gap = [&](BodyId other) {
                return std::pair(other == seeker ? unlimited : distance(position(other), position(seeker)),
                                 other);
            };
            ASSERT_EQ(world->nearest_enemy(seeker, 9), std::ranges::min(heap, {}, gap)) << "round " << round;
        }
        if (round % 3 == 0) {
            world->teleport_body(heap[round], {position(heap.back()) + Vec3(0.01F)});
        } else if (round % 3 == 1) {
            heap.push_back(add(position(heap[round]) + Vec3(0.01F), {0, 0, 1}, 0));
        } else {
            step();
        }
    }
}

TEST_F(Motion, AFighterSlidesAlongAWallIntoACorner) {
    for (const float speed : {3.0F, 300.0F}) {
        move("walk").speed = speed;
        start(60, far_off);
        add_ground();
        add_quad({-9, 0, 2}, {18, 0, 0}, {0, 5, 0});
        add_quad({5, 0, -9}, {0, 0, 18}, {0, 5, 0});
        add_quad({-9, 0, 1}, {18, 0, 0}, {0, 5, 0}, {.blocks_bodies = false});
        walk({1, 0, 1}, 4);
        EXPECT_TRUE(near(position(us), {4.6F, 0, 1.6F}, 0.01F));
    }
}

TEST_F(Motion, LowStepsAndGentleSlopesAreClimbed) {
    const auto height_after = [&](Vec3 foot, Vec3 rise) {
        start(60, far_off);
        add_ground();
        add_quad(foot + Vec3(-9, 0, 1), {18, 0, 0}, rise);
        walk({0, 0, 1}, 2);
        return position(us).y;
    };
    EXPECT_NEAR(height_after({0, 0.35F, 0}, {0, 0, 9}), 0.35, 1e-3);
    EXPECT_NEAR(height_after({0, 0.5F, 0}, {0, 0, 9}), 0, 1e-3);
    EXPECT_NEAR(height_after({}, {0, 9, 9}), 3, 0.01);
    EXPECT_NEAR(height_after({}, {0, 13, 9}), 0, 0.01);
    content.rules = {.step_height = 0.6F, .walk_max_slope = 30};
    EXPECT_NEAR(height_after({0, 0.5F, 0}, {0, 0, 9}), 0.5, 1e-3);
    EXPECT_NEAR(height_after({}, {0, 9, 9}), 0, 0.01);
}

TEST_F(Motion, AFallAllowsAPlungeAndEndsOnTheGround) {
    add_move("plunge");
    add_transition({.to = "plunge", .press = Button::light, .footing = Footing::air});
    add_transition({.from = {"plunge"}, .to = "hurt", .gate = Gate::none});
    move("plunge").loops = true;
    start(60, {9, -10, 9});
    add_ground(-10);
    step();
    swing(0.5F - dt);
    EXPECT_EQ(state(us).move, "plunge");
    EXPECT_NEAR(position(us).y, -2.5, 1e-3);
    run(0.6F);
    EXPECT_NEAR(position(us).y, -10, 1e-3);
    EXPECT_EQ(state(us).move, "hurt");
    EXPECT_NEAR(events(FighterEventType::landed).at(0).value, 20, 0.5);

    world->remove_mesh(MeshId{1});
    add_ground(-20);
    run(1.1F);
    EXPECT_NEAR(position(them).y, -20, 1e-3);
}

} // namespace
} // namespace riposte::test
