// What scripts call on a fighter, and what they hear from it. Buttons, windows and outcomes go by the names
// that content files use.

#include "melee/fighter.hpp"
#include "melee/mannequin.hpp"
#include "world/world.hpp"

#include <riposte/fields.hpp>

#include <fmt/format.h>

namespace riposte::godot {
namespace {

using Names = std::span<const std::string_view>;

/// The choices of a field within a list of records.
template <class Def> Names choices_of(std::string_view list, std::string_view field) {
    const RecordType& record = std::ranges::find(fields<Def>(), list, &FieldInfo::name)->record();
    return std::ranges::find(record.fields, field, &FieldInfo::name)->choices;
}

template <class Enum> Enum choice_named(const std::string& name, Names names, const char* what) {
    const auto found =
        std::ranges::find_if(names, [&](std::string_view one) { return same_name(one, name); });
    if (found == names.end()) {
        refuse(fmt::format("there is no {} '{}'", what, name), fmt::format("use {}", fmt::join(names, ", ")));
    }
    return static_cast<Enum>(found - names.begin());
}

Buttons button_named(const std::string& name) {
    static const Names names = choices_of<MoveSetDef>("transitions", "press");
    return bit(choice_named<Button>(name, names, "button"));
}

template <class Enum> std::string_view name_of(Enum value, Names names) {
    return names[static_cast<std::size_t>(value)];
}

Variant dictionary_of(const StrikeEvent& strike, WorldNode& node) {
    static constexpr auto outcomes = std::to_array<std::string_view>(
        {"hit", "dodged", "guarded", "guard_broken", "parried", "flicked", "wall"});
    static const Names reactions = choices_of<MoveSetDef>("answers", "to");
    static const Names criticals = choices_of<MoveSetDef>("transitions", "critical");
    const AttackDef* attack = node.world().catalog().attack(strike.attack, Side::player);
    return Variant::dictionary({{"attacker", node.node_of(strike.attacker)},
                                {"victim", node.node_of(strike.victim)},
                                {"bullet", number_of(strike.bullet)},
                                {"attack", attack != nullptr ? attack->name : ""},
                                {"outcome", name_of(strike.outcome, outcomes)},
                                {"reaction", name_of(strike.reaction, reactions)},
                                {"critical", name_of(strike.critical, criticals)},
                                {"damage", strike.damage},
                                {"stamina_damage", strike.stamina_damage},
                                {"hp_left", strike.hp_left},
                                {"hit_stop", strike.hit_stop},
                                {"position", strike.point},
                                {"normal", strike.normal}});
}

} // namespace

World& FighterNode::live_world() {
    WorldNode& node = joined();
    notice_catalog();
    if (!id_) {
        enter();
    }
    return node.world();
}

const Figure& FighterNode::figure() {
    World& world = live_world();
    world.figure(id_, figure_);
    return figure_;
}

void FighterNode::press(const std::string& button) {
    input_.pressed |= button_named(button);
}

void FighterNode::hold(const std::string& button, bool is_down) {
    const Buttons one = button_named(button);
    input_.held = static_cast<Buttons>(is_down ? input_.held | one : input_.held & ~one);
}

void FighterNode::set_stick(Vec3 stick) {
    if (!(glm::length(stick) <= limits::coordinate)) {
        refuse("the stick is not finite");
    }
    input_.stick = stick;
}

void FighterNode::lock_on(const Variant& node) {
    if (node.is_object() ? !joined().body_of(node) : !node.is_nil() && node.type() != type::object) {
        refuse("it needs a fighter or a RiposteBody3D of this world, or null, not " + node.kind());
    }
    target_ = node;
}

Variant FighterNode::target() {
    const BodyId locked = state().target;
    return opponent_.empty() && target_.is_object() ? target_
                                                    : joined().node_of(opponent_.empty() ? BodyId{} : locked);
}

Variant FighterNode::nearest_enemy(float range) {
    World& world = live_world();
    return joined().node_of(world.nearest_enemy(id_, range));
}

bool FighterNode::is_in(const std::string& window) {
    static const Names names = choices_of<ClipDef>("windows", "type");
    return state().is_in(choice_named<WindowType>(window, names, "window"));
}

Variant FighterNode::whole_state() {
    const FighterState now = state();
    const auto* clip = joined().world().catalog().row<ClipDef>(now.clip);
    return Variant::dictionary({{"position", now.pose.position},
                                {"facing", now.pose.rotation * Vec3(0.0F, 0.0F, 1.0F)},
                                {"move", now.move},
                                {"clip", clip != nullptr ? clip->name : ""},
                                {"time", now.time},
                                {"hit_stop", now.hit_stop},
                                {"toughness", now.toughness},
                                {"super_armour", now.super_armour},
                                {"build_up", std::vector(now.build_up.begin(), now.build_up.end())},
                                {"is_free", now.is_free},
                                {"is_two_handed", now.is_two_handed},
                                {"is_on_ground", now.is_on_ground},
                                {"plan", now.plan.value_or("")}});
}

void FighterNode::add_status(const Variant& status) {
    const DefId id = joined().library().id_of("status", status);
    live_world().add_status(id_, id);
}

void FighterNode::remove_status(const Variant& status) {
    const DefId id = joined().library().id_of("status", status);
    live_world().remove_status(id_, id);
}

bool FighterNode::has_status(const Variant& status) {
    const DefId id = joined().library().id_of("status", status);
    return live_world().has_status(id_, id);
}

Variant FighterNode::bone_transform(const std::string& bone) {
    const std::vector<Pose>& bones = figure().bones;
    return transform_of(bones[(anatomy_ && !looks_are_stale_ ? anatomy_->need(bone) : anatomy().need(bone))]);
}

Variant FighterNode::create_skeleton() {
    take_looks();
    return make_skeleton(anatomy());
}

void FighterNode::on_strike(const StrikeEvent& strike, Signals& signals) {
    const Name& signal = strike.victim == id_ ? "was_struck"_n : "struck"_n;
    if (is_heard(signal)) {
        signals.add(*this, signal, {dictionary_of(strike, *world_node())});
    }
}

std::string FighterNode::name_in(const FighterEvent& event) const {
    const World& world = world_node()->world();
    if (event.type == FighterEventType::move) {
        const std::string_view present = world.fighter(id_)->move;
        if (id_from_name(present) == event.id) {
            return std::string(present);
        }
    } else if (event.type != FighterEventType::cue) {
        const auto* status = world.catalog().row<StatusDef>(event.id);
        return status != nullptr && !status->name.empty() ? status->name : std::to_string(event.id);
    }
    return event.type == FighterEventType::move ? world_node()->move_name(event.id)
                                                : world_node()->cue_name(event.id);
}

void FighterNode::on_fighter_event(const FighterEvent& event, Signals& signals) {
    const auto tell_name = [&](const Name& signal, auto... more) {
        if (is_heard(signal)) {
            signals.add(*this, signal, {name_in(event), more...});
        }
    };
    switch (event.type) {
    case FighterEventType::move:
        return tell_name("move_began"_n);
    case FighterEventType::cue:
        return tell_name("cue"_n, event.position);
    case FighterEventType::status_began:
        return tell_name("status_began"_n);
    case FighterEventType::status_ended:
        return tell_name("status_ended"_n);
    case FighterEventType::ragdoll:
        return signals.add(*this, "went_limp"_n);
    case FighterEventType::died:
        return signals.add(*this, "died"_n);
    case FighterEventType::landed:
        return signals.add(*this, "landed"_n, {event.value});
    default:
        return;
    }
}

void FighterNode::declare_input(Class<FighterNode>& type) {
    type.method(
        {"press",
         "Presses a button in the next step: light, heavy, guard, skill, dodge, sprint, jump, kick, grip, "
         "cast or item.",
         {{"button"}}},
        &FighterNode::press);
    type.method({"hold", "Keeps a button down, or lets it go.", {{"button"}, {"down", {}, true}}},
                &FighterNode::hold);
    type.method({"set_stick",
                 "Where to go, in global coordinates, until the next call. A length of 1 is full speed.",
                 {{"direction"}}},
                &FighterNode::set_stick);
    type.method({"set_spell", "Picks one of its definition's `spells`.", {{"index"}}},
                &FighterNode::set_spell);
    type.method({"lock_on", "Faces a fighter or a body, and casts at it. Null lets go.", {{"target"}}},
                &FighterNode::lock_on);
    type.method({"get_target", "What it or its opponent has locked on to, or null."}, &FighterNode::target);
    type.method(
        {"get_nearest_enemy", "The nearest living fighter of another team, or null.", {{"range", {}, 20.0}}},
        &FighterNode::nearest_enemy);
}

void FighterNode::declare_state(Class<FighterNode>& type) {
    for (const auto& [name, bar] : {std::pair<std::string, float Vitals::*>("hp", &Vitals::hp),
                                    {"fp", &Vitals::fp},
                                    {"stamina", &Vitals::stamina}}) {
        const auto add_getter = [&, member = bar](const std::string& method, const char* help,
                                                  Vitals FighterState::* vitals) {
            type.add_method({method, help, {}, type::real}, [=](Instance& node, auto /*none*/) {
                return static_cast<FighterNode&>(node).state().*vitals.*member;
            });
        };
        add_getter("get_" + name, "What is left.", &FighterState::vitals);
        add_getter("get_max_" + name, "The size of the bar.", &FighterState::most);
        type.add_method({"set_" + name,
                         "It is cut to its range. No HP kills, and some revives.",
                         {{"value", type::real}}},
                        [member = bar](Instance& instance, std::span<const Variant> arguments) {
                            auto& node = static_cast<FighterNode&>(instance);
                            Vitals vitals = node.state().vitals;
                            vitals.*member = arguments[0].as<float>();
                            if (!node.live_world().set_vitals(node.id_, vitals)) {
                                refuse("the value is not a number");
                            }
                            return Variant();
                        });
    }
    type.method({"get_move", "The name of the move that it is in."}, &FighterNode::move);
    type.method({"is_in_window",
                 "Whether a window of this type is open, such as attack, parry or invulnerable.",
                 {{"type"}}},
                &FighterNode::is_in);
    type.method(
        {"get_state",
         "`position`, `facing`, `move`, `clip`, `time`, `hit_stop`, `toughness`, `super_armour`, `build_up`, "
         "`is_free`, `is_two_handed`, `is_on_ground` and `plan`, as the last step left them.",
         {},
         type::dictionary},
        &FighterNode::whole_state);
    type.method({"add_status", "By name or id.", {{"status"}}}, &FighterNode::add_status);
    type.method({"remove_status", "By name or id.", {{"status"}}}, &FighterNode::remove_status);
    type.method({"has_status", "By name or id.", {{"status"}}}, &FighterNode::has_status);
    type.method(
        {"get_bone_transform", "Global, as the last step left it.", {{"bone"}}, type::plain<RowTransform3>},
        &FighterNode::bone_transform);
    type.method({"get_weapon_points",
                 "Global, as the last step left them. A sword has its grip and its tip.",
                 {{"left_hand", {}, false}}},
                &FighterNode::weapon_points);
    type.method({"create_skeleton",
                 "A new Skeleton3D with its bones at rest. Add it as a child, and hang meshes on it.",
                 {},
                 type::object},
                &FighterNode::create_skeleton);
}

void FighterNode::declare_signals(Class<FighterNode>& type) {
    const Argument strike{"strike", type::dictionary};
    const Argument name{"name", type::string};
    type.signal(
        "struck",
        "Its blade or bullet met something. The keys are `attacker`, `victim`, `bullet`, `attack`, "
        "`outcome`, "
        "`reaction`, `critical`, `damage`, `stamina_damage`, `hp_left`, `hit_stop`, `position` and `normal`.",
        {strike});
    type.signal("was_struck", "A blade or a bullet met it, even if it guarded, parried or dodged.", {strike});
    type.signal("vitals_changed", "After a step in which any of them did.",
                {{"hp", type::real}, {"fp", type::real}, {"stamina", type::real}});
    type.signal("move_began", "Play your own animation here.", {name});
    type.signal("cue", "A clip asks for a sound or an effect.", {name, {"position", type::vector3}});
    type.signal("status_began", "It has taken hold.", {name});
    type.signal("status_ended", "It ran out or was removed.", {name});
    type.signal("landed", "After a fall.", {{"speed", type::real}});
    type.signal("went_limp", "The moment to start a ragdoll.");
    type.signal("died", "Its HP reached zero.");
}

} // namespace riposte::godot
