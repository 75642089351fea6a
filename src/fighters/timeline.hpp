#pragma once

#include "fighters/roster.hpp"

namespace riposte {

[[nodiscard]] inline bool is_pushed(Vec3 stick) {
    return stick.x != 0.0F || stick.z != 0.0F;
}

/// Takes fighters from move to move, and through each move's windows.
class Timeline {
public:
    /// A window that has just opened, and whose work waits until the fighter is posed.
    struct Opening {
        Fighter* fighter;
        const TimedMove* move;
        const TimedWindow* window;
        DefId bullet;
    };

    std::vector<Opening> openings;

    explicit Timeline(Roster& roster) : roster_(roster) {}

    /// Reads the input, chooses the move and plays one step of it. Leaves in `step` where it wants to go.
    void play(Fighter& fighter);
    /// After all have played: forces the victims of critical hits into their part.
    void seize_victims();

    /// Returns the move that it forced, or null if the fighter goes on with its own.
    const TimedMove* force(Fighter& fighter, Reaction reaction, Bearing from);
    void begin(Fighter& fighter, std::uint32_t move);
    void take_stance(Fighter& fighter);
    /// Whether the window's condition, if it has one, is met.
    [[nodiscard]] bool is_live(Fighter& fighter, const TimedWindow& window) {
        return !window.is_conditional || roster_.combatant(fighter).is_in_state(window.data.window->state);
    }

private:
    void end_move(Fighter& fighter);
    void open(Fighter& fighter, const TimedWindow& window);
    void turn(Fighter& fighter);

    // transitions.cpp
    void choose(Fighter& fighter);
    [[nodiscard]] bool allows(Fighter& fighter, const Transition& transition);
    [[nodiscard]] Fighter* victim_for(Fighter& fighter, const Transition& transition);
    [[nodiscard]] bool can_seize(const Fighter& fighter, const Fighter& victim, const Transition& transition);
    void leave_by(Fighter& fighter, const Exit& exit, const Fighter* victim);

    Roster& roster_;
    std::vector<Fighter*> seizing_;
};

} // namespace riposte
