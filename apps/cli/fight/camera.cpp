#include "fight/camera.hpp"

#include "fight/script.hpp"

#include <numeric>

namespace riposte::cli {
namespace {

constexpr std::size_t most_extras = 8; // Actors in a still that it is not about.
constexpr std::size_t most_bullets = 200;
constexpr float trail_seconds = 0.15F;
constexpr float aftermath_seconds = 0.3F;

} // namespace

Camera::Camera(World& world, const Fight& fight, std::span<const BodyId> bodies)
    : world_(world), fight_(fight), bodies_(bodies), trails_(fight.scene.fighter.size()) {
    shoot_all("At the start");
}

Still::Actor Camera::actor(std::size_t index) const {
    Still::Actor actor{index, *world_.body_pose(bodies_[index]), {}, world_.fighter(bodies_[index])};
    if (world_.figure(bodies_[index], actor.figure)) {
        actor.trail = trails_[index];
    } else {
        const Shape own = shape_of(fight_.scene.body[index - trails_.size()]);
        actor.figure.capsules = {
            Shape::capsule(actor.pose.position + own.a, actor.pose.position + own.b, own.radius)};
    }
    return actor;
}

Still* Camera::shoot(Rank rank, std::vector<std::size_t> subjects) {
    if (std::ranges::count(stills_, rank, &std::pair<Rank, Still>::first) >=
        std::ptrdiff_t{Fight::max_stills}) {
        return nullptr;
    }
    std::erase_if(subjects, [&](std::size_t index) { return index >= bodies_.size(); });
    std::ranges::sort(subjects); // So that each keeps to its side of the picture.
    Still still{.time = static_cast<float>(world_.tick()) * world_.tick_seconds(),
                .subjects = subjects.size()};
    for (std::size_t index = 0; index < std::min(bodies_.size(), most_extras); ++index) {
        if (std::ranges::count(subjects, index) == 0) {
            subjects.push_back(index);
        }
    }
    std::ranges::transform(subjects, std::back_inserter(still.actors),
                           [&](std::size_t index) { return actor(index); });
    for (const BulletBatch& batch : world_.bullets()) {
        for (std::size_t i = 0; i < batch.count && still.bullets.size() < most_bullets; ++i) {
            still.bullets.push_back(
                Shape::capsule(batch.previous_position[i], batch.position[i], batch.radius(i)));
        }
    }
    return &stills_.emplace_back(rank, std::move(still)).second;
}

void Camera::shoot_all(std::string caption) {
    std::vector<std::size_t> all(most_extras);
    std::iota(all.begin(), all.end(), 0);
    shoot(Rank::frame, std::move(all))->caption = std::move(caption);
}

void Camera::follow_blades() {
    Figure figure;
    for (std::size_t i = 0; i < trails_.size(); ++i) {
        world_.figure(bodies_[i], figure);
        const Vec3 grip = figure.grips[0].position;
        const auto far =
            std::ranges::max_element(figure.points[0], {}, [&](Vec3 point) { return distance(point, grip); });
        trails_[i].push_back({grip, far != figure.points[0].end() ? *far : grip});
        if (trails_[i].size() > std::max<std::uint64_t>(ticks_in(trail_seconds, world_), 2)) {
            trails_[i].erase(trails_[i].begin());
        }
    }
}

void Camera::consider(std::size_t index, const Happening& happening) {
    const auto* strike = std::get_if<Strike>(&happening.what);
    if (strike == nullptr) {
        return;
    }
    const std::size_t striker = happening.actor.value_or(SIZE_MAX);
    const StrikeEvent& event = strike->event;
    const bool is_grave = event.reaction >= Reaction::poise_break;
    const int outcome = is_grave ? -static_cast<int>(event.reaction) : static_cast<int>(event.outcome);
    const bool is_new_outcome = sorts_.emplace(Rank::new_outcome, striker, "", outcome).second;
    const bool is_new_move = sorts_.emplace(Rank::new_move, striker, happening.move, strike->bullet).second;
    if (is_new_outcome || is_new_move) {
        if (Still* still = shoot(is_new_outcome ? Rank::new_outcome : Rank::new_move,
                                 {striker, strike->victim.value_or(SIZE_MAX)})) {
            still->happening = index;
        }
    }
    if (is_new_outcome && strike->after && striker < trails_.size() && event.outcome != Outcome::guarded) {
        due_.emplace(world_.tick() + ticks_in(aftermath_seconds, world_),
                     std::pair(striker, *strike->victim));
    }
}

void Camera::watch() {
    follow_blades();
    for (; seen_ < fight_.happenings.size(); ++seen_) {
        consider(seen_, fight_.happenings[seen_]);
    }
    for (; !due_.empty() && due_.begin()->first <= world_.tick(); due_.erase(due_.begin())) {
        const auto [striker, victim] = due_.begin()->second;
        const auto doing = [&](std::size_t index) {
            return fight_.name_of(index) + ": " + std::string(fight_.last[index].move);
        };
        if (Still* still = shoot(Rank::aftermath, {striker, victim})) {
            still->caption = doing(striker) + ", " + doing(victim);
        }
    }
}

std::vector<Still> Camera::finish() && {
    shoot_all("At the end");
    std::ranges::stable_sort(stills_, {}, &std::pair<Rank, Still>::first);
    stills_.resize(std::min(stills_.size(), Fight::max_stills));
    std::vector<Still> kept;
    kept.reserve(stills_.size());
    for (auto& [rank, still] : stills_) {
        kept.push_back(std::move(still));
    }
    std::ranges::stable_sort(kept, {}, &Still::time);
    return kept;
}

} // namespace riposte::cli
