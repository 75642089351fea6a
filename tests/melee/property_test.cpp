// What must hold whatever the players press, and at any tick rate.

#include "melee/bout.hpp"

namespace riposte::test {
namespace {

using testing::ElementsAre;

constexpr std::array cast_list{"knight", "sorcerer", "hollow", "boss", "zweihander"};
const std::string zweihander = R"(
    [[fighter]]
    name = "zweihander"
    skeleton = "mannequin"
    moves = "body"
    right.weapon = "greatsword"
    growth = "human"
)";

/// Changes its mind about six times a second, whatever the tick rate.
void mash(Bout& bout, Random& random, BodyId fighter, BodyId target) {
    if (!random.chance(6 * bout.world.tick_seconds())) {
        return;
    }
    const auto any_button = [&](float chance, Button favourite) {
        const auto drawn = static_cast<Button>(1 + random.below(static_cast<std::size_t>(Button::item)));
        return random.chance(chance) ? bit(random.chance(0.3F) ? favourite : drawn) : Buttons{0};
    };
    const Vec3 toward = bout.position(target) - bout.position(fighter);
    const std::array sticks{Vec3(0), random.level_direction(), toward, toward};
    bout.give(fighter,
              {sticks.at(random.below(sticks.size())), any_button(0.7F, Button::guard),
               any_button(0.4F, Button::light), random.chance(0.7F) ? target : BodyId{}, random.below(3)});
}

/// One of each kind of fighter in a walled yard with a sharp corner, all mashing buttons and kept alive.
struct Brawl : Bout {
    static constexpr std::array corners{Vec3(-4, 0, -3), Vec3(-4, 0, 3), Vec3(1, 0, 3), Vec3(7, 0, -3)};
    std::vector<BodyId> fighters;
    std::uint32_t seed;

    Brawl(float rate, std::uint32_t its_seed) : Bout(zweihander, rate), seed(its_seed) {
        add_ground();
        for (std::size_t i = 0; i < corners.size(); ++i) {
            add_quad(corners.at(i), side(i), {0, 5, 0});
        }
        for (const char* name : cast_list) {
            fighters.push_back(add({(1.3F * static_cast<float>(fighters.size())) - 3, 0, 0}, ahead, name));
        }
    }
    static Vec3 side(std::size_t i) { return corners.at((i + 1) % corners.size()) - corners.at(i); }

    /// It depends on the tick alone, so it goes on alike after a restore.
    void play() {
        Random random((seed * 100'000) + static_cast<std::uint32_t>(world.tick()));
        for (std::size_t i = 0; i < fighters.size(); ++i) {
            mash(*this, random, fighters[i], fighters[(i + 1 + (seed % 4)) % fighters.size()]);
            if (Vitals vitals = (*this)[fighters[i]].vitals; vitals.hp < 100) {
                vitals.hp = unlimited;
                world.set_vitals(fighters[i], vitals);
            }
        }
    }
    [[nodiscard]] float radius(BodyId fighter) const {
        return world.catalog().row<FighterDef>((*this)[fighter].fighter)->radius;
    }
};

template <class Work> void for_brawls(std::uint32_t seeds, Work work) {
    for (const float rate : {7.0F, 20.0F, 60.0F, 144.0F}) {
        for (std::uint32_t seed = 1; seed <= seeds; ++seed) {
            SCOPED_TRACE(testing::Message() << rate << " Hz, seed " << seed);
            Brawl brawl(rate, seed);
            work(brawl);
        }
    }
}

TEST(MeleeProperty, NoInputSequenceStrandsAFighter) {
    std::set<Outcome> seen;
    for_brawls(8, [&](Brawl& brawl) {
        brawl.run(2.0F * static_cast<float>(brawl.seed), [&] { brawl.play(); });
        for (const BodyId fighter : brawl.fighters) {
            brawl.give(fighter, {});
        }
        brawl.run(10, [&] {
            for (const BodyId fighter : brawl.fighters) {
                brawl.world.set_vitals(fighter, {unlimited, 0, brawl[fighter].vitals.stamina});
            }
        });
        for (const BodyId fighter : brawl.fighters) {
            EXPECT_TRUE(brawl[fighter].is_free) << brawl[fighter].move;
            brawl.press(fighter, Button::dodge);
        }
        brawl.step();
        for (const BodyId fighter : brawl.fighters) {
            EXPECT_EQ(brawl[fighter].move, "backstep");
        }
        std::ranges::copy(brawl.outcomes(), std::inserter(seen, seen.end()));
    });
    EXPECT_THAT(seen,
                testing::IsSupersetOf({Outcome::hit, Outcome::dodged, Outcome::guarded, Outcome::wall}));
}

TEST(MeleeProperty, SaveAndRestoreAtAnyTickGivesTheSameHash) {
    for_brawls(2, [](Brawl& straight) {
        // It is sent back from two ticks ahead, so whatever a snapshot leaves out is wrong.
        Brawl restored(std::round(1 / straight.world.tick_seconds()), straight.seed);
        Snapshot snapshot;
        for (int tick = 0; tick < 400; ++tick) {
            straight.play();
            straight.world.save(snapshot);
            or_throw(restored.world.restore(snapshot));
            ASSERT_EQ(restored.world.hash(), straight.world.hash()) << "tick " << tick;
            ASSERT_EQ(restored.step().world.hash(), straight.step().world.hash()) << "after tick " << tick;
            restored.play();
            restored.step().step();
        }
    });
}

TEST(MeleeProperty, FightersStayOnTheGroundAndWithinTheWalls) {
    for_brawls(4, [](Brawl& brawl) {
        float deepest = 0;
        brawl.run(20, [&] {
            brawl.play();
            for (const BodyId fighter : brawl.fighters) {
                const Vec3 at = brawl.position(fighter);
                deepest = std::max(deepest, std::abs(at.y));
                for (std::size_t i = 0; i < Brawl::corners.size(); ++i) {
                    const Vec3 inward = glm::normalize(glm::cross({0, 1, 0}, Brawl::side(i)));
                    deepest = std::max(deepest,
                                       brawl.radius(fighter) - glm::dot(at - Brawl::corners.at(i), inward));
                }
            }
        });
        EXPECT_LT(deepest, 0.02F);
    });
}

TEST(MeleeProperty, FightersDoNotPassThroughEachOther) {
    for_brawls(4, [](Brawl& brawl) {
        float closest = unlimited; // As a share of the distance at which two touch.
        brawl.run(20, [&] {
            brawl.play();
            for (const BodyId one : brawl.fighters) {
                for (const BodyId other : brawl.fighters) {
                    const float gap = glm::distance(brawl.position(one), brawl.position(other));
                    const float share = gap / (brawl.radius(one) + brawl.radius(other));
                    closest = one == other ? closest : std::min(closest, share);
                }
            }
        });
        EXPECT_GT(closest, 0.75F);
        EXPECT_LT(closest, 1.01F) << "they never met";
    });
}

TEST(MeleeProperty, ASwingHitsEachVictimOnce) {
    for_brawls(4, [](Brawl& brawl) {
        std::map<BodyId, std::set<BodyId>> victims; // Each move of the pack has one attack window.
        brawl.run(20, [&] {
            const Events& events = brawl.world.events();
            for (const StrikeEvent& strike : events.strikes) {
                if (!strike.bullet && strike.outcome != Outcome::dodged) {
                    EXPECT_TRUE(victims[strike.attacker].insert(strike.victim).second) << brawl.now();
                }
            }
            for (const FighterEvent& event : events.fighters) {
                if (event.type == FighterEventType::move) {
                    victims.erase(event.fighter);
                }
            }
            brawl.play();
        });
        EXPECT_GT(brawl.log.strikes.size(), 3);
    });
}

TEST(MeleeProperty, AFightIsTheSameWhicheverFighterWasAddedFirst) {
    for (std::uint32_t seed = 0; seed < 40; ++seed) {
        const auto fight = [&](bool is_swapped) {
            Bout bout("", usual_rates.at(seed % 3));
            const auto add = [&](bool is_far) {
                return is_far ? bout.add(ahead * 1.5F, -ahead) : bout.add();
            };
            std::array fighters{add(is_swapped), add(!is_swapped)};
            std::swap(fighters[0], fighters[is_swapped ? 1 : 0]);
            Random random(seed);
            std::vector<std::tuple<std::string_view, float, float, float>> story;
            bout.run(15, [&] {
                for (const std::size_t i : {0, 1}) {
                    mash(bout, random, fighters.at(i), fighters.at(1 - i));
                    const FighterState state = bout[fighters.at(i)];
                    story.emplace_back(state.move, state.vitals.hp, state.vitals.stamina,
                                       state.pose.position.z);
                }
            });
            return story;
        };
        const std::array stories{fight(false), fight(true)};
        const auto [one, other] = std::ranges::mismatch(stories[0], stories[1]);
        if (one != stories[0].end()) {
            EXPECT_EQ(*one, *other) << "seed " << seed << ", tick " << (one - stories[0].begin()) / 2;
        }
    }
}

TEST(MeleeProperty, ARollAgainstABackstabEndsTheSameWhicheverFighterWasAddedFirst) {
    const auto attackers_move = [](bool is_first) {
        Bout bout;
        const std::array pair{bout.add(is_first ? Vec3(0) : ahead), bout.add(is_first ? ahead : Vec3(0))};
        const BodyId attacker = pair.at(is_first ? 0 : 1);
        bout.give(pair.at(is_first ? 1 : 0), {.stick = ahead, .pressed = bit(Button::dodge)});
        return bout.press(attacker, Button::light).step()[attacker].move;
    };
    EXPECT_EQ(attackers_move(true), attackers_move(false));
}

TEST(MeleeProperty, InATradeBothAreHitAndBothCanDie) {
    for (const float rate : usual_rates) {
        Bout bout("", rate);
        const auto [one, other] = bout.add_pair();
        for (const BodyId fighter : {one, other}) {
            bout.press(fighter, Button::light).world.set_vitals(fighter, {1, 0, 50});
        }
        ASSERT_THAT(bout.run(2).outcomes(), ElementsAre(Outcome::hit, Outcome::hit)) << rate;
        EXPECT_EQ(bout.log.strikes[0].damage, bout.log.strikes[1].damage);
        EXPECT_EQ(bout.count(FighterEventType::died), 2);
    }
}

TEST(MeleeProperty, NoWindowIsSkippedAtAnyTickRate) {
    const std::string brief_windows = custom_knight(R"(
        duration = 0.5
        windows = [
            { type = "cue", start = 0, end = 0, cue = "first" },
            { type = "attack", start = 0.101, end = 0.102, attack = "aura", stamina = 1 },
            { type = "attack", start = 0.103, end = 0.103, attack = "aura", stamina = 2 },
            { type = "bullet", start = 0.201, end = 0.202, bullet = "pebble", stamina = 4 },
            { type = "status", start = 0.301, end = 0.302, status = "sting" },
            { type = "attack", start = 0.499, end = 0.5, attack = "aura", stamina = 8 },
            { type = "cue", start = 0.5, end = 0.5, cue = "last" },
        ]
        [[bullet]]
        name = "pebble"
        [[status]]
        name = "sting"
        drain.hp = 7
        [rules]
        stamina_regen_rate = 0
    )");
    for (const float rate : {1.0F, 2.0F, 3.0F, 7.0F, 20.0F, 29.97F, 60.0F, 144.0F, 1000.0F, 10'000.0F}) {
        SCOPED_TRACE(rate);
        Bout bout(brief_windows, rate);
        const BodyId fighter = bout.add({}, ahead, "custom");
        bout.add_post({1, 0, 0});
        bout.press(fighter, Button::light).run(0.6F + (4 / rate));
        EXPECT_EQ(bout.log.strikes.size(), 3);
        EXPECT_EQ(bout.log.spawns.size(), 1);
        EXPECT_EQ(bout.count(FighterEventType::cue), 2);
        EXPECT_EQ(bout[fighter].vitals.hp, 493);
        EXPECT_EQ(bout[fighter].vitals.stamina, 85);
    }
}

TEST(MeleeProperty, ACancelDoesNotOvertakeTheWindowsBeforeIt) {
    const std::string quick_cancel = custom_knight(R"(
        duration = 1
        windows = [
            { type = "attack", start = 0.31, end = 0.32, attack = "aura" },
            { type = "cue", start = 0.31, end = 0.32, cue = "swish" },
            { type = "cancel", start = 0.33, end = inf },
        ]
    )");
    for (const float rate : {2.0F, 7.0F, 20.0F, 30.0F, 60.0F, 144.0F}) {
        Bout bout(quick_cancel, rate);
        const BodyId fighter = bout.add({}, ahead, "custom");
        bout.add_post({1, 0, 0});
        bout.run(3, [&] { bout.press(fighter, Button::light); }).run(2);
        const std::ptrdiff_t swings = bout.count(FighterEventType::move, "custom");
        EXPECT_GE(swings, 3) << rate;
        EXPECT_EQ(std::ssize(bout.log.strikes), swings) << rate;
        EXPECT_EQ(bout.count(FighterEventType::cue), swings) << rate;
    }
}

TEST(MeleeProperty, ASwingLandsAtTheSameMomentAtAnyTickRate) {
    const auto moment = [](float rate) {
        Bout bout("", rate);
        bout.add_post({0, 0, 1.5F}, 0.01F);
        return bout.press(bout.add(), Button::light).next_strike().time;
    };
    for (const float rate : {5.0F, 13.0F, 20.0F, 30.0F, 60.0F, 144.0F}) {
        EXPECT_NEAR(moment(rate), moment(1000), 0.01F) << rate;
    }
}

TEST(MeleeFieldReport, No1_MashingAttackNeverSticks) {
    for (const float rate : usual_rates) {
        Bout bout("", rate);
        const BodyId fighter = bout.add();
        bout.run(20, [&] { bout.press(fighter, Button::light); }).log.fighters.clear();
        bout.run(5, [&] { bout.press(fighter, Button::light); });
        EXPECT_GE(bout.count(FighterEventType::move), 3) << rate;
        EXPECT_EQ(bout.run(5)[fighter].move, "idle") << rate;
    }
}

const std::string long_aura = custom_knight(R"(
    duration = 1
    windows = [{ type = "attack", start = 0.2, end = 0.8, attack = "aura" }]
)");

TEST(MeleeFieldReport, No2_TheWholeWindowHurts) {
    for (int tick = 0; tick < 60; ++tick) {
        Bout bout(long_aura);
        bout.press(bout.add({}, ahead, "custom"), Button::light).run(static_cast<float>(tick) * dt);
        bout.add_post(ahead);
        EXPECT_EQ(bout.step().log.strikes.size(), tick >= 12 && tick < 48 ? 1 : 0) << "tick " << tick;
    }
}

TEST(MeleeFieldReport, No3_ANewSwingDoesNotReachBackToTheLast) {
    Bout bout(long_aura);
    const BodyId fighter = bout.add({}, ahead, "custom");
    bout.press(fighter, Button::light).run(1.1F).world.teleport_body(fighter, {ahead * 10.0F});
    bout.add_post({});
    bout.add_post(ahead * 5.0F);
    // Nor does a swing sweep the way of a teleport in its middle.
    bout.press(fighter, Button::light).run(0.5F).world.teleport_body(fighter, {ahead * -10.0F});
    const BodyId beside = bout.add_post(ahead * -9.0F);
    ASSERT_EQ(bout.run(1).log.strikes.size(), 1);
    EXPECT_EQ(bout.log.strikes[0].victim, beside);
}

TEST(MeleeFieldReport, No4_ATargetThatOverlapsAsTheWindowOpensIsHit) {
    Bout bout(long_aura);
    bout.press(bout.add_pair("custom").first, Button::light).run(1);
    ASSERT_THAT(bout.outcomes(), ElementsAre(Outcome::hit));
    EXPECT_NEAR(bout.log.strikes[0].time, 0.2F, 1e-3F);
    EXPECT_NEAR(glm::length(bout.log.strikes[0].normal), 1, 1e-3F);
}

TEST(MeleeFieldReport, No5_ASnapshotHoldsTheBufferedPress) {
    Bout bout;
    const BodyId fighter = bout.add();
    ASSERT_EQ(
        bout.press(fighter, Button::light).run(0.4F).press(fighter, Button::light).step()[fighter].buffered,
        Button::light);
    Snapshot snapshot;
    bout.world.save(snapshot);
    Bout elsewhere;
    or_throw(elsewhere.world.restore(snapshot));
    EXPECT_EQ(elsewhere.run(0.4F)[fighter].move, "light 2");
}

TEST(MeleeFieldReport, No6_EachCommandChoosesWhetherHitStopBuffersIt) {
    const std::string toml = custom_knight(R"(
        duration = 1
        windows = [{ type = "attack", start = 0.1, end = 0.2, attack = "jolt" },
                   { type = "buffer", end = inf }, { type = "cancel", start = 0.5, end = inf }]
        [[attack]]
        name = "jolt"
        shapes = [{ on = "body", from = "hips", radius = 1.5 }]
        hit_stop = 0.2
        [[move_set]]
        name = "body"
        transitions = [{ press = "kick", to = "roll" }, { press = "jump", to = "roll", after_hit_stop = false }]
    )");
    for (const auto& [button, delay, rolls] :
         {std::tuple(Button::kick, 0.0F, 1), {Button::jump, 0.0F, 0}, {Button::jump, 0.3F, 1}}) {
        Bout bout(toml);
        const BodyId fighter = bout.add_pair("custom").first;
        bout.press(fighter, Button::light).next_strike();
        EXPECT_EQ(bout.run(delay).press(fighter, button).run(2).count(FighterEventType::move, "roll"), rolls);
    }
}

TEST(MeleeFieldReport, No7_TheHostSeesWindowsOnTheirFrames) {
    Bout bout("", 30);
    const BodyId fighter = bout.add();
    std::vector<std::uint64_t> active;
    bout.press(fighter, Button::light).run(2, [&] {
        if (bout[fighter].is_in(WindowType::attack)) {
            active.push_back(bout.world.tick());
        }
    });
    EXPECT_THAT(active, ElementsAre(14, 15, 16, 17));
}

TEST(MeleeFieldReport, No8_BonePositionsCanBeReadOut) {
    Bout bout(custom_knight(R"(
        duration = 1
        tracks = [{ bone = "hips", times = [0, 1], positions = [[0, 1, 0], [0, 2, 0]] }]
    )"));
    const BodyId fighter = bout.add({5, 0, 0}, {1, 0, 0}, "custom");
    const Figure figure = bout.press(fighter, Button::light).run(0.5F).figure(fighter);
    EXPECT_TRUE(near(figure.bones.at(0).position, {5, 1.5F, 0}));
    EXPECT_TRUE(near(figure.bones.at(1).position, {5, 1.6F, 0}));
    EXPECT_TRUE(near(figure.capsules.at(0).a, {5, 1.53F, 0.05F}));
}

TEST(MeleeFieldReport, No9_RootMotionCarriesTheFighterEquallyFarAtAnyTickRate) {
    const std::string lunge = custom_knight(R"(
        root.bone = "hips"
        tracks = [{ bone = "hips", times = [0, 0.77], positions = [[0, 1, 0], [0, 1, 3]] }]
    )");
    for (const float rate : {3.0F, 20.0F, 60.0F, 144.0F}) {
        Bout bout(lunge, rate);
        const BodyId fighter = bout.add({}, {1, 0, 0}, "custom");
        bout.press(fighter, Button::light).run(0.6F);
        EXPECT_NEAR(bout.figure(fighter).bones.at(0).position.x, bout.position(fighter).x, 1e-3F) << rate;
        EXPECT_TRUE(near(bout.run(1).position(fighter), {3, 0, 0})) << rate;
    }
}

} // namespace
} // namespace riposte::test
