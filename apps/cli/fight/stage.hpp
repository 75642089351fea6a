#pragma once

#include "fight/fight.hpp"
#include "fight/script.hpp"

#include <map>
#include <memory>
#include <set>

namespace riposte::cli {

/// A world with a scene in it, stepped one tick at a time.
class Stage {
    struct Gun {
        BodyId owner;
        BodyId target;
        std::int32_t fired = 0;
    };
    using Shooters = std::map<CastId, std::size_t>;
    /// All that changes outside the world.
    struct State {
        std::vector<Player> players;
        std::vector<FighterState> last;
        std::vector<bool> has_struck; ///< In the attack window that is open.
        std::vector<Gun> guns;
        /// Endless patterns, by the tick that ends their hold.
        std::multimap<std::uint64_t, CastId> releases;
        /// It only grows, and in the same way whenever a tick is played, so marks share it.
        std::shared_ptr<Shooters> shooters = std::make_shared<Shooters>();
        std::set<std::pair<std::size_t, DefId>> draining;
        float last_death = -unlimited;
        std::size_t dropped = 0;
        std::uint64_t hash = 0;
    };

public:
    /// A moment that any stage of the same fight can go back to.
    struct Mark {
        std::uint64_t tick = 0;
        Checkpoint world;
        State state;
    };

    /// It reads the fight's scene and cast for as long as it lives. Controls may be added meanwhile.
    [[nodiscard]] static Result<Stage> create(const Fight& fight);

    /// Gets what an emitter launches at once, of which the world's events say nothing.
    using OnFire = std::function<void(const Volley&)>;

    [[nodiscard]] Result<> step(const OnFire& on_fire = {});
    /// Adds the last step to the record.
    void report(Fight& fight) const;
    [[nodiscard]] bool has_ended() const;

    [[nodiscard]] Mark mark() const;
    [[nodiscard]] Result<> rewind(const Mark& mark);

    [[nodiscard]] World& world() { return world_; }
    [[nodiscard]] const World& world() const { return world_; }
    [[nodiscard]] std::span<const Mesh> level() const { return level_; }
    /// The fighters, and then the plain bodies.
    [[nodiscard]] std::span<const BodyId> bodies() const { return bodies_; }
    [[nodiscard]] std::span<const render::Actor> actors() const { return actors_; }
    [[nodiscard]] float now() const;

private:
    Stage(World world, const Fight& fight) : world_(std::move(world)), fight_(fight), scene_(fight.scene) {}

    Result<> set_up();
    Result<> add_fighter(std::size_t index);
    Result<Player::Moves> moves_for(const FighterDef& fighter);
    void add_guns();
    Result<> add_body(const formats::Scene::Body& body);
    [[nodiscard]] std::optional<std::size_t> actor_of(BodyId body) const;
    Result<> fire_emitters(const OnFire& on_fire);
    void release_triggers();
    void give_input(std::size_t fighter);
    void record_strikes(float start);
    void record_strike(float start, const StrikeEvent& event, const HitEvent* by_bullet);
    void record_fighters();
    /// Nothing is left to happen.
    [[nodiscard]] bool is_quiet() const;

    World world_;
    const Fight& fight_;
    const formats::Scene& scene_;
    std::vector<Mesh> level_;
    std::vector<BodyId> bodies_;
    std::vector<render::Actor> actors_;
    std::map<DefId, Player::Moves> moves_;
    State state_;
    std::vector<Happening> happenings_; ///< Of the last step.
};

} // namespace riposte::cli
