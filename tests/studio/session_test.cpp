// The studio without its window.

#include "cli/program.hpp"
#include "model/orbit.hpp"
#include "model/painter.hpp"
#include "model/session.hpp"
#include "output/words.hpp"
#include "ui/pilot.hpp"

#include <riposte/render/offscreen.hpp>

#include <SDL.h>

#include <random>

namespace riposte::test {
namespace {

using namespace studio;
using formats::Scene;
using Kind = Subject::Kind;

const RowKey seed{"bullet", 120};
const fs::path regulation = "data/ds3/regulation-1.35-plain.parambnd.dcx";

RowKey named(std::string_view table, std::string_view name) {
    return {table, id_from_name(name)};
}

class Studio : public Program {
protected:
    void open(const std::vector<fs::path>& paths = {}) {
        Files files = session.document().files();
        std::ranges::for_each(paths, [&](const fs::path& path) { files.add(path); });
        const Result<> opened = session.open(files);
        ASSERT_TRUE(opened) << opened.error().text();
    }
    FieldKey field(RowKey row, std::string_view name) {
        return {row, session.tables()[row.table].field_named(name)};
    }
    void edit(RowKey row, std::string_view name, const FieldValue& value) {
        session.edit(field(row, name), value);
        session.document().close_step();
    }
    float value(RowKey row, std::string_view name) {
        return std::get<float>(session.tables().get(field(row, name)));
    }

    /// Mashes buttons in the arena.
    void fight(int ticks) {
        session.take_over([random = std::mt19937(5)]() mutable {
            return Scene::Control{.stick = {static_cast<float>(random() % 3) / 3, 0.0F, 0.7F},
                                  .pressed = random() % 20 == 0 ? bit(static_cast<Button>(random() % 11)) : 0,
                                  .target = 1,
                                  .spell = static_cast<std::int32_t>(random() % 4)};
        });
        session.step(ticks);
    }

    Session session;
};

TEST_F(Studio, PlaysEveryRowMoveAndSceneOfThePack) {
    open();
    for (const char* name : {"spell", "item", "pattern", "fighter", "weapon", "effect"}) {
        const Table& table = session.tables()[name];
        for (std::size_t row = 0; row < table.size(); ++row) {
            session.select({table.name, table.id(row)});
            EXPECT_EQ(session.subject().row, (RowKey{table.name, table.id(row)})) << session.notice().text;
        }
    }
    for (const SceneFile& file : session.document().library().scenes) {
        session.play(subject_of(file));
        EXPECT_EQ(session.subject(), subject_of(file)) << session.notice().text;
    }
    for (const MoveSetDef& set : session.tables().content().move_sets) {
        for (const Move& move : set.moves) {
            session.play({Kind::move, {"move_set", set.id}, move.name});
            const bool is_begun =
                std::ranges::count(session.take().fight().happenings, move.name, &cli::Happening::move) > 0;
            EXPECT_TRUE(is_begun || move.name == "idle") << set.name << ": " << move.name;
        }
    }
}

TEST_F(Studio, FindsWhatRefersToARowAndWhatItRefersTo) {
    open();
    const auto rows = [](const std::vector<Link>& links) {
        std::vector<RowKey> keys;
        std::ranges::transform(links, std::back_inserter(keys), &Link::row);
        return keys;
    };
    EXPECT_THAT(rows(session.tables().links_to(seed)), testing::ElementsAre(named("spell", "Cinder Bloom")));
    EXPECT_THAT(rows(session.tables().links_from(seed)),
                testing::UnorderedElementsAre(RowKey{"bullet", 121}, named("effect", "cinder trail"),
                                              named("effect", "explosion")));
    session.select(named("attack", "boss smash"));
    EXPECT_EQ(session.subject().kind, Kind::move) << "an attack is shown by a move that makes it";
    EXPECT_EQ(session.inspected(), named("attack", "boss smash"));
}

TEST_F(Studio, AnyTickIsReachedTheSameFromAnyOther) {
    open();
    session.play({.kind = Kind::scene, .name = "riposte"});
    Take& take = session.take();
    std::vector<std::uint64_t> hashes;
    for (std::uint64_t tick = 0; tick <= 480; ++tick) {
        take.seek(tick);
        hashes.push_back(take.stage().world().hash());
    }
    std::mt19937 random(1);
    for (int i = 0; i < 40; ++i) {
        const std::uint64_t tick = random() % hashes.size();
        take.seek(tick);
        EXPECT_EQ(take.stage().world().hash(), hashes[tick]) << tick;
    }
    take.seek(UINT64_MAX);
    EXPECT_EQ(json("run examples/scenes/riposte.toml")["hash"], cli::hash_text(take.fight().hash));

    for (const cli::Happening& happening : take.fight().happenings) {
        const auto* strike = std::get_if<cli::Strike>(&happening.what);
        if (strike != nullptr && strike->after) {
            const DamageSteps& steps = strike->steps;
            float total = 0.0F;
            for (const Element e : all_elements) {
                total += steps.power[e] * share_through(steps.power[e], steps.defence[e]) * steps.takes[e] *
                         steps.guard[e];
            }
            EXPECT_NEAR(total, strike->event.damage, 0.01F);
        }
    }
}

TEST_F(Studio, ADragIsOneStepAndUndoingEveryStepLeavesNoChange) {
    open();
    for (const float gravity : {10.0F, 11.0F, 12.0F}) {
        session.edit(field(seed, "flight.gravity"), gravity);
    }
    session.document().close_step();
    edit(seed, "child.bullet", Ref());
    edit(named("rules", "rules"), "emit_height", 2.0F);
    EXPECT_EQ(session.take().flights().flights.size(), 1U);
    EXPECT_EQ(session.document().changed_fields(), 3U);
    session.undo();
    session.undo();
    EXPECT_EQ(value(seed, "flight.gravity"), 12.0F);
    session.undo();
    EXPECT_EQ(value(seed, "flight.gravity"), 9.8F);
    EXPECT_EQ(session.document().changes().value(), "format = 1\n");
    session.redo();
    edit(seed, "radius", 1.0F);
    EXPECT_FALSE(session.document().can_redo());
}

TEST_F(Studio, RefusesAnEditThatBreaksTheContent) {
    open();
    edit(seed, "radius", -1.0F);
    EXPECT_THAT(session.notice().text, HasSubstr("out of range"));
    edit(named("fighter", "knight"), "right.socket", std::string("tail"));
    EXPECT_THAT(session.notice().text, HasSubstr("tail"));
    EXPECT_EQ(session.document().changed_fields(), 0U);
    EXPECT_FALSE(session.document().can_undo());
}

TEST_F(Studio, SavingReplacesNothingButItsOwnOverlayAndKeepsEarlierChanges) {
    fs::create_directory("mod");
    write_content("mod/base.toml", "[[bullet]]\nid = 120\nlife = 4\n");
    open({"mod"});
    edit(seed, "flight.gravity", 3.0F);
    EXPECT_FALSE(session.save("mod/base.toml"));
    ASSERT_TRUE(session.save("mod/edits.toml")); // Within a source, so it is there when that is read again.

    session = Session();
    open({"mod", "mod/edits.toml"});
    EXPECT_EQ(session.document().original(field(seed, "flight.gravity")), FieldValue(9.8F));
    edit(seed, "radius", 0.5F);
    ASSERT_TRUE(session.save("mod/edits.toml"));
    EXPECT_THAT(read("mod/edits.toml"),
                AllOf(HasSubstr("gravity = 3"), HasSubstr("radius = 0.5"), Not(HasSubstr("life"))));

    session = Session();
    open();
    edit(seed, "life", 1.0F);
    EXPECT_FALSE(session.save("mod/edits.toml")) << "it was not opened, so its changes would be lost";
}

TEST_F(Studio, UnsavedEditsOutliveAReloadAndACrash) {
    write_content("mine.toml", "[[bullet]]\nid = 7000\nlife = 4\n");
    session = Session(".");
    open({"mine.toml"});
    const RowKey mine{"bullet", 7000};
    edit(mine, "radius", 0.5F);
    write_content("mine.toml", "[[bullet]]\nid = 7000\nlife = 2.5\n");
    session.advance(2.0F);
    EXPECT_EQ(value(mine, "life"), 2.5F);
    EXPECT_EQ(value(mine, "radius"), 0.5F);

    write_content("mine.toml", "");
    session.advance(1'000.0F);
    EXPECT_THAT(session.trouble().value().text(), HasSubstr("unsaved changes"));
    write_content("mine.toml", "[[bullet]]\nid = 7000\n");

    session = Session(".");
    open();
    edit(seed, "life", 1.0F);
    open({"mine.toml"}); // Its draft joins the work in hand.
    EXPECT_EQ(value(mine, "radius"), 0.5F);
    EXPECT_EQ(value(seed, "life"), 1.0F);
    ASSERT_TRUE(session.save("out.toml"));
    session = Session(".");
    open({"mine.toml"});
    EXPECT_EQ(session.document().unsaved_fields(), 0U) << "saving ends the draft";
}

TEST_F(Studio, ReloadsForAPictureThatAFileNamesAndNoOther) {
    write_content("mine.toml", "[[sprite_sheet]]\nname = 'puffs'\nfiles = \"art/Bo's puffs.png\"\n");
    fs::create_directory("art");
    open({"mine.toml"});
    ASSERT_TRUE(formats::write_file("exported.png", "a"));
    EXPECT_FALSE(session.document().files_changed());
    ASSERT_TRUE(formats::write_file("art/Bo's puffs.png", "a"));
    EXPECT_TRUE(session.document().files_changed());
}

TEST_F(Studio, AGamesRowsStandBesideThePacksAndTakeNoneOfItsEdits) {
    RIPOSTE_NEEDS_TEST_DATA();
    open();
    const RowKey dart{"bullet", 100};
    edit(dart, "flight.gravity", 3.5F);
    open({regulation});
    ASSERT_NE(session.tables().name_of(dart), "Wisp Dart") << "the game has a bullet 100 too";
    EXPECT_FALSE(session.document().is_changed(dart));
    EXPECT_EQ(value(named("bullet", "Wisp Dart"), "flight.gravity"), 3.5F);
    session.select(named("spell", "Wisp Dart"));
    EXPECT_EQ(session.inspected(), named("bullet", "Wisp Dart"));

    session.import({"weapon", "2010000"});
    EXPECT_EQ(session.subject().kind, Kind::duel) << session.notice().text;
    edit({"weapon", 2'010'000}, "attack.physical", 500.0F);
    ASSERT_TRUE(session.save("out.toml"));
    session = Session();
    open({regulation, "out.toml"});
    EXPECT_EQ(session.document().changed_fields(), 2U);

    session.import({"fighter", "3000"});
    EXPECT_TRUE(session.open({})) << "the files can be closed, with all that was imported from them";
}

TEST_F(Studio, AReplayHoldsItsEditsAndPlaysToItsHash) {
    write_content("mine.toml", "[[fighter]]\nname = \"boss\"\nhp = 900\n");
    fs::create_directory("replays");
    open({"mine.toml"});
    session.select(seed);
    session.switch_arena();
    session.arrange({.foe = Foe::boss});
    fight(400);
    session.seek(250);
    fight(350); // In place of the rest.
    session.switch_arena();
    session.switch_arena(); // The recording stays.
    const std::uint64_t unedited = session.take().fight().hash;
    edit(named("fighter", "boss"), "turn_rate", 30.0F);
    EXPECT_EQ(session.take().length(), 600U);
    EXPECT_NE(session.take().fight().hash, unedited) << "the same input is played on the new content";
    ASSERT_TRUE(session.save_replay("replays/boss.replay"));
    const std::string hash = cli::hash_text(session.take().fight().hash);
    EXPECT_EQ(json("run replays/boss.replay")["hash"], hash);

    session = Session();
    open({"replays/boss.replay"});
    session.seek(UINT64_MAX);
    EXPECT_EQ(cli::hash_text(session.take().fight().hash), hash);

    write_content("mine.toml", "");
    EXPECT_THAT(run("run replays/boss.replay").err, HasSubstr("it was recorded with the hash " + hash));
}

TEST_F(Studio, AReplayBesideAGameIsKnownToPlayAsRecorded) {
    ASSERT_TRUE(
        formats::write_file("Bullet.csv", "ID,Name,life,initVellocity,hitRadius\n100,Dart,1,9,0.1\n"));
    open({"Bullet.csv"});
    session.switch_arena();
    session.take_over([] { return Scene::Control{.pressed = bit(Button::cast), .target = 1}; });
    session.step(120);
    ASSERT_TRUE(session.save_replay("cast.replay"));

    session = Session();
    open({"cast.replay"});
    session.seek(UINT64_MAX);
    ASSERT_NE(cli::hash_text(session.take().fight().hash), session.take().fight().scene.replay.hash);
    EXPECT_TRUE(session.plays_as_recorded());
    edit(named("fighter", "knight"), "hp", 30.0F);
    session.seek(UINT64_MAX);
    EXPECT_FALSE(session.plays_as_recorded());
}

TEST_F(Studio, RefusesABrokenReplay) {
    const auto error = [](const std::string& text) {
        return formats::parse_scene(text, "a.replay").error().text();
    };
    EXPECT_THAT(error("format = 99\n"), HasSubstr("a.replay:1"));
    EXPECT_THAT(error("format = 1\n[[fighter]]\ncontrols = [{ tick = 5 }, { tick = 5 }]"),
                HasSubstr("a.replay:3, fighter[0].controls: tick 5 is out of order"));
    EXPECT_THAT(error("format = 1\n[[fighter]]\ncontrols = [{ target = 1 }]"),
                HasSubstr("no fighter 1 to lock on to"));
}

TEST_F(Studio, DrawCallsDoNotGrowWithTheBulletsOfAPlanarPattern) {
    const render::Offscreen screen = render::Offscreen::create(64, 64).value();
    Painter painter(render::Renderer::create().value());
    const auto calls = [&](int count, const std::string& more) {
        write_content(
            "ring.toml",
            "[[bullet]]\nname = \"dot\"\n" + more +
                "\n[[pattern]]\nname = \"many\"\nbullets = [\"dot\"]\nfigure = \"circle\"\ncount = " +
                std::to_string(count));
        write_content(
            "scene.toml",
            "sources = [\"ring.toml\"]\nplanar = true\nseconds = 0.3\n[[emitter]]\npattern = \"many\"\n");
        session = Session();
        open({"scene.toml"});
        session.seek(UINT64_MAX);
        EXPECT_EQ(session.take().stage().world().bullet_count(), count);
        return painter.draw(session.take(), {}, {.radii = true},
                            Orbit::framing(session.take(), {}, 1.0F).camera(), 64);
    };
    EXPECT_EQ(calls(10'000, ""), calls(10, ""));
    const std::string smoking = "cue.flight = \"explosion\""; // Its sprites are of several images.
    EXPECT_LE(calls(250, smoking), calls(30, smoking));
}

TEST_F(Studio, AnEmittersHoldEndsAnEndlessPatternAfterARewindToo) {
    write_content("rain.toml",
                  "[[bullet]]\nname = 'drop'\nlife = 9\nflight.speed = 1\n"
                  "[[pattern]]\nname = 'rain'\nbullets = 'drop'\ncount = 1\niterations = -1\ninterval = 0.2");
    write_content("scene.toml",
                  "sources = ['rain.toml']\nseconds = 3\n[[emitter]]\npattern = 'rain'\nhold = 0.9");
    open({"scene.toml"});
    for (int pass = 0; pass < 2; ++pass) {
        session.seek(UINT64_MAX);
        EXPECT_EQ(session.take().stage().world().bullet_count(), 5);
        session.seek(30);
    }
}

TEST_F(Studio, AGamepadMovesAndFights) {
    open();
    session.play({.kind = Kind::arena});
    SDL_SetHint(SDL_HINT_JOYSTICK_ALLOW_BACKGROUND_EVENTS, "1");
    SDL_SetHint(SDL_HINT_NO_SIGNAL_HANDLERS, "1");
    ui::Pilot::find_gamepads();
    SDL_Joystick* pad = SDL_JoystickOpen(SDL_JoystickAttachVirtual(
        SDL_JOYSTICK_TYPE_GAMECONTROLLER, SDL_CONTROLLER_AXIS_MAX, SDL_CONTROLLER_BUTTON_MAX, 0));
    ui::Pilot pilot;
    const cli::Stage& stage = session.take().stage();
    session.take_over([&] {
        for (SDL_Event event{}; SDL_PollEvent(&event) != 0;) {
            pilot.handle(event, true);
        }
        return pilot.control(stage.world(), stage.bodies(), {0, 0, 1});
    });
    const auto player = [&] { return stage.world().fighter(stage.bodies()[0]).value(); };
    session.step(2);
    SDL_JoystickSetVirtualAxis(pad, SDL_CONTROLLER_AXIS_LEFTY, SDL_JOYSTICK_AXIS_MAX);
    session.step(30);
    EXPECT_LT(player().pose.position.z, -1.0F);
    EXPECT_EQ(player().target, stage.bodies()[1]);
    SDL_JoystickSetVirtualButton(pad, SDL_CONTROLLER_BUTTON_X, 1);
    session.step(45);
    EXPECT_EQ(player().move, "cast");
    EXPECT_LT(player().vitals.fp, player().most.fp);
    SDL_Quit();
}

} // namespace
} // namespace riposte::test
