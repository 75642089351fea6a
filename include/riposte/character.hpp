#pragma once

// Fighters and what they carry and suffer. Units, ranges and help stand in the field tables.

#include <riposte/moves.hpp>

#include <array>

namespace riposte {

enum class Element : std::uint8_t { physical, magic, fire, lightning, dark };
enum class Ailment : std::uint8_t { poison, toxic, bleed, curse, frost };
enum class Attribute : std::uint8_t {
    vigor,
    attunement,
    endurance,
    vitality,
    strength,
    dexterity,
    intelligence,
    faith,
    luck,
    sum ///< Of the nine.
};

inline constexpr std::array all_elements{Element::physical, Element::magic, Element::fire, Element::lightning,
                                         Element::dark};
inline constexpr std::size_t ailment_count = 5;

struct Elements {
    float physical = 0.0F;
    float magic = 0.0F;
    float fire = 0.0F;
    float lightning = 0.0F;
    float dark = 0.0F;

    [[nodiscard]] static constexpr Elements all(float value) { return {value, value, value, value, value}; }
    [[nodiscard]] float& operator[](Element element) { return this->*member(element); }
    [[nodiscard]] float operator[](Element element) const { return this->*member(element); }
    [[nodiscard]] float total() const { return physical + magic + fire + lightning + dark; }
    bool operator==(const Elements&) const = default;

private:
    static constexpr float Elements::* member(Element element) {
        constexpr std::array members{&Elements::physical, &Elements::magic, &Elements::fire,
                                     &Elements::lightning, &Elements::dark};
        return members[static_cast<std::size_t>(element)];
    }
};

/// The share of each type of damage that gets through. Those of armour, fighter and statuses multiply.
struct DamageRates {
    float standard = 1.0F;
    float slash = 1.0F;
    float strike = 1.0F;
    float thrust = 1.0F;
    float magic = 1.0F;
    float fire = 1.0F;
    float lightning = 1.0F;
    float dark = 1.0F;
    float poise = 1.0F;
};

struct CurvePoint {
    float x = 0.0F;
    float y = 0.0F;
    float exponent = 1.0F; ///< Of the segment that starts here.
};

struct CurveDef {
    DefId id = no_def;
    std::string name;

    std::vector<CurvePoint> points;
};

enum class Stat : std::uint8_t {
    hp,
    fp,
    stamina,
    equip_load,
    physical_defence,
    magic_defence,
    fire_defence,
    lightning_defence,
    dark_defence,
    all_defence
};

/// Adds the curve's value at the attribute to the stat.
struct GrowthTerm {
    Stat stat = Stat::hp;
    Attribute attribute = Attribute::vigor;
    Ref curve;
};

/// How attributes become stats.
struct GrowthDef {
    DefId id = no_def;
    std::string name;

    std::vector<GrowthTerm> terms;
};

/// Multipliers of a weapon's values.
struct Upgrade {
    Elements attack = Elements::all(1.0F);
    struct Scaling {
        float strength = 1.0F;
        float dexterity = 1.0F;
        float intelligence = 1.0F;
        float faith = 1.0F;
    } scaling;
    float stamina_damage = 1.0F;
    float poise_damage = 1.0F;
    float stability = 1.0F;
};

struct ReinforcementDef {
    DefId id = no_def;
    std::string name;

    std::vector<Upgrade> levels; ///< From +0 up.
};

/// Raises an element by `percent` of the curve's value at the attribute, which is a percentage too.
struct Scaling {
    Element element = Element::physical;
    Attribute attribute = Attribute::strength;
    float percent = 0.0F;
    Ref curve;
};

/// In the frame of the socket that holds the weapon. Several may share a name, and each then gets the shape.
struct WeaponPoint {
    std::string name;
    Vec3 position{0.0F};
};

/// A blade, a shield or a catalyst.
struct WeaponDef {
    DefId id = no_def;
    std::string name;

    Ref moves;      ///< In the right hand.
    Ref left_moves; ///< In the left.
    /// A window's `judge` is added to each in turn, until that is the id of a behaviour.
    std::vector<std::int32_t> behaviors;
    std::vector<WeaponPoint> points;
    Ref points_from; ///< A weapon whose points stand in for those that this one lacks.

    Elements attack;
    std::vector<Scaling> scaling;
    Ref reinforcement;
    float stamina_damage = 0.0F;
    float poise_damage = 0.0F;
    float repel = 0.0F;
    float stamina_rate = 1.0F;
    float toughness_rate = 0.0F;
    float critical = 100.0F;
    float weight = 0.0F;
    std::vector<Ref> on_hit;   ///< Statuses for its victims.
    std::vector<Ref> statuses; ///< For its holder.

    Elements guard_cut;
    struct Guard {
        float stability = 0.0F;
        float angle = 60.0F;
        float repel = 0.0F;
    } guard;

    struct Parry {
        float attack = 0.0F;
        float defence = 0.0F;
    } parry;

    /// A spell's damage is multiplied by `power`, raised by the `scaling` of this element.
    struct Spell {
        float power = 1.0F;
        Element element = Element::magic;
    } spell;
};

struct ArmourDef {
    DefId id = no_def;
    std::string name;

    DamageRates takes;
    float weight = 0.0F;
    std::vector<Ref> statuses;
};

/// Turns one reaction level into another.
struct Rewrite {
    Reaction from = Reaction::small;
    Reaction to = Reaction::none;
};

/// Taking a status that is already held starts it anew.
struct StatusDef {
    DefId id = no_def;
    std::string name;

    float duration = 0.0F; ///< Zero: it drains once and is gone. Negative: endless.
    std::int32_t state = 0;
    Ref next; ///< Taken when it runs out.

    /// With an amount, taking it only fills a meter. It takes hold when that reaches the resistance.
    struct BuildUp {
        Ailment ailment = Ailment::poison;
        float amount = 0.0F;
    } build_up;

    /// As it takes hold, and then at each interval. Negative restores.
    struct Drain {
        float interval = 0.0F;
        float hp = 0.0F;
        float hp_percent = 0.0F;
        float fp = 0.0F;
        float stamina = 0.0F;
    } drain;

    float max_hp_rate = 1.0F;
    float max_fp_rate = 1.0F;
    float max_stamina_rate = 1.0F;
    float stamina_regen = 0.0F; ///< Added, each second.
    Elements attack_rate = Elements::all(1.0F);
    Elements defence_rate = Elements::all(1.0F);
    DamageRates takes;
    std::vector<Rewrite> rewrites;
};

struct KnockbackTime {
    Reaction reaction = Reaction::small;
    float steady = 0.0F;
    float slowing = 0.0F;
};

/// A reaction that is not listed takes the times of `Rules`.
struct KnockbackDef {
    DefId id = no_def;
    std::string name;

    std::vector<KnockbackTime> times;
};

struct FighterDef {
    DefId id = no_def;
    std::string name;

    Side side = Side::player; ///< Picks the attack table.
    Ref skeleton;             ///< Without one it has stats, but cannot enter a world.
    Ref moves;
    Ref opponent; ///< How it fights by itself, for a host to pass on in `FighterSpawn`.
    std::vector<std::int32_t> behaviors; ///< As a weapon's, and tried before them.
    /// For rows whose model is not at hand: a hit shape's missing points stand at the weapon's farthest point
    /// and its grip. Such a fighter is checked as it enters a world, not by `bake`.
    bool guesses_points = false;

    float scale = 1.0F;  ///< Of its skeleton, weapons' points and root motion.
    float radius = 0.4F; ///< Of the capsule that walls and other fighters stop.
    float height = 1.8F;
    float turn_rate = 720.0F;

    struct Held {
        Ref weapon;
        std::int32_t level = 0;
        std::string socket;
    };
    Held right{{}, 0, "right_hand"};
    Held left{{}, 0, "left_hand"};
    std::vector<Ref> armour;
    std::vector<Ref> spells;
    std::vector<Ref> statuses; ///< Always held.

    std::int32_t level = 1;
    struct Attributes {
        std::int32_t vigor = 10;
        std::int32_t attunement = 10;
        std::int32_t endurance = 10;
        std::int32_t vitality = 10;
        std::int32_t strength = 10;
        std::int32_t dexterity = 10;
        std::int32_t intelligence = 10;
        std::int32_t faith = 10;
        std::int32_t luck = 10;
    } attributes;
    Ref growth; ///< Adds to the five that follow.
    float hp = 0.0F;
    float fp = 0.0F;
    float stamina = 0.0F;
    float equip_load = 0.0F; ///< Zero in all: it is never burdened.
    Elements defence;
    DamageRates takes;
    float stamina_regen = 45.0F;

    struct Resistance {
        float poison = 100.0F;
        float toxic = 100.0F;
        float bleed = 100.0F;
        float curse = 100.0F;
        float frost = 100.0F;
    } resistance;

    float toughness = 100.0F;
    struct SuperArmour {
        float amount = 0.0F;
        float recovery = 0.0F; ///< It refills after `Rules::super_armour_recovery` times one plus this.
        Ref status;            ///< Its rewrites apply while the bar holds. None: no level interrupts.
    } super_armour;

    Ref knockback;
    float knockback_taken = 100.0F;
};

} // namespace riposte
