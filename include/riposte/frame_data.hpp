#pragma once

// The numbers of a fight, without a world. A world uses these same functions.
// A `FighterDef` here is a row of the catalog, or a copy of one in which ids were changed.

#include <riposte/catalog.hpp>

#include <optional>

namespace riposte {

/// The curve's value at `x`, which is clamped to its ends. Zero if it has no points.
[[nodiscard]] double value_at(const CurveDef& curve, double x);

/// The share of an attack that gets through a defence, from 0.1 to 0.9.
[[nodiscard]] float share_through(float attack, float defence);

/// What one hand holds, with reinforcement and scaling.
struct Arm {
    const WeaponDef* weapon = nullptr; ///< Never null in `Stats`: an empty hand has a weapon of no values.
    Elements rating;
    float stamina_damage = 0.0F;
    float poise_damage = 0.0F;
    float stability = 0.0F;
    float spell_power = 1.0F;
};

/// A fighter's numbers, with its equipment and the statuses that it always holds. It points into the catalog.
struct Stats {
    float max_hp = 0.0F;
    float max_fp = 0.0F;
    float max_stamina = 0.0F;
    float stamina_regen = 0.0F;
    float load = 0.0F; ///< Percent of its equip load.
    Elements attack_rate = Elements::all(1.0F);
    Elements defence;
    DamageRates takes;
    Arm right;
    Arm left;
    Arm both; ///< The right weapon in two hands.

    /// A move of the left hand uses the right weapon if the left hand is empty.
    [[nodiscard]] const Arm& arm(Hand hand, bool two_handed) const;
    /// Applies the status's multipliers.
    void add(const StatusDef& status);
};

[[nodiscard]] Stats stats_of(const Catalog& catalog, const FighterDef& fighter);

/// An attack as it arrives, from a blade or a bullet.
struct Blow {
    const AttackDef* attack = nullptr; ///< Never null.
    Elements power;
    PhysicalClass physical_class = PhysicalClass::standard;
    float stamina = 0.0F;
    float poise = 0.0F;
    float repel = 0.0F;
    float parry = 0.0F;
    float knockback = 0.0F;
};

[[nodiscard]] Blow blow_of(const AttackDef& attack, const Stats& attacker, const Arm& arm);
/// The same blow as a riposte or a backstab with `weapon`.
[[nodiscard]] Blow as_critical(Blow blow, const WeaponDef& weapon);

/// After defence and absorption, and after the cut rates of `guard` at `strength` if there is one. Unrounded.
[[nodiscard]] float damage_of(const Blow& blow, const Stats& victim, const Arm* guard = nullptr,
                              float strength = 1.0F);

/// A window with its judge looked up.
struct WindowData {
    const Window* window = nullptr;
    float end = 0.0F; ///< Never past the clip's.
    const ActionDef* behavior = nullptr;
    const AttackDef* attack = nullptr;
    DefId bullet = no_def;
    const StatusDef* status = nullptr;
    float stamina = 0.0F;
    float fp = 0.0F;
};

struct MoveData {
    const Move* move = nullptr;
    const MoveSetDef* set = nullptr;
    const ClipDef* clip = nullptr;
    float duration = 0.0F;
    bool is_two_handed = false; ///< Only a two-handed grip leads to it.
    float stamina = 0.0F;       ///< The move's and all its windows'.
    std::vector<WindowData> windows;
};

/// Whether a buffer or a cancel window that allows `allowed` lets `act` through.
[[nodiscard]] constexpr bool lets(Act allowed, Act act) {
    return allowed == act || allowed == Act::any ||
           (allowed == Act::attack && (act == Act::light || act == Act::heavy));
}

/// All the moves of a fighter, in the order in which their sets count.
[[nodiscard]] Result<std::vector<MoveData>> moves_of(const Catalog& catalog, const FighterDef& fighter);

/// The first behaviour that `judge` picks from these blocks, or null.
[[nodiscard]] const ActionDef* behavior_of(const Catalog& catalog, std::span<const std::int32_t> blocks,
                                           std::int32_t judge);

/// The size of the bar in a toughness window.
[[nodiscard]] float toughness_in(const Window& window, const FighterDef& fighter, const WeaponDef& weapon);

/// One blow again and again on a fresh victim that recovers nothing. A count is empty if it never happens.
struct Matchup {
    float damage = 0.0F;
    float poise_damage = 0.0F;
    float guarded_damage = 0.0F;
    float guarded_stamina = 0.0F;
    bool is_flicked = false;
    std::optional<std::uint32_t> hits_to_kill;
    std::optional<std::uint32_t> hits_to_stagger; ///< Outside any toughness window.
    std::optional<std::uint32_t> hits_to_break_guard;
};

[[nodiscard]] Matchup matchup(const Catalog& catalog, const Blow& blow, const FighterDef& victim);

} // namespace riposte
