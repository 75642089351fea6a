#include "bullets/pool/kind.hpp"

#include "content/variation.hpp"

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

bool any_force(const BulletDef::Flight& flight) {
    return flight.gravity != 0.0F || flight.acceleration != 0.0F || flight.external_force != 0.0F ||
           flight.min_speed > 0.0F || flight.max_speed != unlimited || flight.range != unlimited;
}

bool has_fan(const BulletDef::Emit& emit) {
    return emit.yaw != 0.0F || emit.yaw_step != 0.0F || emit.yaw_random != 0.0F || emit.pitch != 0.0F ||
           emit.pitch_step != 0.0F || emit.pitch_random != 0.0F;
}

const PhaseDef& phase_def(const BulletDef& def, BulletPhase phase) {
    static const PhaseDef absent{.collides = false};
    static const PhaseDef in_flight;
    const std::array all{&absent, &def.spawning, &def.spawned, &def.shooting, &in_flight, &def.removal};
    return *all[static_cast<std::size_t>(phase)];
}

/// The same bullet standing still, in the shape of that phase.
BulletDef at_rest(const BulletDef& def, BulletPhase phase) {
    const PhaseDef& shape = phase_def(def, phase);
    BulletDef still{.id = def.id,
                    .life = -1.0F,
                    .radius = shape.radius < 0.0F ? def.radius : shape.radius,
                    .length = shape.length < 0.0F ? def.length : shape.length,
                    .flight = {.speed = 0.0F},
                    .pierce = def.pierce,
                    .hit = def.hit,
                    .scale_curve = def.scale_curve,
                    .spin = def.spin,
                    .cull = {.ignores_view = true}};
    if (phase == BulletPhase::queued_for_removal) {
        still.pierce = {true, true, true, true};
        still.hit.shared_list = false;
    } else if (phase != BulletPhase::inactive) {
        still.life = def.life;
        still.repel = shape.collides ? def.repel : BulletDef::Repel{};
        still.child = def.child;
        still.cue = def.cue;
        still.triggers = def.triggers;
    }
    return still;
}

/// A laser stays put, and no hit ends it. Its beam goes by the definition as it was written.
BulletDef beam_source(BulletDef def) {
    def.length = 0.0F;
    def.flight = {.speed = 0.0F};
    def.pierce = {true, true, true, true};
    def.speed_curve = {};
    def.bounce = {};
    return def;
}

std::unique_ptr<const BulletDef> derive(const BulletDef& def, BulletPhase phase) {
    if (phase != BulletPhase::moving) {
        return std::make_unique<BulletDef>(at_rest(def, phase));
    }
    return def.laser.length > 0.0F ? std::make_unique<BulletDef>(beam_source(def)) : nullptr;
}

DefId id_or_none(const std::string& name) {
    return name.empty() ? no_def : id_from_name(name);
}

bool wants_target(const BulletDef& def) {
    return def.homing.finds_target || def.follow == Follow::target || def.emit.from == EmitFrom::target ||
           def.emit.from == EmitFrom::ground_near_target;
}

bool needs_hit_list(const BulletDef& def, const Rules& rules) {
    return (def.pierce.characters || def.pierce.objects || def.hit.shared_list) &&
           !(def.hit.endless && rules.endless_hit_ignores_list);
}

} // namespace

std::uint8_t surfaces_of(const BulletDef::Pierce& pierce) {
    if (pierce.level) {
        return 0;
    }
    return pierce.water ? surface::blocks_bullets : surface::blocks_bullets | surface::liquid;
}

Kind::Kind(const BulletDef& definition, BulletPhase in_phase, const Stage& stage)
    : source(&definition), rules(&stage.catalog.rules()), phase(in_phase),
      hits{common_hit(definition, stage.catalog, Side::player),
           common_hit(definition, stage.catalog, Side::npc)},
      derived_(derive(definition, in_phase)) {
    def = derived_ ? derived_.get() : source;
    course = phase == BulletPhase::moving ? Catalog::Compiled::course(stage.catalog, def->id) : nullptr;
    spin_axis = stage.yaw_axis();
    sum_up_features(stage);
    measure(stage.clock);
    resolve_names(stage.clock);
}

void Kind::sum_up_features(const Stage& stage) {
    const BulletDef::Homing& homing = source->homing;
    const bool is_moving = phase == BulletPhase::moving;
    const bool has_appeared = phase != BulletPhase::inactive;
    waits = phase < BulletPhase::moving;
    has_forces = any_force(def->flight);
    homes = def->homing.turn_rate > 0.0F || def->homing.steer > 0.0F;
    picks = (!homing.group.empty() || !homing.points.empty()) &&
            (is_moving || (waits && has_appeared && homing.pick == HomingPick::nearest_at_spawn));
    grows = def->growth.time > 0.0F && def->growth.time >= rules->growth_min_time;
    scales = def->scale_curve.is_on() || varies(Trait::scale, source->variations);
    bounces = def->bounce.count != 0 || !def->bounce.group.empty();
    is_orb = def->seek.range > 0.0F;
    is_laser = def->laser.length > 0.0F;
    crawls = def->follow == Follow::ground && !def->pierce.level;
    is_carried = def->follow != Follow::none && def->follow != Follow::ground;
    is_steered =
        def->speed_curve.is_on() || def->turn_curve.is_on() || course != nullptr || bounces || is_laser;
    flies_straight = !has_forces && !homes && !grows && !is_orb && def->follow == Follow::none && !is_steered;
    has_own_life =
        (def->life >= 0.0F && (source->life_random > 0.0F || varies(Trait::life, source->variations))) ||
        (!def->path.points.empty() && def->path.end == PathEnd::die);
    has_script = keeps_heading() || scales || picks || !def->triggers.empty();
    is_plain = flies_straight && !has_script && !has_own_life && !def->hit.shared_list &&
               def->length == 0.0F && def->child.bullet.id == no_def && def->drop.bullet.id == no_def;

    is_fanned = has_fan(def->emit);
    is_elaborate = !def->variations.empty() || def->shooting.time > 0.0F;
    needs_target = wants_target(*def);
    searches_at_launch = needs_target || def->emit.from == EmitFrom::ground_nearby;

    collides = phase_def(*source, phase).collides && !is_laser;
    surfaces = collides ? surfaces_of(def->pierce) : 0;
    keeps_list = needs_hit_list(*def, *rules);
    // The host's own level may change at any time, and a carried bullet may go anywhere.
    looks_ahead = surfaces != 0 && !stage.level.hook() && !is_carried && !crawls && !is_orb;
    has_farewell = has_appeared && phase != BulletPhase::queued_for_removal &&
                   (source->removal.time > 0.0F || source->removal.cue.id != no_def);
    has_cull_box = def->cull.size != Vec3(0.0F);
}

void Kind::measure(const Clock& clock) {
    const BulletDef::Flight& flight = def->flight;
    life = def->life < 0.0F ? forever : std::max(clock.ticks(def->life), 1U);
    acceleration_delay = clock.ticks(flight.acceleration_delay);
    homing_begins = clock.ticks(def->homing.delay);
    homing_ends = homing_begins + std::min(clock.ticks(def->homing.duration), forever - homing_begins);
    list_ticks = def->hit.repeat_after > 0.0F ? clock.ticks(def->hit.repeat_after) : forever;
    child_delay = rules->delay_holds_child ? clock.ticks(def->child.delay) : 0;
    growth_delay = rules->delay_holds_child ? 0.0F : def->child.delay;
    const bool is_capped = flight.max_speed > 0.0F || rules->zero_max_speed_is_a_cap;
    max_speed = is_capped ? std::min(flight.max_speed, limits::speed) : limits::speed;
    turn_per_tick = Angle::degrees(std::min(def->homing.turn_rate * clock.dt(), 180.0F));
    spin_per_tick = static_cast<double>(def->spin) / clock.rate();
    lock_limit = Angle::degrees(std::min(def->aim.lock_limit, 180.0F));

    largest_size = std::min(most_varied(1.0F, Trait::scale, source->variations), 1000.0F);
    const float largest_scale =
        largest_size * (def->scale_curve.is_on() ? std::ranges::max(def->scale_curve.values) : 1.0F);
    largest_radius = (grows ? std::max(def->radius, def->growth.radius) : def->radius) * largest_scale;
    largest_length = def->length * largest_scale;

    const float speed =
        std::abs(def->speed_curve.is_on() ? std::ranges::max(def->speed_curve.values) : flight.speed);
    const float usual_speed =
        flies_straight ? speed : std::max(std::min(2.0F * speed, max_speed), flight.min_speed);
    usual_reach = (largest_radius + largest_length + (usual_speed * clock.dt() / 2.0F)) * 1.01F;
}

void Kind::resolve_names(const Clock& clock) {
    entry_cue = phase == BulletPhase::moving ? def->cue.flight.id : phase_def(*source, phase).cue.id;
    homing_group = id_or_none(source->homing.group);
    bounce_group = id_or_none(source->bounce.group);
    std::ranges::transform(source->groups, std::back_inserter(groups), id_or_none);
    std::uint32_t counters = 0;
    for (const TriggerRule& rule : def->triggers) {
        Rule& made = triggers.emplace_back(Rule{&rule, {}, rule.passes > 0 ? counters++ : 0});
        for (const TriggerCondition& when : rule.when) {
            made.conditions.push_back({&when,
                                       id_or_none(when.on == TriggerOn::signal ? when.signal : when.group),
                                       clock.ticks(when.time)});
        }
    }
}

} // namespace riposte
