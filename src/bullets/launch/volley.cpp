#include "bullets/launch/volley.hpp"

#include "bullets/contact/look_ahead.hpp"
#include "bullets/flight/flight.hpp"
#include "bullets/launch/phases.hpp"
#include "content/variation.hpp"

namespace riposte {

namespace {

/// As they are at launch, with no target, carrier or aim error.
void reset_extras(const Lane& lane, const Stage& stage, Vec3 heading, std::uint32_t list) {
    Extras& extras = *lane.page.extras;
    const std::uint32_t i = lane.index;
    extras.heading.set(i, heading);
    for (auto* points : {&extras.aim_offset, &extras.tube_end, &extras.tube_step}) {
        points->set(i, Vec3(0.0F));
    }
    extras.since[i] = lane.page.born[i];
    extras.target_index[i] = extras.target_generation[i] = 0;
    extras.homing_stopped[i] = extras.ticks_past_range[i] = extras.tube_radius[i] = 0.0F;
    extras.radius[i] = lane.def().radius;
    extras.life[i] = lane.kind().life;
    extras.rare[i] = {
        .facing = stage.forward(), .list = list, .next_drop = stage.clock.ticks(lane.def().drop.first_after)};
}

void reset_script(const Lane& lane) {
    Script& script = *lane.page.script;
    const std::uint32_t i = lane.index;
    script.on_path.set(i, Vec3(0.0F));
    script.pace[i] = script.size[i] = script.scale[i] = 1.0F;
    script.owed[i] = script.along[i] = 0.0F;
    script.phase_lasts[i] = forever;
    script.rule_due[i] = 0;
    script.notes[i] = {};
}

} // namespace

VolleyMaker::VolleyMaker(Workbench& bench, Pool::Group& group, const Launch& launch, std::uint32_t serial,
                         const PatternPlace* placement)
    : bench_(bench), stage_(bench.stage), group_(group), kind_(group.kind), def_(*kind_.def), launch_(launch),
      serial_(serial), speed_(launch.speed == own_speed ? def_.flight.speed : launch.speed),
      placement_(placement), goal_(launch.goal.body), target_(stage_.bodies.find(goal_)),
      owner_(stage_.bodies.find(launch.allegiance.owner)) {
    if (target_ != nullptr || goal_ == point_target) {
        return;
    }
    goal_ = {};
    if (kind_.needs_target) {
        goal_ = stage_.bodies.nearest_character(launch.muzzle.position, kind_.rules->target_search_range,
                                                enemies_of(launch.allegiance));
        target_ = stage_.bodies.find(goal_);
    }
}

std::uint32_t VolleyMaker::size_of(const BulletDef& def, std::int32_t stat) {
    if (stat == no_stat || def.emit.count_by_stat.empty()) {
        return def.emit.count;
    }
    return 1 + static_cast<std::uint32_t>(std::ranges::count_if(
                   def.emit.count_by_stat, [&](std::int32_t step) { return stat >= step; }));
}

Lane VolleyMaker::add(std::uint32_t index, std::uint32_t count) {
    Random random(stage_.seed, serial_, placement_ != nullptr ? (placement_->number * count) + index : index);
    Start start{.aim_offset = aim_offset(random), .speed = speed_, .life = def_.life};
    start.position =
        stage_.confined(kind_.is_orb ? orb_position(index, count, first_place(random)) : first_place(random));
    start.heading = line_of_aim(start.position, start.aim_offset);
    if (kind_.is_fanned) {
        start.heading = fan_out(start.heading, index, random, start.facing);
    } else if (!kind_.is_plain) {
        start.facing = stage_.levelled(start.heading, fallback_facing());
    }

    const Lane lane = bench_.pool.add(
        placement_ != nullptr || kind_.is_elaborate ? elaborate(start, random) : group_, launch_.allegiance);
    Page& page = lane.page;
    const std::uint32_t now = stage_.clock.now();
    page.born[lane.index] = now;
    if (page.extras) {
        fill_extras(lane, start, random);
    }
    page.positions[0].set(lane.index, start.position);
    page.positions[1].set(lane.index, start.position);
    page.velocity.set(lane.index,
                      kind_.is_orb || page.kind->waits ? Vec3(0.0F) : start.heading * start.speed);
    page.path[lane.index] = 0.0F;
    if (page.extras || placement_ != nullptr || launch_.area != no_def ||
        !kind_.rules->repelled_bullets_end) {
        bench_.pool.store_marks(lane.slot(), {bench_.pool.id(lane).generation, start.position, launch_.area});
    }
    wake_newborn(lane, now);
    return lane;
}

Pool::Group& VolleyMaker::elaborate(Start& start, Random& random) {
    if (!def_.variations.empty()) {
        const auto vary = [&](float value, Trait trait) {
            Random by_volley(stage_.seed + 2, serial_, static_cast<std::uint32_t>(trait));
            return varied(value, trait, def_.variations, random, by_volley);
        };
        start.speed = kind_.is_laser ? 0.0F : vary(start.speed, Trait::speed);
        start.size = std::clamp(vary(1.0F, Trait::scale), 0.0F, kind_.largest_size);
        start.life = vary(start.life, Trait::life);
        start.heading =
            turned_about(start.heading, stage_.yaw_axis(), Angle::degrees(vary(0.0F, Trait::angle)));
    }
    const PatternPlace placement = placement_ != nullptr ? *placement_ : PatternPlace{};
    start.speed = std::clamp(start.speed * placement.pace, -limits::speed, limits::speed);
    const BulletPhase phase =
        placement.appears_after > 0 ? BulletPhase::inactive : first_phase(def_, placement.wait, stage_);
    return phase == BulletPhase::moving ? group_ : *bench_.pool.group(def_.id, phase);
}

void VolleyMaker::fill_extras(const Lane& lane, Start& start, Random& random) const {
    Extras& extras = *lane.page.extras;
    const std::uint32_t i = lane.index;
    const bool spans_cast = kind_.rules->shared_list_spans_cast;
    reset_extras(lane, stage_, start.heading,
                 spans_cast ? static_cast<std::uint32_t>(launch_.allegiance.cast) : serial_);
    extras.aim_offset.set(i, start.aim_offset);
    lane.set_goal({goal_, stage_.confined(launch_.goal.point) + start.aim_offset});
    extras.life[i] = kind_.life;
    if (kind_.has_own_life && kind_.life != forever) {
        extras.life[i] =
            std::max(stage_.clock.ticks(start.life + (def_.life_random * random.fraction())), 1U);
    }
    lane.rare().facing = start.facing;
    lane.rare().stat = launch_.stat;
    start.position = kind_.is_carried ? mount(lane.rare(), start.position, start.aim_offset) : start.position;
    if (!lane.page.script) {
        return;
    }
    Script& script = *lane.page.script;
    reset_script(lane);
    script.ahead.set(i, start.heading);
    script.speed[i] = start.speed;
    script.size[i] = start.size;
    begin_scale(lane);
    const PatternPlace placement = placement_ != nullptr ? *placement_ : PatternPlace{};
    script.pace[i] = speed_ != 0.0F ? std::clamp(start.speed / speed_, -1000.0F, 1000.0F) : placement.pace;
    lane.notes().wait = placement.wait;
    script.phase_lasts[i] =
        placement.appears_after > 0 ? placement.appears_after : phase_length(lane, stage_);
}

Vec3 VolleyMaker::aim_offset(Random& random) const {
    Vec3 offset(0.0F, def_.aim.height, 0.0F);
    for (int axis = 0; def_.aim.error > 0.0F && axis < 3; ++axis) {
        const float error = random.either_way(def_.aim.error);
        offset[axis] += kind_.rules->aim_error_is_uniform ? error : std::copysign(def_.aim.error, error);
    }
    return stage_.confined(offset);
}

Vec3 VolleyMaker::first_place(Random& random) {
    const Vec3 muzzle = launch_.muzzle.position;
    const bool is_child = static_cast<bool>(launch_.parent);
    switch (def_.emit.from) {
    case EmitFrom::muzzle:
        break;
    case EmitFrom::above_muzzle:
        return muzzle + (up * kind_.rules->emit_height);
    case EmitFrom::target:
        return target_ != nullptr
                   ? target_->state.pose.position + (up * (def_.radius + (4.0F * skin_at(target_->aim()))))
                   : muzzle;
    case EmitFrom::ground_nearby:
        return ground_near(owner_ != nullptr && !is_child ? owner_->state.pose.position : muzzle, random);
    case EmitFrom::ground_near_target:
        return ground_near(target_ != nullptr ? target_->state.pose.position : muzzle, random);
    }
    if (launch_.to_surface == Vec3(0.0F)) {
        return muzzle;
    }
    // A child that is smaller than its parent moves up to the surface, so that it touches it too.
    const float height = length(launch_.to_surface);
    const float wanted = std::max(def_.radius, 0.6F * skin_at(muzzle));
    return height > wanted ? muzzle + (launch_.to_surface * (1.0F - (wanted / height))) : muzzle;
}

/// A random place that is just clear of the ground, or at the centre's height where there is none.
Vec3 VolleyMaker::ground_near(Vec3 centre, Random& random) {
    const float reach =
        def_.emit.scatter_radius > 0.0F ? def_.emit.scatter_radius : kind_.rules->scatter_radius;
    const Angle around = Angle::degrees(360.0F * random.fraction());
    const Vec3 sideways = cross(stage_.forward(), stage_.yaw_axis());
    const Vec3 spot = centre + (((stage_.forward() * around.cos) + (sideways * around.sin)) *
                                (reach * std::sqrt(random.fraction())));
    if (stage_.planar) {
        return spot;
    }
    // From about head height, which finds the floor of a room rather than its roof.
    const float head_height = kind_.rules->orb_height;
    const Sweep down{.from = spot + (up * (head_height + def_.radius)),
                     .to = spot - (up * (head_height + reach)),
                     .radius = def_.radius,
                     .surfaces = surface::blocks_bullets | surface::liquid};
    const Contact ground = bench_.level.sweep(down);
    if (!ground || ground.fraction == 0.0F) {
        return spot + (up * (def_.radius + (4.0F * skin_of(down))));
    }
    return down.from + ((down.to - down.from) * ground.fraction) + (ground.normal * (4.0F * skin_of(down)));
}

/// On an arch over the shooter's head, or in a planar world around its back.
Vec3 VolleyMaker::orb_position(std::uint32_t index, std::uint32_t count, Vec3 muzzle) const {
    const Rules& rules = *kind_.rules;
    const double spacing = std::min(45.0, 360.0 / count);
    const Angle around = Angle::degrees((index - ((count - 1) / 2.0)) * spacing);
    const bool rides = owner_ != nullptr && def_.follow == Follow::shooter;
    const Vec3 facing = stage_.levelled(
        rides ? owner_->state.pose.rotation * stage_.forward() : launch_.muzzle.direction, stage_.forward());
    const Vec3 top = stage_.planar ? -facing : up;
    const Vec3 arch =
        ((top * around.cos) + (cross(facing, stage_.yaw_axis()) * around.sin)) * rules.orb_radius;
    const Vec3 rise = stage_.planar ? Vec3(0.0F) : up * (rules.orb_height - rules.orb_radius);
    return (rides ? owner_->state.pose.position + rise : muzzle) + arch;
}

Vec3 VolleyMaker::line_of_aim(Vec3 from, Vec3 offset) const {
    const Vec3 straight = launch_.muzzle.direction;
    if (def_.aim.lock_limit == 0.0F || !goal_) {
        return straight;
    }
    const Vec3 to_target =
        stage_.confined((target_ != nullptr ? target_->aim() : launch_.goal.point) + offset - from);
    Vec3 to_goal = to_target;
    if (const float speed = std::max(std::abs(speed_), def_.flight.min_speed);
        def_.aim.lead && speed > 0.0F && target_ != nullptr) {
        // Each round finds the flight time to the last guess. A target too fast to catch is led no further
        // than the bullet lives.
        constexpr int rounds = 8;
        const float longest = std::min(static_cast<float>(kind_.life) * stage_.clock.dt(), 60.0F);
        const Vec3 velocity = stage_.confined(target_->state.last_step) * stage_.clock.rate();
        for (int round = 0; round < rounds; ++round) {
            to_goal = to_target + (velocity * std::min(length(to_goal) / speed, longest));
        }
    }
    const Vec3 toward = unit_or(to_goal, straight);
    const bool may_turn = kind_.rules->aim_clamps_at_limit || dot(straight, toward) >= kind_.lock_limit.cos;
    return may_turn ? turn_toward(straight, toward, kind_.lock_limit) : straight;
}

Vec3 VolleyMaker::fallback_facing() const {
    return owner_ != nullptr
               ? stage_.levelled(owner_->state.pose.rotation * stage_.forward(), stage_.forward())
               : stage_.forward();
}

/// Returns the heading, and sets `facing` to the same without its pitch.
Vec3 VolleyMaker::fan_out(Vec3 aim, std::uint32_t index, Random& random, Vec3& facing) const {
    const BulletDef::Emit& emit = def_.emit;
    const auto angle = [&](double first, double step, float spread) {
        return Angle::degrees(first + (step * index) + (spread > 0.0F ? random.either_way(spread) : 0.0F));
    };
    const Angle yaw = angle(emit.yaw, emit.yaw_step, emit.yaw_random);
    const Vec3 ahead = stage_.levelled(aim, fallback_facing());
    const Vec3 right = cross(ahead, stage_.yaw_axis());
    facing = (ahead * yaw.cos) + (right * (kind_.rules->yaw_turns_right ? yaw.sin : -yaw.sin));
    if (stage_.planar) {
        return facing;
    }
    const Angle base{dot(aim, ahead), aim.y};
    const Angle pitch = angle(emit.pitch, emit.pitch_step, emit.pitch_random);
    return (facing * ((base.cos * pitch.cos) - (base.sin * pitch.sin))) +
           (up * ((base.sin * pitch.cos) + (base.cos * pitch.sin)));
}

/// Seats a bullet on its carrier, if it has one, and returns where it then starts.
Vec3 VolleyMaker::mount(Rare& rare, Vec3 position, Vec3 offset) const {
    const bool on_target = def_.follow == Follow::target;
    const Body* carrier = on_target ? target_ : owner_;
    if (carrier == nullptr) {
        return position;
    }
    rare.carrier = on_target ? goal_ : launch_.allegiance.owner;
    if (def_.follow != Follow::shooter_feet) {
        rare.seat = to_local(carrier->state.pose, on_target ? carrier->aim() + offset : position);
    }
    const bool closes_in = on_target && kind_.rules->follow_target_speed > 0.0F;
    rare.last_seat = closes_in ? position : stage_.confined(to_world(carrier->state.pose, rare.seat));
    return rare.last_seat;
}

void begin_scale(const Lane& lane) {
    const LifeCurve& curve = lane.def().scale_curve;
    const float scale = lane.page.script->size[lane.index] * (curve.is_on() ? curve.values.front() : 1.0F);
    lane.page.script->scale[lane.index] = scale;
    lane.page.extras->radius[lane.index] = lane.def().radius * scale;
}

void refit(const Lane& lane, const Former& former, const Stage& stage) {
    Page& page = lane.page;
    if (page.extras && !former.had_extras) {
        reset_extras(lane, stage, unit_or(lane.velocity(), stage.forward()),
                     static_cast<std::uint32_t>(lane.allegiance().cast));
    }
    if (page.script && !former.had_script) {
        reset_script(lane);
    }
    if (page.script && !former.kept_heading) {
        page.script->ahead.set(lane.index, unit_or(lane.velocity(), page.extras->heading.get(lane.index)));
        page.script->speed[lane.index] = length(lane.velocity());
    }
    if (page.script && lane.kind().is_laser) {
        page.script->speed[lane.index] = 0.0F;
    }
}

Lane change_kind(Pool& pool, const Lane& lane, Pool::Group& group, const Stage& stage) {
    const Former former = Former::of(lane.page);
    const Lane moved = pool.regroup(lane, group);
    refit(moved, former, stage);
    if (moved.page.extras) {
        moved.page.extras->since[moved.index] = stage.clock.now();
        moved.page.extras->radius[moved.index] = moved.def().radius * moved.scale();
    }
    return moved;
}

} // namespace riposte
