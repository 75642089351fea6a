#pragma once

// What designers edit. Units, valid ranges and help stand once, in the field tables (fields.hpp), and
// docs/fields.md is printed from them. A member's path is its key in TOML: `homing.stop_distance`.

#include <riposte/ids.hpp>
#include <riposte/math.hpp>

#include <cstdint>
#include <string>
#include <vector>

namespace riposte {

/// Points at another definition by id or by name. Baking fills in the id.
struct Ref {
    DefId id = no_def;
    std::string name;

    Ref() = default;
    Ref(DefId by_id) : id(by_id) {}
    Ref(std::string by_name) : name(std::move(by_name)) {}
    Ref(const char* by_name) : name(by_name) {}

    explicit operator bool() const { return id != no_def || !name.empty(); }
    bool operator==(const Ref&) const = default;
};

/// One value for each thing that a hit takes from its victim.
struct Damage {
    float physical = 0.0F;
    float magic = 0.0F;
    float fire = 0.0F;
    float lightning = 0.0F;
    float dark = 0.0F;
    float stamina = 0.0F;
    float knockback = 0.0F;

    /// The sum of the five elements.
    [[nodiscard]] float total() const { return physical + magic + fire + lightning + dark; }
    bool operator==(const Damage&) const = default;
};

/// Stored values, with no gamma conversion.
struct Tint {
    Vec3 rgb{1.0F};
    float alpha = 1.0F;

    bool operator==(const Tint&) const = default;
};

enum class PhysicalClass : std::uint8_t { none, slash, strike, thrust, standard };
enum class SpecialClass : std::uint8_t {
    unset,
    none,
    fire,
    magic,
    poison,
    egg,
    lightning,
    petrify,
    crystal,
    dark
};

/// Who shoots. It picks between `Content::attacks` and `Content::npc_attacks`.
enum class Side : std::uint8_t { player, npc };

enum class EmitFrom : std::uint8_t { muzzle, ground_nearby, above_muzzle, target, ground_near_target };
enum class Follow : std::uint8_t { none, shooter, shooter_feet, target, ground };
enum class Repels : std::uint8_t { nothing, physical, everything, dark };
enum class ChildWhen : std::uint8_t {
    always,
    water,
    water_or_swamp,
    no_character,
    character,
    expired,
    impact
};

/// A bullet's life, in order. Without a delay from its pattern or a time for a phase, it is only ever
/// `moving`.
enum class BulletPhase : std::uint8_t {
    inactive, ///< It has its id, but has not appeared: it is not drawn and hits nothing.
    spawning,
    spawned,  ///< Waits for its launch.
    shooting, ///< Launched, and winding up.
    moving,
    queued_for_removal ///< It has ended, and stays for `removal.time`.
};

enum class PathEnd : std::uint8_t { die, stay, restart, repeat };
enum class HomingPick : std::uint8_t {
    nearest,
    nearest_at_spawn,
    nearest_at_launch,
    always_nearest,
    random,
    in_turn,
    shuffled
};
enum class ListEnd : std::uint8_t { stop, loop, reverse };

/// Values at even steps of time, with straight lines between them. After its last repeat it keeps its last
/// value.
struct LifeCurve {
    std::vector<float> values; ///< Empty: it is off.
    float time = 1.0F;
    std::int32_t repeats = 1; ///< Negative: endless. Zero: it is off.

    [[nodiscard]] bool is_on() const { return !values.empty() && repeats != 0; }
};

/// A bullet varies in the first four, and a pattern in the last four.
enum class Trait : std::uint8_t { speed, scale, life, angle, count, radius, interval };

/// A seeded change of one number.
struct Variation {
    Trait of = Trait::angle;
    std::vector<float> choices;
    float spread = 0.0F;
    float deviation = 0.0F;
    float least = -unlimited;
    float most = unlimited;
    float chance = 1.0F;
    bool by_volley = false;
};

enum class TriggerOn : std::uint8_t { time, position, target, collision, bounce, signal, expiry };
enum class TriggerAxis : std::uint8_t { all, x, y, z };
enum class TriggerMatch : std::uint8_t { all, any, paired };
enum class TriggerThen : std::uint8_t { next, go_to, end, stop };

struct TriggerCondition {
    TriggerOn on = TriggerOn::time;
    float time = 0.0F;
    Vec3 position{0.0F};
    float distance = 0.1F;
    TriggerAxis axis = TriggerAxis::all;
    std::string group;
    std::string signal;
};

/// One line of a bullet's program. A bullet is at one rule at a time, and begins with the first.
struct TriggerRule {
    static constexpr std::size_t most_conditions = 16;
    static constexpr std::size_t most_counted_loops = 4; ///< Rules of one bullet that have `passes`.

    std::vector<TriggerCondition> when;
    TriggerMatch match = TriggerMatch::all;
    std::vector<Ref> fire;
    TriggerThen then = TriggerThen::next;
    std::int32_t to = 0;
    std::int32_t passes = 0; ///< Zero: it always jumps.
};

/// How long a phase lasts and the shape that a bullet has in it.
struct PhaseDef {
    float time = 0.0F;
    float radius = -1.0F; ///< Negative: as in flight.
    float length = -1.0F;
    bool collides = true;
    Ref cue;
};

struct BulletAnimation {
    std::int32_t sequence = -1; ///< Of `look.sheet`. Negative: that of `moving`.
    float frame_rate = 12.0F;
    bool loops = true;
};

/// The most status effects that one bullet carries.
inline constexpr std::size_t max_hit_effects = 5;

struct BulletDef {
    DefId id = no_def; ///< Made from the name if left out.
    std::string name;

    float life = 5.0F; ///< Negative: endless.
    float life_random = 0.0F;
    float radius = 0.1F;
    float length = 0.0F; ///< Above zero: a capsule that trails the bullet's position.

    struct Flight {
        float speed = 20.0F;
        float min_speed = 0.0F;
        float max_speed = unlimited;
        float range = unlimited;
        float gravity = 0.0F;
        float gravity_past_range = 0.0F;
        float acceleration = 0.0F;
        float acceleration_past_range = 0.0F;
        float acceleration_delay = 0.0F;
        float external_force = 0.0F;
    } flight;

    struct Aim {
        float lock_limit = 0.0F;
        float error = 0.0F;
        float height = 0.0F;
        bool lead = false;
    } aim;

    struct Homing {
        float turn_rate = 0.0F;
        float start_distance = 0.0F;
        float stop_distance = 0.0F;
        float lead_distance = 0.0F;
        bool finds_target = false;
        float steer = 0.0F;
        float delay = 0.0F;
        float duration = unlimited;
        std::string group; ///< With this or `points`, it picks its own targets.
        std::vector<Vec3> points;
        HomingPick pick = HomingPick::nearest;
        float reach = 0.2F;
        ListEnd list_end = ListEnd::stop;
    } homing;

    struct Emit {
        std::int32_t count = 1;
        std::vector<std::int32_t> count_by_stat;
        float interval = 0.0F;
        float yaw = 0.0F;
        float yaw_step = 0.0F;
        float yaw_random = 0.0F;
        float pitch = 0.0F;
        float pitch_step = 0.0F;
        float pitch_random = 0.0F;
        EmitFrom from = EmitFrom::muzzle;
        float scatter_radius = 0.0F; ///< Zero: `Rules::scatter_radius`.
        bool every_muzzle = false;
    } emit;

    Follow follow = Follow::none;
    float wall_persistence = 0.0F;

    /// With a range, the bullet is an orb: it hovers until it sees an enemy, then becomes its child.
    struct Seek {
        float range = 0.0F;
        float yaw = 180.0F;
        float pitch = 90.0F;
    } seek;

    struct Growth {
        float radius = 0.0F;
        float time = 0.0F; ///< Zero: the radius is constant.
    } growth;

    struct Pierce {
        bool characters = false;
        bool objects = false;
        bool level = false;
        bool water = false;
    } pierce;

    struct Hit {
        Ref attack;
        std::vector<Ref> effects;
        float repeat_after = 0.0F;
        bool endless = false;
        bool shared_list = false;
        bool friendly_fire = false;
        bool sticks = false;
        PhysicalClass physical_class = PhysicalClass::standard;
        SpecialClass special_class = SpecialClass::unset;
        std::int32_t material_type = 0;
        std::int32_t material = 0;
        std::int32_t material_size = 0;
    } hit;

    Damage decay; ///< Percent lost each second past `flight.range`.
    Ref shooter_effect;

    struct Repel {
        Repels repels = Repels::nothing;
        bool is_physical = false;
        bool is_dark = false;
    } repel;

    /// Launched once, where this bullet ends.
    struct Child {
        Ref bullet;
        ChildWhen when = ChildWhen::always;
        float delay = 0.0F;
        bool inherits_speed = false;
    } child;

    /// Launched again and again while this bullet flies.
    struct Drop {
        Ref bullet;
        float first_after = 0.0F;
        float interval = 0.0F;
        float interval_max = 0.0F; ///< Above `interval`: each wait is drawn between the two.
    } drop;

    struct Cue {
        Ref flight;
        Ref hit;
        Ref repelled;
        bool skip_on_water = false;
    } cue;

    std::vector<std::string> groups;

    PhaseDef spawning;
    PhaseDef spawned; ///< Its pattern says how long.
    PhaseDef shooting;
    PhaseDef removal{.collides = false};

    LifeCurve speed_curve;
    LifeCurve turn_curve;
    LifeCurve scale_curve;
    float spin = 0.0F;

    /// Speeds across its heading, as expressions in `t`, the seconds since its launch.
    struct Equation {
        std::string sideways;
        std::string upward;
    } equation;

    /// Followed at its speed. The x of the points is ahead, their y to the left and their z up.
    struct Path {
        std::vector<Vec3> points;
        bool smooth = false;
        PathEnd end = PathEnd::die;
    } path;

    struct Bounce {
        std::int32_t count = 0; ///< Negative: endless.
        bool off_bodies = false;
        std::string group;
        float speed_kept = 1.0F;
    } bounce;

    /// With a length, it stays where it is and casts a beam as thick as itself.
    struct Laser {
        float length = 0.0F;
        float extend_speed = unlimited;
        float delay = 0.0F;
    } laser;

    struct Cull {
        Vec3 centre{0.0F};
        Vec3 size{0.0F}; ///< Zero on an axis: no bound there.
        bool ignores_view = false;
    } cull;

    std::vector<Variation> variations;
    std::vector<TriggerRule> triggers;

    /// Cosmetic, so it is not in `Catalog::hash`. See looks.hpp.
    struct Look {
        Ref sheet;
        float size = 0.0F; ///< Zero: as wide as its shape.
        bool upright = false;
        bool additive = false;
        Tint colour;
        std::vector<Vec3> colours;
        std::vector<float> alphas;
        float colour_time = 0.0F;
        bool colour_loops = true;
        BulletAnimation spawning;
        BulletAnimation spawned;
        BulletAnimation shooting;
        BulletAnimation moving{.sequence = 0};
        BulletAnimation removal;

        struct Trail {
            float time = 0.0F; ///< Zero: it has none.
            float width = 0.0F;
            Tint colour;
        } trail;
    } look;
};

/// Whose points a hit shape names: the weapon that strikes, the skeleton's sockets, or one hand's weapon.
enum class ShapeOn : std::uint8_t { weapon, body, right_weapon, left_weapon };

/// A sphere at a point, or a capsule between two. A name that the weapon lacks may be a socket's.
struct HitShape {
    std::string from;
    std::string to;
    float radius = 0.1F;
    ShapeOn on = ShapeOn::weapon;
    bool hits_walls = false;
};

/// A swing deals the flat values plus a percentage of its weapon's. A bullet deals only the flat ones.
struct AttackDef {
    DefId id = no_def;
    std::string name;

    Damage damage;
    std::int32_t reaction_level = 0;
    float poise_damage = 0.0F;
    float repel = 0.0F;

    struct Percent {
        float physical = 100.0F;
        float magic = 100.0F;
        float fire = 100.0F;
        float lightning = 100.0F;
        float dark = 100.0F;
        float stamina = 100.0F;
        float poise = 100.0F;
        float repel = 100.0F;
    } percent;

    std::vector<HitShape> shapes;
    std::vector<Ref> statuses;                              ///< For the victim of an unguarded hit.
    PhysicalClass physical_class = PhysicalClass::standard; ///< Of a swing. A bullet has its own.
    float hit_stop = 0.0F;
    float guard_bonus = 0.0F; ///< For a guard window that names this attack.
    bool ignores_guard = false;
    bool ignores_parry = false;
    bool friendly_fire = false;
};

/// A spell, an item or a behaviour: a named way to reach a bullet, an attack or a status.
struct ActionDef {
    DefId id = no_def;
    std::string name;

    Ref bullet;
    Side side = Side::player;
    // What a fighter's window does with it.
    Ref attack;
    Ref status;
    float stamina = 0.0F;
    float fp = 0.0F;
};

} // namespace riposte
