#include "content/field_table.hpp"
#include "content/names.hpp"
#include "formats/toml/content_file.hpp"
#include "formats/toml/writer.hpp"

#include <riposte/formats/files.hpp>
#include <riposte/formats/scene.hpp>

#include <fmt/core.h>

#include <algorithm>
#include <utility>

namespace riposte {
namespace {

using namespace field_table;
using formats::Scene;

constexpr auto liquids = std::to_array<std::string_view>({"none", "water", "swamp"});
constexpr FieldInfo place = number("m", -10'000, 10'000);
constexpr FieldInfo heading = number("", -10'000, 10'000);
constexpr FieldInfo scene_time = number("s", 0, 3'600);
constexpr std::size_t most_controls = 216'001; // One for each tick of an hour at 60 Hz.
constexpr FieldInfo teams = number("", 0, 65'535);

/// By the names that move sets use.
FieldInfo any_button() {
    const std::span<const FieldInfo> transition =
        std::ranges::find(fields<MoveSetDef>(), "transitions", &FieldInfo::name)->record().fields;
    return one_of(std::ranges::find(transition, "press", &FieldInfo::name)->choices);
}

} // namespace

template <> std::span<const Field<Scene::Block>> fields() {
    using Def = Scene::Block;
    static constexpr std::array table{
        RIPOSTE_FIELD(centre, place, "Of the box."),
        RIPOSTE_FIELD(size, number("m", 0, 20'000), "Along each of its axes."),
        RIPOSTE_FIELD(rotation, rotation(), "About its centre."),
        RIPOSTE_FIELD(material.id, number("", -huge, huge), "Reported when a swing bounces off it."),
        RIPOSTE_FIELD(material.blocks_bodies, flag(), "Fighters stand on it and stop at it."),
        RIPOSTE_FIELD(material.blocks_weapons, flag(), "Wall shapes bounce off it."),
        RIPOSTE_FIELD(material.blocks_bullets, flag(), "Bullets hit it."),
        RIPOSTE_FIELD(material.liquid, one_of(liquids), "A liquid stops only bullets."),
    };
    return table;
}

template <> std::span<const Field<Scene::Step>> fields() {
    using Def = Scene::Step;
    static const std::array table{
        RIPOSTE_FIELD(at, scene_time, "When it begins. Steps that overlap add up."),
        RIPOSTE_FIELD(hold, scene_time, "How long the button and the stick are kept. Zero: one tick."),
        RIPOSTE_FIELD(button, any_button(), "What is pressed."),
        RIPOSTE_FIELD(stick, number("", -1, 1), "Where to go, in the world."),
        RIPOSTE_FIELD(spell, number("", 0, huge), "With `cast`: chooses among the fighter's spells, from 0."),
    };
    return table;
}

template <> std::span<const Field<Scene::Control>> fields() {
    using Def = Scene::Control;
    constexpr FieldInfo buttons = number("", 0, 0xFFFF);
    static constexpr std::array table{
        RIPOSTE_FIELD(tick, number("", 0, INT32_MAX), "The steps taken before it. They must rise."),
        RIPOSTE_FIELD(stick, number("", -1, 1), "Where to go, in the world."),
        RIPOSTE_FIELD(held, buttons, "A sum of 2 for `light`, 4 for `heavy`, and so on through the buttons."),
        RIPOSTE_FIELD(pressed, buttons, "Likewise, in this tick only."),
        RIPOSTE_FIELD(target, number("", -1, huge), "The fighter that it is locked on to, from 0."),
        RIPOSTE_FIELD(spell, number("", 0, huge), "Chooses among the fighter's spells, from 0."),
    };
    return table;
}

template <> std::span<const Field<Scene::Fighter>> fields() {
    using Def = Scene::Fighter;
    static constexpr std::array table{
        RIPOSTE_FIELD(name, text(), "For the log and for emitters' targets."),
        RIPOSTE_FIELD(kind, text(),
                      "A fighter's name, a CharaInitParam row or `npc:ROW`. Empty: as in `duel`."),
        RIPOSTE_FIELD(weapon, text(), "A weapon's name or id, to hold in place of its own."),
        RIPOSTE_FIELD(moves, text(), "A move set's name or id, in place of its own."),
        RIPOSTE_FIELD(spells, text(), "Spells' names or ids, in place of its own."),
        RIPOSTE_FIELD(position, place, "Of its feet."),
        RIPOSTE_FIELD(facing, heading, "Where it looks at first."),
        RIPOSTE_FIELD(team, teams, "A team spares its own. Zero: none."),
        RIPOSTE_FIELD(locks_on, flag(), "It turns to its nearest enemy."),
        RIPOSTE_FIELD(does, one_of(formats::script_names), "Its script, as in `duel`."),
        RIPOSTE_FIELD(opponent, text(), "An opponent that plays it in place of the script."),
        RIPOSTE_FIELD(input, records(), "Presses at set times. They interrupt a script or an opponent."),
        RIPOSTE_FIELD(controls, FieldInfo{.most_items = most_controls},
                      "Recorded input. It takes the place of all that would play the fighter."),
    };
    return table;
}

template <> std::span<const Field<Scene::Body>> fields() {
    using Def = Scene::Body;
    static constexpr std::array table{
        RIPOSTE_FIELD(name, text(), "For the log and for emitters' targets."),
        RIPOSTE_FIELD(position, place, "Of its lowest point."),
        RIPOSTE_FIELD(velocity, number("m/s", -1000, 1000), "It keeps this through anything."),
        RIPOSTE_FIELD(radius, number("m", 0.001, 1000), "Of the upright capsule."),
        RIPOSTE_FIELD(height, number("m", 0, 1000), "Up to twice the radius, it is a sphere."),
        RIPOSTE_FIELD(team, teams, "A team spares its own. Zero: none."),
        RIPOSTE_FIELD(is_object, flag(), "It is a thing, such as a crate, that no bullet seeks."),
    };
    return table;
}

template <> std::span<const Field<Scene::Emitter>> fields() {
    using Def = Scene::Emitter;
    static constexpr std::array table{
        RIPOSTE_FIELD(name, text(), "For the log."),
        RIPOSTE_FIELD(bullet, text(), "A bullet's name or id."),
        RIPOSTE_FIELD(pattern, text(), "A pattern's name or id, in place of a bullet."),
        RIPOSTE_FIELD(position, place, "Of the muzzle."),
        RIPOSTE_FIELD(direction, heading, "Where it points."),
        RIPOSTE_FIELD(owner, text(), "The fighter or the body that shoots. Its bullets spare it."),
        RIPOSTE_FIELD(target, text(), "The fighter or the body that it is locked on to."),
        RIPOSTE_FIELD(side, one_of(sides), "Whose attack table its bullets use."),
        RIPOSTE_FIELD(team, teams, "Its bullets spare this team. Zero: none."),
        RIPOSTE_FIELD(at, scene_time, "When it first fires."),
        RIPOSTE_FIELD(interval, scene_time, "Between shots, of which a tick has at most one."),
        RIPOSTE_FIELD(shots, number("", 0, huge), "How often it fires."),
        RIPOSTE_FIELD(hold, scene_time, "How long the trigger stays down each time."),
    };
    return table;
}

template <> std::span<const Field<Scene>> fields() {
    using Def = Scene;
    static constexpr std::array table{
        RIPOSTE_FIELD(sources, text(),
                      "Files or folders, from the scene's own, to read after the built-in pack."),
        RIPOSTE_FIELD(seconds, scene_time, "It stops after this long, or when nothing is left to happen."),
        RIPOSTE_FIELD(rate, number("Hz", 1, 10'000), "Ticks a second."),
        RIPOSTE_FIELD(seed, number("", 0, INT32_MAX), "Of the random numbers."),
        RIPOSTE_FIELD(capacity, number("", 1, limits::live_bullets), "Live bullets. More are dropped."),
        RIPOSTE_FIELD(
            planar, flag(),
            "All lies at z = 0. Unless they are given, there is then no ground, and an emitter stands "
            "at the origin and points along +X."),
        RIPOSTE_FIELD(ground, flag(), "Flat ground lies at y = 0."),
        RIPOSTE_FIELD(liquid, one_of(liquids), "It lies at y = 0, over ground that is 0.5 m lower."),
        RIPOSTE_FIELD(block, records(), "Boxes of the level: walls, ledges, ramps."),
        RIPOSTE_FIELD(fighter, records(), "Who takes part."),
        RIPOSTE_FIELD(body, records(), "Plain bodies, which are hit but have no stats."),
        RIPOSTE_FIELD(emitter, records(), "Muzzles that fire at set times."),
        RIPOSTE_FIELD(replay.hash, text(),
                      "Makes it a replay, which runs for all its `seconds` to this hash."),
        RIPOSTE_FIELD(replay.edits, text(), "The text of a content file, to read after the sources."),
    };
    return table;
}

namespace formats {
namespace {

/// By their folded forms.
using Names = std::map<std::string, std::string_view>;

/// Names each item of the list, and adds the names to `taken`.
template <class Item>
Result<> name_all(const Scene& scene, std::string_view list, std::vector<Item>& items, Names& taken) {
    for (std::size_t i = 0; i < items.size(); ++i) {
        std::string& name = items[i].name;
        name = name.empty() ? fmt::format("{} {}", list, i + 1) : name;
        if (!taken.emplace(fold_name(name), name).second) {
            return fail(scene.place(list, i, "name"), fmt::format("the name '{}' is used twice", name),
                        "rename one");
        }
    }
    return {};
}

/// Spells `name`, which may be empty, as the fighter or the body does.
Result<> find_actor(std::string& name, const Names& actors, const std::string& place) {
    if (const auto found = actors.find(fold_name(name)); found != actors.end()) {
        name = found->second;
    } else if (!name.empty()) {
        std::vector<std::string_view> names;
        std::ranges::transform(actors, std::back_inserter(names), &Names::value_type::second);
        const std::string near = suggest(name, names);
        return fail(place, fmt::format("there is no fighter or body '{}'", name),
                    near.empty() ? "give the `name` of one in this scene" : near);
    }
    return {};
}

Result<> check_controls(const Scene& scene) {
    for (std::size_t i = 0; i < scene.fighter.size(); ++i) {
        std::int32_t last_tick = -1;
        for (const Scene::Control& control : scene.fighter[i].controls) {
            if (control.tick <= std::exchange(last_tick, control.tick)) {
                return fail(scene.place("fighter", i, "controls"),
                            fmt::format("tick {} is out of order", control.tick), "let the ticks rise");
            }
            if (control.target >= std::ssize(scene.fighter)) {
                return fail(scene.place("fighter", i, "controls"),
                            fmt::format("there is no fighter {} to lock on to", control.target),
                            "count the fighters from 0");
            }
        }
    }
    return {};
}

void use_planar_defaults(Scene& scene) {
    scene.ground = scene.ground && scene.places.contains("ground");
    for (std::size_t i = 0; i < scene.emitter.size(); ++i) {
        if (!scene.places.contains(item_place("emitter", i) + ".position")) {
            scene.emitter[i].position = Vec3(0.0F);
        }
        if (!scene.places.contains(item_place("emitter", i) + ".direction")) {
            scene.emitter[i].direction = {1.0F, 0.0F, 0.0F};
        }
    }
}

Result<> check_emitters(Scene& scene, const Names& actors) {
    for (std::size_t i = 0; i < scene.emitter.size(); ++i) {
        Scene::Emitter& emitter = scene.emitter[i];
        if (emitter.bullet.empty() == emitter.pattern.empty()) {
            return fail(scene.place("emitter", i, "bullet"),
                        emitter.bullet.empty() ? "it has no bullet" : "it has both a bullet and a pattern",
                        "give it the name or the id of one bullet or one pattern");
        }
        if (emitter.direction == Vec3(0.0F)) {
            return fail(scene.place("emitter", i, "direction"), "it points nowhere", "give it a length");
        }
        if (Result<> found =
                find_actor(emitter.target, actors, scene.place("emitter", i, "target")).and_then([&] {
                    return find_actor(emitter.owner, actors, scene.place("emitter", i, "owner"));
                });
            !found) {
            return found;
        }
    }
    return {};
}

Result<Scene> scene_of(const Patch& patch, const std::filesystem::path& file) {
    Scene scene;
    for (const Patch::Value& given : patch.values) {
        fields<Scene>()[given.index].set(scene, given.value());
    }
    for (const auto& [path, line] : patch.lines) {
        scene.places.emplace(path, fmt::format("{}:{}", file.string(), line));
    }
    for (std::string& source : scene.sources) {
        source = (file.parent_path() / source).string();
    }
    if (scene.fighter.empty() && scene.emitter.empty()) {
        return fail(file.string(), "nothing happens in it", "add a [[fighter]] or an [[emitter]]");
    }
    if (scene.planar) {
        use_planar_defaults(scene);
    }
    Names names;
    return name_all(scene, "fighter", scene.fighter, names)
        .and_then([&] { return name_all(scene, "body", scene.body, names); })
        .and_then([&] { return check_controls(scene); })
        .and_then([&] { return check_emitters(scene, names); })
        .and_then([&] { return name_all(scene, "emitter", scene.emitter, names); })
        .map([&] { return std::move(scene); });
}

} // namespace

std::string Scene::place(std::string_view list, std::size_t index, std::string_view field) const {
    const std::string item = item_place(list, index);
    for (const std::string& path : {fmt::format("{}.{}", item, field), item}) {
        if (const auto found = places.find(path); found != places.end()) {
            return fmt::format("{}, {}", found->second, path);
        }
    }
    return {};
}

Result<Scene> parse_scene(std::string_view bytes, const std::filesystem::path& file) {
    return read_record_file(bytes, "scene", record_type<Scene>())
        .map_error([&](Problem problem) {
            problem.place.insert(0, file.string());
            return problem;
        })
        .and_then([&](const Patch& patch) { return scene_of(patch, file); });
}

Result<Scene> read_scene(const std::filesystem::path& file) {
    return read_file(file).and_then([&](const std::string& bytes) { return parse_scene(bytes, file); });
}

Result<std::string> write_scene(Scene scene, const std::filesystem::path& file) {
    for (std::string& source : scene.sources) {
        std::error_code error;
        const std::filesystem::path folder = std::filesystem::absolute(file, error).parent_path();
        source = std::filesystem::proximate(source, folder, error).generic_string();
        if (error) {
            return fail(file.string(), "cannot find the way to its sources: " + error.message());
        }
    }
    for (const Field<Scene>& field : fields<Scene>()) {
        if (const Result<> checked = field.check(field.get(scene)); !checked) {
            return fail(fmt::format("{}, {}{}", file.string(), field.name, checked.error().place),
                        checked.error().cause, checked.error().fix);
        }
    }
    return write_record_file(record_type<Scene>(), record_of(scene));
}

} // namespace formats
} // namespace riposte
