#pragma once

// The scripts and the timed input that play a scene's fighters, through the same calls as a game.

#include <riposte/formats/scene.hpp>
#include <riposte/frame_data.hpp>
#include <riposte/world.hpp>

namespace riposte::cli {

/// How many whole ticks come nearest to `seconds`.
[[nodiscard]] std::uint64_t ticks_in(float seconds, const World& world);

class Player {
public:
    /// Of one definition, which all its fighters share.
    using Moves = std::shared_ptr<const std::vector<MoveData>>;

    /// Refuses a script for which the fighter has no move. `opponent` may be `no_def`.
    [[nodiscard]] static Result<Player> create(const formats::Scene::Fighter& part, const FighterDef& fighter,
                                               Moves moves, DefId opponent);

    /// Gives the input for the next step. `players` are by the `user_data` of their bodies.
    void play(World& world, BodyId self, std::span<const Player> players);
    /// It has input to come, or an enemy that it means to attack.
    [[nodiscard]] bool has_more_to_do() const;

private:
    Player(const formats::Scene::Fighter& part, const FighterDef& fighter, Moves moves);

    /// Whether a move answers the button of its script. Sets `lead_`.
    [[nodiscard]] bool find_move();
    [[nodiscard]] std::optional<Input> timed_input(const World& world);
    [[nodiscard]] Input scripted_input(const FighterState& self, const FighterState& enemy,
                                       const Player& its_player, float tick_seconds) const;
    [[nodiscard]] std::optional<float> seconds_to_strike(const FighterState& self) const;

    formats::Script script_;
    bool locks_on_;
    float radius_;
    DefId opponent_ = no_def;
    bool opponent_plays_ = false;
    bool has_enemy_ = true;
    std::uint32_t spell_ = 0;
    Moves moves_;
    float lead_ = 0.0F; ///< How long before the blow it presses to parry or to dodge.
    /// The next is last. Copies of a player share them.
    std::shared_ptr<const std::vector<formats::Scene::Step>> steps_;
    std::size_t waiting_; ///< How many of them have not begun.
    std::vector<formats::Scene::Step> active_;
};

} // namespace riposte::cli
