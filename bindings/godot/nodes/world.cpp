#include "nodes/world.hpp"

#include <glm/common.hpp>

namespace riposte::godot {
namespace {

constexpr float usual_pixels_per_metre = 100.0F; // As in Godot's own 2D gravity.
constexpr int late = 100;                        // After the game has moved its nodes.
constexpr std::uint32_t hint_item_type = 23;
constexpr double most_ticks_per_call = 1'000.0;

} // namespace

WorldNode::WorldNode(bool planar)
    : space_{planar, planar ? usual_pixels_per_metre : 1.0F}, settings_{.planar = planar},
      view_(planar ? Variant(Rect{}) : Variant(Box{})), cull_margin_(ViewBox{}.margin * space_.scale) {}

WorldNode::~WorldNode() {
    for (Member* member : members_) {
        member->world_ = nullptr;
    }
}

void WorldNode::notify(int what) {
    if (what == notification::created) {
        self().call("set_physics_process_priority", late);
        self().call("set_process_priority", late);
    } else if (what == notification::enter_tree) {
        self().call("add_to_group", group);
        self().call("set_physics_process_internal", true);
        self().call("set_process_internal", true);
        refresh_level();
    } else if (what == notification::exit_tree) {
        while (!members_.empty()) {
            Member& member = *members_.back();
            dismiss(member);
            member.has_warned_ = true;
            member.self().call("set_physics_process_internal", true); // So that it looks for a world again.
        }
    } else if (what == notification::physics && !paused_) {
        // In the editor only a preview starts it.
        if (has_begun() || !self().call("is_part_of_edited_scene").as<bool>()) {
            advance(self().call("get_physics_process_delta_time"_n).as<double>());
        }
    } else if (what == notification::frame && has_begun()) {
        draw();
    }
}

World& WorldNode::world() {
    const Catalog& catalog = library_.catalog();
    const bool is_new = !world_;
    if (is_new) {
        world_.emplace(must(World::create(catalog, settings_)));
    }
    if (std::exchange(generation_, library_.generation()) != library_.generation() || is_new) {
        world_->set_catalog(catalog);
        learn_names();
        painter_.forget_looks();
        attachments_.learn(library_);
    }
    needs_drawing_ = true;
    return *world_;
}

void WorldNode::reset() {
    if (!has_begun()) {
        return;
    }
    for (Member* member : members_) {
        member->withdraw();
    }
    world_.reset();
    bodies_.clear();
    shooters_.clear();
    saved_.clear();
    fresh_ = FreshEvents();
    just_ended_.reset();
    level_id_ = {};
    level_is_stale_ = true;
    bodies_made_ = 0;
    has_fired_ = false;
    dropped_ = 0;
    ticks_owed_ = 0.0;
    painter_.clear();
    attachments_.clear();
}

void WorldNode::advance(double seconds) {
    constexpr double rounding = 1.0e-4;
    const double ticks = std::min(seconds * time_scale_ * settings_.tick_rate, most_ticks_per_call);
    const double due = std::floor(ticks_owed_ + ticks + rounding);
    ticks_owed_ += ticks - due;
    ticks_owed_ = std::abs(ticks_owed_) < rounding ? 0.0 : ticks_owed_;
    const Variant node = self();
    step(static_cast<std::int32_t>(due));
    if (node.is_object()) {
        ticks_per_call_ = std::max(ticks, std::numeric_limits<double>::min());
    }
}

void WorldNode::step(std::int32_t ticks) {
    if (ticks < 0) {
        refuse("it cannot step backwards", "use `save` and `restore`");
    }
    ticks_per_call_ = 0.0;
    const Variant node = self();
    for (std::int32_t i = 0; i < ticks && node.is_object(); ++i) {
        step_once();
    }
}

void WorldNode::step_once() {
    update_level();
    for (Member* member : members_) {
        guarded("RiposteWorld", [&] { member->before_step(); });
    }
    update_groups();
    update_view();
    const StepReport report = world().step();
    just_ended_.reset();
    is_replaying_ = report.is_replayed;
    count_dropped(report.dropped);
    painter_.record(*world_);

    Signals signals;
    tell(signals);
    for (Member* member : members_) {
        guarded("RiposteWorld", [&] { member->after_step(signals); });
    }
    if (report.dropped > 0) {
        signals.add(self(), "bullets_dropped", {report.dropped});
    }
    if (Signals::is_heard(self(), "stepped")) {
        signals.add(self(), "stepped");
    }
    if (world_->idle() && world_->events().ends.empty() && saved_.empty()) {
        library_.drop_unused();
    }
    forget_old_sources();
    signals.emit();
}

void WorldNode::draw() {
    const bool moves = interpolates_ && ticks_per_call_ > 0.0;
    const double fraction =
        paused_ ? 1.0
                : Variant::singleton("Engine"_n).call("get_physics_interpolation_fraction"_n).as<double>();
    // It is shown one of Godot's ticks late, as Godot shows its own bodies.
    const auto blend = static_cast<float>(
        moves ? ticks_owed_ + (fraction * ticks_per_call_) - std::max(ticks_per_call_ - 1.0, 0.0) : 1.0);
    for (Member* member : members_) {
        guarded("RiposteWorld", [&] { member->draw(blend); });
    }
    painter_.place(space_);
    if (needs_drawing_ || (!paused_ && world_->bullet_count() > 0)) {
        const Easel easel{self(), space_, library_, world(), blend};
        needs_drawing_ = false;
        painter_.draw(easel);
        attachments_.update(easel); // Last, since it runs scripts.
    }
}

void WorldNode::admit(Member& member) {
    members_.push_back(&member);
    member.world_ = this;
    member.on_joined();
}

void WorldNode::dismiss(Member& member) {
    if (has_begun()) {
        guarded("RiposteWorld", [&] { member.withdraw(); });
    }
    std::erase(members_, &member);
    member.world_ = nullptr;
}

void WorldNode::claim(BodyId body, Member& member) {
    bodies_[body] = &member;
    ++bodies_made_;
}

void WorldNode::remove(BodyId body) {
    if (bodies_.erase(body) > 0) {
        world_->remove_body(body);
    }
}

Member* WorldNode::member_of(BodyId body) const {
    const auto found = bodies_.find(body);
    return found != bodies_.end() ? found->second : nullptr;
}

Variant WorldNode::node_of(BodyId body) const {
    const Member* member = member_of(body);
    return member != nullptr ? member->self() : Variant();
}

BodyId WorldNode::body_of(const Variant& node) {
    const auto own_body = [&](const Variant& candidate) {
        auto* member = of<Member>(candidate);
        return member != nullptr && member->world_ == this ? member->body() : BodyId{};
    };
    // A node that holds the world is a scene, not somebody in it.
    if (const BodyId body = own_body(node); body || !node.is_a("Node") || node.object() == self().object() ||
                                            node.call("is_ancestor_of"_n, self()).as<bool>()) {
        return body;
    }
    for (const Variant& child : node.call("get_children"_n).items()) {
        if (const BodyId body = own_body(child)) {
            return body;
        }
    }
    return {};
}

GroupMember WorldNode::target_of(const Variant& node_or_point) {
    if (node_or_point.type() != type::object) {
        return {.point = space_.point_in(node_or_point)};
    }
    const BodyId body = body_of(node_or_point);
    return {body, body ? Vec3(0.0F) : space_.frame_of(node_or_point)[3]};
}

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
    library_.require(definitions_); // On reading too, since the caller can add to the array.
    return definitions_;
}

Variant WorldNode::source_files(const std::string& source) const {
    const std::vector<std::string> files = files_of(source);
    return Variant::make(type::strings, {Variant::array(std::vector<Variant>(files.begin(), files.end()))});
}

void WorldNode::add_level(const Variant& node) {
    if (!node.is_a("Node")) {
        refuse("it needs a Node, not " + node.kind());
    }
    remove_level(node);
    level_roots_.push_back(node);
}

void WorldNode::remove_level(const Variant& node) {
    std::erase_if(level_roots_,
                  [&](const Variant& root) { return !root.is_object() || root.object() == node.object(); });
    refresh_level();
}

void WorldNode::update_level() {
    if (!std::exchange(level_is_stale_, false)) {
        return;
    }
    guarded("level", [&] {
        std::vector<Variant> roots = level_roots_;
        if (!level_path_.call("is_empty").as<bool>()) {
            roots.push_back(self().call("get_node_or_null", level_path_));
            if (!roots.back().is_object()) {
                warn("the world's level, " + level_path_.as<std::string>() + ", is not in the tree");
            }
        }
        level_ = Level(roots, space_, level_mask_);
        if (level_id_ != MeshId{}) {
            world().remove_mesh(level_id_);
        }
        level_id_ = level_->mesh() ? world().add_mesh(*level_->mesh()) : MeshId{};
        const Variant refresh = Variant::make(type::callable, {self(), "refresh_level"});
        for (const Variant& node : level_->nodes()) {
            if (!node.call("is_connected", "tree_exited", refresh).as<bool>()) {
                node.call("connect", "tree_exited", refresh);
            }
        }
    });
}

void WorldNode::set_targets(const std::string& name, const Variant& targets) {
    for (const Variant& target : targets.items()) {
        static_cast<void>(target_of(target));
    }
    groups_[name] = targets.size() == 0 ? Variant() : targets.call("duplicate");
}

void WorldNode::update_groups() {
    const Variant tree = self().call("is_inside_tree"_n).as<bool>() ? self().call("get_tree"_n) : Variant();
    std::vector<GroupMember> members;
    for (const auto& [name, given] : std::map(groups_)) { // A new catalog may come in between.
        members.clear();
        const Variant targets =
            given.is_nil() && tree.is_object() ? tree.call("get_nodes_in_group"_n, name) : given;
        for (const Variant& target : targets.is_nil() ? std::vector<Variant>() : targets.items()) {
            if (target.type() != type::object || target.is_a(space_.named("Node"))) {
                members.push_back(target_of(target));
            }
        }
        world().set_members(id_from_name(name), members);
    }
}

void WorldNode::watch_view() {
    watches_view_ = true;
    update_view();
}

void WorldNode::update_view() {
    if (!culls_ && !watches_view_) {
        return;
    }
    Variant view = view_;
    if (space_.planar && !view.call("has_area"_n).as<bool>() && self().call("is_inside_tree"_n).as<bool>()) {
        const auto to_world = self().call("get_canvas_transform"_n).call("affine_inverse"_n).as<Transform2>();
        const auto screen = self().call("get_viewport_rect"_n).as<Rect>();
        const auto corner = [&](Vec2 share) {
            return to_world * Vec3(screen.position + (screen.size * share), 1.0F);
        };
        view = Rect{corner({0, 0})};
        for (const Vec2 share : {Vec2(1, 0), Vec2(0, 1), Vec2(1, 1)}) {
            view = view.call("expand"_n, corner(share));
        }
    }
    const Vec3 a = space_.point_in(view["position"]);
    const Vec3 b = space_.point_in(view["end"]);
    const ViewBox box{glm::min(a, b), glm::max(a, b), cull_margin_ / space_.scale, culls_};
    watches_view_ = true;
    world().set_view(a == b ? std::nullopt : std::optional(box));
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
    type.property("sources", &WorldNode::sources_, {type::strings, hint_item_type, "4/13:"},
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
            static_cast<WorldNode&>(node).definitions();
        });
    type.property(
        "level", &WorldNode::level_path_, Hint::node(""),
        "Bullets stop at the static bodies, tile layers, loose collision shapes and meshes under it.",
        &WorldNode::refresh_level);
    type.property("level_mask", &WorldNode::level_mask_, Hint::layers(space.planar),
                  "Only static bodies and tiles on these layers count.", &WorldNode::refresh_level);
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
                 "Reads the level again before the next step. Call it after adding to it or changing it."},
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
