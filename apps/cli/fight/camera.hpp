#pragma once

#include "fight/fight.hpp"

#include <set>

namespace riposte::cli {

/// Watches a fight and keeps stills of its key moments: its beginning and its end, the first strike of each
/// sort, and what came of it.
class Camera {
public:
    /// `bodies` are those of the fighters, and then the plain ones.
    Camera(World& world, const Fight& fight, std::span<const BodyId> bodies);

    /// After each step, once its happenings are recorded.
    void watch();
    [[nodiscard]] std::vector<Still> finish() &&;

private:
    /// The lower, the sooner it is kept.
    enum class Rank : std::uint8_t { frame, new_outcome, aftermath, new_move };

    void follow_blades();
    void consider(std::size_t index, const Happening& happening);
    Still* shoot(Rank rank, std::vector<std::size_t> subjects);
    void shoot_all(std::string caption);
    [[nodiscard]] Still::Actor actor(std::size_t index) const;

    World& world_;
    const Fight& fight_;
    std::span<const BodyId> bodies_;
    std::vector<std::vector<std::array<Vec3, 2>>> trails_;
    std::size_t seen_ = 0;
    std::set<std::tuple<Rank, std::size_t, std::string_view, int>> sorts_;
    std::multimap<std::uint64_t, std::pair<std::size_t, std::size_t>>
        due_; ///< Strikers and victims, by tick.
    std::vector<std::pair<Rank, Still>> stills_;
};

} // namespace riposte::cli
