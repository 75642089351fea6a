#pragma once

#include <riposte/frame_data.hpp>

namespace riposte {

inline constexpr std::size_t most_bases = 64; ///< Of one move set. `lineage_of` stops one past it.

/// A set and then its bases. It stops before a set comes round again.
[[nodiscard]] std::vector<const MoveSetDef*> lineage_of(const Catalog& catalog, DefId set);

/// The hand whose weapon a move uses in a one-handed grip.
[[nodiscard]] inline Hand hand_of(const Move& move, const FighterDef& fighter) {
    return fighter.left.weapon.id == no_def ? Hand::right : move.hand;
}
[[nodiscard]] inline const FighterDef::Held& held_in(Hand hand, const FighterDef& fighter) {
    return hand == Hand::right ? fighter.right : fighter.left;
}
/// An empty hand has a weapon of no values.
[[nodiscard]] const WeaponDef& weapon_of(const Catalog& catalog, const FighterDef::Held& held);

/// A fighter's move sets, merged, with names turned into indices of `moves`.
struct Repertoire {
    struct Link {
        const Transition* transition;
        std::uint32_t to;
    };
    struct Forced {
        const Answer* answer;
        std::uint32_t move;
    };

    std::vector<MoveData> moves;
    std::vector<std::vector<Link>> links; ///< From each move, those with a press first.
    std::vector<std::uint32_t> next;      ///< After each move.
    std::vector<Forced> answers;
    std::uint32_t idle = 0;

    [[nodiscard]] static Result<Repertoire> of(const Catalog& catalog, const FighterDef& fighter);
};

} // namespace riposte
