#pragma once

// Skeletons, and clips with their timelines. Units, ranges and help stand in the field tables.

#include <riposte/definitions.hpp>

namespace riposte {

/// Its rest pose is in its parent's frame. Parents come before their children.
struct Bone {
    std::string name;
    std::string parent;
    Vec3 position{0.0F};
    Quat rotation{1.0F, 0.0F, 0.0F, 0.0F};
};

/// A named frame on a bone. Weapons hang on sockets, and hit shapes and bullets can start at them.
struct Socket {
    std::string name;
    std::string bone;
    Vec3 position{0.0F};
    Quat rotation{1.0F, 0.0F, 0.0F, 0.0F};
};

/// What gets hit, in its bone's frame.
struct HurtCapsule {
    std::string bone;
    Vec3 from{0.0F};
    Vec3 to{0.0F};
    float radius = 0.1F;
};

/// At rest it stands on the origin and faces +Z. Wherever a socket is asked for, a bone will do.
struct SkeletonDef {
    DefId id = no_def;
    std::string name;

    std::vector<Bone> bones;
    std::vector<Socket> sockets;
    std::vector<HurtCapsule> capsules;
    std::string upper_body; ///< The bone that, with its descendants, plays an upper-body move.
};

/// Keys of one bone in its parent's frame, joined linearly. Each list is empty or as long as `times`, and
/// takes the place of that part of the rest pose. A bone may have one track for each.
struct Track {
    std::string bone;
    std::vector<float> times;
    std::vector<Quat> rotations;
    std::vector<Vec3> positions;
};

/// What a buffer or a cancel window lets through.
enum class Act : std::uint8_t { any, attack, light, heavy, left_hand, guard, dodge, move, cast, item, other };

/// After each, the fields of `Window` that it reads besides `start`, `end` and `state`.
enum class WindowType : std::uint8_t {
    attack,         ///< judge, attack, stamina, deflects
    critical,       ///< judge, attack, stamina: strikes the victim that the move holds, without a sweep
    bullet,         ///< judge, bullet, stamina, point: fires once as it opens
    cast,           ///< point: fires the chosen spell, scaled by the weapon in the move's hand
    no_turning,     ///<
    turn_speed,     ///< value, in degrees a second
    buffer,         ///< allows
    cancel,         ///< allows
    guard,          ///< value, judge, attack (for its `guard_bonus`)
    parry,          ///< judge, stamina
    parryable,      ///<
    exposed,        ///< Open to a riposte.
    invulnerable,   ///<
    unstoppable,    ///< No reaction level interrupts it.
    no_wall_bounce, ///<
    status,         ///< status: held while the window is open
    stamina_regen,  ///< value
    knockback,      ///< value
    toughness,      ///< value, by_weapon, floor, status
    ragdoll,        ///< value, handed to the host
    cue             ///< cue, point
};

/// Open while `start <= time < end`, and for at least one tick at any tick rate.
struct Window {
    WindowType type = WindowType::attack;
    float start = 0.0F;
    float end = 0.0F;       ///< `unlimited`: until the clip ends.
    std::int32_t state = 0; ///< Above zero: it opens only under a status with this `state`.
    Act allows = Act::any;
    float value = 100.0F;
    /// Picks a behaviour of the weapon or the fighter. If there is one, its attack, bullet or status and its
    /// costs take the place of the window's own.
    std::int32_t judge = -1;
    Ref attack;
    Ref bullet;
    Ref status;
    Ref cue;
    float stamina = 0.0F;
    std::string point; ///< A point of the weapon, or a socket. Empty: the chest.
    bool deflects = false;
    bool by_weapon = false;
    float floor = 0.0F;
};

struct ClipDef {
    DefId id = no_def;
    std::string name;

    /// Zero: until the last finite window or key, or as long as the clip of `poses_from` if that is longer.
    float duration = 0.0F;
    float blend_in = 0.1F;
    std::vector<Window> windows;
    /// Bones are found by name, so skeletons can share a clip.
    std::vector<Track> tracks;

    /// Moves the fighter over the ground.
    struct Root {
        std::string bone; ///< Its level motion is taken out of the poses and moves the fighter instead.
        std::vector<float> times;
        std::vector<Vec3> positions; ///< In the fighter's frame. Their height lifts only the poses.
    } root;

    /// Plays that clip's tracks and root motion, stretched so that its ends and its attack, critical, bullet
    /// and cast windows fall on this clip's.
    Ref poses_from;
};

/// The length in seconds of a clip whose `poses_from` is `lender`, which may be null.
[[nodiscard]] float duration_of(const ClipDef& clip, const ClipDef* lender);

} // namespace riposte
