#include "bullets/kind.hpp"

namespace riposte {
namespace {

HitEvent common_hit(const BulletDef& def, const Catalog& catalog, Side side) {
    HitEvent hit{.kind = def.id,
                 .attack = def.hit.attack.id,
                 .physical_class = def.hit.physical_class,
                 .special_class = def.hit.special_class,
                 .material_type = static_cast<std::uint16_t>(def.hit.material_type),
                 .material = static_cast<std::uint16_t>(def.hit.material),
                 .material_size = static_cast<std::uint16_t>(def.hit.material_size),
                 .side = side};
    std::ranges::transform(def.hit.effects, hit.effects.begin(), &Ref::id);
    if (const AttackDef* attack = catalog.attack(def.hit.attack.id, side)) {
        hit.damage = attack->damage;
        hit.reaction_level = static_cast<std::uint8_t>(attack->reaction_level);
    }
    return hit;
}

bool has_forces(const BulletDef::Flight& flight) {
    return flight.gravity != 0.0F || flight.acceleration != 0.0F || flight.external_force != 0.0F ||
           flight.min_speed > 0.0F || flight.max_speed != unlimited || flight.range != unlimited;
}

bool has_fan(const BulletDef::Emit& emit) {
    return emit.yaw != 0.0F || emit.yaw_step != 0.0F || emit.yaw_random != 0.0F || emit.pitch != 0.0F ||
           emit.pitch_step != 0.0F || emit.pitch_random != 0.0F;
}

std::uint8_t surfaces_of(const BulletDef::Pierce& pierce) {
    if (pierce.level) {
        return 0;
    }
    return pierce.water ? surface::blocks_bullets : surface::blocks_bullets | surface::liquid;
}

} // namespace

Kind::Kind(const BulletDef& definition, const Stage& stage)
    : def(&definition), rules(&stage.catalog.rules()),
      hits{common_hit(definition, stage.catalog, Side::player),
           common_hit(definition, stage.catalog, Side::npc)} {
    const Clock& clock = stage.clock;
    const BulletDef::Flight& flight = def->flight;

    homes = def->homing.turn_rate > 0.0F;
    grows = def->growth.time > 0.0F && def->growth.time >= rules->growth_min_time;
    is_orb = def->seek.range > 0.0F;
    crawls = def->follow == Follow::ground && !def->pierce.level;
    is_carried = def->follow != Follow::none && def->follow != Follow::ground;
    flies_straight = !has_forces(flight) && !homes && !grows && !is_orb && def->follow == Follow::none;
    keeps_list = (def->pierce.characters || def->pierce.objects || def->hit.shared_list) &&
                 !(def->hit.endless && rules->endless_hit_ignores_list);
    is_plain = flies_straight && !def->hit.shared_list && def->length == 0.0F && def->life_random == 0.0F &&
               def->child.bullet.id == no_def && def->drop.bullet.id == no_def;
    is_fanned = has_fan(def->emit);
    needs_target = def->homing.finds_target || def->follow == Follow::target ||
                   def->emit.from == EmitFrom::target || def->emit.from == EmitFrom::ground_near_target;
    searches_at_launch = needs_target || def->emit.from == EmitFrom::ground_nearby;
    // The host's own level may change at any time, and a carried bullet may go anywhere.
    looks_ahead = !def->pierce.level && !stage.level.hook() && !is_carried && !crawls && !is_orb;

    life = def->life < 0.0F ? forever : std::max(clock.ticks(def->life), 1U);
    acceleration_delay = clock.ticks(flight.acceleration_delay);
    list_ticks = def->hit.repeat_after > 0.0F ? clock.ticks(def->hit.repeat_after) : forever;
    child_delay = rules->delay_holds_child ? clock.ticks(def->child.delay) : 0;
    growth_delay = rules->delay_holds_child ? 0.0F : def->child.delay;
    const bool is_capped = flight.max_speed > 0.0F || rules->zero_max_speed_is_a_cap;
    max_speed = is_capped ? std::min(flight.max_speed, limits::speed) : limits::speed;
    largest_radius = grows ? std::max(def->radius, def->growth.radius) : def->radius;
    turn_per_tick = Angle::degrees(std::min(def->homing.turn_rate * clock.dt(), 180.0F));
    lock_limit = Angle::degrees(std::min(def->aim.lock_limit, 180.0F));
    surfaces = surfaces_of(def->pierce);

    const float speed = std::abs(flight.speed);
    const float usual_speed =
        flies_straight ? speed : std::max(std::min(2.0F * speed, max_speed), flight.min_speed);
    usual_reach = (largest_radius + def->length + (usual_speed * clock.dt() / 2.0F)) * 1.01F;
}

} // namespace riposte
