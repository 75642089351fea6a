// The properties, and the class as Godot sees it.

#include "content/source_files.hpp"
#include "world/world.hpp"

namespace riposte::godot {

void WorldNode::reload_sources() {
    std::vector<std::string> paths;
    for (const Variant& path : sources_.items()) {
        if (!path.call("is_empty").as<bool>()) {
            paths.push_back(path.as<std::string>());
        }
    }
    library_.set_sources(std::move(paths), uses_builtin_);
}

Variant WorldNode::definitions() {
    library_.lend_required();
    return definitions_;
}

Variant WorldNode::source_files(const std::string& source) const {
    const std::vector<std::string> files = files_of(source);
    return Variant::make(type::strings, {Variant::array(std::vector<Variant>(files.begin(), files.end()))});
}

void WorldNode::declare_settings(Class<WorldNode>& type, const Space& space) {
    const auto setting = [&]<class T>(const char* name, T WorldSettings::* member, Hint hint,
                                      const std::string& help) {
        hint.type = type_of<T>();
        type.add_property(
            name, hint, help + " Setting it starts the world afresh.",
            [=](Instance& node) { return static_cast<WorldNode&>(node).settings_.*member; },
            [=](Instance& node, const Variant& value) {
                static_cast<WorldNode&>(node).settings_.*member = value.as<T>();
                static_cast<WorldNode&>(node).reset();
            });
    };
    type.property("sources", &WorldNode::sources_, {type::strings, property_hint::item_type, "4/13:"},
                  "TOML files, games' files or folders of them. Later ones override earlier ones.",
                  &WorldNode::reload_sources);
    type.property("use_builtin", &WorldNode::uses_builtin_, {},
                  "Puts the built-in patterns, spells and fighters under the `sources`.",
                  &WorldNode::reload_sources);
    type.add_property(
        "definitions", Hint::resources("Resource"),
        "Resources to know from the start, so that files and scripts can use their names.",
        [](Instance& node) { return static_cast<WorldNode&>(node).definitions(); },
        [](Instance& node, const Variant& list) {
            static_cast<WorldNode&>(node).definitions_ = list;
            static_cast<WorldNode&>(node).library_.require(list);
        });
    type.property(
        "level", &WorldNode::level_path_, Hint::node(""),
        "Bullets stop at the static bodies, tile layers, loose collision shapes and meshes under it.",
        &WorldNode::refresh_whole_level);
    type.property("level_mask", &WorldNode::level_mask_, Hint::layers(space.planar),
                  "Only static bodies and tiles on these layers count.", &WorldNode::refresh_whole_level);
    if (space.planar) {
        Hint hint = Hint::range(0.01, 10'000, 0.01, "px");
        hint.type = type::real;
        type.add_property(
            "pixels_per_metre", hint, "Definitions are in metres. Setting it starts the world afresh.",
            [](Instance& node) { return static_cast<WorldNode&>(node).space_.scale; },
            [](Instance& node, const Variant& value) {
                static_cast<WorldNode&>(node).space_.scale = value.as<float>();
                static_cast<WorldNode&>(node).reset();
            });
    }
    type.group("Time");
    type.property("paused", &WorldNode::paused_, {},
                  "It moves only when `step` is called, and is still drawn.");
    type.property("time_scale", &WorldNode::time_scale_, Hint::range(0, 100, 0.01),
                  "Changes how often it steps, and so changes no result.");
    type.property("interpolate", &WorldNode::interpolates_, {},
                  "Draws bullets between their last two steps.");
    setting("tick_rate", &WorldSettings::tick_rate, Hint::range(1, 10'000, 1, "Hz"), "Steps a second.");
    setting("seed", &WorldSettings::seed, {}, "Of all its random numbers.");
    type.group("Limits");
    setting("capacity", &WorldSettings::capacity, Hint::range(0, limits::live_bullets, 1),
            "Live bullets. Further ones are dropped and counted.");
    setting("spawn_budget", &WorldSettings::spawn_budget, Hint::range(0, limits::live_bullets, 1),
            "Bullets that patterns and chains may launch in one step.");
    type.group("Culling");
    type.property("cull", &WorldNode::culls_, {},
                  "Ends the bullets that have left the `view` and are not heading back.");
    type.property("cull_margin", &WorldNode::cull_margin_,
                  Hint::range(0, 1.0e6, 0.1, space.planar ? "px" : "m"), "How far outside they may be.");
    type.property("view", &WorldNode::view_, Hint::of(space.planar ? type::plain<Rect> : type::plain<Box>),
                  space.planar ? "In global coordinates. Empty: what the camera sees."
                               : "In global coordinates. Empty: all.");
}

void WorldNode::declare(const Space& space) {
    Class<WorldNode> type(
        space.named("RiposteWorld"), space.named("Node"),
        "Flies, collides and draws bullets. They are not nodes, and the physics server knows "
        "nothing of them. All positions are global.",
        space.planar);
    declare_settings(type, space);
    declare_bullets(type, space);
    declare_signals(type, space);
    declare_snapshots(type, space);
    type.method({"step",
                 "Steps at once, as for rollback. Set `paused` to leave all stepping to yourself.",
                 {{"ticks", {}, 1}}},
                &WorldNode::step);
    type.method({"reset", "Starts afresh: no bullets, tick 0."}, &WorldNode::reset);
    type.method({"reload_sources", "Reads them again. Live bullets go on under their new definitions."},
                &WorldNode::reload_sources);
    type.method({"get_tick", "Steps taken so far."}, &WorldNode::tick);
    type.method({"get_hash", "A digest of the state and the last step's events."}, &WorldNode::hash);
    type.method({"add_level", "Adds what is under a node to the `level`.", {{"node"}}},
                &WorldNode::add_level);
    type.method({"remove_level", "Undoes `add_level`.", {{"node"}}}, &WorldNode::remove_level);
    type.method({"refresh_level",
                 "Call it after adding to the level or changing it. Before the next step it reads that node "
                 "again, with what is under it, or with no node the whole level.",
                 {{"node", {}, Variant()}}},
                &WorldNode::refresh_level);
    type.method(
        {"set_targets",
         "Nodes or positions that take the place of Godot's group of this name, for homing, bounces and "
         "triggers. An empty array undoes that.",
         {{"group"}, {"targets", type::array}}},
        &WorldNode::set_targets);
    type.method({"to_metres",
                 "A position as definitions hold it, such as in `homing_points`.",
                 {{"position", space.vector_type()}}},
                &WorldNode::to_metres);
    type.method(
        {"get_source_files", "The files that one of the `sources` needs.", {{"source"}}, type::strings},
        &WorldNode::source_files);
}

} // namespace riposte::godot
