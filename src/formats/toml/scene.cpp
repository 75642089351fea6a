#include "content/field_table.hpp"
#include "content/names.hpp"
#include "formats/toml/content_file.hpp"

#include <riposte/formats/files.hpp>
#include <riposte/formats/scene.hpp>

#include <fmt/core.h>

#include <algorithm>

namespace riposte {
namespace {

using namespace field_table;
using formats::Scene;

constexpr auto liquids = std::to_array<std::string_view>({"none", "water", "swamp"});
constexpr FieldInfo place = number("m", -10'000, 10'000);
constexpr FieldInfo heading = number("", -10'000, 10'000);
constexpr FieldInfo scene_time = number("s", 0, 3'600);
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

template <> std::span<const Field<Scene::Fighter>> fields() {
    using Def = Scene::Fighter;
    static constexpr std::array table{
        RIPOSTE_FIELD(name, text(), "For the log and for emitters' targets."),
        RIPOSTE_FIELD(kind, text(),
                      "A fighter's name, a CharaInitParam row or `npc:ROW`. Empty: as in `duel`."),
        RIPOSTE_FIELD(weapon, text(), "A weapon's name or id, to hold in place of its own."),
        RIPOSTE_FIELD(position, place, "Of its feet."),
        RIPOSTE_FIELD(facing, heading, "Where it looks at first."),
        RIPOSTE_FIELD(team, teams, "A team spares its own. Zero: none."),
        RIPOSTE_FIELD(locks_on, flag(), "It turns to its nearest enemy."),
        RIPOSTE_FIELD(does, one_of(formats::script_names), "Its script, as in `duel`."),
        RIPOSTE_FIELD(opponent, text(), "An opponent that plays it in place of the script."),
        RIPOSTE_FIELD(input, records(), "Presses at set times. They interrupt a script or an opponent."),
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
        RIPOSTE_FIELD(position, place, "Of the muzzle."),
        RIPOSTE_FIELD(direction, heading, "Where it points."),
        RIPOSTE_FIELD(target, text(), "The fighter or the body that it is locked on to."),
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
        RIPOSTE_FIELD(ground, flag(), "Flat ground lies at y = 0."),
        RIPOSTE_FIELD(block, records(), "Boxes of the level: walls, ledges, ramps."),
        RIPOSTE_FIELD(fighter, records(), "Who takes part."),
        RIPOSTE_FIELD(body, records(), "Plain bodies, which are hit but have no stats."),
        RIPOSTE_FIELD(emitter, records(), "Muzzles that belong to nobody."),
    };
    return table;
}

namespace formats {
namespace {

/// Names each item of the list, and adds the names to `taken`.
template <class Item>
Result<> name_all(const Scene& scene, std::string_view list, std::vector<Item>& items,
                  std::map<std::string, std::string_view>& taken) {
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

Result<> check_emitters(Scene& scene, const std::map<std::string, std::string_view>& targets) {
    for (std::size_t i = 0; i < scene.emitter.size(); ++i) {
        Scene::Emitter& emitter = scene.emitter[i];
        if (emitter.bullet.empty()) {
            return fail(scene.place("emitter", i, "bullet"), "it has no bullet",
                        "give it the name or the id of one");
        }
        if (emitter.direction == Vec3(0.0F)) {
            return fail(scene.place("emitter", i, "direction"), "it points nowhere", "give it a length");
        }
        if (const auto found = targets.find(fold_name(emitter.target)); found != targets.end()) {
            emitter.target = found->second;
        } else if (!emitter.target.empty()) {
            std::vector<std::string_view> names;
            std::ranges::transform(targets, std::back_inserter(names),
                                   [](const auto& entry) { return entry.second; });
            const std::string near = suggest(emitter.target, names);
            return fail(scene.place("emitter", i, "target"),
                        fmt::format("there is no fighter or body '{}'", emitter.target),
                        near.empty() ? "give the `name` of one in this scene" : near);
        }
    }
    return {};
}

Result<Scene> scene_of(const Patch& patch, const std::filesystem::path& file) {
    Scene scene;
    for (const Patch::Value& given : patch.values) {
        fields<Scene>()[given.index].set(scene, given.value);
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
    std::map<std::string, std::string_view> names;
    return name_all(scene, "fighter", scene.fighter, names)
        .and_then([&] { return name_all(scene, "body", scene.body, names); })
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

Result<Scene> read_scene(const std::filesystem::path& file) {
    const auto in_file = [&](Problem problem) {
        problem.place.insert(0, file.string());
        return problem;
    };
    return read_file(file)
        .and_then([&](const std::string& text) {
            return read_record_file(text, "scene", record_type<Scene>()).map_error(in_file);
        })
        .and_then([&](const Patch& patch) { return scene_of(patch, file); });
}

} // namespace formats
} // namespace riposte
