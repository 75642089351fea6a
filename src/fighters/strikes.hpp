#pragma once

#include "combat/hit_lists.hpp"
#include "combat/resolution.hpp"
#include "fighters/swings.hpp"

namespace riposte {

/// Resolves all of a step's contacts together. Every blow is weighed before any lands, and no fighter reacts
/// until all have, so a trade is the same from both sides.
class Strikes {
public:
    Strikes(Roster& roster, Timeline& timeline) : roster_(roster), timeline_(timeline) {}

    void add(const BladeContact& blade);
    void add(const HitEvent& hit);
    void add_critical(Fighter& attacker, const TimedWindow& window);
    /// Of one that a status has drained.
    void add_death(Fighter& fighter) { suffer(fighter, Reaction::death, 0.0F); }
    /// Appends to `events`.
    void resolve_all(Events& events);

private:
    struct Pending {
        StrikeEvent event;
        Strike strike;
        Fighter* swinger = nullptr;
        std::uint32_t window = no_index; ///< Of a swept blade.
        const WeaponDef* weapon = nullptr;
        const HitEvent* bullet = nullptr;
        float depth = 0.0F;
    };
    /// The weightiest thing that befell a fighter in this step.
    struct Impact {
        Reaction reaction = Reaction::none;
        Bearing from = Bearing::any;
        bool is_listed = false;
        bool is_stopped = false; ///< Its swing was.
        std::uint32_t hit_stop = 0;
        Vec3 push{0.0F};
        std::uint32_t struck_listed = 0; ///< How many of its own victims are in `struck_`.
    };

    Pending& add_swing(Fighter& attacker, const TimedWindow& window, BodyId victim);
    [[nodiscard]] bool is_within(Fighter& fighter, WindowType type, float time);
    [[nodiscard]] bool admit(const Pending& pending, bool is_dodged);
    DamageSteps land(Pending& pending, Fighter& victim);
    Impact& suffer(Fighter& fighter, Reaction reaction, float hit_stop);
    void react(Fighter& fighter, const Impact& impact);

    Roster& roster_;
    Timeline& timeline_;
    std::vector<Pending> pending_;
    std::vector<Pending*> order_;
    std::vector<Impact> impacts_; ///< One for each fighter.
    std::vector<Fighter*> affected_;
    HitLists struck_; ///< For this step, the victims so far of the swings that touch anything.
};

} // namespace riposte
