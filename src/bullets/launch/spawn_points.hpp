#pragma once

#include "bullets/launch/figure.hpp"
#include "bullets/launch/frame.hpp"
#include "bullets/launch/launcher.hpp"

#include <map>

namespace riposte {

/// A pattern that is being fired.
struct SpawnPoint {
    enum class Progress : std::uint8_t { waiting, firing, done };

    std::uint64_t ticks = 0;   ///< That it has waited, or else fired, without pauses.
    std::uint64_t volleys = 0; ///< Fired so far.
    double next_volley = 0.0;  ///< Seconds from its start.
    double turned = 0.0;       ///< Degrees that its present spin does not account for.
    Launch launch;             ///< With its muzzle in the world, as of the end of the present step.
    Muzzle wanted;             ///< Its next muzzle: in its owner's frame if it rides.
    Vec3 step{0.0F};           ///< How far it moves in the present step.
    float spin = 0.0F;
    std::uint32_t start_after = 0; ///< Ticks.
    float start_distance = boundless;
    DefId start_signal = no_def; ///< Until it has come.
    Progress progress = Progress::waiting;
    std::uint8_t starts_in_view = 0;
    std::uint8_t is_paused = 0;
    std::uint8_t has_owner = 0; ///< It stops when that is gone.
    std::uint8_t rides = 0;
    std::uint8_t is_anchor = 0; ///< Some of its bullets may still go along with it.
    std::array<std::uint8_t, 2> padding{};
};

/// Fires patterns: the host's, which it may move and stop, and those of bullets' rules.
class SpawnPoints {
public:
    SpawnPoints(Workbench& bench, Launcher& launcher) : bench_(bench), launcher_(launcher) {}

    // Between steps. What is given has been checked.
    Volley fire(const Shot& shot, Events& events);
    bool release(CastId cast);
    bool change(CastId cast, const SpawnPointChange& change);
    void signal(DefId name, const BulletFilter& filter);
    /// One of the host's, or null.
    [[nodiscard]] SpawnPoint* find(CastId cast);
    [[nodiscard]] bool empty() const { return hosts_.empty() && triggered_.empty(); }
    [[nodiscard]] bool has_hosts() const { return !hosts_.empty(); }

    /// After the bodies have moved.
    void move();
    /// With the clock already on the next tick: fires what is due, and then starts `patterns`.
    void finish_step(std::span<const Launch> patterns, Events& events);

    [[nodiscard]] bool idle() const;
    template <class Visit> void for_each_launch(Visit visit) const {
        for (const auto* list : {&hosts_, &triggered_}) {
            for (const SpawnPoint& point : *list) {
                visit(point.launch);
            }
        }
    }

    void transfer(Transfer& transfer);

private:
    class Salvo;

    /// Its own, or else the nearest enemy.
    [[nodiscard]] Goal goal_of(const SpawnPoint& point);
    [[nodiscard]] bool may_start(const SpawnPoint& point);
    /// Returns whether the point is still needed.
    bool fire_due(SpawnPoint& point, CastId anchor, bool in_step, Events& events);
    void keep(std::vector<SpawnPoint>& list, const SpawnPoint& point);
    void forget_listeners();

    Workbench& bench_;
    Launcher& launcher_;
    std::vector<Spot> spots_;

    std::vector<SpawnPoint> hosts_; ///< In the order of their casts.
    std::vector<SpawnPoint> triggered_;
    /// Of the first so many hosts, those that wait for a signal: by its name and their owner.
    std::multimap<std::pair<DefId, BodyId>, std::size_t> listeners_;
    std::size_t hosts_listed_ = 0;
};

} // namespace riposte
