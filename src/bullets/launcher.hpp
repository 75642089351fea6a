#pragma once

#include "bullets/launch.hpp"
#include "bullets/workbench.hpp"

#include <riposte/world.hpp>

namespace riposte {

/// Launches volleys within the pool's capacity and the step's budget, and keeps those that are for later.
class Launcher {
public:
    Launcher(Workbench& bench, const WorldSettings& settings)
        : bench_(bench), capacity_(settings.capacity), budget_(settings.spawn_budget) {}

    /// Between steps. `shot` has been checked.
    Result<Volley> fire(const Shot& shot, Pool::Group& group, Events& events);
    bool release(CastId cast);

    /// At the end of a step, with the clock already on the next tick: whatever is due, then `launches`.
    void finish_step(std::span<const Launch> launches, Events& events);
    /// Returns the counts since the last call.
    StepReport take_report();

    [[nodiscard]] bool idle() const;
    template <class Visit> void for_each_waiting_cast(Visit visit) const {
        for (const auto* queue : {&triggers_, &children_}) {
            for (const Later& later : *queue) {
                visit(later.launch.allegiance.cast);
            }
        }
    }

    void transfer(Transfer& transfer);

private:
    /// A delayed child or a held trigger.
    struct Later {
        std::uint64_t start = 0;   ///< The tick of its first volley.
        std::uint64_t volleys = 0; ///< Fired so far.
        Launch launch;
        float hold = 0.0F;             ///< Zero once a trigger is released.
        std::uint32_t rides_owner = 0; ///< The muzzle is in the owner's frame.
        std::uint32_t padding = 0;
    };

    /// Returns how many were dropped. The ids go into `launched_`, or into spawn events if `in_step`.
    std::uint32_t launch_volley(const Launch& launch, Pool::Group& group, bool in_step, Events& events);
    void keep(std::vector<Later>& queue, const Later& later, const BulletDef& def);
    /// Returns whether more volleys are to come.
    bool launch_due(Later& later, Events& events);
    std::uint32_t next_serial();

    Workbench& bench_;
    std::uint32_t capacity_;
    std::uint32_t budget_;
    std::uint32_t budget_left_ = 0;
    std::vector<BulletId> launched_;

    std::vector<Later> triggers_; ///< In the order of their casts.
    std::vector<Later> children_;
    std::uint32_t serial_ = 0; ///< Numbers casts and volleys alike.
    std::uint64_t spawned_ = 0;
    std::uint64_t dropped_ = 0;
};

} // namespace riposte
