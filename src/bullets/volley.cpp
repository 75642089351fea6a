#include "bullets/volley.hpp"

#include "bullets/look_ahead.hpp"

namespace riposte {

VolleyMaker::VolleyMaker(Workbench& bench, Pool::Group& group, const Launch& launch, std::uint32_t serial)
    : bench_(bench), stage_(bench.stage), group_(group), kind_(group.kind), def_(*kind_.def), launch_(launch),
      serial_(serial), speed_(launch.speed == own_speed ? def_.flight.speed : launch.speed),
      target_id_(launch.target), target_(stage_.bodies.find(target_id_)),
      owner_(stage_.bodies.find(launch.allegiance.owner)) {
    if (target_ == nullptr) {
        target_id_ = {};
    }
    if (target_ == nullptr && kind_.needs_target) {
        target_id_ =
            bench.bodies.nearest_character(launch.muzzle.position, kind_.rules->target_search_range,
                                           enemies_of(launch.allegiance), [](Vec3 /*aim*/) { return true; });
        target_ = stage_.bodies.find(target_id_);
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
    Random random(stage_.seed, serial_, index);
    const Vec3 offset = aim_offset(random);
    Vec3 position = stage_.confined(kind_.is_orb ? orb_position(index, count, start(random)) : start(random));
    Vec3 heading = line_of_aim(position, offset);
    Vec3 facing{0.0F};
    if (kind_.is_fanned) {
        heading = fan_out(heading, index, random, facing);
    } else if (!kind_.is_plain) {
        facing = stage_.levelled(heading, fallback_facing());
    }

    const Lane lane = bench_.pool.add(group_, launch_.allegiance);
    Page& page = lane.page;
    const std::uint32_t now = stage_.clock.now();
    if (page.extras) {
        const bool spans_cast = kind_.rules->shared_list_spans_cast;
        reset_extras(lane, stage_, heading,
                     spans_cast ? static_cast<std::uint32_t>(launch_.allegiance.cast) : serial_);
        lane.set_target(target_id_);
        page.extras->aim_offset.set(lane.index, offset);
        if (def_.life_random > 0.0F && kind_.life != forever) {
            page.extras->life[lane.index] =
                std::max(stage_.clock.ticks(def_.life + (def_.life_random * random.fraction())), 1U);
        }
        lane.rare().facing = facing;
        lane.rare().stat = launch_.stat;
        position = kind_.is_carried ? mount(lane.rare(), position, offset) : position;
    }
    page.positions[0].set(lane.index, position);
    page.positions[1].set(lane.index, position);
    page.velocity.set(lane.index, kind_.is_orb ? Vec3(0.0F) : heading * speed_);
    page.born[lane.index] = now;
    page.path[lane.index] = 0.0F;
    wake_newborn(lane, now);
    return lane;
}

Vec3 VolleyMaker::aim_offset(Random& random) const {
    Vec3 offset(0.0F, def_.aim.height, 0.0F);
    for (int axis = 0; def_.aim.error > 0.0F && axis < 3; ++axis) {
        const float error = random.either_way(def_.aim.error);
        offset[axis] += kind_.rules->aim_error_is_uniform ? error : std::copysign(def_.aim.error, error);
    }
    return stage_.confined(offset);
}

Vec3 VolleyMaker::start(Random& random) {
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
    if (target_ == nullptr || def_.aim.lock_limit == 0.0F) {
        return straight;
    }
    const Vec3 to_target = stage_.confined(target_->aim() + offset - from);
    Vec3 to_goal = to_target;
    if (const float speed = std::max(std::abs(speed_), def_.flight.min_speed);
        def_.aim.lead && speed > 0.0F) {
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
    rare.carrier = on_target ? target_id_ : launch_.allegiance.owner;
    if (def_.follow != Follow::shooter_feet) {
        rare.seat = to_local(carrier->state.pose, on_target ? carrier->aim() + offset : position);
    }
    const bool closes_in = on_target && kind_.rules->follow_target_speed > 0.0F;
    rare.last_seat = closes_in ? position : stage_.confined(to_world(carrier->state.pose, rare.seat));
    return rare.last_seat;
}

void reset_extras(const Lane& lane, const Stage& stage, Vec3 heading, std::uint32_t list) {
    Extras& extras = *lane.page.extras;
    const std::uint32_t i = lane.index;
    extras.heading.set(i, heading);
    for (auto* points : {&extras.aim_offset, &extras.tube_end, &extras.tube_step}) {
        points->set(i, Vec3(0.0F));
    }
    lane.set_target({});
    extras.homing_stopped[i] = extras.ticks_past_range[i] = extras.tube_radius[i] = 0.0F;
    extras.radius[i] = lane.def().radius;
    extras.life[i] = lane.kind().life;
    extras.rare[i] = {
        .facing = stage.forward(), .list = list, .next_drop = stage.clock.ticks(lane.def().drop.first_after)};
}

} // namespace riposte
