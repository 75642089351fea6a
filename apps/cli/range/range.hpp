#pragma once

// The firing range: it simulates and records, and prints nothing.

#include "film/film.hpp"

#include <riposte/world.hpp>

#include <optional>
#include <vector>

namespace riposte::cli {

enum class Ground : std::uint8_t { solid, none, water, swamp };

/// The shooter stands at the origin and faces +Z. The ground, or the surface of its water, is at y = 0.
struct RangeSettings {
    Ground ground = Ground::solid;
    std::optional<float> ledge;                  ///< The z at which the ground ends.
    std::optional<float> wall;                   ///< The z of a wall across the range.
    std::optional<Vec3> target = Vec3(0, 0, 10); ///< The dummy's feet.
    Vec3 walk{0.0F};                             ///< The dummy's velocity.
    float hold = 0.0F;
    std::optional<std::int32_t> stat;
    std::uint32_t muzzles = 1; ///< Side by side.
    float seconds = 60.0F;
    float rate = 60.0F;
    std::uint64_t seed = 0;
    std::uint32_t max_bullets = 20'000; ///< In the whole run. Later ones are dropped, which ends any cycle.

    /// The most that a run takes.
    [[nodiscard]] std::uint64_t ticks() const;
};

namespace range_size {
inline constexpr float figure_height = 1.8F; ///< The shooter and the dummy are capsules.
inline constexpr float figure_radius = 0.4F;
inline constexpr float muzzle_height = 1.4F;
inline constexpr float muzzle_spacing = 0.6F;
inline constexpr float water_depth = 0.5F;
inline constexpr float wall_height = 3.0F;
inline constexpr float half_width = 1.0e5F;
} // namespace range_size

/// What is fired in one run.
struct Order {
    DefId bullet = no_def;
    Side side = Side::player;
    DefId incoming = no_def; ///< What the dummy fires at the shooter at the same moment.
    bool with_tracks = false;
    DefId pattern = no_def; ///< Fired in place of `bullet`.
};

struct TrackPoint {
    Vec3 position{0.0F};
    float radius = 0.0F;
};

/// The life of one bullet. Times are seconds since the shot.
struct Flight {
    DefId kind = no_def;
    std::optional<std::size_t> parent; ///< An index into `Run::flights`, always an earlier one.
    bool incoming = false;
    float born = 0.0F;
    float ended = 0.0F;
    std::optional<EndReason> end; ///< None if it outlived the run.
    float path = 0.0F;
    Vec3 from{0.0F};
    Vec3 to{0.0F};
    std::size_t hits = 0;
    double damage = 0.0;
    std::vector<TrackPoint> track; ///< Its corners, if they were ordered.
};

/// A hit on the dummy or, by an incoming bullet, on the shooter.
struct Hit {
    float time = 0.0F;
    std::size_t flight = 0;
    HitEvent event;
};

struct Run {
    static constexpr std::size_t max_hits = 100'000;
    static constexpr std::size_t max_tracks = 2'000;
    static constexpr std::size_t max_track_points = 100'000;

    std::vector<Flight> flights; ///< In order of birth.
    std::vector<Hit> hits;       ///< The first `max_hits`, in order of time.
    bool tracks_cut = false;     ///< Some are missing or stop early, for one of the two limits.
    std::size_t dropped = 0;
    float seconds = 0.0F;
    bool finished = false;  ///< Nothing was left when it stopped.
    std::uint64_t hash = 0; ///< Of the world after every tick.
};

/// Sums over a run. Hits and damage are those on the dummy.
struct Totals {
    std::size_t spawned = 0;
    std::size_t dropped = 0;
    std::size_t hits = 0;
    double damage = 0.0;
    float seconds = 0.0F;
    bool finished = true;
    std::uint64_t hash = 0;

    Totals() = default;
    explicit Totals(const Run& run);
    Totals& operator+=(const Totals& more);
};

class Range {
public:
    [[nodiscard]] static Result<Range> create(Catalog catalog, const RangeSettings& settings);

    /// Runs in a world of its own, so several threads can fire at once.
    [[nodiscard]] Result<Run> fire(const Order& order, const Watch& after_tick = {}) const;

    [[nodiscard]] const Catalog& catalog() const { return catalog_; }
    [[nodiscard]] const RangeSettings& settings() const { return settings_; }
    [[nodiscard]] const Mesh& level() const { return level_; }

private:
    Range(Catalog catalog, const RangeSettings& settings, Mesh level)
        : catalog_(std::move(catalog)), settings_(settings), level_(std::move(level)) {}

    Catalog catalog_;
    RangeSettings settings_;
    Mesh level_;
};

} // namespace riposte::cli
