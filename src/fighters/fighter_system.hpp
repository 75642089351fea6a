#pragma once

#include "fighters/crowd.hpp"
#include "fighters/strikes.hpp"
#include "fighters/walking.hpp"

#include <riposte/bullets.hpp>

namespace riposte {

/// All of a world's fighters. In a step, `advance` comes before the bodies move, `swing` after that, and
/// `finish` after the bullets have flown.
class FighterSystem {
public:
    explicit FighterSystem(Stage& stage) : roster_(stage), kits_(stage) {}

    // Between steps: control.cpp
    Result<BodyId> add(const FighterSpawn& spawn);
    /// Leaves its body.
    void remove(BodyId id);
    [[nodiscard]] bool contains(BodyId id) { return roster_.find(id) != nullptr; }
    bool place(BodyId id, const Pose& pose, bool jumps);
    bool set_input(BodyId id, const Input& input);
    bool set_opponent(BodyId id, DefId opponent);
    bool set_poses(BodyId id, std::span<const Pose> bones);
    bool set_vitals(BodyId id, const Vitals& vitals);
    [[nodiscard]] std::optional<Combatant> combatant(BodyId id);
    [[nodiscard]] std::optional<FighterState> state_of(BodyId id);
    bool draw(BodyId id, Figure& figure);
    [[nodiscard]] BodyId nearest_enemy(BodyId id, float range);
    /// After the level has changed.
    void unsettle();
    /// After the stage's catalog has changed.
    void reload(const Catalog& old);

    // saving.cpp
    void transfer(Transfer& transfer);
    /// Of admitted fighters, once their bodies are there too.
    void check(Transfer& transfer);

    // In a step: fighter_system.cpp
    [[nodiscard]] bool empty() const { return roster_.fighters.empty() && roster_.events.empty(); }
    /// Chooses and plays moves, walks and poses.
    void advance();
    /// Sweeps the blades, and gathers `shots` and `deflectors`.
    void swing();
    [[nodiscard]] std::span<const Shot> shots() const { return shots_; }
    [[nodiscard]] std::span<const Deflector> deflectors() const { return swings_.deflectors; }
    /// Resolves the blades' contacts with the bullets' hits in `events`, and adds its own events.
    void finish(Events& events);

private:
    [[nodiscard]] const Fighter* ahead_of(const Fighter& fighter, std::ptrdiff_t places) const;
    void pose(std::span<Fighter> fighters);
    [[nodiscard]] std::span<const ShapeEnds> capsules_of(const Fighter& fighter);
    [[nodiscard]] BodyDef body_def(const Fighter& fighter, Team team, std::uint64_t user_data);
    void recover(Fighter& fighter);
    void carry_out(const Timeline::Opening& opening);

    Roster roster_;
    Kits kits_;
    Timeline timeline_{roster_};
    Crowd crowd_;
    Walker walker_{roster_};
    Swings swings_{roster_, timeline_};
    Strikes strikes_{roster_, timeline_};
    const Fighter* fetches_until_ = nullptr;
    bool are_unsettled_ = false; ///< None has a foothold, so a further change of the level costs nothing.
    std::array<Mix, 16> mixes_;
    std::vector<ShapeEnds> posed_;
    std::vector<Fighter*> swinging_;
    std::vector<Fighter*> hosted_; ///< Those whom the host poses.
    std::vector<Shot> shots_;
};

} // namespace riposte
