#pragma once

#include "range/range.hpp"

#include <unordered_map>

namespace riposte::cli {

/// Follows a world's bullets from step to step and writes their lives into a Run.
class Recorder {
public:
    Recorder(World& world, std::size_t max_bullets, bool with_tracks)
        : world_(world), max_bullets_(max_bullets), with_tracks_(with_tracks) {}

    [[nodiscard]] Result<> fire(const Shot& shot, bool incoming);
    void step();
    // For a world that somebody else fires in and steps.
    void adopt(const Volley& volley, bool incoming);
    void record();
    [[nodiscard]] const Run& run() const { return run_; }

    /// The last that was not incoming.
    [[nodiscard]] CastId cast() const { return cast_; }
    [[nodiscard]] std::uint64_t steps() const { return steps_; }
    [[nodiscard]] Run finish() &&;

private:
    struct IdHash {
        std::size_t operator()(BulletId id) const { return (std::uint64_t{id.generation} << 32U) | id.index; }
    };

    void add(BulletId id, Flight flight);
    void record_spawn(const SpawnEvent& spawn, float time);
    void record_hit(const HitEvent& hit, float time);
    void record_end(const EndEvent& end, float time);
    void extend_tracks();
    void extend(std::vector<TrackPoint>& track, const TrackPoint& point);
    [[nodiscard]] std::optional<std::size_t> flight_of(BulletId id) const;
    [[nodiscard]] float time_at(float into_step) const;

    World& world_;
    std::size_t max_bullets_;
    bool with_tracks_;
    std::uint64_t steps_ = 0;
    Run run_;
    CastId cast_{};
    std::optional<CastId> incoming_cast_;
    /// Ended ones too: a delayed child names its parent.
    std::unordered_map<BulletId, std::size_t, IdHash> flight_by_id_;
    std::size_t track_points_ = 0;
    std::vector<BulletId> tracked_;
    std::vector<BulletId> surplus_;
};

/// Folds one more digest into `hash`. Their order counts.
[[nodiscard]] constexpr std::uint64_t fold_hash(std::uint64_t hash, std::uint64_t next) {
    return (hash * 0x9E37'79B9'7F4A'7C15U) + next;
}

} // namespace riposte::cli
