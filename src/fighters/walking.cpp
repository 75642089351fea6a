#include "fighters/walking.hpp"

namespace riposte {
namespace {

/// How far a fighter in the open walks before it looks at the level again.
constexpr float leeway = 0.1F;
constexpr float terminal_speed = 60.0F;

/// Takes the step if that needs no look at the level.
bool keep_foothold(Fighter& fighter) {
    const Foothold& hold = fighter.foothold;
    const float x = fighter.position.x + fighter.step.x;
    const float z = fighter.position.z + fighter.step.z;
    const float dx = x - hold.position.x;
    const float dz = z - hold.position.z;
    const float rise = (dx * hold.rise_x) + (dz * hold.rise_z);
    if ((dx * dx) + (dz * dz) + (rise * rise) > hold.leeway * std::abs(hold.leeway)) {
        return false;
    }
    fighter.step.y = hold.position.y + rise - fighter.position.y;
    fighter.position = {x, hold.position.y + rise, z};
    return true;
}

} // namespace

bool Walker::walk() {
    const bool has_hook = static_cast<bool>(roster_.stage.level.hook());
    const bool has_level = roster_.has_level();
    has_met_a_wall_ = false;
    walks_.reserve(batch_size);
    sliding_.reserve(batch_size);
    for (Fighter& fighter : roster_.fighters) {
        if (!has_level || fighter.is_led) {
            fighter.position =
                glm::clamp(fighter.position + fighter.step, -limits::coordinate, limits::coordinate);
            fighter.is_on_ground = true;
            fighter.foothold.leeway = -1.0F;
            fighter.fall_speed = 0.0F;
        } else if (has_hook || !keep_foothold(fighter)) {
            walks_.push_back({&fighter, fighter.position, fighter.step, Vec3(0.0F)});
            if (walks_.size() == batch_size) {
                walk_batch();
            }
        }
    }
    walk_batch();
    return has_met_a_wall_;
}

void Walker::walk_batch() {
    if (walks_.empty()) {
        return;
    }
    sweeps_.clear();
    for (const Walk& walk : walks_) {
        // At rest: a sweep would overlook a near wall that it is leaving.
        add_capsule(walk, walk.left, Vec3(0.0F), length(walk.left) + leeway);
    }
    roster_.level.sweep(sweeps_);
    for (std::uint32_t i = 0; i < sweeps_.count; ++i) {
        Walk& walk = walks_[i];
        walk.is_in_the_open = !roster_.level.contact(i);
        if (walk.is_in_the_open) {
            walk.fighter->position += walk.left;
        } else {
            sliding_.push_back(&walk);
        }
    }
    constexpr int most_walls = 4;
    for (int wall = 0; wall < most_walls && !sliding_.empty(); ++wall) {
        slide();
    }
    sliding_.clear();
    stand();
    walks_.clear();
}

void Walker::add_capsule(const Walk& walk, Vec3 offset, Vec3 way, float margin) {
    const FighterDef& def = walk.fighter->definition();
    const float lowest = roster_.rules->step_height + def.radius;
    const Vec3 from = walk.fighter->position + offset + (up * lowest);
    const Vec3 tail = up * std::max(def.height - def.radius - lowest, 0.0F);
    sweeps_.set_tail(sweeps_.add(from, from + way, def.radius + margin, surface::blocks_bodies), tail, tail);
}

void Walker::slide() {
    sweeps_.clear();
    for (const Walk* walk : sliding_) {
        add_capsule(*walk, Vec3(0.0F), walk->left, 0.0F);
    }
    roster_.level.sweep(sweeps_);
    std::size_t kept = 0;
    for (std::uint32_t i = 0; i < sweeps_.count; ++i) {
        Walk& walk = *sliding_[i];
        const Contact& contact = roster_.level.contact(i);
        if (!contact) {
            walk.fighter->position += walk.left;
            continue;
        }
        has_met_a_wall_ = true;
        const Vec3 wall = heading_or(contact.normal, Vec3(0.0F));
        walk.fighter->position += (walk.left * contact.fraction) + (wall * (contact.depth + clearance));
        walk.left *= 1.0F - contact.fraction;
        walk.left -= wall * std::min(dot(walk.left, wall), 0.0F);
        const bool is_cornered = dot(walk.left, std::exchange(walk.last_wall, wall)) < -1.0e-6F;
        if (wall != Vec3(0.0F) && !is_cornered) {
            sliding_[kept++] = &walk;
        }
    }
    sliding_.resize(kept);
}

/// In one step.
float Walker::fall_of(const Fighter& fighter) const {
    const float dt = roster_.stage.clock.dt();
    return (fighter.fall_speed + (0.5F * roster_.rules->fighter_gravity * dt)) * dt;
}

/// How far below its feet it looks for ground.
float Walker::drop_of(const Fighter& fighter) const {
    return std::max(fall_of(fighter), fighter.is_on_ground ? roster_.rules->step_height : 0.0F) + clearance;
}

void Walker::stand() {
    sweeps_.clear();
    for (const Walk& walk : walks_) {
        const Vec3 feet = walk.fighter->position;
        sweeps_.add(feet + (up * (roster_.rules->step_height + clearance)),
                    feet - (up * drop_of(*walk.fighter)), 0.0F, surface::blocks_bodies);
    }
    roster_.level.sweep(sweeps_);
    const float steepest = Angle::degrees(roster_.rules->walk_max_slope).cos;
    for (std::uint32_t i = 0; i < sweeps_.count; ++i) {
        Walk& walk = walks_[i];
        const Contact& ground = roster_.level.contact(i);
        const bool is_an_edge = std::abs(ground.normal.y) < 0.01F; // The ray ran down the face of a stair.
        if (!ground || (ground.normal.y < steepest && !is_an_edge)) {
            sliding_.push_back(&walk);
            continue;
        }
        set_down(walk, ground.point.y);
        if (walk.is_in_the_open && !is_an_edge) {
            Foothold& hold = walk.fighter->foothold;
            hold.rise_x = -ground.normal.x / ground.normal.y;
            hold.rise_z = -ground.normal.z / ground.normal.y;
            hold.leeway = leeway;
        }
    }
    stand_on_capsules();
}

/// Over cracks, ledges and ground too steep to climb.
void Walker::stand_on_capsules() {
    const Rules& rules = *roster_.rules;
    sweeps_.clear();
    for (const Walk* walk : sliding_) {
        const float radius = walk->fighter->definition().radius;
        const Vec3 centre = walk->fighter->position + (up * radius);
        sweeps_.add(centre + (up * rules.step_height), centre - (up * drop_of(*walk->fighter)),
                    radius - clearance, surface::blocks_bodies);
    }
    roster_.level.sweep(sweeps_);
    for (std::uint32_t i = 0; i < sweeps_.count; ++i) {
        const Walk& walk = *sliding_[i];
        Fighter& fighter = *walk.fighter;
        const Contact& ground = roster_.level.contact(i);
        if (!ground || ground.normal.y < 0.01F) {
            fighter.position.y = std::max(fighter.position.y - fall_of(fighter), -limits::coordinate);
            fighter.fall_speed = std::min(
                fighter.fall_speed + (rules.fighter_gravity * roster_.stage.clock.dt()), terminal_speed);
            fighter.is_on_ground = false;
            fighter.foothold = {};
            fighter.step = fighter.position - walk.start;
            continue;
        }
        const float height = fighter.position.y + rules.step_height + clearance -
                             ((rules.step_height + drop_of(fighter)) * ground.fraction);
        const bool is_too_steep = fighter.is_on_ground && height > fighter.position.y &&
                                  ground.normal.y < Angle::degrees(rules.walk_max_slope).cos;
        if (is_too_steep && dot(fighter.position - walk.start, ground.normal) < -1.0e-4F) {
            fighter.position = walk.start;
            has_met_a_wall_ = true;
        }
        set_down(walk, is_too_steep ? fighter.position.y : height);
    }
    sliding_.clear();
}

void Walker::set_down(const Walk& walk, float height) {
    Fighter& fighter = *walk.fighter;
    fighter.position.y = height;
    fighter.step = fighter.position - walk.start;
    fighter.foothold = {.position = fighter.position, .leeway = walk.last_wall == Vec3(0.0F) ? 0.0F : -1.0F};
    if (!std::exchange(fighter.is_on_ground, true)) {
        roster_.combatant(fighter).report(FighterEventType::landed, no_def,
                                          std::exchange(fighter.fall_speed, 0.0F));
    }
}

} // namespace riposte
