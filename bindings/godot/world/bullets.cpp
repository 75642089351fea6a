#include "engine/options.hpp"
#include "world/world.hpp"

#include <fmt/format.h>

#include <set>

namespace riposte::godot {
namespace {

Options shot_options(const Variant& given) {
    return {given, {"source", "target", "team", "mask", "area", "power", "hold", "spin", "npc", "stat"}};
}

/// A Resource if there is one, else a row's name or id, and nil for no row.
template <class Def> Variant row_of(const Library& library, std::string_view table, const Def* row) {
    if (row == nullptr) {
        return {};
    }
    const Variant resource = library.resource_of(table, row->id);
    return !resource.is_nil() ? resource : Variant(row->name.empty() ? std::to_string(row->id) : row->name);
}

} // namespace

Shot WorldNode::shot_of(const Variant& position, const Variant& direction, const Options& options) {
    Shot shot{.muzzle = {space_.point_in(position), Space{space_.planar}.point_in(direction)}};
    options.read("source", shot.owner, [&](const Variant& node) { return body_of(node); });
    options.read("target", shot.target, [&](const Variant& aim) { return aim_at(aim, shot.point); });
    options.read("area", shot.area, [&](const Variant& area) { return library_.id_of("area", area); });
    options.read("npc", shot.side,
                 [](const Variant& is) { return is.as<bool>() ? Side::npc : Side::player; });
    options.read("team", shot.team);
    options.read("mask", shot.mask);
    options.read("power", shot.power);
    options.read("hold", shot.hold);
    options.read("spin", shot.spin);
    options.read("stat", shot.stat);
    return shot;
}

Volley WorldNode::fire(const Shot& shot, const Variant& source) {
    update_level();
    if (world().tick() == 0 &&
        !std::exchange(has_fired_, true)) { // It may look for a target before any step.
        for (Member* member : members_) {
            static_cast<void>(member->body());
        }
        update_groups();
    }
    const Volley volley = must(world().fire(shot));
    set_source(volley.cast, source);
    return volley;
}

void WorldNode::set_source(CastId cast, const Variant& source) {
    if (source.is_nil()) {
        shooters_.erase(cast); // After a restore, ids are given out again.
    } else {
        shooters_[cast] = source;
    }
}

void WorldNode::forget_old_sources() {
    constexpr std::size_t spare = 4'096;
    if (shooters_.size() < (2 * shooters_kept_) + spare + (world_->bullet_count() / 4)) {
        return;
    }
    std::set<CastId> alive;
    for (const BulletId id : world_->find_bullets()) {
        alive.insert(world_->bullet(id)->cast);
    }
    for (const EndEvent& end : world_->events().ends) {
        alive.insert(end.cast);
    }
    std::erase_if(shooters_, [&](const auto& entry) {
        return !alive.contains(entry.first) && !world_->is_firing(entry.first);
    });
    shooters_kept_ = shooters_.size();
}

void WorldNode::count_dropped(std::uint32_t count) {
    if (count > 0 && dropped_ == 0) {
        warn(fmt::format(
            "{} bullets were not fired: the world's capacity is {} and its spawn_budget {}; raise "
            "one, or see `bullets_dropped`",
            count, settings_.capacity, settings_.spawn_budget));
    }
    dropped_ += count;
}

std::int64_t WorldNode::fire_bullet(const Variant& bullet, const Variant& position, const Variant& direction,
                                    const Variant& options) {
    const Options given = shot_options(options);
    const DefId kind = library_.id_of("bullet", bullet);
    Shot shot = shot_of(position, direction, given);
    shot.bullet = kind;
    const Volley volley = fire(shot, given["source"]);
    return volley.bullets.empty() ? 0 : number_of(volley.bullets.front());
}

CastId WorldNode::fire_pattern(const Variant& pattern, const Variant& position, const Variant& direction,
                               const Variant& options) {
    const Options given = shot_options(options);
    const DefId kind = library_.id_of("pattern", pattern);
    Shot shot = shot_of(position, direction, given);
    shot.pattern = kind;
    return fire(shot, given["source"]).cast;
}

bool WorldNode::has_bullet(std::int64_t bullet) {
    return world().bullet(handle_of<BulletId>(bullet)).has_value();
}

BulletId WorldNode::live(std::int64_t bullet) {
    if (!has_bullet(bullet)) {
        refuse(fmt::format("there is no bullet {}: it has ended, or never was one of this world", bullet),
               "ask `has_bullet` first");
    }
    return handle_of<BulletId>(bullet);
}

std::optional<BulletState> WorldNode::last_state_of(BulletId id) {
    if (const std::optional<BulletState> state = world().bullet(id)) {
        return state;
    }
    if (!just_ended_) {
        auto& states = just_ended_.emplace();
        for (const EndEvent& end : world_->events().ends) {
            states[end.bullet] = {.kind = end.kind,
                                  .cast = end.cast,
                                  .position = end.position,
                                  .path = end.path,
                                  .phase = BulletPhase::queued_for_removal,
                                  .collides = false};
        }
        for (const HitEvent& hit : world_->events().hits) {
            if (const auto found = states.find(hit.bullet); found != states.end()) {
                found->second.owner = hit.owner;
                found->second.velocity = found->second.direction = hit.velocity;
                found->second.speed = glm::length(hit.velocity);
            }
        }
    }
    const auto found = just_ended_->find(id);
    return found != just_ended_->end() ? std::optional(found->second) : std::nullopt;
}

Variant WorldNode::get_bullet(std::int64_t bullet) {
    const std::optional<BulletState> state = last_state_of(handle_of<BulletId>(bullet));
    const BulletId id = state ? handle_of<BulletId>(bullet) : live(bullet);
    const Catalog& catalog = world_->catalog();
    const auto shooter = shooters_.find(state->cast);
    const Variant source = shooter != shooters_.end() ? shooter->second : node_of(state->owner);
    const Vec3 way = state->direction;
    const Variant props = row_of(library_, "bullet", catalog.bullet(state->kind));
    const Variant rotation = space_.planar ? Variant(std::atan2(0.0F - way.y, way.x))
                                           : Variant(Vec3(std::atan2(way.y, std::hypot(way.x, way.z)),
                                                          std::atan2(0.0F - way.x, 0.0F - way.z), 0.0F));
    return Variant::dictionary(
        {{"position", space_.point_out(state->position)},
         {"velocity", space_.point_out(state->velocity)},
         {"speed", state->speed * space_.scale},
         {"rotation", rotation},
         {"state", state->phase},
         {"source", source.type() == type::object && !source.is_object() ? Variant() : source},
         {"props", props},
         {"area", row_of(library_, "area", catalog.row<AreaDef>(state->area))},
         {"spawn_position", space_.point_out(state->spawn_position)},
         {"collision_off", !state->collides},
         {"radius", state->radius * space_.scale},
         {"scale", state->scale},
         {"age", state->age},
         {"team", state->team},
         {"target", node_of(state->target)},
         {"cast", state->cast},
         {"node", attachments_.node_of(id)}});
}

bool WorldNode::set_bullet(std::int64_t bullet, const Variant& changes) {
    const Options given(changes, {"position", "velocity", "direction", "speed", "target", "source", "team",
                                  "props", "area", "collision_off", "power"});
    const auto point = [&](const Variant& vector) { return space_.point_in(vector); };
    Steering steering;
    given.read("position", steering.position, point);
    given.read("velocity", steering.velocity, point);
    given.read("direction", steering.direction, point);
    given.read("speed", steering.speed,
               [&](const Variant& speed) { return speed.as<float>() / space_.scale; });
    given.read("target", steering.target,
               [&](const Variant& aim) { return aim.is_nil() ? BodyId{} : aim_at(aim, steering.point); });
    given.read("source", steering.owner, [&](const Variant& node) { return body_of(node); });
    given.read("props", steering.kind, [&](const Variant& props) { return library_.id_of("bullet", props); });
    given.read("area", steering.area,
               [&](const Variant& area) { return area.is_nil() ? no_def : library_.id_of("area", area); });
    given.read("collision_off", steering.collides, [](const Variant& is) { return !is.as<bool>(); });
    given.read("team", steering.team);
    given.read("power", steering.power);
    if (!world().steer(live(bullet), steering)) {
        refuse("a number is out of range, a direction is zero, or the bullet is queued for removal");
    }
    return true;
}

void WorldNode::attach(std::int64_t bullet, const Variant& node) {
    if (!node.is_a(space_.named("Node"))) {
        refuse("it needs a " + space_.named("Node") + ", not " + node.kind());
    }
    attachments_.attach(live(bullet), node);
    if (!node.call("get_parent").is_object()) {
        self().call("add_child", node);
    }
}

void WorldNode::set_in_group(std::int64_t bullet, const std::string& name, bool is_member) {
    if (!world().set_in_group(live(bullet), id_from_name(name), is_member)) {
        refuse(fmt::format("bullets have joined or left {} different groups already", limits::changed_groups),
               "put this one into a bullet's `groups`");
    }
}

bool WorldNode::is_in_group(std::int64_t bullet, const std::string& name) {
    return world().is_in_group(live(bullet), id_from_name(name));
}

BulletFilter WorldNode::filter_of(const Variant& filter) {
    const Options given(filter, {"props", "group", "area", "layers", "cast", "source", "team", "centre",
                                 "radius", "outside_view"});
    BulletFilter made;
    given.read("props", made.kind, [&](const Variant& props) { return library_.id_of("bullet", props); });
    given.read("group", made.group, [](const Variant& name) { return id_from_name(name.as<std::string>()); });
    given.read("area", made.area, [&](const Variant& area) { return library_.id_of("area", area); });
    given.read("source", made.owner, [&](const Variant& node) {
        const BodyId body = body_of(node);
        if (!body) {
            refuse("it needs a body of this world, not " + node.kind(), "for a spawner, filter by `cast`");
        }
        return body;
    });
    given.read("centre", made.centre, [&](const Variant& centre) { return space_.point_in(centre); });
    given.read("radius", made.radius,
               [&](const Variant& radius) { return radius.as<float>() / space_.scale; });
    given.read("layers", made.layers);
    given.read("cast", made.cast);
    given.read("team", made.team);
    given.read("outside_view", made.outside_view);
    if (made.outside_view) {
        watch_view();
    }
    return made;
}

std::vector<std::int64_t> WorldNode::find_bullets(const Variant& filter) {
    const BulletFilter wanted = filter_of(filter);
    const std::span<const BulletId> found = world().find_bullets(wanted);
    std::vector<std::int64_t> numbers(found.size());
    std::ranges::transform(found, numbers.begin(), number_of<BulletTag>);
    return numbers;
}

std::uint32_t WorldNode::clear_bullets(const Variant& filter) {
    const BulletFilter wanted = filter_of(filter);
    return world().clear_bullets(wanted);
}

std::uint32_t WorldNode::launch_bullets(const Variant& filter) {
    const BulletFilter wanted = filter_of(filter);
    return world().launch_bullets(wanted);
}

std::uint32_t WorldNode::send_signal(const std::string& name, const Variant& filter) {
    const BulletFilter wanted = filter_of(filter);
    return world().signal(id_from_name(name), wanted);
}

void WorldNode::declare_bullets(Class<WorldNode>& type, const Space& space) {
    const Argument position{"position", space.vector_type()};
    const Argument direction{"direction", space.vector_type()};
    const Argument options{"options", type::dictionary, Variant::dictionary()};
    const Argument filter{"filter", type::dictionary, Variant::dictionary()};
    const Argument bullet{"bullet"};
    type.method(
        {"fire_bullet",
         "Fires a RiposteBullet, or a bullet by name or id. Returns the first bullet's id, or 0 if there is "
         "none. The options are `source`, `target`, `team`, `mask`, `area`, `power`, `hold`, `npc` and "
         "`stat`.",
         {{"props"}, position, direction, options}},
        &WorldNode::fire_bullet);
    type.method(
        {"fire_pattern",
         "Starts a RipostePattern, or a pattern by name or id, and returns its cast. It takes the options of "
         "`fire_bullet`, and `spin`.",
         {{"pattern"}, position, direction, options}},
        &WorldNode::fire_pattern);
    type.method({"stop", "Stops a cast. Its bullets fly on.", {{"cast"}}}, &WorldNode::stop);
    type.method({"is_firing", "Whether a cast has volleys to come.", {{"cast"}}}, &WorldNode::is_firing);
    type.method({"has_bullet", "False once it has ended. An id is never that of another bullet.", {bullet}},
                &WorldNode::has_bullet);
    type.method(
        {"get_bullet",
         "Its `position`, `velocity`, `speed`, `rotation`, `state`, `source`, `props`, `area`, "
         "`spawn_position`, `collision_off`, `radius`, `scale`, `age`, `team`, `target`, `cast` and `node`. "
         "One that ended in the last step still has its position, props and source, and after a hit its "
         "velocity.",
         {bullet},
         type::dictionary},
        &WorldNode::get_bullet);
    type.method(
        {"set_bullet",
         "Changes its `position`, `velocity`, `direction`, `speed`, `target`, `source`, `team`, `props`, "
         "`area`, `collision_off` or `power`.",
         {bullet, {"changes", type::dictionary}}},
        &WorldNode::set_bullet);
    type.method({"remove_bullet", "Ends it without a child.", {bullet}}, &WorldNode::remove_bullet);
    type.method({"attach", "The node follows the bullet, and is freed when that ends.", {bullet, {"node"}}},
                &WorldNode::attach);
    type.method({"set_bullet_in_group",
                 "Adds it to a group of bullets, or takes it out.",
                 {bullet, {"group"}, {"is_member", {}, true}}},
                &WorldNode::set_in_group);
    type.method({"is_bullet_in_group", "Whether it is in a group of bullets.", {bullet, {"group"}}},
                &WorldNode::is_in_group);
    type.method(
        {"find_bullets",
         "The ids of those that pass every test of the filter: `props`, `group`, `area`, `layers`, `cast`, "
         "`source`, `team`, `centre` with `radius`, and `outside_view`.",
         {filter}},
        &WorldNode::find_bullets);
    type.method({"clear_bullets", "Removes those, and returns how many.", {filter}},
                &WorldNode::clear_bullets);
    type.method({"launch_bullets", "Launches those of them that wait.", {filter}},
                &WorldNode::launch_bullets);
    type.method(
        {"send_signal", "Tells the triggers and the spawners that wait for this name.", {{"name"}, filter}},
        &WorldNode::send_signal);
    type.method({"get_bullet_count", "Live bullets."}, &WorldNode::bullet_count);
    type.method({"get_dropped_count", "Bullets that the capacity or the budget has refused."},
                &WorldNode::dropped_count);

    constexpr auto states =
        std::to_array<std::pair<const char*, const char*>>({{"INACTIVE", "It has not appeared yet."},
                                                            {"SPAWNING", "It is appearing."},
                                                            {"SPAWNED", "It waits for its launch."},
                                                            {"SHOOTING", "It is launched, and winds up."},
                                                            {"MOVING", "It flies."},
                                                            {"QUEUED_FOR_REMOVAL", "It has ended."}});
    for (const auto& state : states) {
        type.constant("State", std::string("STATE_") + state.first, &state - states.data(), state.second);
    }
}

} // namespace riposte::godot
