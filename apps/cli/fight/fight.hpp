#pragma once

// Plays a scene and records it. It prints nothing.

#include "fight/cast.hpp"
#include "film/film.hpp"
#include "level.hpp"

#include <riposte/world.hpp>

namespace riposte::cli {

/// A blade or a bullet met a body, or a blade met a wall.
struct Strike {
    StrikeEvent event;
    DamageSteps steps;
    DefId bullet = no_def;
    Side side = Side::player; ///< Whose attack table has its attack.
    std::optional<std::size_t> victim;
    /// A victim that is a fighter, at the two ends of the step.
    FighterState before;
    std::optional<FighterState> after;
};

/// A swing that met nothing.
struct Miss {};

/// Something that happened. Actors are counted through the scene's fighters, then its bodies, then its
/// emitters.
struct Happening {
    float time = 0.0F;
    std::optional<std::size_t> actor; ///< Unknown only of a bullet that nobody in the scene fired.
    std::string_view move;            ///< The actor's.
    std::variant<Strike, Miss, FighterEvent> what;
};

/// The scene at one moment, to draw.
struct Still {
    struct Actor {
        std::size_t index = 0;
        Pose pose;
        Figure figure;
        std::optional<FighterState> state;
        std::vector<std::array<Vec3, 2>> trail; ///< The right weapon's grip and far end, in the last ticks.
    };

    float time = 0.0F;
    std::optional<std::size_t> happening; ///< An index into `Fight::happenings`.
    std::string caption;                  ///< If it shows no happening.
    std::vector<Actor> actors;            ///< Those that it is about, and a few more.
    std::size_t subjects = 0;             ///< How many it is about.
    std::vector<Shape> bullets;
};

struct Fight {
    static constexpr std::size_t max_happenings = 100'000;
    static constexpr std::size_t max_stills = 12;

    formats::Scene scene;
    Cast cast;
    std::vector<Happening> happenings; ///< The first `max_happenings`, in order of time.
    std::size_t left_out = 0;
    std::vector<FighterState> last; ///< Of each fighter.
    std::vector<Still> stills;      ///< Its key moments, in order of time.
    std::size_t dropped = 0;        ///< Bullets.
    float seconds = 0.0F;
    bool finished = false;  ///< Nothing was left to happen when it stopped.
    std::uint64_t hash = 0; ///< Of the world after every tick.

    [[nodiscard]] const std::string& name_of(std::size_t actor) const;
};

struct PlayOptions {
    bool with_stills = false;
    Watch after_tick;
};

[[nodiscard]] Result<Fight> play(formats::Scene scene, Cast cast, const PlayOptions& options = {});

[[nodiscard]] std::array<Quad, 6> faces_of(const formats::Scene::Block& block);
[[nodiscard]] Shape shape_of(const formats::Scene::Body& body);

} // namespace riposte::cli
