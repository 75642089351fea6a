#pragma once

#include "bullets/contact/workbench.hpp"
#include "bullets/launch/launch.hpp"

#include <riposte/world.hpp>

namespace riposte {

/// A delayed child or a held trigger.
struct Later {
    std::uint64_t start = 0;   ///< The tick of its first volley.
    std::uint64_t volleys = 0; ///< Fired so far.
    Launch launch;
    float hold = 0.0F;             ///< Zero once a trigger is released.
    std::uint32_t rides_owner = 0; ///< The muzzle is in the owner's frame.
    std::uint32_t padding = 0;
};

/// Bounds the volleys of one tick.
inline constexpr float shortest_interval = 0.001F;

/// More than are ever due, unless an interval has just been shortened. Those left over come later.
[[nodiscard]] inline std::uint32_t most_volleys_a_tick(const Clock& clock) {
    return 2 + static_cast<std::uint32_t>(clock.dt() / shortest_interval);
}

/// A muzzle in a body's frame, and back in the world.
[[nodiscard]] Muzzle muzzle_on(const Body& body, const Muzzle& muzzle);
[[nodiscard]] Muzzle muzzle_from(const Body& body, const Muzzle& muzzle, const Stage& stage);

/// Launches volleys within the pool's capacity and the step's budget, and keeps those that are for later.
class Launcher {
public:
    Launcher(Workbench& bench, const WorldSettings& settings)
        : bench_(bench), capacity_(settings.capacity), budget_(settings.spawn_budget) {}

    /// Between steps. `shot` has been checked.
    Result<Volley> fire(const Shot& shot, Pool::Group& group, Events& events);
    bool release(CastId cast);
    [[nodiscard]] bool is_held(CastId cast);

    // What firing a pattern shares with that.
    /// The launch of a new cast from the shot's first muzzle.
    Launch begin_cast(const Shot& shot);
    /// What has been launched since.
    [[nodiscard]] Volley end_cast(CastId cast) const;
    /// With a unit direction in the world's plane.
    [[nodiscard]] Muzzle usable(const Muzzle& muzzle) const;
    /// The ids go into the cast's volley, or into spawn events if `in_step`.
    void launch_volley(const Launch& launch, Pool::Group& group, bool in_step, Events& events,
                       const PatternPlace* placement = nullptr);
    /// For how many more bullets.
    [[nodiscard]] std::uint32_t room(bool in_step) const {
        return std::min(capacity_ - bench_.pool.count(), in_step ? budget_left_ : capacity_);
    }
    void drop(std::uint64_t bullets) { dropped_ += bullets; }
    [[nodiscard]] std::uint32_t capacity() const { return capacity_; }
    std::uint32_t next_serial() { return serial_ = std::max(serial_ + 1, 1U); }
    /// Counted from the latest cast, which keeps the order of casts when their numbers wrap around.
    [[nodiscard]] std::uint32_t order_of(CastId cast) const {
        return static_cast<std::uint32_t>(cast) - serial_ - 1;
    }

    /// At the end of a step, with the clock already on the next tick: whatever is due, then `launches`.
    void finish_step(std::span<const Launch> launches, Events& events);
    /// Returns the counts since the last call.
    StepReport take_report();

    [[nodiscard]] bool idle() const;
    template <class Visit> void for_each_launch(Visit visit) const {
        for (const auto* queue : {&triggers_, &children_}) {
            for (const Later& later : *queue) {
                visit(later.launch);
            }
        }
    }

    void transfer(Transfer& transfer);

private:
    [[nodiscard]] std::span<Later> triggers_of(CastId cast);
    void keep(std::vector<Later>& queue, const Later& later, const BulletDef& def);
    /// Returns whether more volleys are to come.
    bool launch_due(Later& later, Events& events);

    Workbench& bench_;
    std::uint32_t capacity_;
    std::uint32_t budget_;
    std::uint32_t budget_left_ = 0;
    std::vector<BulletId> launched_;
    std::uint64_t dropped_before_cast_ = 0;

    std::vector<Later> triggers_; ///< In the order of their casts.
    std::vector<Later> children_;
    std::uint32_t serial_ = 0; ///< Numbers casts and volleys alike.
    std::uint64_t spawned_ = 0;
    std::uint64_t dropped_ = 0;
};

} // namespace riposte
