#include "range/recorder.hpp"

#include <algorithm>
#include <cmath>

namespace riposte::cli {
namespace {

/// Whether a straight line from `from` to `to` can stand in for the way through `corner`.
bool is_straight(const TrackPoint& from, const TrackPoint& corner, const TrackPoint& to) {
    constexpr float least_cosine = 0.9998F; // About one degree.
    constexpr float growth_tolerance = 0.02F;
    const Vec3 first = corner.position - from.position;
    const Vec3 second = to.position - corner.position;
    if (first == Vec3(0.0F) && second == Vec3(0.0F)) {
        return to.radius >= corner.radius; // At rest, the larger sphere holds the smaller.
    }
    return glm::dot(first, second) >= least_cosine * glm::length(first) * glm::length(second) &&
           std::abs(to.radius - from.radius) <= growth_tolerance * to.radius;
}

} // namespace

Result<> Recorder::fire(const Shot& shot, bool incoming) {
    return world_.fire(shot).map([&](const Volley& volley) { adopt(volley, incoming); });
}

void Recorder::adopt(const Volley& volley, bool incoming) {
    if (incoming) {
        incoming_cast_ = volley.cast;
    } else {
        cast_ = volley.cast;
    }
    for (const BulletId id : volley.bullets) {
        const BulletState state = world_.bullet(id).value();
        add(id, {.kind = state.kind, .incoming = incoming, .from = state.position});
    }
}

void Recorder::record() {
    ++steps_;
    const Events& events = world_.events();
    for (const SpawnEvent& spawn : events.spawns) {
        record_spawn(spawn, time_at(spawn.time));
    }
    for (const HitEvent& hit : events.hits) {
        record_hit(hit, time_at(hit.time));
    }
    for (const EndEvent& end : events.ends) {
        record_end(end, time_at(end.time));
    }
    extend_tracks();
}

void Recorder::step() {
    run_.dropped += world_.step().dropped;
    record();
    run_.hash = fold_hash(run_.hash, world_.hash());

    for (const BulletId id : surplus_) {
        world_.remove_bullet(id);
    }
    surplus_.clear();
}

Run Recorder::finish() && {
    run_.seconds = time_at(world_.tick_seconds());
    run_.finished = world_.idle();
    for (const auto& [id, index] : flight_by_id_) {
        if (const std::optional<BulletState> state = world_.bullet(id); state && !run_.flights[index].end) {
            Flight& flight = run_.flights[index];
            flight.ended = run_.seconds;
            flight.path = state->path;
            flight.to = state->position;
        }
    }
    std::ranges::stable_sort(run_.hits, {}, &Hit::time);
    return std::move(run_);
}

void Recorder::add(BulletId id, Flight flight) {
    if (run_.flights.size() >= max_bullets_) {
        surplus_.push_back(id);
        ++run_.dropped;
        return;
    }
    if (with_tracks_ && run_.flights.size() < Run::max_tracks) {
        flight.track.push_back({flight.from, world_.catalog().bullet(flight.kind)->radius});
        tracked_.push_back(id);
    } else if (with_tracks_) {
        run_.tracks_cut = true;
    }
    flight_by_id_.emplace(id, run_.flights.size());
    run_.flights.push_back(std::move(flight));
}

void Recorder::record_spawn(const SpawnEvent& spawn, float time) {
    add(spawn.bullet, {.kind = spawn.kind,
                       .parent = flight_of(spawn.parent),
                       .incoming = spawn.cast == incoming_cast_,
                       .born = time,
                       .from = spawn.position});
}

void Recorder::record_hit(const HitEvent& hit, float time) {
    const std::optional<std::size_t> index = flight_of(hit.bullet);
    if (!index || !hit.victim) {
        return;
    }
    ++run_.flights[*index].hits;
    run_.flights[*index].damage += hit.damage.total();
    if (run_.hits.size() < Run::max_hits) {
        run_.hits.push_back({time, *index, hit});
    }
}

void Recorder::record_end(const EndEvent& end, float time) {
    const std::optional<std::size_t> index = flight_of(end.bullet);
    if (!index) {
        return;
    }
    Flight& flight = run_.flights[*index];
    flight.ended = time;
    flight.end = end.reason;
    flight.path = end.path;
    flight.to = end.position;
    if (!flight.track.empty()) {
        extend(flight.track, {end.position, flight.track.back().radius});
    }
}

void Recorder::extend_tracks() {
    std::erase_if(tracked_, [&](BulletId id) { return !world_.bullet(id); });
    for (const BulletId id : tracked_) {
        const BulletState state = world_.bullet(id).value();
        extend(run_.flights[flight_by_id_.at(id)].track, {state.position, state.radius});
    }
}

void Recorder::extend(std::vector<TrackPoint>& track, const TrackPoint& point) {
    if (track_points_ == Run::max_track_points) {
        run_.tracks_cut = true;
    } else if (track.size() >= 2 && is_straight(track[track.size() - 2], track.back(), point)) {
        track.back() = point;
    } else {
        track.push_back(point);
        ++track_points_;
    }
}

std::optional<std::size_t> Recorder::flight_of(BulletId id) const {
    const auto found = flight_by_id_.find(id);
    return found != flight_by_id_.end() ? std::optional(found->second) : std::nullopt;
}

/// The time since the shot of a moment in the last step.
float Recorder::time_at(float into_step) const {
    const double start = (static_cast<double>(steps_) - 1) * world_.tick_seconds();
    return static_cast<float>(start + into_step);
}

} // namespace riposte::cli
