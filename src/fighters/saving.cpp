// Saving the fighters, and checking those that come from outside.

#include "fighters/fighter_system.hpp"

namespace riposte {

RIPOSTE_MEMBERS(Angle, cos, sin)
RIPOSTE_MEMBERS(Input, stick, held, pressed, target, spell)
RIPOSTE_MEMBERS(Vitals, hp, fp, stamina)
RIPOSTE_MEMBERS(Condition::Status, row, ticks_left, until_drain, is_held)
RIPOSTE_MEMBERS(Condition, vitals, most, stamina_regen, toughness, super_armour, until_toughness,
                until_super_armour, status_count, has_build_up, statuses_changed, build_up, statuses)
RIPOSTE_MEMBERS(Stance, until, open, buffers, cancels, turn, regen, guard, knockback, toughness, opens_at)
RIPOSTE_MEMBERS(Playback::Layer, move, time, legs_time)
RIPOSTE_MEMBERS(Playback, now, before, weight, weight_before_step)
RIPOSTE_MEMBERS(Knockback, velocity, steady, slowing, braking)
RIPOSTE_MEMBERS(Foothold, position, rise_x, rise_z, leeway)
RIPOSTE_MEMBERS(Mind, opponent, phase, plan, step, ticks_left, until_plan, until_search)
RIPOSTE_MEMBERS(Struck, victim, window, dodged)
RIPOSTE_MEMBERS(PoseBlock, position, axis, real)
RIPOSTE_MEMBERS(FighterEvent, type, fighter, id, value, position)
RIPOSTE_MEMBERS(FighterCore, id, def, layers, input, was_held, taken, position, facing, step,
                facing_before_step, fall_speed, foothold, move, tick, hit_stop, move_before_step,
                open_before_step, seized, press, critical, pressed_in_hit_stop, is_two_handed, is_dead,
                is_on_ground, is_led, move_is_unseen, has_played, needs_posing, padding, stance, playback,
                knockback, mind, condition)

namespace {

bool is_share(float value) {
    return value >= 0.0F && value <= 1.0F;
}

bool is_level_direction(Vec3 v) {
    return std::abs(dot(v, v) - 1.0F) < 0.01F && v.y == 0.0F;
}

bool is_sound(const Playback::Layer& layer, const Kit& kit) {
    return layer.move < kit.moves.size() && layer.time >= 0.0F &&
           (layer.legs_time < 0.0F || kit.moves[layer.move].legs.motion != nullptr);
}

bool is_sound(const Mind& mind, const Content& content) {
    if (mind.phase == Mind::Phase::between_plans) {
        return mind.opponent == no_index || mind.opponent < content.opponents.size();
    }
    return mind.phase <= Mind::Phase::waiting && mind.opponent < content.opponents.size() &&
           mind.plan < content.opponents[mind.opponent].plans.size() &&
           mind.step < content.opponents[mind.opponent].plans[mind.plan].steps.size();
}

bool is_sound(const Condition& condition, const Content& content) {
    return std::min({condition.most.hp, condition.most.fp, condition.most.stamina}) >= 0.0F &&
           condition.status_count <= limits::statuses &&
           std::ranges::all_of(
               std::span(condition.statuses).first(condition.status_count),
               [&](const Condition::Status& status) { return status.row < content.statuses.size(); });
}

bool holds_poses(const PoseBlock& block) {
    return std::ranges::all_of(std::views::iota(0U, node_width),
                               [&](std::uint32_t lane) { return Body::check(block.get(lane)).has_value(); });
}

void check_fighter(Transfer& transfer, const Fighter& fighter, const Stage& stage) {
    const Kit& kit = *fighter.kit;
    const Body* body = stage.bodies.find(fighter.id);
    transfer.expect(body != nullptr && body->is_puppet() && body->block_count() == kit.rig->capsules.size(),
                    "id");
    transfer.expect(within(fighter.position, 2.0F * limits::coordinate) &&
                        within(fighter.step, 4.0F * limits::coordinate) && within(fighter.input.stick),
                    "position");
    transfer.expect(is_level_direction(fighter.facing) && is_level_direction(fighter.facing_before_step),
                    "facing");
    if (!transfer.expect(fighter.move < kit.moves.size() && fighter.tick <= fighter.playing().length,
                         "move")) {
        return;
    }
    const Playback& playback = fighter.playback;
    transfer.expect(fighter.press <= Button::item && fighter.critical <= Critical::backstab, "press");
    transfer.expect(fighter.stance.toughness == no_index ||
                        fighter.stance.toughness < fighter.playing().windows.size(),
                    "stance");
    transfer.expect(is_sound(playback.now, kit) && is_sound(playback.before, kit) &&
                        is_share(playback.weight) && is_share(playback.weight_before_step),
                    "playback");
    transfer.expect(is_sound(fighter.mind, stage.catalog.base()), "mind");
    transfer.expect(is_sound(fighter.condition, stage.catalog.base()), "condition");
    transfer.expect(fighter.hosts_poses.empty() ||
                        (fighter.hosts_poses.size() == std::size_t{2} * kit.rig->block_count() &&
                         std::ranges::all_of(fighter.hosts_poses, holds_poses)),
                    "hosts_poses");
}

} // namespace

void FighterSystem::transfer(Transfer& transfer) {
    are_unsettled_ = false;
    std::vector<Fighter>& fighters = roster_.fighters;
    if (transfer.is_restoring()) {
        roster_.forget_places();
    }
    fighters.resize(transfer.count(fighters.size(), "fighters", sizeof(FighterCore)));
    for (Fighter& fighter : fighters) {
        const Transfer::Scope scope(transfer, "fighters", &fighter - fighters.data());
        transfer.value<FighterCore>(fighter);
        transfer.list(fighter.struck, "struck");
        transfer.list(fighter.hosts_poses, "hosts_poses");
        if (transfer.is_restoring()) {
            fighter.kit = kits_.of(fighter.def).value_or(nullptr);
            if (transfer.expect(fighter.kit != nullptr, "def") &&
                transfer.expect(fighter.id.index < limits::bodies &&
                                    roster_.at_body(fighter.id.index) == nullptr,
                                "id")) {
                roster_.enter(fighter);
            }
        }
    }
    transfer.list(roster_.events, "fighter_events");
}

void FighterSystem::check(Transfer& transfer) {
    const Stage& stage = roster_.stage;
    for (const Fighter& fighter : roster_.fighters) {
        const Transfer::Scope scope(transfer, "fighters", &fighter - roster_.fighters.data());
        check_fighter(transfer, fighter, stage);
    }
    for (std::uint32_t index = 0; index < stage.bodies.index_count(); ++index) {
        transfer.expect(!stage.bodies.id_at(index) ||
                            stage.bodies.at(index).is_puppet() == (roster_.at_body(index) != nullptr),
                        "bodies");
    }
}

} // namespace riposte
