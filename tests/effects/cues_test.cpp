#include "fighters/ring.hpp"

#include <riposte/cues.hpp>

#include <map>

namespace riposte::test {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;

/// Each effect leaves still particles: one as it starts, and one a step while it is attached.
class Cues : public Ring {
protected:
    EffectDef& add_effect(const std::string& name, StrikeCue plays_on = StrikeCue::none) {
        ParticleType type;
        type.states = {{.duration = {9, 9}, .creation_rate = name.ends_with("trail") ? 60.0F : 0.0F}};
        type.particle_states = {{.duration = {5, 5}}};
        type.initial_count = 1;
        type.inherited_velocity = 0;
        content.particle_systems.push_back({.name = name, .types = {type}});
        return content.effects.emplace_back(
            EffectDef{.name = name, .parts = {{.system = name}}, .plays_on = plays_on});
    }

    /// Runs the world for a second, and returns the names of the effects that then show.
    std::vector<std::string> shown() {
        Effects effects = Effects::create(world->catalog()).value();
        CuePlayer player;
        for (int tick = 0; tick < 60; ++tick) {
            step();
            player.play(*world, effects);
            effects.step();
        }
        std::vector<Particle> particles;
        effects.read(particles);
        places.clear();
        std::vector<std::string> names;
        for (const Particle& particle : particles) {
            const std::string& name = world->catalog().row<ParticleSystemDef>(particle.system)->name;
            if (!places.contains(name)) {
                names.push_back(name);
            }
            places[name].push_back(particle.position);
        }
        return names;
    }

    std::vector<std::string> shown_by_swing(Button answer = Button::none) {
        start();
        hold(them, answer);
        press(us, Button::light);
        return shown();
    }

    std::map<std::string, std::vector<Vec3>> places;
};

TEST_F(Cues, ABulletLeavesATrailAndItsHit) {
    add_effect("ember trail");
    add_effect("burst").id = 40;
    BulletDef bullet{.id = 77, .life = 2};
    bullet.flight.speed = 12;
    bullet.cue = {.flight = "Ember-Trail", .hit = "burst"};
    content.bullets.push_back(bullet);
    start();
    add_quad({-50, 0, 6}, {100, 0, 0}, {0, 9, 0});
    ASSERT_TRUE(world->fire({.bullet = 77, .muzzle = {{9, 2, 0}}}));
    EXPECT_THAT(shown(), ElementsAre("ember trail", "burst"));
    EXPECT_NEAR(static_cast<double>(places["ember trail"].size()), 30, 1);
    EXPECT_NEAR(std::ranges::max(places["ember trail"], {}, [](Vec3 place) { return place.z; }).z, 5.9, 0.35);
    EXPECT_TRUE(near(places["burst"].at(0), {9, 2, 5.98F}, 0.01F));
}

TEST_F(Cues, AStrikeShowsItsOutcome) {
    EXPECT_THAT(shown_by_swing(), IsEmpty());
    add_effect("blood", StrikeCue::hit);
    add_effect("clang", StrikeCue::guard);
    add_effect("flash", StrikeCue::parry);
    EXPECT_THAT(shown_by_swing(), ElementsAre("blood"));
    EXPECT_TRUE(near(places["blood"].at(0), log.strikes.at(0).point, 0.03F));
    EXPECT_THAT(shown_by_swing(Button::guard), ElementsAre("clang"));
    add_window("swing", {WindowType::parryable, 0, 1});
    add_window("parry", {WindowType::parry, 0, 1});
    EXPECT_THAT(shown_by_swing(Button::skill), ElementsAre("flash"));
}

TEST_F(Cues, ABrokenGuardAndAFlickFallBackToTheGuard) {
    add_effect("clang", StrikeCue::guard);
    const auto expect_own_after_fallback = [&](Outcome outcome, StrikeCue cue, const std::string& name) {
        EXPECT_THAT(shown_by_swing(Button::guard), ElementsAre("clang"));
        EXPECT_EQ(log.strikes.at(0).outcome, outcome);
        add_effect(name, cue);
        EXPECT_THAT(shown_by_swing(Button::guard), ElementsAre(name));
    };
    cut().percent.repel = 50;
    expect_own_after_fallback(Outcome::flicked, StrikeCue::flicked, "ring");
    cut().percent.repel = 100;
    sword().stamina_damage = 1000;
    expect_own_after_fallback(Outcome::guard_broken, StrikeCue::guard_broken, "crash");
}

TEST_F(Cues, AWallShowsItsMaterial) {
    add_effect("dust", StrikeCue::wall);
    add_effect("splinters", StrikeCue::wall).materials = {3, 7};
    cut().shapes.push_back({.from = "grip", .radius = 0.2F, .hits_walls = true});
    for (const auto& [material, name] : {std::pair(7, "splinters"), std::pair(8, "dust")}) {
        start();
        add_quad({-5, 0, 0.55F}, {10, 0, 0}, {0, 5, 0}, {.id = material});
        add_ground();
        press(us, Button::light);
        EXPECT_THAT(shown(), ElementsAre(name));
    }
}

TEST_F(Cues, AWindowEmitsWhileItIsOpen) {
    add_effect("dust trail");
    Window window{WindowType::cue, 0.1F, 0.3F};
    window.cue = "dust trail";
    add_window("swing", window);
    EXPECT_THAT(shown_by_swing(), ElementsAre("dust trail"));
    EXPECT_NEAR(static_cast<double>(places["dust trail"].size()), 13, 1);
    EXPECT_TRUE(near(places["dust trail"].at(0), events(FighterEventType::cue).at(0).position));
}

} // namespace
} // namespace riposte::test
