// The real program in a real window, on an X server of the test's own, with real key and mouse events.
// The tests wait for what `--trace` says of each frame, and never for a time.

#include "cli/program.hpp"
#include "studio/drop.hpp"

#include <fmt/format.h>
#include <poll.h>

#include <csignal>
#include <sstream>
#include <utility>

namespace riposte::test {
namespace {

/// A command whose standard output is read line by line.
class Child {
public:
    explicit Child(const std::string& command) {
        std::array<int, 2> ends{};
        EXPECT_EQ(pipe(ends.data()), 0);
        id_ = fork();
        if (id_ == 0) {
            dup2(ends[1], STDOUT_FILENO);
            close(ends[0]);
            execl("/bin/sh", "sh", "-c", ("exec " + command).c_str(), nullptr);
            _exit(127);
        }
        close(ends[1]);
        output_ = ends[0];
    }
    Child(const Child&) = delete;
    Child& operator=(const Child&) = delete;
    ~Child() {
        if (id_ != 0) {
            terminate();
            finish();
        }
        close(output_);
    }

    /// None once it has ended, or has long been silent.
    std::optional<std::string> line() {
        pollfd waiting{output_, POLLIN};
        while (pending_.find('\n') == std::string::npos) {
            std::array<char, 4096> bytes{};
            const ssize_t count =
                poll(&waiting, 1, 120'000) > 0 ? ::read(output_, bytes.data(), bytes.size()) : 0;
            if (count <= 0) {
                return std::nullopt;
            }
            pending_.append(bytes.data(), count);
        }
        std::string first = pending_.substr(0, pending_.find('\n'));
        pending_.erase(0, first.size() + 1);
        return first;
    }

    void terminate() const { kill(id_, SIGTERM); }
    /// Waits for it to end, and returns its status.
    int finish() {
        int status = -1;
        for (int lines = 0; line(); ++lines) {
            if (lines == 1'000) {
                kill(id_, SIGKILL);
            }
        }
        waitpid(std::exchange(id_, 0), &status, 0);
        return status;
    }

private:
    pid_t id_ = 0;
    int output_ = -1;
    std::string pending_;
};

struct Box {
    int left = 0, top = 0, right = 0, bottom = 0;

    [[nodiscard]] std::string at(double share, int more = 0) const {
        return fmt::format("{} {}", left + static_cast<int>((right - left) * share) + more,
                           (top + bottom) / 2);
    }
};

class StudioWindow : public Program {
protected:
    void TearDown() override {
        studio.reset();
        server_.reset();
        Program::TearDown();
    }

    void start(const std::string& arguments) {
        if (!server_) {
            server_.emplace("Xvfb -displayfd 1 -screen 0 1100x760x24 -nolisten tcp -noreset");
            display = ":" + server_->line().value();
        }
        studio.emplace(
            fmt::format("env -u WAYLAND_DISPLAY DISPLAY={} XDG_DATA_HOME=\"$PWD/home\" '" RIPOSTE_PROGRAM
                        "' studio --trace {}",
                        display, arguments));
        until([](const Frame&) { return true; }, "a frame");
        window = std::stoul(Child(xdotool("search --sync --name 'Riposte studio'")).line().value());
        act(fmt::format("windowfocus --sync {} mousemove 500 20", window));
    }

    /// The mouse's places are within the window.
    void act(std::string actions) const {
        const std::string move = "mousemove ";
        for (std::size_t at = actions.find(move); at != std::string::npos; at = actions.find(move, at + 1)) {
            actions.insert(at + move.size(), fmt::format("--window {} ", window));
        }
        EXPECT_EQ(Child(xdotool(actions)).finish(), 0) << actions;
    }

    using Frame = std::map<std::string, std::string>;

    /// Reads on to the first frame that fits.
    void until(const std::function<bool(const Frame&)>& fits, const std::string& what) {
        for (int frames = 0; frames < 600; ++frames) {
            std::istringstream line(studio->line().value());
            frame.clear();
            for (std::string field; std::getline(line, field, '\t');) {
                frame[field.substr(0, field.find('='))] = field.substr(field.find('=') + 1);
            }
            if (fits(frame)) {
                return;
            }
        }
        throw std::runtime_error("waited in vain for " + what + " in " + testing::PrintToString(frame));
    }
    void until(const std::string& key, const std::string& value) {
        until([&](const Frame& now) { return now.at(key) == value; }, key + "=" + value);
    }
    void until_not(const std::string& key, std::string value) {
        until([&](const Frame& now) { return now.at(key) != value; }, "another " + key);
    }
    [[nodiscard]] double number(const std::string& key) const { return std::stod(frame.at(key)); }

    Box box(const std::string& name) {
        until([&](const Frame& now) { return now.contains("@" + name); }, name);
        Box found;
        std::istringstream(frame.at("@" + name)) >> found.left >> found.top >> found.right >> found.bottom;
        return found;
    }
    void drag(const std::string& from, const std::string& to) const {
        act(fmt::format("mousemove {} mousedown 1 mousemove {} mouseup 1", from, to));
    }
    /// Presses a key that opens a box for text, and enters the text.
    void enter(const std::string& key, const std::string& text) {
        act("key " + key);
        until("typing", "1");
        act(fmt::format("type --delay 1 '{}'", text));
        act("key Return");
        until("typing", "0");
    }

    std::optional<Child> studio;
    std::string display;
    unsigned long window = 0;
    Frame frame;

private:
    [[nodiscard]] std::string xdotool(const std::string& actions) const {
        return fmt::format("env DISPLAY={} xdotool {}", display, actions);
    }

    std::optional<Child> server_;
};

TEST_F(StudioWindow, SelectsEditsUndoesSavesReloadsAndScrubs) {
    const std::string stone =
        "[[bullet]]\nid = 7000\nname = \"Pebble\"\nflight.gravity = 10\nflight.speed = ";
    write_content("mine.toml", stone + "8\n");
    start("mine.toml --show spell:Starfall");
    until_not("tick", frame["tick"]); // It is already moving.
    act("key space");
    until("playing", "0");

    act("mousemove " + box("spell:Fireball").at(0.5) + " click 1");
    until("subject", "Fireball");
    enter("ctrl+f", "pebb");
    act("key space");
    until("playing", "0");
    EXPECT_EQ(frame["inspected"], "7000 Pebble");
    const std::string first_path = frame["path_m"];

    enter("ctrl+g", "gravity");
    const Box gravity = box("field:flight.gravity");
    drag(gravity.at(0.3), gravity.at(0.3, 60));
    until("unsaved", "1");
    EXPECT_LT(number("path_m"), std::stod(first_path)) << "in the very frame of the edit";
    EXPECT_EQ(frame["ghost_m"], first_path);
    const std::string heavy_path = frame["path_m"];
    act("key ctrl+z");
    until("unsaved", "0");
    EXPECT_EQ(frame["path_m"], first_path);
    act("key ctrl+y");
    until("path_m", heavy_path);

    enter("ctrl+s", "out.toml");
    until("unsaved", "0");
    EXPECT_THAT(read("out.toml"),
                AllOf(HasSubstr("id = 7000"), HasSubstr("flight.gravity = 16"), Not(HasSubstr("speed"))));
    EXPECT_EQ(read("mine.toml"), "format = 1\n" + stone + "8\n");

    write_content("mine.toml", stone + "\n");
    until_not("trouble", "");
    EXPECT_THAT(frame["trouble"], HasSubstr("mine.toml:6"));
    EXPECT_EQ(frame["path_m"], heavy_path);
    write_content("mine.toml", stone + "16\n");
    until("trouble", "");
    EXPECT_GT(number("path_m"), 1.5 * std::stod(heavy_path));
    EXPECT_EQ(frame["changed"], "1");

    const Box scrubber = box("scrubber");
    act("mousemove " + scrubber.at(1, -2) + " mousedown 1");
    until("tick", std::string(frame["length"]));
    EXPECT_EQ(frame["bullets"], "0");
    act("mousemove " + scrubber.at(0.1) + " mouseup 1");
    until("bullets", "1");
    EXPECT_NEAR(number("tick"), number("length") / 10, 3);
}

TEST_F(StudioWindow, DragsAWindowAndTheTargetAndKeepsUnsavedWork) {
    start("--show 'move:light 1' --at 0");
    const Box attack = box("window:attack");
    drag(attack.at(0.5), attack.at(0.5, 40));
    until("unsaved", "1");
    EXPECT_NEAR(box("window:attack").left, attack.left + 40, 4);
    act("key ctrl+q");
    until("dialog", "1");
    until("dialog", "1"); // By now it has its size.
    act("mousemove " + box("keep").at(0.5) + " click 1");
    EXPECT_EQ(studio->finish(), 0);

    start("--show 'spell:Wisp Dart' --at 0");
    EXPECT_EQ(frame["unsaved"], "1");
    const double near = number("path_m");
    const Box target = box("target");
    drag(target.at(0.5), target.at(0.5, -100));
    until_not("path_m", frame["path_m"]);
    EXPECT_LT(number("path_m"), near - 1);

    enter("ctrl+f", "skipping stone");
    act("key space");
    until("playing", "0");
    const Box floor = box("floor");
    act(fmt::format("mousemove {} click 1 mousemove {} {} click 1", floor.at(0.5), floor.left + 20,
                    floor.bottom + 76)); // No ground.
    until_not("path_m", frame["path_m"]);
    studio->terminate();
    EXPECT_EQ(studio->finish(), 0);
}

TEST_F(StudioWindow, LandsAParryAndAHitInTheArenaAndRunPlaysTheReplay) {
    start("--show arena");
    // Paused, the fight goes on by a tick for each press, however slow the machine is.
    act("key p");
    until("piloted", "1");
    const auto step = [&](int ticks) {
        const int wanted = std::stoi(frame["tick"]) + ticks;
        act(fmt::format("key --repeat {} Next key --repeat {} Right", ticks / 10, ticks % 10));
        until("tick", std::to_string(wanted));
    };
    step(15);
    act("key q");
    step(45);
    act("click 1");
    step(71);
    const std::string hash = frame["hash"];
    enter("ctrl+r", "parry.replay");
    until("dialog", "0");

    const Json played = json("run parry.replay");
    EXPECT_EQ(played["hash"], hash);
    std::vector<std::string> strikes;
    for (const Json& event : played["events"]) {
        if (event["type"] == "strike") {
            strikes.push_back(
                fmt::format("{} {}", event["who"].get<std::string>(), event["outcome"].get<std::string>()));
        }
    }
    EXPECT_THAT(strikes, testing::ElementsAre("Practice target parried", "You hit"));
    EXPECT_THAT(run("run parry.replay").err, IsEmpty());

    enter("ctrl+f", "parry replay");
    until([&](const Frame& now) { return now.at("subject") == "parry" && now.at("hash") == hash; },
          "the replay");
}

TEST_F(StudioWindow, TunesASpellOfADroppedArchive) {
    RIPOSTE_NEEDS_TEST_DATA();
    const fs::path archive = fs::absolute("data/ds3/regulation-1.35-plain.parambnd.dcx");
    start("--at 0");
    ASSERT_TRUE(drop_file(display, window, archive));
    until_not("subject", "Cinder Bloom");
    ASSERT_TRUE(drop_file(display, window, fs::absolute("data/paramdex/DS3/Names")));
    enter("ctrl+f", "great soul arrow");
    act("key space");
    until("playing", "0");
    EXPECT_THAT(frame["subject"], HasSubstr("Great Soul Arrow"));
    const std::string straight = frame["path_m"];

    enter("ctrl+g", "gravityIn"); // The game's name for it.
    const Box gravity = box("field:flight.gravity");
    drag(gravity.at(0.1), gravity.at(0.1, 400));
    until("unsaved", "1");
    EXPECT_LT(number("path_m"), std::stod(straight));
    act("key Home");
    until("tick", "0");
    enter("ctrl+s", "heavy.toml");
    until("unsaved", "0");

    const std::string spell = " --spell " + frame["subject"].substr(0, frame["subject"].find(' '));
    EXPECT_EQ(json("fire " + archive.string() + spell)["bullets"][0]["end"], "character");
    EXPECT_EQ(json("fire " + archive.string() + " heavy.toml" + spell)["bullets"][0]["end"], "level");
}

TEST_F(StudioWindow, TakesTypedNumbersAndInf) {
    write_content("mine.toml",
                  "[[bullet]]\nname = 'Pebble'\nflight = { speed = 8, max_speed = 5, min_speed = 1 }\n");
    start("mine.toml --at 0");
    enter("ctrl+g", "speed");
    for (const auto& [field, text] : {std::pair("max_speed", "inf"), {"speed", "2,5"}, {"min_speed", "-3"}}) {
        act("mousemove " + box(std::string("field:flight.") + field).at(0.5) + " click 1");
        until("typing", "1");
        act(fmt::format("type --delay 1 -- '{}'", text));
        act("key Return");
        until("typing", "0");
    }
    enter("ctrl+s", "out.toml");
    until("unsaved", "0");
    EXPECT_THAT(read("out.toml"), AllOf(HasSubstr("max_speed = inf"), HasSubstr("flight.speed = 2.5"),
                                        HasSubstr("min_speed = 0")));
}

TEST_F(StudioWindow, ExportsAPictureAndAnAnimation) {
    start("--show effect:spark --at 0.1");
    enter("ctrl+e", "spark.png");
    until("dialog", "0");
    EXPECT_THAT(read("spark.png"), testing::StartsWith("\x89PNG"));
    enter("ctrl+e", "spark.webp");
    until("dialog", "0");
    EXPECT_THAT(read("spark.webp"), AllOf(testing::StartsWith("RIFF"), HasSubstr("ANMF")));
    until("tick", "6"); // Where it was.
}

TEST_F(StudioWindow, WithoutADisplayItPointsToPicturesAndStillTakesScreenshots) {
    const std::string bare =
        "env -u DISPLAY -u WAYLAND_DISPLAY -u XDG_RUNTIME_DIR '" RIPOSTE_PROGRAM "' studio ";
    EXPECT_EQ(WEXITSTATUS(Child(bare + "2>said").finish()), 1);
    EXPECT_THAT(read("said"), AllOf(HasSubstr("no display"), HasSubstr("-o")));
    EXPECT_EQ(Child(bare + "--scale 0.75 --screenshot frame.png").finish(), 0);
    EXPECT_GT(read("frame.png").size(), 50'000U); // A blank picture would be far smaller.
    expect_refusal("studio --screenshot frame.png --show move:dance", 1,
                   "there is nothing called 'move:dance'");
}

} // namespace
} // namespace riposte::test
