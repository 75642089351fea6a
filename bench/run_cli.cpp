#include "run_cli.hpp"

#include "fight/duel.hpp"
#include "support/pack.hpp"
#include "support/random.hpp"

#include <riposte/formats/files.hpp>

#include <fmt/format.h>

#include <cmath>
#include <cstdlib>

namespace riposte::bench {
namespace {

using test::or_throw;

/// In the texts, `$n` is the count, `$i` an item's number and `$p` a place of its own.
struct Job {
    std::string_view name;
    std::uint32_t count; ///< The larger. The other is a tenth of it.
    std::string_view about;
    std::string content;
    std::string content_item; ///< Written `count` times, as is `scene_item`.
    std::string scene;
    std::string scene_item;
    std::string_view command = "run scene.toml";
    float spread = 100.0F;         ///< How far `$p` may be from the middle.
    std::string_view ticks = "60"; ///< How long the scene lasts.
};

/// The pattern "all" fires `count` of the bullet "dart" at once.
std::string dart(std::string_view fields, std::string_view count = "$n", std::string_view more = "") {
    return fmt::format(
        "bullet = [{{ name = 'dart', {} }}]\n"
        "pattern = [{{ name = 'all', bullets = ['dart'], figure = 'sphere', count = {}{} }}]\n",
        fields, count, more);
}

/// A scene has at most 4,096 things of each kind.
std::vector<Job> jobs() {
    const std::string flying = "flight.speed = 30";
    const std::string one_shot = "emitter = [{ pattern = 'all', position = [0, 12, 0], target = 'it' }]\n"
                                 "body = [{ name = 'it', position = [20, 0, 0] }]\n";
    const std::string kind = "[[bullet]]\nname = 'dart $i'\nflight = { speed = 30 }\n";
    const std::string fighter = "[[fighter]]\nposition = $p\nteam = $i\ndoes = 'fight'\n";
    const std::string_view desync = "desync ours theirs content.toml --over-pack";
    return {
        {"far", 4'000, "blocks over 4 km, 10 km from the origin, and 100,000 bullets", dart(flying, "100000"),
         "", "emitter = [{ pattern = 'all', position = [7000, 12, -7000] }]\n",
         "[[block]]\ncentre = $p\nsize = [9, 9, 9]\n", "run scene.toml", 2'000},
        {"flat", 100'000, "bullets in a plane", dart(flying, "$n"), "",
         "planar = true\nground = false\n" + one_shot},
        {"huge", 10'000, "bullets 20 m across", dart(flying + ", radius = 10"), "", one_shot},
        {"homing", 100'000, "homing bullets", dart(flying + ", homing.turn_rate = 180"), "", one_shot},
        {"burst", 60'000, "bullets fired on each tick",
         dart("life = 0.01", "$n", ", iterations = -1, interval = 0.01"), "", one_shot},
        {"lasers", 10'000, "lasers", dart("laser.length = 50"), "", one_shot},
        {"hits", 10'000, "hits on each tick",
         dart("radius = 30, pierce = { characters = true, level = true }, hit.endless = true"), "", one_shot},
        {"heap", 4'000, "bodies in one heap, and 20,000 bullets that home on it",
         dart(flying + ", homing.turn_rate = 360", "20000"), "",
         "emitter = [{ pattern = 'all', position = [7000, 12, -7000], target = 'body 1' }]\n",
         "[[body]]\nposition = $p\n", "run scene.toml", 1},
        {"kinds", 4'000, "definitions, each with an emitter and a target", "", kind, "ground = false\n",
         "[[body]]\nposition = $p\n[[emitter]]\nbullet = 'dart $i'\nposition = $p\ntarget = 'body $i'\n"},
        {"fighters", 4'000, "fighters, each against all", "", "", "", fighter},
        {"brawl", 1'000, "fighters in one heap", "", "", "", fighter, "run scene.toml", 1},
        {"fire", 100'000, "bullets of one pattern", dart(flying), "", "", "",
         "fire content.toml --pattern all --max-bullets 1000000"},
        {"fire_json", 100'000, "bullets of one pattern, as JSON", dart(flying), "", "", "",
         "fire content.toml --pattern all --max-bullets 1000000 --json"},
        {"fire_all", 5'000, "definitions", "", kind, "", "", "fire content.toml --all"},
        {"effect", 1'000'000, "particles for a second",
         "particle_system = [{ name = 'dust', types = [{ initial_count = $n, states = [{ duration.max = 1 "
         "}], "
         "particle_states = [{ duration = { min = 1, max = 1 } }] }] }]\n",
         "", "", "", "effect content.toml"},
        {"replay", 200'000, "ticks of recorded input", "", "", "[[fighter]]\n",
         "[[fighter.controls]]\ntick = $i\nstick = [0.$i, 0, 1]\n", "run scene.toml", 100, "$n"},
        {"desync_long", 5'000, "snapshots of two fighters and 100 bullets, of which the last differ",
         dart(flying + ", life = 1", "100", ", iterations = -1, interval = 1"), "",
         "fighter = [{}, { position = [0, 0, 3] }]\n" + one_shot, "", desync, 100, "$n"},
        {"desync_large", 200'000, "bullets in six snapshots, of which the last differ", dart(flying), "",
         one_shot, "", desync, 100, "6"},
    };
}

std::string expanded(std::string_view text, std::uint32_t number, const std::function<Vec3()>& place) {
    std::string all;
    for (std::size_t i = 0; i < text.size(); ++i) {
        if (text[i] != '$') {
            all += text[i];
        } else if (text[++i] == 'p') {
            const Vec3 at = place();
            all += fmt::format("[{}, {}, {}]", at.x, at.y, at.z);
        } else {
            all += std::to_string(number);
        }
    }
    return all;
}

void write_files(const Job& job, std::uint32_t count, const std::filesystem::path& folder) {
    test::Random random(1);
    const Vec3 half(job.spread, 0, job.spread);
    const auto place = [&] { return Vec3(7'000, 0, -7'000) + random.in_box(-half, half); };
    const auto write = [&](const char* name, const std::string& head, const std::string& item) {
        std::string text = "format = 1\n" + expanded(head, count, place);
        for (std::uint32_t i = 1; i <= count; ++i) {
            text += expanded(item, i, place);
        }
        or_throw(formats::write_file(folder / name, text));
    };
    std::filesystem::create_directories(folder);
    write("content.toml", job.content, job.content_item);
    const double seconds = std::stod(expanded(job.ticks, count, place)) / 60;
    write("scene.toml", fmt::format("sources = ['content.toml']\nseconds = {}\n{}", seconds, job.scene),
          job.scene_item);
}

cli::Fight play_scene(const std::filesystem::path& folder, const cli::Watch& after_tick) {
    formats::Scene scene = or_throw(formats::read_scene(folder / "scene.toml"));
    cli::Cast cast = or_throw(cli::load_cast(scene, {}));
    return or_throw(cli::play(std::move(scene), std::move(cast), {.after_tick = after_tick}));
}

/// Two peers' snapshots of each tick. In their last, one has the scene's body somewhere else.
void write_snapshots(const std::filesystem::path& folder) {
    std::string ours;
    Snapshot snapshot;
    const auto saved = [&](const World& world) {
        world.save(snapshot);
        return std::string_view(reinterpret_cast<const char*>(snapshot.bytes.data()), snapshot.bytes.size());
    };
    const std::uint64_t ticks =
        std::llround(or_throw(formats::read_scene(folder / "scene.toml")).seconds * 60);
    play_scene(folder, [&](const cli::Moment& moment) {
        ours += saved(*moment.world);
        if (moment.world->tick() == ticks) {
            moment.world->move_body(moment.actors.back().body, {});
            or_throw(formats::write_file(folder / "theirs", std::string(ours).append(saved(*moment.world))));
        }
    });
    or_throw(formats::write_file(folder / "ours", ours));
}

Measurement run_command(const Job& job, std::uint32_t count, const std::filesystem::path& folder) {
    // Paths reach the shell as variables, so that it reads nothing into them.
    setenv("RIPOSTE_PROGRAM", RIPOSTE_PROGRAM, 1);
    setenv("RIPOSTE_FOLDER", folder.c_str(), 1);
    const std::string line =
        fmt::format(R"(cd "$RIPOSTE_FOLDER" && "$RIPOSTE_PROGRAM" {} >/dev/null)", job.command);
    Measurement result{.subject = fmt::format("command_{}", count),
                       .setup = fmt::format("riposte {}", job.command),
                       .items = static_cast<double>(count)};
    const double ns = nanoseconds_of([&] {
        if (std::system(line.c_str()) != 0) {
            throw std::runtime_error(result.setup + " failed in " + folder.string());
        }
    });
    result.ns_per_item.add(ns / count);
    return result;
}

/// As `run` plays them, with its hash and its record. The first has the setting up in it, and is left out.
Measurement run_ticks(std::uint32_t count, const std::filesystem::path& folder) {
    Measurement result{.subject = fmt::format("tick_{}", count), .items = static_cast<double>(count)};
    std::optional<std::chrono::steady_clock::time_point> last;
    const auto after_tick = [&](const cli::Moment& /*moment*/) {
        const auto now = std::chrono::steady_clock::now();
        if (const auto before = std::exchange(last, now)) {
            result.ns_per_item.add(std::chrono::duration<double, std::nano>(now - *before).count() / count);
        }
    };
    const cli::Fight fight = play_scene(folder, after_tick);
    result.hits =
        static_cast<double>(fight.happenings.size() + fight.left_out) / (fight.seconds * fight.scene.rate);
    return result;
}

} // namespace

std::vector<SceneResults> run_cli() {
    std::vector<SceneResults> all;
    for (const Job& job : jobs()) {
        SceneResults& results =
            all.emplace_back(SceneResults{fmt::format("cli_{}", job.name),
                                          fmt::format("{} and {} {}", job.count / 10, job.count, job.about)});
        for (const std::uint32_t count : {job.count / 10, job.count}) {
            const auto folder =
                std::filesystem::path(RIPOSTE_CLI_FILES) / fmt::format("{}_{}", job.name, count);
            write_files(job, count, folder);
            if (job.command.starts_with("desync ")) {
                write_snapshots(folder);
            }
            results.measurements.push_back(run_command(job, count, folder));
            if (job.command.starts_with("run ")) {
                results.measurements.push_back(run_ticks(count, folder));
            }
        }
    }
    return all;
}

} // namespace riposte::bench
