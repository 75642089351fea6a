// What a host does to fighters between steps.

#include "content/lookup.hpp"
#include "fighters/fighter_system.hpp"
#include "fighters/opponent.hpp"

namespace riposte {
namespace {

Pose pose_of(const Fighter& fighter) {
    return {fighter.position, rotation_facing(fighter.facing)};
}

Pose joined(const Pose& outer, const Pose& inner) {
    return {to_world(outer, inner.position), outer.rotation * inner.rotation};
}

std::uint32_t move_with_id(const Kit& kit, DefId id) {
    const auto found = std::ranges::find(kit.moves, id, &TimedMove::id);
    return found != kit.moves.end() ? static_cast<std::uint32_t>(found - kit.moves.begin()) : no_index;
}

} // namespace

std::span<const ShapeEnds> FighterSystem::capsules_of(const Fighter& fighter) {
    fighter.mix(mixes_.front());
    pose_capsules(std::span(mixes_).first(1), posed_);
    return posed_;
}

BodyDef FighterSystem::body_def(const Fighter& fighter, Team team, std::uint64_t user_data) {
    const Rig& rig = *fighter.kit->rig;
    const std::span<const ShapeEnds> blocks = capsules_of(fighter);
    BodyDef def{.pose = pose_of(fighter),
                .team = team,
                .layers = fighter.is_dead ? 0 : fighter.layers,
                .aim_point = fighter.chest(),
                .user_data = user_data};
    for (std::size_t i = 0; i < rig.skeleton.capsules.size(); ++i) {
        const ShapeEnds& ends = blocks[i / node_width];
        def.shapes.push_back(Shape::capsule(ends.a.get(i % node_width), ends.b.get(i % node_width),
                                            rig.skeleton.capsules[i].radius * rig.scale));
    }
    return def;
}

Result<BodyId> FighterSystem::add(const FighterSpawn& spawn) {
    Stage& stage = roster_.stage;
    const auto* opponent = stage.catalog.row<OpponentDef>(spawn.opponent);
    if (stage.planar) {
        return fail("fighter", "the world is planar", "fight in a world of three dimensions");
    }
    if (opponent == nullptr && spawn.opponent != no_def) {
        return fail("fighter", "the catalog has no opponent " + std::to_string(spawn.opponent),
                    "look its id up with Catalog::find");
    }
    if (!within(spawn.position) || !within(spawn.facing)) {
        return fail("fighter", "its position or its facing is not a number, or is over 10,000 km long");
    }
    const Result<const Kit*> kit = kits_.of(spawn.fighter);
    if (!kit) {
        return tl::unexpected(kit.error());
    }
    if ((*kit)->constitution.stats.max_hp <= 0.0F) {
        return fail(row_place("fighter", (*kit)->def()) + ", hp", "it has none", "give it hp or a growth");
    }

    Fighter fighter;
    fighter.def = spawn.fighter;
    fighter.kit = *kit;
    fighter.layers = spawn.layers;
    fighter.position = spawn.position;
    fighter.facing = fighter.facing_before_step = heading_or(spawn.facing, fighter.facing);
    fighter.move = fighter.playback.now.move = fighter.kit->idle;
    constexpr std::size_t usual_victims = 8;
    fighter.struck.reserve(usual_victims);
    return stage.bodies.add(body_def(fighter, spawn.team, spawn.user_data)).map([&](BodyId id) {
        fighter.id = id;
        Fighter& added = roster_.fighters.emplace_back(std::move(fighter));
        roster_.enter(added);
        roster_.body_of(added).become_puppet();
        roster_.combatant(added).refill();
        appoint(roster_, added, opponent);
        return id;
    });
}

void FighterSystem::remove(BodyId id) {
    if (Fighter* fighter = roster_.find(id)) {
        std::swap(*fighter, roster_.fighters.back());
        roster_.enter(*fighter);
        roster_.leave(roster_.fighters.back());
        roster_.fighters.pop_back();
    }
}

bool FighterSystem::place(BodyId id, const Pose& pose, bool jumps) {
    Fighter* fighter = roster_.find(id);
    if (fighter == nullptr || !Body::check(pose)) {
        return false;
    }
    fighter->facing_before_step = fighter->is_led ? fighter->facing_before_step : fighter->facing;
    fighter->facing = heading_or(normalize(pose.rotation) * Vec3(0.0F, 0.0F, 1.0F), fighter->facing);
    fighter->is_led = !jumps;
    fighter->step = pose.position - fighter->position;
    if (jumps) {
        fighter->position = pose.position;
        roster_.note_move(*fighter);
        fighter->fall_speed = 0.0F;
        fighter->foothold = {};
        roster_.stage.bodies.teleport(id, pose_of(*fighter), capsules_of(*fighter));
    }
    return true;
}

bool FighterSystem::set_input(BodyId id, const Input& input) {
    Fighter* fighter = roster_.find(id);
    if (fighter == nullptr || !within(input.stick)) {
        return false;
    }
    if (!fighter->is_dead) {
        Input& kept = fighter->input;
        kept.stick = input.stick;
        kept.held = input.held;
        kept.pressed |= input.pressed;
        kept.target = input.target;
        kept.spell = input.spell;
    }
    return true;
}

bool FighterSystem::set_opponent(BodyId id, DefId opponent) {
    Fighter* fighter = roster_.find(id);
    const auto* def = roster_.stage.catalog.row<OpponentDef>(opponent);
    if (fighter == nullptr || (def == nullptr && opponent != no_def)) {
        return false;
    }
    appoint(roster_, *fighter, def);
    return true;
}

bool FighterSystem::set_poses(BodyId id, std::span<const Pose> bones) {
    Fighter* fighter = roster_.find(id);
    if (fighter == nullptr ||
        !std::ranges::all_of(bones, [](const Pose& bone) { return Body::check(bone).has_value(); })) {
        return false;
    }
    const Rig& rig = *fighter->kit->rig;
    if (!bones.empty() && bones.size() != rig.skeleton.bones.size()) {
        return false;
    }
    fighter->needs_posing = true;
    if (bones.empty()) {
        fighter->hosts_poses.clear();
        return true;
    }
    if (fighter->hosts_poses.empty()) {
        fighter->hosts_poses.resize(std::size_t{2} * rig.block_count());
        rig.write(bones, fighter->hosts_poses, 0);
    }
    rig.write(bones, fighter->hosts_poses, 1);
    return true;
}

bool FighterSystem::set_vitals(BodyId id, const Vitals& vitals) {
    Fighter* fighter = roster_.find(id);
    if (fighter == nullptr || std::isnan(vitals.hp) || std::isnan(vitals.fp) || std::isnan(vitals.stamina)) {
        return false;
    }
    fighter->condition.vitals = vitals;
    roster_.combatant(*fighter).lose({});
    const bool lives = fighter->condition.vitals.hp > 0.0F;
    if (!lives && !fighter->is_dead) {
        timeline_.force(*fighter, Reaction::death, Bearing::any);
    } else if (lives && fighter->is_dead) {
        fighter->is_dead = false;
        roster_.body_of(*fighter).state.layers = fighter->layers;
        timeline_.begin(*fighter, fighter->kit->idle);
    }
    return true;
}

std::optional<Combatant> FighterSystem::combatant(BodyId id) {
    Fighter* fighter = roster_.find(id);
    return fighter != nullptr ? std::optional(roster_.combatant(*fighter)) : std::nullopt;
}

std::optional<FighterState> FighterSystem::state_of(BodyId id) {
    Fighter* fighter = roster_.find(id);
    if (fighter == nullptr) {
        return {};
    }
    const TimedMove& move = fighter->playing();
    const Condition& condition = fighter->condition;
    FighterState state{
        .fighter = fighter->def,
        .pose = pose_of(*fighter),
        .vitals = condition.vitals,
        .most = condition.most,
        .toughness = condition.toughness,
        .super_armour = condition.super_armour,
        .build_up = condition.build_up,
        .move = move.def->name,
        .clip = move.clip->id,
        .time = std::min(static_cast<float>(fighter->tick) * roster_.stage.clock.dt(), move.body.duration()),
        .hit_stop = fighter->hit_stop,
        .buffered = fighter->press,
        .is_free = move.def->is_free && !fighter->is_dead,
        .is_two_handed = fighter->is_two_handed,
        .is_on_ground = fighter->is_on_ground,
        .target = fighter->input.target};
    const std::uint32_t tick = move.def->loops ? fighter->tick % move.length : fighter->tick;
    for (const TimedWindow& window : move.windows) {
        state.open_windows |=
            window.spans(tick) && timeline_.is_live(*fighter, window) ? bit(window.type) : 0;
    }
    if (const Mind& mind = fighter->mind; mind.phase != Mind::Phase::between_plans) {
        state.plan = roster_.stage.catalog.base().opponents[mind.opponent].plans[mind.plan].name;
    }
    return state;
}

bool FighterSystem::draw(BodyId id, Figure& figure) {
    const Fighter* fighter = roster_.find(id);
    if (fighter == nullptr) {
        return false;
    }
    const Kit& kit = *fighter->kit;
    const Body& body = roster_.body_of(*fighter);
    Mix mix;
    fighter->mix(mix);
    Poser poser(mix);
    figure.bones.resize(kit.rig->skeleton.bones.size());
    for (const std::uint32_t bone : kit.rig->bone_of_lane) {
        figure.bones[bone] = joined(body.state.placed, poser.bone(bone));
    }
    figure.capsules.clear();
    for (std::uint32_t i = 0; i < kit.rig->skeleton.capsules.size(); ++i) {
        figure.capsules.push_back(body.capsule(i));
    }

    const auto placed = [&](const Mount& mount) { return joined(figure.bones[mount.bone], mount.offset); };
    for (std::size_t hand = 0; hand < kit.grips.size(); ++hand) {
        figure.grips[hand] = placed(kit.grips[hand].mount);
        figure.points[hand].clear();
        for (const WeaponPoint& point : kit.grips[hand].points) {
            figure.points[hand].push_back(to_world(figure.grips[hand], point.position));
        }
    }
    figure.hit_shapes.clear();
    const Playback::Layer& shown = fighter->playback.now;
    const std::uint32_t steps_shown = roster_.stage.clock.ticks(shown.time);
    for (const TimedWindow& window : kit.moves[shown.move].windows) {
        for (const MountedShape& shape :
             window.spans(steps_shown - 1) ? window.shapes : std::span<const MountedShape>()) {
            figure.hit_shapes.push_back(
                {Shape::capsule(placed(shape.from).position, placed(shape.to).position, shape.radius),
                 shape.hits_walls});
        }
    }
    return true;
}

BodyId FighterSystem::nearest_enemy(BodyId id, float range) {
    const Fighter* fighter = roster_.find(id);
    const Fighter* enemy = fighter != nullptr && range >= 0.0F
                               ? roster_.nearest_enemy(*fighter, std::min(range, limits::coordinate))
                               : nullptr;
    return enemy != nullptr ? enemy->id : BodyId{};
}

void FighterSystem::unsettle() {
    if (std::exchange(are_unsettled_, true)) {
        return;
    }
    for (Fighter& fighter : roster_.fighters) {
        fighter.foothold = {};
    }
}

void FighterSystem::reload(const Catalog& old) {
    Stage& stage = roster_.stage;
    Kits old_kits(stage);
    old_kits.swap(kits_);
    roster_.rules = &stage.catalog.rules();
    for (std::size_t i = roster_.fighters.size(); i-- > 0;) {
        Fighter& fighter = roster_.fighters[i];
        const Result<const Kit*> kit = kits_.of(fighter.def);
        if (!kit) {
            stage.bodies.remove(fighter.id);
            remove(fighter.id);
            continue;
        }
        const std::uint32_t move = move_with_id(**kit, fighter.playing().id);
        fighter.kit = *kit;
        fighter.move = move != no_index ? move : fighter.kit->idle;
        fighter.tick = move != no_index ? std::min(fighter.tick, fighter.playing().length) : 0;
        fighter.playback = {.now = {fighter.move, static_cast<float>(fighter.tick) * stage.clock.dt()}};
        fighter.hosts_poses.clear();
        fighter.foothold = {};
        roster_.enter(fighter);
        roster_.combatant(fighter).reload(old);
        if (fighter.mind.opponent != no_index) {
            appoint(roster_, fighter,
                    stage.catalog.row<OpponentDef>(old.base().opponents[fighter.mind.opponent].id));
        }
        Body& body = roster_.body_of(fighter);
        stage.bodies.replace(fighter.id, body_def(fighter, body.state.team, body.user_data));
        body.become_puppet();
        timeline_.take_stance(fighter);
    }
}

} // namespace riposte
