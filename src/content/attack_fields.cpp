#include "content/field_table.hpp"

#include <array>

namespace riposte {
namespace {

using namespace field_table;
using Def = AttackDef;

constexpr FieldInfo points = number("", 0, huge);

constexpr std::array table{
    RIPOSTE_FIELD(damage.physical, points, "Physical damage, before defence."),
    RIPOSTE_FIELD(damage.magic, points, "Magic damage, before defence."),
    RIPOSTE_FIELD(damage.fire, points, "Fire damage, before defence."),
    RIPOSTE_FIELD(damage.lightning, points, "Lightning damage, before defence."),
    RIPOSTE_FIELD(damage.dark, points, "Dark damage, before defence."),
    RIPOSTE_FIELD(damage.stamina, points, "Stamina taken from a victim that guards."),
    RIPOSTE_FIELD(damage.knockback, signed_metres, "How far the victim is pushed. Negative pulls."),
    RIPOSTE_FIELD(reaction_level, number("", 0, 255), "How hard the victim flinches. Zero is not at all."),
};

} // namespace

template <> std::span<const Field<AttackDef>> fields() {
    return table;
}

} // namespace riposte
