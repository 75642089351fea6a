#pragma once

#include <riposte/frame_data.hpp>

namespace riposte {

/// A frame that a bone carries, scaled to the fighter.
struct Mount {
    std::uint32_t bone = 0;
    Pose offset;
};

struct MountedShape {
    Mount from;
    Mount to;
    float radius = 0.0F;
    bool hits_walls = false;
    bool is_enclosed = false; ///< By another shape, which touches first whatever this one does.
};

/// Finds a fighter's sockets and weapon points by name. Its problems name no place.
class Anatomy {
public:
    Anatomy(const Catalog& catalog, const FighterDef& fighter, const SkeletonDef& skeleton)
        : catalog_(catalog), fighter_(fighter), skeleton_(skeleton) {}

    [[nodiscard]] Result<Mount> socket(std::string_view name) const;
    /// The weapon's own, and then those that it borrows.
    [[nodiscard]] std::vector<WeaponPoint> points(Hand hand) const;
    /// A point of the hand's weapon, or a socket.
    [[nodiscard]] Result<Mount> point(std::string_view name, Hand hand) const;
    [[nodiscard]] Result<std::vector<MountedShape>> shapes(const AttackDef& attack, Hand hand) const;

private:
    enum class Guess : std::uint8_t { tip, grip };

    [[nodiscard]] Result<std::vector<Mount>> find(std::string_view name, ShapeOn on, Hand hand,
                                                  Guess guess) const;
    [[nodiscard]] std::vector<std::string_view> socket_names() const;

    const Catalog& catalog_;
    const FighterDef& fighter_;
    const SkeletonDef& skeleton_;
};

} // namespace riposte
