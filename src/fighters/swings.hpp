#pragma once

#include "fighters/timeline.hpp"

namespace riposte {

/// A hit shape on its way through one step, which turns enemy bullets away.
struct Deflector {
    MovingCapsule capsule;
    BodyId owner;
    Team team;
};

/// A hit shape touched a body or a wall.
struct BladeContact {
    Fighter* attacker;
    std::uint32_t window;
    float clip_time;
    Contact contact; ///< Its fraction is of the whole step.
};

/// Sweeps hit shapes along their arcs: the pose is sampled within the step, and each piece is swept exactly.
class Swings {
public:
    std::vector<BladeContact> contacts; ///< In no order, and maybe several for one victim.
    std::vector<Deflector> deflectors;

    Swings(Roster& roster, Timeline& timeline) : roster_(roster), timeline_(timeline) {}

    /// After the bodies' step.
    void sweep(std::span<Fighter* const> swinging);

private:
    struct Piece {
        Fighter* attacker;
        std::uint32_t window;
        float start; ///< Shares of the step.
        float end;
    };
    struct Ends {
        Vec3 a;
        Vec3 b;
    };

    void add(Fighter& fighter, std::uint32_t index);
    void place(const Fighter& fighter, const TimedWindow& window, float share, std::vector<Ends>& ends) const;
    [[nodiscard]] std::uint32_t piece_count(const Fighter& fighter, const TimedWindow& window,
                                            const Piece& whole) const;
    [[nodiscard]] std::uint32_t last_victim(const Fighter& fighter, std::uint32_t window) const;
    void add_piece(const Piece& piece, const TimedWindow& window);
    void touch(const Piece& piece, const Contact& contact);
    void flush_bodies();
    void flush_walls();
    [[nodiscard]] float clip_time(const Fighter& fighter, float share) const {
        return (static_cast<float>(fighter.tick - 1) + share) * roster_.stage.clock.dt();
    }

    Roster& roster_;
    Timeline& timeline_;
    std::vector<Ends> from_;
    std::vector<Ends> to_;
    std::vector<Ends> last_;
    Sweeps at_bodies_;
    Sweeps at_walls_;
    std::array<BodyQuery, batch_size> queries_{};
    std::array<SweepSlice, batch_size> slices_{};
    std::array<Piece, batch_size> body_pieces_{};
    std::array<Piece, batch_size> wall_pieces_{};
};

} // namespace riposte
