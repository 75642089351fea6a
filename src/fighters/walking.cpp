#include "fighters/walking.hpp"

#include <bit>

namespace riposte {
namespace {

/// Fighters stop this far from a wall, so that the next sweep does not begin on it.
constexpr float clearance = 0.002F;
constexpr float terminal_speed = 60.0F;

/// Pushes two fighters' steps apart along the line on which they first touch, so that no speed takes one
/// through the other. Whoever comes on gives way. Returns whether they had to.
bool keep_apart(Fighter& one, Fighter& other) {
    const float contact = one.definition().radius + other.definition().radius;
    const Vec3 gap = across(other.position - one.position, up);
    const Vec3 closing = across(other.step - one.step, up);
    const float room = dot(gap, gap) - (contact * contact);
    Vec3 first_touch = gap;
    if (room > 0.0F) {
        const float approach = -dot(gap, closing);
        const float discriminant = (approach * approach) - (dot(closing, closing) * room);
        if (approach <= 0.0F || discriminant <= 0.0F) {
            return false;
        }
        first_touch += closing * (room / (approach + std::sqrt(discriminant)));
    }
    const Vec3 normal = unit_or(first_touch, one.facing);
    const float depth = contact - dot(gap + closing, normal);
    if (depth <= 1.0e-5F) {
        return false;
    }
    const float ones = std::max(dot(one.step, normal), 0.0F) + 1.0e-6F;
    const float others = std::max(-dot(other.step, normal), 0.0F) + 1.0e-6F;
    one.step -= normal * (one.is_led ? 0.0F : depth * ones / (ones + others));
    other.step += normal * (other.is_led ? 0.0F : depth * others / (ones + others));
    return true;
}

bool are_level(const Fighter& one, const Fighter& other) {
    const float above = other.position.y - one.position.y;
    return above < one.definition().height && -above < other.definition().height;
}

} // namespace

void Crowd::part(std::span<Fighter> fighters) {
    find_pairs(fighters);
    constexpr int most_rounds = 8;
    bool is_crowded = true;
    for (int round = 0; is_crowded && round < most_rounds; ++round) {
        is_crowded = false;
        for (const auto& [one, other] : pairs_) {
            is_crowded = keep_apart(fighters[one], fighters[other]) || is_crowded;
        }
    }
}

void Crowd::find_pairs(std::span<const Fighter> fighters) {
    constexpr float room_to_be_pushed = 0.05F;
    spots_.resize(fighters.size());
    float widest = 0.0F;
    for (std::size_t i = 0; i < fighters.size(); ++i) {
        const Fighter& fighter = fighters[i];
        Spot& spot = spots_[i];
        spot.x = fighter.position.x;
        spot.z = fighter.position.z;
        spot.reach = fighter.definition().radius + std::abs(fighter.step.x) + std::abs(fighter.step.z) +
                     room_to_be_pushed;
        widest = std::max(widest, spot.reach);
    }
    // A cell is so wide that all who may touch a fighter are in the four around the nearest corner.
    const float cells_per_metre = 0.25F / widest;
    const std::uint32_t side = std::max(
        std::bit_ceil(static_cast<std::uint32_t>(2.0F * std::sqrt(static_cast<float>(fighters.size())))), 2U);
    cells_.assign(std::size_t{side} * side, no_index);
    const auto line_of = [&](float coordinate, double shift) {
        return static_cast<std::uint32_t>(
            static_cast<std::int64_t>(static_cast<double>(coordinate) * cells_per_metre + shift + 0x1p32));
    };
    const auto cell = [&](std::uint32_t x, std::uint32_t z) -> std::uint32_t& {
        return cells_[((z & (side - 1)) * side) + (x & (side - 1))];
    };

    pairs_.clear();
    for (std::uint32_t i = 0; i < fighters.size(); ++i) {
        if (fighters[i].is_dead) {
            continue;
        }
        Spot& spot = spots_[i];
        const std::uint32_t x = line_of(spot.x, -0.5);
        const std::uint32_t z = line_of(spot.z, -0.5);
        for (const std::uint32_t first : {cell(x, z), cell(x + 1, z), cell(x, z + 1), cell(x + 1, z + 1)}) {
            for (std::uint32_t j = first; j != no_index; j = spots_[j].next) {
                const float dx = spots_[j].x - spot.x;
                const float dz = spots_[j].z - spot.z;
                const float reach = spots_[j].reach + spot.reach;
                if ((dx * dx) + (dz * dz) < reach * reach && are_level(fighters[j], fighters[i])) {
                    pairs_.emplace_back(j, i);
                }
            }
        }
        spot.next = std::exchange(cell(line_of(spot.x, 0.0), line_of(spot.z, 0.0)), i);
    }
}

void Walker::walk() {
    const Level& level = roster_.stage.level;
    const bool has_hook = static_cast<bool>(level.hook());
    const bool has_level = has_hook || !level.meshes().empty();
    walks_.reserve(batch_size);
    sliding_.reserve(batch_size);
    for (Fighter& fighter : roster_.fighters) {
        if (!has_level || fighter.is_led) {
            fighter.position =
                glm::clamp(fighter.position + fighter.step, -limits::coordinate, limits::coordinate);
            fighter.is_on_ground = true;
            fighter.is_settled = false;
            fighter.fall_speed = 0.0F;
        } else if (!fighter.is_settled || has_hook || fighter.step != Vec3(0.0F)) {
            walks_.push_back({&fighter, fighter.position, fighter.step, Vec3(0.0F)});
            if (walks_.size() == batch_size) {
                walk_batch();
            }
        }
    }
    walk_batch();
}

void Walker::walk_batch() {
    for (Walk& walk : walks_) {
        sliding_.push_back(&walk);
    }
    constexpr int most_walls = 4;
    for (int wall = 0; wall < most_walls && !sliding_.empty(); ++wall) {
        slide();
    }
    sliding_.clear();
    stand();
    walks_.clear();
}

void Walker::slide() {
    sweeps_.clear();
    for (const Walk* walk : sliding_) {
        const FighterDef& def = walk->fighter->definition();
        const float lowest = roster_.rules->step_height + def.radius;
        const Vec3 from = walk->fighter->position + (up * lowest);
        const Vec3 tail = up * std::max(def.height - def.radius - lowest, 0.0F);
        sweeps_.set_tail(sweeps_.add(from, from + walk->left, def.radius, surface::blocks_bodies), tail,
                         tail);
    }
    sweeper_.sweep(sweeps_);
    std::size_t kept = 0;
    for (std::uint32_t i = 0; i < sweeps_.count; ++i) {
        Walk& walk = *sliding_[i];
        const Contact& contact = sweeper_.contact(i);
        if (!contact) {
            walk.fighter->position += walk.left;
            continue;
        }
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

void Walker::stand() {
    const Rules& rules = *roster_.rules;
    const float dt = roster_.stage.clock.dt();
    const Angle slope = Angle::degrees(rules.walk_max_slope);
    const auto speed_of = [&](const Fighter& fighter) {
        return std::min(fighter.fall_speed + (rules.fighter_gravity * dt), terminal_speed);
    };
    const auto fall_of = [&](const Fighter& fighter) {
        return 0.5F * (fighter.fall_speed + speed_of(fighter)) * dt;
    };
    sweeps_.clear();
    for (const Walk& walk : walks_) {
        const Fighter& fighter = *walk.fighter;
        const float drop = std::max(fall_of(fighter), fighter.is_on_ground ? rules.step_height : 0.0F);
        sweeps_.add(fighter.position + (up * (rules.step_height + clearance)),
                    fighter.position - (up * (drop + clearance)), 0.0F, surface::blocks_bodies);
    }
    sweeper_.sweep(sweeps_);
    for (std::uint32_t i = 0; i < sweeps_.count; ++i) {
        Fighter& fighter = *walks_[i].fighter;
        const Contact& ground = sweeper_.contact(i);
        const bool was_on_ground = std::exchange(fighter.is_on_ground, static_cast<bool>(ground));
        if (!ground) {
            fighter.position.y = std::max(fighter.position.y - fall_of(fighter), -limits::coordinate);
        } else if (was_on_ground && ground.normal.y < slope.cos && ground.point.y > fighter.position.y) {
            fighter.position = walks_[i].start;
        } else {
            fighter.position.y = ground.point.y;
        }
        if (ground && !was_on_ground) {
            roster_.combatant(fighter).report(FighterEventType::landed, no_def, fighter.fall_speed);
        }
        fighter.fall_speed = ground ? 0.0F : speed_of(fighter);
        fighter.step = fighter.position - walks_[i].start;
        fighter.is_settled = fighter.is_on_ground && walks_[i].last_wall == Vec3(0.0F);
    }
}

} // namespace riposte
