#include "fighters/crowd.hpp"

#include <bit>

namespace riposte {
namespace {

constexpr int most_rounds = 8;
/// More than fit round a fighter. Those heaped on one spot part from so many at a time, and not from all.
constexpr std::uint32_t most_neighbours = 16;

bool are_level(const Fighter& one, const Fighter& other) {
    const float above = other.position.y - one.position.y;
    return above < one.definition().height && -above < other.definition().height;
}

} // namespace

/// Pushes two steps apart along the line on which the fighters first touch, so that no speed takes one
/// through the other. Whoever comes on gives way. Returns whether they had to.
bool Crowd::keep_apart(Spot& one, Spot& other, Fighter& first, Fighter& second) {
    const float contact = one.radius + other.radius;
    const glm::vec2 gap = other.place - one.place;
    const glm::vec2 closing = other.step - one.step;
    const float room = dot(gap, gap) - (contact * contact);
    constexpr float slack = 1.0e-4F;
    glm::vec2 normal = gap / contact;
    if (room < -slack) {
        one.is_squeezed = other.is_squeezed = true;
        const bool coincide = dot(gap, gap) < tiny_squared;
        normal = coincide ? glm::vec2(first.facing.x, first.facing.z) : normalize(gap);
    } else if (room > slack) {
        const float approach = -dot(gap, closing);
        const float discriminant = (approach * approach) - (dot(closing, closing) * room);
        if (approach <= 0.0F || discriminant <= 0.0F) {
            return false;
        }
        normal = (gap + (closing * (room / (approach + std::sqrt(discriminant))))) / contact;
    }
    const float depth = contact - dot(gap + closing, normal);
    if (depth <= 1.0e-5F) {
        return false;
    }
    const float ones = one.advance_along(normal);
    const float others = other.advance_along(-normal);
    const glm::vec2 push = normal * (depth / (ones + others));
    const auto shove = [&](Spot& spot, Fighter& fighter, float share) {
        spot.step += push * (fighter.is_led ? 0.0F : share);
        fighter.step.x = spot.step.x;
        fighter.step.z = spot.step.y;
    };
    shove(one, first, -ones);
    shove(other, second, others);
    return true;
}

void Crowd::part(std::span<Fighter> fighters) {
    find_pairs(fighters);
    const auto is_crowded = [&](const auto& pair) {
        return spots_[pair.first].neighbours + spots_[pair.second].neighbours > 2;
    };
    bool has_pushed = true;
    for (int round = 0; has_pushed && round < most_rounds; ++round) {
        has_pushed = false;
        for (const auto& pair : pairs_) {
            // A lone pair is settled in one round.
            if (const auto [one, other] = pair; round == 0 || is_crowded(pair)) {
                has_pushed = (keep_apart(spots_[one], spots_[other], fighters[one], fighters[other]) &&
                              is_crowded(pair)) ||
                             has_pushed;
            }
        }
    }
}

void Crowd::hold_back(std::span<Fighter> fighters) {
    const auto collide = [&](std::uint32_t one, std::uint32_t other) {
        const float before = distance(spots_[one].place, spots_[other].place);
        const float now = length(across(fighters[one].position - fighters[other].position, up));
        return now < std::min(before, spots_[one].radius + spots_[other].radius) - (5.0F * clearance);
    };
    bool has_held = true;
    for (int round = 0; has_held && round < most_rounds; ++round) {
        has_held = false;
        for (const auto& [one, other] : pairs_) {
            for (const auto& [mover, met] : {std::pair(one, other), std::pair(other, one)}) {
                Fighter& fighter = fighters[mover];
                if (!fighter.is_led &&
                    dot(across(fighter.step, up), fighters[met].position - fighter.position + fighter.step) >
                        0.0F &&
                    collide(one, other)) {
                    fighter.position -= std::exchange(fighter.step, Vec3(0.0F));
                    fighter.foothold = {};
                    has_held = true;
                }
            }
        }
    }
}

void Crowd::find_pairs(std::span<const Fighter> fighters) {
    constexpr float room_to_be_pushed = 0.05F;
    spots_.resize(fighters.size());
    unpaired_.clear();
    for (std::uint32_t i = 0; i < fighters.size(); ++i) {
        const Fighter& fighter = fighters[i];
        Spot& spot = spots_[i];
        spot.place = {fighter.position.x, fighter.position.z};
        spot.step = spot.own_step = {fighter.step.x, fighter.step.z};
        spot.radius = fighter.definition().radius;
        spot.reach = spot.radius + std::abs(fighter.step.x) + std::abs(fighter.step.z) + room_to_be_pushed;
        spot.neighbours = 0;
        spot.is_squeezed = false;
        if (!fighter.is_dead && spot.radius > 0.0F) {
            unpaired_.push_back(i);
        }
    }
    pairs_.clear();
    while (unpaired_.size() > 1) {
        pair_the_smaller(fighters);
    }
}

/// Cells fit the usual fighter, so the few who are far wider or faster look through more of them, and meet
/// each other in a later round.
void Crowd::pair_the_smaller(std::span<const Fighter> fighters) {
    double total = 0.0;
    for (const std::uint32_t i : unpaired_) {
        total += spots_[i].reach;
    }
    const auto limit = static_cast<float>(3.0 * total / static_cast<double>(unpaired_.size()));
    float widest = 0.0F;
    for (const std::uint32_t i : unpaired_) {
        widest = std::max(widest, spots_[i].reach <= limit ? spots_[i].reach : 0.0F);
    }
    // A cell is so wide that all who may touch a usual fighter are in four.
    grid_.clear(unpaired_.size(), 4.0F * widest);

    std::size_t wider = 0;
    for (const std::uint32_t i : unpaired_) {
        if (Spot& spot = spots_[i]; spot.reach <= limit) {
            meet(fighters, i, 2, most_neighbours);
            spot.next = std::exchange(grid_.at(grid_.line(spot.place.x), grid_.line(spot.place.y)), i);
        } else {
            unpaired_[wider++] = i;
        }
    }
    unpaired_.resize(wider);
    for (const std::uint32_t i : unpaired_) {
        const float across = std::min((2.0F * (spots_[i].reach + widest) * grid_.per_metre) + 2.0F,
                                      static_cast<float>(grid_.side));
        meet(fighters, i, static_cast<std::uint32_t>(across),
             most_neighbours * static_cast<std::uint32_t>(across));
    }
}

/// Pairs a fighter with at most `most` of those in the square of cells around it.
inline void Crowd::meet(std::span<const Fighter> fighters, std::uint32_t i, std::uint32_t across,
                        std::uint32_t most) {
    Spot& spot = spots_[i];
    const double shift = -0.5 * (across - 1);
    const std::uint32_t first_x = grid_.line(spot.place.x, shift);
    const std::uint32_t first_z = grid_.line(spot.place.y, shift);
    // Most cells are empty, and no predictor can tell which.
    heads_.resize(std::size_t{across} * across);
    std::size_t used = 0;
    for (std::uint32_t z = 0; z < across; ++z) {
        for (std::uint32_t x = 0; x < across; ++x) {
            heads_[used] = grid_.at(first_x + x, first_z + z);
            used += heads_[used] != no_index ? 1 : 0;
        }
    }
    for (const std::uint32_t head : std::span(heads_).first(used)) {
        for (std::uint32_t j = head; j != no_index && most > 0; j = spots_[j].next) {
            const glm::vec2 gap = spots_[j].place - spot.place;
            const float reach = spots_[j].reach + spot.reach;
            if (dot(gap, gap) < reach * reach && are_level(fighters[j], fighters[i])) {
                pairs_.emplace_back(j, i);
                ++spot.neighbours;
                ++spots_[j].neighbours;
                --most;
            }
        }
    }
}

void Crowd::Grid::clear(std::size_t spots, float cell_size) {
    per_metre = 1.0F / cell_size;
    side =
        std::max(std::bit_ceil(static_cast<std::uint32_t>(2.0F * std::sqrt(static_cast<float>(spots)))), 2U);
    cells.assign(std::size_t{side} * side, no_index);
}

} // namespace riposte
